"""One checked result in full, as a referee would report on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from symbound.derivation.checking import Judged
from symbound.derivation.errata import Erratum
from symbound.derivation.evidence import Evidence
from symbound.derivation.places import short_place
from symbound.derivation.records import Derivation
from symbound.derivation.spelling import spell, spell_sentence
from symbound.kernel.statements import Relation
from symbound.report.calculation import proof_rows
from symbound.report.derivation_data import integers, meanings, trace
from symbound.report.derivation_overview import label_of
from symbound.report.rows import Row, listed

_PRINTED = {
    "holds": "holds",
    "gap": "gap: a step of the printed proof fails. What follows is about the repair",
    "false": "false. The verdict and the proof are those of the repair",
    "unknown": "unknown: what the file says of the printed statement is not borne out",
}


def in_full(result: Judged) -> Iterator[Row]:
    derivation, heading = result.derivation, result.derivation.heading
    source = f" ({heading.source.authors})" if heading.source else ""
    yield Row(label_of(result), f"{heading.name}: {heading.title}{source}", is_heading=True)
    yield Row("  in", short_place(heading.place))
    tally = Counter(each.verdict for each in result.steps)
    yield Row("  steps", ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))
    if result.printed:
        yield Row("  printed", _PRINTED[result.printed])
    sections = [
        _statement(derivation),
        *(_erratum(*each) for each in result.errata),
        _proof(result),
        _trusted(derivation),
    ]
    for section in map(list, sections):
        yield from (Row(), *section) if section else ()


def _statement(derivation: Derivation) -> Iterator[Row]:
    yield Row("statement", spell(derivation.conclusion.claim))
    if (failure := derivation.failure) is not None:
        text = f"({spell(failure)})" if failure.op in ("add", "neg") else spell(failure)
        yield Row("  holding", f"with probability at least 1 - {text}")
    if derivation.general:
        yield Row("  for all", ", ".join(each.name for each in derivation.general))
    yield from listed("  assuming", _assumptions(derivation))
    yield from _where(meanings(derivation))
    yield from listed("  supposing", [str(each) for each in derivation.suppositions])
    yield from listed("  formulas", [spell_sentence(each) for each in derivation.formulas])


def _where(quantities: Mapping[str, str | None]) -> Iterator[Row]:
    return listed("  where", [f"{name} is {text}" for name, text in quantities.items() if text])


def _assumptions(derivation: Derivation) -> list[str]:
    signs: dict[str, list[str]] = {}
    for sign in derivation.signs:
        relation = sign if isinstance(sign, Relation) else sign.conclusion
        signs.setdefault(f" {relation.op} 0", []).append(relation.left.name)
    general = [each for each in derivation.hypotheses if not isinstance(each, Relation)]
    parts = [", ".join(spell(each) for each in derivation.hypotheses if each not in general)]
    parts += [", ".join(sorted(names)) + comparison for comparison, names in signs.items()]
    if whole := integers(derivation):
        parts.append(f"integer {', '.join(whole)}")
    lines = [*(spell(each)[1:-1] for each in general), "; ".join(filter(None, parts))]
    return list(filter(None, lines))


def _erratum(erratum: Erratum, evidence: Evidence) -> Iterator[Row]:
    fault = "the statement is false" if erratum.kind == "statement" else "a step fails"
    label = "confirmed" if evidence.confirmed else "unconfirmed"
    yield Row(label, f"Erratum: {fault}", is_heading=True)
    yield Row("  in", short_place(erratum.place))
    printed = erratum.printed
    yield Row("  printed", spell(printed.claims[0]))
    whole = [f"integer {each.name}" for each in printed.variables if each.op == "integer"]
    if conditions := [*map(spell, printed.assumptions), *whole]:
        yield Row("  assuming", ", ".join(conditions))
    yield from _where(erratum.meanings)
    yield from listed("  supposing", [spell_sentence(each) for each in erratum.setting])
    yield Row("  because", erratum.why)
    values = [f"{name} = {spell(value)}" for name, value in (evidence.witness or {}).items()]
    for name, each in (evidence.instance or {}).items():
        if (named := erratum.named(name)) is not None:
            values.append(
                f"{spell(named)} {each.op.replace('==', '=')} {_short(spell(each.value))}"
            )
    if values:
        yield Row("  witness" if evidence.witness else "  instance", ", ".join(values))
    if evidence.sides:
        relation = f" {erratum.printed.claims[0].op} ".join(evidence.sides)
        yield Row("  there", f"it reads {relation}")
    if evidence.message:
        yield Row("  note", evidence.message)
    yield Row("  repair", erratum.repair)


def _short(value: str) -> str:
    """An exact value can have thousands of digits. JSON has them all."""
    return value if len(value) <= 40 else f"(exact, in {len(value)} characters)"


def _proof(result: Judged) -> Iterator[Row]:
    yield from proof_rows(result)
    if len(result.constants) > 1:
        yield Row("  constants", trace(result.constants))
        owners = dict.fromkeys(each.result for each in result.constants)
        yield Row("", f"through {', '.join(owners)}", is_aside=True)


def _trusted(derivation: Derivation) -> Iterator[Row]:
    if derivation.citations:
        yield Row("on trust", "what the kernel has not proved", is_aside=True)
    for fact in derivation.citations:
        is_quoted = fact.trust == "cited" and fact.source
        source = f": {fact.source}; {fact.comparison}" if is_quoted else ""
        if fact.trust == "assumed":
            source = ": it is proved, of formulas that are taken to describe this setting"
        yield Row(f"  {fact.trust}", f"{fact.name}{source}")
        for premise in derivation.vouched_for:
            if premise.owner == fact.name:
                yield Row("", f"  if {premise}", is_aside=True)
    named = {each.name for each in derivation.citations}
    others = [
        f"{each}  [{each.owner}]" for each in derivation.vouched_for if each.owner not in named
    ]
    yield from listed("  premises", others)
