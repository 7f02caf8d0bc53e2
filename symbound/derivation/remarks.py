"""What a referee adds to a verdict: how much a link gives away, or what would make it true."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from symbound.derivation.checking import Judged
from symbound.derivation.records import ProofStep
from symbound.judging.records import Role, Verdict
from symbound.judging.workers import Judges, Work
from symbound.kernel.statements import Statement, applications
from symbound.kernel.terms import number
from symbound.prover.pool import SEARCH, Done, Job, warm_pool
from symbound.prover.worker import Unfinished

if TYPE_CHECKING:
    from symbound.analysis.constants.slack import Slack


def add_remarks(
    results: Sequence[Judged], timeout: float, jobs: int | None, *, with_slack: bool
) -> None:
    """No verdict changes. A remark that is not found in time is left out."""
    links = (step for result in results for step in result.steps if step.role is Role.LINK)
    false = [
        each
        for each in links
        if each.verdict is Verdict.REFUTED and each.judgement.witness is not None
    ]
    with warm_pool() as pool:
        judges = Judges(pool, timeout, jobs)
        for step, mended in zip(false, judges.mended([e.judgement for e in false]), strict=True):
            step.judgement = mended
        measured = results if with_slack else ()
        list(judges.work_through(e for each in measured for e in _measuring(each, timeout)))


def _measuring(result: Judged, timeout: float) -> Iterator[Work]:
    for step in result.steps:
        is_link = step.role is Role.LINK and step.claim.left is not step.claim.right
        if not is_link or step.verdict is not Verdict.PROVED or not (statement := step.statement):
            continue
        if not statement.is_concrete:  # perhaps only because some part of it was made opaque
            plain = tuple(each for each in statement.assumptions if not applications(each))
            statement = Statement((step.claim,), plain)
        if statement.is_concrete:
            # A quantity on both sides would hide the ratio of the rest.
            (claim,) = statement.claims
            idle = dict.fromkeys(claim.free - set(result.derivation.variables.values()), number(0))
            statement = replace(statement, claims=(claim.at(idle),))
            yield Work(Job(_slack, (statement,), timeout, SEARCH), partial(_take_slack, step))


def _take_slack(step: ProofStep, done: Done[Slack | None]) -> None:
    with suppress(Unfinished):
        step.judgement = replace(step.judgement, slack=done.result())


def _slack(statement: Statement) -> Slack | None:
    from symbound.analysis.constants.slack import measure_slack  # heavy, and only workers need it

    return measure_slack(statement)
