"""Confirm an erratum. The proof file computes the instance, and the kernel makes the comparison."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral

import sympy

from symbound.derivation.errata import Compute
from symbound.errors import InputError
from symbound.judging.records import Judgement
from symbound.kernel.instances import with_opaques
from symbound.kernel.statements import Relation, Statement, applications, terms_of
from symbound.kernel.terms import Term, call, substitute, variable
from symbound.kernel.values import approximate
from symbound.prover.cache import Cache
from symbound.prover.settle import settle
from symbound.syntax.from_sympy import SympyReader

_DIGITS = 8


@dataclass(frozen=True)
class Known:
    """What an instance knows of a name: its value, or a bound on it."""

    op: str
    value: Term


@dataclass(frozen=True)
class Evidence:
    confirmed: bool
    witness: Mapping[str, Term] | None = None  # found by the search
    instance: Mapping[str, Known] | None = None  # computed by the proof file
    sides: tuple[str, ...] = ()  # the printed sides there, as decimals
    message: str = ""


def from_witness(judgement: Judgement) -> Evidence:
    """For an erratum with no instance, given the judgement on its printed statement."""
    if (outcome := judgement.outcome) is None or (point := outcome.witness) is None:
        found = f"the printed relation is {judgement.verdict}"
        return Evidence(False, message=judgement.message or found)
    message = "a side has no value there" if outcome.verdict == "undefined" else ""
    witness = {name.name: value for name, value in point.items()}
    return Evidence(True, witness, None, _decimals(outcome.statement.claims[0], point), message)


def computed(instance: Compute) -> dict[str, Known]:
    values = instance()
    if not isinstance(values, Mapping) or not all(isinstance(name, str) for name in values):
        raise InputError('an instance returns a dict from names to values, as in {"m": 9}')
    return {name: _known(name, value) for name, value in values.items()}


def from_instance(
    printed: Statement,
    signs: tuple[Relation, ...],
    in_setting: set[str],
    instance: Compute | dict[str, Known],
    effort: float,
    cache: Cache | None,
) -> Evidence:
    """Confirmed if the kernel proves that the hypotheses hold there, and that the claim fails."""
    known = computed(instance) if callable(instance) else instance
    relations = (*printed.claims, *printed.assumptions)
    # No name that a user can choose begins with an underscore.
    slots = {each.name: variable(f"_{each.name}") for each in applications(*relations)}
    names = {each.name: each for each in printed.variables} | slots
    if missing := sorted((names.keys() | in_setting) - known.keys()):
        raise InputError(f"the instance gives no value for {', '.join(missing)}")
    bounded = [name for name in names if known[name].op != "=="]
    if strays := [name for name in bounded if name not in slots]:
        raise InputError(f"{strays[0]} is a symbol, so the instance must give it one value")

    point = {term: known[name].value for name, term in names.items()}
    exact = point | {slots[name]: variable(name) for name in bounded}
    bounds = tuple(Relation(variable(name), known[name].op, known[name].value) for name in bounded)
    claim, *hypotheses = (with_opaques(each, slots) for each in relations)
    hypotheses += [Relation(call("floor", v), "==", v) for v in point if v.op == "integer"]
    for sign in signs:  # a half-line must have a point of that sign
        if (given := known[sign.left.name]).op[0] != sign.op[0]:
            hypotheses.append(Relation(given.value, sign.op, sign.right))
    sides = _decimals(claim, point)
    for owed, complaint in (
        (hypotheses, "the instance meets the printed hypotheses"),
        ([claim.negated()], "the printed relation fails in the instance"),
    ):
        statement = Statement(tuple(each.at(exact) for each in owed), bounds) if owed else None
        if statement and settle(statement, effort=effort, cache=cache).verdict != "proved":
            return Evidence(False, None, known, sides, f"the kernel does not find that {complaint}")
    return Evidence(True, None, known, sides)


def _known(name: str, value: object) -> Known:
    op = "=="
    if isinstance(value, Integral) and not isinstance(value, bool):  # numpy's integers too
        value = int(value)
    if isinstance(value, sympy.Interval):
        # A half-line is never empty, so nothing is proved of it vacuously.
        if value.start.is_finite == value.end.is_finite:
            raise InputError(f"the interval for {name} must be a half-line, as in Interval(1, oo)")
        if value.start.is_finite:
            op, value = ">" if value.left_open else ">=", value.start
        else:
            op, value = "<" if value.right_open else "<=", value.end
    if isinstance(value, float | str) or (
        isinstance(value, sympy.Basic) and value.has(sympy.Float)
    ):
        raise InputError(f"the value of {name} must be exact, such as a Fraction, not {value!r}")
    term = SympyReader().term(value)
    if term.free or applications(term) or approximate(term, 1) is None:
        raise InputError(f"the value of {name} must be a real number, not {value}")
    return Known(op, term)


def _decimals(claim: Relation, point: Mapping[Term, Term]) -> tuple[str, ...]:
    sides = [approximate(substitute(side, point), _DIGITS) for side in terms_of(claim)]
    return () if None in sides else tuple(f"{float(each or 0):.{_DIGITS}g}" for each in sides)
