"""Which numbers are whole, though nobody says so."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symbound.language.operators import INTERVALS
from symbound.language.trees import (
    ZERO,
    Apply,
    Bind,
    Expr,
    Literal,
    Variable,
    head_of,
    parts_of,
    remembered,
)
from symbound.language.types import INTEGER, Kind
from symbound.syntax.inference.slots import INDICES, nodes_of

_COUNTING = frozenset((*"dijklmnrstHJKLMNT", "\\ell", "\\tau"))


def counters_in(formulas: Sequence[Expr]) -> Iterator[str]:
    """The limits of sums, dimensions, and the usual indices."""
    continuous = {name for each in formulas for name in _continuous_in(each)}
    for formula in formulas:
        certain, indices = _counters_of(formula)
        yield from certain | (indices - continuous)
    inclusions = (each.args for each in formulas if each.op == "subset")
    for part in (part for part, whole in inclusions if whole.op == "range"):
        binders = (e for each in formulas for e in nodes_of(each) if isinstance(e, Bind))
        yield from {e.variable.name for e in binders if e.domain.names == part.names} & INDICES


@remembered
def _counters_of(formula: Expr) -> tuple[set[str], set[str]]:
    """And apart from them the indices, which may be continuous."""
    certain: set[str] = set()
    indices: set[str] = set()
    for expr in nodes_of(formula):
        match expr:
            case Bind(
                "Sum" | "Product" | "list" | "Union" | "max" | "min" | "forall",
                _,
                Apply("range", ends),
            ):
                certain.update(name for each in ends for name in _whole_parts(each, None))
            case Apply("in", (_, Apply("range", ends))) | Apply("vectors" | "matrices", ends):
                certain.update(name for each in ends for name in _whole_parts(each, None))
            case Apply("in", (_, Apply("pow", (side, size)))) if side.type.kind is Kind.SET:
                certain.update(_whole_parts(size, None))
            case Apply("factorial" | "binomial", ends):
                certain.update(name for each in ends for name in _whole_parts(each, _COUNTING))
            case Apply("member" | "entry", (_, *places)):
                certain.update(name for e in places for name in _whole_parts(e, frozenset()))
                indices.update(name for e in places for name in _whole_parts(e, INDICES))
    return certain, indices


@remembered
def _continuous_in(formula: Expr) -> set[str]:
    return set(_continuous(nodes_of(formula)))


def _continuous(nodes: Sequence[Expr]) -> Iterator[str]:
    """Such as the time of a flow `x_t`, which is an index all the same."""
    ends = {part for each in nodes if each.op == "range" for part in nodes_of(each)}
    for expr in nodes:
        match expr:
            case Bind("Integral", Variable(name), domain):
                yield name
                yield from domain.names
            case Apply("derivative", (_, Variable(name))):
                yield name
            case Apply("floor" | "ceiling", (Variable(name),)) if expr not in ends:
                yield name
            case Apply("in", (Variable(name), Apply(op, (low, _)))) if (
                op in INTERVALS and low == ZERO
            ):
                yield name
            case Apply("<", (Variable(name), Literal(high))) if high == 1:
                yield name


def _whole_parts(expr: Expr, letters: frozenset[str] | None) -> Iterator[str]:
    """`n - 1` counts only if n does, but `2y` may count though y does not."""
    for term in parts_of("add", expr):
        part = term.args[0] if term.op == "neg" else term
        is_multiple = part.op == "mul" and len(part.args) == 2 and part.args[0].type == INTEGER
        if is_multiple or part.op in ("floor", "ceiling"):
            if part.args[-1].op in ("variable", "add"):
                yield from _whole_parts(part.args[-1], _COUNTING)
        elif (head := head_of(part)) is None or part.op == "call":
            continue
        elif letters is None or (part == head and head.name in letters):
            yield head.name


def assumed_whole(premises: Sequence[Expr]) -> Iterator[str]:
    """`n \\in \\mathbb{N}` makes n whole as a premise, and not as a claim or an alternative."""
    for premise in premises:
        for each in parts_of("and", premise):
            match each:
                case Apply("in", (Variable(name), domain)) if domain.type.value == INTEGER:
                    yield name
                case Apply("in", (_, Apply("vectors" | "matrices", sizes))):
                    yield from (size.name for size in sizes if isinstance(size, Variable))
