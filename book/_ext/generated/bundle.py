"""The bundled results and the library, checked once for each build, and grouped by file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from sphinx.errors import ExtensionError

from symbound.derivation.checking import Judged, judge
from symbound.derivation.files import bundled, theorems_in
from symbound.report.derivation_overview import failure_lines
from symbound.report.styled import unstyled
from symbound.typesetting.pages import book_writers
from symbound.typesetting.references import label_of
from symbound.typesetting.results import Writer

_SECONDS_FOR_A_STEP = 30  # above the default, for a busy machine


@dataclass(frozen=True)
class Result:
    judged: Judged
    writer: Writer

    @property
    def name(self) -> str:
        return self.judged.derivation.heading.name

    @property
    def title(self) -> str:
        return self.judged.derivation.heading.title

    @property
    def errata_label(self) -> str:
        return label_of("errata", self.name)

    def link(self, words: str) -> str:
        return f"{{prf:ref}}`{words} <{label_of('thm', self.name)}>`"

    def link_to_errata(self) -> str:
        noun = "errata" if self.judged.errata[1:] else "erratum"
        return f"{{ref}}`{noun} <{self.errata_label}>`"


@dataclass(frozen=True)
class ProofFile:
    path: Path
    results: tuple[Result, ...]

    @property
    def folder(self) -> str:
        return self.path.parent.name

    @property
    def name(self) -> str:
        return f"{self.folder}/{self.path.stem}"


@cache
def checked_bundle() -> list[ProofFile]:
    theorems = {each.name: each for each in theorems_in([*bundled().values(), "library"])}
    results = judge(list(theorems.values()), _SECONDS_FOR_A_STEP)
    if faults := unstyled(failure_lines(results)):
        raise ExtensionError(f"the bundled results do not pass their check:\n{faults}")
    writers = book_writers({theorems[each.derivation.heading.name]: each for each in results})
    files: dict[str, list[Result]] = {}
    for each in sorted(results, key=lambda each: each.derivation.heading.place.line):
        heading = each.derivation.heading
        files.setdefault(heading.place.file, []).append(Result(each, writers[heading.name]))
    return [ProofFile(Path(path), tuple(files[path])) for path in sorted(files)]


def files_by_page(
    files: Sequence[ProofFile], patterns: Mapping[str, Sequence[str]]
) -> dict[str, list[ProofFile]]:
    """A file goes to the first pattern that it matches, or else to the last page."""
    unplaced = list(files)
    pages: dict[str, list[ProofFile]] = {page: [] for page in patterns}
    for page, placed in pages.items():
        for pattern in patterns[page]:
            if not (matches := [each for each in unplaced if fnmatch(each.name, pattern)]):
                raise ExtensionError(f"derivation_pages: no proof file is left for {pattern}")
            placed += matches
            unplaced = [each for each in unplaced if each not in matches]
    pages[list(pages)[-1]] += unplaced
    return pages
