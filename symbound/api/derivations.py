"""Check proof files. Importing this module imports SymPy."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Iterator, Sequence
from html import escape
from shutil import get_terminal_size
from typing import Any

from symbound.api.steps import CheckedStep
from symbound.derivation.checking import Interrupted, Judged, judge
from symbound.derivation.files import bundled, theorems_in
from symbound.derivation.remarks import add_remarks
from symbound.derivation.theorems import Theorem
from symbound.judging.records import Verdict
from symbound.report.derivation_data import erratum_json, result_json
from symbound.report.derivation_overview import failure_lines, failures, overview
from symbound.report.derivation_text import in_full
from symbound.report.findings import Finding
from symbound.report.rows import Row, as_html, styled
from symbound.report.styled import Styled, print_styled, unstyled
from symbound.report.terminal import progress


class CheckedResult:
    """One result: its `name`, `verdict` and `steps`, and the facts that it `relies_on`.

    A paper's result also has its `printed` status, and its `errata` as JSON gives them.
    """

    def __init__(self, judged: Judged) -> None:
        self.name, self.verdict = judged.derivation.heading.name, str(judged.verdict)
        self.relies_on = tuple(each.name for each in judged.derivation.citations)
        self.steps = tuple(map(CheckedStep, judged.steps))
        self.printed = judged.printed
        self.errata = tuple(erratum_json(*each) for each in judged.errata)
        self._is_sound = judged.is_sound

    def __bool__(self) -> bool:
        return self._is_sound

    def __repr__(self) -> str:
        return f"<{self.name}: {self.verdict}>"


class Derivations:
    def __init__(self, judged: Sequence[Judged], is_opened: bool, is_interrupted: bool) -> None:
        self._judged, self._is_opened, self.is_interrupted = judged, is_opened, is_interrupted
        self.results = tuple(map(CheckedResult, judged))

    def results_json(self) -> list[dict[str, Any]]:
        return [result_json(each) for each in self._judged]

    def findings(self) -> list[Finding]:
        return [each for each in failures(self._judged) if each.code != Verdict.UNKNOWN]

    def text(self, full: bool) -> str:
        return unstyled(self._lines(full))

    def print(self, full: bool) -> None:
        print_styled(
            self._lines(full, get_terminal_size().columns if sys.stdout.isatty() else None)
        )

    def html(self) -> str:
        failed = escape(unstyled(failure_lines(self._judged)))
        return as_html(self._rows(full=False)) + (f"<pre>{failed}</pre>" if failed else "")

    def _lines(self, full: bool, columns: int | None = None) -> Iterator[Styled]:
        yield from styled(self._rows(full), columns)
        if failed := list(failure_lines(self._judged)):
            yield from ([], *failed)

    def _rows(self, full: bool) -> list[Row]:
        if not full and not self._is_opened:
            return list(overview(self._judged))
        return [row for each in self._judged for row in (Row(), Row(), *in_full(each))][2:]


def check_derivations(
    targets: Sequence[object],
    asked_for: Collection[object],
    timeout: float,
    jobs: int | None,
    *,
    show_progress: bool,
    full: bool,
) -> Derivations:
    """With no target, of the bundled results. On Ctrl-C, what is known by then is kept."""
    theorems = theorems_in(targets or bundled().values(), asked_for)
    names = {each.name for each in theorems}

    def is_single(target: object) -> bool:
        return isinstance(target, Theorem) or target in names or os.path.isfile(str(target))  # noqa: PTH113

    # A file or a result is opened. A folder or a whole paper gets a line for each result.
    is_opened = full or len(theorems) == 1 or (bool(targets) and all(map(is_single, targets)))
    judged: list[Judged] = []
    is_interrupted = False
    try:
        with progress("Checking steps", wanted=show_progress) as advance:
            judged = judge(theorems, timeout, jobs, advance)
            add_remarks(judged, timeout, jobs, with_slack=is_opened)
    except KeyboardInterrupt as interrupt:
        is_interrupted = True
        if isinstance(interrupt, Interrupted):
            judged = interrupt.judged
    # As they were asked for, after any failed result beneath them.
    order = {each._heading: position for position, each in enumerate(theorems)}
    judged.sort(key=lambda each: order.get(each.derivation.heading, -1))
    return Derivations(judged, is_opened, is_interrupted)
