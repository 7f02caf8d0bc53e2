"""The mean over a draw, `E_{x \\sim D}[f(x)]`, as the expectation of `f(X)` for a new random X."""

from __future__ import annotations

from dataclasses import dataclass

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.expanding import is_arithmetic
from symbound.kernel.typed.laws.extrema import EXTREMA
from symbound.kernel.typed.quantities import has_one_value, is_averaged, keeps_its_meaning
from symbound.kernel.typed.sequents import Sequent, TypedRule
from symbound.language.operators import COMPARISONS
from symbound.language.trees import Apply, Bind, Expr, Variable, subtrees

_BY_VALUE = (*COMPARISONS, "and", "implies", "forall", "Sum", *EXTREMA)


@dataclass(frozen=True)
class Draw(TypedRule):
    """Name a random value with this law, and write the means over the law with it.

    Nothing is known of the value, not even where it lies: the law could be an empty set.
    """

    distribution: Expr
    point: Variable
    facts: tuple[Expr, ...] = ()  # those that are to be written with it too

    @property
    def cites(self) -> tuple[Expr, ...]:
        return self.facts

    @property
    def brings_in(self) -> Variable:
        return self.point

    def subgoals(self, goal: Sequent) -> list[Sequent]:
        goal.require(*self.facts)
        goal.require_fresh(self.point, self.distribution)
        if goal.is_local or not self.point.type.is_random or _has_chance(self.distribution):
            raise Rejected("a draw is random, and its law is not")
        if (claim := self.rewritten(goal.claim)) == goal.claim:
            raise Rejected("the claim has no mean over that law")
        return [goal.given(*map(self.rewritten, self.facts)).claiming(claim)]

    def rewritten(self, expr: Expr) -> Expr:
        if isinstance(expr, Bind) and self._is_its_mean(expr):
            return Apply("E", expr.at(self.point))
        if not expr.args or not (expr.op in _BY_VALUE or is_arithmetic(expr)):
            return expr
        if not isinstance(expr, Bind):
            return Apply(expr.op, *map(self.rewritten, expr.args))
        # A law that depends on the index is another one for each term.
        if expr.variable.name in self.distribution.names | self.point.names:
            return expr
        return Bind(expr.op, expr.variable, expr.domain, self.rewritten(expr.body))

    def _is_its_mean(self, mean: Bind) -> bool:
        """Its body has no other randomness, which the expectation would average too."""
        if mean.op != "mean" or mean.domain != self.distribution or not has_one_value(mean):
            return False
        if mean.variable.type.random() != self.point.type or _has_chance(mean):
            return False
        if any(each.op == "given" for each in subtrees(mean.body)) or is_averaged(mean.body):
            return False
        return keeps_its_meaning(mean, self.point)


def _has_chance(expr: Expr) -> bool:
    return any(each.type.is_random for each in expr.free)
