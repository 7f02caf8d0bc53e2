"""The two halves of Theorem 4 as outlines: the mean of the iterates generalizes, and they fit."""

from sympy import Eq, MatrixSymbol, Sum, Symbol, sqrt, symbols
from sympy.stats import Expectation
from sympy.stats.rv import RandomSymbol

from symbound import ForAll, Inner, Lemma, Norm, have, instance, law
from symbound.proofs.mustafa2021 import coupling
from symbound.proofs.mustafa2021.coupling import STEPS, X, g, s, v, w
from symbound.proofs.mustafa2021.example_loss import ITERATES, SLOPE, at_the_mean, ell, i, rises
from symbound.proofs.mustafa2021.margin_loss import D, u
from symbound.proofs.mustafa2021.stability_notation import Delta, R_sgd, R_u, T, W, eta

LEGEND = [
    *coupling.LEGEND,
    "the second sample has one more draw in place of {Z}, which is at a uniformly random position "
    "of the first, so that {v} has the law of {w} and {Z} is a fresh example for it",
]

Z, _risk_of_u = RandomSymbol("Z"), Symbol("r", real=True)
_ARE_CONSTANT = ForAll(Eq(s[i], eta), STEPS)
_IS_TYPICAL = ForAll(Eq(Expectation(ell(w[i - 1], Z)), Expectation(ell(w[i - 1], X[i]))), STEPS)
_HAVE_ONE_LAW = ForAll(Eq(Expectation(ell(u, X[i])), _risk_of_u), STEPS)
_IS_NEAR = Norm(w[0] - u) <= W
HYPOTHESES = [*coupling.RUNS, _ARE_CONSTANT, _IS_TYPICAL, _HAVE_ONE_LAW, _IS_NEAR]

_RISK = Expectation(ell(Sum(v[i], ITERATES) / T, Z))
FORMULAS = {**coupling.FORMULAS, R_sgd: _RISK, R_u: _risk_of_u}
FIT = Sum(Expectation(ell(w[i], Z)), ITERATES) / T

_apart, _LATER = Norm(w[i] - v[i]), (i, 1, T - 1)
_bound = ell(w[i], Z) + SLOPE * _apart
GENERALIZATION = [
    at_the_mean(v[i], _bound, Z, rises(v[i], w[i], Z)),
    law("monotone_mean", "<=", _RISK, Sum(_bound, ITERATES) / T),
    have(
        Sum(Expectation(_apart), ITERATES) <= Sum(sqrt(Delta(i)), _LATER),
        have(
            ForAll(Expectation(_apart) <= sqrt(Delta(i)), _LATER),
            law("cauchy_schwarz_for_means", Expectation(_apart), 1),
        ),
        law("termwise", "<=", Sum(Expectation(_apart), _LATER), Sum(sqrt(Delta(i)), _LATER)),
        law("split", Sum(Expectation(_apart), ITERATES), 0),
        Eq(Expectation(Norm(w[0] - v[0])), 0),
    ),
]

_old, _new, _slope = (MatrixSymbol(name, D, 1) for name in "xyg")
_size, _most = symbols("s G", real=True)
_IS_UPDATE, _IS_SHORT = Eq(_new, _old - _size * _slope), Norm(_slope) <= _most
_ONE_STEP = Lemma(
    2 * eta * Inner(_slope, _old - u)
    <= Norm(_old - u) ** 2 - Norm(_new - u) ** 2 + (eta * _most) ** 2,
    have(Norm(_slope) ** 2 <= _most**2, _IS_SHORT, law("squared_norm", Norm(_slope))),
    Eq(Norm(_new - u) ** 2, Norm(_old - _size * _slope - u) ** 2),
    Eq(_size, eta),
    assuming=[_IS_UPDATE, _IS_SHORT, Eq(_size, eta)],
)

_regret = 2 * eta * (ell(w[i], X[i + 1]) - ell(u, X[i + 1]))
_progress = Norm(w[i] - u) ** 2 - Norm(w[i + 1] - u) ** 2 + (eta * SLOPE) ** 2
_excess = 2 * eta * (Expectation(ell(w[i], Z)) - _risk_of_u)
_TOTAL = W**2 + T * (eta * SLOPE) ** 2
DESCENT = [
    have(
        Sum(_regret, ITERATES) <= _TOTAL,
        have(
            ForAll(_regret <= _progress, ITERATES),
            coupling.is_short(0, i + 1),
            [instance(each, i + 1) for each in (coupling.UPDATES[0], _ARE_CONSTANT)],
            _ONE_STEP.at(
                {_old: w[i], _new: w[i + 1], _slope: g[i + 1], _size: s[i + 1], _most: SLOPE}
            ),
            instance(coupling.SUBGRADIENTS[0], i + 1, u),
        ),
        have(
            Sum(_progress, ITERATES) <= _TOTAL,
            have(Norm(w[0] - u) ** 2 <= W**2, _IS_NEAR, law("squared_norm", Norm(w[0] - u))),
            law("squared_norm", Norm(w[T] - u)),
        ),
        law("termwise", "<=", Sum(_regret, ITERATES), Sum(_progress, ITERATES)),
    ),
    law("monotone_mean", "<=", Expectation(Sum(_regret, ITERATES)), _TOTAL),
    have(
        ForAll(Eq(_excess, Expectation(_regret)), ITERATES),
        [instance(each, i + 1) for each in (_IS_TYPICAL, _HAVE_ONE_LAW)],
    ),
    law("termwise", "==", Sum(_excess, ITERATES), Sum(Expectation(_regret), ITERATES)),
]
