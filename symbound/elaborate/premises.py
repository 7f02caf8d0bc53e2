"""Which of the known facts bear on a claim, and in what form they still hold.

The work does not grow with the paper: only the latest facts on each symbol are looked at. Earlier
steps are ranked by the terms that they share with the claim. Hypotheses and definitions are found
by following symbols outwards from the claim and those steps.
"""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from itertools import islice

from symbound.elaborate.declaring import indices_of
from symbound.elaborate.scope import Fact, Introduction, Scope
from symbound.language.operators import COMPARISONS
from symbound.language.trees import (
    EVERYTHING,
    HOLE,
    INTEGERS,
    REALS,
    Apply,
    Bind,
    Expr,
    Label,
    Variable,
    joined,
    remembered,
    subtrees,
)
from symbound.language.types import Kind, Type

_MOST_HYPOTHESES, _MOST_STEPS, _STEPS_PER_SYMBOL, _FACTS_PER_SYMBOL, _DEPTH = 30, 6, 10, 40, 4
_LONGEST_CHAIN = 6
_POINTS = frozenset("uvwxyz")
_DOMAINS = {
    Kind.INTEGER: INTEGERS,
    Kind.REAL: REALS,
    Kind.VECTOR: Apply("vectors", Label("")),
    Kind.MATRIX: Apply("matrices", Label(""), Label("")),
}
Known = dict[Fact, Expr]  # each fact, in the form in which it holds here


@dataclass
class Bearing:
    known: Known = field(default_factory=dict)  # the nearest first
    left_out: set[str] = field(default_factory=set)  # symbols of which more is known
    unseen: list[int] = field(default_factory=list)  # steps for which there was no room
    doubtful: Known = field(default_factory=dict)  # perhaps meant for other objects or parts


def bearing_on(
    scope: Scope, claim: Expr, referenced: Sequence[Fact], chain: Sequence[Fact]
) -> Bearing:
    bearing, steps = Bearing(), Known()
    room = _MOST_STEPS + len(referenced)
    for fact in dict.fromkeys((*referenced, *_ranked_steps(scope, claim, chain))):
        if fact in steps:
            continue
        letters = _letters_to_fill(fact, claim) if fact in referenced else frozenset()
        if len(steps) < room and (formula := as_it_holds(scope, fact, letters)):
            steps[fact] = formula
            steps |= _rest_of_chain(scope, fact, letters)
        elif fact.step is not None and fact not in referenced and _is_current(scope, fact):
            bearing.unseen.append(fact.step)
    bearing.known = hypotheses_on(scope, claim.names, steps, bearing.left_out) | steps
    return bearing


def _letters_to_fill(step: Fact, claim: Expr) -> frozenset[str]:
    """Those of a formula on points of which nothing was said, when it is cited for other points."""
    spoken_of = claim.names.union(*(each.formula.names for each in step.guards))
    points = (step.formula.names & _POINTS) - spoken_of
    is_clear = all(each.is_clear for each in step.under)
    return frozenset(e for e in points if is_clear and step.introductions.get(e) is None)


def _ranked_steps(scope: Scope, claim: Expr, chain: Sequence[Fact]) -> list[Fact]:
    recent: dict[Fact, None] = {}
    for name in sorted(claim.names):
        facts = islice(scope.facts_on(name), _FACTS_PER_SYMBOL)
        steps = (each for each in facts if each.step is not None and each not in chain)
        recent |= dict.fromkeys(islice(steps, _STEPS_PER_SYMBOL))
    terms = _terms(claim)

    def overlap(fact: Fact) -> float:
        own = _terms(fact.formula)
        return len(own & terms) / len(own | terms)

    return sorted(recent, key=lambda each: (-overlap(each), -each.number))


@remembered
def _terms(formula: Expr) -> set[Expr]:
    return {each for each in subtrees(formula) if each.free and each.op not in COMPARISONS}


def _rest_of_chain(scope: Scope, link: Fact, letters: frozenset[str]) -> Known:
    """A chain is used for its two ends, which takes all that is between them."""
    links = link.chain if len(link.chain) <= _LONGEST_CHAIN else ()
    return {each: formula for each in links if (formula := as_it_holds(scope, each, letters))}


