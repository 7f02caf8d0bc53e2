"""What one part of a paper leaves in force for another."""

import pytest

from tests.paper.checking import check


def follows(text, claim=r"a \le b + 1"):
    proof = rf"\begin{{proof}} We have \[ {claim}. \] \end{{proof}}"
    return check(text + proof).steps[-1].verdict == "proved"


def theorem(words):
    return rf"\begin{{theorem}} {words} \end{{theorem}}"


@pytest.mark.parametrize(
    "words",
    [
        r"For any sequence of actions, $a \le b$.",
        r"For every sample and every policy $a \le b$.",
        r"Then the method with $\eta \le 1$ satisfies $a \le b$.",
        r"The iterates of SGD with $\eta \le 1$ satisfy $a \le b$.",
        r"SGD with step size $\eta \le 1$ has regret $a \le b$. Here $\eta$ is fixed.",
        r"The output of SGD with $c \le 1$ and $T \ge 1$ steps satisfies the bound \[ a \le b. \]",
        r"If the loss is convex, $a \le b$.",
        r"Given the assumptions above, $a \le b$.",
        r"Assume convexity. With this choice $a \le b$.",
    ],
)
def test_a_conclusion_is_no_hypothesis(words):
    assert not follows(theorem(words))


@pytest.mark.parametrize(
    "words",
    [
        r"The map is a contraction if $a \le b$.",
        r"The map is a contraction for all $c > 0$ and $a \le b$.",
        r"The map is a contraction whenever $c$ satisfies $a \le b$.",
        r"Run it with step size $a \le b$. Then all is well.",
        r"If the method with $c > 0$ satisfies $a \le b$, then \[ x \le y. \]",
        r"For any $a \le b$, with probability at least $1 - \delta$, \[ x \le y. \]",
    ],
)
def test_a_condition_is_one_wherever_it_stands(words):
    assert follows(theorem(words))


ASSUMPTION = r"\begin{assumption}\label{a} We have $a \le b$. \end{assumption}\section{Results}"
PLAIN = theorem("All is well.")


@pytest.mark.parametrize(
    ("text", "is_in_force"),
    [
        (r"\section{Preliminaries}" + ASSUMPTION + PLAIN, True),
        (r"\section{A special case}" + ASSUMPTION + PLAIN, False),
        (r"\section{Setup}" + ASSUMPTION + theorem(r"Under \ref{a}, it works.") + PLAIN, False),
        (r"\section{Setup}" + ASSUMPTION + r"We now drop Assumption \ref{a}." + PLAIN, False),
    ],
)
def test_an_assumption_stands_unless_the_paper_chooses_when(text, is_in_force):
    assert follows(text) is is_in_force


@pytest.mark.parametrize(
    ("words", "stands"), [("", True), ("We turn to losses that need not be convex.", False)]
)
def test_convexity_stands_unless_the_paper_does_without_it(words, stands):
    text = rf"\section{{Setup and algorithm}} Let $f$ be convex. \section{{Results}} {words}"
    assert follows(text + PLAIN, r"2 f((x + y)/2) \le f(x) + f(y)") is stands


@pytest.mark.parametrize(
    ("before", "after", "is_kept"),
    [("", "", True), ("Fix a rate $c$.", "", False), ("", theorem("Suppose $c < 5$."), False)],
)
def test_a_theorem_keeps_its_notation_but_not_its_choices(before, after, is_kept):
    text = before + theorem(r"Let $c := 2$. Then all is well.") + PLAIN
    assert follows(text + after, r"c > 1") is is_kept


@pytest.mark.parametrize(
    "words",
    [
        r"With $c = 2$ the regret is small.",
        r"The choice $c = 2 + n^2$ then gives an excess risk that is small.",
    ],
)
def test_a_value_that_is_tried_does_not_last(words):
    assert not follows(rf"Let $c > 0$. {words}" + PLAIN, r"c > 1")


def test_pseudocode_gives_the_ranges_of_its_inputs_and_not_of_its_branches():
    code = r"\begin{algorithm} \Require $a \in (0, 1]$ \If{$b > 0$} \State stop \end{algorithm}"
    assert follows(code + PLAIN, r"a^2 \le a")
    assert not follows(code + PLAIN, r"b + 1 > 0")


@pytest.mark.parametrize(("words", "is_general"), [("", True), ("Let $x > 0$.", False)])
def test_a_cited_formula_holds_at_other_points_if_nothing_was_said_of_its_own(words, is_general):
    text = rf"{words} We have \begin{{equation}}\label{{q}} f(x) \le g(x). \end{{equation}}"
    paper = check(text + r"By \eqref{q}, \[ f(w_t) \le g(w_t) + 1. \]")
    assert (paper.steps[-1].verdict == "proved") is is_general
