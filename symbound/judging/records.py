"""What is asked of the kernel, and what comes of it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from symbound.kernel.statements import Statement
from symbound.kernel.terms import Term
from symbound.kernel.typed.certificate import TypedCertificate
from symbound.kernel.typed.logic import consequences
from symbound.language.trees import Expr, Label, Variable
from symbound.models.edits import Edit
from symbound.models.records import Witness
from symbound.prover.outcome import Outcome
from symbound.search.request import Hints
from symbound.tex.sources import Place

if TYPE_CHECKING:
    from symbound.analysis.constants.slack import Slack
    from symbound.tactics.outlines import Move

UNREAD_SUPPOSITION = "something that is supposed here was not understood"
CONTRADICTION = "its premises contradict each other"


class Verdict(StrEnum):
    """The false ones come first, the worst of them at the top."""

    REFUTED = auto()
    UNDEFINED = auto()
    VACUOUS = auto()
    FAILED = auto()  # a proof file's test found a counterexample, which the kernel has not seen
    UNREAD = auto()
    UNKNOWN = auto()
    DERIVED = auto()  # of a theorem or a paper that rests on something cited or assumed
    CITED = auto()
    TESTED = auto()  # a proof file takes it on trust, since it survived its test
    ASSUMED = auto()
    PROVED = auto()

    @property
    def is_false(self) -> bool:
        return self in (Verdict.REFUTED, Verdict.UNDEFINED, Verdict.VACUOUS, Verdict.FAILED)

    @property
    def is_undecided(self) -> bool:
        return self in (Verdict.UNKNOWN, Verdict.UNREAD)

    @property
    def is_failure(self) -> bool:
        return self.is_false or self.is_undecided


class Role(StrEnum):
    """The first three are those of a paper's steps, and the rest those of a proof file's."""

    DEFINITION = auto()
    STATEMENT = auto()
    DEDUCTION = auto()
    LINK = auto()  # of a chain
    SIDE = auto()  # a condition that a link needs
    DETAIL = auto()  # of a computation
    CITATION = auto()
    HYPOTHESES = auto()  # asks whether they contradict each other


class Origin(StrEnum):
    DIRECTIVE = auto()  # or an assumption of a single claim
    PROSE = auto()
    STEP = auto()
    INFERRED = auto()


@dataclass(frozen=True)
class Span:
    """A step stands at its relation sign, and reaches from its first symbol to its last."""

    sign: Place
    start: Place
    end: Place

    @classmethod
    def at(cls, place: Place) -> Span:
        """Of a step in a proof file, of which only the line is known."""
        return cls(place, place, place)


@dataclass(frozen=True)
class Premise:
    formula: Expr
    origin: Origin = Origin.DIRECTIVE
    place: Place | None = None
    step: int | None = None  # the number of the step that asserts it
    defines: str = ""  # the symbol to which it gives a meaning
    is_proved: bool = False  # it is a step that follows from the hypotheses alone


@dataclass(frozen=True)
class Obligation:
    """That the claim follows from the premises. But for the outline, the rest bears on alarms."""

    claim: Expr
    premises: tuple[Premise, ...] = ()  # the nearest first
    role: Role = Role.DEDUCTION
    span: Span | None = None
    induction: tuple[Variable, Expr] | None = None  # the variable and the start that a proof names
    cautions: tuple[Expr, ...] = ()  # not assumed, but a counterexample has to meet them
    described: frozenset[str] = frozenset()  # symbols that are introduced, with a range or a type
    unbounded: frozenset[str] = frozenset()  # of those, the ones that may well be negative
    unclear: frozenset[str] = frozenset()  # symbols of which something was said and not understood
    doubt: str = ""  # why the claim may not be meant as it stands
    is_excused: bool = False  # it may fail for an earlier step, or for what is left unsaid
    strangers: frozenset[str] = frozenset()  # symbols that occur nowhere else nearby
    has_own_directives: bool = False
    is_complete: bool = False  # as a single claim is: the premises are all that there is to know
    outline: tuple[Move, ...] = field(default=(), hash=False)  # of its proof, if one is given

    @property
    def facts(self) -> list[Expr]:
        return [each.formula for each in self.premises]

    @property
    def is_directed(self) -> bool:
        """Whether the user has said what may be assumed."""
        return self.is_complete or any(each.origin is Origin.DIRECTIVE for each in self.premises)

    @property
    def hypotheses(self) -> list[Expr]:
        """What the author supposes or defines, as against earlier steps and what was inferred."""
        said = (each for each in self.premises if each.origin is not Origin.INFERRED)
        return [each.formula for each in said if each.step is None]

    def after(self, search: Judgement) -> Obligation:
        """As the search for a proof has left it."""
        if not search.set_aside:
            return self
        return replace(self.without(search.set_aside), doubt=CONTRADICTION)

    def premises_for(self, facts: Collection[Expr]) -> tuple[Premise, ...]:
        """For each of the facts, the nearest premise that says so."""
        nearest = {e: each for each in reversed(self.premises) for e in consequences(each.formula)}
        needed = {nearest[each] for each in facts if each in nearest}
        return tuple(each for each in self.premises if each in needed)

    @property
    def for_models(self) -> Obligation:
        """Without the premises that a term has a value: models skip points where it has none."""
        return self.without([each for each in self.premises if _says_defined(each.formula)])

    def without(self, premises: Collection[Premise]) -> Obligation:
        return replace(self, premises=tuple(each for each in self.premises if each not in premises))


def _says_defined(formula: Expr) -> bool:
    return formula.op == "is" and formula.args[0] == Label("defined")


@dataclass(frozen=True)
class ScalarObligation:
    """One that is written in the scalar kernel's terms, and so needs no abstraction."""

    statement: Statement
    hints: Hints = field(default_factory=Hints, hash=False)
    whole: Statement | None = None  # the same, with the hypotheses on functions that it leaves out


