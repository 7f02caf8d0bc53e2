"""Eigenvalues, determinants and inverses."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product

from symbound.kernel.typed.rules import Use
from symbound.language.trees import ONE, ZERO, Apply, Expr, Literal, joined, parts_of
from symbound.language.types import Kind
from symbound.tactics.offers.norms import vectors_in
from symbound.tactics.offers.pool import Pool, use

_HALF = Literal(Fraction(1, 2))


def offers(pool: Pool) -> Iterator[Use]:
    for fact in pool.properties("eigenvalues"):
        yield from (use("eigenvalue_signs", fact, sign) for sign in ("<", "<="))
        yield from (use("spectral_mapping", fact, each) for each in pool.of("trace", "det"))
    for power in (each for each in pool.written if each.type.kind is Kind.MATRIX):
        if power.op == "sqrt" or (power.op == "pow" and pool.normal(power.args[1]) == _HALF):
            yield use("matrix_root", power.args[0])
    inverted = pool.distinct([each.args[0] for each in pool.of("pow") if _is_inverse(each)])
    for matrix in pool.distinct([*inverted, *(each.args[0] for each in pool.of("det"))]):
        if Apply("prec", ZERO, matrix) in pool.known.facts:
            yield use("definite", matrix)
    for matrix in inverted:
        if len(factors := parts_of("mul", matrix)) > 1:
            yield use("inverse_of_product", factors[0], joined("mul", factors[1:]))
        if any(each.args[0] == matrix for each in pool.of("lambda_min", "lambda_max")):
            yield from (use("inverse_rayleigh", matrix, each) for each in vectors_in(pool))
    yield from _weighted(pool, inverted)
    for smaller, larger in permutations(inverted[:3], 2):
        if Apply("prec", ZERO, smaller) in pool.known.facts:
            yield use("inverse_order", smaller, larger)
    for determinant in (each for each in pool.written if each.op == "det"):
        yield from _determinant(pool, determinant.args[0])
    for order in (each for each in pool.known.facts if each.op == "preceq"):
        if ZERO not in order.args and pool.occurs(*(Apply("trace", each) for each in order.args)):
            yield use("trace_order", *order.args)


def _weighted(pool: Pool, inverted: list[Expr]) -> Iterator[Use]:
    weighted = [each.args for each in pool.of("norm") if len(each.args) == 2]
    duals = [(x, weight.args[0]) for x, weight in weighted if weight.op == "pow"]
    for (left, weight), (right, other) in product(weighted, duals):
        if weight == other and pool.occurs(Apply("inner", left, right)):
            yield use("weighted_cauchy_schwarz", left, right, weight)
    for low, matrix in (each.args for each in pool.known.facts if each.op == "preceq"):
        *numbers, last = parts_of("mul", low)
        if last.op == "identity" and matrix in inverted:
            floor = joined("mul", numbers or [ONE])
            yield from (use("inverse_bound", floor, matrix, each) for each in vectors_in(pool))


def _is_inverse(power: Expr) -> bool:
    return power.type.kind is Kind.MATRIX and power.args[1].op == "neg"


def _determinant(pool: Pool, matrix: Expr) -> Iterator[Use]:
    if len(matrix.args) != 2:
        return
    first, second = matrix.args
    if matrix.op == "add" and len(word := parts_of("mul", second)) == 2:
        yield use("rank_one_update", first, word[0])
    spaces = (e.args[1] for e in pool.known.facts if e.op == "in" and e.args[0] == first)
    if matrix.op == "mul":
        yield from (
            use("determinant_of_product", first, second, each.args[0])
            for each in spaces
            if each.args
        )
