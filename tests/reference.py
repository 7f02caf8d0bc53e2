"""What terms and statements mean, written a second time with none of the kernel's arithmetic.

Values are exact fractions for as long as possible, and mpmath numbers after that. This is not
rigorous, so it raises Unsure wherever rounding could decide the answer.
"""

import math
import operator
from fractions import Fraction

import mpmath

from symbound.kernel.terms import BINDERS, INFINITY, MINUS_INFINITY, POLYGAMMAS, SCOPED, subterms

FINE, ROUGH = mpmath.mp.clone(), mpmath.mp.clone()
FINE.dps, ROUGH.dps = 80, 18
TIE, TIE_WITH_BINDERS = 1e-40, 1e-9  # relative differences that are taken for rounding
LARGEST_EXPONENT, MOST_EXACT_BITS, MOST_TERMS = 1e25, 20_000, 3000
_STEEP_TERMS = 200  # a series whose terms have vanished by then is just added up
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Undefined(Exception):
    """The term has no value at the point."""


class Unsure(Exception):
    """The numbers are too close or too large to tell."""


def value(term, point):
    """`point` maps variables to numbers, and the names of opaque functions to functions."""
    if term.op == "number":
        return term.value
    if term.is_variable:
        return point[term]
    if term.op in BINDERS:
        return (_sum if term.op == "Sum" else _integral)(term, point)
    if term.op in _SCOPES:
        return _SCOPES[term.op](term, point)
    args = [value(arg, point) for arg in term.args]
    return point[term.name](*args) if term.op == "opaque" else _OPERATIONS[term.op](*args)


def truth(relation, point):
    left, right = value(relation.left, point), value(relation.right, point)
    is_rough = any(each.op in SCOPED for each in subterms(relation.left, relation.right))
    return COMPARISONS[relation.op](_add(left, -right, tie=TIE_WITH_BINDERS * is_rough or TIE), 0)


def holds(relation, point):
    """A relation that has no value does not hold."""
    try:
        return truth(relation, point)
    except Undefined:
        return False


def judge(statement, point):
    """One of `outside` (the assumptions), `holds`, `refuted`, `undefined` and `unsure`."""
    try:
        if not all(holds(each, point) for each in statement.assumptions):
            return "outside"
        return "holds" if all(truth(each, point) for each in statement.claims) else "refuted"
    except Undefined:
        return "undefined"
    except Unsure:
        return "unsure"


def real(number):
    return FINE.mpf(number.numerator) / number.denominator if _exact(number) else number


def is_close(left, right, tolerance=1e-30):
    return abs(real(left) - real(right)) <= tolerance * max(abs(real(left)), abs(real(right)))


def _exact(*numbers):
    return all(isinstance(each, Fraction) for each in numbers)


def _require(condition):
    if not condition:
        raise Undefined


def _add(*args, tie=TIE):
    if _exact(*args):
        return sum(args, Fraction())
    total = FINE.fsum(map(real, args))
    if abs(total) <= tie * max(abs(real(each)) for each in args):
        raise Unsure
    return total


def _multiply(*args):
    if 0 in args:
        return Fraction()
    return math.prod(args if _exact(*args) else map(real, args))


def _divide(top, bottom):
    _require(bottom != 0)
    return _multiply(top, 1 / bottom)


def _floor(x):
    if _exact(x):
        return Fraction(math.floor(x))
    if abs(x - FINE.nint(x)) <= TIE_WITH_BINDERS * abs(x):
        raise Unsure
    return Fraction(int(FINE.floor(x)))


def _integer(x):
    _require(_floor(x) == x if _exact(x) else real(_floor(x)) == x)
    return int(x)


def _exp(x):
    if abs(x) > LARGEST_EXPONENT:
        raise Unsure
    return Fraction(1) if x == 0 else FINE.exp(real(x))


def _log(x):
    _require(x > 0)
    if (excess := _add(x, Fraction(-1))) == 0:
        return excess
    return FINE.log1p(real(excess)) if abs(excess) < 0.5 else FINE.log(real(x))


