"""Norms, suprema and expectations that a proof states outright, with no name of the author's."""

from __future__ import annotations

from symbound.derivation.records import Derivation
from symbound.derivation.sentences import Formula, Sentence
from symbound.kernel.terms import Term


def unnamed_quantities(derivation: Derivation) -> dict[str, str]:
    """The LaTeX of each, by the name that was made up for it."""
    return dict(filter(None, (_definition(derivation, each) for each in derivation.formulas)))


def stated_formulas(derivation: Derivation) -> list[Sentence]:
    """Without the definitions of those, which are written in their place."""
    return [each for each in derivation.formulas if not _definition(derivation, each)]


def _definition(derivation: Derivation, sentence: Sentence) -> tuple[str, str] | None:
    match sentence:
        case (Term() as name, " is ", Formula() as body) if not derivation.meanings.get(name.name):
            return name.name, str(body)
    return None
