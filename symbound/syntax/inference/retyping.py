"""A tree with the types of a table, and with the notation that those types settle."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from symbound.language.notation import latex
from symbound.language.trees import HOLE, ZERO, Apply, Bind, Expr, Variable, joined, rewritten
from symbound.language.types import (
    INTEGER,
    MATRIX,
    REAL,
    VECTOR,
    Kind,
    Type,
    function_to,
    sequence_of,
)
from symbound.syntax.inference.expectations import is_c
from symbound.syntax.inference.slots import INDICES, Slot, Table
from symbound.syntax.randomness import is_averaged_in

Bound = Mapping[str, Variable]
_WEIGHTS = ("w", "\\theta", "\\beta")
_CONTINUOUS = ("\\alpha", "\\gamma", "\\epsilon", "\\varepsilon", "\\eta", "\\lambda", "\\tau")
PSEUDO_INVERSES = {
    "+": "\\mathrm{pinv}",
    "\\dagger": "\\mathrm{dagger}",
    "+/2": "\\mathrm{rootpinv}",
}
_RANKS = {Kind.VECTOR: 1, Kind.MATRIX: 2}
_OVER_INDICES = ("Sum", "Product", "max", "min", "filter")
_OVER_ANYTHING = ("forall", "exists", "sup", "inf", "max", "min", "filter")


class Retyping:
    """`declared` sequences are never the entries of an array."""

    def __init__(self, table: Table, declared: Mapping[str, Type]) -> None:
        self._table, self._declared = table, declared
        self._variables: dict[str, Variable] = {}
        self._built: dict[int, tuple[list[Expr], Expr]] = {}  # by the untyped node

    def refresh(self, names: Iterable[str]) -> None:
        """After something was decided of these."""
        for name in names:
            if name in self._variables and self._variables[name].type != self._table.type_of(name):
                del self._variables[name]

    def variable(self, name: str) -> Variable:
        if name not in self._variables:
            self._variables[name] = Variable(name, self._table.type_of(name))
        return self._variables[name]

    def retyped(self, expr: Expr, bound: Bound) -> Expr:
        if isinstance(expr, Variable):
            return bound.get(expr.name) or self.variable(expr.name)
        if isinstance(expr, Bind):
            domain = self.retyped(expr.domain, bound)
            variable = Variable(expr.variable.name, self._bound_type(expr, domain))
            body = self.retyped(expr.body, {**bound, variable.name: variable})
            return Bind(expr.op, variable, domain, body)
        if not expr.args:
            return expr
        if expr.op == "notation" and isinstance(expr.args[0], Variable):
            args = [expr.args[0], *(self.retyped(each, bound) for each in expr.args[1:])]
        else:
            args = [self.retyped(each, bound) for each in expr.args]
        if expr.op == "member" and (entry := self._entry(args[0], args[1:], bound)):
            return entry
        earlier = self._built.get(id(expr))
        if earlier is None or earlier[0] != args:
            earlier = self._built[id(expr)] = args, _settled(expr.op, args) or Apply(expr.op, *args)
        return earlier[1]

    def _bound_type(self, binder: Bind, domain: Expr) -> Type:
        name, own = binder.variable.name, self.variable(binder.variable.name).type
        is_over_set = domain.type.kind is Kind.SET and binder.op not in ("mean", "lim")
        inside = domain.type.value if is_over_set else None
        if binder.op == "forall" and inside == REAL and own.kind is Kind.INTEGER:
            inside = None if domain.op != "filter" else inside
        if inside is not None and domain.op != "filter":
            return inside.random(False)
        found = (inside or own).random(False)
        if found == REAL and name in INDICES and domain.op == "unstated":
            return INTEGER if binder.op in _OVER_INDICES else REAL
        # "For all X, E[X^2] >= E[X]^2" speaks of random variables, and not of numbers.
        is_random = own.is_random and binder.op in _OVER_ANYTHING
        return found.random(is_random and is_averaged_in(name, binder.body))

    def _entry(self, family: Expr, indices: list[Expr], bound: Bound) -> Expr | None:
        """`x_i` is an entry of `x` if it is a number and `x` is an array, or is bound."""
        assert isinstance(family, Variable)
        stem, _, holes = family.name.partition("_{")
        iterates = stem + holes.removeprefix(f"{HOLE}}}")  # x^{#}, if the family is x_{#}^{#}
        if "^" in holes and len(indices) == 2 and self._table.decided.get(Slot(iterates)) == VECTOR:
            is_number = (family.type.value or REAL).is_number and family.name not in self._declared
            iterate = Apply("member", self.variable(iterates), indices[1])
            return Apply("entry", iterate, indices[0]) if is_number else None
        if not stem or holes.strip(f"{HOLE},") != "}":
            return None
        term = family.type.value or REAL
        whole = bound.get(stem) or self.variable(stem)
        if stem in bound and whole.type.kind is not Kind.INTEGER and not term.is_array:
            is_symbolic = any(each.free for each in indices)
            is_itself = any(whole in each.free for each in indices)
            if is_symbolic and not is_itself and (whole.type.is_array or stem not in INDICES):
                return Apply("entry", whole, *indices)
        if not term.is_number or family.name in self._declared:
            return None
        is_round = indices[0].names == {"t"} and Slot(stem) not in self._table.alone
        if _RANKS.get(whole.type.kind) == len(indices) and not is_round:
            return Apply("entry", whole, *indices)
        rows = f"{stem}_{{#}}"
        if len(indices) == 2 and self._table.decided.get(Slot(rows)) == VECTOR:
            row = Apply("member", self.variable(rows), indices[0])
            return Apply("entry", row, indices[1])
        return None


def _settled(op: str, args: list[Expr]) -> Expr | None:
    if op == "pow":
        return _power(*args)
    if op == "mul":
        return _dot_product(args)
    if op == "call" and len(args) == 2 and _is_a_chance(*args):
        return Apply("Pr", args[1])
    if op == "call":
        return _applied_array(args[0], args[1:])
    if op == "add" and ZERO in args and any(each.type.is_array for each in args):
        return joined("add", [each for each in args if each != ZERO])  # the zero vector
    if op == "notation" and (matrix := _marked_matrix(args)):
        return matrix
    if op == "either":
        return _well_typed(args)
    if op == "set" and len(args) == 1 and args[0].type.kind is Kind.PROPOSITION:
        return args[0]  # the event {X > 0}
    if op == "range":
        return Apply(op, *(rewritten(each, _unrounded) for each in args))
    return None


def _is_a_chance(function: Expr, argument: Expr) -> bool:
    """A plain P, of what has turned out to be an event."""
    return repr(function) == "P" and argument.type.kind is Kind.PROPOSITION


def _marked_matrix(args: Sequence[Expr]) -> Expr | None:
    """A pseudo-inverse, and its root, is some matrix that depends on the one it is taken of."""
    if len(args) != 3 or repr(args[0]) != "{#}^{#}" or args[1].type.kind is not Kind.MATRIX:
        return None
    name = PSEUDO_INVERSES.get(latex(args[2]))
    return Apply("call", Variable(name, function_to(MATRIX)), args[1]) if name else None


def _well_typed(readings: Sequence[Expr]) -> Expr | None:
    """A function is applied to the bracket after it, and so is a vector: numbers come first."""
    if readings[0].op == "entry" and readings[1].op == "mul":
        return readings[0]
    for reading, other in (readings, readings[::-1]):
        is_factor = other.op == "mul" and other.args[0].type.kind is Kind.FUNCTION
        if is_factor and reading.op != "mul":
            return reading
    return None


def _power(base: Expr, exponent: Expr) -> Expr | None:
    if base.type.is_array and repr(exponent) == "T":
        return Apply("transpose", base)
    if base.type.kind in (Kind.SET, Kind.PROPOSITION) and is_c(exponent):
        return Apply("complement", base)
    name, *indices = base.args if base.op == "member" else (base,)
    if base.type.kind is Kind.VECTOR and exponent.free and isinstance(name, Variable):
        iterates = sequence_of(VECTOR).random(base.type.is_random)
        return Apply("member", Variable(f"{name.name}^{{#}}", iterates), *indices, exponent)
    return None


def _dot_product(factors: Sequence[Expr]) -> Expr | None:
    arrays = [each for each in factors if not each.type.is_number]
    if [each.type.kind for each in arrays] != [Kind.VECTOR, Kind.VECTOR]:
        return None
    numbers, inner = [each for each in factors if each.type.is_number], Apply("inner", *arrays)
    return Apply("mul", *numbers, inner) if numbers else inner


def _applied_array(array: Expr, arguments: Sequence[Expr]) -> Expr | None:
    if array.type.kind is Kind.MATRIX and len(arguments) == 1 and arguments[0].type.is_array:
        return Apply("mul", array, *arguments)
    if isinstance(array, Variable) and _is_path(array, arguments):
        points = sequence_of(VECTOR).random(array.type.is_random)
        return Apply("member", Variable(f"{array.name}({HOLE})", points), *arguments)
    if _RANKS.get(array.type.kind) == len(arguments) and all(e.type.is_number for e in arguments):
        return Apply("entry", array, *arguments)
    return None


def _is_path(vector: Variable, arguments: Sequence[Expr]) -> bool:
    """`w(\\eta)` and `\\theta(t)` are points, where `p(i)` is an entry."""
    if vector.type.kind is not Kind.VECTOR or len(arguments) != 1:
        return False
    letters = arguments[0].names
    is_in_time = vector.name in _WEIGHTS and not letters.isdisjoint(("t", "T"))
    return is_in_time or not letters.isdisjoint(_CONTINUOUS)


def _unrounded(expr: Expr) -> Expr:
    """The range `1 \\le i \\le n` ends at the floor of n, which is n if that is whole."""
    if expr.op in ("floor", "ceiling") and expr.args[0].type.kind is Kind.INTEGER:
        return expr.args[0]
    return expr
