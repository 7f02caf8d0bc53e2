"""What a proved statement gives once its stand-ins are replaced by what they stand for.

A step is often easier to prove, or to refute, with a variable or an opaque term in the place of
some part. Each function returns the claim without its stand-ins, and the conditions on which it
holds. A condition `t == t` says that `t` has a value.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from symbound.kernel.errors import Rejected
from symbound.kernel.instances import Substitution
from symbound.kernel.statements import (
    Condition,
    ForAll,
    Relation,
    Statement,
    applications,
    terms_of,
)
from symbound.kernel.terms import Term, substitute
from symbound.language.trees import EVERYTHING, Bind, Expr, Variable

Consequence = tuple[Relation, list[Condition]]


@dataclass(frozen=True)
class Definition:
    """The typed formula for which a quantity stands in."""

    arguments: tuple[Variable, ...]
    body: Expr
    dimensions: frozenset[str] = frozenset()  # the symbols in the shapes of its vectors

    @property
    def function(self) -> Expr:
        """The same tree, whatever its arguments are called."""
        found = self.body
        for each in reversed(self.arguments):
            found = Bind("function", each, EVERYTHING, found)
        return found

    @property
    def letters(self) -> frozenset[str]:
        """The symbols on which its value depends."""
        return self.function.names | self.dimensions

    def agrees_with(self, other: Definition) -> bool:
        return (self.function, self.dimensions) == (other.function, other.dimensions)


def with_parts(statement: Statement, parts: Mapping[Term, Term]) -> Consequence:
    """A stand-in is a real variable, or an opaque term with no arguments: it is any number."""
    if any(each.op not in ("real", "opaque") or each.args for each in parts):
        raise Rejected("a stand-in must range over all real numbers")
    substitution = Substitution(
        {old: new for old, new in parts.items() if old.is_variable},
        {old.name: new for old, new in parts.items() if not old.is_variable},
    )
    conditions: list[Condition] = [Relation(each, "==", each) for each in parts.values()]
    conditions += map(substitution.relation, statement.assumptions)
    for fact in statement.general:  # a substitution would rename its variables
        is_touched = not parts.keys().isdisjoint((*fact.free, *applications(fact)))
        conditions.append(substitution.condition(fact) if is_touched else fact)
    return substitution.relation(_only_claim(statement)), conditions


def with_integrand(statement: Statement, integral: Term) -> Consequence:
    """The claim bounds the integral of an opaque function, which stands for this one's integrand.

    Think of the function as the integrand wherever that has a value, and as 0 elsewhere. A fact
    that holds of the integrand holds of the function too. The two integrals are the same if the
    integrand has a value all the way between the limits.
    """
    claim = _only_claim(statement)
    if integral.op != "Integral" or claim.left.op != "Integral":
        raise Rejected("only the integrand of an integral has such a stand-in")
    stand_in, index, low, high = claim.left.args
    if stand_in.op != "opaque" or stand_in.args != (index,) or (low, high) != integral.args[2:]:
        raise Rejected("the claim is not about an opaque function between the same limits")
    if index in integral.free:
        raise Rejected("the index of the stand-in occurs in the integral")
    body = substitute(integral.args[0], {integral.args[1]: index})

    def filled(fact: ForAll) -> ForAll:
        left, right = (body if each is stand_in else each for each in terms_of(fact.conclusion))
        conclusion = Relation(left, fact.conclusion.op, right)
        return ForAll((index,), fact.premises, conclusion) if fact.variables == (index,) else fact

    inside = (Relation(low, "<", index), Relation(index, "<", high))
    conditions: list[Condition] = [*statement.assumptions, *map(filled, statement.general)]
    conditions += [Relation(low, "<=", high), ForAll((index,), inside, Relation(body, "==", body))]
    claim = Relation(integral, claim.op, claim.right)
    if any(each.name == stand_in.name for each in applications(claim, *conditions)):
        raise Rejected("the stand-in occurs where it is not replaced")
    return claim, conditions


def _only_claim(statement: Statement) -> Relation:
    if len(statement.claims) != 1:
        raise Rejected("a step has one claim")
    return statement.claims[0]
