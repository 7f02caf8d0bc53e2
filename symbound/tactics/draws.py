"""When to write a mean over `x \\sim D` as an expectation.

Constants then come out of it. A paper's label `y` or estimate `\\hat w` may depend on the draw
without saying so, and so only letters that are hardly ever used for such things may be there.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from symbound.kernel.typed.drawing import Draw
from symbound.language.trees import Bind, Expr, Variable, head_of, subtrees
from symbound.tactics.knowledge import Knowledge

_FIXED = re.compile(
    r"[cdijkmntBCGKLMNT]|\\(?:alpha|beta|gamma|delta|(?:var)?epsilon|eta|lambda|mu|rho)"
)


def draws(known: Knowledge, claim: Expr) -> Iterator[Draw]:
    for mean in _means(claim):
        letter = Variable(mean.variable.name.rstrip("'") + "'", mean.variable.type.random())
        draw = Draw(mean.domain, known.new_variable(letter, claim))
        if draw.rewritten(claim) != claim and _are_plain(claim, draw):
            facts = (e for e in known.facts if draw.rewritten(e) != e and _are_plain(e, draw))
            yield replace(draw, facts=tuple(facts))


def _means(formula: Expr) -> list[Bind]:
    return [each for each in subtrees(formula) if isinstance(each, Bind) and each.op == "mean"]


def _are_plain(formula: Expr, draw: Draw) -> bool:
    return all(_is_plain(each) for each in _means(formula) if each.domain == draw.distribution)


def _is_plain(mean: Bind) -> bool:
    if mean.domain.op in ("pow", "notation"):  # a product of laws, as that of a sample is
        return False
    applied = (e for e in subtrees(mean.body) if e.op in ("call", "member"))
    of_the_draw = {head_of(each) for each in applied if mean.variable in each.free}
    others = mean.body.free - of_the_draw - {mean.variable}
    return all(_FIXED.fullmatch(each.name) for each in others)
