"""What to make of a step that fails on a model.

Most often it lacks a fact that only its author knows, and that is no news. It is *refuted* if all
that the paper says of its symbols was understood, and the kernel has checked all of that on the
model. It is a *suspect* if one small edit makes it hold on all models, while no ordinary hypothesis
does; or if it has one of the marks of a typing error that `oversights` knows.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from symbound.judging.customs import extreme_ranges, ordinary_facts
from symbound.judging.evidence import Evidence
from symbound.judging.oversights import oversight
from symbound.judging.records import Judgement, Obligation, Repair, Verdict
from symbound.judging.repairing import Repairing
from symbound.judging.testing import Testing
from symbound.language.notation import latex
from symbound.language.trees import Expr, subtrees
from symbound.models.blueprint import Blueprint, conjuncts
from symbound.models.generality import fails_somewhere
from symbound.models.samples import Sample
from symbound.models.shrinking import confirmed
from symbound.models.trials import try_on_models
from symbound.models.witnesses import witness_of
from symbound.syntax.inference.misfits import faults
from symbound.syntax.inference.retyping import PSEUDO_INVERSES
from symbound.tactics.asking import Asker

_MOST_NAMED = 4
UNCONFIRMED = "it fails on a model in floating point, but on no exact one"


class Failure:
    def __init__(self, testing: Testing, asker: Asker) -> None:
        self._testing, self._asker = testing, asker
        self._obligation, self._claim = testing.obligation, testing.claim

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self._obligation, Blueprint(self._claim, self._testing.stated))

    @cached_property
    def repairing(self) -> Repairing:
        return Repairing(self._testing, self._evidence, self._asker)

    def judged(self, sample: Sample) -> Judgement:
        obligation, evidence = self._obligation, self._evidence
        if not self._claim.names.isdisjoint(PSEUDO_INVERSES.values()):
            return Judgement(message="the models do not compute a pseudo-inverse")
        if evidence.is_all_known and not obligation.doubt and self._is_exact_enough(sample):
            return self._when_all_is_known()
        quiet = Judgement(message=obligation.doubt, needs=evidence.wanted)
        if obligation.is_excused:
            return quiet
        if repair := oversight(obligation):
            is_tested = bool(try_on_models(repair.claim, self._testing.granted).tested)
            repair = replace(repair, is_tested=is_tested)
        elif self._is_exact_enough(sample):
            repair = self.repairing.edit(sample)
            if repair and (hypothesis := self._explanation(sample, repair)):
                return Judgement(tested_if=tuple(conjuncts(hypothesis)))
        if repair is None or not (full := self._testing.in_full):
            return quiet
        repair = self.repairing.proved(repair)
        is_identity = repair.is_proved and repair.claim.op == "=="  # which no hypothesis undoes
        if repair.is_tested and not is_identity and self._misses_a_hypothesis(full):
            return quiet
        return self._with_witness(Judgement(edit=repair, doubt=self._doubt()), full)

    def _is_exact_enough(self, sample: Sample) -> bool:
        """What was only approximated must be on both sides, or be given by an equation."""
        sides = [{*subtrees(side)} for side in self._claim.args]
        on_both = set.intersection(*sides) if len(sides) == 2 else set()
        given = {each.args[0] for each in sample.instance.premises if each.op == "=="}
        return sample.instance.approximated.isdisjoint(set().union(*sides) - on_both - given)

    def _explanation(self, sample: Sample, repair: Repair) -> Expr | None:
        """An ordinary hypothesis that the paper may have made, under which the step holds."""
        usual = list(ordinary_facts(self._claim, self._testing.stated))
        if self._claim.op != "==" and not self._evidence.restores_a_premise(repair.edit):
            usual += extreme_ranges(self._claim, sample.model.blueprint.counts)
        unknown = self._evidence.unknown
        return self._testing.enough(e for e in usual if conjuncts(e)[0].names & unknown)

    def _misses_a_hypothesis(self, sample: Sample) -> bool:
        """One that the model may not meet, and that could well be why the step holds."""
        instance, claim = sample.instance, self._claim
        guessed = instance.approximated.difference(subtrees(claim))
        unstated = [each for each in instance.unmet if each not in self._testing.stated]
        for each in (*self._testing.hypotheses, *unstated):
            if each not in instance.unmet and guessed.isdisjoint(subtrees(each)):
                continue
            is_on_chance = any(symbol.type.is_random for symbol in each.free & claim.free)
            if is_on_chance or (claim.op != "==" and each.names <= claim.names):
                return True
        return False

    def _doubt(self) -> str:
        if self._obligation.doubt:
            return self._obligation.doubt
        if not (unknown := self._evidence.unknown):
            return "a quantity in it was only approximated"
        symbols = self._evidence.symbols
        names = [latex(each) for each in symbols if each.name in unknown][:_MOST_NAMED]
        return f"the paper may say more of {', '.join(names)} than was read"

    def _when_all_is_known(self) -> Judgement:
        if (sample := self._testing.in_full) is None or not self._is_exact_enough(sample):
            return Judgement()
        instance = sample.instance
        if instance.is_faithful:
            met = {self._testing.sources.get(each) for each in instance.premises}
            uses = tuple(each for each in self._obligation.premises if each in met)
            refuted = Judgement(Verdict.REFUTED, uses=uses)
            return self._with_witness(self.repairing.repaired(refuted), sample)
        doubts = [f"the model was not shown to meet {latex(each)}" for each in instance.unmet]
        doubts += sorted(f"{latex(each)} was only approximated" for each in instance.approximated)
        doubts += instance.doubts
        found = Judgement(doubt=doubts[0])
        if instance.meets_all and not instance.approximated:
            found = self.repairing.repaired(found)
        elif not self._misses_a_hypothesis(sample):
            edit = self.repairing.edit(self._testing.as_usual.failed or sample)
            found = replace(found, edit=edit and self.repairing.proved(edit))
        if found.edit or found.hypothesis:
            return self._with_witness(found, sample)
        return Judgement(message=f"it fails on a model, but {doubts[0]}")

    def _with_witness(self, found: Judgement, sample: Sample) -> Judgement:
        if (certificate := confirmed(sample)) is None:
            return Judgement(message=UNCONFIRMED)
        general = () if sample.instance.meets_all else self._testing.hypotheses
        if any(fails_somewhere(each, sample, certificate.witness) for each in general):
            return Judgement(message="it needs a general hypothesis at a point that was not found")
        return replace(found, counterexample=witness_of(sample, certificate))


def slip_in_isolation(obligation: Obligation, asker: Asker) -> Judgement | None:
    """Where the premises defeat the models, an equation may yet be one edit from an identity.

    It is tried under the premises on its own symbols. One that has the look of a typing error is
    also tried without their definitions.
    """
    claim = obligation.claim
    own = [each for each in obligation.premises if each.formula.names <= claim.names]
    is_balanced = claim.op == "==" and claim.args[0].names == claim.args[1].names
    if has_the_look := oversight(obligation) is not None:
        own = [each for each in own if not each.defines]
    if not (is_balanced or has_the_look) or len(own) == len(obligation.premises):
        return None
    if any(each.op in ("argmin", "argmax") for each in subtrees(claim)) or faults(claim):
        return None
    alone = Testing(replace(obligation, premises=tuple(own), unclear=claim.names))
    sample = alone.as_usual.failed
    if sample is None:
        return None
    found = Failure(alone, asker).judged(sample)
    if not (found.edit and found.edit.claim.op == claim.op):
        return None
    return replace(found, doubt="no model was found that meets all of its premises")
