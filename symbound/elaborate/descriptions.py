"""The words that describe a symbol, as in "a convex function $f$" and "$c$ is positive".

A description is read outwards from its symbols: backwards over the noun phrase before them, and
forwards, one phrase at a time, as far as the words are known. If it stops short of the end of its
clause, the rest may restrict it ("convex in its first argument"), and its traits are dropped.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from symbound.elaborate import phrasing, qualifiers
from symbound.elaborate.attachment import is_about_another
from symbound.elaborate.cues import Mood
from symbound.elaborate.declaring import is_relation, name_of, subjects
from symbound.elaborate.lexicon import (
    ADJECTIVES,
    COUNTED,
    DETERMINERS,
    FILLERS,
    NAMED,
    NOUNS,
    NUMERALS,
    normalised,
)
from symbound.elaborate.moods import Use
from symbound.elaborate.naming import may_be_shape
from symbound.language.properties import JOINT, RESTRICTED
from symbound.language.trees import Expr, Literal
from symbound.language.types import INTEGER, NUMBER, REAL, SET, Type


@dataclass(frozen=True)
class Trait:
    name: str
    arguments: tuple[Expr | None, ...] = ()  # None if it could not be read
    is_predicate: bool = False  # it is said with a verb, and so may be a claim
    is_respective: bool = False  # it has one argument for each subject


@dataclass
class Description:
    items: list[int] = field(default_factory=list)  # its subjects
    type: Type | None = None
    traits: list[Trait] = field(default_factory=list)
    has_noun: bool = False
    is_distribution: bool = False  # "over S" then gives its outcomes
    is_plural: bool = False
    is_introduction: bool = False  # it says what the symbol is, and not only how it is
    is_understood: bool = True
    may_be_renamed: bool = False  # something is introduced, and perhaps it is this symbol
    is_determined: bool = False  # by unknown words, as in "the regret $R$" and "a tiny $c$"
    is_quantified: bool = False  # "for ..." follows it
    is_in_passing: bool = False  # "summing over $t$" says nothing of t
    arguments: set[int] = field(default_factory=set)  # the items that are only part of it
    asides: list[int] = field(default_factory=list)  # as in "$x_i$, $i \\in S$, be reals"

    @property
    def says_something(self) -> bool:
        return self.is_introduction or self.has_noun or bool(self.traits)


def descriptions_in(
    uses: Sequence[Use], trees: Mapping[int, Expr | None]
) -> dict[int, Description]:
    """For each inline formula that is not just the argument of another's description."""
    return _Describer(uses, trees).found


def _names_several(tree: Expr | None) -> bool:
    return tree is not None and (tree.op == "forall" or len(subjects(tree)) > 1)


