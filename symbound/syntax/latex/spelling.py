"""Undo the ways of typing that make no difference on the page, token by token."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from symbound.syntax.latex import signs
from symbound.syntax.latex.nodes import Gap, Node, Nodes
from symbound.tex.tokens import Stream, Token, Unreadable, written

_LENGTH = re.compile(r"\s*[-+]?[\d.]+\s*(?:pt|em|ex|mu|cm|mm|in)")
_PAIRS = {
    ("<", "="): "\\le",
    (">", "="): "\\ge",
    ("=", "="): "=",
    (":", "="): ":=",
    ("=", ":"): "=:",
    ("\\not", "="): "\\ne",
    **{("\\not", sign): negated for negated, sign in signs.NEGATED.items()},
    ("\\arg", "\\max"): "\\argmax",
    ("\\arg", "\\min"): "\\argmin",
    ("\\arg", "\\sup"): "\\argmax",
    ("\\arg", "\\inf"): "\\argmin",
    ("\\lim", "\\sup"): "\\limsup",
    ("\\lim", "\\inf"): "\\liminf",
    ("<", "<"): "\\ll",
    (">", ">"): "\\gg",
}
_OPERANDS = ("symbol", "number", "fence", "command")
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_ALPHABETS = {
    "DOUBLE-STRUCK": "\\mathbb",
    "SCRIPT": "\\mathcal",
    "FRAKTUR": "\\mathfrak",
    "BOLD": "\\mathbf",
    "SANS": "\\mathsf",
}
_TYPED_PAIRS = {**_PAIRS, ("<", "~"): "\\lesssim", (">", "~"): "\\gtrsim", ("*", "*"): "^"}
_OPENING = {"|": signs.ABS, "\\|": signs.NORM, "<": "\\langle"}
_CLOSING = {"|": "\\rvert", "\\|": "\\rVert", ">": "\\rangle"}
_CLOSING |= {bar: signs.BRACKETS[bar] for bar in (signs.ABS, signs.NORM)}
_OPENING |= {closer: bar for bar, closer in _CLOSING.items() if bar in signs.BRACKETS}


def standardized(tokens: Sequence[Token], *, typed: bool) -> list[Token]:
    """`typed` text is a claim or a directive, where `!=` and `<~` are relations too."""
    stream = Stream(
        Token(signs.SYNONYMS.get(text, text), position)
        for text, position in _in_ascii(tokens)
        if not text.startswith("%")
    )
    return list(_signs(stream, typed))


def _in_ascii(tokens: Sequence[Token]) -> Iterator[Token]:
    """Unicode's raised, lowered and styled characters, as the LaTeX that prints them."""
    for script, run in groupby(tokens, lambda each: _SCRIPTS.get(_form(each.text), "")):
        members = list(run)
        if script:
            plain = unicodedata.normalize("NFKC", written(members))
            yield from (Token(text, members[0].position) for text in (script, "{", *plain, "}"))
            continue
        for token in members:
            yield from (Token(text, token.position) for text in _unstyled(token.text))


def _form(text: str) -> str:
    return "" if text.isascii() else unicodedata.decomposition(text[-1]).partition(" ")[0]


def _unstyled(text: str) -> tuple[str, ...]:
    form = _form(text)
    if form not in ("<font>", "<fraction>") or text in signs.LETTERS or len(text) > 1:
        return (text,)
    plain = unicodedata.normalize("NFKC", text)
    if form == "<fraction>":
        top, _, bottom = plain.partition("\N{FRACTION SLASH}")
        return ("\\frac", "{", *top, "}", "{", *bottom, "}")
    font = next((each for word, each in _ALPHABETS.items() if word in unicodedata.name(text)), "")
    return (font, "{", plain, "}") if font else (plain,)


