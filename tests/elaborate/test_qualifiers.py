"""Words that restrict, share out or withdraw a hypothesis are heeded."""

import pytest

from tests.paper.checking import check

MACROS = r"\newcommand{\R}{\mathbb{R}} \newcommand{\E}{\mathbb{E}} "
LIKELY = r"With probability $1 - \delta$, we have \begin{align} 2X &\le X + 1 %s \end{align}"
DOES_NOT_FOLLOW = [
    LIKELY % "" + r" Hence \[ X \le 1. \]",
    LIKELY % r"\\ \E[X] &\le 1",
    r"Let $X$ and $Y$ be independent random variables with means $\mu_1$ and $\mu_2$,"
    r" respectively. Then \[ \E[Y] = \mu_1. \]",
    r"Let $f$ and $g$ be $L$-Lipschitz and $M$-Lipschitz functions."
    r" Then \[ |g(x) - g(y)| \le L \|x - y\|. \]",
    r"Let $x, y$ be real numbers. Let $\xi$ be a real number between $x$ and $y$."
    r" Then \[ x \le y. \]",
    r"Let $x^* \in C$ be a minimizer of $f$. Let $y \in \R^d$. Then \[ f(x^*) \le f(y). \]",
    r"Let $f$ be differentiable. Let $x^*$ minimize $f$, subject to $Ax^*=b$."
    r" Then \[ \nabla f(x^*) = 0. \]",
    r"Let $x$ be an $\epsilon$-minimizer of $f$. Then \[ f(\epsilon) \le f(0). \]",
    r"Suppose that on $C$, $f$ is $L$-smooth. Let $x, y \in \R^d$."
    r" Then \[ \|\nabla f(x) - \nabla f(y)\| \le L \|x - y\|. \]",
    r"Suppose $f$ is convex on $A$ and $L$-Lipschitz on $B$. Let $x, y \in A$."
    r" Then \[ |f(x) - f(y)| \le L \|x - y\|. \]",
    r"Let $X$ and $Y$ be independent, conditionally on $Z$. Then \[ \E[XY] = \E[X]\E[Y]. \]",
    r"Given $Z$, let $X$ and $Y$ be independent random variables."
    r" Then \[ \E[XY] = \E[X]\E[Y]. \]",
    r"Let $X$ be a random variable with mean zero given $Y$. Then \[ \E[Y] = 0. \]",
    r"Suppose $a_{ij} = 0$ for all distinct $i, j \in [n]$. Then \[ \sum_{i=1}^n a_{ii} = 0. \]",
    r"Suppose $f(x) \le x$ for all small $x > 0$. Then \[ f(100) \le 100. \]",
    r"Suppose $f(x) \le 1$ for almost all $x \in [0,1]$. Then \[ f(0) \le 1. \]",
    r"Suppose $a_i \le 1$ for exactly one $i \in [n]$. Then \[ \sum_{i=1}^n a_i \le n. \]",
    r"Suppose $\Delta_i = 0$ for the best arm $i \in [K]$. Then \[ \sum_{i=1}^K \Delta_i = 0. \]",
    r"Suppose all nonzero eigenvalues $\lambda_i$ are at least $\mu$."
    r" Then \[ \sum_{i=1}^n \lambda_i \ge n \mu. \]",
    r"Suppose the first $k$ weights $a_i$ are positive. Then \[ \sum_{i=1}^n a_i \ge 0. \]",
    r"Suppose $X = Y$ in distribution. Then \[ \E[(X - Y)^2] = 0. \]",
    r"Suppose $a = b$ up to sign. Then \[ a - b = 0. \]",
    r"Suppose the probability that $X$ is positive is at most $\delta$. Then \[ X \le \delta. \]",
    r"Let $I$ be the indicator that $x > 0$. Then \[ |x| = x. \]",
    r"Suppose that $x > 0$ if and only if $y > 0$. Then \[ |x| = x. \]",
    r"Suppose one of $x > 0$ and $y > 0$ holds. Then \[ xy > 0. \]",
    r"Let $x$ be a real number greater than $1$ in absolute value. Then \[ x > 0. \]",
    r"Let $x$ be a real number at most $\epsilon$ away from $y$. Then \[ x \le \epsilon. \]",
    r"Suppose the constant multiplying $x$ is positive. Then \[ x > 0. \]",
    r"Let $X$ be a symmetric Bernoulli random variable. Then \[ X \ge 0. \]",
    r"Let $X$ be a Bernoulli random variable taking values $\pm 1$. Then \[ X^2 = X. \]",
    r"Let $A$ be a matrix that is orthogonal to $B$. Then \[ A^\top A = I. \]",
    r"Suppose $|k| \le n$ and $c_k > 0$. Then \[ k c_k \ge 0. \]",
    r"Let $k$ be an integer and $c_k > 0$. Then \[ k c_k \ge 0. \]",
    r"Let $X, X_1, \dots, X_n$ be i.i.d. random variables."
    r" Then \[ \E_{X_1, \dots, X_n}[X + \sum_{i=1}^n X_i] = \E_X[X + \sum_{i=1}^n X_i]. \]",
    r"Let $S_n = \sum_{i=1}^n x_i$. Suppose $S_n \le 1$. Now let $x_1, \dots, x_n$ be arbitrary"
    r" real numbers. Then \[ \sum_{i=1}^n x_i \le 1. \]",
    r"Since the constraint is active, \[ g(w) = \|w\|^2. \] Let $v$ be any vector."
    r" Then \[ g(v) = \|v\|^2. \]",
    r"\newtheorem{lemma}{Lemma}\begin{lemma}\label{a} Let $\eta = 1/2$ and suppose $x > 0$."
    r" Then $\eta x > 0$.\end{lemma} \begin{lemma} Let $\eta$ be as in Lemma \ref{a} and $x \in"
    r" \R$. Then \[ \eta x > 0. \]\end{lemma}",
    r"\newtheorem{lemma}{Lemma}\begin{lemma}\label{a} Suppose $0 < \eta \le 1$ and $x > 0$."
    r" Then $\eta x \le x$.\end{lemma} \begin{lemma} In contrast to the setting of Lemma"
    r" \ref{a}, suppose $\eta \le 2$. Then \[ \eta x \le x. \]\end{lemma}",
    r"Let $y = \begin{cases} 1 & \text{if } x > 0 \text{ and the test accepts} \\ 0 &"
    r" \text{otherwise} \end{cases}$ and $x > 0$. Then \[ y = 1. \]",
    r"Let $x$ be real. Suppose $x > 0$. Then $|x| = x$. Next we treat the negative case."
    r" Then \[ |x| = x. \]",
    r"Let $x$ be real. Suppose $x > 1$. Then $x^2 > 1$, contrary to our hypothesis."
    r" Then \[ x > 0. \]",
    r"Let $x$ be real. For the upper bound, take $x = 1$."
    r" Then $x^2 = 1$. For the lower bound, we argue differently. Then \[ x^2 = 1. \]",
    r"Let $x$ be real. As a warm-up, suppose $x = 1$."
    r" Then $x^2 = 1$. We now return to arbitrary $x$. Then \[ x^2 = 1. \]",
    r"Suppose $f$ is $L$-smooth. From now on $f$ need not be smooth."
    r" Then \[ \|\nabla f(x) - \nabla f(y)\| \le L \|x - y\|. \]",
    r"Suppose $x > 0$. We no longer assume that $x > 0$. Then \[ |x| = x. \]",
    r"Let $f$ be convex. Let $x, y \in \R^d$. Suppose that in a neighborhood of $x^*$, the"
    r" function $f$ is $\mu$-strongly convex."
    r" Then \[ f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle + \frac{\mu}{2} \|y - x\|^2."
    r" \]",
    r"Let $f$ and $g$ be $L$-smooth and $\mu$-strongly convex, respectively."
    r" Then \[ \|\nabla g(x) - \nabla g(y)\| \le L \|x - y\|. \]",
    r"Let $f$ be differentiable and $C$ convex. Consider the problem $\min_{x \in C} f(x)$. Let"
    r" $x^*$ be a minimizer of $f$. Then \[ \nabla f(x^*) = 0. \]",
]
MAY_BE_TRUE = [
    r"Let $x > 0$ and $y = R(x)$. Then \[ y \ge 0. \]",
    r"Let $x > 0$ and $y \ge R(x)$. Then \[ y \ge 0. \]",
    r"Let $a_1, \dots, a_n$ be real numbers with mean $\mu$."
    r" Then \[ \sum_{i=1}^n a_i = n \mu. \]",
    r"Let $a$ and $b$ be real numbers, one of which is positive. Then \[ \max(a, b) > 0. \]",
    r"Let $a, b$ be real numbers and suppose that their sum is positive. Then \[ a + b > 0. \]",
    r"Let $a, b$ be real numbers such that their product is positive. Then \[ a b > 0. \]",
    r"Let $u \in \R^d$, normalized to have unit length. Then \[ \|u\|^2 = \|u\|. \]",
    r"Let $x \in \R^n$ be a vector with mean zero. Then \[ \sum_{i=1}^n x_i = 0. \]",
    r"Let $A \in \R^{d \times d}$ be a symmetric matrix, all of whose eigenvalues are positive."
    r" Let $x \in \R^d$. Then \[ x^\top A x \ge 0. \]",
    r"Let $A \in \R^{d \times d}$ be a symmetric matrix and assume its eigenvalues are"
    r" nonnegative. Let $x \in \R^d$. Then \[ x^\top A x \ge 0. \]",
    r"Let $y = \begin{cases} 1 & x > 0 \text{ fails} \\ 0 & \text{otherwise} \end{cases}$"
    r" and $x > 0$. Then \[ y = 0. \]",
]
FOLLOWS = [
    LIKELY % r"\\ X &\le 1",
    r"Let $x$ and $y$ be in $[0,1]$ and $[2,3]$, respectively. Then \[ y \ge 2. \]",
    r"Let $X$ and $Y$ be random variables with means $\mu$ and $\nu$, respectively."
    r" Then \[ \E[X + Y] = \mu + \nu. \]",
    r"Let $X$ and $Y$ be independent random variables with variances $a$ and $b$, respectively."
    r" Then \[ \mathrm{Var}(X + Y) = a + b. \]",
    r"Let $u$ and $v$ be vectors of norm $1$ and $2$, respectively. Then \[ \|v\| = 2. \]",
    r"Let $x^* \in C$ be a minimiser of $f$, and $y \in C$. Then \[ f(x^*) \le f(y). \]",
    r"Suppose $a_j \le 1$ for all players $j \in [M]$. Then \[ \sum_{j=1}^M a_j \le M. \]",
    r"Let $X$ have standard deviation $s$. Then \[ \E[X^2] \ge s^2. \]",
    r"Let $z$ be a stationary point of $f$. Then \[ \|\nabla f(z)\| = 0. \]",
]


def last_step(text):
    return check(MACROS + text, effort=1).steps[-1]


@pytest.mark.parametrize("text", DOES_NOT_FOLLOW)
def test_what_does_not_follow_is_not_proved(text):
    assert last_step(text).verdict != "proved"


@pytest.mark.parametrize("text", MAY_BE_TRUE)
def test_a_step_that_may_be_true_is_not_refuted(text):
    assert not last_step(text).verdict.is_false


@pytest.mark.parametrize("text", FOLLOWS)
def test_what_follows_is_proved(text):
    assert last_step(text).verdict == "proved"
