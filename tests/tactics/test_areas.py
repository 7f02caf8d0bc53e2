"""Typed claims of each area: the true ones are proved, and their false neighbours are not."""

import pytest

from symbound.judging.claims import read_claim
from symbound.judging.conventions import with_conventions
from symbound.kernel.typed.proofs import check_proof
from symbound.kernel.typed.sequents import Sequent
from symbound.tactics.asking import MAIN, TRIAL, Asker
from symbound.tactics.proving import Prover

VECTORS = r"x, y, z \in \mathbb{R}^d"
MATRICES = r"A, B \in \mathbb{R}^{d \times d}"
N = r"n \ge 1"

CASES = r"g = \begin{cases} a & w > 0 \\ %s & \text{otherwise} \end{cases}"

TRUE = {
    "cases": (r"a \le g", CASES % r"\max\{a, 0\}"),
    "below an infimum": (r"p \le e^s - s c", r"p \le \inf_{t > 0} (e^t - t c)", "s > 0"),
    "congruent orders": (r"S^\top A S \preceq S^\top B S", MATRICES, r"A \preceq B"),
    "linearity": (r"\sum_{i=1}^n (2 a_i - b_i) = 2 \sum_{j=1}^n a_j - \sum_{k=1}^n b_k", N),
    "under a root": (
        r"\sqrt{\sum_{i=1}^n a_i^2} \le \sqrt{\sum_{i=1}^n (a_i^2 + b_i^2)}",
        N,
    ),
    "under a logarithm": (
        r"\log \sum_{i=1}^n e^{a_i} \le \log \sum_{i=1}^n e^{|a_i|}",
        N,
    ),
    "last term": (r"\sum_{i=1}^n a_i^2 = a_n^2 + \sum_{i=1}^{n-1} a_i^2", N),
    "reindexing": (r"\sum_{i=1}^n a_{i+1} = \sum_{i=2}^{n+1} a_i", N),
    "exchange": (r"\sum_{i=1}^n \sum_{j=1}^m a_{i,j} = \sum_{j=1}^m \sum_{i=1}^n a_{i,j}", N),
    "triangular exchange": (
        r"\sum_{t=1}^n \sum_{s=1}^t a_s b_t = \sum_{s=1}^n a_s \sum_{t=s}^n b_t",
        N,
    ),
    "telescoping": (r"\sum_{t=1}^n (a_t^2 - a_{t+1}^2) \le a_1^2", N),
    "Abel": (
        r"\sum_{t=1}^n a_t \cdot (b_{t+1} - b_t)"
        r" = a_n b_{n+1} - a_1 b_1 - \sum_{t=2}^n (a_t - a_{t-1}) b_t",
        N,
    ),
    "recurrence": (r"a_n \le q^n a_0", N, "q > 0", r"for all t: a_{t+1} \le q a_t"),
    "product": (r"\prod_{i=1}^n (1 + a_i) \le \exp(\sum_{i=1}^n a_i)", N, r"for all i: a_i \ge 0"),
    "AdaGrad": (
        r"\sum_{t=1}^n \frac{a_t}{\sqrt{\sum_{s=1}^t a_s}} \le 2 \sqrt{\sum_{t=1}^n a_t}",
        N,
        "for all t: a_t > 0",
    ),
    "mean and root mean square": (r"\sum_{i=1}^n a_i \le \sqrt{n \sum_{i=1}^n a_i^2}", N),
    "bilinearity": (
        r"\|x - t y\|^2 = \|x\|^2 - 2 t \langle x, y \rangle + t^2 \|y\|^2",
        VECTORS,
    ),
    "triangle": (r"\|x - z\| \le \|x - y\| + \|y - z\|", VECTORS),
    "reverse triangle": (r"\|x\| - \|y\| \le \|x - y\|", VECTORS),
    "Cauchy-Schwarz": (r"|x^\top y| \le \|x\|_2 \|y\|_2", VECTORS),
    "Young": (
        r"\langle x, y \rangle \le \frac{t}{2} \|x\|^2 + \frac{\|y\|^2}{2t}",
        VECTORS,
        "t > 0",
    ),
    "square of a sum": (r"\|x + y + z\|^2 \le 3 (\|x\|^2 + \|y\|^2 + \|z\|^2)", VECTORS),
    "Hoelder": (r"\langle x, y - z \rangle \le \|x\|_1 \|y - z\|_\infty", VECTORS),
    "p-norms": (r"\|x\|_1 \le \sqrt{d} \|x\|_2", VECTORS),
    "norm of a sum": (r"\|\sum_{i=1}^n x_i\| \le n G", N, r"for all i: \|x_i\| \le G"),
    "dual norm": (r"\sup_{\|w\| \le B} \langle w, x \rangle = B \|x\|", VECTORS, "B > 0"),
    "convexity": (r"f(x) - f(y) \le \langle \nabla f(x), x - y \rangle", VECTORS, "f is convex"),
    "two points": (
        r"f(t x + (1 - t) y) \le t f(x) + (1 - t) f(y)",
        VECTORS,
        "f is convex",
        r"0 \le t \le 1",
    ),
    "descent": (
        r"f(x - \nabla f(x) / L) \le f(x) - \|\nabla f(x)\|^2 / (2 L)",
        VECTORS,
        "f is L-smooth",
        "L > 0",
    ),
    "strong monotonicity": (
        r"\langle \nabla f(x) - \nabla f(y), x - y \rangle \ge m \|x - y\|^2",
        VECTORS,
        "f is m-strongly convex",
    ),
    "Lipschitz": (r"f(x) \le f(y) + L \|x - y\|", VECTORS, "f is L-Lipschitz"),
    "Jensen for a mean": (
        r"f(\frac1n \sum_{i=1}^n x_i) \le \frac1n \sum_{i=1}^n f(x_i)",
        N,
        "f is convex",
    ),
    "linear expectation": (r"\mathbb{E}[2X + Y] = 2\mathbb{E}[X] + \mathbb{E}[Y]",),
    "monotone expectation": (r"\mathbb{E}[X] \le \mathbb{E}[|X|]",),
    "variance": (r"\operatorname{Var}(X) \le \mathbb{E}[(X - c)^2] + 0 c",),
    "independence": (
        r"\mathbb{E}[X \cdot Y] = \mathbb{E}[X] \mathbb{E}[Y]",
        "X, Y are independent",
    ),
    "tower": (r"\mathbb{E}[\mathbb{E}[X \mid Y]] = \mathbb{E}[X]",),
    "Jensen": (r"\exp(\mathbb{E}[X]) \le \mathbb{E}[\exp(X)]",),
    "Hoelder for means": (r"\mathbb{E}[X \cdot Y] \le \sqrt{\mathbb{E}[X^2] \mathbb{E}[Y^2]}",),
    "inclusion": (r"\Pr[X \ge 2] \le \Pr[|X| \ge 1]",),
    "complement": (r"\Pr[X > t] = 1 - \Pr[X \le t]",),
    "two events": (r"\Pr[X + Y > 2 t] \le \Pr[X > t] + \Pr[Y > t]",),
    "union": (r"\Pr[\bigcup_{i=1}^n A_i] \le \sum_{i=1}^n \Pr[A_i]", N),
    "union for a maximum": (r"\Pr[\max_{1 \le i \le n} X_i > t] \le \sum_{i=1}^n \Pr[X_i > t]", N),
    "Markov": (r"\Pr[X \ge t] \le \mathbb{E}[X] / t", "t > 0", r"X \ge 0"),
    "Chebyshev": (r"\Pr[|X - \mathbb{E}[X]| \ge t] \le \operatorname{Var}(X) / t^2", "t > 0"),
    "Chernoff": (r"\Pr[X \ge t] \le e^{-s t} \mathbb{E}[e^{s X}]", "s > 0"),
    "tail integral": (r"\mathbb{E}[X] = \int_0^\infty \Pr[X > t] \, dt", r"X \ge 0"),
    "element": (r"a_1 \le \max_{1 \le i \le n} a_i", N),
    "subadditive": (r"\sup_{x \in S} (f(x) + g(x)) \le \sup_{x \in S} f(x) + \sup_{x \in S} g(x)",),
    "larger set": (r"\sup_{x \in S} f(x) \le \sup_{x \in T} f(x)", r"S \subseteq T"),
    "difference of suprema": (
        r"|\sup_{x \in S} f(x) - \sup_{x \in S} g(x)| \le \sup_{x \in S} |f(x) - g(x)|",
    ),
    "maximum of means": (
        r"\max_{1 \le i \le n} \mathbb{E}[X_i] \le \mathbb{E}[\max_{1 \le i \le n} X_i]",
        N,
    ),
    "mean and maximum": (r"\sum_{i=1}^n a_i^2 \le n \cdot (\max_{1 \le i \le n} |a_i|)^2", N),
    "minimax": (
        r"\sup_{x \in S} \inf_{y \in T} f(x, y) \le \inf_{y \in T} \sup_{x \in S} f(x, y)",
    ),
    "square of matrices": (r"(A + B)^2 = A^2 + A B + B A + B^2", MATRICES),
    "transpose": (r"(A B)^\top = B^\top A^\top", MATRICES),
    "trace": (r"\operatorname{tr}(A B) = \operatorname{tr}(B A)", MATRICES),
    "Frobenius": (r"\operatorname{tr}(A B) \le \|A\|_F \|B\|_F", MATRICES),
    "Gram": (r"A^\top A \succeq 0", MATRICES),
    "quadratic form": (r"x^\top A x \le x^\top B x", MATRICES, VECTORS, r"A \preceq B"),
    "entries of a form": (
        r"x^\top A y = \sum_{i=1}^d \sum_{j=1}^d x_i A_{ij} y_j",
        MATRICES,
        VECTORS,
    ),
    "rank one": (r"\|x x^\top\| = x^\top x", VECTORS),
    "orthogonal": (r"\|A x\|^2 = \|x\|^2", MATRICES, VECTORS, r"A^\top A = I"),
    "tuned": (r"\min_{\eta > 0} (a / \eta + \eta b) = 2 \sqrt{a b}", "a > 0", "b > 0"),
    "gradient": (
        r"\nabla f(x) = 2 A^\top (A x - y)",
        MATRICES,
        VECTORS,
        r"for all z: f(z) = \|A z - y\|^2",
    ),
    "operator norm": (r"\|A B x\| \le \|A\| \|B\| \|x\|", MATRICES, VECTORS),
}

