"""Exact points at which a goal may fail, the simplest first. The kernel decides if it does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from math import floor, isfinite, log10

import numpy as np

from symbound.kernel.context import Context
from symbound.kernel.errors import Rejected
from symbound.kernel.normal import assume_defined
from symbound.kernel.polynomials import ZERO, Atom, Poly
from symbound.kernel.signs import Fact
from symbound.kernel.terms import BINDERS, Term, number, substitute
from symbound.search.numerics import Array, Points, Values
from symbound.search.sampling import Genes, Mask, Sampler, random_genes
from symbound.search.shapes import VARIABLES, atom_of, simplest_near
from symbound.search.solving import roots

Point = dict[Term, Term]
_SMALL = "1 0 2 -1 1/2 3 -2 4 -1/2 1/4 5 10 1/10 3/4 100 1/100"
SMALL = [Fraction(each) for each in _SMALL.split()]


class Hunt:
    """For points of a context at which `poly op 0` fails."""

    def __init__(
        self, context: Context, goal: Fact, variables: Sequence[Term], side: Poly = ZERO
    ) -> None:
        self.context, self.goal, self.side = context, goal, side
        self._variables = variables

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.context, self.context.facts, map(atom_of, self._variables))

    @property
    def rows(self) -> int:
        return len(self.sampler.order)

    @cached_property
    def costly(self) -> bool:
        polys = (each.poly for each in (self.goal, *self.context.facts))
        return any(each.kind in BINDERS for poly in polys for each in poly.atoms)

    def _margin(self, points: Points) -> Values:
        value, error = points.margin(self.goal.poly)
        if self.goal.op in ("==", "!="):
            value = np.abs(value) * (-1 if self.goal.op == "==" else 1)
        return Values(value, error)

    def _failing(self, points: Points, valid: Mask) -> Mask:
        """Beyond doubt."""
        value, error = self._margin(points)
        return valid & np.isfinite(highest := value + error) & (highest < 0)

    def _slack(self, points: Points, valid: Mask) -> Array:
        """Lower is closer to failing."""
        value, error = self._margin(points)
        slack = np.where(np.isfinite(value + error), value + error, 2.0)
        if self.side:
            # Against the size of a side as written, cancelling terms do not pass for tightness.
            ratio = np.abs(points.of(self.goal.poly).value / points.of(self.side).value)
            gentle = np.log1p(ratio) / (1 + np.log1p(ratio))
            slack = np.where((value > error) & (slack < 2) & np.isfinite(ratio), gentle, slack)
        if not valid.all():
            missed = sum(np.fmax(-points.margin(f.poly).value, 0.0) for f in self.context.facts)
            slack = np.where(valid, slack, 3.0 + missed)
        return slack

    def sampled(self, count: int = 300, spread: float = 1.0) -> Iterator[Point]:
        genes = random_genes(self.rows, count if self.rows else 1, 1, spread)
        points, valid = self.sampler.draw(genes)
        yield from self._failures(genes, points, self._failing(points, valid))

    @cached_property
    def descents(self) -> tuple[Genes, Array]:
        """Many descents, since a point where the claim is merely tight attracts them."""
        chains, rounds = (60, 25) if self.costly else (400, 50)
        rng = np.random.default_rng(0)
        pools = [random_genes(self.rows, chains * 4, 2, spread) for spread in (1.0, 2.5, 12.0)]
        pool = Genes(np.hstack([p.size for p in pools]), np.hstack([p.mode for p in pools]))
        slack = self._slack(*self.sampler.draw(pool))
        chosen = np.concatenate(
            [np.argsort(slack)[: chains // 2], rng.choice(len(slack), chains // 2)]
        )
        genes, slack = pool.at(chosen), slack[chosen]
        for done in range(rounds):
            if (slack < 0).any():
                break
            shape = genes.size.shape
            reach = np.exp(rng.uniform(-2 - 9 * done / rounds, 2, chains))
            some = rng.random(shape) < rng.choice([0.3, 1.0], chains)
            together = rng.standard_normal(chains) * rng.choice([-1, 1, 1], shape)
            noise = np.where(rng.random(chains) < 0.3, together, rng.standard_normal(shape))
            modes = np.where(
                rng.random(shape) < 0.1 / self.rows**0.5, rng.integers(0, 6, shape), genes.mode
            )
            trial = Genes(genes.size + reach * some * noise, modes)
            new = self._slack(*self.sampler.draw(trial))
            better = new < slack
            genes = Genes(
                np.where(better, trial.size, genes.size), np.where(better, modes, genes.mode)
            )
            slack = np.minimum(new, slack)
        return genes, slack

    def climbed(self) -> Iterator[Point]:
        if self.rows:
            genes, slack = self.descents
            yield from self._failures(genes, self.sampler.draw(genes)[0], slack < 0)

    def tightest(self) -> dict[Term, float]:
        if not self.rows or self.descents[1].min() >= 2:
            return {}
        genes, slack = self.descents
        points, _ = self.sampler.draw(
            genes.at(np.argsort(np.round(slack, 6) + self.oddness(genes) * 1e-9)[:1])
        )
        return {
            leaf.term: float(v.value[0])
            for leaf, v in points.leaves.items()
            if leaf.kind in VARIABLES
        }

    @staticmethod
    def oddness(genes: Genes) -> Array:
        return np.asarray(np.abs(genes.size).sum(axis=0))

    def _failures(self, genes: Genes, points: Points, failing: Mask) -> Iterator[Point]:
        found = np.flatnonzero(failing)
        for column in found[np.argsort(self.oddness(genes)[found])][:3]:
            chosen = np.array([column])
            if (point := self._simplest(genes.at(chosen), points.at(chosen))) is not None:
                yield point

    def _simplest(self, genes: Genes, current: Points) -> Point | None:
        """Round one variable after another, as far as the failure allows."""
        point: Point = {}
        pinned: dict[Atom, float] = {}
        # These keep their values whatever the others become, so they need not be drawn again.
        steady = {each: float(current.leaves[each].value[0]) for each in self.sampler.independent}
        for leaf, facts in self.sampler.order:
            value = float(current.leaves[leaf].value[0])
            if leaf.kind not in VARIABLES or not isfinite(value):
                return None
            failing = np.zeros(0, dtype=bool)
            if all(fact.op != "==" for fact in facts):
                for near in (0.0, value):  # most false claims fail at a small number
                    options = _roundings(near, whole=leaf.kind == "integer")
                    held = (steady | pinned).items()
                    columns = {each: np.full(len(options), at) for each, at in held}
                    columns[leaf] = np.array([float(each) for each in options])
                    repeated = genes.at(np.zeros(len(options), np.intp))
                    trial, valid = self.sampler.draw(repeated, None, columns)
                    if (failing := self._failing(trial, valid)).any():
                        break
            if failing.any():
                best = int(np.argmax(failing))
                point[leaf.term], pinned[leaf] = number(options[best]), float(options[best])
                current = trial.at(np.array([best]))
            else:
                on_bound = self.on_bounds(leaf, facts, point, value)
                point[leaf.term] = on_bound[0] if on_bound else number(Fraction(value))
        return point

    def on_bounds(
        self, leaf: Atom, facts: list[Fact], point: Point, near: float | None
    ) -> list[Term]:
        """Exact values at which a fact is tight, given the variables before it."""
        found = []
        for fact in sorted(facts, key=lambda each: each.op != "=="):
            for root in roots(fact.poly, leaf):
                try:
                    context, poly = assume_defined(Context(), substitute(root, point))
                except Rejected:
                    continue
                if context.empty or poly.free:
                    continue
                value = Points(context, 1, {}).of(poly).value[0]
                if near is None or abs(value - near) <= 1e-6 * abs(near) + 1e-12:
                    found.append(poly.term)
        return found


@lru_cache(maxsize=16)
def _roundings(value: float, *, whole: bool) -> list[Fraction]:
    """Numbers near the value, and a few small ones, the simplest first."""
    options = list(SMALL)
    if value:
        magnitude = floor(log10(abs(value)))
        sign = 1 if value > 0 else -1
        lower = range(2, min(abs(magnitude) + 2, 300), 1 + abs(magnitude) // 12)
        options += [sign * Fraction(10) ** (k if magnitude > 0 else -k) for k in lower]
        for digits, up in product((0, 1, 2, 3, 5, 7, 10, 13), (0, 1)):
            unit = Fraction(10) ** (magnitude - digits)
            options.append((floor(Fraction(value) / unit) + up) * unit)
        options += [
            simplest_near(value, each) for each in (0.3, 0.03, 1e-3, 1e-6) if abs(magnitude) < 4
        ]
    options = [each for each in dict.fromkeys(options) if each.denominator == 1 or not whole]
    return sorted(options, key=_awkwardness)


def _awkwardness(value: Fraction) -> float:
    text = f"{abs(value.numerator)}{value.denominator if value.denominator > 1 else ''}"
    return len(text) - 0.7 * text.count("0") + 0.1 * (value < 0)
