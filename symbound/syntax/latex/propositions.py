"""Relations, chains, lists of conditions and quantifiers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from symbound.language.operators import COMPARISONS
from symbound.language.trees import Apply, Bind, Expr, joined, parts_of
from symbound.syntax.latex import signs
from symbound.syntax.latex.nodes import Gap, Node, Nodes, cells, spell, split
from symbound.syntax.latex.ranges import bound_over, subjects_of
from symbound.syntax.latex.sets import listed_set, set_of
from symbound.syntax.latex.unknown import notation
from symbound.tex.tokens import Unreadable

if TYPE_CHECKING:
    from symbound.syntax.latex.grammar import Grammar

_QUANTIFIERS = {"\\forall": "forall", "\\exists": "exists"}
_SUCH_THAT = re.compile(r"s\.?\s?t\.?|such that|with")


def is_relation(node: Node) -> bool:
    return node.sign in signs.ALL_RELATIONS


def is_proposition(nodes: Nodes) -> bool:
    return any(is_relation(e) or e.sign in (*_QUANTIFIERS, *signs.IMPLICATIONS) for e in nodes)


def bare(nodes: Nodes) -> list[Node]:
    """Without alignment, remarks and the punctuation at the end."""
    kept = [n for n in nodes if n.kind not in ("note", "label") and n.sign not in ("&", "\\\\")]
    while kept and kept[-1].text in (".", ",", ";", ":"):
        kept.pop()
    return kept


def _is_word(node: Node, word: str) -> bool:
    return node.kind in ("text", "symbol") and node.text.strip(" ,") == word


def proposition(grammar: Grammar, nodes: Nodes, owner: Node) -> Expr:
    if nodes and nodes[0].sign in _QUANTIFIERS:
        return _quantified(grammar, nodes)
    for place, node in enumerate(nodes):
        if node.sign in signs.IMPLICATIONS:
            pair = [proposition(grammar, e, node) for e in (nodes[:place], nodes[place + 1 :])]
            op = "iff" if node.sign == "\\iff" else "implies"
            return Apply(op, *(pair[::-1] if node.sign == "\\impliedby" else pair))
        if node.sign == "\\forall":
            return _quantified(
                grammar, [*nodes[place:], replace(node, text=":"), *bare(nodes[:place])]
            )
    parts = split(nodes, lambda each: _is_word(each, "or"))
    if len(parts) > 1:
        return Apply("or", *(proposition(grammar, each, owner) for each in parts))
    for sign, op in (("\\vee", "or"), ("\\wedge", "and")):
        parts = split(nodes, lambda each, sign=sign: each.sign == sign)  # type: ignore[misc]
        if len(parts) > 1 and all(map(is_proposition, parts)):
            return Apply(op, *(proposition(grammar, each, owner) for each in parts))
    return joined("and", conditions(grammar, nodes, owner))


def _quantified(grammar: Grammar, nodes: Nodes) -> Expr:
    sign = nodes[0]
    ends = [n for n, e in enumerate(nodes) if e.sign == ":" or _SUCH_THAT.fullmatch(e.text)]
    commas = [n for n, each in enumerate(nodes) if each.sign == ","]
    ends = ends or [n for n in commas if is_proposition(nodes[1:n])] or commas
    if not ends:
        raise Unreadable(f"nothing follows {spell(nodes)}", sign.position)
    head, rest = bare(nodes[1 : ends[0]]), nodes[ends[0] + 1 :]
    subjects, given = subjects_of(grammar, head, sign)
    with grammar.binding(each.text for each in head if each.is_letter):
        body = grammar.anything(rest, sign)
    return bound_over(_QUANTIFIERS[sign.sign], subjects, given, body) or notation(grammar, nodes)


def link(grammar: Grammar, left: Nodes, sign: Node, right: Nodes) -> Expr:
    """One relation sign. With a list on one side, it speaks of each member."""
    if not left or not right:
        side = "right" if left else "left"
        raise Unreadable(f"nothing stands on the {side} of {sign.text}", sign.position)
    if sign.text in signs.REVERSED:
        return link(grammar, right, replace(sign, text=signs.REVERSED[sign.text]), left)
    if sign.text in signs.NEGATED:
        return Apply(
            "not", link(grammar, left, replace(sign, text=signs.NEGATED[sign.text]), right)
        )
    op = "==" if sign.text in signs.DEFINING else signs.RELATIONS.get(sign.text)
    if op == "==" and any(each.sign == "\\dots" for each in right) and len(cells(right)) > 1:
        return Apply("in", grammar.expression(left, sign), listed_set(grammar, right, sign))
    if op == "in" and (pairs := _factors_of_product(left, right)):
        return joined("and", [link(grammar, member, sign, space) for member, space in pairs])
    lefts = (
        [set_of(grammar, e, sign) for e in cells(left)]
        if op == "subset"
        else _side(grammar, left, sign)
    )
    rights = (
        [set_of(grammar, right, sign)] if op in ("in", "subset") else _side(grammar, right, sign)
    )
    if op == "==" and len(lefts) + len(rights) > 2 and len(rights) > 1:
        lefts, rights = [joined("tuple", lefts)], [joined("tuple", rights)]
    found = [_related(grammar, op, sign, a, b) for a in lefts for b in rights]
    return joined("and", found)


def _factors_of_product(left: Nodes, right: Nodes) -> list[tuple[Nodes, Nodes]]:
    """Each member of `(x, y) \\in A \\times B`, with its set."""
    is_tuple = len(left) == 1 and left[0].text == "(" and not left[0].is_scripted
    members = cells(left[0].parts[0]) if is_tuple else []
    spaces = split(right, lambda each: each.sign == "\\times")
    is_plain = not any(each.sign in ("\\dots", "\\to", *signs.SET_OPERATIONS) for each in right)
    if is_plain and len(members) == len(spaces) > 1:
        return list(zip(members, spaces, strict=True))
    return []


def _side(grammar: Grammar, nodes: Nodes, sign: Node) -> list[Expr]:
    if all(each.sign != "," for each in nodes):
        return [grammar.expression(nodes, sign)]
    for cell in (each for each in cells(nodes) if "\\dots" not in spell(each)):
        grammar.expression(cell, sign)  # a side is never mere notation
    return grammar.listed(nodes, sign)


def _related(grammar: Grammar, op: str | None, sign: Node, left: Expr, right: Expr) -> Expr:
    if isinstance(left, Bind) and left.op == "list" and left.variable not in right.free:
        each = _related(grammar, op, sign, left.body, right)
        return Bind("forall", left.variable, left.domain, each)
    if _is_union_of_sides(left) and op in COMPARISONS:  # of events, with no brackets around them
        assert isinstance(left, Bind)
        return Bind(left.op, left.variable, left.domain, Apply(op, left.body, right))
    if op is None or sign.is_scripted:
        return Apply("related", notation(grammar, [sign]), left, right)
    return Apply(op, left, right)


def _is_union_of_sides(side: Expr) -> bool:
    return side.op in ("Union", "Intersection") and side.args[1].op in ("Abs", "norm")


def chain(grammar: Grammar, nodes: Nodes) -> list[Expr]:
    joints = [each for each in nodes if is_relation(each)]
    pairs = pairwise(split(nodes, is_relation))
    return [link(grammar, a, sign, b) for (a, b), sign in zip(pairs, joints, strict=True)]


def conditions(grammar: Grammar, nodes: Nodes, owner: Node) -> list[Expr]:
    """Relations with commas or 'and' between them. `a, b > 0` speaks of both."""
    found: list[Expr] = []
    previous: Nodes = ()
    for clause in _clauses(bare(nodes)):
        if mapping := _mapping(grammar, clause):
            found.append(mapping)
            continue
        if not any(map(is_relation, clause)):
            position = (clause[0] if clause else owner).position
            raise Unreadable(f"expected a relation after {spell(clause)}", position)
        found += _shared_range(grammar, previous, clause)
        found += (part for each in chain(grammar, clause) for part in parts_of("and", each))
        previous = clause
    if not found:
        raise Unreadable("expected a relation", owner.position)
    return found


def _mapping(grammar: Grammar, clause: Nodes) -> Expr | None:
    """`f, g: X \\to Y`."""
    names, *rest = split(clause, lambda each: each.sign == ":")
    if len(rest) != 1 or not names or not any(e.sign in ("\\to", "\\mapsto") for e in rest[0]):
        return None
    arrowed = [replace(e, text="\\to") if e.sign == "\\mapsto" else e for e in rest[0]]
    space = set_of(grammar, arrowed, clause[0])
    members = grammar.listed(names, clause[0])
    sign = Node("sign", "\\in", clause[0].position)
    return joined("and", [_related(grammar, "in", sign, each, space) for each in members])


def _clauses(nodes: Nodes) -> Iterator[list[Node]]:
    """A comma ends a clause that has a relation, unless a list with dots goes on after it."""
    pieces = split(nodes, lambda node: node.sign in (",", ";") or _is_word(node, "and"))
    clause: list[Node] = []
    for place, piece in enumerate(pieces):
        if not piece:
            continue
        is_listing = any(spell(e)[:5] == "\\dots" for e in pieces[max(place - 1, 0) : place + 3])
        is_last_list = not any(is_relation(node) for each in pieces[place:] for node in each)
        goes_on = not any(map(is_relation, piece)) and (is_listing or is_last_list)
        if any(map(is_relation, clause)) and not (goes_on and _may_list(clause, is_listing)):
            yield clause
            clause = []
        clause += [Node("sign", ",", piece[0].position), *piece] if clause else piece
    if clause:
        yield clause


def _may_list(clause: Nodes, is_listing: bool) -> bool:
    last = next(each for each in reversed(clause) if is_relation(each))
    return last.sign == "=" if is_listing else signs.RELATIONS.get(last.sign, "==") in ("<", "<=")


def _shared_range(grammar: Grammar, previous: Nodes, clause: Nodes) -> list[Expr]:
    """`0 < x, y < 1` is written for two ranges. In a single claim it may be two bounds."""
    low, high = split(previous, is_relation), split(clause, is_relation)
    if len(low) != 2 or len(high) != 2 or clause[0].gap > Gap.NONE:
        return []
    below, above = previous[len(low[0])], clause[len(high[0])]
    is_rising = {below.text, above.text} <= {"<", "\\le"}
    is_numeral = bool(low[0]) and all(each.kind == "number" for each in low[0])
    are_names = len(low[1]) == 1 and all(len(each) == 1 for each in cells(high[0]))
    if not (is_rising and is_numeral and are_names) or spell(low[1]) == spell(high[0]):
        return []
    if grammar.vocabulary.is_claim:
        message = "this could bound both variables on both sides: write out both ranges"
        raise Unreadable(message, clause[0].position)
    return [link(grammar, low[0], below, high[0]), link(grammar, low[1], above, high[1])]
