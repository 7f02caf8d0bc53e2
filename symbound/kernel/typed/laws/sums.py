"""Comparing, splitting and exchanging sums."""

from __future__ import annotations

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.algebra import is_a_norm
from symbound.kernel.typed.binding import body_at
from symbound.kernel.typed.laws.table import (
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
    next_to,
    plus,
    relation,
    require,
    squared,
    throughout,
    times,
)
from symbound.kernel.typed.quantities import is_finite_sum, is_proper_integral, is_whole_range
from symbound.language.trees import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Literal,
    Variable,
    fresh,
)
from symbound.language.types import INTEGER, Kind

_MONOTONE = ("Sum", "Integral", "sup", "inf", "max", "min", "mean")
_INDEX = Variable("i", INTEGER)


def is_nonempty(domain: Expr) -> Expr:
    return le(*domain.args) if is_whole_range(domain) else has("nonempty", domain)


def exists(own: Bind) -> list[Expr]:
    """The conditions under which it is a real number."""
    if is_finite_sum(own) or (own.op == "Product" and is_whole_range(own.domain)):
        return []
    if is_proper_integral(own):
        return []
    if own.op in ("sup", "inf", "max", "min") and is_whole_range(own.domain):
        return [is_nonempty(own.domain)]
    return [has("a real number", own)]


def _finite(total: Expr) -> Bind:
    require(is_finite_sum(total))
    return binder(total, "Sum")


def _ranged(total: Expr, *ops: str) -> tuple[Bind, Expr, Expr]:
    own = binder(total, *ops)
    require(is_whole_range(own.domain))
    return own, own.domain.args[0], own.domain.args[1]


def _over(own: Bind, low: Expr, high: Expr) -> Bind:
    return Bind(own.op, own.variable, Apply("range", low, high), own.body)


@law("comparing term by term")
def termwise(sign: Expr, left: Expr, right: Expr) -> Instance:
    op = relation(sign, "<=", "<", "==")
    one = apart(binder(left, *_MONOTONE, "Product"), right)
    other = binder(right, one.op)
    require(one.domain == other.domain and one.variable.type == other.variable.type)
    require(op == "==" or (one.type.is_number and other.type.is_number))
    conditions, domain = [*exists(binder(left, one.op)), *exists(other)], one.domain
    if op == "<":
        require(is_finite_sum(one))
        conditions.append(is_nonempty(domain))
    if one.op == "Product" and op != "==":
        conditions.append(throughout(one, le(ZERO, one.body)))
    if one.op == "Integral" and domain.op == "between":
        low, high = domain.args
        if low != MINUS_INFINITY and high != INFINITY:
            conditions.append(le(low, high))
        domain = Apply("()", low, high)
    compared = Apply(op, one.body, other.at(one.variable))
    general = Bind("forall", one.variable, domain, compared)
    return Instance([*conditions, general], Apply(op, left, right))


@law("splitting the range")
def split(total: Expr, middle: Expr) -> Instance:
    own, low, high = _ranged(total, "Sum", "Product")
    require(middle.type.kind is Kind.INTEGER and (own.op == "Sum" or own.type.is_number))
    pieces = (_over(own, low, middle), _over(own, next_to(middle), high))
    whole = plus(*pieces) if own.op == "Sum" else times(*pieces)
    return Instance([le(low, next_to(middle)), le(middle, high)], equal(own, whole))


@law("reversing the order of summation")
def reverse(total: Expr) -> Instance:
    own, low, high = _ranged(total, "Sum")
    require(not own.domain.type.is_random)  # an expectation in the body would capture its ends
    own = apart(own, low, high)
    return Instance([], equal(own, like(own, own.at(minus(plus(low, high), own.variable)))))


@law("exchanging the sums")
def exchange(total: Expr) -> Instance:
    """Over the pairs with low <= s <= t + gap and t <= high."""
    outer, low, high = _ranged(total, "Sum")
    outer = apart(outer, low, high)
    t = outer.variable
    inner, start, end = _ranged(outer.body, "Sum")
    inner = apart(inner, t, low, high, start)
    s = inner.variable
    require(start == low and end in (t, minus(t, ONE)))
    first, last = (s, high) if end == t else (next_to(s), minus(high, ONE))
    swapped = Bind("Sum", t, Apply("range", first, high), inner.body)
    return Instance([], equal(total, Bind("Sum", s, Apply("range", low, last), swapped)))


@law("keeping one term of the sum")
def one_term(total: Expr, index: Expr) -> Instance:
    own = _finite(total)
    conditions, term = body_at(own, index)
    return Instance([*conditions, throughout(own, le(ZERO, own.body))], le(term, own))


@law("adding nonnegative terms")
def more_terms(total: Expr, wider: Expr) -> Instance:
    own = apart(_finite(total), wider)
    larger = _finite(Bind("Sum", own.variable, wider, own.body))
    inside = throughout(own, Apply("in", own.variable, wider))
    return Instance([inside, throughout(larger, le(ZERO, own.body))], le(own, larger))


@law("the triangle inequality")
def triangle_for_sums(total: Expr, *kind: Expr) -> Instance:
    own = apart(_finite(total), *kind)
    require(is_a_norm(kind) and (own.type.is_number or own.type.is_array))
    return Instance([], le(length(own, *kind), like(own, length(own.body, *kind))))


