"""The edit or the hypothesis after which a step that fails on a model holds."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from symbound.judging.conventions import with_conventions
from symbound.judging.customs import ordinary_facts
from symbound.judging.evidence import Evidence
from symbound.judging.records import Judgement, Repair
from symbound.judging.testing import Testing
from symbound.kernel.errors import Rejected
from symbound.kernel.typed.laws.table import minus
from symbound.kernel.typed.normal import under
from symbound.kernel.typed.proofs import check_proof
from symbound.kernel.typed.sequents import Sequent
from symbound.language.operators import COMPARISONS
from symbound.language.trees import Expr, subtrees
from symbound.models.edits import Slip, edits_of
from symbound.models.repairs import Mend, mends
from symbound.models.samples import Sample
from symbound.models.trials import try_on_models
from symbound.tactics.asking import SIDE, Asker
from symbound.tactics.proving import Prover

_MOST_NEARBY = 6
_TRIALS_FOR_A_REPAIR, _TRIALS_FOR_A_SUSPICION = 12, 4
_TIGHT = 0.05  # a repair that leaves a wider gap than this share of the sides is a mere loosening
_EXACT, _MOST_EXCESS, _SIMPLE_FACTOR = 0.02, 0.3, 4
_LIKELIEST = (Slip.CONSTANT, Slip.DIRECTION, Slip.EXPONENT, Slip.INDEX)


class Repairing:
    def __init__(self, testing: Testing, evidence: Evidence, asker: Asker) -> None:
        self._testing, self._evidence, self._asker = testing, evidence, asker
        self._obligation, self._claim = testing.obligation, testing.claim
        self._proved: dict[Expr, bool] = {}

    def repaired(self, false: Judgement) -> Judgement:
        """With the edit, or the further hypothesis, after which it holds."""
        if (sample := self._testing.as_usual.failed) is None:
            return false
        edit, hypothesis = self.edit(sample, is_false=True), None
        slip = edit.edit.slip if edit else None
        is_likely = slip in _LIKELIEST or (edit is not None and self._claim.op == "==")
        if not is_likely or slip in (Slip.OPERATOR, Slip.RELATION):
            hypothesis = self._testing.enough(ordinary_facts(self._claim, self._testing.stated))
        if hypothesis and not is_likely:
            edit = None
        return replace(false, edit=edit and self.proved(edit), hypothesis=hypothesis)

    def edit(self, sample: Sample, *, is_false: bool = False) -> Repair | None:
        """Unless the step is known to be false, only an edit that speaks for a slip will do."""
        if not (is_false or self._evidence.may_be_a_slip):
            return None
        edits = edits_of(self._claim, self._testing.bearing[:_MOST_NEARBY])
        if not is_false:
            edits = [each for each in edits if self._evidence.speaks_for_slip(each)]
        trials = _TRIALS_FOR_A_REPAIR if is_false else _TRIALS_FOR_A_SUSPICION
        for mend in mends(self._claim, self._testing.granted, sample, edits, trials):
            if _says_something(mend, is_false=is_false) and (is_false or self._is_firm(mend)):
                return Repair(mend.claim, mend.edit, is_proved=False)
            if self._asker.is_late:
                break
        return None

    def _is_firm(self, mend: Mend) -> bool:
        if self._may_hold_by_chance(mend) and not self._proves(mend.claim):
            return False
        if mend.claim.op == "==":
            return True
        if (_bearing_on_the_gap(self._claim) - _bearing_on_the_gap(mend.claim)) & mend.claim.names:
            return False  # a symbol has cancelled, and with it the need for any fact on it
        is_clear = self._obligation.unclear.isdisjoint(self._claim.names)
        if mend.edit.slip is Slip.RELATION and not is_clear and not mend.trial.is_never_tight:
            return False  # any fact at all may be what makes the bound tight
        if mend.edit.slip in (Slip.DIRECTION, Slip.RELATION):  # not for a sign that was guessed
            return bool(try_on_models(mend.claim, self._testing.bearing).tested)
        # In small models a large enough constant makes up for any missing fact.
        size = max(mend.factor.as_integer_ratio())
        if mend.excess < _EXACT and size <= _SIMPLE_FACTOR:
            return True
        is_near = 1 / _SIMPLE_FACTOR <= mend.factor <= _SIMPLE_FACTOR
        return is_near and self._proves(mend.claim)

    def _may_hold_by_chance(self, mend: Mend) -> bool:
        """In small models a probability or an indicator has few values, and a sum few terms."""
        ops = {each.op for each in subtrees(mend.claim)}
        if "Pr" in ops or ("indicator" in ops and mend.claim.op == "=="):
            return True
        is_lopsided = mend.claim.op == "==" and len({e.names for e in mend.claim.args}) > 1
        return is_lopsided and mend.edit.parent(self._claim).op == "range"

    def proved(self, repair: Repair) -> Repair:
        return replace(repair, is_proved=repair.is_tested and self._proves(repair.claim))

    def _proves(self, claim: Expr) -> bool:
        if claim not in self._proved:
            self._proved[claim] = self._has_proof(claim)
        return self._proved[claim]

    def _has_proof(self, claim: Expr) -> bool:
        facts = with_conventions(replace(self._obligation, claim=claim)).facts
        prover, induction = Prover(self._asker.hurried()), self._obligation.induction
        proof = prover.prove(facts, claim, SIDE)
        if proof is None and induction:
            proof = prover.by_induction(facts, claim, *induction)
        if proof is None:
            return False
        try:
            check_proof(Sequent.of(facts, claim), proof)
        except Rejected:
            return False
        return True


def _bearing_on_the_gap(claim: Expr) -> frozenset[str]:
    if claim.op in COMPARISONS:
        with suppress(Rejected):
            return under().normal(minus(*claim.args)).names
    return claim.names


def _says_something(mend: Mend, *, is_false: bool) -> bool:
    """Nobody writes an identity with a sign of inequality, or a bound that is never near."""
    claim, trial = mend.claim, mend.trial
    if claim.op == "==":
        return True
    if mend.edit.slip in (Slip.DIRECTION, Slip.RELATION):
        return not trial.is_identity
    if trial.is_identity:
        return is_false and mend.edit.slip in (Slip.CONSTANT, Slip.COEFFICIENT)
    if is_false:  # a right constant need not be the best one
        return mend.excess < _MOST_EXCESS or mend.edit.slip in (Slip.CONSTANT, Slip.EXPONENT)
    return mend.excess < _MOST_EXCESS and trial.least_slack < _TIGHT
