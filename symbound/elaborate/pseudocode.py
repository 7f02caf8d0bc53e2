"""The update rules of an algorithm that is given as pseudocode.

Only an assignment to a term of a sequence is an equation: `w \\gets w - g` is none. It holds in
every round if it is the only one to that sequence, stands before any branch, and takes nothing from
a variable that is overwritten. The algorithm's symbols stay marked as not fully understood.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from symbound.elaborate.context import Context
from symbound.elaborate.declaring import for_all, name_of, parameters
from symbound.elaborate.scope import Fact, Introduction
from symbound.judging.records import Origin
from symbound.language.operators import INTERVALS
from symbound.language.trees import ONE, ZERO, Apply, Expr, Label, parts_of, subtrees
from symbound.paper.events import INLINE, Inline, Sentence

_BRANCH = re.compile(r"\b(?:if|else|otherwise|when|unless|probability|case)\b", re.IGNORECASE)
_LOOP = re.compile(r"\b(?:for|while|until|repeat|output|return|ensure)\b", re.IGNORECASE)
_ORDERS = ("<", "<=", ">", ">=")


@dataclass(frozen=True)
class _Assignment:
    target: Expr
    value: Expr
    position: int
    is_certain: bool  # no branch comes before it, nor in its own sentence


def add_update_rules(context: Context, sentences: Sequence[Sentence]) -> list[Fact]:
    """With the ranges of its inputs."""
    assignments = list(_assignments(context, sentences))
    rules = _add_inputs(context, sentences, {name_of(each.target) for each in assignments})
    overwritten = {name_of(each.target) for each in assignments if each.target.op != "member"}
    updates = [e for e in assignments if e.target.op == "member" and parameters(e.target)]
    names = [name_of(each.target) for each in updates]
    for update, name in zip(updates, names, strict=True):
        is_equation = update.target not in subtrees(update.value)
        is_the_rule = update.is_certain and names.count(name) == 1
        if is_equation and is_the_rule and update.value.names.isdisjoint(overwritten):
            rules.append(_define(context, name, update))
            starts = [e for e in assignments if name_of(e.target) == name and e is not update]
            if len(starts) == 1 and _is_a_start(starts[0], overwritten):
                rules.append(_add(context, name, starts[0]))
    return rules


def _add_inputs(context: Context, sentences: Sequence[Sentence], assigned: set[str]) -> list[Fact]:
    """The ranges of numbers that come before any assignment or branch."""
    facts: list[Fact] = []
    for sentence in sentences:
        for number, item in enumerate(sentence.items):
            tree = context.formulas.inline(item) if isinstance(item, Inline) else None
            if tree is None or not isinstance(item, Inline):
                continue
            before = sentence.text.partition(f"{INLINE}{number}")[0]
            if tree.op in ("==", "related") or _BRANCH.search(before) or _LOOP.search(before):
                return facts
            if _is_a_range(tree) and tree.names.isdisjoint(assigned):
                place, lifetime = context.sources.place(item.position), context.lifetimes.section
                fact = Fact(lifetime=lifetime, formula=tree, origin=Origin.PROSE, place=place)
                facts.append(context.scope.add(fact))
    return facts


def _is_a_range(tree: Expr) -> bool:
    """Of one letter, between numbers."""
    parts = parts_of("and", tree)
    is_bound = all(e.op in _ORDERS or (e.op == "in" and e.args[1].op in INTERVALS) for e in parts)
    return is_bound and len(tree.free) == 1 and all(tree.free <= {*each.args} for each in parts)


def _is_a_start(assignment: _Assignment, overwritten: set[str]) -> bool:
    is_first = assignment.target.op == "member" and assignment.target.args[1:] in ((ZERO,), (ONE,))
    return is_first and assignment.is_certain and assignment.value.names.isdisjoint(overwritten)


def _assignments(context: Context, sentences: Sequence[Sentence]) -> Iterator[_Assignment]:
    is_certain = True
    for sentence in sentences:
        for number, item in enumerate(sentence.items):
            if not isinstance(item, Inline):
                continue
            before, _, after = sentence.text.partition(f"{INLINE}{number}")
            is_certain &= not _BRANCH.search(before) and not _BRANCH.match(after.lstrip(" ,"))
            match context.formulas.inline(item):
                case Apply("==", (target, value)) | Apply(
                    "related", (Label("\\gets" | "\\leftarrow"), target, value)
                ):
                    yield _Assignment(target, value, item.position, is_certain)
        is_certain &= not _BRANCH.search(sentence.text)


def _define(context: Context, name: str, update: _Assignment) -> Fact:
    scope, chapter = context.scope, context.lifetimes.chapter
    if any(each.defines for each in scope.facts_on(name)):
        scope.add(Introduction(lifetime=chapter, name=name, type=scope.get(name)))
        context.mention([name])
    return _add(context, name, update)


def _add(context: Context, name: str, update: _Assignment) -> Fact:
    scope, chapter = context.scope, context.lifetimes.chapter
    formula = for_all(parameters(update.target), Apply("==", update.target, update.value))
    place = context.sources.place(update.position)
    lifetime = context.lifetimes.two_sections if context.formulas.is_reused(name) else chapter
    fact = Fact(lifetime=lifetime, formula=formula, origin=Origin.PROSE, place=place, defines=name)
    fact.is_notation = True
    return scope.add(fact)
