"""Check a paper: read it, have its steps judged, and give its theorems their verdicts."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from symbound.elaborate.fixes import fix_for
from symbound.elaborate.passes import beneath, judge_steps, used_by
from symbound.elaborate.reading import Reading
from symbound.elaborate.records import Paper, Step, Theorem, reliance
from symbound.elaborate.selection import Selection
from symbound.elaborate.watching import WatchedJudges, Watcher
from symbound.judging.records import Judgement, Verdict
from symbound.judging.workers import Judges
from symbound.tex.projects import Project

_MOST_MENDED = 20  # a paper with more false steps than this needs its author first


@contextmanager
def _without_collection() -> Iterator[None]:
    """A check keeps nearly all that it makes, so looking for garbage meanwhile is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collection()
def check_paper(
    project: Project, judges: Judges, watcher: Watcher, only: Selection | None = None
) -> Paper:
    """On Ctrl-C, the steps that have no verdict yet are left unknown."""

    def progress(done: int, total: int) -> None:
        judges.require_wanted()
        watcher.progress("Reading", done, total)

    judges.get_ready()
    reading = Reading(project, progress)
    watcher.has_read()
    chosen = [each for each in reading.steps if each.is_listed]
    chosen = only.among(chosen, reading.theorems, reading.sources.names) if only else chosen
    is_interrupted = False
    try:
        judge_steps(reading.steps, chosen, WatchedJudges(judges, reading, watcher).judged)
        false = [each for each in chosen if each.judgement.witness is not None][:_MOST_MENDED]
        for step, mended in zip(false, judges.mended([e.judgement for e in false]), strict=True):
            step.judgement = mended
        add_fixes(reading, chosen)
    except KeyboardInterrupt:
        is_interrupted = True
        for step in reading.steps:
            if any(each.verdict.is_false for each in used_by(step, reading.steps)):
                step.judgement = Judgement(message="it rests on a step that is false")
    return concluded(project.name, reading, chosen, is_interrupted=is_interrupted)


def add_fixes(reading: Reading, steps: Sequence[Step]) -> None:
    for step in steps:
        if repair := step.judgement.best_repair:
            step.fix = fix_for(reading, step, repair.before, repair.claim)


def concluded(
    name: str, reading: Reading, chosen: Sequence[Step], *, is_interrupted: bool = False
) -> Paper:
    steps = reading.steps
    reasons = {
        e
        for step in chosen
        for e in beneath(step, steps)
        if not e.is_listed and e.verdict is not Verdict.PROVED
    }
    listed = sorted({*chosen, *reasons}, key=lambda each: each.number)
    is_whole = len(chosen) == sum(each.is_listed for each in steps)
    theorems = [e for e in reading.theorems if is_whole or not {*listed}.isdisjoint(e.conclusions)]
    for theorem in theorems:
        theorem.verdict = _verdict_of(theorem, steps)
    return Paper(
        name,
        tuple(listed),
        tuple(theorems),
        tuple(reading.problems),
        reading.displays,
        reading.skipped,
        reading.sources,
        is_interrupted,
    )


def _verdict_of(theorem: Theorem, steps: Sequence[Step]) -> Verdict:
    """Proved only if each conclusion follows, and nothing beneath it is undecided or circular."""
    own = {each.verdict for each in theorem.conclusions}
    if worst := next((each for each in Verdict if each.is_false and each in own), None):
        return worst
    below = {e for each in theorem.conclusions for e in beneath(each, steps)}
    is_circular = any(each in beneath(e, steps) for each in below for e in used_by(each, steps))
    is_open = any(each.verdict.is_undecided or each.verdict.is_false for each in below)
    if not below or is_open or is_circular or not theorem.is_understood:
        return Verdict.UNKNOWN
    return Verdict.DERIVED if any(map(reliance, below)) else Verdict.PROVED
