"""Find the edit after which a claim holds on all models.

Each edit is first tried on the models at hand, which is cheap. The survivors are ranked: a common
kind of slip, a simple constant and a bound that stays tight make an edit likely. The best gets a
trial of its own, and the models that break it then serve against the others.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import islice
from math import log

import numpy as np

from symbound.kernel.errors import Malformed
from symbound.kernel.finite.logic import FALSE
from symbound.kernel.finite.scalars import Inexpressible
from symbound.kernel.finite.structure import NeedsFormula
from symbound.language.trees import Apply, Expr, Literal, substitute
from symbound.models.edits import CONSTANT, Edit, Slip, tidied
from symbound.models.samples import ROUNDING, Sample
from symbound.models.shapes import LARGE
from symbound.models.trials import Trial, try_on_models

_POINTS, _MOST_EDITS, _FARTHEST = 16, 400, 33
_FRACTIONS = {Fraction(p, q) for q in (1, 2, 3, 4, 6, 8) for p in range(1, 4 * q + 1)}
_FRACTIONS |= {Fraction(1, q) for q in (5, 9, 10, 12, 16, 32)} | {*map(Fraction, range(5, 17))}
_FRACTIONS |= {*map(Fraction, (18, 20, 24, 32))}
_ON_THE_LEFT = 0.15
# Added to the mean slack that the edit leaves, which lies between 0 and 1.
_RARITY = dict.fromkeys(Slip, 0.1) | {
    Slip.CONSTANT: 0.0,
    Slip.EXPONENT: 0.05,
    Slip.LETTER: 0.15,
    Slip.SIGN: 0.15,
    Slip.FACTOR: 0.25,
    Slip.RELATION: 0.4,
    Slip.TERM: 0.4,
}


@dataclass(frozen=True)
class Mend:
    edit: Edit
    claim: Expr
    trial: Trial
    factor: Fraction  # by which a constant has changed
    excess: float  # the least share of the change that was not needed, where the claim had failed


@dataclass(frozen=True)
class _Survivor:
    general: Edit
    fitted: Edit  # with a number for the constant
    factor: Fraction
    cost: float


def mends(
    claim: Expr, premises: Sequence[Expr], failed: Sample, edits: Iterable[Edit], trials: int
) -> Iterator[Mend]:
    samples = [_few(failed)]
    survivors = _survivors(claim, islice(edits, _MOST_EDITS), samples)
    for seed in range(1, trials + 1):
        if not survivors:
            return
        best = survivors[0]
        edit = tidied(best.fitted, claim)
        mended = edit.applied(claim)
        trial = try_on_models(mended, premises, seed=seed)
        failure = trial.failed
        if trial.tested and best.fitted != best.general and claim.op != "==":
            # A constant may make up for a factor that grows.
            failure = try_on_models(mended, premises, shapes=1, outlines=LARGE).failed
            if failure and len(failure.instance.unmet) > len(trial.samples[0].instance.unmet):
                failure = None
        if failure is None or not failure.failures().any():
            survivors.pop(0)
            if trial.tested and failure is None:
                excess = _excess(claim, mended, [*samples, *trial.samples])
                yield Mend(edit, mended, trial, best.factor, excess)
        else:
            samples.append(_few(failure))
            again = _survivors(claim, (each.general for each in survivors), samples)
            survivors = [each for each in again if each.fitted != best.fitted]


def _excess(claim: Expr, mended: Expr, samples: Sequence[Sample]) -> float:
    least = 1.0
    for sample in samples:
        with suppress(Inexpressible, Malformed, NeedsFormula):
            old, new = (sample.slack(sample.instance.conditions_of(e)) for e in (claim, mended))
            is_mended = (old < -ROUNDING) & (new >= -ROUNDING)
            least = (new[is_mended] / (new - old)[is_mended]).min(initial=least)
    return float(least)


def _survivors(claim: Expr, edits: Iterable[Edit], samples: Sequence[Sample]) -> list[_Survivor]:
    found = filter(None, (_surviving(claim, each, samples) for each in edits))
    return sorted(found, key=lambda each: round(each.cost, 3))


def _few(sample: Sample) -> Sample:
    """The worst points, and a spread of the others."""
    count = sample.points.shape[1]
    places = np.unique([*range(min(count, 3)), *np.linspace(0, count - 1, _POINTS).astype(int)])
    return replace(sample, points=sample.points[:, places])


def _surviving(claim: Expr, edit: Edit, samples: Sequence[Sample]) -> _Survivor | None:
    """With its constant, if it has one, at the best value that holds on the samples."""
    edited, is_fitted = edit.applied(claim), CONSTANT in edit.new.free
    if len(set(edited.args)) == 1:  # nobody writes a step with the same two sides
        return None
    own = edit.old.value if isinstance(edit.old, Literal) else Fraction(1)
    values = _constants(own) if is_fitted else [Fraction(1)]
    if is_fitted and edit.parent(claim).op == "pow":  # nobody writes a power of 1
        values = [each for each in values if each != 1]
    if is_fitted and edit.parent(claim).op == "div" and not edit.parent(claim).free:
        values = [each for each in values if each.denominator == 1] or values
    costs = np.array([_oddness(each) if is_fitted else 0.0 for each in values]) + _RARITY[edit.slip]
    if edit.path[:1] == (0,):  # the left side of a link has usually been seen before
        costs += _ON_THE_LEFT
    for sample in samples:
        try:
            claims = sample.instance.conditions_of(edited)
            column = np.array(values, float)[:, None]
            given = {sample.model.expansion.term(CONSTANT): column} if is_fitted else {}
        except (Inexpressible, Malformed, NeedsFormula):
            if sample is samples[0]:
                return None
            continue
        if FALSE in claims:
            return None
        slack = np.atleast_2d(sample.slack(claims, given))
        holds = ~(slack < -ROUNDING).any(axis=1) & (np.isnan(slack).mean(axis=1) < 0.5)
        costs += np.where(holds, np.nan_to_num(slack).mean(axis=1) / len(samples), np.inf)
        if np.isinf(costs).all():
            return None
    best = int(costs.argmin())
    fitted = replace(edit, new=substitute(edit.new, {CONSTANT: _numeral(values[best], edit.old)}))
    factor = values[best] / own if is_fitted else Fraction(1)
    return _Survivor(edit, fitted, factor, float(costs[best]))


def _oddness(constant: Fraction) -> float:
    if constant == 1:  # then it is not even written
        return -0.1
    numerator, denominator = constant.as_integer_ratio()
    return 0.02 * log(numerator) + 0.03 * log(denominator) * (1 if numerator == 1 else 3)


@cache
def _constants(own: Fraction) -> list[Fraction]:
    unit = Fraction(1, 10) if own.denominator > 1 else Fraction(1)
    near = {own + unit * step for step in range(-5, 6)} | {
        own * Fraction(2) ** n for n in range(-3, 4)
    }
    usable = (each for each in _FRACTIONS | near if each > 0 and each != own)
    ranked = sorted((abs(log(each / abs(own))), each) for each in usable)
    return [each for distance, each in ranked if distance < log(_FARTHEST)]


def _numeral(value: Fraction, like: Expr) -> Expr:
    is_decimal = isinstance(like, Literal) and like.value.denominator > 1
    if value.denominator == 1 or (is_decimal and 1000 % value.denominator == 0):
        return Literal(value)
    return Apply("div", Literal(value.numerator), Literal(value.denominator))