@dataclass(frozen=True)
class Trial:
    """What one run of a test found. With no case and no counterexample, nothing was tested."""

    cases: int  # that met the hypotheses
    largest_ratio: float | None = None  # of the side that should be smaller to the other
    counterexample: Mapping[str, str] | None = None  # each name with its value, for the reader
    method: str = ""  # what the cases are, as in "random factor graphs"
    doubt: str = ""  # why it is undecided, such as a violation that rests on rounding


@dataclass(frozen=True)
class Repair:
    claim: Expr  # after the edit
    edit: Edit
    is_proved: bool
    is_tested: bool = True  # or else it is only likely, from the look of the step

    @property
    def standing(self) -> str:
        if self.is_proved:
            return "proved"
        return "tested" if self.is_tested else "untested"

    @property
    def before(self) -> Expr:
        return replace(self.edit, new=self.edit.old).applied(self.claim)


@dataclass(frozen=True)
class Correction:
    """A change of one constant, which the scalar prover found and proved to be enough."""

    before: Expr
    claim: Expr
    words: str
    old: Term
    new: Term
    is_proved = True
    standing = "proved"


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict = Verdict.UNKNOWN
    message: str = ""
    is_open: bool = False  # no proof was found, and the reason has not been looked for
    uses: tuple[Premise, ...] = ()  # those that the verdict needed
    certificate: TypedCertificate | None = None
    set_aside: tuple[Premise, ...] = ()  # for a contradiction among those that it `uses`
    subgoal: Expr | None = None  # a smaller claim that the search needed, and could not prove
    outcome: Outcome | None = None  # the scalar kernel's, for a false step or an estimate
    meanings: dict[Term, Expr] = field(default_factory=dict)  # of the outcome's variables
    holds_if: tuple[Expr, ...] = ()  # proved to be enough
    needs: tuple[Expr, ...] = ()  # what nothing is known of
    ranges: tuple[Expr, ...] = ()  # usual ones, under which it fails at `example`
    example: dict[Expr, Term] = field(default_factory=dict)
    repair: Expr | None = None  # one more assumption, proved to be enough
    correction: Correction | None = None
    tested: int = 0  # the models that met its premises, if it held on all
    tightness: float | None = None  # on those, the largest ratio of the smaller side to the larger
    tested_if: tuple[Expr, ...] = ()  # it held on all the models that meet these too
    counterexample: Witness | None = None  # a model, on which the kernel has seen it fail
    doubt: str = ""  # why that does not refute it
    edit: Repair | None = None
    hypothesis: Expr | None = None  # one more, under which it held on all models
    is_scalar: bool = False  # its outcome is about the claim as written, and not an abstraction
    trial: Trial | None = None  # of the test that a proof file gives
    slack: Slack | None = None  # how much a proved step gives away

    def after(self, search: Judgement) -> Judgement:
        """A diagnosis that finds nothing wrong keeps the subgoal that the search left."""
        is_undecided = self.verdict is Verdict.UNKNOWN and not self.is_suspect
        if search.set_aside and is_undecided:
            return Judgement(message=CONTRADICTION, uses=search.uses)
        # It claims more than a theorem gives, and small models seldom reach the end of a tail.
        if is_undecided and search.is_open and search.message:
            return replace(self, message=search.message, subgoal=search.subgoal, tested=0)
        return replace(self, subgoal=search.subgoal) if is_undecided and search.subgoal else self

    @property
    def best_repair(self) -> Repair | Correction | None:
        """An edit undoes a likely slip, so it comes first unless it is only tested."""
        if self.edit and self.edit.is_proved:
            return self.edit
        return self.correction or self.edit

    @property
    def is_suspect(self) -> bool:
        return self.verdict is Verdict.UNKNOWN and self.counterexample is not None

    @property
    def is_flagged(self) -> bool:
        return self.verdict.is_false or self.is_suspect

    @property
    def witness(self) -> dict[Expr, Term] | None:
        point = self.outcome.witness if self.outcome else None
        return None if point is None else {self.meanings[name]: x for name, x in point.items()}


UNCHECKED = Judgement(message="it has not been checked")
