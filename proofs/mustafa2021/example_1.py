"""Example 1: a Markov network whose factors each join v nodes with c labels, so that d = c**v.

A pairwise chain of l nodes has v = 2 and F = l - 1. Its Hamming loss reaches M = l, so Theorem 1
is needed for any range. The paper divides its bounds by l.
"""

from sympy import Eq, Le, Symbol, log, sqrt

from symbound import Chain, Proof, failed_step, theorem
from symbound.proofs.mustafa2021.corollary_1 import RATE, SCHEDULE, corollary_1
from symbound.proofs.mustafa2021.example_2 import CLIPPED_SGD
from symbound.proofs.mustafa2021.example_2 import NOTATION as CLASS_NOTATION
from symbound.proofs.mustafa2021.notation import (
    PAPER,
    B,
    F,
    L_tilde,
    Lambda,
    M,
    Psi,
    Rad,
    c,
    d,
    m,
    q,
    rho,
    v,
)
from symbound.proofs.mustafa2021.remark_1 import remark_1
from symbound.proofs.mustafa2021.settings import COMPLEXITY
from symbound.proofs.mustafa2021.stability_notation import R_rrm, R_sgd, R_u, W, kappa, lam
from symbound.proofs.mustafa2021.theorem_1_any_range import theorem_1_any_range
from symbound.proofs.mustafa2021.theorem_3 import theorem_3_tuned
from symbound.proofs.mustafa2021.theorem_4 import assume_constant_steps

nodes = Symbol("l", integer=True, positive=True)
CHAIN = [Eq(F, nodes - 1), nodes >= 2]
BRACKET = 8 * Psi * Lambda * m / rho
FULL = log(2 * m * c**2 * (nodes - 1) * (BRACKET * (nodes - 1) + 3) + 1)
PRINTED = log(2 * m * c**2 * nodes * (BRACKET + 3) + 1)

NODES = "each factor joins at most {v} nodes, and a node has {c} labels"

NOTATION = CLASS_NOTATION

ERRATA = [
    failed_step(
        Le(M, 1),
        "the proof of Theorem 1 is for a largest loss M of at most 1, and the Hamming loss on "
        "l nodes reaches l",
        assuming=[Eq(M, nodes), nodes >= 2],
        repair="Theorem 1 for any range; the hinge for RRM and SGD",
    ),
    failed_step(
        FULL <= PRINTED,
        "the factor l - 1 is dropped from the inner bracket",
        assuming=[nodes >= 2, c >= 2, m >= 2],
        repair="a factor sqrt(2) pays for it, so the printed order is right",
    ),
    CLIPPED_SGD,
]


@theorem("Example 1", source=PAPER, setting=[COMPLEXITY, NODES], errata=ERRATA)
def example_1(proof: Proof) -> Chain:
    proof.assume(Eq(q, 2), Eq(d, c**v), c >= 2, m >= 2)
    logarithms = L_tilde.subs(d, c**v)
    return proof.chain(Rad).le(by=theorem_1_any_range).le(4 / m + 144 * B / sqrt(m) * logarithms)


@theorem(
    "Example 1, for a pairwise chain",
    source=PAPER,
    setting=[COMPLEXITY, "the graph is a chain of {l} nodes, each with {c} labels"],
)
def example_1_chain(proof: Proof) -> Chain:
    proof.assume(Eq(q, 2), Eq(d, c**2), c >= 2, m >= 2, *CHAIN)
    scale = 144 * Psi * Lambda * log(m) / (rho * sqrt(m))
    doubled = proof.chain(FULL).le(2 * PRINTED)
    return (
        proof.chain(Rad)
        .le(4 / m + (nodes - 1) * scale * sqrt(FULL), by=theorem_1_any_range)
        .le(4 / m + (nodes - 1) * scale * sqrt(2 * PRINTED), by=doubled)
    )


@theorem("The bound of Cortes et al. in Example 1", source=PAPER, setting=[COMPLEXITY, NODES])
def example_1_cortes(proof: Proof) -> Chain:
    proof.assume(Eq(q, 2), Eq(d, c**v), c >= 2)
    return proof.chain(Rad).le(by=remark_1).le(2 * sqrt(2) * B * c ** (v / 2) / sqrt(m))


@theorem("RRM in Example 1", source=PAPER)
def example_1_rrm(proof: Proof) -> Chain:
    """The features of a labelling add up over the factors, so kappa is at most F*Psi."""
    proof.assume(kappa <= F * Psi, W > 0, Eq(lam, 4 * kappa / (rho * W * sqrt(m))))
    return proof.chain(R_rrm).le(R_u + 4 * F * Psi * W / (rho * sqrt(m)), by=theorem_3_tuned)


@theorem("SGD in Example 1", source=PAPER)
def example_1_sgd(proof: Proof) -> Chain:
    assume_constant_steps(proof)
    proof.assume(kappa <= F * Psi, *SCHEDULE)
    bound = F * Psi / sqrt(m) * ((RATE + 2) / rho**2 + W**2 / 2)
    return proof.chain(R_sgd).le(R_u + bound, by=corollary_1)
