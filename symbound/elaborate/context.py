"""The state of the walk through a paper."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from symbound.elaborate.formulas import Formulas
from symbound.elaborate.lifetimes import Lifetimes
from symbound.elaborate.records import Step
from symbound.elaborate.scenes import Scenes
from symbound.elaborate.scope import Fact, Introduction, Lifetime, Mention, Scope
from symbound.judging.records import Role, Span
from symbound.language.trees import Expr, subtrees
from symbound.paper.events import Block, Event
from symbound.syntax.latex.nodes import Nodes, walk
from symbound.tex.sources import Problem, Sources

_LATEST = 12
_OPTIMISING = ("min", "max", "inf", "sup", "argmin", "argmax")


class Context:
    def __init__(self, events: Sequence[Event], sources: Sources, problems: list[Problem]) -> None:
        self.sources, self.problems = sources, problems
        self.scope, self.lifetimes = Scope(), Lifetimes()
        self.scenes = Scenes(self.scope)
        self.formulas = Formulas(events, self.scope)
        self.steps: list[Step] = []
        self.last_steps: list[Step] = []  # those of the sentence before this one
        self.algorithms: dict[str, list[Fact]] = {}  # their update rules, by label
        self.labelled: defaultdict[str, list[Fact]] = defaultdict(list)
        self.goals: list[Fact] = []  # what the theorems whose proofs are open state
        self.seen: set[str] = set()  # the symbols of this section's displays and steps so far
        self.latest: deque[str] = deque(maxlen=_LATEST)  # the symbols that were introduced last
        self.other_arithmetic = Lifetime(is_open=False)  # such as that of a finite field
        self.constrained: set[str] = set()  # the functions that have been optimised over a set
        self.ever_written: set[str] = set()  # those of all the sentences before this one

    @property
    def block(self) -> Block | None:
        return self.lifetimes.part.block

    def is_untouched(self, name: str) -> bool:
        """Whether no step or fact speaks of the symbol."""
        return name not in self.seen and next(self.scope.facts_on(name), None) is None

    def is_unworked(self, name: str) -> bool:
        """Whether it is in no step and has no definition, so that it is still being described."""
        facts = self.scope.facts_on(name)
        return name not in self.seen and not any(e.defines or e.step is not None for e in facts)

    def is_unknown(self, name: str) -> bool:
        return self.is_untouched(name) and self.scope.introduction(name) is None

    def facts_labelled(self, label: str) -> list[Fact]:
        """A project may redefine `\\eqref` to put "eq:" before its argument."""
        return self.labelled.get(label) or self.labelled.get(f"eq:{label}", [])

    def note_constraints(self, formula: Expr | None) -> None:
        for each in subtrees(formula) if formula else ():
            is_optimised = each.op in _OPTIMISING and each.args[1].op == "call"
            if is_optimised and each.args[0].op not in ("vectors", "reals", "unstated"):
                self.constrained |= each.args[1].args[0].names

    def complain(self, position: int, message: str, *, is_error: bool = True) -> None:
        problem = Problem(self.sources.place(position), message, is_error)
        if problem not in self.problems:
            self.problems.append(problem)

    def new_step(self, nodes: Nodes, sign: int, role: Role) -> Step:
        place = self.sources.place(sign)
        places = (
            self.sources.place(each.position) for each in (nodes[0], list(walk(nodes[-1:]))[-1])
        )
        start, end = (each if each.file == place.file else place for each in places)
        self.steps.append(Step(Span(place, start, end), role, len(self.steps), nodes))
        return self.steps[-1]

    def forget(self, name: str, lifetime: Lifetime) -> None:
        self.scope.add(Introduction(lifetime=lifetime, name=name))
        self.mention([name])

    def mention(self, names: Iterable[str]) -> None:
        for name in names:
            chapter, section = self.lifetimes.chapter, self.lifetimes.section
            self.scope.add(Mention(lifetime=chapter, name=name, section=section))
