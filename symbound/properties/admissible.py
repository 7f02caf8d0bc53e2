"""A strategy for the points that meet a claim's assumptions."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

import hypothesis
import sympy
from hypothesis import strategies as st

from symbound.errors import InputError
from symbound.kernel.statements import Relation, applications
from symbound.kernel.terms import Term
from symbound.properties import choices
from symbound.properties.evaluation import Values, evaluate, holds
from symbound.properties.reals import Exact, Undecided, real
from symbound.properties.strategies import numbers, scales
from symbound.syntax.from_sympy import SympyReader
from symbound.syntax.reader import Reader, listed
from symbound.syntax.to_sympy import to_sympy

_REACH = 1024  # how far a point goes from its bound, where only one side has one
_DISTANCES = scales(Fraction(1, _REACH), _REACH)
_SLIVERS = scales(Fraction(1, _REACH**2), Fraction(1, 2))  # logarithms grow near the ends
_SHARES = numbers(Fraction(1, 64), Fraction(63, 64), 62) | _SLIVERS | _SLIVERS.map(lambda x: 1 - x)
_WHOLE_DISTANCES = (choices.integers(0, 16) | scales(1, _REACH).map(int)).map(Exact)


@dataclass(frozen=True)
class _Linear:
    """A relation, as slope * variable + rest against zero."""

    slope: Term
    rest: Term
    op: str


def points(*assumptions: Any, over: Any = (), integers: Any = ()) -> st.SearchStrategy[Values]:
    """Dicts from names to exact values that meet the assumptions, which are text or SymPy.

    Each variable keeps within the bounds that are linear in it, given the variables before it.
    Points that break any other assumption are drawn again.

    Args:
        over: further symbols or names, on which nothing is assumed but their declared signs.
        integers: the names in text that stand for integers.
    """
    others = listed(over)
    reader = Reader(integers, [*assumptions, *others])
    extra = [reader.term(each) for each in others]
    statement = reader.statement("0 <= 0", assumptions)
    relations = statement.assumptions
    if applications(*relations):
        raise InputError("points are values of symbols, so their assumptions hold no quantity")
    variables = sorted(statement.free.union(*(each.free for each in extra)), key=repr)
    # A variable that an equation gives comes last, and one that numbers alone confine comes first.
    variables.sort(key=lambda v: (_is_given(v, relations), -sum(r.free == {v} for r in relations)))
    plan = [
        (each, list(_linear_in(each, _with_consequences(relations), set(variables[: place + 1]))))
        for place, each in enumerate(variables)
    ]

    @st.composite
    def admissible(draw: st.DrawFn) -> Values:
        point: dict[str, Any] = {}
        try:
            for variable, bounds in plan:
                point[variable.name] = draw(_within(variable, bounds, point))
            hypothesis.assume(all(holds(each, point) for each in relations))
        except (ArithmeticError, Undecided):
            hypothesis.reject()
        return point

    return admissible()


def _is_given(variable: Term, relations: tuple[Relation, ...]) -> bool:
    return any(each.op == "==" and each.left is variable and each.right.free for each in relations)


def _linear_in(
    variable: Term, relations: tuple[Relation, ...], known: set[Term]
) -> Iterator[_Linear]:
    symbol = to_sympy(variable)
    for each in relations:
        if variable in each.free and each.free <= known:
            difference = to_sympy(each.left - each.right)
            rest, part = sympy.expand_mul(difference).as_independent(symbol, as_Add=True)
            slope = sympy.expand_mul(part / symbol)
            if not slope.has(symbol):
                yield _Linear(SympyReader().term(slope), SympyReader().term(rest), each.op)


def _with_consequences(relations: tuple[Relation, ...]) -> tuple[Relation, ...]:
    """From a < b <= 1 follows a < 1, which keeps room for b."""
    rising = {
        Relation(each.right, each.op.replace(">", "<"), each.left) if ">" in each.op else each: None
        for each in relations
        if each.op not in ("==", "!=")
    }
    for middle in [each.right for each in rising]:
        for low, high in product(list(rising), repeat=2):
            if low.right is middle is high.left:
                rising[Relation(low.left, min(low.op, high.op), high.right)] = None
    return (*rising, *(each for each in relations if each.op == "=="))


def _within(variable: Term, bounds: list[_Linear], point: Values) -> st.SearchStrategy[Any]:
    # Lower bounds on the variable and on its negative, each with whether it is strict.
    ends: dict[int, list[tuple[Any, bool]]] = {-1: [], 1: []}
    for bound in bounds:
        if slope := evaluate(bound.slope, point):
            root = -evaluate(bound.rest, point) / slope
            end = root if isinstance(root, Exact) else Fraction(float(root))
            for side in (-1, 1) if bound.op == "==" else (-1 if slope > 0 else 1,):
                ends[side].append((side * end, bound.op == "<"))
    (low, low_open), (high, high_open) = (max(ends[side], default=(None, True)) for side in (1, -1))
    high = None if high is None else -high
    if variable.op == "integer":
        first = low if low is None else math.floor(low) + 1 if low_open else math.ceil(low)
        last = high if high is None else math.ceil(high) - 1 if high_open else math.floor(high)
        if first is None or last is None:
            return _beyond(first, last, _WHOLE_DISTANCES)
        hypothesis.assume(first <= last)
        return choices.integers(first, last).map(Exact)
    closed = [
        st.just(real(end, "a bound"))
        for end, is_open in ((low, low_open), (high, high_open))
        if not is_open
    ]
    if low is None or high is None:
        return st.one_of(_beyond(low, high, _DISTANCES), *closed)
    return st.one_of(_SHARES.map(lambda share: share * (high - low) + low), *closed)


def _beyond(low: Any, high: Any, distances: st.SearchStrategy[Any]) -> st.SearchStrategy[Any]:
    """Values with a bound on one side at most."""
    if low is not None:
        return distances.map(lambda distance: distance + low)
    if high is not None:
        return distances.map(lambda distance: high - distance)
    return distances | distances.map(operator.neg) | st.just(Exact(0))
