"""What follows from the name of a distribution: its support, its parameters and its moments."""

from __future__ import annotations

from symbound.kernel.finite.averages import plain_name
from symbound.kernel.typed.laws.table import (
    TWO,
    equal,
    half,
    le,
    like,
    minus,
    plus,
    squared,
    times,
)
from symbound.language.trees import ONE, REALS, ZERO, Apply, Bind, Expr, Variable, fresh
from symbound.language.types import Kind
from symbound.syntax.randomness import has_average


def facts_of_law(formula: Expr) -> list[Expr]:
    """Of a typed `X \\sim ...`. With a random parameter the law is conditional, and gives none."""
    match formula:
        case Bind("forall", _, _, body):
            return [like(formula, each) for each in facts_of_law(body)]
        case Apply("implies", (condition, body)) if not condition.type.is_random:
            return [Apply("implies", condition, each) for each in facts_of_law(body)]
        case Apply("distributed", (value, Apply("call", (_, *parameters)) as law)):
            is_conditional = any(each.type.is_random for each in parameters)
            facts = [] if is_conditional else _by_name(plain_name(law), value, parameters)
            return [each for each in facts if value.type.is_random or not has_average(each)]
    return []


def _by_name(name: str, value: Expr, parameters: list[Expr]) -> list[Expr]:
    if name in ("n", "normal") and len(parameters) == 2:
        return _normal(value, *parameters)
    if not all(each.type.is_number for each in (value, *parameters)):
        return []
    match name, parameters:
        case "ber" | "bern" | "bernoulli", [p]:
            return [Apply("in", value, Apply("set", ZERO, ONE)), *_tosses(value, ONE, p)]
        case "bin" | "binom" | "binomial", [n, p]:
            return [le(ZERO, value), le(value, n), le(ZERO, n), *_tosses(value, n, p)]
        case "poi" | "pois" | "poisson", [rate]:
            t = _new_letter(value, rate)
            exponent = times(rate, minus(Apply("exp", t), ONE))
            transform = Bind(
                "forall", t, REALS, equal(_transform(t, value), Apply("exp", exponent))
            )
            return [le(ZERO, value), le(ZERO, rate), *_moments(value, rate, rate), transform]
    return []


def _tosses(heads: Expr, n: Expr, p: Expr) -> list[Expr]:
    return [le(ZERO, p), le(p, ONE), *_moments(heads, times(n, p), times(n, p, minus(ONE, p)))]


def _moments(value: Expr, mean: Expr, variance: Expr) -> list[Expr]:
    return [equal(Apply("E", value), mean), equal(Apply("Var", value), variance)]


def _normal(value: Expr, mean: Expr, spread: Expr) -> list[Expr]:
    """Authors differ on the second parameter of a number, unless it is 1 or a square."""
    if value.type.kind is Kind.VECTOR and (mean == ZERO or mean.type.kind is Kind.VECTOR):
        centred = value if mean == ZERO else minus(value, mean)
        covariance = Apply("E", times(centred, Apply("transpose", centred)))
        is_matrix = spread.type.kind is Kind.MATRIX
        return [equal(Apply("E", value), mean), *([equal(covariance, spread)] if is_matrix else [])]
    if not all(each.type.is_number for each in (value, mean, spread)):
        return []
    if spread != ONE and not is_square(spread):
        return [equal(Apply("E", value), mean)]
    t = _new_letter(value, mean, spread)
    exponent = plus(times(t, mean), half(times(squared(t), spread)))
    transform = Bind("forall", t, REALS, equal(_transform(t, value), Apply("exp", exponent)))
    return [*_moments(value, mean, spread), transform]


def subgaussian(value: Expr, variance: Expr) -> Expr:
    """About its mean, which holds too where the word is kept for variables with mean zero."""
    t = _new_letter(value, variance)
    bound = Apply("exp", half(times(squared(t), variance)))
    return Bind("forall", t, REALS, le(_transform(t, minus(value, Apply("E", value))), bound))


def is_square(expr: Expr) -> bool:
    return expr.op == "pow" and expr.args[1] == TWO


def _new_letter(*others: Expr) -> Variable:
    return fresh(Variable("\\lambda"), frozenset().union(*(each.names for each in others)))


def _transform(t: Expr, value: Expr) -> Expr:
    return Apply("E", Apply("exp", times(t, value)))
