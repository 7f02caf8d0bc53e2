"""A relation that is only spoken of proves nothing, and one that may be meant refutes nothing."""

import pytest

from tests.paper.checking import verdicts

STEP = r"\[ x^2 \ge x. \]"


@pytest.mark.parametrize(
    "sentence",
    [
        r"Our aim is $x > 2$.",
        r"We are left with showing $x > 2$.",
        r"The assumption $x > 2$ can be removed.",
        r"Note that $x > 2$ suffices.",
        r"Note that $x > 2$ guarantees $x^2 > 4$.",
        r"Note that $x > 2$ is equivalent to $2x > 4$.",
        r"Note that $x > 2$ and $y > 0$ imply $xy > 0$.",
        r"A sufficient condition is $x > 2$.",
        r"It is possible that $x > 2$.",
        r"We rule out $x > 2$.",
        r"We run the method until $x > 2$.",
        r"Let $\tau$ be the first round in which $x > 2$.",
        r"Existing results assume $x > 2$.",
        r"Smith et al. assume that $x > 2$.",
        r"In the next section, we assume $x > 2$.",
        r"The case $x > 2$ is deferred to the appendix.",
        r"In the regime $x > 2$, the second term dominates.",
        r"Note that $x > 2$ in the realizable case.",
        r"Figure 1 shows the result with $x = 2$.",
        r"Under the null, $x = 2$.",
    ],
)
def test_what_is_not_granted(sentence):
    assert verdicts(rf"{sentence} We have \[ x > 1. \]")[-1] == "unknown"


@pytest.mark.parametrize(
    "sentence",
    [
        r"The fact that $x > 2$ implies $x > 0$.",
        r"We work in the regime $x > 2$.",
    ],
)
def test_what_is_granted(sentence):
    assert verdicts(rf"{sentence} We have \[ x > 1. \]")[-1] == "proved"


@pytest.mark.parametrize(
    "rest",
    [
        r"with equality if $x = 2$.",
        r"which is attained when $x = 2$.",
        r"yielding the claim for $x > 2$.",
        r"and in particular $x^2 > 4$ when $x > 2$.",
        r"and it follows that $x^2 > 4$ if $x > 2$.",
    ],
)
def test_the_condition_of_a_closing_remark_is_none_of_the_claim(rest):
    assert verdicts(rf"We have \[ x > 1, \] {rest}")[0] == "unknown"


@pytest.mark.parametrize(
    "text",
    [
        rf"We have {STEP} This holds because $x \ge 1$.",
        rf"We have {STEP} The inequality is valid as long as $x \ge 1$.",
        r"We have \[ x^2 \ge x, \] and for $y > 0$, \[ y x^2 \ge y x, \] since $x \ge 1$.",
        rf"We have $x > 0$ when $x \ge 1$, in which case {STEP}",
        rf"We have $x > 0$ for $x \ge 1$. Therefore {STEP}",
        rf"\begin{{lemma}} If $x \ge 1$, then $x > 0$. Moreover, {STEP} \end{{lemma}}",
        rf"The claim is trivial for $x < 1$. So {STEP}",
        rf"By our choice of parameters, {STEP}",
        rf"With a suitable step size, {STEP}",
    ],
)
def test_what_may_be_meant_holds_back_an_alarm(text):
    assert "refuted" not in verdicts(f"Let $x$ be real. {text}")


@pytest.mark.parametrize(
    "text", [rf"We have {STEP} This holds for $x > 0$.", rf"This is trivial for $x < 0$. So {STEP}"]
)
def test_a_step_that_fails_under_it_is_still_refuted(text):
    assert verdicts(f"Let $x$ be real. {text}") == ["refuted"]


@pytest.mark.parametrize(
    "best", [r"= \arg\min_{x \in K} f(x)$", "$ be a minimizer of $f$ over $K$"]
)
def test_a_feasible_set_may_be_meant_to_be_convex(best):
    text = rf"""Let $K \subset \mathbb{{R}}^d$, and let $f$ be convex and differentiable.
    Let $x^* {best} and $y \in K$. Then \[ \langle \nabla f(x^*), y - x^* \rangle SIGN 0. \]"""
    assert verdicts(text.replace("SIGN", r"\ge")) == ["unknown"]
    assert verdicts(text.replace("SIGN", r"\le")) == ["refuted"]
