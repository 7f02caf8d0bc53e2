"""Norms of vectors and matrices, and the order of matrices."""

from __future__ import annotations

from symbound.kernel.typed.algebra import is_a_norm, is_a_seminorm
from symbound.kernel.typed.laws.table import (
    TWO,
    Instance,
    equal,
    has,
    law,
    le,
    length,
    minus,
    plus,
    require,
    size_at_most,
    squared,
    times,
)
from symbound.language.trees import INFINITY, ONE, ZERO, Apply, Expr, Label, Literal
from symbound.language.types import Kind

FROBENIUS, UNSPECIFIED = Label("F"), Label("")
_DUALS: dict[Expr, Expr] = {
    UNSPECIFIED: Label("*"),
    Label("*"): UNSPECIFIED,
    ONE: INFINITY,
    INFINITY: ONE,
}


def _vectors(*exprs: Expr) -> None:
    require(all(each.type.kind is Kind.VECTOR for each in exprs))


def _matrices(*exprs: Expr) -> None:
    require(all(each.type.kind is Kind.MATRIX or each == ZERO for each in exprs))


def _symmetric(matrix: Expr) -> Expr:
    return equal(Apply("transpose", matrix), matrix)


def quadratic(matrix: Expr, vector: Expr) -> Expr:
    return ZERO if matrix == ZERO else Apply("inner", vector, times(matrix, vector))


def dual_of(kind: Expr) -> Expr | None:
    if isinstance(kind, Literal) and kind.value > 1:
        return Literal(kind.value / (kind.value - 1))
    return _DUALS.get(kind)


@law("expanding the square")
def squared_norm(norm: Expr) -> Instance:
    """The normal form multiplies out the right side, and leaves the left."""
    require(norm.op == "norm")
    return Instance([], equal(times(norm, norm), squared(norm)))


@law("the Cauchy–Schwarz inequality")
def cauchy_schwarz(left: Expr, right: Expr) -> Instance:
    require(left.type.kind is right.type.kind and left.type.kind in (Kind.VECTOR, Kind.MATRIX))
    kind = [FROBENIUS] if left.type.kind is Kind.MATRIX else []
    bound = times(length(left, *kind), length(right, *kind))
    return Instance([], size_at_most(Apply("inner", left, right), bound))


@law("Hölder's inequality")
def hoelder(left: Expr, right: Expr, kind: Expr) -> Instance:
    _vectors(left, right)
    dual = dual_of(kind)
    require(dual)
    bound = times(length(left, kind), length(right, dual or kind))
    return Instance([], size_at_most(Apply("inner", left, right), bound))


@law("the triangle inequality")
def triangle(norm: Expr) -> Instance:
    """Over the summands of what it is the norm of."""
    require(norm.op == "norm" and norm.args[0].op == "add")
    require(is_a_seminorm(norm.args[0], kind := norm.args[1:]))
    return Instance([], le(norm, plus(*(length(each, *kind) for each in norm.args[0].args))))


@law("comparing the norms")
def norm_order(vector: Expr) -> Instance:
    _vectors(vector)
    one, two, largest = (length(vector, each) for each in (ONE, TWO, INFINITY))
    return Instance(
        [], Apply("and", le(largest, two), le(two, one), le(times(two, two), times(one, largest)))
    )


@law("comparing the norms")
def norms_in_dimension(vector: Expr, member: Expr, dimension: Expr) -> Instance:
    """`member` is a letter of the vector, and so has its dimension."""
    _vectors(vector, member)
    summands = vector.args if vector.op == "add" else (vector,)
    require(member in summands or Apply("neg", member) in summands)
    one, two, largest = (length(vector, each) for each in (ONE, TWO, INFINITY))
    root = Apply("sqrt", Apply("Abs", dimension))
    bounds = (
        le(one, times(root, two)),
        le(two, times(root, largest)),
        le(one, times(dimension, largest)),
    )
    squares = (le(times(a, a), times(dimension, b, b)) for a, b in ((one, two), (two, largest)))
    inside = Apply("in", member, Apply("vectors", dimension))
    return Instance([inside], Apply("and", le(ONE, dimension), *bounds, *squares))


@law("comparing the entries")
def entrywise_norms(left: Expr, right: Expr) -> Instance:
    _vectors(left, right)
    product = Apply("hadamard", left, right)
    bounds = [
        le(length(product, kind), times(length(one, INFINITY), length(other, kind)))
        for kind in (ONE, TWO, INFINITY)
        for one, other in ((left, right), (right, left))
    ]
    compare = equal if left == right else le
    bounds.append(compare(length(product, ONE), times(length(left), length(right))))
    return Instance([], Apply("and", *bounds))


@law("bounding an entry by the norm")
def entry_bound(entry: Expr, *kind: Expr) -> Instance:
    require(entry.op == "entry" and all(e == INFINITY or isinstance(e, Literal) for e in kind))
    require(is_a_norm(kind))
    _vectors(entry.args[0])
    return Instance([], size_at_most(entry, length(entry.args[0], *kind)))


