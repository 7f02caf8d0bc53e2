"""Sentences that lean on the one before them, rewritten so that each can be read alone.

"Here x > 0 is the ratio" joins the sentence of its display. "They are positive" gets its subject.
Each item of a list after "suppose that:" gets its "suppose".
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from symbound.paper.events import DISPLAY, INLINE, REFERENCE, Break, Display, Event, Sentence

_LINE = r"the (?:\w+ ){1,2}(?:step|line|(?:in)?equality|bound|identity)"
_EXPLAINING = re.compile(
    rf"(?:here|where|(?:in|for) {_LINE},? we (?:have )?use|{_LINE} (?:follows|uses|holds|is))",
    re.IGNORECASE,
)
_ENDS_IN_DISPLAY = re.compile(rf"{DISPLAY}\d+\W*$")
_THEY = re.compile(r"They(?: all)?(?= are| have)")
_LET_BE = re.compile(rf"Let {INLINE}0 be\b")
_MARK = re.compile(rf"([{INLINE}{REFERENCE}])(\d+)")
_ANNOUNCING = re.compile(
    r"(?:we )?(?:(?:suppose|assume)(?: that)?(?: the following(?: \w+){0,3})?"
    r"|make the following (?:\w+ )?assumptions)\W*",
    re.IGNORECASE,
)
_ITEM_LABEL = re.compile(r"\s*(?:\(\w{1,3}\)|[A-Z]?\d[.:)])\s*")


def with_ellipses_filled(events: Sequence[Event]) -> list[Event]:
    found: list[Event] = []
    for event in _with_lists_supposed(events):
        last = found[-1] if found else None
        if not isinstance(last, Sentence) or not isinstance(event, Sentence):
            found.append(event)
        elif _explains(event, last):
            found[-1] = _joined(last, event)
        else:
            found.append(_with_antecedent(event, last))
    return found


def _with_lists_supposed(events: Sequence[Event]) -> Iterator[Event]:
    place = 0
    while place < len(events):
        event = events[place]
        place += 1
        if isinstance(event, Sentence) and _ANNOUNCING.fullmatch(event.text):
            items = _list_at(events, place)
            yield from _supposed(items) if items else [event]
            place += len(items)
        else:
            yield event


def _list_at(events: Sequence[Event], start: int) -> Sequence[Event]:
    """With its end, unless it holds more than sentences and labels."""
    for place in range(start, len(events)):
        event = events[place]
        if event is Break.LIST_END:
            return events[start : place + 1]
        is_opened = Break.LIST_START in events[start : min(place + 1, start + 2)]
        if not is_opened and event is not Break.PARAGRAPH:
            break
    return ()


def _supposed(items: Iterable[Event]) -> Iterator[Event]:
    is_first = False
    for event in items:
        if event in (Break.ITEM, Break.LIST_END):
            is_first = True
        elif event is Break.LIST_START:
            continue
        elif isinstance(event, Sentence) and is_first:
            label = _ITEM_LABEL.match(event.text)
            yield Sentence(f"Suppose {event.text[label.end() if label else 0 :]}", event.items)
            is_first = False
        else:
            yield event


def _with_antecedent(sentence: Sentence, before: Sentence) -> Sentence:
    they = _THEY.match(sentence.text)
    if not they or not _LET_BE.match(before.text) or before.text.count(" be ") > 1:
        return sentence
    text = f"The {INLINE}{len(sentence.items)}{sentence.text[they.end() :]}"
    return Sentence(text, [*sentence.items, before.items[0]])


def _explains(sentence: Sentence, before: Sentence) -> bool:
    if not sentence.items or any(isinstance(each, Display) for each in sentence.items):
        return False
    return bool(_EXPLAINING.match(sentence.text) and _ENDS_IN_DISPLAY.search(before.text))


def _joined(first: Sentence, second: Sentence) -> Sentence:
    text = _MARK.sub(lambda mark: f"{mark[1]}{int(mark[2]) + len(first.items)}", second.text)
    return Sentence(f"{first.text}; {text}", [*first.items, *second.items])
