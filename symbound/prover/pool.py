"""Run functions in worker processes, each under a time limit that holds whatever it does."""

from __future__ import annotations

import atexit
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from threading import Event, Lock
from typing import Any, Generic, Self, TypeVar

from symbound.errors import InputError
from symbound.prover.worker import Unfinished, Worker

T = TypeVar("T")
_Reply = tuple[bytes | Unfinished, float]

SEARCH = ("symbound.search.decide", "symbound.prover.settle")  # what deciding a claim imports
READY_SEARCH = (*SEARCH, "symbound.search.readiness")  # and what deciding many claims does
_JOBS_PER_WORKER = 500  # then it is replaced, so that no cache in it grows for ever
KEPT_WARM = 2  # workers, from one run to the next: an idle one still holds its memory
_GRACE = 0.3  # seconds
_LOOKAHEAD = 256  # jobs per worker that may finish while an earlier one holds up the output


class Cancelled(Exception):
    """Whoever asked for the work no longer wants it."""


@dataclass(frozen=True)
class Job(Generic[T]):
    """A call of a module's top-level function, with picklable arguments and value.

    The function's module and those in `preload` are imported before the clock starts. A worker
    keeps the folder and environment that it started with, so pass absolute paths and settings.
    """

    function: Callable[..., T]
    args: tuple[Any, ...]
    timeout: float
    preload: tuple[str, ...] = ()


@dataclass(frozen=True)
class Done(Generic[T]):
    seconds: float
    _value: T
    _error: InputError | Unfinished | None

    def result(self) -> T:
        """Raises the job's InputError, or Unfinished for any other failure."""
        if self._error is not None:
            raise self._error
        return self._value


Salvage = Callable[[int, Done[Any]], None]


class Pool:
    """Workers, started as they are needed and kept warm. Closing the pool kills them."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._workers: set[Worker] = set()
        self._closed = False
        self._lock = Lock()
        self._owner = os.getpid()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm(self, preload: Sequence[str], count: int = 1) -> None:
        """Start workers now, to do their imports while this process does something else."""
        with self._lock:
            while len(self._workers) < count:
                self._idle.insert(0, self._hire(preload))

    def run(self, job: Job[T]) -> Done[T]:
        return _unpack(self._exchange(_pack(job), job.timeout))

    def hand_over(self, other: Pool) -> None:
        """Give a few idle workers to the other pool."""
        with self._lock:
            moved, self._idle = self._idle[-KEPT_WARM:], self._idle[:-KEPT_WARM]
            self._workers.difference_update(moved)
        with other._lock:
            other._idle += moved
            other._workers.update(moved)

    def kill_busy(self) -> None:
        with self._lock:
            busy = self._workers.difference(self._idle)
        for worker in busy:
            worker.kill()

    def close(self) -> None:
        if os.getpid() != self._owner:  # a forked copy must leave its parent's workers alone
            return
        with self._lock:
            self._closed = True
            workers, self._workers, self._idle = self._workers, set(), []
        for worker in workers:
            worker.kill()

    def _hire(self, preload: Sequence[str] = ()) -> Worker:
        if self._closed:
            raise Unfinished("the pool was closed")
        worker = Worker(preload)
        self._workers.add(worker)
        return worker

    def _borrow(self) -> Worker:
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).is_alive:
                    return worker
                self._workers.discard(worker)
            return self._hire()

    def _exchange(self, request: bytes, timeout: float) -> _Reply:
        try:
            worker = self._borrow()
        except Unfinished as error:
            return error, 0.0
        reusable = False
        try:
            reply, seconds = worker.run(request, timeout)
            reusable = isinstance(reply, bytes) and worker.jobs_done < _JOBS_PER_WORKER
            return reply, seconds
        finally:
            if not reusable:
                worker.kill()
            with self._lock:
                if reusable:
                    self._idle.append(worker)
                else:
                    self._workers.discard(worker)


def shared_pool() -> Pool:
    """The pool that keeps a worker warm from one call to the next."""
    return _pool_of(os.getpid())


@cache
def _pool_of(process_id: int) -> Pool:
    pool = Pool()
    atexit.register(pool.close)
    return pool


@contextmanager
def warm_pool() -> Iterator[Pool]:
    """A pool for one run, on the shared pool's idle workers. Closing it leaves that pool open."""
    with Pool() as pool:
        shared_pool().hand_over(pool)
        yield pool
        pool.hand_over(shared_pool())


