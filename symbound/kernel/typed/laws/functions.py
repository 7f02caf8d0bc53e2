"""Convex, smooth and Lipschitz functions, minimisers and projections.

Each law takes the fact that states the property. Where a convex function has no gradient, its
gradient stands for a subgradient.
"""

from __future__ import annotations

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.laws.chance import mean_like, subject_of
from symbound.kernel.typed.laws.norms import FROBENIUS
from symbound.kernel.typed.laws.table import (
    TWO,
    Instance,
    apart,
    binder,
    dot,
    equal,
    half,
    has,
    law,
    le,
    length,
    like,
    minus,
    plus,
    require,
    size_at_most,
    squared,
    throughout,
    times,
)
from symbound.kernel.typed.logic import membership
from symbound.kernel.typed.quantities import is_finite_sum, keeps_its_meaning
from symbound.language.operators import INTERVALS
from symbound.language.trees import ONE, ZERO, Apply, Bind, Expr, Literal
from symbound.language.types import Kind


def value(function: Expr, point: Expr) -> Expr:
    found: Expr = Apply("call", function, point)
    if isinstance(function, Bind) and function.op == "function":
        require(keeps_its_meaning(function, point))
        require(function.domain.op == "unstated" or not membership(point, function.domain))
        found = function.at(point)
    require(found.type.is_number)
    return found


def slope(function: Expr, point: Expr) -> Expr:
    require(point.type.is_number or point.type.kind is Kind.VECTOR)
    require(function.type.kind is Kind.FUNCTION and function.op != "function")
    return Apply("call", Apply("prime" if point.type.is_number else "gradient", function), point)


def _stated(
    fact: Expr, name: str, arity: int, *points: Expr
) -> tuple[list[Expr], tuple[Expr, ...]]:
    """The conditions for the property to hold at the points; then its subject and its arguments."""
    require(fact.op == "is" and len({each.type.is_number for each in points}) <= 1)
    label, parts = repr(fact.args[0]), fact.args[1:]
    if label == f"{name} on" and len(parts) == arity + 2:
        return [fact, *(Apply("in", each, parts[-1]) for each in points)], parts[:-1]
    require(label == name and len(parts) == arity + 1)
    return [fact], parts


def is_convex_set(among: Expr) -> list[Expr]:
    is_evident = among.op in (*INTERVALS, "reals", "vectors")
    return [] if is_evident else [has("convex set", among)]


def _distance(x: Expr, y: Expr) -> Expr:
    """The Euclidean one, which for matrices is not the plain norm."""
    return length(minus(x, y), *([FROBENIUS] if x.type.kind is Kind.MATRIX else []))


def _require_real(best: Expr) -> None:
    """An optimiser that is an integer may be the best of the integers alone."""
    require(best.type.kind is not Kind.INTEGER or not best.free)


def _above_tangent(function: Expr, x: Expr, y: Expr) -> Expr:
    return minus(value(function, y), plus(value(function, x), dot(slope(function, x), minus(y, x))))


def _bowl(constant: Expr, x: Expr, y: Expr) -> Expr:
    return half(times(constant, squared(length(minus(y, x)))))


@law("convexity")
def convex(fact: Expr, x: Expr, y: Expr) -> Instance:
    conditions, (f,) = _stated(fact, "convex", 0, x, y)
    return Instance(conditions, le(ZERO, _above_tangent(f, x, y)))


@law("concavity")
def concave(fact: Expr, x: Expr, y: Expr) -> Instance:
    conditions, (f,) = _stated(fact, "concave", 0, x, y)
    return Instance(conditions, le(_above_tangent(f, x, y), ZERO))


@law("strong convexity")
def strongly_convex(fact: Expr, x: Expr, y: Expr) -> Instance:
    conditions, (f, mu) = _stated(fact, "strongly convex", 1, x, y)
    return Instance(conditions, le(_bowl(mu, x, y), _above_tangent(f, x, y)))


@law("smoothness")
def smooth(fact: Expr, x: Expr, y: Expr) -> Instance:
    conditions, (f, constant) = _stated(fact, "smooth", 1, x, y)
    if conditions != [fact]:  # the bound comes from the segment between the points
        conditions += is_convex_set(fact.args[-1])
    return Instance(conditions, size_at_most(_above_tangent(f, x, y), _bowl(constant, x, y)))


@law("smoothness")
def lipschitz_gradient(fact: Expr, x: Expr, y: Expr) -> Instance:
    conditions, (f, constant) = _stated(fact, "smooth", 1, x, y)
    change = length(minus(slope(f, x), slope(f, y)))
    return Instance(conditions, le(change, times(constant, length(minus(x, y)))))


@law("convexity and smoothness")
def cocoercive(fact: Expr, x: Expr, y: Expr) -> Instance:
    conditions, (f, constant) = _stated(fact, "smooth", 1, x, y)
    require(conditions == [fact])
    change = squared(length(minus(slope(f, x), slope(f, y))))
    return Instance(
        [fact, has("convex", f)], le(change, times(TWO, constant, _above_tangent(f, x, y)))
    )


