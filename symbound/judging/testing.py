"""The trials of one obligation on models, with more premises or fewer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from itertools import islice
from operator import and_

from symbound.judging.customs import in_base_two, usual_ranges
from symbound.judging.evidence import lacking
from symbound.judging.records import Judgement, Obligation
from symbound.judging.relevance import bearing_on, close_to, discharged
from symbound.language.trees import Bind, Expr, Literal, subtrees
from symbound.language.types import Kind
from symbound.models.blueprint import Blueprint, conjuncts, core_of
from symbound.models.samples import Sample
from symbound.models.trials import Trial, best_counterexample, doubtfulness, try_on_models

_MOST_RANGES, _MOST_HYPOTHESES, _MOST_HYPOTHESES_TRIED, _RETRIES = 4, 40, 8, 3


def _is_checked_in_part(hypothesis: Expr) -> bool:
    """What is said of all points is met at a few, and a proved step may name a better one."""
    if hypothesis.op == "is":
        return repr(hypothesis.args[0]) in ("nonnegative function", "positive function")
    is_general = isinstance(hypothesis, Bind) and hypothesis.variable.type.kind is not Kind.INTEGER
    return is_general and core_of(hypothesis).op not in ("==", "in")


class Testing:
    def __init__(self, obligation: Obligation) -> None:
        self.obligation, self.claim = obligation, obligation.claim
        # Definitions come first, so that they are what computes their symbols.
        ordered = sorted(obligation.premises, key=lambda each: not each.defines)
        if not any(map(_is_checked_in_part, obligation.hypotheses)):
            ordered = [each for each in ordered if not each.is_proved]  # they exclude no model
        open_ = [(each, part) for each in ordered for part in conjuncts(each.formula)]
        known = {part for _, part in open_}
        open_ = [(each, plain) for each, part in open_ for plain in discharged(part, known)]
        self.sources = {part: each for each, part in reversed(open_)}
        self.hypotheses = [part for each, part in open_ if each.step is None]
        self._steps = [part for each, part in open_ if each.step is not None]
        self.stated = [*self.hypotheses, *self._steps]
        self.close = close_to(self.claim, self.hypotheses)
        self.bearing = bearing_on(self.claim, self.hypotheses, self._steps)
        if obligation.is_complete:
            self.close = self.bearing = self.stated
        self._trials: dict[tuple[Expr, ...], Trial] = {}

    def _trial(self, premises: Sequence[Expr]) -> Trial:
        if (key := tuple(premises)) not in self._trials:
            self._trials[key] = try_on_models(self.claim, premises)
        return self._trials[key]

    @cached_property
    def unstated(self) -> list[Expr]:
        """What the author may take for granted."""
        return self._unstated(self.bearing)

    def _unstated(self, premises: Sequence[Expr]) -> list[Expr]:
        cautions = [e for e in self.obligation.cautions if self.claim not in conjuncts(e)]
        usual = usual_ranges(self.obligation, Blueprint(self.claim, premises))
        return [each for each in dict.fromkeys((*cautions, *usual)) if each not in premises]

    @cached_property
    def granted(self) -> list[Expr]:
        return [*self.bearing, *self.unstated]

    @cached_property
    def as_stated(self) -> Trial:
        near = self._trial(self.close)
        return self._trial(self.bearing) if near.failed else near

    @cached_property
    def as_usual(self) -> Trial:
        """The trial that is likelier to be the only one comes first."""
        if not lacking(self.claim, self.bearing) and not self._trial(self.close).failed:
            return self._trial(self.close)
        trial = self._trial(self.granted)
        for seed in range(1, _RETRIES + 1):
            if trial.failed or not self._was_lucky:
                break
            trial = try_on_models(self.claim, self.granted, seed=seed)
        return trial

    @cached_property
    def _was_lucky(self) -> bool:
        """Whether a counterexample that was found without the usual ranges meets them anyway."""
        if (failed := self.as_stated.failed) is None:
            return False
        return bool(reduce(and_, map(failed.meets, self.unstated), failed.failures()).any())

    @cached_property
    def in_full(self) -> Sample | None:
        """A counterexample under all the premises, of as small a shape as will do."""
        premises = [*self.stated, *self._unstated(self.stated)]
        found = [best_counterexample(self.claim, premises)]
        if {*premises} == {*self.granted}:
            found.append(self.as_usual.failed)
        return min(filter(None, found), key=doubtfulness, default=None)

    def passed(self) -> Judgement:
        """What can be said if no usual model breaks it."""
        if (failed := self.as_stated.failed) is None:
            if self.obligation.is_complete and any(e.has_gap for e in self.as_stated.samples):
                return Judgement(message="a side has no value where all its symbols are 0")
            return Judgement(tested=self.as_stated.tested, tightness=self.as_stated.tightness)
        if not self.as_usual.tested:
            return Judgement()
        return Judgement(tested_if=tuple(self._ranges_needed(failed)))

    def _ranges_needed(self, failed: Sample | None) -> list[Expr]:
        """One after another, the range that rules out most of the counterexamples at hand."""
        chosen: list[Expr] = []
        while failed is not None:
            left = failed.failures()
            met = {each: failed.meets(each) for each in self.unstated if each not in chosen}
            while met and left.any() and len(chosen) < _MOST_RANGES:
                chosen.append(min(met, key=lambda each: (met[each] & left).sum()))
                left &= met.pop(chosen[-1])
            if left.any() or not failed.failures().any() or len(chosen) == len(self.unstated):
                return self.unstated
            failed = try_on_models(self.claim, [*self.bearing, *chosen], shapes=2).failed
        return [each for each in self.unstated if each in chosen]

    def holds_in_base_two(self) -> bool:
        """A wrong bound may well hold with larger logarithms, so it needs a power of 2 as well."""
        claim, parts = in_base_two(self.claim), list(subtrees(self.claim, *self.bearing))
        is_binary = any(each.op == "pow" and each.args[0] == Literal(2) for each in parts)
        if claim == self.claim or self.obligation.is_directed:
            return False
        if not is_binary and claim.op != "==":
            return False
        return bool(try_on_models(claim, map(in_base_two, self.granted)).tested)

    def enough(self, hypotheses: Iterable[Expr]) -> Expr | None:
        """The first under which the claim holds, of those that no counterexample at hand meets."""
        known = [each for each in [self.as_usual.failed] if each]
        for each in islice(hypotheses, _MOST_HYPOTHESES):
            if each in self.granted or set(each.args) == set(self.claim.args):
                continue
            if any((sample.meets(each) & sample.failures()).any() for sample in known):
                continue
            if len(known) > _MOST_HYPOTHESES_TRIED:
                return None
            trial = try_on_models(self.claim, [*self.granted, each], shapes=3)
            is_met = all({*conjuncts(each)}.isdisjoint(e.instance.unmet) for e in trial.samples)
            is_degenerate = trial.is_identity and self.claim.op != "==" and each.op != "is"
            if trial.tested and is_met and not is_degenerate:
                return each
            known.append(trial.failed or known[0])
        return None
