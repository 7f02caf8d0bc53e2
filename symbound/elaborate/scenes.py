"""Words that say which objects a sentence is about: "for the lazy chain", "heavy symbols have".

A letter may stand for each of them in turn, so what was said of one is not known of the next. Such
words cannot be listed. Those that only speak of the argument can, and any other sets a scene.
Nor does a proof say which part of its theorem it is at, so what one part supposes is in doubt too.
"""

from __future__ import annotations

import re

from symbound.elaborate.lifetimes import ends_cases
from symbound.elaborate.scope import Fact, Lifetime, Scope
from symbound.paper.annotations import any_of

_LINK = (
    r"(?:and|but|now|then|thus|hence|so|therefore|next|finally|similarly|likewise|moreover|also"
    r"|however|indeed|clearly|consequently|note that|observe that|in particular)"
)
_START = rf"^\W*(?:{_LINK},? )*"
_PLACE = (
    r"(?:for|in|on|at|under|within|outside|inside|off|near|after|before|during|among|beyond"
    r"|without|up to|away from|along|across|as for|until|against|once|with(?= an? ))"
)
_WORDS = r"[^§¶@,:;()\[]+?"
_OPENING_PHRASE = re.compile(rf"{_START}{_PLACE} ({_WORDS})(?:[,:]| we | one has | it )")
_CLOSING_PHRASE = re.compile(rf"[§¶]\d+,? (?:holds )?(?:only )?{_PLACE} ({_WORDS})\W*$")
_VERB = r"(?:ha(?:s|ve)|satisf(?:y|ies)|obeys?|incurs?|are|gives?)"
_SUBJECT = re.compile(rf"{_START}({_WORDS})(?:, [\w ]+,)? (?:{_LINK} )?{_VERB}\b[^§¶]*[§¶]")
_CAPTION = re.compile(r"^\W*(?!case |step )([\w-]+(?: [\w-]+){1,3}): *[§¶]")
_NO_CLASS = re.compile(
    r"\b(?:we|one|it|this|that|these|those|they|there|which|by|since|because|as|if|let|suppose"
    r"|assume)\b|^\w+ing (?:the|both|over|an?|out|up|all|with|in)\b|^(?:the|its|our) .*[^s]$"
)
# With one of these, a phrase speaks of the argument, or of what is in hand already.
_OF_THE_ARGUMENT = any_of(
    r"""
    this that these those such them our above below previous following same
    words work effort care hand sequel sake way fashion manner now moment (?:view|light)_of order_to
    simplicity convenience brevity clarity conciseness completeness reference notation\w*
    terms? sums? summands? sides? factors? integrals? expectations? numerator denominator
    (?:in)?equalit(?:y|ies) equations? identit(?:y|ies) bounds? expressions? lines? displays?
    claims? parts? propert(?:y|ies) statements? results? lemmas? theorems? proofs? assumptions?
    definitions? conditions? hypothes[ei]s(?=\W*$) induct\w+ base calculations? computations?
    algebra rearrang\w+ simplif\w+ substitut\w+ manipulations? cancel\w+ summing taking dividing
    loss_of_generality convexity (?:either|both|two|three|all)_cases?
    """
)
_NO_RESTRICTION = re.compile(
    r"(?:all|any|every|each) \w+|particular|fact|total|summary|conclusion|addition|turn|short"
    r"|(?:more )?detail|effect|the end|example|instance"
)
_MOVING_ON = any_of(
    r"""
    (?:turn|pass|mov|return|switch)\w*_(?:now_|next_|on_|back_)?to back_(?:in|to) comes?_next
    (?:translat|convert|transform|go|scal)\w+_back undo\w* this_leaves (?:pick|take|fix)_next
    (?:in|by)_contrast whichever regardless globally every_other (?:is|are)_different
    (?:opposite|contrary|other|remaining)_(?:situation|possibilit\w+|scenario|regime)s?
    (?:true|holds?|valid|applies)_only only_(?:holds?|true|valid|applies) specific_to nothing_else
    (?:what|how)_about (?:other|opposite)_(?:side|end|extreme) revert\w* restor\w+ reinstat\w+
    proceed\w*_to (?:treated|handled|considered)_next lift\w*_th\w+ instead(?!_of)
    in_general more_generally (?:fails|false)_(?:for|without|when|outside) no_such essential_for
    """
)
_TAKING_UP = re.compile(
    r"\b(?:now|next),? (?:we |let us )?(?:now )?(?:consider|pick|take|look|examine|treat|study)"
    r"|\b(?:consider|pick|take|examine|treat|study) (?:now|next)\b|^\W*let the [\w ]+ now\b"
    r"|^\W*let us (?:look at|examine)|^\W*the (?:second|other) is\b"
)
_NAMING_A_PART = re.compile(
    r"\b(?:part|item|claim|statement|assertion|point|moreover|furthermore|finally|lastly)\b"
    r"|\((?:[a-f1-9]|i+|iv)\)"
)
_GATHERING = any_of(
    r"""
    combin\w+ together putting plugging substituting collecting altogether overall
    (?:adding|summing)_(?:up|over|these|them|both|all|the)
    (?:either|both|two|three|all|any|each|every)_cases?
    """
)


class Scenes:
    """Which of the facts that are in force may be meant for other objects, or for another part."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.for_some_parts: set[Lifetime] = set()  # of the theorems whose proofs are open
        # In the scope's numbers: where this paragraph last turned to other objects, and where
        # the proof of another part may last have begun.
        self._turn = self._part_start = 0
        self._is_announced = False  # the last sentence turned, and has left the claims to others

    def start_sentence(self, text: str) -> None:
        turns = _sets_a_scene(text) or bool(_MOVING_ON.search(text)) or _takes_up_another(text)
        self._is_announced = turns and "¶" not in text
        if turns:
            self._turn = self._part_start = self._scope.now()
        elif _GATHERING.search(text):  # the author draws on all that came before
            self._turn = 0
        if ends_cases(text) or _NAMING_A_PART.search(text):
            self._part_start = self._scope.now()

    def end_paragraph(self) -> None:
        self._part_start = self._scope.now()
        if not self._is_announced:
            self._turn = 0

    def doubts(self, fact: Fact) -> bool:
        if fact.lifetime in self.for_some_parts:
            return not fact.only_names
        if fact.number < self._turn and (fact.step is not None or fact.only_describes):
            return True
        is_of_a_part = any(each.lifetime in self.for_some_parts for each in fact.guards)
        return is_of_a_part and fact.number < self._part_start


def _takes_up_another(text: str) -> bool:
    found = _TAKING_UP.search(text)
    return bool(found and not _OF_THE_ARGUMENT.search(text[found.end() :]))


def _sets_a_scene(text: str) -> bool:
    """Whether the sentence may be about some objects only."""
    phrases = [_OPENING_PHRASE.search(text), _CLOSING_PHRASE.search(text)]
    subjects = (_SUBJECT.search(text), _CAPTION.search(text))
    phrases += [each for each in subjects if each and not _NO_CLASS.search(each[1])]
    return any(
        not _OF_THE_ARGUMENT.search(each[1]) and not _NO_RESTRICTION.fullmatch(each[1])
        for each in phrases
        if each
    )