@law("strong convexity and smoothness")
def condition_number(curved: Expr, fact: Expr) -> Instance:
    _, (f, mu) = _stated(curved, "strongly convex", 1)
    _, (function, constant) = _stated(fact, "smooth", 1)
    is_everywhere = len(curved.args) == len(fact.args) == 3  # a set may have one point only
    require(f == function and is_everywhere)
    return Instance([curved, fact], le(mu, constant))


@law("the Lipschitz property")
def lipschitz(fact: Expr, x: Expr, y: Expr) -> Instance:
    conditions, (f, constant) = _stated(fact, "lipschitz", 1, x, y)
    change = minus(Apply("call", f, x), Apply("call", f, y))
    bound = times(constant, _distance(x, y))
    return Instance(
        conditions,
        size_at_most(change, bound) if change.type.is_number else le(length(change), bound),
    )


@law("the Lipschitz property")
def bounded_gradient(fact: Expr, x: Expr) -> Instance:
    conditions, (f, constant) = _stated(fact, "lipschitz", 1, x)
    require(conditions == [fact] and value(f, x))
    return Instance(conditions, le(length(slope(f, x)), constant))


@law("monotonicity")
def monotone(fact: Expr, x: Expr, y: Expr) -> Instance:
    is_rising = repr(fact.args[0] if fact.args else fact).startswith("nondecreasing")
    conditions, (f,) = _stated(fact, "nondecreasing" if is_rising else "nonincreasing", 0, x, y)
    require(x.type.is_number)
    low, high = (x, y) if is_rising else (y, x)
    return Instance([*conditions, le(x, y)], le(value(f, low), value(f, high)))


@law("the range of the function")
def function_range(fact: Expr, application: Expr) -> Instance:
    require(application.op == "call" and fact.op in ("is", "in"))
    function, points = application.args[0], application.args[1:]
    if fact.op == "in":  # whoever applies it does so within its domain
        require(fact.args[0] == function and fact.args[1].op == "functions")
        return Instance([fact], Apply("in", application, fact.args[1].args[1]))
    is_strict = repr(fact.args[0]).startswith("positive")
    conditions, (f,) = _stated(
        fact, f"{'positive' if is_strict else 'nonnegative'} function", 0, *points
    )
    require(f == function and application.type.is_number)
    return Instance(conditions, Apply("<" if is_strict else "<=", ZERO, application))


@law("optimality")
def optimal(fact: Expr, point: Expr) -> Instance:
    require(fact.op == "is" and len(fact.args) >= 3)
    name, (best, f, *among) = repr(fact.args[0]), fact.args[1:]
    require(name.removesuffix(" over") in ("minimiser", "maximiser"))
    require(len(among) == name.endswith(" over") and best.type.is_number == point.type.is_number)
    if not among and point.type.kind is not Kind.INTEGER:
        _require_real(best)
    ordered = (best, point) if name.startswith("min") else (point, best)
    conclusion = Apply(
        "and", le(*(value(f, e) for e in ordered)), *(Apply("in", best, e) for e in among)
    )
    return Instance([fact, *(Apply("in", point, each) for each in among)], conclusion)


@law("first-order optimality")
def stationary(fact: Expr, regularity: Expr) -> Instance:
    _, (best, f) = _stated(fact, "minimiser", 1)
    _require_real(best)
    require(regularity.op == "is" and regularity.args[1] == f)
    require(repr(regularity.args[0]) in ("smooth", "differentiable"))
    return Instance([fact, regularity], equal(slope(f, best), ZERO))


@law("first-order optimality")
def variational(fact: Expr, regularity: Expr, point: Expr) -> Instance:
    _, (best, f, among) = _stated(fact, "minimiser over", 2)
    require(regularity.op == "is" and regularity.args[1] == f)
    name = repr(regularity.args[0])
    require(name.removesuffix(" on") in ("smooth", "differentiable"))
    require(not name.endswith(" on") or regularity.args[-1] == among)
    conditions = [fact, regularity, *is_convex_set(among), Apply("in", point, among)]
    return Instance(conditions, le(ZERO, dot(slope(f, best), minus(point, best))))


@law("smoothness and optimality")
def gradient_by_gap(fact: Expr, optimality: Expr, x: Expr) -> Instance:
    conditions, (f, constant) = _stated(fact, "smooth", 1, x)
    _, (best, function) = _stated(optimality, "minimiser", 1)
    require(conditions == [fact] and function == f)
    _require_real(best)
    gap = minus(value(f, x), value(f, best))
    return Instance([fact, optimality], le(squared(length(slope(f, x))), times(TWO, constant, gap)))


@law("the subgradient inequality")
def subgradient(fact: Expr, y: Expr) -> Instance:
    conditions, (g, f, x) = _stated(fact, "subgradient", 2, y)
    return Instance(conditions, le(plus(value(f, x), dot(g, minus(y, x))), value(f, y)))


