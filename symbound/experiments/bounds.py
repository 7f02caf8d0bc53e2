"""The bounds that the experiments measure against. Each is taken from its proof file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from flint import ctx as arithmetic

from symbound.derivation.vocabulary import Vocabulary
from symbound.kernel.instances import Substitution
from symbound.kernel.statements import Relation, Statement
from symbound.kernel.terms import Term, call, substitute, variable
from symbound.learning.arithmetic import Number
from symbound.library import rademacher_generalization
from symbound.properties.evaluation import BITS, Value, evaluate, holds, names_in
from symbound.properties.searching import statement_of

Setting = Mapping[str, Number]


@dataclass(frozen=True)
class Bound:
    label: str
    formula: Term
    hypotheses: tuple[Relation, ...] = ()
    is_erratum: bool = False  # its proof file declares it false, for the loss that is measured

    def at(self, setting: Setting) -> Value | None:
        """None where a hypothesis fails."""
        with arithmetic.workprec(BITS):
            bearing = (each for each in self.hypotheses if names_in(each) <= setting.keys())
            if not all(holds(each, setting) for each in bearing):
                return None
            return evaluate(self.formula, setting)


def repaired(label: str, name: str) -> Bound:
    """The right side of what a result of Mustafa et al. derives, less any empirical risk."""
    return _right_side(label, _statement(name))


def printed(label: str, name: str, *, is_erratum: bool) -> Bound:
    """The right side of the statement that the result's erratum quotes."""
    errata = _declaration(name)._declared.errata
    statement = next(each.printed for each in errata if each.kind == "statement")
    return Bound(label, statement.claims[0].right, statement.assumptions, is_erratum)


def expression(label: str, name: str) -> Bound:
    """A formula that a proof file names on its way."""
    return Bound(label, Vocabulary().term(_declaration(name)))


def generalization(label: str, name: str) -> Bound:
    """The gap that a result about the Rademacher complexity allows, with probability 1 - delta."""
    complexity = repaired(label, name)
    gap = _right_side(label, statement_of(rademacher_generalization, ())).formula
    names = {"samples": variable("m", integer=True), "loss_range": variable("M")}
    gap = substitute(gap, {each: names[each.name] for each in gap.free if each.name in names})
    gap = Substitution({}, {"complexity": complexity.formula}).term(gap)
    return Bound(label, gap, complexity.hypotheses)


def _right_side(label: str, statement: Statement) -> Bound:
    right = statement.claims[0].right
    if right.op == "add":
        right = call("add", *(each for each in right.args if each.op != "opaque"))
    return Bound(label, right, statement.assumptions)


@cache
def _statement(name: str) -> Statement:
    return statement_of(_declaration(name), ())


def _declaration(name: str) -> Any:
    """`file.name`, or a name that is also its file's."""
    file, _, inside = name.partition(".")
    return getattr(import_module(f"symbound.proofs.mustafa2021.{file}"), inside or file)
