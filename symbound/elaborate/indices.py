"""What authors leave unsaid about an index: where it ranges, and that a fact holds for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice, product

from symbound.elaborate.declaring import indices_of
from symbound.elaborate.premises import Known, as_it_holds
from symbound.elaborate.scope import Fact, Scope
from symbound.judging.records import Origin
from symbound.language.matching import offsets_of, split_offset
from symbound.language.operators import COMPARISONS
from symbound.language.trees import ONE, Apply, Bind, Expr, Variable, joined, subtrees
from symbound.syntax.latex.ranges import INDEX_LETTERS

_OVER_INDICES = ("Sum", "Product", "max", "min")
_MOST_RANGES = 3


def in_general(scope: Scope, claim: Expr, known: Known) -> Iterator[tuple[Fact, Expr]]:
    """The steps that hold for all values of a letter, though its present value is still meant."""
    members = {each for each in subtrees(claim) if each.op == "member" and each.free <= claim.free}
    for fact, formula in known.items():
        if fact.step is None:
            continue
        others = {each.args[0] for each in members.difference(subtrees(formula))}
        indices = (e.name for e, families in indices_of(formula).items() if families & others)
        letters = (fact.letters & formula.names).union(e for e in indices if _is_any_round(fact, e))
        if any(_is_asked_too_early(fact, claim, Variable(each)) for each in letters):
            continue
        if letters and (general := as_it_holds(scope, fact, letters)):
            yield fact, general


def _is_asked_too_early(step: Fact, claim: Expr, letter: Variable) -> bool:
    """What follows for x_t from its update need not hold of x_{t-1}, which may be the start."""
    own, asked = (min(offsets_of(each, letter), default=0) for each in (step.formula, claim))
    updates = (e.formula for e in step.guards if e.defines in step.formula.names)
    return asked < own <= 0 and any(_looks_back(each) for each in updates)


def _looks_back(update: Expr) -> bool:
    members = (each for each in subtrees(update) if each.op == "member")
    return any(split_offset(index)[1] < 0 for each in members for index in each.args[1:])


def _is_any_round(step: Fact, index: str) -> bool:
    introduction = step.introductions.get(index)
    return index in INDEX_LETTERS and (introduction is None or introduction.is_generic)


def over_indices(scope: Scope, claim: Expr, known: Known) -> Iterator[tuple[Fact, Expr]]:
    """If the claim has `g_t` only under a sum, `\\|g_t\\| \\le G` is said of every term.

    Not so if the hypothesis is about one t that was fixed, or if another singles out a member, as
    in `\\Delta_1 = 0, \\Delta_i > 0`. A step is then said of the terms that meet the hypothesis.
    """
    binders = _binders(claim)
    for fact, formula in known.items():
        ranges = {
            letter: domains
            for letter in sorted(formula.free - claim.free, key=repr)
            if (domains := _domains(binders, letter, formula))
            and _holds_for_each(scope, known, fact, letter)
        }
        names_one_term = fact.defines and formula.op == "==" and not formula.args[0].args
        if not ranges or names_one_term:
            continue
        conditions = [
            each
            for other, each in known.items()
            if other.step is None and other is not fact
            if any(_restricts(scope, known, other, e) for e in each.free & ranges.keys())
        ]
        body = Apply("implies", joined("and", conditions), formula) if conditions else formula
        for chosen in islice(product(*ranges.values()), _MOST_RANGES):
            general = body
            for letter, domain in zip(ranges, chosen, strict=True):
                general = Bind("forall", letter, domain, general)
            yield fact, general


def _binders(claim: Expr) -> list[Bind]:
    found = (e for e in subtrees(claim) if isinstance(e, Bind) and e.op in _OVER_INDICES)
    return [e for e in found if e.domain.free <= claim.free]


def _domains(binders: Iterable[Bind], letter: Variable, formula: Expr) -> list[Expr]:
    families = _families([formula], letter)
    if not families or letter.name.isupper():
        return []
    indexed = indices_of(formula).get(letter, set())
    alike = (
        each.domain
        for each in binders
        if each.variable == letter or indexed & indices_of(each.body).get(each.variable, set())
    )
    return list(dict.fromkeys(alike))


def _holds_for_each(scope: Scope, known: Known, fact: Fact, letter: Variable) -> bool:
    introduction = scope.introduction(letter.name)
    if any(each.defines == letter.name for each in known):
        return False
    if fact.step is not None:
        is_clear = all(each.is_clear or not each.is_case for each in fact.under)
        is_arbitrary = introduction is None or (
            introduction.is_arbitrary and not introduction.is_choice
        )
        return is_clear and is_arbitrary
    if fact.lifetime.is_case or fact.singles_out:
        return False
    if introduction is not None and not introduction.is_generic:
        return False
    others = (e for other, e in known.items() if other.step is None and not other.defines)
    singled_out = _families(e for e in others if letter not in e.free and e.op != "forall")
    return _families([known[fact]], letter).isdisjoint(singled_out)


def _restricts(scope: Scope, known: Known, hypothesis: Fact, letter: Variable) -> bool:
    is_about_members = bool(_families([known[hypothesis]], letter))
    return not (is_about_members and _holds_for_each(scope, known, hypothesis, letter))


def _families(formulas: Iterable[Expr], index: Variable | None = None) -> set[Expr]:
    """Those with a member outside any sum; with `index`, a member that depends on it."""
    members = (
        e for f in formulas for e in subtrees(f) if e.op in ("member", "call") and e.free <= f.free
    )
    return {each.args[0] for each in members if index is None or index in each.free}


def implied_ranges(scope: Scope, claim: Expr, known: Known) -> Iterator[tuple[Fact, Expr]]:
    """An index that nobody introduced ranges where the hypotheses on its sequences do."""
    hypotheses = {fact: formula for fact, formula in known.items() if fact.step is None}
    plain = {each.args[-1] for each in subtrees(claim) if each.op == "member"}
    for letter, families in sorted(indices_of(claim).items(), key=repr):
        introduction = scope.introduction(letter.name)
        if letter.name.isupper() or (introduction is not None and not introduction.is_generic):
            continue
        if any(letter in each.free for each in hypotheses.values()):
            continue
        domains = {
            each.domain: fact
            for fact, each in hypotheses.items()
            if isinstance(each, Bind) and each.op == "forall" and families & each.free
            if each.variable == letter or (each.domain.op == "range" and letter in plain)
        }
        for domain, fact in domains.items():
            if domain.op != "everything" and letter not in domain.free:
                yield fact, Apply("in", letter, domain)


def _counted_before(known: Known) -> set[Expr]:
    """What earlier steps took to be at least 1, and without which they would be of no use."""
    guards = ((e, formula) for fact, formula in known.items() for e in fact.guards)
    inferred = ((e.formula, formula) for e, formula in guards if e.origin is Origin.INFERRED)
    return {e.args[0] for e, formula in inferred if e.op == ">=" and e.free <= formula.free}


def implied_counts(claim: Expr, known: Known, chain: Iterable[Fact]) -> Iterator[Expr]:
    """What counts the terms of a sum, and is divided by, is at least 1."""
    divisors = frozenset().union(*(e.args[1].free for e in subtrees(claim) if e.op == "div"))
    formulas = [claim, *known.values(), *(each.formula for each in chain)]
    ranges = (each for each in subtrees(*formulas) if each.op == "range")
    counts = {each.args[1] for each in ranges if each.args[0] == ONE} & divisors & claim.free
    counts |= _counted_before(known)
    bounded = (e for fact, e in known.items() if fact.step is None and e.op in (*COMPARISONS, "in"))
    for count in sorted(counts.difference(*(each.args for each in bounded)), key=repr):
        if not any(fact.defines in count.names for fact in known):
            yield Apply(">=", count, ONE)
