"""A typed step: an obligation, whose claim the rest of the proof knows by its quantities."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from symbound.derivation.chain import Chain, establish
from symbound.derivation.constants import traced
from symbound.derivation.formulas import Formulas, named
from symbound.derivation.moves import read_moves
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
    claim, unnamed = named(claim)
    relation = state.vocabulary.claim(claim)
    formulas = Formulas({**where, **unnamed})
    hypotheses = [each for each in state.written if formulas.knows(each)]
    obligation = formulas.obligation(claim, hypotheses)
    for name, symbol in formulas.symbols.items():
        if state.vocabulary.declared.get(name, symbol) != symbol:
            raise InputError(f"two different symbols or quantities are both called {name!r}")
    typed = [formulas.proposition(each) for each in hypotheses if is_typed(each)]
    fixed = formulas.defining_names.union(*(each.names for each in typed))
    if general := [each.name for each in state.ledger.general if each.name in fixed]:
        raise InputError(
            f"{general[0]} is declared for_all, so no formula or typed hypothesis may depend on it"
        )
    stated = [formulas.proposition(each) for each in hypotheses if not is_typed(each)]
    state.formulas += [*sentences_in(legend), *formulas.suppositions(obligation, stated)]
    state.declarations |= formulas.declarations(obligation)
    obligation = replace(obligation, outline=read_moves(formulas, moves))
    step = ProofStep(Span.at(caller()), Role.LINK, relation, "by its formulas", obligation)
    state.steps.append(step)
    state.ledger.take_typed(relation)
    return establish(
        state, (step,), "the step above", traced((), relation.right, state.heading.name)
    )
