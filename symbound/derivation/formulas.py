"""Vectors, suprema and expectations in a proof file, as the typed trees that papers become too."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from symbound.derivation.sentences import Formula, Sentence
from symbound.errors import InputError
from symbound.judging.conventions import with_conventions
from symbound.judging.records import Obligation, Premise
from symbound.kernel.stand_ins import Definition
from symbound.kernel.terms import opaque
from symbound.kernel.typed.logic import is_declaration
from symbound.language.notation import latex
from symbound.language.trees import (
    EVERYTHING,
    INTEGERS,
    ZERO,
    Apply,
    Bind,
    Expr,
    Variable,
    rewritten,
    substitute,
)
from symbound.language.types import Kind
from symbound.syntax.from_typed_sympy import TypedSympyReader


class Formulas:
    """Reads one statement and its outline. A quantity is read as the formula that defines it."""

    def __init__(self, definitions: Mapping[Any, Any]) -> None:
        self._reader = TypedSympyReader()
        self._definitions: dict[str, Definition] = {}
        self._defined: set[Any] = set()
        for name, formula in definitions.items():
            self.define(name, formula)

    def define(self, name: Any, formula: Any) -> None:
        function = name.func if isinstance(name, AppliedUndef) and not name.args else name
        if not isinstance(function, sympy.FunctionClass) or not hasattr(function, "meaning"):
            raise InputError(f"where= gives formulas to quantities, and {name} is none")
        is_lambda = isinstance(formula, sympy.Lambda)  # SymPy's Lambda(t, t) has no args
        symbols, body = (formula.signature, formula.expr) if is_lambda else ((), formula)
        if len(symbols) not in function.nargs:
            raise InputError(
                f"the formula of {name} needs a Lambda with one symbol for each argument"
            )
        own = self.definition(body, symbols)
        if not own.body.type.is_number:
            raise InputError(f"the formula of {name} is not a number")
        self._definitions[function.name] = own
        self._defined.add(function)

    def definition(self, body: Any, symbols: Sequence[Any] = ()) -> Definition:
        arguments, tree = tuple(map(self.variable, symbols)), self.term(body)
        free = tree.free.difference(arguments)
        shapes = (e for e in self._reader.declarations if _is_about(e, free))
        dimensions = frozenset[str]().union(*(_core(e).args[1].names & e.names for e in shapes))
        return Definition(arguments, tree, dimensions)

    def knows(self, formula: Any) -> bool:
        """Whether each of its quantities has a formula."""
        return not self._undefined(formula)

    def _undefined(self, formula: Any) -> list[str]:
        calls = formula.atoms(AppliedUndef) if isinstance(formula, sympy.Basic) else ()
        found = {each.func for each in calls if hasattr(each, "meaning")}
        return sorted(each.name for each in found - self._defined)

    def term(self, formula: Any) -> Expr:
        self._require_formula(formula)
        tree = self._reader.tree(sympy.Integer(formula) if type(formula) is int else formula)
        heads = (e for e in tree.free if e.name in self._definitions)
        return rewritten(substitute(tree, {e: self._as_function(e) for e in heads}), _called)

    def proposition(self, formula: Any) -> Expr:
        found = self.term(formula)
        if found.type.kind is not Kind.PROPOSITION:
            raise InputError(f"expected a relation, not {formula}")
        return found

    def variable(self, symbol: Any) -> Variable:
        """A letter, or the name of a sequence as `h[0]` has it."""
        found = self.term(symbol)
        found = found.args[0] if found.op == "member" else found
        if not isinstance(found, Variable):
            raise InputError(f"expected a symbol, not {symbol}")
        return found

    def _require_formula(self, formula: Any) -> None:
        if isinstance(formula, str):
            raise InputError("a proof takes SymPy expressions, not text")
        if isinstance(formula, bool | sympy.logic.boolalg.BooleanAtom):
            raise InputError(
                f"SymPy has already turned this relation into {formula}: use Eq(a, b) for an "
                "equation, and keep a relation as it is with Le(a, b, evaluate=False)"
            )
        # A quantity may be random, which nothing in its declaration tells.
        if undefined := self._undefined(formula):
            raise InputError(f"{undefined[0]} has no formula: give it one with where=")

    def _as_function(self, head: Variable) -> Expr:
        """With one more argument, so that it is a function even if it takes none."""
        return Bind("function", Variable("\0"), EVERYTHING, self._definitions[head.name].function)

    def obligation(self, claim: Any, hypotheses: Sequence[Any]) -> Obligation:
        """With what the symbols declare. It comes before the outline, whose symbols are local."""
        trees = [self.proposition(each) for each in (claim, *hypotheses)]
        free = frozenset().union(*(each.free for each in trees))
        declared = [each for each in self._reader.declarations if _is_about(each, free)]
        existing = (e.formula for each in trees for e in _conventions(each))
        premises = tuple(map(Premise, dict.fromkeys((*trees[1:], *declared, *existing))))
        names = frozenset(each.name for each in free)
        return Obligation(trees[0], premises, described=names, unbounded=names, is_complete=True)

    def suppositions(self, obligation: Obligation, stated: Sequence[Expr]) -> list[Sentence]:
        """The premises that a result does not state anyway, and the definitions."""
        premises = [each for each in obligation.facts if each not in stated]
        premises += _whole_numbers(obligation)
        premises.sort(key=lambda each: not is_declaration(each))
        found: list[Sentence] = [(Formula(latex(each)),) for each in premises]
        for name, own in self._definitions.items():
            at = [" at ", Formula(", ".join(map(latex, own.arguments)))] if own.arguments else []
            found.append((opaque(name), *at, " is ", Formula(latex(own.body))))
        return found

    def declarations(self, obligation: Obligation) -> dict[Sentence, Any]:
        """Each of those sentences that only repeats a symbol's declaration, with that symbol."""
        signs = (each for each in self._reader.declarations if each.args[1:] == (ZERO,))
        return {
            (Formula(latex(each)),): self.symbols[subject.name]
            for each in (*signs, *_whole_numbers(obligation))
            if isinstance(subject := each.args[0], Variable)
        }

    @property
    def symbols(self) -> Mapping[str, Any]:
        return self._reader.symbols

    @property
    def definitions(self) -> Mapping[str, Definition]:
        return self._definitions

    def supposed(self, obligation: Obligation, stated: Sequence[Expr]) -> list[Expr]:
        """The premises but for those that a result states anyway, and the signs of symbols."""
        signs = [e for e in self._reader.declarations if e.args[1:] == (ZERO,)]
        return [each for each in obligation.facts if each not in stated and each not in signs]


def _conventions(formula: Expr) -> tuple[Premise, ...]:
    """That its suprema exist."""
    return with_conventions(Obligation(formula, is_complete=True)).premises


def _whole_numbers(obligation: Obligation) -> list[Expr]:
    free = obligation.claim.free.union(*(each.free for each in obligation.facts))
    whole = (each for each in free if each.type.kind is Kind.INTEGER)
    return [Apply("in", each, INTEGERS) for each in sorted(whole, key=repr)]


def _core(declaration: Expr) -> Expr:
    while declaration.op == "forall":
        declaration = declaration.args[1]
    return declaration


def _is_about(declaration: Expr, free: frozenset[Variable]) -> bool:
    subject = _core(declaration).args[0]
    return (subject.args[0] if subject.args else subject) in free


def _called(expr: Expr) -> Expr:
    if expr.op != "call" or not isinstance(head := expr.args[0], Bind):
        return expr
    found = head.body
    for argument in expr.args[1:]:
        assert isinstance(found, Bind)
        if found.variable.type.kind is Kind.INTEGER and argument.type.kind is not Kind.INTEGER:
            raise InputError(f"a formula is for integers, and {latex(argument)} may be none")
        found = found.at(argument)
    return found
