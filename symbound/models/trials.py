"""A claim, tried on the models of several shapes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from random import Random

import numpy as np

from symbound.kernel.finite.refutation import Instance
from symbound.kernel.statements import Relation
from symbound.kernel.terms import subterms
from symbound.language.trees import Expr
from symbound.models.blueprint import Blueprint
from symbound.models.building import Model
from symbound.models.descent import TOLERANCE, Relations
from symbound.models.samples import FAILURE, ROUNDING, Sample, sample_of
from symbound.models.shapes import COUNTING, SMALL, USUAL, Outline, instances
from symbound.search.numerics import Array

_CLIMBERS, _ROUNDS, _MOST_CLIMBS = 6, 6, 3
_FEWEST_MODELS, _MOST_BARREN = 10, 2
_MODEST = 2  # at a larger point, two sides may tie by underflow
_SMALL_SHAPES, _MOST_COMPARED = 5, 3


@dataclass
class Trial:
    samples: list[Sample] = field(default_factory=list)
    failed: Sample | None = None  # its first point breaks the claim
    models: int = 0  # on which the claim held
    telling: int = 0  # of those, the ones at which a side was not 0
    tightness: float | None = None  # the largest ratio of the smaller side to the larger
    least_slack: float = 1.0  # at the points where a side was not 0
    is_borderline: bool = False
    is_identity: bool = True  # the sides were equal on all

    @property
    def is_never_tight(self) -> bool:
        """Real cells only come near a case of equality, where integers would hit it."""
        is_discrete = all(each.system.is_whole.all() for each in self.samples)
        gap = TOLERANCE if is_discrete else FAILURE
        return self.telling == self.models and self.least_slack > gap

    @property
    def tested(self) -> int:
        """The number of models, if they were enough to mean something and none broke the claim."""
        is_sound = self.failed is None and not self.is_borderline
        return self.models if is_sound and self.telling >= _FEWEST_MODELS else 0


def try_on_models(
    claim: Expr,
    premises: Iterable[Expr],
    shapes: int = 4,
    *,
    climbs: bool = True,
    seed: int = 0,
    outlines: tuple[Outline, ...] = USUAL,
) -> Trial:
    blueprint = Blueprint(claim, premises)
    trial = _try(islice(instances(blueprint, outlines, Random(seed)), shapes), seed, climbs=climbs)
    is_all_counts = trial.samples and not any(each.system.cells for each in trial.samples)
    if is_all_counts and blueprint.counts and not trial.failed:  # then a shape is a single model
        return _try(instances(blueprint, COUNTING, Random(seed)), seed, climbs=False)
    return trial


def _try(shapes: Iterable[tuple[Model, Instance]], seed: int, *, climbs: bool) -> Trial:
    """A failure in a shape that does not suit the premises counts only if no other shape does."""
    trial, rng = Trial(), np.random.default_rng(seed)
    unsuited: list[Sample] = []
    barren = 0
    with np.errstate(all="ignore"):
        for model, instance in shapes:
            if sample := sample_of(model, instance, rng):
                if climbs:
                    _search(sample)
                _test(sample, trial)
            barren += sample is None
            if trial.failed and _is_coarser(trial.failed, trial.samples):
                trial.samples.pop()
                trial.failed = None
            if trial.failed and not unsuited and _is_unsuited(trial.failed):
                unsuited.append(trial.samples.pop())
                trial.failed = None
            if trial.failed or (barren == _MOST_BARREN and not trial.samples):
                break
    if unsuited and not trial.failed and all(map(_is_unsuited, trial.samples)):
        trial.failed = unsuited[0]
    return trial


def best_counterexample(claim: Expr, premises: Iterable[Expr]) -> Sample | None:
    """Of the smallest shapes in which it fails, the one that leaves the fewest doubts."""
    blueprint, rng, found = Blueprint(claim, premises), np.random.default_rng(0), list[Sample]()
    with np.errstate(all="ignore"):
        for model, instance in islice(instances(blueprint, SMALL, Random(0)), _SMALL_SHAPES):
            if sample := sample_of(model, instance, rng):
                _search(sample)
                _test(sample, trial := Trial())
                found += [sample] if trial.failed else []
            if found and (found[-1].instance.is_faithful or len(found) == _MOST_COMPARED):
                break
    return min(found, key=doubtfulness, default=None)


def doubtfulness(sample: Sample) -> tuple[int, int]:
    instance = sample.instance
    return len(instance.unmet), len(instance.doubts) + len(instance.approximated)


def _is_coarser(sample: Sample, others: list[Sample]) -> bool:
    """It was too large to compute a quantity that another shape has exactly."""
    return any(each.instance.approximated < sample.instance.approximated for each in others)


def _is_unsuited(sample: Sample) -> bool:
    return any(each.names <= sample.model.blueprint.claim.names for each in sample.given_up)


def _search(sample: Sample) -> None:
    """Add points at which the claim comes closer to failing."""
    system, claims = sample.system, sample.instance.claims
    if not system.cells or all(each.op == "==" for each in claims):
        return
    claim = Relations(claims)
    parts = subterms(*(side for each in claims for side in (each.left, each.right)))
    jumps = any(each.op == "ceiling" for each in parts)
    for turn in range(_MOST_CLIMBS):
        slack = _keep_defined(sample)
        if not len(slack) or slack.min() < -FAILURE or (turn and slack.min() > -ROUNDING):
            return
        is_tie = np.abs(slack) < ROUNDING  # often all is 0 there, and there is no slope to follow
        starts = sample.points[:, np.argsort(slack + 2 * is_tie)[:_CLIMBERS]]
        starts = system.scan(starts, claim) if jumps else starts
        reached = np.hstack([starts, system.climb(starts, claim, _ROUNDS)])
        together = np.hstack([sample.points, reached[:, system.admits(reached)]])
        sample.keep(np.unique(together, axis=1))


def _test(sample: Sample, trial: Trial) -> None:
    system, claims = sample.system, sample.instance.claims
    _move_failures_inside(sample)
    slack = _keep_defined(sample)
    if not len(slack):
        return
    order = np.lexsort((np.abs(sample.points).sum(axis=0), slack))
    sample.keep(sample.points[:, order])
    slack = slack[order]
    trial.samples.append(sample)
    is_tie = slack[0] == 0 and (slack[-1] == 0 or np.abs(sample.points[:, 0]).max() <= _MODEST)
    if slack[0] < -FAILURE or (is_tie and _is_strict(claims)):
        trial.failed = sample
        return
    trial.is_borderline |= bool(slack[0] < -ROUNDING)
    trial.is_identity &= bool(slack[-1] < ROUNDING)
    trial.models += len(slack)
    left, right = Relations(claims).sides(system.cells, sample.points)
    is_telling = (np.abs(left) + np.abs(right) > ROUNDING).any(axis=0)
    trial.telling += int(is_telling.sum())
    trial.least_slack = float(slack[is_telling].min(initial=trial.least_slack))
    trial.tightness = _tightness(claims, left, right, trial.tightness)


def _move_failures_inside(sample: Sample) -> None:
    """A point that meets a premise only within the tolerance may owe its failure to that."""
    system, fails = sample.system, sample.failures()
    if fails.any() and not (fails & system.is_inside(sample.points)).any():
        moved = system.moved_inside(sample.points[:, fails][:, -_CLIMBERS:])
        sample.keep(np.hstack([sample.points[:, ~fails], moved[:, system.admits(moved)]]))


def _keep_defined(sample: Sample) -> Array:
    slack = sample.slack(sample.instance.claims)
    sample.keep(sample.points[:, ~np.isnan(slack)])
    return slack[~np.isnan(slack)]


def _is_strict(claims: list[Relation]) -> bool:
    return any(each.op in ("<", ">", "!=") for each in claims)


def _tightness(
    claims: list[Relation], left: Array, right: Array, best: float | None
) -> float | None:
    for claim, one, other in zip(claims, left, right, strict=True):
        small, large = (one, other) if claim.op[0] == "<" else (other, one)
        if claim.op != "==" and (is_positive := large > FAILURE).any():
            ratio = float((small / large)[is_positive].max())
            best = ratio if best is None else max(best, ratio)
    return best