@law("the definition of the operator norm")
def operator_norm(matrix: Expr, other: Expr, *kind: Expr) -> Instance:
    _matrices(matrix)
    is_vector = other.type.kind is Kind.VECTOR and not kind
    require(is_vector or (other.type.kind is Kind.MATRIX and kind in ((), (FROBENIUS,))))
    bound = times(length(matrix), length(other, *kind))
    found = le(length(times(matrix, other), *kind), bound)
    return Instance(
        [],
        found if is_vector else Apply("and", found, le(length(times(other, matrix), *kind), bound)),
    )


@law("the definition of the operator norm")
def induced_norm(matrix: Expr, vector: Expr) -> Instance:
    """Where a plain norm of a vector may be any norm, that of a matrix is the one it induces."""
    _matrices(matrix)
    _vectors(vector)
    bound = times(length(matrix, UNSPECIFIED), length(vector, UNSPECIFIED))
    return Instance([], le(length(times(matrix, vector), UNSPECIFIED), bound))


@law("comparing the norms")
def matrix_norms(matrix: Expr) -> Instance:
    _matrices(matrix)
    flipped = equal(length(Apply("transpose", matrix)), length(matrix))
    return Instance([], Apply("and", le(length(matrix), length(matrix, FROBENIUS)), flipped))


@law("the norm of a matrix of rank one")
def outer_norm(left: Expr, right: Expr) -> Instance:
    _vectors(left, right)
    outer = times(left, Apply("transpose", right))
    return Instance([], equal(length(outer), times(length(left), length(right))))


@law("the order of the matrices")
def ordered_forms(order: Expr, vector: Expr) -> Instance:
    require(order.op in ("preceq", "prec"))
    _matrices(*order.args)
    _vectors(vector)
    return Instance([order], le(*(quadratic(each, vector) for each in order.args)))


@law("bounding the quadratic form")
def form_by_norm(matrix: Expr, vector: Expr) -> Instance:
    _matrices(matrix)
    _vectors(vector)
    bound = times(length(matrix), squared(length(vector)))
    return Instance([], size_at_most(quadratic(matrix, vector), bound))


@law("the Rayleigh quotient")
def rayleigh(matrix: Expr, vector: Expr) -> Instance:
    _matrices(matrix)
    _vectors(vector)
    low, high = (
        times(Apply(e, matrix), squared(length(vector))) for e in ("lambda_min", "lambda_max")
    )
    form = quadratic(matrix, vector)
    return Instance([_symmetric(matrix)], Apply("and", le(low, form), le(form, high)))


@law("bounding the eigenvalues by the norm")
def eigenvalue_bounds(matrix: Expr) -> Instance:
    _matrices(matrix)
    low, high, norm = Apply("lambda_min", matrix), Apply("lambda_max", matrix), length(matrix)
    return Instance(
        [_symmetric(matrix)],
        Apply("and", le(Apply("neg", norm), low), le(low, high), le(high, norm)),
    )


@law("the trace of a product of positive semidefinite matrices")
def positive_trace(left: Expr, right: Expr) -> Instance:
    _matrices(left, right)
    conditions = [_symmetric(right), *(Apply("preceq", ZERO, each) for each in (left, right))]
    return Instance(conditions, le(ZERO, Apply("trace", times(left, right))))


@law("the definition of the inverse")
def inverse(matrix: Expr, other: Expr) -> Instance:
    _matrices(matrix)
    require(other.type.kind in (Kind.VECTOR, Kind.MATRIX))
    inverted = Apply("pow", matrix, Apply("neg", ONE))
    sides = (equal(times(*pair, other), other) for pair in ((matrix, inverted), (inverted, matrix)))
    return Instance([has("invertible", matrix)], Apply("and", *sides))


@law("multiplying both sides")
def paired_equation(equation: Expr, other: Expr) -> Instance:
    require(equation.op == "==" and other.type.kind in (Kind.VECTOR, Kind.MATRIX))
    gap = equation.args[0] if equation.args[1] == ZERO else minus(*equation.args)
    require(gap.type.kind is other.type.kind)
    return Instance([equation], equal(Apply("inner", gap, other), ZERO))


AS_USUAL = "defined as usual"


def is_total_variation(expr: Expr) -> bool:
    return expr.op == "divergence" and repr(expr.args[0]).rstrip("}").endswith("TV")


@law("the triangle inequality")
def total_variation(distance: Expr, middle: Expr) -> Instance:
    require(is_total_variation(distance))
    name, one, other = distance.args
    ways = ((one, middle), (middle, other), (other, one))
    first, second, back = (Apply("divergence", name, *each) for each in ways)
    is_a_metric = Apply("and", le(distance, plus(first, second)), equal(distance, back))
    return Instance([has(AS_USUAL, name)], is_a_metric)
