"""What a sentence does with each of its formulas: supposes it, concludes it, or only mentions it.

Mathematical prose is formulaic. The last cue before a formula gives its mood. A formula with no cue
has that of the one before, unless a comma leads from a side clause back to the main one.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from symbound.elaborate import remarks
from symbound.elaborate.cues import CUES, RESTRICTING, Mood
from symbound.elaborate.declaring import indices_of, is_name, is_relation, subjects
from symbound.elaborate.hedges import (
    Hedge,
    carried_over,
    hedge_after,
    hedge_in,
    hedge_of_sentence,
    is_restatement,
    without_harmless,
)
from symbound.language.trees import Expr, rewritten, subtrees
from symbound.paper.events import DISPLAY, INLINE

_PLACEHOLDER = re.compile(rf"([{INLINE}{DISPLAY}])(\d+)")
_LISTING = re.compile(r"\W*and(?: (?:all|every|any|each))?(?: (?:integers?|reals?|\w+s))?\s*")
_LISTING_MORE = re.compile(r"(?:\W*and (?:all|every|any|each|an?|two)|, an?) (?:[\w-]+ ){1,3}")
_RESTRICTING_AT_ONCE = re.compile(
    r"\s*(?:(?:that|which) )?(?:such that|satisf|for which|s\.t|obey)"
)
_MAIN_CLAUSE_AHEAD = re.compile(
    rf"[\s,]*(?:(?:and|{INLINE}\d+)[\s,]*)*(?:then|we have|it holds|{DISPLAY})"
)
_FRESH_CLAUSE = re.compile(r"\b(?:and|but|while|whereas) (?:the|its|their|each|every|all) \w+")
_LAYING_DOWN = (Mood.LET, Mood.SUPPOSE)
_NEARBY = 120  # characters
_NAMING_A_SET = re.compile(
    r"\b(?:event|probability (?:that|of|of having)|chance that|indicator (?:that|of)"
    r"|number of times|until|one of(?: §\d+,?)*(?: and| or)?) $"
    r"|\b(?:set|number|fraction|collection|class|family) of (?:[\w-]+ |§\d+ ){1,4}"
    r"(?:where|with|such that|for which|in which|satisfying|that satisfy) $"
    r"|\b(?:rounds|steps|iterations|indices|points|times) "
    r"(?:§\d+ )?(?:where|when|in which|for which) $|\bterms (?:with|where|for which) $"
)
_NAMING_A_PLACE = re.compile(r"(?<!results )(?<!resulting )\b(?:in|at|near|around) $")
_SOME = re.compile(r"(?:^|[,;] |\b(?:that|and|then) )some $")
_FOR_SOME = re.compile(r"\bfor (?:some|an?(?! arbitrary| fixed)|constants?|parameters?)\b[^,]*$")
_ALL_SUPPOSED = re.compile(
    r"\W*(?:we |now |further )*(?:suppose|assume)\b(?!.*(?:;|\bthen\b|\bso\b))"
)
_SUPPOSED_IMPLICATION = re.compile(
    r"\W*(?:suppose|assume)(?: that)? §\d+ (implies|if and only if|iff)\b[^,;]*$"
)
_HYPOTHETICAL = re.compile(r"\b(?:suppos|assum|if\b|let\b)")
_CLAUSE_BREAK = re.compile(r",(?! and\b)|^ (?:the|we|our|this|it) ")
_ENDS_IN_BY = re.compile(r"\bby\W*$")
_PARTICIPLE = re.compile(r"ing\b|^\W*(?:given|with|under)\b")
_A_SET = re.compile(
    r"\b(?:an?|the|any|every|two|\w+ed|convex|compact|finite|empty|nonempty|open|feasible|index"
    r"|decision|constraint|action|training) sets?(?= §)"
)
_SUPPOSES_THAT = re.compile(
    r"\W*(?:we |now |further )*(?:suppose|assume) that\b(?!.*(?:;|\bthen\b|\bso\b))"
)
_NEXT_THAT = re.compile(r"[\w ]*, (?:and )?that (?!is\b)")
_MAIN_VERB = re.compile(
    r",?(?: \w+s)? (?:satisf(?:y|ies)|(?:obey|achieve|attain|enjoy|incur)s?)(?: \w+){0,2}:? "
)
_OPENS_A_CLAUSE = re.compile(
    r"\b(?:suppos|assum|if\b|let\b|when|provided|that\b|which|where\b|whose|exist|there |long as"
    r"|consider|given|choos|pick|tak|fix)"
)
_ENDS_IN_WORDS = re.compile(r"^for (?:all|any|every|each) [\w -]+, $")
_WITH_PROBABILITY = re.compile(r",? (?:then )?with probability (?:at least |of at least )?$")
_IF = re.compile(r"\b(?:if|when|whenever|provided|as long as)\b(?! and only)")
_CLOSING_REASON = re.compile(r"(?<=\d)\W*\b(?:since|because) [^,;:¶]*$")
_IF_IN_WORDS = re.compile(
    r"(?<!only )(?<!even )\b(?:if|when|whenever|provided|as long as)\b(?! and only| we\b)"
    r"(?:(?!\bthen\b)[^§¶,;])*(?:[,;]|\bthen\b|$)"
    r"|^\W*(?:on|upon|in case of) (?![\w ]*(?:hand|contrary|side))[^§¶,]*,"
    r"|^\W*(?:in|for) (?:the|this|that) (?!general|other|same|inducti|base)[\w -]+"
    r" (?:case|setting|regime|phase)(?:,| we\b)|^\W*during the [\w -]+,"
    r"|(?<=\d) (?:in|for) the (?!general|same|inducti|base)[\w-]+(?: convex)? (?:case|setting)\b"
    r"|^\W*(?:initially|at (?:initiali[sz]ation|the (?:start|optimum))|in the (?:first|last) round"
    r"|for (?:rounds|steps|iterations) (?:with|without|in which) [^§¶,]+),"
    r"|^\W*for (?:the )?(?:[\w-]+ ){1,2}(?:loss|kernel|regression),"
    r"|^\W*(?:for|under|with) (?:strongly )?(?:convex|smooth|bounded|linear|separable|\w+ian)"
    r"\b[^§¶]*,"
)


@dataclass(frozen=True)
class Use:
    """Of one formula."""

    item: int
    mood: Mood
    before: str  # the words since the formula before it
    after: str  # and those up to the next
    lead: str  # all the words of the sentence before it
    hedge: Hedge
    is_hedged_early: bool  # by words that come before it
    is_restriction: bool  # it follows "such that", and so defines nothing

    def as_quantifier(self) -> Use:
        return replace(self, mood=Mood.FOR)


def uses_in(text: str, trees: Mapping[int, Expr | None]) -> list[Use]:
    """`trees` are those of the inline formulas."""
    return _Walk(without_harmless(text.lower()), trees).uses


class _Walk:
    def __init__(self, text: str, trees: Mapping[int, Expr | None]) -> None:
        self.uses: list[Use] = []
        self._text, self._trees = text, trees
        self._mood = self._main = Mood.PLAIN  # of the last formula, and of the main clause
        self._is_goal = self._is_participle = False
        self._hedge = Hedge()
        self._interrupted: Mood | None = None  # by a trailing "for all t" or "for some c"
        marks, start = list(_PLACEHOLDER.finditer(text)), 0
        for mark, following in pairwise([*marks, None]):
            assert mark is not None
            end = following.start() if following else len(text)
            self._take(mark, text[start : mark.start()], text[mark.end() : end])
            start = mark.end()

    def _take(self, mark: re.Match[str], before: str, after: str) -> None:
        item, lead, cues = int(mark[2]), self._text[: mark.start()], _cues(before + mark[1])
        self._is_goal |= Mood.GOAL in cues
        is_restricted = self._is_restricted(cues, before)
        if cues:
            mood = self._by_cue(cues, before, is_restricted)
        else:
            mood = self._without_cue(before, mark)
        if _NEXT_THAT.match(before) and _SUPPOSES_THAT.match(lead) and not cues:
            mood = Mood.SUPPOSE
        if self._is_main_verb(before, lead):
            mood, is_restricted = Mood.CONCLUDE, False
        if is_restricted and self._follows_a_definition(before):
            mood, is_restricted = Mood.CONCLUDE if mood is self._main else mood, False
        if mood is Mood.EXISTS and Mood.IF in (self._mood, self._interrupted):
            mood = Mood.IF if _FOR_SOME.search(before) else mood
        if mood is Mood.REASON and before.endswith(" as ") and _ALL_SUPPOSED.match(lead):
            mood = Mood.SUPPOSE
        if self._is_antecedent(item, mood, lead, self._text[mark.end() :]):
            mood = Mood.IF
        if mood is Mood.IF and self._is_named_in_closing_reason(mark):
            mood = Mood.REASON
        if not cues and mood is self._mood and self.uses:
            is_restricted |= self.uses[-1].is_restriction
        is_restricted |= mood is self._mood is Mood.EXISTS and Mood.WHERE in cues
        self._go_on(mood, cues, before)
        if self._bounds_a_range(mood, before, item):
            mood = Mood.WHERE
        early = self._early_hedge(before + mark[1], mood, bool(cues)) or self._as_name(
            lead, item, mood
        )
        early = early or self._as_remark(lead, before, after, item, mood)
        hedge = early or self._late_hedge(after, mood)
        if self._is_on_probability(item) and is_restatement(lead):
            hedge = early = Hedge()
        shown = Mood.GOAL if self._is_goal and not mood.supposes else mood
        self.uses.append(Use(item, shown, before, after, lead, hedge, bool(early), is_restricted))

    def _is_antecedent(self, item: int, mood: Mood, lead: str, rest: str) -> bool:
        if mood.supposes or not is_relation(self._trees.get(item)):
            return False
        return remarks.is_antecedent(lead, rest) and not remarks.is_a_noun(lead, rest)

    def _is_named_in_closing_reason(self, mark: re.Match[str]) -> bool:
        reason, tree = _CLOSING_REASON.search(self._text), self._trees.get(int(mark[2]))
        return bool(reason and reason.start() < mark.start() and tree and not is_relation(tree))

    def _is_main_verb(self, before: str, lead: str) -> bool:
        """As "satisfies" is in "then the method with A satisfies B"."""
        if self._mood not in (Mood.WHERE, Mood.CHOOSE) or not _MAIN_VERB.fullmatch(before):
            return False
        clause = re.split(r"\bthen\b", lead)[-1]
        return not _OPENS_A_CLAUSE.search(clause)

    def _follows_a_definition(self, before: str) -> bool:
        """What is defined cannot be restricted: "let a = 1, so that B" concludes B."""
        if not self.uses or not re.search(r"so that|(?:that|which) satisf", before):
            return False
        tree = self._trees.get(self.uses[-1].item)
        is_equation = tree is not None and tree.op == "==" and is_name(tree.args[0])
        is_defining = self._mood in (Mood.LET, Mood.CHOOSE, Mood.DEFINE, Mood.WHERE)
        return is_defining and (is_equation or self.uses[-1].item not in self._trees)

    def _go_on(self, mood: Mood, cues: Sequence[Mood], before: str) -> None:
        is_trailing = bool(self.uses) and (mood is Mood.FOR or bool(_FOR_SOME.search(before)))
        if is_trailing and self._mood is not mood:
            self._interrupted = self._interrupted or self._mood
        elif mood is not self._mood and mood is not Mood.WHERE:
            self._interrupted = None
        is_side_clause = mood.is_condition or mood is Mood.WHERE or is_trailing
        if cues and not is_side_clause:
            self._is_participle = bool(_PARTICIPLE.search(before[_last_cue(before, cues[-1]) :]))
        elif cues and not self.uses:
            self._is_participle = mood is Mood.WHERE
        if not is_side_clause:
            self._main = mood
        self._mood = mood

    def _bounds_a_range(self, mood: Mood, before: str, item: int) -> bool:
        """The K of "for k = 1, ..., K and K > 1" is not quantified."""
        if mood is not Mood.FOR or before.strip() != "and" or not self.uses:
            return False
        earlier, tree = self._trees.get(self.uses[-1].item), self._trees.get(item)
        if earlier is None or tree is None or earlier.op != "in":
            return False
        return any(each in earlier.args[1].free for each in subjects(tree))

    def _as_name(self, lead: str, item: int, mood: Mood) -> Hedge:
        """A relation may name an event, a set or a place, and so assert nothing."""
        if not is_relation(self._trees.get(item)):
            return Hedge("some" if _SOME.search(lead) else "")
        found = _NAMING_A_SET.search(lead[-_NEARBY:])
        if found is None and not mood.supposes:
            found = _NAMING_A_PLACE.search(lead[-_NEARBY:])
        return Hedge(found[0].split()[0] if found else "")

    def _as_remark(self, lead: str, before: str, after: str, item: int, mood: Mood) -> Hedge:
        tree = self._trees.get(item)
        if tree is None or not is_relation(tree) or mood.is_condition:
            return Hedge()
        supposed = (self._trees.get(e.item) for e in self.uses if e.mood.supposes and not e.hedge)
        is_aside = mood.supposes and remarks.is_aside(tree, supposed, lead, before, after)
        is_named = not mood.supposes and remarks.is_a_noun(lead, after)
        is_named |= remarks.is_for_elsewhere(tree, lead, after)
        is_named |= any(
            remarks.marks_a_time(tree, self._trees.get(e.item), lead) for e in self.uses[-1:]
        )
        return Hedge(
            "a remark" if is_aside or is_named or remarks.illustrates(before, after) else ""
        )

    def _is_on_probability(self, item: int) -> bool:
        tree = self._trees.get(item)
        return tree is not None and any(each.op == "Pr" for each in subtrees(tree))

    def _is_restricted(self, cues: Sequence[Mood], before: str) -> bool:
        if RESTRICTING.search(before):
            rest = _cues(RESTRICTING.split(before)[-1] + INLINE)
            return {Mood.DEFINE, Mood.LET, Mood.CHOOSE}.isdisjoint(rest)
        # "linked, for all k, by": a quantifier does not end what came before it.
        is_interrupted = self._mood is Mood.FOR and self.uses[-1].is_restriction
        return is_interrupted and set(cues) <= {Mood.REASON}

    def _by_cue(self, cues: Sequence[Mood], before: str, is_restricted: bool) -> Mood:
        last = cues[-1]
        if last is Mood.REASON and _ENDS_IN_BY.search(before):
            if Mood.DEFINE in cues or (self._main is Mood.DEFINE and self._mood is not Mood.WHERE):
                return Mood.DEFINE
            if is_restricted:
                return self._main
        if last is Mood.FOR and _ENDS_IN_WORDS.search(before[_last_cue(before, last) :]):
            return cues[-2] if len(cues) > 1 else self._main
        if last is Mood.FOR and self.uses and _FOR_SOME.search(before):
            is_leading = re.search(r"[,;] (?:and )?for|\band\b", before) or len(cues) > 1
            return last if is_leading and "constant" not in before else Mood.EXISTS
        if last is Mood.WHERE and self._mood is Mood.EXISTS and before.strip() == "with":
            return Mood.EXISTS
        if last is Mood.WHERE and self._mood.is_condition and before.strip() == "with":
            return self._mood
        return last

    def _without_cue(self, before: str, mark: re.Match[str]) -> Mood:
        mood, main = self._mood, self._main
        if "so that" in before and main in (Mood.CONCLUDE, Mood.REASON, Mood.DEFINE, Mood.PLAIN):
            return Mood.CONCLUDE
        if before.strip() == "," and self._ranges_last_index(int(mark[2])):
            return Mood.FOR
        if self._interrupted and self._leaves_quantifier(before, mark):
            return self._interrupted
        if _LISTING.fullmatch(before) or _LISTING_MORE.fullmatch(before):
            return mood
        is_comma = before.strip() == ","
        is_in_list = mark[1] == INLINE and _MAIN_CLAUSE_AHEAD.match(self._text, mark.end())
        if is_comma and is_in_list:
            return mood
        if mood is Mood.EXISTS and self._interrupted and not RESTRICTING.search(before):
            return main
        if mood.is_condition:
            return mood if self._goes_on_with_condition(before) else main
        if _CLAUSE_BREAK.search(before) and self._leaves_side_clause(before, mark):
            return Mood.CONCLUDE
        if ";" in before or (mood is Mood.WHERE and _FRESH_CLAUSE.search(before)):
            is_restated = re.search(r"that is|i\.e", before)
            return main if is_restated or ";" not in before else Mood.PLAIN
        return mood

    def _ranges_last_index(self, item: int) -> bool:
        """As the second formula of "$a_{k+1} = 2a_k$, $k = 0, 1, \\dots$" does."""
        tree = self._trees.get(item)
        earlier = self._trees.get(self.uses[-1].item) if self.uses else None
        if tree is None or earlier is None or not is_relation(earlier) or tree.op != "in":
            return False
        return tree.args[1].op == "range" and tree.args[0] in indices_of(earlier)

    def _leaves_quantifier(self, before: str, mark: re.Match[str]) -> bool:
        """As B does in "A for x > 0, and B", and in "A for x > 0 and B for x < 0"."""
        if re.match(r"\s*, and\b", before):
            return True
        has_its_own = mark[1] == DISPLAY or self._text.startswith(" for ", mark.end())
        if before.strip() == "and" and has_its_own:
            return True
        is_listed = before.strip() in ("and", ",") and self._mood is Mood.FOR
        return is_listed and self._is_next_hypothesis(int(mark[2]))

    def _is_next_hypothesis(self, item: int) -> bool:
        """As B is in "suppose A for all t and B", if it ranges neither t nor a letter of A."""
        tree = self._trees.get(item)
        if tree is None or not is_relation(tree) or self._interrupted not in _LAYING_DOWN:
            return False
        quantifiers = list(takewhile(lambda use: use.mood is Mood.FOR, reversed(self.uses)))
        own = (self._trees.get(each.item) for each in quantifiers)
        letters = {letter for each in own if each for letter in subjects(each)}
        said = self._trees.get(self.uses[-len(quantifiers) - 1].item)
        is_a_range = said is None or not said.free.isdisjoint(subjects(tree))
        outside_indices = rewritten(tree, lambda e: e.args[0] if e.op == "member" else e).free
        return bool(letters) and letters.isdisjoint(outside_indices) and not is_a_range

    def _goes_on_with_condition(self, before: str) -> bool:
        """In "for x > 0, f(x) > 0", what follows the comma is the main clause."""
        if _RESTRICTING_AT_ONCE.match(before):
            return True
        is_unbroken = bool(before.strip()) and not re.search(r"[,:;]", before)
        is_described = re.match(r"\s*(?:is|are|has|have|in|of|on)\b", before)
        return is_unbroken and bool(is_described)

    def _leaves_side_clause(self, before: str, mark: re.Match[str]) -> bool:
        """As the last formula of "setting a = 1, b = 2" and of "since a > 1, b > 1" does."""
        if self._mood is Mood.REASON:
            return "and" not in before.split()
        rest = self._text[mark.end() :]
        is_last = not _PLACEHOLDER.search(rest) and not _cues(rest)
        return self._is_participle and (is_last or before.strip() != ",")

    def _early_hedge(self, before: str, mood: Mood, is_cued: bool) -> Hedge:
        self._hedge = carried_over(self._hedge, before)
        # What is said with some probability, or is denied, still has its symbols described.
        is_aside = is_cued and mood in (Mood.WHERE, Mood.LET, Mood.FOR, Mood.DEFINE)
        if is_aside and not hedge_in(re.split(r"[,;]", before)[-1]):
            return Hedge()
        return self._hedge

    def _late_hedge(self, after: str, mood: Mood) -> Hedge:
        if link := _SUPPOSED_IMPLICATION.match(self._text):
            return Hedge(link[1])
        if mood is Mood.FOR and _WITH_PROBABILITY.match(after):
            return Hedge()  # which qualifies what follows, and not the range before it
        hedge, words = hedge_after(after)
        if hedge and not (mood.supposes and _cues(words)):
            return hedge
        whole = hedge_of_sentence(self._text)
        is_probable = mood is Mood.SUPPOSE and "probab" in whole.words
        return whole if is_probable or not mood.supposes else Hedge()


def _cues(words: str) -> list[Mood]:
    """In the order in which they end."""
    words = _A_SET.sub("collection", words)
    found = [
        (match.end(), -match.start(), -rank, mood)
        for rank, (mood, pattern) in enumerate(CUES.items())
        for match in pattern.finditer(words)
    ]
    return [each[-1] for each in sorted(found, key=lambda each: each[:-1])]


def _last_cue(words: str, mood: Mood) -> int:
    return max((each.start() for each in CUES[mood].finditer(words + INLINE)), default=0)


def governs(use: Use) -> bool:
    """Whether the cue speaks of this very formula: not so in "taking expectations, A"."""
    if use.is_restriction or re.fullmatch(r"\W*and\W*", use.before):
        return True
    if use.mood in (Mood.PLAIN, Mood.FOR):
        return False
    ends = [each.end() for each in CUES[use.mood].finditer(use.before + DISPLAY)]
    if not ends:
        return use.mood in (Mood.DEFINE, Mood.LET) and "," not in use.before
    since = use.before[ends[-1] :]
    if use.mood is Mood.CHOOSE and len(since.split()) > 4:
        return False
    has_aside = use.mood in (Mood.DEFINE, Mood.SUPPOSE) and since.count(",") == 2
    return "," not in since or has_aside


def is_hypothetical(use: Use) -> bool:
    """That something exists is a claim, unless it is supposed."""
    return bool(
        _HYPOTHETICAL.search(re.split(r"\bthen\b|\bwe (?:have|get|obtain)\b", use.lead)[-1])
    )


def has_rival_conditions(uses: Sequence[Use]) -> bool:
    """If so, which of them goes with which formula is not known."""
    return sum(len(_IF.findall(each.before)) for each in uses) > 1


def has_condition_in_words(text: str) -> bool:
    """One inside a closing reason is no condition of what that reason is given for."""
    return bool(_IF_IN_WORDS.search(_CLOSING_REASON.sub("", text)))
