"""Ways of taking a polynomial apart, and of measuring it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from math import floor, isfinite, log2
from operator import not_

from flint import fmpq

from symbound.kernel import polynomials
from symbound.kernel.context import Context
from symbound.kernel.errors import Rejected
from symbound.kernel.factoring import primitive
from symbound.kernel.functions import quotient
from symbound.kernel.normal import normal
from symbound.kernel.polynomials import (
    ONE,
    ZERO,
    Atom,
    Monomial,
    Poly,
    constant,
    numeral,
    product,
    total,
)
from symbound.kernel.signs import Fact
from symbound.kernel.slopes import written_out
from symbound.kernel.statements import ForAll
from symbound.kernel.terms import (
    BINDERS,
    SCOPED,
    SPECIAL,
    UNARY,
    Term,
    call,
    opaque,
    substitute,
    subterms,
)

VARIABLES = ("real", "integer")
PIECEWISE = ("Abs", "Max", "Min")
_HARDNESS = {"base": 0.4, "factorial": 2.0, "pow": 2.0, "Gamma": 2.0, "Product": 3.0}
ROUNDING = ("floor", "ceiling")
WAVES = ("cos", "sin")


def of_monomial(monomial: Monomial) -> Poly:
    return Poly({monomial: fmpq(1)})


def atom_of(variable: Term) -> Atom:
    return polynomials.atom(variable.op, given=variable)


def power_of(atom: Atom, exponent: fmpq | int) -> Poly:
    return product([(atom, fmpq(exponent))])


@lru_cache(maxsize=1 << 12)
def is_leaf(atom: Atom) -> bool:
    """Whether sample points give it a value of its own."""
    if atom.kind in SCOPED:
        return any(each.op == "opaque" for each in subterms(atom.term))
    return atom.kind in (*VARIABLES, "opaque")


@lru_cache(maxsize=1 << 13)
def leaves(poly: Poly) -> tuple[Atom, ...]:
    found = {each for each in poly.atoms if is_leaf(each)}
    found |= set(map(atom_of, poly.free))
    return tuple(sorted(found, key=lambda each: each.key))


def is_identity(fact: Fact) -> bool:
    """An equation between the parts of a cut binder, which says nothing about the variables."""
    bodies = [each.term.args[0] for each in top_atoms(fact.poly) if each.kind in BINDERS]
    return fact.op == "==" and len(set(bodies)) < len(bodies)


def is_bookkeeping(fact: Fact) -> bool:
    """A fact about the value of a binder, which places no variable."""
    constants = [each for each in fact.poly.atoms if each.kind in BINDERS and not each.free]
    return is_identity(fact) or not all(map(is_leaf, constants))


@lru_cache(maxsize=512)
def is_recurrence(fact: ForAll) -> bool:
    """Whether it relates two values of one opaque function."""
    sides = fact.conclusion.left, fact.conclusion.right
    values = {each for each in subterms(*sides) if each.op == "opaque"}
    return len({each.name for each in values}) < len(values)


def contains(outer: Atom, inner: Atom) -> bool:
    if outer is inner or (inner.kind in VARIABLES and inner.term in outer.free):
        return True
    return inner.kind not in VARIABLES and any(inner in arg.atoms for arg in outer.args)


def top_atoms(poly: Poly) -> list[Atom]:
    return list(dict.fromkeys(each for each, _ in poly.powers()))


def is_nested(poly: Poly, atom: Atom) -> bool:
    return any(each is not atom and contains(each, atom) for each in top_atoms(poly))


def collect(poly: Poly, chosen: Callable[[Atom, fmpq], bool]) -> dict[Poly, Poly]:
    """Group the terms by their chosen factors: each product of those, and its coefficient."""
    groups: dict[Poly, list[Poly]] = {}
    for monomial, c in poly.terms.items():
        picked, rest = _parted(monomial, tuple([chosen(*power) for power in monomial.powers]))
        groups.setdefault(picked, []).append(rest.scaled(c))
    return {key: total(parts) for key, parts in groups.items()}


@lru_cache(maxsize=1 << 13)
def _parted(monomial: Monomial, picks: tuple[bool, ...]) -> tuple[Poly, Poly]:
    """The product of the powers that are picked, and that of the others."""
    if all(picks) or not any(picks):
        return (of_monomial(monomial), ONE) if any(picks) else (ONE, of_monomial(monomial))
    picked = product(compress(monomial.powers, picks))
    return picked, product(compress(monomial.powers, map(not_, picks)))


@lru_cache(maxsize=1 << 12)
def by_power(poly: Poly, atom: Atom) -> dict[fmpq, Poly]:
    """The coefficient of each power of the atom, where it is a factor of a term."""
    groups: list[tuple[fmpq, list[Poly]]] = []
    for monomial, c in poly.terms.items():
        exponent = dict(monomial.powers).get(atom, fmpq(0))
        part = _parted(monomial, tuple([each is atom for each, _ in monomial.powers]))[1].scaled(c)
        for known, parts in groups:
            if known == exponent:
                parts.append(part)
                break
        else:
            groups.append((exponent, [part]))
    return {exponent: total(parts) for exponent, parts in sorted(groups, key=lambda g: g[0])}


@lru_cache(maxsize=1 << 12)
def linear_in(poly: Poly, atom: Atom) -> tuple[Poly, Poly] | None:
    """Slope and offset, if the atom is a factor to the first power only."""
    groups = by_power(poly, atom)
    if all(exponent in (0, 1) for exponent in groups) and fmpq(1) in groups:
        return groups[fmpq(1)], groups.get(fmpq(0), ZERO)
    return None


def sides(poly: Poly) -> tuple[Poly, Poly]:
    """The terms with a plus sign, and those with a minus sign."""
    plus = Poly({each: c for each, c in poly.terms.items() if c > 0})
    return plus, plus - poly


def unscaled(poly: Poly) -> Poly:
    """A positive multiple with coprime integer coefficients."""
    if not poly:
        return poly
    scale, rest = primitive(poly)
    return rest if scale > 0 else -rest


def is_transcendental(atom: Atom, exponent: fmpq) -> bool:
    return (
        bool(atom.free) and atom.kind not in VARIABLES and (atom.kind != "base" or exponent.q != 1)
    )


def divided(context: Context, poly: Poly, divisor: Poly) -> Poly:
    """The quotient, cancelled separately in the coefficient of each function."""
    groups = collect(poly, is_transcendental)
    return total(key * quotient(context, part, divisor) for key, part in groups.items())


def replaced(poly: Poly, old: Atom, new: Term) -> Term:
    """The polynomial as a term, with every occurrence of an atom replaced."""
    if old.kind in VARIABLES:
        return substitute(poly.term, {old.term: new})
    if old not in poly.atoms:
        return poly.term

    def of_atom(each: Atom) -> Term:
        if each is old or not contains(each, old):
            return new if each is old else each.term
        args = [replaced(arg, old, new) for arg in each.args]
        if each.kind == "opaque":
            return opaque(each.term.name, *args)
        return args[0] if each.kind == "base" else call(each.kind, *args)

    parts = [
        call("mul", 1, numeral(c), *(of_atom(each) ** numeral(e) for each, e in monomial.powers))
        for monomial, c in poly.terms.items()
    ]
    return call("add", *parts) if len(parts) > 1 else parts[0]


@lru_cache(maxsize=1 << 13)
def difficulty(poly: Poly) -> float:
    """A guess at how far a goal is from being settled, in the units of the moves' costs."""
    size, hardness = len(poly), 0.0
    for each in poly.atoms:
        size += sum(map(len, each.args))
        if each.kind in BINDERS:
            inner = [t for t in subterms(each.term.args[0]) if t.op in (*UNARY, *SPECIAL)]
            hardness += 3 + 0.8 * len(inner)
        elif each.free and each.kind not in VARIABLES:
            hardness += _HARDNESS.get(each.kind, 0.8) + 0.3 * any(
                a.free and a.args for arg in each.args for a in arg.atoms
            )
    return 1.1 * log2(1 + size) + 0.9 * len(poly.free) + hardness


