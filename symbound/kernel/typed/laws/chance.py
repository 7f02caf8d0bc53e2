"""Expectations, unions and independence."""

from __future__ import annotations

from symbound.kernel.typed.algebra import is_a_norm
from symbound.kernel.typed.laws.table import (
    Instance,
    apart,
    binder,
    dot,
    equal,
    has,
    law,
    le,
    length,
    like,
    minus,
    relation,
    require,
    squared,
    times,
)
from symbound.kernel.typed.quantities import AVERAGES, is_finite_sum, is_whole_range
from symbound.language.operators import INTERVALS
from symbound.language.trees import ONE, ZERO, Apply, Bind, Expr, Label, subtrees, with_args
from symbound.language.types import Kind


def subject_of(mean: Expr) -> Expr:
    require(mean.op == "E")
    return mean.args[0].args[0] if mean.args[0].op == "given" else mean.args[0]


def mean_like(mean: Expr, subject: Expr) -> Expr:
    """With the same condition and subscript."""
    require(mean.op == "E")
    if mean.args[0].op == "given":
        subject = Apply("given", subject, mean.args[0].args[1])
    return Apply("E", subject, *mean.args[1:])


@law("taking expectations", averages=True)
def monotone_mean(sign: Expr, mean: Expr, other: Expr) -> Instance:
    op, own = relation(sign, "<=", "<", "=="), subject_of(mean)
    require(op == "==" or (own.type.is_number and other.type.is_number))
    return Instance([Apply(op, own, other)], Apply(op, mean, mean_like(mean, other)))


@law("linearity")
def mean_inside(quantity: Expr, mean: Expr) -> Instance:
    """A trace, an inner product or a product, of which one factor is the mean of a matrix."""
    require(mean.op == "E" and len(mean.args) == 1 and mean.args[0].op != "given")
    require(not quantity.type.is_random and subject_of(mean).type.kind is Kind.MATRIX)

    def inside(part: Expr) -> Expr:
        if part == mean:
            return subject_of(mean)
        places = [n for n, each in enumerate(part.args) if mean in subtrees(each)]
        is_linear = part.op in ("mul", "trace", "transpose") or _is_plain_inner(part)
        require(is_linear and len(places) == 1)
        return with_args(part, [inside(e) if n in places else e for n, e in enumerate(part.args)])

    return Instance([], equal(quantity, Apply("E", inside(quantity))))


def _is_plain_inner(expr: Expr) -> bool:
    return expr.op == "inner" and len(expr.args) == 2


@law("the triangle inequality")
def triangle_for_means(mean: Expr, *kind: Expr) -> Instance:
    own = subject_of(mean)
    require(is_a_norm(kind) and (own.type.is_number or own.type.is_array))
    return Instance([], le(length(mean, *kind), mean_like(mean, length(own, *kind))))


@law("the Cauchy–Schwarz inequality")
def cauchy_schwarz_for_means(mean: Expr, other: Expr) -> Instance:
    own = subject_of(mean)
    require(own.type.is_number and other.type.is_number)
    squares = (mean_like(mean, squared(each)) for each in (own, other))
    return Instance([], le(squared(mean_like(mean, times(own, other))), times(*squares)))


@law("the union bound")
def union_bound(event: Expr) -> Instance:
    """At each outcome. For an intersection it bounds the complement."""
    own = binder(event, "Union", "exists", "Intersection", "forall")
    require(own.type.kind is Kind.PROPOSITION and not own.domain.type.is_random)
    whole: Expr = Apply("indicator", own)
    each: Expr = Apply("indicator", own.body)
    if own.op in ("Intersection", "forall"):
        whole, each = minus(ONE, whole), minus(ONE, each)
    total = like(own, each, "Sum")
    require(is_finite_sum(total) and own.domain.op not in ("everything", *INTERVALS))
    return Instance([], le(whole, total))


def is_function_of(expr: Expr, source: Expr) -> bool:
    """Whether all of its randomness comes from the source."""
    if expr == source or not expr.type.is_random:
        return True
    if expr.op == "E" and len(expr.args) == 1 and expr.args[0].op == "given":
        return is_function_of(expr.args[0].args[1], source)
    if not expr.args or expr.op in AVERAGES:
        return False
    if isinstance(expr, Bind) and expr.variable in source.free:
        return False  # there the same spelling stands for other members of the family
    return all(is_function_of(each, source) for each in expr.args)


