"""Each cited law, as the kernel states it, on all the outcomes of a few biased coins.

The properties in words hold by construction. Every other condition is evaluated.
"""

import operator
from functools import reduce
from itertools import product

import numpy as np
import pytest

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.laws import LAWS
from symbound.kernel.typed.rules import Use
from symbound.language.trees import Bind, Literal, Variable, rewritten
from tests.typed.writing import trees

COINS, CASES, CLOSE = 8, 60, 1e-9
OUTCOMES = np.array(list(product((0, 1), repeat=COINS)), dtype=float)
_FOLDS = {"add": operator.add, "mul": operator.mul, "and": np.logical_and}
_FOLDS |= {"Sum": operator.add, "forall": np.logical_and}
_FUNCTIONS = {
    "neg": operator.neg,
    "div": operator.truediv,
    "pow": operator.pow,
    "exp": np.exp,
    "log": np.log,
    "Abs": np.abs,
    "<": operator.lt,
    "<=": lambda left, right: left <= right + CLOSE,
    "==": lambda left, right: abs(left - right) <= CLOSE,
    "implies": lambda left, right: np.logical_not(left) | right,
    "in": lambda value, ends: (ends[0] - CLOSE <= value) & (value <= ends[1] + CLOSE),
    "[]": lambda *ends: ends,
    "range": lambda *ends: ends,
    "member": lambda sequence, *places: sequence(*map(round, places)),
    "call": lambda function, argument: function(argument),
}


class Coins:
    """A random value is an array over the outcomes, and a sigma-algebra a number of coins."""

    def __init__(self, random):
        self.chance = random.choice([0.5, 0.5, random.uniform(0.02, 0.98)])
        self.weights = np.where(OUTCOMES, self.chance, 1 - self.chance).prod(axis=1)

    def mean(self, values, known=0):
        shape = 2**known, -1
        totals = (self.weights * values).reshape(shape).sum(axis=1)
        return np.repeat(totals / self.weights.reshape(shape).sum(axis=1), 2 ** (COINS - known))

    def value(self, expr, symbols):
        if isinstance(expr, Literal):
            return float(expr.value)
        if isinstance(expr, Variable):
            return symbols[expr.name[0]]
        if isinstance(expr, Bind):
            low, high = map(round, self.value(expr.domain, symbols))
            parts = [self.value(expr.at(Literal(n)), symbols) for n in range(low, high + 1)]
            return parts if expr.op == "list" else reduce(_FOLDS[expr.op], parts)
        if expr.op == "is":
            return True
        if expr.op == "E" and expr.args[0].op == "given":
            return self.mean(*(self.value(each, symbols) for each in expr.args[0].args))
        parts = [self.value(each, symbols) for each in expr.args]
        if expr.op in ("E", "Pr", "Var"):
            mean = self.mean(parts[0])
            return self.mean((parts[0] - mean) ** 2) if expr.op == "Var" else mean
        return reduce(_FOLDS[expr.op], parts) if expr.op in _FOLDS else _FUNCTIONS[expr.op](*parts)


def independent(coins, random):
    chance, count = coins.chance, int(random.integers(1, COINS + 1))
    side = random.choice([1, -1])
    return {
        "n": count,
        "W": lambda i: OUTCOMES[:, i - 1],
        "f": sum,
        "c": chance,
        "s": side,
        "t": abs(random.choice([0, count, random.integers(count + 1)]) - count * chance),
        "r": count * chance * (1 - chance),
        "L": 1 - chance if side > 0 else chance,
    }


def adapted(coins, random):
    """Each stake depends on the coin before."""
    symbols, stakes = independent(coins, random), random.choice([1, 1, 1, -1, 0.5], (COINS, 2))

    def difference(i):
        stake = stakes[i - 1, OUTCOMES[:, i - 2].astype(int) if i > 1 else 0]
        return abs(stake) * (OUTCOMES[:, i - 1] - coins.chance)

    return symbols | {"W": difference, "H": lambda i: i}


def distributions(_, random):
    first = random.dirichlet([2, 2, 2])
    second = random.choice([0.1, 1]) * (random.dirichlet([2, 2, 2]) - first) + first
    return {"n": 3, "a": lambda i: first[i - 1], "b": lambda i: second[i - 1]}


def posteriors(coins, random):
    """Two hypotheses with opposite losses, and a posterior that favours the luckier."""
    count, prior = COINS, random.dirichlet([8, 8])
    luck = np.exp(random.uniform(0, 2) * (count * coins.chance - OUTCOMES.sum(axis=1)))
    shares = [prior[0] * luck / (prior[0] * luck + prior[1] / luck)]
    shares.append(1 - shares[0])
    return {
        "n": count,
        "W": lambda j, i=None: shares[j - 1] if i is None else abs(j - 1 - OUTCOMES[:, i - 1]),
        "a": lambda j: prior[j - 1],
        "b": lambda j: abs(j - 1 - coins.chance),
        "r": random.uniform(2, 16),
        "t": random.uniform(0.05, 0.9),
    }


def each(body, op="list"):
    return f"({op} i (range 1 n) {body})"


def tail(summand):
    return f"(<= t {each(summand, 'Sum')})"


