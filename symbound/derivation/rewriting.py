"""Apply a fact inside an expression. This only proposes the next line: a step must prove it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import sympy

from symbound.derivation.instances import show_premises
from symbound.derivation.records import Fact
from symbound.derivation.spelling import spell
from symbound.derivation.state import ProofState
from symbound.errors import InputError
from symbound.kernel.instances import Instance, Substitution
from symbound.kernel.statements import Condition, ForAll, Relation, applications
from symbound.kernel.terms import (
    INFINITY,
    MINUS_INFINITY,
    SCOPED,
    Term,
    call,
    number,
    substitute,
    with_args,
)
from symbound.syntax.from_sympy import SympyReader


@dataclass(frozen=True)
class Scope:
    """The sums and integrals around a subterm."""

    ranges: tuple[Relation, ...] = ()
    indices: dict[Term, Any] = field(default_factory=dict)  # with a SymPy symbol for each

    @property
    def symbols(self) -> dict[str, Any]:
        return {index.name: symbol for index, symbol in self.indices.items()}

    def enter(self, state: ProofState, binder: Term) -> tuple[Scope, Term, Term]:
        """The scope inside, the body, and an index that no hypothesis mentions."""
        body, written, low, high = binder.args
        index = state.vocabulary.unused(written, [*self.indices, *binder.free])
        op = "<=" if binder.op == "Sum" else "<"
        ranges = [Relation(low, op, index)] * (low is not MINUS_INFINITY)
        ranges += [Relation(index, op, high)] * (high is not INFINITY)
        positive = state.is_evident(Relation(number(0), "<" if op == "<=" else "<=", low))
        symbol = sympy.Symbol(index.name, **{index.op: True}, positive=positive or None)
        inner = Scope((*self.ranges, *ranges), self.indices | {index: symbol})
        return inner, substitute(body, {written: index}), index


def as_condition(fact: Fact) -> Condition:
    return ForAll(fact.variables, fact.conditions, fact.claim) if fact.variables else fact.claim


def rewrite(
    state: ProofState, line: Term, fact: Fact, *, upward: bool, given: Sequence[Condition]
) -> tuple[Term, list[Condition]]:
    """The line with one side of the fact in place of the other, and the instances that were used.

    The side that suits the direction of the chain is tried first. The other is for a subterm that
    the line decreases with.
    """
    sides = [fact.claim.left, fact.claim.right]
    if fact.claim.op != "==" and upward != (fact.claim.op in ("<", "<=")):
        sides.reverse()
    for pattern, replacement in (sides, sides[::-1]):
        if pattern is line or pattern.free or applications(pattern):
            rewriter = _Rewriter(state, fact, pattern, replacement, given)
            new = rewriter.visit(line, Scope())
            if not rewriter.used:
                new = rewriter.inside_sums_and_products(line)
            if rewriter.used:
                return state.vocabulary.tidy(new), rewriter.used
    raise InputError(
        f"neither side of {spell(fact.claim)} ({fact.reason}) occurs in {spell(line)}: "
        "to use it without rewriting, state the next line and pass it as using=..."
    )


class _Rewriter:
    def __init__(
        self,
        state: ProofState,
        fact: Fact,
        pattern: Term,
        replacement: Term,
        given: Sequence[Condition],
    ) -> None:
        self.state, self.fact, self.given = state, fact, given
        self.pattern, self.replacement = pattern, replacement
        self.tidy_pattern = state.vocabulary.tidy(pattern)
        self.used: list[Condition] = []

    def visit(self, node: Term, scope: Scope) -> Term:
        values: dict[Term, Term] = {}
        matches = self._matches(self.pattern, node, values) or node is self.tidy_pattern
        if matches and len(values) == len(self.fact.variables):
            return self._replace(values, scope)
        if node.op not in SCOPED:
            args = tuple(self.visit(arg, scope) for arg in node.args)
            return with_args(node, args) if args else node
        inner, body, index = scope.enter(self.state, node)
        new = self.visit(body, inner)
        return node if new is body else call(node.op, new, index, *node.args[2:])

    def inside_sums_and_products(self, line: Term) -> Term:
        """SymPy finds `a + b` in `a + b + c`, and `a*b` in `2*a*b`."""
        if self.fact.variables or self.pattern.op not in ("add", "mul", "div"):
            return line
        convert = self.state.vocabulary.to_sympy
        old = convert(line)
        new = old.subs(convert(self.pattern), convert(self.replacement))
        if new == old:
            return line
        self.used.append(self.fact.claim)
        return SympyReader().term(new)

    def _matches(self, pattern: Term, node: Term, values: dict[Term, Term]) -> bool:
        if pattern in self.fact.variables:
            return values.setdefault(pattern, node) is node
        if pattern.free.isdisjoint(self.fact.variables):
            return pattern is node
        return (
            (pattern.op, pattern.name, len(pattern.args)) == (node.op, node.name, len(node.args))
            and pattern.op not in SCOPED
            and all(
                self._matches(*pair, values) for pair in zip(pattern.args, node.args, strict=True)
            )
        )

    def _replace(self, values: dict[Term, Term], scope: Scope) -> Term:
        fact, state = self.fact, self.state
        inside = any(not value.free.isdisjoint(scope.indices) for value in values.values())
        ranges = scope.ranges if inside else ()
        instance = Instance(fact.conditions, fact.claim, Substitution(values))
        shown = show_premises(state, instance, fact.reason, self.given, ranges)
        found = state.ledger.specialise(as_condition(fact), values, shown, ranges)
        self.used.append(as_condition(fact) if inside else found.conclusion)
        return state.vocabulary.tidy(substitute(self.replacement, values), scope.symbols)
