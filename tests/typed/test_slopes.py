"""The kernel's derivatives against difference quotients."""

from random import Random

import pytest

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.rules import Use
from symbound.language.trees import Apply, substitute
from tests.typed.reference import Model
from tests.typed.writing import tree, trees

STEP = tree("1/100000")
OF_A_NUMBER = [
    "(* (exp (* c t)) (^ t 3))",
    "(/ (- t c) (+ 1 (^ t 2)))",
    "(log (+ 1 (exp t)))",
    "(sqrt (+ 1 (^ t 2)))",
    "(^ (+ 2 (^ t 2)) -3/2)",
    "(Sum i (range 1 n) (^ (- t (a i)) 2))",
    "(^ (norm (+ y (* t z))) 2)",
]
OF_A_VECTOR = [
    "(inner x (* A x))",
    "(* (T x) A B y)",
    "(^ (norm (- (* A x) y)) 2)",
    "(inner y (* (inner x z) x))",
    "(Sum i (range 1 n) (exp (inner (v i) x)))",
]


def derivative(definition, slope):
    return Use("differentiate", trees(f"{definition} {slope}")).instance()


def assert_is_the_slope(found, formula, variable, direction):
    move = Apply("mul", STEP, direction)
    ends = (Apply("add", variable, each) for each in (move, Apply("neg", move)))
    after, before = (substitute(formula, {variable: each}) for each in ends)
    for seed in range(10):
        value = Model(Random(seed)).number
        quotient = (value(after) - value(before)) / (2 * value(STEP))
        assert value(found) == pytest.approx(quotient, rel=1e-5, abs=1e-5)


@pytest.mark.parametrize("formula", OF_A_NUMBER)
def test_a_derivative_is_the_slope(formula):
    _, equation = derivative(f"(forall t reals (== (f t) {formula}))", "(call (prime f) t)")
    assert_is_the_slope(equation.args[1], tree(formula), tree("t"), tree("1"))


@pytest.mark.parametrize("formula", OF_A_VECTOR)
def test_a_gradient_gives_the_slope_in_each_direction(formula):
    _, equation = derivative(f"(forall x everything (== (f x) {formula}))", "(call (gradient f) x)")
    along = Apply("inner", equation.args[1], tree("g"))
    assert_is_the_slope(along, tree(formula), tree("x"), tree("g"))


@pytest.mark.parametrize(
    "definition",
    [
        "(forall t ([] 0 0) (== (f t) 0))",
        "(forall i integers (== (f i) i))",
        "(forall t reals (<= (f t) t))",
        "(forall t reals (== (f t) (Abs t)))",
        "(forall t reals (== (f (* 2 t)) t))",
        "(forall t reals (== (h t) t))",
        "(forall t reals (== (f t) (^ 2 (^ t t))))",
        "(forall t reals (== (f t) (Sum i (range 1 oo) (* t (a i)))))",
    ],
)
def test_what_does_not_fix_the_derivative_is_rejected(definition):
    with pytest.raises(Rejected):
        derivative(definition, "(call (prime f) c)")


def test_an_unknown_function_must_be_differentiable():
    conditions, _ = derivative("(forall t reals (== (f t) (h (* 2 t))))", "(call (prime f) c)")
    assert tree("(is 'differentiable h)") in conditions
