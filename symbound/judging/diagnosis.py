"""A claim that is not proved: under what would it hold, and does it fail whatever is meant?"""

from __future__ import annotations

from dataclasses import replace

from symbound.judging.alarms import fails_regardless, is_pinned, is_quantity, loose, unknowns
from symbound.judging.conditions import positive, taken_for_granted, weakest
from symbound.judging.customs import large_sizes
from symbound.judging.evidence import redefined, states_a_range
from symbound.judging.records import Judgement, Obligation, Origin, Verdict
from symbound.judging.slips import UNCONFIRMED, Failure, slip_in_isolation
from symbound.judging.testing import Testing
from symbound.kernel.errors import Malformed
from symbound.kernel.terms import Term
from symbound.kernel.typed.abstraction import Abstraction, NotArithmetic
from symbound.kernel.typed.logic import consequences, requirements
from symbound.language.trees import Expr, subtrees
from symbound.language.types import Kind
from symbound.syntax.reader import is_symbol
from symbound.tactics.arithmetic import Attempt, attempt, bearing_on, linked_to, unknowns_of
from symbound.tactics.asking import SIDE, TRIAL, Asker
from symbound.tactics.proving import Progress, Prover

_MOST_FACTS, _MOST_CONDITIONS = 24, 6
_PARTIAL = ("div", "sqrt", "log")  # models pass over the points at which a side has no value
_ROUNDED = ("Sum", "binomial", "factorial")  # papers round their arguments without saying so


def diagnosed(obligation: Obligation, asker: Asker) -> Judgement:
    claim, *others = requirements(obligation.claim)
    if others:
        parts = [diagnosed(replace(obligation, claim=each), asker) for each in (claim, *others)]
        tested = min(each.tested for each in parts)
        return next((each for each in parts if each.is_flagged), Judgement(tested=tested))
    obligation = replace(obligation.for_models, claim=claim)
    testing = Testing(obligation)
    failure, sample = Failure(testing, asker), testing.as_usual.failed
    found = testing.passed() if sample is None else Judgement()
    if sample is None and (needed := _sufficient(obligation, found, asker)):
        return Judgement(holds_if=needed)
    if sample is not None and (large := testing.enough(large_sizes(obligation))):
        return Judgement(tested_if=(large,))
    if sample is not None and testing.holds_in_base_two():
        return Judgement(message="it held on the models with logarithms to the base 2")
    exact = _by_arithmetic(obligation, asker) if _is_for_arithmetic(obligation) else Judgement()
    if exact.verdict.is_false:
        return failure.repairing.repaired(exact)
    if sample is not None:
        found = failure.judged(sample)
    if not obligation.is_complete and (
        found.message == UNCONFIRMED or not testing.as_usual.samples
    ):
        found = slip_in_isolation(obligation, asker) or found
    if found.is_flagged or (not exact.example and (found.tested or found.tested_if)):
        return found
    said = (each for each in (exact, found) if each != Judgement())
    return next(said, None) or _beyond_arithmetic(claim)


def _is_for_arithmetic(obligation: Obligation) -> bool:
    """Whether it is about plain letters of which all is known, or has directives to go by."""
    if (own := unknowns_of(obligation.claim)) is None or obligation.doubt:
        return False
    if obligation.is_complete:
        return all(map(is_symbol, own))
    if obligation.is_directed:
        return True
    are_letters = all(each.op == "variable" for each in own)
    is_news = states_a_range(obligation) or redefined(obligation)
    return are_letters and not (obligation.unclear or is_news)


