"""Which premises a model is worth building for. An alarm is checked against all of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import permutations

from symbound.kernel.typed.logic import is_declaration
from symbound.language.trees import Apply, Expr, head_of, joined, subtrees
from symbound.models.blueprint import conjuncts, core_of

_DEEPEST_NAME = 3


def discharged(fact: Expr, known: Collection[Expr]) -> list[Expr]:
    """Its parts, without those of its conditions that are known to hold."""
    if fact.op != "implies":
        return [fact]
    rest = [each for each in conjuncts(fact.args[0]) if each not in known]
    if rest:
        return [Apply("implies", joined("and", rest), fact.args[1])]
    return conjuncts(fact.args[1])


def close_to(claim: Expr, hypotheses: Sequence[Expr]) -> list[Expr]:
    """Those that define or describe its symbols, and those that speak of no others."""
    reached = claim.names
    while more := [e for e in hypotheses if _subjects(e) & reached and not e.names <= reached]:
        reached = reached.union(*(each.names for each in more))
    return [each for each in hypotheses if each.names <= reached]


def is_on_numbers(fact: Expr, claim: Expr) -> bool:
    """Whether it only bounds plain letters, or says that a term of the claim has a value."""
    if fact.op == "is":
        return repr(fact.args[0]) == "defined" and fact.names <= claim.names
    is_plain = all(each.type.is_number for each in fact.free)
    return fact.op in ("<", "<=", ">", ">=", "!=", "in") and is_plain


def bearing_on(claim: Expr, hypotheses: Sequence[Expr], steps: Sequence[Expr]) -> list[Expr]:
    """All but those that alone speak of some symbol, and so can be met by a choice of its value."""
    kept = {*close_to(claim, hypotheses)}
    kept |= {e for e in hypotheses if e.names & claim.names and core_of(e).op != "=="}
    found = [*hypotheses, *_by_their_ends(claim, steps)]
    while True:
        # A step comes both as it stands and for all values of its index.
        said = {core_of(e): e.names for e in found if not is_declaration(e)}
        mentions = Counter(name for names in (claim.names, *said.values()) for name in names)
        rest = [e for e in found if e in kept or not _is_loose_end(e, mentions)]
        if len(rest) == len(found):
            return found
        found = rest


def _by_their_ends(claim: Expr, steps: Sequence[Expr]) -> list[Expr]:
    """A chain says what its two ends do, unless the claim has something from between them."""
    found, parts = list(dict.fromkeys(steps)), {*subtrees(claim)}
    while pair := next((e for e in permutations(found, 2) if _are_links(*e, parts)), None):
        first, second = pair
        op = second.op if first.op == "==" else first.op
        found[found.index(first)] = Apply(op, first.args[0], second.args[1])
        found.remove(second)
    return found


def _are_links(first: Expr, second: Expr, needed: set[Expr]) -> bool:
    signs = {first.op, second.op}
    if not (signs <= {"==", "<="} or signs <= {"==", ">="}):
        return False
    middle = first.args[1]
    return middle == second.args[0] and middle not in needed and middle.depth > _DEEPEST_NAME


def _is_loose_end(fact: Expr, mentions: Counter[str]) -> bool:
    if is_declaration(fact):
        return not any(mentions[name] for name in _subjects(fact))
    return any(mentions[name] == 1 for name in core_of(fact).names & fact.names)


def _subjects(fact: Expr) -> frozenset[str]:
    core = core_of(fact)
    if core.op not in ("is", "in", "==", "distributed"):
        return frozenset()
    subject = core.args[1] if core.op == "is" else core.args[0]
    if head := head_of(subject):
        return frozenset({head.name})
    return subject.names if core.op == "is" else frozenset()