def simplest_between(low: float | Fraction, high: float | Fraction) -> Fraction:
    """The fraction of least denominator in a closed interval."""
    low, high = sorted((Fraction(low), Fraction(high)))
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest_between(-high, -low)
    if low == (whole := floor(low)) or whole + 1 <= high:
        return Fraction(whole if low == whole else whole + 1)
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))


def simplest_near(value: float, tolerance: float) -> Fraction:
    if not isfinite(value):
        return Fraction(0)
    exact = Fraction(value)
    return simplest_between(exact * (1 - Fraction(tolerance)), exact * (1 + Fraction(tolerance)))


def exact(value: Fraction | int) -> Poly:
    return constant(fmpq(value.numerator, value.denominator))


def as_float(value: fmpq) -> float:
    try:
        return int(value.p) / int(value.q)
    except OverflowError:
        return float("inf") if value > 0 else float("-inf")


@lru_cache(maxsize=256)
def as_formula(term: Term) -> Term | None:
    """For a derivative, a limit, a product or `choose`: simpler operations, good where defined."""
    with suppress(Rejected):
        match term.op, term.args:
            case "Derivative", _:
                return written_out(term)
            case "Limit", _:
                return normal(Context(), term).term
            case "Product", (body, *rest):
                return call("exp", call("Sum", call("log", body), *rest))
            case "choose", (x, y):
                return call("Gamma", x + 1) / (call("Gamma", y + 1) * call("Gamma", x - y + 1))
    return None
