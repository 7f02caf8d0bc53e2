"""A checked step, for a caller in Python."""

from __future__ import annotations

from typing import Any

from symbound.api.witnesses import sympy_witness
from symbound.judging.steps import Step


class CheckedStep:
    """One step: its `file`, `line`, `role`, `verdict`, how it `reads`, and any `witness`.

    Its `standing` is the verdict, or `suspect`, `dismissed` or `tested` in place of `unknown`.
    """

    def __init__(self, step: Step) -> None:
        self.file, self.line = step.place.file, step.place.line
        self.role, self.verdict = str(step.role), str(step.verdict)
        self.standing, self._step = str(step.standing), step

    @property
    def reads(self) -> str:
        return self._step.reads

    @property
    def witness(self) -> dict[str, Any] | None:
        return sympy_witness(self._step.judgement)

    def __repr__(self) -> str:
        return f"<line {self.line}, {self.verdict}: {self.reads}>"
