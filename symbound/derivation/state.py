"""What a proof has assumed and done so far, and the statement that each new step must meet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import sympy

from symbound.derivation.opaque_parts import with_opaque_parts
from symbound.derivation.places import caller
from symbound.derivation.quantities import as_variables
from symbound.derivation.records import (
    Citation,
    Derivation,
    Fact,
    FormalUse,
    Heading,
    ProofStep,
    Supposition,
    Trust,
)
from symbound.derivation.sentences import Sentence
from symbound.derivation.vocabulary import Vocabulary
from symbound.errors import InputError
from symbound.judging.records import Role, ScalarObligation, Span
from symbound.kernel.errors import Rejected
from symbound.kernel.instances import with_opaques
from symbound.kernel.ledger import Ledger
from symbound.kernel.normal import against_zero, normal
from symbound.kernel.replay import context_of
from symbound.kernel.statements import (
    Condition,
    ForAll,
    Relation,
    Statement,
    applications,
    terms_of,
)
from symbound.kernel.terms import Term, number, variable
from symbound.language.trees import Expr
from symbound.search.request import Hints
from symbound.syntax.from_sympy import SympyReader
from symbound.tex.sources import Place

_NO_HINTS = Hints()
_ABSURD = Relation(number(1), "<=", number(0))


class ProofState:
    def __init__(
        self, heading: Heading, general: Sequence[Any], look_up: Callable[..., Derivation]
    ) -> None:
        self.heading = heading
        self.look_up = look_up  # the derivation of an earlier result
        self.ledger = Ledger([SympyReader().term(each) for each in general])
        self.vocabulary = Vocabulary(self.ledger.declare)
        for each in general:
            self.vocabulary.term(each)
        self.steps: list[ProofStep] = []
        self.citations: list[Citation] = []
        self.premises: list[Supposition] = []
        self.uses: list[Derivation] = []
        self.taken: list[Relation] = []  # what this proof itself cites or tests
        # The words on which its trusted facts hold; apart, those of results applied to other names.
        self.suppositions: list[Supposition] = []
        self.renamed_suppositions: list[Supposition] = []
        self.written: list[Any] = []  # the hypotheses in SymPy, with those that are typed
        self.formulas: list[Sentence] = []  # what its own typed steps suppose
        self.declarations: dict[Sentence, Any] = {}  # those of them that a symbol says of itself
        self.supposed: set[Expr] = set()  # the premises among them, which may print alike
        self.letters: dict[str, Any] = {}  # SymPy's object for each name in its typed steps
        self.formal_uses: list[FormalUse] = []
        # What this proof has handed out; nothing else is accepted. A chain with no link has None.
        self.established: dict[object, Fact | None] = {}
        self.is_open = True
        self._support: list[ProofStep] = []  # the steps that prepare the next link

    @property
    def known(self) -> list[Condition]:
        return list(dict.fromkeys([*self.vocabulary.signs, *self.ledger.hypotheses]))

    def require_open(self) -> None:
        if not self.is_open:
            raise InputError(f"the proof of {self.heading.name} is over: apply it as a result")

    def require(
        self,
        claim: Relation,
        reason: str,
        *,
        role: Role = Role.SIDE,
        given: Sequence[Condition] = (),
        scope: tuple[Relation, ...] = (),
        hints: Hints = _NO_HINTS,
        facts: Sequence[Fact] = (),
        trust: Trust | None = None,
        opaque: Sequence[Term] = (),
        for_any_integrand: Relation | None = None,
        place: Place | None = None,
    ) -> ProofStep:
        """Add a step. The ledger refuses it unless all that is `given` is established.

        That comes of `facts`, or of the steps since the last link. The prover may be asked
        something more general: with some parts `opaque`, or the claim `for_any_integrand`.
        """
        asked, conditions, parts = with_opaque_parts(opaque, for_any_integrand or claim, given)
        statement = self.statement(asked, [*scope, *conditions])
        whole = self.whole(asked, [*scope, *conditions]) if statement.is_concrete else None
        if for_any_integrand:
            self.ledger.bound_integral(claim, statement)
        else:
            parts |= self._quantities_behind(statement, claim)
            self.ledger.deduce(claim, scope, [statement, whole] if whole else [statement], parts)
        step = ProofStep(
            Span.at(place or caller()),
            role,
            claim,
            reason,
            ScalarObligation(statement, hints, whole),
            scope,
            uses=tuple(each.origin for each in facts if each.origin),
            needs=(*(link for each in facts for link in each.links), *self._support)
            if given
            else (),
            trust=trust,
        )
        if role is Role.LINK:
            self._support = []
        else:
            step = next((each for each in self.steps if _is_repeat(step, each)), step)
            self._support.append(step)
        if step not in self.steps:
            self.steps.append(step)
        return step

    def show_citation(self, fact: Fact, instance: Condition) -> None:
        """If the fact is a cited result, add a step that shows how it is used."""
        if fact.origin is None or (trust := fact.origin.trust) is None:
            return
        scope = instance.premises if isinstance(instance, ForAll) else ()
        cited = instance.conclusion if isinstance(instance, ForAll) else instance
        left, right = map(self.vocabulary.tidy, terms_of(cited))
        claim, uses = Relation(left, cited.op, right), (fact.origin,)
        span = Span.at(caller())
        self.steps.append(
            ProofStep(span, Role.CITATION, claim, fact.reason, scope=scope, uses=uses, trust=trust)
        )

    def statement(self, claim: Relation, given: Sequence[Condition] = ()) -> Statement:
        """Free of quantities wherever it can be, since only then can a witness refute it."""
        asked = claim if applications(*given) else self._without_idle_quantities(claim)
        known = self.known if applications(asked, *given) else self._plainly_known(claim)
        return statement_of(asked, [*_bearing_on([asked, *given], known), *given])

    def whole(self, claim: Relation, given: Sequence[Condition] = ()) -> Statement | None:
        """With every hypothesis that bears on it, if a witness cannot be held to some of them."""
        bearing = _bearing_on([claim, *given], self.known)
        plain = self._plain_forms(claim)
        is_short = any(each not in plain for each in bearing)
        return statement_of(claim, [*bearing, *given]) if is_short else None

    def consistency(self) -> ProofStep:
        """Asks whether the hypotheses prove something absurd."""
        asked = ScalarObligation(statement_of(_ABSURD, self._plainly_known(_ABSURD)))
        reason = "the hypotheses contradict each other"
        return ProofStep(Span.at(self.heading.place), Role.HYPOTHESES, _ABSURD, reason, asked)

    def is_evident(self, claim: Relation) -> bool:
        """Whether signs and ranges show it. This guides a computation, and justifies no step."""
        term, op = against_zero(claim)
        try:
            context = context_of(replace(self.statement(claim), general=()), ())
            return context.shows(normal(context, term), op)
        except Rejected:
            return False

    def _quantities_behind(self, statement: Statement, claim: Relation) -> dict[Term, Term]:
        """For each variable of the statement that stands for a quantity, that quantity."""
        relations = [claim, *(each for each in self.known if isinstance(each, Relation))]
        found = {variable(each.name): each for each in reversed(applications(*relations))}
        return {name: each for name, each in found.items() if name in statement.free}

    def _plainly_known(self, claim: Relation) -> list[Condition]:
        return list(self._plain_forms(claim).values())

    def _plain_forms(self, claim: Relation) -> dict[Condition, Condition]:
        """The hypotheses that a witness can be held to, with variables for their quantities."""
        names = as_variables([claim, *(each for each in self.known if isinstance(each, Relation))])
        forms = {
            each: with_opaques(each, names) if isinstance(each, Relation) else each
            for each in self.known
        }
        return {each: form for each, form in forms.items() if not applications(form)}

    def _without_idle_quantities(self, claim: Relation) -> Relation:
        """A quantity that cancels, like the empirical risk on both sides, may be any number."""
        names = as_variables([claim])
        general = with_opaques(claim, names)
        if not names or applications(general):
            return claim
        local = {name: sympy.Dummy(real=True) for name in names}
        left, right = (self.vocabulary.to_sympy(side, local) for side in terms_of(general))
        difference = left - right
        if difference.has(*local.values()):
            difference = sympy.expand_mul(difference)
        return claim if difference.has(*local.values()) else general


def _is_repeat(step: ProofStep, earlier: ProofStep) -> bool:
    same = (step.claim, step.scope, step.statement) == (
        earlier.claim,
        earlier.scope,
        earlier.statement,
    )
    return same and earlier.role is not Role.CITATION


def _names(item: Condition) -> set[str]:
    return {each.name for each in (*item.free, *applications(item))}


def _bearing_on(goals: Sequence[Condition], known: Sequence[Condition]) -> list[Condition]:
    """Leave out hypotheses about other things, so that a witness names only what matters."""
    reached = set[str]().union(*map(_names, goals))
    while more := set[str]().union(*(n for n in map(_names, known) if n & reached)) - reached:
        reached |= more
    return [each for each in known if _names(each) <= reached]


def statement_of(claim: Relation, conditions: Sequence[Condition]) -> Statement:
    distinct = list(dict.fromkeys(conditions))
    return Statement(
        (claim,),
        tuple(each for each in distinct if isinstance(each, Relation)),
        tuple(each for each in distinct if isinstance(each, ForAll)),
    )
