"""Facts about random values taken in expectation, and the laws of independence."""

from __future__ import annotations

from collections.abc import Iterator

from symbound.kernel.typed.laws.chance import mean_like, subject_of
from symbound.kernel.typed.laws.extrema import EXTREMA
from symbound.kernel.typed.laws.table import like, squared, times
from symbound.kernel.typed.quantities import AVERAGES
from symbound.kernel.typed.rules import Use
from symbound.language.trees import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    joined,
    parts_of,
    rewritten,
    subtrees,
)
from symbound.language.types import Kind
from symbound.tactics.offers.pool import Pool, use
from symbound.tactics.offers.sums import factorings

_MOST_MEANS = 6
_ORDERED = {"<=": 1, "<": 1, "==": 1, ">=": -1, ">": -1}


def offers(pool: Pool) -> Iterator[Use]:
    for fact in pool.properties("rademacher"):
        yield from (use("rademacher", fact.args[1], *each) for each in _subscripts(pool))
        curved = (
            each
            for each in pool.goal
            if each.op == "E" and each.args[0].op not in ("member", "mul")
        )
        yield from (use("mean_over_sign", each, fact.args[1]) for each in curved)
    if pool.known.is_local or not pool.of(*AVERAGES):
        return
    means = [each for each in dict.fromkeys((*pool.goal, *pool.written)) if each.op == "E"]
    means = [each for each in pool.distinct(means) if each.type.is_number][:_MOST_MEANS]
    yield from (use("tail_integral", each) for each in pool.of("Integral"))
    yield from _in_expectation(pool)
    for mean in (each for each in pool.of("E") if each.type.kind is Kind.MATRIX):
        holders = (each for each in pool.of("inner", "trace") if mean in subtrees(each))
        yield from (use("mean_inside", each, mean) for each in holders)
    yield from _second_moments(pool, means)
    for mean in means:
        yield use("monotone_mean", "<=", mean_like(mean, ZERO), subject_of(mean))
        if any(each.op == "Abs" and mean in subtrees(each) for each in pool.written):
            yield use("triangle_for_means", mean)
        for one, other in factorings(subject_of(mean)):
            if one != other and all(pool.occurs(mean_like(mean, squared(e))) for e in (one, other)):
                yield use("cauchy_schwarz_for_means", mean_like(mean, one), other)
    yield from _independence(pool, means)
    for mean in (each for each in means if each.args[0].op == "given"):
        yield use("given_event", mean)
        yield from _known_factors(pool, mean)
    extrema = (e for e in pool.written if e.op in EXTREMA and e.args[1].op == "E")
    yield from (use("extremum_of_means", each) for each in extrema if each.type.is_random)
    for mean in (each for each in pool.goal if each.op == "E"):
        yield from _towers(pool, parts_of("mul", mean.args[0]))


def _second_moments(pool: Pool, means: list[Expr]) -> Iterator[Use]:
    """The mean of `<u, x><v, x>`, where that of `x x^T` is known."""
    matrices = (e.args[0] for e in pool.known.facts if e.op == "==" and e.args[0].op == "E")
    for matrix in (each for each in matrices if each.type.kind is Kind.MATRIX):
        for mean in means:
            inner = (e for e in parts_of("mul", pool.normal(subject_of(mean))) if e.op == "inner")
            fixed = [side for each in inner for side in each.args if not side.type.is_random]
            if len(fixed) == 2:
                yield use("mean_inside", Apply("inner", fixed[0], times(matrix, fixed[1])), matrix)


def _towers(pool: Pool, factors: list[Expr]) -> Iterator[Use]:
    for inner in (each for each in factors if each.op == "E" and each.args[0].op == "given"):
        rest = joined("mul", [each for each in factors if each != inner] or [ONE])
        yield from (use("tower", inner, rest, e) for e in _known_given(pool, inner.args[0].args[1]))


def _known_given(pool: Pool, condition: Expr) -> list[Expr]:
    return [
        condition,
        *(e.args[1] for e in pool.properties("measurable") if e.args[2] == condition),
    ]


def unions(pool: Pool) -> Iterator[Use]:
    events = (
        each for each in pool.written if each.op in ("Union", "Intersection", "exists", "forall")
    )
    return (use("union_bound", each) for each in events if each.type.is_random)


