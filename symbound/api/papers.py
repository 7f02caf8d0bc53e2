"""Check LaTeX sources."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from symbound.api.files import write_text
from symbound.api.steps import CheckedStep
from symbound.elaborate.checking import check_paper
from symbound.elaborate.records import Paper, Step, Theorem
from symbound.elaborate.selection import Selection
from symbound.errors import InputError
from symbound.judging.memory import Memory
from symbound.judging.steps import Standing
from symbound.judging.workers import Judges
from symbound.prover.cache import user_cache
from symbound.prover.pool import warm_pool
from symbound.report.findings import Finding, findings, tally
from symbound.report.paper_data import paper_json
from symbound.report.paper_progress import shown_progress
from symbound.report.paper_text import paper_lines
from symbound.report.styled import print_styled, unstyled
from symbound.tex.projects import Project
from symbound.tex.sources import Problem


class PaperStep(CheckedStep):
    """A relation sign. Its `fix` is its repair as a change to the source, if it has one."""

    def __init__(self, step: Step) -> None:
        super().__init__(step)
        self.fix = step.fix


class PaperTheorem:
    """A theorem or a lemma: its `name`, `file`, `line` and `verdict`."""

    def __init__(self, theorem: Theorem) -> None:
        self.name, self.verdict = theorem.name, str(theorem.verdict)
        self.file, self.line = theorem.place.file, theorem.place.line

    def __repr__(self) -> str:
        return f"<{self.name} at line {self.line}: {self.verdict}>"


class PaperResult:
    """One paper: its `name`, `verdict`, `steps` and `theorems`, and what it `relies_on`."""

    printed = None
    errata = ()

    def __init__(self, paper: Paper) -> None:
        self.name, self.verdict, self.relies_on = paper.file, str(paper.verdict), paper.relies_on
        self.steps = tuple(map(PaperStep, paper.steps))
        self.theorems = tuple(map(PaperTheorem, paper.theorems))

    def __bool__(self) -> bool:
        return self.verdict in ("proved", "derived")

    def __repr__(self) -> str:
        return f"<{self.name}: {self.verdict}>"


class Papers:
    def __init__(self, papers: Sequence[Paper], *, is_interrupted: bool = False) -> None:
        self._papers, self.is_interrupted = papers, is_interrupted
        self.results = tuple(map(PaperResult, papers))

    @property
    def problems(self) -> list[Problem]:
        """Directives and inputs that were refused."""
        return [each for paper in self._papers for each in paper.problems if each.is_error]

    @property
    def has_suspects(self) -> bool:
        return any(e.standing is Standing.SUSPECT for paper in self._papers for e in paper.steps)

    def findings(self) -> list[Finding]:
        return [each for paper in self._papers for each in findings(paper)]

    def summaries(self) -> list[str]:
        return [f"{each.file}: {each.verdict}: {tally(each)}" for each in self._papers]

    def results_json(self) -> list[dict[str, Any]]:
        return [paper_json(each) for each in self._papers]

    def text(self, full: bool) -> str:
        return "\n".join(unstyled(paper_lines(each, full)) for each in self._papers)

    def print(self, full: bool) -> None:
        for each in self._papers:
            print_styled(paper_lines(each, full))

    def html(self) -> str:
        from symbound.report.paper_html import papers_html

        return papers_html(self._papers)

    def write_html(self, path: Path) -> None:
        require_report_path(path)
        write_text(path, self.html())


def require_report_path(path: Path) -> None:
    """`--html paper.tex` is an easy slip, and would cost the paper."""
    if path.resolve().suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the name of the report must end in .html")


def check_papers(
    projects: Iterable[Project],
    timeout: float,
    jobs: int | None,
    *,
    show_progress: bool = False,
    only: Sequence[str] = (),
) -> Papers:
    """Ctrl-C ends the run, and what is known by then is kept."""
    selection, papers = Selection(only) if only else None, list[Paper]()
    cache = user_cache()
    with warm_pool() as pool:
        judges = Judges(pool, timeout, jobs, cache, Memory(cache.judgements if cache else None))
        for project in dict.fromkeys(projects):
            try:
                with shown_progress(project.main.name, wanted=show_progress) as watcher:
                    papers.append(check_paper(project, judges, watcher, selection))
            except KeyboardInterrupt:  # while it was being read
                return Papers(papers, is_interrupted=True)
            if papers[-1].is_interrupted:
                return Papers(papers, is_interrupted=True)
    if selection:
        selection.require_all_found()
    return Papers([each for each in papers if each.steps or not selection] or papers[:1])
