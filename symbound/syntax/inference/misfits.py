"""Symbols whose types make nonsense of a claim, and which have most likely changed.

A paper that has used `x` for a vector may go on to `1 + x` without a word. A matrix is never taken
for a number on these grounds, since it would then commute.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from symbound.language.operators import COMPARISONS
from symbound.language.trees import ZERO, Expr
from symbound.language.types import MATRIX, Kind, Type
from symbound.syntax.inference.slots import Slot, is_bold, nodes_of, slot_of

_OF_ARRAYS = ("norm", "inner", "transpose", "hadamard", "entry")
_ARITHMETIC = ("add", "mul", "div", "pow", "sqrt", "log", "exp", "Max", "Min")
Changes = Mapping[Slot, tuple[Type, Type]]  # the old type and the new


def faults(claim: Expr) -> bool:
    """Whether some arithmetic in it has no type, or a number is compared with an array."""
    for node in nodes_of(claim):
        sides = [each.type for each in node.args if each != ZERO]
        if not any(each.is_array for each in sides):
            continue
        if node.op in _ARITHMETIC and node.type.kind is Kind.OBJECT:
            return True
        if node.op in COMPARISONS and len({each.kind for each in sides}) > 1:
            return True
    return False


def multiplies_stated_vectors(
    claim: Expr, declared: Mapping[str, Type], coefficients: set[Slot]
) -> bool:
    """As numbers, they would obey laws that an inner product does not."""
    vectors = {name for name, each in declared.items() if each.kind is Kind.VECTOR}
    products = (
        node
        for node in nodes_of(claim)
        if node.op == "inner" and slot_of(node.args[0]) not in coefficients
    )
    return any(len(each.names) > 1 and each.names <= vectors for each in products)


def may_change(formulas: Sequence[Expr], changes: Changes) -> bool:
    fixed = {slot_of(e.args[0]) for e in nodes_of(*formulas[1:]) if _is_in_a_space(e)}
    lost = (slot for slot, (_, new) in changes.items() if new.is_number)
    commuted = any(changes[each][0] == MATRIX or is_bold(each.name) for each in lost)
    return not commuted and fixed.isdisjoint(changes)


def _is_in_a_space(formula: Expr) -> bool:
    if formula.op != "in":
        return False
    space = formula.args[1]
    is_cube = space.op == "pow" and space.args[0].type.kind is Kind.SET
    return is_cube or space.op in ("vectors", "matrices")


def misfits(formulas: Sequence[Expr], coefficients: set[Slot]) -> set[Slot]:
    """The first formula is the claim. What the others put in a space of vectors stays there."""
    nodes = nodes_of(formulas[0])
    found = {slot for node in nodes for each in _misplaced(node) for slot in _slots(each)}
    # The alpha of `\alpha u` is seldom a vector, which would make that a dot product.
    dotted = {slot_of(node.args[0]) for node in nodes if node.op == "inner"} & coefficients
    if not found and not dotted:
        return found
    for node in nodes:
        if node.op in _OF_ARRAYS:
            found -= {slot for each in node.args for slot in _slots(each)}
        elif node.op == "call":
            found.discard(slot_of(node.args[0]))
    found.update(each for each in dotted if each and not is_bold(each.name))
    for node in nodes_of(*formulas[1:]):
        if _is_in_a_space(node):
            found.discard(slot_of(node.args[0]))
    return found


def _misplaced(expr: Expr) -> Sequence[Expr]:
    if expr.op == "div":
        return expr.args[1:]
    if expr.op in ("pow", "log", "exp", "sqrt") and expr.type.kind is Kind.OBJECT:
        return expr.args
    if expr.op == "add" and any(each.type.is_number for each in expr.args):
        return expr.args
    return ()


def _slots(expr: Expr) -> Iterator[Slot]:
    if expr.type.kind not in (Kind.VECTOR, Kind.FUNCTION):
        return
    if slot := slot_of(expr):
        if not is_bold(slot.name):
            yield slot
    elif expr.op in ("add", "neg", "mul", "div", "Sum"):
        for each in expr.args:
            yield from _slots(each)