class _Describer:
    def __init__(self, uses: Sequence[Use], trees: Mapping[int, Expr | None]) -> None:
        self.found: dict[int, Description] = {}
        self._trees, self._moods = trees, {each.item: each.mood for each in uses}
        marks = (f"{'§' if e.item in trees else '¶'}{e.item}{e.after}" for e in uses)
        self._text = normalised(uses[0].before + "".join(marks)) if uses else ""
        self._hyphenated = {each.item for each in uses if each.after.startswith("-")}
        self._it: Expr | None = None  # the first subject of the sentence
        self._subject: Expr | None = None  # that which is being described
        self._read_up_to = 0
        taken: set[int] = set()
        for mark in re.finditer(r"§(\d+)", self._text):
            item = int(mark[1])
            if item in taken or item in self.found or self._is_constant(mark):
                continue
            description = self._describe(mark)
            self.found |= dict.fromkeys(description.items, description)
            taken |= description.arguments
            self.found |= {each: Description([each]) for each in description.asides}
            self._it = self._it or trees[item]

    def _is_constant(self, mark: re.Match[str]) -> bool:
        """As the L of "an $L$-smooth function $f$"."""
        return bool(phrasing.CONSTANT_OF_WORD.match(self._text, mark.start()))

    def _describe(self, mark: re.Match[str]) -> Description:
        self._subject = self._trees[int(mark[1])]
        items, end = self._listed(mark)
        found = Description(items)
        self._read_lead(mark.start(), found)
        if len(items) > 1 and not found.is_plural and not self._shares_tail(found, end):
            found.items, end = items[:1], mark.end()
        is_object = is_about_another(self._text, mark.start(), end, self._trees)
        is_object |= items[0] in self._hyphenated  # "an $\\epsilon$-minimiser"
        if is_object and (tail := self._tail_after(found, end)):
            found.is_understood = found.is_in_passing = False
            found.may_be_renamed = tail.is_introduction and not self._text.endswith(
                "of ", 0, mark.start()
            )
        else:
            self._read_tail(end, found)
            self._qualify(found, mark.start(), max(end, self._read_up_to))
        return found

    def _qualify(self, found: Description, start: int, end: int) -> None:
        before, after = self._text[:start], self._text[end:]
        names = [each.name for each in found.traits]
        dropped = qualifiers.taken_back(names, before, after)
        own = [e for item in found.items if (tree := self._trees[item]) for e in subjects(tree)]
        if found.has_noun or all(name_of(each)[:1].islower() for each in own):
            dropped |= qualifiers.of_a_sample(names, self._text)
        if len(own) > 1 and not self._pair_off(found, len(own), after):
            dropped.update(each for each in names if each not in JOINT)
        if phrasing.SOME_OF_THEM.search(before) and any(each.op == "member" for each in own):
            dropped.update(names)
        found.traits = [each for each in found.traits if each.name not in dropped]
        says_more = self._moods[found.items[-1]].supposes and qualifiers.says_more(after)
        found.is_understood &= not dropped and not (says_more and found.says_something)
        found.is_determined |= says_more and self._moods[found.items[-1]] is Mood.LET

    def _pair_off(self, found: Description, count: int, after: str) -> bool:
        """Give each subject its own of "with means $a$ and $b$". False if that cannot be done."""
        more = phrasing.MORE_ARGUMENTS.match(after)
        marks = re.findall(r"§\d+", more[0]) if more else []
        last = found.traits[-1] if found.traits else None
        if (
            last
            and last.arguments
            and marks
            and not any(is_relation(self._trees[int(e[1:])]) for e in marks)
        ):
            if len(last.arguments) != 1 or len(marks) != count - 1 or last.name in RESTRICTED:
                return False
            arguments = (*last.arguments, *(self._argument(each, found) for each in marks))
            found.traits[-1] = replace(last, arguments=arguments, is_respective=True)
            return not any(each.arguments for each in found.traits[:-1])
        names = [each.name for each in found.traits if each.arguments]
        is_listed = any(e and e.op == "tuple" for each in found.traits for e in each.arguments)
        is_respective = bool(re.match(r"[^§¶;]*\bresp", after)) and not is_listed
        return len(set(names)) == len(names) and not is_respective

    def _tail_after(self, found: Description, end: int) -> Description | None:
        tail = Description()
        if self._is_main_clause_next(end, found):
            return None
        return tail if self._read_next(end, tail, is_first=True) > end else None

    def _shares_tail(self, lead: Description, end: int) -> bool:
        """Whether what follows a list is said of all its items, and not of the last alone."""
        tail = Description()
        self._read_next(end, tail, is_first=True)
        if tail.asides:
            tail.is_plural = True
        if lead.says_something and not phrasing.ARE.match(self._text, end):
            return False
        last = self._trees[lead.items[-1]]
        if is_relation(last):
            return tail.is_plural and tail.has_noun and not _names_several(last)
        return tail.is_plural

    def _listed(self, mark: re.Match[str]) -> tuple[list[int], int]:
        """The formulas that may share their description, `$a$, $b$ and $c$`, and their end."""
        items, end = [int(mark[1])], mark.end()
        while more := phrasing.LISTED.match(self._text, end):
            one, other = items[0], int(more[1])
            is_alike = is_relation(self._trees[one]) == is_relation(self._trees[other])
            if not is_alike or self._moods[one] is not self._moods[other]:
                break
            items.append(other)
            end = more.end()
        return items, end

    def _read_lead(self, end: int, found: Description) -> None:
        start = self._read_up_to if self._read_up_to <= end else max(0, end - 60)
        words = self._text[max(start, end - 120) : end]
        found.is_in_passing = bool(phrasing.IN_PASSING.search(words))
        if phrasing.COUNT_OF.search(words):
            found.type, found.has_noun = INTEGER, True
            return
        lead = phrasing.LEAD.search(words)
        if not lead:
            return
        is_verb = lead[0] in ("set ", "sets ") and not re.search(
            r"\b(?:an?|the|any) $", words[: lead.start()]
        )
        found.is_determined = bool(
            phrasing.DETERMINED.search(words) and not phrasing.KNOWN_HEAD.search(words)
        )
        if not is_verb:
            self._read_phrase(
                re.sub(r"^(?:sets?|rounds?) (?=\w)", "", lead[0]), found, is_lead=True
            )

    def _read_tail(self, start: int, found: Description) -> None:
        text, place = self._text, start
        if self._is_main_clause_next(start, found):
            return
        if counted := phrasing.COUNTING_DRAWS.match(text, start):
            found.is_in_passing, found.is_determined = True, False  # "$n$ iid samples"
            self._read_up_to = counted.start()
            return
        count = settled = 0  # of the traits: all so far, and those before the last piece
        while (end := self._read_next(place, found, is_first=place == start)) > place:
            place, settled, count = end, count, len(found.traits)
        self._read_up_to = place
        rest = text[place:]
        if place == start and phrasing.COUNTING.match(rest):
            found.is_in_passing, found.is_determined = True, False  # "after $T$ rounds"
            return
        found.is_in_passing &= place == start and bool(phrasing.ENDS_PASSING.match(rest))
        found.is_quantified = bool(re.match(r" ?for (?!some|an? |constant)", rest))
        if phrasing.UNDOES_ALL.match(rest) or (place > start and phrasing.ONLY_IF.match(rest)):
            found.is_understood, found.traits, found.type = False, [], None
        elif not phrasing.BOUNDARY.match(rest) and not found.is_in_passing:
            found.is_understood &= bool(re.match(r" ?(?:an?|the) [a-z ]*§", rest))
            found.traits = [
                each
                for number, each in enumerate(found.traits)
                if (number < settled and each.name not in RESTRICTED)
                or _survives(each, found, rest)
            ]

    def _is_main_clause_next(self, start: int, found: Description) -> bool:
        """As after "for $x > 0$" and "in round $t$", of which that says nothing."""
        is_generic = phrasing.GENERIC.search(self._text, 0, self._text.rindex("§", 0, start))
        is_aside = is_generic or self._moods[found.items[-1]] is Mood.FOR
        return bool(is_aside and phrasing.MAIN_CLAUSE.match(self._text, start))

    def _read_next(self, place: int, found: Description, *, is_first: bool) -> int:
        """One more piece of the description. The place stays as it is if there is none."""
        text = self._text
        if (aside := phrasing.ASIDE.match(text, place)) and is_relation(self._trees[int(aside[1])]):
            found.asides.append(int(aside[1]))
            return aside.end()
        if verb := phrasing.VERB.match(text, place):
            return self._read_after_verb(verb, found)
        joint = (phrasing.RELATIVE if is_first else phrasing.JOINT).match(text, place)
        start = joint.end() if joint else place
        if (end := self._read_known_phrase(start, found, is_predicate=True)) > start:
            return end
        article = phrasing.ARTICLE.match(text, start) if is_first else None
        if article:  # "with $c$ a constant"
            end = self._read_known_phrase(article.end(), found, is_predicate=True)
            if end == article.end():
                end = self._read_noun_phrase(end, found)
            found.is_introduction |= end > article.end()
            return end if end > article.end() else place
        word = phrasing.WORD.match(text, start + text.startswith(" ", start))
        is_adjective = word is not None and (word[2] in ADJECTIVES or word[4] in FILLERS)
        if is_adjective and (joint or is_first):
            end = self._read_noun_phrase(start, found)
            return end if end > start else place
        return place

    def _read_after_verb(self, verb: re.Match[str], found: Description) -> int:
        article = phrasing.ARTICLE.match(self._text, verb.end())
        start = article.end() if article else verb.end()
        is_copula = verb["verb"] not in ("has", "have", "having", "with", "of")
        is_predicate = verb["verb"] not in ("having", "with", "of")
        end = self._read_known_phrase(start, found, is_predicate=is_predicate)
        if end == start and is_copula:
            end = self._read_shape(start, found)
        if end == start and is_copula:
            end = self._read_noun_phrase(start, found)
        if end == start:
            return verb.start()
        if is_copula and not found.is_introduction:
            found.is_introduction = bool(article or phrasing.INTRODUCING.fullmatch(verb["verb"]))
        found.is_plural |= verb["verb"] in ("are", "have") or (verb["verb"] == "be" and not article)
        return end

    def _read_shape(self, start: int, found: Description) -> int:
        shape = phrasing.SHAPE.match(self._text, start)
        subject = self._trees[found.items[0]] if found.items else self._subject
        if shape is None or not may_be_shape(subject, self._trees[int(shape[1][1:])]):
            return start
        found.traits.append(Trait("shape", (self._argument(shape[1], found),), is_predicate=True))
        return shape.end()

    def _read_known_phrase(self, start: int, found: Description, *, is_predicate: bool) -> int:
        matches = (
            (pattern.match(self._text, start), name) for pattern, name in phrasing.KNOWN_PHRASES
        )
        match, name = next((each for each in matches if each[0]), (None, ""))
        if match is None:
            return start
        if match[0].strip() in ADJECTIVES and phrasing.NOUN_NEXT.match(self._text, match.end()):
            return start  # "a zero mean vector"
        slots = [number for number, each in enumerate(match.groups(), 1) if each]
        described = [each for each in slots if self._has_own_words(match.start(each))]
        arguments = (self._argument(match[e], found, is_own=e not in described) for e in slots)
        if name == "on" and found.is_distribution:
            name = "distribution"
        if name:
            found.traits.append(Trait(name, tuple(arguments), is_predicate))
        # What follows an object with words of its own is about that object.
        return self._end_of_clause(match.end()) if described else match.end()

    def _has_own_words(self, place: int) -> bool:
        before = self._text[:place].split()[-1:]
        return self._text[place] == "§" and any(
            e.removesuffix("s") in phrasing.OBJECTS for e in before
        )

    def _end_of_clause(self, place: int) -> int:
        end = phrasing.CLAUSE_END.search(self._text, place)
        return end.start() if end else place

    def _argument(self, words: str, found: Description, *, is_own: bool = True) -> Expr | None:
        if words in NUMERALS:
            return Literal(NUMERALS[words])
        if words.isdigit():
            return Literal(int(words))
        if words == "it":
            return self._it
        item = int(words[1:])
        if is_own and not is_relation(self._trees[item]):
            found.arguments.add(item)
        return self._trees[item]

    def _read_noun_phrase(self, start: int, found: Description) -> int:
        if count := phrasing.COUNT.match(self._text, start):
            found.type, found.has_noun = INTEGER, True
            found.is_understood &= count[1].split()[-1] in COUNTED and len(count[1].split()) == 1
            return count.end()
        phrase = phrasing.PHRASE.match(self._text, start)
        if not phrase:
            return start
        if phrasing.FORMULA_NEXT.match(self._text, phrase.end()) and found.says_something:
            return start  # it describes the next symbol
        self._read_phrase(phrase[0], found, is_lead=False)
        if phrase[0].endswith("function") and self._text.startswith(" of ", phrase.end()):
            found.type = None  # "Z is a function of the sample" names the value as often
        return phrase.end()

    def _read_phrase(self, phrase: str, found: Description, *, is_lead: bool) -> None:
        words = [each for each in phrasing.WORD.finditer(phrase) if each[4] != "and"]
        words = [e for e in words if e[4] not in FILLERS and e[4] not in DETERMINERS]
        if not words:
            return
        head = words[-1]
        if any(phrasing.DENIAL.fullmatch(each[4] or "") for each in words):
            found.is_understood = False
            return
        if head[2] is None:
            # The adjectives of "the negative log-likelihood" say nothing of its sign.
            found.is_understood &= is_lead and not any(each[2] for each in words)
            found.is_understood &= not self._restricts_quantifier(found, phrase)
            found.is_plural |= is_lead and bool(re.search(r"[^su']s$", head[4]))
            return
        if head[2] in NOUNS:
            self._read_noun(head, words, found, is_predicate=not is_lead)
        for place, word in enumerate(words):
            is_unknown = [each[2] is None for each in words]
            is_changed = place > 0 and _changes_next(words[place - 1], word, is_lead=is_lead)
            if word[2] is None:
                found.is_understood &= is_lead and place == 0 and word[4].endswith("ing")
            elif word[2] in ADJECTIVES and not is_changed and not any(is_unknown[place:]):
                self._read_adjective(word, found, is_predicate=not is_lead)
            if word[1] and not re.match(phrasing.WITH_CONSTANT, word[2] or ""):
                found.traits.append(Trait("shape", (self._argument(word[1], found),)))

    def _restricts_quantifier(self, found: Description, phrase: str) -> bool:
        """As unknown words do in "for all even $t$", but not in "for all players $j \\in [M]$"."""
        if not found.items or self._moods[found.items[0]] is not Mood.FOR:
            return False
        is_ranged = is_relation(self._trees[found.items[0]])
        return not is_ranged or not phrasing.PLAIN_NOUN.fullmatch(phrase)

    def _read_noun(
        self,
        head: re.Match[str],
        words: Sequence[re.Match[str]],
        found: Description,
        *,
        is_predicate: bool,
    ) -> None:
        type_ = NOUNS[head[2]]
        if type_ in (None, NUMBER) and any(each[2] == "real" for each in words):
            type_ = REAL
        found.type, found.has_noun = type_ or found.type, True
        found.is_plural |= bool(head[3])
        is_plain = all(each[2] for each in words) and "cumulative" not in head.string
        found.is_distribution = head[2].endswith("distribution") and is_plain
        if head[2] in NAMED:
            found.traits.append(Trait(NAMED[head[2]], (), is_predicate))

    def _read_adjective(
        self, word: re.Match[str], found: Description, *, is_predicate: bool
    ) -> None:
        has_constant = word[1] and re.match(phrasing.WITH_CONSTANT, word[2])
        constants = (self._argument(word[1], found),) if has_constant else ()
        found.traits.append(Trait(ADJECTIVES[word[2]], constants, is_predicate))
        # Each of these says more than its trait does.
        found.is_understood &= not re.search(
            r"(?:strict|logarithmical)ly con|\b(?:in|de)creasing", word[2]
        )


def _changes_next(word: re.Match[str], adjective: re.Match[str], *, is_lead: bool) -> bool:
    """As in "weakly convex", "skew symmetric" and "operator concave", but not as a verb does."""
    if word[2] in ADJECTIVES or word[2] == "real":
        return False
    is_verb = is_lead and (word[4] or "").endswith(("ing", "s", "ize", "ise"))
    return word.end() + 1 == adjective.start() and not is_verb


def _survives(trait: Trait, found: Description, rest: str) -> bool:
    """Whether the trait holds whatever the words that were not understood say."""
    if not trait.is_predicate and not re.match(r" ?(?:in|on|over|of|with respect|wrt)\b", rest):
        return True
    is_open_to_restriction = found.type != SET and trait.name in (
        *RESTRICTED,
        "independent",
        "bounded",
        *("at most", "at least", "less", "greater", "between", "in", "orthogonal", "symmetric"),
    )
    return found.has_noun and (
        not is_open_to_restriction or bool(phrasing.ADDS_TO_NOUN.match(rest))
    )
