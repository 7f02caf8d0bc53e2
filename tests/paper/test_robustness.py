"""Whatever is typed gets a reading or a message, and never a traceback."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from symbound.errors import InputError
from symbound.language.notation import latex
from symbound.report.folding import folded
from symbound.report.paper_data import paper_step_json
from symbound.syntax.parser import parse_formula
from tests.paper.checking import check, read

MATH = r"""
x y t e d T O P 1 2 0 . , ; : + - / * ! ^ _ { } ( ) [ ] | \| \{ \} < = := \le \in \lesssim ' & \\ #
\frac \sqrt \log \exp \sum \int \max \sup \mathbb{E} \Pr \hat \mathbf \mathrm \rm \text \left \right
\lceil \rceil \langle \rangle \over \cdot \wedge \dots \infty \nabla \top \overset \underbrace \quad
\, \forall \implies \text{if} \text{(by)} \tag \label \intertext \sum_{t=1}^T \int_0^1 dx x_t f(x)
\begin{cases} \end{cases} \begin{aligned} \pi \binom \partial \mathbb{1} \mathbb{N} $ é
"""
TEX = r"""
\def \newcommand \let \a \b #1 \ifx \else \fi \csname \endcsname \expandafter \input \begin \end
\[ \] $$ \begin{align} \end{align} \begin{proof} \end{proof} \section \DeclarePairedDelimiter
"""
DIRECTIVES = ("assume", "assume for all", "define", "integer", "real", "use", "cited", "proof:")


def soup(words):
    return st.lists(st.sampled_from(words.split()), max_size=12).map(" ".join)


@given(soup(MATH))
@settings(max_examples=400)
def test_formulas(text):
    with suppress(InputError):
        assert parse_formula(text + r"\,") is not None


@given(soup(MATH + TEX), st.sampled_from(DIRECTIVES), soup(MATH), soup(MATH), soup(MATH))
@settings(max_examples=200, suppress_health_check=list(HealthCheck))
def test_documents(junk, verb, directive, left, right):
    body = f"% symbound: {verb} {directive}\n\\begin{{align}} {left} \\le {right} \\end{{align}}"
    for step in read(f"{body}\n{junk}").steps:
        assert step.place.line >= 2
        assert paper_step_json(step)
        assert folded(step.nodes).count("<math") >= bool(step.nodes)


def test_a_sample_may_be_written_as_a_set():
    paper = check(r"Let $\{w_j : j \in \mathbb{Z}\}$ be i.i.d. Then \[ \mathbb{E}[w_1] \le 1. \]")
    assert paper.steps[-1].verdict == "unknown"


def test_the_bar_of_a_conditional_law_is_shown_as_one():
    assert latex(check(r"\[ P(y | x) \le 1 \]").steps[-1].claim) == r"P(y \mid x) \le 1"


def test_a_command_does_not_run_into_the_letter_after_it():
    claim = check(r"\[ D(p^{\otimes n}, q) \le 1 \]").steps[-1].claim
    assert r"\otimes n" in latex(claim)


def test_a_positive_part_is_no_argument():
    assert check(r"Let $a \ge 0$. Then \[ a [x]_+ + b_i [0]_+ \ge 0. \]").verdict == "proved"


def test_unknown_notation_has_one_value_at_equal_arguments():
    sides = r"\sum_{i=1}^n \ln(2 a_i)", r"\sum_{i=1}^n (\ln(2/p_i) + \ln(p_i a_i))"
    text = rf"Let $f$ be a function. Then \[ f^{{-1}}({sides[0]}) = f^{{-1}}({sides[1]}). \]"
    assert check(text).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"P(\cup_{i=1}^n A_i) \le \sum_{i=1}^n P(A_i)",
        r"\Pi_{i=1}^n e^{a_i} = e^{\Sigma_{i=1}^n a_i}",
    ],
)
def test_a_small_sign_with_a_range_is_the_large_one(claim):
    assert check(rf"\[ {claim} \]").verdict == "proved"


def test_a_capital_sigma_with_a_range_binds_its_index():
    assert check(r"\[ \Sigma_{i=1}^n a_i b_i = b_i \Sigma_{i=1}^n a_i \]").verdict != "proved"


def test_indicators_of_fixed_events_are_compared_by_cases():
    assert check(r"\[ \mathbb{I}\{a > 1\} \le \mathbb{I}\{a > 0\} \]").verdict == "proved"
