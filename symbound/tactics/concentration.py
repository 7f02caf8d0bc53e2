"""The theorems of the library that are proved: Chernoff's method, Hoeffding's, and Massart's."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from symbound.kernel.typed.laws.sums import exists
from symbound.kernel.typed.laws.table import (
    TWO,
    equal,
    half,
    has,
    le,
    length,
    minus,
    plus,
    squared,
    times,
)
from symbound.kernel.typed.rules import Approach, Instantiate, Use
from symbound.language.trees import EVERYTHING, ONE, ZERO, Apply, Bind, Expr, Literal, Variable
from symbound.language.types import EVENT, INTEGER, REAL, SET, VECTOR, sequence_of
from symbound.tactics.offers.pool import use
from symbound.tactics.outlines import Either, Outline, Theorem, have

a, b, h, p, t, x, rate, variance = map(Variable, ("a", "b", "h", "p", "t", "x", r"\lambda", "V"))
i, n, size = (Variable(name, INTEGER) for name in "inN")
Z, event = Variable("Z", REAL.random()), Variable("A", EVENT)
UP_TO_SIZE = Apply("range", ONE, size)
draws = Variable("X_{#}", sequence_of(REAL).random())
weights, means, lows, highs = (
    Variable(f"{name}_{{#}}", sequence_of(REAL)) for name in ("w", r"\mu", "a", "b")
)
coefficients = Variable("c_{#,#}", sequence_of(REAL))
_X, _W, _MEAN, _LOW, _HIGH = (Apply("member", e, i) for e in (draws, weights, means, lows, highs))
_SAMPLE = Apply("range", ONE, n)


def family(body: Expr, *arguments: Variable) -> Expr:
    """The value of a sequence."""
    for each in reversed(arguments):
        body = Bind("function", each, EVERYTHING, body)
    return body


def _exp(*factors: Expr) -> Expr:
    return Apply("exp", times(*factors))


def _mean(value: Expr) -> Expr:
    return Apply("E", value)


def _over(top: Expr, bottom: Expr | int) -> Expr:
    return Apply("div", top, Literal(bottom) if isinstance(bottom, int) else bottom)


def _positive(value: Expr) -> Expr:
    return Apply("<", ZERO, value)


def _each(op: str, body: Expr) -> Bind:
    return Bind(op, i, _SAMPLE, body)


def _in_mean(small: Expr, large: Expr) -> Use:
    return use("monotone_mean", "<=", _mean(small), large)


_COIN = plus(minus(ONE, p), times(p, _exp(h)))
_IS_CHANCE = (le(ZERO, p), le(p, ONE))
_BELOW_COIN = Theorem(_IS_CHANCE, have(le(_exp(p, h), _COIN)))
# After a change here, `python -m tests.library.store_theorem` writes its certificate afresh.
ABOVE_COIN = Theorem(
    _IS_CHANCE,
    have(le(_COIN, _exp(plus(times(p, h), _over(squared(h), 8)))), *_IS_CHANCE),
    stored=Path(__file__).with_name("hoeffding.json"),
)


def _chord(point: Expr) -> Expr:
    ends = plus(times(minus(b, point), _exp(rate, a)), times(minus(point, a), _exp(rate, b)))
    return _over(ends, minus(b, a))


def _bowl(point: Expr, scale: Expr = rate, low: Expr = a, high: Expr = b) -> Expr:
    spread = _over(times(squared(scale), squared(minus(high, low))), 8)
    return _exp(plus(times(scale, point), spread))


def _rescaled(point: Expr) -> dict[Variable, Expr]:
    return {p: _over(minus(point, a), minus(b, a)), h: times(rate, minus(b, a))}


_IN_RANGE = (le(a, Z), le(Z, b))
HOEFFDING_LEMMA = Theorem(
    _IN_RANGE,
    have(
        le(_mean(_exp(rate, Z)), _bowl(_mean(Z))),
        have(le(a, _mean(Z)), _in_mean(a, Z)),
        have(le(_mean(Z), b), _in_mean(Z, b)),
        Either(
            le(b, a),
            (Outline(le(_exp(rate, Z), _exp(rate, a))), _in_mean(_exp(rate, Z), _exp(rate, a))),
        ),
        have(
            le(_mean(_exp(rate, Z)), _chord(_mean(Z))),
            have(le(_exp(rate, Z), _chord(Z)), _BELOW_COIN.at(_rescaled(Z))),
            _in_mean(_exp(rate, Z), _chord(Z)),
        ),
        have(
            le(_chord(_mean(Z)), _bowl(_mean(Z))),
            le(a, _mean(Z)),
            le(_mean(Z), b),
            ABOVE_COIN.at(_rescaled(_mean(Z))),
        ),
    ),
)

_INDEPENDENT = has("independent", _each("list", _X))
_TOTAL, _CENTRE = _each("Sum", times(_W, _X)), _each("Sum", times(_W, _MEAN))
_HAVE_MEANS = _each("forall", equal(_mean(_X), _MEAN))
_FIT = le(_each("Sum", times(squared(_W), squared(minus(_HIGH, _LOW)))), variance)
_BOUNDED_SUM = (
    _INDEPENDENT,
    _HAVE_MEANS,
    _each("forall", le(_LOW, _X)),
    _each("forall", le(_X, _HIGH)),
    _FIT,
)
_FACTOR = _exp(times(rate, _W), _X)
_FACTOR_BOUND = _bowl(_MEAN, times(rate, _W), _LOW, _HIGH)
_SUM_BOUND = _exp(plus(times(rate, _CENTRE), _over(times(squared(rate), variance), 8)))
_GENERATING_FUNCTION = Theorem(
    _BOUNDED_SUM,
    have(
        le(_mean(_exp(rate, _TOTAL)), _SUM_BOUND),
        have(
            le(_mean(_exp(rate, _TOTAL)), _each("Product", _FACTOR_BOUND)),
            have(
                _each("forall", le(_mean(_FACTOR), _FACTOR_BOUND)),
                *(Instantiate(each, (i,)) for each in _BOUNDED_SUM[1:4]),
                HOEFFDING_LEMMA.at({Z: _X, rate: times(rate, _W), a: _LOW, b: _HIGH}),
            ),
            use("mean_of_product", _INDEPENDENT, _each("Product", _FACTOR)),
            use("termwise", "<=", *(_each("Product", e) for e in (_mean(_FACTOR), _FACTOR_BOUND))),
        ),
        have(le(_each("Product", _FACTOR_BOUND), _SUM_BOUND), _FIT),
    ),
)

_FLAG, _CHANCE = Apply("indicator", event), Apply("Pr", event)
_IN_TAIL = Apply("implies", event, le(t, Z))
_TILTED = _exp(minus(times(rate, Z), times(rate, t)))
CHERNOFF = Theorem(
    (le(ZERO, rate), _IN_TAIL),
    have(
        le(_CHANCE, _mean(_TILTED)),
        have(le(_FLAG, _TILTED), Either(event, (Instantiate(_IN_TAIL, ()),))),
        _in_mean(_FLAG, _TILTED),
    ),
)

_IN_A_TAIL = Apply("implies", event, le(t, length(Z)))
TAILS = (le(t, Z), le(t, Apply("neg", Z)))
_TAIL_FLAGS = plus(*(Apply("indicator", each) for each in TAILS))
TWO_TAILS = Theorem(
    (_IN_A_TAIL,),
    have(
        le(_CHANCE, plus(*(Apply("Pr", each) for each in TAILS))),
        have(
            le(_FLAG, _TAIL_FLAGS),
            Either(event, (Instantiate(_IN_A_TAIL, ()), Either(TAILS[0]), Either(TAILS[1]))),
        ),
        _in_mean(_FLAG, _TAIL_FLAGS),
    ),
)

_DEVIATES = Apply("implies", event, le(plus(t, _CENTRE), _TOTAL))
_EXPONENT = minus(_over(times(squared(rate), variance), 8), times(rate, t))
_AT_ANY_RATE = Theorem(
    (*_BOUNDED_SUM, _DEVIATES, le(ZERO, rate)),
    have(
        le(_CHANCE, _exp(_EXPONENT)),
        CHERNOFF.at({Z: _TOTAL, t: plus(t, _CENTRE)}),
        _GENERATING_FUNCTION.at({}),
    ),
)
HOEFFDING = Theorem(
    (*_BOUNDED_SUM, _DEVIATES, le(ZERO, t), _positive(variance)),
    have(
        le(_CHANCE, _exp(Apply("neg", _over(times(TWO, squared(t)), variance)))),
        _AT_ANY_RATE.at({rate: _over(times(Literal(4), t), variance)}),
    ),
)

POSITIVE_SUM = Theorem(
    (le(ONE, n), _each("forall", _positive(_W))),
    have(_positive(_each("Sum", _W)), use("termwise", "<", _each("Sum", ZERO), _each("Sum", _W))),
)

points = Variable("A", SET)


def squares_in_a_ball(*kind: Expr) -> Theorem:
    """The entries of each of the points, times a, if its Euclidean norm is at most b."""
    point = Variable("x", VECTOR)
    squares = _each("Sum", squared(times(a, Apply("entry", point, i))))
    in_space, in_ball, claim = (
        Bind("forall", point, points, each)
        for each in (
            Apply("in", point, Apply("vectors", n)),
            le(length(point, *kind), b),
            le(squares, times(squared(a), squared(b))),
        )
    )
    known = (Instantiate(each, (point,)) for each in (in_space, in_ball))
    return Theorem(
        (in_space, in_ball), have(claim, *known, use("coordinates", length(point), point, n))
    )


scores = Variable("Z_{#}", sequence_of(REAL).random())


@cache
def massart(op: str, index: Variable, domain: Expr) -> Theorem:
    """For `sup` or `max`, as the `index` ranges over a set or UP_TO_SIZE."""
    score, coefficient = Apply("member", scores, index), Apply("member", coefficients, index, i)

    def each(op: str, body: Expr) -> Bind:
        return Bind(op, index, domain, body)

    largest, signed = each(op, score), _each("Sum", times(coefficient, _X))
    count = size if domain == UP_TO_SIZE else Apply("Abs", domain)
    are_sums = each("forall", equal(score, signed))
    are_short = each("forall", le(_each("Sum", squared(coefficient)), variance))
    are_signs = _each("forall", has("rademacher", _X))
    premises = (_INDEPENDENT, are_signs, *exists(largest), le(ONE, count), are_sums, are_short)
    tilted, bound = _exp(rate, score), _exp(half(times(squared(rate), variance)))
    point, total = Variable("k", index.type.random()), each("Sum", tilted)
    as_signs = {
        weights: family(coefficient, i),
        means: family(ZERO, i),
        lows: family(Apply("neg", ONE), i),
        highs: family(ONE, i),
        variance: times(Literal(4), variance),
    }
    sign_facts = (equal(_mean(_X), ZERO), le(Apply("neg", ONE), _X), le(_X, ONE))
    exponent, logarithm = times(rate, _mean(largest)), Apply("log", count)
    at_any_rate = Theorem(
        premises,
        have(
            le(exponent, plus(logarithm, half(times(squared(rate), variance)))),
            have(
                le(_exp(exponent), times(count, bound)),
                have(
                    each("forall", le(_mean(tilted), bound)),
                    have(
                        le(_mean(tilted), _mean(_exp(rate, signed))),
                        have(le(tilted, _exp(rate, signed)), Instantiate(are_sums, (index,))),
                        _in_mean(tilted, _exp(rate, signed)),
                    ),
                    have(
                        _each("forall", Apply("and", *sign_facts)),
                        Instantiate(are_signs, (i,)),
                        use("rademacher", _X),
                    ),
                    Instantiate(are_short, (index,)),
                    _GENERATING_FUNCTION.at(as_signs),
                ),
                have(
                    le(_mean(_exp(rate, largest)), _mean(total)),
                    have(
                        le(_exp(rate, largest), total),
                        Approach(largest, point),
                        use("one_term", total, point),
                    ),
                    _in_mean(_exp(rate, largest), total),
                ),
                use("jensen_for_means", _mean(_exp(rate, largest))),
                use("termwise", "<=", each("Sum", _mean(tilted)), each("Sum", bound)),
            ),
            le(ONE, count),
        ),
    )
    claim = le(_mean(largest), Apply("sqrt", times(TWO, variance, logarithm)))
    steep = at_any_rate.at({rate: _over(plus(logarithm, ONE), _mean(largest))})
    return Theorem(
        (*premises, le(ZERO, variance)),
        have(
            claim,
            le(ONE, count),
            Either(le(_mean(largest), ZERO)),
            Either(le(variance, ZERO), (steep,)),
            at_any_rate.at({rate: _over(_mean(largest), variance)}),
        ),
    )
