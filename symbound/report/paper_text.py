"""A checked paper as a compiler's messages: what is false or suspect, then a summary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from symbound.elaborate.records import Paper, Step
from symbound.errors import printable
from symbound.language.notation import latex
from symbound.report import findings
from symbound.report.styled import COLOURS, LABEL_WIDTH, Styled, heading, indented
from symbound.report.tables import counted
from symbound.syntax.latex.nodes import spell
from symbound.tex.sources import Place, Problem, Sources

_EXCERPT_WIDTH, _LONGEST_UNREAD = 86, 160  # characters
_MOST_WARNINGS = 5


def paper_lines(paper: Paper, full: bool) -> Iterator[Styled]:
    for step in findings.flagged(paper.steps):
        if step.is_dismissed and not full:
            yield heading(step.place, step.standing, step.dismissal)
            continue
        yield from finding_lines(step, paper.sources)
        yield from _reading(step) if full else ()
        yield []
    others = [each for each in paper.steps if full and not each.judgement.is_flagged]
    for step in others:
        yield heading(step.place, step.standing, _written(step))
        yield from _reading(step)
    yield from _problems(paper.problems, full)
    for theorem in paper.theorems:
        counts = findings.theorem_tally(theorem, paper)
        line = heading(theorem.place, theorem.verdict, findings.theorem_name(theorem))
        yield [*line, (f"; steps: {counts}" if counts else "", "dim")]
    yield heading(paper.file, paper.verdict, findings.tally(paper))
    if not full and any(e.verdict.is_undecided and not e.judgement.is_flagged for e in paper.steps):
        yield [("--full lists every step, with what the undecided ones lack", "dim")]


def finding_lines(step: Step, sources: Sources) -> Iterator[Styled]:
    """The source is marked where the fix changes it, or else at the relation sign."""
    yield heading(step.place, step.standing, findings.headline(step))
    fix, colour = step.fix, COLOURS[step.standing]
    if not fix or not fix.start.line <= step.place.line <= fix.end.line:
        end = findings.token_end(step.place, sources)
        yield from _marked(sources, step.place, end, colour)
    if fix:
        yield from _marked(sources, fix.start, fix.end, colour, findings.change(fix))
    yield from indented(findings.explanation(step))
    if fix:
        first = fix.line.partition("\n")[0]
        yield from indented([("to read", _excerpt(first, fix.start.column - 1)[0])])
    elif repair := step.judgement.best_repair:
        yield from indented([("to read", latex(repair.claim))])


def _marked(
    sources: Sources, start: Place, end: Place, colour: str, note: str = ""
) -> list[Styled]:
    line = sources.line(start)
    text, column = _excerpt(line, start.column - 1)
    last = end.column - 1 if end.line == start.line else len(line)
    length = min(len(printable(line[start.column - 1 : last])), len(text) - column)
    margin = f"{start.line:>{LABEL_WIDTH + 2}} | "
    marks = " " * column + "^" * max(length, 1)
    return [
        [(margin, "dim"), (text, "")],
        [("| ".rjust(len(margin)), "dim"), (f"{marks} {note}", f"bold {colour}")],
    ]


def _excerpt(line: str, offset: int) -> tuple[str, int]:
    """The part of a line around a place, and where that place is in it."""
    before, after = printable(line[:offset]).lstrip(), printable(line[offset:]).rstrip()
    room = max(_EXCERPT_WIDTH - len(after), _EXCERPT_WIDTH // 2)
    if len(before) > room:
        before = f"...{before[3 - room :]}"
    if len(before + after) > _EXCERPT_WIDTH:
        after = f"{after[: _EXCERPT_WIDTH - len(before) - 3]}..."
    return before + after, len(before)


def _reading(step: Step) -> Iterator[Styled]:
    yield from indented([("read as", latex(step.claim))] if step.claim else [])
    yield from indented(findings.details(step))


def _problems(problems: Iterable[Problem], full: bool) -> Iterator[Styled]:
    warnings = 0
    for each in problems:
        warnings += not each.is_error
        if full or each.is_error or warnings <= _MOST_WARNINGS:
            yield heading(each.place, "error" if each.is_error else "warning", each.message)
    if not full and warnings > _MOST_WARNINGS:
        yield [(f"and {counted(warnings - _MOST_WARNINGS, 'more warning')}; see --full", "dim")]


def _written(step: Step) -> str:
    text = spell(step.nodes)
    is_cut = step.claim is None and len(text) > _LONGEST_UNREAD
    return f"{text[:_LONGEST_UNREAD]}..." if is_cut else text
