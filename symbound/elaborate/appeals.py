"""Words that may supply a fact which no formula states. They only ever hold back an alarm."""

from __future__ import annotations

import re
from collections.abc import Iterable

from symbound.language.trees import Expr, subtrees

_PROPERTY = (
    r"normali[sz]|unit\b|independen|uncorrelated|commut|sorted|ordered|orthogonal|orthonormal"
    r"|bounded|convex|concav|smooth|lipschitz|symmetr|positiv|nonneg|non-neg|cent[e]?red|monoton"
    r"|unbiased|optimal|disjoint|martingale|construction"
)
_DESCRIBING = re.compile(rf"^(?:they|these|both|all|each|every)\b|\b(?:{_PROPERTY})")
_BY_PROPERTY = re.compile(rf"\b(?:by|using|from|to) (?:the |their |its |strong )?({_PROPERTY})")
_BY_SIGN = re.compile(r"\b(?:by|using|from|to) (?:the |their |its )?(?:positivity|non-?negativity)")
_SINCE_WORDS = re.compile(r"\b(?:since|because) [^§¶@,;:]+(?:[,;:]|$)")
_LEFT_TO_THE_READER = re.compile(
    r"\b(?:we|one|it) (?:can|could|may) (?:\w+ )?(?:show|prove|be shown|be proved)\b"
)
_BY_CIRCUMSTANCE = re.compile(
    r"\b(?:in (?:this|that) regime|in (?:the \w+|this|that) phase"
    r"|under (?:assumptions?|conditions?) [a-z]?\d+|after the [\w -]+ (?:period|phase)"
    r"|at (?:the )?(?:optimum|optimality|equilibrium|convergence)"
    r"|(?:for|with) (?:an? )?(?:suitabl[ey]|appropriate(?:ly)?|proper(?:ly)?))\b"
)
_BY_CHOICE = re.compile(r"\b(?:by|for|with|from) (?:our|this|that|the) choice\b(?! of §| §)")
_STEM = 5  # letters: "convexity" appeals to "convex"


def describes_in_words(text: str) -> bool:
    """As "all data lie in the unit ball" does, of symbols that it does not name."""
    return not re.search("[§¶]", text) and bool(_DESCRIBING.search(text))


def appeals_beyond(text: str, facts: Iterable[Expr]) -> bool:
    """Whether the sentence gives a reason in words, and the facts do not hold it."""
    if _SINCE_WORDS.search(text) or _BY_CIRCUMSTANCE.search(text):
        return True
    facts = list(facts)
    if _BY_CHOICE.search(text) and all(each.op != "==" for each in subtrees(*facts)):
        return True
    if not _BY_PROPERTY.search(text):
        return False
    names = (repr(each.args[0]) for each in subtrees(*facts) if each.op == "is")
    known = " ".join(names).replace("iid", "independent").replace("minimiser", "optimal")
    return any(each[:_STEM] not in known for each in _BY_PROPERTY.findall(text))


def rests_on_the_unsaid(text: str) -> bool:
    """On a sign that is given in words, or on an argument that is left out.

    A model without it breaks the step, and a small edit would seem to mend that.
    """
    return bool(_BY_SIGN.search(text) or _LEFT_TO_THE_READER.search(text))
