"""What one proof has established so far, and the only ways to add to it.

A ledger starts from hypotheses and from facts that are taken on trust. Each further fact follows
from earlier ones: by a step, a chain, a general fact at some values, or an earlier result. A step
comes with the statement that the prover is asked. The ledger refuses it unless every assumption of
that statement is already a fact, and notes that a certificate is owed for it.

A variable is *fixed* once a hypothesis or a trusted fact mentions it. What a step shows of any
other variable holds for all its values. A fact that holds only with high probability is an *event*,
and the conclusion fails with at most the sum of the events' failure probabilities.

A typed formula that this proof gives to a quantity is its only one, also in the results that it
applies to the same names. No formula or typed hypothesis, here or there, has a `general` symbol.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from symbound.kernel.certificate import Certificate
from symbound.kernel.chains import chained
from symbound.kernel.errors import Rejected
from symbound.kernel.instances import Instance, Substitution, as_general, is_integer, is_total
from symbound.kernel.replay import check
from symbound.kernel.results import Result
from symbound.kernel.rules import Evident
from symbound.kernel.stand_ins import Consequence, Definition, with_integrand, with_parts
from symbound.kernel.statements import (
    Condition,
    ForAll,
    Relation,
    Statement,
    applications,
    terms_of,
)
from symbound.kernel.terms import INFINITY, Term, call, number, outside_binders
from symbound.language.trees import Expr

_ZERO = number(0)


class Ledger:
    """The quantities of its proof depend on no `general` symbol, except through their arguments."""

    def __init__(self, general: Sequence[Term] = ()) -> None:
        self.general = tuple(general)
        self._signs: list[Condition] = []
        self._hypotheses: list[Condition] = []
        self._facts: list[ForAll] = []
        self._certain: set[ForAll] = set()  # steps that rest on the hypotheses alone
        self._fixed: set[Term] = set()
        self._events: list[tuple[Condition, Term]] = []
        self._owed: set[frozenset[Statement]] = set()
        self._definitions: dict[str, Definition] = {}
        self._defined_here: set[str] = set()
        self._rivalled: set[str] = set()  # two applied results give these different formulas
        self._letters: set[str] = set()
        self._rests_on_meanings = self._is_on_trust = False
        self._has_setting = self._is_almost_sure = False

    @property
    def definitions(self) -> Mapping[str, Definition]:
        return dict(self._definitions)

    @property
    def hypotheses(self) -> tuple[Condition, ...]:
        return tuple(dict.fromkeys(self._hypotheses))

    @property
    def failure(self) -> Term | None:
        """The sum over the events. One that is used twice counts once."""
        terms = [failure for _, failure in dict.fromkeys(self._events)]
        return call("add", *terms) if len(terms) > 1 else next(iter(terms), None)

    def declare(self, sign: Condition) -> None:
        """A hypothesis that the result leaves out if it is about a quantity that is left out."""
        fact = as_general(sign)
        name, op = fact.conclusion.left, fact.conclusion.op
        is_name = name.is_variable or name.op == "opaque"
        if not is_name or name.args != fact.variables or fact.conclusion.right is not _ZERO:
            raise Rejected("a sign compares a symbol or a quantity with 0")
        earlier = (as_general(each).conclusion for each in self._signs)
        if any(each.left.name == name.name and each.op != op for each in earlier):
            raise Rejected(f"{name.name} is declared with two signs")
        self._signs.append(sign)
        self._suppose(sign)

    def assume(self, hypothesis: Condition) -> None:
        self._hypotheses.append(hypothesis)
        self._suppose(hypothesis)

    def trust(self, claim: Relation, failure: Term | None = None) -> None:
        self._rests_on_meanings = self._is_on_trust = True
        self._has_setting |= bool(applications(claim))
        self._suppose(claim)
        if failure is not None:
            self._add_event(claim, failure)

    def define(self, name: str, definition: Definition) -> None:
        self._defined_here.add(name)
        earlier = self._definitions.setdefault(name, definition)
        if name in self._rivalled or not earlier.agrees_with(definition):
            raise Rejected(
                f"{name} already has another formula in this proof, or in a result that it "
                "applies: declare a second quantity"
            )
        self._mention(definition.letters)

    def take_typed(
        self, claim: Relation, supposed: Iterable[Expr] = (), hypotheses: Iterable[Expr] = ()
    ) -> None:
        """The caller has it proved of the formulas that are defined, from these typed premises.

        `hypotheses` are the ledger's own, with the formulas put in. The others are `supposed`.
        """
        self._mention(name for each in supposed for name in each.names)
        self._refuse_random_arguments(claim, *self._hypotheses)
        self._rests_on_meanings = True
        self._has_setting |= bool(self._letters)
        self._is_almost_sure |= any(each.type.is_random for each in hypotheses)
        self._suppose(claim)

    def deduce(
        self,
        claim: Relation,
        scope: Sequence[Relation],
        statements: Sequence[Statement],
        parts: Mapping[Term, Term],
    ) -> None:
        """The claim holds where `scope` does, by a proof of any one of the statements.

        `parts` gives the terms for which they have stand-ins.
        """
        self._add_step(claim, scope, {each: with_parts(each, parts) for each in statements})

    def bound_integral(self, claim: Relation, statement: Statement) -> None:
        """As `deduce`, for a statement with a stand-in for the integrand of the left side."""
        self._add_step(claim, (), {statement: with_integrand(statement, claim.left)})

    def chain(self, links: Sequence[Relation]) -> Relation:
        self._require(links)
        self._facts.append(as_general(whole := chained(links)))
        return whole

    def specialise(
        self,
        fact: Condition,
        values: Mapping[Term, Term],
        shown: Sequence[Condition],
        scope: Sequence[Relation] = (),
    ) -> ForAll:
        """A general fact at some values. Here and below, its premises must be among `shown`."""
        general = as_general(fact)
        self._require([fact, *shown])
        if not values.keys() <= set(general.variables):
            raise Rejected("a fact takes values only for the variables that it is general in")
        instance = Instance(general.premises, general.conclusion, Substitution(values))
        self._facts.append(found := instance.conclusion(shown, (), scope))
        return found

    def apply(
        self,
        result: Result,
        substitution: Substitution,
        shown: Sequence[Condition],
        meanings: Mapping[str, str],
        variables: tuple[Term, ...] = (),
    ) -> ForAll:
        """An earlier result, for all values of `variables`. The `meanings` are this proof's."""
        if variables and result.failure is not None:
            raise Rejected(
                f"{result.name} may fail at each {variables[0].name}: give it a value, or take all "
                "values at once with proof.union_bound"
            )
        found = self._instance(result, substitution, shown, meanings, variables, ())
        if result.failure is not None:
            failure = substitution.term(result.failure)
            # Where the premises fail, the formula may be negative, and would lower the sum.
            if not self.are_certain(shown) and not self.are_certain(
                [Relation(failure, ">=", _ZERO)]
            ):
                raise Rejected("the failure probability is not shown to be nonnegative")
            self._add_event(found.conclusion, failure)
        return self._adopt(result, substitution, found)

    def unite(
        self,
        result: Result,
        substitution: Substitution,
        shown: Sequence[Condition],
        meanings: Mapping[str, str],
        over: tuple[Term, Term, Term],
        total: Term,
    ) -> ForAll:
        """The union bound: a result at each integer of a range, failing with at most `total`."""
        index, low, high = over
        if index.op != "integer" or index in self._fixed.union(low.free, high.free, total.free):
            raise Rejected("the index of a union bound is an integer that nothing else mentions")
        if result.failure is None:
            raise Rejected(f"{result.name} always holds, so it needs no union bound")
        each = substitution.term(result.failure)
        if total is not call("Sum", each, index, low, high):
            needed = for_equal_shares(each, low, high, total)
            if index in each.free or high is INFINITY or not self.are_certain(needed):
                raise Rejected("the failure probabilities on the range are not shown to add up so")
        at_index = self._instance(result, substitution, shown, meanings, (), range_of(*over), index)
        if not self.are_certain(shown):
            raise Rejected("the premises of a union bound must follow from the hypotheses alone")
        found = ForAll((index,), at_index.premises, at_index.conclusion)
        self._add_event(found, total, low, high)
        return self._adopt(result, substitution, found)

    def conclude(
        self, name: str, claim: Relation, failure: Term | None, meanings: Mapping[str, str]
    ) -> Result:
        self._require([claim])
        if failure is not None:
            _refuse_quantities(failure)
            total = self.failure or _ZERO
            is_the_sum = failure is total and is_total(total)
            if not is_the_sum and not self.are_certain([Relation(total, "<=", failure)]):
                raise Rejected("the failure probabilities are not shown to add up to so little")
        elif self._events:
            raise Rejected("the conclusion rests on a fact that may fail")
        stated = {each.name for each in applications(claim, *self._hypotheses)}
        signs = (e for e in self._signs if all(q.name in stated for q in applications(e)))
        return Result(
            name,
            claim,
            tuple(signs),
            self.hypotheses,
            self.general,
            failure,
            dict(meanings),
            self._rests_on_meanings,
            self._is_on_trust,
            frozenset(self._owed),
            {name: each for name, each in self._definitions.items() if name in stated},
            frozenset(self._letters),
            self._has_setting,
            self._is_almost_sure,
        )

    def holds(self, condition: Condition, scope: Sequence[Relation] = ()) -> bool:
        """Whether it is a fact where `scope` holds, or follows at sight from one."""
        wanted = as_general(condition)
        claim, bound = wanted.conclusion, set(wanted.variables)
        at_hand = {*wanted.premises, *(each for each in scope if bound.isdisjoint(each.free))}
        if claim in self._true(at_hand, bound):
            return True
        if claim.left is claim.right and claim.op in ("==", "<=", ">="):
            # A relation holds only where all its parts have values, but for those under a binder.
            sides = terms_of(*self._true(at_hand, bound))
            if is_total(claim.left) or claim.left in outside_binders(*sides):
                return True
        return not bound and self._is_evident(claim)

    def are_certain(self, facts: Sequence[Condition]) -> bool:
        """Whether these facts are hypotheses, or steps that rest on no event."""
        steps = (as_general(e) for e in facts if e not in self._signs and e not in self._hypotheses)
        return all(ForAll((), each.premises, each.conclusion) in self._certain for each in steps)

    def _true(self, at_hand: set[Relation], bound: set[Term]) -> Iterator[Relation]:
        """What holds where `at_hand` does, whatever the values of the `bound` variables."""
        yield from at_hand
        for fact in self._facts:
            if at_hand.issuperset(fact.premises) and bound.isdisjoint(fact.free):
                yield fact.conclusion

    def _is_evident(self, claim: Relation) -> bool:
        known = tuple(e for e in (*self._signs, *self._hypotheses) if isinstance(e, Relation))
        statement, order = Statement((claim,), known), tuple(range(len(known)))
        try:
            check(Certificate(statement, "proved", (Evident(),), statement.variables, order))
        except Rejected:
            return False
        return True

    def _require(self, conditions: Sequence[Condition], scope: Sequence[Relation] = ()) -> None:
        if not all(self.holds(each, scope) for each in conditions):
            raise Rejected("something is used that the proof has not established")

    def _suppose(self, condition: Condition) -> None:
        self._fixed |= condition.free
        self._facts.append(as_general(condition))

    def _add_step(
        self, claim: Relation, scope: Sequence[Relation], ways: Mapping[Statement, Consequence]
    ) -> None:
        if not ways or any(given != claim for given, _ in ways.values()):
            raise Rejected("the statement of a step does not give its claim")
        conditions = [each for _, needed in ways.values() for each in needed]
        self._require(conditions, scope)
        self._owed.add(frozenset(ways))
        free = claim.free.union(*(each.free for each in scope)) - self._fixed
        self._facts.append(ForAll(tuple(sorted(free, key=repr)), tuple(scope), claim))
        if self.are_certain([e for e in conditions if e not in scope and not _is_trivial(e)]):
            self._certain.add(ForAll((), tuple(scope), claim))

    def _instance(
        self,
        result: Result,
        substitution: Substitution,
        shown: Sequence[Condition],
        meanings: Mapping[str, str],
        variables: tuple[Term, ...],
        scope: Sequence[Relation],
        *indices: Term,
    ) -> ForAll:
        instance = result.at(substitution, (*self.general, *variables, *indices), meanings)
        self._require(shown)
        found = instance.conclusion(shown, variables, scope)
        self._adopt_formulas(result, substitution, meanings)
        if result.is_almost_sure:
            self._guard_almost_sure(result, substitution, shown, found)
        return found

    def _adopt_formulas(
        self, result: Result, substitution: Substitution, meanings: Mapping[str, str]
    ) -> None:
        """At other symbols it is about other things, and its formulas say nothing here."""
        if result.changed(substitution):
            return
        replaced = {e for e in result.quantities if not result.keeps(e, substitution, meanings)}
        for name, definition in result.definitions.items():
            value = substitution.opaques.get(name, name)
            if name not in replaced:
                self._adopt_definition(name, definition)
                self._mention(definition.letters, f" of {result.name}")
            elif isinstance(value, str) or value.op == "opaque":
                here = self._definitions.get(value if isinstance(value, str) else value.name)
                if here and here.agrees_with(definition):
                    replaced.remove(name)
        if not replaced:
            self._mention(result.letters, f" of {result.name}")

    def _adopt_definition(self, name: str, definition: Definition) -> None:
        """Two results may each put one quantity in their own letters. That they agree is trust."""
        if name in self._defined_here:
            self.define(name, definition)
        elif not self._definitions.setdefault(name, definition).agrees_with(definition):
            self._rivalled.add(name)
            self._is_on_trust = True

    def _mention(self, letters: Iterable[str], owner: str = "") -> None:
        self._letters.update(letters)
        if general := [each.name for each in self.general if each.name in self._letters]:
            raise Rejected(
                f"{general[0]} is declared for_all, so no formula, typed hypothesis or dimension"
                f"{owner} may depend on it"
            )

    def _is_random(self, quantity: Term) -> bool:
        found = self._definitions.get(quantity.name)
        return found is not None and found.body.type.is_random

    def _refuse_random_arguments(self, *conditions: Condition) -> None:
        """E[t*Z] at t = Z is Z*E[Z], but putting the formulas in would give E[Z*Z]."""
        for outer in (e for e in applications(*conditions) if e.name in self._definitions):
            if inner := [each for each in applications(*outer.args) if self._is_random(each)]:
                raise Rejected(
                    f"{inner[0].name} is random, so it cannot be an argument of {outer.name}, "
                    "which has a formula"
                )

    def _guard_almost_sure(
        self, result: Result, substitution: Substitution, shown: Sequence[Condition], found: ForAll
    ) -> None:
        """Z <= t bounds E[Z] only if it holds almost surely, and t is not random."""
        needs = f"{result.name} needs its hypotheses on random quantities almost surely"
        if self._events and not self.are_certain(shown):
            raise Rejected(f"{needs}, and here they may rest on a fact that can fail")
        if applications(*(e for e in found.premises if not e.free.isdisjoint(found.variables))):
            raise Rejected(f"{needs}: give a value to {found.variables[0].name}")
        for old, new in substitution.values.items():
            for each in applications(new):
                if each.name not in self._definitions or self._is_random(each):
                    raise Rejected(f"{needs}, at a fixed {old.name}, and {each.name} may be random")

    def _adopt(self, result: Result, substitution: Substitution, found: ForAll) -> ForAll:
        """What the result takes on trust, this proof now does: at these values only."""
        terms = [*result.values(substitution).values(), *substitution.opaques.values()]
        mentioned = set[Term]().union(*(each.free for each in terms if isinstance(each, Term)))
        self._fixed |= mentioned - set(found.variables)
        self._suppose(found)
        self._owed |= result.owed
        self._rests_on_meanings |= result.rests_on_meanings
        self._is_on_trust |= result.is_on_trust
        self._has_setting |= result.has_setting
        self._is_almost_sure |= result.is_almost_sure
        return found

    def _add_event(self, fact: Condition, failure: Term, *limits: Term) -> None:
        _refuse_quantities(failure, *limits)
        self._fixed |= failure.free
        self._events.append((fact, failure))


def range_of(index: Term, low: Term, high: Term) -> tuple[Relation, ...]:
    above = Relation(low, "<=", index)
    return (above,) if high is INFINITY else (above, Relation(index, "<=", high))


def for_equal_shares(each: Term, low: Term, high: Term, total: Term) -> list[Relation]:
    """What must be shown for `total` to cover the same probability at each integer of a range."""
    needed = [Relation(low, "<=", high), Relation(equal_shares(each, low, high), "<=", total)]
    # A range with no integer in it would say nothing of the sign.
    return needed if is_integer(low) or is_integer(high) else [*needed, Relation(each, ">=", _ZERO)]


def equal_shares(each: Term, low: Term, high: Term) -> Term:
    return call("add", high, -low, 1) * each


def _is_trivial(condition: Condition) -> bool:
    """It says that a term has a value, which the term's form shows."""
    if not isinstance(condition, Relation):
        return False
    return condition == Relation(condition.left, "==", condition.left) and is_total(condition.left)


def _refuse_quantities(*terms: Term) -> None:
    if found := applications(*terms):
        raise Rejected(f"a failure probability cannot depend on the quantity {found[0].name}")
