"""Hypotheses as papers state them: each proves a step, and not its false neighbour."""

import pytest

from tests.paper.checking import check

LEMMA = r"\newtheorem{lemma}{Lemma} \begin{lemma} %s \end{lemma}"
FIRST = LEMMA % r"\label{one} Let $c > 1$. Then $c^2 > 1$."
TANGENT = r"F(y) \ge F(x) + \langle \nabla F(x), y - x \rangle + \frac{a}{2} \|x - y\|_%s^2"
TRANSFORM = r"\mathbb{E}[e^{2(X - \mathbb{E}[X])}] \le e^{%s}"
SEGMENT = r"\int_0^1 \langle \nabla f(x + t (y - x)), y - x \rangle \, dt"
CLASS = r"\sup_{h \in \mathcal{H}} \sum_i h(x_i) = \sup_{w \in %s} \sum_i \langle w, x_i \rangle"
DISTANCES = r"%s(p, r) \le %s(p, q) + %s(r, q)"
PAIRS = [
    (
        r"Let $f$ be $L$-smooth and $\mu$-strongly convex, and $\kappa = L/\mu$.",
        r"\kappa \ge 1",
        r"\kappa > 1",
    ),
    (
        r"Suppose that $\|g_t\| \le G$ for all $t$ and $\|x_t\| \le D$.",
        r"\sum_{t=1}^T \langle g_t, x_t \rangle \le TGD",
        r"\sum_{t=1}^T \langle g_t, x_t \rangle \le GD",
    ),
    (
        r"Let $L_0 = 0$ and $L_t = L_{t-1} + g_t$ for all $t \ge 1$.",
        r"\|L_T\| \le \sum_{t=1}^T \|g_t\|",
        r"\|L_T\| \le \sum_{t=2}^T \|g_t\|",
    ),
    ("", r"\gamma^{a+b} (2 \gamma^{a-b}) = 2 \gamma^{2a}", r"(\gamma^2)^a = \gamma^{2a}"),
    (r"Let $p(u) = u^t$.", r"p(x) / p(y) = (x/y)^t", r"p(x x) = x^{2t}"),
    (r"Let $b = x x$.", r"x^s x^t = x^{s+t}", r"b^t = x^{2t}"),
    ("", r"(xy)^t = x^t y^t", r"(xy)^t (xz)^t = x^{2t} (yz)^t"),
    (r"Let $F(x) = 1/(x-1)$.", r"(t-1) F(t) = 1", r"F(1) = 0"),
    (
        r"Let $G \succ 0$.",
        r"\langle x, y \rangle_G = x^\top G y",
        r"\langle x, y \rangle_G = x^\top y",
    ),
    (
        r"Take any norm. Let $A \in \mathbb{R}^{n \times n}$ and $x \in \mathbb{R}^n$.",
        r"\|A x\| \le \|A\| \|x\|",
        r"\|A x\|_* \le \|A\| \|x\|",
    ),
    (
        r"Let $v = \operatorname*{arg\ min}_{w \in W} F(w)$ and $u \in W$.",
        r"F(v) \le F(u)",
        r"F(u) \le F(v)",
    ),
    (
        r"Let $q(i) = \sum_{j=1}^n 1\{s_j = i\}$ for all $i \in [k]$. Fix $S \subseteq [k]$.",
        r"\sum_{i \in S} q(i) = \sum_{i \in S} \sum_{j=1}^n \mathbb{1}[s_j = i]",
        r"\sum_{i \in U} q(i) = \sum_{i \in U} \sum_{j=1}^n \mathbb{1}[s_j = i]",
    ),
    (
        r"\begin{proof} Consider the mean $m$ that is obtained from the two: "
        r"\begin{equation}\label{m} m = (a + b)/2. \end{equation}\end{proof} Take the mean $m$.",
        r"2m \operatorname*{=}^{\eqref{m}} a + b",
        r"2m = a + b",
    ),
    (
        r"Let $\lambda > 0$ and $V \succ 0$.",
        r"\|z - \lambda u\|_{V^{-1}} \le \|z\|_{V^{-1}} + \lambda \|u\|_{V^{-1}}",
        r"\|z - \lambda u\|_{V^{-1}} \le \|z\|_{V^{-1}} + \|u\|_{V^{-1}}",
    ),
    (
        "",
        r"|\langle x, a \rangle| \le \|x\|_{V_t} \|a\|_{V_t^{-1}}",
        r"|\langle x, a \rangle| \le \|x\|_{V_t^{-1}} \|a\|_{V_t^{-1}}",
    ),
    (
        r"Let $V \succeq \lambda I$ and $\lambda > 0$.",
        r"\lambda \|u\|_{V^{-1}}^2 \le \|u\|_2^2",
        r"\|u\|_{V^{-1}}^2 \le \lambda \|u\|_2^2",
    ),
    (
        "",
        r"\|a - b + c - d\|_\infty \le \|a - b\|_\infty + \|c\|_\infty + \|d\|_\infty",
        r"\|a - b + c - d\|_\infty \le \|a + b\|_\infty + \|c\|_\infty + \|d\|_\infty",
    ),
    (
        r"Suppose $\|\nabla f(u) - \nabla f(v)\| \le L \|u - v\|$ for all $u, v \in \mathbb{R}^d$.",
        r"f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + \frac{L}{2} \|y - x\|^2",
        r"f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + \frac{L}{4} \|y - x\|^2",
    ),
    (r"Let $S_t = \sum_{s=1}^t a_s$.", r"S_t - S_{t-1} = a_t", r"S_t - S_{t-2} = a_t + a_{t-1}"),
    (r"We assume that $a > 0$ given $c$ and the past, that $b > 1$.", r"b^2 > 1", r"b > 2"),
    (r"Let $X$ be Bernoulli with parameter $p$.", r"\mathbb{E}[X^2] = p", r"\mathbb{E}[X^2] = p^2"),
    (
        r"Let $n \ge 1$.",
        r"n \log(n^2) + O(\log n) = 2n \log n + O(\log n)",
        r"n^2 + O(\log n) = 2n + O(\log n)",
    ),
    (r"Let $n \ge 1$.", r"2 (1 + O(n)) = 2 + 2 O(n)", r"O(n) - O(n) = 0 \cdot O(n)"),
    (
        r"Let $f$ be convex. Let $x^*$ be an optimizer of $f$.",
        r"f(x^*) \le f(x)",
        r"f(x^*) \ge f(x)",
    ),
    (
        r"\begin{algorithm} \STATE $L_0 \gets 0$ \FOR{$t = 1, 2, \dots$}"
        r" \STATE $L_t \gets L_{t-1} + g_t$ \ENDFOR \end{algorithm}",
        r"L_T = \sum_{t=1}^T g_t",
        r"L_T = \sum_{t=0}^T g_t",
    ),
    (r"Let $c \in (0, 1)$.", r"\prod_{j=1}^{D-1} c = c^{D-1}", r"\prod_{j=1}^{D-1} c = c^D"),
    (
        r"Let $N_k \ge 0$ for all $k$ and $\sum_{k=1}^K N_k = T$.",
        r"\sum_{k=1}^K \sqrt{N_k} \le \sqrt{KT}",
        r"\sum_{k=1}^K \sqrt{N_k} \le \sqrt{T}",
    ),
    (
        r"Suppose that $R \le 2 \sum_{t=1}^T \log(1 + x_t^2) + 1$.",
        r"R/T \le \frac{2}{T} \sum_{t=1}^T x_t^2 + \frac{1}{T}",
        r"R \le \sum_{t=1}^T x_t^2 + 1",
    ),
    (
        r"Suppose that $R \le \mathbb{E}[\log(1 + X^2)]$.",
        r"R \le \mathbb{E}[X^2]",
        r"R \ge 0",
    ),
    (
        r"Let $\mathcal{H} = \{x \mapsto \langle w, x \rangle : w \in W\}$.",
        CLASS % "W",
        CLASS % "V",
    ),
    (
        r"Let $p$ and $q$ be two probability distributions over $\Omega$.",
        r"\sum_{x \in \Omega} (p(x) - q(x)) = 0",
        r"\sup_{x \in \Omega} p(x) \le 1",
    ),
    (
        r"Let $p, q, r$ be distributions over $[k]$.",
        DISTANCES % ((r"d_{\mathrm{TV}}",) * 3),
        DISTANCES % ((r"\mathrm{KL}",) * 3),
    ),
    (r"Let $\ell \in [0, 1]^N$.", r"\|\ell\|_2 \le \sqrt{N}", r"\|\ell\|_2 \le 1"),
    (r"Let $z$ be a vector.", r"\|z \odot z\|_1 = \|z\|_2^2", r"\|z \odot z\|_2 = \|z\|_2^2"),
    (
        r"Let $u, v \in \mathbb{R}^d$.",
        r"\operatorname{tr}(u^\top v) = v^\top u",
        r"\operatorname{tr}(u^\top v) = d\, v^\top u",
    ),
    (
        r"Let $f : K \to \mathbb{R}$ be differentiable and convex, $u \in K$ and"
        r" $v = \arg\min_{w \in K} f(w)$.",
        r"\langle \nabla f(v), u - v \rangle \ge 0",
        r"\langle \nabla f(v), u - v \rangle = 0",
    ),
    (
        r"Let $\operatorname{Wealth}_t = 1 + \sum_{i=1}^t g_i$.",
        r"\operatorname{Wealth}_t \frac{a}{2} = \frac{a}{2} (1 + \sum_{i=1}^t g_i)",
        r"\operatorname{Wealth}_t \frac{a}{2} = a",
    ),
    (
        r"Let $X_1, \dots, X_n$ be i.i.d.\ random variables, and $n \ge 2$.",
        r"\mathbb{E} \sum_{i=1}^n X_i^2 = n \mathbb{E}[X_1^2]",
        r"\mathbb{E}[X_1 X_2] = \mathbb{E}[X_1^2]",
    ),
    (r"In the smooth case, set $c = 2$.", r"c^2 = 4", r"c = 3"),
    (r"Let $f$ be $L$-smooth.", f"f(y) - f(x) = {SEGMENT}", f"f(x) - f(y) = {SEGMENT}"),
    (r"Let $f$ be $a$-strongly convex and $b$-smooth.", r"a \le b", r"a < b"),
    (
        r"Let $f$ be convex on $K$, $x, y \in K$ and $s \in [0, 1]$.",
        r"f(s x + (1 - s) y) \le s f(x) + (1 - s) f(y)",
        r"f(2 s x + (1 - 2 s) y) \le 2 s f(x) + (1 - 2 s) f(y)",
    ),
    (
        r"Let $K$ be a convex set, $u \in K$, $z = \arg\min_{w \in K} \|w - g\|^2$.",
        r"\langle z - g, u - z \rangle \ge 0",
        r"\langle z - g, u - z \rangle = 0",
    ),
    (
        r"Let $b^{t+1} = b^t \odot b^t$, where $b^t \in \mathbb{R}^d$.",
        r"b_i^{t+1} = (b_i^t)^2",
        r"b_i^{t+1} = (b_j^t)^2",
    ),
    (
        r"Let $x$ be a random vector with $\mathbb{E}[x x^\top] = I$. Fix $v \in \mathbb{R}^d$.",
        r"\mathbb{E}[\langle v, x \rangle^2] = \|v\|^2",
        r"\mathbb{E}[\langle v, x \rangle^2] = \|v\|",
    ),
    (
        r"Let $F$ be $a$-strongly convex with respect to $\|\cdot\|_\infty$.",
        TANGENT % r"\infty",
        TANGENT % "1",
    ),
    (
        r"Let $\ell(w, z)$ be $L$-Lipschitz in $w$.",
        r"\ell(u, z) - \ell(v, z) \le L \|u - v\|",
        r"\ell(w, u) - \ell(w, v) \le L \|u - v\|",
    ),
    (
        r"Let $f$ be a proper, lower semi-continuous and 1-Lipschitz function.",
        r"f(3) \le f(1) + 2",
        r"f(3) \le f(1) + 1",
    ),
    (r"Let $X$ be $\sigma$-sub-Gaussian.", TRANSFORM % r"2\sigma^2", TRANSFORM % r"\sigma^2"),
    (
        r"Let $X$ be a sub-Gaussian r.v. with variance proxy $v$.",
        TRANSFORM % "2v",
        TRANSFORM % "2v^2",
    ),
    (r"Let $X \sim \mathrm{Bin}(n, p)$.", r"\mathrm{Var}(X) \le np", r"\mathrm{Var}(X) = np"),
    (r"Let $X \sim \mathcal{N}(1, s^2)$.", r"\mathbb{E}[X^2] = 1 + s^2", r"\mathbb{E}[X^2] = s^2"),
    (r"Let $X \sim \mathcal{N}(1, s)$.", r"\mathbb{E}[X] = 1", r"\mathrm{Var}(X) = s"),
    (
        r"Let $X$ be a $\mathrm{Poisson}(r)$ random variable.",
        r"\mathbb{E}[X^2] = r + r^2",
        r"\mathbb{E}[X^2] = r",
    ),
    (
        r"Let $Y$ be a random variable, and $X \sim \mathrm{Bernoulli}(Y)$.",
        r"\mathbb{E}[X + Y] = \mathbb{E}[X] + \mathbb{E}[Y]",
        r"\mathbb{E}[X] = Y",
    ),
    (r"Let $p, q \in \Delta([k])$.", r"\sum_{i=1}^k (p_i - q_i) = 0", r"\sum_{i=1}^k p_i q_i = 1"),
    (r"Let $(x, y) \in A \times [0, 1]$.", r"y^2 \le y", r"x^2 \le x"),
    (r"Let $\mathbf{x} \perp \mathbf{y}$.", r"\mathbf{x}^\top \mathbf{y} = 0", r"\mathbf{x} = 0"),
    (r"Let $R$ be an upper bound on $\|x\|$.", r"\|x\|^2 \le R^2", r"R^2 \le \|x\|^2"),
    (r"Let $\{a_t\}_{t \ge 1}$ be a sequence of positive numbers.", r"a_1 > 0", r"a_0 > 0"),
    (
        r"Define $S_n = \sum_{i=1}^n x_i$. Let $x_1, \dots, x_n$ be nonnegative reals.",
        r"S_n \ge 0",
        r"S_n > 0",
    ),
    (r"Let $c = 2$ and $g(t) = c t$. Now let $c = 3$.", r"c^2 = 9", r"g(1) = 3"),
    (r"Define $g_D^t := D(t) - 1$.", r"g_D^t - g_D^{t-1} = D(t) - D(t-1)", r"g_D^{t-1} = D(t) - 1"),
    (
        r"Let $\sigma_1, \dots, \sigma_n$ be random variables.",
        r"\mathbb{E}_{\sigma_1, \dots, \sigma_n} \sum_{i=1}^n \sigma_i"
        r" = \mathbb{E}_{\sigma} \sum_{i=1}^n \sigma_i",
        r"\mathbb{E}_{\sigma_2, \dots, \sigma_n} \sum_{i=1}^n \sigma_i"
        r" = \mathbb{E}_{\sigma} \sum_{i=1}^n \sigma_i",
    ),
]


