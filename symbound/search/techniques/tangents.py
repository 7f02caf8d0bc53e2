"""The commonest step of all, `1 + x <= exp(x)` in one of its forms, is tried before any search."""

from __future__ import annotations

from collections.abc import Iterator

from symbound.kernel.functions import exponential, quotient
from symbound.kernel.polynomials import ONE, Atom, Poly
from symbound.search.lemmas import position_of
from symbound.search.plans import Move, subtract, use
from symbound.search.shapes import by_power, is_nested, linear_in, power_of
from symbound.search.view import View

MAX_TERMS = 5
_Tangent = tuple[str, Poly, Poly, Poly]  # a lemma, its argument, its gap there, and a weight


def by_tangent(view: View) -> Iterator[Move]:
    """For a goal with one logarithm or exponential, if what the lemma leaves is evident."""
    atoms = [each for each in view.poly.atoms if each.kind in ("log", "exp") and each.free]
    if len(atoms) != 1 or len(view.poly) > MAX_TERMS or is_nested(view.poly, atoms[0]):
        return
    tangents = _of_logarithm if atoms[0].kind == "log" else _of_exponential
    for name, argument, gap, weight in tangents(view, atoms[0]):
        position, rest = position_of(view.context, name), view.poly - weight * gap
        if position is not None and view.plausible(rest) and view.context.shows(rest, view.op):
            then = subtract([(gap, ">="), (weight, ">=")])
            yield Move(use(position, argument.term, then=then), 0.0, forced=True)


def _of_logarithm(view: View, atom: Atom) -> Iterator[_Tangent]:
    if (line := linear_in(view.poly, atom)) is None:
        return
    slope, argument = line[0], atom.args[0]
    if view.context.shows(-slope, ">="):
        yield "log above", argument, argument - ONE - atom.poly, -slope
    elif view.context.shows(slope, ">="):
        yield "log below", argument, atom.poly - ONE + quotient(view.context, ONE, argument), slope


def _of_exponential(view: View, atom: Atom) -> Iterator[_Tangent]:
    """Of two powers of it, either may be taken out."""
    groups = list(by_power(view.poly, atom).items())
    for (own, slope), (other, _) in (groups, groups[::-1]) if len(groups) == 2 else ():
        if view.context.shows(slope, ">="):
            argument = atom.args[0].scaled(own - other)
            gap = exponential(argument) - ONE - argument
            yield "exp below", argument, gap, slope * power_of(atom, other)
