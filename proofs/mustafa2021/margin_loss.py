"""The margin loss as a formula, and the lemmas on it that several results use.

The true labelling has the number 0, and the wrong ones 1 to n. The loss is clipped at C, which may
be so large that it never is.
"""

from collections.abc import Callable
from typing import Any

from sympy import (
    Abs,
    Contains,
    Eq,
    IndexedBase,
    Interval,
    MatrixSymbol,
    Max,
    Min,
    Sum,
    Symbol,
    sqrt,
    symbols,
)

from symbound import (
    ForAll,
    Inner,
    Lemma,
    MatrixSequence,
    Maximum,
    Norm,
    attained,
    either,
    have,
    instance,
    law,
)
from symbound.proofs.mustafa2021.notation import F, rho
from symbound.proofs.mustafa2021.stability_notation import kappa

Scorer = Callable[[Any], Any]

n, D = symbols("n D", integer=True, positive=True)
y, k, f, p = symbols("y k f p", integer=True)
C, reach, one, other = symbols("C r x z", real=True)
h, g, L = map(IndexedBase, "hgL")  # the scores of two scorers, and the task losses
w, v, u = (MatrixSymbol(name, D, 1) for name in "wvu")
phi = MatrixSequence(Symbol("phi"), D)
a, b, e = map(IndexedBase, "abt")  # the entry of table f that labelling y selects; a bound on a - b
WRONG, ALL, TABLES = (y, 1, n), (y, 0, n), (f, 1, F)


def listed(scores: Any) -> Scorer:
    return lambda label: scores[label]


def linear(weights: Any) -> Scorer:
    return lambda label: Inner(weights, phi[label])


def tabled(entries: Any) -> Scorer:
    return lambda label: Sum(entries[f, label], TABLES)


def violation(score: Scorer, task: Any = L[y]) -> Any:
    """`task` is the task loss of the labelling y."""
    return Maximum(task - (score(0) - score(y)) / rho, WRONG)


def _positive_part(value: Any) -> Any:
    return Max(0, value, evaluate=False)


def _clipped(value: Any) -> Any:
    return Min(C, _positive_part(value), evaluate=False)


def hinge(score: Scorer, task: Any = L[y]) -> Any:
    return _positive_part(violation(score, task))


def margin(score: Scorer, task: Any = L) -> Any:
    return _clipped(violation(score, task[y]))


def change(first: Scorer, second: Scorer) -> Any:
    return Abs(margin(first) - margin(second), evaluate=False)


def leads_within(first: Scorer, second: Scorer, bound: Any) -> Any:
    """The true labelling's lead over any other differs by at most that."""
    return ForAll(Abs(first(0) - first(y) - second(0) + second(y)) <= bound, WRONG)


def _no_further(first: Scorer, second: Scorer) -> Any:
    return have(
        violation(first) <= violation(second) + reach / rho,
        attained(violation(first), k),
        instance(_CLOSE, k),
        law("element", violation(second), k),
    )


_H, _G = listed(h), listed(g)
_CLOSE = leads_within(_H, _G, reach)
_VIOLATIONS = Lemma(
    Abs(violation(_H) - violation(_G)) <= reach / rho,
    _no_further(_H, _G),
    _no_further(_G, _H),
    assuming=_CLOSE,
)
_CLIP = Lemma(
    Abs(_clipped(one) - _clipped(other), evaluate=False) <= reach,
    assuming=Abs(one - other) <= reach,
)


def lipschitz(first: Scorer, second: Scorer, bound: Any) -> list[Any]:
    """The moves from `leads_within` to `change(first, second) <= bound / rho`."""
    return [
        _VIOLATIONS.at({h[y]: first(y), g[y]: second(y), reach: bound}),
        _CLIP.at({one: violation(first), other: violation(second), reach: bound / rho}),
    ]


def predicts(scores: Any, task: Any, label: Any) -> list[Any]:
    """The label has the highest score, and no task loss is clipped."""
    are_costs = [Eq(task[0], 0), ForAll(task[y] <= C, ALL)]
    return [
        Contains(label, Interval(0, n), evaluate=False),
        ForAll(scores[y] <= scores[label], ALL),
        *are_costs,
    ]


