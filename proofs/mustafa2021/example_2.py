"""Example 2: classification with c classes, which has one factor with d = c labellings."""

from sympy import Eq, sqrt

from symbound import Chain, Proof, failed_step, theorem
from symbound.proofs.mustafa2021.corollary_1 import RATE, SCHEDULE, corollary_1
from symbound.proofs.mustafa2021.notation import PAPER, B, F, L_tilde, Psi, Rad, c, d, m, q, rho
from symbound.proofs.mustafa2021.remark_1 import remark_1
from symbound.proofs.mustafa2021.settings import COMPLEXITY
from symbound.proofs.mustafa2021.stability_notation import HINGE, R_rrm, R_sgd, R_u, W, kappa, lam
from symbound.proofs.mustafa2021.theorem_1_any_range import theorem_1_any_range
from symbound.proofs.mustafa2021.theorem_3 import NOTATION as RRM_NOTATION
from symbound.proofs.mustafa2021.theorem_3 import theorem_3_tuned
from symbound.proofs.mustafa2021.theorem_4 import (
    AS_PRINTED,
    TRAPPED,
    C,
    a_wrong_first_step,
    assume_constant_steps,
    clipped_regret,
)
from symbound.proofs.mustafa2021.theorem_4 import NOTATION as SGD_NOTATION

NOTATION = {**RRM_NOTATION, **SGD_NOTATION}

MULTICLASS = {F: 1, d: c}
CLASSES = "the labellings are {c} classes"

CLIPPED_SGD = failed_step(
    clipped_regret <= C * kappa / sqrt(m),
    f"the closing sentence rests on Corollary 1, which is false: {TRAPPED}",
    assuming=SCHEDULE,
    instance=a_wrong_first_step,
    repair=f"for RRM and SGD, {HINGE}",
    setting=AS_PRINTED,
)


@theorem("Example 2", source=PAPER, setting=[COMPLEXITY, CLASSES], errata=[CLIPPED_SGD])
def example_2(proof: Proof) -> Chain:
    proof.assume(Eq(q, 2), Eq(F, 1), Eq(d, c), m >= 2)
    bound = 4 / m + 144 * B / sqrt(m) * L_tilde
    return proof.chain(Rad).le(by=theorem_1_any_range).le(bound.subs(MULTICLASS))


@theorem("The bound of Cortes et al. in Example 2", source=PAPER, setting=[COMPLEXITY, CLASSES])
def example_2_cortes(proof: Proof) -> Chain:
    proof.assume(Eq(q, 2), Eq(F, 1), Eq(d, c))
    bound = 2 * sqrt(2) * B * sqrt(d / m)
    return proof.chain(Rad).le(by=remark_1).le(bound.subs(MULTICLASS))


@theorem("RRM in Example 2", source=PAPER)
def example_2_rrm(proof: Proof) -> Chain:
    """With one factor, kappa is Psi."""
    proof.assume(Eq(kappa, Psi), W > 0, Eq(lam, 4 * kappa / (rho * W * sqrt(m))))
    return proof.chain(R_rrm).le(R_u + 4 * Psi * W / (rho * sqrt(m)), by=theorem_3_tuned)


@theorem("SGD in Example 2", source=PAPER)
def example_2_sgd(proof: Proof) -> Chain:
    assume_constant_steps(proof)
    proof.assume(Eq(kappa, Psi), *SCHEDULE)
    bound = Psi / sqrt(m) * ((RATE + 2) / rho**2 + W**2 / 2)
    return proof.chain(R_sgd).le(R_u + bound, by=corollary_1)
