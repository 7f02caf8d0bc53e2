"""The steps of a proof as a calculation: each link, and beneath it what it needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from symbound.derivation.checking import FAILURES, Judged, JudgedStep
from symbound.derivation.spelling import spell
from symbound.kernel.statements import Relation, terms_of
from symbound.kernel.terms import Term, subterms
from symbound.report.derivation_data import reads
from symbound.report.derivation_rows import LABEL_WIDTH, Row, counted, listed
from symbound.report.judgements import judgement_lines
from symbound.report.summary import summary
from symbound.syntax.printer import show_relations

_LONG = 36  # characters, from which a part that recurs gets a name
_NAMED = ("log", "sqrt", "exp", "Min", "Max")


def proof_rows(result: Judged) -> list[Row]:
    """Routine steps are folded into the link that they serve. JSON lists them all."""
    rows: list[Row] = []
    routine: list[JudgedStep] = []
    latest: Term | None = None
    for judged in result.steps:
        step = judged.step
        if step.role in ("side", "detail") and judged.verdict == "proved":
            routine.append(judged)
            continue
        if step.role == "link" and step.claim.left is not latest:
            rows.append(Row("", spell(step.claim.left)))
        rows += _step(judged)
        if step.role == "link":
            rows += _needed(routine)
            latest, routine = step.claim.right, []
    for judged in routine:
        rows += _step(judged)
    if result.verdict not in FAILURES:  # a failed step is left as it can be copied
        rows = _abbreviated(rows, result)
    if rows and not rows[0].label:
        return [replace(rows[0], label="proof"), *rows[1:]]
    return [Row("proof"), *rows]


def _step(judged: JudgedStep) -> Iterator[Row]:
    step, text = judged.step, reads(judged)
    if step.role == "link":
        is_same = step.claim.left is step.claim.right
        text = f"{step.claim.op} {'the same, as stated' if is_same else spell(step.claim.right)}"
    if step.scope:
        text += f"  for {show_relations(step.scope)}"
    yield Row(f"{step.place.line:>4} {judged.verdict}", text)
    for remark in filter(None, (step.reason, judged.slack, _trial(judged))):
        yield Row("", f"   {remark}", is_aside=True)
    if judged.verdict in FAILURES:
        yield from _objection(judged)


def _trial(judged: JudgedStep) -> str:
    if (trial := judged.trial) is None:
        return ""
    text = f"tried on {counted(trial.cases, 'case')}" + (trial.method and f": {trial.method}")
    ratio = trial.largest_ratio
    return text if ratio is None else f"{text}; the largest ratio of the sides is {ratio:.4g}"


def _objection(judged: JudgedStep) -> Iterator[Row]:
    if judged.outcome and judged.step.role != "hypotheses":
        for label, detail in summary(judged.outcome)[1:]:
            if label not in ("assuming", "integers"):
                yield Row(f"     {label}"[: LABEL_WIDTH + 1], detail)
    if judged.judgement and judged.judgement.is_flagged:
        for label, detail in judgement_lines(judged.judgement):
            yield Row(f"     {label}"[: LABEL_WIDTH + 1], detail)
    if judged.trial and judged.trial.counterexample:
        values = judged.trial.counterexample.items()
        yield from listed("     at", [f"{name} = {value}" for name, value in values])
    if judged.correction:
        yield Row("     repair", str(judged.correction))
    if judged.message:
        yield Row("     note", judged.message)


def _needed(routine: Sequence[JudgedStep]) -> Iterator[Row]:
    routine = [e for e in routine if not _is_trivial(e.step.claim)]
    short = [e for e in routine if e.step.role == "side" and len(reads(e)) <= 2 * _LONG]
    parts = list(dict.fromkeys(map(reads, short)))
    if rest := len(routine) - len(short):
        parts.append(counted(rest, "further step" if short else "step"))
    if parts:
        yield Row("", f"   proved for it: {', '.join(parts)}", is_aside=True)


def _is_trivial(claim: Relation) -> bool:
    """Such as `1 > 0` or `L <= L`, but not an equation, which says that its sides have a value."""
    is_repeat = claim.left is claim.right and claim.op != "=="
    return is_repeat or claim.left.op == claim.right.op == "number"


def _abbreviated(rows: list[Row], result: Judged) -> list[Row]:
    terms = subterms(*terms_of(*(each.step.claim for each in result.steps)))
    parts = {spell(each) for each in terms if each.op in _NAMED}
    names = (name for n in count(1) if (name := f"A{n}") not in result.derivation.declared)
    defined = []
    for part in sorted(parts, key=lambda each: (-len(each), each)):
        if len(part) >= _LONG and sum(row.text.count(part) for row in rows) > 1:
            defined.append(f"{(name := next(names))} = {part}")
            rows = [replace(row, text=row.text.replace(part, name)) for row in rows]
    return [*rows, *listed("  where", defined)]