def hypotheses_on(scope: Scope, names: frozenset[str], steps: Known, left_out: set[str]) -> Known:
    found: Known = {}
    reached: set[str] = set()
    ahead = _with_wholes(scope, names)
    for _ in range(_DEPTH):
        reached.update(ahead)
        for name in sorted(ahead):
            for fact in islice(scope.facts_on(name), _FACTS_PER_SYMBOL):
                if fact.step is None and len(found) < _MOST_HYPOTHESES:
                    found[fact] = fact.formula
                elif fact.step is None and fact not in found:
                    left_out.add(name)
        names = frozenset().union(*(each.names for each in (*found.values(), *steps.values())))
        ahead = _with_wholes(scope, names) - reached
    left_out.update(ahead)
    return found


def _with_wholes(scope: Scope, names: frozenset[str]) -> set[str]:
    """What is said of a vector p bears on its entries `p_i`, and the other way round."""
    found = set(names)
    for name in names:
        stem = name.partition(f"_{{{HOLE}")[0]
        whole = scope.get(stem)
        if whole is not None and whole.is_array and f"{stem}_{{{HOLE}}}" not in scope:
            found |= {stem, f"{stem}_{{{HOLE}}}"}
    return found


def _is_current(scope: Scope, step: Fact) -> bool:
    return all(
        scope.introduction(name) is step.introductions.get(name) for name in step.formula.names
    )


def as_it_holds(scope: Scope, step: Fact, letters: frozenset[str] = frozenset()) -> Expr | None:
    """A step under those of its hypotheses that have ended, for all values of what was arbitrary.

    None if it was asserted under something that has ended and was not understood.
    """
    if step.step is None:  # a definition that is referred to
        return step.formula if _still_defines(scope, step) else None
    if any(not each.is_clear and (letters or not each.is_open) for each in step.under):
        return None
    ended = [each for each in step.guards if not scope.holds(each)]
    names = _names_involved(step, ended)
    general = _general_symbols(scope, step, names, letters)
    if general is None:
        return None
    conditions = [each.formula for each in ended if each.defines in ("", *names)]
    parts = subtrees(step.formula, *conditions)
    applied = {each.args[0] for each in parts if each.op == "call"}
    general = {name: type_ for name, type_ in general.items() if Variable(name) not in applied}
    if _names_one_value(step.formula, general.keys() - step.letters):
        return None
    lasting = (each.formula for each in step.guards if each not in ended)
    conditions += [each for each in lasting if not each.names.isdisjoint(general)]
    formula = step.formula
    if conditions:
        formula = Apply("implies", joined("and", list(dict.fromkeys(conditions))), formula)
    for name, type_ in reversed(general.items()):
        domain = _DOMAINS[type_.kind] if type_ and not type_.is_random else EVERYTHING
        formula = Bind("forall", Variable(name), domain, formula)
    return step.forms.setdefault(formula, formula)


def _still_defines(scope: Scope, definition: Fact) -> bool:
    """Its symbol may have been named again since, but not defined again."""
    for name in definition.formula.names:
        now = scope.introduction(name)
        if (
            now is not None
            and now.number > definition.number
            and (name != definition.defines or any(each.defines for each in scope.facts_on(name)))
        ):
            return False
    return True


def _names_one_value(formula: Expr, general: Set[str]) -> bool:
    """`x = x_t` was said of one t, and cannot hold for all while x stays the same."""
    if formula.op != "==" or not isinstance(name := formula.args[0], Variable):
        return False
    return name.name not in general and not general.isdisjoint(e.name for e in indices_of(formula))


def _names_involved(step: Fact, ended: Sequence[Fact]) -> frozenset[str]:
    """A definition only counts through the symbol that it defines."""
    names = step.formula.names.union(*(each.formula.names for each in ended if not each.defines))
    while more := [e for e in ended if e.defines in names and not e.formula.names <= names]:
        names = names.union(*(each.formula.names for each in more))
    return names


def _general_symbols(
    scope: Scope, step: Fact, names: frozenset[str], letters: frozenset[str]
) -> dict[str, Type | None] | None:
    """None if a symbol that was not arbitrary has got another meaning since."""
    found: dict[str, Type | None] = {}
    for name in sorted(names):
        then, now = step.introductions.get(name), scope.introduction(name)
        if then is now and name not in letters:
            continue
        if name not in letters and _is_given_a_value(then, now):
            continue
        if name in step.letters | letters or (then is not None and then.is_arbitrary):
            type_ = then.type if then else None
            if HOLE not in name and (type_ is None or type_.kind in _DOMAINS):
                found[name] = type_
        else:
            return None
    return found


def _is_given_a_value(then: Introduction | None, now: Introduction | None) -> bool:
    return now is not None and now.is_choice and not (then and then.is_witness)
