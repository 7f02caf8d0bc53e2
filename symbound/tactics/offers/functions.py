"""The properties of functions, at the points that occur."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, permutations, product

from symbound.kernel.typed.laws.chance import mean_like, subject_of
from symbound.kernel.typed.laws.functions import slope
from symbound.kernel.typed.laws.table import dot, length, minus
from symbound.kernel.typed.rules import Use
from symbound.language.trees import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    head_of,
    joined,
    parts_of,
    rewritten,
    subtrees,
)
from symbound.models.blueprint import core_of
from symbound.tactics.instances import ground_terms, instances
from symbound.tactics.offers.pool import Pool, size_of, use

_MOST_POINTS = 4
_SLOPES = ("gradient", "prime")
_TANGENT_LAWS = {
    "convex": "convex",
    "concave": "concave",
    "strongly convex": "strongly_convex",
    "smooth": "smooth",
}
_CURVED = ("exp", "log", "sqrt", "pow", "div", "Abs", "cosh", "call")


def offers(pool: Pool) -> Iterator[Use]:
    yield from _optimality(pool)
    for fact in pool.properties(*_TANGENT_LAWS):
        yield from _tangents(pool, fact)
    for fact in pool.properties("lipschitz"):
        yield from (
            use("lipschitz", fact, *e) for e in combinations(_points(pool, fact.args[1]), 2)
        )
        yield from (use("bounded_gradient", fact, e) for e in _sloped(pool, fact.args[1]))
    for fact in pool.properties("nondecreasing", "nonincreasing"):
        yield from (use("monotone", fact, *e) for e in permutations(_points(pool, fact.args[1]), 2))
    for fact in pool.properties("subgradient"):
        yield from (use("subgradient", fact, each) for each in _points(pool, fact.args[2]))
    ranges = (e for e in pool.known.facts if e.op == "in" and e.args[1].op == "functions")
    for fact in (*pool.properties("nonnegative function", "positive function"), *ranges):
        yield from (
            use("function_range", fact, e) for e in pool.of("call") if e.args[0] in fact.args
        )
    yield from _sets(pool)
    yield from _along_segments(pool)
    yield from _jensen(pool)


def moduli(pool: Pool) -> Iterator[Use]:
    letters = pool.claim.free.union(*(each.free for each in pool.near_facts[:4]))
    for curved, smooth in product(pool.properties("strongly convex"), pool.properties("smooth")):
        if not letters.isdisjoint(curved.args[2].free | smooth.args[2].free):
            yield use("condition_number", curved, smooth)


def derivatives(pool: Pool) -> Iterator[Use]:
    definitions = [e for e in pool.known.facts if e.op == "forall" and core_of(e).op == "=="]
    for slope_ in (e for e in pool.of("call") if len(e.args) == 2 and e.args[0].op in _SLOPES):
        function, point = slope_.args
        while function.op in _SLOPES:
            function = function.args[0]
        for fact in (each for each in definitions if head_of(function) in each.free):
            for values in instances(fact, ground_terms([Apply("call", function, point)])):
                yield use("differentiate", fact, slope_, *(e for e in values if e != point))


def _applied(pool: Pool, *functions: Expr) -> list[Expr]:
    calls = (each for each in pool.of("call") if len(each.args) == 2 and each.args[0] in functions)
    return pool.distinct([each.args[1] for each in calls])[:_MOST_POINTS]


def _sloped(pool: Pool, function: Expr) -> list[Expr]:
    return _applied(pool, Apply("gradient", function), Apply("prime", function))


def _points(pool: Pool, function: Expr) -> list[Expr]:
    return pool.distinct([*_applied(pool, function), *_sloped(pool, function)])[:_MOST_POINTS]


def _minimisers(pool: Pool, function: Expr) -> list[Expr]:
    return [each for each in pool.properties("minimiser") if each.args[2] == function]


def _tangents(pool: Pool, fact: Expr) -> Iterator[Use]:
    function, name = fact.args[1], repr(fact.args[0]).removesuffix(" on")
    optima = _minimisers(pool, function)
    best = [each.args[1] for each in optima]
    points = pool.distinct([*_points(pool, function), *best])
    mixed = [each for each in points if pool.normal(each).op == "add"]
    sloped = _sloped(pool, function)
    for x in pool.distinct([*(sloped or mixed), *best]):
        yield from (
            use(_TANGENT_LAWS[name], fact, x, y) for y in points if pool.normal(y) != pool.normal(x)
        )
    if name != "smooth":
        return
    for x in sloped:
        yield from (use("gradient_by_gap", fact, each, x) for each in optima)
    for x, y in permutations(sloped, 2):
        change = minus(slope(function, x), slope(function, y))
        if pool.occurs(dot(change, change)) or pool.occurs(length(change)):
            yield use("cocoercive", fact, x, y)
        if repr(x) < repr(y):
            yield use("lipschitz_gradient", fact, x, y)


def _members(pool: Pool, among: Expr) -> list[Expr]:
    return [each.args[0] for each in pool.known.facts if each.op == "in" and each.args[1] == among][
        :_MOST_POINTS
    ]


def _optimality(pool: Pool) -> Iterator[Use]:
    for fact in pool.properties("minimiser", "maximiser", "minimiser over", "maximiser over"):
        best, function, *among = fact.args[1:]
        alike = [e for e in pool.terms if e.type == best.type and e.op in ("variable", "member")]
        points = _members(pool, among[0]) if among else _points(pool, function) or alike
        yield from (use("optimal", fact, each) for each in points[:_MOST_POINTS])
        for regularity in [
            e for e in pool.properties("smooth", "differentiable") if e.args[1] == function
        ][:1]:
            yield use("stationary", fact, regularity)
            yield from (use("variational", fact, regularity, each) for each in points if among)
    for fact in (
        e for e in pool.known.facts if e.op in ("==", "in") and e.args[1].op in ("argmin", "argmax")
    ):
        alike = [
            e for e in pool.terms if e.type == fact.args[0].type and e.op in ("variable", "member")
        ]
        yield from (use("optimiser", fact, e) for e in alike[:_MOST_POINTS] if e != fact.args[0])
        if pool.of("gradient", "inner"):
            others = (e for e in _members(pool, fact.args[1].args[0]) or alike if e != fact.args[0])
            yield from (use("first_order", fact, each) for each in islice(others, _MOST_POINTS))


def _along_segments(pool: Pool) -> Iterator[Use]:
    for integral in pool.of("Integral"):
        slopes = (each.args[0] for each in subtrees(integral) if each.op in _SLOPES)
        for function in dict.fromkeys(slopes):
            ends = permutations(_applied(pool, function), 2)
            yield from (use("along_segment", integral, function, *each) for each in ends)


def segments(pool: Pool) -> Iterator[Use]:
    """For the claim that a combination of two members of a set is in it too."""
    point, among = pool.claim.args
    members = [each for each in _members(pool, among) if each in subtrees(point)]
    for x, y in combinations(members, 2):
        yield use("segment", point, among, x, y, rewritten(point, partial(_at_ends, x, y)))


def _at_ends(x: Expr, y: Expr, part: Expr) -> Expr:
    return ONE if part == x else ZERO if part == y else part


def _sets(pool: Pool) -> Iterator[Use]:
    for nearest in pool.distinct(pool.of("projection")):
        yield use("projected", nearest)
        yield from (use("projection", nearest, each) for each in _members(pool, nearest.args[1]))
    for fact in pool.properties("diameter at most"):
        pairs = combinations(_members(pool, fact.args[1]), 2)
        yield from (
            use("diameter", fact, *e)
            for e in pairs
            if pool.occurs(dot(minus(*e), minus(*e))) or pool.occurs(length(minus(*e)))
        )


def _jensen(pool: Pool) -> Iterator[Use]:
    outside = {each.op for each in pool.written}
    for mean in (each for each in pool.written if each.op == "E"):
        subject = subject_of(mean)
        is_applied = subject.op in _CURVED and subject.op in outside
        if is_applied and (subject.op != "pow" or pool.occurs(mean_like(mean, subject.args[0]))):
            yield use("jensen_for_means", mean)
    for total in (each for each in pool.written if isinstance(each, Bind) and each.op == "Sum"):
        factors = parts_of("mul", total.body)
        for place, outer in enumerate(factors):
            if (
                outer.op not in _CURVED
                or total.variable not in outer.free
                or not _stands_outside(pool, outer, total)
            ):
                continue
            rest = [*factors[:place], *factors[place + 1 :]]
            weight = joined("mul", rest) if rest else Apply("div", ONE, size_of(total.domain))
            parts = (Bind("Sum", total.variable, total.domain, each) for each in (outer, weight))
            convex = (e for e in pool.properties("convex") if e.args[1:2] == outer.args[:1])
            yield use("jensen_for_sums", *parts, *[e for e in convex if len(e.args) > 2][:1])


def _stands_outside(pool: Pool, outer: Expr, total: Bind) -> bool:
    """Whether the same function is applied to a sum."""
    alike = (
        e
        for e in pool.written
        if e.op == outer.op and (e.op != "call" or e.args[0] == outer.args[0])
    )
    return any(
        part.op == "Sum" and part.args[0] == total.domain for e in alike for part in subtrees(e)
    )