@law("the bound on the diameter")
def diameter(fact: Expr, x: Expr, y: Expr) -> Instance:
    _, (among, bound) = _stated(fact, "diameter at most", 1)
    distance = length(minus(x, y))
    inside = (Apply("in", each, among) for each in (x, y))
    return Instance(
        [fact, *inside], Apply("and", le(distance, bound), le(squared(distance), squared(bound)))
    )


@law("the convexity of the set")
def segment(point: Expr, among: Expr, x: Expr, y: Expr, weight: Expr) -> Instance:
    require(weight.type.is_number and len({e.type.is_number for e in (point, x, y)}) == 1)
    is_between = equal(point, plus(times(weight, x), times(minus(ONE, weight), y)))
    conditions = [*is_convex_set(among), *(Apply("in", each, among) for each in (x, y))]
    conditions += [le(ZERO, weight), le(weight, ONE), is_between]
    return Instance(conditions, Apply("in", point, among))


@law("the property of the projection")
def projection(nearest: Expr, member: Expr) -> Instance:
    require(nearest.op == "projection")
    point, onto = nearest.args
    require(minus(point, member).type.is_number or minus(point, member).type.is_array)
    before, after = _distance(point, member), _distance(nearest, member)
    obtuse = le(dot(minus(point, nearest), minus(member, nearest)), ZERO)
    found = Apply("and", le(squared(after), squared(before)), le(after, before), obtuse)
    return Instance([*is_convex_set(onto), Apply("in", member, onto)], found)


@law("the property of the projection")
def projected(nearest: Expr) -> Instance:
    require(nearest.op == "projection")
    return Instance([], Apply("in", nearest, nearest.args[1]))


@law("Jensen's inequality", averages=True)
def jensen_for_means(mean: Expr) -> Instance:
    """`mean` is that of a convex or concave function of something."""
    outer = subject_of(mean)
    place, conditions, is_convex = _curved(outer)
    inner = _with(outer, place, mean_like(mean, outer.args[place]))
    return Instance(conditions, le(inner, mean) if is_convex else le(mean, inner))


@law("Jensen's inequality")
def jensen_for_sums(total: Expr, weights: Expr, *on_a_set: Expr) -> Instance:
    """`total` sums a convex or concave function of something, and `weights` sums the weights.

    A last term is the fact that the function is convex on a set.
    """
    own, shares = apart(binder(total, "Sum"), weights, *on_a_set), binder(weights, "Sum")
    require(is_finite_sum(own) and own.domain == shares.domain and shares.type.is_number)
    require(own.variable.type == shares.variable.type)
    outer, weight = own.body, shares.at(own.variable)
    place, conditions, is_convex = _curved(outer)
    for fact in on_a_set:
        conditions, (f,) = _stated(fact, "convex", 0, outer.args[place])
        require(outer.op == "call" and outer.args[0] == f)
    require(all(own.variable not in e.free for n, e in enumerate(outer.args) if n != place))
    mean, inner = (
        like(own, times(weight, outer)),
        _with(outer, place, like(own, times(weight, outer.args[place]))),
    )
    conditions = [throughout(own, e) if own.variable in e.free else e for e in conditions]
    conditions += [equal(shares, ONE), throughout(own, le(ZERO, weight))]
    return Instance(conditions, le(inner, mean) if is_convex else le(mean, inner))


def _with(expr: Expr, place: int, part: Expr) -> Expr:
    return Apply(expr.op, *expr.args[:place], part, *expr.args[place + 1 :])


def _curved(expr: Expr) -> tuple[int, list[Expr], bool]:
    """The place of its argument, the conditions on that, and whether it is convex or concave."""
    require(expr.type.is_number)
    match expr:
        case Apply("exp" | "cosh" | "Abs", (inner,)) if inner.type.is_number:
            return 0, [], True
        case Apply("log", (inner,)):
            return 0, [Apply("<", ZERO, inner)], False
        case Apply("sqrt", (inner,)):
            return 0, [le(ZERO, inner)], False
        case Apply("div", (Literal(top), inner)) if top > 0:
            return 1, [Apply("<", ZERO, inner)], True
        case Apply("pow", (inner, Literal(exponent))) if exponent > 0:
            return 0, [] if exponent % 2 == 0 else [le(ZERO, inner)], exponent >= 1
        case Apply("call", (function, _)) if not function.type.is_random:
            return 1, [has("convex", function)], True
    raise Rejected("the function is not known to be convex or concave")


@law("equal arguments")
def congruence(left: Expr, right: Expr) -> Instance:
    require(left.op == right.op and len(left.args) == len(right.args))
    require(left.op in ("call", "member", "norm", "inner", "entry", "trace", "det", "divergence"))
    pairs = [pair for pair in zip(left.args, right.args, strict=True) if pair[0] != pair[1]]
    require(all(e.type.is_number or e.type.is_array for pair in pairs for e in pair))
    return Instance([equal(*each) for each in pairs], equal(left, right))
