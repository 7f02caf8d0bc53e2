"""Whether the words after a symbol are about it.

In "the norm of $x$ is at most 1" they are about the norm, and in "an eigenvector of $A$ with norm
1" about the eigenvector. Either way the symbol is only the object of a preposition.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from symbound.elaborate.declaring import is_relation
from symbound.elaborate.phrasing import MODIFIER
from symbound.language.trees import Expr

_PREPOSITIONS = (
    r"of|at|on|onto|over|in|into|to|from|by|between|among|under|along|around|about|against|across"
    r"|within|outside|inside|through|than|plus|minus|times|wrt|with|without|for|using|given"
    r"|(?:probability|event|chance) that|(?<=the )[a-z]+ [a-z]+ing(?= $)"
)
_OBJECT = re.compile(
    rf"\b(?P<preposition>{_PREPOSITIONS}) (?P<article>(?:an?|the|any|some|every) )?"
    rf"(?P<words>(?:{MODIFIER} ){{0,5}})(?P<others>(?:§\d+, )*§\d+,? (?:and|or) )?$"
)
_IDIOM = re.compile(
    r"\b(?:(?:each|all|both) of|in (?:particular|addition|fact|turn|general)|of course"
    r"|loss of generality|by (?:definition|assumption|construction|hypothesis)|from (?:now|here) on"
    r"|section|paper|proof|chapter|sequel|follows|following|case|setting|example|below) "
)
_MAIN_VERB = re.compile(r" ?(?:(?:each|all|both) )?(?:is|are|be|has|have|lies?|takes?|belongs?)\b")
_CLAUSE_START = re.compile(r"[;:]|\b(?:suppose|assume|let|that|if|then|since|where|when)\b")
_VERB = re.compile(r"\b(?:is|are|be|has|have|denotes?|satisf\w+|holds?)\b|¶")
_LONGEST_PHRASE = 160  # characters


def is_about_another(text: str, start: int, end: int, trees: Mapping[int, Expr | None]) -> bool:
    """The symbol, or the list of them, reaches from `start` to `end` in a normalised sentence."""
    found = _OBJECT.search(text, max(0, start - _LONGEST_PHRASE), start)
    if found is None or any(each.end() > found.start() for each in _IDIOM.finditer(text, 0, start)):
        return False
    has_main_verb = bool(_MAIN_VERB.match(text, end))
    if found["others"] and has_main_verb:
        return not _is_complete(_CLAUSE_START.split(text[:start])[-1], trees)
    if has_main_verb:
        return True
    is_presented = found["preposition"] in ("with", "for", "given", "using") or (
        found["words"] and found["article"] != "the "
    )
    return not is_presented and not found["others"]


def _is_complete(clause: str, trees: Mapping[int, Expr | None]) -> bool:
    """If so, the "and" after it begins another clause."""
    formulas = (trees[int(each)] for each in re.findall(r"§(\d+)", clause))
    return bool(_VERB.search(clause)) or any(map(is_relation, formulas))
