"""What the formulas around a place show of their symbols.

A long paper gives one letter many meanings. So the nearest uses of a symbol vote on its type, and a
vote counts less the more sentences lie between.
"""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from symbound.language.trees import Expr, bound_names
from symbound.language.types import REAL, Type
from symbound.syntax.inference.deciding import RANDOM, Decision
from symbound.syntax.inference.expectations import Strength
from symbound.syntax.inference.slots import Slot
from symbound.syntax.randomness import evidently_random

_VOTERS = 5  # on each side
_FARTHEST = 400  # sentences
_FARTHEST_RANDOM = 40


class Surroundings(Mapping[Slot, Type]):
    """Places are the numbers of sentences. Formulas are added in their order."""

    def __init__(self) -> None:
        self._uses: defaultdict[Slot, list[tuple[int, Type]]] = defaultdict(list)
        self._elected: dict[Slot, Type | None] = {}
        self._place = 0

    def add(self, place: int, formula: Expr) -> None:
        for slot, type_ in _shown_by(formula, bound_names(formula)).items():
            if self._uses[slot][-1:] != [(place, type_)]:
                self._uses[slot].append((place, type_))

    def is_random(self, name: str) -> bool:
        return Slot(name, (RANDOM,)) in self

    def move_to(self, place: int) -> None:
        self._place, self._elected = place, {}

    def __getitem__(self, slot: Slot) -> Type:
        if slot not in self._elected:
            self._elected[slot] = self._election(slot)
        if (found := self._elected[slot]) is None:
            raise KeyError(slot)
        return found

    def _election(self, slot: Slot) -> Type | None:
        uses = self._uses.get(slot, [])
        middle = bisect(uses, self._place, key=lambda use: use[0])
        farthest = _FARTHEST_RANDOM if slot.path == (RANDOM,) else _FARTHEST
        votes: defaultdict[Type, float] = defaultdict(float)
        for place, type_ in uses[max(middle - _VOTERS, 0) : middle + _VOTERS]:
            # What comes before was written to be known here.
            distance = self._place - place if place <= self._place else 2 * (place - self._place)
            if distance <= farthest:
                votes[type_] += 1 / (2 + distance)
        return max(votes, key=lambda each: votes[each], default=None)

    def __iter__(self) -> Iterator[Slot]:
        return (each for each in self._uses if each in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


@lru_cache(maxsize=8192)
def _shown_by(formula: Expr, names: tuple[str, ...]) -> dict[Slot, Type]:
    """Kept for the next reading. The names tell apart trees that differ only in bound ones."""
    if not formula.args:
        return {}
    decision = Decision([formula], {}, {})
    decision.accept_down_to(Strength.LIKELY)
    table = decision.table
    functions = {each: table.type_at(each) for each in table.applied if not each.path}
    found = {slot: Type(type_.kind) for slot, type_ in functions.items() if type_.value}
    random = {Slot(each, (RANDOM,)): REAL.random() for each in evidently_random(decision.trees[0])}
    return found | table.decided | random
