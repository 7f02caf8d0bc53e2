"""The operators whose value depends on the values of their arguments alone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from symbound.kernel import terms
from symbound.kernel.finite import sets
from symbound.kernel.finite.arrays import Array
from symbound.kernel.finite.scalars import (
    HALF,
    ONE,
    TWO,
    ZERO,
    Inexpressible,
    applied,
    div,
    is_positive,
    minus,
    mul,
    neg,
    power,
    total,
    whole,
)
from symbound.kernel.finite.structure import Structure
from symbound.kernel.finite.values import (
    Box,
    Finite,
    Function,
    Value,
    as_array,
    as_term,
    each_term,
    paired,
    plus,
    times,
)
from symbound.kernel.terms import Term
from symbound.language.trees import Expr
from symbound.language.types import Kind


def value(structure: Structure, expr: Expr, args: Sequence[Value]) -> Value:
    """In one dimension a product of arrays is still an array."""
    found = _value(structure, expr, args)
    is_array = expr.type.is_array and any(isinstance(each, Array) for each in args)
    return as_array(found) if is_array and isinstance(found, Term) else found


def _value(structure: Structure, expr: Expr, args: Sequence[Value]) -> Value:
    op = expr.op
    if op in terms.ARITY and all(isinstance(each, Term) for each in args):
        return applied(op, *map(as_term, args))
    if op == "Abs" and isinstance(args[0], Finite):
        structure.require_distinct(args[0])
        return sets.value(op, args)
    if op in sets.OPERATORS:
        return sets.value(op, args)
    if op in ("add", "neg", "mul") and any(isinstance(each, Function) for each in args):
        return _pointwise(structure, expr, args)
    match op, args:
        case "add", _:
            return reduce(plus, args)
        case "neg", [inner]:
            return each_term(inner, neg)
        case "mul", _:
            return _product(args)
        case "div", [top, bottom]:
            return each_term(top, lambda each: div(each, as_term(bottom)))
        case "root", [degree, base]:
            return power(as_term(base), div(ONE, as_term(degree)))
        case "sign", [inner]:
            return each_term(inner, lambda each: minus(is_positive(each), is_positive(neg(each))))
        case "tuple", _:
            are_numbers = all(isinstance(each, Term) for each in args)
            return Array.column(map(as_term, args)) if are_numbers else tuple(args)
        case "compose", [Function() as outer, Function() as inner]:
            return _composed(outer, inner)
        case "projection", [point, Box() as box]:
            return sets.nearest(box, point)
        case "norm", [inner, *kind]:
            if _may_be_another_norm(expr, kind):
                structure.approximated.add(expr)
            elif not kind and expr.args[0].type.kind is Kind.MATRIX:
                structure.doubt("the operator norm was taken for one that may be another")
            return _norm(structure, as_array(inner), kind)
    return _of_arrays(structure.dimension, op, args)


def _composed(outer: Function, inner: Function) -> Function:
    return Function(("compose", outer, inner), lambda points: outer.apply([inner.apply(points)]))


def _pointwise(structure: Structure, expr: Expr, args: Sequence[Value]) -> Function:
    def apply(points: Sequence[Value]) -> Value:
        values = [e.apply(points) if isinstance(e, Function) else e for e in args]
        return value(structure, expr, values)

    return Function((expr.op, *args), apply)


def _product(factors: Sequence[Value]) -> Value:
    """A row with the column that closes it is a number, wherever it stands."""
    numbers = [each for each in factors if isinstance(each, Term)]
    pending: list[Array] = []
    for factor in (as_array(each) for each in factors if not isinstance(each, Term)):
        if pending and pending[-1].shape[0] == 1 and pending[-1].shape[1] == factor.shape[0]:
            factor = pending.pop().times(factor)
        if factor.shape == (1, 1):
            numbers.append(as_term(factor))
        else:
            pending.append(factor)
    return times(mul(*numbers), reduce(Array.times, pending)) if pending else mul(*numbers)


def _may_be_another_norm(norm: Expr, kind: Sequence[Value]) -> bool:
    """A number below it may name a moment or a round, and not an exponent."""
    if not kind or not isinstance(kind[0], Term):
        return False
    inner, subscript = norm.args
    is_moment = inner.type.is_number and inner.type.is_random
    return is_moment or subscript.type.is_array or not subscript.names <= {"p", "q"}


def _norm(structure: Structure, array: Array, kind: Sequence[Value]) -> Term:
    is_vector = 1 in array.shape
    match kind:
        case ["F"]:
            return array.length()
        case [] | ["op"]:
            return array.operator_norm()
        case ["" | "*" as name] if is_vector or not name:  # any norm, and its dual
            structure.doubt("the Euclidean norm was taken for a norm that may be another")
            return array.length() if is_vector else array.operator_norm()
        case [Term() as exponent] if is_vector or exponent is TWO:
            return array.length(exponent) if is_vector else array.operator_norm()
        case [Array() as matrix] if is_vector:
            return applied("sqrt", array.inner(matrix.times(array)))
    raise Inexpressible("that norm")


def _of_arrays(dimension: int, op: str, args: Sequence[Value]) -> Value:
    match op, args:
        case "identity", _:
            return Array.identity(_count(args[0]) if args else dimension)
        case "ones" | "zeros", []:
            return Array.column([ONE if op == "ones" else ZERO] * dimension)
        case "basis", [place]:
            columns, index = Array.identity(dimension), _count(place)
            return Array.column(columns.entry(n + 1, index) for n in range(dimension))
        case "transpose", [inner]:
            return inner if isinstance(inner, Term) else as_array(inner).transposed()
        case "inner", [left, right]:
            return total(as_array(paired(left, right, mul)).entries)
        case "inner", [left, right, Array() as matrix]:
            return as_array(left).inner(matrix.times(as_array(right)))
        case "hadamard", [left, right]:
            return paired(left, right, mul)
        case "entry", [array, *places]:
            return as_array(array).entry(*map(_count, places))
        case "matrix", _ if len({as_array(each).shape for each in args}) == 1:
            return Array(tuple(tuple(as_array(each).entries) for each in args))
        case "trace" | "det", [Term() as only]:  # a product of matrices with one entry
            return only
        case _, [Array() as matrix, *rest]:
            return _of_matrix(op, matrix, rest)
    raise Inexpressible(op)


def _of_matrix(op: str, matrix: Array, rest: Sequence[Value]) -> Value:
    match op:
        case "trace":
            return matrix.trace()
        case "det":
            return matrix.det()
        case "pow" | "sqrt":
            return matrix.power(as_term(rest[0]) if rest else HALF)
        case "lambda_max" | "lambda_min":
            return matrix.eigenvalues()[-1 if op == "lambda_max" else 0]
        case "diag" if 1 in matrix.shape:
            entries = matrix.entries
            return Array.of(len(entries), len(entries), lambda i, j: entries[i] if i == j else ZERO)
    raise Inexpressible(f"{op} of an array")


def _count(value: Value) -> int:
    if (found := whole(as_term(value))) is None:
        raise Inexpressible("a fixed whole number is needed")
    return found
