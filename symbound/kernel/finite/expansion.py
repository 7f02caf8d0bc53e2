"""The value of a tree in a structure."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import TypeVar

from symbound.kernel.finite import averages, binders, calculus, operations, truth
from symbound.kernel.finite.arrays import Array
from symbound.kernel.finite.definitions import Definition
from symbound.kernel.finite.logic import FALSE, Conditions, indicator
from symbound.kernel.finite.scalars import (
    Inexpressible,
    NoValue,
    TooLarge,
    minus,
    select,
    square,
    whole,
)
from symbound.kernel.finite.structure import Bound, Groups, Structure
from symbound.kernel.finite.values import Function, Value, as_array, as_term, paired, terms_in
from symbound.kernel.terms import Term, number
from symbound.language.matching import split_offset
from symbound.language.operators import OPERATORS
from symbound.language.trees import Apply, Bind, Expr, Label, Literal, Variable
from symbound.language.types import REAL, Kind, Type

T = TypeVar("T")
_APPLIED = ("call", "member", "notation", "divergence")
_NOWHERE: Bound = {}


class Expansion:
    def __init__(self, structure: Structure, origin: int = 1) -> None:
        """A recurrence with no stated start begins at the index `origin`."""
        self.structure, self._origin = structure, origin
        self.definitions: defaultdict[Variable, list[Definition]] = defaultdict(list)
        self._values: dict[Hashable, Value] = {}
        self._applications: defaultdict[Function, dict[tuple[Value, ...], Value]] = defaultdict(
            dict
        )
        self._defining: set[Hashable] = set()
        self.allowance = math.inf  # the values that may yet be computed

    def define(self, definition: Definition) -> None:
        """Before anything is expanded. Those for single members come before general ones."""
        if self._values:
            raise Inexpressible("a definition comes after its symbol was used")
        own = self.definitions[definition.symbol]
        own.append(definition)
        own.sort(key=lambda each: bool(each.quantifiers))

    def computes(self, formula: Expr) -> bool:
        """Whether it gives its symbol all values, but for finitely many at whole arguments."""
        definition = Definition.of(formula)
        own = self.definitions.get(definition.symbol, []) if definition else []
        return [each.formula for each in own if each.quantifiers or len(own) == 1] == [formula]

    def always_computes(self, formula: Expr) -> bool:
        definition = Definition.of(formula)
        if definition is None or self.definitions.get(definition.symbol) != [definition]:
            return False
        return not self._recurs(definition)

    def hides(self, variable: Variable, expr: Expr) -> bool:
        """Whether the variable stands in the definition of one of its symbols."""
        definitions = (each for symbol in expr.free for each in self.definitions.get(symbol, ()))
        return any(variable in each.meaning.free - each.variables for each in definitions)

    def applications(self, function: Function) -> dict[tuple[Value, ...], Value]:
        """The arguments that it has been given so far, each with its value there."""
        return dict(self._applications.get(function, {}))

    def conditions(self, formula: Expr, bound: Bound = _NOWHERE) -> Conditions:
        """They may hold at some outcomes and not at others."""
        return truth.conditions(self, formula, bound)

    def term(self, expr: Expr, bound: Bound = _NOWHERE) -> Term:
        return as_term(self.value(expr, bound))

    def array(self, expr: Expr, bound: Bound = _NOWHERE) -> Array:
        return as_array(self.value(expr, bound))

    def count(self, expr: Expr, bound: Bound = _NOWHERE) -> int:
        if (found := whole(self.term(expr, bound))) is None:
            raise Inexpressible("a fixed whole number is needed")
        return found

    def value(self, expr: Expr, bound: Bound = _NOWHERE) -> Value:
        relevant = [each for each in bound.items() if each[0] in expr.free] if bound else ()
        key = (expr, *relevant)
        self.allowance -= 1
        if self.allowance < 0:
            raise TooLarge("the formula is too large")
        if key not in self._values:
            try:
                self._values[key] = self._computed(expr, bound)
            except (NoValue, TooLarge):
                raise
            except Inexpressible:
                self._values[key] = self._opaque(expr, [value for _, value in relevant])
        return self._values[key]

    def _opaque(self, expr: Expr, arguments: list[Value]) -> Value:
        """Some value in place of one that cannot be computed."""
        is_definite = not isinstance(expr, Apply) or OPERATORS[expr.op].is_definite
        if not (expr.type.is_number or expr.type.is_array) or not is_definite:
            raise Inexpressible(f"{expr.op} has no value here")
        self.structure.approximated.add(expr)
        symbol = Variable(f"?{expr!r}", expr.type)
        value = self.structure.unknown(symbol, (tuple(arguments),), expr.type)
        is_size = isinstance(expr, Apply) and OPERATORS[expr.op].range[0] == 0
        return square(value) if is_size and isinstance(value, Term) else value

    def _computed(self, expr: Expr, bound: Bound) -> Value:
        match expr:
            case Literal(value):
                return number(value)
            case Label(text):
                return text
            case Variable():
                return bound[expr] if expr in bound else self._symbol(expr, (), expr.type)
        is_standard = expr.op == "divergence" and expr.args[0] not in self.definitions
        if is_standard and (entropy := averages.relative_entropy(self, expr, bound)) is not None:
            return entropy
        if expr.op in _APPLIED:
            return self._application(expr, bound)
        if expr.type.kind is Kind.PROPOSITION:
            return indicator(self.conditions(expr, bound))
        if isinstance(expr, Bind) and self.hides(expr.variable, expr.body):
            self.structure.doubt("a defined symbol may depend on a bound variable")
        if expr.op in averages.OPERATORS:
            return averages.value(self, expr, bound)
        if expr.op in calculus.OPERATORS:
            return calculus.value(self, expr, bound)
        if isinstance(expr, Bind):
            return binders.value(self, expr, bound)
        if expr.op == "cases":
            return self._by_cases(expr.args, bound)
        if expr.op == "indicator":
            return indicator(self.conditions(expr.args[0], bound))
        if expr.op == "either":
            self.structure.doubt("a premise has two readings")
            return self.value(expr.args[0], bound)
        return operations.value(self.structure, expr, [self.value(e, bound) for e in expr.args])

    def _by_cases(self, parts: Sequence[Expr], bound: Bound) -> Value:
        if not parts:
            raise NoValue("no case applies")
        is_rest = parts[1].op == "otherwise"
        if parts[1].op == "notation":
            raise Inexpressible("a case that is given in words")
        conditions = [] if is_rest else self.conditions(parts[1], bound)
        if FALSE in conditions:
            return self._by_cases(parts[2:], bound)
        if len(parts) == 2:
            self.structure.conditions += conditions
        if not conditions or len(parts) == 2:
            return self.value(parts[0], bound)
        flag, rest = indicator(conditions), self._by_cases(parts[2:], bound)
        return paired(self.value(parts[0], bound), rest, lambda a, b: select(flag, a, b))

    def _application(self, expr: Expr, bound: Bound) -> Value:
        head, arguments = expr.args[0], tuple(self.value(e, bound) for e in expr.args[1:])
        if expr.op == "member":
            self.structure.note_indices(arguments)
        if expr.op not in ("notation", "divergence"):
            function = self.value(head, bound)
            if not isinstance(function, Function):
                raise Inexpressible("what is applied is no function")
            value = function.apply(arguments)
            if not any(map(self.structure.is_auxiliary, terms_in(arguments))):
                self._applications[function][arguments] = value
            return value
        if not isinstance(head, Variable):
            raise Inexpressible("unknown notation")
        value = self._symbol(head, (arguments,), expr.type)
        if head in self.definitions:
            return value
        self.structure.approximated.add(expr)
        return square(as_term(value)) if expr.op == "divergence" else value

    def _symbol(self, symbol: Variable, groups: Groups, type_: Type) -> Value:
        key = (symbol, groups, None)
        if key not in self._values:
            self._values[key] = self._new_symbol(symbol, groups, type_)
        return self._values[key]

    def _new_symbol(self, symbol: Variable, groups: Groups, type_: Type) -> Value:
        own, key = self.definitions.get(symbol, []), (symbol, groups)
        if key in self._defining:
            raise Inexpressible("a definition is circular")
        self._defining.add(key)
        try:
            for definition in own:
                if (values := self._matched(definition, groups)) is not None:
                    return self._defined(definition, values, type_)
        finally:
            self._defining.remove(key)
        if type_.kind in (Kind.FUNCTION, Kind.SEQUENCE):
            inner = type_.value or REAL
            return Function(
                (symbol, groups), lambda a: self._symbol(symbol, (*groups, (*a,)), inner)
            )
        arguments = (each for group in groups for each in group)
        if own and any(isinstance(e, Array) or (isinstance(e, Term) and e.free) for e in arguments):
            raise Inexpressible("it is not known whether the definition applies")
        return self.structure.unknown(symbol, groups, type_)

    def _defined(self, definition: Definition, values: Bound, type_: Type) -> Value:
        if definition.is_law:
            return averages.drawn(self, definition.meaning, type_, values)
        value = self.value(definition.meaning, values)
        if type_.kind is Kind.INTEGER and definition.meaning.type.kind is not Kind.INTEGER:
            self.structure.conditions += truth.is_whole(as_term(value))
        return value

    def _matched(self, definition: Definition, groups: Groups) -> Bound | None:
        """The values of its variables at which it speaks of these arguments."""
        if [*map(len, definition.patterns)] != [*map(len, groups)]:
            return None
        values: dict[Variable, Value] = {}
        for pattern, argument in zip(_flat(definition.patterns), _flat(groups), strict=True):
            core, offset = split_offset(pattern)
            if isinstance(core, Variable) and core in definition.variables:
                values[core] = minus(as_term(argument), number(offset)) if offset else argument
            elif self.value(pattern) != argument:
                return None
        ranges = [Apply("in", each.variable, each.domain) for each in definition.quantifiers]
        for condition in (*ranges, *definition.conditions):
            if FALSE in self.conditions(condition, values):
                return None
        return None if self._is_before_start(definition, groups) else values

    def _is_before_start(self, definition: Definition, groups: Groups) -> bool:
        """A recurrence that is stated for all t has to begin somewhere."""
        indices = [whole(each) for each in groups[0] if isinstance(each, Term)] if groups else []
        is_early = any(each is not None and each <= self._origin for each in indices)
        is_unbounded = any(each.domain.op == "everything" for each in definition.quantifiers)
        return is_early and is_unbounded and self._recurs(definition)

    def _recurs(self, definition: Definition) -> bool:
        """Whether it rests on its own symbol, and at an earlier index."""
        reached, pending = set[Variable](), list(definition.meaning.free)
        while pending:
            if (symbol := pending.pop()) not in reached:
                reached.add(symbol)
                pending += (e for d in self.definitions.get(symbol, ()) for e in d.meaning.free)
        is_ahead = any(split_offset(each)[1] > 0 for each in _flat(definition.patterns))
        is_own = definition.symbol in definition.meaning.free
        return is_own or (is_ahead and definition.symbol in reached)


def _flat(groups: Sequence[tuple[T, ...]]) -> list[T]:
    return [each for group in groups for each in group]
