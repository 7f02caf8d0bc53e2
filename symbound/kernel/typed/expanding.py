"""Formulas with their quantities in normal form, and their outer arithmetic as it was written.

The scalar kernel then sees every quotient, root and logarithm of the claim, and shows that it has
a value. One that comes out of a sum or an expectation is listed by `partial_parts`, to be shown
separately.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from symbound.kernel import terms
from symbound.kernel.typed.normal import Normaliser, under
from symbound.kernel.typed.quantities import (
    guaranteed_range,
    has_one_value,
    is_explicit,
    is_finite_sum,
)
from symbound.language.operators import COMPARISONS
from symbound.language.trees import Apply, Bind, Expr, Literal, Variable, subtrees, with_args

_TOTAL = frozenset({"add", "neg", "mul", "Abs", "Max", "Min", "exp", "floor", "ceiling", "pi"})
_TOTAL |= {"cosh", "sinh", "tanh", "sin", "cos", "atan", "erf", "oo"}


def is_arithmetic(expr: Expr) -> bool:
    """Whether the scalar kernel sees its outermost operation."""
    if isinstance(expr, Bind):
        return is_explicit(expr)
    if expr.op == "pow" and expr.args[0].op == "norm" and _is_even(expr.args[1]):
        return False
    is_known = expr.op in terms.ARITY or expr.op == "root"
    return is_known and all(each.type.is_number for each in expr.args)


def _is_even(exponent: Expr) -> bool:
    return isinstance(exponent, Literal) and exponent.value in (2, 4)


def quantities(expr: Expr) -> Iterator[Expr]:
    """The largest parts of a comparison or a value that are not arithmetic."""
    if isinstance(expr, Bind) and is_explicit(expr):
        yield from quantities(expr.domain)
        yield from (each for each in quantities(expr.body) if expr.variable not in each.free)
    elif _is_kept(expr):
        for each in expr.args:
            yield from quantities(each)
    elif not isinstance(expr, Literal):
        yield expr


def _is_kept(expr: Expr) -> bool:
    is_linear = expr.type.is_array and expr.op in ("add", "neg", "div")
    return expr.op in (*COMPARISONS, "range", "between") or is_linear or is_arithmetic(expr)


@lru_cache(maxsize=1 << 13)
def expanded(expr: Expr, normaliser: Normaliser) -> Expr:
    def visit(part: Expr, bound: frozenset[Variable]) -> Expr:
        if isinstance(part, Bind) and is_explicit(part) and not _only_counts(part):
            body = visit(part.body, bound | {part.variable})
            return with_args(part, (visit(part.domain, bound), body))
        if _is_kept(part) and not isinstance(part, Bind):
            return with_args(part, [visit(each, bound) for each in part.args])
        if isinstance(part, Literal) or not bound.isdisjoint(part.free):
            return part
        normal = normaliser.normal(part)
        return normal if bound.isdisjoint(normal.free) else part

    return visit(expr, frozenset())


def _only_counts(total: Bind) -> bool:
    """As a sum of ones does. A part that has no value would get one in an empty sum."""
    if not is_finite_sum(total) or total.body.free:
        return False
    return not any(
        each for part in (total.body, *total.domain.args) for each in partial_parts(part)
    )


def guarantees(formula: Expr, normaliser: Normaliser) -> Iterator[Expr]:
    """What the notation of its quantities guarantees, and their normal forms no longer show."""
    for each in quantities(formula):
        if each.type.is_number and has_one_value(each):
            normal = normaliser.normal(each)
            ends = zip((">=", "<="), guaranteed_range(each), guaranteed_range(normal), strict=True)
            for op, end, shown in ends:
                if end is not None and end != shown and normal.free:
                    yield Apply(op, normal, Literal(end))


def partial_parts(expr: Expr) -> Iterator[Expr]:
    """The largest parts of its outer arithmetic that may have no value."""
    if expr.op in COMPARISONS or (expr.op in ("add", "neg", "mul") and not is_arithmetic(expr)):
        for each in expr.args:
            yield from partial_parts(each)
    elif expr.op == "div" and not _is_nonzero_numeral(expr.args[1]):
        yield from partial_parts(expr.args[0])
        yield Apply("div", Literal(1), expr.args[1])
    elif is_arithmetic(expr) or expr.op == "div":
        is_power = expr.op == "pow" and _is_natural(expr.args[1])
        if expr.op in _TOTAL or expr.op == "div" or is_power:
            yield from (part for each in expr.args for part in partial_parts(each))
        else:
            yield expr


def partial_terms(expr: Expr) -> Iterator[Expr]:
    """The same, with those within them."""
    for part in (each for each in partial_parts(expr) if not isinstance(each, Bind)):
        yield part
        yield from (inner for each in part.args for inner in partial_terms(each))


def _is_nonzero_numeral(expr: Expr) -> bool:
    return isinstance(expr, Literal) and expr.value != 0


def _is_natural(expr: Expr) -> bool:
    return isinstance(expr, Literal) and expr.value.denominator == 1 and expr.value >= 0


def hidden_parts(formula: Expr, normaliser: Normaliser) -> list[Expr]:
    """The partial parts that come out of its quantities."""
    normals = (normaliser.normal(each) for each in quantities(formula))
    return list(dict.fromkeys(part for each in normals for part in partial_parts(each)))


@lru_cache(maxsize=1 << 12)
def all_partial_parts(formula: Expr) -> tuple[Expr, ...]:
    """Those that must have a value for the formula to make sense."""
    if not any(each.op not in _TOTAL and is_arithmetic(each) for each in subtrees(formula)):
        return tuple(partial_parts(formula))
    return tuple(dict.fromkeys((*partial_parts(formula), *hidden_parts(formula, under()))))
