"""Single terms of a sum or a product, and values that are one of a few."""

from __future__ import annotations

from symbound.kernel.typed.binding import body_at
from symbound.kernel.typed.laws.table import (
    Instance,
    apart,
    binder,
    equal,
    law,
    le,
    minus,
    require,
    throughout,
    times,
)
from symbound.kernel.typed.quantities import is_finite_sum, is_whole_range
from symbound.language.trees import ONE, ZERO, Apply, Bind, Expr, Literal
from symbound.language.types import Kind


@law("the other terms vanish")
def only_term(total: Expr, index: Expr) -> Instance:
    own = apart(binder(total, "Sum"), index)
    require(is_finite_sum(own) and index.type.is_number and not index.type.is_random)
    conditions, term = body_at(own, index)
    others = Apply("implies", Apply("!=", own.variable, index), equal(own.body, ZERO))
    return Instance([*conditions, throughout(own, others)], equal(own, term))


@law("taking one term out of the sum")
def without_one(total: Expr) -> Instance:
    own = binder(total, "Sum")
    kept = binder(own.domain, "filter")
    require(is_finite_sum(own) and kept.body.op == "!=" and kept.variable in kept.body.args)
    index = kept.body.args[kept.body.args[0] == kept.variable]
    require(kept.variable not in index.free and kept.variable.type == own.variable.type)
    whole = Bind("Sum", own.variable, kept.domain, own.body)
    conditions, term = body_at(whole, index)
    return Instance(conditions, equal(own, minus(whole, term)))


@law("writing out the product")
def short_product(product: Expr, length: Expr) -> Instance:
    own = binder(product, "Product")
    require(is_whole_range(own.domain) and own.type.is_number and length in (ZERO, ONE))
    low, high = own.domain.args
    if length == ZERO:
        return Instance([Apply("<", high, low)], equal(own, ONE))
    conditions, factor = body_at(own, low)
    return Instance([equal(low, high), *conditions], equal(own, factor))


@law("the values that it can take")
def listed_values(fact: Expr) -> Instance:
    require(fact.op == "in" and fact.args[1].op == "set" and len(fact.args[1].args) > 1)
    member, values = fact.args[0], fact.args[1].args
    require(all(each.type.is_number for each in (member, *values)))
    is_one = equal(times(*(minus(member, each) for each in values)), ZERO)
    ends = (le(Apply("Min", *values), member), le(member, Apply("Max", *values)))
    return Instance([fact], Apply("and", is_one, *ends))


@law("the inclusion of the sets")
def member_of_subset(inclusion: Expr, member: Expr) -> Instance:
    require(inclusion.op == "subset" and inclusion.args[0].type.kind is Kind.SET)
    part, whole = inclusion.args
    return Instance([inclusion, Apply("in", member, part)], Apply("in", member, whole))


@law("the definition by cases")
def branch(piecewise: Expr, number: Expr) -> Instance:
    """The first case whose condition holds gives the value. They are counted from 0."""
    require(piecewise.op == "cases")
    cases = list(zip(piecewise.args[::2], piecewise.args[1::2], strict=True))
    numbers: list[Expr] = [Literal(each) for each in range(len(cases))]
    require(number in numbers)
    *earlier, (value, condition) = cases[: numbers.index(number) + 1]
    tests = [each for _, each in earlier]
    require(all(e.type.kind is Kind.PROPOSITION and e.op != "otherwise" for e in tests))
    own = [] if condition.op == "otherwise" else [condition]
    require(all(each.type.kind is Kind.PROPOSITION for each in own))
    return Instance([*(Apply("not", each) for each in tests), *own], equal(piecewise, value))
