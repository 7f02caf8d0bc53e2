"""The small changes to a claim that undo the slips which authors make."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import reduce
from itertools import combinations, pairwise

from symbound.language.matching import shifted, split_offset
from symbound.language.trees import (
    HOLE,
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Literal,
    Variable,
    head_of,
    joined,
    subtrees,
    with_args,
)
from symbound.language.types import REAL, Kind

CONSTANT = Variable("?constant")  # in an edit, a number that is yet to be fitted
_TWO = Literal(2)
_MOST_CONSTANTS = 2  # of the formulas nearby, that may be missing as factors
_REVERSED = {"<=": ">=", ">=": "<=", "<": ">", ">": "<"}
_WEAKER = {"==": ("<=", ">="), "<": ("<=",), ">": (">=",), "prec": ("preceq",)}
_TWINS = {"max": "min", "sup": "inf", "Max": "Min", "union": "intersection", "floor": "ceiling"}
_TWINS |= {"Union": "Intersection", "lambda_max": "lambda_min", "Sum": "Product"}
_TWINS |= {twin: op for op, twin in _TWINS.items()}
_SQUARED = ("variable", "member", "call", "entry", "norm", "Abs", "E", "divergence")
_INDEXED = ("member", "entry", "range", "basis")
_LEFT_ALONE = ("vectors", "matrices", "unstated", "notation", "label", "identity")


class Slip(StrEnum):
    """Among edits that do equally well, the earlier kind is chosen."""

    CONSTANT = auto()
    DIRECTION = auto()  # of an inequality
    SIGN = auto()
    COEFFICIENT = auto()  # a constant that is missing
    EXPONENT = auto()
    INDEX = auto()
    OPERATOR = auto()
    LETTER = auto()
    FACTOR = auto()
    EXCHANGE = auto()
    RELATION = auto()
    TERM = auto()


_ORDER = {slip: place for place, slip in enumerate(Slip)}


@dataclass(frozen=True)
class Edit:
    slip: Slip
    path: tuple[int, ...]  # from the claim down to the part that changes
    old: Expr
    new: Expr

    def applied(self, claim: Expr) -> Expr:
        return _with(claim, self.path, self.new)

    def parent(self, claim: Expr) -> Expr:
        for place in self.path[:-1]:
            claim = claim.args[place]
        return claim


def _with(expr: Expr, path: Sequence[int], new: Expr) -> Expr:
    if not path:
        return new
    args = list(expr.args)
    args[path[0]] = _with(args[path[0]], path[1:], new)
    return with_args(expr, args)


def tidied(edit: Edit, claim: Expr) -> Edit:
    """A factor, a denominator or an exponent that has become 1 is not written."""
    if edit.new != ONE or len(edit.path) < 2:
        return edit
    parent, place = edit.parent(claim), edit.path[-1]
    if parent.op != "mul" and (parent.op, place) not in (("div", 1), ("pow", 1)):
        return edit
    rest = joined("mul", [*parent.args[:place], *parent.args[place + 1 :]])
    return tidied(Edit(edit.slip, edit.path[:-1], parent, rest), claim)


@dataclass(frozen=True)
class _Spot:
    path: tuple[int, ...]
    expr: Expr
    parent: Expr
    bound: tuple[Variable, ...]
    is_index: bool


def _spots(
    expr: Expr, path: tuple[int, ...], bound: tuple[Variable, ...], *, is_index: bool
) -> Iterator[_Spot]:
    if expr.op in _LEFT_ALONE:
        return
    for place, part in enumerate(expr.args):
        if place == 1 and expr.op in ("norm", "E", "Pr", "Var"):
            continue
        inner = (*bound, expr.variable) if isinstance(expr, Bind) and place else bound
        counts = is_index or (expr.op in _INDEXED and (place > 0 or expr.op == "range"))
        yield _Spot((*path, place), part, expr, inner, counts)
        yield from _spots(part, (*path, place), inner, is_index=counts)


def edits_of(claim: Expr, nearby: Iterable[Expr] = ()) -> list[Edit]:
    """The likeliest first. Letters may also come from the formulas nearby."""
    # The left side of a link is usually the right side of the one before, and so already seen.
    spots = sorted(_spots(claim, (), (), is_index=False), key=lambda each: -each.path[0])
    letters = _letters([claim, *nearby])
    factors = [each for each in _letters([claim]) if each.type.is_number]
    constants = [e for e in letters if e.op == "variable" and e.type == REAL and e not in factors]
    counts = [e for e in factors if e.op == "variable" and e.type.kind is Kind.INTEGER]
    found = [Edit(slip, (), claim, each) for slip, each in _relations(claim)]
    factors += constants[:_MOST_CONSTANTS]
    for spot in spots:
        changes = _of_index(spot, counts) if spot.is_index else _of_value(spot, factors)
        for slip, new in (*changes, *_of_letter(spot, letters)):
            found.append(Edit(slip, spot.path, spot.expr, new))
    found += [*_throughout_a_side(claim, found), *_exchanges(claim, spots)]
    bound = {each for spot in spots for each in spot.bound}
    found = [e for e in found if bound.isdisjoint(e.old.free) or not _leaves_idle(e, claim)]
    found = [each for each in found if not _cancels(each, claim)]
    return sorted(found, key=lambda each: (_ORDER[each.slip], _depth(each)))


def _cancels(edit: Edit, claim: Expr) -> bool:
    """Whether it turns a difference into x - x, which nobody meant to write."""
    if edit.slip not in (Slip.INDEX, Slip.LETTER):
        return False
    part = edit.applied(claim)
    for place in edit.path:
        if part.op == "add" and len(part.args) == 2 and part.args[1] == Apply("neg", part.args[0]):
            return True
        part = part.args[place]
    return False


def _throughout_a_side(claim: Expr, edits: Sequence[Edit]) -> Iterator[Edit]:
    """A wrong letter or index is often copied within the line."""
    groups: dict[tuple[object, ...], list[Edit]] = defaultdict(list)
    for edit in (each for each in edits if each.slip in (Slip.INDEX, Slip.LETTER)):
        groups[edit.path[0], edit.old, edit.new, edit.parent(claim)].append(edit)
    return (_together(claim, each) for each in groups.values() if len(each) > 1)


def _exchanges(claim: Expr, spots: Sequence[_Spot]) -> Iterator[Edit]:
    """Two values of one function or sequence, each in the place of the other."""
    values = [e for e in spots if e.expr.op in ("call", "member") and not e.is_index]
    for one, other in combinations(values, 2):
        is_apart = one.path[0] == other.path[0] and one.path != other.path[: len(one.path)]
        is_alike = one.expr.args[0] == other.expr.args[0] and one.bound == other.bound
        if is_apart and is_alike and one.expr != other.expr:
            pairs = ((one, other), (other, one))
            yield _together(claim, [Edit(Slip.EXCHANGE, a.path, a.expr, b.expr) for a, b in pairs])


def _together(claim: Expr, edits: Sequence[Edit]) -> Edit:
    """As one edit, of the smallest part that holds them all."""
    old, new = claim, reduce(lambda edited, each: each.applied(edited), edits, claim)
    path: list[int] = []
    for places in zip(*(each.path for each in edits), strict=False):
        if len(set(places)) > 1:
            break
        path.append(places[0])
        old, new = old.args[places[0]], new.args[places[0]]
    return Edit(edits[0].slip, tuple(path), old, new)


def _leaves_idle(edit: Edit, claim: Expr) -> bool:
    """Whether it takes away the last use of a bound variable."""
    if edit.old.free <= edit.new.free:
        return False
    old, new = claim, edit.applied(claim)
    for place in edit.path:
        if isinstance(old, Bind) and old.variable in old.body.free - new.args[1].free:
            return True
        old, new = old.args[place], new.args[place]
    return False


def _depth(edit: Edit) -> int:
    """A missing constant is put as far out as it can be."""
    return len(edit.path) if edit.slip is Slip.COEFFICIENT else 0


def _letters(formulas: Sequence[Expr]) -> list[Expr]:
    parts = (e for f in formulas for e in subtrees(f) if e.free <= f.free)
    return list(dict.fromkeys(each for each in parts if each.op in ("variable", "member")))


def _relations(claim: Expr) -> Iterator[tuple[Slip, Expr]]:
    if claim.op in _REVERSED:
        yield Slip.DIRECTION, Apply(_REVERSED[claim.op], *claim.args)
    if claim.op in ("preceq", "prec"):
        yield Slip.DIRECTION, Apply(claim.op, *claim.args[::-1])
    if claim.op == "==" and claim.args[0].type.kind in (Kind.SET, Kind.PROPOSITION):
        yield from ((Slip.RELATION, Apply("subset", *claim.args[::way])) for way in (1, -1))
    elif all(each.type.is_number for each in claim.args):
        yield from ((Slip.RELATION, Apply(op, *claim.args)) for op in _WEAKER.get(claim.op, ()))


def _of_index(spot: _Spot, counts: Sequence[Expr]) -> Iterator[tuple[Slip, Expr]]:
    if spot.parent.op in _INDEXED and spot.expr.type.is_number and spot.expr.op != "oo":
        yield from ((Slip.INDEX, shifted(spot.expr, by)) for by in (1, -1))
        if spot.expr.free:
            yield Slip.INDEX, ONE
        for index in spot.bound if spot.parent.op != "range" else ():
            if index.type.kind is Kind.INTEGER and index not in spot.expr.free:
                yield Slip.INDEX, Apply("add", spot.expr, index)
                yield Slip.INDEX, index
        is_running = spot.parent.op == "member" and spot.expr in spot.bound
        for count in counts if is_running else ():
            yield Slip.INDEX, Apply("add", spot.expr, count)


def _of_letter(spot: _Spot, letters: Sequence[Expr]) -> Iterator[tuple[Slip, Expr]]:
    if spot.expr.op in ("variable", "member"):
        slip = Slip.INDEX if spot.is_index else Slip.LETTER
        yield from ((slip, each) for each in (*spot.bound, *letters) if _could_be_meant(each, spot))


def _could_be_meant(other: Expr, spot: _Spot) -> bool:
    own = spot.expr
    if other == own or (other.op == "member" and head_of(other) == head_of(own)):
        return False
    if own.type.is_number and not spot.is_index:
        is_as_random = other.type.is_random == own.type.is_random
        return other.type.is_number and other.op == own.op and is_as_random
    if spot.parent.op == "member" and spot.path[-1] == 0:  # the name of a sequence
        return other.type == own.type and repr(other).count(HOLE) == repr(own).count(HOLE)
    return other.type == own.type


def _of_value(spot: _Spot, factors: Sequence[Expr]) -> Iterator[tuple[Slip, Expr]]:
    expr, parent = spot.expr, spot.parent
    is_exponent = parent.op == "pow" and spot.path[-1] == 1
    is_whole_term = len(spot.path) == 1 or parent.op in ("add", "exp", "sqrt", "log")
    if expr.op in _TWINS:
        yield Slip.OPERATOR, _twin(expr)
    if isinstance(expr, Bind) and expr.op == "max" and expr.domain.op == "range":
        yield Slip.OPERATOR, Bind("Sum", expr.variable, *expr.args)
    if expr.op == "complement":
        yield Slip.OPERATOR, expr.args[0]
    if not (expr.type.is_number or expr.type.is_array) or expr.op == "oo":
        return
    if is_exponent:
        yield from ((Slip.EXPONENT, each) for each in _other_exponents(expr))
    elif isinstance(expr, Literal) and expr != ZERO:
        yield Slip.CONSTANT, CONSTANT
    elif is_whole_term and expr != ZERO and not _has_coefficient(expr):
        yield Slip.COEFFICIENT, _times(CONSTANT, expr)
    if is_whole_term and expr != ZERO:
        is_difference = expr.op == "add" and [e.op == "neg" for e in expr.args] == [False, True]
        if not is_difference and (len(spot.path) > 1 or parent.op == "==" or expr.op == "add"):
            yield Slip.SIGN, expr.args[0] if expr.op == "neg" else Apply("neg", expr)
        for factor in factors if expr.free else ():
            yield Slip.FACTOR, _times(factor, expr)
            if factor not in subtrees(expr):
                yield Slip.FACTOR, Apply("div", expr, factor)
    yield from _of_shape(expr, parent)


def _twin(expr: Expr) -> Expr:
    if isinstance(expr, Bind):
        return Bind(_TWINS[expr.op], expr.variable, *expr.args)
    return Apply(_TWINS[expr.op], *expr.args)


def _other_exponents(exponent: Expr) -> Iterator[Expr]:
    if exponent.free or exponent.type.kind is Kind.INTEGER:
        yield from (shifted(exponent, 1), shifted(exponent, -1))
    yield exponent.args[0] if exponent.op == "neg" else Apply("neg", exponent)
    if split_offset(exponent)[0] is not None or exponent != _TWO:
        yield from (Apply("mul", _TWO, exponent), Apply("div", exponent, _TWO))


def _has_coefficient(term: Expr) -> bool:
    if term.op in ("neg", "mul", "div"):
        return any(isinstance(each, Literal) or _has_coefficient(each) for each in term.args)
    return False


def _times(factor: Expr, term: Expr) -> Expr:
    if term.op == "neg":
        return Apply("neg", _times(factor, term.args[0]))
    return Apply("mul", factor, *(term.args if term.op == "mul" else [term]))


def _other_norms(kind: Expr) -> list[Expr]:
    if kind.type.kind is Kind.MATRIX:
        return [kind.args[0] if kind.op == "pow" else Apply("pow", kind, Apply("neg", ONE))]
    usual = (ONE, _TWO, INFINITY)
    return [each for each in usual if each != kind] if kind in usual else []


def _of_brackets(expr: Expr) -> Iterator[tuple[Slip, Expr]]:
    """An exponent on the wrong side of a bracket."""
    match expr:
        case Apply("add", (first, Apply("neg", (Apply("pow", (base, exponent)),)))):
            yield Slip.EXPONENT, Apply("pow", Apply("add", first, Apply("neg", base)), exponent)
        case Apply("add", (first, Apply("pow", (base, exponent)))):
            yield Slip.EXPONENT, Apply("pow", Apply("add", first, base), exponent)
        case Apply("E", (Apply("pow", (base, exponent)),)) if base.type.is_number:
            yield Slip.EXPONENT, Apply("pow", Apply("E", base), exponent)
        case Apply("pow", (Apply("E", (base,)), exponent)) if base.type.is_number:
            yield Slip.EXPONENT, Apply("E", Apply("pow", base, exponent))


def _of_shape(expr: Expr, parent: Expr) -> Iterator[tuple[Slip, Expr]]:
    args = expr.args
    is_factor = expr.op in _SQUARED or (expr.op == "add" and parent.op in ("mul", "div"))
    if is_factor and expr.type.is_number and expr.free and parent.op != "pow":
        yield Slip.EXPONENT, Apply("pow", expr, _TWO)
        yield Slip.EXPONENT, Apply("sqrt", expr)
    if expr.type.kind is Kind.MATRIX and head_of(expr) and parent.op != "transpose":
        yield Slip.OPERATOR, Apply("transpose", expr)
    if expr.type.is_random and parent.type.kind is Kind.PROPOSITION:
        yield Slip.OPERATOR, Apply("E", expr)
    yield from _of_brackets(expr)
    match expr:
        case Apply("sqrt", (inner,)):
            yield Slip.EXPONENT, inner
        case Apply("norm", (inner, kind)):
            yield from ((Slip.OPERATOR, Apply("norm", inner, each)) for each in _other_norms(kind))
        case Apply("transpose", (inner,)) if inner.type.kind is Kind.MATRIX:
            yield Slip.OPERATOR, inner
        case Apply("add", (first, Apply("neg", (second,)))):
            yield Slip.SIGN, Apply("add", second, Apply("neg", first))
        case Apply("div", (top, bottom)):
            if top.type.is_number:
                yield Slip.OPERATOR, Apply("div", bottom, top)
            yield Slip.FACTOR, top
        case Apply("call", (function, one, other)) if one.type == other.type:
            yield Slip.LETTER, Apply("call", function, other, one)
    for place, pair in enumerate(pairwise(args)) if expr.op == "mul" else ():
        if all(each.type.kind is Kind.MATRIX for each in pair) and len({*pair}) == 2:
            yield Slip.EXCHANGE, Apply("mul", *args[:place], *pair[::-1], *args[place + 2 :])
    if expr.op in ("mul", "add"):
        for place, each in enumerate(args):
            if each.type.is_number or expr.op == "add":
                rest = joined(expr.op, [*args[:place], *args[place + 1 :]])
                yield Slip.FACTOR if expr.op == "mul" else Slip.TERM, rest
