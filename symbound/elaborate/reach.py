"""How far a supposition reaches within its sentence.

The formulas of one part share their suppositions. One that reached too far would prove a claim
that was made without it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from symbound.elaborate.cues import Mood
from symbound.elaborate.declaring import is_relation
from symbound.elaborate.moods import Use, has_rival_conditions
from symbound.language.trees import Expr

_ONLY_A_CONDITION = re.compile(
    r"\s*(?:holds |is true |is valid )?(?:for(?: all| any| every| each)?|if|when|whenever)"
    r"(?: (?:real|integer|positive)s?)* "
)
_COORDINATING = re.compile(r"\W*(?:and|but|while|whereas)\b")
_GOING_ON = re.compile(
    r"\s*;|\W*(?:and )?(?:which|this|so(?! long| that)|hence|thus|therefore|moreover"
    r"|consequently|in particular|it follows that|implying|yielding|giving|then \w+ing)\b"
)
_WHEN_IT_IS_TIGHT = re.compile(
    r"\W*(?:(?:with|where|and) (?:strict in)?equality|which is attained (?:when|if|for))\b"
)
_STILL_OF_IT = re.compile(
    r"\W*(?:and )?(?:which|this|it|both|all|the (?:last|first|second|final) [\w ]+?) (?:\w+ )?"
    r"(?:holds?|follows?(?! that)|uses?|requires?|applies|can be ensured"
    r"|(?:is|are|remains?) (?:valid|true|satisfied|due|obtained|attained|achieved|justified))\b"
)
_OF_THE_CLAIM = re.compile(
    r"\W*(?:note that )?(?:the|this) (?:above )?(?:(?:in)?equality|bound|step|identity)(?: above)? "
    r"(?:holds|requires|uses|is (?:valid|true|due))\b"
)
_NARROWING = (Mood.IF, Mood.FOR, Mood.SUPPOSE, Mood.CHOOSE)


def in_parts(uses: Sequence[Use], trees: Mapping[int, Expr | None]) -> list[list[Use]]:
    """`trees` are those of the inline formulas."""
    claims = [
        place
        for place, use in enumerate(uses)
        if not use.mood.supposes and (use.item not in trees or is_relation(trees[use.item]))
    ]
    if start := _next_clause(uses, claims):
        shared = _leading_conditions(uses, [each for each in claims if each < start])
        second = [*shared, *uses[start:]]
        if all(each.item in trees for each in shared) and not has_rival_conditions(second):
            return [*_by_trailing_conditions(uses[:start]), *in_parts(second, trees)]
    return _by_trailing_conditions(uses)


def afterthoughts(part: list[Use], parts: Sequence[list[Use]]) -> list[Use]:
    """The conditions and reasons that end the later parts, and may be meant for this one too."""
    found: list[Use] = []
    for later in parts[parts.index(part) + 1 :]:
        found += takewhile(lambda e: e.mood.supposes or e.mood is Mood.REASON, reversed(later))
    return found


def speaks_of_last_claim(text: str) -> bool:
    """As "this holds for x > 1" and "the last inequality requires x > 1" do."""
    return bool(_STILL_OF_IT.match(text) or _OF_THE_CLAIM.match(text))


def _next_clause(uses: Sequence[Use], claims: Sequence[int]) -> int:
    """Where B is in "A, and if B then C" and in "A, which gives B if C". Otherwise 0."""
    for place in range(claims[0] + 1, len(uses)) if claims else ():
        use = uses[place]
        is_apart = place - 1 in claims or use.before.lstrip().startswith((",", ";"))
        if _WHEN_IT_IS_TIGHT.match(use.before) and use.mood.is_condition:
            return place
        if not is_apart or _STILL_OF_IT.match(use.before):
            continue
        if _GOING_ON.match(use.before) and any(e.mood in _NARROWING for e in uses[place:]):
            return place
        is_listed = place - 1 not in claims and place > claims[-1]  # "A if B, and if C"
        if _COORDINATING.match(use.before) and use.mood in _NARROWING and not is_listed:
            return place
    return 0


def _leading_conditions(uses: Sequence[Use], claims: Sequence[int]) -> list[Use]:
    return [
        use
        for place, use in enumerate(uses[: claims[-1]])
        if use.mood.is_condition
        and not (place - 1 in claims and _ONLY_A_CONDITION.fullmatch(use.before))
    ]


def _by_trailing_conditions(uses: Sequence[Use]) -> list[list[Use]]:
    """A condition that trails one formula is none of the next: "A if x > 0, and B if x < 0"."""
    parts: list[list[Use]] = [[]]
    is_trailing = False
    for use in uses:
        if use.mood is Mood.EXISTS and is_trailing:
            is_trailing = False
        elif use.mood.is_condition:
            is_bare = bool(parts[-1]) and bool(_ONLY_A_CONDITION.fullmatch(use.before))
            is_trailing |= is_bare
            if not is_trailing:
                return [*parts[:-1], list(uses[sum(map(len, parts[:-1])) :])]
        elif (
            is_trailing and use.mood is not Mood.WHERE and re.match(r"\s*(?:[,;]|and )", use.before)
        ):
            parts.append([])
            is_trailing = False
        parts[-1].append(use)
    return parts
