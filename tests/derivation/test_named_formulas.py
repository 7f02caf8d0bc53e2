"""A quantity stands for one formula, and no use of a result changes what that formula means."""

import pytest
from sympy import Abs, Eq, IndexedBase, Lambda, MatrixSymbol, Rational, Symbol, sqrt
from sympy.stats import Expectation, Probability
from sympy.stats.rv import RandomSymbol

from symbound import InputError, Norm, Source, check, quantity, theorem

d = Symbol("d", integer=True, positive=True)
R, S, delta = (Symbol(name, positive=True) for name in ("R", "S", "delta"))
t = Symbol("t", real=True)
x, X, Y = MatrixSymbol("x", d, 1), RandomSymbol("X"), RandomSymbol("Y")
A, B = quantity("A", "a number"), quantity("B", "another number")
f = quantity("f", "a function", arguments=1)
QUARTER, BOOK = Rational(1, 4), Source("An author", "A book")
RARE = Probability(X > 1) <= QUARTER


def checked(prove, **declared):
    report = check(theorem("A result", **declared)(prove), timeout=10, jobs=1)
    return report.to_json()["results"][-1]


def refused(message, prove, **declared):
    with pytest.raises(InputError, match=rf"test_named_formulas.py:\d+: .*{message}"):
        checked(prove, **declared)


@theorem("The upper tail")
def upper(proof):
    proof.assume(RARE)
    return proof.show(RARE)


@theorem("The rest")
def rest(proof):
    proof.assume(RARE)
    return proof.show(Probability(X <= 1) >= 3 * QUARTER)


@theorem("A length")
def length(proof):
    return proof.show(A >= 0, where={A: Norm(x)})


@theorem("A radius")
def radius(proof):
    proof.assume(Norm(x) <= R, Norm(x) >= 1)
    return proof.show(R >= 1)


@theorem("A mean", for_all=t)
def mean(proof):
    proof.assume(A <= t)
    return proof.show(B <= t, where={A: X, B: Expectation(X)})


def shows_upper(proof):
    return proof.show(RARE)


def shows_rest(proof):
    return proof.show(Probability(X <= 1) >= 3 * QUARTER)


@pytest.mark.parametrize(
    "facts",
    [
        lambda p: [shows_upper(p), shows_rest(p)],
        lambda p: [shows_rest(p), upper],
        lambda p: [p.chain(QUARTER).le(QUARTER, using=upper), shows_rest(p), upper],
        lambda p: [upper, rest],
    ],
    ids=["two steps", "a step, then a result", "a result, then a step", "two results"],
)
def test_different_formulas_never_share_an_automatic_name(facts):
    def prove(proof):
        proof.assume(RARE)
        return proof.chain(3 * QUARTER).le(QUARTER, using=facts(proof))

    assert checked(prove)["verdict"] in ("unknown", "refuted")


def test_brackets_tell_formulas_apart():
    def prove(proof):
        outside, inside = Expectation(Abs(X) + Y), Expectation(Abs(X + Y))
        proof.assume(outside <= -1)
        facts = [proof.show(outside <= -1), proof.show(inside >= 0)]
        return proof.chain(0).le(-1, using=facts)

    assert checked(prove)["verdict"] in ("unknown", "refuted")


def test_one_formula_keeps_one_name_and_a_result_follows_it():
    def prove(proof):
        proof.assume(RARE)
        shows_rest(proof)
        tail = proof.show(Rational(1, 2) >= Probability(X > 1)).line
        return proof.chain(2 * tail).le(2 * QUARTER, using=upper)

    result = checked(prove)
    assert (result["verdict"], result["relies_on"]) == ("proved", [])
    assert len({each.split(" is ")[0] for each in result["formulas"] if " is " in each}) == 2


def test_a_quantity_has_one_formula():
    def negative(proof):
        return proof.show(A <= -1, where={A: -1 - Norm(x)})

    def twice(proof):
        return proof.show(A >= 0, where={A: Norm(x)}).ge(0, using=negative(proof))

    def before(proof):
        proof.chain(A).ge(by=length)
        return negative(proof)

    def with_an_argument(proof):
        proof.show(f(1) >= 1, where={f: Lambda(t, t)})
        return proof.show(f(1) <= 0, where={f: Lambda(t, -t)})

    for prove in (twice, before, lambda p: negative(p).le(0, using=length), with_an_argument):
        refused("already has another formula", prove)


