"""A checked paper as JSON."""

from __future__ import annotations

from typing import Any

from symbound.elaborate.records import Paper, Step
from symbound.judging.records import Verdict
from symbound.language.notation import latex
from symbound.report.findings import standings
from symbound.report.judgements import directive, step_json
from symbound.syntax.latex.nodes import spell

_NOT_COUNTED = (Verdict.DERIVED, Verdict.TESTED, Verdict.FAILED)  # no step of a paper has these


def paper_json(paper: Paper) -> dict[str, Any]:
    counts = paper.counts
    return {
        "name": paper.file,
        "verdict": str(paper.verdict),
        "relies_on": list(paper.relies_on),
        "displays": paper.displays,
        "skipped_displays": paper.skipped,
        "counts": {str(each): counts[each] for each in Verdict if each not in _NOT_COUNTED},
        "standings": {str(each): count for each, count in standings(paper.steps).items()},
        "problems": [
            {
                "file": each.place.file,
                "line": each.place.line,
                "severity": "error" if each.is_error else "warning",
                "message": each.message,
            }
            for each in paper.problems
        ],
        "theorems": [
            {"name": e.name, "file": e.place.file, "line": e.place.line, "verdict": str(e.verdict)}
            for e in paper.theorems
        ],
        "steps": [paper_step_json(each) for each in paper.steps],
    } | ({"interrupted": True} if paper.is_interrupted else {})


def paper_step_json(step: Step) -> dict[str, Any]:
    span, paste = step.span, directive(step.judgement)
    return {
        **step_json(step),
        "column": step.place.column,
        "span": [[each.line, each.column] for each in (span.start, span.end)],
        "inline": step.is_inline,
        "latex": spell(step.nodes),
        **_repair_json(step),
    } | ({"directive": paste} if paste else {})


def _repair_json(step: Step) -> dict[str, Any]:
    if (repair := step.judgement.best_repair) is None:
        return {}
    found: dict[str, Any] = {"repaired": latex(repair.claim)}
    if fix := step.fix:
        found["fix"] = {
            "file": fix.start.file,
            "line": fix.start.line,
            "column": fix.start.column,
            "end_line": fix.end.line,
            "end_column": fix.end.column,
            "old": fix.old,
            "new": fix.new,
            "proved": repair.is_proved,
            "standing": repair.standing,
        }
    return found
