"""The ways in which a step may be meant. A verdict must hold under each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import product

from symbound.judging.records import Obligation
from symbound.language.trees import (
    HOLE,
    Apply,
    Bind,
    Expr,
    Variable,
    head_of,
    rewritten,
    substitute,
    subtrees,
)
from symbound.language.types import sequence_of
from symbound.models.blueprint import core_of

_MOST_AMBIGUITIES = 2


def readings(obligation: Obligation) -> Iterator[Obligation]:
    for each in _of_its_notation(obligation):
        yield each
        if ties := _ties(each):
            varying = _read(each, partial(_varying, ties))
            if varying != each:
                yield varying


def _read(obligation: Obligation, rule: Callable[[Expr], Expr]) -> Obligation:
    premises = tuple(replace(e, formula=rewritten(e.formula, rule)) for e in obligation.premises)
    return replace(obligation, claim=rewritten(obligation.claim, rule), premises=premises)


def _ties(obligation: Obligation) -> dict[Variable, frozenset[str]]:
    """For each defined symbol, the letters that it is made from and does not show."""
    ties: dict[Variable, frozenset[str]] = {}
    for premise in obligation.premises:
        core = core_of(premise.formula)
        is_chosen = core.op == "in" and core.args[1].op in ("argmin", "argmax")
        is_made = premise.defines or is_chosen or core.op == "distributed"
        if is_made and core.args and (head := head_of(core.args[0])):
            ties[head] = ties.get(head, frozenset()) | (premise.formula.names - core.args[0].names)
    for _ in ties:
        for head, names in ties.items():
            ties[head] = names.union(*(own for each, own in ties.items() if each.name in names))
    return ties


def _varying(ties: Mapping[Variable, frozenset[str]], expr: Expr) -> Expr:
    """After "let r = f(i)", the r in a sum over i may be meant to vary with i."""
    if not isinstance(expr, Bind) or expr.op == "forall":
        return expr
    letter = expr.variable
    tied = (e for e in expr.body.free - {letter} if letter.name in ties.get(e, ()))
    members = {each: Apply("member", _family(each), letter) for each in tied}
    return Bind(expr.op, letter, expr.domain, substitute(expr.body, members)) if members else expr


def _family(symbol: Variable) -> Variable:
    type_ = sequence_of(symbol.type).random(symbol.type.is_random)
    return Variable(f"({symbol.name.replace(HOLE, '')})_{{{HOLE}}}", type_)


def _of_its_notation(obligation: Obligation) -> Iterator[Obligation]:
    forks = [each for each in subtrees(obligation.claim) if each.op == "either"]
    is_nested = any(inner in subtrees(*outer.args) for inner in forks for outer in forks)
    if not forks or len(forks) > _MOST_AMBIGUITIES or is_nested:
        yield obligation
        return
    for choice in product(*(each.args for each in forks)):
        yield _read(obligation, partial(_as_chosen, dict(zip(forks, choice, strict=True))))


def _as_chosen(chosen: Mapping[Expr, Expr], part: Expr) -> Expr:
    return chosen.get(part, part)
