"""A paper's formulas as trees, read with what the paper says and shows of its symbols."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from symbound.elaborate.dialect import Dialect, spelled
from symbound.elaborate.naming import spelled_out
from symbound.elaborate.recalling import evidence_of, layout_of, parsed
from symbound.elaborate.scope import Scope
from symbound.language.trees import Expr
from symbound.language.types import Type
from symbound.paper.chains import Link, links_of
from symbound.paper.events import Block, Closing, Display, Event, Heading, Inline, Opening, Sentence
from symbound.syntax.inference import Surroundings
from symbound.syntax.inference.slots import Slot
from symbound.syntax.latex.grammar import Grammar
from symbound.syntax.latex.layout import lay_out
from symbound.syntax.latex.nodes import Node, Nodes
from symbound.syntax.latex.propositions import bare, is_proposition, link, proposition
from symbound.syntax.latex.signs import ALL_RELATIONS
from symbound.syntax.latex.special import SpecialNames
from symbound.syntax.latex.vocabulary import Usage, Vocabulary, key_of
from symbound.syntax.limits import MAX_LENGTH, TOO_DEEP
from symbound.tex.tokens import Unreadable

T = TypeVar("T")
_NOWHERE = Node("sign", "", 0)
_ANY_NORM = re.compile(r"\b(?:arbitrary|any|a|some|general|dual) norms?\b|normed|Banach")
_EUCLIDEAN = re.compile(r"Euclid|Hilbert")
_PLAIN_LETTER = re.compile(r"\\?[A-Za-z]+(?:_\{#\})?")
_OFTEN = 3  # sections


class _Reals(Container[str]):
    """The plain letters that a directive calls real. They multiply even a bracketed letter."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def __contains__(self, name: object) -> bool:
        spellings = (str(name), f"\\{name}")
        found = (each for spelling in spellings for each in self._scope.declarations(spelling))
        return any(each.is_directive and each.may_be_negative for each in found)


