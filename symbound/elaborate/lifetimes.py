"""The lifetimes that are open at a point of a paper, and the words and breaks that end them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from symbound.elaborate.declaring import subjects
from symbound.elaborate.scope import Fact, Lifetime
from symbound.language.trees import Apply, Expr
from symbound.paper.events import Block

FOR_ONE_PART = re.compile(
    r"\W*for the (?:upper|lower|first|second|third|other|last) "
    r"(?:bound|claim|part|inequality|statement)\b"
)
_ENDS_CASES = re.compile(
    r"^\W*(?:(?:first|second|third|next|last|final|other|remaining|base|inducti\w+) )?(?:case"
    r"|step)\b"
    r"|\bin (?:either|both|all(?: \w+)?|any|each|every"
    r"|the (?:other|second|remaining|general|opposite|complementary|contrary)) cases?\b"
    r"|^\W*(?:if not|if,? however|either way|in any event|(?:in|by) contrast|on the contrary"
    r"|for general|the general case|without (?:this|that) (?:assumption|condition|restriction))\b"
    r"|^\W*(?:for|in) the general case|\bwe now (?:prove|show|turn to) the (?:second|other|last)\b"
    r"|^\W*if (?:it|this|that) (?:is|does) not\b|^\W*\( ?§0\)"
    r"|\b(?:of|from|over) the (?:two|three) cases\b|\bcombining cases? \S+ (?:and|with)\b"
    r"|^\W*(?:suppose|assume)\b[^,;]* instead\b(?! of)"
    r"|\b(?:for|prove|show|turn to) the (?:converse|(?:reverse|opposite|other) (?:direction"
    r"|implication))\b"
    r"|^\W*(?:otherwise|conversely|on the other hand|in general|more generally|alternatively"
    r"|else)\b"
    r"|\b(?:now|next|instead|second(?:ly)?|finally)\b,? (?:we |let us )?(?:suppose|assume"
    r"|consider|if|turn)"
    r"|\b(?:suppose|assume|consider|if),? (?:now|next|instead|finally|on the other hand)\b"
    r"|\b(?:combining|putting|both) (?:the |these )?(?:two |three )?cases|\bregardless\b"
    r"|\bfor the (?:converse|other direction|inducti\w+ step|general case)"
    r"|\b(?:drop|remov|lift|relax)\w* th\w+ (?:assumption|restriction|condition)"
    r"|\bremaining (?:values|cases?)|\b(?:settl|complet|conclud|finish|prov|handl)\w+ th[\w ]+ case"
    r"|^\W*\((?:[b-f2-9]|ii+|iv)\)|\bwe always have"
    r"|\b(?:treat|handle|turn to|deal with) the (?:[\w-]+ ){0,2}cases?\b"
    r"|\b(?:this|that) (?:fails|does not hold|is not (?:so|the case))|\bit remains to\b"
    r"|\breturn to (?:the |an? )?(?:arbitrary|general)"
)
_SCENE = (
    r"(?:(?:the|our|problem|basic|formal|mathematical|general) )*"
    r"(?:preliminaries|setting|set-?up|notations?|formulation|statement|definitions?|assumptions"
    r"|background|model|framework)"
)
_AND_MORE = r"(?:(?:the|our|main) )*(?:algorithms?|method|overview|goals?|tools)"
_SETTING_THE_SCENE = re.compile(
    rf"\W*{_SCENE}(?:,?(?: and| &)? (?:{_SCENE}|{_AND_MORE}))*\W*", re.IGNORECASE
)
_NUMBERS_A_CASE = re.compile(r"\W*case\b")
_SUMS_UP = re.compile(
    r"\W*(?:in (?:conclusion|summary)|to (?:summari[sz]e|sum up)|overall"
    r"|combining (?:the above|both|these)|putting (?:everything|it all|all) together)\b"
    r"(?!.*\bthis case)"
)
_ALTERNATIVES = re.compile(r"\b(?:one|either) of the following\b|\beither\W*$")
_BOUNDING = ("<", "<=", ">", ">=")
_STAYS_IN_CASE = re.compile(r"^\W*(?:then|in (?:this|that|which) case)\b")
_DRAWING = re.compile(r"\W*(?:so|hence|thus|therefore|consequently|it follows)\b")
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!="}
_GENERALISES = re.compile(r"\bgeneral|\barbitrar|\b(?:all|any|every)\b(?! §)|\balways\b")


@dataclass(eq=False)
class Part:
    """The document, a section, a theorem or a proof."""

    lifetime: Lifetime = field(default_factory=Lifetime)
    block: Block | None = None
    level: int = -1  # of its heading
    cases: list[Lifetime] = field(default_factory=list)  # one for each sentence that supposes
    cases_before_item: int = 0
    outer_lists: list[int] = field(default_factory=list)  # their `cases_before_item`
    lists_alternatives: bool = False
    sets_the_scene: bool = False  # what it supposes is meant for the sections after it too
    is_for_contradiction: bool = False
    numbered_cases: int = 0
    is_concluding: bool = False  # of a theorem: what it supposes from here on is for one part of it
    is_only_likely: bool = False  # of a theorem: "with probability p, the following holds"
    exported: Lifetime = field(default_factory=Lifetime)  # what an assumption leaves in force
    ending_with_it: list[Lifetime] = field(default_factory=list)

    @property
    def standing(self) -> list[Lifetime]:
        return [self.lifetime, *self.cases] if self.sets_the_scene else []

    @property
    def temporary(self) -> list[Lifetime]:
        return self.cases if self.block is None else [self.lifetime, *self.cases]


def ends_cases(text: str) -> bool:
    return bool(_ENDS_CASES.search(text) or FOR_ONE_PART.match(text))


def _bounded_in(lifetime: Lifetime) -> set[Expr]:
    bounds = (each.formula for each in lifetime.hypotheses if each.formula.op in _BOUNDING)
    return {letter for each in bounds for letter in subjects(each)}


class Lifetimes:
    def __init__(self) -> None:
        self.parts = [Part(), Part(level=0), Part(level=1)]
        self.chapter = self.parts[1].lifetime
        self._fading = [Lifetime(), Lifetime()]
        self.conditions: list[tuple[Lifetime, bool]] = []  # of earlier sentences; whether by "if"
        self.lapsed: list[Lifetime] = []  # conditions that may yet be meant to hold
        self.just_ended: Lifetime | None = None  # the conditions of the last sentence

    @property
    def document(self) -> Lifetime:
        return self.parts[0].lifetime

    @property
    def part(self) -> Part:
        return self.parts[-1]

    @property
    def section(self) -> Lifetime:
        return next(each for each in reversed(self.parts) if each.block is None).lifetime

    @property
    def two_sections(self) -> Lifetime:
        """This one and the next."""
        return self._fading[1]

    @property
    def innermost(self) -> Lifetime:
        return self.part.cases[-1] if self.part.cases else self.part.lifetime

    @property
    def temporary(self) -> list[Lifetime]:
        """Those whose hypotheses a step depends on, whatever symbols they speak of."""
        own = (lifetime for part in self.parts for lifetime in part.temporary)
        assumptions = (each for part in self.parts for each in part.ending_with_it if each.is_open)
        return [*own, *assumptions, *(each for each, _ in self.conditions)]

    def open(self, part: Part) -> None:
        self.end_paragraph()
        self.parts.append(part)

    def close(self) -> Part:
        self.end_paragraph()
        self.end_cases()
        part = self.parts.pop()
        for each in (part.lifetime, *part.ending_with_it):
            each.is_open = False
        if part.block is Block.ASSUMPTION:
            self.part.ending_with_it.append(part.exported)
        return part

    def standing_hypotheses(self, level: int) -> list[Fact]:
        """Those of the sections that a heading ends, if they set the scene."""
        standing = (e for part in self.parts if part.level >= level for e in part.standing)
        return [e for each in standing for e in each.hypotheses]

    def start_section(self, level: int, title: str) -> None:
        while self.part.level >= level:
            self.close()
        self.end_cases()
        is_scene = level == 1 and bool(_SETTING_THE_SCENE.fullmatch(title))
        self.open(Part(level=level, sets_the_scene=is_scene or self.part.sets_the_scene))
        if level <= 1:
            self._fading[0].is_open = False
            self._fading = [self._fading[1], Lifetime()]
        if not level:
            self.chapter = self.part.lifetime

    def start_sentence(self, text: str) -> None:
        self.part.lists_alternatives |= bool(_ALTERNATIVES.search(text))
        if self.just_ended and self.just_ended.hypotheses and _DRAWING.match(text):
            self.lapsed.append(self.just_ended)
        self.just_ended = None
        self.part.numbered_cases += bool(_NUMBERS_A_CASE.match(text))
        is_summing_up = self.part.numbered_cases > 1 and _SUMS_UP.match(text)
        if is_summing_up or ends_cases(text):
            self.end_cases()
            self._end_conditions(self.conditions)
        lapsing = [
            (each, is_if)
            for each, is_if in self.conditions
            if (not _STAYS_IN_CASE.match(text) if is_if else _GENERALISES.search(text))
        ]
        self._end_conditions(lapsing)

    def set_aside(self, case: Lifetime) -> None:
        """After "this is trivial for x < 1", the other values may be all that is meant."""
        if len(case.hypotheses) != 1 or (fact := case.hypotheses[0]).formula.op not in _OPPOSITE:
            return
        opposite = Apply(_OPPOSITE[fact.formula.op], *fact.formula.args)
        rest = Lifetime(is_open=False, is_clear=False)
        rest.entries.append(replace(fact, lifetime=rest, formula=opposite, defines=""))
        self.lapsed.append(rest)

    def supersede(self, conditions: Sequence[Expr]) -> None:
        """A display's own bound on a letter ends that which an earlier sentence had."""
        letters = {e for each in conditions if each.op in _BOUNDING for e in subjects(each)}
        self._end_conditions([each for each in self.conditions if letters & _bounded_in(each[0])])

    def _end_conditions(self, ending: list[tuple[Lifetime, bool]]) -> None:
        for lifetime, _ in ending:
            lifetime.is_open = False
            self.lapsed.append(lifetime)
        self.conditions = [each for each in self.conditions if each[0].is_open]

    def end_paragraph(self) -> None:
        self._end_conditions(self.conditions)
        del self.lapsed[:-3]
        if self.part.block is None and not self.part.cases:
            self.part.is_for_contradiction = False

    def end_headline(self) -> None:
        """In a proof, each titled paragraph is a case or a step of its own."""
        if self.part.block is Block.PROOF:
            self.end_item()
        self.end_paragraph()

    def start_list(self) -> None:
        """A list is inside the cases that were open at its start."""
        self.part.outer_lists.append(self.part.cases_before_item)
        self.part.cases_before_item = len(self.part.cases)

    def end_list(self) -> None:
        self.end_item()
        self.part.cases_before_item = self.part.outer_lists.pop() if self.part.outer_lists else 0
        self.part.lists_alternatives &= bool(self.part.outer_lists)

    def end_item(self) -> None:
        self.end_paragraph()
        if self.part.block is not Block.ASSUMPTION:
            self.end_cases(self.part.cases_before_item)
        self.part.cases_before_item = len(self.part.cases)

    def end_cases(self, kept: int = 0) -> None:
        for each in self.part.cases[kept:]:
            each.is_open = False
            self.lapsed.append(each)
        del self.part.cases[kept:]
        self.part.is_for_contradiction &= bool(kept)
