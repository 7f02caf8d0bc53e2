"""KL and TV mean what they do elsewhere, unless the paper defines them in some other way."""

from __future__ import annotations

import re
from collections.abc import Iterator

from symbound.judging.records import Obligation
from symbound.kernel.typed.laws.norms import AS_USUAL, is_total_variation
from symbound.kernel.typed.laws.table import has
from symbound.language.trees import Bind, Expr, Literal, subtrees
from symbound.models.blueprint import core_of

_MASSES = ("variable", "member", "entry", "call", "Pr")
_GAP, _RATIO = r"add\[_ neg\[_\]\]", r"(?:log\[div\[_ _\]\]|div\[log\[div\[_ _\]\] log\[2\]\])"
_LARGEST_GAP = re.compile(rf"(?:sup|max)\[(?:{_GAP}|Abs\[{_GAP}\])\]")
_HALF_THE_DISTANCE = re.compile(
    rf"mul\[div\[1 2\] (?:norm\[{_GAP} 1\]|(?:Sum|Integral)\[Abs\[{_GAP}\]\])\]"
)
_RELATIVE_ENTROPY = re.compile(
    rf"(?:Sum|Integral)\[mul\[_ {_RATIO}\]\]|(?:E|mean)\[{_RATIO}( _)?\]"
)


def usual_divergences(obligation: Obligation) -> Iterator[Expr]:
    cores = (core_of(each) for each in obligation.hypotheses)
    defined = [e.args for e in cores if e.op == "==" and e.args[0].op == "divergence"]
    other = {name.args[0] for name, meaning in defined if not _is_usual(name, meaning)}
    for each in subtrees(obligation.claim):
        if each.op == "divergence" and each.args[0] not in other:
            yield has(AS_USUAL, each.args[0])


def _is_usual(name: Expr, meaning: Expr) -> bool:
    shape = _shape(meaning)
    if not is_total_variation(name):
        return bool(_RELATIVE_ENTROPY.fullmatch(shape))
    if _LARGEST_GAP.fullmatch(shape):  # over events, and not over bounded functions
        return any(each.op == "subset" for each in subtrees(meaning.args[0]))
    return bool(_HALF_THE_DISTANCE.fullmatch(shape))


def _shape(expr: Expr) -> str:
    """Its operations and numbers, with `_` for each mass or density."""
    if isinstance(expr, Literal):
        return repr(expr)
    if expr.op in _MASSES:
        return "_"
    parts = [expr.body] if isinstance(expr, Bind) else expr.args
    return f"{expr.op}[{' '.join(map(_shape, parts))}]"