def _power(base, exponent):
    if base == 0:
        _require(exponent >= 0)
        return Fraction(exponent == 0)
    if base < 0:
        return _multiply(Fraction(-1 if _integer(exponent) % 2 else 1), _power(-base, exponent))
    if _exact(base, exponent):
        parts, (top, bottom) = base.as_integer_ratio(), exponent.as_integer_ratio()
        if abs(top) * max(parts).bit_length() < MOST_EXACT_BITS and bottom <= 12:
            roots = parts if bottom == 1 else [int(FINE.nint(FINE.root(n, bottom))) for n in parts]
            if Fraction(*roots) ** bottom == base:
                return Fraction(*roots) ** top
    return _exp(_multiply(exponent, _log(base)))


def _natural(x):
    _require(_integer(x) >= 0)
    if x > MOST_TERMS:
        raise Unsure
    return int(x)


def _hyperbolic(function, at_zero):
    return lambda x: Fraction(at_zero) if _exp(x) and x == 0 else function(real(x))


def _smooth(function, exact=None):
    """A value near zero may be all rounding. `exact` gives the rational values."""

    def evaluate(x):
        if _exact(x) and x in (exact or {}):
            return Fraction(exact[x])
        if abs(x) > 1e20 or abs(found := function(real(x))) < TIE * min(abs(real(x)), 1):
            raise Unsure
        return found

    return evaluate


_sin, _cos = _smooth(FINE.sin, {0: 0}), _smooth(FINE.cos, {0: 1})


def _on_unit_interval(function):
    def evaluate(x):
        _require(_add(abs(x), Fraction(-1)) <= 0)
        return function(x)

    return evaluate


def _with_poles(function):
    def evaluate(x):
        _require(x > 0 or real(_floor(x)) != real(x))
        if not -1000 < x < 1e20:
            raise Unsure
        return function(x)

    return evaluate


def _gamma(x):
    is_whole = _exact(x) and x.denominator == 1 and x < MOST_TERMS
    return Fraction(math.factorial(int(x) - 1)) if is_whole else FINE.gamma(real(x))


def _erfc(x):
    if abs(x) > 1e8:
        raise Unsure
    return Fraction(1) if x == 0 else FINE.erfc(real(x))


def _choose(x, y):
    if not _exact(y) or y.denominator != 1 or not 0 <= y < MOST_TERMS:
        if min(real(x), real(y), real(x) - real(y)) <= -1:
            raise Unsure
        return FINE.binomial(real(x), real(y))
    return _multiply(
        Fraction(1), *(_divide(_add(x, Fraction(-j)), Fraction(j + 1)) for j in range(int(y)))
    )


def _no_value():
    raise Undefined


_OPERATIONS = {
    "pi": lambda: +FINE.pi,
    "oo": _no_value,
    "add": _add,
    "neg": operator.neg,
    "mul": _multiply,
    "div": _divide,
    "pow": _power,
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "exp": _exp,
    "log": _log,
    "Abs": abs,
    "Max": lambda *args: max(args, key=None if _exact(*args) else real),
    "Min": lambda *args: min(args, key=None if _exact(*args) else real),
    "floor": _floor,
    "ceiling": lambda x: -_floor(-x),
    "factorial": lambda n: Fraction(math.factorial(_natural(n))),
    "binomial": lambda n, k: Fraction(math.comb(_natural(n), _natural(k))),
    "cosh": _hyperbolic(FINE.cosh, 1),
    "sinh": _hyperbolic(FINE.sinh, 0),
    "tanh": _hyperbolic(FINE.tanh, 0),
    "sin": _sin,
    "cos": _cos,
    "tan": lambda x: _divide(_sin(x), _cos(x)),
    "asin": _on_unit_interval(_smooth(FINE.asin, {0: 0})),
    "acos": _on_unit_interval(_smooth(FINE.acos, {1: 0})),
    "atan": _smooth(FINE.atan, {0: 0}),
    "erf": _smooth(FINE.erf, {0: 0}),
    "erfc": _erfc,
    "Phi": lambda x: _divide(_erfc(_divide(-x, FINE.sqrt(2))), Fraction(2)),
    "Gamma": _with_poles(_gamma),
    **{
        name: _with_poles(lambda x, order=order: FINE.psi(order, real(x)))
        for order, name in enumerate(POLYGAMMAS)
    },
    "double_factorial": lambda n: Fraction(math.prod(range(_natural(n + 1) - 1, 0, -2))),
    "choose": _choose,
}


def _limits(binder, point, convert):
    infinite = {INFINITY: math.inf, MINUS_INFINITY: -math.inf}
    return [infinite.get(end) or convert(value(end, point)) for end in binder.args[2:]]


