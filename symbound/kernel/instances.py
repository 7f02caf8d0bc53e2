"""What a result says once its variables and its opaque terms are given values.

`Instance.requirements` and `Instance.premises` say what must be shown. `Instance.conclusion` gives
the result at those values, and refuses unless all of that has been.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from symbound.kernel.errors import Rejected
from symbound.kernel.statements import Condition, ForAll, Relation, terms_of
from symbound.kernel.terms import Term, call, fresh, opaque, substitute, subterms, with_args

_TOTAL = {"number", "real", "integer", "pi", "opaque", "add", "neg", "mul", "exp", "Abs", "Max"}
_TOTAL |= {"Min", "floor", "ceiling", "cosh", "sinh", "tanh", "sin", "cos", "atan", "erf"}


@dataclass(frozen=True)
class Substitution:
    """All at once. An opaque term gets a term if it has no arguments, or else another name."""

    values: Mapping[Term, Term]
    opaques: Mapping[str, Term | str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not all(each.is_variable for each in self.values):
            raise Rejected("only a variable takes a value")

    def term(self, term: Term) -> Term:
        slots, values = self._slots(term)
        return substitute(_with_opaques(term, slots), values)

    def relation(self, relation: Relation) -> Relation:
        return Relation(self.term(relation.left), relation.op, self.term(relation.right))

    def condition(self, condition: Condition) -> Condition:
        if isinstance(condition, Relation):
            return self.relation(condition)
        slots, values = self._slots(*condition.variables, *terms_of(condition))
        premises = tuple(with_opaques(each, slots) for each in condition.premises)
        general = ForAll(condition.variables, premises, with_opaques(condition.conclusion, slots))
        return general.at(values)

    def _slots(self, *terms: Term) -> tuple[dict[str, Term | str], dict[Term, Term]]:
        """A new variable stands in for each opaque term, so that no binder captures its value."""
        slots, values = dict(self.opaques), dict(self.values)
        functions = {each.name for each in subterms(*terms) if each.op == "opaque" and each.args}
        for name, value in self.opaques.items():
            if isinstance(value, Term):
                if name in functions:
                    raise Rejected(f"{name} has arguments, so only a function takes its place")
                slots[name] = slot = fresh(frozenset(subterms(*terms, *values)))
                values[slot] = value
        return slots, values


def with_opaques(relation: Relation, values: Mapping[str, Term | str]) -> Relation:
    """A plain replacement: a term displaces any arguments too, and a binder may capture it."""
    left, right = (_with_opaques(each, values) for each in terms_of(relation))
    return Relation(left, relation.op, right)


def _with_opaques(term: Term, values: Mapping[str, Term | str]) -> Term:
    args = tuple(_with_opaques(each, values) for each in term.args)
    if term.op == "opaque" and term.name in values:
        value = values[term.name]
        return opaque(value, *args) if isinstance(value, str) else value
    return with_args(term, args) if args else term


@dataclass(frozen=True)
class Instance:
    """Of a result that gives its claim from its hypotheses, whatever its names stand for."""

    hypotheses: tuple[Condition, ...]
    claim: Relation
    substitution: Substitution

    @property
    def premises(self) -> list[Condition]:
        return [self.substitution.condition(each) for each in self.hypotheses]

    @property
    def requirements(self) -> list[tuple[Term, Relation]]:
        """For each name, that its value exists, and is an integer where the name is one."""
        sides = terms_of(*(each for each in self.premises if isinstance(each, Relation)))
        opaques = ((opaque(name), new) for name, new in self.substitution.opaques.items())
        found = []
        for old, new in (*self.substitution.values.items(), *opaques):
            if isinstance(new, str):
                continue
            if old.op == "integer" and not is_integer(new):
                found.append((old, Relation(call("floor", new), "==", new)))
            elif new not in sides and not is_total(new):
                found.append((old, Relation(new, "==", new)))
        return found

    def conclusion(
        self,
        known: Collection[Condition],
        variables: tuple[Term, ...] = (),
        scope: Sequence[Relation] = (),
    ) -> ForAll:
        """It holds for all values of `variables` that meet `scope` and the premises about them."""
        shown = [as_general(each) for each in known]
        left_open = []
        for owed in (*(each for _, each in self.requirements), *self.premises):
            if isinstance(owed, Relation) and owed.free.intersection(variables):
                left_open.append(owed)
            elif owed.free.intersection(variables):
                raise Rejected("a general premise depends on a variable that has no value")
            elif not any(_gives(each, as_general(owed), scope) for each in shown):
                raise Rejected("a premise of the result is not shown at these values")
        return ForAll(variables, (*scope, *left_open), self.substitution.relation(self.claim))


def as_general(condition: Condition) -> ForAll:
    return ForAll((), (), condition) if isinstance(condition, Relation) else condition


def _gives(fact: ForAll, owed: ForAll, scope: Sequence[Relation]) -> bool:
    """Whether it is what is owed, but for the names of bound variables and premises at hand."""
    is_alike = [each.op for each in fact.variables] == [each.op for each in owed.variables]
    if not is_alike or not owed.free.isdisjoint(fact.variables):
        return False
    names = dict(zip(owed.variables, fact.variables, strict=True))
    at_hand = {each.at(names) for each in owed.premises}
    at_hand |= {each for each in scope if each.free.isdisjoint(fact.variables)}
    return fact.conclusion == owed.conclusion.at(names) and at_hand.issuperset(fact.premises)


def is_total(term: Term) -> bool:
    """Whether its form alone shows that it has a value everywhere."""
    return all(each.op in _TOTAL for each in subterms(term))


def is_integer(term: Term) -> bool:
    """Whether its form alone shows that it is one."""
    if term.op == "number":
        return term.value.denominator == 1
    is_closed = term.op in ("add", "mul", "neg")
    return term.op == "integer" or (is_closed and all(map(is_integer, term.args)))
