"""What brackets, fractions, roots, cases and matrices stand for."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from symbound.language.trees import ONE, ZERO, Apply, Expr, Label, Literal, Variable
from symbound.syntax.latex import signs
from symbound.syntax.latex.cursor import Cursor, quoted, two_readings
from symbound.syntax.latex.nodes import Node, Nodes, spell, split
from symbound.syntax.latex.propositions import bare, is_proposition
from symbound.syntax.latex.sets import braced_set, interval, set_of
from symbound.syntax.latex.symbols import called
from symbound.syntax.latex.unknown import notation
from symbound.syntax.latex.vocabulary import holds_arguments
from symbound.tex.tokens import Unreadable

if TYPE_CHECKING:
    from symbound.syntax.latex.grammar import Grammar

_ROUNDINGS = {"\\lceil": "ceiling", "\\lfloor": "floor", signs.ABS: "Abs"}
_NORM_NAMES = {"F": "F", "fro": "F", "Fro": "F", "op": "op", "*": "*", "\\star": "*", "sp": "op"}
_NORM_NAMES |= {"TV": "TV", "tv": "TV", "Lip": "Lip", "HS": "F"}
_SIZES = frozenset("dkmnKMNT")
_LEAD_IN = re.compile(r"^\W*(?:if|for|when|whenever)\b\s*(?:all\b)?", re.IGNORECASE)
_ODD_ROOT = re.compile(r"1/[3579]|\\frac\{1\}\{[3579]\}")
_OTHERWISE = re.compile(r"\W*(?:otherwise|else|o\.?/?w)\W*", re.IGNORECASE)


def enclosed(grammar: Grammar, node: Node, cursor: Cursor) -> Expr:
    if node.kind == "command":
        is_applied = node.text in signs.ACCENTS and cursor.next.is_bracket
        value = _command(grammar, node)
        if is_applied and holds_arguments(cursor.next):
            return called(grammar, value, cursor)
        return value
    if node.kind == "table":
        return grammar.raised(_table(grammar, node), node)
    inside, unscripted = node.parts[0], replace(node, sub=None)
    if node.text == signs.NORM or (node.text == signs.ABS and node.sub):
        value = grammar.anything(inside, node)
        return grammar.raised(grammar.build(node, "norm", value, *_kind(grammar, node)), unscripted)
    if node.text == "\\langle":
        parts = split(inside, lambda each: each.sign in (",", "|", "\\mid", ";"))
        if len(parts) != 2:
            return notation(grammar, [node])
        pair = (grammar.anything(each, node) for each in parts)
        return grammar.raised(
            grammar.build(node, "inner", *pair, *_kind(grammar, node)), unscripted
        )
    if node.text == "\\llbracket" and not is_proposition(inside):
        return notation(grammar, [node])
    if node.text == "[" and node.sub and node.sup and spell(node.sub) != "+":
        return notation(grammar, [node])  # an antiderivative between its limits
    value = _contents(grammar, node)
    if spell(node.sub or ()) == "+":
        value, node = grammar.build(node, "Max", value, ZERO), unscripted
    elif spell(node.sup or ()) == "+":
        value, node = grammar.build(node, "Max", value, ZERO), replace(node, sup=None)
    elif node.text == "\\{" and node.sub and is_proposition(node.sub):
        return notation(grammar, [node])  # a family, with the range of its index
    if _is_odd_root_of_negative(value, node):
        degree = grammar.expression(node.sup or (), node).args[1]
        return grammar.build(node, "root", degree, value)
    value = grammar.raised(value, node)
    is_applied = node.is_bracket and cursor.next.is_bracket and holds_arguments(cursor.next)
    if not is_applied or cursor.next.is_scripted or value.op == "transpose":
        return value
    if (
        value.op == "mul"
        and len(value.args) == len(inside) == 2
        and _is_operator(grammar, inside[0])
    ):
        value = Apply("call", *value.args)
    return called(grammar, value, cursor)


def _is_operator(grammar: Grammar, node: Node) -> bool:
    """As the T of `(TV)(s)` is."""
    known = grammar.vocabulary.value_of(node) if node.kind == "symbol" else None
    if known is not None and known.is_array:
        return False
    return node.kind == "symbol" and ("cal" in node.marks or (node.text == "T" and not node.marks))


def _is_odd_root_of_negative(value: Expr, node: Node) -> bool:
    is_negative = value.op == "neg" and isinstance(value.args[0], Literal)
    return is_negative and bool(_ODD_ROOT.fullmatch(spell(node.sup or ())))


def _contents(grammar: Grammar, node: Node) -> Expr:
    inside = node.parts[0]
    if node.text in _ROUNDINGS:
        is_matrix = len(inside) == 1 and inside[0].kind == "table"
        value = (
            grammar.anything(inside, node)
            if node.text == signs.ABS
            else grammar.expression(inside, node)
        )
        return grammar.build(node, "det" if is_matrix else _ROUNDINGS[node.text], value)
    if node.text == "\\{" and (found := braced_set(grammar, node)):
        return found
    if is_proposition(inside):
        event = grammar.anything(inside, node)
        return Apply("indicator", event) if node.text in ("[", "\\llbracket") else event
    if any(each.sign in (",", ";") for each in inside):
        listed = [replace(e, text=",") if e.sign == ";" else e for e in inside]
        members = grammar.listed(listed, node)
        is_interval = len(members) == 2 and (node.text, node.closer) != ("(", ")")
        return interval(grammar, node) if is_interval else Apply("tuple", *members)
    if node.kind == "fence" and node.closer != signs.BRACKETS[node.text]:
        raise Unreadable(f"{node.text} is closed by {node.closer}", node.position)
    if node.text != "(" and node.kind == "fence" and _is_lone(inside) and not node.is_scripted:
        return _around_one_symbol(grammar, node)
    value = grammar.expression(inside, node)
    if node.kind == "fence" and node.text in grammar.vocabulary.roundings:
        rounded = Apply("notation", Variable(f"{node.text}#{node.closer}"), value)
        return Apply("either", rounded, value)
    return value


def _is_lone(inside: Nodes) -> bool:
    return len(inside) == 1 and inside[0].kind in ("symbol", "number") and inside[0].sup is None


def _around_one_symbol(grammar: Grammar, node: Node) -> Expr:
    """Nobody writes `[n]` or `\\{x\\}` to group. They are sets, or else the parts of a number."""
    if node.text == "\\{" or node.parts[0][0].text in _SIZES:
        return set_of(grammar, [node], node)
    return notation(grammar, [node])


def _kind(grammar: Grammar, node: Node) -> list[Expr]:
    """The subscript of a norm or an inner product."""
    if node.sub is None:
        is_unspecified = node.text == signs.NORM and grammar.vocabulary.has_arbitrary_norm
        return [Label("")] if is_unspecified else []
    word = "".join(each.text for each in node.sub).replace("{", "").replace("}", "").strip()
    return [Label(_NORM_NAMES[word]) if word in _NORM_NAMES else grammar.anything(node.sub, node)]


def _command(grammar: Grammar, node: Node) -> Expr:
    if node.text not in ("\\frac", "\\binom", "\\sqrt"):
        return grammar.raised(notation(grammar, [replace(node, sup=None)]), replace(node, sub=None))
    first, *others = (grammar.expression(part, node) for part in node.parts)
    if node.text != "\\sqrt":
        is_no_count = first.op == "neg" or (first.op == "div" and not first.free)
        op = "div" if node.text == "\\frac" else "choose" if is_no_count else "binomial"
        value = grammar.build(node, op, first, *others)
    elif not others:
        value = grammar.build(node, "sqrt", first)
    elif isinstance(others[0], Literal) and others[0].value % 2 == 1:
        value = grammar.build(node, "root", others[0], first)  # which a negative number has too
    else:
        value = grammar.build(node, "pow", first, grammar.build(node, "div", ONE, others[0]))
    if node.text == "\\frac" and node.sup is not None:
        fraction = quoted([replace(node, sup=None)])
        refusal = two_readings(f"a power of {fraction}", "a power of its numerator", node)
        above = grammar.build(node, "div", grammar.raised(first, node), *others)
        return grammar.either(grammar.raised(value, node), above, refusal)
    return grammar.raised(value, node)


def _table(grammar: Grammar, node: Node) -> Expr:
    rows = [split(row, lambda each: each.sign == "&") for row in node.parts]
    if not rows:
        raise Unreadable(f"the {node.text} is empty", node.position)
    if node.text == "cases":
        return Apply("cases", *(part for row in rows for part in _case(grammar, row, node)))
    is_sketch = any(not c or c[0].sign.endswith("dots") for row in rows for c in row)
    if is_sketch or len({len(row) for row in rows}) > 1:
        return notation(grammar, [replace(node, sub=None, sup=None)])
    entries = [[grammar.expression(bare(cell), node) for cell in row] for row in rows]
    if len(rows[0]) == 1:
        return Apply("tuple", *(each for (each,) in entries))
    return Apply("matrix", *(Apply("tuple", *row) for row in entries))


def _case(grammar: Grammar, row: list[list[Node]], owner: Node) -> tuple[Expr, Expr]:
    value, *rest = [each for each in row if each] or [[]]
    condition = [node for cell in rest for node in cell]
    if not condition:  # the author used no alignment mark
        place = next((n for n, e in enumerate(value) if e.kind == "text" and n), len(value))
        value, condition = value[:place], value[place:]
    if not condition:
        raise Unreadable("a case has no condition", owner.position)
    return grammar.anything(bare(value), owner), _condition(grammar, bare(condition), owner)


def _condition(grammar: Grammar, nodes: Nodes, owner: Node) -> Expr:
    first = nodes[0] if nodes else owner
    if len(nodes) == 1 and _OTHERWISE.fullmatch(first.text):
        return Apply("otherwise")
    if first.kind == "text" and _LEAD_IN.match(first.text):
        rest = _LEAD_IN.sub("", first.text).strip(" ,.;")
        if not rest:
            nodes = nodes[1:]
        elif len(first.parts) == 1 and re.fullmatch(r"\$[^$]*\$", rest):
            nodes = [*first.parts[0], *nodes[1:]]
    if any(each.kind == "text" and each.text.strip(" ,") not in ("and", "or") for each in nodes):
        return notation(grammar, nodes)  # the words are part of the condition
    return grammar.anything(nodes, owner)
