"""The commonest step of all, `1 + x <= exp(x)` in one of its forms, is tried before any search."""

from __future__ import annotations

from collections.abc import Iterator

from symbound.kernel.functions import exponential
from symbound.kernel.polynomials import ONE, Atom, Poly, total
from symbound.search.lemmas import position_of
from symbound.search.plans import Move, subtract, use
from symbound.search.shapes import by_power, is_nested, linear_in, power_of
from symbound.search.view import View

MAX_TERMS = 5
_Tangent = tuple[str, Poly, Poly, Poly]  # a lemma, its argument, its gap there, and a weight


def by_tangent(view: View) -> Iterator[Move]:
    """For a goal with one logarithm or exponential, if what the lemma leaves is evident."""
    for name, argument, gap, weight in _tangents(view):
        position, rest = position_of(view.context, name), view.poly - weight * gap
        if position is not None and view.plausible(rest) and view.context.shows(rest, view.op):
            then = subtract([(gap, ">="), (weight, ">=")])
            yield Move(use(position, argument.term, then=then), 0.0, forced=True)


def _tangents(view: View) -> Iterator[_Tangent]:
    atoms = [each for each in view.poly.atoms if each.kind in ("log", "exp") and each.free]
    if len(view.poly) > MAX_TERMS or any(is_nested(view.poly, each) for each in atoms):
        return
    if (kinds := [each.kind for each in atoms]) == ["exp"]:
        yield from _of_exponential(view, atoms[0])
    elif kinds in (["log"], ["log", "log"]):
        yield from _of_logarithm(view, atoms)


def _of_logarithm(view: View, atoms: list[Atom]) -> Iterator[_Tangent]:
    """That of a quotient has become a difference of two."""
    slopes = [line[0] for each in atoms if (line := linear_in(view.poly, each))]
    if len(slopes) != len(atoms) or any(each != -slopes[0] for each in slopes[1:]):
        return
    slope, logarithm = slopes[0], atoms[0].poly - total(each.poly for each in atoms[1:])
    if view.context.shows(-slope, ">="):
        argument = exponential(logarithm)
        yield "log above", argument, argument - ONE - logarithm, -slope
    elif view.context.shows(slope, ">="):
        gap = logarithm - ONE + exponential(-logarithm)
        yield "log below", exponential(logarithm), gap, slope


def _of_exponential(view: View, atom: Atom) -> Iterator[_Tangent]:
    """Of two powers of it, either may be taken out."""
    groups = list(by_power(view.poly, atom).items())
    for (own, slope), (other, _) in (groups, groups[::-1]) if len(groups) == 2 else ():
        if view.context.shows(slope, ">="):
            argument = atom.args[0].scaled(own - other)
            gap = exponential(argument) - ONE - argument
            yield "exp below", argument, gap, slope * power_of(atom, other)
