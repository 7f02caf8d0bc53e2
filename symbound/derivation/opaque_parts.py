"""Make a step easier by forgetting what some of its parts are.

What holds of any real number holds of each part that has a value. The parts become opaque, not
variables, because a counterexample to the general claim would be none to the step.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from symbound.kernel.statements import Condition, Relation, terms_of
from symbound.kernel.terms import SCOPED, Term, opaque, outside_binders, with_args


def with_opaque_parts(
    parts: Iterable[Term], claim: Relation, given: Sequence[Condition]
) -> tuple[Relation, list[Condition], dict[Term, Term]]:
    """The claim, the given facts, and what each opaque term in them stands for.

    Only parts that occur in a given relation are replaced: those are known to have a value.
    """
    valued = set(outside_binders(*terms_of(*(e for e in given if isinstance(e, Relation)))))
    # No name that a user can choose begins with an underscore.
    names = {part: opaque(f"_{n}") for n, part in enumerate(parts) if part in valued and part.args}

    def visit(term: Term) -> Term:
        if term in names or term.op in SCOPED or not term.args:
            return names.get(term, term)
        return with_args(term, tuple(map(visit, term.args)))

    def replaced(relation: Relation) -> Relation:
        return Relation(visit(relation.left), relation.op, visit(relation.right))

    facts = [replaced(each) if isinstance(each, Relation) else each for each in given]
    return replaced(claim), facts, {name: part for part, name in names.items()}
