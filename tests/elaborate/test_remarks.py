"""A special case that the prose only remarks on is no premise."""

import pytest

from tests.paper.checking import check

RANGED = r"Let $x \in [0,1]$"
REMARKS = [
    r" (the cases $x \in \{0, 1/2\}$ being immediate).",
    r" (think of $x = 0$).",
    r" (in our experiments $x = 0.1$).",
    r" (we will later take $x = 0.1$).",
    r" (the interesting regime is $x < 0.1$).",
    r" (the value $x = 0$ is allowed).",
    r" (including $x = 0$).",
    r" (possibly $x = 0$).",
    r" (we exclude $x = 0$).",
    r", where $x = 0$ corresponds to the clean case.",
    r" be a parameter, with $x = 0$ meaning clean labels.",
    r". The choice $x = 0$ recovers gradient descent.",
    r". Setting $x = 0$, we recover gradient descent.",
    r". In our experiments, $x = 0.1$.",
    r". A common choice is $x = 0.1$.",
    r". Earlier methods take $x = 0$.",
    r". One can take $x = 0.1$, but our proof covers all values.",
    r". We are mostly interested in the regime $x < 0.1$.",
    r". Note that $x = 0$ is allowed.",
]
HYPOTHESES = [
    r" (with $x < 1/2$).",
    r" be a step size satisfying $x < 1/2$.",
    r" be the step size, and assume that $x < 1/2$.",
    r" be a real number with $x < 1/2$.",
    r". We now set $x = 0$.",
    r". Take $y = 1$ and $x = 0$.",
]


def verdict_after(words):
    return check(RANGED + words + r" We have \[ x \le 1/2. \]").steps[-1].verdict


@pytest.mark.parametrize("words", REMARKS)
def test_a_remark_neither_proves_nor_refutes(words):
    assert verdict_after(words) == "unknown"


@pytest.mark.parametrize("words", HYPOTHESES)
def test_a_second_hypothesis_on_a_symbol_holds(words):
    assert verdict_after(words) == "proved"


def test_a_value_that_is_tried_holds_in_its_own_argument():
    paper = check(RANGED + r". Setting $x = 0$, we get \[ x^2 = 0. \] Then \[ x \le 1/2. \]")
    assert [each.verdict for each in paper.steps] == ["proved", "proved"]
