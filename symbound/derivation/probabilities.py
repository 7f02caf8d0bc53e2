"""The probability that a proof's conclusion fails: at most the sum over the facts that it uses."""

from __future__ import annotations

from typing import Any

from symbound.derivation.state import ProofState
from symbound.errors import InputError
from symbound.kernel.statements import Relation, applications
from symbound.kernel.terms import Term, call, number


def probability(state: ProofState, expression: Any) -> Term:
    term = state.vocabulary.term(expression)
    if found := applications(term):
        raise InputError(f"a failure probability cannot depend on the quantity {found[0].name}")
    return term


def total_failure(state: ProofState, declared: Any) -> Term | None:
    """What the result declares, with a step to justify it; or else the sum, if there is one."""
    terms = [failure for _, failure in dict.fromkeys(state.events)]
    if declared is None and not terms:
        return None
    total = call("add", *terms) if len(terms) > 1 else terms[0] if terms else number(0)
    stated = state.vocabulary.tidy(total) if declared is None else probability(state, declared)
    if stated is not total or total.args:
        reason = "the failure probabilities, added up"
        state.require(Relation(total, "<=", stated), reason, place=state.heading.place)
    return stated
