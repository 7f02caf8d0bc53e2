"""The shapes of the English around a symbol, as patterns over a normalised sentence."""

from __future__ import annotations

import re

from symbound.elaborate.lexicon import ADJECTIVES, COUNTED, FILLERS, NOUNS, NUMERALS, PHRASES

_SLOTS = {
    "@": r"(?:(it)\b|(?:(?:an?|the) (?:[a-z]+ ){1,5})?(§\d+))",
    "#": rf"(§\d+|{'|'.join(NUMERALS)})",
    "§": r"(§\d+)",
}
KNOWN_PHRASES = [
    (re.compile(rf" ?(?:{re.sub('[@#§]', lambda slot: _SLOTS[slot[0]], words)})(?!\w)"), trait)
    for words, trait in PHRASES
]
_KNOWN = "|".join(sorted({*NOUNS, *ADJECTIVES}, key=len, reverse=True))
WITH_CONSTANT = r"smooth|lipschitz|strongly convex|subgaussian|distributed|measurable|valued"
WORD = re.compile(rf"(?:(§?\d+) )?(?:({_KNOWN})(e?s)?\b|([a-z']+))")
# The words that end a noun phrase.
_STOPS = (
    r"and|or|of|in|on|over|for|with|from|at|to|by|onto|that|which|whose|where|such|so|then|we|if|"
    r"when|whenever|is|are|be|has|have|let|as|than|satisf\w+|obey\w*|linked|under|wrt|"
    r"fix|consider|given|take|takes|choose|pick|picks|define|suppose|assume|here|denote|write|put|"
    r"since|because|hence|thus|throughout|now|using|there|exists?|holds|gives|returns|almost|a\.s|"
    r"lying|taking|greater|less|smaller|larger|between|uniform(?:ly)?|containing|"
    r"drawn|sampled|bounded (?:in|by|above|below|from)"
)
_PLAIN_WORD = rf"(?!(?:{_STOPS}|an?|the|some|any|every)\b)[a-z']+"
_SHAPED = (
    rf"(?:(?:§|(?<![\w@§/.]))\d+ (?={WITH_CONSTANT})|§\d+ (?=(?:{_PLAIN_WORD} ){{0,4}}matrix))"
)
MODIFIER = rf"(?:{_SHAPED})?(?:independent and identically distributed|{_PLAIN_WORD})"
PHRASE = re.compile(rf" ?{MODIFIER}(?: {MODIFIER})*")
NOUN_NEXT = re.compile(rf" {_PLAIN_WORD}")
# The noun phrase that ends at a symbol.
LEAD = re.compile(rf"(?<![\w'§])(?:(?:{_SHAPED})?(?:{_KNOWN})(?:,| and|, and) )*(?:{MODIFIER} )+$")
DETERMINED = re.compile(
    rf"\b(?:the|its|their|our|an?|any|every|each|all|some) (?:{_PLAIN_WORD} ){{1,4}}$"
)
KNOWN_HEAD = re.compile(rf"\b(?:{_KNOWN}|{'|'.join(sorted(FILLERS))})(?:e?s)? $")
VERB = re.compile(
    r",? ?(?:and )?(?:(?:that|which|each|all|both) )?"
    r"(?P<verb>(?:to )?be|is|are|denotes?|stands? for|represents?"
    rf"|for(?= the (?!(?:{_PLAIN_WORD} ){{1,3}}§))"
    r"|has|have|having|with(?! respect)|of)"
    r"(?: (?:assumed to be|assumed|drawn|sampled|both|all|each|also))?\b"
)
ARTICLE = re.compile(r" ?(?:an?|the|some|any)\b")
JOINT = re.compile(r" ?(?:,? ?(?:and|that|which)\b|,)(?: (?:also|each))? ?")
RELATIVE = re.compile(r" (?:that|which) ")
ASIDE = re.compile(r", §(\d+), ?(?=be\b|are\b|is\b|and (?:is|are|has)\b)")
COUNT = re.compile(r" ?(?:total )?number of ([a-z][a-z ]*?)(?= ?(?:[,;:]|and\b|$))")
GENERIC = re.compile(r"\b(?:in|at|on) (?:round|iteration|step|time) $")
MAIN_CLAUSE = re.compile(r" (?:the|an?|is|are|has|have|it|its|one|this|there|by)\b")
COUNTING = re.compile(rf" (?:{'|'.join(sorted(COUNTED))})\b")
COUNTING_DRAWS = re.compile(
    rf" (?:iid|independent|random|fresh)(?: {_PLAIN_WORD}){{0,3}}"
    r" (?:samples|copys|draws|variables|observations|examples|trials|points|vectors|tosses|flips)\b"
)
SHAPE = re.compile(r" (§\d+)(?= ?(?:$|[,;:]|and\b))")
COUNT_OF = re.compile(rf"number of{COUNTING.pattern} $")
# Where a description may stop with nothing left unsaid.
BOUNDARY = re.compile(
    r" ?(?:$|[,;:¶]|(?:and|then|we|if|whenever|where|linked|almost surely|let|define)\b"
    r"|(?:drawn|sampled) from (?:some|an?|the) (?:\w+ )?distribution\b"
    r"|(?:such|so) that\b"
    r"|for (?:all|each|every|any|some|an? |constant|§)|(?:that |which )?(?:satisf|obey)|with §"
    r"|(?:in|at|on|of) (?:round|iteration|step|time|expert|arm) §)"
)
UNDOES_ALL = re.compile(r",? ?(?:or|unless|except|only|with (?:\w+ )?probability|if not)\b")
ONLY_IF = re.compile(r",? ?(?:if|iff|when|whenever|provided)\b")
ADDS_TO_NOUN = re.compile(r" ?(?:that|which|whose|with(?! respect)|depending|independent)\b")
IN_PASSING = re.compile(
    r"(?<!bounded )\b(?:by|over|in|on|to|of|at|from|between|and|subtracting|adding|evaluate)\s*$"
)
ENDS_PASSING = re.compile(
    r" ?(?:[,;:¶]|$|we\b|gives|yields|(?:and|to|then|with|into|in the|as the)\b)"
)
DENIAL = re.compile(r"not|no|non\w+|neither|nor|quasi\w*|log|piecewise")
INTRODUCING = re.compile(r"(?:to )?be|denotes?|stands? for|represents?|for")


OBJECTS = frozenset(
    ("set", "subset", "function", "objective", "los", "domain", "filtration", "ball", "space")
)


PLAIN_NOUN = re.compile(
    r"(?:(?:all|any|each|every|fixed|arbitrary|one) )*"
    r"(?!(?:distinct|different|sparse|small|large|even|odd|other|such|first|last|good|bad|one) $)"
    r"(?![a-z]+(?:ble|al|ive|ed|ing|ic|ous|ary|est|ly) $)[a-z]+ "
)
SOME_OF_THEM = re.compile(
    r"\b(?:(?:first|last|top) §\d+|nonzero|other|remaining|most|some|of the) [a-z]+s $"
)
MORE_ARGUMENTS = re.compile(r"(?:, §\d+)*,? and §\d+(?= ?(?:$|[,;]|resp))")
LISTED = re.compile(r" ?(?:,|,? and) §(\d+)")
ARE = re.compile(r" ?are\b")
CLAUSE_END = re.compile(r"[,;:¶]|$")
FORMULA_NEXT = re.compile(r" §")
CONSTANT_OF_WORD = re.compile(_SHAPED)
