"""What a worker is asked of a step. Only a worker loads the search, so a check starts sooner."""

from __future__ import annotations

from symbound.judging.records import Judgement, Obligation
from symbound.prover.cache import Cache

_SHARE_FOR_A_GLANCE = 0.2  # of the effort


def prove(obligation: Obligation, effort: float, cache: Cache | None) -> Judgement:
    from symbound.judging import judge

    return judge.prove(obligation, effort, cache)


def diagnose(obligation: Obligation, effort: float, cache: Cache | None) -> Judgement:
    from symbound.judging import judge

    return judge.diagnose(obligation, effort, cache)


def glance(obligation: Obligation, effort: float, cache: Cache | None) -> Judgement:
    """A short diagnosis, if a first model already breaks the step."""
    from symbound.judging.outlook import Outlook, outlook

    if outlook(obligation) in (Outlook.OPEN, Outlook.GOOD):
        return Judgement()
    return diagnose(obligation, effort * _SHARE_FOR_A_GLANCE, cache)
