"""A check as it goes, for a progress display or an editor."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbound.elaborate.fixes import fix_for
from symbound.elaborate.reading import Reading
from symbound.elaborate.records import Step
from symbound.judging.records import Judgement, Obligation
from symbound.judging.tasks import glance, prove
from symbound.judging.workers import Judges, Task
from symbound.tex.sources import Sources


class Watcher:
    """This one ignores all that it is told."""

    wants_findings = False

    def progress(self, doing: str, done: int, total: int) -> None:
        pass

    def has_read(self) -> None:
        """No step is judged until this returns."""

    def found(self, step: Step, sources: Sources) -> None:
        """A flagged step. The end of the check may still clear it."""


class WatchedJudges:
    def __init__(self, judges: Judges, reading: Reading, watcher: Watcher) -> None:
        self._judges, self._reading, self._watcher = judges, reading, watcher
        self._steps = {(e.span, e.claim): e for e in reading.steps if e.is_listed}

    def judged(self, task: Task, obligations: Sequence[Obligation]) -> Iterator[Judgement]:
        if task is prove and self._watcher.wants_findings:
            self._glance_at(obligations)
        yield from self._told(task, obligations)

    def _glance_at(self, obligations: Sequence[Obligation]) -> None:
        """Proofs take long, so the steps are tried on models first, the plainest at the front."""
        new = [e for e in obligations if not e.doubt and not self._judges.have_met(prove, e)]
        if len(new) > 1:
            for _ in self._told(glance, sorted(new, key=_obscurity)):
                pass

    def _told(self, task: Task, obligations: Sequence[Obligation]) -> Iterator[Judgement]:
        doing = "Proving" if task is prove else "Looking for slips"
        self._watcher.progress(doing, 0, len(obligations))
        for position, judgement in enumerate(self._judges.judged(task, obligations)):
            self._watcher.progress(doing, position + 1, len(obligations))
            if judgement.is_flagged and self._watcher.wants_findings:
                self._tell(obligations[position], judgement)
            yield judgement

    def _tell(self, obligation: Obligation, judgement: Judgement) -> None:
        step = obligation.span and self._steps.get((obligation.span, obligation.claim))
        if step:
            repair = judgement.best_repair
            fix = fix_for(self._reading, step, repair.before, repair.claim) if repair else None
            self._watcher.found(replace(step, judgement=judgement, fix=fix), self._reading.sources)


def _obscurity(obligation: Obligation) -> tuple[int, int]:
    return len(obligation.unclear & obligation.claim.names), len(obligation.premises)
