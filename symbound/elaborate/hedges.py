"""The words that deny or qualify a formula, and how far they reach.

Such a formula is taken out of play, since to misread it would let a false premise in.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from symbound.elaborate.cues import DOUBTING, NEGATING, QUALIFYING

_HARMLESS = re.compile(
    r"not (?:hard|difficult) to|no loss of|possibly [a-z]\w+|nothing (?:but|to prove)"
    r"|whether or not|not necessarily \w+|not only|does not depend|do not depend|may be dependent"
    r"|\bno \w+ (?:is|are) (?:needed|required)|may (?:perturb|choose|pick|play)\b"
)
_SYNONYMS = {
    r"(?:less|smaller) than or equal to|\bnot? (?:more|larger|greater) than": "at most",
    r"(?:greater|larger) than or equal to|\bnot? (?:less|smaller) than": "at least",
    r"as well as": "and",
}
_CLAUSE_END = re.compile(r"[;:]|,\s*(?:and|but|so|where|which|then|since|because|while|whereas)\b")
_NEW_THOUGHT = re.compile(r";|,\s*(?:and )?(?:but|so|then|hence|thus|therefore)\b")
# A colon ends a denial, unless the denial is of what follows: "this is not true: A".
_DENIES_WHAT_FOLLOWS = re.compile(
    r"\b(?:hold|true|false|wrong|case|follow|have|assum|claim|prov|show|satisf|valid|correct"
    r"|expect|know|guarantee|fail|conclud|impl|need|requir|get|obtain|be\b|is\b|are\b|absurd)"
)
_DOUBTS_WHAT_FOLLOWS = re.compile(
    r"\b(?:hold|true|have|get|obtain|follow|either|give|yield|expect)"
)
_MADE_PRECISE = re.compile(r"^\W*in the sense that")
_RESTATING = re.compile(r"[;:,]\s*(?:that is|i\.e|in symbols|formally)\b")
_OF_ALL_THAT_IS_ASSERTED = re.compile(
    r"with (?:\w+ )?probability(?! ¶)|w\.h\.p|sufficiently|(?:large|small) enough|contradict\w*"
    r"|is (?:false|wrong|absurd|impossible|untrue)|(?:does|need) not hold|fails|\?$"
    r"|^(?:in|over) §\d+,? (?:we have|one has)"  # as in a finite field
)
_DENIAL = re.compile(r"false|wrong|untrue|not hold|fails|\?")


@dataclass(frozen=True)
class Hedge:
    words: str = ""
    is_denial: bool = False

    def __bool__(self) -> bool:
        return bool(self.words)


def without_harmless(text: str) -> str:
    for pattern, words in _SYNONYMS.items():
        text = re.sub(pattern, words, text)
    return _HARMLESS.sub("arbitrary", text)


def hedge_in(words: str) -> Hedge:
    if denial := NEGATING.search(words):
        return Hedge(denial[0], is_denial=True)
    found = QUALIFYING.search(words) or DOUBTING.search(words)
    return Hedge(found[0] if found else "")


def hedge_after(words: str) -> tuple[Hedge, str]:
    """The hedge in the rest of a formula's clause, and the words up to it."""
    rest = _CLAUSE_END.split(words)[0]
    found = hedge_in(rest)
    return found, rest.partition(found.words)[0] if found else rest


def carried_over(hedge: Hedge, words: str) -> Hedge:
    """The hedge that is in force after the words, if this one was before them."""
    if _MADE_PRECISE.search(words) and not hedge.is_denial and "probab" not in hedge.words:
        return hedge_in(words) if NEGATING.search(words) else Hedge()
    if qualifier := QUALIFYING.search(words):
        return Hedge(qualifier[0], is_denial=bool(NEGATING.search(words)))
    if hedge and QUALIFYING.fullmatch(hedge.words):
        return hedge_in(words) or hedge
    *earlier, last = _NEW_THOUGHT.split(words)
    heading, colon, rest = last.rpartition(":")
    if colon and _ends_at_colon(heading):
        return hedge_in(rest)
    return hedge_in(last) or (Hedge() if earlier else hedge)


def _ends_at_colon(heading: str) -> bool:
    hedge = hedge_in(heading)
    if not hedge:
        return False
    pattern = _DENIES_WHAT_FOLLOWS if hedge.is_denial else _DOUBTS_WHAT_FOLLOWS
    return not pattern.search(heading[heading.index(hedge.words) :])


def hedge_of_sentence(text: str) -> Hedge:
    """`A with probability p` and `A for n large enough` qualify all that the sentence asserts."""
    found = _OF_ALL_THAT_IS_ASSERTED.search(text)
    return Hedge(found[0], bool(_DENIAL.search(found[0]))) if found else Hedge()


def is_restatement(lead: str) -> bool:
    """Whether "that is" has begun to put into formulas what words said with some probability."""
    *earlier, last = _RESTATING.split(lead)
    return bool(earlier) and "probability" in earlier[-1] and not hedge_in(last)
