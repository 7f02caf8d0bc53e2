"""The ledger of a proof takes what follows from its facts, and refuses everything else."""

import pytest

from symbound.kernel.certificate import Certificate
from symbound.kernel.errors import Rejected
from symbound.kernel.instances import Substitution
from symbound.kernel.ledger import Ledger, equal_shares, for_equal_shares
from symbound.kernel.statements import ForAll, Relation, Statement
from symbound.kernel.terms import INFINITY, call, number, opaque, variable

a, b, m, t, x, delta = map(variable, ("a", "b", "m", "t", "x", "delta"))
k, n = (variable(name, integer=True) for name in "kn")
ZERO, ONE, P, Q = number(0), number(1), opaque("P"), opaque("Q")
MEANINGS = {"P": "a gap", "Q": "another gap"}
NOT_ESTABLISHED = "has not established"


def le(left, right):
    return Relation(left, "<=", right)


def f(term):
    return opaque("f", term)


def statement(claim, *given):
    general = tuple(each for each in given if isinstance(each, ForAll))
    return Statement((claim,), tuple(each for each in given if each not in general), general)


def step(ledger, claim, *given, scope=()):
    ledger.deduce(claim, scope, [statement(claim, *scope, *given)], {})
    return claim


def assuming(*hypotheses, general=()):
    ledger = Ledger(general)
    for each in hypotheses:
        ledger.assume(each)
    return ledger


def cited(claim, *hypotheses, general=(), failure=None):
    ledger = assuming(*hypotheses, general=general)
    ledger.trust(claim, failure)
    return ledger.conclude("cited", claim, failure, MEANINGS)


TAIL = cited(le(P, ONE / delta), general=[delta], failure=delta)


def test_a_step_may_assume_hypotheses_trusted_facts_and_earlier_steps():
    ledger = assuming(le(a, b))
    ledger.trust(le(P, a))
    first = step(ledger, le(P, b), le(a, b), le(P, a))
    second = step(ledger, le(b, b + 1), first)
    result = ledger.conclude("r", ledger.chain([first, second]), None, {})
    assert (result.claim, result.hypotheses, result.is_on_trust) == (
        le(P, b + 1),
        (le(a, b),),
        True,
    )


@pytest.mark.parametrize(
    "invented",
    [le(b, a), le(P, Q), Relation(ONE / a, "==", ONE / a), ForAll((a,), (), le(a, b))],
    ids=["reversed", "its own claim", "a value", "a hypothesis for all values"],
)
def test_a_step_may_assume_nothing_else(invented):
    with pytest.raises(Rejected, match=NOT_ESTABLISHED):
        step(assuming(le(a, b)), le(P, Q), invented)


def test_each_way_to_a_step_is_checked():
    honest = statement(le(a, b))
    with pytest.raises(Rejected, match=NOT_ESTABLISHED):
        Ledger().deduce(le(a, b), (), [honest, statement(le(a, b), le(P, Q))], {})
    for ways in ([], [statement(le(b, a))], [honest, statement(le(b, a))]):
        with pytest.raises(Rejected, match="does not give its claim"):
            Ledger().deduce(le(a, b), (), ways, {})
    with pytest.raises(Rejected, match="one claim"):
        Ledger().deduce(le(a, b), (), [Statement((le(a, b), le(b, a)))], {})


def test_only_facts_are_chained_specialised_or_concluded():
    for use in (
        lambda ledger: ledger.chain([le(P, Q)]),
        lambda ledger: ledger.specialise(ForAll((x,), (), le(f(x), Q)), {x: a}, []),
        lambda ledger: ledger.conclude("r", le(P, Q), None, {}),
    ):
        with pytest.raises(Rejected, match=NOT_ESTABLISHED):
            use(Ledger())


def test_a_step_on_a_range_holds_only_there():
    ledger, inside = Ledger(), (le(ZERO, t),)
    claim = step(ledger, le(f(t), t), scope=inside)
    assert ledger.holds(claim, inside)
    assert ledger.holds(ForAll((t,), inside, claim))
    assert not ledger.holds(claim)
    assert not ledger.holds(ForAll((t,), (), claim), inside)