def run_all(
    jobs: Iterable[Job[T]], workers: int | None = None, salvage: Salvage | None = None
) -> Generator[Done[T], None, None]:
    """Run jobs side by side and yield them in order. Closing the iterator kills the workers.

    On Ctrl-C, `salvage` is given each job that had finished but was not yielded, with its position.
    """
    with warm_pool() as pool:
        yield from run_in(pool, jobs, workers, salvage)


def run_in(
    pool: Pool,
    jobs: Iterable[Job[T]],
    workers: int | None = None,
    salvage: Salvage | None = None,
    stop: Event | None = None,
) -> Generator[Done[T], None, None]:
    """As `run_all`, but the workers stay warm unless the iterator is closed before its end.

    Once `stop` is set, it salvages what is finished, raises Cancelled, and leaves the pool open.
    """
    workers = workers or default_workers()
    pending: deque[tuple[int, Future[_Reply]]] = deque()
    # The threads handle bytes only: terms are interned, which is not safe across threads.
    with ThreadPoolExecutor(workers) as threads:
        try:
            for position, job in enumerate(jobs):
                pending.append((position, threads.submit(pool._exchange, _pack(job), job.timeout)))
                while pending and (pending[0][1].done() or len(pending) > workers * _LOOKAHEAD):
                    yield _take_first(pending, stop)
            while pending:
                yield _take_first(pending, stop)
        except Cancelled:
            _wind_up(pool, pending, salvage)
            raise
        except BaseException as error:
            finished = [(position, future) for position, future in pending if future.done()]
            if pending or not isinstance(error, GeneratorExit):
                pool.close()
            if salvage and isinstance(error, KeyboardInterrupt):
                for position, future in finished:
                    salvage(position, _unpack(future.result()))
            raise


def default_workers() -> int:
    """One for each processor that this process may use, up to eight: each may take 1 GB."""
    if sys.platform == "linux":
        return min(len(os.sched_getaffinity(0)), 8)
    return min(os.cpu_count() or 1, 8)


def _take_first(pending: deque[tuple[int, Future[_Reply]]], stop: Event | None) -> Done[Any]:
    while not (stop and stop.is_set()):
        # In short waits, because Windows delivers Ctrl-C only between them.
        if wait([pending[0][1]], timeout=0.1).done:
            return _unpack(pending.popleft()[1].result())
    raise Cancelled


def _wind_up(
    pool: Pool, pending: Iterable[tuple[int, Future[_Reply]]], salvage: Salvage | None
) -> None:
    """A job that is nearly done may finish, which is quicker than starting another worker."""
    started = {future: position for position, future in pending if not future.cancel()}
    finished, running = wait(started, timeout=_GRACE)
    while running:
        pool.kill_busy()
        running = wait(running, timeout=0.05).not_done
    if salvage:
        for future in finished:
            salvage(started[future], _unpack(future.result()))


def _pack(job: Job[Any]) -> bytes:
    # The job is wrapped, since the worker needs the path before it can load the job.
    return pickle.dumps((sys.path, pickle.dumps(job)))


def _unpack(timed_reply: _Reply) -> Done[Any]:
    reply, seconds = timed_reply
    answer = reply if isinstance(reply, Unfinished) else pickle.loads(reply)
    if isinstance(answer, tuple):  # the worker's own clock leaves out the wait for this process
        value, seconds = answer
        return Done(seconds, value, None)
    return Done(seconds, None, Unfinished(answer) if isinstance(answer, str) else answer)