def _independence(fact: Expr) -> Expr:
    require(fact.op == "is" and fact.args[0] in (Label("independent"), Label("iid")))
    return fact.args[1]


def _plain_mean(subject: Expr, subscripts: tuple[Expr, ...]) -> Expr:
    return Apply("E", subject, *subscripts)


@law("independence", averages=True)
def independent_factors(fact: Expr, left: Expr, right: Expr) -> Instance:
    joint = _independence(fact)
    require(joint.op == "tuple" and len(set(joint.args)) == len(joint.args))
    pairs = ((a, b) for a in joint.args for b in joint.args if a != b)
    require(any(is_function_of(left, a) and is_function_of(right, b) for a, b in pairs))
    means = (Apply("E", each) for each in (left, right))
    return Instance([fact], equal(Apply("E", dot(left, right)), dot(*means)))


def _of_independent_terms(fact: Expr, total: Expr, op: str) -> tuple[Bind, list[Expr]]:
    """The binder, if each of its terms depends on one member of the family alone."""
    family, own = binder(_independence(fact), "list"), apart(binder(total, op), fact)
    require(own.domain == family.domain and is_whole_range(own.domain))
    require(not own.domain.type.is_random)
    require(is_function_of(own.body, family.at(own.variable)))
    return own, [fact]


@law("independence", averages=True)
def independent_images(fact: Expr, members: Expr) -> Instance:
    family, own = binder(_independence(fact), "list"), apart(binder(members, "list"), fact)
    require(is_whole_range(own.domain) and not own.domain.type.is_random)
    require(own.variable.type == family.variable.type)
    require(is_function_of(own.body, family.at(own.variable)))
    inside = like(own, Apply("in", own.variable, family.domain), "forall")
    return Instance(
        [fact] if own.domain == family.domain else [fact, inside], has("independent", own)
    )


@law("independence", averages=True)
def variance_of_sum(fact: Expr, total: Expr, *subscripts: Expr) -> Instance:
    own, conditions = _of_independent_terms(fact, total, "Sum")
    require(own.type.is_number or own.type.kind is Kind.VECTOR)
    _require_all_averaged(fact, subscripts)

    def spread(value: Expr) -> Expr:
        mean = _plain_mean(value, subscripts)
        return minus(_plain_mean(dot(value, value), subscripts), dot(mean, mean))

    return Instance(conditions, equal(spread(own), like(own, spread(own.body))))


@law("independence", averages=True)
def mean_of_product(fact: Expr, product: Expr, *subscripts: Expr) -> Instance:
    own, conditions = _of_independent_terms(fact, product, "Product")
    require(own.type.is_number)
    _require_all_averaged(fact, subscripts)
    means = like(own, _plain_mean(own.body, subscripts))
    return Instance(conditions, equal(_plain_mean(own, subscripts), means))


def _require_all_averaged(fact: Expr, subscripts: tuple[Expr, ...]) -> None:
    """A subscript must name the family, and so cannot leave some of it fixed."""
    names = {each.name for each in fact.free if each.type.is_random}
    stems = {each.partition("_")[0] for each in names}
    require(len(subscripts) <= 1)
    require(all(each.op == "variable" and repr(each) in names | stems for each in subscripts))


@law("the law of a Rademacher sign")
def rademacher(sign: Expr, *subscripts: Expr) -> Instance:
    fact = has("rademacher", sign)
    require(sign.type.is_number and sign.type.is_random)
    _require_all_averaged(fact, subscripts)
    values = (
        equal(squared(sign), ONE),
        equal(length(sign), ONE),
        le(sign, ONE),
        le(Apply("neg", ONE), sign),
    )
    return Instance([fact], Apply("and", equal(_plain_mean(sign, subscripts), ZERO), *values))


@law("taking out what is known", averages=True)
def known_factor(mean: Expr, factor: Expr, source: Expr) -> Instance:
    own = subject_of(mean)
    require(mean.args[0].op == "given" and factor.type.is_number and is_function_of(factor, source))
    condition = mean.args[0].args[1]
    require(not any(each.type.kind is Kind.PROPOSITION for each in subtrees(condition)))
    known = [] if source == condition else [has("measurable", source, condition)]
    return Instance(known, equal(mean_like(mean, times(factor, own)), times(factor, mean)))
