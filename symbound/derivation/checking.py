"""Run proofs, have every step judged, and give each result the verdict of its worst step."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from symbound.derivation.errata import Erratum
from symbound.derivation.evidence import Evidence
from symbound.derivation.jobs import Answers
from symbound.derivation.proof import run
from symbound.derivation.records import Citation, Constant, Derivation, ProofStep
from symbound.derivation.theorems import Theorem
from symbound.errors import InputError
from symbound.judging.records import UNCHECKED, Judgement, Role, Span, Verdict
from symbound.judging.workers import Judges, Work
from symbound.kernel.errors import Rejected
from symbound.prover.pool import warm_pool
from symbound.prover.settle import EXHAUSTED

_WITNESSED = (Verdict.REFUTED, Verdict.UNDEFINED)
_NOT_A_QUANTITY = (
    "a symbol ranges over all values, so declare what has no formula with symbound.quantity"
)
_NOT_GIVEN = "the hypotheses do not give this, as far as the search went"


@dataclass(frozen=True)
class Judged:
    derivation: Derivation
    verdict: Verdict
    steps: tuple[ProofStep, ...]  # without that on its hypotheses, unless they are contradictory
    constants: tuple[Constant, ...]
    errata: tuple[tuple[Erratum, Evidence], ...]

    @property
    def is_sound(self) -> bool:
        """Whether it is proved or derived, with every erratum confirmed."""
        return not self.verdict.is_failure and all(each.confirmed for _, each in self.errata)

    @property
    def printed(self) -> str | None:
        """The status of the statement in its source, as far as this check bears it out."""
        if self.derivation.as_printed:
            return "unknown" if self.verdict.is_failure else "holds"
        if not self.derivation.errata:
            return None
        kinds = {erratum.kind for erratum, evidence in self.errata if evidence.confirmed}
        return "false" if "statement" in kinds else "gap" if kinds else "unknown"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the results whose proofs had been run. Their unchecked steps are unknown."""

    def __init__(self, judged: list[Judged]) -> None:
        self.judged = judged


def judge(
    theorems: Sequence[Theorem],
    timeout: float,
    jobs: int | None = None,
    advance: Callable[[], None] = lambda: None,
) -> list[Judged]:
    """These results and any failed result beneath them, each after those that it applies.

    If a result's stated bound is refuted, what applies it goes on from the bound that it computed,
    as a referee would. That shows the constants that the proofs do give. It still fails.
    """
    misstated: set[Theorem] = set()
    derivations = _Derivations(misstated)
    with warm_pool() as pool:
        answers = Answers(Judges(pool, timeout, jobs))

        def do(work: Iterable[Work]) -> None:
            with closing(answers.judges.work_through(work)) as finished:
                for _ in finished:
                    advance()

        try:
            do(derivations.work(theorems, answers))
            while more := derivations.misstated_by(answers) - misstated:
                misstated |= more
                again = _Derivations(misstated)
                try:
                    for each in theorems:
                        again.look_up(each)
                except InputError:  # a later proof needs the bound in its stated form
                    break
                do(again.work(theorems, answers))
                derivations = again
            return _results(theorems, derivations, answers)
        except KeyboardInterrupt:
            raise Interrupted(_results(theorems, derivations, answers)) from None


def _results(
    theorems: Sequence[Theorem], derivations: _Derivations, answers: Answers
) -> list[Judged]:
    judged: dict[Derivation, Judged] = {}
    for theorem, applied in derivations.applied.items():
        judged[applied] = _judged(derivations.written[theorem], answers, judged)
    # A file that is both checked and imported by a neighbour declares its results twice.
    asked = {theorem._heading for theorem in theorems}
    return [
        each
        for theorem, each in zip(derivations.applied, judged.values(), strict=True)
        if theorem in theorems or (each.verdict.is_failure and theorem._heading not in asked)
    ]


class _Derivations:
    """Each proof is run once, when it is first needed."""

    def __init__(self, misstated: Collection[Theorem]) -> None:
        self.written: dict[Theorem, Derivation] = {}
        self.applied: dict[Theorem, Derivation] = {}
        self._misstated = misstated
        self._running: list[Theorem] = []

    def work(self, theorems: Iterable[Theorem], answers: Answers) -> Iterator[Work]:
        """What there is to check, as soon as it is known."""
        done = 0
        for theorem in theorems:
            errata = self.look_up(theorem).errata
            for derivation in list(self.written.values())[done:]:
                for step in derivation.steps:
                    yield from answers.work_for_step(step)
            done = len(self.written)
            for erratum in errata:
                yield from answers.work_for_erratum(erratum)

    def misstated_by(self, answers: Answers) -> set[Theorem]:
        return {t for t, derivation in self.written.items() if _is_misstated(derivation, answers)}

    def look_up(self, theorem: Theorem) -> Derivation:
        if theorem in self._running:
            circle = [*self._running[self._running.index(theorem) :], theorem]
            raise InputError("the proofs go in a circle: " + " uses ".join(t.name for t in circle))
        if theorem not in self.written:
            self._running.append(theorem)
            try:
                derivation = self.written[theorem] = run(theorem, self.look_up)
            finally:
                self._running.pop()
            if theorem in self._misstated and derivation.computed:
                derivation = replace(derivation, conclusion=derivation.computed[1])
            self.applied[theorem] = derivation
        return self.applied[theorem]


