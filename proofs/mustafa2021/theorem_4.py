"""Theorem 4: the excess risk of averaged SGD, in expectation.

The paper gives only an order. For the hinge its proof gives these constants, against any weights u.
They depend on rho and on the distance to u, which the printed order hides.
"""

from fractions import Fraction
from itertools import product
from typing import Any

from hypothesis import strategies as st
from sympy import E, Eq, Interval, Sum, Symbol, oo, sqrt

from symbound import (
    Chain,
    Proof,
    false_statement,
    quantity,
    theorem,
)
from symbound.learning import minimisers, risk, sgd
from symbound.learning.coupling import CoupledRuns
from symbound.proofs.mustafa2021 import averaging
from symbound.proofs.mustafa2021.cases import (
    CLIPPED,
    IN_THE_TOY,
    NEGATIVE,
    POSITIVE,
    TOY,
    draw_loss,
    draw_population,
    radius,
)
from symbound.proofs.mustafa2021.equation_c2 import NOTATION as WEIGHT_NOTATION
from symbound.proofs.mustafa2021.example_loss import SLOPE
from symbound.proofs.mustafa2021.lemma_4 import lemma_4
from symbound.proofs.mustafa2021.notation import PAPER, m, rho
from symbound.proofs.mustafa2021.settings import (
    AVERAGE,
    CLIP,
    CLIPPED_SLOPE,
    CONSTANT_STEPS,
    FEATURES,
    NO_CLIP,
    SAMPLE,
    SGD,
    SGD_RIVAL,
)
from symbound.proofs.mustafa2021.stability_notation import (
    HINGE,
    Delta,
    R_sgd,
    R_u,
    T,
    W,
    eta,
    j,
    kappa,
    step,
    t,
)
from symbound.proofs.mustafa2021.stability_notation import NOTATION as STABILITY_NOTATION
from symbound.properties import Search, expectation, norm, scales

C = Symbol("C", positive=True)  # the constant that a printed O(...) hides
fit_sgd = quantity(
    "fit_sgd",
    "the expected mean margin loss of SGD on its own sample, averaged over the first T iterates",
)
clipped_regret = quantity(
    "clipped_regret",
    "how far the expected margin loss of the output of SGD, averaged over the sample and "
    "the draws, is above the least that any weights have",
)

NOTATION = {
    **STABILITY_NOTATION,
    **WEIGHT_NOTATION,
    fit_sgd: r"\overline{\mathbb{E}R_S}",
    clipped_regret: r"\mathbb{E}R(\bar{w}) - R(w^*)",
}

STABILITY = 8 * sqrt(E) * (kappa / rho) ** 2 * eta * (2 * sqrt(T) / 3 + T / (2 * m))
OPTIMISATION = W**2 / (2 * eta * T) + 2 * eta * (kappa / rho) ** 2
BOUND = STABILITY + OPTIMISATION


def all_runs(draw: Any) -> dict[Any, Any]:
    """SGD on every sample from a random distribution, in every order."""
    population, loss = draw_population(draw), draw_loss(draw, clipped=False)
    count, steps = draw(st.integers(1, 2), "m"), draw(st.integers(1, 3), "T")
    size = draw(scales(Fraction(1, 64), 4), "eta")
    [rival] = minimisers(loss, population, draw(scales(1, 64), "the regulariser of u"))

    start = 0 * rival

    def after(taken: int, measure: Any) -> Any:
        def on(sample: Any) -> Any:
            def in_order(order: Any) -> Any:
                return measure(sample, sgd(loss, sample, order, size, start))

            return expectation(in_order, range(count), taken)

        return expectation(on, population, count, symmetric=True)

    fits = [after(n, lambda sample, run: risk(loss, sample, run.last)) for n in range(1, steps)]

    def apart(drawn: Any, taken: int) -> Any:
        runs = CoupledRuns(loss, drawn[:-1], drawn[:-2] + drawn[-1:], start)
        *_, law = runs.laws([size] * taken)
        return runs.mean_squared_distance(law)

    return {
        R_sgd: after(steps, lambda _, run: risk(loss, population, run.average)),
        fit_sgd: (risk(loss, population, start) + sum(fits)) / steps,
        Delta: lambda n: expectation(lambda drawn: apart(drawn, n), population, count + 1),
        step: lambda _: size,
        R_u: risk(loss, population, rival),
        W: norm(rival),
        kappa: radius(list(population)),
        rho: loss.rho,
        eta: size,
        m: count,
        T: steps,
    }


