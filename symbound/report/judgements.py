"""A judgement, and the step that has it, in words and as JSON.

The words are in the author's notation: LaTeX, or the plain syntax for a scalar obligation.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from symbound.analysis.growth.findings import Estimate
from symbound.judging.records import Correction, Judgement, Origin, Premise, Trial, Verdict
from symbound.judging.steps import Step
from symbound.kernel.terms import Term
from symbound.language.notation import latex
from symbound.language.operators import COMPARISONS
from symbound.language.trees import Expr, subtrees
from symbound.language.types import Kind
from symbound.models.records import OUTCOMES, Witness
from symbound.report.data import outcome_json
from symbound.report.summary import Line, search_lines
from symbound.report.tables import labelled
from symbound.report.typed_proofs import written
from symbound.syntax.from_terms import as_tree
from symbound.syntax.outline import reads
from symbound.syntax.printer import show
from symbound.syntax.reader import is_symbol

DIRECTIVE = "% symbound: "


def listed(formulas: Sequence[Expr]) -> str:
    return ", ".join(map(latex, formulas))


def notation_of(judgement: Judgement) -> Callable[[Expr], str]:
    return reads if judgement.is_scalar else latex


def note(judgement: Judgement) -> str:
    parts = [judgement.message]
    if judgement.holds_if:
        parts.append(f"holds if {listed(judgement.holds_if)}")
    if judgement.tested:
        ratio = judgement.tightness
        tightness = "" if ratio is None else f", with a largest ratio of {ratio:.4g}"
        parts.append(f"it held on {judgement.tested:,} models{tightness}")
    if judgement.tested_if:
        parts.append(f"it held on the models with {listed(judgement.tested_if)}")
    if judgement.example:
        parts.append(f"it fails at {_point(judgement.example)}, if that is allowed")
    if judgement.needs:
        parts.append(f"needs a fact about {listed(judgement.needs)}")
    return "; ".join(filter(None, parts))


def directive(judgement: Judgement) -> str:
    """Only ranges are ever proposed: to assume a step would turn a false one into `proved`."""
    ranges = judgement.holds_if or judgement.ranges
    return f"{DIRECTIVE}assume {listed(ranges)}" if ranges else ""


def _point(values: Mapping[Expr, Term], notation: Callable[[Expr], str] = latex) -> str:
    return ", ".join(f"{notation(name)} = {show(value)}" for name, value in values.items())


def _values(judgement: Judgement) -> dict[Expr, str | None]:
    values = judgement.outcome.values if judgement.outcome else {}
    return {as_tree(side, judgement.meanings): value for side, value in values.items()}


def sides_of(judgement: Judgement) -> list[str | None]:
    """As decimals, where the step fails. A side with no value there is None."""
    if judgement.counterexample:
        return list(judgement.counterexample.sides)
    return list(_values(judgement).values())


def witness_values(judgement: Judgement) -> dict[Expr, Expr]:
    """The point at which the step fails."""
    if model := judgement.counterexample:
        return {name: value for name, value in model.values.items() if name != OUTCOMES}
    return {name: as_tree(value, {}) for name, value in (judgement.witness or {}).items()}


def _culprit(judgement: Judgement) -> Expr | None:
    certificate = judgement.outcome and judgement.outcome.certificate
    side = certificate and certificate.culprit
    return as_tree(side, judgement.meanings) if side else None


def _assumptions(uses: Sequence[Premise]) -> Iterator[str]:
    """One line for each place in the paper, in the paper's order."""
    ordered = sorted(uses, key=lambda e: (e.place.file, e.place.line) if e.place else ("", 0))
    for (origin, place), group in groupby(
        ordered, lambda each: (each.origin, str(each.place or ""))
    ):
        source = "inferred" if origin is Origin.INFERRED else f"{origin}, {place}"
        yield listed([each.formula for each in group]) + f"  ({source})" * bool(place)


