"""Proofs that may have mixed two dimensions. The kernel takes all vectors and matrices to fit."""

from __future__ import annotations

from collections.abc import Sequence

from symbound.judging.records import Obligation
from symbound.kernel.typed.logic import consequences
from symbound.language.notation import latex
from symbound.language.trees import Apply, Bind, Expr, subtrees
from symbound.language.types import Kind


def mixed_dimensions(obligation: Obligation, used: Sequence[Expr]) -> str:
    """Why a proof from these facts does not count, or nothing."""
    if vector := _of_another_size(obligation, used):
        return f"{latex(vector)} may not be of the dimension that is ranged over"
    identities = [e for e in used if Apply("identity") in subtrees(*consequences(e))]
    if len(identities) > 1 and any(map(_grows_with_size, subtrees(obligation.claim))):
        return "the identity matrices in its premises may differ in size"
    return ""


def _of_another_size(obligation: Obligation, used: Sequence[Expr]) -> Expr | None:
    binders = (each for each in subtrees(obligation.claim, *used) if isinstance(each, Bind))
    spaces = {e for each in binders for e in subtrees(each.domain) if e.op == "vectors" and e.args}
    for vector, space in (each.args for each in obligation.facts if each.op == "in"):
        is_sized = space.op == "vectors" and space.args and vector.free & obligation.claim.free
        if is_sized and spaces and spaces != {space}:
            return vector
    return None


def _grows_with_size(expr: Expr) -> bool:
    is_entrywise = (
        expr.op == "norm" and len(expr.args) > 1 and expr.args[0].type.kind is Kind.MATRIX
    )
    return is_entrywise or expr.op in ("trace", "det")
