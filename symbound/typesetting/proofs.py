"""A proof as chains of lettered steps, each followed by its reason and marked unless proved."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from string import ascii_lowercase

from symbound.derivation.checking import Judged
from symbound.derivation.records import ProofStep
from symbound.derivation.suppositions import stated_quantities
from symbound.judging.records import Role
from symbound.kernel.statements import applications
from symbound.typesetting import directives
from symbound.typesetting.formulas import Link, Run, runs_of
from symbound.typesetting.prose import Prose, sentences_of
from symbound.typesetting.reasons import Line, Reasons
from symbound.typesetting.references import References
from symbound.typesetting.statements import VERDICT_WORDS, introduced


def proof(prose: Prose, references: References, result: Judged) -> str:
    derivation = result.derivation
    stated = {q.name for q in stated_quantities(derivation)}
    lines, left_over = _lines(result)
    displays = list(_displays(lines))
    shown = (line.step for display in displays for line in display)
    letters = {step: _letter(count) for count, step in enumerate(shown)}
    reasons = Reasons(prose, references, result, letters)
    met = applications(*(each.step.claim for each in lines))
    new = (each for each in met if each.name not in stated)
    sentences = [introduced(prose, new, derivation.meanings)]
    for before, display in pairwise([[], *displays]):
        sentences += _display(prose, result, display, letters, _lead(before, display))
        sentences += reasons.sentences(display)
    if rest := reasons.side_conditions(left_over):
        sentences.append(f"The conclusion also needs {rest}.")
    if any(each.verdict == "vacuous" and each.role is Role.HYPOTHESES for each in result.steps):
        sentences.append(prose.markup.strong("The hypotheses contradict each other."))
    if any(each.step.verdict == "proved" for each in lines):
        sentences.append("All steps and side conditions without a mark are machine-checked.")
    return prose.markup.proof(sentences_of(*sentences, prose.where("Here")))


def _lead(before: list[Line], display: list[Line]) -> str:
    if not _is_link(display[0]):
        return "We also use" if before else "We use"
    if not before:
        return "We have"
    return "Next," if _is_link(before[0]) else "We obtain"


def _display(
    prose: Prose, result: Judged, lines: list[Line], letters: Mapping[ProofStep, str], lead: str
) -> list[str]:
    first, runs = lines[0].step, list[Run]()
    for line in lines:
        claim, directive = line.step.claim, directives.for_step(result, line.step)
        link = Link(claim.op, claim.right, letters[line.step] + _mark(line), directive)
        if runs and _is_link(line):
            runs[-1] = Run(runs[-1].first, (*runs[-1].links, link))
        else:
            runs.append(Run(claim.left, (link,)))
    if first.scope:
        lead = f"For {prose.conditions(runs_of(first.scope), ',')}"
    notes = directives.for_chain(prose, result, [each.step for each in lines])
    owed = [prose.owes(each) for each in runs]
    shown = prose.displays(runs, "," if any(owed) else ".", notes)
    return [lead + shown, prose.where(checked=directives.is_self_contained(result))]


def _lines(result: Judged) -> tuple[list[Line], tuple[ProofStep, ...]]:
    lines: list[Line] = []
    support: list[ProofStep] = []
    steps = [each for each in result.steps if each.role is not Role.HYPOTHESES]
    has_link = False
    for step in steps:
        if step.verdict != "proved" and step.role is not Role.LINK:
            lines.append(Line(step))
        elif step.role is not Role.LINK:
            support.append(step)
        elif not (has_link and step.verdict == "proved" and step.claim.left is step.claim.right):
            lines.append(Line(step, tuple(support)))
            support, has_link = [], True
    return lines, tuple(support)


def _displays(lines: list[Line]) -> Iterator[list[Line]]:
    """Each chain is one display. The facts that it takes on trust come before it."""
    facts: list[Line] = []
    chain: list[Line] = []
    waiting: list[Line] = []  # for the next link, which may start another chain
    for line in lines:
        if not _is_link(line):
            waiting.append(line)
            continue
        if chain and chain[-1].step.claim.right is not line.step.claim.left:
            yield from (*_by_scope(facts), chain)
            facts, chain = [], []
        facts, chain, waiting = [*facts, *waiting], [*chain, line], []
    yield from filter(None, (*_by_scope(facts), chain, *_by_scope(waiting)))


def _by_scope(facts: list[Line]) -> list[list[Line]]:
    return [list(group) for _, group in groupby(facts, lambda each: each.step.scope)]


def _is_link(line: Line) -> bool:
    return line.step.role is Role.LINK


def _letter(count: int) -> str:
    rounds, position = divmod(count, len(ascii_lowercase))
    return ascii_lowercase[position] + str(rounds or "")


def _mark(line: Line) -> str:
    verdict = line.step.verdict
    return "" if verdict == "proved" else f", {VERDICT_WORDS.get(verdict, verdict)}"
