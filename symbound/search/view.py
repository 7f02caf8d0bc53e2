"""A goal as the techniques see it: its polynomial, its sample points, and questions about both."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import count
from zlib import crc32

import numpy as np

from symbound.kernel.errors import Rejected
from symbound.kernel.goals import Goal
from symbound.kernel.normal import assume_defined
from symbound.kernel.polynomials import Atom, Poly
from symbound.kernel.terms import BINDERS, Term, variable
from symbound.search.numerics import Points, Values
from symbound.search.request import Hints
from symbound.search.shapes import leaves


class View:
    def __init__(
        self, goal: Goal, poly: Poly, points: Points, hints: Hints, charge: Callable[[float], None]
    ) -> None:
        self.goal, self.context, self.op = goal, goal.context, goal.op
        self.poly, self.points, self.hints = poly, points, hints
        self.charge = charge  # for work beyond the usual, in steps
        self.strict = goal.op == ">"

    @cached_property
    def leaves(self) -> tuple[Atom, ...]:
        return leaves(self.poly)

    @cached_property
    def sides(self) -> tuple[Term, Term] | None:
        """The smaller side and the larger one, if the goal is still as it was written."""
        written = self.goal.subject
        if isinstance(written, Poly) or written.op != "add" or len(written.args) != 2:
            return None
        larger, negated = written.args
        return (negated.args[0], larger) if negated.op == "neg" else None

    def plausible(self, poly: Poly) -> bool:
        """No sample shows it negative."""
        value, error = self.margin(poly)
        return not np.count_nonzero(value < -error)

    def margin(self, poly: Poly) -> Values:
        """Quadrature can underrate its own error, and a true goal must not be dropped for that."""
        found = self.points.margin(poly)
        has_binder = any(each.kind in BINDERS for each in poly.atoms)
        return Values(found.value, found.error + 1e-6) if has_binder else found

    def sign(self, poly: Poly) -> int:
        """1 or -1 if the samples show that sign and not the other, else 0."""
        value, error = self.points.margin(poly)
        return bool(np.count_nonzero(value > error)) - bool(np.count_nonzero(value < -error))

    def vanishes(self, poly: Poly, points: Points | None = None) -> bool:
        value, error = (points or self.points).margin(poly)
        return bool((np.abs(value) <= error).any() and not (np.abs(value) > error).any())

    def touches(self, poly: Poly) -> bool:
        """Some sample leaves it within rounding of zero."""
        value, error = self.points.margin(poly)
        return bool(((np.abs(value) <= error) & ((error < 1e-9) | (value == 0))).any())

    def read(self, term: Term) -> Poly | None:
        """The value of a term wherever it has one; None if it has none."""
        try:
            context, poly = assume_defined(self.context, term)
        except Rejected:
            return None
        return None if context.empty else poly

    def fresh(self, *, integer: bool = False) -> Term:
        # Named after the goal, so that its proof can be used again among other variables.
        taken = {each.name for each in self.context.variables | self.poly.free}
        first = crc32(self.poly.key.encode()) % 900 + 100
        name = next(f"_{n}" for n in count(first) if f"_{n}" not in taken)
        return variable(name, integer=integer)
