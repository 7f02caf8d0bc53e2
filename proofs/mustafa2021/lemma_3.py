"""Lemma 3: regularised risk minimisation is uniformly stable.

For the hinge, adding the strong convexity of both objectives halves the printed constant. The
search in `lemma_3_measured` attains what is left.
"""

from fractions import Fraction
from typing import Any

from sympy import (
    Abs,
    IndexedBase,
    symbols,
)

from symbound import (
    Chain,
    Norm,
    Proof,
    failed_step,
    false_statement,
    quantity,
    theorem,
)
from symbound.learning import minimisers
from symbound.proofs.mustafa2021.cases import (
    CLIPPED,
    IN_THE_TOY,
    NEGATIVE,
    POSITIVE,
    TOY,
    draw_neighbours,
)
from symbound.proofs.mustafa2021.equation_c2 import NOTATION as WEIGHT_NOTATION
from symbound.proofs.mustafa2021.equation_c2 import distance
from symbound.proofs.mustafa2021.example_loss import EXAMPLES, HINGE_LOSS, SLOPE, ell, rises, z
from symbound.proofs.mustafa2021.margin_loss import v, w
from symbound.proofs.mustafa2021.minimisers import REACH, TWO_SAMPLES, Minimisers
from symbound.proofs.mustafa2021.notation import PAPER, m, rho
from symbound.proofs.mustafa2021.settings import CLIP, FEATURES, LINEAR_SCORES, NO_CLIP, RRM
from symbound.proofs.mustafa2021.stability_notation import HINGE, kappa, lam
from symbound.properties import Search, norm, scales

stability = quantity(
    "stability",
    "how far the margin loss of the regularised minimiser changes, on any example, if one of the "
    "m examples of a sample is replaced",
    nonnegative=True,
)
clipped_between = quantity("clipped_between", "the margin loss, on one example, at the weight 0")
clipped_chord = quantity("clipped_chord", "the mean of its values at the weights -1/2 and 1/2")

NOTATION = {
    **WEIGHT_NOTATION,
    stability: r"\gamma",
    clipped_between: r"L_\rho(0)",
    clipped_chord: r"\frac{L_\rho(-1/2) + L_\rho(1/2)}{2}",
}

BOUND = 8 * kappa**2 / (m * rho**2 * lam)


def neighbouring_minimisers(draw: Any, clipped: bool = False) -> dict[Any, Any]:
    """Exact minimisers on neighbouring samples."""
    problem = loss, sample, other = draw_neighbours(draw, size=24, clipped=clipped)
    strength = draw(scales(1, 256), "lambda")
    one, two = (minimisers(loss, each, strength)[0] for each in (sample, other))
    return {
        stability: max(abs(loss(each, one) - loss(each, two)) for each in (sample[-1], other[-1])),
        distance: norm(one - two),
        lam: strength,
        **problem.constants,
    }


def a_narrow_majority() -> dict[str, Any]:
    [one] = minimisers(CLIPPED, {POSITIVE: 5, NEGATIVE: 4}, 4)
    [other] = minimisers(CLIPPED, {POSITIVE: 4, NEGATIVE: 5}, 4)
    change = abs(CLIPPED(POSITIVE, one) - CLIPPED(POSITIVE, other))
    return {"stability": change, "m": 9, "lambda": 4, **TOY, "w": one[0], "w_prime": other[0]}


def across_the_clip() -> dict[str, Any]:
    left, middle, right = (CLIPPED(POSITIVE, [Fraction(halves, 2)]) for halves in (-1, 0, 1))
    return {"clipped_between": middle, "clipped_chord": (left + right) / 2, **TOY}


@theorem(
    "Lemma 3",
    source=PAPER,
    setting=[NO_CLIP, FEATURES, RRM],
    errata=[
        false_statement(
            stability <= 16 * kappa**2 / (m * rho**2 * lam),
            f"{IN_THE_TOY}. The minimiser jumps from w to its negative when five positive examples "
            "against four become four against five",
            repair=f"{HINGE}; 8 for 16",
            instance=a_narrow_majority,
            setting=[CLIP, FEATURES, RRM],
        ),
        failed_step(
            clipped_between <= clipped_chord,
            f"the proof takes the clipped loss to be convex, and it is not. Here {IN_THE_TOY}; the "
            "true label is 1",
            repair=HINGE,
            instance=across_the_clip,
            setting=[CLIP, LINEAR_SCORES],
        ),
    ],
)
def lemma_3(proof: Proof) -> Chain:
    sample, (old, new) = IndexedBase("Z"), symbols("X Y", real=True)
    pair = Minimisers(w, v, sample, old, new)
    proof.assume(*HINGE_LOSS, *pair.hypotheses)
    formulas = {stability: Abs(ell(w, z) - ell(v, z)), distance: Norm(w - v)}
    near = proof.show(
        distance <= REACH, pair.are_near, where=formulas, legend=[EXAMPLES, TWO_SAMPLES]
    )
    lipschitz = proof.show(
        stability <= SLOPE * distance, rises(w, v, z), rises(v, w, z), where=formulas
    )
    return lipschitz.le(BOUND, by=near)


@theorem("Lemma 3, measured on the trainer", setting=[NO_CLIP, FEATURES, RRM])
def lemma_3_measured(proof: Proof) -> Chain:
    return proof.test(stability <= BOUND, Search(neighbouring_minimisers, cases=100))


CROSS_CHECKS = {lemma_3: [Search(neighbouring_minimisers, cases=60)] * 2}
