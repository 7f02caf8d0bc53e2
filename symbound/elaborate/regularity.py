"""Properties of a function that the kernel has no name for, written out as inequalities.

They are those in a norm other than the Euclidean one, and those in one of several arguments.
The other way round, smoothness is recognised by its formula.
"""

from __future__ import annotations

from symbound.kernel.typed.laws.norms import dual_of
from symbound.kernel.typed.laws.table import TWO, half, has, le, minus, plus, squared, times
from symbound.language.trees import (
    EVERYTHING,
    ZERO,
    Apply,
    Bind,
    Expr,
    Variable,
    fresh,
    head_of,
    rewritten,
    subtrees,
)

Kind = tuple[Expr, ...]  # the subscript of a norm


def norm_named(name: Expr | None) -> Kind | None:
    """By `\\|\\cdot\\|_1` or `\\ell_1`. That of the Euclidean norm is empty."""
    match name:
        case Apply("norm", (Apply("blank"), *kind)):
            return () if kind == [TWO] else tuple(kind)
        case Apply("member", (Variable("\\ell_{#}"), order)):
            return () if order == TWO else (order,)
    return None


def written_out(
    name: str, value: Expr, place: Expr, constant: Expr, kind: Kind, among: Expr | None
) -> list[Expr]:
    """`value` is the function's at `place`, which is a letter or a blank."""
    taken = (
        value.names | constant.names | frozenset().union(*(e.names for e in (*kind, among) if e))
    )
    x = fresh(place if isinstance(place, Variable) else Variable("u"), taken)
    y = fresh(x, taken | x.names)
    at_x, at_y = (_with(value, place, each) for each in (x, y))
    distance = Apply("norm", minus(y, x), *kind)
    found = []
    if name == "lipschitz":
        found = [le(Apply("Abs", minus(at_y, at_x)), times(constant, distance))]
    elif value.args[1:] == (place,) and head_of(value):
        slope_x, slope_y = (Apply("call", Apply("gradient", value.args[0]), e) for e in (x, y))
        bowl = half(times(constant, squared(distance)))
        parabola = plus(at_x, Apply("inner", slope_x, minus(y, x)), bowl)
        if name == "strongly convex":
            found = [le(parabola, at_y)]
        elif name == "smooth" and (dual := dual_of(*kind)):
            change = Apply("norm", minus(slope_y, slope_x), dual)
            found = [le(at_y, parabola), le(change, times(constant, distance))]
    domain = among or EVERYTHING
    general: list[Expr] = [Bind("forall", x, domain, Bind("forall", y, domain, e)) for e in found]
    return [*general, Apply(">=", constant, ZERO)] if found and constant.free else general


def _with(value: Expr, place: Expr, point: Expr) -> Expr:
    return rewritten(value, lambda each: point if each == place else each)


def named_properties(formula: Expr) -> list[Expr]:
    """That f is smooth, if the formula is the definition of that for all points."""
    match formula:
        case Bind("forall", x, domain, Bind("forall", y, other, Apply("<=", (change, bound)))):
            is_whole = domain == other and (domain == EVERYTHING or domain.op == "vectors")
        case _:
            return []
    slopes = [e.args[0] for e in subtrees(change) if e.op == "call" and e.args[0].op == "gradient"]
    if not is_whole or not slopes or bound.op != "mul" or len(bound.args) != 2:
        return []
    constant, distance = bound.args
    is_fixed = {x, y}.isdisjoint(constant.free | slopes[0].free)
    at_x, at_y = (Apply("call", slopes[0], each) for each in (x, y))
    if is_fixed and _is_distance(change, at_x, at_y) and _is_distance(distance, x, y):
        return [has("smooth", slopes[0].args[0], constant)]
    return []


def _is_distance(expr: Expr, one: Expr, other: Expr) -> bool:
    gaps = (minus(one, other), minus(other, one))
    return expr.op == "norm" and expr.args[0] in gaps and expr.args[1:] in ((), (TWO,))
