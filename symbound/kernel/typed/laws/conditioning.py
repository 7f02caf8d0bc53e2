"""Means of products of two members of a family, of a sign, and through a condition."""

from __future__ import annotations

from symbound.kernel.typed.laws.chance import is_function_of, mean_like, subject_of
from symbound.kernel.typed.laws.sums import exists
from symbound.kernel.typed.laws.table import (
    Instance,
    binder,
    dot,
    equal,
    half,
    has,
    law,
    le,
    like,
    plus,
    require,
    times,
)
from symbound.kernel.typed.logic import membership
from symbound.language.operators import COMPARISONS
from symbound.language.trees import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Label,
    subtrees,
    with_args,
)
from symbound.language.types import REAL, Kind


@law("independence", averages=True)
def independent_members(fact: Expr, left: Expr, right: Expr, i: Expr, j: Expr) -> Instance:
    require(fact.op == "is" and fact.args[0] in (Label("independent"), Label("iid")))
    family = binder(fact.args[1], "list")
    require(all(e.type.kind is Kind.INTEGER and not e.type.is_random for e in (i, j)))
    require(is_function_of(left, family.at(i)) and is_function_of(right, family.at(j)))
    inside = [*membership(i, family.domain), *membership(j, family.domain)]
    means = (Apply("E", each) for each in (left, right))
    conclusion = equal(Apply("E", dot(left, right)), dot(*means))
    return Instance([fact, Apply("!=", i, j), *inside], conclusion)


@law("the equality of the distributions", averages=True)
def same_law(fact: Expr, mean: Expr, i: Expr, j: Expr) -> Instance:
    """The mean of a function of the i-th member is that of the same function of the j-th."""
    require(fact.op == "is" and fact.args[0] == Label("iid"))
    family, subject = binder(fact.args[1], "list"), subject_of(mean)
    require(all(e.type.kind is Kind.INTEGER and not e.type.is_random for e in (i, j)))
    require(mean == Apply("E", subject) and family.at(i).type.is_random)
    other = _with_value(subject, family.at(i), family.at(j))
    inside = [*membership(i, family.domain), *membership(j, family.domain)]
    return Instance([fact, *inside], equal(mean, Apply("E", other)))


def _with_value(subject: Expr, source: Expr, value: Expr) -> Expr:
    """Of a function of the source alone."""
    require(is_function_of(subject, source))
    by_chance = (each for each in subtrees(subject) if each.type.is_random)
    require(not any(isinstance(each, Bind) or each.op == "E" for each in by_chance))

    def at(expr: Expr) -> Expr:
        if expr == source or not expr.type.is_random:
            return value if expr == source else expr
        return with_args(expr, [at(each) for each in expr.args])

    return at(subject)


@law("averaging over the sign", averages=True)
def mean_over_sign(mean: Expr, sign: Expr) -> Instance:
    subject = subject_of(mean)
    require(mean == Apply("E", subject) and sign.type.is_number and sign.type.is_random)
    both = plus(*(_with_value(subject, sign, each) for each in (ONE, Apply("neg", ONE))))
    return Instance([has("rademacher", sign)], equal(mean, half(both)))


@law("the tower rule", averages=True)
def tower(conditional: Expr, factor: Expr, source: Expr) -> Instance:
    subject = subject_of(conditional)
    require(len(conditional.args) == 1 and conditional.args[0].op == "given")
    condition = conditional.args[0].args[1]
    require(condition.type.is_random and factor.type.is_number and is_function_of(factor, source))
    require(not any(each.type.kind is Kind.PROPOSITION for each in subtrees(condition)))
    known = [] if source == condition else [has("measurable", source, condition)]
    means = (Apply("E", times(factor, each)) for each in (conditional, subject))
    return Instance(known, equal(*means))


@law("conditioning on the event")
def given_event(mean: Expr) -> Instance:
    subject = subject_of(mean)
    require(len(mean.args) == 1 and mean.args[0].op == "given")
    event = mean.args[0].args[1]
    require(event.op in COMPARISONS and (subject.type.is_number or subject.type.is_array))
    part = Apply("E", times(Apply("indicator", event), subject))
    return Instance([], equal(times(Apply("Pr", event), mean), part))


@law("taking the extremum inside the expectation", averages=True)
def extremum_of_means(extremum: Expr) -> Instance:
    own = binder(extremum, "sup", "max", "inf", "min")
    require(own.type.is_number and not own.domain.type.is_random)
    require(mean_like(own.body, ZERO).free.isdisjoint({own.variable, *own.domain.free}))
    inner = like(own, subject_of(own.body))
    ordered = (own, mean_like(own.body, inner))[:: 1 if own.op in ("sup", "max") else -1]
    return Instance([*exists(own), *exists(inner)], le(*ordered))


@law("integrating the tail", averages=True)
def tail_integral(integral: Expr) -> Instance:
    own = binder(integral, "Integral")
    require(own.domain == Apply("between", ZERO, INFINITY) and own.variable.type == REAL)
    require(own.body.op == "Pr" and len(own.body.args) == 1 and own.body.args[0].op in (">", ">="))
    subject, level = own.body.args[0].args
    require(level == own.variable and level not in subject.free and subject.type.is_number)
    return Instance([le(ZERO, subject)], equal(own, Apply("E", subject)))
