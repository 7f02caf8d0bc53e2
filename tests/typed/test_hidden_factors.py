"""A factor that comes out of a mean or a sum may have no value, and then proves nothing."""

import pytest

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.drawing import Draw
from symbound.kernel.typed.specialising import Specialise
from tests.paper.checking import verdicts
from tests.typed.proving import (
    arithmetic,
    at,
    induction,
    lemma,
    replay,
    routine,
    step,
    suppose,
    take,
    use,
)
from tests.typed.writing import tree, trees

BARE = arithmetic(bare=True)


def same(term):
    return f"(== {term} {term})"


def by_instance(general, value, proof=routine):
    return lemma(
        general, take("k" if "integers" in general else "r", proof), at(general, value, BARE)
    )


def by_draw():
    fact, absurd = same("(mean t L (/ t 0))"), "(< (mean t L t) (mean t L t))"
    return lemma(fact, routine, lemma(absurd, step(Draw(tree("L"), tree("X"), trees(fact)), BARE)))


def by_theorem(premises, conclusion, symbol, *scripts):
    rule = Specialise(trees(premises), tree(conclusion), trees(symbol), trees("0"))
    return step(rule, *scripts)


SCALED = same("(E (/ (* s X) c))")
FORGED = {
    "an instance": ("", by_instance(f"(forall s reals {same('(E (log (* s X)))')})", "0")),
    "a sum of one term": (
        "(== (a 1) 0)",
        by_instance(f"(forall m integers {same('(Sum i (range 1 m) (/ 1 (a i)))')})", "1"),
    ),
    "a factor that cancels": (
        "(== c 0)",
        by_instance(f"(forall s reals (implies {SCALED} (> (^ c 2) 0)))", "0", suppose(BARE)),
    ),
    "a draw": ("", by_draw()),
    "a theorem's conclusion": ("", by_theorem("", same("(E (/ 1 X))"), "X", BARE)),
    "a theorem's premise": ("(== c 0)", by_theorem(SCALED, "(> (^ c 2) 0)", "s", routine)),
    "an induction": (
        "(== c 0) (>= n 1)",
        lemma("(>= (* 0 (E (/ (* n X) c))) (* n n))", induction("n", "0", "k", then=BARE), BARE),
    ),
}


@pytest.mark.parametrize("route", FORGED)
def test_nothing_false_follows(route):
    premises, script = FORGED[route]
    with pytest.raises(Rejected):
        replay(premises, "(< 1 0)", script)


@pytest.mark.parametrize("term", ["(/ X 0)", "(/ X c)", "(log (* 0 X))", "(/ X (- n n))"])
def test_a_law_gives_no_value_to_a_factor_that_has_none(term):
    """It has no condition of its own, so that only the factor stands in the way."""
    with pytest.raises(Rejected):
        replay("(== c 0)", "(< 1 0)", use("triangle_for_means", f"(E {term})", BARE))


@pytest.mark.parametrize("claim", ["(> c 0)", "(>= (^ c 2) 1)", "(< (E (/ X c)) 1)"])
def test_a_premise_says_no_more_of_its_factor(claim):
    with pytest.raises(Rejected):
        replay("(<= (E (/ X c)) 1)", claim, BARE)


def test_total_variation_is_a_metric_only_if_it_is_defined_as_usual():
    script = use("total_variation", "(divergence TV x y) z", routine)
    with pytest.raises(Rejected, match="as usual"):
        replay("", "(== (divergence TV x y) (divergence TV y x))", script)


def test_a_premise_says_that_its_factors_have_values():
    assert replay("(<= (E (/ X c)) 1)", "(> (^ c 2) 0)", BARE)


def test_the_search_shows_the_value_of_a_factor_in_an_instance():
    text = r"""Let $c > 0$, and suppose that $\mathbb{E}[X_t / c] \le 1$ for all $t$.
    Then \[ \mathbb{E}[X_1] \le c. \]"""
    assert verdicts(text) == ["proved"]
