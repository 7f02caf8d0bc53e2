"""Integrals of unknown functions over an interval."""

from __future__ import annotations

from symbound.kernel.typed.algebra import is_a_norm
from symbound.kernel.typed.laws.functions import slope, value
from symbound.kernel.typed.laws.sums import exists
from symbound.kernel.typed.laws.table import (
    Instance,
    apart,
    binder,
    dot,
    equal,
    has,
    law,
    le,
    length,
    minus,
    plus,
    require,
    times,
)
from symbound.language.trees import INFINITY, ONE, ZERO, Apply, Bind, Expr, subtrees
from symbound.language.types import REAL


def _over_an_interval(integral: Expr, *others: Expr) -> tuple[Bind, Expr, Expr]:
    own = apart(binder(integral, "Integral"), *others)
    require(own.domain.op == "between" and INFINITY not in subtrees(own.domain))
    require(own.variable.type == REAL and not own.domain.type.is_random)
    return own, own.domain.args[0], own.domain.args[1]


def _inside(own: Bind, formula: Expr) -> Expr:
    return Bind("forall", own.variable, Apply("()", *own.domain.args), formula)


@law("the fundamental theorem of calculus")
def along_segment(integral: Expr, function: Expr, x: Expr, y: Expr) -> Instance:
    """The integral, from 0 to 1, is of the slope of the function on the way from x to y."""
    own, low, high = _over_an_interval(integral, function, x, y)
    require((low, high) == (ZERO, ONE) and x.type.is_number == y.type.is_number)
    rate = dot(slope(function, plus(x, times(own.variable, minus(y, x)))), minus(y, x))
    conditions = [has("differentiable", function), *exists(binder(integral, "Integral"))]
    change = minus(value(function, y), value(function, x))
    return Instance([*conditions, _inside(own, equal(own.body, rate))], equal(integral, change))


@law("the triangle inequality")
def bounded_integral(size: Expr, majorant: Expr) -> Instance:
    """`size` is the norm or the absolute value of an integral, to which a term may be added."""
    require(size.op in ("Abs", "norm") and is_a_norm(size.args[1:]))
    whole, kind = size.args[0], size.args[1:]
    require(whole.type.is_number if size.op == "Abs" else whole.type.is_array)
    integral, *rest = whole.args if whole.op == "add" else (whole,)
    own, low, high = _over_an_interval(integral, size, majorant)
    other = binder(majorant, "Integral")
    require(other.domain == own.domain and other.variable.type == REAL and other.type.is_number)
    term = plus(own.body, *(Apply("div", each, minus(high, low)) for each in rest))
    is_bounded = _inside(own, le(length(term, *kind), other.at(own.variable)))
    conditions = [Apply("<", low, high), *exists(binder(integral, "Integral")), *exists(other)]
    return Instance([*conditions, is_bounded], le(size, majorant))
