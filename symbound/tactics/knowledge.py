"""The facts of one goal, as instances and lemmas are added to them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from symbound.kernel.errors import Malformed, Rejected
from symbound.kernel.typed.expanding import expanded, hidden_parts, quantities
from symbound.kernel.typed.logic import consequences
from symbound.kernel.typed.normal import Normaliser, under
from symbound.kernel.typed.rules import Use
from symbound.kernel.typed.sequents import Sequent
from symbound.language.operators import COMPARISONS
from symbound.language.trees import Expr, Variable, fresh
from symbound.language.types import Kind
from symbound.tactics.arithmetic import bearing_on
from symbound.tactics.plans import Question, Step


@dataclass
class Knowledge:
    facts: list[Expr]  # the most relevant first
    stated: list[Expr]  # those from which the others follow
    valued: frozenset[Expr]  # as in a Sequent
    is_local: bool = False
    points: tuple[Variable, ...] = ()  # that the proof has introduced
    steps: list[Step] = field(default_factory=list)
    tried: set[object] = field(default_factory=set)
    conditional: list[tuple[Sequence[Expr], Expr]] = field(default_factory=list)  # unmet instances
    equations: list[Expr] = field(default_factory=list)

    @property
    def normaliser(self) -> Normaliser:
        return under((*self.equations,), self.is_local)

    @classmethod
    def of(cls, premises: Iterable[Expr], valued: frozenset[Expr] | None) -> Knowledge:
        stated = list(premises)
        facts = list(dict.fromkeys(e for each in stated for e in consequences(each)))
        return cls(facts, stated, frozenset(facts) if valued is None else valued)

    def copy(self) -> Knowledge:
        """For a subgoal, which has steps of its own."""
        return Knowledge([*self.facts], self.stated, self.valued, self.is_local, self.points)

    def lean(self) -> Knowledge:
        """Without the inequalities that laws have offered, which a smaller claim seldom needs."""
        offered = (each for each in self.steps if isinstance(each.rule, Use))
        dropped = {e for each in offered for e in each.conclusions if e.op in ("<=", ">=")}
        kept = [each for each in self.facts if each not in dropped]
        return Knowledge(kept, self.stated, self.valued, self.is_local, self.points)

    def sequent(self, claim: Expr) -> Sequent:
        return Sequent(frozenset(self.facts), claim, self.is_local, valued=self.valued)

    def within(self, goal: Sequent, point: Variable | None = None) -> Knowledge:
        added = sorted(goal.facts.difference(self.facts), key=repr)
        points = (point, *self.points) if point else self.points
        facts, stated = [*added, *self.lean().facts], [*added, *self.stated]
        return Knowledge(facts, stated, goal.valued, goal.is_local, points)

    def new_variable(self, like: Variable, *others: Expr) -> Variable:
        name = like.name if like.name.isprintable() else "i"
        taken = frozenset().union(*(each.names for each in (*others, *self.facts)))
        return fresh(Variable(name, like.type), taken)

    def add(self, step: Step) -> None:
        self.steps.append(step)
        self.facts[:0] = step.conclusions
        if isinstance(step.rule, Use):
            self.valued = self.valued.union(step.conclusions)

    def bearing_on(self, claim: Expr) -> list[Expr]:
        """The comparisons that share an atom with the claim, or with one that does."""
        originals: dict[Expr, Expr] = {}
        needs_letters = is_on_counts(claim)
        for fact in (each for each in self.facts if each.op in COMPARISONS):
            if needs_letters and not _is_on_letters(fact):
                continue
            with suppress(Rejected, Malformed):
                originals.setdefault(expanded(fact, self.normaliser), fact)
        # The events that decide an indicator may contradict each other.
        has_cases = self.is_local or any(each.op == "indicator" for each in quantities(claim))
        events = [e for e in self.stated[:4] if has_cases and e.op in COMPARISONS]
        try:
            subjects = [expanded(each, self.normaliser) for each in (claim, *events)]
            found = (originals[e] for each in subjects for e in bearing_on(each, originals))
            return list(dict.fromkeys(found))
        except (Rejected, Malformed):
            return []

    def question(self, claim: Expr) -> Question:
        facts = self.bearing_on(claim)
        if asks_for_a_value(claim):  # which a fact that itself needs one cannot supply
            facts = [e for e in facts if e in self.valued or not hidden_parts(e, under())]
        return Question(claim, facts, self.equations, self.is_local)


def asks_for_a_value(claim: Expr) -> bool:
    return claim.op == "==" and claim.args[0] == claim.args[1]


@lru_cache(maxsize=1 << 12)
def _is_on_letters(comparison: Expr) -> bool:
    return all(each.op == "variable" and each.type.is_number for each in quantities(comparison))


def on_letters(claim: Expr, facts: Sequence[Expr]) -> list[Expr]:
    """For a claim on letters alone, the facts that are too."""
    return [each for each in facts if not _is_on_letters(claim) or _is_on_letters(each)]


def is_on_counts(claim: Expr) -> bool:
    """As the range of an index is, on which no quantity is likely to bear."""
    return _is_on_letters(claim) and all(each.type.kind is Kind.INTEGER for each in claim.free)
