"""What a paper is taken to grant shows among the premises, and gives no false step."""

import pytest

from symbound.language.notation import latex
from tests.paper.checking import check

GRANTED = {
    r"Let $a_{t+1} = 2 a_t$ for all $t$. Then \[ a_{t+1} = 2^t a_1. \]": r"t \ge 0",
    r"\[ \frac{2a}{c} = \frac{a + a}{c} \]": r"\frac{1}{c} \text{ is } \text{defined}",
    r"\[ \sum_{t=1}^T a_t = a_T + \sum_{t=1}^{T-1} a_t \]": r"1 \le T",
    r"Let $f$ be $L$-smooth. Then \[ 0 \le \frac{1}{L} \|\nabla f(x)\|^2. \]": "L > 0",
    r"Let $x, y \in \mathbb{R}^n$. \[ \frac{x^\top y}{n} \le \frac{\|x\| \|y\|}{n} \]": r"1 \le n",
    r"\[ \phi(x, z) \ge \min_x \phi(x, z) \]": r"x \in \operatorname{dom}(x)",
    r"\[ \|p - q\|_2^2 = \sum_{i=1}^k (p_i - q_i)^2 \]": r"p \in \mathbb{R}^k",
}
NOT_PROVED = [
    r"Let $z$ be a real-valued, square-integrable estimator, and $c \in [0, 1]$."
    r" Then \[ (\mathbb{E}|c z - 1|)^2 \ge \mathbb{E}[(c z - 1)^2]. \]",
    r"Let $\hat\mu \in \mathbb{R}$ and $c \in [0, 1]$."
    r" Then \[ (\mathbb{E}|c \hat\mu - 1|)^2 \ge \mathbb{E}[(c \hat\mu - 1)^2]. \]",
    r"Let $z \in \mathbb{R}$ with $\mathrm{Var}(z) \le v$, and $c \in [0, 1]$."
    r" Then \[ (\mathbb{E}|c z - 1|)^2 \ge \mathbb{E}[(c z - 1)^2]. \]",
    r"Let $x, y$ be vectors. Then \[ (xy)^2 = x^2 y^2. \]",
    r"Let $A \in \mathbb{R}^{n\times d}$, $B \in \mathbb{R}^{n\times k}$ with $A^\top A = I$,"
    r" $B^\top B = I$, $d \ge 10$ and $k \ge 10$. Then \[ \|A^\top A\|_F = \|B^\top B\|_F. \]",
    r"Let $y \in \mathbb{R}^n$ with $\|y\|_\infty \le 1$, $n \ge 10$. Then"
    r" \[ \sup_{x \in \mathbb{R}^d : \|x\|_\infty \le 1} \|x\|_1 \ge \|y\|_1. \]",
    r"Let $U \in \mathbb{R}^{n\times d}$ with $U^\top U = n I_d$ and $d \ge 10$. Then"
    r" \[ \mathrm{tr}(U U^\top) = d. \]",
    r"Let $A, B \in \mathbb{R}^{n\times n}$ with $AB = 0$. Then \[ \mathrm{tr}(BA) = 1. \]",
    r"Let $x \in \mathcal{X} \subset \mathbb{R}^d$ and $k<d$. Then"
    r" \[ \|x\|^2 = \sum_{i=1}^k x_i^2. \]",
    r"Let $x \in \mathbb{R}^d$ and $y = 2x$. Then \[ \|y\|_1 \le \sum_{i=1}^k |y_i|. \]",
    r"Let $f(x) = x y$, where $y = x^2$. Then \[ f'(x) = x^2. \]",
    r"Let $f(x) = x y$, where $y = u^2$ and $u = x$. Then \[ f'(x) = y. \]",
    r"Let $m \in \mathbb{Z}$ with $m \ne 0$. Then \[ \frac{1}{m} > 0. \]",
    r"Let $x, y \in [0,1]^d$. Then \[ (xy)^2 = x^2 y^2. \]",
    r"\[ \frac{x}{x} = 1 \]",
    r"\[ \log(x y) = \log x + \log y \]",
    r"\[ \sqrt{x^2} = x \]",
    r"\[ \sqrt{x} \sqrt{x} = x \]",
    r"\[ \frac{1}{0} + x = x + \frac{1}{0} \]",
    r"Let $x < 0$. Then \[ \log x + 1 \ge \log x. \]",
    r"Let $x < 0$. Then \[ \log x + 1 \le \log x. \]",
    r"\[ \frac{a}{c} \le \frac{a + 1}{c} \]",
    r"\[ \sum_{t=1}^\infty (a_t - a_{t+1}) = a_1 \]",
    r"\[ \sup_{x \in \mathbb{R}} x \le 1 + \sup_{x \in \mathbb{R}} (x - 2) - 1 \]",
    r"\[ \sup_{x \in S} (-f(x)) = -\sup_{x \in S} f(x) \]",
    r"\[ \sup_{x \in S} c f(x) = c \sup_{x \in S} f(x) \]",
    r"\[ \mathbb{E}[f(X)] = f(\mathbb{E}[X]) \]",
    r"\[ \mathbb{E}[X Y] = X \mathbb{E}[Y] \]",
    r"Let $x_{t+1} = x_t - g_t$ for all $t$. Then"
    r" \[ \mathbb{E}[\langle g_t, x_t \rangle] = \langle \mathbb{E}[g_t], x_t \rangle \]",
    r"Let $x_{t+1} = x_t - g_t$ for a random vector $g_t$. Then"
    r" \[ \mathbb{E}[f(x_{t+1}) - f(x_t)] = \mathbb{E}[f(x_{t+1})] - f(x_t). \]",
    r"Let $g$ be a random vector and $y = x - g$. Then \[ \mathbb{E}\|y\|^2 = \|y\|^2. \]",
    r"If $X \ge 1$, then $Y \ge 0$. Hence \[ \mathbb{E}[Y] \ge 0. \]",
    r"Let $\|\cdot\|$ be any norm. Then \[ \|x + y\|^2 + \|x - y\|^2 = 2\|x\|^2 + 2\|y\|^2. \]",
    r"Let $A$ and $B$ be matrices. Then"
    r" \[ \|A + B\|^2 = \|A\|^2 + 2 \langle A, B \rangle + \|B\|^2. \]",
    r"Let $f$ be convex on $K$, and $x \in K$. Then"
    r" \[ f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle. \]",
    r"Let $X_1, \dots, X_n$ be pairwise independent. Then"
    r" \[ \mathbb{E} \prod_{i=1}^n X_i = \prod_{i=1}^n \mathbb{E} X_i. \]",
]


@pytest.mark.parametrize("text", GRANTED)
def test_what_is_granted_is_shown(text):
    (step,) = check(text).steps
    inferred = [latex(each.formula) for each in step.judgement.uses if each.origin == "inferred"]
    assert step.verdict == "proved"
    assert GRANTED[text] in inferred


@pytest.mark.parametrize("text", NOT_PROVED)
def test_no_convention_proves_a_false_step(text):
    assert check(text, effort=1.0).steps[-1].verdict not in ("proved", "cited")
