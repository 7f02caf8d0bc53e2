"""Bound the integrals of a line in closed form, as steps for the kernel to judge."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import sympy

from symbound.derivation.closed_forms import ClosedForm, Diverges, closed_form
from symbound.derivation.rewriting import Scope
from symbound.derivation.shapes import (
    NoClosedForm,
    pieces,
    with_falling_logarithms,
    without_rounding,
)
from symbound.derivation.spelling import spell
from symbound.derivation.state import ProofState
from symbound.derivation.vocabulary import numbers_in_front
from symbound.errors import InputError
from symbound.judging.records import Role
from symbound.kernel.statements import Condition, ForAll, Relation, Statement, applications
from symbound.kernel.terms import (
    BINDERS,
    INFINITY,
    MINUS_INFINITY,
    Term,
    call,
    number,
    opaque,
    with_args,
)
from symbound.prover.supervise import settle_within
from symbound.search.request import Hints
from symbound.syntax.from_sympy import SympyReader

_ZERO = number(0)
_SIGNS = {">": 1, "<": -1, "==": 0}
_SECONDS_FOR_A_SIGN = 10.0
_REASON = "entropy integral"


def binders(line: Term) -> list[Term]:
    """The outermost sums and integrals."""
    if line.op in BINDERS:
        return [line]
    return list(dict.fromkeys(each for arg in line.args for each in binders(arg)))


def bound_integrals(state: ProofState, line: Term) -> tuple[Term, list[Condition]]:
    """The line with a closed form for each integral, and the bounds that were added as steps."""
    integrals = [each for each in binders(line) if each.op == "Integral"]
    if not integrals:
        raise InputError(f"there is no integral in {spell(line)}")
    bounds = {each: _Bound.of(state, each).certify() for each in integrals}

    def visit(node: Term) -> Term:
        if node.op in BINDERS or not node.args:
            return bounds[node].right if node in bounds else node
        return with_args(node, tuple(map(visit, node.args)))

    return state.vocabulary.tidy(visit(line)), list(bounds.values())


def convergence(
    state: ProofState, link: Relation, known: Collection[Term]
) -> tuple[list[Condition], Hints]:
    """Help for a link that brings in an integral which does not evidently have a value."""
    doubtful = [
        each
        for each in binders(link.left + link.right)
        if each.op == "Integral" and each not in known
        if not state.is_evident(Relation(each, "==", each))
    ]
    facts: list[Condition] = []
    antiderivatives = []
    for integral in binders(link.right) if doubtful else ():
        try:
            if integral.op == "Integral" and not applications(integral):
                bound = _Bound.of(state, integral)
                if not bound.applies():  # the link does not claim that it does
                    continue
                bound.certify()
                facts.append(Relation(integral, "==", integral))
                antiderivatives.append(bound.hint)
        except Diverges:
            raise
        except NoClosedForm:  # the search may know a way
            continue
    # An integral of a quantity converges because what bounds it does.
    return facts, Hints(antiderivatives=(*antiderivatives,) if applications(*doubtful) else ())


@dataclass(frozen=True)
class _Bound:
    state: ProofState
    integral: Term
    scope: Scope
    body: Term
    index: Term
    smooth: Any  # the integrand without its ceilings
    forms: list[tuple[Any, ClosedForm]]  # each piece, with its closed form

    @classmethod
    def of(cls, state: ProofState, integral: Term) -> _Bound:
        scope, body, index = Scope().enter(state, integral)
        if waiting := [each for each in applications(body) if index in each.free]:
            raise NoClosedForm(f"bound {spell(waiting[0])} first: it has no formula to integrate")
        start, end = integral.args[2:]
        if not {start, end}.isdisjoint((INFINITY, MINUS_INFINITY)):
            raise NoClosedForm("an entropy integral has finite limits")

        def sign(expression: Any) -> int | None:
            return _sign(state, _read(expression))

        if (side := _sign(state, start)) not in (0, 1):
            raise NoClosedForm(
                f"the hypotheses must make the cut-off {spell(start)} positive, or 0"
            )
        x = sympy.Symbol(index.name, positive=True)
        integrand, low, high = (
            state.vocabulary.to_sympy(each, {index.name: x})
            for each in (body, start if side else _ZERO, end)
        )
        smooth = with_falling_logarithms(without_rounding(integrand, x), x)
        try:
            parts = pieces(smooth, x)
        except NoClosedForm as error:
            raise NoClosedForm(f"no closed form is known for {spell(integral)}: {error}") from None
        forms = [(each.at(x), closed_form(each, x, low, high, sign)) for each in parts]
        return cls(state, integral, scope, body, index, smooth, forms)

    @property
    def hint(self) -> tuple[Term, Term]:
        return self.index, self._total("antiderivative")

    def applies(self) -> bool:
        """Whether its limits are in order and its integrand is not negative."""
        state, (low, high) = self.state, self.integral.args[2:]
        needs = (
            (Relation(low, "<=", high), ()),
            (Relation(_ZERO, "<=", self.body), self.scope.ranges),
        )
        return all(
            state.is_evident(claim) or _is_proved(state.statement(claim, scope))
            for claim, scope in needs
        )

    def certify(self) -> Relation:
        """Many easy steps, each with few facts, since one hard step might stay undecided."""
        state, index = self.state, self.index
        in_order = Relation(self.integral.args[2], "<=", self.integral.args[3])
        if not state.ledger.holds(in_order):
            state.require(in_order, f"{_REASON}: the order of its limits")
        majorant = self._majorise()
        self._inside(_ZERO, self.body)
        # The integrand lies between 0 and the majorant, and nothing else about it matters.
        integrand = opaque("_integrand", index)
        given: list[Condition] = [
            ForAll((index,), self.scope.ranges, Relation(smaller, "<=", larger))
            for smaller, larger in pairwise((_ZERO, integrand, majorant))
        ]
        value, dropped = self._total("value"), self._total("dropped")
        if dropped is not _ZERO:
            given.append(
                state.require(Relation(_ZERO, "<=", dropped), _REASON, role=Role.DETAIL).claim
            )
        general = call("Integral", integrand, index, *self.integral.args[2:])
        return state.require(
            Relation(self.integral, "<=", value),
            _REASON,
            given=given,
            hints=Hints(antiderivatives=(self.hint,)),
            for_any_integrand=Relation(general, "<=", value),
        ).claim

    def _majorise(self) -> Term:
        """A term that the steps show to be at least the integrand, throughout the range."""
        smooth, parts = _read(self.smooth), [_read(piece) for piece, _ in self.forms]
        majorants = [_read(form.majorant) for _, form in self.forms]
        facts = [self._inside(*pair) for pair in pairwise((self.body, smooth, _sum(parts)))]
        for part, majorant, (_, form) in zip(parts, majorants, self.forms, strict=True):
            lemmas: list[Relation | None] = []
            for smaller, larger in form.lemmas:
                lemmas.append(self._inside(_read(smaller), _read(larger), lemmas))
            facts.append(self._inside(part, majorant, lemmas))
        self._inside(self.body, _sum(majorants), facts, [self.body, smooth, *parts, *majorants])
        return _sum(majorants)

    def _total(self, part: str) -> Term:
        return _read(sympy.Add(*(getattr(form, part) for _, form in self.forms)))

    def _inside(
        self,
        smaller: Term,
        larger: Term,
        facts: Collection[Relation | None] = (),
        opaque_parts: Sequence[Term] = (),
    ) -> Relation | None:
        """A step about each point of the range. There is none if the sides are the same."""
        if smaller is larger:
            return None
        claim, given = Relation(smaller, "<=", larger), [each for each in facts if each]
        if claim not in given:
            self.state.require(
                claim,
                _REASON,
                role=Role.DETAIL,
                given=given,
                scope=self.scope.ranges,
                opaque=opaque_parts,
            )
        return claim


def _sum(terms: Sequence[Term]) -> Term:
    return call("add", *terms) if len(terms) > 1 else terms[0]


def _read(expression: Any) -> Term:
    return SympyReader().term(numbers_in_front(sympy.S(expression)))


def _sign(state: ProofState, term: Term) -> int | None:
    cases = {sign: Relation(term, op, _ZERO) for op, sign in _SIGNS.items()}
    for sign, case in cases.items():
        if state.is_evident(case):
            return sign
    for sign, case in cases.items():
        if _is_proved(state.statement(case)):
            return sign
    return None


def _is_proved(statement: Statement) -> bool:
    return settle_within(statement, _SECONDS_FOR_A_SIGN).verdict in ("proved", "vacuous")
