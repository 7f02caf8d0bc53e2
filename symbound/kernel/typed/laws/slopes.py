"""Derivatives and gradients of formulas.

A formula is differentiated from the outside in, by the chain rule. Each rule applies where its
result has a value, which `Use` has the proof show: so a root is not differentiated at 0. An unknown
function of the variable is differentiated only if the facts call it differentiable.
"""

from __future__ import annotations

from collections.abc import Sequence

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.binding import body_at, has_value
from symbound.kernel.typed.laws.functions import is_convex_set
from symbound.kernel.typed.laws.table import (
    TWO,
    Instance,
    apart,
    binder,
    equal,
    has,
    law,
    le,
    like,
    minus,
    plus,
    require,
    squared,
    times,
)
from symbound.kernel.typed.quantities import is_finite_sum
from symbound.language.matching import shifted
from symbound.language.trees import ONE, ZERO, Apply, Bind, Expr, Literal, Variable, parts_of
from symbound.language.types import Kind

_OPEN = ("everything", "reals", "vectors", "()")


@law("differentiating")
def differentiate(definition: Expr, slope: Expr, *others: Expr) -> Instance:
    """`definition` gives a function on an open set, and `slope` is a derivative of it at a point.

    `others` are the values of the definition's other variables.
    """
    require(slope.op == "call" and len(slope.args) == 2 and not slope.type.is_random)
    function, point = slope.args
    conditions, own = _in_one_variable(definition, others, slope)
    name, meaning = own.body.args
    require(own.domain.op in _OPEN and point.type.is_number == own.variable.type.is_number)
    require(not own.type.is_random and name.type.is_number)
    slopes, needed = _Slopes(own.variable), has_value(meaning)
    while function != name.args[0]:
        require(function.op == ("prime" if point.type.is_number else "gradient"))
        require(len(function.args) == 1)
        function, meaning = function.args[0], slopes.of(meaning)
        needed += has_value(meaning)
    require(function.type.kind is Kind.FUNCTION and function.op in ("variable", "member"))
    inside, value = body_at(like(own, meaning), point)
    conditions += (body_at(like(own, each), point)[1] for each in (*needed, *slopes.conditions))
    return Instance([definition, *conditions, *inside], equal(slope, value))


@law("first-order optimality")
def first_order(choice: Expr, point: Expr) -> Instance:
    """`choice` says that something is the argmin of a formula over a convex set."""
    require(choice.op in ("==", "in"))
    best, own = choice.args[0], apart(binder(choice.args[1], "argmin"), choice, point)
    require(own.variable.type.kind is best.type.kind is point.type.kind is Kind.VECTOR)
    slopes = _Slopes(own.variable)
    gradient = slopes.of(own.body)
    needed = (*has_value(own.body), *has_value(gradient), *slopes.conditions)
    conditions = [body_at(like(own, each), best)[1] for each in needed]
    conditions += [*body_at(own, point)[0], *is_convex_set(own.domain)]
    rate = Apply("inner", body_at(like(own, gradient), best)[1], minus(point, best))
    return Instance([choice, *conditions], le(ZERO, rate))


def _in_one_variable(
    definition: Expr, others: Sequence[Expr], slope: Expr
) -> tuple[list[Expr], Bind]:
    """The conditions on the other values, and the definition for all values of its argument."""
    core = definition
    while core.op == "forall":
        core = core.args[1]
    require(core.op == "==" and core.args[0].op == "call" and len(core.args[0].args) == 2)
    depth = next(
        (n for n, e in enumerate(_quantifiers(definition)) if e == core.args[0].args[1]), -1
    )
    require(depth >= 0 and len(_quantifiers(definition)) == len(others) + 1)
    conditions: list[Expr] = []
    rest = definition
    for value in others[:depth]:
        own, rest = body_at(binder(rest, "forall"), value)
        conditions += own
    outer = apart(binder(rest, "forall"), definition, slope, *others)
    rest = outer.body
    for value in others[depth:]:
        own, rest = body_at(binder(rest, "forall"), value)
        conditions += own
    function, argument = rest.args[0].args
    require(argument == outer.variable)
    require(all(argument not in each.free for each in (function, *conditions)))
    return conditions, like(outer, rest)


def _quantifiers(formula: Expr) -> list[Variable]:
    if isinstance(formula, Bind) and formula.op == "forall":
        return [formula.variable, *_quantifiers(formula.body)]
    return []


