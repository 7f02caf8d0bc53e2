"""Why each step of a proof holds, or that it does not, in sentences."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from symbound.derivation.checking import Judged
from symbound.derivation.records import ProofStep
from symbound.judging.records import Role
from symbound.kernel.statements import Relation
from symbound.kernel.terms import number, subterms
from symbound.typesetting.prose import Prose, series
from symbound.typesetting.references import References
from symbound.typesetting.statements import VERDICT_WORDS

_MOST_CONDITIONS = 4  # any more are counted
_ELEMENTARY = "is elementary"


@dataclass(frozen=True)
class Line:
    """A step that is displayed, with the proved steps that prepare it."""

    step: ProofStep
    support: tuple[ProofStep, ...] = ()


@dataclass(frozen=True)
class Reasons:
    prose: Prose
    references: References
    result: Judged
    letters: Mapping[ProofStep, str]

    def sentences(self, lines: Sequence[Line]) -> list[str]:
        found = []
        for predicate, group in groupby(lines, self._predicate):
            letters = [f"({self.letters[each.step]})" for each in group]
            if letters[1:] and predicate == _ELEMENTARY:
                found.append(f"Steps {series(letters)} are elementary.")
            else:
                found += [f"Step {each} {predicate}." for each in letters]
        return found

    def side_conditions(self, steps: Sequence[ProofStep]) -> str:
        """Of those worth a mention, the short ones are given and the others counted."""
        prose, derivation = self.prose, self.result.derivation
        known = (*derivation.hypotheses, *derivation.signs)
        found = (each for each in steps if each.claim not in known)
        owed = {each.claim: each for each in found if not _is_routine(each.claim)}.values()
        plain = (each.claim for each in owed if each.role is Role.SIDE and not each.scope)
        shown = [*map(prose.maths, [*filter(prose.is_short, plain)][:_MOST_CONDITIONS])]
        if others := len(owed) - len(shown):
            noun = "further " * bool(shown) + "side condition"
            shown.append(f"{others} {noun}s" if others > 1 else f"a {noun}")
        return series(shown)

    def _predicate(self, line: Line) -> str:
        step = line.step
        if step.verdict.is_failure:
            return self._failure(step)
        if trial := step.judgement.trial:
            return f"is tested on {trial.cases:,} cases, and is not proved"
        if step.tree is not None:
            return "follows from the formulas in the statement"
        how, _, facts = step.reason.partition(" ")
        if how == "from":
            text = f"is cited from {self.prose.markup.text(facts)}"
        elif how in ("by", "using"):
            text = f"{'follows from' if how == 'by' else 'uses'} {self._facts(step, facts)}"
        else:
            text = f"is an instance of {self._named(step.reason)}" if how else _ELEMENTARY
        conditions = self.side_conditions(line.support)
        return f"{text}, and needs {conditions}" if conditions else text

    def _facts(self, step: ProofStep, facts: str) -> str:
        """What is "above" in a report has a letter here."""
        earlier = [f"({self.letters[e]})" for e in dict.fromkeys(step.needs) if e in self.letters]
        others = [each for each in facts.split(", ") if not (earlier and each.endswith(" above"))]
        return series([*map(self._named, others), *(earlier if " above" in facts else ())])

    def _named(self, text: str) -> str:
        """With a reference for the name of each result."""
        used = {each.heading.name: each.heading for each in self.result.derivation.uses}
        return "".join(
            self.references.to(used[each]) if each in used else self.prose.markup.text(each)
            for each in re.split(r"([\w.-]+)", text)
        )

    def _failure(self, step: ProofStep) -> str:
        words = self.prose.markup.strong(VERDICT_WORDS.get(step.verdict, step.verdict))
        text = words if step.verdict == "failed" else f"is {words}"
        judgement = step.judgement
        if judgement.is_scalar and judgement.outcome and judgement.outcome.witness:
            point = judgement.outcome.witness.items()
            text += " at " + series([self.prose.value(name, value) for name, value in point])
        if step.reason:
            text += f" ({self._named(step.reason)})"
        return f"{text}: {self._named(judgement.message)}" if judgement.message else text


def _is_routine(claim: Relation) -> bool:
    """A sign of a product, or what says only that a formula has a value."""
    is_sign = claim.right is number(0) and all(each.op != "neg" for each in subterms(claim.left))
    return is_sign or claim.left is claim.right
