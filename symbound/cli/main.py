"""The entry point: runs a command, and turns bad input into a message and exit code 2."""

from __future__ import annotations

import atexit
import errno
import gc
import io
import json
import sys
from contextlib import suppress

from symbound.cli.output import discard_output, reader_may_leave
from symbound.errors import InputError
from symbound.prover.pool import READY_SEARCH, SEARCH, shared_pool
from symbound.prover.worker import Unfinished

_BAD_INPUT, _INTERRUPTED, _CUT_OFF = 2, 130, 141
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# These commands start their worker first, so that its imports overlap with this process's.
_WORKER_IMPORTS = {
    "prove": SEARCH,
    "check": (*READY_SEARCH, "symbound.judging.judge"),
    "verify": ("symbound.prover.audit",),
    "eval": ("symbound.analysis.numbers.evaluation",),
    **dict.fromkeys(("solve", "compare"), (*SEARCH, "symbound.analysis.numbers.crossing")),
}


def program() -> int:
    """`main`, in a process that is symbound's own."""
    if sys.argv[1:2] != ["server"]:  # the others keep most of what they make until they end
        gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # or a last search for garbage would hold up the exit
    return main()


def main(arguments: list[str] | None = None) -> int:
    # Always passed on explicitly: on Windows, Typer would otherwise expand `2*x` as a glob.
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    code = _CUT_OFF  # unless the command gets to its end
    try:
        with reader_may_leave():
            code = _answer(arguments)
    except OSError as error:
        if error.errno not in _CANNOT_WRITE:
            raise
        discard_output()
        with suppress(OSError):
            what = error.filename or "the output"
            print(f"error: cannot write {what}: {error.strerror}", file=sys.stderr)
        return _BAD_INPUT
    return code


def _answer(arguments: list[str]) -> int:
    try:
        if arguments and arguments[0] in _WORKER_IMPORTS:
            with suppress(Unfinished):
                shared_pool().warm(_WORKER_IMPORTS[arguments[0]])
        return _run(arguments)
    except InputError as error:
        if "--json" in arguments:
            print(json.dumps({"verdict": "error", "message": str(error)}))
        else:
            print(f"error: {error}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(arguments: list[str]) -> int:
    import typer

    from symbound.cli.app import app

    try:
        return app(arguments or ["--help"], prog_name="symbound", standalone_mode=False) or 0
    except SystemExit as error:  # Typer exits with 1 on a closed pipe, and 1 means "false"
        if isinstance(error.__context__, BrokenPipeError):
            raise error.__context__ from None
        raise
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "symbound")
        raise InputError(f"{error.format_message().rstrip('.')}. See {command} --help") from None