@law("the linearity of the integral")
def sum_of_integrals(left: Expr, right: Expr) -> Instance:
    """Of series too."""
    one = apart(binder(left, "Integral", "Sum"), right)
    other = binder(right, one.op)
    require(one.domain == other.domain and one.variable.type == other.variable.type)
    require(one.type.is_number and other.type.is_number)
    whole = like(one, plus(one.body, other.at(one.variable)))
    conditions = [*exists(binder(left, one.op)), *exists(other)]
    return Instance(conditions, Apply("and", equal(plus(left, right), whole), *exists(whole)))


@law("the Cauchy–Schwarz inequality")
def cauchy_schwarz_for_sums(left: Expr, right: Expr) -> Instance:
    one, other = apart(_finite(left), right), _finite(right)
    require(one.domain == other.domain and one.variable.type == other.variable.type)
    require(one.type.is_number and other.type.is_number)
    f, g = one.body, other.at(one.variable)
    squares = (like(one, squared(each)) for each in (f, g))
    return Instance([], le(squared(like(one, times(f, g))), times(*squares)))


@law("counting")
def nonempty_size(domain: Expr) -> Instance:
    require(domain.type.kind is Kind.SET and not domain.type.is_random)
    return Instance([has("nonempty", domain), has("finite", domain)], le(ONE, Apply("Abs", domain)))


@law("taking the logarithm of the product")
def product_as_sum(product: Expr) -> Instance:
    own, _, _ = _ranged(product, "Product")
    require(own.type.is_number)
    logarithms = like(own, Apply("log", own.body), "Sum")
    return Instance(
        [throughout(own, Apply("<", ZERO, own.body))], equal(own, Apply("exp", logarithms))
    )


@law("writing out the coordinates")
def coordinates(quantity: Expr, member: Expr, dimension: Expr) -> Instance:
    """`member` is a vector in the quantity whose dimension is that of the whole."""
    vectors = [each for each in quantity.args if each.type.kind is Kind.VECTOR]
    i = fresh(_INDEX, quantity.names | dimension.names)
    entries = [Apply("entry", each, i) for each in vectors]
    domain = Apply("range", ONE, dimension)
    require(is_whole_range(domain) and any(member in of_one_size(each) for each in vectors))
    require(bool(member.free))  # the vector of ones has every dimension
    match quantity.op, quantity.args[1:]:
        case "inner", (_,) if len(vectors) == 2:
            value: Expr = Bind("Sum", i, domain, times(*entries))
        case "norm", () | (Literal(2),):
            quantity, value = times(quantity, quantity), Bind("Sum", i, domain, squared(entries[0]))
        case "norm", (Literal(1),):
            value = Bind("Sum", i, domain, length(entries[0]))
        case "norm", (Apply("oo"),):
            value = Bind("max", i, domain, length(entries[0]))
        case _:
            raise Rejected("that has no formula in coordinates")
    return Instance([Apply("in", member, Apply("vectors", dimension))], equal(quantity, value))


def of_one_size(vector: Expr) -> list[Expr]:
    """The vector, and those that it is made of entry by entry."""
    parts = [each for each in vector.args if each.type.is_array]
    is_scaled = vector.op in ("mul", "div") and len(parts) == 1
    if vector.op not in ("add", "neg", "hadamard") and not is_scaled:
        return [vector]
    return [
        vector,
        *(e for each in parts if each.type.kind is Kind.VECTOR for e in of_one_size(each)),
    ]


@law("writing out the coordinates")
def form_in_coordinates(left: Expr, matrix: Expr, right: Expr, dimension: Expr) -> Instance:
    kinds = [each.type.kind for each in (left, matrix, right)]
    domain = Apply("range", ONE, dimension)
    require(kinds == [Kind.VECTOR, Kind.MATRIX, Kind.VECTOR] and is_whole_range(domain))
    form = Apply("inner", left, times(matrix, right))
    i = fresh(_INDEX, form.names | dimension.names)
    j = fresh(_INDEX, form.names | dimension.names | i.names)
    term = times(Apply("entry", left, i), Apply("entry", matrix, i, j), Apply("entry", right, j))
    inside = [Apply("in", each, Apply("vectors", dimension)) for each in (left, right)]
    return Instance(inside, equal(form, Bind("Sum", i, domain, Bind("Sum", j, domain, term))))


@law("what is known of the entries")
def entry_sign(fact: Expr, entry: Expr) -> Instance:
    require(fact.op == "is" and entry.op == "entry" and fact.args[1:] == entry.args[:1])
    name = repr(fact.args[0])
    require(name in ("positive entries", "nonnegative entries", "probability vector"))
    signed = Apply("<" if name == "positive entries" else "<=", ZERO, entry)
    return Instance([fact], Apply("and", signed, le(entry, ONE)) if name[:2] == "pr" else signed)


@law("the probabilities add up to 1")
def total_probability(vector: Expr, dimension: Expr) -> Instance:
    i, domain = fresh(_INDEX, vector.names | dimension.names), Apply("range", ONE, dimension)
    require(vector.type.kind is Kind.VECTOR and is_whole_range(domain))
    conditions = [
        has("probability vector", vector),
        Apply("in", vector, Apply("vectors", dimension)),
    ]
    return Instance(conditions, equal(Bind("Sum", i, domain, Apply("entry", vector, i)), ONE))
