"""The jobs that check a proof file: judging steps, running tests, and confirming errata.

They go to the workers as soon as each proof has been run. A test or an instance that a worker
cannot import runs in this process, while the workers go on.
"""

from __future__ import annotations

import io
import pickle
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from types import FunctionType
from typing import Any, TypeVar

from symbound.derivation.errata import Erratum
from symbound.derivation.evidence import Evidence, computed, from_instance, from_witness
from symbound.derivation.places import PlacedError, blaming, short_place
from symbound.derivation.records import ProofStep
from symbound.derivation.sentences import formulas_in, names_in
from symbound.derivation.trials import PlannedTest
from symbound.errors import InputError
from symbound.judging.outlined import judge_outlined
from symbound.judging.records import UNCHECKED, Judgement, Obligation, Role, ScalarObligation
from symbound.judging.scalar import scalar_job
from symbound.judging.workers import Judges, Work
from symbound.kernel.certificate import Certificate
from symbound.prover.budget import effort_for
from symbound.prover.pool import SEARCH, Done, Job
from symbound.prover.worker import Unfinished
from symbound.tactics.outlines import size_of
from symbound.tex.sources import Place

# A step that can only fail is mostly not provable either, and the search would use all its time.
_SECONDS_TO_OBJECT = 3.0
_SECONDS_TO_COMPUTE = 300.0  # a backstop: tests and instances do a fixed amount of work

_T = TypeVar("_T")


@dataclass
class Answers:
    """What the jobs have found. Each question is asked once, however many steps share it."""

    judges: Judges
    evidence: dict[Erratum, Evidence] = field(default_factory=dict)
    _judgements: dict[object, Judgement] = field(default_factory=dict)

    def to_obligation(self, step: ProofStep) -> Judgement | None:
        return self._judgements.get(self._question(step), UNCHECKED) if step.obligation else None

    def to_test(self, step: ProofStep) -> Judgement | None:
        return self._judgements.get(step.test, UNCHECKED) if step.test else None

    def certificates(self) -> Iterator[Certificate]:
        outcomes = (each.outcome for each in self._judgements.values())
        return (each.certificate for each in outcomes if each and each.certificate)

    def work_for_step(self, step: ProofStep) -> Iterator[Work]:
        if step.obligation and (question := self._question(step)) not in self._judgements:
            self._judgements[question] = UNCHECKED
            job = self._job(step.obligation, self._limit(step))
            yield Work(job, partial(self._take_judgement, question, step.place))
        if step.test and _is_portable(step.test):
            job = Job(PlannedTest.judged, (step.test,), self._limit_to_compute)
            yield Work(job, partial(self._take_judgement, step.test, step.place))
        elif step.test:
            with blaming(step.place):
                self._judgements[step.test] = step.test.judged()

    def work_for_erratum(self, erratum: Erratum) -> Iterator[Work]:
        if erratum in self.evidence:
            return
        timeout, take = self.judges.timeout, partial(self._take_evidence, erratum)
        if erratum.instance is None:
            yield Work(self._job(ScalarObligation(erratum.printed), timeout), take)
            return
        with blaming(erratum.place):
            is_portable = _is_portable(erratum.instance)
            instance = erratum.instance if is_portable else computed(erratum.instance)
        printed = erratum.printed, erratum.signs, names_in(*formulas_in(erratum.setting))
        arguments = (*printed, instance, effort_for(timeout), self.judges.cache)
        yield Work(Job(from_instance, arguments, self._limit_to_compute, SEARCH), take)

    def _question(self, step: ProofStep) -> object:
        return step.obligation, self._limit(step)

    def _limit(self, step: ProofStep) -> float:
        only_objects = step.role in (Role.CITATION, Role.HYPOTHESES)
        return min(self.judges.timeout, _SECONDS_TO_OBJECT) if only_objects else self.judges.timeout

    @property
    def _limit_to_compute(self) -> float:
        return max(self.judges.timeout, _SECONDS_TO_COMPUTE)

    def _job(self, obligation: Obligation | ScalarObligation, timeout: float) -> Job[Judgement]:
        if isinstance(obligation, ScalarObligation):
            return scalar_job(obligation, timeout, self.judges.cache)
        gaps = 1 + sum(map(size_of, obligation.outline))
        arguments = (obligation, effort_for(timeout), self.judges.cache)
        return Job(judge_outlined, arguments, gaps * timeout, SEARCH)

    def _take_judgement(self, question: object, place: Place, done: Done[Judgement]) -> None:
        try:
            found = _result(done, place)
        except Unfinished as error:
            which = "its test did not finish: " if isinstance(question, PlannedTest) else ""
            found = Judgement(message=f"{which}{error}")
        if found.outcome:
            found = replace(found, outcome=replace(found.outcome, seconds=done.seconds))
        self._judgements[question] = found

    def _take_evidence(self, erratum: Erratum, done: Done[Judgement | Evidence]) -> None:
        try:
            found = _result(done, erratum.place)
        except Unfinished as error:
            found = Evidence(False, message=str(error))
        self.evidence[erratum] = from_witness(found) if isinstance(found, Judgement) else found


def _result(done: Done[_T], place: Place) -> _T:
    try:
        return done.result()
    except InputError as error:
        raise PlacedError(f"{short_place(place)}: {error.message}") from None


class _Probe(pickle.Pickler):
    """Refuses code that a worker might not find, or might find in another version: a user's."""

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, FunctionType | type):
            package = item.__module__.partition(".")[0]
            if package not in ("symbound", "sympy", "numpy", *sys.stdlib_module_names):
                raise pickle.PicklingError
        return NotImplemented


def _is_portable(item: object) -> bool:
    try:
        _Probe(io.BytesIO()).dump(item)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True
