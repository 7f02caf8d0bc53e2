"""What is known of a number that is not arithmetic, such as a norm or an expectation."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

from symbound.kernel.terms import ARITY
from symbound.language.operators import ANY, NONNEGATIVE, OPERATORS, Range
from symbound.language.trees import (
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Bind,
    Expr,
    Literal,
    Variable,
    parts_of,
    subtrees,
    with_args,
)
from symbound.language.types import INTEGER, Kind

_MAY_DIVERGE = {"Sum", "Product", "Integral", "sup", "inf", "max", "min", "lim", "limsup", "liminf"}
_UNKNOWN = ("member", "call", "entry", "notation", "E", "Pr", "mean")
_KEEP_SIGN = ("Sum", "Product", "sup", "inf", "max", "min", "mean")
AVERAGES = ("E", "Pr", "Var", "Cov", "mean")
# Under these a letter stands for more than its value.
_NOT_POINTWISE = (*AVERAGES, "derivative", "gradient", "hessian", "notation")
_ENDLESS = ("integers", "reals", "vectors", "matrices", "everything")
_SLOPES = ("derivative", "gradient", "hessian", "prime")
# Among the arguments of these, a bar is part of the notation, as in p(y | x).
_TAKE_A_BAR = ("call", "member", "notation", "divergence", "tuple", "distributed", "is")


def is_finite_sum(expr: Expr) -> bool:
    """A set that is not known is finite by convention: see `presumptions`."""
    if expr.op != "Sum" or expr.args[0].type.is_random:
        return False
    parts = subtrees(expr.args[0])
    return not any(each == INFINITY or each.op in _ENDLESS for each in parts)


def is_whole_range(domain: Expr) -> bool:
    return domain.op == "range" and all(each.type.kind is Kind.INTEGER for each in domain.args)


def is_averaged(formula: Expr) -> bool:
    """Whether it speaks of all outcomes at once."""
    return any(each.op in (*AVERAGES, "is", "distributed") for each in subtrees(formula))


def slope_letters(expr: Expr) -> frozenset[Variable]:
    """If it is the derivative of a formula: the letters in which that may be taken."""
    if expr.op not in _SLOPES:
        return frozenset()
    if len(expr.args) > 1:
        return expr.args[1].free
    return frozenset() if expr.args[0].type.kind is Kind.FUNCTION else expr.free


def keeps_its_meaning(binder: Bind, value: Expr) -> bool:
    """Whether the body, with the value written in, is the body at that value.

    An average would capture a random value, and a derivative its own letter.
    """
    variable = binder.variable
    is_newly_random = value.type.is_random and not variable.type.is_random
    for each in (e for e in subtrees(binder.body) if variable in e.free and value != variable):
        if is_newly_random and each.op in (*AVERAGES, "is", "distributed"):
            return False
        if not slope_letters(each).isdisjoint({variable, *value.free}):
            return False
    return True


@lru_cache(maxsize=1 << 14)
def has_one_value(expr: Expr) -> bool:
    """Not so for `O(n)` and `\\pm x`, nor for an explicit supremum, which may be infinite."""
    for each in subtrees(expr):
        if isinstance(each, Apply) and not OPERATORS[each.op].is_definite:
            return False
        if isinstance(each, Bind) and each.op in _MAY_DIVERGE and _may_diverge(each):
            return False
        if _has_stray_bar(each) or needs_a_dimension(each) or _redraws(each):
            return False
    return expr.op != "given"


def _has_stray_bar(expr: Expr) -> bool:
    if expr.op in _TAKE_A_BAR or (expr.op == "mean" and expr.args[1].op == "given"):
        return False
    others = expr.args[1:] if expr.op in ("E", "Pr", "Var") else expr.args
    return any(each.op == "given" for each in others)


def needs_a_dimension(expr: Expr) -> bool:
    """Two identities need not be of one size."""
    if expr.op not in ("trace", "det") and not (expr.op == "norm" and len(expr.args) > 1):
        return False
    is_bare = all(each.type.is_number for each in expr.args[0].free)
    return is_bare and Apply("identity") in subtrees(expr.args[0])


def _redraws(expr: Expr) -> bool:
    """In the mean over x ~ D of x - E[x], the inner x is drawn anew, and is no constant."""
    if not isinstance(expr, Bind) or expr.op != "mean" or expr.variable.type.is_random:
        return False
    inner = (each for each in subtrees(expr.body) if each.op in ("E", "Pr", "Var", "Cov"))
    return any(expr.variable in each.free and not each.args[0].type.is_random for each in inner)


def is_proper_integral(expr: Expr) -> bool:
    """Of a continuous formula, between finite limits."""
    if not isinstance(expr, Bind) or expr.op != "Integral" or expr.domain.op != "between":
        return False
    varying = (each for each in subtrees(expr.body) if expr.variable in each.free)
    is_bounded = INFINITY not in subtrees(expr.domain)
    return is_bounded and all(_is_continuous(each, expr.variable) for each in varying)


def _is_continuous(operation: Expr, variable: Variable) -> bool:
    match operation:
        case Apply("div", (_, divisor)):
            return variable not in divisor.free
        case Apply("pow", (_, Literal(exponent))):
            return exponent.denominator == 1 and exponent > 0
    return operation.op in ("variable", "add", "neg", "mul", "exp")


def _may_diverge(expr: Bind) -> bool:
    if is_proper_integral(expr):
        return False
    domain = expr.domain
    while domain.op == "filter":
        domain = domain.args[0]
    is_finite = domain.op == "set" or (
        domain.op == "range" and {INFINITY, MINUS_INFINITY}.isdisjoint(domain.args)
    )
    is_unknown_set = domain.op in ("variable", "member", "call", "notation")
    if is_finite or is_unknown_set or _is_a_ball(expr.domain):
        return False
    return not any(_is_unknown_in(each, expr.variable) for each in subtrees(expr.body))


def _is_a_ball(domain: Expr) -> bool:
    """Or a part of one."""
    if not isinstance(domain, Bind) or domain.op != "filter":
        return False
    for condition in parts_of("and", domain.body):
        if condition.op in ("<=", "<", "==") and domain.variable not in condition.args[1].free:
            size = condition.args[0]
            size = size.args[0] if size.op == "pow" and size.args[1] == Literal(2) else size
            if size.op == "norm" and domain.variable in parts_of("add", size.args[0]):
                return True
    return _is_a_ball(domain.domain)


def _is_unknown_in(expr: Expr, variable: Variable) -> bool:
    is_own_entry = expr.op == "entry" and expr.args[0] == variable
    return expr.op in _UNKNOWN and variable in expr.free and not is_own_entry


@lru_cache(maxsize=1 << 12)
def is_explicit(expr: Expr) -> bool:
    """Whether it is a sum or an integral in which all that varies is arithmetic."""
    if not isinstance(expr, Bind) or expr.op not in ("Sum", "Integral"):
        return False
    if expr.domain.op != ("range" if expr.op == "Sum" else "between") or not expr.type.is_number:
        return False
    varying = (each for each in subtrees(expr.body) if expr.variable in each.free)
    return all(
        each.op in (*ARITY, "variable", "root", "range", "between")
        and (each.type.is_number or each.op in ("range", "between"))
        for each in varying
    )


def may_be_a_determinant(expr: Expr) -> bool:
    return expr.op == "Abs" and expr.args[0].type.kind is Kind.MATRIX


def guaranteed_range(expr: Expr) -> Range:
    if may_be_a_determinant(expr):
        return ANY
    if isinstance(expr, Apply) and OPERATORS[expr.op].range != ANY:
        return OPERATORS[expr.op].range if expr.type.is_number else ANY
    if expr.op == "mean" and expr.args[1].op == "indicator":
        return (0, 1)
    return NONNEGATIVE if _is_nonnegative(expr) else ANY


def _is_nonnegative(expr: Expr) -> bool:
    if not expr.type.is_number or may_be_a_determinant(expr):
        return False
    match expr:
        case Literal(value):
            return value >= 0
        case Bind(op, _, _, body):
            return op in _KEEP_SIGN and _is_nonnegative(body)
        case Apply("E" | "given", (body, *_)):
            return _is_nonnegative(body)
        case Apply("mul", args):
            return all(
                _is_nonnegative(e) or (e.type.is_number and args.count(e) % 2 == 0) for e in args
            )
        case Apply("add" | "div" | "either", args):
            return all(map(_is_nonnegative, args))
        case Apply("pow", (base, exponent)):
            is_even = isinstance(exponent, Literal) and exponent.value % 2 == 0
            return is_even or _is_nonnegative(base)
        case Apply(op):
            return op in ("exp", "sqrt") or OPERATORS[op].range[0] == 0
    return False


def as_function(expr: Expr, bound: Collection[Variable]) -> tuple[Expr, list[Expr]]:
    """A template, and the numbers that fill it: indices, arguments and the `bound` variables.

    So `\\|x_{t+1}\\|` is one unknown function, at `t + 1`.
    """
    arguments: list[Expr] = []

    def visit(part: Expr, inner: frozenset[Variable], is_place: bool, is_pointwise: bool) -> Expr:
        is_number = part.type.is_number and part.free.isdisjoint(inner)
        is_plain = is_pointwise or _is_count(part)
        if is_number and ((is_place and is_plain) or part in bound):
            arguments.append(part)
            return Variable(f"\0{len(arguments)}", INTEGER)
        is_pointwise &= part.op not in _NOT_POINTWISE
        if isinstance(part, Bind):
            domain = visit(part.domain, inner, False, is_pointwise)
            return with_args(
                part, (domain, visit(part.body, inner | {part.variable}, False, is_pointwise))
            )
        takes = part.op in ("member", "entry", "range") or (part.op == "call" and is_pointwise)
        places = (
            takes and e != INFINITY and (n > 0 or part.op == "range")
            for n, e in enumerate(part.args)
        )
        args = [visit(e, inner, p, is_pointwise) for e, p in zip(part.args, places, strict=True)]
        return with_args(part, args)

    return visit(expr, frozenset(), False, True), arguments


def _is_count(expr: Expr) -> bool:
    parts = subtrees(expr)
    return all(e.op in ("variable", "number", "add", "neg") and not e.type.is_random for e in parts)
