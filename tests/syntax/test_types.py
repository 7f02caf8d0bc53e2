import pytest

from symbound.language.trees import subtrees
from tests.paper.checking import listed, read


def table(text):
    return [tuple(line.split(" :: ")) for line in text.strip().splitlines()]


def last_claim(text):
    return listed(read(text))[-1].claim


TYPES = table(r"""
\[ \|x - \eta g\|^2 \le 1 \] :: \eta :: real
\[ \|x - \eta g\|^2 \le 1 \] :: g :: vector
\[ x^\top A y \le 1 \] :: A :: matrix
\[ w^\top \Delta \le \|\Delta\|_2 \] :: \Delta :: vector
\[ \xi \cdot u \le \epsilon \|\xi\| \] :: \epsilon :: real
Let $K \subseteq \mathbb{R}^d$ and $x \in K$. \[ f(x) \le 1 \] :: x :: vector
Let $f: \mathbb{R}^d \to \mathbb{R}$. \[ f(x) \le 1 \] :: x :: vector
Recall $\|\delta\|$. Now look at $1 - \delta$. \[ a = \delta b \] :: \delta :: real
Recall $1 - u$. Now look at $\|u\|$. \[ a = u \] :: a :: vector
We have $\|A\|_F \le 1$. \[ AB = BA \] :: A :: matrix
Let $y$ be a vector. \[ \log(1 + y) \le y \] :: y :: real
Let $A$ be a matrix. \[ (A + 1)^2 \ge 0 \] :: A :: matrix
Let $\alpha$ and $u$ be vectors. \[ b = \alpha u \] :: \alpha :: real
\[ x \in \mathbb{Z} \] :: x :: real
\[ x_t = \int_0^t v_s \,ds \] :: t :: real
\[ x_t = \sum_{s=1}^t v_s \] :: t :: integer
Let $z \in \mathbb{C}$. \[ z^2 \ge 0 \] :: z :: object
\[ \mathbb{E}[a X] = a \mathbb{E}[X] \] :: a :: real
\[ \mathbb{E}[a X] \le 1 \] :: a :: random real
\[ \mathbb{E}[g] = g \] :: g :: random real
\[ \mathbb{E}[X Y] = Y \mathbb{E}[X] \] :: Y :: random real
Let $a = 2X$. \[ \mathbb{E}[a X] = a \mathbb{E}[X] \] :: a :: random real
Let $a \sim D$. \[ \mathbb{E}[a X] = a \mathbb{E}[X] \] :: a :: random real
Here $\mathbb{E}[h] = 0$. \[ \mathbb{E}[g h] = h \mathbb{E}[g] \] :: h :: random real
Let $\lambda > 0$. \[ \mathbb{E}[e^{\lambda X}] \le 1 \] :: \lambda :: real
\[ \mathbb{E}[x_t Y] \le x_1 \] :: x_{#} :: random sequence of real
\[ \mathbb{E}[\hat L(h)] = L(h) \] :: \hat{L} :: random function to real
\[ \mathbb{E}[\hat L(h)] = L(h) \] :: h :: real
""")

OPERATORS = table(r"""
\[ \det(A + \lambda I) \ge 0 \] :: identity
\[ A \preceq \lambda_{\max}(A) I_d \] :: lambda_max
\[ \mathbf{1}^\top x = 1 \] :: ones
\[ e_i^\top A e_j \le 1 \] :: basis
\[ F = \{w^\top x : \|w\| \le 1\} \] :: image
\[ \tilde{C^j}(t) \le 1 \] :: call
\[ \operatorname{Cov}(X, Y) = 0 \] :: Cov
\[ \sum_{i=1}^d w_i^2 = \|w\|_2^2 \] :: entry
\[ \mathbb{E}[f(X)]] \le 1 \] :: E
""")

NO_OPERATORS = table(r"""
\[ \operatorname{tr}(I^{-1} A) \ge 0 \] :: identity
\[ e_t^\top A e_0 \le 1 \] :: basis
\[ \min_i a_i \le \frac1n \sum_{i=1}^n a_i \] :: unstated
\[ \max_{1 \le i \le n} a_i \ge 0 \] :: floor
""")


@pytest.mark.parametrize(("text", "name", "expected"), TYPES)
def test_types(text, name, expected):
    assert {each.name: str(each.type) for each in last_claim(text).free}[name] == expected


@pytest.mark.parametrize(("text", "op"), OPERATORS + NO_OPERATORS)
def test_notation_that_the_types_settle(text, op):
    is_read = any(each.op == op for each in subtrees(last_claim(text)))
    assert is_read == ((text, op) in OPERATORS)


def test_a_sum_over_pairs_binds_both_unless_one_stands_outside():
    assert "j" not in last_claim(r"\[ \sum_{i \ne j} a_{ij} \le 1 \]").names
    assert "j" in last_claim(r"\[ \sum_{i \ne j} a_{ij} \le a_{jj} \]").args[0].names


def test_the_data_of_an_estimate_are_random_though_they_stand_outside_its_mean():
    text = r"""This leads to $v = \frac{1}{n} \sum_{i=1}^n x_i$.

    We have $|v - \mathbb{E}[v]| = |\frac{1}{n} \sum_{i=1}^n x_i - \mu|$. Hence
    \[ P(|v - \mu| \ge 1) \le 0. \]"""
    symbols = (each for fact in read(text).steps[-1].obligation.facts for each in fact.free)
    assert {each.name for each in symbols if each.type.is_random} == {"v", "x_{#}"}


@pytest.mark.parametrize("letter", [r"\mathbf{w}", "p_t", r"\hat w"])
def test_an_extremum_reaches_as_far_as_its_marked_variable(letter):
    claim = last_claim(rf"\[ \min_{{{letter} \in K}} f({letter}) + g({letter}) \le 1 \]")
    assert claim.args[0].op == "min"


def test_an_end_of_its_range_is_no_variable_of_a_sum():
    assert last_claim(r"\[ \sum_{t_0 \le t \le T} a_t + t_0 \le 1 \]").args[0].op == "add"