def _is_misstated(derivation: Derivation, answers: Answers) -> bool:
    found = derivation.computed and answers.to_obligation(derivation.computed[0])
    return found is not None and found.verdict is Verdict.REFUTED


def _judged(derivation: Derivation, answers: Answers, earlier: dict[Derivation, Judged]) -> Judged:
    steps = _judged_steps(derivation, answers, earlier)
    verdicts = {each.verdict for each in steps}
    if any(earlier[each].verdict.is_failure for each in derivation.uses):
        verdicts.add(Verdict.UNKNOWN)
    if not any(e.is_failure for e in verdicts) and (objection := _objection(derivation, answers)):
        steps, verdicts = (*steps, objection), {Verdict.UNKNOWN}
    citations = [*derivation.citations, *_cited_by_search(steps)]
    citations += [e for each in derivation.uses for e in earlier[each].derivation.citations]
    if not set(citations) <= set(derivation.citations):
        found_later = (each for each in citations if each not in derivation.citations)
        whole = (*dict.fromkeys(found_later), *derivation.citations)
        derivation = replace(derivation, citations=whole)
    conclusion = derivation.conclusion
    is_on_trust = derivation.citations or conclusion.result.is_on_trust
    sound = Verdict.DERIVED if is_on_trust else Verdict.PROVED
    if derivation.computed and _is_misstated(derivation, answers):
        conclusion = derivation.computed[1]
    verdict = next((each for each in Verdict if each.is_failure and each in verdicts), sound)
    errata = tuple((e, answers.evidence[e]) for e in derivation.errata if e in answers.evidence)
    return Judged(derivation, verdict, steps, conclusion.constants, errata)


def _objection(derivation: Derivation, answers: Answers) -> ProofStep | None:
    """The kernel has the last word on a result whose steps all seem to hold."""
    try:
        derivation.conclusion.result.confirm(answers.certificates())
    except Rejected as error:
        found = Judgement(message=f"the kernel does not confirm the result ({error})")
        span, claim = Span.at(derivation.heading.place), derivation.conclusion.claim
        return ProofStep(span, Role.SIDE, claim, "the conclusion", judgement=found)
    return None


def _judged_steps(
    derivation: Derivation, answers: Answers, earlier: dict[Derivation, Judged]
) -> tuple[ProofStep, ...]:
    hypotheses = derivation.steps[0]
    for step in derivation.steps:
        step.judgement = _on_its_own(step, answers)
        step.is_consequence = step.judgement is UNCHECKED
        beneath = [(each.heading.name, earlier[each].verdict) for each in step.uses]
        beneath += [(f"a step of line {each.place.line}", each.verdict) for each in step.needs]
        if failed := [f"{name}, which is {each}" for name, each in beneath if each.is_failure]:
            _rest_on(failed[0], step)
    if not hypotheses.verdict.is_failure:
        return derivation.steps[1:]
    for step in derivation.steps if hypotheses.verdict is Verdict.VACUOUS else ():
        if step.verdict in _WITNESSED:  # no point meets the hypotheses, so none is a witness
            step.judgement, step.is_consequence = Judgement(Verdict.VACUOUS), True
    return derivation.steps


def _on_its_own(step: ProofStep, answers: Answers) -> Judgement:
    """What the answer to its obligation means for a step of its role."""
    found, tested = answers.to_obligation(step) or Judgement(), answers.to_test(step)
    holds = found.verdict in (Verdict.PROVED, Verdict.VACUOUS)
    if found is UNCHECKED:
        return found
    if step.role is Role.HYPOTHESES:
        return replace(found, verdict=Verdict.VACUOUS) if holds else Judgement(Verdict.ASSUMED)
    if found.verdict in _WITNESSED:
        return replace(found, message=_NOT_A_QUANTITY) if step.role is Role.CITATION else found
    if tested:
        return tested
    if step.trust and (found.verdict is Verdict.PROVED or step.role is Role.CITATION):
        return Judgement(Verdict(step.trust))
    if holds and step.scope:  # if it is vacuous, it holds at each point of an empty range
        return replace(found, verdict=Verdict.PROVED)
    if step.role is Role.SIDE and found.message == EXHAUSTED:
        return replace(found, message=_NOT_GIVEN)
    return found


def _rest_on(failure: str, step: ProofStep) -> None:
    note, own = f"it rests on {failure}", step.judgement
    if step.verdict.is_failure:
        step.judgement = replace(own, message="; ".join(filter(None, (note, own.message))))
    else:
        step.judgement, step.is_consequence = Judgement(message=note, trial=own.trial), True


def _cited_by_search(steps: Iterable[ProofStep]) -> Iterator[Citation]:
    for each in steps:
        if each.judgement.certificate and each.verdict is Verdict.CITED:
            yield from (Citation(e, e, None, "cited") for e in each.judgement.certificate.sources)
