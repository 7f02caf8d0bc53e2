"""Match a lemma or a general hypothesis against the function applications of a goal."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from symbound.kernel.context import Context
from symbound.kernel.normal import against_zero, assume, assume_defined
from symbound.kernel.polynomials import Atom, Poly
from symbound.kernel.special import PRIMITIVES
from symbound.kernel.statements import ForAll
from symbound.kernel.terms import SCOPED, Term, fresh, substitute, subterms, with_args
from symbound.search.lemmas import is_from_library
from symbound.search.shapes import (
    atom_of,
    is_nested,
    linear_in,
)
from symbound.search.solving import roots

Values = dict[Term, Term]


class Pattern(NamedTuple):
    """A fact of the form `slope * trigger + ... >= 0`, read where its premises hold."""

    context: Context
    poly: Poly
    op: str
    trigger: Term | None
    slope: Poly | None
    from_library: bool


@lru_cache(maxsize=512)
def pattern_of(fact: ForAll) -> Pattern:
    term, op = against_zero(fact.conclusion)
    context, poly = assume_defined(assume(Context(), *fact.premises), term)
    logarithms = {each for each in subterms(term) if each.op == "log"}
    for trigger in subterms(term) if len(logarithms) < 2 else ():
        if trigger.op in ("log", "exp", "sqrt", *PRIMITIVES) and trigger.free >= set(
            fact.variables
        ):
            marker = fresh(context.variables)
            marked = assume_defined(context, _swap(term, trigger, marker))[1]
            line = (
                None if is_nested(marked, atom_of(marker)) else linear_in(marked, atom_of(marker))
            )
            if line and op in (">", ">=") and not fact.free:
                return Pattern(context, poly, op, trigger, line[0], is_from_library(fact))
    return Pattern(context, poly, op, None, None, is_from_library(fact))


def _swap(term: Term, old: Term, new: Term) -> Term:
    if term is old or not term.args or term.op in SCOPED:
        return new if term is old else term
    return with_args(term, tuple(_swap(arg, old, new) for arg in term.args))


@lru_cache(maxsize=512)
def _inverse(pattern: Term, variable: Term) -> tuple[Term, tuple[Term, ...]]:
    """A name for the pattern's value, and the variable in terms of it."""
    value = fresh(pattern.free)
    return value, roots(assume_defined(Context(), pattern - value)[1], atom_of(variable))


def solutions(pattern: Term, target: Poly, unknowns: list[Term], known: Values) -> Iterator[Values]:
    unknowns = [each for each in unknowns if each in pattern.free and each not in known]
    if not unknowns:
        yield known
    elif pattern is unknowns[0]:
        yield known | {pattern: target.term}
    elif len(unknowns) == 1:
        name, inverses = _inverse(pattern, unknowns[0])
        for each in inverses:
            yield known | {unknowns[0]: substitute(each, known | {name: target.term})}
    elif pattern.op == "add" and set(pattern.args) == set(unknowns[:2]) and 1 < len(target) <= 6:
        parts = [Poly({monomial: c}) for monomial, c in target.terms.items()]
        for leaf in target.free:
            parts.append(Poly({m: c for m, c in target.terms.items() if leaf in m.free}))
        for part in sorted({each for each in parts if each != target}, key=lambda each: each.key):
            if len(target) > 2 or part == parts[0]:
                yield known | {unknowns[0]: part.term, unknowns[1]: (target - part).term}


def _match(pattern: Term, term: Term, unknowns: tuple[Term, ...], known: Values) -> Values | None:
    """Match as written."""
    if pattern in unknowns:
        return known | {pattern: term} if known.get(pattern, term) is term else None
    if (pattern.op, pattern.name, pattern.value, len(pattern.args)) != (
        term.op, term.name, term.value, len(term.args),
    ):  # fmt: skip
        return None
    if pattern.op in SCOPED:
        body = substitute(pattern.args[0], {pattern.args[1]: term.args[1]})
        pattern = with_args(pattern, (body, term.args[1], *pattern.args[2:]))
    found: Values | None = known
    for inner, target in zip(pattern.args, term.args, strict=True):
        found = None if found is None else _match(inner, target, unknowns, found)
    return found


def matches(fact: ForAll, atoms: list[Atom], kinds: tuple[str, ...]) -> Iterator[Values]:
    """Values for some variables, under which an application in the fact is one of the atoms."""
    for trigger in subterms(fact.conclusion.left, fact.conclusion.right):
        if trigger.op not in kinds or trigger.free.isdisjoint(fact.variables):
            continue
        for atom in atoms:
            if (atom.kind, atom.term.name) != (trigger.op, trigger.name):
                continue
            if (values := _match(trigger, atom.term, fact.variables, {})) is not None:
                yield values
            elif len(atom.args) == len(trigger.args):
                partial: list[Values] = [{}]
                for inner, target in zip(trigger.args, atom.args, strict=True):
                    unknowns = list(fact.variables)
                    partial = [
                        new for old in partial for new in solutions(inner, target, unknowns, old)
                    ]
                yield from partial


def with_sides_like(
    facts: tuple[ForAll, ...], sides: tuple[Term, Term] | None
) -> list[tuple[int, ForAll]]:
    """Those, with their positions, that a goal with this smaller and larger side may match."""
    return _with_operations(facts, sides[0].op, sides[1].op) if sides else []


@lru_cache(maxsize=512)
def _with_operations(facts: tuple[ForAll, ...], *operations: str) -> list[tuple[int, ForAll]]:
    def fits(fact: ForAll) -> bool:
        larger, negated = _conclusion(fact).args
        pairs = zip((negated.args[0], larger), operations, strict=True)
        return all(side.op == op or side in fact.variables for side, op in pairs)

    return [(position, fact) for position, fact in enumerate(facts) if fits(fact)]


def literal_match(fact: ForAll, goal: Term) -> list[Term] | None:
    """Values for the variables, with which the conclusion is the goal sign for sign."""
    values = _match(_conclusion(fact), goal, fact.variables, {}) or {}
    return [values[each] for each in fact.variables] if values.keys() >= {*fact.variables} else None


@lru_cache(maxsize=512)
def _conclusion(fact: ForAll) -> Term:
    return against_zero(fact.conclusion)[0]
