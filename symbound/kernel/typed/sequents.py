"""What a typed proof is made of."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.logic import consequences
from symbound.language.trees import Expr, Variable


@dataclass(frozen=True)
class Sequent:
    """The facts hold almost surely; or, if it `is_local`, perhaps at the outcome in hand alone.

    Unless it `is_derived`, they are the statement's own, so each term of their sums has a value.
    In the `valued` facts, so has each factor that comes out of a sum or an expectation. Any other
    fact may have got such a factor by a substitution.
    """

    facts: frozenset[Expr]
    claim: Expr
    is_local: bool = False
    is_derived: bool = False
    valued: frozenset[Expr] = frozenset()

    @classmethod
    def of(cls, premises: Iterable[Expr], claim: Expr) -> Sequent:
        return cls(frozenset(), claim).given_with_values(*premises)

    def given(self, *formulas: Expr) -> Sequent:
        return replace(self, facts=self.facts.union(*map(consequences, formulas)))

    def given_with_values(self, *formulas: Expr) -> Sequent:
        return replace(
            self.given(*formulas), valued=self.valued.union(*map(consequences, formulas))
        )

    def supposing(self, *formulas: Expr) -> Sequent:
        """For what need not hold at every outcome."""
        is_local = self.is_local or any(each.type.is_random for each in formulas)
        return replace(self.given(*formulas), is_local=is_local)

    def claiming(self, claim: Expr) -> Sequent:
        return replace(self, claim=claim)

    def require(self, *facts: Expr) -> None:
        if not self.facts.issuperset(facts):
            raise Rejected("a fact is cited that is not known")

    def require_fresh(self, variable: Variable, *others: Expr) -> None:
        if any(variable.name in each.names for each in (self.claim, *others, *self.facts)):
            raise Rejected("the new variable is already in use")
        if not variable.name.isprintable():
            raise Rejected("such names are kept for the normal forms")


class TypedRule(ABC):
    @abstractmethod
    def subgoals(self, goal: Sequent) -> list[Sequent]:
        """Sequents that together imply this one. Raises Rejected if the rule does not apply."""

    @property
    def cites(self) -> tuple[Expr, ...]:
        """The facts that the rule itself needs."""
        return ()

    @property
    def brings_in(self) -> Variable | None:
        """The new variable of its last subgoal."""
        return None


@dataclass(frozen=True)
class Proof:
    rule: TypedRule
    subproofs: tuple[Proof, ...] = ()

    def rules(self) -> Iterator[TypedRule]:
        """Parents first."""
        pending = [self]
        while pending:
            yield (proof := pending.pop()).rule
            pending += reversed(proof.subproofs)


def cited_in(proof: Proof) -> frozenset[Expr]:
    return frozenset(fact for rule in proof.rules() for fact in rule.cites)
