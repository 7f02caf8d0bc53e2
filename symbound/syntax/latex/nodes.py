"""A formula as it is seen on the page, and its one spelling."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from symbound.syntax.latex.signs import BINDERS, BRACKETS, LETTERS, SUPERSCRIPT_MARKS

Kind = Literal[
    "symbol",  # a letter or a word
    "number",
    "sign",  # any other character or command
    "fence",  # brackets: the text is the opening one
    "group",  # braces after the name of a function, or around what has a second script
    "table",  # cases, a matrix or an array: the text is the environment, and the parts are rows
    "command",  # \frac, \binom, \sqrt, or an accent on more than a letter
    "text",  # prose; the parts are the formulas in it
    "note",  # a tag, or what stands over a relation; otherwise as text
    "label",
    "fault",  # the text says what is wrong
]
_FONT_COMMANDS = {
    font: f"math{font}" for font in ("cal", "scr", "frak", "bb", "sf", "tt", "rm", "bf")
}
_AFTER = {"star": "*", "dagger": "\\dagger "}


class Gap(IntEnum):
    NONE = 0
    THIN = 1
    WIDE = 2


@dataclass(slots=True, eq=False)
class Node:
    kind: Kind
    text: str
    position: int
    parts: tuple[Sequence[Node], ...] = ()
    sub: Sequence[Node] | None = None
    sup: Sequence[Node] | None = None
    marks: tuple[str, ...] = ()  # of a symbol: fonts, accents, stars and primes
    closer: str = ""  # of a fence
    gap: Gap = Gap.NONE  # the space that the author put before it
    is_braced: bool = False
    is_operator: bool = False  # a word that is set as \operatorname sets it

    @property
    def sign(self) -> str:
        return self.text if self.kind == "sign" else ""

    @property
    def is_scripted(self) -> bool:
        return self.sub is not None or self.sup is not None

    @property
    def is_letter(self) -> bool:
        """With nothing on it."""
        return self.kind == "symbol" and not self.marks and not self.is_scripted

    @property
    def is_bracket(self) -> bool:
        """One that may only group, or hold arguments."""
        return self.kind == "fence" and self.text in ("(", "[", "\\{")


Nodes = Sequence[Node]


def walk(nodes: Nodes) -> Iterator[Node]:
    for node in nodes:
        yield node
        for part in (*node.parts, node.sub, node.sup):
            if part:
                yield from walk(part)


def letters_in(nodes: Nodes) -> set[str]:
    return {node.text for node in walk(nodes) if node.kind == "symbol"}


def plain_letters_in(nodes: Nodes) -> set[str]:
    """Not the w of `w_t` or `\\hat w`."""
    return {e.text for e in walk(nodes) if e.kind == "symbol" and e.sub is None and not e.marks}


def under_binders(nodes: Nodes) -> list[Node]:
    """What stands under a sum, an extreme or an expectation, which it may bind."""
    heads = (each for each in walk(nodes) if each.sign in BINDERS or "bb" in each.marks)
    return [node for each in heads for node in each.sub or ()]


def letters_bound_in(nodes: Nodes) -> set[str]:
    return letters_in(under_binders(nodes))


def split(nodes: Nodes, is_separator: Callable[[Node], bool]) -> list[list[Node]]:
    pieces: list[list[Node]] = [[]]
    for node in nodes:
        if is_separator(node):
            pieces.append([])
        else:
            pieces[-1].append(node)
    return pieces


def cells(nodes: Nodes) -> list[list[Node]]:
    return split(nodes, lambda node: node.sign == ",")


def spell(nodes: Nodes) -> str:
    """LaTeX that reads back as these nodes. Spellings of one formula all give the same text."""
    text = ""
    for node in nodes:
        piece = _spell(node)
        runs_on = text[-1:].isalnum() and piece[:1].isalnum()
        text += f" {piece}" if runs_on else piece
    return text


def _spell(node: Node) -> str:
    after = "".join(_AFTER[mark] for mark in node.marks if mark in _AFTER)
    above = (after + spell(node.sup or ())).strip()
    primes = "'" * node.marks.count("prime")
    return _nucleus(node) + primes + _script("_", spell(node.sub or ())) + _script("^", above)


def _script(sign: str, text: str) -> str:
    return text and (f"{sign}{text}" if len(text) == 1 and text != "#" else f"{sign}{{{text}}}")


def _nucleus(node: Node) -> str:
    inside = [spell(part) for part in node.parts]
    match node.kind:
        case "symbol":
            return _symbol(node)
        case "fence":
            return _fenced(node.text, inside[0], node.closer)
        case "group":
            return f"{{{inside[0]}}}"
        case "command" if node.text == "\\sqrt" and len(inside) == 2:
            return f"\\sqrt[{inside[1]}]{{{inside[0]}}}"
        case "command":
            return node.text + "".join(f"{{{each}}}" for each in inside)
        case "table":
            rows = " \\\\ ".join(inside)
            return f"\\begin{{{node.text}}}{rows}\\end{{{node.text}}}"
        case "text":
            return "\\text{" + node.text.replace("\\#", "no. ") + "}"
        case "sign" if node.text == "\\#":  # in a name, a # is the place of an index
            return "\\sharp"
        case "sign" if node.text == "\\sqrt":
            return "\\operatorname{sqrt}"
        case "fault":
            return "?"
        case "note" | "label":
            return ""
    return node.text


def _fenced(opener: str, inside: str, closer: str) -> str:
    bars = {"\\lvert": "|", "\\lVert": "\\|"}
    if opener in bars and closer == BRACKETS[opener] and "|" not in inside:
        opener = closer = bars[opener]
    space = " " if opener[-1].isalpha() else ""
    return f"{opener}{space}{inside}{closer}"


def _symbol(node: Node) -> str:
    text = node.text
    if f"\\{text}" in LETTERS:
        text = f"\\{text}"
    elif len(text) > 1:
        text = f"\\mathrm{{{text}}}"
    for mark in node.marks:
        if mark not in SUPERSCRIPT_MARKS.values():
            is_greek = mark == "bf" and len(node.text) > 1
            command = "boldsymbol" if is_greek else _FONT_COMMANDS.get(mark, mark)
            text = f"\\{command}{{{text}}}"
    return text
