"""Polynomials at many points at once, in floating point, with an estimate of the rounding error.

Values only steer the search. They never justify a step.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symbound.kernel.context import Context
from symbound.kernel.errors import Rejected
from symbound.kernel.normal import assume, assume_defined, normal
from symbound.kernel.polynomials import Atom, Monomial, Poly
from symbound.kernel.statements import Relation
from symbound.kernel.terms import BINDERS, INFINITY, MINUS_INFINITY, Term, call, fresh, substitute
from symbound.search import binder_values
from symbound.search.shapes import WAVES, as_float, atom_of, is_leaf
from symbound.search.special_values import FUNCTIONS, LOGARITHMS, sign_of_gamma, with_error

Array = NDArray[np.float64]
ROUNDOFF = 4e-16
_AS_LOGARITHMS = ("exp", "factorial", *LOGARITHMS)


class Values(NamedTuple):
    value: Array
    error: Array

    def at(self, chosen: NDArray[np.intp] | NDArray[np.bool_]) -> Values:
        return Values(self.value[chosen], self.error[chosen])


class _Term(NamedTuple):
    """`factor * exp(exponent)`, kept apart so that a sign survives overflow."""

    factor: Array | float
    exponent: Array | None
    relative_error: Array | float


@lru_cache(maxsize=1 << 13)
def _coefficients(poly: Poly) -> tuple[float, ...]:
    return tuple(map(as_float, poly.terms.values()))


@lru_cache(maxsize=1 << 13)
def _powers(monomial: Monomial) -> tuple[tuple[Atom, float], ...]:
    return tuple((atom, as_float(exponent)) for atom, exponent in monomial.powers)


class Points:
    """Values for the leaves at `count` points of a context."""

    def __init__(self, context: Context, count: int, leaves: dict[Atom, Values]) -> None:
        self.context, self.count, self.leaves = context, count, leaves
        self._atoms: dict[Atom, Values] = dict(leaves)
        self._guarded: dict[Atom, tuple[Array, Array]] = {}
        self._terms: dict[Monomial, _Term] = {}
        self._margins: dict[Poly, Values] = {}

    def assign(self, leaf: Atom, values: Values) -> None:
        self.leaves[leaf] = self._atoms[leaf] = values

    def at(self, chosen: NDArray[np.intp]) -> Points:
        return Points(self.context, len(chosen), {k: v.at(chosen) for k, v in self.leaves.items()})

    def moved(self, atom: Atom, values: Values) -> Points:
        return Points(self.context, self.count, self.leaves | {atom: values})

    def of(self, poly: Poly) -> Values:
        value, error, _ = self._sum(poly, rescale=False)
        return Values(value, error)

    def margin(self, poly: Poly) -> Values:
        """The value as a share of the sum of the sizes of its terms: between -1 and 1."""
        if poly not in self._margins:
            value, error, size = self._sum(poly, rescale=True)
            size = np.maximum(size, 1e-300)
            self._margins[poly] = Values(value / size, 4 * error / size)
        return self._margins[poly]

    def exact_zeros(self, poly: Poly) -> NDArray[np.bool_]:
        """Where every term has a factor that is a leaf, and is exactly zero."""
        found = np.ones(self.count, dtype=bool)
        for monomial in poly.terms:
            own = [
                self.leaves[each] for each, e in monomial.powers if e > 0 and each in self.leaves
            ]
            if not own:
                return ~np.ones(self.count, dtype=bool)
            found &= np.any([(value == 0) & (error == 0) for value, error in own], axis=0)
        return found

    def _sum(self, poly: Poly, *, rescale: bool) -> tuple[Array, Array, Array]:
        terms = [self._term(monomial) for monomial in poly.terms]
        has_exponents = any(term.exponent is not None for term in terms)
        shift: Array | None = None
        if rescale and has_exponents:
            shift = np.full(self.count, -np.inf)
            for term in terms:
                shift = np.maximum(shift, 0.0 if term.exponent is None else term.exponent)
        value, error, size = np.zeros(self.count), np.zeros(self.count), np.zeros(self.count)
        for (factor, exponent, relative), c in zip(terms, _coefficients(poly), strict=True):
            part = factor if c == 1 else factor * c
            if shift is not None:
                part = part * np.exp(-shift if exponent is None else exponent - shift)
            elif exponent is not None:
                part = part * np.exp(exponent)
            magnitude = np.abs(part)
            value += part
            size += magnitude
            error += magnitude * relative
        error += size * ROUNDOFF
        if has_exponents:
            error += 1e-290 * (size < 1e-280)  # an exponential that underflowed is not zero
        return value, error, size

    def _term(self, monomial: Monomial) -> _Term:
        if (known := self._terms.get(monomial)) is None:
            factor: Array | float = 1.0
            relative: Array | float = 0.0
            exponent = None
            for atom, power in _powers(monomial):
                if atom.kind in _AS_LOGARITHMS and atom not in self.leaves:
                    inner = self._logarithm(atom)
                    if atom.kind == "Gamma":
                        factor = factor * sign_of_gamma(self.of(atom.args[0]).value) ** power
                    exponent = inner.value * power + (0 if exponent is None else exponent)
                    relative = relative + np.expm1(inner.error * abs(power))
                else:
                    base, base_error = self._away_from_zero(atom)
                    base = base if power == 1 else base**power
                    if abs(power) != 1:
                        base_error = base_error * max(abs(power), 0.5)
                    factor = base if isinstance(factor, float) else factor * base
                    relative = base_error if isinstance(relative, float) else relative + base_error
            known = self._terms[monomial] = _Term(factor, exponent, relative)
        return known

    def _logarithm(self, atom: Atom) -> Values:
        if atom not in self._atoms:
            inner = self.of(atom.args[0])
            if atom.kind == "factorial":
                logarithm = log_factorial(inner.value)
                inner = Values(logarithm, 1e-13 + 2e-15 * np.abs(logarithm))
            elif atom.kind in LOGARITHMS:
                value, error = with_error(LOGARITHMS[atom.kind], *inner)
                inner = Values(value, error + 2e-15)
            self._atoms[atom] = inner
        return self._atoms[atom]

    def _away_from_zero(self, atom: Atom) -> tuple[Array, Array]:
        """The value and its relative error. What may be zero is given the size of its error."""
        if atom not in self._guarded:
            if atom not in self._atoms:
                self._atoms[atom] = self._function(atom)
            value, error = self._atoms[atom]
            size = np.abs(value)
            relative = error / np.maximum(size, 1e-300) + ROUNDOFF
            if np.count_nonzero(unsure := size < error):
                value, relative = np.where(unsure, error, value), np.where(unsure, 2.0, relative)
            self._guarded[atom] = value, relative
        return self._guarded[atom]

    def _function(self, atom: Atom) -> Values:
        if is_leaf(atom):
            return self._unconstrained(atom)
        if atom.kind in BINDERS:
            return self._binder(atom.term)
        if atom.kind == "Product":
            return self._binder(call("Sum", *atom.term.args), binder_values.multiply)
        inner_atom = atom.args[0].single_atom if atom.kind == "log" else None
        if inner_atom and inner_atom.kind in _AS_LOGARITHMS:
            return self._logarithm(inner_atom)
        match atom.kind, [self.of(arg) for arg in atom.args]:
            case "pi", _:
                return Values(np.full(self.count, math.pi), np.zeros(self.count))
            case "base", [inner]:
                return inner
            case "log", [(value, error)]:
                return Values(np.log(value), np.where(error < value / 2, 2 * error / value, np.nan))
            case "Abs", [(value, error)]:
                return Values(np.abs(value), error)
            case "floor" | "ceiling", [(value, error)]:
                rounding = np.floor if atom.kind == "floor" else np.ceil
                return Values(rounding(value), rounding(value + error) - rounding(value - error))
            case "Max" | "Min", [left, right]:
                pick = np.maximum if atom.kind == "Max" else np.minimum
                value = pick(left.value, right.value)
                return Values(
                    value, pick(left.value + left.error, right.value + right.error) - value
                )
            case "pow", [base, exponent]:
                value = base.value**exponent.value
                doubt = base.error / np.maximum(np.abs(base.value), 1e-300)
                relative = 1e-9 + np.expm1(np.abs(exponent.value) * doubt)
                unsure = (base.error > 1e-12 * np.abs(base.value)) & (base.error > 1e-280)
                return Values(value, np.where(unsure, np.nan, np.abs(value) * relative))
            case "binomial", [(top, _), (bottom, _)]:
                logs = log_factorial(top) - log_factorial(bottom) - log_factorial(top - bottom)
                value = np.where(bottom > top, 0.0, np.exp(logs))
                return Values(value, value * 1e-13 * (3 + log_factorial(top)))
            case name, [(value, error)] if name in FUNCTIONS:
                found, doubt = with_error(FUNCTIONS[name], value, error)
                if name in WAVES:  # whose values a period apart would pass for close
                    doubt = np.where(error + np.abs(value) * ROUNDOFF < 0.1, doubt, 2.0)
                return Values(found, doubt)
        return self._unknown()

    def _unknown(self) -> Values:
        return Values(*np.full((2, self.count), np.nan))

    def _unconstrained(self, leaf: Atom) -> Values:
        value = _anywhere(len(self.leaves), self.count)
        self.assign(leaf, Values(np.round(value) if leaf.kind == "integer" else value, 0 * value))
        return self.leaves[leaf]

    def _binder(self, binder: Term, method: binder_values.Method | None = None) -> Values:
        try:
            point, inside, body = inner_view(self.context, binder)
            low, high = (self._end(end) for end in binder.args[2:])
        except Rejected:
            return self._unknown()
        outer = [atom_of(each) for each in sorted(binder.free, key=lambda each: each.name)]
        for each in outer:
            self._away_from_zero(each)
        rows = self.count if outer else min(self.count, 1)

        def evaluate(nodes: Array) -> tuple[Array, Array]:
            spread = np.repeat(np.arange(rows), nodes.shape[1])
            leaves = {each: self.leaves[each].at(spread) for each in outer}
            leaves[atom_of(point)] = Values(nodes.ravel(), np.zeros(nodes.size))
            value, error = Points(inside, nodes.size, leaves).of(body)
            return value.reshape(nodes.shape), error.reshape(nodes.shape)

        method = method or (binder_values.add_up if binder.op == "Sum" else binder_values.integrate)
        value, error = method(evaluate, low[:rows], high[:rows])
        error = np.where(np.isnan(low) | np.isnan(high), np.nan, np.resize(error, self.count))
        return Values(np.resize(value, self.count), error)

    def _end(self, end: Term) -> Array:
        if end in (INFINITY, MINUS_INFINITY):
            return np.full(self.count, np.inf if end is INFINITY else -np.inf)
        value = self.of(assume_defined(self.context, end)[1]).value
        return np.where(np.isfinite(value), value, np.nan)  # an overflow is no infinite limit


@lru_cache(maxsize=256)
def _anywhere(seed: int, count: int) -> Array:
    rng = np.random.default_rng(seed)
    value: Array = np.sinh(2 * rng.standard_normal(count))
    value[7::8] = rng.choice([0, 0, 0, 1, -1], count // 8)  # several are zero at once
    return value


@lru_cache(maxsize=256)
def inner_view(context: Context, binder: Term) -> tuple[Term, Context, Poly]:
    """A new variable for the index, the context of its range, and the body there."""
    body, index, low, high = binder.args
    point = fresh(context.variables | binder.free, integer=binder.op == "Sum")
    inside, op = context, "<=" if binder.op == "Sum" else "<"
    if low is not MINUS_INFINITY:
        inside = assume(inside, Relation(low, op, point))
    if high is not INFINITY:
        inside = assume(inside, Relation(point, op, high))
    inside, _ = assume_defined(inside, body := substitute(body, {index: point}))
    return point, inside, normal(inside, body)


def log_factorial(n: Array) -> Array:
    """Stirling's series, at an argument moved far enough out for it to be accurate."""
    shift = 8
    x = n + 1 + shift
    series = (
        1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - 1 / (1188 * x**2)) / x**2) / x**2) / x**2
    ) / x
    at_shifted = (x - 0.5) * np.log(x) - x + 0.5 * math.log(2 * math.pi) + series
    return np.asarray(at_shifted - sum(np.log(n + k) for k in range(1, shift + 1)))
