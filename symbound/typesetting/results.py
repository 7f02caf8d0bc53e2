"""The parts of one checked result, in LaTeX or for the book."""

from __future__ import annotations

from collections.abc import Iterator

from symbound.derivation.checking import Judged
from symbound.derivation.records import Constant, Derivation, Heading
from symbound.derivation.sentences import formulas_in
from symbound.derivation.theorems import Theorem
from symbound.kernel.statements import Condition, terms_of
from symbound.kernel.terms import Term, call, number
from symbound.typesetting.convention import positive_in
from symbound.typesetting.errata import erratum
from symbound.typesetting.glossary import Glossary
from symbound.typesetting.markup import Markup
from symbound.typesetting.notation import Notation, notation_of
from symbound.typesetting.proofs import proof
from symbound.typesetting.prose import Prose, capitalized
from symbound.typesetting.references import References
from symbound.typesetting.statements import reliance, statement
from symbound.typesetting.unnamed import unnamed_quantities

CONSTANT_HEADINGS = ("Result", "Leading constant")


class Writer:
    """A name that the statement defines is not defined again in the proof, so ask in that order."""

    def __init__(
        self,
        theorem: Theorem,
        result: Judged,
        references: References,
        markup: Markup,
        room: float,
        notation: Notation | None = None,
    ) -> None:
        self.result, self._references = result, references
        self._markup, self._room = markup, room
        derivation = result.derivation
        unnamed = Notation(unnamed_quantities(derivation))
        self._notation = unnamed | notation_of(theorem) | (notation or Notation())
        items = [derivation.conclusion.claim, *derivation.hypotheses, *derivation.signs]
        items += [part for each in derivation.steps for part in (each.claim, *each.scope)]
        words = (each.parts for each in (*derivation.suppositions, *derivation.premises))
        self._prose = self._prose_for([*terms_of(*items), *formulas_in(words)], derivation.signs)

    def words(self, text: str) -> str:
        """Plain text about the result, with the mathematics in it set in its notation."""
        return self._prose.words(text)

    def statement(self) -> str:
        return statement(self._prose, self._references, self.result)

    def reliance(self) -> str:
        return reliance(self._prose, self._references, self.result)

    def proof(self) -> str:
        """Empty for a result that is only cited or tested, and has not failed."""
        if self.result.derivation.is_citation and self.result.verdict == "derived":
            return ""
        return proof(self._prose, self._references, self.result)

    def errata(self) -> list[str]:
        found = []
        for count, (each, _) in enumerate(self.result.errata, 1):
            relations = (*each.printed.claims, *each.printed.assumptions)
            terms = [*terms_of(*relations), *formulas_in(each.setting)]
            prose = self._prose_for(terms, each.printed.assumptions)
            found.append(erratum(prose, self._references, self.result, count))
        return found

    def constants(self) -> str:
        """A table of the leading constant, from each result to the next; empty if there is none."""
        if not (rows := self._constant_rows()):
            return ""
        lead = f"The leading constant of {self._references.to(self.result.derivation.heading)}"
        if self.result.verdict.is_failure:
            lead += f", which is {self._markup.strong('not established')},"
        return f"{lead} arises as follows.\n\n{self._markup.table(CONSTANT_HEADINGS, rows)}"

    def _constant_rows(self) -> list[tuple[str, str]]:
        headings = {each.name: each for each in _headings(self.result.derivation)}
        rows, before = [], None
        for each in self.result.constants:
            heading = headings.get(each.result)
            name = self._references.to(heading) if heading else self._markup.text(each.result)
            rows.append((capitalized(name), self._arithmetic(each, before)))
            before = each.value
        return rows

    def _arithmetic(self, constant: Constant, before: Term | None) -> str:
        """How it comes from the constant before it, if by a whole factor or a root."""
        prose, factors, value = self._prose, constant.factors, constant.value
        last = factors[-1]
        if before is None or not all(e.op == "number" and e.value for e in (before, last)):
            return prose.product(factors, value=value)
        if len(factors) > 1 and last.value**2 == before.value:
            return prose.product([*factors[:-1], call("sqrt", before)], factors, value=value)
        if (ratio := last.value / before.value).denominator == 1 and ratio > 1:
            return prose.product([*factors[:-1], number(ratio), before], value=value)
        return prose.product(factors, value=value)

    def constant_row(self) -> list[tuple[str, str]]:
        """The constant of its conclusion, if it has one."""
        name = capitalized(self._references.to(self.result.derivation.heading))
        if self.result.verdict.is_failure:
            name += f", {self._markup.strong('not established')}"
        return [(name, self._arithmetic(each, None)) for each in self.result.constants[-1:]]

    def _prose_for(self, terms: list[Term], signs: tuple[Condition, ...]) -> Prose:
        glossary = Glossary(self._notation, terms, positive=positive_in(signs))
        return Prose(self._markup, glossary, self._room)


def _headings(derivation: Derivation) -> Iterator[Heading]:
    yield derivation.heading
    for each in derivation.uses:
        yield from _headings(each)
