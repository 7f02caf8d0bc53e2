"""A step, as every report knows it. Papers and proof files each add how theirs came about."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum, auto

from symbound.judging.records import Judgement, Role, Span, Verdict
from symbound.language.trees import Expr
from symbound.tex.sources import Place


class Standing(StrEnum):
    """The one word that reports use for a step: its verdict, or else what kind of `unknown`."""

    REFUTED = auto()
    UNDEFINED = auto()
    VACUOUS = auto()
    FAILED = auto()
    SUSPECT = auto()
    DISMISSED = auto()
    UNREAD = auto()
    UNKNOWN = auto()
    TESTED = auto()
    CITED = auto()
    ASSUMED = auto()
    PROVED = auto()


@dataclass(eq=False)
class Step(ABC):
    """One relation at its place, and the judgement on it."""

    span: Span
    role: Role
    judgement: Judgement = field(default_factory=Judgement, kw_only=True)
    # The author's reason why it is right, should it be a suspect.
    dismissal: str = field(default="", kw_only=True)

    @property
    @abstractmethod
    def reads(self) -> str:
        """In the plain syntax, if it could be read."""

    @property
    @abstractmethod
    def tree(self) -> Expr | None:
        """Its claim, if that is judged as a typed tree."""

    @property
    def place(self) -> Place:
        return self.span.sign

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def is_dismissed(self) -> bool:
        return self.judgement.is_suspect and bool(self.dismissal)

    @property
    def standing(self) -> Standing:
        if self.judgement.is_suspect:
            return Standing.DISMISSED if self.dismissal else Standing.SUSPECT
        if self.verdict is Verdict.UNKNOWN and self.judgement.tested:
            return Standing.TESTED
        return Standing(self.verdict.value)
