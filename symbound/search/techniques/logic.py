"""Equations, contradictions, and trading the goal for a hypothesis."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from symbound.kernel.polynomials import ONE, Atom, Poly
from symbound.kernel.rules import Compare, Contrapose, Induct, Substitute
from symbound.kernel.signs import Fact
from symbound.search.bounds import stated_bounds
from symbound.search.plans import Move, Plan, against_zero, have, split
from symbound.search.shapes import (
    ROUNDING,
    VARIABLES,
    difficulty,
    is_bookkeeping,
    is_identity,
    is_nested,
    is_recurrence,
    leaves,
    linear_in,
    unscaled,
)
from symbound.search.solving import roots
from symbound.search.view import View

_RECURSIVE = {
    "factorial",
    "binomial",
    "opaque",
    "Product",
}  # what is known of these is mostly a recurrence


def substitute_equations(view: View) -> Iterator[Move]:
    plans = chain(_substitutions(view, are_linear=True), _substitutions(view, are_linear=False))
    for plan in islice(plans, 3):
        is_linear = plan.first is None
        yield Move(plan, 0.0 if is_linear else 0.5, forced=is_linear)
    for leaf in view.leaves:
        known = view.context.signs.ranges.of_atom(leaf)
        if leaf.kind in VARIABLES and known.low == known.high:
            for bound in stated_bounds(view, leaf)[:1]:
                yield Move(Plan(Substitute(leaf.term, bound.term)), 0.0, forced=True)


def _substitutions(view: View, *, are_linear: bool) -> Iterator[Plan]:
    """From the equations that are linear in a variable, or from the others. The simplest first."""
    options = []
    for position, (poly, op) in enumerate(view.context.facts):
        for leaf in leaves(poly) if op == "==" and not is_bookkeeping(Fact(poly, op)) else ():
            others = [fact.poly for fact in view.context.facts if fact.poly != poly]
            if leaf.kind not in VARIABLES or not _is_used(leaf, view.poly, *others):
                continue
            line = None if is_nested(poly, leaf) else linear_in(poly, leaf)
            for root in roots(poly, leaf) if bool(line) == are_linear else ():
                value = view.read(root)
                if value is None or not (line or view.vanishes(value - leaf.poly)):
                    continue
                loses_integer = leaf.kind == "integer" and not view.context.is_integer(value)
                rank = loses_integer, not line or bool(line[0].free), difficulty(value)
                first = None if line else Plan(Contrapose(position))
                options.append((rank, Plan(Substitute(leaf.term, root), first=first)))
    yield from (plan for _, plan in sorted(options, key=lambda option: option[0]))


def _is_used(leaf: Atom, *polys: Poly) -> bool:
    return any(leaf.term in each.free for each in polys)


def compare(view: View) -> Iterator[Move]:
    if view.op == "==":
        yield Move(Plan(Compare(upward=True)), 0.5)
    elif sign := view.sign(view.poly):
        yield Move(Plan(Compare(upward=sign > 0)), 0.0, forced=True)
    else:
        for position, fact in enumerate(view.context.facts):
            if fact.op == "!=" and fact.poly.free & view.poly.free:
                yield Move(split(fact.poly), 0.3)
                yield Move(Plan(Contrapose(position)), 1.0)


def _is_plain_bound(poly: Poly, atoms: tuple[Atom, ...]) -> bool:
    return len(poly.atoms) == len(atoms) == 1 and linear_in(poly, atoms[0]) is not None


def contrapose(view: View) -> Iterator[Move]:
    """A hypothesis that cannot be solved for a variable may be easier to have as the goal."""
    for position, (poly, op) in enumerate(view.context.facts):
        atoms = leaves(poly)
        if (
            _is_plain_bound(poly, atoms)
            or is_identity(Fact(poly, op))
            or not {*atoms} & {*view.leaves}
        ):
            continue
        awkward = any(not roots(poly, each) or is_nested(poly, each) for each in atoms)
        if awkward or op == "==":
            handy = any(roots(view.poly, each) for each in view.leaves if each in atoms)
            yield Move(Plan(Contrapose(position)), 1.5 if handy else 3.0)


def contradiction(view: View) -> Iterator[Move]:
    """Where no sample point was found, there may be none."""
    if view.points.count:
        return
    if view.poly != -ONE:
        yield Move(have(against_zero(-ONE, ">=")), 0.0, expected=-ONE, forced=not view.poly.free)
        return
    for position, fact in reversed(list(enumerate(view.context.facts))):
        if not is_bookkeeping(fact):
            yield Move(Plan(Contrapose(position)), 0.5, expected=fact.poly, forgiven=0.5)


def round_up(view: View) -> Iterator[Move]:
    """An integer above -1 is at least 0."""
    whole = unscaled(view.poly)
    if not view.strict and whole.free and view.context.is_integer(whole):
        rounded = any(each.kind in ROUNDING for each in whole.atoms)
        yield Move(have(against_zero(whole + ONE, ">")), 0.0 if rounded else 2.5)


def induct(view: View) -> Iterator[Move]:
    for leaf in view.leaves:
        holders = [each.kind for each in view.poly.atoms if leaf.term in each.free]
        if leaf.kind != "integer" or not {*_RECURSIVE, "Sum", "exp", "pow"} & {*holders}:
            continue
        if sum(
            each.name.startswith("_") and each.op == "integer" for each in view.context.variables
        ):
            continue  # one induction at a time
        for bound in stated_bounds(view, leaf):
            if not bound.upper and view.context.is_integer(bound.value):
                rule = Induct(leaf.term, bound.term, view.fresh(integer=True))
                cost = 1.5 if _RECURSIVE & {*holders} else 4.0
                if "opaque" in holders and any(map(is_recurrence, view.context.general)):
                    cost = -0.5
                yield Move(Plan(rule), cost, forgiven=0.5 * (cost < 0))
