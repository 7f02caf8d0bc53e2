"""Names for the formulas that a proof leaves unnamed. In one proof, a name has one formula."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from symbound.derivation.formulas import Formulas
from symbound.derivation.quantities import quantity
from symbound.derivation.state import ProofState
from symbound.errors import InputError
from symbound.kernel.stand_ins import Definition
from symbound.language.names import plain_name
from symbound.syntax.from_typed_sympy import TypedSympyReader, functions_in, is_typed
from symbound.syntax.outline import reads

_ARITHMETIC = (sympy.Add, sympy.Mul, sympy.Pow, sympy.Function, sympy.Max, sympy.Min, sympy.Rel)


def named(state: ProofState, formulas: Formulas, claim: Any) -> Any:
    """The claim with a quantity for each part that is not arithmetic. `formulas` learns them."""
    written = [each for each in (claim, *state.written) if isinstance(each, sympy.Basic)]
    symbols = functions_in(written).union(*(each.free_symbols for each in written))
    taken = {getattr(each, "name", "") for each in symbols} | formulas.definitions.keys()

    def visit(part: Any) -> Any:
        if not is_typed(part):
            return part
        if isinstance(part, _ARITHMETIC) and not isinstance(part, AppliedUndef):
            arguments = map(visit, part.args)
            options = {"evaluate": False} if isinstance(part, sympy.Rel) else {}
            return part.func(*arguments, **options)
        if not isinstance(part, sympy.Expr) or part.is_Matrix:
            raise InputError(f"show takes a relation between numbers, and {part} is no number")
        stem = plain_name(reads(TypedSympyReader().tree(part)))
        found = name_for(state, formulas.definition(part), stem, {*taken, *formulas.symbols})
        formulas.define(found, part)
        return found

    return visit(claim)


def name_for(state: ProofState, definition: Definition, stem: str, taken: Collection[str]) -> Any:
    """The automatic quantity that has this formula, or else a new one with an unused name."""
    declared, known = state.vocabulary.declared, state.ledger.definitions
    for name, each in known.items():
        if each.agrees_with(definition) and is_automatic(declared.get(name)):
            return quantity(name, "")
    while any(stem in names for names in (taken, declared, known, state.letters)):
        stem += "_"
    state.vocabulary.term(found := quantity(stem, ""))
    state.ledger.define(stem, definition)
    return found


def is_automatic(declared: Any) -> bool:
    """Whether it is declared as the quantities that are named here are."""
    if not isinstance(declared, sympy.FunctionClass) or not hasattr(declared, "meaning"):
        return False
    return bool(declared == quantity(declared.name, "").func)
