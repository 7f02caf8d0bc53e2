"""A typed step: an obligation, whose claim the rest of the proof knows by its quantities."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from symbound.derivation.chain import Chain, establish
from symbound.derivation.constants import traced
from symbound.derivation.formulas import Formulas
from symbound.derivation.moves import read_moves
from symbound.derivation.naming import named
from symbound.derivation.places import caller
from symbound.derivation.records import ProofStep
from symbound.derivation.sentences import sentences_in
from symbound.derivation.state import ProofState
from symbound.errors import InputError
from symbound.judging.records import Role, Span
from symbound.syntax.from_typed_sympy import is_typed


def shown(
    state: ProofState, claim: Any, moves: Sequence[Any], where: object, legend: object
) -> Chain:
    if not isinstance(where, Mapping):
        raise InputError("where= is a dict from quantities to their formulas")
    formulas = Formulas(where)
    claim = named(state, formulas, claim)
    relation = state.vocabulary.claim(claim)
    hypotheses = [each for each in state.written if formulas.knows(each)]
    obligation = formulas.obligation(claim, hypotheses)
    for name, symbol in formulas.symbols.items():
        earlier = state.letters.setdefault(name, symbol)
        if earlier != symbol or state.vocabulary.declared.get(name, symbol) != symbol:
            raise InputError(f"two different symbols or quantities are both called {name!r}")
    for name, definition in formulas.definitions.items():
        state.ledger.define(name, definition)
    stated = [formulas.proposition(each) for each in hypotheses if not is_typed(each)]
    supposed = formulas.supposed(obligation, stated)
    state.ledger.take_typed(relation, supposed, stated)
    state.supposed.update(supposed)
    state.formulas += [*sentences_in(legend), *formulas.suppositions(obligation, stated)]
    state.declarations |= formulas.declarations(obligation)
    obligation = replace(obligation, outline=read_moves(formulas, moves))
    step = ProofStep(Span.at(caller()), Role.LINK, relation, "by its formulas", obligation)
    state.steps.append(step)
    return establish(
        state, (step,), "the step above", traced((), relation.right, state.heading.name)
    )
