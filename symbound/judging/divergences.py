"""KL and TV mean what they do elsewhere, unless the paper defines them in some other way."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from symbound.judging.records import Obligation
from symbound.kernel.typed.laws.norms import AS_USUAL, is_total_variation
from symbound.kernel.typed.laws.table import has
from symbound.language.trees import HOLE, ONE, ZERO, Bind, Expr, Literal, subtrees
from symbound.models.blueprint import core_of

_GAP = r"add\[(?:p neg\[q\]|q neg\[p\])\]"
_RATIO = r"(?:log\[div\[p q\]\]|div\[log\[div\[p q\]\] log\[2\]\])"
_LARGEST_GAP = re.compile(rf"(?:sup|max)\[(?:{_GAP}|Abs\[{_GAP}\])\]")
_HALF_THE_DISTANCE = re.compile(
    rf"mul\[div\[1 2\] (?:norm\[{_GAP} 1\]|(?:Sum|Integral)\[Abs\[{_GAP}\]\])\]"
)
_RELATIVE_ENTROPY = re.compile(rf"(?:Sum|Integral)\[mul\[p {_RATIO}\]\]|(?:E|mean)\[{_RATIO} p\]")


def usual_divergences(obligation: Obligation) -> Iterator[Expr]:
    cores = (core_of(each) for each in obligation.hypotheses)
    defined = [e.args for e in cores if e.op == "==" and e.args[0].op == "divergence"]
    other = {name.args[0] for name, meaning in defined if not _is_usual(name, meaning)}
    for each in subtrees(obligation.claim):
        if each.op == "divergence" and each.args[0] not in other:
            yield has(AS_USUAL, each.args[0])


def _is_usual(name: Expr, meaning: Expr) -> bool:
    if any(map(_leaves_points_out, subtrees(meaning))):
        return False
    shape = _shape(meaning, name.args[1:])
    if not is_total_variation(name):
        return bool(_RELATIVE_ENTROPY.fullmatch(shape))
    if _LARGEST_GAP.fullmatch(shape):  # over events, and not over bounded functions
        return any(each.op == "subset" for each in subtrees(meaning.args[0]))
    return bool(_HALF_THE_DISTANCE.fullmatch(shape))


def _leaves_points_out(expr: Expr) -> bool:
    """A sum under a condition may, and one from 2 on or over a few points."""
    if not isinstance(expr, Bind) or expr.op not in ("Sum", "Integral"):
        return False
    if expr.domain.op == "range":
        first, last = expr.domain.args
        return first not in (ZERO, ONE) or isinstance(last, Literal)
    return expr.domain.op == "filter"


def _shape(expr: Expr, laws: Sequence[Expr], point: Expr | None = None) -> str:
    """Its operations and numbers, with `p` and `q` for the masses of the two laws at the point."""
    if isinstance(expr, Literal):
        return repr(expr)
    is_at_the_point = expr.op in ("member", "entry", "call") and expr.args[1:] == (point,)
    for letter, law in zip("pq", laws, strict=False):
        if _letter(expr.args[0] if is_at_the_point else expr) == _letter(law):
            return letter
    parts = expr.args
    if isinstance(expr, Bind):
        point = expr.variable
        parts = (expr.body, expr.domain) if expr.op == "mean" else (expr.body,)
    return f"{expr.op}[{' '.join(_shape(each, laws, point) for each in parts)}]"


def _letter(expr: Expr) -> str:
    """A law P has the masses P_i, or the density p."""
    return repr(expr).removesuffix(f"_{{{HOLE}}}").lower()
