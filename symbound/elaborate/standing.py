"""What a section that sets the scene leaves in force for the rest of its chapter."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symbound.elaborate.scope import Fact
from symbound.judging.records import Origin
from symbound.paper.events import Block, Closing, Event, Heading, Opening, Sentence

_DOING_WITHOUT = r"\b(?:non|not|without|no longer|drop|relax|remov|beyond|instead|lift|weaker)"
_STEMS = ("convex", "concav", "smooth", "lipschitz", "differentiab", "independen", "compact")
_GENERAL = re.compile(r"\b(?:general|arbitrary) (?:case|setting|\w*loss|function|objective)")


class Standing:
    """It looks ahead, since the paper may later do without a hypothesis or ask for it by name."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._asked_for = set(_references_in_theorems(events))

    def is_meant_throughout(self, labels: Sequence[str], place: int) -> bool:
        """Of an assumption. If one theorem names it, those that do not are without it."""
        withdrawn = (e for e in self._sentences_after(place) if re.search(_DOING_WITHOUT, e.text))
        others = {label for each in withdrawn for label in each.references}
        return (self._asked_for | others).isdisjoint(labels)

    def may_stand(self, fact: Fact, place: int) -> bool:
        """A number is more likely an example, and a later section may do without convexity."""
        formula = fact.formula
        is_example = formula.op == "==" and not formula.args[1].free
        is_start = is_example and formula.args[0].op == "member"
        if fact.origin is not Origin.PROSE or fact.is_provisional or (is_example and not is_start):
            return False
        if formula.op != "is" or repr(formula.args[0]) == "probability vector":
            return True
        stem = next((each for each in _STEMS if each in repr(formula.args[0])), None)
        later = (each.text.lower() for each in self._sentences_after(place))
        withdrawal = re.compile(rf"{_DOING_WITHOUT}.{{0,60}}{stem}|{_GENERAL.pattern}")
        return stem is not None and not any(map(withdrawal.search, later))

    def _sentences_after(self, place: int) -> list[Sentence]:
        later = (e.title if isinstance(e, Heading | Opening) else e for e in self._events[place:])
        return [each for each in later if isinstance(each, Sentence)]


def _references_in_theorems(events: Sequence[Event]) -> list[str]:
    found: list[str] = []
    blocks: list[Block] = []
    for event in events:
        if isinstance(event, Opening):
            blocks.append(event.block)
        elif isinstance(event, Closing) and blocks:
            blocks.pop()
        elif isinstance(event, Sentence) and Block.THEOREM in blocks:
            found += event.references
    return found