class _Slopes:
    """In a real or a vector variable. `conditions` gathers what the rules so far need."""

    def __init__(self, variable: Variable) -> None:
        require(variable.type.kind in (Kind.REAL, Kind.VECTOR))
        self._variable = variable
        self.conditions: list[Expr] = []

    def of(self, number: Expr) -> Expr:
        require(number.type.is_number)
        if self._variable not in number.free:
            return ZERO if self._variable.type.is_number else Apply("zeros")
        match number:
            case Variable():
                return ONE
            case Apply("add" | "neg", parts):
                return Apply(number.op, *map(self.of, parts))
            case Apply("mul", _):
                return self._of_product(parts_of("mul", number))
            case Apply("div", (top, bottom)):
                change = minus(times(bottom, self.of(top)), times(top, self.of(bottom)))
                return Apply("div", change, squared(bottom))
            case Apply("pow", (Apply("norm", (vector, *kind)), Literal(2))) if kind in ([], [TWO]):
                return times(TWO, self._against(vector, vector))
            case Apply("norm", (vector, *kind)) if kind in ([], [TWO]):
                return Apply("div", self._against(vector, vector), number)
            case Apply("inner", (left, right)):
                return plus(self._against(left, right), self._against(right, left))
            case Bind("Sum") if is_finite_sum(number) and self._variable not in number.domain.free:
                return self._of_sum(apart(number, self._variable))
            case Apply("call", (function, point)) if self._variable not in function.free:
                return self._of_unknown(function, point)
        require(isinstance(number, Apply) and number.args[0].type.is_number)
        return times(self._outer_slope(number), self.of(number.args[0]))

    def _outer_slope(self, number: Expr) -> Expr:
        inside = number.args[0]
        match number:
            case Apply("exp"):
                return number
            case Apply("log"):
                return Apply("div", ONE, inside)
            case Apply("sqrt"):
                return Apply("div", ONE, times(TWO, number))
            case Apply("pow", (_, exponent)) if self._variable not in exponent.free:
                is_natural = isinstance(exponent, Literal) and exponent.value in range(1, 100)
                self.conditions += [] if is_natural else [Apply("<", ZERO, inside)]
                return times(exponent, Apply("pow", inside, shifted(exponent, -1)))
        raise Rejected(f"there is no rule for the derivative of {number.op}")

    def _of_product(self, factors: list[Expr]) -> Expr:
        numbers = [each for each in factors if each.type.is_number]
        if word := [each for each in factors if not each.type.is_number]:
            require(word[0].op == "transpose" and len(word) > 1)
            numbers.append(Apply("inner", word[0].args[0], times(*word[1:])))
        moving = (n for n, each in enumerate(numbers) if self._variable in each.free)
        return plus(*(times(*numbers[:n], *numbers[n + 1 :], self.of(numbers[n])) for n in moving))

    def _of_sum(self, total: Bind) -> Expr:
        """Under a sum, nobody would be asked to show that a term's derivative has a value."""
        inner = _Slopes(self._variable)
        term = inner.of(total.body)
        needed = [*inner.conditions, *has_value(total.body), *has_value(term)]
        self.conditions += (like(total, each, "forall") for each in needed)
        return like(total, term)

    def _of_unknown(self, function: Expr, point: Expr) -> Expr:
        require(function.op in ("variable", "member"))
        self.conditions += [has("differentiable", function), *has_value(point)]
        if point.type.is_number:
            return times(Apply("call", Apply("prime", function), point), self.of(point))
        return self._against(point, Apply("call", Apply("gradient", function), point))

    def _against(self, vector: Expr, fixed: Expr) -> Expr:
        """The derivative of the inner product of the two, as if the second did not move."""
        require(vector.type.kind is fixed.type.kind is Kind.VECTOR)
        if self._variable not in vector.free:
            return self.of(ZERO)
        if vector == self._variable:
            return fixed
        if vector.op in ("add", "neg"):
            return Apply(vector.op, *(self._against(each, fixed) for each in vector.args))
        require(vector.op == "mul")
        first, rest = vector.args[0], times(*vector.args[1:])
        if first.type.is_number:
            by_factor = times(Apply("inner", rest, fixed), self.of(first))
            return plus(by_factor, times(first, self._against(rest, fixed)))
        require(first.type.kind is Kind.MATRIX and self._variable not in first.free)
        return self._against(rest, times(Apply("transpose", first), fixed))
