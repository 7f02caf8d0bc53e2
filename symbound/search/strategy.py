"""Which techniques there are, and how soon each is tried."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symbound.kernel.normal import Unshown
from symbound.kernel.terms import BINDERS
from symbound.search.engine import Strategy
from symbound.search.nodes import Technique
from symbound.search.plans import Move, against_zero, have, split
from symbound.search.shapes import WAVES, is_identity
from symbound.search.techniques import (
    binders,
    boxes,
    cases,
    closed_forms,
    congruence,
    convergence,
    cutting,
    enumeration,
    expansions,
    factors,
    identities,
    instances,
    logic,
    monotone,
    pairing,
    peeling,
    products,
    ranges,
    replacing,
    sequences,
    shifting,
    squares,
    tangents,
)
from symbound.search.view import View

ALL = (">", ">=", "==", "!=")


def definedness(view: View, gap: Unshown) -> Iterator[Move]:
    """Moves for a goal in which a term is not yet shown to have a value."""
    if gap.wants is not None:
        yield Move(have(against_zero(*gap.wants)), 0.0)
    elif gap.term.op in BINDERS:
        yield from convergence.by_closed_forms(view)
        yield from convergence.convergence(view, gap.term)
    elif gap.term.op == "Product":
        yield from convergence.by_logarithms(view, gap.term)
    elif gap.term.op == "pow":
        base, exponent = (view.read(arg) for arg in gap.term.args)
        if base is not None and exponent is not None:
            yield Move(have(against_zero(base, ">")), 1.0 if view.touches(base) else 0.0)
            for each in (base, exponent):
                if not view.context.shows(each, ">="):
                    yield Move(have(against_zero(each, ">=")), 0.5)
            yield Move(split(base, "!="), 1.5)
    yield from logic.substitute_equations(view)


_FIT_FOR_BINDERS = (
    *(binders.accumulate, cutting.cut_ranges, cutting.extend_ranges, binders.binomial_theorem),
    *(sequences.telescope, logic.induct, enumeration.small_values),
    *(cases.pieces, instances.other_instances),
)
_FIT_WITHOUT_SAMPLES = (cases.pieces, products.linear_programme, boxes.few_boxes, logic.contrapose)


def postponed(view: View, techniques: Sequence[Technique]) -> list[float]:
    if not view.points.count:
        return [0.0 if each.moves in _FIT_WITHOUT_SAMPLES else 2.0 for each in techniques]
    bounded = view.context.signs.ranges.of_atom
    exposed = any(not bounded(each).is_bounded for each in ranges.weights_of(view))
    stated = exposed and any(
        a.kind in BINDERS for f in view.context.facts if not is_identity(f) for a in f.poly.atoms
    )
    delays: dict[object, float] = dict.fromkeys(_FIT_FOR_BINDERS, 0.0)
    if stated:
        delays[expansions.about_bounds] = 0.0
    if any(each.kind in WAVES for each in view.poly.atoms):
        delays[squares.sums_of_squares] = -1.5  # little else knows how a sine and a cosine are tied
    return [delays.get(each.moves, 3.0 * exposed) for each in techniques]


STRATEGY = Strategy(
    opening=definedness,
    postponed=postponed,
    unsampled=instances.awaits_instances,
    preparing=(
        Technique("general hypotheses", instances.opaque_instances, 0, ALL),
        Technique("linear programming", products.linear_facts, 0),
        Technique("equations", logic.substitute_equations, 0, ALL),
        Technique("cases", cases.unfold_hypotheses, 0, ALL),
        Technique("comparing the sides as written", congruence.change_in_places, 0),
        Technique("comparing the sides as written", congruence.pair_summands, 0),
        Technique("lemmas", instances.instances_as_written, 0, ALL),
        Technique("cases", cases.paired_halves, 0, ALL),
        Technique("whole powers", identities.whole_powers, 0, ALL),
        Technique("addition formulas", identities.expand_angles, 0, ALL),
        Technique("known series and integrals", closed_forms.known_values, 0, ALL),
        Technique("positive factors", convergence.positive_factors, 0, ALL),
        Technique("constant functions", monotone.constant_functions, 0, (">=", "==")),
        Technique("Pythagoras", identities.pythagoras, 0),
        Technique("both directions", logic.compare, 0, ("==", "!=")),
        Technique("quadrature", binders.evaluate_constants, 0, ALL),
        Technique("factoring", factors.factor_signs, 0),
        Technique("constant coefficients", factors.constant_coefficients, 0),
        Technique("lemmas", tangents.by_tangent, 0),
        Technique("contradiction", logic.contradiction, 0, ALL),
    ),
    searching=(
        Technique("cases", cases.pieces, -0.5, ALL),
        Technique("comparing sums and integrals", binders.accumulate, -0.5),
        Technique("telescoping", sequences.telescope, -1.0),
        Technique("exp of both sides", peeling.exponentiate, -0.3),
        Technique("log of both sides", peeling.take_logarithms, -0.3),
        Technique("powers of both sides", peeling.raise_to_power, -0.3),
        Technique("completing a square", expansions.complete_square, -0.1),
        Technique("expanding about a bound", expansions.about_bounds, 0.0),
        Technique("derivatives", monotone.move_variables, 0.0),
        Technique("cutting a range", cutting.cut_ranges, 0.0),
        Technique("extending a range", cutting.extend_ranges, 0.5),
        Technique("the binomial theorem", binders.binomial_theorem, 0.0),
        Technique("rounding", logic.round_up, 0.0),
        Technique("lemmas", instances.other_instances, 0.1, ALL),
        Technique("derivatives", monotone.move_variables_rescaled, 0.2),
        Technique("monotonicity", monotone.move_atoms, 0.3),
        Technique("interval arithmetic", boxes.few_boxes, 0.2, (">", ">=", "!=")),
        Technique("linear programming", products.linear_programme, 0.6),
        Technique("lemmas", replacing.replace_functions, 0.6),
        Technique("stepping to infinity", shifting.step_to_infinity, 0.0),
        Technique("sums of squares", squares.sums_of_squares, 1.5),
        Technique("cutting a range", boxes.cut_the_line, 0.3, (">", ">=", "!=")),
        Technique("cases", cases.orderings, 0.8),
        Technique("cases", cases.first_values, 0.8, ALL),
        Technique("small values", enumeration.small_values, 0.3, ALL),
        Technique("cases", cases.parities, 0.8, ALL),
        Technique("pairing terms", pairing.pair_terms, 0.8),
        Technique("induction", logic.induct, 0.5, (">", ">=", "==")),
        Technique("contraposition", logic.contrapose, 1.0, ALL),
        Technique("cases", cases.signs_of_parts, 1.8, ALL),
        Technique("cutting a range", boxes.cut_the_plane, 2.4),
        Technique("interval arithmetic", boxes.many_boxes, 2.5, (">", ">=", "!=")),
    ),
)
