"""Find the mathematics in people's words: symbols, their products, intervals and short sums."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from symbound.derivation.sentences import Formula
from symbound.errors import InputError, printable
from symbound.kernel.terms import Term
from symbound.syntax.parser import parse_term
from symbound.typesetting.formulas import SIGNS
from symbound.typesetting.symbols import GREEK

_ATOM = r"(?:(?:sqrt|log|exp)\([^() ]+\)|\w+)"
_WORD = re.compile(rf"(?<![\w.'’\\-]){_ATOM}(?:(?:\*\*?|[/^]){_ATOM})*(?![\w'’(]|\.\w)")
# While a text is searched, each of its terms is one character of Unicode's private use area.
_FIRST_SLOT = 0xF0000
_SLOT = "[\U000f0000-\U000ffffd]"
_ITEM = rf"-?(?:{_SLOT}|\d+(?:\.\d+)?(?:/\d+)?)"
_OPERAND = rf"(?:[\[(]{_ITEM}, {_ITEM}[\])]|<{_ITEM}, {_ITEM}>|{_ITEM})"
_FORMULA = re.compile(
    rf"(?<![\w.-]){_OPERAND}(?: (?:->|[<>]=?|[-+=]) {_OPERAND})*(?!\w)|{_SLOT}", re.ASCII
)
_SPELLINGS = {**SIGNS, "->": r"\mapsto", "<": r"\langle ", ">": r" \rangle"}
_PIECES = re.compile(rf"{_SLOT}|->|[<>]=|<(?! )|(?<! )>")


def split_words(
    parts: Sequence[str | Term], names: Collection[str], latex: Callable[[Term, bool], str]
) -> Iterator[tuple[bool, str]]:
    """Each piece, and whether it is mathematics. `latex` is told if its term follows a minus."""
    terms: list[Term | Formula] = []

    def slot(term: Term | Formula) -> str:
        terms.append(term)
        return chr(_FIRST_SLOT + len(terms) - 1)

    def word(match: re.Match[str]) -> str:
        return slot(term) if (term := _as_formula(match[0], names)) else match[0]

    def piece(match: re.Match[str]) -> str:
        if match[0].isascii():
            return _SPELLINGS[match[0]]
        is_subtracted = match.string[: match.start()].endswith(("-", "- "))
        term = terms[ord(match[0]) - _FIRST_SLOT]
        return term if isinstance(term, Formula) else latex(term, is_subtracted)

    text = "".join(
        slot(e) if isinstance(e, Term | Formula) else _WORD.sub(word, printable(e)) for e in parts
    )
    position = 0
    for match in _FORMULA.finditer(text):
        if not re.fullmatch(r"[\d.]+", match[0]):
            yield False, text[position : match.start()]
            yield True, _PIECES.sub(piece, match[0])
            position = match.end()
    yield False, text[position:]


def _as_formula(word: str, names: Collection[str]) -> Term | None:
    """A single letter is a symbol, and so is a known name, unless it could be English."""
    is_english = word in ("a", "A", "I") or re.fullmatch("[a-z]{2,}", word)
    if not word.isascii() or (is_english and word not in (*GREEK, "eps")):
        return None
    try:
        term = parse_term(word)
    except InputError:
        return None
    is_known = all(len(each.name) == 1 or each.name in names for each in term.free)
    return term if is_known and (term.free or "(" in word or "*" in word) else None
