"""The thread that checks papers. Only it touches trees and terms, which threads cannot share."""

from __future__ import annotations

import os
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from threading import Condition, Event, Thread
from time import monotonic
from typing import Protocol

from symbound.elaborate.checking import check_paper
from symbound.elaborate.records import Step
from symbound.elaborate.watching import Watcher
from symbound.errors import InputError
from symbound.judging.memory import Memory
from symbound.judging.workers import Judges
from symbound.prover.cache import user_cache
from symbound.prover.pool import Cancelled, Pool
from symbound.report.findings import Finding
from symbound.server.notes import FileNotes, Note, blank_notes, lines_of, note_on, notes_on
from symbound.tex.projects import Project
from symbound.tex.sources import Place, Sources

_PAUSE = 0.2  # seconds without an edit, after which the steps are judged
_BETWEEN_REPORTS = 0.25  # seconds


class Listener(Protocol):
    """It is called from the checker's thread."""

    def progress(self, main: Path, message: str | None) -> None:
        """None at the end."""

    def found(self, main: Path, file: str, notes: FileNotes) -> None: ...

    def finished(self, main: Path, notes: Mapping[str, FileNotes]) -> None: ...


class Checker:
    def __init__(self, listener: Listener, timeout: float, jobs: int | None) -> None:
        cache = user_cache(trims=False)
        memory = Memory(cache.judgements if cache else None, is_read_only=True)
        self._listener, self._stop = listener, Event()
        self._judges = Judges(Pool(), timeout, jobs, None, memory, self._stop)
        self._changed = Condition()
        self._waiting: dict[Path, Project] = {}  # the latest comes last
        self._current: Project | None = None
        self._due = 0.0
        Thread(target=self._work, daemon=True).start()

    def request(self, project: Project, unsaved: Mapping[str, str]) -> None:
        """It goes first. A check of another paper that has to give way is taken up again later."""
        with self._changed:
            current = None if self._stop.is_set() else self._current
            if current == project and current and current.unsaved == unsaved:
                return  # as when a file is saved during its check
            if self._current:
                self._waiting.setdefault(self._current.main, self._current)
            self._waiting.pop(project.main, None)
            self._waiting[project.main] = replace(project, unsaved=unsaved)
            self._due = monotonic() + _PAUSE
            self._stop.set()
            self._changed.notify()

    def keep_only(self, mains: Collection[Path]) -> None:
        with self._changed:
            self._waiting = {main: e for main, e in self._waiting.items() if main in mains}
            if self._current and self._current.main not in mains:
                self._current = None
                self._stop.set()

    def close(self) -> None:
        with self._changed:
            self._waiting.clear()
            self._stop.set()
        self._judges.pool.close()

    def _work(self) -> None:
        while True:
            project = self._next()
            try:
                notes = self._checked(project)
                with self._changed:  # or an edit could come between the test and the report
                    self._judges.require_wanted()
                    self._current = None
                    self._listener.finished(project.main, notes)
            except Cancelled:
                pass
            self._listener.progress(project.main, None)

    def _next(self) -> Project:
        with self._changed:
            self._current = None
            while not self._waiting:
                self._changed.wait()
            self._stop.clear()
            self._current = self._waiting.popitem()[1]
            return self._current

    def _wait_for_pause(self) -> None:
        """Reading starts at once, but a formula that is half typed is not judged or reported."""
        self._stop.wait(max(self._due - monotonic(), 0))
        self._judges.require_wanted()

    def _checked(self, project: Project) -> Mapping[str, FileNotes]:
        relay = _Relay(project.main, self._listener, self._wait_for_pause)
        try:
            return notes_on(check_paper(project, self._judges, relay))
        except Cancelled:
            raise
        except InputError as error:
            self._wait_for_pause()
            return _refusal(project, str(error))
        except Exception as error:  # the next edit must still be checked
            traceback.print_exc()
            return _refusal(project, f"internal error ({type(error).__name__}: {error})")


def _refusal(project: Project, message: str) -> dict[str, FileNotes]:
    file, place = os.path.realpath(project.main), Place(project.name, 1)
    note = Note(place, 1, 1, finding=Finding("error", place, place, message))
    return {file: FileNotes(lines_of(project.unsaved.get(file, "")), [note])}


class _Relay(Watcher):
    wants_findings = True

    def __init__(self, main: Path, listener: Listener, pause: Callable[[], None]) -> None:
        self._main, self._listener, self._pause = main, listener, pause
        self._reported = 0.0

    def has_read(self) -> None:
        self._pause()

    def progress(self, doing: str, done: int, total: int) -> None:
        if monotonic() > self._reported + _BETWEEN_REPORTS:
            self._reported = monotonic()
            self._listener.progress(self._main, f"{doing} {done}/{total}")

    def found(self, step: Step, sources: Sources) -> None:
        notes = blank_notes(step.place.file, sources)
        notes.notes.append(note_on(step, sources))
        self._listener.found(self._main, os.path.realpath(step.place.file), notes)
