"""One proof file as a section: its own introduction, its results, and its source."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator

from generated.bundle import ProofFile, Result
from generated.markdown import badge, folded, table, text
from symbound.derivation.records import ProofStep
from symbound.derivation.spelling import spell
from symbound.report.derivation_overview import label_of
from symbound.report.tables import counted
from symbound.typesetting.prose import capitalized

_TRACED = 3  # results that a constant must pass through, to be worth a table


def derivation(file: ProofFile) -> Iterator[str]:
    source = file.path.read_text(encoding="utf-8")
    main = next((r for r in file.results if r.name.endswith(f".{file.path.stem}")), file.results[0])
    yield f"## {text(main.title)}"
    introduction = (ast.get_docstring(ast.parse(source)) or "").removeprefix(f"{main.title}: ")
    for paragraph in introduction.split("\n\n"):
        yield capitalized(_prose(paragraph, main))
    for result in file.results:
        yield from _result(result, is_main=result is main)
    listing = f"```{{code-block}} python\n:linenos:\n\n{source}```"
    yield folded(f"The proof file, `{file.name}.py`", listing)


def _prose(paragraph: str, result: Result) -> str:
    """What is in backticks stays code."""
    pieces = re.split("(`[^`]*`)", paragraph.replace("\n", " "))
    return "".join(each if each.startswith("`") else result.writer.words(each) for each in pieces)


def _result(result: Result, *, is_main: bool) -> Iterator[str]:
    judged, writer = result.judged, result.writer
    yield writer.statement()
    yield _status(result)
    yield writer.reliance()
    yield writer.proof()
    if is_main and len({each.result for each in judged.constants}) >= _TRACED:
        yield writer.constants()
    tally = Counter(each.verdict for each in judged.steps)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common())
    steps = table(("Line", "Verdict", "Step"), map(_step, judged.steps))
    yield folded(f"The verdict of each step: {counts}", steps)


def _status(result: Result) -> str:
    judged = result.judged
    parts = [f"{badge(label_of(judged))} `{result.name}`"]
    if judged.printed:
        parts.append(f"as printed {badge(judged.printed)}")
    if judged.errata:
        parts.append(result.link_to_errata())
    return " · ".join(parts)


def _step(step: ProofStep) -> tuple[str, str, str]:
    notes = [step.reason]
    if step.scope:
        notes.append(f"for {', '.join(map(spell, step.scope))}")
    if trial := step.judgement.trial:
        notes.append(counted(trial.cases, "case"))
        if trial.largest_ratio is not None:
            notes.append(f"the largest ratio of the sides is {trial.largest_ratio:.3g}")
    remark = text("; ".join(filter(None, notes)))
    return str(step.place.line), badge(step.verdict), f"`{step.reads}` {remark}"
