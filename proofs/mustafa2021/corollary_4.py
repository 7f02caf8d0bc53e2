"""Corollary 4: Lemma 9 for n variables, which are made independent one at a time."""

from typing import Any

from hypothesis import strategies as st
from sympy import (
    Abs,
    Eq,
    IndexedBase,
    Lambda,
    Sum,
    Symbol,
)
from sympy.stats import Expectation
from sympy.stats.rv import RandomSymbol

from symbound import (
    Chain,
    ForAll,
    Proof,
    false_statement,
    have,
    instance,
    law,
    quantity,
    theorem,
)
from symbound.learning.arithmetic import Array
from symbound.learning.markov import dependence
from symbound.proofs.mustafa2021 import lemma_9 as two
from symbound.proofs.mustafa2021.densities import (
    IN_INTERVAL,
    MOVES_MEAN,
    h,
    p,
    q,
    variation,
    width,
)
from symbound.proofs.mustafa2021.documents import (
    draw_function,
    draw_law,
    marginal,
    signed_instance,
)
from symbound.proofs.mustafa2021.mixing_notation import SIGNED, gap, largest, spread
from symbound.proofs.mustafa2021.notation import PAPER, M
from symbound.proofs.mustafa2021.settings import MIXING
from symbound.properties import Search

n, i = (Symbol(name, integer=True, positive=True) for name in "ni")
link = quantity(
    "link",
    "the mixing coefficient of the first arguments of h and the next one, as a function "
    "of how many the first are",
    arguments=1,
)

NOTATION = {**two.NOTATION, link: r"\beta_Q"}

SEVERAL = ["the function h is measurable, and its arguments are {n} random variables", MIXING]

HYBRIDS = (
    "the k-th hybrid law keeps the joint law of the first k arguments, and has the k-th density "
    "with respect to a fixed law, under which the expectations are taken"
)

k, density = Symbol("k", integer=True), IndexedBase(RandomSymbol("p"))


def _mean(hybrid: Any) -> Any:
    return Expectation(h * density[hybrid])


def links(law: Array) -> Any:
    return lambda k: dependence(marginal(law, range(k + 1)))


def several_variables(draw: Any) -> dict[Any, Any]:
    """Joint laws of up to four variables with a few values."""
    law = draw_law(draw, draw(st.sampled_from([(2, 2), (2, 2, 2), (2, 3, 2), (2,) * 4]), "values"))
    return {**draw_function(draw, law)[1], link: links(law), n: law.ndim}


def equal_signs() -> dict[str, Any]:
    return {**signed_instance(two.EQUAL_SIGNS), "link": links(two.EQUAL_SIGNS)(1), "n": 2}


@theorem(
    "Corollary 4",
    source=PAPER,
    setting=SEVERAL,
    for_all=M,
    errata=false_statement(
        gap <= M * link(1),
        "if h may have both signs: take one fair sign twice, and the product as h",
        assuming=largest <= M,
        instance=equal_signs,
        repair=SIGNED,
        setting=SEVERAL,
    ),
)
def corollary_4(proof: Proof) -> Chain:
    """Each step is Lemma 9 for two successive hybrids."""
    are_laws, steps = ForAll(Eq(Expectation(density[k]), 1), (k, 1, n)), (k, 1, n - 1)
    proof.assume(spread <= M, *IN_INTERVAL, are_laws)
    change, moved = _mean(k + 1) - _mean(k), _mean(n) - _mean(1)
    return proof.show(
        gap <= M * Sum(link(i), (i, 1, n - 1)),
        have(
            ForAll(Abs(change) <= M * link(k), steps),
            [instance(are_laws, each) for each in (k, k + 1)],
            MOVES_MEAN.at({p: density[k + 1], q: density[k], width: M}),
        ),
        law("termwise", "<=", Sum(Abs(change), steps), Sum(M * link(k), steps)),
        law("triangle_for_sums", Sum(change, steps)),
        Eq(Sum(change, steps), moved),
        where={
            gap: Abs(moved),
            link: Lambda(k, variation(density[k + 1], density[k])),
            spread: width,
        },
        legend=HYBRIDS,
    )


CROSS_CHECKS = {corollary_4: [Search(several_variables, cases=20)]}