_, _IS_BEST, _COSTS_NOTHING, _IS_UNCLIPPED = predicts(h, L, p)
BOUNDS_TASK = Lemma(
    L[p] <= margin(_H),
    instance(_IS_UNCLIPPED, p),
    either(p <= 0, law("congruence", L[p], L[0]), _COSTS_NOTHING),
    have(L[p] <= violation(_H), instance(_IS_BEST, 0), law("element", violation(_H), p)),
    assuming=predicts(h, L, p),
)

SHORT_FEATURES = ForAll(Norm(phi[y]) <= kappa, ALL)
_APART = 2 * kappa * Norm(w - v)
_LEADS_IN_WEIGHTS = have(
    leads_within(linear(w), linear(v), _APART),
    *(
        have(
            Abs(Inner(w - v, phi[label])) <= _APART / 2,
            law("cauchy_schwarz", w - v, phi[label]),
            instance(SHORT_FEATURES, label),
        )
        for label in (0, y)
    ),
)
LIPSCHITZ_IN_WEIGHTS = [_LEADS_IN_WEIGHTS, *lipschitz(linear(w), linear(v), _APART)]
_RISES = Lemma(
    _positive_part(one) <= _positive_part(other) + reach, assuming=Abs(one - other) <= reach
)
HINGE_RISES = Lemma(
    hinge(linear(w)) <= hinge(linear(v)) + _APART / rho,
    LIPSCHITZ_IN_WEIGHTS[:2],
    _RISES.at({one: violation(linear(w)), other: violation(linear(v)), reach: _APART / rho}),
    assuming=SHORT_FEATURES,
)

share, _x_1, _x_2 = symbols("a x_1 x_2", real=True)
IS_SHARE = Contains(share, Interval(0, 1), evaluate=False)
_SCORERS = linear(share * w + (1 - share) * v), linear(w), linear(v)
_BETWEEN, _FIRST, _SECOND = map(violation, _SCORERS)
HINGE_BETWEEN = hinge(_SCORERS[0])
CHORD = share * hinge(_SCORERS[1]) + (1 - share) * hinge(_SCORERS[2])
_POSITIVE_PART_IS_CONVEX = Lemma(
    Max(0, one) <= share * Max(0, _x_1) + (1 - share) * Max(0, _x_2),
    assuming=[IS_SHARE, one <= share * _x_1 + (1 - share) * _x_2],
)
HINGE_IS_CONVEX = Lemma(
    HINGE_BETWEEN <= CHORD,
    have(
        _BETWEEN <= share * _FIRST + (1 - share) * _SECOND,
        attained(_BETWEEN, k),
        [law("element", each, k) for each in (_FIRST, _SECOND)],
    ),
    _POSITIVE_PART_IS_CONVEX.at({one: _BETWEEN, _x_1: _FIRST, _x_2: _SECOND}),
    assuming=IS_SHARE,
)

TABLES_WITHIN = ForAll(Abs(a[f, y] - b[f, y]) <= e[f], ALL, TABLES)
_TOTAL = Sum(e[f], TABLES)
IN_TABLES = Lemma(
    change(tabled(a), tabled(b)) <= 2 * _TOTAL / rho,
    have(
        leads_within(tabled(a), tabled(b), 2 * _TOTAL),
        *(
            have(
                Abs(Sum(a[f, label] - b[f, label], TABLES)) <= _TOTAL,
                law("triangle_for_sums", Sum(a[f, label] - b[f, label], TABLES)),
                have(
                    ForAll(Abs(a[f, label] - b[f, label]) <= e[f], TABLES),
                    instance(TABLES_WITHIN, f, label),
                ),
                law("termwise", "<=", Sum(Abs(a[f, label] - b[f, label]), TABLES), _TOTAL),
            )
            for label in (0, y)
        ),
    ),
    lipschitz(tabled(a), tabled(b), 2 * _TOTAL),
    assuming=TABLES_WITHIN,
)
TABLE_DISTANCE = sqrt(Sum(e[f] ** 2, TABLES))
IN_TABLE_DISTANCE = Lemma(
    change(tabled(a), tabled(b)) <= 2 * sqrt(F) * TABLE_DISTANCE / rho,
    have(
        _TOTAL <= sqrt(F) * TABLE_DISTANCE,
        law("cauchy_schwarz_for_sums", _TOTAL, Sum(1, TABLES)),
    ),
    IN_TABLES,
    assuming=TABLES_WITHIN,
)
