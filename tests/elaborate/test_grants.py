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


@pytest.mark.parametrize(
    "sentence",
    [
        r"It is common to assume that $x > 2$.",
        r"We consider the cases $x > 2$ and $x > 3$ separately.",
        r"The bound is minimized by $x = 2$.",
        r"Equality holds for $x = 2$.",
        r"Had we chosen $x = 2$, the bound would be worse.",
        r"In case $x > 2$, the algorithm restarts.",
        r"To see why, consider $x = 2$. The rest is the same. In general, this goes on.",
    ],
)
def test_nor_does_one_that_is_weighed_and_put_aside(sentence):
    assert verdicts(rf"{sentence} We have \[ x > 1. \]")[-1] == "unknown"


@pytest.mark.parametrize(
    "turn", ["Otherwise,", "In general,", "Without this assumption,", "If instead $y > 0$, then"]
)
def test_a_theorem_may_turn_away_from_its_first_supposition(turn):
    text = rf"Suppose $x > 2$. Then $x^2 > 4$. {turn} \[ x > 1. \]"
    assert verdicts(rf"\begin{{lemma}} {text} \end{{lemma}}") == ["proved", "unknown"]


@pytest.mark.parametrize("words", ["We work on the good event. Now", "Under Assumption 1,"])
def test_a_hypothesis_in_words_holds_back_a_refutation(words):
    assert verdicts(rf"Let $x$ be real. {words} we have {STEP}") == ["unknown"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $r = f(i)$. Then \[ \sum_{i=1}^n r g(i) = r \sum_{i=1}^n g(i). \]",
        r"Let $r = f(i)$ and $s = 2r$. Then \[ \sum_{i=1}^n s a_i = s \sum_{i=1}^n a_i. \]",
        r"Let $r(w) = f(i, w)$. Then \[ \sum_{i=1}^n r(w) a_i = r(w) \sum_{i=1}^n a_i. \]",
        r"Let $r = f(i)$. Suppose $\sum_{i=1}^n r a_i = 0$ and $r > 0$. Then"
        r" \[ \sum_{j=1}^n a_j = 0. \]",
        r"Let $r = f(x)$. Then \[ \int_0^1 r x \, dx = r \int_0^1 x \, dx. \]",
        r"Let $r = f(x)$. Then \[ \sup_{x \in K} (r + g(x)) = r + \sup_{x \in K} g(x). \]",
    ],
)
def test_a_letter_that_is_defined_from_a_bound_one_may_vary_with_it(text):
    assert verdicts(text)[-1] == "unknown"


def test_it_is_proved_if_it_holds_either_way():
    text = r"Let $r = a_i$. Then \[ \sum_{i=1}^n (r + r) = 2 \sum_{i=1}^n r. \]"
    assert verdicts(text)[-1] == "proved"
