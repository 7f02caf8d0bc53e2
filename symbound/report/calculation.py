"""The steps of a proof as a calculation: each link, and beneath it what it needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from symbound.derivation.checking import Judged
from symbound.derivation.records import ProofStep
from symbound.derivation.spelling import spell
from symbound.judging.records import Role, Trial, Verdict
from symbound.kernel.statements import Relation, terms_of
from symbound.kernel.terms import Term, subterms
from symbound.report.judgements import judgement_lines
from symbound.report.rows import Row, listed
from symbound.report.tables import counted
from symbound.syntax.printer import show_relations

_LONG = 36  # characters, from which a part that recurs gets a name
_NAMED = ("log", "sqrt", "exp", "Min", "Max")


def proof_rows(result: Judged) -> list[Row]:
    """Routine steps are folded into the link that they serve. JSON lists them all."""
    rows: list[Row] = []
    routine: list[ProofStep] = []
    latest: Term | None = None
    for step in result.steps:
        if step.role in (Role.SIDE, Role.DETAIL) and step.verdict is Verdict.PROVED:
            routine.append(step)
            continue
        if step.role is Role.LINK and step.claim.left is not latest:
            rows.append(Row("", spell(step.claim.left)))
        rows += _step(step)
        if step.role is Role.LINK:
            rows += _needed(routine)
            latest, routine = step.claim.right, []
    for step in routine:
        rows += _step(step)
    if not result.verdict.is_failure:  # a failed step is left as it can be copied
        rows = _abbreviated(rows, result)
    if rows and not rows[0].label:
        return [replace(rows[0], label="proof"), *rows[1:]]
    return [Row("proof"), *rows]


def _step(step: ProofStep) -> Iterator[Row]:
    judgement, text = step.judgement, step.reads
    if step.role is Role.LINK:
        is_same = step.claim.left is step.claim.right
        text = f"{step.claim.op} {'the same, as stated' if is_same else spell(step.claim.right)}"
    if step.scope:
        text += f"  for {show_relations(step.scope)}"
    yield Row(f"{step.place.line:>4} {step.verdict}", text)
    for remark in filter(
        None, (step.reason, judgement.slack, judgement.trial and _tried(judgement.trial))
    ):
        yield Row("", f"   {remark}", is_aside=True)
    if step.verdict.is_failure:
        yield from (Row(f"    {label}", detail) for label, detail in judgement_lines(judgement))


def _tried(trial: Trial) -> str:
    text = f"tried on {counted(trial.cases, 'case')}" + (trial.method and f": {trial.method}")
    ratio = trial.largest_ratio
    return text if ratio is None else f"{text}; the largest ratio of the sides is {ratio:.4g}"


def _needed(routine: Sequence[ProofStep]) -> Iterator[Row]:
    routine = [e for e in routine if not _is_trivial(e.claim)]
    short = [e for e in routine if e.role is Role.SIDE and len(e.reads) <= 2 * _LONG]
    parts = list(dict.fromkeys(each.reads for each in short))
    if rest := len(routine) - len(short):
        parts.append(counted(rest, "further step" if short else "step"))
    if parts:
        yield Row("", f"   proved for it: {', '.join(parts)}", is_aside=True)


def _is_trivial(claim: Relation) -> bool:
    """Such as `1 > 0` or `L <= L`, but not an equation, which says that its sides have a value."""
    is_repeat = claim.left is claim.right and claim.op != "=="
    return is_repeat or claim.left.op == claim.right.op == "number"


def _abbreviated(rows: list[Row], result: Judged) -> list[Row]:
    terms = subterms(*terms_of(*(each.claim for each in result.steps)))
    parts = {spell(each) for each in terms if each.op in _NAMED}
    names = (name for n in count(1) if (name := f"A{n}") not in result.derivation.declared)
    defined = []
    for part in sorted(parts, key=lambda each: (-len(each), each)):
        if len(part) >= _LONG and sum(row.text.count(part) for row in rows) > 1:
            defined.append(f"{(name := next(names))} = {part}")
            rows = [replace(row, text=row.text.replace(part, name)) for row in rows]
    return [*rows, *listed("  where", defined)]
