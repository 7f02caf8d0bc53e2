"""A typed proof as a few lines of ordinary mathematics, and the statement that it proves.

Steps that only check a range, a sign or that a term has a value are left out.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from symbound.errors import printable
from symbound.kernel.typed import rules
from symbound.kernel.typed.certificate import Theorem, TypedCertificate
from symbound.kernel.typed.drawing import Draw
from symbound.kernel.typed.expanding import expanded
from symbound.kernel.typed.laws import LAWS
from symbound.kernel.typed.logic import consequences
from symbound.kernel.typed.normal import under
from symbound.kernel.typed.presumptions import presumed_by
from symbound.kernel.typed.sequents import Proof, Sequent, TypedRule, cited_in
from symbound.kernel.typed.specialising import Specialise
from symbound.language.matching import with_offsets_added
from symbound.language.notation import latex
from symbound.language.trees import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Variable,
    fresh,
    joined,
    rewritten,
    subtrees,
    with_args,
)
from symbound.language.types import Kind
from symbound.report.summary import Line

_MOST_LINES, _MOST_FACTS = 24, 3
_INDICES, _POINTS = "ijklmpq", "uvwzyx"
_ROUTINE = (rules.Arithmetic, rules.Assumption, rules.Parts, rules.Introduce, rules.Instantiate)
_COMPARING = ("termwise", "monotone_mean")  # the last condition of these is the heart of the step
_LINEAR = {"Sum", "E", "Pr", "Var", "Cov", "inner", "norm", "trace", "transpose", "Integral"}
_Told = Iterator[tuple[int, str]]


def written(expr: Expr) -> str:
    """With a letter for each variable that a normal form has named."""
    return latex(rewritten(_with_letters(expr, frozenset(_all_names(expr))), _tidied))


def _tidied(expr: Expr) -> Expr:
    """Without the zeros and ones that the search pads its terms with."""
    if expr.op == "range":
        return with_offsets_added(expr)
    if expr.op not in ("add", "mul") or not expr.type.is_number:
        return expr
    if expr.op == "mul" and ZERO in expr.args:
        return ZERO
    if expr.op == "add" and [each.op for each in expr.args] == ["neg", "number"]:
        expr = Apply("add", *reversed(expr.args))  # the kernel spells 1 - x with the 1 last
    neutral = ZERO if expr.op == "add" else ONE
    return joined(expr.op, [each for each in expr.args if each != neutral] or [neutral])


def _all_names(expr: Expr) -> set[str]:
    return {name.partition("_")[0] for each in subtrees(expr) for name in each.names}


def _with_letters(expr: Expr, taken: frozenset[str]) -> Expr:
    if isinstance(expr, Bind) and not expr.variable.name.isprintable():
        letters = _INDICES if expr.variable.type.kind is Kind.INTEGER else _POINTS
        name = next((each for each in letters if each not in taken), letters[0])
        letter = fresh(Variable(name, expr.variable.type), taken)
        expr, taken = Bind(expr.op, letter, expr.domain, expr.at(letter)), taken | {letter.name}
    return with_args(expr, [_with_letters(each, taken) for each in expr.args])


def _listed(formulas: Sequence[Expr]) -> str:
    return " and ".join(map(written, formulas))


def explanation(certificate: TypedCertificate) -> list[str]:
    lines = []
    for theorem in certificate.theorems:
        is_one = len(certificate.theorems) == 1
        if not is_one:
            lines.append(f"Read as {written(theorem.claim)}:")
        told = list(_Teller().told(theorem.goal, theorem.proof, 0 if is_one else 1))
        lines += ("  " * depth + printable(text) for depth, text in _shortened(told))
    return lines


def _shortened(told: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The most deeply nested lines go first."""
    while len(told) > _MOST_LINES and (deepest := max(depth for depth, _ in told)) > 1:
        told = [each for each in told if each[0] < deepest]
    return told


