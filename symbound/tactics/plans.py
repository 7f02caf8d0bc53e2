"""A proof as it is found, which cites every fact that seemed to bear on it; and its trimming."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from symbound.kernel.errors import Malformed, Rejected
from symbound.kernel.typed.abstraction import Abstraction
from symbound.kernel.typed.normal import Normaliser, under
from symbound.kernel.typed.rules import Arithmetic, scalar_statement, unshown_parts
from symbound.kernel.typed.sequents import Proof, TypedRule, cited_in
from symbound.language.trees import Apply, Expr
from symbound.prover.outcome import Outcome
from symbound.tactics.arithmetic import fewest
from symbound.tactics.asking import SIDE, Asker

# Trimming is dear and most of what is found goes unused, so it is put off until a plan is called.
Plan = Callable[[], Proof | None]


def by(rule: TypedRule, *plans: Plan) -> Plan:
    def finish() -> Proof | None:
        proofs = [each() for each in plans]
        return Proof(rule, (*filter(None, proofs),)) if all(proofs) else None

    return finish


@dataclass(frozen=True)
class Step:
    """A rule that adds facts, after the plans for its conditions."""

    rule: TypedRule
    conditions: Sequence[Plan]
    conclusions: Sequence[Expr]


def after(steps: Sequence[Step], plan: Plan) -> Plan:
    """Of the steps, only those remain that the proof turns out to need."""

    def finish() -> Proof | None:
        proof = plan()
        needed = set(cited_in(proof)) if proof else set()
        for step in reversed(steps):
            if proof and not needed.isdisjoint(step.conclusions):
                proof = by(step.rule, *step.conditions, lambda last=proof: last)()  # type: ignore[misc]
                needed |= cited_in(proof) if proof else set()
        return proof

    return finish


@dataclass(frozen=True)
class Question:
    """For the rule Arithmetic."""

    claim: Expr
    facts: Sequence[Expr]
    equations: Sequence[Expr] = ()
    is_local: bool = False
    is_termwise: bool = False

    def normaliser(self) -> Normaliser:
        return under((*self.equations,), self.is_local)

    def put(self, asker: Asker, share: float) -> Outcome | None:
        """The outcome, if it is a proof."""
        try:
            if self.is_termwise:
                statement = Abstraction(is_termwise=True).statement(self.facts, self.claim)
            else:
                statement = scalar_statement(self.facts, self.claim, self.normaliser())
        except (Rejected, Malformed):
            return None
        outcome = asker.prove(statement, share)
        return outcome if outcome.verdict in ("proved", "vacuous") else None

    def trimmed(self, asker: Asker, outcome: Outcome) -> tuple[Question, Outcome]:
        best = self, outcome

        def suffice(facts: Sequence[Expr], equations: Sequence[Expr]) -> bool:
            nonlocal best
            trial = Question(self.claim, facts, equations, self.is_local, self.is_termwise)
            found = trial.put(asker, SIDE / 3)
            if found is None or found.verdict != outcome.verdict:
                return False
            best = trial, found
            return True

        facts = fewest(self.facts, lambda some: suffice(some, self.equations))
        fewest(self.equations, lambda some: suffice(facts, some))
        return best

    def proof(
        self, outcome: Outcome, valued: frozenset[Expr], has_value: Callable[[Expr], Plan | None]
    ) -> Proof | None:
        assert outcome.certificate is not None
        rule = Arithmetic((*self.facts,), (*self.equations,), self.is_termwise, outcome.certificate)
        parts = unshown_parts(self.facts, self.equations, self.claim, self.normaliser(), valued)
        plans = [has_value(Apply("==", each, each)) for each in parts]
        return by(rule, *filter(None, plans))() if all(plans) else None
