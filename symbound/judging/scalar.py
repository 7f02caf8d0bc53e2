"""Judge an obligation that is written in the scalar kernel's terms.

A witness gives values to symbols, and hypotheses on functions may rule those values out. So it
counts only once the kernel has proved that some choice of the functions meets them there.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from symbound.judging.records import Judgement, ScalarObligation, Verdict
from symbound.kernel.statements import ForAll, Relation, Statement, applications, terms_of
from symbound.kernel.terms import Term, call, number, with_args
from symbound.prover.budget import effort_for
from symbound.prover.cache import Cache
from symbound.prover.outcome import Outcome
from symbound.prover.pool import SEARCH, Job
from symbound.prover.settle import NO_HINTS, settle_in_time
from symbound.syntax.from_terms import as_tree
from symbound.syntax.printer import show

_CONSTANTS = (number(0), number(1))


def scalar_job(obligation: ScalarObligation, timeout: float, cache: Cache | None) -> Job[Judgement]:
    """The review of a witness has the time limit again for each constant, and for the whole."""
    searches = 1 if obligation.whole is None else 2 + len(_CONSTANTS)
    return Job(judge_scalar, (obligation, effort_for(timeout), cache), searches * timeout, SEARCH)


def judge_scalar(obligation: ScalarObligation, effort: float, cache: Cache | None) -> Judgement:
    outcome = settle_in_time(obligation.statement, obligation.hints, effort, cache)
    if obligation.whole:
        outcome = _reviewed(outcome, obligation.whole, effort, cache)
    return Judgement(
        Verdict(outcome.verdict),
        outcome.reason or "",
        outcome=outcome,
        meanings={each: as_tree(each, {}) for each in outcome.statement.variables},
        is_scalar=True,
    )


def _reviewed(outcome: Outcome, whole: Statement, effort: float, cache: Cache | None) -> Outcome:
    """What can be said of `whole`, given the outcome of it with some hypotheses left out."""
    if (point := outcome.witness) is None:
        return outcome
    for constant in _CONSTANTS:
        owed = _hypotheses_at(whole, point, constant)
        found = (settle_in_time(each, NO_HINTS, effort, cache) for each in owed)
        if all(each.verdict in ("proved", "vacuous") for each in found):
            return outcome
    again = settle_in_time(whole, NO_HINTS, effort, cache)
    if again.verdict != "unknown":
        return again
    at = ", ".join(f"{name.name} = {show(value)}" for name, value in point.items())
    return replace(
        again, reason=f"it fails{at and ' at ' + at}, unless hypotheses on functions forbid that"
    )


def _hypotheses_at(whole: Statement, point: Mapping[Term, Term], constant: Term) -> list[Statement]:
    """Each hypothesis at the point, with a constant in the place of each function."""
    witnessed = {name.name: value for name, value in point.items()}
    claimed = {each.name for each in applications(*whole.claims)}

    def visit(term: Term) -> Term:
        args = tuple(map(visit, term.args))
        if term.op != "opaque":
            return with_args(term, args) if args else term
        is_fixed = term.name in claimed or not args
        value = witnessed.get(term.name, constant) if is_fixed else constant
        # The arguments must still have values.
        return call("add", value, *(call("mul", 0, each) for each in args)) if args else value

    def modelled(relation: Relation) -> Relation:
        left, right = map(visit, terms_of(relation))
        return Relation(left, relation.op, right)

    # Symbols that the witness does not name may have any values that their own hypotheses allow.
    others = tuple(
        each for each in whole.assumptions if each.free.isdisjoint(point) and not applications(each)
    )
    facts = [ForAll((), (), each) for each in whole.assumptions if applications(each)]
    return [
        Statement((modelled(each.conclusion),), (*others, *map(modelled, each.premises)))
        for each in (fact.at(point) for fact in (*facts, *whole.general))
    ]
