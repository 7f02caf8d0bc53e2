"""The value of a formula in one case, and whether a relation holds there."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import sympy

from symbound.derivation.spelling import spell
from symbound.errors import InputError
from symbound.kernel.errors import Rejected
from symbound.kernel.statements import Condition, Relation, applications
from symbound.kernel.terms import INFINITY, MINUS_INFINITY, Term, number, substitute
from symbound.kernel.values import enclose
from symbound.properties.reals import Bracket, Exact, Undecided, larger, real
from symbound.syntax.from_sympy import SympyReader

Value = Exact | Bracket
Values = Mapping[str, Any]
BITS = 128
_MOST_TERMS = 10**5

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": lambda *parts: reduce(operator.add, parts),
    "mul": lambda *parts: reduce(operator.mul, parts),
    "Max": lambda *parts: reduce(larger, parts),
    "Min": lambda *parts: -reduce(larger, map(operator.neg, parts)),
    "neg": operator.neg,
    "div": operator.truediv,
    "pow": operator.pow,
    "Abs": abs,
    "floor": math.floor,
    "ceiling": math.ceil,
    **{
        name: operator.methodcaller(name) for name in ("sqrt", "exp", "log", "cosh", "sinh", "tanh")
    },
}
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def names_in(relation: Condition) -> set[str]:
    """Of its symbols and quantities."""
    return {each.name for each in (*relation.free, *applications(relation))}


def measured(value: object, name: str) -> Value:
    """What a case gives for a name, as a number."""
    if isinstance(value, sympy.Expr) and not value.is_Rational:
        if not value.is_number or not value.is_real:
            raise InputError(f"{name} must be a finite real number, not {value}")
        if value.has(sympy.Float):
            return real(float(value), name)
        return evaluate(SympyReader().term(value), {})
    return real(value, name)


def evaluate(term: Term, values: Values) -> Value:
    """Raises ArithmeticError where the term has no value, and Undecided where that is unclear."""
    if term.op == "number":
        return Exact(term.value)
    if term.is_variable or (term.op == "opaque" and not term.args):
        value = measured(values[term.name], term.name)
        if term.op == "integer" and not _is_whole(value):
            raise InputError(f"{term.name} is an integer, but a case gives it the value {value}")
        return value
    if term.op == "opaque":
        if not callable(function := values[term.name]):
            raise InputError(f"{term.name} has arguments, so a case must give it as a function")
        arguments: list[Any] = [evaluate(each, values) for each in term.args]
        return measured(function(*(int(a) if _is_whole(a) else a for a in arguments)), term.name)
    if term.op == "Sum" and {INFINITY, MINUS_INFINITY}.isdisjoint(term.args[2:]):
        return _sum(term, values)
    if term.op in _OPERATIONS:
        return real(_OPERATIONS[term.op](*(evaluate(each, values) for each in term.args)), term.op)
    return _by_the_kernel(term, values)


def compare(left: Value, op: str, right: Value) -> bool | None:
    """None if brackets leave it open."""
    try:
        return bool(_COMPARISONS[op](left, right))
    except Undecided:
        return None


def holds(relation: Relation, values: Values) -> bool | None:
    """A relation does not hold where a side has no value."""
    try:
        left, right = evaluate(relation.left, values), evaluate(relation.right, values)
    except ArithmeticError:
        return False
    return compare(left, relation.op, right)


def _is_whole(value: Value) -> bool:
    return isinstance(value, Exact) and value.denominator == 1


def _sum(term: Term, values: Values) -> Value:
    body, index, *limits = term.args
    first, last = (evaluate(each, values) for each in limits)
    if not isinstance(first, Exact) or not isinstance(last, Exact):
        raise Undecided
    if not _is_whole(first) or not _is_whole(last):
        raise ArithmeticError("a sum whose limits are not integers")
    if last - first >= _MOST_TERMS:
        raise InputError(f"a case has a sum of {last - first + 1} terms, past {_MOST_TERMS:,}")
    indices = range(int(first), int(last) + 1)
    return sum((evaluate(body, {**values, index.name: each}) for each in indices), Exact(0))


def _by_the_kernel(term: Term, values: Values) -> Value:
    """Integrals, series, factorials and pi."""
    point = {each: evaluate(each, values) for each in term.free}
    exact = {name: number(value) for name, value in point.items() if isinstance(value, Exact)}
    if applications(term) or len(exact) < len(point):
        raise InputError(f"{spell(term)} can be evaluated only if it holds exact symbols alone")
    try:
        return Bracket(enclose(substitute(term, exact), BITS // 2))
    except Rejected:
        raise Undecided from None
