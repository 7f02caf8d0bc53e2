"""The order in which a paper's steps are judged.

Each step has earlier ones among its premises, and yet they are judged side by side. So the work
goes in passes. The first looks for proofs. The second looks for counterexamples to the rest,
knowing which premises are proved. Whatever turns out to rest on a false step is judged again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from symbound.elaborate.records import Step
from symbound.judging.records import UNCHECKED, Judgement, Obligation, Origin, Verdict
from symbound.judging.tasks import diagnose, prove
from symbound.judging.workers import Task
from symbound.kernel.typed.logic import consequences, requirements
from symbound.language.trees import subtrees

Run = Callable[[Task, Sequence[Obligation]], Iterator[Judgement]]
_MOST_ROUNDS, _NEARBY_STEPS, _LINES_OF_A_CHAIN = 3, 40, 4


def judge_steps(steps: Sequence[Step], chosen: Sequence[Step], run: Run) -> None:
    waiting, done = [each for each in chosen if each.obligation], set[Step]()
    for step in waiting:
        step.judgement = UNCHECKED
    for _ in range(_MOST_ROUNDS):
        _judge(prove, waiting, steps, run)
        done.update(waiting)
        while reasons := _reasons_needed(waiting, steps, done):
            _judge(prove, reasons, steps, run)
            done.update(reasons)
            waiting = [*waiting, *reasons]
        _judge(diagnose, [e for e in waiting if e.judgement.is_open and e.is_listed], steps, run)
        waiting = [
            e for e in steps if e in done and any(u.judgement.is_flagged for u in used_by(e, steps))
        ]
        for step in waiting:
            step.followed_a_false_step |= step.verdict is Verdict.PROVED
            step.judgement = Judgement(message="it rests on a step that is false")
    _judge(diagnose, [e for e in chosen if _repair_may_rest_on_a_false_step(e, steps)], steps, run)
    for step in [each for each in chosen if _rests_on_itself(each, steps)]:
        step.judgement = Judgement(message="its proof rests on a result that is proved from it")


def _rests_on_itself(step: Step, steps: Sequence[Step]) -> bool:
    """Only a theorem uses later steps, so each circle goes through one."""
    later = (each for each in used_by(step, steps) if each.number > step.number)
    return step.verdict is Verdict.PROVED and any(step in beneath(e, steps) for e in later)


def _repair_may_rest_on_a_false_step(step: Step, steps: Sequence[Step]) -> bool:
    """A repair is found under all the premises, and not only those that the verdict needed."""
    if step.obligation is None or not (step.judgement.edit or step.judgement.hypothesis):
        return False
    earlier = (each.step for each in step.obligation.premises if each.step is not None)
    return any(steps[each].judgement.is_flagged for each in earlier)


def _judge(task: Task, chosen: Sequence[Step], steps: Sequence[Step], run: Run) -> None:
    settled = _settled(steps)
    obligations = [_as_it_stands(each, steps, settled) for each in chosen]
    for step, judgement in zip(chosen, run(task, obligations) if chosen else (), strict=True):
        step.judgement = _as_repetition(judgement.after(step.judgement), step)


def _reasons_needed(judged: Sequence[Step], steps: Sequence[Step], done: set[Step]) -> list[Step]:
    """Reasons in passing that a proof used; and those on letters alone, which may hide an error."""
    found = {each for step in judged for each in used_by(step, steps)}
    for step in (each for each in judged if each.judgement.is_open and each.is_listed):
        premises = step.obligation.premises if step.obligation else ()
        earlier = (steps[each.step] for each in premises if each.step is not None)
        found.update(each for each in earlier if not each.is_listed and _is_explicit(each))
    return sorted((e for e in found - done if e.obligation), key=lambda each: each.number)


def _is_explicit(step: Step) -> bool:
    parts = subtrees(step.claim) if step.claim else ()
    return all(each.op not in ("member", "call", "notation", "in") for each in parts)


def used_by(step: Step, steps: Sequence[Step]) -> list[Step]:
    return [steps[each.step] for each in step.judgement.uses if each.step is not None]


def beneath(step: Step, steps: Sequence[Step]) -> set[Step]:
    """The step, and all that its proof rests on."""
    found, pending = set(), [step]
    while pending:
        if (each := pending.pop()) not in found:
            found.add(each)
            pending += used_by(each, steps) if each.verdict is Verdict.PROVED else []
    return found


def _settled(steps: Sequence[Step]) -> set[int]:
    """The steps that follow from hypotheses alone."""
    found: set[int] = set()
    for step in [*steps, *steps]:  # twice, since a theorem comes before its proof
        earlier = (each.number in found for each in used_by(step, steps))
        if step.verdict is Verdict.PROVED and all(earlier):
            found.add(step.number)
    return found


def _as_it_stands(step: Step, steps: Sequence[Step], settled: set[int]) -> Obligation:
    """Without the premises that are false."""
    assert step.obligation is not None
    obligation = step.obligation.after(step.judgement)
    false = [
        e for e in obligation.premises if e.step is not None and steps[e.step].judgement.is_flagged
    ]
    premises = (replace(e, is_proved=e.step in settled) for e in obligation.without(false).premises)
    unseen = (steps[each] for each in step.unseen if each not in settled)
    names = (each.claim.names for each in unseen if each.claim and not each.judgement.is_flagged)
    if false and step.followed_a_false_step:
        doubt = f"it rests on {false[0].place}, which is false"
        obligation = replace(obligation, doubt=doubt, is_excused=True)
    return replace(
        obligation,
        premises=tuple(premises),
        unclear=obligation.unclear.union(*names),
        strangers=_strangers(step, obligation, steps),
    )


def _strangers(step: Step, obligation: Obligation, steps: Sequence[Step]) -> frozenset[str]:
    """Its symbols that are not introduced, and that no step outside its own chain has."""
    introduced = obligation.described.union(*(each.names for each in obligation.hypotheses))
    found = obligation.claim.names - introduced
    for other in steps[max(step.number - _NEARBY_STEPS, 0) : step.number + _NEARBY_STEPS]:
        is_near = abs(other.place.line - step.place.line) <= _LINES_OF_A_CHAIN
        if found and other.claim and (other.is_inline or not is_near):
            found -= other.claim.names
    return found


def _as_repetition(judgement: Judgement, step: Step) -> Judgement:
    """To repeat a directive proves nothing."""
    given = [each for each in judgement.uses if each.origin is not Origin.INFERRED]
    if judgement.verdict is not Verdict.PROVED or len(given) != 1 or step.claim is None:
        return judgement
    said = {frozenset(each.args) for each in consequences(given[0].formula)}
    is_repeated = all(frozenset(each.args) in said for each in requirements(step.claim))
    if is_repeated and given[0].origin is Origin.DIRECTIVE:
        return replace(judgement, verdict=Verdict.ASSUMED, uses=tuple(given))
    return judgement
