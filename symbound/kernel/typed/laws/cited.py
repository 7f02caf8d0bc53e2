"""Published theorems that are taken on trust. A proof that uses one is shown as cited.

A bound on a tail takes an event, which must imply the deviation. It takes the sum as `terms`: the
list of a tuple that begins with a weight and the random value that it multiplies.
"""

from __future__ import annotations

from collections.abc import Sequence

from symbound.kernel.typed.laws.norms import AS_USUAL, is_total_variation
from symbound.kernel.typed.laws.table import (
    TWO,
    Instance,
    apart,
    binder,
    equal,
    has,
    law,
    le,
    length,
    like,
    minus,
    plus,
    relation,
    require,
    squared,
    throughout,
    times,
)
from symbound.kernel.typed.quantities import is_finite_sum, is_whole_range
from symbound.language.matching import shifted
from symbound.language.trees import ONE, ZERO, Apply, Bind, Expr, Literal
from symbound.language.types import Kind


def _fixed(*numbers: Expr) -> None:
    require(all(each.type.is_number and not each.type.is_random for each in numbers))


def _positive(value: Expr) -> Expr:
    return Apply("<", ZERO, value)


def _parts(terms: Expr, count: int, *others: Expr) -> tuple[Bind, Sequence[Expr]]:
    own = apart(binder(terms, "list"), *others)
    require(is_whole_range(own.domain) and not own.domain.type.is_random)
    require(own.variable.type.kind is Kind.INTEGER and not own.variable.type.is_random)
    require(own.body.op == "tuple" and len(own.body.args) == count)
    require(own.body.args[1].type.is_number)
    return own, own.body.args


def _tail(event: Expr, deviation: Expr, scale: Expr) -> Expr:
    """The chance is at most exp(-deviation^2 / scale)."""
    require(event.type.kind is Kind.PROPOSITION)
    _fixed(deviation, scale)
    exponent = Apply("neg", Apply("div", squared(deviation), scale))
    return le(Apply("Pr", event), Apply("exp", exponent))


def _reaches(event: Expr, own: Bind, summand: Expr, deviation: Expr) -> list[Expr]:
    return [le(ZERO, deviation), Apply("implies", event, le(deviation, like(own, summand, "Sum")))]


def _bernstein_scale(deviation: Expr, variance: Expr, reach: Expr) -> Expr:
    return times(TWO, plus(variance, Apply("div", times(reach, deviation), Literal(3))))


@law("Bernstein's inequality", averages=True, source="Bernstein's inequality")
def bernstein(event: Expr, terms: Expr, deviation: Expr, variance: Expr, reach: Expr) -> Instance:
    """Each of the terms has a weight, a random value and its mean."""
    own, (weight, value, mean) = _parts(terms, 3, reach)
    _fixed(weight, mean)
    summand = times(weight, minus(value, mean))
    conditions = [
        has("independent", like(own, value)),
        throughout(own, equal(Apply("E", value), mean)),
        _positive(variance),
        le(ZERO, reach),
        throughout(own, le(summand, reach)),
        le(like(own, times(squared(weight), Apply("Var", value)), "Sum"), variance),
        *_reaches(event, own, summand, deviation),
    ]
    scale = _bernstein_scale(deviation, variance, reach)
    return Instance(conditions, _tail(event, deviation, scale))


@law("Chernoff's bound", averages=True, source="Chernoff's multiplicative bounds")
def chernoff(event: Expr, terms: Expr, deviation: Expr, total: Expr, side: Expr) -> Instance:
    """Each term has the weight 1, a value in [0, 1] and its mean. `total` sums the means."""
    own, (weight, value, mean) = _parts(terms, 3)
    require(weight == ONE)
    _fixed(mean)
    is_above = relation(side, "above", "below") == "above"
    conditions = [
        has("independent", like(own, value)),
        throughout(own, equal(Apply("E", value), mean)),
        _positive(total),
        throughout(own, Apply("in", value, Apply("[]", ZERO, ONE))),
        equal(like(own, mean, "Sum"), total),
        *_reaches(event, own, minus(value, mean) if is_above else minus(mean, value), deviation),
    ]
    scale = plus(times(TWO, total), deviation) if is_above else times(TWO, total)
    return Instance(conditions, _tail(event, deviation, scale))


def _martingale(own: Bind, value: Expr, past: Expr) -> tuple[Expr, list[Expr]]:
    """What is known before the value, and that the values are martingale differences."""
    require(past.op == "member" and past.args[1:] == (own.variable,))
    before = Apply("member", past.args[0], shifted(own.variable, -1))
    return before, [
        throughout(own, has("filtration", before)),
        throughout(own, has("measurable", value, past)),
        throughout(own, equal(Apply("E", Apply("given", value, before)), ZERO)),
    ]


def _as_stated(own: Bind, value: Expr, fact: Expr) -> list[Expr]:
    require(repr(fact.args[0]) == "martingale differences" and own.variable not in fact.free)
    family = binder(fact.args[1], "list")
    require(family.variable.type == own.variable.type and family.at(own.variable) == value)
    return [fact, throughout(own, Apply("in", own.variable, family.domain))]


@law("Azuma's inequality", averages=True, source="the Azuma–Hoeffding inequality")
def azuma(event: Expr, terms: Expr, deviation: Expr, widths: Expr) -> Instance:
    """Each of the terms has a weight, a difference, its sigma-algebra and its two bounds.

    For the sigma-algebra there may stand the fact that the values are martingale differences.
    """
    own, (weight, value, past, low, high) = _parts(terms, 5)
    _fixed(weight, low, high)
    conditions = [
        *(_as_stated(own, value, past) if past.op == "is" else _martingale(own, value, past)[1]),
        _positive(widths),
        throughout(own, Apply("in", value, Apply("[]", low, high))),
        le(like(own, times(squared(weight), squared(minus(high, low))), "Sum"), widths),
        *_reaches(event, own, times(weight, value), deviation),
    ]
    return Instance(conditions, _tail(event, deviation, Apply("div", widths, TWO)))


