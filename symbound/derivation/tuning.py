"""An earlier result at the best value of its free parameters."""

from __future__ import annotations

from symbound.derivation.proof import unchecked
from symbound.derivation.theorems import Instance, Theorem
from symbound.errors import InputError
from symbound.kernel.statements import Relation, applications
from symbound.kernel.terms import call
from symbound.syntax.to_sympy import to_sympy


def tuned(result: Theorem) -> Instance:
    """The result, with its `for_all` symbols chosen to make its bound least. Pass it as `by=`.

    The choice is a guess. As for any value, the link has to prove that it meets the hypotheses.
    """
    from symbound.analysis.landscape import numerically
    from symbound.analysis.tuning.choosing import choose  # heavy, and few proofs need it

    if not isinstance(result, Theorem):
        raise InputError("tuned takes a theorem, without values")
    derivation = unchecked(result)
    claim = derivation.conclusion.claim
    summands = claim.right.args if claim.right.op == "add" else (claim.right,)
    free = [each for each in derivation.general if each in claim.right.free - claim.left.free]
    moving = [each for each in summands if each.free.intersection(free)]
    if not free or claim.op not in ("<", "<=") or applications(*moving):
        raise InputError(f"{result.name} has no upper bound with a for_all symbol to tune")
    conditions = (*derivation.signs, *derivation.hypotheses)
    known = [each for each in conditions if isinstance(each, Relation) and not applications(each)]
    with numerically():
        choice = choose(call("add", 0, *moving), free, known)
    if choice is None:
        raise InputError(f"no formula was found for {free[0].name} in {result.name}: give it one")
    return result(**{k.name: to_sympy(x, derivation.declared) for k, x in choice.point.items()})
