"""Proofs that aim at the joints between steps: none may get a wrong verdict."""

import math
from dataclasses import replace

import pytest
from sympy import Integral, Ne, Sum, Symbol, log, sqrt

from symbound import InputError, Source, check, quantity, theorem
from symbound.derivation.state import ProofState

BOOK = Source("Author", "Title")
x, t = (Symbol(name, real=True) for name in "xt")
a, eps, delta = (Symbol(name, positive=True) for name in ("a", "eps", "delta"))
k, n = (Symbol(name, integer=True, positive=True) for name in "kn")
P, Q = (quantity(name, "a number") for name in "PQ")
f = quantity("f", "a function", arguments=1)
g = quantity("g", "a nonnegative function", arguments=1, nonnegative=True)


def checked(prove, timeout=30, **options):
    return check(theorem("A result", **options)(prove), timeout=timeout).results[-1]


def test_a_value_for_a_quantity_is_not_captured_by_a_renamed_index():
    @theorem("An integral", source=BOOK, for_all=x)
    def first(proof):
        return proof.cite(f(x) <= Integral(P * x * t, (t, 0, 1)))

    @theorem("The same, where the index has to be renamed", for_all=t)
    def second(proof):
        return proof.chain(f(t)).le(by=first(x=t))

    def third(proof):  # P*t/2 is 3; with the index in the place of P it would be 1/3
        return proof.chain(f(1)).le(1, by=second(t=1, P=6))

    assert checked(third).verdict == "refuted"


def at_least_one(*hypotheses, **options):
    def prove(proof):
        proof.assume(*hypotheses, **options)
        return proof.chain(1).le(x)

    return prove


@pytest.mark.parametrize(
    ("prove", "verdicts"),
    [
        (at_least_one(x >= f(1), f(1) >= f(2), f(2) >= 1), {"proved"}),
        (at_least_one(g(1) + 1 <= x), {"proved", "unknown"}),
        (at_least_one(g(eps) + 1 <= x, for_all=eps), {"proved", "unknown"}),
        (at_least_one(1 <= f(eps), f(eps) <= x, for_all=eps), {"proved", "unknown"}),
        (at_least_one(Q >= 1, Q <= x + eps, for_all=eps), {"proved", "unknown"}),
        (at_least_one(f(log(x - 1)) <= f(2)), {"proved", "unknown"}),
        (at_least_one(g(eps) <= x**2 * log(1 + a / eps), for_all=eps), {"refuted"}),
        (at_least_one(f(k) >= 1, f(k) <= 1 + x**2, for_all=k), {"refuted"}),
        (at_least_one(f(1) <= f(2) + a), {"refuted"}),
    ],
)
def test_a_witness_meets_the_hypotheses_on_functions(prove, verdicts):
    assert checked(prove, 2 if "unknown" in verdicts else 30).verdict in verdicts


@pytest.mark.parametrize(
    "line",
    [
        Integral(log(eps), (eps, 0, 1)),
        Integral((a - 1) / sqrt(eps), (eps, 0, 1)),
        Integral(1 / sqrt(eps), (eps, 0, 1)) + Integral(1 / sqrt(eps), (eps, 1, a)),
    ],
)
def test_an_integral_need_not_be_an_entropy_integral(line):
    assert checked(lambda proof: proof.chain(-3).le(line), 2).verdict in ("proved", "unknown")


def test_a_function_that_cancels_keeps_its_sign():
    def prove(proof):
        return proof.chain(sqrt(g(1)) + a).le(sqrt(g(1)) + 2 * a)

    assert checked(prove).verdict == "proved"


def test_a_premise_may_follow_from_a_fact_in_using():
    @theorem("A square")
    def square(proof):
        proof.assume(x >= 1)
        return proof.chain(x).le(x**2)

    def prove(proof):
        below, above = (proof.cite(each, source=BOOK) for each in (Q >= 1, Q <= x))
        large = proof.chain(1).le(Q, using=below).le(by=above)
        return proof.chain(x).le(by=square, using=large)

    assert checked(prove).verdict == "derived"


