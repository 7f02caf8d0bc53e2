"""Theorem 3: the excess risk of regularised risk minimisation, in expectation.

For the hinge it holds against any weights u, so no minimiser of the risk need exist. The printed
(9) rests on the printed (8), which is false. Whether (9) holds for the clipped loss is undecided.
"""

from fractions import Fraction
from functools import cache
from math import comb, floor
from typing import Any

from hypothesis import strategies as st
from sympy import (
    Eq,
    IndexedBase,
    Interval,
    Sum,
    Symbol,
    oo,
    sqrt,
)
from sympy.stats import Expectation
from sympy.stats.rv import RandomMatrixSymbol, RandomSymbol

from symbound import (
    Chain,
    ForAll,
    Norm,
    Proof,
    false_statement,
    have,
    instance,
    law,
    quantity,
    theorem,
)
from symbound.learning import minimisers, regularised_risk, risk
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
from symbound.proofs.mustafa2021.example_loss import EXAMPLES, HINGE_LOSS, ell, i, rises
from symbound.proofs.mustafa2021.lemma_3 import BOUND
from symbound.proofs.mustafa2021.lemma_3 import NOTATION as RRM_NOTATION
from symbound.proofs.mustafa2021.margin_loss import D, u
from symbound.proofs.mustafa2021.minimisers import POSITIONS, REACH, TWO_SAMPLES, Minimisers
from symbound.proofs.mustafa2021.notation import PAPER, m, rho
from symbound.proofs.mustafa2021.settings import CLIP, FEATURES, NO_CLIP, RRM, RRM_RIVAL, SAMPLE
from symbound.proofs.mustafa2021.stability_notation import HINGE, R_rrm, R_u, W, kappa, lam
from symbound.proofs.mustafa2021.stability_notation import NOTATION as STABILITY_NOTATION
from symbound.properties import Search, expectation, norm, scales

fit = quantity("fit", "the regularised minimiser's expected mean margin loss on its own sample")
size = quantity("size", "the regularised minimiser's expected squared 2-norm", nonnegative=True)
clipped_excess = quantity(
    "clipped_excess",
    "how far the regularised minimiser is, on average over the sample, above the least "
    "value of the expected margin loss plus the same regulariser",
)

NOTATION = {
    **STABILITY_NOTATION,
    **RRM_NOTATION,
    fit: r"\mathbb{E}R_S(w_S)",
    size: r"\mathbb{E}\|w_S\|^2",
    clipped_excess: r"\mathbb{E}R^\lambda(w_S) - R^\lambda(w^\lambda)",
}

FRESH = (
    "the position of {X} in the sample is uniformly random, and {Y} is one more draw, so that {v} "
    "has the law of {w}, and {X} is a fresh example for it"
)
EXCESS = R_rrm + lam / 2 * size - (R_u + lam / 2 * W**2)


def all_samples(draw: Any) -> dict[Any, Any]:
    """Exact minimisers on every sample from a random distribution."""
    population, loss = draw_population(draw), draw_loss(draw, clipped=False)
    count, strength = draw(st.integers(1, 3), "m"), draw(scales(1, 64), "lambda")
    [best] = minimisers(loss, population, strength)  # the u that asks the most
    trained = cache(lambda sample: minimisers(loss, sample, strength)[0])

    def mean(measure: Any) -> Any:
        return expectation(lambda s: measure(s, trained(s)), population, count, symmetric=True)

    return {
        R_rrm: mean(lambda _, w: risk(loss, population, w)),
        fit: mean(lambda sample, w: risk(loss, sample, w)),
        size: mean(lambda _, w: w @ w),
        R_u: risk(loss, population, best),
        W: norm(best),
        kappa: radius(list(population)),
        rho: loss.rho,
        lam: strength,
        m: count,
    }


