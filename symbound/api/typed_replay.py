"""Replay a typed certificate from outside, with the kernel alone."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from typing import Any

from symbound.api.result import NO_STATEMENT, Result
from symbound.errors import InputError, printable
from symbound.kernel.errors import Malformed, Rejected
from symbound.kernel.typed.certificate import TypedCertificate
from symbound.prover.audit import parsed
from symbound.prover.pool import Job, shared_pool
from symbound.prover.worker import Unfinished
from symbound.report.summary import Line
from symbound.report.typed_proofs import explanation, statement_json, statement_lines

# What the printer raises for a tree that no reader would build.
_UNWRITABLE = (IndexError, RuntimeError, StopIteration, TypeError, ValueError, Rejected)


@dataclass(frozen=True)
class _Shown:
    """Only text leaves the worker, since anyone may have written the trees."""

    statements: list[dict[str, Any]]
    lines: list[list[Line]]
    verdict: str = "unknown"
    message: str | None = None
    argument: list[str] = field(default_factory=list)


class TypedReplay(Result):
    def __init__(self, shown: _Shown, text: str, seconds: float) -> None:
        super().__init__(
            replace(NO_STATEMENT, verdict=shown.verdict, reason=shown.message, seconds=seconds)
        )
        self._shown, self._text = shown, text

    @property
    def statement(self) -> str:
        readings = []
        for each in self._shown.statements:
            given = ", ".join((*each["assume"], *each["granting"]))
            readings.append(each["claim"] + (f"  for {given}" if given else ""))
        return "; ".join(readings)

    @property
    def certificate(self) -> dict[str, Any] | None:
        return json.loads(self._text) if self.verdict in ("proved", "cited") else None

    def to_json(self) -> dict[str, Any]:
        first, *others = self._shown.statements
        found = {"id": None, "verdict": self.verdict, "seconds": round(self.seconds, 4)}
        details = {"statement": first, "other_readings": others, "message": self.message}
        return found | {key: value for key, value in details.items() if value}

    def _explanation(self) -> list[str]:
        return self._shown.argument

    def _summary(self) -> list[Line]:
        found: list[Line] = []
        for statement, lines in zip(self._shown.statements, self._shown.lines, strict=True):
            found += [("and" if found else self.verdict, printable(statement["claim"])), *lines]
        if self.message:
            found.append(
                ("source" if self.verdict == "cited" else "because", printable(self.message))
            )
        return found


def replay_within(text: str, timeout: float) -> TypedReplay:
    try:
        shown: _Shown = shared_pool().run(Job(read, (text,), timeout)).result()
    except Unfinished as error:
        raise InputError(f"the certificate could not be read: {error}") from None
    done = shared_pool().run(Job(replay, (text,), timeout))
    try:
        return TypedReplay(done.result(), text, done.seconds)
    except Unfinished as error:
        return TypedReplay(replace(shown, message=str(error)), text, done.seconds)


def read(text: str) -> _Shown:
    return _shown(_certificate(text))


def replay(text: str) -> _Shown:
    shown = _shown(certificate := _certificate(text))
    try:
        certificate.check()
    except Rejected as error:
        return replace(shown, verdict="rejected", message=str(error))
    sources = "; ".join(certificate.sources)
    shown = _shown(certificate, is_proved=True)
    shown = replace(shown, verdict="cited" if sources else "proved", message=sources or None)
    try:
        return replace(shown, argument=explanation(certificate))
    except _UNWRITABLE:  # this is for display, and must not cost the verdict
        return shown


def _certificate(text: str) -> TypedCertificate:
    try:
        return TypedCertificate.from_json(parsed(text))
    except RecursionError:
        raise InputError("not a well-formed certificate: it is nested too deeply") from None
    except (Malformed, Rejected) as error:
        raise InputError(f"not a well-formed certificate: {error}") from None


def _shown(certificate: TypedCertificate, *, is_proved: bool = False) -> _Shown:
    try:
        statements = [statement_json(each, is_proved=is_proved) for each in certificate.theorems]
        return _Shown(statements, [[*statement_lines(each)] for each in statements])
    except _UNWRITABLE:
        raise InputError("not a well-formed certificate: its statement has no notation") from None
