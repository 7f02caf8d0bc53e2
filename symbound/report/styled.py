"""The lines of a check's report, and how they reach a terminal or a pipe."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator

from symbound.errors import printable
from symbound.report.findings import without_letters
from symbound.report.summary import Line
from symbound.tex.sources import Place

Styled = list[tuple[str, str]]  # a line, as texts with their styles

LABEL_WIDTH = 9
COLOURS = {
    **dict.fromkeys(("refuted", "undefined", "vacuous", "failed", "unconfirmed", "error"), "red"),
    **dict.fromkeys(("suspect", "warning"), "yellow"),
    **dict.fromkeys(("proved", "derived", "confirmed"), "green"),
    **dict.fromkeys(("cited", "assumed", "tested", "dismissed"), "cyan"),
}


def heading(place: Place | str, word: str, text: str) -> Styled:
    """As a compiler's message begins, so that an editor can jump to the place."""
    return [(f"{place}: ", "bold"), (f"{word}: ", f"bold {COLOURS.get(word, '')}"), (text, "")]


def indented(lines: Iterable[Line]) -> Iterator[Styled]:
    return ([(f"    {label:<{LABEL_WIDTH}} ", "dim"), (text, "")] for label, text in lines)


def unstyled(lines: Iterable[Styled]) -> str:
    return "\n".join("".join(printable(text) for text, _ in each).rstrip() for each in lines)


def print_styled(lines: Iterable[Styled]) -> None:
    if not sys.stdout.isatty():
        print(_encodable(unstyled(lines)))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    for line in lines:
        console.print(Text.assemble(*((_encodable(printable(e)), style) for e, style in line)))


def _encodable(text: str) -> str:
    is_unicode = (sys.stdout.encoding or "utf").lower().startswith("utf")
    return text if is_unicode else without_letters(text)
