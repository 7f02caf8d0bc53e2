"""What comes of reading and checking a paper."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field

from symbound.judging import steps
from symbound.judging.records import Obligation, Verdict
from symbound.language.trees import Expr
from symbound.syntax.latex.nodes import Nodes, spell
from symbound.syntax.outline import reads
from symbound.tex.sources import Place, Problem, Sources


@dataclass(frozen=True)
class Fix:
    """A change to the source, from `start` up to but not including `end`.

    Columns count characters, a tab as one. In the texts a line ends with a line feed, whatever
    the file has.
    """

    start: Place
    end: Place
    old: str
    new: str
    line: str  # the lines that it touches, after the change

    def applied(self, text: str) -> str:
        """To the text of the file, whose line ends and byte order mark are kept."""
        breaks = list(re.finditer(r"\r\n?|\n", text))
        starts = [int(text.startswith("\ufeff")), *(each.end() for each in breaks)]
        start, end = (starts[each.line - 1] + each.column - 1 for each in (self.start, self.end))
        return text[:start] + self.new.replace("\n", breaks[0][0] if breaks else "\n") + text[end:]


@dataclass(eq=False)
class Step(steps.Step):
    """One relation sign of a paper."""

    number: int
    nodes: Nodes
    claim: Expr | None = None  # None if it is unread
    obligation: Obligation | None = None  # None if it is not to be checked
    fix: Fix | None = None  # its repair, as a verified change to the source
    is_listed: bool = True  # a reason in passing is listed only if something rests on it
    is_inline: bool = False
    labels: tuple[str, ...] = ()
    unseen: tuple[int, ...] = ()  # earlier steps on its symbols that are not among its premises
    followed_a_false_step: bool = False  # then it is not flagged as well

    @property
    def reads(self) -> str:
        return spell(self.nodes) if self.claim is None else reads(self.claim)

    @property
    def tree(self) -> Expr | None:
        return self.claim


@dataclass(eq=False)
class Theorem:
    name: str
    place: Place
    title: str = ""  # with its formulas between dollar signs
    labels: list[str] = field(default_factory=list)
    conclusions: list[Step] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # of its statement and its proof
    is_understood: bool = True  # it concludes nothing in words
    verdict: Verdict = Verdict.UNKNOWN


@dataclass(frozen=True)
class Paper:
    file: str
    steps: tuple[Step, ...]
    theorems: tuple[Theorem, ...]
    problems: tuple[Problem, ...]
    displays: int
    skipped: int  # displays, by the directive `skip`
    sources: Sources
    is_interrupted: bool = False

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(each.verdict for each in self.steps)

    @property
    def relies_on(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(reliance, self.steps))))

    @property
    def verdict(self) -> Verdict:
        """A paper in which nothing was checked, or of which a part is missing, is not proved."""
        counts = self.counts
        if worst := next((each for each in Verdict if each.is_false and counts[each]), None):
            return worst
        is_checked = counts[Verdict.PROVED] or counts[Verdict.CITED]
        if self.problems or not is_checked or any(each.is_undecided for each in counts):
            return Verdict.UNKNOWN
        return Verdict.DERIVED if self.relies_on else Verdict.PROVED


def reliance(step: Step) -> str:
    """What the step takes on trust: a source, or a directive that it only repeats."""
    if step.verdict is Verdict.CITED:
        return step.judgement.message or str(step.place)
    repeated = step.judgement.uses if step.verdict is Verdict.ASSUMED else ()
    return "".join(f"the directive at {each.place}" for each in repeated if not each.defines)