class Formulas:
    """Evidence on a symbol is gathered by section, since a long paper reuses letters."""

    def __init__(self, events: Sequence[Event], scope: Scope) -> None:
        self.nodes: dict[Inline, list[Node]] = {}
        self.links: dict[Display, list[Link]] = {}
        self._scope, self._whole = scope, Usage()
        self._sections: list[tuple[Usage, list[Inline | Display]]] = [(Usage(), [])]
        self.spelled: dict[Sentence, str] = {}
        self.dialect = Dialect()
        self._equated: defaultdict[str, set[int]] = defaultdict(set)  # in which sections
        self._constrained: Counter[str] = Counter()
        self._special = SpecialNames()
        self._places: dict[Sentence | Inline | Display, int] = {}
        self._blocks: list[Block] = []
        for event in events:
            if isinstance(event, Heading) and event.level <= 1:
                self._sections.append((Usage(), []))
            elif isinstance(event, Opening):
                self._blocks.append(event.block)
            elif isinstance(event, Closing):
                del self._blocks[-1:]
            elif isinstance(event, Sentence):
                self._survey(event)
        for usage, _ in self._sections:
            self._whole.include(usage)
        self._ahead, self._far = iter(self._sections), Usage()
        self.elsewhere = Surroundings()
        self.start_section()

    def _survey(self, sentence: Sentence) -> None:
        usage, formulas = self._sections[-1]
        self._places[sentence] = place = next(reversed(self._places.values()), 0) + 1
        for item in sentence.items:
            if isinstance(item, Display):
                self.links[item] = links_of(item)
            elif isinstance(item, Inline):
                self.nodes[item] = _laid_out(item)
            if not isinstance(item, tuple):
                formulas.append(item)
                self._places[item] = place
                for nodes in self.parts_of(item):
                    usage.observe(nodes)
                    self._note_equation(nodes)
        own = (each for each in sentence.items if not isinstance(each, tuple))
        self._special.observe(sentence.text, [e for each in own for e in self.parts_of(each)])
        usage.has_dual_norm |= bool(_ANY_NORM.search(sentence.text))
        usage.has_euclidean_norm |= bool(_EUCLIDEAN.search(sentence.text))
        self.spelled[sentence] = spelled(sentence, self.nodes)
        self.dialect.observe(self.spelled[sentence])

    def _note_equation(self, nodes: Nodes) -> None:
        if not nodes or Block.PROOF in self._blocks:
            return
        signs = [each.sign for each in nodes[1:3] if not each.is_bracket]
        if signs[:1] in (["="], [":="]) and nodes[0].kind == "symbol":
            self._equated[key_of(nodes[0])].add(len(self._sections))
        subject = nodes[2:3] if nodes[0].kind == "number" else nodes[:1]  # the x of 0 < x
        if subject and subject[0].kind == "symbol" and not ALL_RELATIONS.isdisjoint(signs[:1]):
            self._constrained[key_of(subject[0])] += 1

    def is_said_once(self, name: str) -> bool:
        """Whether at most one formula outside the proofs gives it a value or a range."""
        return self._constrained[name] <= 1

    def is_reused(self, name: str) -> bool:
        """Whether it is a plain letter to which one section after another gives a value."""
        return bool(_PLAIN_LETTER.fullmatch(name)) and len(self._equated[name]) >= _OFTEN

    def parts_of(self, item: Inline | Display) -> Iterator[Nodes]:
        if isinstance(item, Inline):
            yield self.nodes[item]
            return
        for each in self.links[item]:
            yield from (each.nodes, *each.conditions)

    def start_section(self) -> None:
        usage, formulas = next(self._ahead)
        keeps_norm = self._far.has_dual_norm and not usage.has_euclidean_norm
        self._far = Usage(has_dual_norm=keeps_norm)
        self._far.include(usage)
        known = usage.alone | usage.called
        self._far.alone |= self._whole.alone - known
        self._far.called |= self._whole.called - known
        self._far.iterates |= self._whole.iterates
        self._vocabulary = Vocabulary(
            self._scope,
            _Reals(self._scope),
            far=self._far,
            bases=self.dialect.bases,
            roundings=self.dialect.roundings,
            special=self._special,
        )
        self._evidence = evidence_of(self._vocabulary)
        for item in formulas:
            if isinstance(item, Inline):
                trees = [self.inline(item)]
            else:
                grammar = self.grammar(self.parts_of(item))
                trees = [attempt(self.link, grammar, each) for each in self.links[item]]
            for tree in filter(None, trees):
                self.elsewhere.add(self._places[item], tree)

    def start_sentence(self, sentence: Sentence) -> None:
        self.elsewhere.move_to(self._places[sentence])

    def grammar(self, formulas: Iterator[Nodes] | Sequence[Nodes]) -> Grammar:
        return _grammar_near(formulas, self._vocabulary)

    def link(self, grammar: Grammar, found: Link) -> Expr:
        left, sign, right = found.left, found.sign, found.right
        if sign.text == "=:":
            left, sign, right = right, replace(sign, text=":="), left
        key = layout_of(left), layout_of([sign]), layout_of(right), evidence_of(grammar.vocabulary)
        return parsed(key, grammar.vocabulary, lambda own: link(Grammar(own), left, sign, right))

    def inline(self, item: Inline) -> Expr | None:
        def parse(vocabulary: Vocabulary) -> Expr | None:
            tree = self.read(self.nodes[item], _grammar_near([self.nodes[item]], vocabulary))
            return tree and spelled_out(tree)

        written = tuple([each.text for each in item.tokens])
        return parsed((written, self._evidence), self._vocabulary, parse)

    def type_nearby(self, name: str) -> Type | None:
        """As the formulas around this sentence show it. Of a sequence, that of its terms."""
        return self.elsewhere.get(Slot(name))

    def is_called(self, name: str) -> bool:
        return name in self._far.called

    def read(self, nodes: Nodes, grammar: Grammar | None = None) -> Expr | None:
        """A proposition, or a list of expressions as a tuple. None if it cannot be read."""
        grammar = grammar or self.grammar([nodes])
        if not nodes:
            return None
        return (
            attempt(proposition, grammar, nodes, _NOWHERE)
            if is_proposition(nodes)
            else attempt(grammar.anything, nodes, _NOWHERE)
        )


def _grammar_near(formulas: Iterator[Nodes] | Sequence[Nodes], vocabulary: Vocabulary) -> Grammar:
    near = Usage()
    for each in formulas:
        near.observe(each)
    return Grammar(replace(vocabulary, near=near))


def attempt(read: Callable[..., T], *arguments: object) -> T | None:
    try:
        return read(*arguments)
    except (Unreadable, RecursionError):
        return None


def cause_of(error: Exception) -> str:
    return error.message if isinstance(error, Unreadable) else TOO_DEEP


def _laid_out(item: Inline) -> list[Node]:
    return bare(attempt(lay_out, item.tokens) or []) if len(item.tokens) <= MAX_LENGTH else []
