"""A supposition holds for its own clause, and a relation that is only named holds nowhere."""

import pytest

from tests.paper.checking import check, verdicts


@pytest.mark.parametrize(
    "rest",
    [
        r"and if $x > 2$ then $x^2 > 4$.",
        r"and $x > 2$ implies $x^2 > 4$.",
        r"and for all $x > 2$ we have \[ x^2 > 4. \]",
        r"so for $x > 2$, \[ x^2 > 4. \]",
        r"and hence, whenever $x > 2$, \[ x^2 > 4. \]",
        r"which for $x > 2$ gives \[ x^2 > 4. \]",
        r"which is at least $x/2$ if $x > 2$.",
        r"and taking $x = 2$ gives $x^2 = 4$.",
        r"and assuming $x > 2$ we obtain $x^2 > 4$.",
        r"and the claim follows by choosing $x = 2$.",
        r"which implies the claim for $x > 2$.",
        r"and this is tight when $x = 2$.",
    ],
)
def test_a_later_clause_supposes_nothing_for_an_earlier_one(rest):
    first, *later = verdicts(rf"We have \[ x > 1, \] {rest}")
    assert first == "unknown"
    assert set(later) <= {"proved"}


@pytest.mark.parametrize(
    "text",
    [
        r"We have \[ x > 1, \] which holds for $x > 2$.",
        r"We have \[ x > 1, \] and this is true if $x > 2$.",
        r"We have \[ x > 1 \] and \[ x > 0 \] for all $x > 2$.",
        r"We have \[ x + y > 1 \] for $x > 2$, and for $y > 0$.",
        r"For $x > 2$ we have \[ x > 1, \] and taking $y = 2$ gives \[ xy > 4. \]",
        r"Since $1 < 2$, for $x > 2$ we have \[ x > 1, \] and for $y > 2$ we have \[ xy > 4. \]",
    ],
)
def test_a_condition_reaches_what_it_is_meant_for(text):
    assert set(verdicts(text)) == {"proved"}


def test_a_closing_condition_may_be_meant_for_the_whole_sentence():
    text = r"Let $x$ be real. We have \[ x^2 \ge x, \] so \[ x^3 \ge x \] for $x \ge 1$."
    assert verdicts(text) == ["unknown", "proved"]


@pytest.mark.parametrize(
    "sentence",
    [
        r"We get that $x > 2$ implies $x^2 > 4$.",
        r"Now $x > 2$ implies that $x^2 > 4$.",
        r"The set is an interval (since $x > 3$ implies $x > 2$).",
        r"We estimate it in order to distinguish between $x > 2$ and $x > 3$.",
        r"We found that $x > 2$ gives better results.",
        r"We have \[ x^2 \ge 0, \] and if $x > 2$ then $x^2 > 4$.",
    ],
)
def test_a_relation_that_is_only_named_is_no_premise(sentence):
    assert verdicts(rf"{sentence} Hence \[ x > 1. \]")[-1] == "unknown"


def test_a_condition_inside_a_closing_reason_is_none_of_the_claim():
    text = r"""We have \begin{equation}\label{risk} r = 2 s \end{equation}
    since $r$ is the loss when telling $p$ from $q$.

    By \eqref{risk}, \[ r - s = s. \]"""
    assert verdicts(text) == ["unknown", "proved"]


def test_a_display_in_apposition_defines():
    text = r"""\begin{lemma} The function $f$, \[ f(x) = x^2 + 1 \] is even. \end{lemma}
    \begin{proof} We have \[ f(-x) = f(x). \] \end{proof}"""
    assert verdicts(text) == ["assumed", "proved"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $Y$ be as above. One can show that \[ \mathbb{E}[Y^2] \le \mathbb{E}[Y]^2. \]",
        r"By the lemma, \[ \sum_{i=1}^k a_i \le \sum_{i=1}^k b_k. \]",
    ],
)
def test_no_alarm_without_a_mark_of_a_slip(text):
    assert not any(each.judgement.is_flagged for each in check(text).steps)
