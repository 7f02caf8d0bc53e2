"""How far a hypothesis reaches: into later sections, and into the items of a list."""

import pytest

from tests.paper.checking import check

LIST = r"\begin{itemize} \item %s \end{itemize}"


def is_proved(text):
    return check(text).steps[-1].verdict == "proved"


@pytest.mark.parametrize(
    ("title", "words", "lasts"),
    [
        ("Problem setting", r"Let $c \in (0, 1)$.", True),
        ("Notation and Preliminaries", r"We assume that $0 < c < 1$.", True),
        ("Preliminaries", r"\subsection{Rates} Let $c \in (0, 1)$.", True),
        ("Related work", r"Let $c \in (0, 1)$.", False),
        ("The realizable setting", r"Let $c \in (0, 1)$.", False),
        ("Experiments", r"\subsection{Setup} Let $c \in (0, 1)$.", False),
        ("Setting", r"Let $c = 1/2$.", False),
        ("Setting", r"If $0 < c < 1$, all is well.", False),
        ("Setting", r"In this section we assume that $0 < c < 1$.", False),
        ("Setting", r"Let $c > 0$. For the moment, suppose that $c < 1$.", False),
        ("Setting", r"Let $c > 0$. Suppose first that $c > 1$. Suppose now that $c < 1$.", False),
    ],
)
def test_the_setting_of_a_paper_holds_in_its_later_sections(title, words, lasts):
    paper = rf"\section{{{title}}} {words} \section{{Analysis}} We have \[ c^2 < c. \]"
    assert is_proved(paper) == lasts


def test_a_later_section_may_do_without_convexity():
    setting = r"\section{Setting} Suppose that $f$ is convex. \section{Analysis}"
    assert not is_proved(setting + r" We have \[ 2 f(0) \le f(1) + f(-1). \]")


@pytest.mark.parametrize(
    ("words", "lasts"), [("There are two ways.", True), ("This fails.", False)]
)
def test_a_list_is_inside_the_case_that_leads_to_it(words, lasts):
    items = LIST % r"If $y > 1$, then \[ xy > 1. \]"
    assert is_proved(rf"\begin{{proof}} Suppose $x > 1$. {words} {items} \end{{proof}}") == lasts


def test_an_inner_list_does_not_prolong_the_case_of_an_item():
    first = LIST % "This is clear." + r" Suppose that $a \ge 1$."
    assert not is_proved(LIST % (first + r" \item We have \[ a^3 \ge a. \]"))


@pytest.mark.parametrize(
    ("words", "holds"), [("the following", True), ("one of the following", False)]
)
def test_alternatives_are_not_all_supposed(words, holds):
    items = LIST % r"$a \le b$; \item $a \ge c$."
    assert is_proved(rf"Assume {words}: {items} Then \[ c \le b. \]") == holds
