"""What section 4.2 needs of the loss as a function of the weights: (C.2), and convexity."""

from typing import Any

from symbound import (
    Chain,
    ForAll,
    Inner,
    Norm,
    Proof,
    have,
    instance,
    law,
    quantity,
    theorem,
)
from symbound.proofs.mustafa2021.cases import draw_example, draw_loss, radius
from symbound.proofs.mustafa2021.lemma_1 import NOTATION as SCORE_NOTATION
from symbound.proofs.mustafa2021.lemma_1 import loss_change
from symbound.proofs.mustafa2021.margin_loss import (
    CHORD,
    HINGE_BETWEEN,
    HINGE_IS_CONVEX,
    HINGE_RISES,
    IS_SHARE,
    LIPSCHITZ_IN_WEIGHTS,
    SHORT_FEATURES,
    change,
    hinge,
    linear,
    u,
    v,
    w,
)
from symbound.proofs.mustafa2021.notation import PAPER, rho
from symbound.proofs.mustafa2021.settings import FEATURES, LINEAR_SCORES, MARGIN, NO_CLIP, NUMBERED
from symbound.proofs.mustafa2021.stability_notation import kappa
from symbound.properties import Search, norm, numbers, vectors

distance = quantity(
    "distance", "the 2-norm of the difference between the two scorers' weights", nonnegative=True
)
G = quantity(
    "G", "the 2-norm of any subgradient of the margin loss in the weights", nonnegative=True
)
hinge_between = quantity(
    "hinge_between", "the hinge, on one example, at a convex combination of two weight vectors"
)
chord = quantity("chord", "the same combination of the hinge's values at the two vectors")

NOTATION = {
    **SCORE_NOTATION,
    distance: r"\|w - w'\|",
    hinge_between: r"L_\rho(a w + (1 - a) w')",
    chord: r"a L_\rho(w) + (1 - a) L_\rho(w')",
}


def two_weights(draw: Any, clipped: bool | None = None) -> dict[Any, Any]:
    """Two weight vectors on a random example."""
    example, loss = draw_example(draw), draw_loss(draw, clipped)
    one, other = (draw(vectors(example.dimension), name) for name in ("w", "w'"))
    share = draw(numbers(0, 1), "a")
    return {
        loss_change: abs(loss(example, one) - loss(example, other)),
        distance: norm(one - other),
        G: norm(loss.subgradient(example, one)),
        hinge_between: loss(example, share * one + (1 - share) * other),
        chord: share * loss(example, one) + (1 - share) * loss(example, other),
        kappa: radius([example]),
        rho: loss.rho,
    }


def two_weights_unclipped(draw: Any) -> dict[Any, Any]:
    """Two weight vectors on a random example."""
    return two_weights(draw, clipped=False)


@theorem("(C.2), for the loss", source=PAPER, setting=[MARGIN, FEATURES])
def equation_c2(proof: Proof) -> Chain:
    proof.assume(SHORT_FEATURES)
    return proof.show(
        loss_change <= 2 * kappa / rho * distance,
        LIPSCHITZ_IN_WEIGHTS,
        where={loss_change: change(linear(w), linear(v)), distance: Norm(w - v)},
        legend=NUMBERED,
    )


@theorem("(C.2), for its subgradients", source=PAPER, setting=[NO_CLIP, FEATURES])
def equation_c2_gradient(proof: Proof) -> Chain:
    """A step along the subgradient raises the loss by at least its squared length."""
    is_subgradient = ForAll(hinge(linear(w)) + Inner(u, v - w) <= hinge(linear(v)), v)
    proof.assume(SHORT_FEATURES, is_subgradient)
    return proof.show(
        G <= 2 * kappa / rho,
        have(
            Norm(u) ** 2 <= 2 * kappa / rho * Norm(u),
            instance(is_subgradient, w + u),
            HINGE_RISES.at({w: w + u, v: w}),
        ),
        law("squared_norm", Norm(u)),
        where={G: Norm(u)},
        legend=NUMBERED,
    )


@theorem("The hinge is convex", setting=[MARGIN, LINEAR_SCORES])
def hinge_is_convex(proof: Proof) -> Chain:
    proof.assume(IS_SHARE)
    formulas = {hinge_between: HINGE_BETWEEN, chord: CHORD}
    return proof.show(hinge_between <= chord, HINGE_IS_CONVEX, where=formulas, legend=NUMBERED)


CROSS_CHECKS = {
    equation_c2: [Search(two_weights, cases=40)],
    equation_c2_gradient: [Search(two_weights_unclipped, cases=60)],
    hinge_is_convex: [Search(two_weights_unclipped, cases=50)],
}
