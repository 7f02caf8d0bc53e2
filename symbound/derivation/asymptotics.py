"""A link that puts an explicit constant times a simpler formula in the place of a line."""

from __future__ import annotations

from functools import partial
from typing import Any

from symbound.analysis.growth.findings import Estimate
from symbound.analysis.growth.products import joined, operands, scaled, times
from symbound.analysis.jobs import estimate_within, order_within, simplified_within
from symbound.derivation.methods import Method
from symbound.derivation.state import ProofState
from symbound.errors import InputError
from symbound.judging.records import Role
from symbound.kernel.certificate import Certificate
from symbound.kernel.statements import Condition, Relation, applications
from symbound.kernel.terms import Term
from symbound.search.request import Hints
from symbound.syntax.printer import show

_SECONDS = 60.0  # the line must not depend on the machine, so steps should run out first


def big_o(form: Any = None, /, *, growing: Any = None) -> Method:
    """A reason for `le`: the line is at most a constant times `form`, and the constant is found.

    With no form, the line's own O(·) form is found too. With a `growing` symbol, the form is its
    order in that symbol, and the constant is a formula in the others. Quantities that are added to
    the line stay as they are. The link holds under the hypotheses of the proof, and no others.
    """
    if form is not None and growing is not None:
        raise InputError("big_o takes a form or a growing symbol, not both")
    return Method("up to a constant", partial(_bounded, form, growing))


def _bounded(
    form: Any, growing: Any, state: ProofState, line: Term
) -> tuple[Term, list[Condition]]:
    parts = operands(line, "add")
    quantities = [each for each in parts if applications(Relation(each, "==", each))]
    if len(quantities) == len(parts):
        raise InputError(f"big_o needs a formula, and {show(line)} has an unknown quantity in it")
    formula = joined("add", (e for e in parts if e not in quantities)) if quantities else line
    target = None if form is None else state.vocabulary.term(form)
    if growing is not None:
        target = _order(state, formula, state.vocabulary.term(growing))
    claim, reason, proof = (
        _estimated(state, formula, target) if target else _simplified(state, formula)
    )
    hints = Hints(lemmas=(proof,) if proof else ())
    state.require(claim, reason, role=Role.DETAIL if proof else Role.SIDE, hints=hints)
    return joined("add", [*quantities, claim.right]), [claim] if proof else []


def _known(state: ProofState, formula: Term) -> tuple[Relation, ...]:
    return state.statement(Relation(formula, "<=", formula)).assumptions


def _order(state: ProofState, formula: Term, growing: Term) -> Term:
    if growing not in formula.free:
        raise InputError(f"{show(growing)} is not a variable of {show(formula)}")
    found = order_within(formula, growing, _known(state, formula), _SECONDS)
    if found.order is None or found.upper is None:
        raise InputError(f"big_o proved no order of {show(formula)}: {found.reason}")
    return times(found.upper, found.order)


def _simplified(state: ProofState, formula: Term) -> tuple[Relation, str, Certificate | None]:
    found = simplified_within(formula, _known(state, formula), _SECONDS, may_narrow=False)
    if found.form is None or found.constant is None:
        raise InputError(
            f"big_o found no form for {show(formula)}: {found.reason or found.verdict}"
        )
    claim = Relation(formula, "<=", scaled(found.constant, found.form))
    return claim, "a constant that is enough", found.certificate


def _estimated(
    state: ProofState, formula: Term, form: Term
) -> tuple[Relation, str, Certificate | None]:
    """A false estimate is false with the constant 1 too, and that is the step which is reported."""
    plain = Relation(formula, "<=", form)
    found = estimate_within(state.statement(plain), _SECONDS)
    if found.verdict == "unknown":
        raise InputError(f"big_o did not decide {show(formula)} <~ {show(form)}: {found.reason}")
    if found.constant is None:
        return plain, _failure(found), None
    claim = Relation(formula, "<=", scaled(found.constant, form))
    return claim, "a constant that is enough", found.certificate


def _failure(found: Estimate) -> str:
    if not found.path:
        return "no constant works"
    path = ", ".join(f"{name.name} = {show(value)}" for name, value in found.path.items())
    return f"no constant works, as the ratio is unbounded along {path}"
