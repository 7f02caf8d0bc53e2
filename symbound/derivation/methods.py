"""Ways to compute the next line of a chain."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from symbound.derivation.integrals import bound_integrals
from symbound.derivation.state import ProofState
from symbound.kernel.statements import Condition
from symbound.kernel.terms import Term


@dataclass(frozen=True)
class Method:
    """Passed as `by=`. It adds steps, and gives the next line and the facts that lead there."""

    reason: str
    apply: Callable[[ProofState, Term], tuple[Term, list[Condition]]]


entropy_integral = Method("by the entropy integral", bound_integrals)
"""Puts a closed form that is at least as large in place of each integral of the line."""
