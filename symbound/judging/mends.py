"""What would make a false step true. These run in workers, so that they cannot cost a verdict."""

from __future__ import annotations

from symbound.judging.records import Correction, Judgement
from symbound.kernel.statements import Relation
from symbound.language.trees import Apply, Expr
from symbound.prover.cache import Cache
from symbound.prover.settle import find_repair
from symbound.syntax.from_terms import as_tree

FOR_CORRECTION = ("symbound.analysis.constants.correction",)
FOR_REPAIR = ("symbound.search.repair",)


def correction(false: Judgement, effort: float, cache: Cache | None) -> Correction | None:
    from symbound.analysis.constants.correction import find_correction

    if not false.outcome or not (found := find_correction(false.outcome.statement, effort, cache)):
        return None
    pairs = list(zip(false.outcome.statement.claims, found.outcome.statement.claims, strict=True))
    old, new = next((each for each in pairs if each[0] != each[1]), pairs[0])
    before, after = _as_claim(old, false), _as_claim(new, false)
    return Correction(before, after, str(found), found.old, found.new)


def _as_claim(relation: Relation, false: Judgement) -> Expr:
    sides = (as_tree(each, false.meanings) for each in (relation.left, relation.right))
    return Apply(relation.op, *sides)


def repair(false: Judgement) -> Expr | None:
    """One more assumption that is enough, and is not the step itself."""
    certificate = false.outcome and false.outcome.certificate
    if not certificate or (found := find_repair(certificate)) is None:
        return None
    claim = certificate.statement.claims[certificate.broken]
    if {found.left, found.right} == {claim.left, claim.right}:
        return None
    return _as_claim(found, false)
