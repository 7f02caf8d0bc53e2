"""Eigenvalues, determinants and inverses."""

from __future__ import annotations

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.binding import has_value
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
    plus,
    relation,
    require,
    size_at_most,
    throughout,
    times,
)
from symbound.language.trees import ONE, ZERO, Apply, Bind, Expr, Label, Literal, subtrees
from symbound.language.types import Kind

_MINUS_ONE = Apply("neg", ONE)


def _matrices(*exprs: Expr) -> None:
    require(all(each.type.kind is Kind.MATRIX for each in exprs))


def _symmetric(matrix: Expr) -> Expr:
    return equal(Apply("transpose", matrix), matrix)


def _definite(matrix: Expr) -> list[Expr]:
    return [_symmetric(matrix), Apply("prec", ZERO, matrix)]


def _spectrum(fact: Expr, *others: Expr) -> tuple[Bind, Expr]:
    require(fact.op == "is" and fact.args[0] == Label("eigenvalues") and len(fact.args) == 3)
    values = apart(binder(fact.args[1], "list"), fact, *others)
    require(values.domain.op == "range" and values.body.type.is_number)
    return values, fact.args[2]


def _at_eigenvalue(expr: Expr, matrix: Expr, value: Expr) -> Expr:
    """Of a rational function of the matrix."""
    if expr == matrix or expr.op == "identity":
        return value if expr == matrix else ONE
    if expr.type.is_number:
        return expr
    is_whole_power = expr.op == "pow" and (expr.args[1] == _MINUS_ONE or _is_count(expr.args[1]))
    if expr.op in ("add", "neg", "mul", "div") or is_whole_power:
        return Apply(expr.op, *(_at_eigenvalue(each, matrix, value) for each in expr.args))
    raise Rejected("it is no rational function of that matrix")


def _is_count(expr: Expr) -> bool:
    return isinstance(expr, Literal) and expr.value.denominator == 1


@law("the spectral theorem")
def spectral_mapping(fact: Expr, quantity: Expr) -> Instance:
    values, matrix = _spectrum(fact, quantity)
    require(quantity.op in ("trace", "det"))
    _matrices(matrix, quantity.args[0])
    require(matrix in subtrees(quantity))
    term = _at_eigenvalue(quantity.args[0], matrix, values.body)
    whole = like(values, term, "Sum" if quantity.op == "trace" else "Product")
    defined = [throughout(values, each) for each in has_value(term)]
    return Instance([fact, _symmetric(matrix), *defined], equal(quantity, whole))


@law("the spectral theorem")
def eigenvalue_signs(fact: Expr, sign: Expr) -> Instance:
    values, matrix = _spectrum(fact)
    op = relation(sign, "<=", "<")
    order = Apply("preceq" if op == "<=" else "prec", ZERO, matrix)
    return Instance(
        [fact, _symmetric(matrix), order], throughout(values, Apply(op, ZERO, values.body))
    )


@law("the product rule for determinants")
def determinant_of_product(left: Expr, right: Expr, size: Expr) -> Instance:
    _matrices(left, right)
    square = [Apply("in", each, Apply("matrices", size, size)) for each in (left, right)]
    product = times(Apply("det", left), Apply("det", right))
    return Instance(square, equal(Apply("det", times(left, right)), product))


@law("the matrix determinant lemma")
def rank_one_update(matrix: Expr, vector: Expr) -> Instance:
    _matrices(matrix)
    require(vector.type.kind is Kind.VECTOR)
    row = Apply("transpose", vector)
    gain = plus(ONE, times(row, Apply("pow", matrix, _MINUS_ONE), vector))
    updated = Apply("det", plus(matrix, times(vector, row)))
    return Instance([has("invertible", matrix)], equal(updated, times(Apply("det", matrix), gain)))


@law("positive definiteness")
def definite(matrix: Expr) -> Instance:
    _matrices(matrix)
    inverse = Apply("pow", matrix, _MINUS_ONE)
    sizes = (Apply("<", ZERO, Apply(each, matrix)) for each in ("det", "trace"))
    found = Apply("and", has("invertible", matrix), Apply("prec", ZERO, inverse), *sizes)
    return Instance(_definite(matrix), found)


@law("the root of a positive semidefinite matrix")
def matrix_root(matrix: Expr) -> Instance:
    _matrices(matrix)
    root = Apply("sqrt", matrix)
    conditions = [_symmetric(matrix), Apply("preceq", ZERO, matrix)]
    return Instance(conditions, Apply("and", _symmetric(root), equal(times(root, root), matrix)))


@law("inverting both sides")
def inverse_order(smaller: Expr, larger: Expr) -> Instance:
    _matrices(smaller, larger)
    inverses = (Apply("pow", each, _MINUS_ONE) for each in (larger, smaller))
    conditions = [*_definite(smaller), _symmetric(larger), Apply("preceq", smaller, larger)]
    return Instance(conditions, Apply("preceq", *inverses))


@law("inverting both sides")
def inverse_bound(floor: Expr, matrix: Expr, vector: Expr) -> Instance:
    _matrices(matrix)
    require(floor.type.is_number and vector.type.kind is Kind.VECTOR)
    order = Apply("preceq", times(floor, Apply("identity")), matrix)
    form = Apply("inner", vector, times(Apply("pow", matrix, _MINUS_ONE), vector))
    bounds = le(ZERO, form), le(times(floor, form), Apply("inner", vector, vector))
    return Instance([Apply("<", ZERO, floor), order], Apply("and", *bounds))


@law("the Cauchy–Schwarz inequality")
def weighted_cauchy_schwarz(left: Expr, right: Expr, weight: Expr) -> Instance:
    _matrices(weight)
    require(left.type.kind is right.type.kind is Kind.VECTOR)
    inverse = Apply("pow", weight, _MINUS_ONE)
    bound = times(length(left, weight), length(right, inverse))
    conditions = [_symmetric(weight), has("invertible", weight)]
    return Instance(conditions, size_at_most(Apply("inner", left, right), bound))


@law("the order of the matrices")
def trace_order(smaller: Expr, larger: Expr) -> Instance:
    _matrices(smaller, larger)
    traces = (Apply("trace", each) for each in (smaller, larger))
    return Instance([Apply("preceq", smaller, larger)], le(*traces))


@law("inverting a product")
def inverse_of_product(left: Expr, right: Expr) -> Instance:
    _matrices(right)
    whole, last = (Apply("pow", each, _MINUS_ONE) for each in (times(left, right), right))
    if left.type.is_number:
        conditions = [Apply("!=", left, ZERO), has("invertible", right)]
        return Instance(conditions, equal(whole, Apply("div", last, left)))
    _matrices(left)
    conditions = [has("invertible", each) for each in (left, right)]
    return Instance(conditions, equal(whole, times(last, Apply("pow", left, _MINUS_ONE))))


@law("the Rayleigh quotient")
def inverse_rayleigh(matrix: Expr, vector: Expr) -> Instance:
    _matrices(matrix)
    require(vector.type.kind is Kind.VECTOR)
    form = Apply("inner", vector, times(Apply("pow", matrix, _MINUS_ONE), vector))
    least, most = Apply("lambda_min", matrix), Apply("lambda_max", matrix)
    square = Apply("inner", vector, vector)
    bounds = (le(times(least, form), square), le(square, times(most, form)), le(ZERO, form))
    return Instance(_definite(matrix), Apply("and", Apply("<", ZERO, least), *bounds))