def _body(binder, point):
    body, index = binder.args[:2]
    return lambda at: value(body, {**point, index: at})


def _sum(binder, point):
    (low, high), body = _limits(binder, point, _integer), _body(binder, point)
    if high < low:
        return Fraction()
    if high - low < MOST_TERMS:
        return _add(*(body(Fraction(k)) for k in range(low, high + 1)))
    if high != math.inf or low == -math.inf:
        raise Unsure
    first = [real(body(Fraction(low + k))) for k in range(_STEEP_TERMS)]
    if max(map(abs, first[-20:])) < 1e-30 * abs(FINE.fsum(first)):
        return FINE.fsum(first)
    # Extrapolation gives a value to some series that diverge, so see first that the terms decay.
    near, far = (abs(real(body(Fraction(abs(low) + k)))) * k for k in (100, 2000))
    if far > near / 2:
        raise Unsure
    scale = abs(real(body(Fraction(low)))) or 1  # mpmath's tolerance is absolute

    def scaled(k):
        return real(body(Fraction(int(k)))) / scale

    try:
        return FINE.mpf(ROUGH.nsum(scaled, [low, ROUGH.inf], strict=True)) * scale
    except ROUGH.NoConvergence:
        raise Unsure from None


def _integral(binder, point):
    (low, high), body = _limits(binder, point, real), _body(binder, point)
    if low == high:
        return Fraction()
    # Quadrature would step over a single point with no value, so try the likely ones.
    for at in (Fraction(n, 2) for n in range(-6, 7)):
        if min(low, high) < real(at) < max(low, high):
            body(at)
    # Nodes count from the lower limit, or the ends of a short range would be rounded together.
    origin = low if abs(high - low) < 1e-3 * abs(low) else 0
    start, stop = ROUGH.mpf(low - origin), ROUGH.mpf(high - origin)

    def integrand(at):
        at = FINE.mpf(at) + origin
        if not min(low, high) < at < max(low, high):  # a node was rounded past a limit
            return 0
        return real(body(at))

    cuts = (
        [start, start + 1, start + 8, stop] if stop - start == ROUGH.inf > -start else [start, stop]
    )
    total, error = ROUGH.quad(integrand, cuts, error=True, maxdegree=5)
    if not error < 1e-13 * min(abs(total), 1):
        raise Unsure
    return FINE.mpf(total)


def _product(binder, point):
    (low, high), body = _limits(binder, point, _integer), _body(binder, point)
    if not high - low < MOST_TERMS:
        raise Unsure
    return _multiply(Fraction(1), *(body(Fraction(k)) for k in range(low, high + 1)))


def _beside(binder, point, centre, step):
    """The body near a point, where it may have no value though the binder has one."""
    try:
        return _body(binder, point)(centre + step if _exact(centre) else centre + real(step))
    except Undefined:
        raise Unsure from None


def _agreed(estimates):
    if not all(is_close(estimates[0], each, 1e-11) for each in estimates):
        raise Unsure
    return real(estimates[0])


def _derivative(binder, point):
    """By differences, forward and backward."""
    centre, order = value(binder.args[2], point), int(binder.args[3].value)
    _body(binder, point)(centre)

    def quotient(step):
        heights = (_beside(binder, point, centre, step * j) for j in range(order + 1))
        parts = (real(y) * math.comb(order, j) * (-1) ** (order - j) for j, y in enumerate(heights))
        return FINE.fsum(parts) / real(step) ** order

    found = _agreed([quotient(Fraction(sign, 10 ** (72 // (order + 1)))) for sign in (1, -1)])
    if abs(found) < 1e-6:  # which may be all the error of a difference
        raise Unsure
    return found


def _limit(binder, point):
    end, side = binder.args[2], int(binder.args[3].value)
    if end in (INFINITY, MINUS_INFINITY):
        centre, steps = (
            Fraction(),
            [Fraction(10**n + 1) * (1 if end is INFINITY else -1) for n in (13, 15)],
        )
    else:
        centre = value(end, point)
        steps = [Fraction(sign, 10**n) for n in (13, 15) for sign in ([side] if side else [1, -1])]
    return _agreed([_beside(binder, point, centre, each) for each in steps])


_SCOPES = {"Product": _product, "Derivative": _derivative, "Limit": _limit}
