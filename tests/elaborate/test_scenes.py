"""What is said of some objects proves nothing about the next ones that have the same letter."""

import pytest

from tests.paper.checking import check

FACT, STEP = r"\[ a \le 1. \]", r"\[ a + 1 \le 2. \]"


def last_step(text):
    return check(rf"\begin{{proof}} Let $a, b$ be real numbers. {text} \end{{proof}}").steps[-1]


@pytest.mark.parametrize(
    "text",
    [
        rf"For the lazy chain, we have {FACT} For the original chain, we have {STEP}",
        rf"Heavy symbols have {FACT} Light symbols have {STEP}",
        rf"In long episodes, {FACT} In short episodes, {STEP}",
        rf"In the first phase, {FACT} We turn to the second phase. Here {STEP}",
        rf"For the lazy chain, {FACT} Now consider the original chain. We have {STEP}",
        rf"For the lazy chain, {FACT} We turn to the original chain. \par We have {STEP}",
        rf"For the lazy chain, {FACT} \par For the original chain, {STEP}",
        rf"\begin{{itemize}} \item Lazy chain: {FACT} \item Other chain: {STEP} \end{{itemize}}",
        rf"For the lazy chain, {FACT} For the original chain, $b^2 \ge 0$. Adding one, {STEP}",
        rf"For the lazy chain, {FACT} Hence \[ a + 1 \le 2 \] for the original chain.",
        rf"Set $a = 1$ for now. Then $a^2 = 1$. In general, {STEP}",
    ],
)
def test_a_step_about_other_objects_is_neither_proved_nor_flagged(text):
    step = last_step(text)
    assert (step.verdict, step.judgement.is_flagged) == ("unknown", False)


@pytest.mark.parametrize(
    "text",
    [
        rf"For the lazy chain, we have {FACT} Hence {STEP}",
        rf"We have {FACT} For the second term, we have {STEP}",
        rf"We have {FACT} For every round, we have {STEP}",
        rf"We have {FACT} In short, {STEP}",
        rf"We have {FACT} In light of convexity, {STEP}",
        rf"We have {FACT} With a little effort, {STEP}",
        rf"We have {FACT} Case 1: $b > 0$. Then {STEP}",
        rf"We have {FACT} This gives: {STEP}",
        rf"We have \[ a \le 1. \label{{e}} \] For the lazy chain, \eqref{{e}} gives {STEP}",
        rf"For the learner, {FACT} For the adversary, \[ b \le 1. \] Combining these, {STEP}",
    ],
)
def test_a_step_about_the_same_objects_is_proved(text):
    assert last_step(text).verdict == "proved"
