"""Words that follow a symbol, and are about something else, are no premise on that symbol."""

import pytest

from tests.paper.checking import check, read

ABOUT_ANOTHER = [
    (r"Let $x > 0$. In the second game $x$ is a real number.", r"x > 0"),
    (r"Suppose that the norm of $x$ is at most $1$.", r"x \le 1"),
    (r"Suppose that the variance of $X$ is at most $1$.", r"X \le 1"),
    (r"Suppose that the derivative of $f$ is positive.", r"f(1) > 0"),
    (r"Suppose that the distance between $x$ and $y$ is at most $1$.", r"y \le 1"),
    (r"Suppose that the gradient at $x$ is nonzero.", r"x^2 > 0"),
    (r"Suppose that the sum of $a$ and $b$ is positive.", r"b > 0"),
    (r"Suppose that one of $a$ and $b$ is positive.", r"b > 0"),
    (r"Suppose that $x$ minus $y$ is positive.", r"y > 0"),
    (r"Suppose that the square of $A$ is symmetric.", r"A^\top = A"),
    (r"Suppose that the domain of $f$ is convex.", r"2 f(0) \le f(1) + f(-1)"),
    (r"Suppose that the gradient of $f$ is $L$-Lipschitz.", r"|f(x) - f(y)| \le L \|x - y\|"),
    (r"Let $u$ be an eigenvector of $A$ with norm $1$.", r"\|A\| = 1"),
    (r"Let $A$ be skew-symmetric.", r"A^\top = A"),
    (r"Let $P$ be an orthogonal projection matrix.", r"P^\top P = I"),
    (r"Let $f$ be operator concave or so.", r"2 f(0) \ge f(1) + f(-1)"),
    (r"Suppose $f(x)$ is convex with respect to $y$.", r"2 f(0) \le f(1) + f(-1)"),
]
ABOUT_IT = [
    (r"Suppose that the variance of $X$ is at most $1$.", r"\mathrm{Var}(2X) \le 4"),
    (
        r"Suppose that the gradient of $f$ is $L$-Lipschitz.",
        r"\|\nabla f(x) - \nabla f(y)\| \le L \|x - y\|",
    ),
    (r"Suppose that $a$ is a function of $t$ and $b$ is positive.", r"b > 0"),
    (r"Suppose that in addition $b$ is positive.", r"b > 0"),
    (r"Let $P$ be an orthogonal projection matrix.", r"P^\top P = P"),
]


@pytest.mark.parametrize(("words", "claim"), ABOUT_ANOTHER)
def test_the_step_is_not_proved(words, claim):
    assert check(rf"{words} Then \[ {claim}. \]").steps[-1].verdict != "proved"


@pytest.mark.parametrize(("words", "claim"), ABOUT_IT)
def test_what_is_said_of_it_is_kept(words, claim):
    assert check(rf"{words} Then \[ {claim}. \]").steps[-1].verdict == "proved"


def test_the_symbol_is_remembered_as_not_understood():
    reading = read(r"Let $x \in \mathbb{R}$. Suppose the square of $x$ is small. Then \[ x < 1. \]")
    assert "x" in reading.steps[-1].obligation.unclear
