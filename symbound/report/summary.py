"""An outcome in words, for the terminal and for notebooks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from symbound.analysis.growth.findings import Estimate
from symbound.analysis.terms import undeclared_integers
from symbound.errors import printable
from symbound.kernel.statements import Statement
from symbound.kernel.terms import Term
from symbound.prover.outcome import Outcome
from symbound.report.data import shown_claim
from symbound.syntax.printer import show, show_assumptions

Line = tuple[str, str]  # a label, and its text
COLOURS = {
    **dict.fromkeys(("proved", "evaluated", "compared"), "green"),
    **dict.fromkeys(("tested", "unknown"), "yellow"),
}  # every other verdict is red
LABEL_WIDTH = 10
_BETWEEN_COLUMNS = re.compile(r"(?<=\S) {3,}")


def summary(outcome: Outcome) -> list[Line]:
    """The first label is the verdict."""
    return [(label, printable(text)) for label, text in _lines(outcome)]


def as_text(lines: list[Line]) -> str:
    return "\n".join(f"{label:<{LABEL_WIDTH}} {text}" for label, text in lines)


def as_html(lines: list[Line]) -> str:
    colour = {"green": "#1a7f37", "yellow": "#9a6700"}.get(COLOURS.get(lines[0][0], ""), "#cf222e")
    cells = list(_cells(lines))
    styles = [f"color:{colour}", *["font-weight:normal;opacity:0.7"] * (len(cells) - 1)]
    rows = (
        f'<tr><th style="text-align:left;{style}">{escape(label)}</th>'
        f'<td style="text-align:left;white-space:pre-wrap">{content}</td></tr>'
        for (label, content), style in zip(cells, styles, strict=True)
    )
    return f"<table>{''.join(rows)}</table>"


def _cells(lines: list[Line]) -> Iterator[Line]:
    """Lines with columns become a table, so that a narrow screen keeps each value in its own."""
    for has_columns, group in groupby(lines, lambda each: bool(_BETWEEN_COLUMNS.search(each[1]))):
        if not has_columns:
            yield from ((label, f"<code>{escape(text)}</code>") for label, text in group)
            continue
        tables: list[Line] = []
        for label, text in group:
            cells = (f"<code>{escape(each)}</code>" for each in _BETWEEN_COLUMNS.split(text))
            row = "".join(f'<td style="text-align:left">{each}</td>' for each in cells)
            heading, rows = (label, "") if label or not tables else tables.pop()
            tables.append((heading, f"{rows}<tr>{row}</tr>"))
        yield from ((label, f"<table>{rows}</table>") for label, rows in tables)


def integer_hint(variables: Iterable[Term]) -> Iterator[Line]:
    if names := ",".join(each.name for each in variables):
        yield "hint", f"variables are real unless declared: try --int {names}"


def _is_whole(value: Term) -> bool:
    return value.op == "number" and value.value.denominator == 1


def _lines(outcome: Outcome) -> Iterator[Line]:
    yield outcome.verdict, shown_claim(outcome)
    yield from _conditions(outcome.statement)
    if outcome.verdict == "vacuous":
        yield "because", "the assumptions contradict each other, so no point meets them"
    yield from _counterexample(outcome)
    if isinstance(outcome, Estimate):
        yield from _estimate(outcome)
    if outcome.reason:
        yield "because", outcome.reason
    yield from search_lines(outcome)


def search_lines(outcome: Outcome) -> Iterator[Line]:
    """How far a search that found nothing came."""
    if outcome.stuck and outcome.stuck != outcome.statement:
        yield "stuck at", show(outcome.stuck)
    if outcome.tightest:
        yield "tightest", ", ".join(f"{name} = {x:.6g}" for name, x in outcome.tightest.items())
    if outcome.tried:
        yield "tried", ", ".join(outcome.tried)


def _estimate(found: Estimate) -> Iterator[Line]:
    if found.constant:
        yield "constant", show(found.constant)
    if found.path and found.start and found.ratio:
        path = ", ".join(f"{each.name} = {show(value)}" for each, value in found.path.items())
        yield "along", f"{path}, for whole {show(found.start)}"
        yield "because", f"the ratio of the sides is at least {show(found.ratio)} there"
    elif found.verdict == "refuted":
        yield "because", "no positive constant works for values of those signs"


def _conditions(statement: Statement) -> Iterator[Line]:
    if assumptions := show_assumptions(statement):
        yield "assuming", ", ".join(assumptions)
    if integers := [each.name for each in statement.variables if each.op == "integer"]:
        yield "integers", ", ".join(integers)


def _counterexample(outcome: Outcome) -> Iterator[Line]:
    if outcome.witness:
        yield "at", ", ".join(f"{each.name} = {show(x)}" for each, x in outcome.witness.items())
    culprit = outcome.certificate and outcome.certificate.culprit
    facts = [f"{show(culprit)} has no value"] if culprit else []
    for side, value in outcome.values.items():
        if value is not None and value != show(side):
            facts.append(f"{show(side)} ~ {value}")
    for position, fact in enumerate(facts):
        yield "" if position else "where", fact
    if culprit and (point := outcome.witness):
        fractional = (each for each in undeclared_integers(culprit) if not _is_whole(point[each]))
        yield from integer_hint(fractional)
    if outcome.repair:
        yield "repair", f"proved if also {show(outcome.repair)}"
