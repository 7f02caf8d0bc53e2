"""The symbols and quantities of one proof, and the passage between SymPy and terms."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count
from typing import Any

import sympy

from symbound.errors import InputError
from symbound.kernel.statements import Condition, Relation, applications
from symbound.kernel.terms import SCOPED, Term, substitute, subterms, variable, with_args
from symbound.syntax.from_sympy import SympyReader
from symbound.syntax.names import variable_name
from symbound.syntax.reader import listed
from symbound.syntax.to_sympy import to_sympy

_DECIDED = (
    "SymPy or Python has already turned this relation into {}: write an equation as Eq(a, b), "
    "!= as Ne(a, b), and keep a relation as it is with Le(a, b, evaluate=False)"
)


def symbols_of(given: object) -> list[Any]:
    """The value of a `for_all` argument: one symbol or several."""
    symbols = list(dict.fromkeys(listed(given)))
    if not all(isinstance(each, sympy.Symbol) for each in symbols):
        raise InputError("for_all takes a SymPy symbol, or a list of them")
    return symbols


def numbers_in_front(expression: Any) -> Any:
    """SymPy turns 144*(q - 1) into 144*q - 144, and a constant is then hard to see. Undo that."""

    def gathered(product: Any) -> Any:
        factors = []
        for factor in product.args:
            base, exponent = factor.as_base_exp()
            content, rest = (
                base.primitive() if base.is_Add and not base.has(sympy.log) else (1, base)
            )
            whole = content != 1 and sympy.S(content).is_Integer and exponent.is_Rational
            factors += [content**exponent, rest**exponent] if whole else [factor]
        return sympy.Mul(*factors)

    return expression.replace(lambda part: part.is_Mul, gathered)


class Vocabulary:
    """One name has one meaning. Each declared sign becomes a hypothesis when it is first met."""

    def __init__(self, declare: Callable[[Condition], None] = lambda _: None) -> None:
        self._declare = declare
        self.declared: dict[str, Any] = {}
        self.variables: dict[str, Term] = {}
        self.signs: list[Condition] = []

    @property
    def meanings(self) -> dict[str, str]:
        """Of the quantities. That of a plain SymPy function is empty."""
        names = (name for name in self.declared if name not in self.variables)
        return {name: getattr(self.declared[name], "meaning", "") for name in names}

    def term(self, expression: object) -> Term:
        _refuse_text(expression)
        if isinstance(expression, sympy.FunctionClass):
            raise InputError(f"{expression} is a function: give it its arguments")
        reader = SympyReader()
        term = reader.term(expression)
        self._learn(reader)
        return term

    def relations(
        self, formulas: Iterable[object], bound: Collection[Any] = ()
    ) -> tuple[list[Relation], list[Term], list[Relation]]:
        """The relations; and the variables of the `bound` symbols with their signs, kept local."""
        reader, relations = SympyReader(), list[Relation]()
        for formula in formulas:
            _refuse_text(formula)
            if isinstance(formula, bool) or formula is sympy.false:
                raise InputError(_DECIDED.format(formula))
            if formula is not sympy.true:  # which the declared signs imply
                relations += reader.relations(formula)
        local = [reader.term(each) for each in bound]
        self._learn(reader, frozenset(local))
        return relations, local, [each for each in reader.assumptions if each.free & set(local)]

    def claim(self, formula: object) -> Relation:
        if formula is sympy.true:
            raise InputError(_DECIDED.format(formula))
        relations = self.relations([formula])[0]
        if len(relations) != 1:
            raise InputError("expected a single relation")
        return relations[0]

    def quantity(self, function: Any, arguments: int) -> str:
        return self.term(function(*[1] * arguments)).name

    def unused(self, wanted: Term, taken: Iterable[Term] = ()) -> Term:
        """The variable itself if its name is free here, or else one with a number added."""
        names = {*self.declared, *(each.name for each in taken)}
        name = next(new for n in count() if (new := f"{wanted.name}{n or ''}") not in names)
        return variable(name, integer=wanted.op == "integer")

    def forget(self, local: Term) -> None:
        """Free the name of a variable that was declared with no sign."""
        self.declared.pop(local.name, None)
        self.variables.pop(local.name, None)

    def to_sympy(self, term: Term, local: Mapping[str, Any] | None = None) -> Any:
        return to_sympy(term, {**self.declared, **(local or {})})

    def tidy(self, term: Term, local: Mapping[str, Any] | None = None) -> Term:
        """The term as SymPy writes it. That may lose a domain, so a step must still relate them."""
        parked: dict[Term, Term] = {}

        def park(node: Term) -> Term:
            if node.op not in SCOPED:
                return with_args(node, tuple(map(park, node.args))) if node.args else node
            name = self.unused(variable("binder"), [*subterms(term), *parked])
            limits = (self.tidy(each, local) if each.free else each for each in node.args[2:])
            parked[name] = with_args(node, (*node.args[:2], *limits))
            return name

        try:
            tidied = SympyReader().term(numbers_in_front(self.to_sympy(park(term), local)))
        except InputError:  # such as a division by zero, which the step will report
            return term
        return substitute(tidied, parked)

    def _learn(self, reader: SympyReader, local: frozenset[Term] = frozenset()) -> None:
        for name, declared in reader.symbols.items():
            term = reader.term(declared) if isinstance(declared, sympy.Symbol) else None
            if term in local:
                continue
            if self.declared.setdefault(name, declared) != declared:
                raise InputError(
                    f"two different symbols or quantities are both called {name!r}: "
                    "use one declaration throughout, or rename one"
                )
            if term is not None:
                self.variables[variable_name(declared.name)] = term
        signs: list[Condition] = [*reader.assumptions, *reader.general]
        for sign in signs:
            if sign not in self.signs and (applications(sign) or not sign.free & local):
                self.signs.append(sign)
                self._declare(sign)


def _refuse_text(formula: object) -> None:
    if isinstance(formula, str):
        raise InputError("a proof takes SymPy expressions, not text")