def a_wrong_first_step() -> dict[str, Any]:
    """A floor under the excess risk that holds for every m, T and eta, and one choice of those."""
    population, size = {POSITIVE: Fraction(3, 4), NEGATIVE: Fraction(1, 4)}, Fraction(1, 10**24)
    # The losses are linear between kinks at -1/2, 0 and 1/2, so these points speak for all.
    points = [Fraction(quarters, 4) for quarters in range(-3, 4)]
    moves = {
        (w, each): sgd(CLIPPED, [each], [0], size, [w]).last[0] - w
        for w, each in product(points, population)
    }
    is_trapped = moves[0, NEGATIVE] < 0 and all(
        move <= 0 for (w, _), move in moves.items() if w < 0
    )
    risks = {w: risk(CLIPPED, population, [w]) for w in points}
    cost = min(risks[w] for w in points if w <= 0) - min(risks.values())
    floor = population[NEGATIVE] * cost if is_trapped else 0
    sizes = {"m": 10**16, "T": 10**32, "eta": size, "C": 10**6}
    return {"clipped_regret": Interval(floor, oo), **sizes, **TOY}


AS_PRINTED = [
    CLIP,
    FEATURES,
    SAMPLE,
    SGD,
    CLIPPED_SLOPE,
    CONSTANT_STEPS,
    AVERAGE,
    "the printed order hides a constant {C}",
]
TRAPPED = (
    f"{IN_THE_TOY}. If 1 is drawn with probability 3/4, the first step from 0 fixes the "
    "sign of the weight. The excess risk is at least 1/8 for every m, T and eta, so any "
    "other constant C fails too"
)


def assume_constant_steps(proof: Proof) -> Any:
    return proof.assume(Eq(step(j), eta), for_all=j)


@theorem("Lemma 4, with a constant step size", for_all=t)
def lemma_4_constant(proof: Proof) -> Chain:
    constant = assume_constant_steps(proof)
    squares = proof.chain(Sum(step(j) ** 2, (j, 1, t))).le(t * eta**2, using=constant)
    bound = 16 * E * (1 + t / m**2) * kappa**2 / rho**2 * t * eta**2
    return proof.chain(Delta(t)).le(by=lemma_4).le(bound, using=squares)


@theorem(
    "Theorem 4",
    source=PAPER,
    setting=[NO_CLIP, FEATURES, SAMPLE, SGD, CONSTANT_STEPS, AVERAGE, SGD_RIVAL],
    errata=[
        false_statement(
            clipped_regret
            <= C * ((sqrt(T) + T / m) * kappa**2 * eta + (1 + T * kappa**2 * eta**2) / (T * eta)),
            TRAPPED,
            repair=HINGE,
            instance=a_wrong_first_step,
            setting=AS_PRINTED,
        )
    ],
)
def theorem_4(proof: Proof) -> Chain:
    assume_constant_steps(proof)
    proof.assume(*averaging.HYPOTHESES)
    formulas = {**averaging.FORMULAS, fit_sgd: averaging.FIT}
    drift = Sum(sqrt(Delta(t)), (t, 1, T - 1))
    generalization = proof.show(
        R_sgd <= fit_sgd + SLOPE / T * drift,
        averaging.GENERALIZATION,
        where=formulas,
        legend=averaging.LEGEND,
    )
    descent = proof.show(fit_sgd <= R_u + OPTIMISATION, averaging.DESCENT, where=formulas)
    pace = 4 * sqrt(E) * kappa / rho * eta
    near = (
        proof.chain(drift / T)
        .le(by=lemma_4_constant)
        .le(pace / T * Sum(sqrt(t) + t / m, (t, 1, T - 1)))
        .le(pace * (2 * sqrt(T) / 3 + T / (2 * m)))
    )
    return generalization.le(fit_sgd + STABILITY, using=near).le(R_u + BOUND, by=descent)


@theorem(
    "Theorem 4, measured on the trainer",
    setting=[NO_CLIP, FEATURES, SAMPLE, SGD, CONSTANT_STEPS, AVERAGE, SGD_RIVAL],
)
def theorem_4_measured(proof: Proof) -> Chain:
    return proof.test(R_sgd - R_u <= BOUND, Search(all_runs, cases=40))


CROSS_CHECKS = {theorem_4: [Search(all_runs, cases=25)] * 2}