class _Teller:
    """It remembers what it has said, so as not to give it again as a reason."""

    def __init__(self) -> None:
        self._said: set[Expr] = set()

    def told(self, goal: Sequent, proof: Proof, depth: int) -> _Told:
        rule = proof.rule
        branches = list(zip(rule.subgoals(goal), proof.subproofs, strict=True))
        match rule:
            case rules.Arithmetic():
                yield depth, self._conclusion(goal.claim, rule)
            case rules.Assumption() | rules.Parts():
                for branch in branches:
                    yield from self.told(*branch, depth)
            case rules.Use() | rules.Instantiate() | rules.Lemma():
                yield from self._with_new_fact(rule, branches, depth)
            case Specialise():
                yield from self._with_new_fact(rule, branches[1:], depth)
            case rules.Cases():
                openings = (f"If {written(rule.condition)}:", "Otherwise:")
                for opening, (case, own) in zip(openings, branches[-2:], strict=True):
                    self._said |= case.facts - goal.facts
                    yield depth, opening
                    yield from self.told(case, own, depth + 1)
            case rules.Induction():
                variable, index = written(rule.variable), written(rule.index)
                yield depth, f"By induction on {variable}. For {variable} = {written(rule.start)}:"
                yield from self.told(*branches[1], depth + 1)
                yield depth, f"If it holds for {variable} = {index}:"
                yield from self.told(*branches[2], depth + 1)
                yield depth, f"So {written(goal.claim)}."
            case rules.Attain():
                yield depth, f"Let {written(rule.point)} attain {written(rule.extremum)}."
                yield from self.told(*branches[-1], depth)
            case Draw():
                point, law = written(rule.point), written(rule.distribution)
                yield depth, f"Let {point} be drawn from {law}."
                yield from self.told(*branches[-1], depth)
            case rules.Optimum():
                yield depth, f"{written(rule.extremum)} is attained at {written(rule.value)}."
                yield from self.told(*branches[-1], depth)
            case rules.Approach():
                assert isinstance(rule.extremum, Bind)
                yield depth, _opening(rule.extremum, rule.point)
                yield from self.told(*branches[-1], depth + 1)
                yield depth, f"Passing to the limit, {written(goal.claim)}."
            case _:
                yield depth, _opening(goal.claim, rule.brings_in)
                yield from self.told(*branches[0], depth + 1)
        self._said.add(goal.claim)

    def _with_new_fact(
        self,
        rule: rules.Use | rules.Instantiate | rules.Lemma | Specialise,
        branches: Sequence[tuple[Sequent, Proof]],
        depth: int,
    ) -> _Told:
        *conditions, (goal, rest) = branches
        for condition, proof in conditions:
            if _is_worth_telling(rule, condition.claim, proof):
                yield from self.told(condition, proof, depth)
        if isinstance(rule, rules.Use):
            shown, reason = _needed(rule.instance().conclusion, rest), LAWS[rule.law].reason
        elif isinstance(rule, rules.Instantiate):
            conclusion = rules.instance(rule.fact, rule.values).conclusion
            shown, reason = [e for e in _needed(conclusion, rest) if not _is_side(e)], "assumption"
        elif isinstance(rule, Specialise):
            shown = _needed(rule.instance().conclusion, rest)
            reason = "a theorem that is proved on its own"
        else:
            shown, reason = [], ""
        if shown:
            is_deed = reason.split()[0].endswith("ing")
            opening = reason[0].upper() + reason[1:] if is_deed else f"By {reason}"
            yield depth, f"{opening}, {_listed(shown)}."
        self._said.update(shown)
        yield from self.told(goal, rest, depth)

    def _conclusion(self, claim: Expr, rule: rules.Arithmetic) -> str:
        if rule.certificate.verdict == "vacuous":
            return f"That cannot be: it would mean {_listed(rule.cites)}."
        facts = [e for e in rule.cites if not _is_about_a_value(e) and not _is_side(e)]
        new = [each for each in facts if each not in self._said]
        if new and len(new) <= _MOST_FACTS:
            return f"Since {_listed(new)}, we have {written(claim)}."
        if facts:
            return f"Hence {written(claim)}."
        is_linear = any(each.op in _LINEAR for each in subtrees(claim))
        is_expanded = is_linear and expanded(claim, under()) != claim
        return f"By {'linearity' if is_expanded else 'arithmetic'}, {written(claim)}."


def _opening(claim: Expr, variable: Variable | None) -> str:
    if variable is None:
        return f"Suppose that {written(claim.args[0])}."
    if not isinstance(claim, Bind) or claim.domain.op in ("everything", "unstated"):
        return f"Take any {written(variable)}."
    return f"Take any {written(Apply('in', variable, claim.domain))}."


def _is_worth_telling(rule: TypedRule, condition: Expr, proof: Proof) -> bool:
    if _is_about_a_value(condition):
        return False
    is_comparing = isinstance(rule, rules.Use) and rule.law in _COMPARING
    if isinstance(rule, rules.Lemma) or (is_comparing and not _is_side(condition)):
        return True
    return not all(isinstance(each, _ROUTINE) for each in proof.rules())


def _needed(conclusion: Expr, rest: Proof) -> list[Expr]:
    cited = cited_in(rest)
    return [e for e in consequences(conclusion) if e in cited and not _is_about_a_value(e)]


def _is_about_a_value(formula: Expr) -> bool:
    while formula.op in ("forall", "implies"):
        formula = formula.args[1]
    return formula.op == "==" and formula.args[0] == formula.args[1]


def _is_side(formula: Expr) -> bool:
    """As a declaration is, and the range of an index."""
    return formula.op in ("is", "in") or all(e.type.kind is Kind.INTEGER for e in formula.free)


def statement_json(theorem: Theorem, *, is_proved: bool) -> dict[str, Any]:
    presumed = sorted({str(e) for each in theorem.formulas for e in presumed_by(each)})
    if is_proved:
        presumed += sorted({f"{latex(each)} is finite" for each in theorem.further_means()})
    return {
        "claim": latex(theorem.claim),
        "assume": [*map(latex, theorem.premises)],
        "granting": [*map(latex, theorem.conventions), *presumed],
        "symbols": _symbols(theorem),
    }


def statement_lines(shown: dict[str, Any]) -> Iterator[Line]:
    """All that a reader needs, beside the claim, to know what was proved."""
    types = [f"{', '.join(names)}: {type_}" for type_, names in shown["symbols"].items()]
    groups = {"assuming": shown["assume"], "granting": shown["granting"], "symbols": types}
    for label, texts in groups.items():
        for place, text in enumerate(texts):
            yield "" if place else label, printable(text)


def _symbols(theorem: Theorem) -> dict[str, list[str]]:
    """For each type, its symbols, the bound ones too: the notation does not show a type."""
    variables: set[Variable] = set()
    for each in subtrees(*theorem.formulas):
        variables |= {each.variable} if isinstance(each, Bind) else each.free
    found = defaultdict(list)
    for each in sorted(variables, key=lambda e: (e.name, str(e.type))):
        found[str(each.type)].append(latex(each))
    return dict(found)
