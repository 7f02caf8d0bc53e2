"""Claims up to a constant factor."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from symbound.kernel.terms import Term
from symbound.language.operators import COMPARISONS, ORDERS
from symbound.language.trees import (
    HOLE,
    Apply,
    Bind,
    Expr,
    Variable,
    joined,
    parts_of,
    rewritten,
    subtrees,
)
from symbound.language.types import REAL

ESTIMATE_SIGNS = ("<~", ">~")
MISPLACED_ESTIMATE = (
    "an estimate f <~ g can only be the whole claim of a proof, with one such sign: "
    "anywhere else, name the constant, as in f <= C*g"
)


@dataclass(frozen=True)
class Estimate:
    """`left <~ right`: one constant C > 0 gives left ≤ C·right on the whole domain."""

    left: Term
    right: Term


def sides_of_estimate(formula: Expr) -> tuple[Expr, Expr] | None:
    """The f and g of `f <~ g`, if the formula says no more and no less than that.

    `f = O(g)` bounds the size of f, and `f \\le h + O(g)` bounds `f - h` from above.
    """
    if formula.op in ESTIMATE_SIGNS and not has_order(formula):
        small, large = formula.args
        return (small, large) if formula.op == "<~" else (large, small)
    if formula.op not in ("==", "<=", "<", ">=", ">", *ESTIMATE_SIGNS, "in"):
        return None
    left, right = formula.args
    *rest, order = parts_of("add", right)
    if order.op not in ("O", "Omega") or len(order.args) != 1:
        return None
    if left.op == order.op and not rest and len(left.args) == 1:
        left = left.args[0]
    is_upper, is_equation, size = order.op == "O", formula.op in ("==", "in"), order.args[0]
    if any(map(has_order, (left, size, *rest))) or not (
        is_equation or is_upper == (formula.op[0] == "<")
    ):
        return None
    value = Apply("add", left, Apply("neg", joined("add", rest))) if rest else left
    if not is_upper:
        return size, value
    return Apply("Abs", value) if is_equation else value, size


def has_order(formula: Expr) -> bool:
    return any(each.op in ORDERS for each in subtrees(formula))


def with_orders_fixed(formula: Expr) -> Expr:
    """Each O(g) as an unknown number, if the sides have the same ones, once each and in no sum.

    What holds whatever those numbers are holds as it was meant. The converse is not true.
    """
    if formula.op not in COMPARISONS or not has_order(formula):
        return formula
    left, right = ([*_orders_in(side)] for side in formula.args)
    if None in (*left, *right) or not len(left) == len(right) == len({*left} & {*right}):
        return formula

    def fixed(part: Expr) -> Expr:
        if part not in left:
            return part
        return Apply("notation", Variable(f"{ORDERS[part.op]}({HOLE})", REAL), *part.args)

    return rewritten(formula, fixed)


def _orders_in(expr: Expr) -> Iterator[Expr | None]:
    """None for one that may take several values, or that is no number."""
    if expr.op in ORDERS:
        is_plain = len(expr.args) == 1 and expr.args[0].type.is_number
        yield expr if is_plain and not expr.type.is_random and not has_order(expr.args[0]) else None
    elif isinstance(expr, Bind) or expr.op not in ("add", "neg", "mul", "div"):
        yield from [None] * has_order(expr)
    else:
        yield from (each for part in expr.args for each in _orders_in(part))
