"""Typed trees evaluated in floats on a small random model. It shares no code with the kernel.

There are four outcomes and two dimensions. Values are small halves, so that zeros, ties, singular
matrices and empty ranges are common. A term with no value counts as 0, and sets `is_undefined`.
"""

import math
import operator
from functools import reduce
from random import Random

import numpy as np

from symbound.language.trees import Bind, Expr, Label, Literal, Variable
from symbound.language.types import Kind

OUTCOMES = range(4)
_SHAPES = {Kind.VECTOR: (2, 1), Kind.ROW: (1, 2), Kind.MATRIX: (2, 2)}
_VALUES = (-2, -1, -0.5, 0, 0.5, 1, 1, 1.5, 2, 3)
_CLOSE = 1e-7
_SIGNS = {"<=": (-1, 0), "<": (-1,), ">=": (0, 1), ">": (1,), "==": (0,), "!=": (-1, 1)}
_FOLDS = {"sup": max, "max": max, "inf": min, "min": min}
_FOLDS |= {"forall": all, "Intersection": all, "exists": any, "Union": any}


class CannotTell(Exception):
    """The tree has no meaning on this model, or none that is written out here."""


def _sign(left, right) -> int:
    if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
        if np.ndim(left) and np.ndim(right) and left.shape != right.shape:
            return 1
        size = np.abs(left).max() + np.abs(right).max()
        return int(np.abs(left - right).max() > _CLOSE * (1 + size))
    if abs(left - right) <= _CLOSE * (1 + abs(left) + abs(right)):
        return 0
    return 1 if left > right else -1


def _times(left, right):
    if not (isinstance(left, np.ndarray) and isinstance(right, np.ndarray)):
        return left * right
    found = left @ right
    return float(found[0, 0]) if found.size == 1 else found


def _norm(array, kind=2):
    if kind == "F":
        return float(np.linalg.norm(array))
    if isinstance(kind, str | np.ndarray) or np.ndim(array) == 0:
        raise CannotTell("that norm")
    return float(np.linalg.norm(array if array.size == 4 else array.ravel(), kind))


def _entry(array, place):
    if place not in (1, 2) or array.size != 2:
        raise CannotTell("an entry that is not there")
    return float(array.ravel()[int(place) - 1])


def _size(value):
    return len(value) if isinstance(value, list) else abs(value)


_PLAIN = {
    "add": lambda *parts: reduce(operator.add, parts),
    "mul": lambda *parts: reduce(_times, parts),
    "neg": operator.neg,
    "Abs": _size,
    "exp": math.exp,
    "Max": max,
    "Min": min,
    "oo": lambda: math.inf,
    "transpose": lambda array: array.T if np.ndim(array) else array,
    "trace": lambda matrix: float(np.trace(matrix)),
    "det": lambda matrix: float(np.linalg.det(matrix)),
    "inner": lambda left, right: float(np.sum(left * right)),
    "hadamard": lambda *parts: np.prod(np.broadcast_arrays(*parts), axis=0),
    "norm": _norm,
    "entry": _entry,
    "identity": lambda: np.eye(2),
    "zeros": lambda: np.zeros((2, 1)),
    "lambda_max": lambda matrix: float(np.linalg.eigvalsh(matrix)[-1]),
    "lambda_min": lambda matrix: float(np.linalg.eigvalsh(matrix)[0]),
    "range": lambda low, high: list(range(math.ceil(low), math.floor(high) + 1)),
    "indicator": int,
    "and": lambda *parts: all(parts),
    "intersection": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
    "union": lambda *parts: any(parts),
    "not": operator.not_,
    "complement": operator.not_,
    "implies": lambda condition, conclusion: conclusion or not condition,
    "subset": lambda part, whole: set(part) <= set(whole),
    "in": lambda member, members: member in members,
}


