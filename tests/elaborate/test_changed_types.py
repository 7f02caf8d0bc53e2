"""Letters whose use in a step goes against what the paper has shown of them before."""

import pytest

from symbound.language.notation import latex
from tests.paper.checking import check, listed, read

VECTOR = r"Let $u \in \mathbb{R}^d$, and note that $\|\epsilon + u\| \le 1$. "


def types(text):
    return {each.name: str(each.type) for each in listed(read(text))[-1].claim.free}


def test_a_letter_takes_the_type_that_makes_sense_of_the_step():
    found = types(VECTOR + r"Now \[ H = \epsilon A^\top S^{-2} A + \log \epsilon \cdot H. \]")
    assert found[r"\epsilon"] == "real"


def test_a_matrix_does_not_become_a_number():
    text = r"Let $A$ and $B$ be matrices. Then \[ A B + 1 = B A + 1. \]"
    assert check(text).steps[-1].verdict != "proved"


@pytest.mark.parametrize(
    "words",
    [
        r"The $D_n$, $n = 1, 2, \dots$ are i.i.d. signs.",
        "Draw a uniformly random $n$-bit string.",
    ],
)
def test_a_count_is_not_random_with_what_it_counts(words):
    assert "random" not in types(words + r" Then \[ n + 1 \ge n. \]")["n"]


@pytest.mark.parametrize(
    "step",
    [
        r"A^\dagger (u + v) = A^\dagger u + A^\dagger v",
        r"0 - (0 - u) = u",
        r"\vec{1}^\top u = u^\top \vec{1}",
        r"A^{\#}_{i,j} + 1 \ge A^{\#}_{i,j}",
    ],
)
def test_notation_for_arrays_is_read(step):
    text = rf"Let $A$ be a matrix and $u, v \in \mathbb{{R}}^d$. Then \[ {step}. \]"
    assert check(text).steps[-1].verdict == "proved"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"b \le \log 1/\delta", r"b \le \log(\frac{1}{\delta})"),
        (r"b \le f(\text{arg min}_x g(x))", r"b \le f(\arg\min_x g(x))"),
        (
            r"\Pr[\bigcup_{k=1}^K |X_k| > c] \le b",
            r"\Pr[\bigcup_{k=1}^K (\lvert X_k\rvert > c)] \le b",
        ),
    ],
)
def test_what_has_one_sensible_reading_gets_it(written, meant):
    assert latex(listed(read(rf"\[ {written} \]"))[-1].claim) == meant
