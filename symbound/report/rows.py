"""Rows of a label and a text, as a report on proof files lays them out."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from symbound.errors import printable
from symbound.report.styled import COLOURS, Styled

_LABEL_WIDTH, _NARROWEST = 12, 40
_COLOURS = COLOURS | {
    "unknown": "yellow"
}  # most of a paper is unknown, and none of a proof should be
_IN_HTML = {"green": "#1a7f37", "cyan": "#0969da", "yellow": "#9a6700", "red": "#cf222e"}


@dataclass(frozen=True)
class Row:
    label: str = ""  # coloured if it ends in a verdict
    text: str = ""
    is_heading: bool = False
    is_aside: bool = False  # dimmed

    @property
    def colour(self) -> str | None:
        return _COLOURS.get(self.label.strip().rpartition(" ")[2])


def listed(label: str, texts: Sequence[str]) -> Iterator[Row]:
    return (Row("" if position else label, text) for position, text in enumerate(texts))


def as_html(report: Sequence[Row]) -> str:
    def cells(row: Row) -> str:
        label, text = (escape(printable(each)) for each in (row.label, row.text))
        colour = f"color:{_IN_HTML[row.colour]}" if row.colour else "opacity:0.7"
        look = "font-weight:bold" if row.is_heading else "opacity:0.7" if row.is_aside else ""
        return (
            f'<tr><td style="text-align:left;white-space:pre;{colour}">{label}</td>'
            f'<td style="text-align:left;white-space:pre-wrap;{look}"><code>{text}</code></td></tr>'
        )

    return f"<table>{''.join(map(cells, report))}</table>"


def styled(report: Sequence[Row], columns: int | None = None) -> Iterator[Styled]:
    """With a number of columns, long lines are folded at spaces."""
    for row in report:
        lines = [printable(row.text)]
        if columns and row.text:
            lines = textwrap.wrap(
                lines[0],
                max(columns - _LABEL_WIDTH - 1, _NARROWEST),
                subsequent_indent="     ",
                break_long_words=False,
                break_on_hyphens=False,
            )
        weight = "bold " if row.is_heading else ""
        for position, text in enumerate(lines):
            label = "" if position else row.label
            yield [
                (f"{label:<{_LABEL_WIDTH}} ", weight + (row.colour or "dim")),
                (text, "dim" if row.is_aside else weight.strip()),
            ]