@pytest.mark.parametrize(
    "fix",
    [
        lambda ledger: ledger.assume(le(t, ONE)),
        lambda ledger: ledger.declare(Relation(t, ">", ZERO)),
        lambda ledger: ledger.trust(le(P, t)),
        lambda ledger: ledger.apply(TAIL, Substitution({delta: t}), [], MEANINGS),
        lambda ledger: ledger.apply(cited(le(ONE, ONE)), Substitution({m: t}), [], MEANINGS),
    ],
    ids=["assumed", "declared", "trusted", "in an event", "only in the words of a result"],
)
def test_a_step_is_not_general_in_a_fixed_variable(fix):
    ledger = Ledger()
    fix(ledger)
    claim = step(ledger, le(f(t), ONE))
    assert ledger.holds(claim)
    assert not ledger.holds(ForAll((t,), (), claim))


def test_a_general_fact_takes_values_for_its_own_variables_and_needs_its_premises():
    fact = ForAll((x,), (le(x, a),), le(f(x), a))
    ledger = assuming(fact, le(b, a))
    assert ledger.specialise(fact, {x: b}, [le(b, a)]).conclusion == le(f(b), a)
    with pytest.raises(Rejected, match="general in"):
        ledger.specialise(fact, {x: b, a: b}, [le(b, b)])
    with pytest.raises(Rejected, match="not shown"):
        ledger.specialise(fact, {x: m}, [])
    with pytest.raises(Rejected, match=NOT_ESTABLISHED):
        ledger.specialise(fact, {x: m}, [le(m, a)])


def test_a_stand_in_is_for_a_part_that_has_a_value():
    part, any_number = call("log", a), opaque("_0")
    asked, claim = statement(le(any_number, any_number + 1)), le(part, part + 1)
    ledger = assuming(le(part * 2, b))
    ledger.deduce(claim, (), [asked], {any_number: part})
    assert ledger.holds(claim)
    for known in (
        le(a, b),
        le(call("Sum", part, k, 1, n), b),
        ForAll((x,), (le(x, a),), le(part, x)),
    ):
        with pytest.raises(Rejected, match=NOT_ESTABLISHED):
            assuming(known).deduce(claim, (), [asked], {any_number: part})


@pytest.mark.parametrize("stand_in", [n, f(a), a + b])
def test_a_stand_in_is_any_real_number(stand_in):
    with pytest.raises(Rejected, match="all real numbers"):
        Ledger().deduce(
            le(x, x * x), (), [statement(le(stand_in, stand_in * stand_in))], {stand_in: x}
        )


def test_a_stand_in_is_replaced_in_general_facts_too():
    fact = ForAll((t,), (), le(f(t), a))
    with pytest.raises(Rejected, match=NOT_ESTABLISHED):
        assuming(fact).deduce(le(f(ONE), b), (), [statement(le(f(ONE), a), fact)], {a: b})


INSIDE = (Relation(a, "<", t), Relation(t, "<", b))
BOUNDED = ForAll((t,), INSIDE, le(call("log", t), ONE))
INTEGRAL = call("Integral", call("log", x), x, a, b)


def bound_integral(ledger, *given, integral=INTEGRAL, stand_in=None, bound=b - a):
    asked = le(stand_in or call("Integral", f(t), t, a, b), bound)
    ledger.bound_integral(le(integral, bound), statement(asked, *given))


def test_a_function_stands_in_for_an_integrand():
    ledger = assuming(le(a, b), BOUNDED)
    bound_integral(ledger, ForAll((t,), INSIDE, le(f(t), ONE)))
    assert ledger.holds(le(INTEGRAL, b - a))


@pytest.mark.parametrize(
    ("known", "given", "options", "message"),
    [
        ([BOUNDED], [], {}, NOT_ESTABLISHED),
        ([le(a, b)], [], {}, NOT_ESTABLISHED),
        (None, [ForAll((t,), INSIDE, le(f(t), ZERO))], {}, NOT_ESTABLISHED),
        (None, [le(f(a), ONE)], {}, "not replaced"),
        (None, [ForAll((x,), (), le(f(t), x))], {}, "not replaced"),
        (None, [], {"bound": f(a)}, "not replaced"),
        (None, [], {"stand_in": call("Integral", f(t), t, a, m)}, "same limits"),
        (None, [], {"stand_in": call("Integral", f(a), t, a, b)}, "same limits"),
        (None, [], {"integral": call("Integral", x * t, x, a, b)}, "index"),
        (None, [], {"integral": call("Sum", k, k, a, b)}, "only the integrand"),
    ],
    ids=[
        "limits in no order",
        "an integrand with no value",
        "a bound that is not known",
        "at an end",
        "at a free variable",
        "in the bound",
        "other limits",
        "a constant",
        "a captured variable",
        "a sum",
    ],
)
def test_what_a_stand_in_for_an_integrand_is_refused_for(known, given, options, message):
    with pytest.raises(Rejected, match=message):
        bound_integral(assuming(*known or [le(a, b), BOUNDED]), *given, **options)