def _signs(stream: Stream, typed: bool) -> Iterator[Token]:
    pairs, previous = _TYPED_PAIRS if typed else _PAIRS, ""
    while stream:
        text, position = stream.pop()
        while text in ("\\not", "\\arg", "\\lim") and stream.peek() in (" ", "\\,", "\\!"):
            stream.pop()
        if (text, stream.peek()) in pairs:
            text = pairs[text, stream.pop().text]
        elif text in ("\\begin", "\\end"):
            text += f"{{{written(stream.argument())}}}"
        elif typed and text == "!" and stream.peek() == "=":
            if not previous.isspace():
                message = "this could be a factorial or 'not equal': write n! = k, or n \\ne k"
                raise Unreadable(message, position)
            text = "\\ne"
            stream.pop()
        elif text in signs.OPENING_SIZES or text in signs.CLOSING_SIZES:
            stream.skip_spaces()
            if not stream or stream.take("."):
                continue
            sided, bracket = _OPENING if text in signs.OPENING_SIZES else _CLOSING, stream.pop()
            text = sided.get(bracket.text, bracket.text)
        previous = text
        yield Token(text, position)


def skip_spacing(token: Token, stream: Stream) -> Gap | None:
    """Pass over the arguments of a command that prints nothing. None for any other token."""
    text = token.text
    if text in signs.THIN_SPACES or text in signs.WIDE_SPACES:
        return Gap.THIN if text in signs.THIN_SPACES else Gap.WIDE
    if text in ("\\hspace", "\\mspace"):
        stream.take("*")
        is_negative = written(stream.argument()).strip().startswith("-")
        return Gap.NONE if is_negative else Gap.WIDE if text == "\\hspace" else Gap.THIN
    if text in ("\\kern", "\\mkern", "\\hskip", "\\mskip"):
        length = _LENGTH.match("".join(stream.peek(n)[:1] for n in range(16)))
        for _ in length[0] if length else ():
            stream.pop()
    elif text in ("\\addtocounter", "\\setcounter"):
        stream.argument()
        stream.argument()
    elif text in (*signs.INVISIBLE_WITH_ARGUMENT, "\\displaybreak", "\\MoveEqLeft"):
        stream.optional()
        if text in signs.INVISIBLE_WITH_ARGUMENT:
            stream.argument()
    else:
        return None
    return Gap.NONE


def is_word(letters: str, *, before_bracket: bool, typed: bool) -> bool:
    """Whether letters with no command are one name, as `Regret` is, and not a product."""
    if letters in (*signs.BARE_WORDS, *signs.UNMARKED_FUNCTIONS, "sqrt"):
        return True
    if before_bracket and letters in signs.BARE_FUNCTIONS:
        return True
    if typed and f"\\{letters}" in signs.LETTERS:
        return True
    syllables = sum(is_vowel for is_vowel, _ in groupby(each in "aeiou" for each in letters[1:]))
    return len(letters) > 3 and letters[1:].islower() and syllables > 0


def raise_low_dots(nodes: Nodes) -> None:
    """`a_i . b_i` is a product, unless the dot could end a sentence or belong to a number."""
    for bracket in (each for each in nodes if each.kind == "fence"):
        raise_low_dots(bracket.parts[0])
    for place in (n for n, each in enumerate(nodes[1:-1], 1) if each.sign == "."):
        before, dot, after = nodes[place - 1 : place + 2]
        are_operands = all(each.kind in _OPERANDS for each in (before, after))
        is_plain = all(
            e.kind in ("symbol", "number") and not e.is_scripted for e in (before, after)
        )
        is_in_numeral = before.kind == after.kind == "number"
        start = max(n for n in range(place) if not n or nodes[n].sign == "\\\\")
        row = takewhile(lambda each: each.sign != "\\\\", nodes[place:])
        ends_a_claim = _has_relation(nodes[start:place]) and _has_relation(row)
        is_doubtful = is_plain or is_in_numeral or ends_a_claim or dot.gap or after.gap
        if are_operands and not is_doubtful:
            dot.text = "\\cdot"


def _has_relation(nodes: Iterable[Node]) -> bool:
    return any(each.sign in signs.ALL_RELATIONS for each in nodes)
