"""What a theorem supposes for one of its conclusions, or a proof for one case, holds no further."""

import pytest

from tests.paper.checking import verdicts


def lemma(statement, proof=r"We have \[ x^2 \ge 0. \]"):
    return verdicts(
        rf"\begin{{lemma}} {statement} \end{{lemma}} \begin{{proof}} {proof} \end{{proof}}"
    )


def items(*each):
    return r"\begin{enumerate} \item " + r" \item ".join(each) + r" \end{enumerate}"


@pytest.mark.parametrize(
    "later",
    [
        r"Moreover, assume $x > 2$. Then $x^2 > 3$.",
        r"Furthermore, let $x > 2$. Then $x^2 > 3$.",
        r"In particular, choosing $x = 2$ gives $x^2 > 3$.",
        r"In particular, with $x = 2$, we have $x^2 > 3$.",
    ],
)
def test_a_later_hypothesis_proves_no_earlier_conclusion(later):
    assert lemma(rf"We have \[ x > 1. \] {later}") == ["unknown", "proved", "proved"]


TWO_PARTS = r"We have \[ y^2 \ge 0. \] Moreover, assume $x \ge 1$. Then \[ x^3 \ge x. \]"


def test_the_hypothesis_of_one_part_proves_no_step_that_may_be_for_another():
    assert lemma(TWO_PARTS, r"We have \[ x^2 \ge x. \]") == ["proved", "proved", "unknown"]


def test_a_proof_may_take_up_the_hypothesis_of_one_part():
    assert lemma(TWO_PARTS, r"Suppose $x \ge 1$. We have \[ x^2 \ge x. \]") == ["proved"] * 3


@pytest.mark.parametrize(("step", "verdict"), [("z - x = 1", "proved"), ("x > 1", "unknown")])
def test_a_definition_is_for_the_whole_proof_and_its_condition_is_not(step, verdict):
    statement = r"We have \[ y^2 \ge 0. \] One such point is given by $z = x + 1$, where $x > 2$."
    assert lemma(statement, rf"We have \[ {step}. \]")[-1] == verdict


@pytest.mark.parametrize(
    "opening",
    ["A loss is called proper as usual. Let $x$ be real.", "Suppose that the method has halted."],
)
def test_words_among_the_hypotheses_are_no_part(opening):
    statement = rf"{opening} If $x \ge 1$, then \[ x^3 \ge x. \]"
    assert lemma(statement, r"We have \[ x^2 \ge x. \]") == ["proved", "proved"]


def test_a_part_that_is_all_words_does_not_share_a_later_hypothesis():
    statement = r"The method halts. Moreover, assume $x \ge 1$. Then \[ x^3 \ge x. \]"
    assert lemma(statement, r"We have \[ x^2 \ge x. \]") == ["proved", "unknown"]


@pytest.mark.parametrize(
    "statement",
    [
        items(r"Suppose $x > 2$. Then $x^2 > 4$.", r"We have \[ x > 1. \]"),
        r"(a) Suppose $x > 2$. Then $x^2 > 4$. (b) We have \[ x > 1. \]",
    ],
)
def test_each_part_has_its_own_hypotheses(statement):
    assert lemma(statement) == ["proved", "unknown", "proved"]


@pytest.mark.parametrize("lead", ["Assume the following:", "Run the method as follows:"])
def test_a_list_of_hypotheses_holds_for_the_conclusion(lead):
    listed = items(r"Choose $x > 2$.", r"Suppose $y > 0$.")
    assert lemma(rf"{lead} {listed} Then \[ x + y > 1. \]")[0] == "proved"


def test_a_step_may_be_meant_for_the_value_of_another_part():
    statement = items(r"Let $x = 2$. Then $x^2 = 4$.", r"Let $x = 1$. Then $x < 2$.")
    assert lemma(statement, r"For the first part, \[ x^2 = 4. \]")[-1] == "unknown"


def test_what_follows_an_announced_probability_is_no_fact():
    text = r"""\begin{lemma}\label{a} With probability $1 - \delta$, the following holds.
    We have \[ x > 2. \] \end{lemma} By Lemma \ref{a}, \[ x > 1. \]"""
    assert verdicts(text) == ["unknown", "unknown"]


@pytest.mark.parametrize(
    "turn",
    [
        "In the opposite case,",
        "If not, then",
        "Either way,",
        "In all three cases,",
        "Without this assumption,",
        "For general $x$,",
        "To prove the converse, note that",
        "Suppose $y > 0$ instead. Then",
        "If, however, $y > 0$, then",
        r"($\Leftarrow$) We have",
        "From the two cases above,",
        "This is a contradiction, and the proof is complete. Hence",
        "So we are done. We have",
    ],
)
def test_words_that_end_a_case(turn):
    text = rf"\begin{{proof}} Assume $x > 2$. Then $x^2 > 4$. {turn} \[ x > 1. \] \end{{proof}}"
    assert verdicts(text) == ["proved", "unknown"]


@pytest.mark.parametrize(
    "before",
    [
        r"Suppose for contradiction that $x > 2$. This contradicts the choice of $x$. Hence",
        r"Case 1: $x < 0$. This is easy. Case 2: $x > 2$. Then $x > 0$. In conclusion,",
        r"As a warm-up, let $x = 2$. Then $x > 0$. In general,",
        r"First consider $x > 2$. Then $x > 0$. Otherwise,",
        r"In the first phase, $x > 2$. In the second phase,",
        r"If $y < 0$ we stop. Else, $x > 2$. In both cases,",
    ],
)
def test_what_is_said_of_one_case_ends_with_it(before):
    assert verdicts(rf"\begin{{proof}} {before} \[ x > 1. \] \end{{proof}}")[-1] == "unknown"


def test_an_assumption_for_simplicity_outlasts_its_paragraph():
    text = "Assume for simplicity that $x > 2$.\n\nWe have \\[ x > 1. \\]"
    assert verdicts(text) == ["proved"]
