"""Checked results on one screen: a line for each, and whatever failed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from symbound.derivation.checking import Judged
from symbound.derivation.places import short_place
from symbound.derivation.records import ProofStep
from symbound.derivation.spelling import spell
from symbound.judging.records import Role, Verdict
from symbound.report.derivation_data import trace
from symbound.report.findings import Finding, explanation, headline
from symbound.report.rows import Row, listed
from symbound.report.styled import Styled, heading, indented
from symbound.report.tables import counted

_COUNTED = (Verdict.PROVED, Verdict.TESTED, Verdict.CITED)


def overview(results: Sequence[Judged]) -> Iterator[Row]:
    """Where there are a paper's results, those that only support them share a line."""
    papers = {_paper(each) for each in results if each.printed}
    shown = [e for e in results if e.printed or not e.is_sound or _paper(e) not in papers]
    width = max(len("result"), *(len(each.derivation.heading.name) for each in shown))

    def columns(name: str, printed: str, counts: Sequence[object]) -> str:
        status = f"  {printed:<7}" if papers else ""
        return f"{name:<{width}}{status}{''.join(f'{n:>7}' for n in counts)}"

    header = columns("result", "printed", _COUNTED)
    yield Row("verdict", header, is_aside=True)
    for each in shown:
        tally = Counter(step.verdict for step in each.steps)
        counts = [tally[verdict] or "-" for verdict in _COUNTED]
        yield Row(label_of(each), columns(each.derivation.heading.name, each.printed or "", counts))
        if errata := each.derivation.errata:
            yield Row("", f"  repair: {errata[0].repair}", is_aside=True)
    yield Row()
    yield from listed("constants", _routes(results))
    yield from _totals(results, len(results) - len(shown))


def label_of(result: Judged) -> str:
    """A result that only takes its conclusion on trust is not called derived."""
    trust = result.derivation.trust
    return trust if trust and result.verdict == "derived" else result.verdict


def failures(results: Sequence[Judged]) -> list[Finding]:
    """Each is about a whole line. Steps that only rest on these are left out."""
    found = []
    for result in results:
        found += [
            _failure(e) for e in result.steps if e.verdict.is_failure and not e.is_consequence
        ]
        for erratum, evidence in result.errata:
            if not evidence.confirmed:
                place, details = erratum.place, (("erratum", spell(erratum.printed.claims[0])),)
                found.append(Finding("unconfirmed", place, place, evidence.message, details))
    return list(dict.fromkeys(found))


def failure_lines(results: Sequence[Judged]) -> Iterator[Styled]:
    for each in failures(results):
        yield heading(short_place(each.start), each.code, each.message)
        yield from indented(each.details)


def _failure(step: ProofStep) -> Finding:
    owed = f"  ({step.reason})" if step.role is Role.SIDE else ""
    label = "assuming" if step.role is Role.HYPOTHESES else "step"
    details = [(label, step.reads + owed), *explanation(step)]
    if step.judgement.message and step.judgement.message not in headline(step):
        details.append(("note", step.judgement.message))
    return Finding(step.verdict, step.place, step.place, headline(step), tuple(details))


def _paper(result: Judged) -> str:
    return result.derivation.heading.name.partition(".")[0]


def _routes(results: Sequence[Judged]) -> list[str]:
    """The longest traces of a constant through an integral, along a paper's own results."""
    supporting = {each.derivation.heading.name for each in results if not each.printed}
    routes = dict.fromkeys(
        each.constants
        for each in results
        if any(len(constant.factors) > 1 for constant in each.constants)
        if supporting.isdisjoint(constant.result for constant in each.constants)
    )
    return [
        f"{trace(route)}  in {route[-1].result}"
        for route in routes
        if not any(other != route and other[: len(route)] == route for other in routes)
    ]


def _totals(results: Sequence[Judged], supporting: int) -> Iterator[Row]:
    if errata := [evidence.confirmed for each in results for _, evidence in each.errata]:
        yield Row(
            "errata", f"{sum(errata)} of {len(errata)} confirmed; verdicts are of the repairs"
        )
    facts = {fact for each in results for fact in each.derivation.citations}
    if tally := Counter(each.trust for each in facts):
        parts = (counted(tally[trust], f"{trust} fact") for trust in sorted(tally))
        yield Row("on trust", ", ".join(parts))
    rest = f", with {counted(supporting, 'supporting result')}" if supporting else ""
    yield Row("more", f"symbound check NAME opens one result, and --full all{rest}", is_aside=True)
