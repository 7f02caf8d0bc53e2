"""`symbound check`."""

import sys
from contextlib import redirect_stdout
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from symbound.api.files import Kind, require_writable
from symbound.cli.common import AsJson, exit_code, print_json
from symbound.cli.output import reader_may_leave
from symbound.errors import InputError, printable
from symbound.prover.budget import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from symbound.api.check import Report


class Format(StrEnum):
    TEXT = auto()
    JSON = auto()
    GITHUB = auto()
    SARIF = auto()


def check(
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", help="Proof files, papers, folders, or bundled results."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time limit for each step.")
    ] = DEFAULT_TIMEOUT,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", help="Worker processes; by default one a processor, up to 8."),
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Show every step of every result.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the report on papers as HTML.")
    ] = None,
    allow_undecided: Annotated[
        bool, typer.Option("--allow-undecided", help="Exit with 0 if nothing is false.")
    ] = False,
    fail_on_suspects: Annotated[
        bool,
        typer.Option("--fail-on-suspects", help="Exit with 1 on a suspect that is not dismissed."),
    ] = False,
    run_python: Annotated[
        bool, typer.Option("--run-python", help="Also run the proof files that lie beside LaTeX.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PART", help="Judge only FILE:FIRST-LAST, or the theorem with a label."
        ),
    ] = None,
    output: Annotated[
        Format | None,
        typer.Option("--format", metavar="NAME", help="text, json, github (annotations) or sarif."),
    ] = None,
    as_json: AsJson = False,
) -> int:
    """Check every step of a LaTeX paper or a proof file; with no path, of the bundled papers.

    A paper is a .tex file, a folder, or a download from Overleaf or arXiv.

    A proof file is a Python program, and is run. None is run from a folder that holds LaTeX.

    Example: symbound check paper.tex
    """
    from symbound.api.check import checked

    if as_json and output not in (None, Format.JSON):
        raise InputError(f"--json and --format {output} cannot both be given")
    output = Format.JSON if as_json else output or Format.TEXT
    if html:
        from symbound.api.papers import require_report_path

        require_report_path(html)
        require_writable(html, Kind.REPORT)
    with redirect_stdout(sys.stderr):  # whatever a proof file prints is not part of the report
        report = checked(
            targets or (),
            timeout,
            jobs,
            show_progress=True,
            full=full,
            run_python=run_python,
            paper_option="--html" if html else "--fail-on-suspects" if fail_on_suspects else "",
            only=only or (),
        )
    try:  # the page comes first, so that a failure to print does not cost it
        if html and report._papers and report._papers.results:
            report._papers.write_html(html)
    except InputError:
        if not as_json:
            _print(report, full, output)
        raise
    _print(report, full, output)
    if report._is_interrupted:
        raise KeyboardInterrupt
    code = _exit_code(report, allow_undecided)
    has_suspects = report._papers is not None and report._papers.has_suspects
    return 1 if fail_on_suspects and has_suspects and code != 2 else code


def _print(report: "Report", full: bool, output: Format) -> None:
    with reader_may_leave():
        if output is Format.JSON:
            print_json(report.to_json())
            return
        if output is not Format.TEXT:
            _print_for_service(report, output)
            return
        for part in report._parts:
            part.print(full)
        for note in report._notes():
            print(f"\n{note}")


def _print_for_service(report: "Report", output: Format) -> None:
    from symbound.report.annotations import github, sarif

    papers = report._papers
    findings = [each for part in report._parts for each in part.findings()]
    summaries = [*(papers.summaries() if papers else ()), *report._notes()]
    if output is Format.GITHUB:
        print(github(findings, summaries))
    else:
        print_json(sarif(findings))
        print(*map(printable, summaries), sep="\n", file=sys.stderr)


def _exit_code(report: "Report", allow_undecided: bool) -> int:
    if report._papers and report._papers.problems:
        return 2
    if not all(each["confirmed"] for result in report.results for each in result.errata):
        return 1
    code = exit_code(each.verdict for each in report.results)
    if report.passed_over:  # a proof file that was not run may be false, so no option allows it
        return code or 3
    return 0 if allow_undecided and code == 3 else code