def is_proved(text):
    return check(text).steps[-1].verdict == "proved"


@pytest.mark.parametrize(("words", "true", "false"), PAIRS)
def test_only_what_follows_is_proved(words, true, false):
    assert is_proved(rf"{words} Then \[ {true}. \]")
    assert not is_proved(rf"{words} Then \[ {false}. \]")


@pytest.mark.parametrize(
    ("words", "is_borrowed"),
    [
        (r"Under the assumptions of Lemma~\ref{one}, we have", True),
        (r"Let $c$ be as in Lemma~\ref{one}. Then", True),
        (r"Without the assumptions of Lemma~\ref{one}, we have", False),
        (r"Under the conditions of Lemma~\ref{one}, with $c$ replaced by $-c$, we have", False),
        (r"By Lemma~\ref{one}, we have", False),
    ],
)
def test_a_theorem_may_borrow_the_hypotheses_of_another(words, is_borrowed):
    second = rf"\begin{{lemma}} {words} \[ c^3 > 1. \] \end{{lemma}}"
    assert is_proved(FIRST + second) == is_borrowed


def test_what_a_theorem_defines_for_each_point_holds_in_its_proof():
    lemma = LEMMA % r"For all $x > 0$, define $y = 2x$. Then \[ y^2 > 0. \]"
    assert is_proved(lemma + r"\begin{proof} We have \[ y > x. \] \end{proof}")
    assert not is_proved(lemma + r"\begin{proof} Clear. \end{proof} We have \[ y > x. \]")