class Model:
    def __init__(self, random: Random) -> None:
        self._random, self._leaves, self._averages = random, {}, {}
        weights = [random.randint(1, 4) for _ in OUTCOMES]
        self._chances = [each / sum(weights) for each in weights]
        self.is_undefined = False

    def holds(self, formula: Expr) -> bool:
        """At every outcome."""
        try:
            outcomes = OUTCOMES if formula.type.is_random else (0,)
            return all(self._value(formula, {}, each) for each in outcomes)
        except (OverflowError, TypeError, ValueError, AttributeError) as error:
            raise CannotTell(str(error)) from None

    def number(self, expr: Expr) -> float:
        return self._value(expr, {}, 0)

    def _value(self, expr: Expr, bound: dict, outcome: int):
        op = expr.op
        if isinstance(expr, Literal):
            return float(expr.value)
        if isinstance(expr, Label):
            return expr.text
        if isinstance(expr, Variable):
            return bound[expr] if expr in bound else self._leaf(expr, expr, (), outcome)
        if isinstance(expr, Bind):
            return self._bound(expr, bound, outcome)
        if op in ("E", "Pr", "Var", "Cov"):
            where = outcome if expr.type.is_random else None
            key = (expr, where, *(bound.get(each) for each in expr.free))
            if key not in self._averages:
                self._averages[key] = self._average(expr, bound, outcome)
            return self._averages[key]
        if op in ("member", "call") and isinstance(expr.args[0], Variable):
            places = (self._value(each, bound, outcome) for each in expr.args[1:])
            key = tuple(tuple(np.round(np.ravel(each), 6) + 0.0) for each in places)
            return self._leaf(expr.args[0], expr, key, outcome)
        values = [self._value(each, bound, outcome) for each in expr.args]
        if op in _SIGNS:
            return _sign(*values) in _SIGNS[op]
        if op == "preceq":
            gap = values[1] - values[0] + np.zeros((2, 2))
            return bool(np.linalg.eigvalsh(gap + gap.T)[0] >= -_CLOSE)
        return _PLAIN[op](*values) if op in _PLAIN else self._partial(op, *values)

    def _leaf(self, symbol: Variable, expr: Expr, places: tuple, outcome: int):
        key = (symbol, places, outcome if symbol.type.is_random else None)
        if key not in self._leaves:
            self._leaves[key] = self._drawn(expr.type.kind)
        return self._leaves[key]

    def _drawn(self, kind: Kind):
        random = self._random
        if kind in _SHAPES:
            return np.reshape(random.choices(_VALUES, k=math.prod(_SHAPES[kind])), _SHAPES[kind])
        if kind is Kind.SET:
            return random.sample(range(4), random.randint(0, 3))
        if kind is Kind.PROPOSITION:
            return random.random() < 0.5
        return random.choice((-1, 0, 1, 2, 2, 3, 3) if kind is Kind.INTEGER else _VALUES)

    def _no_value(self) -> float:
        self.is_undefined = True
        return 0.0

    def _partial(self, op: str, *values):
        match op, values:
            case "div", (top, bottom):
                return top * (1 / bottom if _sign(bottom, 0) else self._no_value())
            case "log", (value,):
                return math.log(value) if _sign(value, 0) > 0 else self._no_value()
            case "sqrt", (value,):
                return (
                    math.sqrt(value * _sign(value, 0)) if _sign(value, 0) >= 0 else self._no_value()
                )
            case "pow", (np.ndarray() as matrix, exponent) if exponent % 1 == 0:
                if exponent < 0 and not _sign(float(np.linalg.det(matrix)), 0):
                    return matrix * self._no_value()
                return np.linalg.matrix_power(matrix, int(exponent))
            case "pow", (float() as base, exponent) if base > 0 and exponent % 1:
                return base**exponent
            case "pow", (base, exponent) if exponent % 1 == 0:
                return base**exponent if exponent >= 0 or _sign(base, 0) else self._no_value()
        raise CannotTell(op)

    def _bound(self, expr: Bind, bound: dict, outcome: int):
        if not isinstance(members := self._value(expr.domain, bound, outcome), list):
            raise CannotTell("that domain")
        values = [self._value(expr.body, {**bound, expr.variable: e}, outcome) for e in members]
        if expr.op == "Sum":
            return sum(values, np.zeros(_SHAPES[expr.type.kind]) if expr.type.is_array else 0.0)
        if expr.op == "Product" and expr.type.is_number:
            return math.prod(values)
        if expr.op == "filter":
            return [each for each, is_kept in zip(members, values, strict=True) if is_kept]
        if expr.op not in _FOLDS:
            raise CannotTell(expr.op)
        return _FOLDS[expr.op](values)

    def _average(self, expr: Expr, bound: dict, outcome: int):
        if len(expr.args) > 1 + (expr.op == "Cov"):
            raise CannotTell("a subscript")
        subject, chances = expr.args[0], self._chances
        if subject.op == "given":
            subject, condition = subject.args
            known = [self._value(condition, bound, each) for each in OUTCOMES]
            here = True if condition.type.kind is Kind.PROPOSITION else known[outcome]
            chances = [p * (_sign(e, here) == 0) for p, e in zip(chances, known, strict=True)]
        if not any(chances):
            raise CannotTell("a condition that never holds")

        def mean(values):
            return sum(p * e for p, e in zip(chances, values, strict=True)) / sum(chances)

        own = [self._value(subject, bound, each) for each in OUTCOMES]
        if expr.op in ("E", "Pr"):
            return mean(own)
        other = own if expr.op == "Var" else [self._value(expr.args[1], bound, e) for e in OUTCOMES]
        return mean([a * b for a, b in zip(own, other, strict=True)]) - mean(own) * mean(other)
