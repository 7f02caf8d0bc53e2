"""Move the cells until the premises hold, and then until the claim fails.

Each relation gives a residual, which is 0 where it holds. Levenberg and Marquardt's method brings
all residuals to 0 together, from several starts at once. The Jacobian is by finite differences,
so one run of the tape serves every start and every cell. A point is a column.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbound.kernel.statements import Relation
from symbound.kernel.terms import Term
from symbound.models.tapes import Tape
from symbound.search.numerics import Array

Flags = NDArray[np.bool_]
TOLERANCE = 1e-9  # of a relation that is taken to hold
_STRICTNESS, _LARGEST, _NOISE_FLOOR = 1e-6, 1e5, 1e-3
_STEP, _DAMPINGS = 1e-7, np.array([1e-9, 1e-3, 1e-1])
_SCANS, _FACTORS = 6, np.array([1, 1.03, 1.1, 1.3, 2, 4, 0.97, 0.9, 0.75, 0.5, 0.25])
_FIRST_MARGINS, _PROGRESS = (0.05, 0.01), 0.9
_SIMPLE = np.array([0.0, 0.0, 1.0, 1.0, -1.0, 0.5, 2.0])


class Relations:
    """A margin is the gap between two sides as a share of their sizes; positive if it holds."""

    def __init__(self, relations: Sequence[Relation]) -> None:
        self.relations = relations
        self._tape = Tape(side for each in relations for side in (each.left, each.right))
        self._signs = _column([-1.0 if each.op[0] == "<" else 1.0 for each in relations])
        self.is_equation = _column([each.op == "==" for each in relations]) > 0
        self._is_unequal = _column([each.op == "!=" for each in relations]) > 0
        self.is_strict = _column([each.op in ("<", ">", "!=") for each in relations]) > 0

    def __len__(self) -> int:
        return len(self._tape)

    def sides(self, cells: Sequence[Term], points: Array) -> tuple[Array, Array]:
        values = self._tape.run(dict(zip(cells, points, strict=True)), points.shape[1])
        return values[::2], values[1::2]

    def margins(self, cells: Sequence[Term], points: Array, floor: float = 1.0) -> Array:
        """That of an equation is signed."""
        left, right = self.sides(cells, points)
        found = self._signs * (left - right) / (floor + np.abs(left) + np.abs(right))
        return np.where(self._is_unequal, np.abs(found), found)

    def slack(self, cells: Sequence[Term], points: Array) -> Array:
        """For a claim: negative by as much as it fails."""
        found = self.margins(cells, points, _NOISE_FLOOR)
        return np.where(self.is_equation, -np.abs(found), found)


def slack_between(left: Array, op: str, right: Array) -> Array:
    """As `Relations.slack`, for one relation whose sides are at hand."""
    gap = (left - right) / (_NOISE_FLOOR + np.abs(left) + np.abs(right))
    if op in ("==", "!="):
        return -np.abs(gap) if op == "==" else np.abs(gap)
    return -gap if op[0] == "<" else gap


def _column(values: Sequence[float]) -> Array:
    return np.array(values, dtype=np.float64).reshape(-1, 1)


class System:
    def __init__(self, assumptions: Sequence[Relation], more_cells: Iterable[Term]) -> None:
        cells = set(more_cells).union(*(each.free for each in assumptions))
        self.cells = sorted(cells, key=lambda each: (len(each.name), each.name))
        self.assumptions = Relations(assumptions)
        self.is_whole = np.array([each.op == "integer" for each in self.cells], dtype=bool)
        self._low, self._high = _box(self.cells, assumptions)

    def draw(self, rng: Generator, count: int) -> Array:
        """Of all sizes, with many at simple values and on the ends of their ranges."""
        shape = (len(self.cells), count)
        spread = rng.choice([0.0, 0.0, 1.0, 2.0], count)
        free = rng.standard_normal(shape) * np.exp(spread * rng.standard_normal(shape))
        free = np.where(rng.random(count) < 0.4, np.abs(free), free)
        free *= rng.choice([1.0, 1.0, 1.0, 0.1], count)  # a wrong exponent shows at another scale
        is_simple = rng.random(shape) < rng.choice([0.0, 0.0, 0.0, 0.5], count)
        free = np.where(is_simple, rng.choice(_SIMPLE, shape), free)
        whole = np.floor(np.exp(rng.random(shape) * rng.choice([1.5, 3.0, 8.0], count))) - 1
        sizes = np.where(self.is_whole[:, None], whole, np.abs(free))
        low, high = self._low, self._high
        is_above, is_below = low > -_LARGEST, high < _LARGEST
        share = np.where(is_simple, rng.choice([0.0, 0.5, 1.0], shape), rng.random(shape))
        points = np.select(
            [is_above & is_below, is_above, is_below, self.is_whole[:, None]],
            [low + share * (high - low), low + sizes, high - sizes, 1 + whole],
            free,
        )
        return np.asarray(np.where(self.is_whole[:, None], np.round(points), points))

    @property
    def origin(self) -> Array:
        """The point nearest to 0 within the ranges, which no draw of many cells would hit."""
        return np.clip(np.zeros_like(self._low), self._low, self._high)

    def residuals(self, points: Array, inside: float = 0.0) -> Array:
        """`inside` is the margin that an inequality is to have."""
        margins, own = self.assumptions.margins(self.cells, points), self.assumptions
        wanted = np.where(own.is_strict, max(inside, 10 * _STRICTNESS), inside)
        return np.where(own.is_equation, margins, np.minimum(margins - wanted, 0.0))

    def faults(self, points: Array) -> Flags:
        """For each assumption and each point, whether it fails there."""
        margins, own = self.assumptions.margins(self.cells, points), self.assumptions
        least = np.where(own.is_strict, _STRICTNESS, -TOLERANCE)
        return ~np.where(own.is_equation, np.abs(margins) <= TOLERANCE, margins >= least)

    def admits(self, points: Array) -> Flags:
        return np.asarray(~self.faults(points).any(axis=0))

    def is_inside(self, points: Array) -> Flags:
        """Whether the inequalities hold with no tolerance at all."""
        margins = self.assumptions.margins(self.cells, points)
        return np.asarray((self.assumptions.is_equation | (margins >= 0)).all(axis=0))

    def moved_inside(self, points: Array) -> Array:
        """A point stays where it is if there is no room."""
        moved = points
        for _ in range(4):
            moved = self.improved(moved, partial(self.residuals, inside=100 * TOLERANCE), None)
        return np.where(self.admits(moved), moved, points)

    def settle(self, points: Array, movable: Flags | None = None, rounds: int = 10) -> Array:
        """Towards points that meet the assumptions, aiming for their interior at first."""
        points, before = points.copy(), np.full(points.shape[1], np.inf)
        margins = _FIRST_MARGINS if movable is None else ()
        for inside in (*margins, *[0.0] * rounds):
            distances = (self.residuals(points) ** 2).sum(axis=0)
            is_open = distances > TOLERANCE**2
            if not inside:  # a point that has stopped coming closer is given up
                is_open &= distances < _PROGRESS * before
                before = distances
            if not is_open.any():
                break
            residuals = partial(self.residuals, inside=inside)
            points[:, is_open] = self.improved(points[:, is_open], residuals, movable)
        return points

    def climb(self, points: Array, claim: Relations, rounds: int) -> Array:
        """Towards points at which the claim fails too."""

        def residuals(at: Array) -> Array:
            slack = claim.slack(self.cells, at).min(axis=0, keepdims=True)
            return np.vstack([20 * self.residuals(at), np.maximum(slack + 0.05, 0.0)])

        for _ in range(rounds):
            points = self.improved(points, residuals, None)
        return self.settle(points, ~self.is_whole, rounds=5)

    def scan(self, points: Array, claim: Relations) -> Array:
        """The same by scaling one cell at a time, for a claim that jumps, as a probability does."""
        moving, count = np.flatnonzero(~self.is_whole), points.shape[1]
        factors = np.ones((len(points), len(moving), len(_FACTORS)))
        factors[moving, np.arange(len(moving))] = _FACTORS
        factors = factors.reshape(len(points), 1, -1)
        for _ in range(_SCANS if len(moving) else 0):
            moved = points[:, :, None] * factors
            flat = moved.reshape(len(points), -1)
            slack = np.nan_to_num(claim.slack(self.cells, flat), nan=np.inf).min(axis=0)
            best = np.where(self.admits(flat), slack, np.inf).reshape(count, -1).argmin(axis=1)
            points = moved[:, np.arange(count), best]
        return points

    def improved(
        self, points: Array, residuals: Callable[[Array], Array], movable: Flags | None
    ) -> Array:
        """One step from each point, with the damping that does best."""
        moving = np.flatnonzero(~self.is_whole if movable is None else movable)
        size, count = len(moving), points.shape[1]
        if not size:
            return points
        scales = np.abs(points[moving]) + 0.3
        probes = np.repeat(points[:, :, None], size + 1, axis=2)
        probes[moving, :, np.arange(size) + 1] += _STEP * scales
        values = residuals(probes.reshape(len(points), -1)).reshape(-1, count, size + 1)
        here = values[:, :, 0]
        jacobian = _finite((values[:, :, 1:] - here[:, :, None]) / _STEP).transpose(1, 0, 2)
        gram = jacobian @ jacobian.transpose(0, 2, 1)
        ridge = np.eye(len(here)) * (1e-3 + np.einsum("kii->ki", gram).max(axis=1))[:, None, None]
        systems = gram + _DAMPINGS[:, None, None, None] * ridge
        weights = np.linalg.solve(
            systems, np.broadcast_to(_finite(here).T[:, :, None], (*systems.shape[:3], 1))
        )
        steps = (jacobian.transpose(0, 2, 1) @ weights)[..., 0]
        steps /= np.maximum(1.0, np.abs(steps).max(axis=2, keepdims=True) / 2)
        trials = np.repeat(points[None], len(_DAMPINGS) + 1, axis=0)
        trials[1:, moving] -= steps.transpose(0, 2, 1) * scales
        trials[:, moving] = np.clip(trials[:, moving], self._low[moving], self._high[moving])
        costs = (residuals(np.hstack(list(trials))) ** 2).sum(axis=0).reshape(-1, count)
        best = np.where(np.isnan(costs), np.inf, costs).argmin(axis=0)
        return np.asarray(trials[best, :, np.arange(count)].T)


def _finite(values: Array) -> Array:
    return np.where(np.abs(values) < 1e8, values, 0.0)


def _box(cells: Sequence[Term], assumptions: Sequence[Relation]) -> tuple[Array, Array]:
    """The bounds that the assumptions put on single cells."""
    low, high = dict.fromkeys(cells, -_LARGEST), dict.fromkeys(cells, _LARGEST)
    for each in (each for each in assumptions if each.op not in ("==", "!=")):
        small, large = (each.left, each.right) if each.op[0] == "<" else (each.right, each.left)
        cell = small if small in low else large
        gap = 0.0 if "=" in each.op else 1.0 if cell.op == "integer" else 100 * _STRICTNESS
        if small.op == "number" and large in low and abs(small.value) < _LARGEST:
            low[large] = max(low[large], float(small.value) + gap)
        elif large.op == "number" and small in high and abs(large.value) < _LARGEST:
            high[small] = min(high[small], float(large.value) - gap)
    return _column(list(low.values())), _column(list(high.values()))