@law("Freedman's inequality", averages=True, source="Freedman's inequality")
def freedman(event: Expr, terms: Expr, deviation: Expr, variance: Expr, reach: Expr) -> Instance:
    """Each of the terms has a weight, a difference and its sigma-algebra."""
    own, (weight, value, past) = _parts(terms, 3, reach)
    _fixed(weight)
    before, conditions = _martingale(own, value, past)
    spread = times(squared(weight), Apply("E", Apply("given", squared(value), before)))
    conditions += [
        _positive(variance),
        le(ZERO, reach),
        throughout(own, le(times(weight, value), reach)),
        Apply("implies", event, le(like(own, spread, "Sum"), variance)),
        *_reaches(event, own, times(weight, value), deviation),
    ]
    scale = _bernstein_scale(deviation, variance, reach)
    return Instance(conditions, _tail(event, deviation, scale))


@law("McDiarmid's inequality", averages=True, source="McDiarmid's inequality")
def mcdiarmid(event: Expr, value: Expr, deviation: Expr, change: Expr, side: Expr) -> Instance:
    """`value` is a function of a list of random values."""
    require(value.op == "call" and len(value.args) == 2 and value.type.is_number)
    function, draws = value.args[0], binder(value.args[1], "list")
    require(is_whole_range(draws.domain) and draws.domain.args[0] == ONE)
    require(not function.type.is_random)
    gap = minus(value, Apply("E", value))
    gap = gap if relation(side, "above", "below") == "above" else Apply("neg", gap)
    count = draws.domain.args[1]
    conditions = [
        has("independent", draws),
        has("bounded differences", function, change),
        _positive(change),
        le(ONE, count),
        le(ZERO, deviation),
        Apply("implies", event, le(deviation, gap)),
    ]
    scale = Apply("div", times(count, squared(change)), TWO)
    return Instance(conditions, _tail(event, deviation, scale))


def _distributions(own: Bind, first: Expr, second: Expr) -> tuple[Expr, list[Expr]]:
    """Their relative entropy, and that they are distributions with no zeros."""
    require(is_finite_sum(own) and first.type.is_number and second.type.is_number)
    entropy = like(own, times(first, Apply("log", Apply("div", first, second))))
    are_positive = [throughout(own, _positive(each)) for each in (first, second)]
    return entropy, [*are_positive, *(equal(like(own, each), ONE) for each in (first, second))]


@law("Pinsker's inequality", source="Pinsker's inequality")
def pinsker(one: Expr, other: Expr) -> Instance:
    """Each is the sum of a distribution's probabilities."""
    own, theirs = apart(binder(one, "Sum"), other), binder(other, "Sum")
    require(own.domain == theirs.domain and own.variable.type == theirs.variable.type)
    first, second = own.body, theirs.at(own.variable)
    entropy, conditions = _distributions(own, first, second)
    distance = like(own, length(minus(first, second)))
    return Instance(conditions, le(squared(distance), times(TWO, entropy)))


def is_relative_entropy(expr: Expr) -> bool:
    return expr.op == "divergence" and repr(expr.args[0]).rstrip("}").endswith("KL")


@law("Pinsker's inequality", source="Pinsker's inequality")
def pinsker_by_name(distance: Expr, entropy: Expr) -> Instance:
    """Some take the total variation for twice as much, so the meaning of each name is a premise."""
    require(is_total_variation(distance) and is_relative_entropy(entropy))
    require(distance.args[1:] in (entropy.args[1:], entropy.args[:0:-1]))
    conditions = [has(AS_USUAL, each.args[0]) for each in (distance, entropy)]
    bounds = le(ZERO, distance), le(times(TWO, squared(distance)), entropy)
    return Instance(conditions, Apply("and", *bounds))


@law("the PAC-Bayes bound", averages=True, source="Catoni's PAC-Bayes bound")
def pac_bayes(event: Expr, terms: Expr, rate: Expr, risk: Expr) -> Instance:
    """For each hypothesis, `terms` has its posterior, its prior, its mean loss and its losses.

    The losses are a list, and lie in [0, 1]. Only the posterior may depend on them.
    """
    own = apart(binder(terms, "list"), rate)
    require(own.body.op == "tuple" and len(own.body.args) == 4)
    require(event.type.kind is Kind.PROPOSITION and not own.variable.type.is_random)
    posterior, prior, mean, losses = own.body.args
    sample = binder(losses, "list")
    require(is_whole_range(sample.domain) and sample.domain.args[0] == ONE)
    require(sample.body.type.is_number and own.variable not in sample.domain.free)
    sample, count = apart(sample, mean), sample.domain.args[1]
    _fixed(prior, mean, rate, risk, count)
    total = like(own, posterior, "Sum")
    entropy, conditions = _distributions(total, posterior, prior)
    observed = Apply("div", like(sample, sample.body, "Sum"), count)
    gap = like(total, times(posterior, minus(mean, observed)))
    bound = plus(
        Apply("div", plus(entropy, Apply("log", Apply("div", ONE, risk))), rate),
        Apply("div", rate, times(Literal(8), count)),
    )
    conditions += [
        throughout(own, has("independent", sample)),
        throughout(own, throughout(sample, equal(Apply("E", sample.body), mean))),
        throughout(own, throughout(sample, Apply("in", sample.body, Apply("[]", ZERO, ONE)))),
        *map(_positive, (rate, risk, count)),
        Apply("implies", event, le(bound, gap)),
    ]
    return Instance(conditions, le(Apply("Pr", event), risk))
