"""What running a proof leaves behind. Its steps have no verdict until they are checked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from symbound.derivation.errata import Erratum
from symbound.derivation.sentences import Sentence
from symbound.derivation.sources import Source
from symbound.derivation.spelling import spell, spell_sentence
from symbound.derivation.trials import PlannedTest
from symbound.judging.records import Obligation, Role, ScalarObligation
from symbound.judging.steps import Step
from symbound.kernel.results import Result
from symbound.kernel.statements import Condition, Relation, Statement
from symbound.kernel.terms import Term
from symbound.language.trees import Expr
from symbound.tex.sources import Place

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
class Supposition:
    """A hypothesis in words, which the reader must check. Its formulas follow each substitution."""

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


@dataclass(eq=False)
class ProofStep(Step):
    """A link of a chain, a side condition, a detail of a computation, or a fact taken on trust."""

    claim: Relation
    reason: str
    # That of a citation can only refute it, and that of the hypotheses find them contradictory.
    obligation: Obligation | ScalarObligation | None = None
    scope: tuple[Relation, ...] = ()  # the range of the index, for a step under an integral
    uses: tuple[Derivation, ...] = ()
    needs: tuple[ProofStep, ...] = ()  # earlier steps of this proof, without which it shows nothing
    # Of a citation, and of a link that only repeats one: neither is ever called proved.
    trust: Trust | None = None
    test: PlannedTest | None = None
    source: Source | None = None  # of a citation that this proof makes itself
    is_consequence: bool = False  # it fails only because something else does, or through Ctrl-C

    @property
    def statement(self) -> Statement | None:
        """What the scalar prover is asked."""
        return self.obligation.statement if isinstance(self.obligation, ScalarObligation) else None

    @property
    def tree(self) -> Expr | None:
        return self.obligation.claim if isinstance(self.obligation, Obligation) else None

    @property
    def reads(self) -> str:
        if self.role is Role.HYPOTHESES and self.statement:
            return " and ".join(map(spell, self.statement.assumptions))
        return spell(self.claim)


@dataclass(frozen=True)
class Conclusion:
    result: Result
    constants: tuple[Constant, ...] = ()

    @property
    def claim(self) -> Relation:
        return self.result.claim


@dataclass(frozen=True, eq=False)
class Derivation:
    """A result: its conclusion holds under its hypotheses and signs, if every step does."""

    heading: Heading
    conclusion: Conclusion
    variables: Mapping[str, Term]
    declared: Mapping[str, Any]  # SymPy's object for each variable, and each quantity it states
    steps: tuple[ProofStep, ...]
    citations: tuple[Citation, ...]  # transitively, as are the premises
    premises: tuple[Supposition, ...]
    uses: tuple[Derivation, ...]
    is_citation: bool  # it only cites or tests its conclusion
    # If the last step compares a computed bound with a stated one: that step, and the computed one.
    computed: tuple[ProofStep, Conclusion] | None
    as_printed: bool  # its source states just this
    errata: tuple[Erratum, ...]
    meanings: Mapping[str, str]  # of each quantity in it or beneath it; empty if it has none
    suppositions: tuple[Supposition, ...] = ()  # the hypotheses in words of its statement
    formulas: tuple[Sentence, ...] = ()  # its typed hypotheses, and the formulas of its quantities
    supposed: frozenset[Expr] = frozenset()  # those hypotheses, as trees

    @property
    def hypotheses(self) -> tuple[Condition, ...]:
        return self.conclusion.result.hypotheses

    @property
    def signs(self) -> tuple[Condition, ...]:
        """Those that its symbols and quantities were declared with."""
        return self.conclusion.result.signs

    @property
    def general(self) -> tuple[Term, ...]:
        return self.conclusion.result.general

    @property
    def failure(self) -> Term | None:
        return self.conclusion.result.failure

    @property
    def vouched_for(self) -> list[Supposition]:
        """The premises beneath it that its statement does not suppose."""
        supposed = set(map(str, self.suppositions))
        return [each for each in self.premises if str(each) not in supposed]

    @property
    def trust(self) -> Trust | None:
        """On what its conclusion is taken, if the result does no more than take it."""
        return self.citations[-1].trust if self.is_citation else None


@dataclass(frozen=True)
class FormalUse:
    """The use of a result that has formulas."""

    result: Derivation
    formulas: tuple[Sentence, ...]  # with the automatic names of the proof that uses it
    is_renamed: bool  # it is applied to other things than it speaks of


@dataclass(frozen=True, eq=False)
class Fact:
    """A relation that a proof may use: for all values of `variables` that meet `conditions`."""

    claim: Relation
    reason: str
    variables: tuple[Term, ...] = ()
    conditions: tuple[Relation, ...] = ()
    origin: Derivation | None = None
    links: tuple[ProofStep, ...] = ()  # if it is a chain of this proof
    constants: tuple[Constant, ...] = ()
