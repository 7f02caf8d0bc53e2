import pytest
from sympy import Eq, Integral, Rational, Sum, Symbol, floor, log, oo

from symbound import InputError, Source, check, quantity, theorem

k = Symbol("k", integer=True)
n = Symbol("n", integer=True, positive=True)
delta = Symbol("delta", positive=True)
Z, X, Y = (quantity(name, "a random variable") for name in "ZXY")
best = quantity("best", "an index that depends on the sample")
f = quantity("f", "a random variable for each index", arguments=1)


@theorem("A tail", source=Source("Author", "Title"), for_all=delta)
def tail(proof):
    proof.assume(delta < 1)
    return proof.cite(Z <= log(1 / delta), failure=delta)


@theorem("At one index", for_all=[k, delta])
def pointwise(proof):
    proof.assume(delta < 1)
    return proof.chain(f(k)).le(by=tail(Z=f(k), delta=delta))


def both(share, second=Y, **options):
    @theorem("Two tails", **options)
    def result(proof):
        proof.assume(delta < 1)
        first = proof.chain(X + Y).le(by=tail(Z=X, delta=share))
        return first.le(first.line, using=tail(Z=second, delta=share))

    return result


def chosen(share, last=n, *hypotheses):
    @theorem("A chosen index", failure=delta)
    def result(proof):
        proof.assume(delta < 1, Eq(floor(best), best), best >= 1, best <= last, *hypotheses)
        every = proof.union_bound(tail(Z=f(k), delta=share), over=(k, 1, last))
        return proof.chain(f(best)).le(by=every)

    return result


CASES = {
    "shared out": (both(delta / 2, failure=delta), "derived", "delta"),
    "a forgotten union bound": (both(delta, failure=delta), "refuted", "delta"),
    "added up when not declared": (both(delta), "derived", "2*delta"),
    "one event used twice": (both(delta, X, failure=delta), "derived", "delta"),
    "a union over a range": (chosen(delta / n), "derived", "delta"),
    "a range with no share": (chosen(delta), "refuted", "delta"),
    "a series": (chosen(delta / (k * (k + 1)), oo), "derived", "delta"),
    "a hypothesis does not limit the index": (chosen(k * delta, n, Eq(k, 1)), "refuted", "delta"),
}


@pytest.fixture(scope="module")
def found():
    results = check(*(each[0] for each in CASES.values()), timeout=30).to_json()["results"]
    return dict(zip(CASES, results, strict=True))


@pytest.mark.parametrize("case", CASES)
def test_failure_probabilities_add_up(found, case):
    assert (found[case]["verdict"], found[case]["failure"]) == CASES[case][1:]


def test_the_forgotten_union_bound_is_named(found):
    step = found["a forgotten union bound"]["steps"][-1]
    assert (step["reads"], step["verdict"]) == ("delta + delta <= delta", "refuted")


@pytest.mark.parametrize(
    "line", [f(best), Sum(f(k), (k, 1, n)), Integral(f(floor(delta)), (delta, 0, 1))]
)
def test_one_event_does_not_serve_many_indices(line):
    @theorem("Too much")
    def result(proof):
        return proof.chain(line).le(by=pointwise(delta=Rational(1, 2)))

    with pytest.raises(InputError, match="union_bound"):
        check(result)


def test_a_range_with_no_integer_takes_nothing_off_the_sum():
    @theorem("A negative share", failure=0)
    def result(proof):
        proof.union_bound(tail(Z=f(k), delta=-1), over=(k, Rational(1, 2), Rational(1, 2)))
        return proof.chain(X).le(by=tail(Z=X, delta=Rational(1, 2)))

    assert check(result).results[0].verdict == "refuted"


def test_a_premise_that_rests_on_an_event_does_not_make_a_share_negative():
    a, book = Symbol("a", real=True), Source("Author", "Title")

    @theorem("At a = 0 this has 1/2 + 1/2 - 1, and never holds", failure=a)
    def result(proof):
        proof.assume(a < 2)
        above = proof.cite(X > 1, source=book, failure=Rational(1, 2))
        below = proof.cite(X <= a, source=book, failure=Rational(1, 2))
        large = proof.chain(1).lt(a, using=[above, below])
        proof.chain(Y).le(by=tail(Z=Y, delta=a - 1), using=large)
        return large

    assert [e.reads for e in check(result).results[0].steps if e.verdict == "refuted"] == [
        "a - 1 >= 0"
    ]


def test_an_index_that_depends_on_the_sample_is_refused():
    @theorem("Too much")
    def result(proof):
        return proof.chain(f(best)).le(by=pointwise(k=best, delta=Rational(1, 2)))

    with pytest.raises(InputError, match="best may depend on the sample"):
        check(result)


def _one_index_for_all(proof):
    @theorem("Two values", for_all=n)
    def two_values(inner):
        bounded = inner.assume(f(k) <= log(n), for_all=k)
        return inner.chain(f(1) + f(2)).le(2 * log(n), using=bounded)

    at_one = pointwise(k=k, delta=Rational(1, 2))
    return proof.chain(f(1) + f(2)).le(by=two_values(n=2), using=at_one)


def _a_limit_as_an_index(proof):
    single = proof.union_bound(tail(Z=f(k), delta=Rational(1, 2)), over=(k, n, n))
    return proof.chain(Sum(f(n), (n, 1, 9))).le(9 * log(2), using=single)


@pytest.mark.parametrize("prove", [_one_index_for_all, _a_limit_as_an_index])
def test_an_event_at_one_symbol_is_not_read_as_general(prove):
    report = check(theorem("Too sure", failure=Rational(1, 2))(prove), timeout=5)
    assert report.to_json()["results"][-1]["verdict"] == "unknown"