def judgement_lines(judgement: Judgement) -> Iterator[Line]:
    """All that is said after the claim itself."""
    for place, text in enumerate(_assumptions(judgement.uses)):
        yield "" if place else "assuming", text
    if judgement.verdict is Verdict.VACUOUS:
        yield "because", "the assumptions contradict each other, so no point meets them"
    if judgement.witness:
        yield "at", _point(judgement.witness, notation_of(judgement))
    sides = [value or "without a value" for value in _values(judgement).values()]
    if len(sides) == 2:
        yield "where", f"the left side is {sides[0]} and the right side {sides[1]}"
    elif culprit := _culprit(judgement):
        yield "where", f"{notation_of(judgement)(culprit)} has no value"
    if judgement.counterexample:
        yield from _model_lines(judgement.counterexample)
    if judgement.trial and judgement.trial.counterexample:
        values = judgement.trial.counterexample.items()
        yield from labelled("at", (f"{name} = {value}" for name, value in values))
    if isinstance(found := judgement.outcome, Estimate):
        yield from [("constant", show(found.constant))] if found.constant else []
        if found.path and found.start:
            path = _point({judgement.meanings[name]: x for name, x in found.path.items()})
            yield "along", f"{path}, for whole {show(found.start)}"
    yield from (("repair", each) for each in repairs(judgement))
    if judgement.subgoal:
        yield "stuck at", written(judgement.subgoal)
    if judgement.is_scalar and judgement.outcome:
        yield from search_lines(judgement.outcome)
    if judgement.doubt:
        yield "doubt", judgement.doubt
    if words := note(judgement):
        yield "source" if judgement.verdict is Verdict.CITED else "note", words


def _model_lines(witness: Witness) -> Iterator[Line]:
    values = [f"{latex(e)} = {latex(x)}" for e, x in witness.values.items() if e != OUTCOMES]
    if values:
        yield "at", ", ".join(values)
    if OUTCOMES in witness.values:
        yield "", f"on outcomes with the probabilities {latex(witness.values[OUTCOMES])}"
    left, right = (each or "without a value" for each in witness.sides)
    where = "in one entry or outcome, " if witness.is_partial else ""
    yield "where", f"{where}the left side is {left} and the right side {right}"


def repairs(judgement: Judgement) -> Iterator[str]:
    """Each says whether the step is then proved, only tested, or neither."""
    if isinstance(repair := judgement.best_repair, Correction):
        yield repair.words
    elif repair:
        edit, standing = repair.edit, repair.standing
        change = f"with {latex(edit.new)} in place of {latex(edit.old)}"
        yield f"{standing} {change if edit.path else f'as {latex(repair.claim)}'}"
    if judgement.repair:
        yield f"proved if also {notation_of(judgement)(judgement.repair)}"
    elif judgement.hypothesis:
        yield f"tested if also {latex(judgement.hypothesis)}"


def _value_text(value: Expr) -> str:
    """A vector is `(0, 1)`, and a matrix is the tuple of its rows."""
    if value.op not in ("tuple", "matrix"):
        return reads(value)
    return f"({', '.join(map(_value_text, value.args))}{',' if len(value.args) == 1 else ''})"


def _model_json(claim: Expr, judgement: Judgement, witness: Witness) -> dict[str, Any]:
    point = {reads(name): _value_text(x) for name, x in (witness.values | witness.others).items()}
    found = {
        "witness": point,
        "values": dict(zip(map(reads, claim.args), witness.sides, strict=False)),
    }
    if not judgement.is_suspect:
        return found
    return {"suspect": found | {"repair": next(repairs(judgement)), "doubt": judgement.doubt}}


def step_json(step: Step) -> dict[str, Any]:
    return {
        "file": step.place.file,
        "line": step.place.line,
        "role": str(step.role),
        "standing": str(step.standing),
        **({"dismissed": step.dismissal} if step.is_dismissed else {}),
        "reads": step.reads,
        **judgement_json(step.tree, step.judgement),
    }


