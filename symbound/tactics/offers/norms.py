"""Cauchy–Schwarz, the triangle inequality, and the laws of matrices."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations, product

from symbound.kernel.typed.laws.norms import (
    FROBENIUS,
    UNSPECIFIED,
    dual_of,
    is_total_variation,
    quadratic,
)
from symbound.kernel.typed.laws.sums import of_one_size
from symbound.kernel.typed.laws.table import TWO, length, minus, plus, times
from symbound.kernel.typed.rules import Use
from symbound.language.trees import ONE, Apply, Expr, joined, parts_of, subtrees
from symbound.language.types import Kind
from symbound.tactics.offers.pool import Pool, use

_MOST_NORMS, _MOST_VECTORS = 7, 5


def offers(pool: Pool) -> Iterator[Use]:
    norms = pool.distinct([e for e in pool.of("norm") if e.args[0].type.is_array])[:_MOST_NORMS]
    yield from _products(pool, norms)
    yield from _triangles(pool, norms)
    yield from _comparisons(pool, norms)
    yield from _matrices(pool, norms)
    yield from _distances(pool)
    for equation in (e for e in pool.near_facts if e.op == "==" and e not in pool.known.equations):
        if equation.args[0].type.kind is Kind.VECTOR:
            yield from (use("paired_equation", equation, each) for each in vectors_in(pool))


def squares(pool: Pool) -> Iterator[Use]:
    """A norm that stands unsquared is tied to its square, once the laws have brought theirs in."""
    for norm in (
        each
        for each in pool.atoms_of(pool.claim, *pool.known.bearing_on(pool.claim))
        if each.op == "norm"
    ):
        if pool.normal(times(norm, norm)) != times(norm, norm):
            yield use("squared_norm", norm)


def _kind(norm: Expr) -> tuple[Expr, ...]:
    return () if norm.args[1:] in ((TWO,), (FROBENIUS,)) else norm.args[1:]


def _factors(pool: Pool) -> list[tuple[Expr, Expr]]:
    """The two sides of each inner product, however it is written."""
    found = [(each.args[0], each.args[1]) for each in pool.of("inner") if len(each.args) == 2]
    for each in pool.of("mul", "trace"):
        word = [
            e
            for e in parts_of("mul", each.args[0] if each.op == "trace" else each)
            if e.type.is_array
        ]
        if each.type.is_number and len(word) > 1:
            first = word[0].args[0] if word[0].op == "transpose" else Apply("transpose", word[0])
            found.append((first, joined("mul", word[1:])))
    return found


def _products(pool: Pool, norms: list[Expr]) -> Iterator[Use]:
    pairs = [(a.args[0], b.args[0]) for a, b in combinations(norms, 2)]
    present = (
        e for e in pairs if e[0].type.kind is e[1].type.kind and pool.occurs(Apply("inner", *e))
    )
    seen = set()
    for left, right in (*_factors(pool), *present):
        inner = Apply("inner", left, right)
        if (
            not pool.touches_goal(inner)
            or (key := frozenset(map(pool.normal, (length(left), length(right))))) in seen
        ):
            continue
        seen.add(key)
        kinds = {_kind(e) for e in norms if pool.normal(length(e.args[0])) in key}
        for kind in (e[0] for e in kinds if e and dual_of(e[0])):
            for one, other in ((left, right), (right, left)):
                if pool.occurs(length(one, kind)):
                    yield use("hoelder", one, other, kind)
        if () in kinds or not kinds:
            yield use("cauchy_schwarz", left, right)


def _triangles(pool: Pool, norms: list[Expr]) -> Iterator[Use]:
    unsquared = [each for each in norms if pool.occurs(each) and _is_unsquared(pool, each)]
    for norm in unsquared:
        inside, kind = norm.args[0], norm.args[1:]
        for total in dict.fromkeys((inside, pool.normal(inside))):
            if total.op == "add" and pool.occurs(*(length(each, *kind) for each in total.args)):
                yield use("triangle", length(total, *kind))
        if inside.op == "add":
            yield use("triangle", norm)
        for total in (
            each for each in pool.terms if each.op in ("Sum", "E") and each.type.is_array
        ):
            if pool.occurs(length(total, *kind)):
                yield use(
                    "triangle_for_sums" if total.op == "Sum" else "triangle_for_means", total, *kind
                )
    for whole in unsquared:
        others = [e.args[0] for e in unsquared if e != whole and _is_alike(e, whole)]
        if pieces := _signed_pieces(pool, whole, others):
            yield use("triangle", length(plus(*pieces), *whole.args[1:]))
    for whole, part in permutations(unsquared, 2):
        if _is_alike(whole, part):
            for piece in (part.args[0], Apply("neg", part.args[0])):
                if pool.occurs(length(rest := minus(whole.args[0], piece), *whole.args[1:])):
                    yield use("triangle", length(plus(piece, rest), *whole.args[1:]))


def _is_alike(one: Expr, other: Expr) -> bool:
    return _kind(one) == _kind(other) and one.args[0].type.kind is other.args[0].type.kind


def _signed_pieces(pool: Pool, whole: Expr, others: list[Expr]) -> tuple[Expr, ...]:
    """Three or four of them, each with a sign, that add up to what is under the norm."""
    if len(others) not in (3, 4):
        return ()
    target = pool.known.normaliser.form(whole.args[0])
    for chosen in (each for size in (3, 4) for each in combinations(others, size)):
        for pieces in product(*((each, Apply("neg", each)) for each in chosen)):
            if pool.known.normaliser.form(plus(*pieces)) == target:
                return pieces
    return ()


def _is_unsquared(pool: Pool, norm: Expr) -> bool:
    return any(each in pool.atoms for each in pool.atoms_of(norm) if each.op == "norm")


def _distances(pool: Pool) -> Iterator[Use]:
    distances = [each for each in pool.of("divergence") if is_total_variation(each)]
    laws = list(dict.fromkeys(law for each in distances for law in each.args[1:]))[:_MOST_VECTORS]
    for distance in distances[:1]:
        name = distance.args[0]
        for one, middle, other in permutations(laws, 3):
            if pool.occurs(Apply("divergence", name, one, middle)):
                yield use("total_variation", Apply("divergence", name, one, other), middle)
        yield from (use("total_variation", each, each.args[1]) for each in distances)


def _comparisons(pool: Pool, norms: list[Expr]) -> Iterator[Use]:
    for entrywise in dict.fromkeys(e.args[0] for e in norms if e.args[0].op == "hadamard"):
        yield use("entrywise_norms", entrywise.args[0], joined("hadamard", entrywise.args[1:]))
    for one, other in combinations(norms, 2):
        inside = one.args[0]
        if pool.normal(length(inside)) != pool.normal(length(other.args[0])):
            continue
        yield use("matrix_norms" if inside.type.kind is Kind.MATRIX else "norm_order", inside)
        if stated := pool.dimension_of(inside):
            yield use("norms_in_dimension", inside, *stated)
    for entry in pool.of("entry"):
        yield from (
            use("entry_bound", entry, *e.args[1:]) for e in norms if e.args[0] == entry.args[0]
        )
    sums = (
        e
        for e in pool.of("Sum", "max", "sup")
        if e.args[0].op == "range" and e.args[0].args[0] == ONE
    )
    sizes = {e.args[0].args[1] for e in sums if any(p.op == "entry" for p in subtrees(e))}
    bounded = {e.args[0] for e in subtrees(*pool.known.facts, ONE) if e.op == "entry"}
    spaces = [e.args for e in pool.known.facts if e.op == "in" and e.args[1].op == "vectors"]
    spaces = [(e, own.args[0]) for e, own in spaces if own.args[0] in sizes or e in bounded]
    for quantity in (*norms, *(Apply("inner", *each) for each in _factors(pool))):
        parts = [e for each in quantity.args[:2] if each.type.is_array for e in of_one_size(each)]
        yield from [use("coordinates", quantity, *each) for each in spaces if each[0] in parts][:1]
    for left, right in _factors(pool):
        if len(word := parts_of("mul", right)) == 2 and word[0].type.kind is Kind.MATRIX:
            yield from (use("form_in_coordinates", left, *word, e) for e in sorted(sizes, key=repr))


def vectors_in(pool: Pool) -> list[Expr]:
    sides = (side for pair in _factors(pool) for side in pair)
    words = [parts_of("mul", e)[-1] for e in (*sides, *(each.args[0] for each in pool.of("norm")))]
    words += [each for each in pool.goal if each.type.is_array]
    return pool.distinct([each for each in words if each.type.kind is Kind.VECTOR])[:_MOST_VECTORS]


def _operator_norms(pool: Pool, matrix: Expr, norms: list[Expr]) -> Iterator[Use]:
    """Where the product or the outer product is not written as one."""
    for vector in (each.args[0] for each in norms if each.args[0].type.kind is Kind.VECTOR):
        if pool.occurs(length(times(matrix, vector))):
            yield use("operator_norm", matrix, vector)
    word = [each for each in parts_of("mul", matrix) if each.type.is_array]
    for place in (n for n, each in enumerate(word) if n and each.type.kind is Kind.ROW):
        yield use("outer_norm", times(*word[:place]), Apply("transpose", times(*word[place:])))


def _ends_of_words(pool: Pool, order: Expr) -> list[Expr]:
    """What a matrix of the order is applied to, as S x is in `x^T S A S x`."""
    found: list[Expr] = []
    for word in (parts_of("mul", side) for pair in _factors(pool) for side in pair):
        places = (n for n, each in enumerate(word[:-1]) if each in order.args)
        found += (joined("mul", word[place + 1 :]) for place in places)
    return [each for each in pool.distinct(found) if each.type.kind is Kind.VECTOR]


def _matrices(pool: Pool, norms: list[Expr]) -> Iterator[Use]:
    orders = [
        each for each in pool.known.facts if each.op == "preceq" and each.free & pool.claim.free
    ]
    vectors = vectors_in(pool)
    for order in orders:
        for vector in (
            *_ends_of_words(pool, order),
            *vectors,
            *(minus(*pair) for pair in combinations(vectors[:3], 2)),
        ):
            if (
                pool.occurs(quadratic(max(order.args, key=lambda e: e.depth), vector))
                or vector in vectors
            ):
                yield use("ordered_forms", order, vector)
    spectral = [
        e.args[0] for e in norms if e.args[0].type.kind is Kind.MATRIX and FROBENIUS not in e.args
    ]
    for matrix in spectral:
        yield from (
            use("form_by_norm", matrix, e)
            for e in vectors
            if e in pool.known.points or pool.occurs(quadratic(matrix, e))
        )
    for matrix in spectral:
        yield from _operator_norms(pool, matrix, norms)
    for norm in (*norms, *(length(right) for _, right in _factors(pool))):
        word = [each for each in parts_of("mul", norm.args[0]) if each.type.is_array]
        if len(word) > 1 and word[0].type.kind is Kind.MATRIX:
            if norm.args[1:] == (UNSPECIFIED,):
                yield use("induced_norm", word[0], joined("mul", word[1:]))
            kind = [each for each in norm.args[1:] if each == FROBENIUS]
            for place in range(1, len(word)):
                yield use("operator_norm", word[place - 1], joined("mul", word[place:]), *kind)
            yield use("operator_norm", word[-1], joined("mul", word[:-1]), *kind)
    for matrix in pool.distinct([each.args[0] for each in pool.of("lambda_max", "lambda_min")]):
        yield use("eigenvalue_bounds", matrix)
        yield from (use("rayleigh", matrix, each) for each in vectors)
    for trace in pool.of("trace") if orders else ():
        word = parts_of("mul", trace.args[0])
        if len(word) <= 2:
            yield use("positive_trace", word[0] if len(word) == 2 else Apply("identity"), word[-1])
    for power in (
        e for e in pool.of("pow") if e.args[0].op == "add" and e.type.kind is Kind.MATRIX
    ):
        yield from (use("inverse", power.args[0], each) for each in (Apply("identity"), *vectors))
