"""What is known at a point of a paper, and for how long.

Everything that is known belongs to a *lifetime*: a display, a sentence, a case, a theorem, a
section. It is in force while that lifetime is open. A symbol that is introduced again hides all
that was said of it before, for as long as the new introduction lasts.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, islice, takewhile
from typing import TypeVar

from symbound.judging.records import Origin
from symbound.language.trees import Expr
from symbound.language.types import Type
from symbound.tex.sources import Place


@dataclass(eq=False)
class Lifetime:
    is_open: bool = True
    is_clear: bool = True  # all that is supposed in it was understood
    may_restrict: bool = False  # what was not is a hypothesis, and not only what a symbol means
    is_case: bool = False  # of a proof, which singles out what it speaks of
    entries: list[Entry] = field(default_factory=list)

    def blur(self, *, may_restrict: bool = True) -> None:
        """Something is supposed in it that was not understood."""
        self.is_clear = False
        self.may_restrict |= may_restrict

    @property
    def hypotheses(self) -> list[Fact]:
        """And definitions."""
        return [each for each in self.entries if isinstance(each, Fact) and each.step is None]


@dataclass(eq=False, kw_only=True)
class Entry:
    lifetime: Lifetime
    number: int = 0  # in the order of the paper


@dataclass(eq=False, kw_only=True)
class Introduction(Entry):
    name: str
    type: Type | None = None
    described_for: Lifetime | None = None  # while this is open, all that it says is in force
    may_be_negative: bool = False
    is_choice: bool = False  # of a value for a symbol that was arbitrary
    is_witness: bool = False  # "for some x": it is not arbitrary
    is_directive: bool = False
    is_generic: bool = False  # "in round t": what is supposed of it is supposed of every round
    is_random: bool = False
    is_fixed: bool = False  # it is a plain number, and so is not random
    section: Lifetime | None = None  # once this has ended, the type is only likely
    hides: bool = True  # or else it only adds a type
    mention: Mention | None = None  # the last since then, which comes back with it

    @property
    def describes(self) -> bool:
        return self.described_for is not None and self.described_for.is_open

    @property
    def is_arbitrary(self) -> bool:
        return self.described_for is not None and not self.is_witness


@dataclass(eq=False, kw_only=True)
class Mention(Entry):
    """Something was said of a symbol, and not understood."""

    name: str
    section: Lifetime


@dataclass(eq=False, kw_only=True)
class Fact(Entry):
    formula: Expr
    origin: Origin
    place: Place
    defines: str = ""
    step: int | None = None
    is_notation: bool = False  # as `S_n` and `Regret` are, for whichever sequences are in hand
    is_provisional: bool = False  # "for the moment", "in this section"
    singles_out: bool = False  # "in the last round": it is not said of every index
    only_names: bool = False  # the A of "it is given by A, where B": B alone is for one part
    only_describes: bool = False  # it need not hold of what the text goes on to speak of
    # Of a step: the hypotheses, symbols and lifetimes under which it was asserted.
    guards: tuple[Fact, ...] = ()
    introductions: Mapping[str, Introduction | None] = field(default_factory=dict)
    under: tuple[Lifetime, ...] = ()
    letters: frozenset[str] = frozenset()  # it was asserted for all values of these
    chain: Sequence[Fact] = ()  # all the links of its chain
    # One tree for each form that it has held in, so that what is worked out of a tree is kept.
    forms: dict[Expr, Expr] = field(default_factory=dict)


_MOST_NOTATIONS, _LATEST = 12, 40
E = TypeVar("E", bound=Entry)


class Scope(Mapping[str, Type]):
    """As a mapping, the types that are declared."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._introductions: defaultdict[str, list[Introduction]] = defaultdict(list)
        self._hiding: defaultdict[str, list[Introduction]] = defaultdict(list)  # of those
        self._mentions: defaultdict[str, list[Mention]] = defaultdict(list)
        self._facts: defaultdict[str, list[Fact]] = defaultdict(list)
        self._notations: defaultdict[str, list[Fact]] = defaultdict(list)  # by what they depend on

    def add(self, entry: E) -> E:
        entry.lifetime.entries.append(entry)
        if isinstance(entry, Mention) and (introduction := self.introduction(entry.name)):
            introduction.mention = entry
        self._file(entry)
        return entry

    def _file(self, entry: Entry) -> None:
        entry.number = next(self._numbers)
        if isinstance(entry, Introduction):
            self._introductions[entry.name].append(entry)
            if entry.hides:
                self._hiding[entry.name].append(entry)
        elif isinstance(entry, Mention):
            self._mentions[entry.name].append(entry)
        elif isinstance(entry, Fact):
            for name in [entry.defines] if entry.defines else entry.formula.names:
                self._facts[name].append(entry)
            for name in entry.formula.names - {entry.defines} if entry.is_notation else ():
                self._notations[name].append(entry)

    def now(self) -> int:
        """A number after those of all its entries so far."""
        return next(self._numbers)

    def notations_for(self, name: str) -> list[Fact]:
        """The definitions in force that depend on the symbol, each after those that it uses."""
        found: dict[Fact, None] = {}
        reached = [name]
        for each in reached:
            for fact in islice(_latest_first(self._notations, each), _MOST_NOTATIONS):
                if fact not in found and fact.defines != name and self.holds(fact):
                    found[fact] = None
                    reached.append(fact.defines)
        return sorted(found, key=lambda each: each.number)

    def renew(self, notations: Sequence[Fact], lifetime: Lifetime) -> None:
        """They are now about other sequences, so all else that was known of them is hidden."""
        for name in dict.fromkeys(each.defines for each in notations):
            latest, is_unclear = self.introduction(name), self.is_unclear(name)
            mention = next(_latest_first(self._mentions, name), None)
            fresh = Introduction(lifetime=lifetime, name=name)
            self.add(replace(latest, lifetime=lifetime, is_choice=False) if latest else fresh)
            if mention and is_unclear:
                self.add(replace(mention, lifetime=lifetime))
        for fact in notations:
            self.add(replace(fact, lifetime=lifetime))

    def reopen(self, lifetime: Lifetime) -> None:
        """What it holds is then the latest that is known."""
        lifetime.is_open = True
        for entry in lifetime.entries:
            self._file(entry)
            if isinstance(entry, Introduction) and entry.mention:
                self._file(replace(entry.mention, lifetime=lifetime))

    def introduction(self, name: str) -> Introduction | None:
        return next(_latest_first(self._hiding, name), None)

    def declarations(self, name: str) -> Iterator[Introduction]:
        """The introduction of the symbol, after whatever has been added to it since."""
        for each in _latest_first(self._introductions, name):
            yield each
            if each.hides and not each.is_choice:
                return

    def is_unclear(self, name: str) -> bool:
        introduction = self.introduction(name)
        latest = next(_latest_first(self._mentions, name), None)
        return latest is not None and (introduction is None or latest.number > introduction.number)

    def has_lost_a_fact(self, name: str) -> bool:
        """Whether a hypothesis on it is hidden, as another of its symbols was introduced again."""
        introduction = self.introduction(name)
        since = introduction.number if introduction else 0
        recent = takewhile(lambda each: each.number > since, _latest_first(self._facts, name))
        return any(each.step is None and not self.holds(each) for each in islice(recent, _LATEST))

    def starts_afresh(self, name: str, directive: Fact) -> bool:
        """Whether all that was not understood of the symbol lies in an earlier section."""
        latest = next(_latest_first(self._mentions, name), None)
        return latest is None or (latest.number < directive.number and not latest.section.is_open)

    def facts_on(self, name: str) -> Iterator[Fact]:
        """The latest first. A step may have been asserted under hypotheses that have ended."""
        return (e for e in _latest_first(self._facts, name) if e.step is not None or self.holds(e))

    def holds(self, fact: Fact) -> bool:
        """Prose does not hide a directive."""
        found = filter(None, map(self.introduction, fact.formula.names))
        later = (each for each in found if each.number > fact.number)
        is_directive = fact.origin is Origin.DIRECTIVE
        return fact.lifetime.is_open and not any(e.is_directive or not is_directive for e in later)

    def __getitem__(self, name: str) -> Type:
        directed = (each for each in _latest_first(self._introductions, name) if each.is_directive)
        for each in (*directed, *self.declarations(name)):
            if each.type is not None:
                return each.type
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._introductions if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def types_of(self, names: Iterable[str]) -> dict[str, Type]:
        return {name: found for name in names if (found := self.get(name)) is not None}


def _latest_first(table: Mapping[str, list[E]], name: str) -> Iterator[E]:
    entries = table.get(name, [])
    while entries and not entries[-1].lifetime.is_open:
        entries.pop()  # if it is reopened, it is filed again
    return (each for each in reversed(entries) if each.lifetime.is_open)
