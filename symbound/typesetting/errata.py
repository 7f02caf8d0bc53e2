"""An erratum: what is printed, the evidence against it, and the repair."""

from __future__ import annotations

from symbound.derivation.checking import Judged
from symbound.derivation.errata import Erratum
from symbound.derivation.evidence import Evidence
from symbound.kernel.statements import applications
from symbound.typesetting.prose import SKIP, Prose, capitalized, sentences_of, series
from symbound.typesetting.references import References, label_of
from symbound.typesetting.statements import declarations, described, introduced


def erratum(prose: Prose, references: References, result: Judged, count: int) -> str:
    """The result's erratum of this number, from 1."""
    heading, markup = result.derivation.heading, prose.markup
    declared, evidence = result.errata[count - 1]
    title = references.caption(heading)
    if not evidence.confirmed:
        title += f"; {markup.strong('not confirmed')}"
    relations = (*declared.printed.claims, *declared.printed.assumptions)
    quantities = [each for relation in relations for each in applications(relation)]
    sentences = [
        described(prose, declared.setting),
        introduced(prose, quantities, declared.meanings),
        _as_printed(prose, declared),
        _sentence(prose, declared.why),
        _evidence(prose, declared, evidence),
        f"\n{markup.strong('Repair.')} {_sentence(prose, declared.repair)}",
    ]
    if heading.name in references.included:
        sentences.append(f"See {references.to(heading)}.")
    label = label_of("err", f"{heading.name}.{count}")
    return markup.block("erratum", title, label, sentences_of(*sentences))


def _as_printed(prose: Prose, declared: Erratum) -> str:
    printed = declared.printed
    hypotheses, kinds = declarations(prose, printed.variables, printed.assumptions)
    subject = "The statement" if declared.kind == "statement" else "A step of the proof"
    lead = f"{subject}, as printed, gives"
    if hypotheses:
        lead += f", for {prose.conditions(hypotheses, ',')}"
    claim = printed.claims[0]
    shown = prose.display(claim, "," if prose.owes(claim) else ".", directives=SKIP)
    return sentences_of(kinds, lead + shown, prose.where())


def _evidence(prose: Prose, declared: Erratum, evidence: Evidence) -> str:
    if not evidence.confirmed:
        return f"{prose.markup.strong('This is not confirmed:')} {prose.words(evidence.message)}."
    known = {name: (each.value, each.op) for name, each in (evidence.instance or {}).items()}
    known |= {name: (value, "==") for name, value in (evidence.witness or {}).items()}
    named = ((declared.named(each), known[each]) for each in prose.glossary.in_order(known))
    shown = [(term, value) for term, value in named if term is not None]
    values = [prose.value(term, *value) for term, value in shown]
    text = f"It fails at {series(values)}" if values else "It fails"
    if evidence.sides:
        left, right = map(prose.decimal, evidence.sides)
        bounds = [prose.value(term, value) for term, (value, op) in shown if op != "=="]
        is_bounded = any(op != "==" for _, op in known.values())
        place = "where"
        if is_bounded:
            place = f"and with {series(bounds) or 'each quantity at its bound'}"
        text += f", {place} the sides come to ${left}$ and ${right}$"
    return text + (f": {prose.words(evidence.message)}." if evidence.message else ".")


def _sentence(prose: Prose, text: str) -> str:
    words = prose.words(text.strip())
    return capitalized(words) + ("" if words.endswith(".") or not words else ".")
