"""The rules of typed proofs. Each is given the facts that are known and a claim, and names the
claims that its subproofs must establish. A fact is cited by what it says.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from inspect import signature

from symbound.kernel.certificate import Certificate
from symbound.kernel.errors import Rejected
from symbound.kernel.replay import check
from symbound.kernel.statements import OPPOSITE, Statement
from symbound.kernel.typed.abstraction import Abstraction
from symbound.kernel.typed.binding import body_at, has_value, require_no_dimension
from symbound.kernel.typed.drawing import Draw
from symbound.kernel.typed.expanding import (
    all_partial_parts,
    expanded,
    guarantees,
    hidden_parts,
    is_arithmetic,
    partial_parts,
)
from symbound.kernel.typed.laws import LAWS
from symbound.kernel.typed.laws.extrema import EXTREMA
from symbound.kernel.typed.laws.norms import quadratic
from symbound.kernel.typed.laws.sums import exists
from symbound.kernel.typed.laws.table import TWO, Instance, apart, binder, throughout
from symbound.kernel.typed.logic import consequences, requirements
from symbound.kernel.typed.normal import Normaliser, under
from symbound.kernel.typed.quantities import has_one_value, is_averaged, is_whole_range
from symbound.kernel.typed.renaming import is_renaming
from symbound.kernel.typed.sequents import Sequent, TypedRule
from symbound.kernel.typed.specialising import Specialise
from symbound.language.matching import shifted, with_offsets_added
from symbound.language.trees import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Variable,
    substitute,
    subtrees,
)
from symbound.language.types import VECTOR, Kind, Type

_CONTINUOUS = ("<=", ">=", "==", "add", "neg", "mul", "Abs", "Max", "Min", "exp")
_ACCUMULATED = ("Sum", "Product", "Integral")


@dataclass(frozen=True)
class Assumption(TypedRule):
    """The claim is one of the facts."""

    fact: Expr

    @property
    def cites(self) -> tuple[Expr, ...]:
        return (self.fact,)

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        if goal.claim != self.fact or not has_one_value(goal.claim):
            raise Rejected("the claim is not that fact, or need not mean the same each time")
        return []


@dataclass(frozen=True)
class Arithmetic(TypedRule):
    """The scalar kernel proves the abstraction of the claim from that of some facts.

    Their quantities are first put in normal form under the equations. Or else they are left as
    written, and what stands under a sum is taken for unknown functions of its index.
    """

    facts: tuple[Expr, ...]
    equations: tuple[Expr, ...]
    is_termwise: bool
    certificate: Certificate

    @property
    def cites(self) -> tuple[Expr, ...]:
        return (*self.facts, *self.equations)

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        normaliser = under(self.equations, goal.is_local)
        if self.is_termwise:
            if goal.is_derived and any(e.op in _ACCUMULATED for e in subtrees(*self.facts)):
                raise Rejected("the terms of a sum are not known to have values")
            statement = Abstraction(is_termwise=True).statement(self.facts, goal.claim)
        else:
            statement = scalar_statement(self.facts, goal.claim, normaliser)
        certificate = self.certificate
        is_proof = certificate.verdict in ("proved", "vacuous")
        if not is_proof or not is_renaming(certificate.statement, statement):
            raise Rejected("the certificate does not prove the abstraction of the claim")
        check(certificate)
        parts = unshown_parts(self.facts, self.equations, goal.claim, normaliser, goal.valued)
        return [goal.claiming(Apply("==", each, each)) for each in parts]


def scalar_statement(facts: Sequence[Expr], claim: Expr, normaliser: Normaliser) -> Statement:
    claims = requirements(claim)
    ranges = dict.fromkeys(e for each in (*claims, *facts) for e in guarantees(each, normaliser))
    given = [*(expanded(each, normaliser) for each in facts), *ranges]
    return Abstraction().statement(given, Apply("and", *(expanded(e, normaliser) for e in claims)))


def unshown_parts(
    facts: Sequence[Expr],
    equations: Sequence[Expr],
    claim: Expr,
    normaliser: Normaliser,
    valued: frozenset[Expr],
) -> list[Expr]:
    """What comes out of a quantity, may have no value, and is not known to have one."""
    claims, cited = requirements(claim), (*facts, *equations)
    known = {part for each in cited for part in partial_parts(each)}
    known |= {part for each in cited if each in valued for part in all_partial_parts(each)}
    plain = under()
    own = [part for each in claims for part in hidden_parts(each, plain) if part not in known]
    known |= {e for each in (*known, *own) for e in partial_parts(normaliser.normal(each))}
    rewritten = (part for each in (*claims, *facts) for part in hidden_parts(each, normaliser))
    return list(dict.fromkeys((*own, *(each for each in rewritten if each not in known))))


@dataclass(frozen=True)
class Parts(TypedRule):
    """Prove each part of a conjunction, or each end of a range."""

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        return [goal.claiming(each) for each in requirements(goal.claim)]


@dataclass(frozen=True)
class Lemma(TypedRule):
    """Prove a formula, then use it."""

    formula: Expr

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        require_no_dimension(self.formula)
        return [goal.claiming(self.formula), goal.given(self.formula)]


@dataclass(frozen=True)
class Instantiate(TypedRule):
    """Prove the conditions of a general fact at these values, then use its conclusion there."""

    fact: Expr
    values: tuple[Expr, ...]

    @property
    def cites(self) -> tuple[Expr, ...]:
        return (self.fact,)

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        conditions, conclusion = instance(self.fact, self.values)
        is_by_chance = any(each.type.is_random for each in conditions)
        if goal.is_local and is_by_chance and is_averaged(conclusion):
            raise Rejected("the conditions are known at one outcome only")
        return [*map(goal.claiming, conditions), goal.given(conclusion)]


def instance(fact: Expr, values: Iterable[Expr]) -> Instance:
    """At one value for each quantifier."""
    conditions: list[Expr] = []
    ahead, may_be_beyond = iter(values), False
    while fact.op in ("forall", "implies"):
        if not isinstance(fact, Bind):
            conditions += requirements(with_offsets_added(fact.args[0]))
            fact = fact.args[1]
            continue
        if (value := next(ahead, None)) is None:
            raise Rejected("a quantifier has no value")
        # "For all t" with no range is said of the t that occur, and need not reach t - 1 or 0.
        is_moved = value.type.is_number and value.op in ("add", "number", "neg")
        may_be_beyond |= fact.domain.op == "everything" and is_moved
        own, fact = body_at(fact, value)
        conditions += own
    conclusion = with_offsets_added(fact)
    if may_be_beyond:
        conditions += (e for each in consequences(conclusion) for e in has_value(each))
    return Instance(conditions, conclusion)


@dataclass(frozen=True)
class Use(TypedRule):
    """Prove the conditions of a law at these terms, then use its conclusion."""

    law: str
    terms: tuple[Expr, ...]

    def instance(self) -> Instance:
        if self.law not in LAWS:
            raise Rejected(f"there is no law {self.law!r}")
        statement = LAWS[self.law].statement
        try:
            signature(statement).bind(*self.terms)
        except TypeError:
            raise Rejected("the law takes another number of terms") from None
        if any(each.op == "given" for each in self.terms):
            raise Rejected("a condition stands outside its expectation")
        conditions, conclusion = statement(*self.terms)
        if not has_one_value(conclusion):
            raise Rejected("a term need not mean the same each time")
        defined = (e for each in consequences(conclusion) for e in has_value(each))
        return Instance([*conditions, *dict.fromkeys(defined)], conclusion)

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        conditions, conclusion = self.instance()
        draws = self.law == "termwise" and self.terms[1].op == "mean"
        if goal.is_local and (LAWS[self.law].averages or draws):
            raise Rejected("the facts are known at one outcome only")
        return [*map(goal.claiming, conditions), goal.given_with_values(conclusion)]


@dataclass(frozen=True)
class Introduce(TypedRule):
    """Prove an implication under its condition, or a general claim for a new variable.

    An order of matrices is such a claim, about their quadratic forms.
    """

    variable: Variable | None = None

    @property
    def brings_in(self) -> Variable | None:
        return self.variable

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        claim, variable = goal.claim, self.variable
        if claim.op == "implies":
            return [goal.supposing(claim.args[0]).claiming(claim.args[1])]
        if variable is None:
            raise Rejected("the claim is no implication")
        goal.require_fresh(variable)
        are_matrices = all(e.type.kind is Kind.MATRIX or e == ZERO for e in claim.args)
        if claim.op == "preceq" and are_matrices and variable.type == VECTOR:
            return [goal.claiming(Apply("<=", *(quadratic(e, variable) for e in claim.args)))]
        if not isinstance(claim, Bind) or claim.op != "forall":
            raise Rejected("the claim is not general")
        if variable.type != claim.variable.type:
            raise Rejected("the new variable has another type")
        return [goal.supposing(Apply("in", variable, claim.domain)).claiming(claim.at(variable))]


@dataclass(frozen=True)
class Cases(TypedRule):
    """A comparison of numbers holds, or its opposite does. So does an event, or its complement."""

    condition: Expr

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        condition = self.condition
        if condition.type.kind is not Kind.PROPOSITION or not has_one_value(condition):
            raise Rejected("the condition does not hold or fail once and for all")
        require_no_dimension(condition)
        if any(each.op == "implies" for each in subtrees(condition)):
            raise Rejected("an implication may be about all outcomes, and so makes no case")
        is_comparison = condition.op in OPPOSITE and all(e.type.is_number for e in condition.args)
        opposite = (
            Apply(OPPOSITE[condition.op], *condition.args)
            if is_comparison
            else Apply("not", condition)
        )
        exist = [goal.claiming(e) for each in consequences(condition) for e in has_value(each)]
        flag = Apply("indicator", condition)
        cases = ((condition, Apply("==", flag, ONE)), (opposite, Apply("==", flag, ZERO)))
        return [*exist, *(goal.supposing(*each) for each in cases)]


@dataclass(frozen=True)
class Attain(TypedRule):
    """Name a point at which a maximum or a minimum is attained."""

    extremum: Expr
    point: Variable

    @property
    def brings_in(self) -> Variable:
        return self.point

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        own, inside, value = _at_new_point(goal, self.extremum, self.point)
        if own.op in ("sup", "inf") and not is_whole_range(own.domain):
            raise Rejected("a supremum need not be attained")
        conditions = [*exists(own), *has_value(throughout(own, own.body))]
        claim = _replaced(goal.claim, own, value, lambda e: e.op in OPPOSITE or is_arithmetic(e))
        there = goal.given(inside, Apply("==", own, value)).claiming(claim)
        return [*map(goal.claiming, conditions), there]


@dataclass(frozen=True)
class Approach(TypedRule):
    """What holds of all the values holds of their supremum, if it is closed under limits."""

    extremum: Expr
    point: Variable

    @property
    def brings_in(self) -> Variable:
        return self.point

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        own, inside, value = _at_new_point(goal, self.extremum, self.point)

        def is_continuous(part: Expr) -> bool:
            is_scaled = part.op == "div" and own not in subtrees(part.args[1])
            return part.op in _CONTINUOUS or is_scaled or (part.op == "pow" and part.args[1] == TWO)

        claim = _replaced(goal.claim, own, value, is_continuous)
        return [*map(goal.claiming, exists(own)), goal.given(inside).claiming(claim)]


@dataclass(frozen=True)
class Optimum(TypedRule):
    """An extremum is the value at a point than which none is better. So it is finite."""

    extremum: Expr
    value: Expr

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        own = apart(binder(self.extremum, *EXTREMA), self.value)
        if own.type.is_random or self.value.type.is_random or not own.type.is_number:
            raise Rejected("the extremum is no fixed number")
        conditions, best = body_at(own, self.value)
        if not has_one_value(best):
            raise Rejected("the value need not be the same each time")
        is_best = Apply("<=" if own.op in ("sup", "max") else ">=", own.body, best)
        claim = _replaced(goal.claim, own, best, lambda e: e.op in OPPOSITE or is_arithmetic(e))
        return [*map(goal.claiming, (*conditions, throughout(own, is_best), claim))]


def _replaced(expr: Expr, old: Expr, new: Expr, enters: Callable[[Expr], bool]) -> Expr:
    if expr == old:
        return new
    if isinstance(expr, Apply) and all(e.type.is_number for e in expr.args) and enters(expr):
        return Apply(expr.op, *(_replaced(each, old, new, enters) for each in expr.args))
    return expr


def _at_new_point(goal: Sequent, extremum: Expr, point: Variable) -> tuple[Bind, Expr, Expr]:
    own = binder(extremum, *EXTREMA)
    goal.require_fresh(point, own)
    if point.type != own.variable.type.random(own.type.is_random) or not own.type.is_number:
        raise Rejected("the point has another type")
    if not has_one_value(own):
        raise Rejected("the extremum may be infinite")
    return own, Apply("in", point, own.domain), body_at(own, point)[1]


@dataclass(frozen=True)
class Induction(TypedRule):
    """Induction on an integer variable of the claim, from `start` up to its value."""

    variable: Variable
    start: Expr
    index: Variable

    @property
    def brings_in(self) -> Variable:
        return self.index

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        variable, start, index = self.variable, self.start, self.index
        goal.require_fresh(index)
        require_no_dimension(goal.claim)
        if not all(_is_count(each.type) for each in (variable, start, index)):
            raise Rejected("induction runs over integers")
        if variable in start.free or index.name in start.names | variable.names:
            raise Rejected("the start depends on the variable or on the index")

        def claim(at: Expr) -> Expr:
            return with_offsets_added(substitute(goal.claim, {variable: at}))

        between = (Apply(">=", index, start), Apply("<", index, variable))
        return [
            goal.claiming(Apply(">=", variable, start)),
            goal.claiming(claim(start)),
            goal.given(*between, claim(index)).claiming(claim(shifted(index, 1))),
        ]


def _is_count(type_: Type) -> bool:
    return type_.kind is Kind.INTEGER and not type_.is_random


RULES = (
    Assumption,
    Arithmetic,
    Parts,
    Lemma,
    Instantiate,
    Use,
    Introduce,
    Cases,
    Attain,
    Approach,
    Optimum,
    Induction,
    Specialise,
    Draw,
)