def _subscripts(pool: Pool) -> list[tuple[Expr, ...]]:
    return list(dict.fromkeys(each.args[1:] for each in pool.of("E"))) or [()]


def _in_expectation(pool: Pool) -> Iterator[Use]:
    operators = list(dict.fromkeys(mean_like(each, ZERO) for each in pool.goal if each.op == "E"))
    for fact in (each for each in pool.known.facts if each.op in _ORDERED and each.type.is_random):
        left, right = fact.args[:: _ORDERED[fact.op]]
        for operator in operators[:2] or [Apply("E", ZERO)]:
            means = [mean_like(operator, each) for each in (left, right)]
            is_definition = fact in pool.known.equations or left == right
            if not is_definition and any(map(pool.touches_goal, means)):
                yield use("monotone_mean", "==" if fact.op == "==" else "<=", means[0], right)


def _independence(pool: Pool, means: list[Expr]) -> Iterator[Use]:
    for fact in pool.properties("independent", "iid"):
        if fact.args[1].op == "tuple":
            yield from _independent_factors(pool, fact, means)
            continue
        yield from _independent_members(pool, fact)
        yield from _alike_members(pool, fact)
        for product in (e for e in pool.written if isinstance(e, Bind) and e.op == "Product"):
            if product.body.op == "E":
                yield use(
                    "mean_of_product",
                    fact,
                    like(product, product.body.args[0]),
                    *product.body.args[1:],
                )
        for total in (each for each in pool.written if each.op == "exp" and each.type.is_random):
            for own in (
                each for each in subtrees(total) if isinstance(each, Bind) and each.op == "Sum"
            ):
                term = rewritten(total, lambda each: own.body if each == own else each)  # noqa: B023
                yield use("mean_of_product", fact, like(own, term, "Product"))
        for total in (
            each for each in pool.written if isinstance(each, Bind) and each.type.is_random
        ):
            for subscripts in _subscripts(pool):
                if total.op == "Sum":
                    yield use("variance_of_sum", fact, total, *subscripts)
                elif total.op == "Product":
                    yield use("mean_of_product", fact, total, *subscripts)


def _alike_members(pool: Pool, fact: Expr) -> Iterator[Use]:
    """Each mean of one member, as that of the first that occurs."""
    indexed = [
        (mean, member.args[1])
        for mean in pool.atoms
        if mean.op == "E" and repr(fact.args[0]) == "iid"
        for member in subtrees(mean)
        if member.op == "member" and member.args[0] in fact.free and member.type.is_random
    ]
    for mean, index in (each for each in indexed if each[1] != indexed[0][1]):
        yield use("same_law", fact, mean, index, indexed[0][1])


def _independent_members(pool: Pool, fact: Expr) -> Iterator[Use]:
    for mean in (each for each in pool.goal if each.op == "E"):
        subject = mean.args[0]
        members = [
            e
            for e in subtrees(subject)
            if e.op == "member" and e.args[0] in fact.free and e.type.is_random
        ]
        factors = subject.args if subject.op == "inner" else parts_of("mul", subject)
        if len(members) == 2:
            own = [[each for each in factors if member in subtrees(each)] for member in members]
            if all(own):
                yield use(
                    "independent_members",
                    fact,
                    *(joined("mul", e) for e in own),
                    *(e.args[1] for e in members),
                )


def _independent_factors(pool: Pool, fact: Expr, means: list[Expr]) -> Iterator[Use]:
    for mean in (*means, *(each for each in pool.atoms if each.op == "E")):
        subject = subject_of(mean)
        if subject.op == "inner":
            yield use("independent_factors", fact, *subject.args[:2])
        factors = parts_of("mul", subject)
        for source in fact.args[1].args:
            own = [each for each in factors if source in subtrees(each)]
            if 0 < len(own) < len(factors):
                rest = [each for each in factors if each not in own]
                yield use("independent_factors", fact, joined("mul", own), joined("mul", rest))


def _known_factors(pool: Pool, mean: Expr) -> Iterator[Use]:
    condition, factors = mean.args[0].args[1], parts_of("mul", subject_of(mean))
    for source in _known_given(pool, condition):
        own = [each for each in factors if source in subtrees(each)]
        rest = [each for each in factors if each not in own]
        if own:
            yield use(
                "known_factor",
                mean_like(mean, joined("mul", rest or [ONE])),
                joined("mul", own),
                source,
            )
