"""Marks of a typing error, which show even if the repaired step rests on unread facts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from symbound.judging.records import Obligation, Repair
from symbound.language.trees import Bind, Expr, Variable, substitute, subtrees
from symbound.models.edits import Edit, Slip

_EXTREMA = ("sup", "inf", "max", "min")
_ACCENTS = ("hat", "widehat", "tilde", "bar")
_TOKEN = re.compile(r"\\[a-zA-Z]+|.")


def oversight(obligation: Obligation) -> Repair | None:
    """Its repair has been neither proved nor tested."""
    claim = obligation.claim
    idle = (each for each in _idle_binders(claim, ()) if not _bounds_each_term(claim, each))
    for edit in (*idle, *_strangers(obligation)):
        edited = edit.applied(claim)
        if len(set(edited.args)) > 1:
            return Repair(edited, edit, is_proved=False, is_tested=False)
    return None


def _idle_binders(expr: Expr, path: tuple[int, ...]) -> Iterator[Edit]:
    """A sum over s of terms that have the index t, and no s."""
    if isinstance(expr, Bind) and expr.variable not in expr.body.free:
        meant = _meant_for(expr)
        if len(meant) == 1:
            body = substitute(expr.body, {meant.pop(): expr.variable})
            yield Edit(Slip.INDEX, (*path, 1), expr.body, body)
    for place, part in enumerate(expr.args):
        yield from _idle_binders(part, (*path, place))


def _bounds_each_term(claim: Expr, edit: Edit) -> bool:
    """As in `\\sum_i a_i \\le \\sum_i b_k`, where one bound serves for all the terms."""
    if claim.op not in ("<", "<=", ">", ">=") or len(edit.path) != 2:
        return False
    left, right = claim.args
    return left.op == right.op and left.args[0] == right.args[0]


def _meant_for(binder: Bind) -> set[Variable]:
    """The letters that stand where its variable might."""
    is_sum = binder.op in ("Sum", "Product") and binder.domain.op == "range"
    if not is_sum and binder.op not in _EXTREMA:
        return set()
    if any("\\text{" in name for name in binder.body.names):  # the words may speak of it
        return set()
    users = (e for e in subtrees(binder.body) if e.op == ("member" if is_sum else "call"))
    given = {each for user in users for each in user.args[1:]}
    letters = {each for each in binder.body.free if each in given}
    if is_sum:
        return letters
    accented = {f"\\{accent}{{{binder.variable.name}}}" for accent in _ACCENTS}
    return {each for each in letters if each.name in accented}


def _strangers(obligation: Obligation) -> Iterator[Edit]:
    """A letter that is used just once, where one like it would give both sides the same symbols."""
    claim = obligation.claim
    if len(claim.args) != 2 or len(claim.args[0].free & claim.args[1].free) < 2:
        return
    for place, (own, other) in enumerate((claim.args, claim.args[::-1])):
        lonely = list(own.free - other.free)
        if len(lonely) != 1 or lonely[0].name not in obligation.strangers:
            continue
        paths = list(_paths_to(lonely[0], own, (place,)))
        alike = [each for each in other.free if _look_alike(each, lonely[0])]
        meant = [each for each in alike if other.free <= own.free | {each}]
        if len(paths) == len(meant) == 1:
            yield Edit(Slip.LETTER, paths[0], lonely[0], meant[0])


def _paths_to(letter: Variable, expr: Expr, path: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if expr == letter:
        yield path
    for place, part in enumerate(expr.args):
        is_sign = expr.op == "notation" and place == 0
        if letter in part.free and not is_sign:
            yield from _paths_to(letter, part, (*path, place))


def _look_alike(one: Variable, other: Variable) -> bool:
    """They have the same decorations, and differ in one letter of the same case."""
    tokens, others = (_TOKEN.findall(each.name) for each in (one, other))
    if len(tokens) != len(others):
        return False
    # A star marks a point, whose type the reader may have had to guess.
    if one.type != other.type and "*" not in tokens:
        return False
    changes = [(a, b) for a, b in zip(tokens, others, strict=True) if a != b]
    return len(changes) == 1 and changes[0][0].islower() == changes[0][1].islower()
