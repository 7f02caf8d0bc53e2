"""Words elsewhere in a sentence that take a trait back, as "locally," does of "is smooth"."""

from __future__ import annotations

import re
from collections.abc import Collection

from symbound.language.properties import JOINT, RESTRICTED

_OF_MOMENTS = ("mean ", "variance ", "subgaussian", "unbiased")
_IN_A_PLACE = re.compile(
    r"\b(?:on|over|near|around|within|along|neighbou?rhood of|respect to|wrt|restricted to)"
    r" (?:[a-z]+ ){0,3}§\d+,|\blocally,"
)
_CONDITIONALLY = re.compile(r"\bgiven\b(?! by| that| an?\b)|\bcondition(?:al|ally|ed) on\b")
_BY_CHANCE = re.compile(
    r"random|stochastic|nois|independent|iid|distribut|sampl|drawn|estimat|expect|martingale|gaussian"
)
_CONSTRAINT = re.compile(
    r",? ?(?:subject to|with §|such that|s\.t|satisfying|under|among|that satisf)"
)
_MORE_IN_WORDS = re.compile(r"[^§¶]*\b(?:whose|its|their|of which|of them)\b|[^§¶]*$")
_SAYS_NOTHING = re.compile(
    r"\b(?:and|then|respectively|almost surely|a\.s|we have|the following|holds?)\b|[^a-z]"
)


def taken_back(names: Collection[str], before: str, after: str) -> set[str]:
    """Of the names of a symbol's traits. The words are those around its description."""
    found: set[str] = set()
    if _IN_A_PLACE.search(before):
        found.update(each for each in names if each in RESTRICTED)
    has_one_law = "rademacher" in names or "standard normal" in names
    if _CONDITIONALLY.search(f"{before} {after}") and not has_one_law:
        found.update(each for each in names if each in JOINT or each.startswith(_OF_MOMENTS))
    if _CONSTRAINT.match(after):
        found.update(each for each in names if each in ("least", "most", "least at"))
    if "symmetric" in names or "mean zero" in names or after.startswith(" taking"):
        found.update(each for each in names if each == "bernoulli")  # its values may be 1 and -1
    return found


def of_a_sample(names: Collection[str], sentence: str) -> set[str]:
    """With no word of chance, the mean of some numbers is their average."""
    if _BY_CHANCE.search(sentence):
        return set()
    return {each for each in names if each.startswith(("mean ", "variance "))}


def says_more(after: str) -> bool:
    """As "such that their product is positive" does, in words alone."""
    found = _MORE_IN_WORDS.match(after)
    return found is not None and bool(_SAYS_NOTHING.sub("", found[0]))
