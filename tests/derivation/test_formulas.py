"""Steps with norms, maxima and expectations, and what the results that use them suppose."""

import pytest
from sympy import Abs, Eq, IndexedBase, Lambda, MatrixSymbol, Sum, Symbol, exp, symbols
from sympy.stats import Expectation, Probability
from sympy.stats.rv import RandomSymbol

import symbound
from symbound import (
    Each,
    ForAll,
    Inner,
    InputError,
    Is,
    Lemma,
    Maximum,
    Norm,
    have,
    induction,
    instance,
    law,
    quantity,
    theorem,
)

n, d = symbols("n d", integer=True, positive=True)
i, k = symbols("i k", integer=True)
B, t = symbols("B t", positive=True)
x, w = (MatrixSymbol(name, d, 1) for name in "xw")
a, X, Z = IndexedBase("a"), IndexedBase(RandomSymbol("X")), RandomSymbol("Z")
BOOK = symbound.Source("An author", "A book")
score, other = quantity("score", "a linear score"), quantity("other", "another score")


def checked(prove, **declared):
    report = symbound.check(theorem("A result", **declared)(prove), timeout=60)
    return report.to_json()["results"][-1]


@theorem("A bounded score")
def bounded(proof):
    proof.assume(Norm(w) <= B, Norm(x) <= 1)
    return proof.show(score <= B, where={score: Inner(w, x)})


def test_a_proved_statement_has_its_hypotheses_and_its_formulas():
    report = symbound.check(bounded)
    (result,) = report.to_json()["results"]
    assert (result["verdict"], result["relies_on"]) == ("proved", [])
    assert {r"\|w\|_2 \le B", r"\|x\|_2 \le 1"} <= set(result["formulas"])
    assert any(r"score is \langle w, x\rangle" in each for each in result["formulas"])
    assert r"\|w\|_2 \le B" in symbound.latex(bounded)


def test_a_result_that_applies_it_inherits_them():
    result = checked(lambda proof: proof.chain(score).le(by=bounded).le(2 * B))
    assert result["verdict"] == "proved"
    assert r"\|w\|_2 \le B" in result["formulas"]


def test_at_other_names_or_in_a_setting_of_words_it_is_no_longer_proved():
    renamed = checked(lambda proof: proof.chain(other).le(by=bounded(score=other)))
    worded = checked(
        lambda proof: proof.chain(score).le(by=bounded), setting="no weight is above {B}"
    )
    for result in (renamed, worded):
        assert result["verdict"] == "derived"
        assert result["relies_on"] == result["assumed"] != []


def test_formulas_agree_whenever_their_symbols_are_first_named():
    def prove(proof):
        proof.assume(Norm(w) <= B, Norm(x) <= 1)
        above = proof.show(score >= -Norm(w), where={score: Inner(w, x)})
        return proof.chain(score).le(by=bounded, using=above)

    result = checked(prove, setting="no weight is above {B}")
    assert (result["verdict"], result["relies_on"]) == ("proved", [])
    assert "B > 0" in result["assume"]
    assert "B > 0" not in result["formulas"]


def test_a_quantity_with_a_formula_depends_on_its_symbols():
    with pytest.raises(InputError, match="may depend on B"):
        checked(lambda proof: proof.chain(score).le(by=bounded(B=B / 2)))


def test_a_false_step_is_refuted_and_a_wrong_outline_is_unknown():
    def false(proof):
        return proof.show(Norm(w + x) <= Norm(w), law("triangle", Norm(w + x)))

    def stuck(proof):
        return proof.show(Norm(w + x) <= Norm(w) + Norm(x), have(Norm(x) <= 1))

    assert checked(false)["verdict"] == "refuted"
    (step,) = checked(stuck)["steps"]
    assert step["verdict"] == "unknown"
    assert r"stuck at \|x\|_2 \le 1" in step["message"]


def test_a_lemma_is_used_at_other_terms_only_if_its_hypotheses_hold():
    small = Lemma(Sum(a[i], (i, 1, n)) <= n * B, assuming=ForAll(a[i] <= B, (i, 1, n)))
    largest = Maximum(Abs(a[i]), (i, 1, n))

    def with_bound(bound):
        use = small.at({a[i]: Abs(a[i]), B: bound})
        return checked(
            lambda proof: proof.show(Sum(Abs(a[i]), (i, 1, n)) <= n * (largest + 1), use)
        )

    assert with_bound(largest + 1)["verdict"] == "proved"
    assert with_bound(1)["verdict"] == "unknown"


def test_induction_and_a_quantity_with_an_argument():
    value = quantity("value", "a sequence", arguments=1)
    rises = ForAll(a[i + 1] >= a[i] + 1, (i, 0, Symbol("N", integer=True)))

    def grows(proof):
        proof.assume(rises, Eq(a[0], 0), n <= rises.args[1][2])
        moves = induction(n, 0, k), instance(rises, k)
        return proof.show(value(n) >= n, *moves, where={value: Lambda(i, a[i])})

    assert checked(grows, for_all=n)["verdict"] == "proved"


@pytest.mark.parametrize(
    ("joint", "verdict", "relies_on"),
    [
        ("independent", "proved", []),
        ("martingale differences", "derived", ["the Azuma–Hoeffding inequality"]),
    ],
)
def test_a_proof_file_has_the_library_of_papers(joint, verdict, relies_on):
    def tail(proof):
        sample = (i, 1, n)
        proof.assume(Is(Each(X[i], sample), joint), ForAll(Abs(X[i]) <= 1, sample))
        proof.assume(ForAll(Eq(Expectation(X[i]), 0), sample))
        return proof.show(Probability(Sum(X[i], sample) >= t) <= exp(-(t**2) / (2 * n)))

    result = checked(tail)
    assert (result["verdict"], result["relies_on"]) == (verdict, relies_on)


@pytest.mark.parametrize(
    ("prove", "declared", "message"),
    [
        (lambda p: p.show(Expectation(Z * score) <= B), {}, "score has no formula"),
        (lambda p: p.show(score <= B), {}, "score has no formula"),
        (lambda p: p.show(score <= B, where={B: 1}), {}, "B is none"),
        (lambda p: p.show(score <= B, where={score: x}), {}, "not a number"),
        (lambda p: p.show(score <= B, where=[score]), {}, "a dict"),
        (lambda p: p.show(score <= B, where={score: B}), {"for_all": B}, "declared for_all"),
        (lambda p: p.show(score <= B, where={score: Symbol("B")}), {}, "both called"),
        (lambda p: p.show(Norm(x) <= B, law("magic")), {}, "no law 'magic'"),
        (lambda p: p.show(Norm(x) <= B, "x <= 1"), {}, "not text"),
        (lambda p: p.show(Is(x, "unit vector")), {}, "between numbers"),
        (lambda p: p.assume(Norm(x) <= 1) or p.cite(score <= 1, source=BOOK), {}, "in words"),
        (lambda p: p.assume(a[i] > 0, for_all=i), {}, "ForAll"),
    ],
)
def test_bad_input_is_refused(prove, declared, message):
    with pytest.raises(InputError, match=message):
        checked(prove, **declared)
