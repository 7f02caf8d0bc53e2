"""A mean over a draw is an expectation, and is rewritten only where that is all it is."""

import pytest

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.drawing import Draw
from symbound.language.trees import Apply
from symbound.models.trials import try_on_models
from tests.paper.checking import verdicts
from tests.typed.proving import goal_of, lemma, replay, routine, step
from tests.typed.writing import tree, trees

DRAW = Draw(tree("L"), tree("X"))


def test_the_two_forms_agree_on_models():
    mean = tree("(Sum i (range 1 n) (mean t L (* (a i) (f t))))")
    written = DRAW.rewritten(mean)
    assert written == tree("(Sum i (range 1 n) (E (* (a i) (f X))))")
    trial = try_on_models(Apply("==", mean, written), trees("(distributed X L)"), 3)
    assert trial.failed is None
    assert trial.models


@pytest.mark.parametrize(
    "quantity",
    [
        "(mean t c (f t))",  # another law
        "(mean t L (* t Y))",
        "(mean t L (mean s L (* s t)))",  # two draws
        "(mean t L (- t (E (* t c))))",
        "(mean t L (derivative (f t) t))",
        "(mean x L (norm x))",  # of another type
        "(sup L reals (mean t L (f t)))",  # a law for each term
        "(derivative (mean t L (f t)) L)",
    ],
)
def test_a_mean_that_is_more_than_that_is_left(quantity):
    with pytest.raises(Rejected, match="no mean"):
        DRAW.subgoals(goal_of("", f"(<= {quantity} 0)"))


@pytest.mark.parametrize(
    ("rule", "premises"),
    [
        (DRAW, "(<= X 0)"),
        (Draw(tree("L"), tree("s")), ""),
        (Draw(tree("Y"), tree("X")), ""),
        (Draw(tree("L"), tree("X"), trees("(<= (mean t L (f t)) 0)")), ""),
    ],
)
def test_a_draw_is_new_and_random_and_cites_what_is_known(rule, premises):
    with pytest.raises(Rejected):
        rule.subgoals(goal_of(premises, "(<= (mean t L (f t)) (mean t Y (f t)))"))


def test_nothing_follows_from_a_draw_out_of_an_empty_set():
    drawn = step(Draw(tree("([] 1 0)"), tree("X")), routine)
    with pytest.raises(Rejected):
        replay("", "(< 1 0)", lemma("(< (mean t ([] 1 0) (^ t 2)) 0)", drawn))


def test_nothing_is_drawn_at_one_outcome():
    goal = goal_of("", "(<= (mean t L (f t)) 0)").supposing(tree("(> Y 0)"))
    with pytest.raises(Rejected):
        DRAW.subgoals(goal)


def verdict(text):
    return verdicts(text.replace("#", r"\mathbb{E}_{x \sim D}"))[-1]


@pytest.mark.parametrize(
    "text",
    [
        r"\[ #[2 c f(x) + g(x) - 1] = 2c #[f(x)] + #[g(x)] - 1 \]",
        r"\[ #[\frac1n \sum_{i=1}^n f_i(x)] = \frac1n \sum_{i=1}^n #[f_i(x)] \]",
        r"\[ (#[f(x)])^2 \le #[f(x)^2] \]",
        r"Suppose $f(x) \le B$ for all $x$. Then \[ #[f(x)] \le B \]",
        r"Suppose $#[f(x)] \le 1$. Then \[ #[2 f(x)] \le 2 \]",
        r"\[ \Pr_{x \sim D}[f(x) > 2] = 1 - \Pr_{x \sim D}[f(x) \le 2] \]",
        r"\[ \mathbb{E}_{S \sim D^n}[\frac1n \sum_{i=1}^n f(z_i)]"
        r" = \frac1n \sum_{i=1}^n \mathbb{E}_{S \sim D^n}[f(z_i)] \]",
    ],
)
def test_the_laws_of_expectation_hold_of_a_draw(text):
    assert verdict(text) == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"\[ #[f(x) g(x)] = #[f(x)] #[g(x)] \]",
        r"\[ #[f(x)] = \mathbb{E}_{x \sim Q}[f(x)] \]",
        r"\[ #[\mathbb{E}_{y \sim D}[f(x) f(y)]] = #[f(x)^2] \]",
        r"Let $r = f(x)$. Then \[ #[r g(x)] = r #[g(x)] \]",
        r"\[ \mathbb{E}_{S \sim D^n}[\hat w g(S)] = \hat w \mathbb{E}_{S \sim D^n}[g(S)] \]",
        r"\[ #[1/f(x)] #[f(x)] = 1 \]",
        r"Let $r = f(x)$ and $c = 2r$. Then \[ #[c g(x)] = c #[g(x)] \]",
        r"Let $y$ be the label of $x$. Then \[ #[y g(x)] = y #[g(x)] \]",
        r"Let $w \in \arg\min_u f(u, x)$. Then \[ #[w g(x)] = w #[g(x)] \]",
        r"\[ #[g(x)] + \mathbb{E}_{S \sim D}[\hat w g(S)]"
        r" = #[g(x)] + \hat w \mathbb{E}_{S \sim D}[g(S)] \]",
        r"\[ \mathbb{E}_{S \sim D^n}[\hat L(h) y_1] = y_1 \mathbb{E}_{S \sim D^n}[\hat L(h)] \]",
        r"\[ \mathbb{E}_{x \sim [0.7, 0.3]}[x] = 5 \]",
    ],
)
def test_and_no_more(text):
    assert verdict(text) != "proved"


@pytest.mark.parametrize("law", ["D", "D^n", r"D^{\otimes n}"])
@pytest.mark.parametrize("factor", ["y_1", "w", r"\theta"])
def test_what_may_be_made_from_a_sample_stays_inside(law, factor):
    mean = rf"\mathbb{{E}}_{{S \sim {law}}}"
    assert verdict(rf"\[ {mean}[{factor} g(S)] = {factor} {mean}[g(S)] \]") == "unknown"


def drawn(claim, law="L", point="X"):
    return replay("", claim, step(Draw(tree(law), tree(point)), routine))


@pytest.mark.parametrize(
    "forged",
    [
        ["(> (mean t L (^ t 2)) 0)"],
        ["(== (mean t L (/ t t)) 1)"],
        ["(== (mean t L (/ c c)) 1)"],
        ["(== (mean t ([] -1 1) (* t (/ 1 t))) 1)", "([] -1 1)"],
        ["(>= (mean t ([] 1 0) t) 1)", "([] 1 0)"],
        ["(== (Sum i (range 1 n) (mean t L (* i t))) (* i n (mean t L t)))"],
        ["(>= (mean t L (- (^ t 2) t)) 0)", "L", "N"],
    ],
    ids=["strict", "zero", "zero letter", "pole", "reversed", "captured", "real for integer"],
)
def test_a_false_claim_on_a_mean_is_rejected(forged):
    assert drawn("(>= (mean t L (^ t 2)) 0)")
    with pytest.raises(Rejected):
        drawn(*forged)
