"""A typed step: an obligation, whose claim the rest of the proof knows by its quantities."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from symbound.derivation.chain import Chain, establish
from symbound.derivation.constants import traced
from symbound.derivation.formulas import Formulas, named
from symbound.derivation.moves import read_moves
from symbound.derivation.placeholders import sentences_in
from symbound.derivation.places import caller
from symbound.derivation.records import Step
from symbound.derivation.setting import Setting
from symbound.errors import InputError
from symbound.syntax.from_typed_sympy import is_typed


def shown(
    setting: Setting, claim: Any, moves: Sequence[Any], where: object, legend: object
) -> Chain:
    if not isinstance(where, Mapping):
        raise InputError("where= is a dict from quantities to their formulas")
    claim, unnamed = named(claim)
    relation = setting.vocabulary.claim(claim)
    formulas = Formulas({**where, **unnamed})
    hypotheses = [each for each in setting.written if formulas.knows(each)]
    obligation = formulas.obligation(claim, hypotheses)
    for name, symbol in formulas.symbols.items():
        if setting.vocabulary.declared.get(name, symbol) != symbol:
            raise InputError(f"two different symbols or quantities are both called {name!r}")
    typed = [formulas.proposition(each) for each in hypotheses if is_typed(each)]
    fixed = formulas.defining_names.union(*(each.names for each in typed))
    if general := [each.name for each in setting.general if each.name in fixed]:
        raise InputError(
            f"{general[0]} is declared for_all, so no formula or typed hypothesis may depend on it"
        )
    stated = [formulas.proposition(each) for each in hypotheses if not is_typed(each)]
    setting.formulas += [*sentences_in(legend), *formulas.suppositions(obligation, stated)]
    setting.declarations |= formulas.declarations(obligation)
    outlined = (obligation, read_moves(formulas, moves))
    step = Step(caller(), "link", relation, "by its formulas", None, outlined=outlined)
    setting.steps.append(step)
    return establish(
        setting, (step,), "the step above", traced((), relation.right, setting.heading.name)
    )