def test_a_value_in_a_union_bound_is_needed_only_on_its_range():
    @theorem("A tail", source=BOOK, for_all=delta)
    def tail(proof):
        return proof.cite(P <= Q, failure=delta)

    def prove(proof):
        every = proof.union_bound(tail(P=f(k), Q=log(k), delta=delta), over=(k, 1, n))
        return proof.chain(Sum(f(k), (k, 1, n))).le(by=every)

    assert checked(prove, for_all=delta).verdict == "derived"


def test_nothing_is_refuted_under_contradictory_hypotheses():
    def prove(proof):
        proof.assume(x < 0, x > 1)
        return proof.chain(a).le(1)

    result = checked(prove)
    assert result.verdict == "vacuous"
    assert "refuted" not in {each.verdict for each in result.steps}


def test_a_quantity_named_like_a_symbol_is_another_setting():
    @theorem("At a", source=BOOK)
    def cited(proof):
        return proof.cite(Q <= a)

    def prove(proof):
        return proof.chain(Q).le(by=cited(a=quantity("a", "something else")))

    with pytest.raises(InputError, match="Q may depend on a"):
        checked(prove)


@pytest.mark.parametrize(
    ("prove", "message"),
    [
        (lambda proof: proof.cite(Ne(P, Q), source=BOOK).le(1), "!= cannot go on with <="),
        (lambda proof: proof.chain(P).le(proof.assume(P <= 1)), "pass it as by="),
        (lambda proof: proof.chain(math.log(a)), "SymPy's functions"),
    ],
)
def test_a_slip_is_named(prove, message):
    with pytest.raises(InputError, match=message):
        checked(prove)


def with_steps_changed(monkeypatch, role, change):
    """As a fault in the untrusted code might."""
    require = ProofState.require

    def faulty(state, claim, reason, **options):
        is_changed = options.get("role", "side") == role
        return require(state, change(claim) if is_changed else claim, reason, **options)

    monkeypatch.setattr(ProofState, "require", faulty)


def test_the_kernel_refuses_links_that_do_not_meet(monkeypatch):
    def prove(proof):
        return proof.chain(a).le(a + 1).le(a / 2)

    assert checked(prove).verdict == "refuted"
    with_steps_changed(monkeypatch, "link", lambda claim: replace(claim, left=claim.right))
    with pytest.raises(InputError, match="does not begin where"):
        checked(prove)


@pytest.mark.parametrize("options", [{"x": a}, {}])
def test_the_kernel_refuses_an_instance_whose_premise_was_no_step(monkeypatch, options):
    @theorem("Beyond 1", source=BOOK, for_all=x)
    def beyond_one(proof):
        proof.assume(x >= 1)
        return proof.cite(f(x) <= 1)

    def prove(proof):
        return proof.chain(f(a)).le(by=beyond_one(**options))

    assert checked(prove).verdict == "refuted"
    with_steps_changed(monkeypatch, "side", lambda claim: replace(claim, left=claim.right))
    with pytest.raises(InputError, match="is not shown at these values"):
        checked(prove)


def test_the_kernel_refuses_a_step_that_assumes_what_was_never_shown(monkeypatch):
    def prove(proof):
        return proof.chain(a).le(a / 2)

    require = ProofState.require
    monkeypatch.setattr(
        ProofState,
        "require",
        lambda state, claim, reason, **rest: require(
            state, claim, reason, **rest | {"given": [claim]}
        ),
    )
    with pytest.raises(InputError, match="has not established"):
        checked(prove)


def test_the_kernel_confirms_no_result_with_a_step_that_was_never_judged():
    def prove(proof):
        chain = proof.chain(a).le(a / 2)
        proof._state.steps.clear()
        return chain

    result = checked(prove)
    assert (result.verdict, [each.reads for each in result.steps]) == ("unknown", ["a <= a/2"])


def test_a_general_premise_may_have_an_index_of_any_name():
    def above_a_mean(proof):
        proof.assume(f(eps) <= Integral(x * eps, (x, 0, 1)), for_all=eps)

    @theorem("A consequence", source=BOOK)
    def cited(proof):
        above_a_mean(proof)
        return proof.cite(P <= 1)

    def prove(proof):
        above_a_mean(proof)
        return proof.chain(P).le(by=cited)

    assert checked(prove).verdict == "derived"
