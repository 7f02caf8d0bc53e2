"""Relations that a supposing sentence only remarks on: "let x < 1 (x = 0 is the noiseless case)".

To suppose such a relation would prove what holds in one special case. So the words around it have
to be known as those of a hypothesis; it is not enough that none of them is known as a hedge.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from symbound.elaborate.declaring import is_relation, subjects
from symbound.language.operators import COMPARISONS, INTERVALS
from symbound.language.trees import Expr

_JOINS = re.compile(
    r"(?:\W|\b(?:and|but|also|further(?:more)?|moreover|in addition|additionally|now|here|where"
    r"|with|that|which|such|so|s\.t|i\.e|is|be|namely|specifically|in particular|resp\w*|as usual"
    r"|we|have|satisf\w+|assum\w+|suppos\w+|let|set|take|choose|fix|denote|write|define"
    r"|for (?:some|simplicity)|(?:an?|the) (?:\w+ )?(?:convention|constant)s?|constants?)\b)*"
)
_RESTRICTS = re.compile(
    r"\b(?:with|where|and|that|which|s\.t|i\.e|satisf\w+|assum\w+|suppos\w+|let|obey\w*)\W*$"
)
_OPENS_A_HYPOTHESIS = re.compile(
    r"\W*(?:and )?(?:where|with|i\.e|that is|for (?:some|all|any|every|each)|assuming|such that)\b"
)
_GOES_ON = re.compile(
    r"\s*(?:$|[^\w\s]|(?:and|for|where|with|such|so|then|holds?|be|we|to|in|on|at|as|if|when\w*"
    r"|almost|always|a\.s|satisf\w+|denotes?|(?:is|are) (?:an?|fixed|given|known))\b)"
)
_ILLUSTRATES = re.compile(
    r",? ?(?:(?:which|this|we|one) )?(?:\w+ly )?(?:recover|correspond|coincid|speciali[sz])\w+"
    r"|\s*(?:being|is|are) (?:\w+ly )?(?:allowed|permitted|excluded|possible|typical|trivial"
    r"|similar|analogous|symmetric(?= *[).,;]|$)|immediate|obvious|easy|easier|treated|handled)\b"
)
_REPORTS = re.compile(
    r"\b(?:in|for) (?:practice|(?:all )?(?:our|the) (?:experiment|simulation|figure|plot)s?)\b"
    r"|\b(?:later|eventually) (?:\w+ )?(?:take|set|choose|pick)\b|\b(?:think of|possibly) $"
    r"|\b(?:default|typical|common|usual|standard) (?:value|choice) is $|\binterested in\b"
)
_AN_ALTERNATIVE = re.compile(
    r"\b(?:distinguish|decid|discriminat|choos|choice|tell)\w* (?:\w+ )?between "
    r"(?:§\d+[^§,;]* and )?$|\b(?:vs|versus)\W*$"
)
_HAS_A_PREDICATE = re.compile(
    r"\s*(?:vs|versus|(?:gives|is|works|performs) (?:\w+ )?(?:better|best|worse|well|good)"
    r"|is (?:\w+ )?(?:sufficient|needed|required|restrictive|unlikely)|suffices|iff"
    r"|(?:can )?(?:happens?|occurs?)|can be (?:removed|relaxed|dropped|weakened)|makes)\b"
)
_A_MERE_CONDITION = re.compile(r"\bsufficient condition\b[^,;:§]*$|\b(?:minimi|maximi)[sz]ed by $")
_IMPLIES = re.compile(
    r" and §\d+ (?:together )?imply\b| (?:(?:\w+ly|also|then|would) )?"
    r"(?:impl(?:ies|y)|entails|guarantees|ensures|leads to|means|is equivalent to)\b"
)
_GRANTED = re.compile(
    r"\b(?:the fact(?: that)?|our (?:choice|assumption)(?: of| that)?|by assumption,?|using"
    r"|(?:together|along|combin\w+(?: \S+){0,2}) with)(?: §\d+ and)? $"
)
_A_CASE = re.compile(r"\b(?:case|regime)s?(?: of| where| when)? $")
_PUT_OFF = re.compile(
    r" (?:is|was|are|has been|will be|can be) (?:\w+ )?(?:deferred|postponed|left|studied|covered"
    r"|discussed|addressed|treated|handled)\b| follows (?:by symmetry|similarly|analogously)"
    r"| (?:as an open|(?:for|to) future|to the appendix)\b"
)
_ELSEWHERE = re.compile(
    r"\bit is (?:common|standard|usual) to assume\b|\bconsider the cases §\d+ and $"
    r"|^\W*(?:had we|were )|^\W*in (?:the next (?:sub)?section|section @?\d+),? we\b"
    r"|\bwill later (?:assume|require)\b|consider the cases $"
)
_AN_ILLUSTRATION = re.compile(r"\b(?:figure|fig\.|table) ?@?\d|\bin the (?:best|worst) case\b")
_A_FIRST_TIME = re.compile(
    r"\b(?:first|last) (?:time|round|iteration|step|epoch) (?:that|when|where|\w+ which) $"
)
_IMPLIES_IN_A_REASON = re.compile(r"\b(?:since|because) §\d+ implies $")
_GIVES_A_RATE = re.compile(r"\W*(?:then )?(?:gives|yields|recovers|leads to) (?:an?|the) \w+")
_DECIDING = re.compile(
    r"(?:^|[,;:]|\band\b|\bwe\b|\blet us\b)\W*(?:(?:now|next|then|first|also|will|shall|may) )*"
    r"(?:set|put|take|choose|pick|select)\b[^,;]*$"
)


def illustrates(before: str, after: str) -> bool:
    return bool(_ILLUSTRATES.match(after) or _REPORTS.search(before))


def is_a_noun(lead: str, after: str) -> bool:
    """As A and B are in "to decide between A and B", "A works best" and "since A implies B"."""
    if lead.endswith(("since ", "because ")) and is_antecedent(lead, after):
        return True
    naming = (_IMPLIES_IN_A_REASON, _AN_ALTERNATIVE, _A_MERE_CONDITION)
    return any(each.search(lead) for each in naming) or bool(_HAS_A_PREDICATE.match(after))


def is_antecedent(lead: str, rest: str) -> bool:
    """Who says "A implies B" has not said A, unless it is "the fact that A"."""
    return bool(_IMPLIES.match(rest)) and not _GRANTED.search(lead)


def is_for_elsewhere(relation: Expr, lead: str, after: str) -> bool:
    """As in "the case A is left to the appendix", and in "Figure 1 has x = 2"."""
    if _ELSEWHERE.search(lead) or (_A_CASE.search(lead) and _PUT_OFF.match(after)):
        return True
    is_a_value = relation.op == "==" and not relation.args[1].free
    return is_a_value and bool(_AN_ILLUSTRATION.search(lead + after))


def marks_a_time(relation: Expr, time: Expr | None, lead: str) -> bool:
    """ "Let t be the first round in which A" grants A of round t at most."""
    is_of_that_time = time is not None and not time.free.isdisjoint(relation.free)
    return not is_of_that_time and bool(_A_FIRST_TIME.search(lead))


def is_aside(
    relation: Expr, earlier: Iterable[Expr | None], lead: str, before: str, after: str
) -> bool:
    """In brackets, or on a symbol to which the sentence has given a range already."""
    ranged = {e for each in earlier if each and _is_a_range(each) for e in subjects(each)}
    is_repeated = _is_a_range(relation) and not ranged.isdisjoint(subjects(relation))
    if is_repeated and not (_is_joined(before) and _GOES_ON.match(after)):
        return True
    if lead.count("(") <= lead.count(")"):
        return False
    aside = re.sub(r"§\d+", "", lead[lead.rindex("(") :])
    return not _JOINS.fullmatch(aside) and not _OPENS_A_HYPOTHESIS.match(aside)


def _is_joined(words: str) -> bool:
    return bool(_JOINS.fullmatch(words) or _RESTRICTS.search(words))


def _is_a_range(formula: Expr) -> bool:
    if formula.op == "in":
        return formula.args[1].op in ("set", "range", "reals", "integers", *INTERVALS)
    return is_relation(formula) and formula.op in (*COMPARISONS, "and")


def tries_a_value(relation: Expr, lead: str, after: str) -> bool:
    """As "setting x = 0" and "others take x = 0" do, where "we set x = 0" decides on one."""
    if relation.op != "==" or _DECIDING.search(lead):
        return False
    return not relation.args[1].free or bool(_GIVES_A_RATE.match(after))
