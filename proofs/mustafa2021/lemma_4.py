"""Lemma 4: coupled runs of SGD on neighbouring samples stay close.

The printed bound is true for the hinge. The recurrence is proved of the runs in `coupling`,
and then unrolled.
"""

from fractions import Fraction
from typing import Any

from hypothesis import strategies as st
from sympy import E, Eq, Sum, Symbol

from symbound import Chain, Proof, failed_step, false_statement, quantity, theorem
from symbound.learning import Example, FactorGraph
from symbound.learning.coupling import CoupledRuns
from symbound.proofs.mustafa2021 import coupling
from symbound.proofs.mustafa2021.cases import (
    CLIPPED,
    IN_THE_TOY,
    NEGATIVE,
    POSITIVE,
    TOY,
    draw_neighbours,
    radius,
)
from symbound.proofs.mustafa2021.equation_c2 import NOTATION as WEIGHT_NOTATION
from symbound.proofs.mustafa2021.notation import PAPER, m, rho
from symbound.proofs.mustafa2021.settings import (
    CLIP,
    CLIPPED_SLOPE,
    CONSTANT_STEPS,
    FEATURES,
    NO_CLIP,
    SGD,
)
from symbound.proofs.mustafa2021.stability_notation import HINGE, Delta, eta, j, kappa, step, t
from symbound.proofs.mustafa2021.stability_notation import NOTATION as STABILITY_NOTATION
from symbound.properties import Search, scales, vectors

r, growth, scale = (Symbol(name, positive=True) for name in ("r", "growth", "scale"))
before = quantity(
    "before",
    "their squared distance before that step",
)
after = quantity(
    "after",
    "the mean squared distance between two runs of SGD after a step, where the runs share "
    "their draws and their samples differ in one example",
)
parted = quantity(
    "parted",
    "the mean squared distance between two runs of SGD after t steps, where the runs "
    "share their start and their draws, and their samples differ in one example",
)

NOTATION = {
    **STABILITY_NOTATION,
    **WEIGHT_NOTATION,
    growth: "g",
    scale: "b",
    before: r"\Delta_{\mathrm{old}}",
    after: r"\Delta_{\mathrm{new}}",
    parted: r"\Delta_t",
}

AS_PRINTED = [CLIP, FEATURES, SGD, CLIPPED_SLOPE, CONSTANT_STEPS]
ANY_RATIO = "the step is to hold for every positive {r}"
OPPOSITE = (
    f"Here {IN_THE_TOY}; both runs start at 0, on samples of one example with opposite labels"
)

BOUND = 16 * E * (1 + t / m**2) * kappa**2 / rho**2 * Sum(step(j) ** 2, (j, 1, t))


def coupled_runs(draw: Any) -> dict[Any, Any]:
    """Coupled runs of SGD, over every sequence of indices."""
    problem = loss, sample, other = draw_neighbours(draw, size=4)
    runs = CoupledRuns(loss, sample, other, draw(vectors(sample[0].dimension), "start"))
    sizes = draw(st.lists(scales(Fraction(1, 64), 4), min_size=1, max_size=3), "step sizes")
    laws = list(runs.laws(sizes))
    return {
        Delta: lambda n: runs.mean_squared_distance(laws[n]),
        r: draw(scales(Fraction(1, 64), 4), "r"),
        step: lambda n: sizes[n - 1],
        j: len(sizes),
        t: len(sizes),
        **problem.constants,
    }


def one_run_escapes() -> dict[str, Any]:
    count, steps, size = 7, 70, Fraction(1, 1000)
    common, odd = (
        Example(FactorGraph.multiclass(2), [[[-a, -b], [a, b]]], [1])
        for a, b in [(1, 0), (Fraction(4, 5), Fraction(3, 5))]
    )
    sample, other = [common] * (count - 1) + [odd], [common] * count
    runs = CoupledRuns(CLIPPED, sample, other, start=[-size, Fraction(5, 6)])
    *_, law = runs.laws([size] * steps)
    constants = {"m": count, "t": steps, "eta": size, "rho": CLIPPED.rho, "kappa": radius(sample)}
    return {"parted": runs.mean_squared_distance(law), **constants, "M": CLIPPED.cap(odd.graph)}