VALUE = f"(f {each('(W i)')})"
SPREAD = each("(* (^ s 2) (E (given (^ (W i) 2) (H (- i 1)))))", "Sum")
ENTROPY = "(Sum j (range 1 2) (* (W j) (log (/ (W j) (a j)))))"
GAP = f"(Sum j (range 1 2) (* (W j) (- (b j) (/ {each('(W j i)', 'Sum')} n))))"
INSTANCES = [
    ("bernstein", independent, f"{tail('(* s (- (W i) c))')} {each('(tuple s (W i) c)')} t r L"),
    (
        "chernoff",
        independent,
        f"{tail('(- (W i) c)')} {each('(tuple 1 (W i) c)')} t (* n c) 'above",
    ),
    (
        "chernoff",
        independent,
        f"{tail('(- c (W i))')} {each('(tuple 1 (W i) c)')} t (* n c) 'below",
    ),
    ("mcdiarmid", independent, f"(<= t (- {VALUE} (E {VALUE}))) {VALUE} t 1 'above"),
    ("mcdiarmid", independent, f"(<= t (- (E {VALUE}) {VALUE})) {VALUE} t 1 'below"),
    ("azuma", adapted, f"{tail('(* s (W i))')} {each('(tuple s (W i) (H i) (- c) (- 1 c))')} t n"),
    (
        "freedman",
        adapted,
        f"(and {tail('(* s (W i))')} (<= {SPREAD} r)) {each('(tuple s (W i) (H i))')} t r L",
    ),
    ("pinsker", distributions, f"{each('(a i)', 'Sum')} {each('(b i)', 'Sum')}"),
    (
        "pac_bayes",
        posteriors,
        f"(<= (+ (/ (+ {ENTROPY} (log (/ 1 t))) r) (/ r (* 8 n))) {GAP}) "
        f"(list j (range 1 2) (tuple (W j) (a j) (b j) {each('(W j i)')})) r t",
    ),
]


def test_functions_of_independent_values_have_a_product_law():
    terms = f"(is 'iid {each('(W i)')}) {each('(exp (* i (W i)))')}"
    _, conclusion = Use("independent_images", trees(terms)).instance()
    coins = Coins(random := np.random.default_rng(0))
    members = coins.value(conclusion.args[1], independent(coins, random) | {"n": 4})
    are_large = [member > 1 for member in members]
    assert np.allclose(coins.mean(np.prod(are_large, 0)), np.prod([*map(coins.mean, are_large)], 0))


def test_every_cited_law_is_tried():
    tried = {"pinsker_by_name", *(each[0] for each in INSTANCES)}
    assert tried == {name for name in LAWS if LAWS[name].source}


def test_pinskers_inequality_holds_of_the_named_divergences():
    distance, entropy = trees("(divergence TV x y) (divergence KL y x)")
    _, conclusion = Use("pinsker_by_name", (distance, entropy)).instance()
    ratios, random = [], np.random.default_rng(0)
    for x, y in random.dirichlet([1, 1, 1], (CASES, 2)):
        values = {distance: Variable("s"), entropy: Variable("t")}
        bound = rewritten(conclusion.args[1], lambda each, values=values: values.get(each, each))
        symbols = {"s": np.abs(x - y).sum() / 2, "t": y @ np.log(y / x)}
        small, large = (np.max(Coins(random).value(each, symbols)) for each in bound.args)
        ratios.append(small / large)
    assert 0.9 < max(ratios) <= 1


@pytest.mark.parametrize(("law", "model", "terms"), INSTANCES, ids=[e[0] for e in INSTANCES])
def test_a_law_holds_and_is_not_far_from_sharp(law, model, terms):
    conditions, conclusion = Use(law, trees(terms)).instance()
    random, ratios = np.random.default_rng(0), []
    for _ in range(CASES):
        symbols = model(coins := Coins(random), random)
        with np.errstate(all="ignore"):
            if all(np.all(coins.value(each, symbols)) for each in conditions):
                small, large = (np.max(coins.value(each, symbols)) for each in conclusion.args)
                ratios.append(small / large)
    assert len(ratios) >= CASES // 2
    assert 0.1 < max(ratios) <= 1


@pytest.mark.parametrize(
    ("law", "terms"),
    [
        ("bernstein", f"G {each('(tuple X (W i) c)')} t r L"),
        ("bernstein", f"G {each('(tuple 1 (W i) c)')} X r L"),
        ("azuma", f"G {each('(tuple 1 (W i) (H i) X Y)')} t r"),
        ("azuma", f"G {each('(tuple 1 (W i) (H (+ i 1)) c s)')} t r"),
        ("freedman", f"G {each('(tuple 1 (W i) (H i))')} t X L"),
        ("freedman", "G (list i (range 1 N) (tuple 1 (W i) (H i))) t r L"),
        ("chernoff", f"G {each('(tuple 2 (W i) c)')} t r 'above"),
        ("pinsker", "(Sum i (range 1 n) (a i)) (Sum i (range 1 m) (b i))"),
        ("pinsker_by_name", "(divergence TV x y) (divergence KL x z)"),
        ("pinsker_by_name", "(divergence KL x y) (divergence TV x y)"),
        ("pac_bayes", f"G (list j (range 1 m) (tuple (W j) (W j) (b j) {each('(W j i)')})) r t"),
        ("pac_bayes", f"G (list j (range 1 m) (tuple (W j) (a j) (b j) {each('(W j i)')})) X t"),
        ("independent_images", f"(is 'independent {each('(W i)')}) {each('(* X (W i))')}"),
        ("independent_images", f"(is 'independent {each('(W i)')}) {each('(W 1)')}"),
    ],
)
def test_what_must_be_fixed_may_not_be_random_or_shifted(law, terms):
    with pytest.raises(Rejected):
        Use(law, trees(terms)).instance()
