"""Arguing by cases: on Abs, Max and Min, on rounding, on signs, and on small integers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from flint import fmpq

from symbound.kernel.intervals import NONNEGATIVE, NONPOSITIVE
from symbound.kernel.polynomials import ONE, Atom, Poly, constant
from symbound.kernel.rules import Define, Split, Substitute
from symbound.kernel.statements import Relation
from symbound.kernel.terms import call, substitute
from symbound.search.bounds import definitions, stated_bounds
from symbound.search.plans import Move, Plan, against_zero, have, split, subtract, use
from symbound.search.shapes import (
    PIECEWISE,
    ROUNDING,
    VARIABLES,
    collect,
    difficulty,
    is_nested,
    linear_in,
    top_atoms,
)
from symbound.search.techniques.factors import essential
from symbound.search.view import View


def _branching(view: View, atom: Atom) -> Plan | None:
    if atom.kind == "Abs":
        return split(atom.args[0])
    if atom.kind in ("Max", "Min", "binomial"):
        return split(atom.args[0] - atom.args[1])
    if atom.kind == "pow" and atom.args[0].free:
        base, exponent = atom.args
        if view.context.shows(base, "=="):
            return split(exponent, "!=")
        return split(base, "!=" if view.context.shows(base, ">=") else ">")
    return None


def pieces(view: View) -> Iterator[Move]:
    inner = [each for each in view.poly.atoms if _branching(view, each)]
    for position, atom in enumerate(inner[:3]):
        if (plan := _branching(view, atom)) is not None:
            yield Move(plan, -0.2 + 0.9 * position, forgiven=0.8)
    for atom in top_atoms(view.poly):
        line = linear_in(view.poly, atom) if atom.kind == "Abs" else None
        if line and not is_nested(view.poly, atom) and view.sign(line[0]) < 0:
            limit = line[1].term / -line[0].term
            yield Move(use(f"Abs {view.op.replace('>', '<')}", atom.args[0].term, limit), -0.3)
    stated = [a for f in view.context.facts if f.poly.free & view.poly.free for a in f.poly.atoms]
    for atom in [each for each in dict.fromkeys(stated) if each.kind in PIECEWISE][:2]:
        if atom not in inner and (plan := _branching(view, atom)) is not None:
            yield Move(plan, 0.8)
    for fact in view.context.facts:
        if fact.op != "!=" or not fact.poly.free & view.poly.free:
            continue
        if view.context.signs.of(fact.poly) & NONNEGATIVE and not view.sign(fact.poly):
            yield Move(split(fact.poly), 0.8)


def unfold_hypotheses(view: View) -> Iterator[Move]:
    """|u| <= c, Max(a, b) <= c and Min(a, b) >= c are each two plain inequalities."""
    for poly, op in view.context.facts:
        for atom in top_atoms(poly) if op in (">", ">=") else ():
            line = linear_in(poly, atom) if atom.kind in PIECEWISE else None
            if line is None or is_nested(poly, atom):
                continue
            slope, offset = line
            if not view.context.shows(slope if atom.kind == "Min" else -slope, ">"):
                continue
            for bound in definitions(view, atom):
                if not view.context.shows(plain := slope * bound.value + offset, op):
                    by_gap = subtract(
                        [(bound.gap(atom), ">="), (slope if bound.upper else -slope, ">=")]
                    )
                    proof = bound.proof and replace(bound.proof, then=by_gap)
                    yield Move(have(against_zero(plain, op), first=proof), 0.0, forced=True)


def first_values(view: View) -> Iterator[Move]:
    """Take the least value of an integer, or of a floor or a ceiling, on its own."""
    for atom in view.poly.atoms:
        if atom.kind not in ("integer", *ROUNDING):
            continue
        known = view.context.signs.ranges.of_atom(atom)
        few = known.is_bounded and known.high - known.low <= 12
        if atom.kind == "integer":
            for bound in stated_bounds(view, atom):
                if view.context.is_integer(bound.value) and not (
                    bound.upper and not bound.value.free
                ):
                    at_bound = Plan(Substitute(atom.term, bound.term))
                    plan = Plan(split(bound.gap(atom), ">").rule, then=at_bound)
                    yield Move(plan, 0.8 if few else 2.0 + 0.5 * bool(bound.value.free))
        elif known.low.is_finite() and abs(known.low) < 1000:
            least = constant(known.low.fmpq())
            if atom.kind == "ceiling":
                yield Move(split(atom.args[0] - least, ">"), 0.5 if few else 1.2)
            else:
                yield Move(split(atom.args[0] - least - ONE), 0.5 if few else 1.2)


def parities(view: View) -> Iterator[Move]:
    """An integer that is halved and rounded is even or odd."""
    halved = [each.args[0].scaled(2) for each in view.poly.atoms if each.kind in ROUNDING]
    for leaf in view.leaves:
        lines = [linear_in(each, leaf) for each in halved if view.context.is_integer(each)]
        if leaf.kind != "integer" or not any(
            line and abs(line[0].rational or 0) == 1 for line in lines
        ):
            continue
        n, half = leaf.term, view.fresh(integer=True)
        even, odd = (Plan(Substitute(n, half * 2 + rest)) for rest in (0, 1))
        plan = Plan(Split(Relation(n, ">", half * 2)), odd, even)
        plan = have(
            Relation(n, ">=", half * 2), then=have(Relation(n, "<", half * 2 + 2), then=plan)
        )
        plan = use("floor below", n / 2, then=use("floor above", n / 2, then=plan))
        yield Move(Plan(Define(half, call("floor", n / 2)), then=plan), 0.0, forgiven=0.8)


def paired_halves(view: View) -> Iterator[Move]:
    """Two roundings of halves are tied by nothing but parity."""
    rounded = (each for each in view.poly.atoms if each.kind in ROUNDING)
    halves = [each for each in rounded if view.context.is_integer(each.args[0].scaled(2))]
    if len(halves) > 1 and len(view.leaves) == 1:
        yield from (replace(move, forced=True) for move in parities(view))


def signs_of_parts(view: View) -> Iterator[Move]:
    """Split where a variable, a logarithm or the coefficient of a function changes sign."""
    parts = [(each.poly, 2.2) for each in view.leaves]
    parts += [
        (each.args[0] - ONE, 2.2) for each in view.poly.atoms if each.kind == "log" and each.free
    ]
    functions = collect(view.poly, lambda each, _: each.kind in ("log", "exp") and bool(each.free))
    parts += [(part, 1.8) for part in functions.values() if len(functions) > 1]
    parts += [(each.poly - ONE, 3.2) for each in view.leaves]
    for poly, cost in parts:
        core = essential(view.context, poly) if poly else poly
        if core.free and difficulty(core) < difficulty(view.poly) and not view.sign(core):
            yield Move(split(core), cost)
    for leaf in view.leaves:
        if leaf.kind == "real" and view.context.signs.of(leaf.poly) in (NONNEGATIVE, NONPOSITIVE):
            rooted = any(
                each is leaf and exponent.q != 1 for each, exponent in _all_powers(view.poly)
            )
            yield Move(split(leaf.poly, "!="), 1.8 if rooted else 2.6)


def _all_powers(poly: Poly) -> list[tuple[Atom, fmpq]]:
    return [
        power
        for each in (poly, *(a for x in poly.atoms for a in x.args))
        for power in each.powers()
    ]


def orderings(view: View) -> Iterator[Move]:
    """Put two variables in order, above all where the goal is symmetric or cyclic in them."""
    variables = [each for each in view.leaves if each.kind in VARIABLES]
    for a, b in combinations(variables if len(variables) <= 4 else (), 2):
        if view.sign(a.poly - b.poly):
            continue
        everywhere = {each.term: a.term for each in variables}
        level = view.read(substitute(view.poly.term, everywhere))
        swapped = view.read(substitute(view.poly.term, {a.term: b.term, b.term: a.term}))
        if level is not None and not level:
            yield Move(split(a.poly - b.poly), 0.8)
        elif swapped == view.poly:
            yield Move(split(a.poly - b.poly), 1.6)
