"""The formulas of a derivation as text, with a general fact in words."""

from __future__ import annotations

from collections.abc import Iterable

from symbound.kernel.statements import Condition, ForAll, Statement
from symbound.kernel.terms import Term
from symbound.syntax.printer import show


def spell(item: Term | Condition | Statement) -> str:
    if isinstance(item, ForAll):
        names = ", ".join("integer " * (v.op == "integer") + v.name for v in item.variables)
        limits = f" with {' and '.join(map(spell, item.premises))}" if item.premises else ""
        return f"({spell(item.conclusion)} for all {names}{limits})"
    return show(item)


def spell_sentence(parts: Iterable[str | Term]) -> str:
    return "".join(part if isinstance(part, str) else spell(part) for part in parts)
