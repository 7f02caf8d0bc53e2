"""What the function of a theorem works with."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import sympy

from symbound.derivation.chain import Chain, establish, facts_of
from symbound.derivation.constants import traced
from symbound.derivation.places import blaming, caller
from symbound.derivation.records import (
    Citation,
    Conclusion,
    Derivation,
    Fact,
    ProofStep,
    Supposition,
    Trust,
)
from symbound.derivation.sources import Source
from symbound.derivation.spelling import spell
from symbound.derivation.state import ProofState, statement_of
from symbound.derivation.suppositions import with_suppositions
from symbound.derivation.theorems import Declared, Theorem
from symbound.derivation.trials import LemmaTest, PlannedTest
from symbound.derivation.typed_steps import shown
from symbound.derivation.unions import union
from symbound.derivation.vocabulary import symbols_of
from symbound.errors import InputError
from symbound.judging.records import Role, ScalarObligation, Span
from symbound.kernel.statements import ForAll, Relation, applications
from symbound.kernel.terms import Term, number, opaque
from symbound.syntax.from_typed_sympy import is_typed
from symbound.syntax.reader import listed


class Proof:
    """State the hypotheses with `assume`, then return what `chain` or `cite` establishes."""

    def __init__(self, state: ProofState) -> None:
        self._state = state
        self._cited: dict[Chain, Citation] = {}

    def assume(self, *hypotheses: Any, for_all: Any = (), where: Any = ()) -> Fact | None:
        """Add hypotheses to the result. Whoever applies it must prove them.

        With `for_all`, they hold at all values of those symbols that meet `where` and the symbols'
        declared signs. A single hypothesis is returned, for use as `by=`. One on vectors, sequences
        or random values serves `show`, and is supposed by each result that rests on it.
        """
        state = self._state
        state.require_open()
        if state.steps:
            raise InputError("hypotheses come before the first step")
        bound = symbols_of(for_all)
        if any(map(is_typed, hypotheses)) and (bound or listed(where)):
            raise InputError("a general hypothesis on vectors or sequences is written with ForAll")
        if not bound:
            state.written += [each for each in hypotheses if each is not sympy.true]
        hypotheses = tuple(each for each in hypotheses if not is_typed(each))
        relations, variables, signs = state.vocabulary.relations(hypotheses, bound)
        limits = state.vocabulary.relations(listed(where), bound)[0]
        if limits and not bound:
            raise InputError("where= limits the symbols of for_all=, and there are none")
        conditions = (*signs, *limits)
        for each in relations:
            state.ledger.assume(ForAll((*variables,), conditions, each) if bound else each)
        if len(relations) != 1:
            return None
        constants = traced((), relations[0].right, "hypothesis") if applications(*relations) else ()
        fact = Fact(relations[0], "the hypothesis", (*variables,), conditions, constants=constants)
        state.established[fact] = fact
        return fact

    def chain(self, line: Any) -> Chain:
        """Begin a chain at this expression."""
        self._state.require_open()
        first = self._state.vocabulary.term(line)
        chain = Chain(self._state, Relation(first, "==", first))
        self._state.established[chain] = None
        return chain

    def cite(
        self,
        claim: Any,
        *premises: str,
        source: Source | None = None,
        using: Any = (),
        failure: Any = None,
        compared: str = "",
    ) -> Chain:
        """Take a relation on trust, under the hypotheses. Every result that uses it says so.

        Args:
            claim: the relation. The chain that is returned ends at its right side.
            premises: what else it needs, in words. `{name}` stands for that symbol or quantity,
                and is printed with the value that it is given.
            source: where it is proved, if that is not the source of the theorem.
            using: results on which the cited proof rests.
            failure: it holds only with probability at least `1 - failure`.
            compared: the text that you compared it with, such as "Theorem 3.3 of the source".
        """
        state = self._state
        source = source or state.heading.source
        if not isinstance(source, Source):
            raise InputError("a citation needs source=Source(authors, title, year)")
        if not isinstance(compared, str):
            raise InputError("compared says in words what the statement was compared with")
        chain = self._take(claim, premises, using, source, None, failure)
        self._cited[chain] = replace(self._cited[chain], compared=compared)
        return chain

    def test(self, claim: Any, test: LemmaTest, *premises: str, using: Any = ()) -> Chain:
        """Take a relation on trust if it survives a test, which runs whenever it is checked.

        The test is given the relation and the hypotheses as they are stated here. The other
        arguments are as in `cite`.
        """
        if not isinstance(test, LemmaTest):
            raise InputError(f"expected a test, not a value of type {type(test).__name__}")
        return self._take(claim, premises, using, self._state.heading.source, test)

    def show(self, claim: Any, *moves: Any, where: Any = None, legend: Any = ()) -> Chain:
        """Prove a relation with norms, maxima or expectations in it, as a step of a paper is.

        Args:
            claim: the relation. The chain that is returned ends at its right side.
            moves: an outline of the proof. With none, it is left to the search.
            where: the formula of each quantity in the claim, as a `Lambda` if it has arguments.
            legend: sentences that say what the letters of the formulas stand for.
        """
        self._state.require_open()
        return shown(self._state, claim, moves, {} if where is None else where, legend)

    def union_bound(self, result: Any, *, over: tuple[Any, Any, Any]) -> Fact:
        """A result that may fail, for all integers of a range at once, as in `over=(k, 1, n)`.

        Its failure probabilities add up. What is returned can be applied at any index of the
        range, even at a quantity that depends on the sample.
        """
        self._state.require_open()
        return union(self._state, result, over)

    def _take(
        self,
        claim: Any,
        premises: tuple[str, ...],
        using: Any,
        source: Source | None,
        test: LemmaTest | None,
        failure: Any = None,
    ) -> Chain:
        state, heading = self._state, self._state.heading
        state.require_open()
        if not all(isinstance(each, str) for each in premises):
            raise InputError("the premises of cite are words: give relations to proof.assume")
        if any(map(is_typed, state.written)):  # whoever applied the result would not prove it
            raise InputError(
                "a result that cites or tests takes no hypothesis on vectors, sequences or random "
                "values: give it as a premise in words"
            )
        relation = state.vocabulary.claim(claim)
        trust: Trust = "cited" if test is None else "tested"
        # With no quantity in it, it is a claim about numbers, and a witness can show it false.
        obligation = None
        if not applications(relation):
            obligation = ScalarObligation(state.statement(relation), whole=state.whole(relation))
        step = ProofStep(
            Span.at(caller()),
            Role.CITATION,
            relation,
            f"from {source.authors}" if source and test is None else "",
            obligation,
            uses=tuple(each.origin for each in facts_of(state, using) if each.origin),
            trust=trust,
            test=None if test is None else PlannedTest(test, statement_of(relation, state.known)),
            source=source if test is None else None,
        )
        state.steps.append(step)
        state.taken.append(relation)
        in_words = [Supposition(heading.name, self._parts(each)) for each in premises]
        state.premises += in_words
        state.suppositions += in_words
        state.ledger.trust(relation, None if failure is None else state.vocabulary.term(failure))
        reason = "the citation above" if test is None else "the tested fact above"
        chain = establish(state, (step,), reason, traced((), relation.right, heading.name))
        name = f"{heading.name}: {spell(relation)}"
        self._cited[chain] = Citation(name, heading.title, source, trust)
        return chain

    def _parts(self, premise: str) -> tuple[str | Term, ...]:
        vocabulary = self._state.vocabulary
        names = {f"{{{n}}}": vocabulary.variables.get(n) or opaque(n) for n in vocabulary.declared}
        return tuple(names.get(part, part) for part in re.split(r"(\{\w+\})", premise) if part)

    def _failure(self, declared: Any) -> Term | None:
        """What the result declares, with a step to justify it; or else the sum, if there is one."""
        state = self._state
        if declared is None and state.ledger.failure is None:
            return None
        total = state.ledger.failure or number(0)
        stated = (
            state.vocabulary.tidy(total) if declared is None else state.vocabulary.term(declared)
        )
        if stated is not total or total.args:
            reason = "the failure probabilities, added up"
            state.require(Relation(total, "<=", stated), reason, place=state.heading.place)
        return stated

    def _conclude(self, chain: object, declared: Declared) -> Derivation:
        state, vocabulary = self._state, self._state.vocabulary
        if not isinstance(chain, Chain) or (fact := state.established.get(chain)) is None:
            raise InputError(
                f"{state.heading.name} must return what it establishes: a chain of this proof "
                "with at least one link, proof.show(...) or proof.cite(...)"
            )
        cited = list(self._cited.values())
        is_citation = list(self._cited) == [chain]
        if is_citation:
            cited = [replace(cited[0], name=state.heading.name)]
        failure = self._failure(declared.failure)

        def concluded(fact: Fact) -> Conclusion:
            name, meanings = state.heading.name, vocabulary.meanings
            return Conclusion(
                state.ledger.conclude(name, fact.claim, failure, meanings), fact.constants
            )

        stated = {each.name for each in applications(fact.claim, *state.ledger.hypotheses)}
        beneath = {name: text for each in state.uses for name, text in each.meanings.items()}
        derivation = Derivation(
            heading=state.heading,
            conclusion=concluded(fact),
            variables=dict(vocabulary.variables),
            declared={name: vocabulary.declared[name] for name in (*vocabulary.variables, *stated)},
            steps=(state.consistency(), *state.steps),
            citations=tuple(dict.fromkeys([*state.citations, *cited])),
            premises=tuple(dict.fromkeys(state.premises)),
            uses=tuple(dict.fromkeys(state.uses)),
            is_citation=is_citation,
            computed=chain._computed and (chain._computed[0], concluded(chain._computed[1])),
            as_printed=declared.as_printed,
            errata=declared.errata,
            meanings={n: text for n, text in beneath.items() if n not in vocabulary.variables}
            | vocabulary.meanings,
        )
        return with_suppositions(derivation, state, declared.setting)


def run(theorem: Theorem, look_up: Callable[[Theorem], Derivation]) -> Derivation:
    """Run the theorem's function. `look_up` gives the derivation of each result that it applies."""
    with blaming(theorem._heading.place):
        state = ProofState(theorem._heading, theorem._declared.general, look_up)
        proof = Proof(state)
        try:
            return proof._conclude(theorem._prove(proof), theorem._declared)
        finally:
            state.is_open = False


def unchecked(theorem: Theorem) -> Derivation:
    """What the theorem states and how it argues. No step is judged, and no test is run."""

    @cache
    def look_up(each: Theorem) -> Derivation:
        return run(each, look_up)

    return look_up(theorem)