def test_borrowed_hypotheses_end_with_the_theorem():
    second = r"\begin{lemma} Under the assumptions of Lemma~\ref{one}, $c > 0$. \end{lemma}"
    assert not is_proved(FIRST + second + r" Hence \[ c^3 > 1. \]")


def test_a_proof_may_name_its_theorem_by_a_link():
    link = r"\newcommand{\link}[1]{\hyperref[#1]{Lemma~\ref{#1}}}"
    proof = r"\begin{proof}[Proof of \link{one}] We have \[ c^2 > c. \] \end{proof}"
    assert is_proved(link + FIRST + r"\section{Proofs}" + proof)


def test_a_function_is_convex_on_a_convex_set_only():
    words = r"Let $f : K \to \mathbb{R}$ be convex and $u, v \in K$ with $f(v) \le f(w)$ for all"
    claim = r" $w \in K$. Then \[ f(v) \le f((u + v)/2) + f(u) - f(v). \]"
    assert not check(words + claim).steps[-1].judgement.is_flagged


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        (r"Let $\mu I \preceq A \preceq L I$, $\mu > 0$ and $\kappa = L/\mu$.", r"\kappa \ge 1"),
        (
            r"Let $v = \arg\min_{w \in W} F(w)$. Let $F$ be differentiable and $W$ be convex."
            r" Let $u \in W$.",
            r"\langle \nabla F(v), u - v \rangle \ge 0",
        ),
    ],
)
def test_a_symbol_is_no_freer_than_those_that_define_it(words, claim):
    assert not check(rf"{words} Then \[ {claim}. \]").steps[-1].verdict.is_false


