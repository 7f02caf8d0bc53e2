"""A polynomial as a number times powers of simpler polynomials."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain
from math import lcm

from flint import fmpq, fmpq_mpoly_ctx, fmpz

from symbound.kernel.polynomials import Atom, Poly, constant, product, total

MAX_DEGREE, MAX_TERMS, MAX_INTEGER_BITS = 24, 160, 4000  # beyond these, nothing is factored

Factors = tuple[tuple[Poly, fmpq], ...]


@lru_cache(maxsize=1 << 13)
def primitive(poly: Poly) -> tuple[fmpq, Poly]:
    """Split a nonzero polynomial into a number and coprime integer coefficients, the last > 0."""
    scale = fmpq(0)
    for coefficient in poly.terms.values():
        scale = scale.gcd(coefficient)
    if next(reversed(poly.terms.values())) < 0:
        scale = -scale
    return scale, poly if scale == 1 else poly.scaled(1 / scale)


@lru_cache(maxsize=1 << 13)
def without_content(poly: Poly) -> tuple[tuple[tuple[Atom, fmpq], ...], Poly]:
    """Take out the least power of each atom, which also clears the denominators."""
    rows, absent = [dict(each.powers) for each in poly.terms], fmpq(0)
    atoms = dict.fromkeys(chain.from_iterable(rows))
    least = [(each, min([row.get(each, absent) for row in rows])) for each in atoms]
    content = tuple((each, exponent) for each, exponent in least if exponent)
    if not content:
        return (), poly
    inverse = tuple((each, -exponent) for each, exponent in content)
    rest = total(product(each.powers + inverse).scaled(c) for each, c in poly.terms.items())
    more, rest = without_content(rest)  # a base that was multiplied out may bring its own
    return content + more, rest


@lru_cache(maxsize=1 << 13)
def factorise(poly: Poly) -> tuple[fmpq, Factors]:
    """Each factor is one atom, an integer or a sum. The number is 0 if the terms cancel."""
    content, rest = without_content(poly)
    if not rest:
        return fmpq(0), ()
    scale, rest = primitive(rest)
    factors = [(each.poly, exponent) for each, exponent in content]
    if rest.rational is None:
        unit, parts = _irreducible_parts(rest)
        scale *= unit
        for part, multiplicity in parts:
            part_scale, reduced = primitive(part)
            scale *= part_scale**multiplicity
            factors.append((reduced, fmpq(multiplicity)))
    return scale, tuple(sorted(factors, key=lambda factor: factor[0].key))


def _irreducible_parts(poly: Poly) -> tuple[fmpq, list[tuple[Poly, int]]]:
    roots: dict[Atom, int] = {}  # the ring's generators are these roots of the atoms
    for each, exponent in poly.powers():
        roots[each] = lcm(roots.get(each, 1), int(exponent.q))
    rows = {}
    for monomial, coefficient in poly.terms.items():
        exponents = dict(monomial.powers)
        rows[tuple(int(exponents.get(each, 0) * root) for each, root in roots.items())] = (
            coefficient
        )
    if len(rows) > MAX_TERMS or not 1 < max(map(sum, rows)) <= MAX_DEGREE:
        return fmpq(1), [(poly, 1)]
    if any(sum(column) == 1 for column in zip(*rows, strict=True)):
        return fmpq(1), [(poly, 1)]  # a factor would divide the one term that has that generator
    unit, parts = fmpq_mpoly_ctx.get(("x", len(roots))).from_dict(rows).factor()
    if len(parts) == 1 and parts[0][1] == 1:
        return fmpq(1), [(poly, 1)]

    def monomial_of(row: tuple[int, ...]) -> Poly:
        return product((each, fmpq(k, roots[each])) for each, k in zip(roots, row, strict=True))

    return unit, [
        (total(monomial_of(row).scaled(c) for row, c in part.to_dict().items()), int(multiplicity))
        for part, multiplicity in parts
    ]


def prime_powers(value: fmpq) -> Factors:
    """The absolute value of a nonzero number, split as far as trial division goes."""
    if abs(value) == 1:
        return ()
    return tuple(
        (constant(fmpq(prime)), fmpq(direction * multiplicity))
        for whole, direction in ((abs(value.p), 1), (value.q, -1))
        for prime, multiplicity in _integer_parts(whole)
    )


def _integer_parts(whole: fmpz) -> list[tuple[fmpz, int]]:
    if whole.bit_length() > MAX_INTEGER_BITS:
        return [(whole, 1)]
    return list(whole.factor_smooth(12, 0))
