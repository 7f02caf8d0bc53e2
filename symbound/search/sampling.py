"""Points that meet the facts of a context: across scales, on boundaries, and at small integers.

Leaves are drawn one after another, each within the bounds that the facts put on it. The random
choices are kept as genes, so that a local search can vary a point without leaving the domain.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from symbound.kernel.context import Context
from symbound.kernel.polynomials import Atom, Poly
from symbound.kernel.signs import Fact
from symbound.kernel.terms import BINDERS
from symbound.search.numerics import Array, Points, Values
from symbound.search.shapes import as_float, is_bookkeeping, is_leaf, leaves
from symbound.search.solving import is_solvable, single_occurrence

Mask = NDArray[np.bool_]
_Range = tuple[float, float, bool, bool]  # its ends, and whether each is open
DRAWN, KEPT, ENOUGH = 700, 260, 90
AT_LOW, AT_HIGH, FROM_LOW, FROM_HIGH, RELATIVE, ACROSS = range(6)


@dataclass(frozen=True, eq=False)
class Genes:
    """One row per leaf and one column per point."""

    size: Array  # the logarithm of a distance from a bound
    mode: NDArray[np.intp]

    def at(self, chosen: NDArray[np.intp]) -> Genes:
        return Genes(self.size[:, chosen], self.mode[:, chosen])


@lru_cache(maxsize=256)
def random_genes(rows: int, count: int, seed: int = 0, spread: float = 1.0) -> Genes:
    rng = np.random.default_rng([seed, rows, count])
    scale = rng.choice([0.5, 1.0, 2.0, 4.0, 9.0], count) * rng.choice([0.3, 1, 1], (rows, count))
    size = spread * scale * rng.standard_normal((rows, count))
    round_numbers = np.log(rng.choice([1, 1, 2, 3, 0.5], (rows, count)))
    size = np.where(rng.random((rows, count)) < 0.08, round_numbers, size)
    mode = rng.choice(6, (rows, count), p=[0.04, 0.04, 0.23, 0.23, 0.2, 0.26])
    on_boundary = rng.random((rows, count)) < rng.choice([0, 0, 0.3, 0.7], count)
    return Genes(size, np.where(on_boundary, rng.integers(0, 2, (rows, count)), mode))


class Sampler:
    """Draws the leaves that `known` lacks."""

    def __init__(
        self,
        context: Context,
        facts: Sequence[Fact],
        more: Iterable[Atom],
        known: Iterable[Atom] = (),
    ) -> None:
        self.context = context
        self.facts = facts = [
            fact for fact in facts if leaves(fact.poly) and not is_bookkeeping(fact)
        ]
        wanted = {leaf for fact in facts for leaf in leaves(fact.poly)}.union(more) - set(known)
        waiting = sorted(wanted, key=lambda each: each.key)
        own: dict[Atom, list[Fact]] = {leaf: [] for leaf in waiting}  # those not yet placed
        for fact in facts:
            for leaf in wanted.intersection(leaves(fact.poly)):
                own[leaf].append(fact)
        awkwardness = {leaf: _awkwardness(leaf, own[leaf]) for leaf in waiting}
        self.order: list[tuple[Atom, list[Fact]]] = []  # each leaf, and the facts that bound it
        while waiting:
            last = min(reversed(waiting), key=awkwardness.__getitem__)
            bounding = [f for f in own[last] if f.op != "!=" and is_solvable(f.poly, last)]
            if last.kind == "real":
                equations = [f for f in own[last] if f.op == "==" and f not in bounding]
                bounding += [f for f in equations if not _has_binder(f.poly)][:1]
            self.order.insert(0, (last, bounding))
            waiting.remove(last)
            for leaf in {e for fact in own[last] for e in leaves(fact.poly)}.intersection(waiting):
                own[leaf] = [fact for fact in own[leaf] if fact not in own[last]]
                awkwardness[leaf] = _awkwardness(leaf, own[leaf])
        self.independent = {  # only numbers bound these
            leaf
            for leaf, bounding in self.order
            if all(each.op != "==" and each.poly.atoms == (leaf,) for each in bounding)
        }

    def draw(
        self, genes: Genes, start: Points | None = None, pinned: Mapping[Atom, Array] | None = None
    ) -> tuple[Points, Mask]:
        """The points, and which of them meet the facts."""
        points = Points(self.context, genes.size.shape[1], dict(start.leaves) if start else {})
        valid = np.ones(points.count, dtype=bool)
        built_in, checked = set[Fact](), set[Fact]()
        for row, (leaf, facts) in enumerate(self.order):
            if pinned and leaf in pinned:
                values = Values(pinned[leaf], np.zeros(points.count))
            elif leaf in self.independent:
                values, are_met = _on_its_own(genes, row, leaf, self._range(leaf), tuple(facts))
                valid &= are_met
                checked.update(facts)
            else:
                values = self._place(points, leaf, facts, genes.size[row], genes.mode[row])
            points.assign(leaf, values)
            built_in.update(facts)
        for values in points.leaves.values():
            valid &= np.isfinite(values.value)
        for fact in self.facts:
            if fact not in checked:
                valid &= meets(points, fact, tolerant=fact in built_in)
        return points, valid

    def _range(self, leaf: Atom) -> _Range:
        low, high, is_low_open, is_high_open = self.context.signs.ranges.of_atom(leaf)
        return float(low), float(high), is_low_open, is_high_open

    def _place(
        self, points: Points, leaf: Atom, facts: list[Fact], size: Array, mode: NDArray[np.intp]
    ) -> Values:
        open_low: Mask | bool
        open_high: Mask | bool
        least, most, open_low, open_high = self._range(leaf)
        low, high = np.full(points.count, least), np.full(points.count, most)
        error, whole = np.zeros(points.count), leaf.kind == "integer"
        for fact in facts:
            if len(leaves(fact.poly)) == 1 and fact.op != "==":
                continue  # the known range has it
            if not is_solvable(fact.poly, leaf):
                return secant(
                    points, fact.poly, leaf, _spread(low, high, size / 3, np.maximum(mode, 2))
                )
            (root, root_error), rising = _invert(points, fact.poly, leaf)
            if fact.op == "==":
                return Values(np.round(root), error) if whole else Values(root, root_error)
            # A root that leaves no room may lie beyond a pole, as that of 1/x > -1 does for x > 0.
            is_beyond = np.where(rising, root > most, root < least)
            root = np.where(is_beyond, np.nan, root)
            low = np.where(rising, np.fmax(low, root), low)
            high = np.where(rising, high, np.fmin(high, root))
            error = np.fmax(error, np.where(np.isfinite(root), root_error, 0.0))
            if fact.op == ">":
                open_low, open_high = open_low | rising, open_high | ~rising
        return _within((low, high), (open_low, open_high), error, size, mode, whole=whole)


@lru_cache(maxsize=512)
def _on_its_own(
    genes: Genes, row: int, leaf: Atom, known: _Range, facts: tuple[Fact, ...]
) -> tuple[Values, Mask]:
    """For a leaf that only numbers bound, with where it meets them. Many contexts have the same."""
    size, mode, whole = genes.size[row], genes.mode[row], leaf.kind == "integer"
    ends = np.full(len(size), known[0]), np.full(len(size), known[1])
    values = _within(ends, known[2:], np.zeros(len(size)), size, mode, whole=whole)
    points, valid = Points(Context(), len(size), {leaf: values}), np.ones(len(size), dtype=bool)
    for fact in facts:
        valid &= meets(points, fact, tolerant=True)
    return values, valid


def _within(
    ends: tuple[Array, Array],
    are_open: tuple[Mask | bool, Mask | bool],
    error: Array,
    size: Array,
    mode: NDArray[np.intp],
    *,
    whole: bool,
) -> Values:
    (low, high), (open_low, open_high) = ends, are_open
    if whole:
        low = np.where(open_low, np.floor(low + error) + 1, np.ceil(low + error * (error > 1e-13)))
        high = np.where(open_high, np.ceil(high - error) - 1, np.floor(high))
        value = np.round(_spread(low, high, size + 1, mode))
        return Values(value, np.where(np.abs(value) > 1e15, error + np.abs(value) * 1e-15, 0.0))
    if open_low is not False or open_high is not False:  # an open end is approached instead
        has_high = np.isfinite(high)
        at_open = np.where(np.isinf(low) | ((mode == AT_HIGH) & has_high), open_high, open_low)
        near = (mode <= AT_HIGH) & at_open & (np.isfinite(low) | has_high)
        size, mode = np.where(near, -7 - np.abs(size), size), mode + 2 * near
    value = _spread(low, high, size, mode)
    return Values(value, error + np.abs(value) * 2e-16)


def _has_binder(poly: Poly) -> bool:
    """Whether it is too dear to solve by iteration."""
    return any(each.kind in BINDERS and not is_leaf(each) for each in poly.atoms)


def _awkwardness(leaf: Atom, facts: list[Fact]) -> tuple[float, int, bool]:
    """How unfit the leaf is to be drawn after all the others in its facts."""
    shared = [fact for fact in facts if len(leaves(fact.poly)) > 1 and fact.op != "!="]
    unsolved = sum(3 if f.op == "==" else 1 for f in shared if not is_solvable(f.poly, leaf))
    equations = [fact for fact in shared if fact.op == "==" and is_solvable(fact.poly, leaf)]
    direct = any((single_occurrence(f.poly, leaf) or (None, None))[1] is leaf for f in equations)
    if equations:  # it is then fixed, and meets the other facts, or is an integer, only by luck
        unsolved += len(shared) - 1 + (leaf.kind == "integer")
    return unsolved - 0.5 * direct, len(facts) - len(equations), leaf.kind == "integer"


def _spread(low: Array, high: Array, size: Array, mode: NDArray[np.intp]) -> Array:
    distance, has_low, has_high = np.exp(size), np.isfinite(low), np.isfinite(high)
    upward, has_both = has_low, has_low & has_high
    if is_between := np.count_nonzero(has_both):
        upward = has_low & ~(has_high & ((mode == AT_HIGH) | (mode == FROM_HIGH)))
    anchor = np.where(upward, low, high)
    step = np.where((mode >= RELATIVE) & (anchor != 0), distance * np.abs(anchor), distance)
    if is_between:
        inside = (high - low) * distance / (1 + distance)
        step = np.where(has_both & ((mode == ACROSS) | ~(step < high - low)), inside, step)
    value = anchor + np.where(mode <= AT_HIGH, 0.0, np.where(upward, step, -step))
    if np.count_nonzero(has_low & (low >= 0)) == len(low):
        return value
    free = np.where(mode == AT_LOW, 0.0, np.where(mode & 1, -distance, distance))
    near_zero = (mode == RELATIVE) & (low < -distance) & (distance < high)
    free = np.where(near_zero & (size * 1e3 % 2 < 1), -free, free)
    return np.where((has_low | has_high) & ~near_zero, value, free)


def _invert(points: Points, poly: Poly, leaf: Atom) -> tuple[Values, Mask]:
    """Where the polynomial crosses zero, and whether it rises there."""
    target, error = np.zeros((2, points.count))
    rising = np.ones(points.count, dtype=bool)
    while found := single_occurrence(poly, leaf):
        slope, holder, rational, offset = found
        a, b, exponent = points.of(slope), points.of(offset), as_float(rational)
        target = (target - b.value) / a.value
        error = (error + b.error + np.abs(target) * a.error) / np.abs(a.value)
        rising ^= (a.value < 0) ^ (exponent < 0)
        if holder.kind == "exp" and holder is not leaf:
            target, error = np.log(target) / exponent, error / np.abs(target * exponent)
        elif exponent != 1:
            relative = error / np.maximum(np.abs(target), 1e-300) / abs(exponent)
            flip = np.where(target < 0, -1.0 if exponent % 2 == 1 else np.nan, 1.0)
            target = flip * np.abs(target) ** (1 / exponent)
            error = np.abs(target) * (relative + 1e-15)
        if holder is leaf:
            break
        if holder.kind == "log":
            target = np.exp(target)
            error = target * (error + 1e-15)
        poly = holder.args[0]
    return Values(target, error), rising


def secant(points: Points, poly: Poly, leaf: Atom, start: Array) -> Values:
    """A root near each start. Where the iteration fails, the point is rejected later."""

    def height(at: Array) -> Array:
        return points.moved(leaf, Values(at, 0 * at)).of(poly).value

    old, new = start, start * 1.001
    before = height(old)
    for _ in range(30):
        now = height(new)
        step = now * (new - old) / (now - before)
        if not (np.abs(step) > 1e-16 * np.abs(new)).any():
            break
        old, new, before = new, np.where(np.isfinite(step), new - step, new), now
    return Values(new, np.abs(new) * 1e-15)


def meets(points: Points, fact: Fact, *, tolerant: bool) -> Mask:
    value, error = points.margin(fact.poly)
    if fact.op == "!=":
        return np.abs(value) > error
    if fact.op == ">":
        return value > error
    tie = (np.abs(value) <= error) & ((error < 1e-9) | (value == 0)) if tolerant else value == 0
    return np.asarray(tie if fact.op == "==" else (value > error) | tie)


def sample(context: Context, parent: Points | None = None) -> Points:
    """Points for a context, taken over from a wider or narrower one where that gives enough."""
    kept = _inherit(context, parent) if parent is not None and parent.count else None
    if kept is not None and (kept.count >= ENOUGH or kept is parent):
        return kept
    sampler = Sampler(context, context.facts, kept.leaves if kept else ())
    for count in (DRAWN, 5 * DRAWN):
        points, valid = sampler.draw(random_genes(len(sampler.order), count))
        if valid.sum() >= ENOUGH / 2:
            break
    drawn = points.at(np.flatnonzero(valid)[:KEPT])
    if kept is None or not kept.count:
        return drawn
    both = {
        leaf: Values(*np.hstack([values, drawn.leaves[leaf]]))
        for leaf, values in kept.leaves.items()
    }
    return Points(context, kept.count + drawn.count, both)


def _inherit(context: Context, parent: Points) -> Points:
    facts = [fact for fact in context.facts if fact not in parent.context.facts]
    sampler = Sampler(context, facts, (), parent.leaves)
    if not sampler.order:
        # A fact that no point violates most likely follows, so points at which it is tight stay.
        narrowing = [f for f in sampler.facts if f.op != ">=" or violated(parent, f.poly).any()]
        valid = np.ones(parent.count, dtype=bool)
        for fact in narrowing:
            valid &= meets(parent, fact, tolerant=fact.op == "==")
        points = parent
    else:
        genes = random_genes(len(sampler.order), KEPT + ENOUGH, len(parent.leaves))
        points, valid = sampler.draw(genes.at(np.arange(parent.count) % (KEPT + ENOUGH)), parent)
    if points is parent and valid.all() and parent.count >= ENOUGH / 2:
        return parent
    narrowed = points.at(np.flatnonzero(valid))
    narrowed.context = context
    return narrowed


def violated(points: Points, poly: Poly) -> Mask:
    """Where the polynomial is negative beyond doubt."""
    value, error = points.margin(poly)
    return value < -error
