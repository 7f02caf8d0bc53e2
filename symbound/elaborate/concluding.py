"""A theorem's sentence has a main clause, which must not be taken for one of its conditions.

In "given the assumptions above, A" and "the method with B has regret A", no cue tells that the
conditions have ended. To suppose A would let the proof use what it is to show.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from symbound.elaborate.cues import Mood
from symbound.elaborate.hedges import Hedge
from symbound.elaborate.moods import Use

_COMMAND = re.compile(
    r"\b(?:let|suppose|assume|consider|fix|define|denote|set|put|take|choose|pick|write|run|here)\b"
)
_TRAILING_CONDITION = re.compile(
    r"\w.* (?:if|when|whenever|provided|as long as|as soon as|once|where|with|for|given)\b[^,]*"
)
_ONE_MORE = re.compile(r"\W*(?:(?:and|or)\b[\w ]*|such that|satisfying|for which|with [\w ]*)?\W*")
_IN_A_CLAUSE_OF_ITS_OWN = re.compile(r".*\b(?:if|when|whenever|provided|as long as|where)\b[^,]*")


def with_main_clause_kept_out(uses: Sequence[Use]) -> list[Use]:
    """If no formula of the sentence is asserted, the one at its end may be meant to be."""
    if not uses or not all(each.mood.supposes for each in uses):
        return list(uses)
    *earlier, last = uses
    if last.mood in (Mood.DEFINE, Mood.EXISTS) or _COMMAND.search(last.lead):
        return list(uses)
    if last.after.strip(" .,") or _trails_a_main_clause(uses):
        return list(uses)
    return [*earlier, replace(last, hedge=Hedge("it may be the conclusion"), is_hedged_early=True)]


def _trails_a_main_clause(uses: Sequence[Use]) -> bool:
    """As in "f is convex for all x > 0 and y > 0", where that clause is in words."""
    *earlier, last = uses
    opening = re.sub(r"^\W*(?:then\W+)?", "", last.lead)
    if earlier and _ONE_MORE.fullmatch(last.before):
        return _trails_a_main_clause(earlier)
    if earlier and not _TRAILING_CONDITION.fullmatch(f"a{last.before}"):
        is_inside = _IN_A_CLAUSE_OF_ITS_OWN.fullmatch(opening.partition(" ")[2])
        return bool(is_inside)
    return bool(_TRAILING_CONDITION.fullmatch(opening))
