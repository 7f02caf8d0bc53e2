"""Have obligations judged side by side, each under the time limit."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Event
from time import monotonic, process_time
from typing import Any, NamedTuple

from symbound.analysis.growth.findings import Estimate
from symbound.judging import mends
from symbound.judging.memory import Memory
from symbound.judging.records import UNCHECKED, Judgement, Obligation
from symbound.prover.budget import effort_for
from symbound.prover.cache import Cache, user_cache
from symbound.prover.pool import (
    KEPT_WARM,
    READY_SEARCH,
    Cancelled,
    Done,
    Job,
    Pool,
    default_workers,
    run_in,
)
from symbound.prover.worker import Unfinished

Task = Callable[[Obligation, float, Cache | None], Judgement]
PRELOAD = (*READY_SEARCH, "symbound.judging.judge", __name__)
_LATE = 0.85  # of the time limit: from there on a job may have been cut short
_FAIR_SHARE = 0.75  # of a processor


class Work(NamedTuple):
    job: Job[Any]
    take: Callable[[Done[Any]], None]  # is given what comes of the job


class Timed(NamedTuple):
    judgement: Judgement
    processor_seconds: float
    seconds: float


def timed(task: Task, obligation: Obligation, effort: float, cache: Cache | None) -> Timed:
    processor, clock = process_time(), monotonic()
    judgement = task(obligation, effort, cache)
    return Timed(judgement, process_time() - processor, monotonic() - clock)


@dataclass
class Judges:
    """Once `stop` is set, they raise Cancelled."""

    pool: Pool
    timeout: float
    jobs: int | None = None
    cache: Cache | None = field(default_factory=user_cache)
    memory: Memory = field(default_factory=Memory)
    stop: Event | None = None
    _mends: dict[tuple[object, ...], dict[str, Any]] = field(default_factory=dict)
    _processor_seconds: float = 0.0
    _seconds: float = 0.0

    def get_ready(self) -> None:
        """An edit bears on a few steps, which should not have to wait for a worker to start."""
        self.pool.warm(PRELOAD, min(self.jobs or default_workers(), KEPT_WARM))

    def have_met(self, task: Task, obligation: Obligation) -> bool:
        return self.memory.has(self._key(task, obligation))

    def work_through(self, work: Iterable[Work]) -> Generator[None, None, None]:
        """Yields as each job is taken, in order. On Ctrl-C, all that have finished are taken."""
        started: list[Work] = []

        def jobs() -> Iterator[Job[Any]]:
            for each in work:
                started.append(each)
                yield each.job

        def take(position: int, done: Done[Any]) -> None:
            started[position].take(done)

        with closing(run_in(self.pool, jobs(), self.jobs, take, self.stop)) as finished:
            for position, done in enumerate(finished):
                take(position, done)
                yield

    def judged(self, task: Task, obligations: Sequence[Obligation]) -> Iterator[Judgement]:
        keys = [self._key(task, each) for each in obligations]
        known: list[Judgement | None] = [None] * len(keys)

        def work() -> Iterator[Work]:
            """What is new goes first, and is judged while the old proofs are replayed here."""
            rest = effort_for(self.timeout), self.cache
            for position in sorted(range(len(keys)), key=lambda n: self.memory.has(keys[n])):
                known[position] = self.memory.recall(keys[position], obligations[position])
                if known[position] is None:
                    job = Job(timed, (task, obligations[position], *rest), self.timeout, PRELOAD)
                    yield Work(job, partial(take, position))

        def take(position: int, done: Done[Timed]) -> None:
            known[position] = self._kept(keys[position], obligations[position], done)

        given = 0
        with closing(self.work_through(work())) as finished:
            try:
                while given < len(known):
                    if (judgement := known[given]) is not None:
                        given += 1
                        yield judgement
                    else:
                        next(finished, None)
            except KeyboardInterrupt:  # a step may have been decided behind a slow one
                yield from (each or UNCHECKED for each in known[given:])
                raise

    def mended(self, false: Sequence[Judgement]) -> Iterator[Judgement]:
        """Each with what would make its claim true. As jobs of their own, these cost no verdict."""
        plain = (each for each in false if not isinstance(each.outcome, Estimate))
        new = {_question(each): each for each in plain if _question(each) not in self._mends}
        rest = effort_for(self.timeout) / 2, self.cache
        jobs = {question: _mending(each, rest, self.timeout) for question, each in new.items()}
        work = [job for own in jobs.values() for job in own.values()]
        with closing(run_in(self.pool, work, self.jobs, None, self.stop)) as finished:
            for judgement in false:
                if (question := _question(judgement)) in new and question not in self._mends:
                    found = {}
                    for name in jobs[question]:
                        with suppress(Unfinished):
                            found[name] = next(finished).result()
                    self._mends[question] = found
                yield replace(judgement, **self._mends.get(question, {}))

    def require_wanted(self) -> None:
        if self.stop and self.stop.is_set():
            raise Cancelled

    def _key(self, task: Task, obligation: Obligation) -> str:
        return self.memory.key(task.__name__, obligation, effort_for(self.timeout))

    def _kept(self, key: str, obligation: Obligation, done: Done[Timed]) -> Judgement:
        """Running out of time is remembered for good only if the machine was not busy."""
        is_late = done.seconds >= _LATE * self.timeout
        try:
            judgement, processor_seconds, seconds = done.result()
        except Unfinished as error:
            judgement, processor_seconds, seconds = Judgement(message=str(error)), 0.0, 0.0
            if not is_late:
                return judgement
        self._processor_seconds += processor_seconds
        self._seconds += seconds
        was_idle = self._processor_seconds > _FAIR_SHARE * self._seconds
        was_starved = is_late and not was_idle and judgement.verdict.is_undecided
        self.memory.keep(key, obligation, judgement, was_starved=was_starved)
        return judgement


def _mending(
    false: Judgement, rest: tuple[float, Cache | None], timeout: float
) -> dict[str, Job[Any]]:
    """By the field that each fills. A proved edit makes the search for a constant needless."""
    jobs: dict[str, Job[Any]] = {"repair": Job(mends.repair, (false,), timeout, mends.FOR_REPAIR)}
    if not (false.edit and false.edit.is_proved):
        jobs["correction"] = Job(mends.correction, (false, *rest), timeout, mends.FOR_CORRECTION)
    return jobs


def _question(false: Judgement) -> tuple[object, ...]:
    outcome = false.outcome
    meanings = frozenset(false.meanings.items())
    return type(outcome), outcome and outcome.statement, meanings, false.edit
