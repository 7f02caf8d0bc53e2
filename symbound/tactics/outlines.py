"""Proofs that are written down in outline. The search fills in what an outline leaves out.

An outline is a claim and some moves. A move adds a fact: it is a smaller outline, a theorem at some
values, or a rule of the kernel. Arithmetic then gets the facts that these moves added, and only if
that fails is there a search among all that is known.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from symbound.kernel.errors import Malformed, Rejected
from symbound.kernel.typed.certificate import TypedCertificate
from symbound.kernel.typed.logic import consequences, requirements
from symbound.kernel.typed.quantities import has_one_value
from symbound.kernel.typed.rules import Assumption, Cases, Introduce, Lemma, Parts
from symbound.kernel.typed.sequents import Proof, Sequent, TypedRule
from symbound.kernel.typed.specialising import Specialise
from symbound.language.operators import COMPARISONS
from symbound.language.trees import Apply, Bind, Expr, Variable, subtrees
from symbound.prover.cache import Cache
from symbound.tactics.arithmetic import linked_to
from symbound.tactics.asking import MAIN, SIDE, Asker
from symbound.tactics.knowledge import asks_for_a_value
from symbound.tactics.plans import Plan, Question


@dataclass(frozen=True)
class Outline:
    claim: Expr
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Either:
    """Two cases: with these moves if the condition holds, and with the next ones if not."""

    condition: Expr
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Theorem:
    premises: tuple[Expr, ...]
    outline: Outline
    stored: Path | None = None  # a certificate, if the proof takes long to find

    def at(self, values: Mapping[Variable, Expr]) -> Application:
        rule = Specialise(self.premises, self.outline.claim, (*values,), (*values.values(),))
        return Application(self, rule)

    def plan(self, cache: Cache | None) -> Plan:
        """A theorem of the library has a proof, so it gets the effort that it needs."""

        def finish() -> Proof | None:
            try:
                return Follower(_LIBRARY_EFFORT, cache).proof_of(self)
            except Stuck:
                return None

        return finish


@dataclass(frozen=True)
class Application:
    theorem: Theorem
    rule: Specialise


Move = Outline | Either | Application | TypedRule
_LIBRARY_EFFORT = 4.0
_proved: dict[Theorem, Proof] = {}


def have(claim: Expr, *moves: Move | Expr) -> Outline:
    """A formula among the moves is a lemma that needs no outline, or a fact that is called up."""
    return Outline(claim, tuple(Outline(e) if isinstance(e, Expr) else e for e in moves))


def size_of(move: Move) -> int:
    """The number of claims and rules in it."""
    if isinstance(move, Application):
        return 1 + size_of(move.theorem.outline)
    return 1 + sum(map(size_of, move.moves)) if isinstance(move, Outline | Either) else 1


class Stuck(Exception):
    def __init__(self, claim: Expr, reason: str = "") -> None:
        super().__init__(claim, reason)
        self.claim, self.reason = claim, reason


@dataclass(frozen=True)
class _Goal:
    sequent: Sequent
    facts: tuple[Expr, ...]  # the latest first
    at_hand: tuple[Expr, ...] = ()  # those that the moves for this claim have added

    def then(self, sequent: Sequent, *recalled: Expr) -> _Goal:
        new = sorted(sequent.facts - self.sequent.facts, key=repr)
        return _Goal(sequent, (*new, *self.facts), (*new, *recalled, *self.at_hand))


@dataclass(frozen=True)
class Follower:
    """Each gap in an outline gets the whole effort."""

    effort: float
    cache: Cache | None

    def proof_of(self, theorem: Theorem) -> Proof:
        """Raises Stuck at the first gap that it cannot fill."""
        if theorem not in _proved and theorem.stored:
            saved = TypedCertificate.from_json(json.loads(theorem.stored.read_bytes()))
            _proved[theorem] = saved.theorems[0].proof
        if theorem not in _proved:
            facts = dict.fromkeys(e for each in theorem.premises for e in consequences(each))
            goal = _Goal(Sequent.of(theorem.premises, theorem.outline.claim), (*facts,))
            _proved[theorem] = self._opened(goal, theorem.outline.moves)
        return _proved[theorem]

    def _opened(self, goal: _Goal, moves: Sequence[Move]) -> Proof:
        """The moves for a general claim speak of its variable."""
        claim = goal.sequent.claim
        if moves and claim.op in ("forall", "implies"):
            rule = Introduce(claim.variable if isinstance(claim, Bind) else None)
            (inner,) = _subgoals(rule, goal)
            return Proof(rule, (self._opened(goal.then(inner), moves),))
        return self._followed(goal, moves)

    def _followed(self, goal: _Goal, moves: Sequence[Move]) -> Proof:
        if not moves:
            return self._filled(goal)
        move, rest = moves[0], moves[1:]
        if isinstance(move, Outline):
            own = _Goal(goal.sequent.claiming(move.claim), goal.facts)
            lemma = self._opened(own, move.moves)
            after = goal.then(goal.sequent.given(move.claim), *consequences(move.claim))
            return Proof(Lemma(move.claim), (lemma, self._followed(after, rest)))
        if isinstance(move, Either):
            *conditions, holds, fails = _subgoals(cases := Cases(move.condition), goal)
            shown = [self._filled(goal.then(each)) for each in conditions]
            shown.append(self._followed(goal.then(holds), move.moves))
            return Proof(cases, (*shown, self._followed(goal.then(fails), rest)))
        rule = move.rule if isinstance(move, Application) else move
        *conditions, last = _subgoals(rule, goal)
        shown = []
        if isinstance(move, Application):
            shown.append(self.proof_of(move.theorem))
            conditions = conditions[1:]
        shown += [self._filled(goal.then(each)) for each in conditions]
        return Proof(rule, (*shown, self._followed(goal.then(last), rest)))

    def _filled(self, goal: _Goal) -> Proof:
        claim = goal.sequent.claim
        if claim in goal.sequent.facts and has_one_value(claim):
            return Proof(Assumption(claim))
        if requirements(claim) != [claim]:
            return Proof(
                Parts(), (*(self._filled(goal.then(e)) for e in _subgoals(Parts(), goal)),)
            )
        if proof := self._by_arithmetic(goal) or self._by_search(goal):
            return proof
        raise Stuck(claim)

    def _by_arithmetic(self, goal: _Goal) -> Proof | None:
        claim = goal.sequent.claim
        if claim.op not in COMPARISONS:
            return None
        at_hand = [] if asks_for_a_value(claim) else goal.at_hand
        facts = (*at_hand, *filter(_is_a_range, goal.facts))
        linked = linked_to(claim, dict.fromkeys(e for e in facts if e.op in COMPARISONS))
        if not claim.args[0].type.is_number:
            return None
        own = [e for e in at_hand if e.op in COMPARISONS and e.args[0].type.is_number]
        question = Question(claim, [*dict.fromkeys((*own, *linked))], (), goal.sequent.is_local)
        outcome = question.put(Asker(self.effort, self.cache), MAIN if at_hand else SIDE)

        def has_value(part: Expr) -> Plan:
            return lambda: self._filled(goal.then(goal.sequent.claiming(part)))

        return question.proof(outcome, goal.sequent.valued, has_value) if outcome else None

    def _by_search(self, goal: _Goal) -> Proof | None:
        from symbound.tactics.proving import Prover  # which applies theorems in its turn

        facts = [*dict.fromkeys((*goal.at_hand, *goal.facts))]
        prover = Prover(Asker(self.effort, self.cache), goal.sequent.valued)
        return prover.prove(facts, goal.sequent.claim)


def _subgoals(rule: TypedRule, goal: _Goal) -> list[Sequent]:
    try:
        goal.sequent.require(*rule.cites)
        return rule.subgoals(goal.sequent)
    except (Rejected, Malformed) as error:
        raise Stuck(goal.sequent.claim, str(error)) from None


def _is_a_range(fact: Expr) -> bool:
    """As `n >= 1` and `a < b` are."""
    if not isinstance(fact, Apply) or fact.op not in COMPARISONS:
        return False
    parts = list(subtrees(*fact.args))
    return all(e.op in ("variable", "number", "add", "neg") and e.type.is_number for e in parts)
