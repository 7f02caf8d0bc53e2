"""The models of one shape that meet the premises."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from symbound.kernel.errors import Malformed
from symbound.kernel.finite.refutation import Instance
from symbound.kernel.finite.scalars import Inexpressible
from symbound.kernel.finite.structure import NeedsFormula
from symbound.kernel.statements import Relation
from symbound.kernel.terms import Term
from symbound.language.trees import Expr
from symbound.models.building import Model
from symbound.models.descent import Flags, Relations, System, slack_between
from symbound.models.tapes import evaluated
from symbound.search.numerics import Array

FAILURE, ROUNDING = 1e-3, 2e-5  # shares of the sides' sizes: surely a violation, and surely none
_DRAWS, _STARTS, _FEW, _MOST_GIVEN_UP = 96, 12, 4, 2
_MORE_DRAWS = 1000
_LONGEST_TAPE, _MOST_CELLS, _MOST_RELATIONS = 2000, 80, 120


@dataclass
class Sample:
    """Each column of `points` is one model."""

    model: Model
    instance: Instance
    system: System
    points: Array
    given_up: tuple[Expr, ...] = ()  # premises that could be written out, but were not met
    _values: dict[Term, Array] = field(default_factory=dict, init=False)

    def keep(self, points: Array) -> None:
        self.points, self._values = points, {}

    def slack(self, claims: Sequence[Relation], given: Mapping[Term, Array] | None = None) -> Array:
        """At each point, how well the claims hold. Cells that only they have are drawn."""
        known, count = self._values, self.points.shape[1]
        if not known:
            known.update(zip(self.system.cells, self.points, strict=True))
        own = frozenset().union(*(each.free for each in claims)).difference(known, given or ())
        for cell in sorted(own, key=repr):
            rng = np.random.default_rng(len(known))
            known[cell] = np.abs(System([], [cell]).draw(rng, count))[0]
        values = known | dict(given) if given else known
        least = np.full(count, 1.0 if claims else 0.0)
        with np.errstate(all="ignore"):
            for each in claims:
                left, right = evaluated(each.left, values), evaluated(each.right, values)
                least = np.minimum(least, slack_between(left, each.op, right))
        return least

    def failures(self) -> Flags:
        return self.slack(self.instance.claims) < -ROUNDING

    @property
    def has_gap(self) -> bool:
        """Whether the claim has no value at the origin, though the premises hold there."""
        system = self.system
        with np.errstate(all="ignore"):
            slack = Relations(self.instance.claims).slack(system.cells, system.origin)
            return bool(np.isnan(slack).any() and system.admits(system.origin).all())

    def meets(self, premise: Expr) -> Flags:
        """Nowhere, if it takes a model that is built for it."""
        try:
            conditions = self.instance.conditions_for(premise)
        except (Inexpressible, Malformed, NeedsFormula):
            return np.zeros(self.points.shape[1], dtype=bool)
        weak = self.slack([each for each in conditions if "=" in each.op]) >= -ROUNDING
        strict = [each for each in conditions if each.op in ("<", ">", "!=")]
        return weak & (self.slack(strict) > 0) if strict else weak


def sample_of(model: Model, instance: Instance, rng: np.random.Generator) -> Sample | None:
    """A premise that no model is found to meet is given up."""
    own = frozenset().union(*(each.free for each in instance.claims))
    claim, given_up = Relations(instance.claims), list[Expr]()
    while len(given_up) <= _MOST_GIVEN_UP and (system := _system(instance, own, len(claim))):
        points = _drawn(system, claim, rng)
        if not points.shape[1]:
            return None
        faults = system.faults(points)
        if (~faults.any(axis=0)).sum() < _STARTS:
            is_open = faults.any(axis=0) & np.isfinite(system.residuals(points)).all(axis=0)
            starts = np.flatnonzero(is_open)[:_STARTS]
            points[:, starts] = system.settle(points[:, starts])
            faults = system.faults(points)
        if (admitted := ~faults.any(axis=0)).any():
            points = _with_neighbours(system, points[:, admitted], rng)
            return Sample(model, instance, system, points, tuple(given_up))
        if (culprit := _culprit(model, instance, faults)) is None:
            return None
        instance.give_up(culprit)
        given_up.append(culprit)
    return None


def _drawn(system: System, claim: Relations, rng: np.random.Generator) -> Array:
    """Points at which the claim has a value. Integers cannot be moved, so they get more tries."""

    def with_value(points: Array) -> Array:
        return points[:, ~np.isnan(claim.slack(system.cells, points)).any(axis=0)]

    points = system.draw(rng, _DRAWS if system.cells else 1)
    points = with_value(np.hstack([points, system.origin]) if claim.is_strict.any() else points)
    if system.is_whole.any() and system.admits(points).sum() < _STARTS:
        more = with_value(system.draw(rng, _MORE_DRAWS))
        points = np.hstack([points, more[:, system.admits(more)][:, :_DRAWS]])
    return points


def _with_neighbours(system: System, points: Array, rng: np.random.Generator) -> Array:
    """Where models are hard to find, the best place to look is near those at hand."""
    if points.shape[1] >= _FEW or not system.cells:
        return points
    near = points[:, np.arange(_STARTS) % points.shape[1]]
    near = near * np.exp(0.3 * rng.standard_normal(near.shape) * ~system.is_whole[:, None])
    near = system.settle(near, ~system.is_whole, rounds=4)
    return np.hstack([points, near[:, system.admits(near)]])


def _system(instance: Instance, cells: frozenset[Term], claim_size: int) -> System | None:
    """The longest premises are given up, until the rest are few enough to be solved."""
    while True:
        assumptions = instance.assumptions
        if len(assumptions) <= _MOST_RELATIONS:
            system = System(assumptions, cells)
            is_short = len(system.assumptions) + claim_size <= _LONGEST_TAPE
            if is_short and len(system.cells) <= _MOST_CELLS:
                return system
        sizes = {each: len(Relations(own)) for each, own in instance.premises.items() if own}
        if not sizes:
            return None
        for each in sorted(sizes, key=sizes.__getitem__)[2 * len(sizes) // 3 :]:
            instance.give_up(each)


def _culprit(model: Model, instance: Instance, faults: Flags) -> Expr | None:
    """The last premise that fails at one of the points where the fewest do."""
    nearest = np.asarray(faults[:, np.argsort(faults.sum(axis=0))[:4]].any(axis=1))
    failing = {each for each, fails in zip(instance.assumptions, nearest, strict=True) if fails}
    premises = reversed(model.blueprint.premises)
    return next((e for e in premises if failing.intersection(instance.premises.get(e, ()))), None)