def test_a_result_leaves_out_only_the_signs_of_quantities_that_it_leaves_out():
    ledger, signs = Ledger(), [Relation(each, ">", ZERO) for each in (a, P, Q)]
    for each in signs:
        ledger.declare(each)
    assert ledger.conclude("r", signs[1], None, {}).signs == tuple(signs[:2])
    with pytest.raises(Rejected, match="two signs"):
        ledger.declare(Relation(Q, "<", ZERO))
    for other in (le(Q, a), le(Q * Q, ZERO), le(f(a), ZERO)):
        with pytest.raises(Rejected, match="compares a symbol"):
            Ledger().declare(other)


def test_a_result_needs_a_proof_of_every_step_beneath_it():
    def certificate(claim, verdict="proved"):
        return Certificate(statement(claim), verdict, ())

    inner, outer = Ledger(), Ledger()
    first, second = le(a, a + 1), le(b + 1, b + 2)
    lemma = inner.conclude("lemma", step(inner, first), None, {})
    applied = outer.apply(lemma, Substitution({a: b}), [], {}).conclusion
    result = outer.conclude("r", outer.chain([applied, step(outer, second)]), None, {})
    result.confirm([certificate(first), certificate(second)])
    assert not result.is_on_trust
    for found in ([], [certificate(first, "refuted")], [certificate(le(a, a + 2))]):
        with pytest.raises(Rejected, match="no proof"):
            result.confirm([*found, certificate(second)])


def test_trust_is_inherited_and_a_typed_step_is_none():
    ledger = Ledger()
    ledger.take_typed(le(P, m))
    typed = ledger.conclude("typed", le(P, m), None, MEANINGS)
    for result, is_on_trust in ((typed, False), (cited(le(P, m)), True)):
        ledger = Ledger()
        ledger.apply(result, Substitution({}), [], MEANINGS)
        found = ledger.conclude("r", le(P, m), None, MEANINGS)
        assert (found.is_on_trust, found.rests_on_meanings) == (is_on_trust, True)


def test_a_result_needs_its_hypotheses():
    result, at_a = cited(le(ONE, x), le(ZERO, x), general=[x]), Substitution({x: a})
    assert assuming(le(ZERO, a)).apply(result, at_a, [le(ZERO, a)], {}).conclusion == le(ONE, a)
    with pytest.raises(Rejected, match="not shown"):
        Ledger().apply(result, at_a, [], {})
    with pytest.raises(Rejected, match=NOT_ESTABLISHED):
        Ledger().apply(result, at_a, [le(ZERO, a)], {})


def test_a_quantity_may_depend_on_every_symbol_that_is_not_general():
    result = cited(le(P, x * m), general=[x])

    def applied(values, opaques, ledger=None, variables=(), meanings=MEANINGS):
        substitution = Substitution(values, opaques)
        return (ledger or Ledger()).apply(result, substitution, [], meanings, variables).conclusion

    assert applied({x: a}, {}) == le(P, a * m)
    assert applied({m: a}, {"P": Q}) == le(Q, x * a)
    assert applied({m: a}, {}, meanings={"P": "the gap at a"}) == le(P, x * a)
    assert applied({m: a}, {"P": f(a)}, Ledger([a])) == le(f(a), x * a)
    for opaques in ({}, {"P": P}, {"P": "P"}):
        with pytest.raises(Rejected, match="P may depend on m"):
            applied({m: m * 2}, opaques)
    for values, ledger, variables in (
        ({m: a}, Ledger([a]), ()),
        ({m: a}, None, (a,)),
        ({}, Ledger([m]), ()),
    ):
        with pytest.raises(Rejected, match="declared for_all"):
            applied(values, {"P": Q}, ledger, variables)


def two_tails():
    ledger = Ledger()
    for quantity in (P, Q, Q):
        found = ledger.apply(TAIL, Substitution({delta: a}, {"P": quantity}), [], MEANINGS)
    return ledger, found.conclusion


def test_failure_probabilities_add_up():
    ledger, claim = two_tails()
    assert ledger.failure is a + a
    with pytest.raises(Rejected, match="may fail"):
        ledger.conclude("r", claim, None, {})
    step(ledger, le(a + a, b))
    assert ledger.conclude("r", claim, b, {}).failure is b
    with pytest.raises(Rejected, match="add up"):
        ledger.conclude("r", claim, a, {})


