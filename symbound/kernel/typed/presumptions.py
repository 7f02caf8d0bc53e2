"""What a notation takes for granted, and the normal forms and laws rely on.

A set that is summed over is finite. A matrix that weights a norm is positive semidefinite. A
matrix whose root is written has one. These are part of what a statement says, so a proof may use
such a notation only where its statement does, or where a premise says as much. The members of a
family, such as `A_t` and `A_{t+1}`, count as one.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from symbound.kernel.errors import Rejected
from symbound.kernel.typed import forms
from symbound.kernel.typed.logic import consequences
from symbound.kernel.typed.normal import under
from symbound.kernel.typed.quantities import AVERAGES, is_finite_sum
from symbound.language.notation import latex
from symbound.language.trees import (
    INFINITY,
    ZERO,
    Apply,
    Expr,
    Label,
    Variable,
    parts_of,
    rewritten,
    subtrees,
)
from symbound.language.types import Kind

FINITE, SEMIDEFINITE, ROOTED = "is finite", "is positive semidefinite", "has a root"


class Presumption(NamedTuple):
    subject: Expr
    words: str

    def __str__(self) -> str:
        return f"{latex(self.subject)} {self.words}"


@lru_cache(maxsize=1 << 13)
def presumed_by(expr: Expr) -> frozenset[Presumption]:
    return frozenset(_own(expr)).union(*map(presumed_by, expr.args))


def _own(expr: Expr) -> Iterator[Presumption]:
    if is_finite_sum(expr):
        yield from _finite(expr.args[0])
    elif expr.op == "norm" and len(expr.args) == 2 and expr.args[1].type.kind is Kind.MATRIX:
        yield Presumption(expr.args[1], SEMIDEFINITE)
    elif expr.type.kind is Kind.MATRIX and _is_root(expr):
        yield Presumption(expr.args[0], ROOTED)


def _is_root(expr: Expr) -> bool:
    if expr.op != "pow" or expr.args[1].type.kind is Kind.INTEGER:
        return expr.op == "sqrt"
    exponent = forms.rational(under().form(expr.args[1]))
    return exponent is None or exponent.denominator > 1


def _finite(domain: Expr) -> Iterator[Presumption]:
    if domain.op in ("filter", "image", "without", "intersection", "pow"):
        yield from _finite(domain.args[0])
    elif domain.op == "union":
        yield from (each for part in domain.args for each in _finite(part))
    elif domain.op not in ("range", "set"):
        yield Presumption(domain, FINITE)


class Presumptions:
    """Those of one statement."""

    def __init__(self, claim: Expr, facts: Collection[Expr]) -> None:
        written = {each for formula in (claim, *facts) for each in _written_in(formula)}
        said = (each for fact in facts for each in _said_by(fact))
        self._families = _with_roots(_family(_normal(each)) for each in written)
        self._members = _with_roots(map(_normal, said))
        self._checked = written

    def require(self, formula: Expr) -> None:
        for each in presumed_by(formula) - self._checked:
            normal = _normal(each)
            if normal not in self._members and _family(normal) not in self._families:
                raise Rejected(f"the proof presumes that {each}")
            self._checked.add(each)

    def require_unconcerned(self, variable: Variable) -> None:
        """What is presumed of a symbol does not hold of a new variable that takes its name."""
        if any(variable in each.subject.free for each in self._families):
            raise Rejected("the new variable is already in use")

    def require_arbitrary(self, symbols: frozenset[Variable]) -> None:
        """What is presumed of a theorem's symbol does not hold of the value that it is given."""
        if any(
            symbols & each.subject.free
            for each in (*self._families, *self._members, *self._checked)
        ):
            raise Rejected("something is presumed of a symbol that is given another value")


def means_in(formulas: Iterable[Expr]) -> set[Expr]:
    """The expectations in their normal forms that might be infinite."""
    found: set[Expr] = set()
    for mean in {each for each in subtrees(*formulas) if each.op in AVERAGES}:
        with suppress(Rejected):
            mean = under().normal(mean)
        found.update(each for each in subtrees(mean) if _may_be_infinite(each))
    return found


def _may_be_infinite(expr: Expr) -> bool:
    if expr.op == "E":
        return any(each.op != "indicator" for each in parts_of("mul", expr.args[0]))
    return expr.op == "mean"


def may_grant(premise: Expr) -> bool:
    return any(any(_written_in(each)) or any(_said_by(each)) for each in consequences(premise))


def _written_in(formula: Expr) -> Iterator[Presumption]:
    yield from presumed_by(formula)
    for each in subtrees(formula):
        if each.op == "Product" or (each.op == "Abs" and each.args[0].type.kind is Kind.SET):
            yield from _finite(each.args[0])


def _with_roots(presumptions: Iterable[Presumption]) -> set[Presumption]:
    found = set(presumptions)
    return found | {Presumption(e.subject, ROOTED) for e in found if e.words == SEMIDEFINITE}


def _normal(presumption: Presumption) -> Presumption:
    with suppress(Rejected):
        return presumption._replace(subject=under().normal(presumption.subject))
    return presumption


def _family(presumption: Presumption) -> Presumption:
    """With its indices left out, unless two members would then look alike."""

    def without_indices(part: Expr) -> Expr:
        if part.op == "range":
            return Apply("range", ZERO, ZERO)
        return (
            Apply(part.op, part.args[0], *(ZERO for _ in part.args[1:]))
            if _is_indexed(part)
            else part
        )

    heads = [each.args[0] for each in subtrees(presumption.subject) if _is_indexed(each)]
    if len(heads) != len(set(heads)):
        return presumption
    return presumption._replace(subject=rewritten(presumption.subject, without_indices))


def _is_indexed(expr: Expr) -> bool:
    return expr.op == "member" or (expr.op == "call" and not expr.type.is_number)


def _said_by(fact: Expr) -> Iterator[Presumption]:
    match fact:
        case Apply("is", (Label("finite"), subject)):
            yield from _finite(subject)
        case Apply("==" | "subset", (part, Apply("range" | "set", members))):
            if INFINITY not in subtrees(*members):
                yield from _finite(part)
        case Apply("preceq", (low, matrix)) if low == ZERO:
            yield Presumption(matrix, SEMIDEFINITE)
