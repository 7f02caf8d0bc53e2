"""Which equations to rewrite with. The others remain facts about numbers."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.expanding import quantities
from symbound.kernel.typed.normal import Normaliser
from symbound.language.matching import split_offset, with_offsets_added
from symbound.language.trees import Expr, Label, head_of, rewritten, subtrees

_MOST_EQUATIONS, _DEEPEST_UNFOLDING = 12, 3


def chosen_equations(claim: Expr, facts: Sequence[Expr], *, is_local: bool) -> list[Expr]:
    own = {*subtrees(with_offsets_added(claim))}
    comparisons = (claim, *(each for each in facts if each.op not in ("forall", "implies", "is")))
    nested = {*subtrees(*(e for each in comparisons for q in quantities(each) for e in q.args))}
    usable = (each for each in sorted(facts, key=_turn) if _is_worthwhile(each, own, nested))
    return list(_learnt((*usable,)[:_MOST_EQUATIONS], is_local))


def on_matrices(claim: Expr, facts: Sequence[Expr]) -> list[Expr]:
    """Those that say that a matrix of the claim is symmetric or invertible."""
    own = (e for e in facts if _turn(e) in (0, 3) and _is_worthwhile(e, set(), set()))
    return list(_learnt(tuple(each for each in own if each.free <= claim.free), False))


@lru_cache(maxsize=256)
def _learnt(facts: tuple[Expr, ...], is_local: bool) -> tuple[Expr, ...]:
    normaliser, chosen = Normaliser(is_local=is_local), list[Expr]()
    for fact in facts:
        with suppress(Rejected):
            chosen += [fact] if normaliser.learn(fact) else []
    return tuple(chosen)


def _turn(fact: Expr) -> int:
    """Symmetry comes first, then what gives a name its meaning, and what is invertible last."""
    if fact.op != "==":
        return 3
    if fact.args[0].op == "transpose":
        return 0
    return 1 if head_of(fact.args[0]) else 2


def _is_worthwhile(fact: Expr, own: set[Expr], nested: set[Expr]) -> bool:
    if fact.op != "==":
        return fact.op == "is" and fact.args[0] == Label("invertible")
    name, meaning = fact.args
    if name == meaning:
        return False
    if earlier := _earlier_members(name, meaning):
        is_latest = name in own and not any(name in _earlier_members(e, name) for e in own)
        return is_latest or (name in own and not own.isdisjoint(earlier))
    if meaning.op == "Product":
        return True
    if name.op == "Sum":
        return meaning.op != "Sum"
    if not name.type.is_number or name in nested or name.op in ("max", "min"):
        return True
    if name.op == "variable" and meaning.op in ("call", "divergence"):
        return True  # it is only short for that
    return head_of(name) is not None and any(head_of(e) is None for e in quantities(meaning))


def _earlier_members(name: Expr, meaning: Expr) -> list[Expr]:
    """Those of its own sequence."""
    if name.op != "member":
        return []
    core, offset = split_offset(name.args[-1])
    members = (e for e in subtrees(meaning) if e.op == "member" and e.args[0] == name.args[0])
    return [e for e in members if (at := split_offset(e.args[-1]))[0] == core and at[1] < offset]


def unfolded(claim: Expr, equations: Sequence[Expr]) -> Expr:
    """With the names that they define replaced, and all else as it was written."""
    meanings = {e.args[0]: e.args[1] for e in equations if e.op == "==" and head_of(e.args[0])}
    bound = frozenset().union(*(each.free for each in subtrees(claim))) - claim.free
    meanings = {name: e for name, e in meanings.items() if bound.isdisjoint(name.free | e.free)}
    for _ in range(_DEEPEST_UNFOLDING):
        claim = rewritten(with_offsets_added(claim), lambda each: meanings.get(each, each))
    return claim
