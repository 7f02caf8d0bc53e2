"""Facts that authors leave unsaid. They are never assumed, but they can hold back an alarm."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import permutations

from symbound.judging.conditions import bounded_in, customary, positive, within_horizon
from symbound.judging.records import Obligation, Origin
from symbound.kernel.typed.logic import consequences
from symbound.language.matching import shifted, split_offset
from symbound.language.trees import (
    EVERYTHING,
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Label,
    Literal,
    Variable,
    head_of,
    joined,
    rewritten,
    subtrees,
)
from symbound.language.types import INTEGER, Kind
from symbound.models.blueprint import Blueprint, conjuncts, core_of

_INDICES = [Variable(name, INTEGER) for name in "ijk"]
_A_LAW = re.compile(r"\b(?:p|q|pi|mu|nu)\b")
_SEVERAL, _LARGE, _SMALL = Literal(8), Literal(1000), Literal(Fraction(1, 1000))


def usual_ranges(obligation: Obligation, blueprint: Blueprint) -> list[Expr]:
    """That a number with no range is positive, that δ is below 1, and that t is within T."""
    if obligation.is_complete:
        return list(_of_every_member(obligation))
    directives = (each for each in obligation.premises if each.origin is Origin.DIRECTIVE)
    directed = bounded_in([core_of(e) for each in directives for e in consequences(each.formula)])
    settled = {*map(head_of, directed), *(each.symbol for each in blueprint.definitions)}
    facts = [core_of(e) for each in blueprint.premises for e in consequences(each)]
    settled |= {head_of(side) for e in facts if _may_be_negative(e) for side in e.args}
    names = [
        each
        for each in _names(blueprint.claim, *blueprint.premises)
        if each.type.is_number and not each.type.is_random and head_of(each) not in settled
    ]
    names = [each for each in names if _head(each).name not in obligation.unbounded]
    bounded = {head_of(side) for e in facts if ZERO not in e.args for side in bounded_in([e])}
    letters = [each for each in names if each.op == "variable"]
    signs = [
        _throughout(e) for e in positive([e for e in names if head_of(e) not in blueprint.counts])
    ]
    if blueprint.claim.op in ("<", ">", "!=", "prec"):
        arrays = (each for each in _names(blueprint.claim) if each.type.is_array)
        signs += [
            Apply(">", Apply("norm", e), ZERO) for e in arrays if e.free <= blueprint.claim.free
        ]
    usual = customary(blueprint.claim, [each for each in letters if each not in bounded])
    usual += within_horizon(blueprint.claim, letters)
    return list(dict.fromkeys((*signs, *usual, *_of_every_member(obligation))))


def _of_every_member(obligation: Obligation) -> Iterator[Expr]:
    """What is said of `a_i` may be meant for every i, if the claim has other members."""
    needed = _members(obligation.claim)
    bound = {each.variable for each in subtrees(obligation.claim) if isinstance(each, Bind)}
    running = {each for each in needed if each.free & bound}
    updates = (e for e in obligation.facts if e.op == "==" and e.args[0].op == "member")
    said = dict.fromkeys((*obligation.hypotheses, *updates))
    for fact in (part for each in said for part in conjuncts(each)):
        own = _members(fact)
        families = {each.args[0] for each in own}
        others = (needed - own) | running
        if fact.op == "forall" or not any(each.args[0] in families for each in others):
            continue
        indices = (split_offset(index)[0] for each in own for index in each.args[1:])
        letters = sorted(fact.free.intersection(indices), key=repr)
        is_of_one = fact.op == "==" and fact.args[0].op == "variable"  # as v = g_i is
        if 0 < len(letters) <= 2 and not is_of_one:
            yield reduce(lambda body, e: Bind("forall", e, EVERYTHING, body), letters, fact)


def _members(formula: Expr) -> set[Expr]:
    return {each for each in subtrees(formula) if each.op in ("member", "entry")}


def _may_be_negative(fact: Expr) -> bool:
    if fact.op not in ("<", "<=", ">", ">="):
        return False
    small, large = fact.args if fact.op[0] == "<" else fact.args[::-1]
    return large == ZERO or small.op == "neg"


def ordinary_facts(claim: Expr, facts: Sequence[Expr]) -> Iterator[Expr]:
    """Hypotheses of the kinds that are most often left out, the plainest first."""
    names = _names(claim)
    yield from (_throughout(Apply(">=", each, ZERO)) for each in names if each.type.is_number)
    for each in (each for each in names if each.type.kind is Kind.MATRIX):
        yield from (_throughout(_is(name, each)) for name in ("symmetric", "positive semidefinite"))
    for each in (e for e in names if e.op == "member" and len(e.args) == 2):
        yield from _of_sequence(each, claim)
    if len(random := [e for e in names if e.type.is_random and e.op == "variable"]) > 1:
        yield _is("independent", Apply("tuple", *random))
    listed = {each.args[0] for each in subtrees(claim) if each.op == "entry"}
    laws = (each for each in names if each in listed and each.type.kind is Kind.VECTOR)
    yield from (_is("probability vector", each) for each in laws if _A_LAW.search(repr(each)))
    functions = [each for each in names if each.type.kind is Kind.FUNCTION]
    yield from (_throughout(_is(e, f)) for f in functions for e in ("convex", "concave"))
    for member, domain in (e.args for e in facts if e.op == "in" and e.args[1].op == "variable"):
        alike = (each for each in names if each.type == member.type and each.free <= claim.free)
        yield from (Apply("in", each, domain) for each in alike)


def _of_sequence(example: Expr, claim: Expr) -> Iterator[Expr]:
    """That its members are independent, or rise, or fall."""
    family, index = example.args[0], _INDICES[0]
    member, following = (Apply("member", family, each) for each in (index, shifted(index, 1)))
    if example.type.is_random:
        domains = (e.domain for e in subtrees(claim) if isinstance(e, Bind) and family in e.free)
        if domain := next((each for each in domains if each.op == "range"), None):
            yield _is("independent", Bind("list", index, domain, member))
    elif example.type.is_number:
        for op in (">=", "<="):
            yield Bind("forall", index, EVERYTHING, Apply(op, member, following))


def large_sizes(obligation: Obligation) -> Iterator[Expr]:
    """A bound on plain letters need not hold for the first few n, unless a range for n is given."""
    claim = obligation.claim
    is_plain = all(each.type.is_number and not each.type.is_random for each in claim.free)
    if obligation.is_directed or not is_plain:
        return
    if claim.op not in ("<", "<=", ">", ">="):
        return
    given = bounded_in([e for each in obligation.hypotheses for e in consequences(each)])
    sizes = {e.args[0] for e in obligation.hypotheses if e.op == "==" and e.args[1].op == "Abs"}
    for each in sorted(claim.free, key=repr):
        if each.type.kind is Kind.INTEGER and (each in sizes or each not in given):
            yield Apply(">=", each, _SEVERAL)


def extreme_ranges(claim: Expr, counts: frozenset[Variable]) -> Iterator[Expr]:
    """What "for n large enough" and the order of two parameters may come to."""
    letters = [e for e in _names(claim) if e.op == "variable" and e.type.is_number]
    numbers = (e for e in _names(claim) if e.type.is_number and e.type.kind is not Kind.INTEGER)
    yield from (_throughout(Apply(op, each, ONE)) for each in numbers for op in ("<=", ">="))
    for each in (each for each in letters if each not in counts):
        others = [other for other in letters if other != each and other not in counts]
        modest = [
            Apply("in", e, Apply("[]", Literal(Fraction(1, 10)), Literal(10))) for e in others
        ]
        yield joined("and", [Apply(">=", each, _LARGE), *modest])
        if each.type != INTEGER:
            yield joined("and", [Apply("<=", each, _SMALL), *modest])
    yield from (Apply("<=", *pair) for pair in permutations(letters[:4], 2))


def in_base_two(formula: Expr) -> Expr:
    """As a paper on coding reads its logarithms."""
    unit = Apply("log", Literal(2))
    return rewritten(formula, lambda e: Apply("div", e, unit) if e.op == "log" else e)


def _is(name: str, subject: Expr) -> Expr:
    return Apply("is", Label(name), subject)


def _head(name: Expr) -> Variable:
    head = head_of(name)
    assert head is not None
    return head


def _names(*formulas: Expr) -> list[Expr]:
    """Each free letter, and one member of each sequence."""
    found: dict[Variable, Expr] = {}
    for formula in formulas:
        for each in subtrees(formula):
            head = head_of(each) if each.op in ("variable", "member") else None
            if head and head in formula.free and each.type.kind is not Kind.SEQUENCE:
                found.setdefault(head, each)
    return list(found.values())


def _throughout(fact: Expr) -> Expr:
    """What it says of one member, said of them all."""
    place = next((n for n, each in enumerate(fact.args) if each.op == "member"), None)
    if place is None or len(fact.args[place].args) > len(_INDICES) + 1:
        return fact
    family, *indices = fact.args[place].args
    if not all(each.type.is_number for each in indices):
        return fact
    general = Apply("member", family, *_INDICES[: len(indices)])
    fact = Apply(fact.op, *fact.args[:place], general, *fact.args[place + 1 :])
    for index in reversed(_INDICES[: len(indices)]):
        fact = Bind("forall", index, EVERYTHING, fact)
    return fact
