"""Sums, products, extremes, limits and integrals, and how far each of them reaches."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from symbound.language.notation import latex
from symbound.language.trees import ONE, Apply, Bind, Expr, Variable, joined, subtrees
from symbound.syntax.latex import signs
from symbound.syntax.latex.cursor import PLUS_OR_MINUS, TIMES, Cursor, quoted, two_readings
from symbound.syntax.latex.nodes import (
    Gap,
    Node,
    Nodes,
    letters_bound_in,
    plain_letters_in,
    spell,
    under_binders,
    walk,
)
from symbound.syntax.latex.ranges import bound_over, subjects_of
from symbound.syntax.latex.sets import set_of, unstated
from symbound.syntax.latex.unknown import notation
from symbound.tex.tokens import Unreadable

if TYPE_CHECKING:
    from symbound.syntax.latex.grammar import Grammar


_SIDES = {
    **dict.fromkeys(("+", "\\searrow", "\\downarrow"), "from_above"),
    **dict.fromkeys(("-", "\\nearrow", "\\uparrow"), "from_below"),
}


def binder(grammar: Grammar, cursor: Cursor) -> Expr:
    head = cursor.pop()
    op = signs.BINDERS[head.sign]
    if op == "Integral":
        return _integral(grammar, cursor, head)
    if not cursor:
        raise Unreadable(f"nothing follows {quoted([head])}", head.position)
    if op in ("max", "min", "sup", "inf") and not head.is_scripted and cursor.next.is_bracket:
        return _extreme(grammar, op, cursor.pop())
    head, side = _without_side(head) if op.startswith("lim") else (head, None)
    subjects, conditions = _range(grammar, head)
    subjects += _partners(grammar, cursor, subjects, conditions)

    def bound(body: Expr) -> Expr:
        if op.startswith("lim") and len(conditions) == 1 and conditions[0].op == "tends":
            variable, target = conditions[0].args
            if isinstance(variable, Variable):
                return Bind(op, variable, Apply(side, target) if side else target, body)
        elif op == "gathered":  # an unknown operation on the list of its operands
            if operands := bound_over("list", subjects, conditions, body):
                return Apply("notation", Variable(f"{head.sign} #"), operands)
        elif not op.startswith("lim") and (found := bound_over(op, subjects, conditions, body)):
            return found
        return _uninterpreted(grammar, head, body)

    with grammar.binding(_letters(subjects)):
        start, body = cursor.place, grammar.signed_term(cursor)
    is_enclosed = cursor.place == start + 1
    narrow = bound(body) if is_enclosed else _with_trailing_factors(op, body, subjects, bound)
    return _with_later_terms(grammar, cursor, head, start, subjects, narrow, bound)


def _letters(subjects: list[Expr]) -> set[str]:
    return {latex(each).lstrip("\\") for each in subjects if isinstance(each, Variable)}


def _without_side(head: Node) -> tuple[Node, str | None]:
    """`x \\downarrow 0` and `x \\to 0^+` as `x \\to 0`, and the side from which it comes."""
    below = list(head.sub or ())
    if len(below) < 3 or not (below[1].sign in _SIDES or below[1].sign == "\\to"):
        return head, None
    side, mark = _SIDES.get(below[1].sign), spell(below[-1].sup or ())
    if mark in ("+", "-"):
        side, below[-1] = _SIDES[mark], replace(below[-1], sup=None)
    below[1] = replace(below[1], text="\\to")
    return replace(head, sub=below), side


def _range(grammar: Grammar, head: Node) -> tuple[list[Expr], list[Expr]]:
    if not head.sub:
        return [], []
    subjects, conditions = subjects_of(grammar, head.sub, head)
    if head.sup is None:
        return subjects, conditions
    last = grammar.expression(head.sup, head)
    starts = [each for each in conditions if each.op == "==" and each.args[0] in subjects]
    if not starts:  # as in \sum_i^n, which may start at 0 or at 1
        return subjects, [*conditions, *(Apply("<=", each, last) for each in subjects)]
    ranges = [Apply("in", each.args[0], Apply("range", each.args[1], last)) for each in starts]
    return subjects, [*ranges, *(each for each in conditions if each not in starts)]


def _partners(
    grammar: Grammar, cursor: Cursor, subjects: list[Expr], conditions: list[Expr]
) -> list[Expr]:
    """The j of `\\sum_{i \\ne j} a_{ij}` is bound too, unless it has a meaning outside the sum."""
    match subjects, conditions:
        case [Variable("i" | "j" | "k")], [
            Apply("!=" | "<" | "distributed", (_, Variable("i" | "j" | "l") as other))
        ]:
            ahead = Cursor(cursor.rest, 0)
            ahead.skip_term()
            beside = [*cursor.nodes[: cursor.place - 1], *ahead.rest]
            outside = plain_letters_in([e for e in beside if e.sign not in signs.BINDERS])
            vocabulary = grammar.vocabulary
            taken = grammar.bound | vocabulary.near.free | (outside - letters_bound_in(beside))
            is_used = other.name in plain_letters_in(ahead.since(0))
            if is_used and other.name not in taken and other.name not in vocabulary.declared:
                return [other]
    return []


def _uninterpreted(grammar: Grammar, head: Node, body: Expr) -> Expr:
    """Its variables cannot be told, so they count as free."""
    sign = notation(grammar, [head])
    name, *arguments = sign.args or (Variable(spell([head])),)
    assert isinstance(name, Variable)
    return Apply("notation", Variable(f"{name.name} (#)"), *arguments, body)


def _extreme(grammar: Grammar, op: str, bracket: Node) -> Expr:
    inside = bracket.parts[0]
    if any(each.sign in (":", "\\mid", "|") for each in inside):
        over = set_of(
            grammar, [replace(bracket, text="\\{", closer="\\}", sub=None, sup=None)], bracket
        )
        members: list[Expr] = [over]
    else:
        members = grammar.listed(inside, bracket)
    found: list[Expr] = []
    for member in members:
        match member:
            case Bind("list" | "image", variable, domain, body):
                found.append(Bind(op, variable, domain, body))
            case Bind("filter", variable, _, _):
                found.append(Bind(op, variable, member, variable))
            case _ if len(members) == 1:
                found.append(Apply("notation", Variable(f"\\{op}(#)"), member))
            case _:
                found.append(member)
    value = grammar.build(bracket, "Max" if op in ("max", "sup") else "Min", *found)
    return grammar.raised(value, bracket)


def _with_trailing_factors(
    op: str, body: Expr, subjects: list[Expr], bound: Callable[[Expr], Expr]
) -> Expr:
    """In `\\prod_i a_i \\cdot c`, the c may be inside or outside. For a sum it is all the same."""
    if op == "Sum" or body.op != "mul" or any(each.op == "transpose" for each in body.args):
        return bound(body)
    varying = [n for n, each in enumerate(body.args) if any(s in subjects for s in subtrees(each))]
    if not varying or (end := varying[-1] + 1) == len(body.args):
        return bound(body)
    outside = Apply("mul", bound(joined("mul", body.args[:end])), *body.args[end:])
    return Apply("either", outside, bound(body))


def _with_later_terms(
    grammar: Grammar,
    cursor: Cursor,
    head: Node,
    start: int,
    subjects: list[Expr],
    narrow: Expr,
    bound: Callable[[Expr], Expr],
) -> Expr:
    """A binder reaches as far as its variable, unless that has a meaning outside it too."""
    first, middle = cursor.since(start), cursor.place
    letters, marked = _letters(subjects), _marked_subjects(head, subjects)
    end = _last_use(cursor, letters - grammar.bound, marked)
    # In `\sum_k k + 1` nothing on the page marks the end of the summand.
    if grammar.vocabulary.is_claim and head.sign == "\\sum" and _is_offset(first, cursor.rest):
        end = len(cursor.nodes)
    if end == middle:
        return narrow
    later = cursor.nodes[middle:end]
    taken, more = quoted(first), quoted(later)
    refusal = two_readings(f"{head.text} ({taken} {more})", f"({head.text} {taken}) {more}", head)
    if grammar.vocabulary.is_claim and head.sign == "\\sum":
        raise refusal
    cursor.place = end
    with grammar.binding(letters):
        wide = bound(grammar.expression(cursor.since(start), head))
    is_repeated = spell(later[1:]) == spell(first)  # as in \max_a Q(a) - Q(a)
    is_free = any(each in grammar.vocabulary.near.free for each in letters)
    is_free |= bool(marked & _marked_in(cursor.nodes[: start - 1]))
    if not (is_repeated or is_free):
        return wide
    if start > 1 and cursor.nodes[start - 2].sign != "+":  # a sign or a factor is before it
        raise refusal
    return Apply("either", wide, Apply("add", narrow, grammar.expression(later, head)))


def _is_offset(summand: Nodes, rest: Nodes) -> bool:
    if [each.kind for each in summand] != ["symbol"] or len(rest) != 2:
        return False
    return rest[0].sign in PLUS_OR_MINUS and rest[1].text.isdigit()


def _marked_in(nodes: Nodes) -> set[str]:
    """The symbols that are more than a letter, as `\\mathbf{w}` and `p_t` are."""
    symbols = (e for e in walk(nodes) if e.kind == "symbol" and (e.sub or e.marks))
    return {_bare(spell([replace(each, sup=None)])) for each in symbols}


def _marked_subjects(head: Node, subjects: list[Expr]) -> set[str]:
    """Not the `t_0` of `t_0 \\le t \\le T`."""
    return _marked_in(head.sub or ()) & {_bare(latex(each)) for each in subjects}


def _bare(text: str) -> str:
    return re.sub(r"[{} ]", "", text)


def _last_use(cursor: Cursor, letters: set[str], marked: set[str]) -> int:
    """The end of the last term ahead in which one of the letters is free."""
    ahead, end = Cursor(cursor.nodes, 0), cursor.place
    ahead.place = end
    while (letters or marked) and ahead.take(*PLUS_OR_MINUS):
        start = ahead.place
        ahead.skip_term()
        term = ahead.since(start)
        if letters & letters_bound_in(term) or marked & _marked_in(under_binders(term)):
            break
        if letters & plain_letters_in(term) or marked & _marked_in(term):
            end = ahead.place
    return end


def _integral(grammar: Grammar, cursor: Cursor, head: Node) -> Expr:
    start = cursor.place - 1
    try:
        body, letter = _integrand(cursor, head)
    except Unreadable:
        if grammar.vocabulary.is_claim or head.sup:
            raise
        cursor.place = start + 1  # with respect to a measure that goes without saying
        cursor.skip_term()
        return notation(grammar, cursor.since(start))
    if head.sub and letter and spell(head.sub[:2]) == spell([letter]) + "=":
        head = replace(head, sub=head.sub[2:])
    with grammar.binding([letter.text] if letter else ()):
        variable = letter and grammar.expression([letter], head)
        if not isinstance(variable, Variable) or head.sign != "\\int":
            return notation(grammar, cursor.since(start))
        integrand = grammar.expression(body, head) if body else ONE
    if head.sub and head.sup:
        domain: Expr = Apply(
            "between", *(grammar.expression(e, head) for e in (head.sub, head.sup))
        )
    elif head.sup:
        return notation(grammar, cursor.since(start))
    else:
        domain = set_of(grammar, head.sub, head) if head.sub else unstated(variable.name)
    return Bind("Integral", variable, domain, integrand)


def _integrand(cursor: Cursor, head: Node) -> tuple[Nodes, Node | None]:
    """Up to the differential. The variable is None for a measure, as in `dP(x)`."""
    start, inner = cursor.place, 0
    while cursor:
        node = cursor.pop()
        inner += node.sign == "\\int"
        if node.text == "\\frac" and _is_differential(top := node.parts[0][-2:], ()):
            if (inner := inner - 1) < 0:
                rest = node.parts[0][:-2] or [Node("number", "1", node.position)]
                fraction = replace(node, parts=(rest, node.parts[1]))
                return [*cursor.since(start)[:-1], fraction], top[1]
        elif node.text == "(" and len(node.parts[0]) == 2 and _is_differential(node.parts[0], ()):
            if (inner := inner - 1) < 0:  # as in \mu(dx)
                return (), None
        elif _is_differential([node, cursor.next], cursor.rest[1:]):
            body, letter = cursor.since(start)[:-1], cursor.pop()
            is_measure = cursor.next.text == "(" and cursor.next.gap == Gap.NONE
            if is_measure:
                cursor.pop()
            if (inner := inner - 1) < 0:
                if not body and cursor.at_factor:
                    raise Unreadable("put the differential after the integrand", node.position)
                body = body[:-1] if body and body[-1].sign in TIMES else body
                return body, None if is_measure else letter
    raise Unreadable("this integral has no differential, such as \\,dx", head.position)


def _is_differential(pair: Nodes, after: Nodes) -> bool:
    """An italic d may be a dimension, so it has to stand at the end of a term."""
    if len(pair) != 2 or pair[0].text != "d" or pair[0].is_scripted or pair[0].kind != "symbol":
        return False
    if pair[1].kind != "symbol" or pair[1].sup is not None:
        return False
    if pair[0].marks:
        return pair[0].marks == ("rm",)
    if not after or after[0].text == "d" or after[0].sign in (*PLUS_OR_MINUS, "\\int"):
        return True
    is_measure = after[0].text == "(" and len(after[0].parts[0]) == 1
    is_set_off = pair[0].gap > Gap.NONE and after[0].kind == "sign"
    return is_measure or is_set_off or after[0].sign in (*TIMES, "/")