def test_the_sum_is_not_bounded_by_a_fact_that_may_fail():
    ledger, claim = two_tails()
    step(ledger, le(a + a, b), claim)
    with pytest.raises(Rejected, match="add up"):
        ledger.conclude("r", claim, b, {})


def test_a_failure_probability_is_not_negative_by_a_fact_that_may_fail():
    result = cited(le(P, ONE), le(ZERO, delta), general=[delta], failure=delta)
    ledger, claim = two_tails()
    shown, at_b = [step(ledger, le(ZERO, b), claim)], Substitution({delta: b}, {"P": f(k)})
    with pytest.raises(Rejected, match="nonnegative"):
        ledger.apply(result, at_b, shown, MEANINGS)
    with pytest.raises(Rejected, match="from the hypotheses alone"):
        ledger.unite(result, at_b, shown, MEANINGS, (k, ONE, n), call("Sum", b, k, 1, n))
    step(ledger, Relation(b, ">=", ZERO))
    ledger.apply(result, at_b, shown, MEANINGS)
    assert ledger.failure is call("add", a, a, b)


def test_an_event_is_at_one_value_that_is_not_random():
    with pytest.raises(Rejected, match="may fail at each a"):
        Ledger().apply(TAIL, Substitution({delta: a}), [], MEANINGS, (a,))
    with pytest.raises(Rejected, match="Q may depend on the sample"):
        Ledger().apply(TAIL, Substitution({delta: Q}), [], MEANINGS)
    with pytest.raises(Rejected, match="depend on the quantity Q"):
        Ledger().trust(le(P, a), Q)
    ledger, claim = two_tails()
    step(ledger, le(a + a, Q))
    with pytest.raises(Rejected, match="depend on the quantity Q"):
        ledger.conclude("r", claim, Q, {})


def unite(ledger, share, total, over=(k, ONE, n), result=TAIL):
    substitution = Substitution({delta: share}, {"P": f(over[0])})
    return ledger.unite(result, substitution, [], MEANINGS, over, total)


def with_equal_shares(low, high, count=None):
    ledger = Ledger()
    for each in for_equal_shares(a, low, high, b)[:count]:
        step(ledger, each)
    return ledger


def test_a_union_bound_holds_on_its_range_and_costs_the_sum():
    ledger, total = Ledger(), call("Sum", a * k, k, 1, n)
    expected = ForAll((k,), (le(ONE, k), le(k, n)), le(f(k), ONE / (a * k)))
    assert (unite(ledger, a * k, total), ledger.failure) == (expected, total)
    assert ledger.holds(expected)
    for low, high in ((ONE, n), (x, t)):
        ledger = with_equal_shares(low, high)
        unite(ledger, a, b, (k, low, high))
        assert ledger.failure is b


def test_a_union_bound_costs_no_less():
    varying = Ledger()
    for each in for_equal_shares(a * k, ONE, n, b):
        step(varying, each)
    endless = with_equal_shares(ONE, INFINITY)
    for ledger, share, total, over in (
        (Ledger(), a, a, (k, ONE, n)),
        (Ledger(), a, call("Sum", a, k, 2, n), (k, ONE, n)),
        (Ledger(), a, equal_shares(a, ONE, n), (k, ONE, n)),  # negative, if the range is reversed
        (with_equal_shares(x, t, 2), a, b, (k, x, t)),  # the same, if it has no integer
        (varying, a * k, b, (k, ONE, n)),
        (endless, a, b, (k, ONE, INFINITY)),
    ):
        with pytest.raises(Rejected, match="add up so"):
            unite(ledger, share, total, over)


def test_a_union_bound_has_an_index_and_a_range_of_its_own():
    total = call("Sum", a, k, 1, n)
    for ledger, over in (
        (assuming(le(k, ONE)), (k, ONE, n)),
        (Ledger(), (t, ONE, n)),
        (Ledger(), (k, ONE, k)),
    ):
        with pytest.raises(Rejected, match="nothing else mentions"):
            unite(ledger, a, total, over)
    with pytest.raises(Rejected, match="depend on the quantity Q"):
        unite(with_equal_shares(ONE, Q), a, b, (k, ONE, Q))
    with pytest.raises(Rejected, match="always holds"):
        unite(Ledger(), a, total, result=cited(le(P, delta), general=[delta]))
