"""How much a search for a proof may hope for, after a quick look at a model."""

from __future__ import annotations

from enum import Enum, auto

from symbound.judging.records import Obligation
from symbound.judging.testing import Testing
from symbound.language.trees import Apply, Expr
from symbound.models.trials import try_on_models


class Outlook(Enum):
    HOPELESS = auto()  # a model of the premises that bear on the claim breaks it
    POOR = auto()  # so does one that may miss a premise, or an exact value
    OPEN = auto()
    GOOD = auto()  # it holds on the models of the hypotheses on its own symbols


def outlook(obligation: Obligation) -> Outlook:
    testing = Testing(obligation.for_models)
    for claim in (obligation.claim, *_between_arguments(obligation.claim)):
        if not try_on_models(claim, testing.close, shapes=1, climbs=False).failed:
            return Outlook.GOOD
    failed = try_on_models(obligation.claim, testing.bearing, shapes=1, climbs=False).failed
    if failed is None:
        return Outlook.OPEN
    if failed.instance.meets_all and not failed.instance.approximated:
        return Outlook.HOPELESS
    return Outlook.OPEN if obligation.is_complete else Outlook.POOR


def _between_arguments(claim: Expr) -> list[Expr]:
    """`a = b` for `F(a) = F(b)`, since a model gives unknown notation a new value each time."""
    if claim.op != "==" or not all(each.op == "call" for each in claim.args):
        return []
    (head, *left), (other, *right) = (each.args for each in claim.args)
    is_alike = head == other and head.op == "notation" and len(left) == len(right) == 1
    return [Apply("==", *left, *right)] if is_alike else []
