"""Where in a proof file something is written, and errors that say so."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from symbound.errors import InputError
from symbound.kernel.errors import Rejected
from symbound.tex.sources import Place

_MACHINERY = Path(__file__).parent


class PlacedError(InputError):
    """Its message already begins with a file and a line."""


def short_path(file: str) -> str:
    """Relative to the current folder, if it lies inside it."""
    path, here = Path(file), Path.cwd()
    return str(path.relative_to(here)) if path.is_relative_to(here) else file


def short_place(place: Place) -> str:
    """A proof file is known by its absolute path, which a reader does not need."""
    return f"{short_path(place.file)}:{place.line}"


def caller() -> Place:
    """The line of the proof that is being run."""
    frame = inspect.currentframe()
    assert frame is not None
    while frame.f_back is not None and Path(frame.f_code.co_filename).parent == _MACHINERY:
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno)


@contextmanager
def blaming(start: Place) -> Iterator[None]:
    """Turn whatever a proof file raises into an error at its own line, or a neighbour's."""
    try:
        yield
    except PlacedError:
        raise
    except SyntaxError as error:
        place = Place(error.filename or start.file, error.lineno or start.line)
        raise PlacedError(f"{short_place(place)}: syntax error: {error.msg}") from None
    except (Exception, SystemExit) as error:
        raise PlacedError(f"{short_place(_culprit(error, start))}: {_cause(error)}") from error


def _culprit(error: BaseException, start: Place) -> Place:
    folder = Path(start.file).parent
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        if file == start.file or (Path(file).is_absolute() and Path(file).parent == folder):
            return Place(file, line)
    return start


def _cause(error: BaseException) -> str:
    if isinstance(error, InputError):
        return error.message
    if isinstance(error, Rejected):
        return str(error)
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    if "truth value of Relational" in cause:
        return f"{cause} (write 0 < x < 1 as two relations: 0 < x, x < 1)"
    if "Cannot convert expression to float" in cause:
        return f"{cause} (use SymPy's functions, not those of math or numpy)"
    return cause
