"""The program that a worker process runs: `python -m symbound.prover.serve [MODULE...]`."""

from __future__ import annotations

import faulthandler
import gc
import os
import pickle
import signal
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from time import perf_counter
from typing import IO

from symbound.errors import InputError
from symbound.prover import wire

_MEMORY_LIMIT = 900 * 2**20  # of data; with the libraries' code, a worker stays under 1 GB
_RECURSION_LIMIT = 4_000
_GRACE = 5.0  # seconds past its time limit after which a worker that nobody killed ends itself
_PR_SET_PDEATHSIG = 1


def serve(preload: list[str]) -> None:
    # Keep the pipes away from jobs that print or read.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    _confine()
    inbox: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    gc.set_threshold(100_000)  # the search makes few cycles, so collecting often is wasted
    for module in preload:
        with suppress(Exception):  # the job that needs the module reports this
            import_module(module)
    gc.freeze()
    while True:
        wire.send(replies, _answer(inbox.get(), replies, nowhere))


def _confine() -> None:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(_RECURSION_LIMIT)
    if sys.platform != "win32":
        import resource

        # Only Linux, from 4.7, documents that this covers mmap, from which large blocks come.
        with suppress(ValueError, OSError):  # already lower, or not offered
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_LIMIT, _MEMORY_LIMIT))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        import ctypes

        # Unlike _listen, this works while compiled code holds the interpreter's lock.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _listen(requests: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    while (request := wire.receive(requests)) is not None:
        inbox.put(request)
    os._exit(0)  # the parent has gone


def _answer(request: bytes, replies: IO[bytes], nowhere: int) -> bytes:
    """Pickled: a value and the seconds that it took, or else an error."""
    try:
        sys.path[:], pickled_job = pickle.loads(request)
        job = pickle.loads(pickled_job)
        for module in job.preload:
            import_module(module)
        wire.send(replies, wire.STARTED)
        faulthandler.dump_traceback_later(job.timeout + _GRACE, exit=True, file=nowhere)
        started = perf_counter()
        return pickle.dumps((job.function(*job.args), perf_counter() - started))
    except InputError as error:
        return pickle.dumps(error)
    except MemoryError:
        os._exit(wire.OUT_OF_MEMORY)  # what is left in its caches would starve the next job
    except OverflowError:
        return pickle.dumps("a number is too large for the floats that guide the search")
    except (Exception, SystemExit) as error:
        return pickle.dumps(f"internal error ({type(error).__name__}: {error})")
    finally:
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        serve(sys.argv[1:])
    os._exit(0)