def opposite_examples() -> dict[str, Any]:
    runs = CoupledRuns(CLIPPED, [POSITIVE], [NEGATIVE], start=[0])
    first, second = map(runs.mean_squared_distance, runs.laws([1]))
    return {"before": first, "after": second, "m": 1, "eta": 1, "r": 2, **TOY}


@theorem(
    "The recurrence of Lemma 4", source=PAPER, setting=[NO_CLIP, FEATURES, SGD], for_all=[j, r]
)
def lemma_4_recurrence(proof: Proof) -> Chain:
    """4 would do for the 16 on a shared example, where the true features cancel."""
    proof.assume(*coupling.RUNS)
    move = 4 * step(j) * kappa / rho
    return proof.show(
        Delta(j) <= (1 + r / m) * Delta(j - 1) + (1 + 1 / (r * m)) * move**2,
        coupling.recurrence(j, r),
        where=coupling.FORMULAS,
        legend=coupling.LEGEND,
    )


@theorem("A linear recurrence, unrolled", for_all=[t, growth, scale])
def unrolled(proof: Proof) -> Chain:
    proof.assume(growth >= 1, Eq(Delta(0), 0))
    recurrence = proof.assume(Delta(j) <= growth * Delta(j - 1) + scale * step(j) ** 2, for_all=j)
    squares = Sum(step(j) ** 2, (j, 1, t))
    telescoped = (
        proof.chain(Delta(t) / growth**t)
        .eq(Sum(Delta(j) / growth**j - Delta(j - 1) / growth ** (j - 1), (j, 1, t)))
        .le(Sum(scale * step(j) ** 2 / growth**j, (j, 1, t)), using=recurrence)
        .le(scale * squares)
    )
    return proof.chain(Delta(t)).le(growth**t * scale * squares, using=telescoped)


@theorem(
    "Lemma 4",
    source=PAPER,
    setting=[NO_CLIP, FEATURES, SGD],
    for_all=t,
    errata=[
        false_statement(
            parted <= 16 * E * (1 + t / m**2) * kappa**2 / rho**2 * t * eta**2,
            "the labels are -1 and 1, every true label is 1, the task loss is 0-1, and a label's "
            "features are that label times the input. All inputs are (1, 0), but for one of one "
            "sample, which is (4/5, 3/5). Both runs start at (-1/1000, 5/6), where the common "
            "example's loss is clipped; the odd example moves one of them onto its slope, and "
            "from then on they part at a steady rate",
            repair=HINGE,
            instance=one_run_escapes,
            setting=AS_PRINTED,
        ),
        failed_step(
            after <= (1 + r) * before + (1 + 1 / r) * 8 * eta**2 * kappa**2 / rho**2,
            f"opposite examples part the runs by 4*eta*kappa/rho, whose square has 16. {OPPOSITE}",
            repair="16 for 8",
            instance=opposite_examples,
            setting=[AS_PRINTED, ANY_RATIO],
        ),
        failed_step(
            after <= (1 + r / m) * before + (1 + 1 / (r * m)) * 8 * eta**2 * kappa**2 / rho**2,
            f"the recurrence keeps an 8 that should be 16. {OPPOSITE}",
            repair="16 for 8, as its unrolled form has",
            instance=opposite_examples,
            setting=[AS_PRINTED, ANY_RATIO],
        ),
    ],
)
def lemma_4(proof: Proof) -> Chain:
    proof.assume(*coupling.RUNS)
    start = proof.show(Eq(Delta(0), 0), where=coupling.FORMULAS, legend=coupling.LEGEND)
    facts = [start, lemma_4_recurrence(r=m / t)]
    solved = unrolled(t=t, growth=1 + 1 / t, scale=16 * (1 + t / m**2) * kappa**2 / rho**2)
    euler = proof.chain((1 + 1 / t) ** t).le(E)
    return proof.chain(Delta(t)).le(by=solved, using=facts).le(BOUND, using=euler)


@theorem("Lemma 4, measured on the trainer", setting=[NO_CLIP, FEATURES, SGD], for_all=t)
def lemma_4_measured(proof: Proof) -> Chain:
    return proof.test(Delta(t) <= BOUND, Search(coupled_runs, cases=80))


CROSS_CHECKS = {
    lemma_4_recurrence: [Search(coupled_runs, cases=25)],
    lemma_4: [Search(coupled_runs, cases=5)],
}
