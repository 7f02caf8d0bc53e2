"""Terms to polynomials. Reading a term checks that it is defined at every point of the context."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce

from flint import fmpq

from symbound.kernel import functions
from symbound.kernel.asymptotics import limit_of
from symbound.kernel.context import Context
from symbound.kernel.errors import Rejected
from symbound.kernel.factoring import factorise
from symbound.kernel.germs import NoValue
from symbound.kernel.polynomials import ONE, UNIT, ZERO, Atom, Poly, atom, constant, total
from symbound.kernel.reductions import avoids_poles, reduced
from symbound.kernel.signs import SIGNS, Fact
from symbound.kernel.slopes import written_out
from symbound.kernel.special import ABBREVIATIONS, PRIMITIVES, at
from symbound.kernel.statements import Relation
from symbound.kernel.terms import (
    INFINITY,
    MINUS_INFINITY,
    SCOPED,
    Term,
    call,
    fresh,
    number,
    substitute,
    with_args,
)

MAX_UNROLLED_TERMS, MAX_UNROLLED_CONSTANTS = 12, 200
CONTINUOUS = frozenset({"real", "integer", "base", "exp", "log", "Abs", "Max", "Min", *PRIMITIVES})


class Unshown(Rejected):
    """The context does not show that `term` has a value.

    `needs` is a condition without which it has none, and `impossible` says that it has none.
    Where it `needs` nothing in particular, `wants` may be a condition that would help to show one.
    """

    def __init__(
        self,
        context: Context,
        term: Term,
        needs: Fact | None = None,
        *,
        impossible: bool = False,
        wants: Fact | None = None,
    ) -> None:
        super().__init__(f"a {term.op} term is not shown to be defined")
        self.context, self.term, self.needs = context, term, needs
        self.wants = needs or wants
        ruled_out = needs is not None and not context.signs.of(needs.poly) & SIGNS[needs.op]
        self.impossible = impossible or ruled_out


def normal(context: Context, term: Term) -> Poly:
    if context.empty:
        return ZERO
    if (known := context.normal_forms.get(term)) is None:
        if not _is_polynomial(term):
            known = _READERS.get(term.op, _plain)(context, term)
        else:
            known = _polynomial(term)
        context.normal_forms[term] = known
    return known


@lru_cache(maxsize=1 << 12)
def _is_polynomial(term: Term) -> bool:
    is_ring = term.op in ("number", "real", "integer", "add", "neg", "mul")
    return is_ring and all(map(_is_polynomial, term.args))


@lru_cache(maxsize=1 << 12)
def _polynomial(term: Term) -> Poly:
    """It is the same in every context, so it is worked out once, in one that knows nothing."""
    return _plain(Context(), term)


def assume_defined(context: Context, term: Term) -> tuple[Context, Poly]:
    """The points at which the term has a value, and that value."""
    if not term.free <= context.variables:
        context = replace(context, variables=context.variables | term.free)
    for _ in range(1000):
        try:
            return context, normal(context, term)
        except Unshown as gap:
            if gap.impossible:
                context = replace(context, empty=True)
            elif gap.needs is None:
                context = replace(context, defined=context.defined | {gap.term})
            else:
                context = context.given(*gap.needs)
    raise Rejected("too many conditions for a term to be defined")


def against_zero(relation: Relation) -> tuple[Term, str]:
    if relation.op in ("<", "<="):
        return relation.right - relation.left, relation.op.replace("<", ">")
    return relation.left - relation.right, relation.op


def assume(context: Context, *relations: Relation) -> Context:
    for relation in relations:
        term, op = against_zero(relation)
        context, poly = assume_defined(context, term)
        context = context.given(poly, op)
    return context


def _plain(context: Context, term: Term) -> Poly:
    def require(poly: Poly, op: str) -> None:
        if not context.shows(poly, op):
            raise Unshown(context, term, Fact(poly, op))

    match term.op, [normal(context, arg) for arg in term.args]:
        case "number", _:
            return constant(fmpq(term.value.numerator, term.value.denominator))
        case "real" | "integer" | "pi", _:
            return atom(term.op, given=term).poly
        case "opaque", args:
            return atom("opaque", *args, given=term.name).poly
        case "add", args:
            return total(args)
        case "neg", [inner]:
            return -inner
        case "mul", args:
            return reduce(Poly.__mul__, args)
        case "div", [top, bottom]:
            require(bottom, "!=")
            return functions.quotient(context, top, bottom)
        case "sqrt", [inner]:
            require(inner, ">=")
            return functions.power(context, inner, fmpq(1, 2))
        case "pow", [base, exponent] if (value := exponent.rational) is not None:
            if value.q != 1:
                require(base, ">" if value < 0 else ">=")
            elif value < 0:
                require(base, "!=")
            return functions.power(context, base, value)
        case "pow", [base, exponent]:
            return _general_power(context, term, base, exponent)
        case "exp", [inner]:
            return functions.exponential(inner)
        case "log", [inner]:
            require(inner, ">")
            return functions.logarithm(context, inner)
        case "cosh" | "sinh" | "tanh", [inner]:
            up, down = functions.exponential(inner), functions.exponential(-inner)
            if term.op == "tanh":
                return functions.quotient(context, up - down, up + down)
            return (up + down if term.op == "cosh" else up - down).scaled(fmpq(1, 2))
        case "Abs", [inner]:
            return functions.absolute(context, inner)
        case "Max" | "Min", args:
            return reduce(lambda a, b: functions.extremum(context, term.op, a, b), args)
        case "floor" | "ceiling", [inner]:
            return functions.rounded(context, term.op, inner)
        case "factorial" | "binomial", args:
            for arg in args:
                require(arg, ">=")
                _require_integer(context, term, arg)
            if term.op == "factorial":
                return functions.factorial(context, args[0])
            return functions.binomial(context, *args)
        case name, [inner] if name in PRIMITIVES:
            for condition in PRIMITIVES[name].domain:
                require(normal(context, at(condition, term.args[0])), ">=")
            if PRIMITIVES[name].has_poles:
                _require_no_pole(context, term, inner)
            return reduced(context, name, inner, normal)
        case name, _ if name in ABBREVIATIONS:
            return normal(context, at(ABBREVIATIONS[name], term.args[0]))
        case "choose", [top, bottom]:
            return _choose(context, term, top, bottom)
    raise Rejected(f"{term.op} has no real value here")


def _is_fractional(context: Context, poly: Poly) -> bool:
    below = functions.evident_floor(context, poly)
    return below is not None and context.shows(poly - below, ">")


def _require_integer(context: Context, term: Term, poly: Poly) -> None:
    if _is_fractional(context, poly):
        raise Unshown(context, term, impossible=True)
    if not is_integer(context, poly) and term not in context.defined:
        raise Unshown(context, term)


def _require_no_pole(context: Context, term: Term, poly: Poly) -> None:
    if avoids_poles(context, poly, normal) or _is_fractional(context, poly):
        return
    if context.is_integer(poly):
        raise Unshown(context, term, Fact(poly, ">"))
    if term not in context.defined:
        raise Unshown(context, term, wants=Fact(poly, ">"))


def _unread(context: Context, term: Term, wants: Fact | None = None) -> Poly:
    """A term of which nothing is known, except perhaps that it has a value."""
    if term not in context.defined:
        raise Unshown(context, term, wants=wants)
    return atom(term.op, given=term).poly


def _if_defined(context: Context, term: Term, formula: Term) -> Poly:
    """The term equals the formula wherever that has a value, and may have one elsewhere too."""
    try:
        return normal(context, formula)
    except Unshown as gap:
        return _unread(context, term, None if gap.impossible else gap.wants)


def _choose(context: Context, term: Term, top: Poly, bottom: Poly) -> Poly:
    """Gamma(x + 1)/(Gamma(y + 1)*Gamma(x - y + 1)), which for a natural y is a polynomial in x."""
    x, y = top.term, bottom.term
    by_gamma = call("Gamma", x + 1) / (call("Gamma", y + 1) * call("Gamma", x - y + 1))
    if not (is_integer(context, bottom) and context.shows(bottom, ">=")):
        return _if_defined(context, term, by_gamma)
    if bottom.rational is None and context.shows(top - bottom + ONE, ">"):
        return normal(context, by_gamma)
    j = fresh(term.free, integer=True)
    return normal(context, call("Product", x - j + 1, j, 1, y) / call("factorial", y))


def _derivative(context: Context, term: Term) -> Poly:
    body, x, place, _ = term.args
    normal(context, place)
    normal(context, substitute(body, {x: place}))
    try:
        formula = written_out(term)
    except Rejected:
        return _unread(context, term)
    return _if_defined(context, term, formula)


def _limit(context: Context, term: Term) -> Poly:
    body, x, end, side = term.args
    is_one_sided = side.value or end in (INFINITY, MINUS_INFINITY)
    found = []
    with suppress(Rejected):
        for each in [int(side.value)] if is_one_sided else [1, -1]:
            with suppress(NoValue):  # the variable stays where the body has a value
                found.append(limit_of(context, body, x, end, each, normal))
        if found and context.shows(found[0] - found[-1], "=="):
            return found[0]
    return _unread(context, term)


def _product(context: Context, term: Term) -> Poly:
    """Positive factors give the exponential of a sum. Others lose their last ones, if they can."""
    body, index, low, high = term.args
    by_logarithms = call("exp", call("Sum", call("log", body), index, low, high))
    if {low, high} & {INFINITY, MINUS_INFINITY}:
        return _if_defined(context, term, by_logarithms)
    first, last = normal(context, low), normal(context, high)
    for end in (first, last):
        _require_integer(context, term, end)
    count = (last - first).rational
    most = MAX_UNROLLED_TERMS if term.free else MAX_UNROLLED_CONSTANTS
    if count is not None and count < most and is_integer(context, first):
        points = ((first + constant(k)).term for k in range(int(count) + 1))
        return normal(context, call("mul", 1, 1, *(substitute(body, {index: k}) for k in points)))
    with suppress(Unshown):
        return normal(context, by_logarithms)
    normal(context, call("Sum", body, index, low, high))  # each factor has a value
    offset = last.terms.get(UNIT, fmpq(0))
    if last.free and 0 < offset < MAX_UNROLLED_TERMS and context.shows(last - first, ">="):
        before = call("Product", body, index, low, (last - ONE).term)
        return normal(context, before * substitute(body, {index: high}))
    name = fresh(body.free - {index}, integer=True)
    standard = call("Product", substitute(body, {index: name}), name, first.term, last.term)
    return atom("Product", given=standard).poly


def is_integer(context: Context, poly: Poly) -> bool:
    """Also knows that powers such as 2**n are integers."""

    def is_whole_power(each: Atom) -> bool:
        if each.kind != "exp":
            return False
        logs = [a for a, _ in each.args[0].powers() if a.kind == "log" and a.args[0].rational]
        if len(logs) != 1 or not context.is_integer(logs[0].args[0]):
            return False
        count = each.args[0] * functions.power(context, logs[0].poly, fmpq(-1))
        return context.is_integer(count) and context.shows(count, ">=")

    return all(c.q == 1 for c in poly.terms.values()) and all(
        exponent.q == 1 and exponent > 0 and (context.is_integer(each.poly) or is_whole_power(each))
        for each, exponent in poly.powers()
    )


def _general_power(context: Context, term: Term, base: Poly, exponent: Poly) -> Poly:
    shows = context.shows
    if shows(base, ">"):
        return functions.exponential(exponent * functions.logarithm(context, base))
    if shows(base, "==") and shows(exponent, ">"):
        return ZERO
    if shows(exponent, "=="):
        return ONE
    whole = is_integer(context, exponent)
    if shows(-base, ">") and (whole or term in context.defined):
        size = functions.exponential(exponent * functions.logarithm(context, -base))
        return atom("pow", -ONE, exponent).poly * size
    evident = (whole and shows(base, "!=")) or (
        shows(exponent, ">=") and (whole or shows(base, ">="))
    )
    if evident or term in context.defined:
        return atom("pow", base, exponent).poly
    if _is_fractional(context, exponent) and not shows(base, ">="):
        raise Unshown(context, term, Fact(base, ">="))
    if shows(-exponent, ">") and not shows(base, "!="):
        raise Unshown(context, term, Fact(base, "!="))
    raise Unshown(context, term)


def limits_of(context: Context, binder: Term) -> tuple[Term, Term]:
    """The limits in normal form."""
    low, high = (
        end if end in (INFINITY, MINUS_INFINITY) else normal(context, end).term
        for end in binder.args[2:]
    )
    return low, high


def _binder(context: Context, term: Term) -> Poly:
    body, index = term.args[:2]
    low, high = limits_of(context, term)
    finite = [normal(context, end) for end in (low, high) if end not in (INFINITY, MINUS_INFINITY)]
    if term.op == "Sum":
        for end in finite:
            _require_integer(context, term, end)
    if len(finite) == 2:
        length = finite[1] - finite[0]
        backward, count = context.shows(-length, ">"), length.rational
        if term.op == "Integral" and not factorise(length)[0]:
            return ZERO
        most = MAX_UNROLLED_TERMS if term.free else MAX_UNROLLED_CONSTANTS
        if (
            term.op == "Sum"
            and count is not None
            and count < most
            and is_integer(context, finite[0])
        ):
            points = ((finite[0] + constant(k)).term for k in range(int(count) + 1))
            return total(normal(context, substitute(body, {index: each})) for each in points)
    elif low is high:
        raise Rejected("both limits are the same infinity")
    else:
        backward = low is INFINITY or high is MINUS_INFINITY
    if backward and term.op == "Sum":
        return ZERO
    name = fresh(body.free - {index}, integer=term.op == "Sum")
    ends = (high, low) if backward else (low, high)
    standard = call(term.op, substitute(body, {index: name}), name, *ends)
    known = not context.defined.isdisjoint((term, standard))
    if not known and (len(finite) < 2 or not _is_proper(context, standard)):
        raise Unshown(context, standard)
    value = atom(term.op, given=standard).poly
    return -value if backward else value


def _is_proper(context: Context, binder: Term) -> bool:
    body, index, low, high = binder.args
    outside = replace(context, variables=context.variables | binder.free)
    point = fresh(outside.variables, integer=binder.op == "Sum")
    body = substitute(body, {index: point})
    for start, end in ((low, high), (high, low))[: 1 if binder.op == "Sum" else 2]:
        if start is high and context.shows(normal(context, high - low), ">="):
            break
        inside = assume(outside, Relation(start, "<=", point), Relation(point, "<=", end))
        try:
            if binder.op == "Sum":
                normal(inside, body)
            else:
                require_continuous(*without_jumps(inside, body, point), binder.free)
        except Rejected:
            return False
    return True


def without_jumps(context: Context, term: Term, point: Term) -> tuple[Context, Term]:
    """Let each floor and ceiling of the point range freely over its closed unit interval."""
    if point not in term.free or term.is_variable or term.op in SCOPED:
        return context, term
    args = []
    for arg in term.args:
        context, smooth = without_jumps(context, arg, point)
        args.append(smooth)
    if term.op not in ("floor", "ceiling"):
        return context, with_args(term, tuple(args))
    slack = fresh(context.variables | term.free)
    context = assume(context, Relation(slack, ">=", number(0)), Relation(slack, "<=", number(1)))
    return context, args[0] + slack if term.op == "ceiling" else args[0] - slack


def require_continuous(context: Context, term: Term, fixed: frozenset[Term]) -> None:
    """In all variables but the fixed ones. On a compact set, that makes it bounded."""
    if not is_continuous(normal(context, term), term.free - fixed):
        raise Rejected("the integrand is not shown to be continuous")


def is_continuous(poly: Poly, moving: frozenset[Term]) -> bool:
    return all(each.kind in CONTINUOUS for each in poly.atoms if each.free & moving)


_READERS = {
    "Sum": _binder,
    "Integral": _binder,
    "Product": _product,
    "Derivative": _derivative,
    "Limit": _limit,
}
