"""What running a proof leaves behind. Nothing here has a verdict yet."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from symbound.derivation.errata import Erratum
from symbound.derivation.placeholders import Sentence
from symbound.derivation.places import Place
from symbound.derivation.sources import Source
from symbound.derivation.spelling import spell_sentence
from symbound.derivation.trials import LemmaTest
from symbound.judging.records import Obligation
from symbound.kernel.statements import Condition, Relation, Statement
from symbound.kernel.terms import Term
from symbound.search.request import Hints
from symbound.tactics.outlines import Move

Trust = Literal["cited", "tested", "assumed"]


@dataclass(frozen=True)
class Heading:
    """What a result is called, and where it is written."""

    name: str
    title: str
    source: Source | None
    place: Place


@dataclass(frozen=True)
class Citation:
    """A fact that is taken on trust: from a source, or because it survives a test.

    One that is assumed says that the formulas of a proved result are what some words describe.
    """

    name: str
    title: str
    source: Source | None  # a cited fact has one
    trust: Trust
    compared: str = ""  # what the statement was compared with, if the proof file says

    @property
    def comparison(self) -> str:
        """Completes the sentence "The statement is ..."."""
        return f"compared with {self.compared}" if self.compared else "not compared with its source"


@dataclass(frozen=True)
class Premise:
    """A premise in words, which the reader must check. Its formulas follow each substitution."""

    owner: str
    parts: Sentence
    is_setting: bool = False  # it says what the statement is about, so it comes first

    def __str__(self) -> str:
        return spell_sentence(self.parts)


@dataclass(frozen=True)
class Constant:
    """The leading constant of a bound, as a product with one factor for each level of integral."""

    factors: tuple[Term, ...]
    value: Term
    result: str


@dataclass(frozen=True, eq=False)
class Step:
    """One relation: a link of a chain, a side condition, or a detail of a computation."""

    place: Place
    role: Literal["link", "side", "detail", "citation", "hypotheses"]
    claim: Relation
    reason: str
    # What the prover is asked. It can only refute a citation, or find hypotheses contradictory.
    statement: Statement | None
    hints: Hints = field(default_factory=Hints)
    scope: tuple[Relation, ...] = ()  # the range of the index, for a step under an integral
    uses: tuple[Derivation, ...] = ()
    note: str = ""  # worth saying if the step fails
    whole: Statement | None = None  # the same with the hypotheses that `statement` leaves out
    needs: tuple[Step, ...] = ()  # earlier steps of this proof, without which it shows nothing
    # Of a citation, and of a link that only repeats one: neither is ever called proved.
    trust: Trust | None = None
    test: tuple[LemmaTest, Statement] | None = None  # run only when the step is checked
    source: Source | None = None  # of a citation that this proof makes itself
    outlined: tuple[Obligation, tuple[Move, ...]] | None = None  # in place of a statement


@dataclass(frozen=True)
class Conclusion:
    claim: Relation
    constants: tuple[Constant, ...] = ()


@dataclass(frozen=True, eq=False)
class Derivation:
    """A result: its conclusion holds under its hypotheses and signs, if every step does."""

    heading: Heading
    conclusion: Conclusion
    hypotheses: tuple[Condition, ...]
    signs: tuple[Condition, ...]  # those that its symbols and quantities were declared with
    general: tuple[Term, ...]  # no quantity depends on these, except through its arguments
    variables: Mapping[str, Term]
    declared: Mapping[str, Any]  # SymPy's object for each variable, and each quantity it states
    steps: tuple[Step, ...]
    citations: tuple[Citation, ...]  # transitively, as are the premises
    premises: tuple[Premise, ...]
    uses: tuple[Derivation, ...]
    is_citation: bool  # it only cites or tests its conclusion
    # If the last step compares a computed bound with a stated one: that step, and the computed one.
    computed: tuple[Step, Conclusion] | None
    failure: Term | None  # the conclusion fails with at most this probability
    as_printed: bool  # its source states just this
    errata: tuple[Erratum, ...]
    meanings: Mapping[str, str]  # of each quantity in it or beneath it; empty if it has none
    suppositions: tuple[Premise, ...] = ()  # the hypotheses in words of its statement
    formulas: tuple[Sentence, ...] = ()  # its typed hypotheses, and the formulas of its quantities

    @property
    def rests_on_meanings(self) -> bool:
        """If not, it holds whatever its names mean."""
        return bool(self.citations or self.formulas)

    @property
    def vouched_for(self) -> list[Premise]:
        """The premises beneath it that its statement does not suppose."""
        supposed = set(map(str, self.suppositions))
        return [each for each in self.premises if str(each) not in supposed]

    @property
    def trust(self) -> Trust | None:
        """On what its conclusion is taken, if the result does no more than take it."""
        return self.citations[-1].trust if self.is_citation else None


@dataclass(frozen=True, eq=False)
class Fact:
    """A relation that a proof may use: for all values of `variables` that meet `conditions`."""

    claim: Relation
    reason: str
    variables: tuple[Term, ...] = ()
    conditions: tuple[Relation, ...] = ()
    origin: Derivation | None = None
    links: tuple[Step, ...] = ()  # if it is a chain of this proof
    constants: tuple[Constant, ...] = ()
