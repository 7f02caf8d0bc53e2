"""Judgements from earlier runs, so that an edit costs only the steps that it bears on.

A judgement is filed under all that went into it: the obligation without its places, the effort,
and symbound's own code. No verdict is taken from the disk on trust. The kernel replays a proof, a
false step is judged anew, and whatever else is stored there is `unknown`.
"""

from __future__ import annotations

import hashlib
import io
import os
import pickle
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from symbound.judging.conventions import with_conventions
from symbound.judging.records import Judgement, Obligation, Premise, Verdict
from symbound.kernel.typed.proofs import check_proof, sources_of
from symbound.kernel.typed.sequents import Proof, Sequent
from symbound.language.trees import Bind, Expr, remembered
from symbound.syntax.estimates import with_orders_fixed
from symbound.tex.sources import Place

_CAPACITY = 20_000  # judgements in this process
_PLAIN = {("fractions", "Fraction"), ("symbound.kernel.terms", "_node")}


@dataclass(frozen=True)
class _Entry:
    judgement: Judgement  # without its `uses`, whose places may have moved since
    uses: tuple[int, ...]  # among the premises, followed by the conventions
    was_starved: bool = False  # it ran out of time on a busy machine


class Memory:
    """With no folder, it lasts as long as this object."""

    def __init__(self, folder: Path | None = None, *, is_read_only: bool = False) -> None:
        self._folder, self._is_read_only = folder, is_read_only
        self._entries: dict[str, _Entry] = {}
        self._tries_again = not is_busy()

    def key(self, task: str, obligation: Obligation, effort: float) -> str:
        text = f"{_code_digest()} {task} {effort} {_spelled(replace(obligation, span=None))}"
        return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()

    def has(self, key: str) -> bool:
        """Quick, since nothing is replayed: `recall` may still find that the entry is no good."""
        with suppress(OSError):
            return key in self._entries or bool(self._folder and (self._folder / key).is_file())
        return False

    def recall(self, key: str, obligation: Obligation) -> Judgement | None:
        if entry := self._entries.pop(key, None):
            self._entries[key] = entry  # what is in use is forgotten last
            return _restored(entry, obligation)
        if self._folder is None:
            return None
        try:
            entry = _Unpickler(io.BytesIO((self._folder / key).read_bytes())).load()
            judgement = _restored(entry, obligation)
            if entry.was_starved and self._tries_again:
                return None
            if not _is_borne_out(judgement, obligation):
                return None
        except Exception:  # missing, damaged or rejected, it is only a miss
            return None
        self._hold(key, entry)
        if not self._is_read_only:
            with suppress(OSError):
                os.utime(self._folder / key)
        return judgement

    def keep(
        self, key: str, obligation: Obligation, judgement: Judgement, *, was_starved: bool = False
    ) -> None:
        """A step that `was_starved` of time is tried again by a run that has the machine."""
        premises = _premises(obligation, needs_all=not {*judgement.uses} <= {*obligation.premises})
        if not {*judgement.uses} <= {*premises}:
            return
        uses = tuple(map(premises.index, judgement.uses))
        entry = _Entry(replace(judgement, uses=()), uses, was_starved)
        self._hold(key, entry)
        can_be_trusted = judgement.verdict is Verdict.UNKNOWN or _only_proof(judgement) is not None
        if self._folder and can_be_trusted and not self._is_read_only:
            _write(self._folder / key, entry)

    def _hold(self, key: str, entry: _Entry) -> None:
        self._entries[key] = entry
        if len(self._entries) > _CAPACITY:
            del self._entries[next(iter(self._entries))]


def is_busy() -> bool:
    """Windows does not tell."""
    with suppress(AttributeError, OSError):
        return os.getloadavg()[0] > (os.cpu_count() or 1) / 2
    return False


def _premises(obligation: Obligation, *, needs_all: bool) -> tuple[Premise, ...]:
    if not needs_all:
        return obligation.premises
    return with_conventions(replace(obligation, claim=with_orders_fixed(obligation.claim))).premises


def _restored(entry: _Entry, obligation: Obligation) -> Judgement:
    premises = _premises(
        obligation, needs_all=max(entry.uses, default=-1) >= len(obligation.premises)
    )
    return replace(entry.judgement, uses=tuple(premises[each] for each in entry.uses))


def _is_borne_out(judgement: Judgement, obligation: Obligation) -> bool:
    """Raises Rejected if the proof is not one of this claim, from the premises that it lists."""
    if judgement.verdict is Verdict.UNKNOWN:
        return True
    if (proof := _only_proof(judgement)) is None:
        return False
    facts = [each.formula for each in judgement.uses]
    check_proof(Sequent.of(facts, with_orders_fixed(obligation.claim)), proof)
    return judgement.verdict is (Verdict.CITED if sources_of(proof) else Verdict.PROVED)


def _only_proof(judgement: Judgement) -> Proof | None:
    """None for a claim with several readings."""
    theorems = judgement.certificate.theorems if judgement.certificate else ()
    return theorems[0].proof if len(theorems) == 1 else None


def _write(path: Path, entry: _Entry) -> None:
    """In one step, as runs share the folder. A cache that cannot be written is no error."""
    draft = path.with_name(f"tmp{uuid4().hex[:8]}.part")
    with suppress(OSError, RecursionError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                _Pickler(file).dump(entry)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Some versions of Python store an enum as a call of `getattr`, which would be refused."""
        return (type(value), (value.value,)) if isinstance(value, Enum) else NotImplemented


class _Unpickler(pickle.Unpickler):
    """It builds symbound's records and trees, and calls nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _PLAIN:
            return super().find_class(module, name)
        if module.startswith("symbound.") and "." not in name and "__" not in module:
            found = super().find_class(module, name)
            is_own = isinstance(found, type) and found.__module__ == module
            if is_own and (is_dataclass(found) or issubclass(found, Expr | Enum)):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no record")


def _spelled(value: object) -> str:
    """The same text for the same question, in every process."""
    if isinstance(value, str | int | None):
        return repr(value)
    if isinstance(value, Expr):
        return _digest(value)
    if isinstance(value, Place):
        return "somewhere"
    if isinstance(value, frozenset | set):
        return f"{{{','.join(sorted(map(_spelled, value)))}}}"
    if isinstance(value, tuple | list):
        return f"({','.join(map(_spelled, value))})"
    if isinstance(value, Premise) and value.step:  # judging asks only whether it is a step
        value = replace(value, step=0)
    if is_dataclass(value):
        return _spelled([getattr(value, each.name) for each in fields(value)])
    return repr(value)


@remembered
def _digest(expr: Expr) -> str:
    """With the names of bound variables, which equality overlooks."""
    parts = (expr.variable, *expr.args) if isinstance(expr, Bind) else expr.args
    inside = ",".join(map(_digest, parts)) if parts else f"{expr.type!r} {expr!r}"
    return hashlib.sha256(f"{expr.op} {inside}".encode(errors="surrogatepass")).hexdigest()


@cache
def _code_digest() -> str:
    """Other code may decide more, whatever the version number says."""
    root = Path(__file__).parents[1]
    files = sorted(each for each in root.rglob("*") if each.suffix in (".py", ".json"))
    return hashlib.sha256(b"".join(each.read_bytes() for each in files)).hexdigest()
