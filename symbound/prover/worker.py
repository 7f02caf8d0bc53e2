"""One worker process, as its parent sees it.

It is a fresh interpreter: `multiprocessing` would either fork a process that has threads, or run
the user's script again.
"""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from symbound.prover import wire

_START_UP_LIMIT = 120.0
_ONE_ORDER = {"PYTHONHASHSEED": "0"}  # of sets, so that a search goes the same way each time
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Unfinished(Exception):
    """A job gave no value: it ran out of time or memory, raised, or ended its worker."""


class Worker:
    def __init__(self, preload: Sequence[str] = ()) -> None:
        self.jobs_done = 0
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        launched: SimpleQueue[subprocess.Popen[bytes] | OSError] = SimpleQueue()
        Thread(target=self._attend, args=(preload, launched), daemon=True).start()
        if isinstance(process := launched.get(), OSError):
            raise Unfinished(f"no worker process could be started ({process})")
        self._process = process

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, request: bytes, timeout: float) -> tuple[bytes | Unfinished, float]:
        """The reply, and the seconds that the job took once the worker was ready for it."""
        self.jobs_done += 1
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):  # a dead worker shows below
            wire.send(self._process.stdin, request)
        reply = self._wait(_START_UP_LIMIT, "the worker process did not start")
        if reply != wire.STARTED:
            return reply, 0.0
        started = time.perf_counter()
        reply = self._wait(timeout, f"the time limit of {timeout:g} s was reached")
        return reply, time.perf_counter() - started

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def _wait(self, seconds: float, complaint: str) -> bytes | Unfinished:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with suppress(Empty):
                # In short waits, because Windows delivers Ctrl-C only between them.
                if (reply := self._replies.get(timeout=min(left, 0.2))) is not None:
                    return reply
                self.kill()
                if (code := self._process.returncode) == wire.OUT_OF_MEMORY:
                    return Unfinished("the memory limit was reached")
                return Unfinished(f"the worker process ended (code {code}), perhaps out of memory")
        return Unfinished(complaint)

    def _attend(
        self, preload: Sequence[str], launched: SimpleQueue[subprocess.Popen[bytes] | OSError]
    ) -> None:
        # Linux ends the worker with the thread that launched it, and this one outlives the worker.
        try:
            process = _launch(preload)
        except OSError as error:
            launched.put(error)
            return
        launched.put(process)
        assert process.stdout is not None
        with suppress(OSError), process:
            while (reply := wire.receive(process.stdout)) is not None:
                self._replies.put(reply)
        self._replies.put(None)


def _launch(preload: Sequence[str]) -> subprocess.Popen[bytes]:
    # -P and this path give the worker the parent's modules, not those of the current folder.
    home = str(Path(__file__).parents[2])
    path = os.pathsep.join([*(each for each in sys.path if each and isinstance(each, str)), home])
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "symbound.prover.serve", *preload],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ONE_THREAD | _ONE_ORDER | {"PYTHONPATH": path},
        # Ctrl-C goes to the parent alone, which then kills its workers.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
