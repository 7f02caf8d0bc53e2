"""Findings for CI services: GitHub's workflow commands, and SARIF 2.1.0."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from symbound import __version__
from symbound.errors import printable
from symbound.report.findings import Finding, change
from symbound.tex.sources import Place

_RULES = {
    "refuted": "A step is false, at a point that the kernel has confirmed.",
    "undefined": "A side of a step has no value at a point that meets its premises.",
    "vacuous": "The assumptions of a step contradict each other.",
    "suspect": "A step fails under all that was read of the paper, and a small edit mends it.",
    "failed": "A step of a proof file failed its check.",
    "unconfirmed": "An erratum that a proof file declares was not confirmed.",
    "error": "A directive or an input was refused.",
    "warning": "A part of the source could not be followed.",
}
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def github(findings: Sequence[Finding], summaries: Sequence[str]) -> str:
    """The summaries are notices too, since a plain line with a user's text might be a command."""
    notices = (f"::notice title=symbound::{_escaped(each)}" for each in summaries)
    return "\n".join([*map(_command, findings), *notices])


def _command(finding: Finding) -> str:
    start, end = finding.start, finding.end
    properties = {"file": _relative(start.file), "line": start.line, "endLine": end.line}
    if start.line == end.line and start.column < end.column:
        properties |= {"col": start.column, "endColumn": end.column - 1}
    properties["title"] = f"symbound: {finding.code}"
    listed = (f"{k}={printable(str(v)).translate(_IN_PROPERTY)}" for k, v in properties.items())
    level = "notice" if finding.level == "note" else finding.level
    return f"::{level} {','.join(listed)}::{_escaped(finding.text)}"


def _escaped(text: str) -> str:
    return "\n".join(map(printable, text.split("\n"))).translate(_IN_MESSAGE)


def sarif(findings: Sequence[Finding]) -> dict[str, Any]:
    rules = [{"id": code, "shortDescription": {"text": text}} for code, text in _RULES.items()]
    run = {
        "tool": {"driver": {"name": "symbound", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(each) for each in findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _result(finding: Finding) -> dict[str, Any]:
    artifact = {"uri": _uri(finding.start.file)}
    is_whole_line = finding.start == finding.end
    region = {"startLine": finding.start.line}
    region = region if is_whole_line else _region(finding.start, finding.end)
    result: dict[str, Any] = {
        "ruleId": "suspect" if finding.dismissal else str(finding.code),
        "level": finding.level,
        "message": {"text": _plain(finding.text)},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
    }
    if finding.dismissal:
        result["suppressions"] = [{"kind": "inSource", "justification": finding.dismissal}]
    if fix := finding.fix:
        edit = {"deletedRegion": _region(fix.start, fix.end), "insertedContent": {"text": fix.new}}
        changes = [{"artifactLocation": {"uri": _uri(fix.start.file)}, "replacements": [edit]}]
        result["fixes"] = [
            {"description": {"text": _plain(change(fix))}, "artifactChanges": changes}
        ]
    return result


def _plain(text: str) -> str:
    """In a SARIF message, `[a](b)` would be a link."""
    return text.replace("](", "] (")


def _region(start: Place, end: Place) -> dict[str, int]:
    return {
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    }


def _relative(file: str) -> str:
    """Services match files by their path from the repository's root, where CI runs."""
    path = Path(file)
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


def _uri(file: str) -> str:
    path = Path(_relative(file))
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