def a_nearly_fair_coin() -> dict[str, Any]:
    count, strength, population = 2101, 4, {POSITIVE: 127, NEGATIVE: 123}

    def objective(data: Any) -> Any:
        [trained] = minimisers(CLIPPED, data, strength)
        return regularised_risk(CLIPPED, population, trained, strength)

    # No sample has a negative excess, so leaving out the unlikely ones gives a lower bound.
    least, total = objective(population), 0
    for k in range(985, 1135):
        ways = comb(count, k) * 127**k * 123 ** (count - k)
        total += ways * (objective({POSITIVE: k, NEGATIVE: count - k}) - least)
    bound = Fraction(floor(total * 10**7 / 250**count), 10**7)
    return {"clipped_excess": Interval(bound, oo), "m": count, "lambda": strength, **TOY}


@theorem(
    "Theorem 3",
    source=PAPER,
    setting=[NO_CLIP, FEATURES, SAMPLE, RRM, RRM_RIVAL],
    errata=[
        false_statement(
            clipped_excess <= 16 * kappa**2 / (m * rho**2 * lam),
            f"{IN_THE_TOY}. If 1 is drawn with probability 0.508, the minimiser often has the "
            "wrong sign",
            repair=f"{HINGE}; 8 for 16",
            instance=a_nearly_fair_coin,
            setting=[CLIP, FEATURES, SAMPLE, RRM],
        )
    ],
)
def theorem_3(proof: Proof) -> Chain:
    """The minimiser does nearly as well on a fresh example, and its objective is below u's."""
    w, v = (RandomMatrixSymbol(name, D, 1) for name in "wv")
    sample, old, new = IndexedBase(RandomSymbol("Z")), RandomSymbol("X"), RandomSymbol("Y")
    pair, risk_of_u = Minimisers(w, v, sample, old, new), Symbol("r", real=True)
    is_typical = Eq(Expectation(ell(w, old)), Expectation(pair.mean_loss(w)))
    have_one_law = ForAll(Eq(Expectation(ell(u, sample[i])), risk_of_u), POSITIONS)
    proof.assume(*HINGE_LOSS, *pair.hypotheses, is_typical, have_one_law, Norm(u) <= W)
    formulas = {
        R_rrm: Expectation(ell(v, old)),
        fit: Expectation(pair.mean_loss(w)),
        size: Expectation(Norm(w) ** 2),
        R_u: risk_of_u,
    }
    generalization = proof.show(
        R_rrm <= fit + BOUND,
        have(
            ell(v, old) <= ell(w, old) + BOUND,
            have(Norm(w - v) <= REACH, pair.are_near),
            rises(v, w, old),
        ),
        law("monotone_mean", "<=", Expectation(ell(v, old)), ell(w, old) + BOUND),
        is_typical,
        where=formulas,
        legend=[EXAMPLES, TWO_SAMPLES, FRESH],
    )
    means_at_u = Sum(Expectation(ell(u, sample[i])), POSITIONS)
    minimality = proof.show(
        fit + lam / 2 * size <= R_u + lam / 2 * W**2,
        have(Norm(u) ** 2 <= W**2, Norm(u) <= W, law("squared_norm", Norm(u))),
        instance(pair.hypotheses[0], u),
        law("monotone_mean", "<=", Expectation(pair.objective(w)), pair.objective(u)),
        law("termwise", "==", means_at_u, Sum(risk_of_u, POSITIONS)),
        where=formulas,
    )
    return proof.chain(EXCESS).le(R_rrm - fit, using=minimality).le(BOUND, using=generalization)


@theorem("Theorem 3, at the best lambda", source=PAPER)
def theorem_3_tuned(proof: Proof) -> Chain:
    proof.assume(W > 0, Eq(lam, 4 * kappa / (rho * W * sqrt(m))))
    return (
        proof.chain(R_rrm)
        .le(R_u + lam / 2 * W**2 + BOUND, using=theorem_3)
        .le(R_u + 4 * kappa * W / (rho * sqrt(m)))
    )


@theorem("Theorem 3, measured on the trainer", setting=[NO_CLIP, FEATURES, SAMPLE, RRM, RRM_RIVAL])
def theorem_3_measured(proof: Proof) -> Chain:
    return proof.test(EXCESS <= BOUND, Search(all_samples, cases=100))


CROSS_CHECKS = {theorem_3: [Search(all_samples, cases=100), Search(all_samples, cases=15)]}
