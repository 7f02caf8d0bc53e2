"""A theorem is proved on its own, and then used with other terms in the place of its symbols."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.binding import body_at, fits, has_value, require_no_dimension
from symbound.kernel.typed.expanding import all_partial_parts, partial_parts
from symbound.kernel.typed.laws.table import Instance
from symbound.kernel.typed.logic import consequences
from symbound.kernel.typed.quantities import has_one_value, is_averaged
from symbound.kernel.typed.sequents import Sequent, TypedRule
from symbound.language.trees import (
    EVERYTHING,
    Apply,
    Bind,
    Expr,
    Variable,
    rewritten,
    substitute,
    subtrees,
)
from symbound.language.types import Kind

# In these a letter stands for more than its value.
_ABOUT_LETTERS = ("derivative", "gradient", "hessian", "prime", "notation", "unstated", "mean")
_PLAIN = (Kind.PROPOSITION, Kind.INTEGER, Kind.REAL, Kind.VECTOR, Kind.MATRIX)


@dataclass(frozen=True)
class Specialise(TypedRule):
    """Prove the theorem from its premises alone; prove those at the values; then use it there.

    The value of a sequence or a function is a `function` binder for each of its arguments.
    """

    premises: tuple[Expr, ...]
    conclusion: Expr
    symbols: tuple[Variable, ...]
    values: tuple[Expr, ...]

    @property
    def is_pointwise(self) -> bool:
        """Whether it takes no average, and so holds at each outcome and of random values too."""
        return not any(map(is_averaged, (*self.premises, self.conclusion)))

    @property
    def replaced(self) -> frozenset[Variable]:
        return frozenset(
            old for old, new in zip(self.symbols, self.values, strict=True) if old != new
        )

    def instance(self) -> Instance:
        if len(set(self.symbols)) != len(self.symbols) or len(self.symbols) != len(self.values):
            raise Rejected("each symbol needs one value")
        general = (*self.premises, self.conclusion)
        if any(map(_is_about_letters, subtrees(*general))):
            raise Rejected("the theorem speaks of its letters, and not only of their values")
        for each in general:
            require_no_dimension(each)
        values = dict(zip(self.symbols, self.values, strict=True))
        exist = [e for pair in values.items() for e in _conditions(*pair, self.is_pointwise)]
        # The theorem's proof may take these for granted, and a value may make one cancel.
        stated = (e for each in self.premises for e in consequences(each))
        parts = (e for each in stated for e in all_partial_parts(each) if _is_hidden(e, each))
        general = (*(Apply("==", each, each) for each in dict.fromkeys(parts)), *general)
        *premises, conclusion = (rewritten(substitute(e, values), _applied) for e in general)
        if not all(map(has_one_value, (*premises, conclusion))):
            raise Rejected("a term need not mean the same each time")
        return Instance([*dict.fromkeys(exist), *premises], conclusion)

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        conditions, conclusion = self.instance()
        if goal.is_local and not self.is_pointwise:
            raise Rejected("the facts are known at one outcome only")
        theorem = Sequent.of(self.premises, self.conclusion)
        return [theorem, *map(goal.claiming, conditions), goal.given(conclusion)]


def _is_hidden(part: Expr, formula: Expr) -> bool:
    return part not in partial_parts(formula)


def _is_about_letters(expr: Expr) -> bool:
    has_subscript = expr.op in ("E", "Pr", "Var", "Cov") and len(expr.args) > 1 + (expr.op == "Cov")
    return has_subscript or expr.op in _ABOUT_LETTERS


def _conditions(symbol: Expr, value: Expr, may_be_random: bool) -> Sequence[Expr]:
    """Under which the value is one that the symbol may have."""
    if not isinstance(symbol, Variable) or not has_one_value(value):
        raise Rejected("only a symbol takes a value, and only one")
    if isinstance(value, Variable) and fits(value.type, symbol.type):
        return []
    wanted, arguments = symbol.type, []
    if wanted.kind in (Kind.SEQUENCE, Kind.FUNCTION) and wanted.value is not None:
        while isinstance(value, Bind) and value.op == "function" and value.domain == EVERYTHING:
            arguments.append(value.variable)
            value = value.body
        if not arguments:
            raise Rejected("a sequence or a function needs a formula in its arguments")
        wanted = wanted.value.random(wanted.is_random or wanted.value.is_random)
    # An unknown set is finite by convention, so no formula may take its place.
    if wanted.kind not in _PLAIN or not fits(
        value.type, wanted.random(wanted.is_random or may_be_random)
    ):
        raise Rejected("a value has the wrong type")
    conditions = has_value(value)
    for each in reversed(arguments):
        conditions = [
            Bind("forall", each, EVERYTHING, e) if each in e.free else e for e in conditions
        ]
    return conditions


def _applied(expr: Expr) -> Expr:
    if expr.op not in ("member", "call") or expr.args[0].op != "function":
        return expr
    found = expr.args[0]
    for argument in expr.args[1:]:
        if not isinstance(found, Bind) or found.op != "function" or found.domain != EVERYTHING:
            raise Rejected("a value takes another number of arguments")
        found = body_at(found, argument)[1]
    if found.op == "function":
        raise Rejected("a value takes another number of arguments")
    return found
