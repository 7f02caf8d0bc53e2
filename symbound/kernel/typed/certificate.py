"""Typed proofs with their statements, and format 2 of certificates.

The names of rules and fields are written out here, so that no change to a class changes the format.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from symbound.kernel.certificate import FORMAT, TYPED_VERSION, Certificate
from symbound.kernel.errors import Malformed
from symbound.kernel.typed import rules
from symbound.kernel.typed.drawing import Draw
from symbound.kernel.typed.encoding import Reader, Writer, expect
from symbound.kernel.typed.presumptions import means_in
from symbound.kernel.typed.proofs import check_proof, sources_of, walk
from symbound.kernel.typed.sequents import Proof, Sequent, TypedRule
from symbound.kernel.typed.specialising import Specialise
from symbound.language.trees import Expr, subtrees
from symbound.language.types import Kind


@dataclass(frozen=True)
class Theorem:
    """The conventions are premises too: those that nobody stated, as that a supremum exists."""

    premises: tuple[Expr, ...]
    conventions: tuple[Expr, ...]
    claim: Expr
    proof: Proof

    @property
    def formulas(self) -> tuple[Expr, ...]:
        return (self.claim, *self.premises, *self.conventions)

    @property
    def goal(self) -> Sequent:
        return Sequent.of((*self.premises, *self.conventions), self.claim)

    def further_means(self) -> set[Expr]:
        """The proof takes these expectations to be finite, and the statement does not have them."""
        goals = (goal for goal, _ in walk(self.goal, self.proof))
        written = {each for goal in goals for each in (goal.claim, *goal.facts)}
        return means_in(written) - means_in(self.formulas)

    def check(self) -> None:
        check_proof(self.goal, self.proof)


@dataclass(frozen=True)
class TypedCertificate:
    """There is one theorem for each reading of an ambiguous claim."""

    theorems: tuple[Theorem, ...]

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(e for each in self.theorems for e in sources_of(each.proof)))

    def check(self) -> None:
        """Raise Rejected unless each proof proves its statement."""
        for each in self.theorems:
            each.check()

    def to_json(self) -> dict[str, Any]:
        encoder = _Encoder()
        theorems = [encoder.theorem(each) for each in self.theorems]
        content = {"theorems": theorems, "trees": encoder.table.rows, "scalars": encoder.scalars}
        return {"format": FORMAT, "version": TYPED_VERSION, **content}

    @classmethod
    def from_json(cls, data: object) -> TypedCertificate:
        if not is_typed(data):
            raise Malformed(f"this is not a symbound certificate in format {TYPED_VERSION}")
        keys = ("format", "version", "theorems", "trees", "scalars")
        _, _, theorems, trees, scalars = _fields(data, keys, "certificate")
        if not (listed := expect(list, theorems, "theorems")):
            raise Malformed("theorems: there is none")
        decoder = _Decoder(trees, scalars)
        return cls(tuple(decoder.theorem(each, f"theorems[{n}]") for n, each in enumerate(listed)))


def is_typed(data: object) -> bool:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        return False
    return type(data.get("version")) is int and data["version"] == TYPED_VERSION


def _fields(record: object, keys: tuple[str, ...], place: str) -> list[Any]:
    if set(items := expect(dict, record, place)) != set(keys):
        raise Malformed(f"{place}: expected the fields {', '.join(keys)}")
    return [items[each] for each in keys]


class _Encoder:
    def __init__(self) -> None:
        self.table = Writer()
        self.scalars: list[dict[str, Any]] = []

    def theorem(self, theorem: Theorem) -> dict[str, Any]:
        steps, pending = [], [theorem.proof]
        while pending:
            proof = pending.pop()
            steps.append(self._rule(proof.rule) | {"subproofs": len(proof.subproofs)})
            pending += reversed(proof.subproofs)
        return {
            "premises": self._trees(theorem.premises),
            "conventions": self._trees(theorem.conventions),
            "claim": self.table.position(theorem.claim),
            "steps": steps,
        }

    def _trees(self, exprs: tuple[Expr, ...]) -> list[int]:
        return [self.table.position(each) for each in exprs]

    def _scalar(self, certificate: Certificate) -> int:
        if (data := certificate.to_json()) not in self.scalars:
            self.scalars.append(data)
        return self.scalars.index(data)

    def _rule(self, rule: TypedRule) -> dict[str, Any]:
        tree, trees = self.table.position, self._trees
        match rule:
            case rules.Assumption():
                return {"rule": "assumption", "fact": tree(rule.fact)}
            case rules.Arithmetic():
                return {
                    "rule": "arithmetic",
                    "facts": trees(rule.facts),
                    "equations": trees(rule.equations),
                    "termwise": rule.is_termwise,
                    "scalar": self._scalar(rule.certificate),
                }
            case rules.Parts():
                return {"rule": "parts"}
            case rules.Lemma():
                return {"rule": "lemma", "formula": tree(rule.formula)}
            case rules.Instantiate():
                return {
                    "rule": "instantiate",
                    "fact": tree(rule.fact),
                    "values": trees(rule.values),
                }
            case rules.Use():
                return {"rule": "use", "law": rule.law, "terms": trees(rule.terms)}
            case rules.Introduce():
                if rule.variable is None:
                    return {"rule": "suppose"}
                return {"rule": "introduce", "variable": tree(rule.variable)}
            case rules.Cases():
                return {"rule": "cases", "condition": tree(rule.condition)}
            case rules.Attain():
                return {
                    "rule": "attain",
                    "extremum": tree(rule.extremum),
                    "point": tree(rule.point),
                }
            case rules.Approach():
                return {
                    "rule": "approach",
                    "extremum": tree(rule.extremum),
                    "point": tree(rule.point),
                }
            case Draw():
                drawn = {"distribution": tree(rule.distribution), "point": tree(rule.point)}
                return {"rule": "draw", **drawn, "facts": trees(rule.facts)}
            case rules.Optimum():
                ends = {"extremum": tree(rule.extremum), "value": tree(rule.value)}
                return {"rule": "optimum", **ends}
            case rules.Induction():
                ends = {"variable": tree(rule.variable), "start": tree(rule.start)}
                return {"rule": "induction", **ends, "index": tree(rule.index)}
            case Specialise():
                theorem = {"premises": trees(rule.premises), "conclusion": tree(rule.conclusion)}
                values = {"symbols": trees(rule.symbols), "values": trees(rule.values)}
                return {"rule": "specialise", **theorem, **values}
        raise Malformed(f"{type(rule).__name__} is not a rule of the kernel")


# Each rule, with its fields in the order in which its class takes them.
_RULES: dict[str, tuple[Callable[..., TypedRule], tuple[str, ...]]] = {
    "assumption": (rules.Assumption, ("fact",)),
    "arithmetic": (rules.Arithmetic, ("facts", "equations", "termwise", "scalar")),
    "parts": (rules.Parts, ()),
    "lemma": (rules.Lemma, ("formula",)),
    "instantiate": (rules.Instantiate, ("fact", "values")),
    "use": (rules.Use, ("law", "terms")),
    "suppose": (rules.Introduce, ()),
    "introduce": (rules.Introduce, ("variable",)),
    "cases": (rules.Cases, ("condition",)),
    "attain": (rules.Attain, ("extremum", "point")),
    "approach": (rules.Approach, ("extremum", "point")),
    "draw": (Draw, ("distribution", "point", "facts")),
    "optimum": (rules.Optimum, ("extremum", "value")),
    "induction": (rules.Induction, ("variable", "start", "index")),
    "specialise": (Specialise, ("premises", "conclusion", "symbols", "values")),
}


class _Decoder:
    def __init__(self, trees: object, scalars: object) -> None:
        self._table = Reader(trees)
        self._scalars: list[Certificate] = []
        for position, each in enumerate(expect(list, scalars, "scalars")):
            try:
                self._scalars.append(Certificate.from_json(each))
            except Malformed as error:
                raise Malformed(f"scalars[{position}]: {error}") from None

    def theorem(self, record: object, place: str) -> Theorem:
        keys = ("premises", "conventions", "claim", "steps")
        premises, conventions, claim, steps = _fields(record, keys, place)
        found = Theorem(
            self._table.trees(premises, f"{place}.premises"),
            self._table.trees(conventions, f"{place}.conventions"),
            self._table.tree(claim, f"{place}.claim"),
            self._proof(expect(list, steps, f"{place}.steps"), f"{place}.steps"),
        )
        if any(each.type.kind is not Kind.PROPOSITION for each in found.formulas):
            raise Malformed(f"{place}: a premise or the claim is no proposition")
        if not all(name.isprintable() for e in subtrees(*found.formulas) for name in e.names):
            raise Malformed(f"{place}: the statement has a name that cannot be printed")
        return found

    def _proof(self, steps: list[Any], place: str) -> Proof:
        """From the last step back, each takes its subproofs off a stack."""
        finished: list[Proof] = []
        for position in reversed(range(len(steps))):
            rule, count = self._step(steps[position], f"{place}[{position}]")
            if not 0 <= count <= len(finished):
                raise Malformed(f"{place}[{position}]: its subproofs are missing")
            finished.append(Proof(rule, tuple(finished.pop() for _ in range(count))))
        if len(finished) != 1:
            raise Malformed(f"{place}: these are not the steps of one proof")
        return finished[0]

    def _step(self, record: object, place: str) -> tuple[TypedRule, int]:
        name = expect(str, expect(dict, record, place).get("rule"), f"{place}.rule")
        if name not in _RULES:
            raise Malformed(f"{place}: unknown rule {name[:40]!r}")
        make, keys = _RULES[name]
        _, count, *values = _fields(record, ("rule", "subproofs", *keys), place)
        arguments = (self._field(k, e, f"{place}.{k}") for k, e in zip(keys, values, strict=True))
        return make(*arguments), expect(int, count, f"{place}.subproofs")

    def _field(self, key: str, value: object, place: str) -> object:
        match key:
            case "facts" | "equations" | "values" | "terms" | "premises" | "symbols":
                return self._table.trees(value, place)
            case "variable" | "point" | "index":
                return self._table.variable(value, place)
            case "law":
                return expect(str, value, place)
            case "termwise":
                return expect(bool, value, place)
            case "scalar":
                if not 0 <= (position := expect(int, value, place)) < len(self._scalars):
                    raise Malformed(f"{place}: there is no such scalar certificate")
                return self._scalars[position]
        return self._table.tree(value, place)
