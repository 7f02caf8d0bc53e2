"""Checked papers as one HTML page, which loads nothing and has no script."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby

from symbound.elaborate.records import Fix, Paper, Step, Theorem
from symbound.errors import printable
from symbound.judging.records import Correction, Judgement, Origin, Premise, Verdict
from symbound.judging.steps import Standing
from symbound.language.notation import latex
from symbound.language.trees import Expr
from symbound.models.records import OUTCOMES
from symbound.report import findings
from symbound.report.folding import folded, folded_latex
from symbound.report.judgements import directive, judgement_lines, witness_values
from symbound.report.summary import Line
from symbound.tex.lexing import DIRECTIVE
from symbound.tex.sources import Place

_MEANINGS = {
    Standing.PROVED: "follows from the premises listed with it",
    Standing.REFUTED: "is false at the point shown",
    Standing.UNDEFINED: "has a side with no value at the point shown",
    Standing.VACUOUS: "has assumptions that contradict each other",
    Standing.SUSPECT: "fails under all that was read, and a small edit mends it",
    Standing.DISMISSED: "is a suspect that the author has answered",
    Standing.CITED: "is taken from a source",
    Standing.ASSUMED: "is a definition or a hypothesis",
    Standing.TESTED: "held on every instance that was tried, and is not proved",
    Standing.UNKNOWN: "was not decided, which says nothing against it",
    Standing.UNREAD: "has notation that was not understood",
}
_LINES_AROUND = 1
_BEFORE_COMMENT = re.compile(r"(?:[^\\%]|\\.?)*")


def papers_html(papers: Sequence[Paper]) -> str:
    title = _text(", ".join(each.file for each in papers))
    style = files(__package__).joinpath("paper_html.css").read_text(encoding="utf-8")
    pages = (_Page(paper, f"p{count}").html() for count, paper in enumerate(papers, 1))
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>symbound: {title}</title>\n<style>{style}{_filter_style()}</style>\n</head>\n"
        f"<body>\n{''.join(pages)}</body>\n</html>\n"
    )


def _filter_style() -> str:
    return "".join(
        f".symbound:has(.{each} > :checked) :is(.step.{each}, .part:has(.step.{each}))"
        " { display: block; }\n"
        for each in Standing
    )


class _Page:
    def __init__(self, paper: Paper, prefix: str) -> None:
        self._paper, self._prefix = paper, prefix
        self._numbers = {each.number for each in paper.steps}
        self._owners = {step: each for each in paper.theorems for step in each.steps}
        self._quoted: dict[Place, str] = {}  # the lines that premises come from, and their anchors

    def html(self) -> str:
        paper = self._paper
        parts = [
            f"<h1>{_text(paper.file)}</h1>",
            f"<p>{_word(paper.verdict)}: {_text(findings.tally(paper))}</p>",
            *self._contents(),
            self._filters(),
            *self._parts(),
        ]
        return '<main class="symbound">\n' + "\n".join([*parts, *self._quotations(), "</main>\n"])

    def _contents(self) -> Iterator[str]:
        paper = self._paper
        found = [
            _word(step.standing)
            + f"<span>{self._link(f's{step.number}', _text(str(step.place)))} "
            + f"{_text(findings.comparison(step))}</span>"
            for step in findings.flagged(paper.steps)
        ]
        found += [
            _word("error" if each.is_error else "warning")
            + f"<span>{_text(f'{each.place}: {each.message}')}</span>"
            for each in paper.problems
        ]
        theorems = [
            _word(each.verdict)
            + f"<span>{self._link(f't{count}', _name(each))} "
            + f"<small>{findings.theorem_tally(each, paper)}</small></span>"
            for count, each in enumerate(paper.theorems)
        ]
        for heading, items in (("Findings", found), ("Theorems", theorems)):
            yield f"<nav><h2>{heading}</h2>{_list(items)}</nav>" if items else ""
        meanings = (f"{_word(each)} {_MEANINGS[each]}" for each in self._counts())
        yield f"<details><summary>What the words say of a step</summary>{_list(meanings)}</details>"

    def _counts(self) -> dict[Standing, int]:
        return {each: n for each, n in findings.standings(self._paper.steps).items() if n}

    def _filters(self) -> str:
        boxes = (
            f'<label class="{each}"><input type="checkbox" checked> <b>{each}</b> {count:,}</label>'
            for each, count in self._counts().items()
        )
        return f'<fieldset aria-label="Steps to show">{"".join(boxes)}</fieldset>'

    def _parts(self) -> Iterator[str]:
        """A proof may stand far from its theorem, and a theorem may have no step at all."""
        waiting = dict(enumerate(self._paper.theorems))
        for (theorem, file), steps in groupby(self._paper.steps, self._part_of):
            body = "\n".join(map(self._step, steps))
            own = next((count for count, each in waiting.items() if each is theorem), None)
            if own is not None:
                for count in [each for each in waiting if each < own]:
                    if self._owners.keys().isdisjoint(waiting[count].steps):
                        yield self._theorem(count, waiting.pop(count), "")
                yield self._theorem(own, waiting.pop(own), body)
            else:
                heading = f"Proof of {_name(theorem)}" if theorem else f"Text of {_text(file)}"
                yield f'<section class="part"><h2>{heading}</h2>\n{body}</section>'
        yield from (self._theorem(count, each, "") for count, each in waiting.items())

    def _part_of(self, step: Step) -> tuple[Theorem | None, str]:
        owner = self._owners.get(step)
        return owner, "" if owner else step.place.file

    def _theorem(self, count: int, theorem: Theorem, body: str) -> str:
        place = f"<small>{_text(str(theorem.place))}</small>"
        heading = f"<h2>{_name(theorem)}: {_word(theorem.verdict)} {place}</h2>"
        body = body or "<p><small>It has no step to check.</small></p>"
        return f'<section class="part" id="{self._prefix}-t{count}">{heading}\n{body}</section>'

    def _step(self, step: Step) -> str:
        is_flagged = step.judgement.is_flagged
        head = f"{_word(step.standing)} {_text(str(step.place))}"
        more = _table([*self._premises(step), *_notes(step)])
        shown = f'<div class="display">{folded(step.nodes)}</div>'
        if is_flagged:
            failure = _table([*_failure(step), *_repairs(step)])
            body = f"{head}{shown}{failure}<details><summary>Reading</summary>{more}</details>"
        else:
            body = f"<details><summary>{head}{shown}</summary>{more}</details>"
        classes = f"step {step.standing}{' flagged' if is_flagged else ''}"
        return f'<article class="{classes}" id="{self._prefix}-s{step.number}">{body}</article>'

    def _premises(self, step: Step) -> Iterator[Line]:
        if step.claim:
            yield "read as", _formula(step.claim)
        if uses := step.judgement.uses:
            items = (f"{_formula(e.formula)} <small>{self._origin(e)}</small>" for e in uses)
            yield "assuming", _list(items)

    def _origin(self, premise: Premise) -> str:
        if premise.place is None or premise.origin is Origin.INFERRED:
            return str(premise.origin)
        if premise.step in self._numbers:
            anchor = f"s{premise.step}"
        else:
            line = Place(premise.place.file, premise.place.line)
            anchor = self._quoted.setdefault(line, f"q{len(self._quoted)}")
        return f"{premise.origin}, {self._link(anchor, _text(str(premise.place)))}"

    def _quotations(self) -> Iterator[str]:
        if not self._quoted:
            return
        yield "<h2>Where the premises come from</h2>"
        for place in sorted(self._quoted, key=lambda each: (each.file, each.line)):
            lines = self._paper.sources.lines_around(place, _LINES_AROUND)
            # The comments of a paper may not be meant for the report's readers.
            source = "\n".join(filter(None, (_text(_without_comment(e)).strip() for e in lines)))
            yield (
                f"<details><summary>{_text(str(place))}</summary>"
                f'<pre id="{self._prefix}-{self._quoted[place]}">{source}</pre></details>'
            )

    def _link(self, anchor: str, content: str) -> str:
        return f'<a href="#{self._prefix}-{anchor}">{content}</a>'


def _failure(step: Step) -> Iterator[Line]:
    judgement = step.judgement
    if values := witness_values(judgement):
        yield "at", _formulas(f"{latex(name)} = {latex(value)}" for name, value in values.items())
    if judgement.counterexample and (chances := judgement.counterexample.values.get(OUTCOMES)):
        yield "outcomes", f"with the probabilities {_formula(chances)}"
    if sides := findings.comparison(step):
        yield "where", _text(sides)
    else:
        yield "because", _text(findings.headline(step))
    if judgement.doubt:
        yield "doubt", _words(judgement.doubt)
    if step.is_dismissed:
        yield "reason", _words(step.dismissal)


def _repairs(step: Step) -> Iterator[Line]:
    judgement = step.judgement
    if repair := judgement.best_repair:
        how = ""
        if not isinstance(repair, Correction) and repair.edit.path:
            how = f"with {_formula(repair.edit.new)} in place of {_formula(repair.edit.old)}, "
        yield "repair", f"{repair.standing} {how}as<div>{_formula(repair.claim)}</div>"
    if step.fix:
        yield "source", _difference(step.fix)
    if more := judgement.repair or judgement.hypothesis:
        yield "repair", f"{'proved' if judgement.repair else 'tested'} if also {_formula(more)}"


def _difference(fix: Fix) -> str:
    column = fix.start.column - 1
    before, after = fix.line[:column].lstrip(), _without_comment(fix.line[column + len(fix.new) :])
    parts = (f"<del>{_text(fix.old)}</del>", f"<ins>{_text(fix.new)}</ins>")
    old, new = (f"{_text(before)}{each}{_text(after)}" for each in parts)
    return f"<small>{_text(str(fix.start))}</small><pre>− {old}\n+ {new}</pre>"


def _notes(step: Step) -> Iterator[Line]:
    judgement = step.judgement
    if judgement.message:
        yield "source" if judgement.verdict is Verdict.CITED else "note", _words(judgement.message)
    yield from _conditions(judgement)
    if judgement.tested:
        yield "tested", f"it held on {judgement.tested:,} models, and is not proved"
    yield from ((e, _text(text)) for e, text in judgement_lines(judgement) if e == "constant")
    if paste := directive(judgement):
        yield "paste", f"<pre>{_text(paste)}</pre>"


def _conditions(judgement: Judgement) -> Iterator[Line]:
    for label, formulas in (
        ("holds if", judgement.holds_if),
        ("tested if", judgement.tested_if),
        ("needs a fact on", judgement.needs),
    ):
        if formulas:
            yield label, _formulas(map(latex, formulas))


def _name(theorem: Theorem) -> str:
    return _words(findings.theorem_name(theorem))


def _words(text: str) -> str:
    """With the formulas between dollar signs typeset."""
    pieces = text.split("$") if text.count("$") % 2 == 0 else [text]
    return "".join(
        folded_latex(each) if count % 2 else _text(findings.with_letters(each))
        for count, each in enumerate(pieces)
    )


def _formula(expr: Expr) -> str:
    return folded_latex(latex(expr))


def _formulas(texts: Iterable[str]) -> str:
    return ", &nbsp;".join(map(folded_latex, texts))


def _table(lines: Iterable[Line]) -> str:
    return f"<dl>{''.join(f'<dt>{label}</dt><dd>{content}</dd>' for label, content in lines)}</dl>"


def _list(items: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{each}</li>' for each in items)}</ul>"


def _word(word: str) -> str:
    return f'<b class="{word}">{word}</b>'


def _text(text: str) -> str:
    return escape(printable(text))


def _without_comment(line: str) -> str:
    """A directive stays."""
    code = _BEFORE_COMMENT.match(line)
    end = code.end() if code else 0
    return line if DIRECTIVE.match(line, end) else line[:end]