def _by_arithmetic(obligation: Obligation, asker: Asker) -> Judgement:
    """With the scalar prover, which finds more than models do where all is explicit.

    A premise that is itself proved excludes no counterexample, so it is left out.
    """
    claim = obligation.claim
    open_ = obligation.without([each for each in obligation.premises if each.is_proved])
    progress = Prover(asker).saturated(open_.facts, claim)
    facts = linked_to(claim, progress.facts)
    guesses = taken_for_granted(obligation, claim, facts)
    free = loose(open_, claim, progress.facts)
    shown = [each for each in subtrees(claim) if each in free]
    unknown = Judgement(needs=tuple(shown))
    is_scalar = all(side.type.is_number for side in claim.args)
    maybe = _may_hold(progress)
    if not is_scalar or len(facts) > _MOST_FACTS or claim in maybe:
        return unknown
    cautions = [e for each in obligation.cautions for e in consequences(each) if e != claim]
    failure = attempt(asker, claim, linked_to(claim, [*facts, *guesses, *cautions, *maybe]), SIDE)
    if failure is None or failure.outcome.verdict not in ("refuted", "undefined"):
        return unknown
    if failure.outcome.verdict == "undefined" and not _must_have_a_value(obligation, failure):
        return Judgement(message="a side has no value at some points, if those are allowed")
    if free:
        failure = _typical(failure, free, asker)
        is_described = obligation.has_own_directives or obligation.is_complete
        is_described |= any(each.step is None for each in obligation.premises_for(facts))
        is_described &= not is_pinned(obligation, failure, free)
        if not (is_described and fails_regardless(asker, failure, free)):
            ranges, point = tuple(e for e in guesses if e in failure.facts), _point(failure)
            is_plain = ranges and not any(map(is_quantity, point))
            return (
                Judgement(needs=unknown.needs, ranges=ranges, example=point)
                if is_plain
                else unknown
            )
    return Judgement(
        Verdict(failure.outcome.verdict),
        uses=obligation.premises_for(failure.facts),
        outcome=failure.outcome,
        meanings=failure.abstraction.meanings,
    )


def _beyond_arithmetic(claim: Expr) -> Judgement:
    try:
        Abstraction().relation(claim)
    except NotArithmetic as error:
        is_whole = error.culprit.type.kind is Kind.PROPOSITION
        return Judgement(message="" if is_whole else str(error))
    except Malformed as error:
        return Judgement(message=str(error))
    return Judgement()


def _may_hold(progress: Progress) -> list[Expr]:
    """The conclusions of facts whose conditions were neither proved nor excluded."""
    conclusions = [conclusion for _, conclusion in progress.conditional]
    conclusions += [each.args[1] for each in progress.facts if each.op == "implies"]
    return [each for conclusion in conclusions for each in consequences(conclusion)]


def _sufficient(obligation: Obligation, passed: Judgement, asker: Asker) -> tuple[Expr, ...]:
    """The fewest usual ranges that give the claim, unless that is to assume the claim itself."""
    claim = obligation.claim
    is_partial = any(each.op in _PARTIAL for each in subtrees(claim))
    if unknowns_of(claim) is None or not (passed.tested_if or is_partial):
        return ()
    hypotheses = (each.formula for each in obligation.premises if each.step is None)
    facts = bearing_on(claim, (e for each in hypotheses for e in consequences(each)))
    conditions = taken_for_granted(obligation, claim, facts)
    is_plain = obligation.is_directed or all(map(is_symbol, unknowns(claim)))
    if not (is_plain and 0 < len(conditions) <= _MOST_CONDITIONS):
        return ()

    def suffice(some: list[Expr], share: float = TRIAL) -> bool:
        found = attempt(asker, claim, [*facts, *some], share)
        return found is not None and found.outcome.verdict == "proved"

    if not suffice(conditions, SIDE if obligation.is_directed else TRIAL):
        return ()
    needed = weakest(conditions, suffice)
    is_range = any(not side.free for side in claim.args) and set(claim.args) & unknowns(claim)
    return () if is_range else tuple(sorted(needed, key=lambda each: repr(each.args[0])))


def _must_have_a_value(obligation: Obligation, failure: Attempt) -> bool:
    """Prose takes it for granted that a denominator is not 0. A directive is taken at its word."""
    if any(each.op in _ROUNDED for each in subtrees(failure.claim)):
        return False
    origins = {each.origin for each in obligation.premises_for(failure.facts)}
    return obligation.is_complete or origins == {Origin.DIRECTIVE} or not failure.claim.free


def _point(failure: Attempt) -> dict[Expr, Term]:
    meanings = failure.abstraction.meanings
    return {meanings[name]: value for name, value in (failure.outcome.witness or {}).items()}


def _typical(failure: Attempt, free: set[Expr], asker: Asker) -> Attempt:
    """A failure at positive values, if there is one: at B = 0, any norm at all exceeds B."""
    chosen = {name: value for name, value in _point(failure).items() if name not in free}
    if all(each.op == "number" and each.value > 0 for each in chosen.values()):
        return failure
    for condition in positive(list(chosen)):
        found = attempt(asker, failure.claim, [*failure.facts, condition], SIDE)
        failure = found if found and found.outcome.verdict == "refuted" else failure
    return failure
