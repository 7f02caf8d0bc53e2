"""The regularised minimisers of two neighbouring samples, and why they are near each other.

Move each a part t of the way to the other. By convexity that lowers the sum of their objectives on
the first sample, so the exchanged example must make up for it. Then let t go to 0.
"""

from dataclasses import dataclass
from typing import Any

from sympy import Interval, Sum, symbols

from symbound import ForAll, Lemma, Norm, either, have, instance, law
from symbound.proofs.mustafa2021.example_loss import SLOPE, below_chord, ell, i, rises, x
from symbound.proofs.mustafa2021.notation import m
from symbound.proofs.mustafa2021.stability_notation import lam

TWO_SAMPLES = (
    "the sample {Z} has the minimiser {w}, and the minimiser {v} once {Y} replaces its example {X}"
)
POSITIONS = (i, 1, m)
REACH = 2 * SLOPE / (m * lam)

_t, _length, _reach = symbols("t d c", real=True)


def _for_each_part(length: Any, reach: Any) -> Any:
    return ForAll((1 - _t) * length**2 <= reach * length, (_t, Interval.Lopen(0, 1)))


_IN_THE_LIMIT = Lemma(
    _length <= _reach,
    either(_length <= _reach),
    instance(_for_each_part(_length, _reach), (1 - _reach / _length) / 2),
    assuming=[_for_each_part(_length, _reach), _reach > 0],
)


@dataclass(frozen=True)
class Minimisers:
    """The weights and the examples may be fixed or random."""

    first: Any
    second: Any
    sample: Any
    old: Any
    new: Any

    def mean_loss(self, weights: Any) -> Any:
        return Sum(ell(weights, self.sample[i]), POSITIONS) / m

    def objective(self, weights: Any) -> Any:
        return self.mean_loss(weights) + lam / 2 * Norm(weights) ** 2

    def _exchanged(self, weights: Any) -> Any:
        return self.objective(weights) + (ell(weights, self.new) - ell(weights, self.old)) / m

    @property
    def hypotheses(self) -> list[Any]:
        return [
            ForAll(self.objective(self.first) <= self.objective(x), x),
            ForAll(self._exchanged(self.second) <= self._exchanged(x), x),
        ]

    @property
    def are_near(self) -> list[Any]:
        """The moves to a distance of at most `REACH`."""
        w, v, example = self.first, self.second, self.sample[i]
        near_w, near_v, apart = _t * v + (1 - _t) * w, _t * w + (1 - _t) * v, Norm(w - v)
        moved, own = (ell(a, example) + ell(b, example) for a, b in ((near_w, near_v), (w, v)))
        exchange = ell(near_v, self.new) - ell(v, self.new) + ell(v, self.old)
        exchange -= ell(near_v, self.old)
        at_a_part = [
            have(
                _t * (1 - _t) * m * lam * apart**2 <= exchange,
                have(
                    ForAll(moved <= own, POSITIONS),
                    below_chord(_t, v, w, example),
                    below_chord(_t, w, v, example),
                ),
                law("termwise", "<=", Sum(moved, POSITIONS), Sum(own, POSITIONS)),
                instance(self.hypotheses[0], near_w),
                instance(self.hypotheses[1], near_v),
            ),
            have(
                exchange <= 2 * SLOPE * _t * apart,
                rises(near_v, v, self.new),
                rises(v, near_v, self.old),
            ),
        ]
        return [
            have(_for_each_part(apart, REACH), at_a_part),
            _IN_THE_LIMIT.at({_length: apart, _reach: REACH}),
        ]