def test_the_name_of_an_argument_is_no_part_of_a_formula():
    def prove(proof):
        first = proof.show(f(1) <= 2, where={f: Lambda(t, 2 * t)})
        second = proof.show(f(2) >= 4, where={f: Lambda(R, 2 * R)})
        return proof.chain(f(1)).le(f(2), using=[first, second])

    assert checked(prove)["verdict"] == "proved"


def test_a_letter_has_one_declaration():
    def prove(proof):
        proof.show(Norm(MatrixSymbol("x", 2, 1)) >= 0)
        return proof.show(Norm(MatrixSymbol("x", 3, 1), 1) >= 0)

    refused("both called 'x'", prove)


def test_hypotheses_that_only_print_alike_are_not_shared():
    whole, real = IndexedBase(Symbol("a", integer=True)), IndexedBase("a")

    @theorem("Of integers")
    def of_integers(proof):
        proof.assume(whole[1] > 0, whole[1] <= R)
        return proof.show(R >= 1)

    def prove(proof):
        proof.assume(real[1] > 0, real[1] <= R)
        proof.show(R >= -real[1] / 2)
        return proof.chain(R).ge(1, using=of_integers)

    assert len(checked(prove)["assumed"]) == 1


@pytest.mark.parametrize(
    "prove",
    [
        lambda p: p.show(A <= sqrt(d) * B, where={A: Norm(x, 1), B: Norm(x)}),
        lambda p: p.assume(Norm(x, 1) >= 2, Norm(x) <= 1) or p.show(d >= 4),
        lambda p: p.show(f(d) >= 0, where={f: Lambda(d, Norm(x))}),
        lambda p: p.chain(A).ge(by=length),
    ],
    ids=["a formula", "a hypothesis", "an argument", "an applied result"],
)
def test_a_dimension_is_not_for_all(prove):
    refused("d is declared for_all", prove, for_all=d)


def test_a_result_with_no_quantity_keeps_its_symbols_fixed():
    @theorem("Through a quantity")
    def cited(proof):
        facts = [proof.cite(each, source=BOOK) for each in (A <= R, A >= 1)]
        return proof.chain(R).ge(1, using=facts)

    for result in (radius, radius(R=S), cited):
        refused(
            "does not hold for all [RS] at once",
            lambda p, result=result: p.chain(R + S).ge(1, using=result),
            for_all=[R, S],
        )


def test_a_symbol_that_only_a_hypothesis_has_stays_fixed_through_two_results():
    @theorem("Short")
    def short(proof):
        proof.assume(Norm(x) <= R, Norm(x) + R <= 2)
        return proof.show(A <= 1, where={A: Norm(x)})

    between = theorem("Between")(lambda p: p.chain(A).le(by=short))
    refused("R is declared for_all", lambda p: p.chain(A).le(1 + R, by=between), for_all=R)


def test_the_sign_of_a_quantity_that_is_left_out_is_supposed_of_its_formula():
    size = quantity("size", "a size", nonnegative=True)

    def prove(proof):
        return proof.chain(0).le(size).le(by=proof.show(size <= t, where={size: t}))

    assert r"t \ge 0" in checked(prove)["formulas"]


def test_a_random_argument_is_not_drawn_into_an_expectation():
    def prove(proof):
        formulas = {A: X, B: Expectation(X**2), f: Lambda(t, Expectation(t * X))}
        return proof.show(Eq(f(A), B), where=formulas)

    refused("A is random", prove)


def test_an_almost_sure_hypothesis_is_not_met_at_a_random_value_or_by_an_event():
    def by_an_event(proof):
        likely = proof.cite(A <= 1, source=BOOK, failure=delta)
        return proof.chain(B).le(by=mean(t=1), using=likely)

    def surely(proof):
        proof.assume(A <= 1)
        return proof.chain(B).le(by=mean(t=2))

    refused("A may be random", lambda p: p.chain(B).le(by=mean(t=A)))
    refused("a fact that can fail", by_an_event)
    assert checked(surely)["verdict"] == "proved"
