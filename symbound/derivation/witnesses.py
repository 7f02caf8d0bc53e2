"""A witness gives values to symbols, and hypotheses on functions may rule those values out.

So it counts only once the kernel has proved that some choice of the functions meets them there.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from symbound.derivation.quantities import applications
from symbound.derivation.spelling import spell
from symbound.kernel.statements import ForAll, Relation, Statement, terms_of
from symbound.kernel.terms import Term, call, number, with_args
from symbound.prover.outcome import Outcome
from symbound.prover.supervise import settle_within

_CONSTANTS = (number(0), number(1))


def reviewed(outcome: Outcome, whole: Statement, timeout: float) -> Outcome:
    """What can be said of `whole`, given the outcome of it with some hypotheses left out."""
    if (point := outcome.witness) is None:
        return outcome
    for constant in _CONSTANTS:
        owed = _hypotheses_at(whole, point, constant)
        if all(settle_within(each, timeout).verdict in ("proved", "vacuous") for each in owed):
            return outcome
    again = settle_within(whole, timeout)
    if again.verdict != "unknown":
        return again
    at = ", ".join(f"{name.name} = {spell(value)}" for name, value in point.items())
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
