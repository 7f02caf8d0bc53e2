"""The hinge as a function of the weights and the example, with the moves for its properties."""

from typing import Any

from sympy import Eq, Function, IndexedBase, MatrixSymbol, Sum, Symbol

from symbound import ForAll, Inner, Lemma, MatrixSequence, Norm, attained, have, instance, law
from symbound.proofs.mustafa2021.margin_loss import (
    ALL,
    HINGE_IS_CONVEX,
    HINGE_RISES,
    D,
    L,
    hinge,
    k,
    linear,
    phi,
    share,
    v,
    violation,
    w,
    y,
)
from symbound.proofs.mustafa2021.notation import rho
from symbound.proofs.mustafa2021.stability_notation import T, kappa

EXAMPLES = (
    "each example is known by a number; its true labelling has the number 0 and the wrong ones 1 "
    "to {n}, with the features {phi} and the task losses {L}"
)

ell, x = Function("ell", real=True), MatrixSymbol("x", D, 1)
z, i = Symbol("z", real=True), Symbol("i", integer=True)
features, costs = MatrixSequence(Symbol("phi"), D), IndexedBase("L")
SLOPE = 2 * kappa / rho


def score(weights: Any, example: Any) -> Any:
    return lambda label: Inner(weights, features[example, label])


_IS_HINGE = ForAll(Eq(ell(x, z), hinge(score(x, z), costs[z, y])), x, z)
_ARE_SHORT = ForAll(Norm(features[z, y]) <= kappa, ALL, z)
HINGE_LOSS = [_IS_HINGE, _ARE_SHORT]


def written_out(weights: Any, example: Any) -> Any:
    return instance(_IS_HINGE, example, weights)


def _on(example: Any) -> dict[Any, Any]:
    return {phi[y]: features[example, y], L[y]: costs[example, y]}


def rises(end: Any, start: Any, example: Any) -> Any:
    """The move for (C.2)."""
    return have(
        ell(end, example) <= ell(start, example) + SLOPE * Norm(end - start),
        have(ForAll(Norm(features[example, y]) <= kappa, ALL), instance(_ARE_SHORT, example, y)),
        [written_out(each, example) for each in (end, start)],
        HINGE_RISES.at({w: end, v: start, **_on(example)}),
    )


def below_chord(part: Any, first: Any, second: Any, example: Any) -> Any:
    """The move for convexity."""
    between = part * first + (1 - part) * second
    return have(
        ell(between, example) <= part * ell(first, example) + (1 - part) * ell(second, example),
        [written_out(each, example) for each in (between, first, second)],
        HINGE_IS_CONVEX.at({share: part, w: first, v: second, **_on(example)}),
    )


_points, _bounds = MatrixSequence(Symbol("p"), D), IndexedBase("c")
ITERATES = (i, 0, T - 1)
_MEAN, _MEAN_BOUND = (Sum(each[i], ITERATES) / T for each in (_points, _bounds))
_ARE_BOUNDS = ForAll(hinge(linear(_points[i])) <= _bounds[i], ITERATES)
_AT_WORST = L[k] - Inner(_points[i], phi[0] - phi[k]) / rho
_JENSEN = Lemma(
    hinge(linear(_MEAN)) <= _MEAN_BOUND,
    have(
        violation(linear(_MEAN)) <= _MEAN_BOUND,
        attained(violation(linear(_MEAN)), k),
        have(
            ForAll(_AT_WORST <= _bounds[i], ITERATES),
            instance(_ARE_BOUNDS, i),
            law("element", violation(linear(_points[i])), k),
        ),
        law("termwise", "<=", Sum(_AT_WORST, ITERATES), Sum(_bounds[i], ITERATES)),
    ),
    have(ForAll(_bounds[i] >= 0, ITERATES), instance(_ARE_BOUNDS, i)),
    law("termwise", "<=", Sum(0, ITERATES), Sum(_bounds[i], ITERATES)),
    assuming=_ARE_BOUNDS,
)


def at_the_mean(point: Any, bound: Any, example: Any, *moves: Any) -> Any:
    """The move for Jensen's inequality. The given moves bound the loss at the i-th point."""
    mean = Sum(point, ITERATES) / T
    return have(
        ell(mean, example) <= Sum(bound, ITERATES) / T,
        have(
            ForAll(hinge(score(point, example), costs[example, y]) <= bound, ITERATES),
            *moves,
            written_out(point, example),
        ),
        written_out(mean, example),
        _JENSEN.at({_points[i]: point, _bounds[i]: bound, **_on(example)}),
    )