def judgement_json(claim: Expr | None, judgement: Judgement) -> dict[str, Any]:
    """Formulas are in the plain syntax, and `quantities` gives the LaTeX of what is no symbol."""
    found: dict[str, Any] = {}
    if judgement.is_scalar and judgement.outcome:
        found = outcome_json(judgement.outcome)
    found["verdict"] = str(judgement.verdict)
    given = [each.formula for each in judgement.uses if each.origin is not Origin.INFERRED]
    if claim is not None and (judgement.outcome or judgement.verdict is Verdict.PROVED):
        whole = (e for e in subtrees(claim, *given) if is_symbol(e) and e.type.kind is Kind.INTEGER)
        free = claim.free.union(*(each.free for each in given))
        integers = sorted(reads(each) for each in whole if each.free <= free)
        found["statement"] = {
            "claim": reads(claim),
            "assume": [*map(reads, given)],
            "int": integers,
        }
    if judgement.witness is not None and not judgement.is_scalar:
        found["witness"] = {reads(name): show(value) for name, value in judgement.witness.items()}
        values = _values(judgement)
        is_derived = claim is not None and any(e.op == "derivative" for e in subtrees(claim))
        sides = claim.args if claim and is_derived and claim.op in COMPARISONS else values
        found["values"] = dict(zip(map(reads, sides), values.values(), strict=False))
    if isinstance(estimate := judgement.outcome, Estimate):
        terms = {"constant": estimate.constant, "ratio": estimate.ratio, "start": estimate.start}
        found |= {name: show(term) for name, term in terms.items() if term}
        path = {
            reads(judgement.meanings[name]): show(x) for name, x in (estimate.path or {}).items()
        }
        found |= {"path": path} if path else {}
    if claim is not None and judgement.counterexample:
        found |= _model_json(claim, judgement, judgement.counterexample)
    if repair := judgement.edit:
        found["edit"] = {
            "old": latex(repair.edit.old),
            "new": latex(repair.edit.new),
            "reads": reads(repair.claim),
            "proved": repair.is_proved,
            "standing": repair.standing,
        }
    culprit, slack = _culprit(judgement), judgement.slack
    details = {
        "undefined": culprit and reads(culprit),
        "message": note(judgement),
        "quantities": {
            reads(e): latex(e)
            for e in (*judgement.meanings.values(), *judgement.needs)
            if not is_symbol(e)
        },
        "definitions": [reads(each.formula) for each in judgement.uses if each.defines],
        "holds_if": [reads(each) for each in judgement.holds_if],
        "subgoal": judgement.subgoal and written(judgement.subgoal),
        "tested": judgement.tested,
        "tightness": judgement.tested and judgement.tightness,
        "tested_if": [reads(each) for each in judgement.tested_if],
        "hypothesis": judgement.hypothesis and reads(judgement.hypothesis),
        "needs": [latex(each) for each in judgement.needs],
        "repair": judgement.repair and reads(judgement.repair),
        "correction": judgement.correction and judgement.correction.words,
        "uses": [_premise_json(each) for each in judgement.uses if each.place],
        "test": judgement.trial and _trial_json(judgement.trial),
        "slack": slack and {"least": slack.least, "most": _finite(slack.most)},
    }
    return found | {key: value for key, value in details.items() if value}


def _trial_json(trial: Trial) -> dict[str, Any]:
    return {
        "cases": trial.cases,
        "method": trial.method,
        "largest_ratio": _finite(trial.largest_ratio),
        "counterexample": None if trial.counterexample is None else dict(trial.counterexample),
    }


def _finite(ratio: float | None) -> float | None:
    return ratio if ratio is not None and math.isfinite(ratio) else None


def _premise_json(premise: Premise) -> dict[str, Any]:
    assert premise.place is not None
    return {
        "file": premise.place.file,
        "line": premise.place.line,
        "origin": str(premise.origin),
        "latex": latex(premise.formula),
    }
