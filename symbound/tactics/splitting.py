"""Rules that change the goal itself: a point for an extremum, cases, and induction."""

from __future__ import annotations

from collections.abc import Iterator

from symbound.kernel.typed.expanding import quantities
from symbound.kernel.typed.laws.extrema import EXTREMA
from symbound.kernel.typed.logic import consequences
from symbound.kernel.typed.quantities import has_one_value, is_whole_range
from symbound.kernel.typed.rules import Approach, Attain, Cases, Induction, Optimum
from symbound.kernel.typed.sequents import TypedRule
from symbound.language.matching import shifted, split_offset
from symbound.language.operators import COMPARISONS
from symbound.language.trees import ONE, ZERO, Apply, Bind, Expr, Variable, subtrees
from symbound.tactics.arithmetic import unknowns_of
from symbound.tactics.draws import draws
from symbound.tactics.knowledge import Knowledge
from symbound.tactics.offers.pool import Pool
from symbound.tactics.reductions import oriented, rises_with


def first_ways(known: Knowledge, claim: Expr) -> Iterator[TypedRule]:
    if draw := next(draws(known, claim), None):
        yield draw
    pool = Pool(known, claim)
    flags = [each for each in (pool.atoms if known.points else pool.goal) if each.op == "indicator"]
    undecided = (e for e in flags if not any(Apply("==", e, x) in known.facts for x in (ZERO, ONE)))
    if flag := next(
        (each for each in undecided if each.args[0].op in COMPARISONS or len(flags) < 4), None
    ):
        yield Cases(flag.args[0])
        return
    for piecewise in (each for each in pool.goal if each.op == "cases"):
        if condition := _undecided(known, piecewise):
            yield Cases(condition)
            return
    yield from _in_events(known, claim)
    extrema = [each for each in quantities(claim) if isinstance(each, Bind) and each.op in EXTREMA]
    for own in [each for each in extrema if not has_one_value(each)][:1]:
        from symbound.tactics.optima import candidates  # SymPy is slow to load

        yield from (Optimum(own, each) for each in candidates(known, own))
    for own in (each for each in extrema if claim.op == "==" or _is_to_be_bounded(claim, each)):
        letter = Variable(own.variable.name, own.variable.type.random(own.type.is_random))
        point = known.new_variable(letter, claim)
        if own.op in ("max", "min") or is_whole_range(own.domain):
            yield Attain(own, point)
            return
        if claim.op != "==":
            yield Approach(own, point)
            return


def _undecided(known: Knowledge, piecewise: Expr) -> Expr | None:
    """The condition of its first case that may or may not hold."""
    for condition in piecewise.args[1::2]:
        if (
            condition.op == "otherwise"
            or Apply("==", Apply("indicator", condition), ONE) in known.facts
        ):
            break
        if Apply("==", Apply("indicator", condition), ZERO) not in known.facts:
            return condition
    return None


def _in_events(known: Knowledge, claim: Expr) -> Iterator[TypedRule]:
    """A point for an extremum that the event in hand speaks of."""
    events = (each for each in known.stated[:2] if known.is_local and each.op in COMPARISONS)
    for own in (each for event in events for each in quantities(event) if each.op in EXTREMA):
        if isinstance(own, Bind) and is_whole_range(own.domain) and not known.points:
            letter = Variable(own.variable.name, own.variable.type.random(own.type.is_random))
            yield Attain(own, known.new_variable(letter, claim))


def _is_to_be_bounded(claim: Expr, extremum: Bind) -> bool:
    """As a supremum on the smaller side is."""
    small, _, large = oriented(claim)
    is_small = (
        rises_with(small, extremum)
        if extremum in subtrees(small)
        else not rises_with(large, extremum)
    )
    return is_small == (extremum.op in ("sup", "max"))


def last_ways(known: Knowledge, claim: Expr, *, may_induct: bool) -> Iterator[TypedRule]:
    yield from _cases(known, claim)
    for bars in (e for e in subtrees(*known.stated[:2]) if known.is_local and e.op == "Abs"):
        sign = Apply(">=", bars.args[0], ZERO)
        if bars.args[0].type.is_number and not {sign, Apply("<", *sign.args)} & {*known.facts}:
            yield Cases(sign)
            break
    for fact in (each for each in known.facts if each.op == "in" and each.args[1].op == "set"):
        member, values = fact.args[0], fact.args[1].args
        is_open = not any(Apply(op, member, values[0]) in known.facts for op in ("==", "!="))
        if len(values) == 2 and is_open and member in quantities(claim):
            yield Cases(Apply("==", member, values[0]))
            break
    for variable, start in _counters(known, claim) if may_induct else ():
        yield Induction(variable, start, known.new_variable(variable, claim))


def _cases(known: Knowledge, claim: Expr) -> Iterator[Cases]:
    """Where facts about the claim hold under several conditions, these may cover all cases."""
    own = unknowns_of(claim) or frozenset()
    conditions = [
        unmet[0]
        for unmet, conclusion in known.conditional
        if unmet[0].op in COMPARISONS and (unknowns_of(conclusion) or frozenset()) & own
    ]
    conditions = [each for each in dict.fromkeys(conditions) if each.args[0] != each.args[1]]
    is_contrary = any(consequences(Apply("not", each)) == [claim] for each in conditions)
    is_in_case = any(consequences(Apply("not", e))[0] in known.stated[:3] for e in conditions)
    if conditions and (len(conditions) > 1 or is_contrary or is_in_case):
        yield Cases(conditions[0])


def _counters(known: Knowledge, claim: Expr) -> list[tuple[Variable, Expr]]:
    """The end of a sum, or the index of a sequence that recurs; each with where it may start."""
    found: list[tuple[Expr | None, Expr]] = []
    for part in quantities(claim):
        if part.op in ("Sum", "Product") and is_whole_range(part.args[0]):
            low, high = part.args[0].args
            letter, offset = split_offset(high)
            found += [(letter, shifted(low, -offset)), (letter, shifted(low, -offset - 1))]
    recurring = {
        family for each in known.facts if each.op == "forall" for family in _recurring(each)
    }
    for part in (
        each for each in subtrees(claim) if each.op == "member" and each.args[0] in recurring
    ):
        found += ((split_offset(part.args[-1])[0], start) for start in (ZERO, ONE))
    usable = (
        (e, start)
        for e, start in dict.fromkeys(found)
        if isinstance(e, Variable) and e in claim.free
    )
    return [(each, start) for each, start in usable if each not in start.free][:3]


def _recurring(fact: Expr) -> Iterator[Expr]:
    members = [
        each for each in subtrees(fact) if each.op == "member" and not each.free <= fact.free
    ]
    families = [each.args[0] for each in members]
    return (each for each in families if families.count(each) > 1)
