"""Bounds by an element. Those on a supremum come from the rules `Attain` and `Approach`."""

from __future__ import annotations

from functools import partial

from symbound.kernel.typed.binding import body_at, fits
from symbound.kernel.typed.laws.norms import dual_of
from symbound.kernel.typed.laws.sums import exists
from symbound.kernel.typed.laws.table import (
    Instance,
    apart,
    binder,
    equal,
    law,
    le,
    length,
    require,
    times,
)
from symbound.kernel.typed.quantities import has_one_value, keeps_its_meaning
from symbound.language.trees import EVERYTHING, ZERO, Apply, Bind, Expr, rewritten
from symbound.language.types import VECTOR, Kind

EXTREMA = ("sup", "max", "inf", "min")


@law("the definition of the extremum")
def element(extremum: Expr, point: Expr) -> Instance:
    own = binder(extremum, *EXTREMA)
    require(own.type.is_number)
    conditions, value = body_at(own, point)
    ordered = (value, own) if own.op in ("sup", "max") else (own, value)
    return Instance([*exists(own), *conditions], le(*ordered))


@law("the choice of the optimiser")
def optimiser(choice: Expr, point: Expr) -> Instance:
    """`choice` says that something is an argmin or an argmax."""
    require(choice.op in ("==", "in"))
    own = binder(choice.args[1], "argmin", "argmax")
    (conditions, value), (inside, best) = body_at(own, point), body_at(own, choice.args[0])
    ordered = (value, best) if own.op == "argmax" else (best, value)
    return Instance([choice, *conditions], Apply("and", le(*ordered), *inside))


@law("the definition of the dual norm")
def dual_norm(extremum: Expr, vector: Expr) -> Instance:
    """Of the inner product with the vector, over a ball."""
    own = apart(binder(extremum, *EXTREMA), vector)
    ball = binder(own.domain, "filter")
    require(ball.domain.op in ("unstated", "everything", "vectors") and ball.body.op == "<=")
    norm, radius = ball.body.args
    require(
        norm.op == "norm" and norm.args[0] == ball.variable and ball.variable not in radius.free
    )
    require(own.variable.type == ball.variable.type == VECTOR and vector.type.kind is Kind.VECTOR)
    duals = [dual_of(each) for each in norm.args[1:]]
    require(all(duals))
    value = times(radius, length(vector, *filter(None, duals)))
    is_linear = equal(own.body, Apply("inner", own.variable, vector))
    conditions = [le(ZERO, radius), Bind("forall", own.variable, EVERYTHING, is_linear)]
    return Instance(
        conditions, equal(own, value if own.op in ("sup", "max") else Apply("neg", value))
    )


@law("the definition of the class")
def over_image(extremum: Expr, naming: Expr) -> Instance:
    """`naming` says that the extremum's set is that of the values of a formula."""
    own = binder(extremum, *EXTREMA)
    require(naming.op == "==" and naming.args[0] == own.domain and own.type.is_number)
    image = apart(binder(naming.args[1], "image"), own)
    body = rewritten(_with_value(own, image.body), partial(_applied, image.body))
    whole = Bind(own.op, image.variable, image.domain, body)
    return Instance([naming, *exists(own)], Apply("and", equal(own, whole), *exists(whole)))


def _with_value(own: Bind, value: Expr) -> Expr:
    require(has_one_value(value) and not value.type.is_random)
    require(not own.variable.type.is_random)
    require(fits(value.type, own.variable.type) and keeps_its_meaning(own, value))
    return own.at(value)


def _applied(function: Expr, part: Expr) -> Expr:
    if part.op != "call" or part.args[0] != function or function.op != "function":
        return part
    own = binder(function, "function")
    require(len(part.args) == 2 and own.domain.op in ("everything", "unstated"))
    point = part.args[1]
    require(has_one_value(point) and keeps_its_meaning(own, point))
    require(fits(point.type.random(False), own.variable.type))
    return own.at(point)
