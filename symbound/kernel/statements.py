"""What a certificate speaks of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from symbound.kernel.errors import Malformed
from symbound.kernel.terms import Term, fresh, substitute, subterms

OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


@dataclass(frozen=True)
class Relation:
    """Holds at a point where both sides are defined and compare as `op` says."""

    left: Term
    op: str
    right: Term

    def __post_init__(self) -> None:
        if self.op not in OPPOSITE:
            raise Malformed(f"unknown relation {self.op!r}")

    @property
    def free(self) -> frozenset[Term]:
        return self.left.free | self.right.free

    def negated(self) -> Relation:
        return Relation(self.left, OPPOSITE[self.op], self.right)

    def at(self, values: Mapping[Term, Term]) -> Relation:
        return Relation(substitute(self.left, values), self.op, substitute(self.right, values))


@dataclass(frozen=True)
class ForAll:
    """The conclusion holds for all values of `variables` at which the premises hold."""

    variables: tuple[Term, ...]
    premises: tuple[Relation, ...]
    conclusion: Relation

    def __post_init__(self) -> None:
        distinct = len(set(self.variables)) == len(self.variables)
        if not distinct or not all(each.is_variable for each in self.variables):
            raise Malformed("a general fact ranges over distinct variables")

    def __hash__(self) -> int:  # every context holds all the lemmas, so this must be quick
        return hash(self.conclusion.left) ^ hash(self.conclusion.right)

    @cached_property
    def free(self) -> frozenset[Term]:
        everything = self.conclusion.free.union(*(premise.free for premise in self.premises))
        return everything - set(self.variables)

    def at(self, values: Mapping[Term, Term]) -> ForAll:
        """Replace free variables, renaming the bound ones so that none is captured."""
        changes = {old: new for old, new in values.items() if old in self.free}
        taken = self.free.union(*(new.free for new in changes.values()))
        for each in self.variables:
            changes[each] = fresh(taken, integer=each.op == "integer")
            taken |= {changes[each]}
        return ForAll(
            tuple(changes[each] for each in self.variables),
            tuple(premise.at(changes) for premise in self.premises),
            self.conclusion.at(changes),
        )


Condition = Relation | ForAll


def terms_of(*items: Term | Condition) -> list[Term]:
    found: list[Term] = []
    for item in items:
        if isinstance(item, ForAll):
            found += terms_of(*item.premises, item.conclusion)
        else:
            found += [item] if isinstance(item, Term) else [item.left, item.right]
    return found


def applications(*items: Term | Condition) -> list[Term]:
    """Each occurrence of an opaque term, such as a quantity, with its arguments."""
    return [term for term in subterms(*terms_of(*items)) if term.op == "opaque"]


@dataclass(frozen=True)
class Statement:
    """Every claim holds at each point where the assumptions and the general facts hold."""

    claims: tuple[Relation, ...]
    assumptions: tuple[Relation, ...] = ()
    general: tuple[ForAll, ...] = ()

    def __post_init__(self) -> None:
        if not self.claims:
            raise Malformed("a statement needs a claim")
        for bound in ((), *(fact.variables for fact in self.general)):
            together = self.free.union(bound)
            if len({each.name for each in together}) != len(together):
                raise Malformed("one name stands for both a real and an integer variable")

    @property
    def free(self) -> frozenset[Term]:
        parts: tuple[Condition, ...] = (*self.claims, *self.assumptions, *self.general)
        return frozenset().union(*(part.free for part in parts))

    @property
    def variables(self) -> tuple[Term, ...]:
        """The free variables, by name."""
        return tuple(sorted(self.free, key=lambda each: each.name))

    @property
    def is_concrete(self) -> bool:
        """Whether values for the variables settle everything, so that a witness can refute it."""
        return not self.general and not applications(*self.claims, *self.assumptions)