@pytest.mark.parametrize("kind", ["an unnormalized", "a sub-probability", "the cumulative"])
def test_not_every_distribution_adds_up_to_one(kind):
    claim = r"Then \[ \sum_{x \in \Omega} p(x) = 1. \]"
    assert not is_proved(rf"Let $p$ be {kind} distribution over $\Omega$. {claim}")


def test_to_say_when_a_function_is_convex_does_not_suppose_it():
    words = r"A differentiable function $f$ is convex if \[ f(y) \ge f(x) + f'(x) (y - x). \]"
    assert not is_proved(words + r" We have \[ 2 f(0) \le f(1) + f(-1). \]")


def test_lemmas_do_not_prove_each_other():
    first, second = (LEMMA % rf"\label{{{e}}} Then ${e} x^2 \le {e} R(x)$." for e in "23")
    proof = r"\begin{proof}[Proof of Lemma \ref{%s}] By \ref{%s}, \[ x^2 \le R(x). \] \end{proof}"
    paper = check(first + second + proof % ("2", "3") + proof % ("3", "2"))
    assert [each.verdict for each in paper.steps] == ["unknown", "unknown", "proved", "proved"]


@pytest.mark.parametrize(
    ("words", "factor", "verdict"),
    [
        ("", "2", "cited"),
        ("", "3", "unknown"),
        (r"Let $\mathrm{TV}(p, q) = \frac12 \|p - q\|_1$.", "2", "cited"),
        (r"Let $\mathrm{TV}(p, q) = \|p - q\|_1$.", "2", "unknown"),
        (r"Let $\mathrm{TV}(p, q) = \frac12 \|p - 3 q\|_1$.", "2", "unknown"),
        (r"Let $\mathrm{KL}(p \| q) = \sum_i p_i \log \frac{p_i}{q_i}$.", "2", "cited"),
        (r"Let $\mathrm{KL}(p \| q) = \sum_i p_i \log_{10} \frac{p_i}{q_i}$.", "2", "unknown"),
        (r"Let $\mathrm{KL}(p \| q) = \sum_i p_i \log \frac{q_i}{p_i}$.", "2", "unknown"),
        (r"Let $\mathrm{KL}(p \| q) = \sum_i q_i \log \frac{p_i}{q_i}$.", "2", "unknown"),
        (r"Let $\mathrm{KL}(p \| q) = \sum_i r_i \log \frac{p_i}{q_i}$.", "2", "unknown"),
        (r"Let $\mathrm{KL}(p \| q) = \sum_i p_i \log \frac{p_i}{q_1}$.", "2", "unknown"),
        (r"Let $\mathrm{KL}(p \| q) = \sum_{i=1}^n p_i \log \frac{p_i}{q_i}$.", "2", "cited"),
        (r"Let $\mathrm{KL}(p \| q) = \sum_{i=1}^1 p_i \log \frac{p_i}{q_i}$.", "2", "unknown"),
        (r"Let $\mathrm{KL}(p \| q) = \sum_{i=n}^1 p_i \log \frac{p_i}{q_i}$.", "2", "unknown"),
        (r"Let $\mathrm{KL}(p\|q) = \sum_{i:p_i<q_i} p_i \log \frac{p_i}{q_i}$.", "2", "unknown"),
        (r"Let $\mathrm{KL}(P \| Q) = \int p(x) \log \frac{p(x)}{q(x)} dx$.", "2", "cited"),
        (r"Let $\mathrm{KL}(p\|q) = \mathbb{E}_{x \sim p} \log \frac{p(x)}{q(x)}$.", "2", "cited"),
        (r"Let $\mathrm{KL}(p\|q) = \mathbb{E}_{x\sim q} \log \frac{p(x)}{q(x)}$.", "2", "unknown"),
        (r"Let $\mathrm{TV}(p, q) = \frac12 \|p - r\|_1$.", "2", "unknown"),
    ],
)
def test_pinskers_inequality_is_cited_only_at_the_usual_scale(words, factor, verdict):
    claim = rf"We have \[ {factor} \mathrm{{TV}}(p, q)^2 \le \mathrm{{KL}}(p \| q). \]"
    assert check(f"{words} {claim}").steps[-1].verdict == verdict


@pytest.mark.parametrize(
    ("name", "meaning", "verdict"),
    [
        (r"\mathrm{TV}", "P(A) - Q(A)", "proved"),
        (r"\mathrm{TV}", "P(A) - 2 Q(A)", "unknown"),
        (r"\mathrm{TV}", "P(A) - Q(B)", "unknown"),
        (r"\mathrm{TV}", "P(A) - R(A)", "unknown"),
        (r"D_{\mathrm{TV}_\gamma}", "", "unknown"),
    ],
)
def test_only_the_usual_total_variation_is_symmetric(name, meaning, verdict):
    words = rf"Let ${name}(P, Q) = \sup_{{A \subseteq \Omega}} ({meaning})$." if meaning else ""
    assert check(rf"{words} Then \[ {name}(P, Q) = {name}(Q, P). \]").steps[-1].verdict == verdict
