"""Bound one logarithm, exponential or root of the goal by a lemma."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np
from flint import fmpq

from symbound.kernel.factoring import primitive
from symbound.kernel.functions import exponential, power, quotient
from symbound.kernel.polynomials import ONE, Atom, Poly, total
from symbound.kernel.special import PRIMITIVES
from symbound.kernel.terms import substitute
from symbound.search.bounds import Bound
from symbound.search.lemmas import candidates
from symbound.search.numerics import Points
from symbound.search.plans import Move, subtract, use
from symbound.search.sampling import violated
from symbound.search.shapes import (
    atom_of,
    by_power,
    collect,
    difficulty,
    is_nested,
    linear_in,
    of_monomial,
    top_atoms,
)
from symbound.search.techniques.monotone import moved_atom
from symbound.search.techniques.patterns import Pattern, Values, pattern_of, solutions
from symbound.search.view import View

MAX_MOVES = 8


class Subject(NamedTuple):
    """The goal holds `weight * op(argument)`, or holds `atom` somewhere inside it."""

    op: str
    argument: Poly
    weight: Poly | None
    cost: float
    atom: Atom | None = None


def _log_subjects(view: View) -> Iterator[Subject]:
    logs = [each for each in top_atoms(view.poly) if each.kind == "log" and each.free]
    weights = {each: line[0] for each in logs if (line := linear_in(view.poly, each))}
    families: dict[Poly, list[Atom]] = {}
    for each, weight in weights.items():
        families.setdefault(primitive(weight)[1], []).append(each)
    everything = collect(view.poly, lambda each, e: each.kind == "log" and e == 1)
    for unit, members in families.items():
        members += [a for key, c in everything.items() if not key.free and (a := key.single_atom)
                    and primitive(c)[1] == unit]  # fmt: skip
        scales = {
            each: primitive(everything.get(each.poly) or weights[each])[0] for each in members
        }
        for size in dict.fromkeys(map(abs, scales.values())) if len(members) > 1 else ():
            combined = total(each.poly.scaled(scale / size) for each, scale in scales.items())
            yield Subject("log", exponential(combined), unit.scaled(size), 0.0)
    for each, weight in weights.items():
        argument = each.args[0]
        yield Subject("log", argument, weight, 0.2)
        levels = [*[other.args[0] for other in logs if other is not each][:3], exponential(ONE)]
        if len(argument) > 1:
            levels += [of_monomial(m).scaled(c) for m, c in argument.terms.items() if c > 0][:3]
        elif inner := argument.single_atom:
            slope = by_power(view.poly, inner).get(fmpq(1))
            if slope and view.sign(slope) and not view.touches(slope) and len(slope) <= 2:
                tangent = quotient(view.context, -weight, slope)  # uses up the linear term
                levels += [tangent, tangent.scaled(2)]
        for level in levels:
            if level != ONE and view.sign(level) > 0 and not view.touches(level):
                yield Subject("log", quotient(view.context, argument, level), weight, 0.5)


def _subjects(view: View) -> Iterator[Subject]:
    yield from _log_subjects(view)
    groups = collect(view.poly, lambda each, _: each.kind == "exp" and bool(each.free))
    exponents = {key: total(each.args[0].scaled(e) for each, e in key.powers()) for key in groups}
    for key, other in islice(permutations(groups, 2), 12):
        yield Subject("exp", exponents[key] - exponents[other], groups[key] * other, 0.2)
    for key in groups if ONE not in groups else ():
        yield Subject("exp", exponents[key], groups[key], 0.4)
    for each in view.poly.atoms:
        if each.kind in ("log", "exp") and each.free and is_nested(view.poly, each):
            yield Subject(each.kind, each.args[0], None, 0.5, each)
        if each.kind in PRIMITIVES and each.free:
            line = None if is_nested(view.poly, each) else linear_in(view.poly, each)
            yield Subject(each.kind, each.args[0], line and line[0], 0.2, each)
        if each.kind == "base" and each.free and (c := by_power(view.poly, each).get(fmpq(1, 2))):
            yield Subject("sqrt", each.args[0], c, 0.2)


def replace_functions(view: View) -> Iterator[Move]:
    """Bound one function by a lemma."""
    facts = candidates(view.context.general, {each.kind for each in view.poly.atoms})
    patterns = [(n, fact, pattern_of(fact)) for n, fact in facts]
    moves = []
    for subject in dict.fromkeys(_subjects(view)):
        for position, fact, pattern in patterns:
            if pattern.trigger is None or pattern.trigger.op != subject.op:
                continue
            for values in solutions(
                pattern.trigger.args[0], subject.argument, list(fact.variables), {}
            ):
                view.charge(0.08)
                if (move := _bounded(view, subject, position, pattern, values)) is not None:
                    moves.append(move)
    yield from sorted(moves, key=lambda m: m.cost + difficulty(m.expected or view.poly))[:MAX_MOVES]


def _bounded(
    view: View, subject: Subject, position: int, pattern: Pattern, values: Values
) -> Move | None:
    read = {name: view.read(value) for name, value in values.items()}
    placed = {
        atom_of(name): view.points.of(poly) for name, poly in read.items() if poly is not None
    }
    inside = Points(pattern.context, view.points.count, placed)
    if len(placed) < len(read) or pattern.slope is None:
        return None
    if any(violated(inside, fact.poly).any() for fact in pattern.context.facts):
        return None
    if subject.weight is not None:
        factor = view.points.of(subject.weight).value / inside.of(pattern.slope).value
        goal, gap = view.points.of(view.poly), inside.of(pattern.poly)
        slack = 8 * (goal.error + gap.error * np.abs(factor)) + 1e-9 * np.abs(goal.value)
        if (factor < -1e-12).any() or (goal.value - factor * gap.value < -slack).any():
            return None
    view.charge(1)
    instance, slope = (view.read(substitute(p.term, values)) for p in (pattern.poly, pattern.slope))
    if instance is None or not slope:
        return None
    arguments = [values[name] for name in view.context.general[position].variables]
    cost = 0.5 + subject.cost + 0.03 * min(position, 20)
    if subject.weight is not None:
        weight = quotient(view.context, subject.weight, slope)
        plan = use(position, *arguments, then=subtract([(instance, ">="), (weight, ">=")]))
        return Move(plan, cost, expected=view.poly - weight * instance)
    if subject.atom is None:
        return None
    value = subject.atom.poly - instance * power(view.context, slope, fmpq(-1))
    bound = Bound(value, value.term, view.sign(slope) < 0, False, cost, use(position, *arguments))
    return moved_atom(view, subject.atom, bound)
