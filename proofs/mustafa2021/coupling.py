"""Two runs of SGD as formulas, and the recurrence of their distance."""

from typing import Any

from sympy import Eq, Ge, IndexedBase, Lambda, MatrixSymbol, Symbol, oo, symbols
from sympy.stats import Expectation
from sympy.stats.rv import RandomSymbol

from symbound import ForAll, Inner, Is, Lemma, MatrixSequence, Norm, either, have, instance, law
from symbound.proofs.mustafa2021.example_loss import EXAMPLES, HINGE_LOSS, SLOPE, ell, i, rises, x
from symbound.proofs.mustafa2021.margin_loss import D
from symbound.proofs.mustafa2021.notation import m
from symbound.proofs.mustafa2021.stability_notation import Delta, step

LEGEND = [
    EXAMPLES,
    "the two runs have the iterates {w} and {v}; a step has the size {s}, draws the examples {X} "
    "and {Y}, and takes the subgradients {g} and {h}",
    "{B} is 1 if a step draws the position at which the samples differ, and 0 if not",
]

w, v, g, h = (MatrixSequence(RandomSymbol(name), D) for name in "wvgh")
X, Y, B = (IndexedBase(RandomSymbol(name)) for name in "XYB")
s = IndexedBase("s", nonnegative=True)
FORMULAS = {Delta: Lambda(i, Expectation(Norm(w[i] - v[i]) ** 2)), step: Lambda(i, s[i])}
STEPS = (i, 1, oo)


def _is_subgradient(slope: Any, weights: Any, example: Any) -> Any:
    is_below = ell(weights, example) + Inner(slope, x - weights) <= ell(x, example)
    return ForAll(is_below, x, STEPS)


SAME_START = Eq(w[0], v[0])
UPDATES = [ForAll(Eq(a[i], a[i - 1] - s[i] * b[i]), STEPS) for a, b in ((w, g), (v, h))]
SUBGRADIENTS = [_is_subgradient(g[i], w[i - 1], X[i]), _is_subgradient(h[i], v[i - 1], Y[i])]
_IS_FLAG = ForAll(Eq(B[i] ** 2, B[i]), STEPS)
_IS_SHARED = ForAll(Eq((1 - B[i]) * (X[i] - Y[i]), 0), STEPS)
_IS_RARE = ForAll(Eq(Expectation(B[i]), 1 / m), STEPS)
_IS_FRESH = ForAll(Is((B[i], w[i - 1] - v[i - 1]), "independent"), STEPS)
RUNS = [*HINGE_LOSS, SAME_START, *UPDATES, *SUBGRADIENTS, _IS_FLAG, _IS_SHARED, _IS_RARE, _IS_FRESH]

_old, _new, _turn = (MatrixSymbol(name, D, 1) for name in ("x", "y", "g"))
_flag, _square, _cross, _push, _most = symbols("b N P Q G", real=True)
_size, _ratio = Symbol("eta", nonnegative=True), Symbol("r", positive=True)


def _bound(square: Any, flag: Any, move: Any, ratio: Any) -> Any:
    return (1 + ratio * flag) * square + (1 + flag / ratio) * move**2


_IN_NUMBERS = Lemma(
    _square - 2 * _cross + _push <= _bound(_square, _flag, _most, _ratio),
    _flag >= 0,
    -2 * _cross <= _flag * (_ratio * _square + _push / _ratio),
    _push <= _most**2,
    assuming=[
        Eq(_flag**2, _flag),
        (1 - _flag) * _cross >= 0,
        _ratio**2 * _square + 2 * _ratio * _cross + _push >= 0,
        _push <= _most**2,
    ],
)
_IS_SHORT, _IS_MONOTONE = Norm(_turn) <= _most, (1 - _flag) * Inner(_turn, _old) >= 0
_ONE_STEP = Lemma(
    Norm(_new) ** 2 <= _bound(Norm(_old) ** 2, _flag, _size * _most, _ratio),
    have(Norm(_turn) ** 2 <= _most**2, _IS_SHORT, law("squared_norm", Norm(_turn))),
    have(_size**2 * Norm(_turn) ** 2 <= (_size * _most) ** 2, Norm(_turn) ** 2 <= _most**2),
    Eq(_flag**2, _flag),
    _IS_MONOTONE,
    Ge(Norm(_ratio * _old + _size * _turn) ** 2, 0, evaluate=False),
    _IN_NUMBERS.at(
        {
            _square: Norm(_old) ** 2,
            _cross: _size * Inner(_turn, _old),
            _push: _size**2 * Norm(_turn) ** 2,
            _most: _size * _most,
        }
    ),
    Eq(Norm(_new) ** 2, Norm(_old - _size * _turn) ** 2),
    assuming=[Eq(_new, _old - _size * _turn), _IS_SHORT, Eq(_flag**2, _flag), _IS_MONOTONE],
)


_length = Symbol("d", real=True)
_CANCELLED = Lemma(_length <= _most, assuming=[_length**2 <= _most * _length, _most > 0])


def is_short(run: int, j: Any) -> Any:
    """A step along a subgradient raises the loss by at least its squared length."""
    slope, weights, example = ((g[j], w[j - 1], X[j]), (h[j], v[j - 1], Y[j]))[run]
    return have(
        Norm(slope) <= SLOPE,
        have(
            Norm(slope) ** 2 <= SLOPE * Norm(slope),
            instance(SUBGRADIENTS[run], j, weights + slope),
            rises(weights + slope, weights, example),
        ),
        _CANCELLED.at({_length: Norm(slope), _most: SLOPE}),
    )


def _are_monotone(j: Any) -> Any:
    """On a shared example the two subgradients are of one convex loss."""
    points = w[j - 1], v[j - 1]
    return have(
        (1 - B[j]) * Inner(g[j] - h[j], w[j - 1] - v[j - 1]) >= 0,
        instance(_IS_FLAG, j),
        either(B[j] >= 1, Eq(B[j], 1)),
        have(Eq(X[j], Y[j]), instance(_IS_SHARED, j)),
        have(
            Inner(g[j] - h[j], w[j - 1] - v[j - 1]) >= 0,
            [law("congruence", ell(each, X[j]), ell(each, Y[j])) for each in points],
            instance(SUBGRADIENTS[0], j, v[j - 1]),
            instance(SUBGRADIENTS[1], j, w[j - 1]),
        ),
    )


def recurrence(j: Any, ratio: Any) -> list[Any]:
    """The moves that bound Delta(j) by Delta(j - 1)."""
    before, after, turn = w[j - 1] - v[j - 1], w[j] - v[j], g[j] - h[j]
    bound = _bound(Norm(before) ** 2, B[j], 2 * s[j] * SLOPE, ratio)
    values = {_old: before, _new: after, _turn: turn, _flag: B[j], _size: s[j], _ratio: ratio}
    return [
        have(
            Norm(after) ** 2 <= bound,
            have(
                Norm(turn) <= 2 * SLOPE,
                is_short(0, j),
                is_short(1, j),
                law("triangle", Norm(turn)),
            ),
            _are_monotone(j),
            [instance(each, j) for each in (*UPDATES, _IS_FLAG)],
            _ONE_STEP.at({**values, _most: 2 * SLOPE}),
        ),
        law("monotone_mean", "<=", Expectation(Norm(after) ** 2), bound),
        instance(_IS_RARE, j),
        instance(_IS_FRESH, j),
        law("independent_factors", Is((B[j], before), "independent"), B[j], Norm(before) ** 2),
    ]
