"""What braces, fonts, accents and stacking do to the nodes that they enclose."""

from __future__ import annotations

import re

from symbound.syntax.latex import signs
from symbound.syntax.latex.nodes import Node, spell
from symbound.tex.tokens import Token

_BY_DEFINITION = re.compile(
    r"(?i)(\\(text|mathrm)\{)?\$?(d ?e ?f\.?|\\(big)?triangle(up)?|\\Delta)\$?\}?"
)
_IN_ANOTHER_SENSE = re.compile(r"(\\(text|mathrm|mathcal)\{)?([?!dDpP]|law|set|a\.s\.?)\}?")


def word(name: str, position: int) -> Node:
    is_sign = f"\\{name}" in signs.NAMED
    return Node("sign", f"\\{name}", position) if is_sign else Node("symbol", name, position)


def braced(inside: list[Node], position: int, before: Node | None, *, typed: bool) -> list[Node]:
    """Braces are not printed, so what is in them stands as if they were not there.

    After the name of a function they are kept, since they hint at its argument. In a single claim,
    `2{a+b}` is refused: it is one thing to its author and another to a reader.
    """
    if len(inside) == 1:
        inside[0].is_braced = True
    if len(inside) <= 1 or any(_ends_expression(each) for each in inside):
        return inside
    if before is not None and before.sign in signs.FUNCTIONS:
        return [Node("group", "", position, (inside,))]
    is_sum = any(each.sign in ("+", "-") for each in inside[1:]) and not inside[0].sign
    is_term = before is None or before.sign == "+" or _ends_expression(before)
    if typed and is_sum and not is_term:
        message = f"this could be ({spell(inside)}) or the same without brackets, as it is printed"
        return [Node("fault", message, position)]
    inside[-1].is_braced = True
    return inside


def _ends_expression(node: Node) -> bool:
    return node.sign in signs.ALL_RELATIONS or node.sign in ("&", "\\\\")


def decorated(mark: str, inside: list[Node], position: int) -> list[Node]:
    """With a font or an accent."""
    is_font = mark in signs.FONTS.values()
    if len(inside) == 1 and inside[0].kind == "number" and mark in ("bb", "bf", "vec"):
        inside[0].kind = "symbol"  # an indicator, or a vector of ones
    if not is_font and (len(inside) != 1 or inside[0].kind != "symbol" or inside[0].sup):
        return [Node("command", f"\\{mark}", position, (inside,))]
    for node in inside:
        is_plain = mark == "rm" and (node.text == "e" or len(node.text) > 1 or bool(node.marks))
        if node.kind == "symbol" and mark and not is_plain:
            node.marks = (mark, *node.marks) if is_font else (*node.marks, mark)
    return inside


def is_reference(script: list[Node]) -> bool:
    """As on `\\le_{(a)}`. The scripts of `\\le_{st}` and `=_d` change the relation."""
    is_bracketed = len(script) == 1 and script[0].text == "("
    return is_bracketed or any(each.text.startswith(signs.REFERENCES) for each in script)


def annotated(command: Token, remark: list[Node], base: list[Node]) -> list[Node]:
    """`\\overset` and `\\underset`."""
    if len(base) == 1 and (sign := base[0]).sign in signs.ALL_RELATIONS:
        if sign.text == "=" and _BY_DEFINITION.fullmatch(spell(remark)):
            return [Node("sign", ":=", sign.position)]
        if _IN_ANOTHER_SENSE.fullmatch(spell(remark)) and sign.text != "\\to":
            sign.sup = remark
            return [sign]
        formulas = [part for node in remark if node.kind == "text" for part in node.parts]
        return [sign, Node("note", "", sign.position, (remark, *formulas))]
    is_operator = base and (base[-1].sign in signs.NAMED or base[-1].kind == "symbol")
    if not is_operator or (command.text == "\\overset" and not base[-1].sign):
        return [Node("command", command.text, command.position, (remark, base))]
    if command.text == "\\underset":
        base[-1].sub = remark
    else:
        base[-1].sup = remark
    return base
