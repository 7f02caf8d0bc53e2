"""Make a step easier by forgetting what some of its parts are.

What holds of any real number holds of each part that has a value. The parts become opaque, not
variables, because a counterexample to the general claim would be none to the step.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from symbound.kernel.statements import Condition, Relation, terms_of
from symbound.kernel.terms import SCOPED, Term, opaque, with_args


def with_opaque_parts(
    parts: Iterable[Term], claim: Relation, given: Sequence[Condition]
) -> tuple[Relation, list[Condition]]:
    """Only parts that occur in a given relation are forgotten: those are known to have a value."""
    sides = terms_of(*(each for each in given if isinstance(each, Relation)))
    valued = {part for side in sides for part in _outside_binders(side)}
    # No name that a user can choose begins with an underscore.
    names = {part: opaque(f"_{n}") for n, part in enumerate(parts) if part in valued and part.args}

    def visit(term: Term) -> Term:
        if term in names or term.op in SCOPED or not term.args:
            return names.get(term, term)
        return with_args(term, tuple(map(visit, term.args)))

    def forget(relation: Relation) -> Relation:
        return Relation(visit(relation.left), relation.op, visit(relation.right))

    return forget(claim), [forget(each) if isinstance(each, Relation) else each for each in given]


def _outside_binders(term: Term) -> Iterator[Term]:
    yield term
    for arg in () if term.op in SCOPED else term.args:
        yield from _outside_binders(arg)
