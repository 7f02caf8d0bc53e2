"""Which steps that fail on a model are refuted, which are suspect, and which are left alone."""

import pytest

from symbound.judging.claims import read_claim
from symbound.judging.judge import judge
from symbound.language.notation import latex
from tests.paper.checking import check

VECTORS = r"Let $x, y \in \mathbb{R}^d$. "
UNREAD = r"Let $a_t$ be the moods of the walrus. "
QUIET = {
    "a new bound": VECTORS + r"Let $B > 0$. Then \[ \|x\| \le B. \]",
    "the value of a function": r"Let $w : [0,1] \to [0,1]$. Then \[ w(1) = 1. \]",
    "a term that may vanish": UNREAD + r"Then \[ \sum_{t=0}^T a_t = \sum_{t=1}^T a_t. \]",
    "letters that may be equal": r"Let $b, c > 0$ be as above. Then \[ a_t + b^2 = a_t + bc. \]",
    "a sign that may be known": UNREAD + r"Then \[ \sum_{t=1}^T |a_t| = \sum_{t=1}^T a_t. \]",
    "a range said of one member": r"Let $n \ge 1$ and $a_i \in [0, 1]$. Then "
    r"\[ \sum_{j=1}^n a_j^2 \le \sum_{j=1}^n a_j. \]",
    "logarithms to the base 2": r"Let $n \ge 1$ be an integer. Then \[ \log(2n) = 1 + \log n. \]",
    "a constant that only loosens": UNREAD
    + r"Then \[ \sum_{t=1}^T a_t \le \max_{t \in [T]} |a_t|. \]",
    "a round past the horizon": r"Let $T \ge 9$ and $t \ge T/2$. Then \[ \sqrt{t} \le \sqrt{T}. \]",
    "an unknown function": r"Let $x > 0$, and suppose that $\operatorname{Si}(x) \ge 1$. "
    r"Then \[ x \ge 1. \]",
    "a congruence": r"Let $n \ge 1$ be an integer. Then \[ n^2 = n \quad (\text{mod } 2). \]",
    "a hypothesis for all points": r"Let $x, y > 0$. Suppose that $x \le y + u$ for all $u > 0$. "
    r"Then \[ x \le y. \]",
    "a denial": r"Let $a, b > 0$. It is not true that \[ (a+b)^2 = a^2 + ab + b^2. \]",
    "indicators of unknown events": r"Let $f$ and $g$ be as above, so that $f(v) \ne g(v)$. "
    r"Suppose the learner is proper. It follows that "
    r"\[ \mathbb{1}[A(v) \ne f(v)] + \mathbb{1}[A(v) \ne g(v)] = 1. \]",
    "a distribution that is not said to be one": r"Let $p \in [0, 1]^k$ be as above. Then "
    r"\[ \sum_{i=1}^k \sqrt{p_i} \le \sqrt{k}. \]",
    "a quantity shown to vanish": UNREAD + r"Then \[ 0 \le -a_t^2. \]",
    "a term known to vanish": UNREAD + r"Then \[ a_t^2 - (a_t - a_1)^2 + a_1 = a_t^2 + a_1. \]",
    "a martingale": r"Let $Z_t$ be random. Then \[ \mathbb{E}[Z_t \mid Z_{t-1}] = Z_{t-1}. \]",
    "the first few sizes": r"Let $n$ be an integer. Then \[ \frac{2}{n^2} \le \frac{1}{2n}. \]",
    "a range": r"Let $n$ be a real number. Then \[ n > 1. \]",
    "two values of a function": r"Let $w : [0,1] \to [0,1]$ with $w(0) = 0$. Then \[ w(1) = 1. \]",
    "a symbol that would cancel": UNREAD
    + r"Let $g_t = |a_t - b|$. Then \[ a_t + 4 c - 2 c < a_t + g_t - 2 c. \]",
    "equal chances": UNREAD + r"Then \[ \Pr[a_t \ge m + b] = \Pr[a_t / c \ge m + b / c]. \]",
    "a factor that also indexes": r"Let $s(X_1) = 1/n$, where $X_1$ is a random mood. "
    r"Then \[ s(X_n) = \frac{s(X_1)}{\sqrt{n}}. \]",
    "matrices that may commute": r"Let $A$ and $B$ be cheerful matrices. Then \[ A B A = A A B. \]",
    "a vector that is not 0": VECTORS + r"Then \[ \|x\|^2 + \|y\|^2 > 0. \]",
    "a dimension that is not stated": UNREAD + r"Then \[ \sqrt{d} \|w\|_2 \ge \|w\|_1. \]",
    "a pseudo-inverse": r"Let $A \in \mathbb{R}^{n \times n}$. Then \[ A A^{+} A = A. \]",
    "a label in a pair": r"Let $(x, y) \in \mathbb{R}^d \times \{-1, 1\}$. Then"
    r" \[ y^2 \|x\|^2 \le \|x\|^2. \]",
    "a local norm": VECTORS + r"Let $t \ge 1$. Then \[ \|x\|_2 \le \|x\|_t. \]",
}
SUSPECT = {
    "a limit": (
        r"Then \[ \sum_{t=1}^T (a_t - a_{t+1}) = a_1 - a_T. \]",
        r"\sum_{t=1}^T (a_t - a_{t + 1}) = a_1 - a_{T + 1}",
    ),
    "a constant": (
        r"Then \[ (a_t + a_{t+1})^2 = a_t^2 + 3 a_t a_{t+1} + a_{t+1}^2. \]",
        r"(a_t + a_{t + 1})^2 = a_t^2 + 2 a_t a_{t + 1} + a_{t + 1}^2",
    ),
    "an index, twice": (
        r"Then \[ (a_t + 1)^2 - a_{t+1} = a_{t-1}^2 + 2 a_{t-1} + 1 - a_{t+1}. \]",
        r"(a_t + 1)^2 - a_{t + 1} = a_t^2 + 2 a_t + 1 - a_{t + 1}",
    ),
    "a divergence": (
        r"Then \[ \mathrm{KL}(\mathrm{Ber}(1/2) \| \mathrm{Ber}(p)) = -\log(4p - 4p^2). \]",
        r"\mathrm{KL}(\mathrm{Ber}(\frac{1}{2}) \| \mathrm{Ber}(p)) = "
        r"-\frac{1}{2} \log(4 p - 4 p^2)",
    ),
    "a bound that is never tight": (
        r"Let $n \ge k \ge 1$ be odd integers. Then \[ \log \binom{n}{k} = k \log(e n / k). \]",
        r"\log(\binom{n}{k}) \le k \log(\frac{e n}{k})",
    ),
    "a reversed product": (
        r"Let $A$ and $B$ be the walrus's matrices. Then \[ (A B)^\top = A^\top B^\top. \]",
        r"(A B)^\top = B^\top A^\top",
    ),
    "a maximum for a sum": (
        r"Then \[ \Pr[\exists t \in [T]: a_t > 1] \le \max_{t \in [T]} \Pr[a_t > 1]. \]",
        r"\Pr[\exists t \in \{1, \dots, T\}: a_t > 1] \le \sum_{t=1}^T \Pr[a_t > 1]",
    ),
    "an idle index": (
        r"Then \[ \sum_{s=1}^t a_t \le C. \]",
        r"\sum_{s=1}^t a_s \le C",
    ),
    "a stray letter": (
        r"Then \[ g(p a_t, n) \le g(q a_t, n) + q. \]",
        r"g(q a_t, n) \le g(q a_t, n) + q",
    ),
}


