"""The leading constant of each line, read off its formula, for the report to trace."""

from __future__ import annotations

from math import prod
from typing import Any

import sympy

from symbound.derivation.records import Constant
from symbound.errors import InputError
from symbound.kernel.statements import applications
from symbound.kernel.terms import SCOPED, Term, subterms
from symbound.syntax.from_sympy import SympyReader
from symbound.syntax.to_sympy import to_sympy


def traced(earlier: tuple[Constant, ...], line: Term, result: str) -> tuple[Constant, ...]:
    """The earlier constants, and that of this line if it is news."""
    factors = _factors(line)
    try:
        value = SympyReader().term(prod(factors))
        shown = tuple(SympyReader().term(each) for each in factors if each != 1) or (value,)
    except InputError:  # such as 1/0, which a step will report
        return earlier
    if not earlier:
        return () if prod(factors) == 1 else (Constant(shown, value, result),)
    if earlier[-1].value is value and (earlier[-1].result == result or len(shown) == 1):
        return earlier
    return (*earlier, Constant(shown, value, result))


def _factors(term: Term) -> list[Any]:
    """The number in front of the longest summand, then that inside each integral around it."""
    if term.op in SCOPED:
        return [sympy.S.One, *_factors(term.args[0])]
    if _is_number(term):
        return [abs(to_sympy(term))]
    match term.op, term.args:
        case "neg", (inner,):
            return _factors(inner)
        case "add", args:
            return _factors(max(args, key=lambda each: (not _is_number(each), _size(each))))
        case "sqrt", (inner,):
            return [sympy.sqrt(each) for each in _factors(inner)]
        case "pow", (base, exponent) if _is_number(exponent):
            return [each ** to_sympy(exponent) for each in _factors(base)]
        case "div", (top, bottom):
            first, *inner_factors = _factors(top)
            return [first / prod(_factors(bottom)), *inner_factors]
        case "mul", args:
            parts = [_factors(each) for each in args]
            return [prod(each[0] for each in parts), *max(parts, key=len)[1:]]
    return [sympy.S.One]


def _is_number(term: Term) -> bool:
    return not term.free and not applications(term)


def _size(term: Term) -> int:
    return sum(1 for _ in subterms(term))
