"""What one formula shows of the types of its symbols, given those that are decided."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from symbound.language.trees import (
    ZERO,
    Apply,
    Bind,
    Expr,
    Label,
    head_of,
    parts_of,
)
from symbound.language.types import EVENT, MATRIX, OBJECT, REAL, SET, VECTOR, Kind, Type
from symbound.syntax.inference.expectations import (
    ANALYTIC,
    EXTREMES,
    SET_OPERATIONS,
    Evidence,
    Expectations,
    Strength,
)
from symbound.syntax.inference.slots import (
    DERIVATIVES,
    FUNCTION,
    INDICES,
    Slot,
    Table,
    array_by_letter,
    is_bold,
    is_calligraphic,
    nodes_of,
    slot_of,
)

_OF_NUMBERS = ("floor", "ceiling", "factorial", "binomial", "cosh", "sinh", "sin", "cos", "O")
_OTHER_FIELDS = frozenset(("\\mathbb{C}", "\\mathbb{F}", "\\mathbb{F}_{#}", "\\mathbb{Z}_{#}"))
_OF_MATRICES = ("\\lambda_{\\max}", "\\lambda_{\\min}", "\\mathrm{rank}")
_ON_ARRAYS = frozenset(
    (
        "norm",
        "transpose",
        "inner",
        "hadamard",
        "trace",
        "det",
        "preceq",
        "prec",
        "Pr",
        "indicator",
        "Abs",
    )
)
_NOT_OVER_SETS = ("mean", "lim", "limsup", "liminf")


def evidence_in(formula: Expr, table: Table, nearby: Mapping[Slot, Type]) -> list[Evidence]:
    """The formula has the types that are decided so far."""
    survey = _Survey(table, nearby)
    for each in nodes_of(formula):
        if each.args and (each.free or isinstance(each, Bind)):
            survey.visit(each)
    return survey.found


class _Survey(Expectations):
    def visit(self, expr: Expr) -> None:
        op, args = expr.op, expr.args
        if isinstance(expr, Bind):
            self._binder(expr)
        elif op in ("add", "==", "!=", "Max", "Min"):
            self._alike(args)
        elif op == "mul":
            self._factors(args)
        elif op == "call" and len(args) > 1:
            self._call(args[0], args[1:])
        elif op in ("<", "<=", ">", ">="):
            self._compared(args)
        elif op == "in":
            self._membership(*args)
        elif op == "subset" or op in SET_OPERATIONS:
            self._sets(args)
        elif op in _ON_ARRAYS:
            self._array_operation(expr)
        else:
            self._scalar_operation(expr)
        for each in args[1:] if op in ("call", "member", "notation") else args:
            if each.op in ("variable", "member", "call"):
                self._font(each)

    def _font(self, expr: Expr) -> None:
        slot = slot_of(expr)
        if slot is None or not is_bold(slot.name) or self._table.is_number(slot):
            return
        if not slot.path:
            is_function = not self._table.takes_positions(slot) and slot not in self._table.operands
            strength = Strength.LIKELY if is_function else Strength.BOLD
            self._note(slot, array_by_letter(slot.name), strength)
        elif not self._table.takes_positions(Slot(slot.name)):
            self._note(slot, array_by_letter(slot.name), Strength.NEARBY_MATRIX)

    def _array_operation(self, expr: Expr) -> None:
        match expr:
            case Apply("norm", (inside, Label("F" | "op"))):
                self._expect(inside, MATRIX, Strength.BESIDE)
            case Apply("norm", (inside, Apply("pow", (weight, Apply("neg", _))))):
                self._some_array(inside)
                self._expect(weight, MATRIX, Strength.BESIDE)
            case Apply("transpose" | "norm", (inside, *_)):
                self._some_array(inside)
            case Apply("inner" | "hadamard", (left, right, *_)):
                self._alike((left, right), of_numbers=False)
                self._some_array(left)
                self._some_array(right)
            case Apply("trace" | "det" | "preceq" | "prec", args):
                self._alike(args, of_numbers=False)
                for each in args:
                    self._expect(each, MATRIX, Strength.SMALL_ARRAY)
            case Apply("Pr" | "indicator", (event, *_)):
                self._expect(event, EVENT, Strength.BOLD)
            case Apply("Abs", (inside,)) if is_calligraphic(inside):
                self._expect(inside, SET, Strength.SCALAR if inside.op == "call" else Strength.BOLD)

    def _scalar_operation(self, expr: Expr) -> None:
        if expr.op in ("range", "vectors", "matrices"):
            self._numbers(expr.args, Strength.DECLARED)
        elif expr.op in (*_OF_NUMBERS, "between", "[]", "()", "[)", "(]"):
            self._numbers(expr.args, Strength.SCALAR)
        elif expr.op in ("div", "pow"):
            self._numbers(expr.args[1:], Strength.SCALAR)
            if expr.op == "pow":
                self._numbers(expr.args[:1], Strength.LIKELY)
        elif expr.op in ANALYTIC:
            self._numbers(expr.args, Strength.ORDERED)
        elif expr.op in ("member", "entry"):
            self._numbers(
                [each for each in expr.args[1:] if each.names <= INDICES], Strength.SCALAR
            )

    def _compared(self, sides: Sequence[Expr]) -> None:
        if any(map(self._is_array, sides)):
            self._alike(sides, of_numbers=False, strength=Strength.NEARBY_MATRIX)
        elif ZERO in sides and any(map(head_of, sides)):  # a vector may have a sign
            self._numbers(sides, Strength.LIKELY)
        else:
            is_scalar = any(each != ZERO and self._is_scalar(each) for each in sides)
            is_scalar |= any(map(_has_norm_as_factor, sides))
            self._numbers(sides, Strength.SCALAR if is_scalar else Strength.ORDERED)

    def _alike(
        self,
        parts: Sequence[Expr],
        *,
        of_numbers: bool = True,
        strength: Strength = Strength.BESIDE,
    ) -> None:
        known = [each for each in parts if self._is_array(each) or each.type.kind is Kind.SET]
        if known:
            for each in parts:
                self._expect(each, known[0].type, strength)
        elif of_numbers and any(each != ZERO and self._is_scalar(each) for each in parts):
            self._numbers(parts, Strength.SCALAR)

    def _sets(self, parts: Sequence[Expr]) -> None:
        for each in parts:
            self._expect(each, SET, Strength.BESIDE)
        self._alike([each for each in parts if each.type.value] + list(parts), of_numbers=False)

    def _membership(self, member: Expr, domain: Expr) -> None:
        self._expect(domain, SET, Strength.BESIDE)
        if not _OTHER_FIELDS.isdisjoint(domain.names):
            self._expect(member, OBJECT, Strength.DECLARED)
        inside = domain.type.value if domain.type.kind is Kind.SET else None
        if inside is not None:
            self._expect(member, inside, Strength.SCALAR if inside.is_number else Strength.BESIDE)
        elif (slot := slot_of(domain)) and _is_structured(member.type) and member.op != "tuple":
            self._note(slot.member, member.type, Strength.POSITION)
        if domain.op == "functions" and (slot := slot_of(member)):
            argument, value = (each.type.value for each in domain.args)
            if argument is not None:
                self._note(slot.argument(0, 1), argument, Strength.BESIDE)
            if value is not None:
                self._note(slot.value, value, Strength.BESIDE)

    def _binder(self, binder: Bind) -> None:
        if binder.op not in _NOT_OVER_SETS:
            self._membership(binder.variable, binder.domain)
        if binder.op in (*EXTREMES, "argmin", "argmax"):
            self._numbers([binder.body], Strength.ORDERED)
        name, entries = binder.variable.name, f"{binder.variable.name}_{{#}}"
        if entries in binder.body.names and name not in INDICES and binder.op != "forall":
            self._note(Slot(name), VECTOR, Strength.LIKELY)
        self._font(binder.variable)

    def _call(self, function: Expr, arguments: Sequence[Expr]) -> None:
        if function.op in DERIVATIVES:
            self._expect(function.args[0], FUNCTION, Strength.BESIDE)
            if len(arguments) == 1 and function.op != "prime":
                self._expect(arguments[0], VECTOR, Strength.CAPITAL_ARRAY)
            function = function.args[0]
        if function.op == "mul" and not function.type.is_array:  # (AB)(s) is not (BA)(s)
            self._expect(function.args[0], OBJECT, Strength.KIN)
        slot = slot_of(function)
        if slot is None or function.type.kind is not Kind.FUNCTION:
            return
        if slot.name in _OF_MATRICES and len(arguments) == 1:
            self._expect(arguments[0], MATRIX, Strength.CAPITAL_ARRAY)
            self._note(slot.value, REAL, Strength.BESIDE)
        elif slot.name.lower() == "\\mathrm{diag}" and len(arguments) == 1:
            self._note(slot.value, MATRIX, Strength.CAPITAL_ARRAY)
            self._some_array(arguments[0])
        for place, argument in enumerate(arguments):
            own = slot.argument(place, len(arguments))
            if own in self._table.decided:
                self._expect(argument, self._table.type_at(own), Strength.LIKELY)
            elif _is_structured(argument.type):
                self._note(own, argument.type, Strength.LIKELY)

    def _factors(self, factors: Sequence[Expr]) -> None:
        styled = [each for each in factors if each.op == "variable" and is_calligraphic(each)]
        if len(styled) > 1:
            for each in styled:
                self._expect(each, OBJECT, Strength.NEARBY_MATRIX)
        # A bracketed product may yet turn out to be a number.
        kinds = [e.type.kind if e.type.is_array and e.op != "mul" else None for e in factors]
        if any(kinds):
            for place, kind in enumerate(kinds):
                if kind is None:
                    self._beside_arrays(factors, kinds, place)

    def _beside_arrays(self, factors: Sequence[Expr], kinds: list[Kind | None], place: int) -> None:
        factor = factors[place]
        base = factor.args[0] if factor.op == "pow" else factor
        before = next(filter(None, reversed(kinds[:place])), None)
        after = next(filter(None, kinds[place:]), None)
        head, is_last = head_of(base), place == len(factors) - 1
        is_capital = head is not None and array_by_letter(head.name) is MATRIX
        if before is Kind.ROW:
            follows_row = kinds[place - 1] is not None and after is None and not is_capital
            if is_last or follows_row or (after is Kind.ROW and not is_capital):
                self._expect(factor, VECTOR, Strength.POSITION)
            elif is_capital:
                self._expect(base, MATRIX, Strength.POSITION)
        elif is_capital and before is Kind.MATRIX:
            self._expect(base, MATRIX, Strength.POSITION if after else Strength.NEARBY_MATRIX)
        elif is_capital and after in (Kind.VECTOR, Kind.MATRIX):
            self._expect(base, MATRIX, Strength.NEARBY_MATRIX)
        elif before is Kind.MATRIX and is_last:
            self._expect(factor, VECTOR, Strength.LIKELY)
        elif (
            not is_last and kinds[place + 1] is Kind.ROW and base.names == factors[place + 1].names
        ):
            self._expect(base, VECTOR, Strength.POSITION)  # as in x x^\top


def _has_norm_as_factor(expr: Expr) -> bool:
    bases = (each.args[0] if each.op == "pow" else each for each in parts_of("mul", expr))
    return any(each.op == "norm" for each in bases)


def _is_structured(type_: Type) -> bool:
    return type_.kind in (Kind.VECTOR, Kind.MATRIX, Kind.FUNCTION)
