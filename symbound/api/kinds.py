"""The kinds of batch row. To add one, write its function and list it in KINDS."""

from __future__ import annotations

from typing import Any

from symbound.api import asymptotic_rows, constant_rows, formula_rows
from symbound.api.question import read_question
from symbound.api.rows import Kind, Row, strings, text
from symbound.errors import InputError
from symbound.prover.cache import Cache
from symbound.prover.pool import READY_SEARCH
from symbound.prover.settle import settle_in_time
from symbound.report.data import outcome_json
from symbound.syntax.parser import is_estimate

# Other fields are the user's own and are ignored, but to ignore these would change the question.
_MISTAKEN_FIELDS = {
    **dict.fromkeys(("assumes", "assuming", "assumption", "assumptions", "asume"), "assume"),
    **dict.fromkeys(("ints", "integer", "integers"), "int"),
}
_FIELDS = ("kind", "claim", "assume", "int", "have", "split", "let")


def answer_inequality(row: Row, effort: float, cache: Cache | None) -> dict[str, Any]:
    has_hints = any(strings(row, field) for field in ("have", "split", "let"))
    if not has_hints and "\\" in str((row.get("claim"), row.get("assume"))):
        from symbound.api.typed_claims import answer_in_worker, typed_question

        if typed := typed_question(text(row, "claim"), strings(row, "assume"), strings(row, "int")):
            return answer_in_worker(typed, effort, cache)
    parts = (strings(row, field) for field in ("assume", "int", "have", "split", "let"))
    statement, hints = read_question(text(row, "claim"), *parts, allow_unused_integers=True)
    return outcome_json(settle_in_time(statement, hints, effort, cache))


KINDS = {
    "inequality": Kind(answer_inequality, READY_SEARCH),
    **asymptotic_rows.KINDS,
    **constant_rows.KINDS,
    **formula_rows.KINDS,
}


def kind_of(row: Row) -> Kind:
    for field in row:
        plain = str(field).strip().lower()
        meant = _MISTAKEN_FIELDS.get(plain, plain)
        if meant in _FIELDS and meant not in row:
            raise InputError(f'the field "{field}" should be called "{meant}"')
    name = row.get("kind") or ("estimate" if is_estimate(str(row.get("claim"))) else "inequality")
    if not isinstance(name, str) or name not in KINDS:
        raise InputError(f"rows of kind {name!r} are not supported; use one of {', '.join(KINDS)}")
    return KINDS[name]
