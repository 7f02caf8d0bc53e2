"""Columns, counts, and several lines under one label of a summary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from symbound.report.summary import Line


def aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def labelled(label: str, texts: Iterable[str]) -> Iterator[Line]:
    return ((label if position == 0 else "", text) for position, text in enumerate(texts))