FALSE = {
    "the other case": (r"a \le g", CASES % r"\min\{a, 0\}"),
    "outside an infimum": (r"p \le e^s - s c", r"p \le \inf_{t > 0} (e^t - t c)"),
    "an empty sum": (r"\sum_{i=1}^n a_i^2 = a_n^2 + \sum_{i=1}^{n-1} a_i^2", r"n \ge 0"),
    "no sign": (r"\sum_{i=1}^{n} a_i \le \sum_{i=1}^{n+1} a_i", N),
    "a term with no value": (r"\sum_{i=1}^n a_i / a_i = n", N),
    "Pythagoras": (r"\|x + y\|^2 \le \|x\|^2 + \|y\|^2", VECTORS),
    "another norm": (r"\langle x, y \rangle \le \|x\|_\infty \|y\|_\infty", VECTORS),
    "not convex": (r"f(x) - f(y) \le \langle \nabla f(x), x - y \rangle", VECTORS),
    "dependent": (r"\mathbb{E}[X \cdot Y] = \mathbb{E}[X] \mathbb{E}[Y]",),
    "Markov with no sign": (r"\Pr[X \ge t] \le \mathbb{E}[X] / t", "t > 0"),
    "Jensen reversed": (r"\mathbb{E}[\exp(X)] \le \exp(\mathbb{E}[X])",),
    "mean of maxima": (
        r"\mathbb{E}[\max_{1 \le i \le n} X_i] \le \max_{1 \le i \le n} \mathbb{E}[X_i]",
        N,
    ),
    "maximin": (
        r"\inf_{y \in T} \sup_{x \in S} f(x, y) \le \sup_{x \in S} \inf_{y \in T} f(x, y)",
    ),
    "tuned too well": (r"\min_{\eta > 0} (a / \eta + \eta b) = \sqrt{a b}", "a > 0", "b > 0"),
    "no transpose": (
        r"\nabla f(x) = 2 A (A x - y)",
        MATRICES,
        VECTORS,
        r"for all z: f(z) = \|A z - y\|^2",
    ),
    "commuted": (r"(A + B)^2 = A^2 + 2 A B + B^2", MATRICES),
}


def is_proved(claim, assumptions, share):
    obligation = with_conventions(
        read_claim(claim, assumptions, ["n", "m"] * ("j=1" in claim) or ["n"])
    )
    proof = Prover(Asker(4.0, None)).prove(obligation.facts, obligation.claim, share)
    if proof:
        check_proof(Sequent.of(obligation.facts, obligation.claim), proof)
    return proof is not None


@pytest.mark.parametrize("name", TRUE)
def test_a_true_claim_is_proved(name):
    claim, *assumptions = TRUE[name]
    assert is_proved(claim, assumptions, MAIN)


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_is_not(name):
    claim, *assumptions = FALSE[name]
    assert not is_proved(claim, assumptions, 3 * TRIAL)