def last(source):
    return check(source, effort=2.0).steps[-1].judgement


@pytest.mark.parametrize("source", QUIET.values(), ids=QUIET)
def test_a_missing_fact_is_no_alarm(source):
    assert not last(source).is_flagged


@pytest.mark.parametrize(("source", "repaired"), SUSPECT.values(), ids=SUSPECT)
def test_a_slip_among_unread_facts_is_suspect(source, repaired):
    found = last(UNREAD + source)
    assert found.is_suspect
    assert found.doubt
    assert latex(found.edit.claim) == repaired


def test_a_repair_that_was_not_tested_says_so():
    assert last(UNREAD + SUSPECT["an idle index"][0]).edit.standing == "untested"


def test_with_all_understood_a_step_is_refuted():
    found = last(VECTORS + r"Then \[ \|x + y\|^2 = \|x\|^2 + \langle x, y \rangle + \|y\|^2. \]")
    assert found.verdict == "refuted"
    assert latex(found.edit.edit.new) == r"2 \langle x, y\rangle"


def test_a_letter_that_may_have_a_new_meaning_is_not_refuted():
    found = last(r"Let $u > 0$. In one chain, \[ r = 1 - u. \] In another, \[ r = 1 - u/2. \]")
    assert found.verdict == "unknown"


def test_a_strict_bound_fails_at_the_zero_vector():
    found = judge(read_claim(r"\|x\| > 0", [r"x \in \mathbb{R}^d"]), 1.0, None)
    assert (found.verdict, latex(found.edit.claim)) == ("refuted", r"\|x\| \ge 0")


def test_a_claim_with_no_value_at_the_zero_vector_is_not_tested():
    found = judge(read_claim(r"\|x\| / \|x\| = 1", [r"x \in \mathbb{R}^d"]), 1.0, None)
    assert (found.verdict, found.tested) == ("unknown", 0)


def test_two_sets_need_not_be_of_one_size():
    assert not last(r"Let $X$ be a finite set. Then \[ |X| + 1 = |S| + 1. \]").tested


CLASH = r"Let $x > 1$ and $x < 0$. "


def test_a_step_that_needs_no_premise_of_a_contradiction_is_proved():
    found = last(CLASH + r"Then \[ x^2 + 1 \ge 2 x. \]")
    assert (found.verdict, found.uses) == ("proved", ())


def test_a_typing_error_shows_under_a_contradiction():
    assert last(CLASH + r"Then \[ \sum_{s=1}^t a_t \le x. \]").is_suspect


def test_a_missing_hypothesis_is_named():
    found = last(
        r"Let $X$ be a random variable and $t > 0$. Then \[ \Pr[X \ge t] \le \mathbb{E}[X]/t. \]"
    )
    assert (found.verdict, found.edit, latex(found.hypothesis)) == ("refuted", None, r"X \ge 0")


def test_an_unknown_step_says_what_it_needs():
    found = last(VECTORS + r"Then \[ \|x\| + h(y) \le 2 \|x\|. \]")
    assert latex(found.needs[0]) == "h(y)"


def test_a_step_that_needs_a_usual_range_is_not_tested():
    found = last(r"Then \[ \det\begin{pmatrix} a_1 & c \\ -1 & a_1 \end{pmatrix} \ge a_1^2. \]")
    assert (found.tested, [latex(each) for each in found.tested_if]) == (0, ["c > 0"])


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"a_4 \le 8", ["a_1 = 1", r"for all t: a_{t+1} = 2 \cdot a_t"]),
        (r"\sum_{t=1}^T \eta_t \ge \eta_T", ["eta_t >= 0", "T >= 1"]),
        (r"A_{1,1} \ge 0", [r"A \in \mathbb{R}^{2 \times 2}", r"A \succeq 0"]),
    ],
)
def test_one_symbol_in_two_spellings_is_not_taken_for_two(claim, given):
    assert not judge(read_claim(claim, given), 1.0, None).is_flagged
