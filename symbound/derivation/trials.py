"""The test of a lemma, and the judgement that comes of running it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from symbound.errors import InputError
from symbound.judging.records import Judgement, Trial, Verdict
from symbound.kernel.statements import Statement


@runtime_checkable
class LemmaTest(Protocol):
    """A search for a counterexample. Only one that can be pickled can run in a worker."""

    def run(self, statement: Statement) -> Trial:
        """The statement has one claim, and every hypothesis and declared sign of the proof."""


@dataclass(frozen=True, eq=False)
class PlannedTest:
    """It runs only when its step is checked."""

    test: LemmaTest
    statement: Statement

    def judged(self) -> Judgement:
        if not isinstance(trial := self.test.run(self.statement), Trial):
            kind = type(trial).__name__
            raise InputError(f"a test must return a Trial, not a value of type {kind}")
        if trial.doubt:
            return Judgement(message=trial.doubt, trial=trial)
        if trial.counterexample is not None:
            return Judgement(Verdict.FAILED, "its test found a counterexample", trial=trial)
        if trial.cases < 1:
            return Judgement(message="no case of its test met the hypotheses", trial=trial)
        return Judgement(Verdict.TESTED, trial=trial)
