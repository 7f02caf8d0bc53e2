"""The update rules that a theorem is about, by the algorithms and equations that it refers to."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from symbound.elaborate.context import Context
from symbound.elaborate.scope import Fact, Introduction, Lifetime
from symbound.paper.events import Sentence

_GENERATED_BY = re.compile(
    r"\b(?:iterates of|(?:generat|produc|comput|defin|obtain|updat)ed (?:by|in|from|according to)"
    r"|given (?:by|in))(?: the)?(?: \w+){0,2} ?\(?@(\d+)"
)
_VARIANT = re.compile(r"\b(?:variant|version|modifi\w+|analogue|similar\w*|extension)\b")


@dataclass(frozen=True)
class _Reference:
    label: str
    may_be_an_equation: bool  # any mention will do for an algorithm
    is_meant_as_it_stands: bool

    def rules(self, context: Context) -> list[Fact]:
        equations = context.facts_labelled(self.label) if self.may_be_an_equation else []
        return context.algorithms.get(self.label) or [each for each in equations if each.defines]


@dataclass
class Algorithms:
    """They are looked up when the proof begins, since an algorithm may float past its theorem."""

    references: list[_Reference] = field(default_factory=list)

    def note(self, sentence: Sentence, *, is_disowning: bool) -> None:
        items = [sentence.items[int(each[1])] for each in _GENERATED_BY.finditer(sentence.text)]
        generating = Sentence(items=items).references
        is_meant = not is_disowning and not _VARIANT.search(sentence.text)
        self.references += [_Reference(e, e in generating, is_meant) for e in sentence.references]

    def put_in_force(self, context: Context, theorem: Lifetime, proof: Lifetime) -> None:
        """They hide any other rule for the same letter, unless the theorem has one of its own."""
        scope, own = context.scope, {each.defines for each in theorem.hypotheses}
        names = {rule.defines for each in self.references for rule in each.rules(context)}
        rules: list[Fact] = []
        for name in sorted(names - own - {""}):
            meant = self._rules_for(context, name)
            in_force = {each.formula for each in scope.facts_on(name) if each.defines == name}
            if in_force - {each.formula for each in meant}:
                scope.add(Introduction(lifetime=proof, name=name, type=scope.get(name)))
                context.mention([name])
            rules += meant
        rules += [
            each for each in self._rules_for(context, "") if own.isdisjoint(each.formula.names)
        ]
        for rule in rules:
            letter = rule.defines or min(rule.formula.names)
            if all(each.formula != rule.formula for each in scope.facts_on(letter)):
                scope.add(replace(rule, lifetime=proof))

    def _rules_for(self, context: Context, name: str) -> tuple[Fact, ...]:
        """None, unless all the references agree. The ranges of the inputs have no name."""
        meanings = set()
        for reference in self.references:
            if rules := tuple(each for each in reference.rules(context) if each.defines == name):
                meanings.add(rules if reference.is_meant_as_it_stands else ())
        return meanings.pop() if len(meanings) == 1 else ()
