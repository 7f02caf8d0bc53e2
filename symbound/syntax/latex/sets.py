"""Sets: of numbers, intervals, listed or described ones, and their unions."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from symbound.language.operators import COMPARISONS
from symbound.language.trees import (
    INFINITY,
    INTEGERS,
    ONE,
    REALS,
    ZERO,
    Apply,
    Bind,
    Expr,
    Label,
    Variable,
    joined,
    subtrees,
)
from symbound.syntax.latex import signs
from symbound.syntax.latex.nodes import Node, Nodes, cells, spell, split
from symbound.syntax.latex.unknown import notation

if TYPE_CHECKING:
    from symbound.syntax.latex.grammar import Grammar

_FROM_ZERO, _FROM_ONE = Apply("range", ZERO, INFINITY), Apply("range", ONE, INFINITY)
_NONNEGATIVE, _POSITIVE = Apply("[)", ZERO, INFINITY), Apply("()", ZERO, INFINITY)
_NUMBER_SETS: dict[str, dict[str, Expr]] = {
    "R": {"": REALS, "+": _NONNEGATIVE, "\\ge 0": _NONNEGATIVE, "++": _POSITIVE, ">0": _POSITIVE},
    "Z": {
        "": INTEGERS,
        "+": _FROM_ZERO,
        "\\ge 0": _FROM_ZERO,
        ">0": _FROM_ONE,
        "\\ge 1": _FROM_ONE,
    },
    "N": {"": _FROM_ZERO, "0": _FROM_ZERO, **dict.fromkeys(("+", "*", ">0", "\\ge 1"), _FROM_ONE)},
}
_SUCH_THAT = (":", "\\mid", "|", ";")


def unstated(letter: str) -> Expr:
    """Two bare sums over one letter are taken to have one range, with primes or without."""
    return Apply("unstated", Label(letter.rstrip("'")))


def number_set(grammar: Grammar, node: Node) -> Expr | None:
    if node.text not in _NUMBER_SETS or node.marks[:1] != ("bb",):
        return None
    variants, above = _NUMBER_SETS[node.text], node.sup
    variant = spell(node.sub or ()) + ("*" if "star" in node.marks else "")
    if not variant and spell(above or ()) == "+":
        variant, above = "+", None
    if variant not in variants:
        return None
    if above is None:
        return variants[variant]
    sizes = [grammar.anything(e, node) for e in split(above, lambda e: e.sign == "\\times")]
    if len(sizes) == 2:
        everything = Apply("matrices", *sizes)
        return everything if variants[variant] == REALS else None
    size = joined("mul", sizes)
    return (
        Apply("vectors", size)
        if variants[variant] == REALS
        else Apply("pow", variants[variant], size)
    )


def set_of(grammar: Grammar, nodes: Nodes, owner: Node) -> Expr:
    """Where a set is expected, `(a, b)` is an interval and `[n]` is the first n integers."""
    for sign in ("\\to", "\\setminus", "\\cup", "\\cap"):
        parts = split(nodes, lambda each, sign=sign: each.sign == sign)  # type: ignore[misc]
        if len(parts) > 1:
            has_dots = any(spell(each) == "\\dots" for each in parts)
            if has_dots or (sign == "\\to" and len(parts) > 2):
                return notation(grammar, nodes)
            op = signs.SET_OPERATIONS.get(sign, "functions")
            return Apply(op, *(set_of(grammar, each, owner) for each in parts))
    if any(each.sign == "\\times" for each in nodes):
        return notation(grammar, nodes)
    if len(nodes) != 1 or not nodes[0].is_bracket or nodes[0].sub:
        return grammar.anything(nodes, owner)
    node, inside = nodes[0], nodes[0].parts[0]
    ends = cells(inside)
    if node.text == "\\{":
        found = braced_set(grammar, node) or Apply("set", grammar.anything(inside, node))
    elif len(ends) == 2 and "\\dots" not in spell(inside):
        found = interval(grammar, node)
    elif node.text == "(":
        found = set_of(grammar, inside, node)
    elif len(ends) == 1 and all(each.sign not in (":", "\\dots") for each in inside):
        found = Apply("range", ONE, grammar.expression(inside, node))
    else:
        found = listed_set(grammar, _with_dots_for_colon(inside), node)
    return grammar.raised(found, node)


def _with_dots_for_colon(nodes: Nodes) -> list[Node]:
    """`[1:n]` and `[1 \\dots n]`."""
    if any(each.sign == "," for each in nodes):
        return list(nodes)
    found: list[Node] = []
    for node in nodes:
        is_gap = node.sign in (":", "\\dots")
        found += [replace(node, text=each) for each in (",", "\\dots", ",")] if is_gap else [node]
    return found


def interval(grammar: Grammar, node: Node) -> Expr:
    ends = split(node.parts[0], lambda each: each.sign in (",", ";"))
    if node.text == "\\{" or len(ends) != 2:
        return notation(grammar, [replace(node, sub=None, sup=None)])
    return Apply(node.text + node.closer, *(grammar.expression(each, node) for each in ends))


def listed_set(grammar: Grammar, nodes: Nodes, owner: Node) -> Expr:
    members = grammar.listed(_with_dots_for_colon(nodes), owner)
    match members:
        case [Bind("list", index, domain, body)]:
            return domain if body == index else Bind("image", index, domain, body)
        case [Apply("plus_or_minus", (size,))]:
            return Apply("set", Apply("neg", size), size)
    return Apply("set", *members)


def braced_set(grammar: Grammar, node: Node) -> Expr | None:
    """None if the braces may only group."""
    inside = node.parts[0]
    if not inside:
        return Apply("set")
    place = next((n for n, each in enumerate(inside) if each.sign in _SUCH_THAT), 0)
    if place and inside[0].sign not in ("\\exists", "\\forall"):
        return _described(grammar, inside[:place], inside[place + 1 :], node)
    if any(each.sign in signs.ALL_RELATIONS for each in inside):
        return None
    is_listed = inside[0].sign == "\\pm" or any(each.sign == "," for each in inside)
    return listed_set(grammar, inside, node) if is_listed else None


def _described(grammar: Grammar, before: Nodes, after: Nodes, node: Node) -> Expr:
    head, condition = grammar.anything(before, node), grammar.anything(after, node)
    match head, condition:
        case Variable(name), _:
            return Bind("filter", head, unstated(name), condition)
        case Apply("in", (Variable() as member, domain)), _:
            return Bind("filter", member, domain, condition)
        case _, Apply("in", (Variable() as member, domain)) if member in head.free:
            return Bind("image", member, domain, head)
    shared = [each for each in head.free & condition.free if "#" not in each.name]
    is_family = any(each.op == "member" for each in subtrees(condition))
    if len(shared) == 1 and condition.op in COMPARISONS and not is_family:
        allowed = Bind("filter", shared[0], unstated(shared[0].name), condition)
        return Bind("image", shared[0], allowed, head)
    return Apply("notation", Variable("\\{# : #\\}"), head, condition)
