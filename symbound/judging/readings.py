"""The ways in which a step may be meant. A verdict must hold under each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import product

from symbound.judging.records import Obligation
from symbound.language.trees import Bind, Expr, Variable, rewritten, substitute, subtrees

_MOST_AMBIGUITIES = 2


def readings(obligation: Obligation) -> Iterator[Obligation]:
    for each in _of_its_notation(obligation):
        yield each
        claim = rewritten(each.claim, partial(_captured, _defined_letters(each)))
        if claim != each.claim:
            yield replace(each, claim=claim)


def _defined_letters(obligation: Obligation) -> dict[Variable, Expr]:
    equations = (e.formula for e in obligation.premises if e.defines and e.formula.op == "==")
    return {e.args[0]: e.args[1] for e in equations if isinstance(e.args[0], Variable)}


def _captured(meanings: Mapping[Variable, Expr], expr: Expr) -> Expr:
    """After "let r = f(i)", the r in a sum over i may be meant to vary with i."""
    if not isinstance(expr, Bind):
        return expr
    own = {
        letter: substitute(meaning, {each: expr.variable})
        for letter, meaning in meanings.items()
        for each in meaning.free
        if each.name == expr.variable.name and letter in expr.body.free - {expr.variable}
    }
    return Bind(expr.op, expr.variable, expr.domain, substitute(expr.body, own)) if own else expr


def _of_its_notation(obligation: Obligation) -> Iterator[Obligation]:
    forks = [each for each in subtrees(obligation.claim) if each.op == "either"]
    is_nested = any(inner in subtrees(*outer.args) for inner in forks for outer in forks)
    if not forks or len(forks) > _MOST_AMBIGUITIES or is_nested:
        yield obligation
        return
    for choice in product(*(each.args for each in forks)):
        read = partial(_as_chosen, dict(zip(forks, choice, strict=True)))
        premises = tuple(replace(each, formula=read(each.formula)) for each in obligation.premises)
        yield replace(obligation, claim=read(obligation.claim), premises=premises)


def _as_chosen(chosen: dict[Expr, Expr], formula: Expr) -> Expr:
    return rewritten(formula, lambda each: chosen.get(each, each))
