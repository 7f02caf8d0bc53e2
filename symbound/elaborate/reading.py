"""The walk through a paper, which yields its steps and its theorems."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from symbound.elaborate.asserting import Outcome
from symbound.elaborate.context import Context
from symbound.elaborate.directing import Directing
from symbound.elaborate.dismissals import dismiss
from symbound.elaborate.ellipses import with_ellipses_filled
from symbound.elaborate.lifetimes import Part
from symbound.elaborate.pseudocode import add_update_rules
from symbound.elaborate.records import Step, Theorem
from symbound.elaborate.scope import Lifetime
from symbound.elaborate.sentences import InductionHypothesis, read_sentence
from symbound.elaborate.standing import Standing
from symbound.elaborate.theorems import (
    Argument,
    Statement,
    conclude,
    finish_statement,
    implied_index,
    keep_notation,
    note_induction,
    note_setting,
    note_supposition,
    resume,
    suppose_claim,
    withdraw_supposition,
)
from symbound.judging.records import Verdict
from symbound.paper.events import (
    Anchor,
    Block,
    Break,
    Closing,
    Comment,
    Event,
    Heading,
    Inline,
    Opening,
    Sentence,
)
from symbound.paper.scanning import scan
from symbound.tex.expansion import expand
from symbound.tex.projects import Project

_PROOF_OF = re.compile(r"\s*\(?(?:sketch of )?(?:proof|of)\b[^@]{0,40}@", re.IGNORECASE)
_KIND = re.compile(r"theorem|lemma|proposition|corollary", re.IGNORECASE)
_DISOWNING = re.compile(
    r"\b(?:not|without|drop\w*|violat\w+|relax\w*|fail\w*"
    r"|except|replac\w+|but with|contrast|unlike|instead)\b"
)
_REFERENCE = r" \w* ?@(\d+)"
_UNDER_ASSUMPTIONS = re.compile(
    r"\b(?:under|in|with|to|assume|suppose) the (?:same )?"
    rf"(?:assumption|condition|hypothese|setting)s? (?:of|in|as(?: in)?){_REFERENCE}",
    re.IGNORECASE,
)
_AS_IN = re.compile(rf"(?:\bbe|§\d+|\bdefined) as in{_REFERENCE}")
_FIRST_PART = re.compile(r"\([ai1]\) (?:Suppose|Assume)\b(?!.*\((?:b|ii|2)\))")
_INVOKING = re.compile(r"\b(?:under|suppose|assume|let|if)\b", re.IGNORECASE)


class Reading:
    """Raises InputError only if the main file cannot be read, or the project is too large."""

    def __init__(
        self, project: Project, progress: Callable[[int, int], None] = lambda done, total: None
    ) -> None:
        expansion = expand(project)
        self.sources, self.problems = expansion.sources, expansion.problems
        self.events = with_ellipses_filled(scan(expansion.tokens, expansion.sources))
        self._context = Context(self.events, self.sources, self.problems)
        self.macros, self.formulas = expansion.macros, self._context.formulas
        self._standing = Standing(self.events)
        self._directing = Directing(self._context)
        self.steps: list[Step] = self._context.steps
        self.theorems: list[Theorem] = []
        self.displays = self.skipped = 0
        self._open: dict[Part, Statement | Argument] = {}
        self._statements: dict[str, Statement] = {}
        self._assumptions: dict[str, Lifetime] = {}
        self._unproved: Statement | None = None  # the last theorem, until a proof follows
        self._exhibited: list[Sentence] = []
        self._exhibit_labels: list[str] = []
        for place, event in enumerate(self.events):
            progress(place, len(self.events))
            self._place = place
            self._take(event)
        self._close_blocks()
        self._directing.drop_waiting()
        dismiss(self._context, self._directing.dismissals, self.events)

    def _take(self, event: Event) -> None:
        lifetimes = self._context.lifetimes
        if not isinstance(event, Sentence | Comment | Anchor) and event is not Break.HIDDEN_DISPLAY:
            self._context.scenes.end_paragraph()
        match event:
            case Sentence():
                self._sentence(event)
            case Comment():
                self._directing.take(event)
            case Opening():
                self._opening(event)
            case Closing() if lifetimes.part.block is not None:
                self._closing()
            case Heading():
                self._heading(event)
            case Anchor(label):
                self._anchor(label)
            case Break.PARAGRAPH:
                lifetimes.end_paragraph()
            case Break.HEADLINE:
                lifetimes.end_headline()
            case Break.LIST_START:
                lifetimes.start_list()
                self._start_parts()
            case Break.ITEM:
                lifetimes.end_item()
            case Break.LIST_END:
                lifetimes.end_list()
            case Break.HIDDEN_DISPLAY:
                self._directing.drop_waiting(is_silent=True)

    def _start_parts(self) -> None:
        """The items of a theorem have their own hypotheses, unless they are its hypotheses."""
        part = self._context.lifetimes.part
        if isinstance(statement := self._open.get(part), Statement):
            part.is_concluding |= not statement.announces_hypotheses

    def _heading(self, heading: Heading) -> None:
        context = self._context
        self._close_blocks()
        self._directing.drop_waiting()
        if upcoming := self._directing.upcoming:
            upcoming.is_open, self._directing.upcoming = False, None
        standing = context.lifetimes.standing_hypotheses(heading.level) if heading.level else []
        lasting = [each for each in standing if self._standing.may_stand(each, self._place)]
        for fact in list(filter(context.scope.holds, lasting)):
            context.scope.add(replace(fact, lifetime=context.lifetimes.chapter))
        context.lifetimes.start_section(heading.level, heading.title.text)
        self._unproved = None
        if heading.level <= 1:
            context.formulas.start_section()
            context.seen.clear()
        if _PROOF_OF.match(heading.title.text) and self._proved_by(heading.title):
            self._opening(Opening(Block.PROOF, "Proof", heading.position, heading.title))

    def _close_blocks(self) -> None:
        while self._context.lifetimes.part.block is not None:
            self._closing()

    def _opening(self, opening: Opening) -> None:
        context, part = self._context, Part(block=opening.block)
        if opening.block in (Block.THEOREM, Block.PROOF) and self._directing.upcoming:
            part.lifetime, self._directing.upcoming = self._directing.upcoming, None
        if opening.block is Block.THEOREM:
            place = context.sources.place(opening.position)
            record = Theorem(opening.name, place, opening.title.as_written)
            self.theorems.append(record)
            self._open[part] = Statement(record, part.lifetime, frozenset(context.ever_written))
        elif opening.block is Block.PROOF:
            self._open[part] = argument = Argument(self._proved_by(self._title_of(opening)))
            self._unproved = None
            resume(context, argument)
        context.lifetimes.open(part)

    def _title_of(self, proof: Opening) -> Sentence:
        """Its first sentence may serve as one: "(of Lemma 3)"."""
        following = self.events[self._place + 1 : self._place + 4]
        first = next((each for each in following if isinstance(each, Sentence)), Sentence())
        return first if _PROOF_OF.match(first.text) and not proof.title.references else proof.title

    def _proved_by(self, title: Sentence) -> Statement | None:
        if title.references:
            return next(filter(None, map(self._statements.get, title.references)), None)
        kind = _KIND.search(title.text)
        if kind and self._unproved and kind[0].lower() not in self._unproved.record.name.lower():
            return None
        return self._unproved

    def _closing(self) -> None:
        context = self._context
        part = context.lifetimes.part
        supposed = (fact for each in (part.lifetime, *part.cases) for fact in each.hypotheses)
        definitions = [each for each in supposed if each.defines]
        closed = self._open.pop(part, None)
        if isinstance(closed, Statement):
            finish_statement(context, closed)
            self._unproved = closed
        context.lifetimes.close()
        if isinstance(closed, Statement):
            note_setting(context, closed)
            keep_notation(context, closed)
        elif isinstance(closed, Argument):
            conclude(context, closed, definitions)
        elif part.block is Block.ASSUMPTION:
            self._keep_assumption(part)
        elif part.block is Block.EXHIBIT and context.block is not Block.EXHIBIT:
            rules = add_update_rules(context, self._exhibited)
            context.algorithms |= dict.fromkeys(self._exhibit_labels, rules)
            self._exhibited, self._exhibit_labels = [], []

    def _keep_assumption(self, part: Part) -> None:
        """Its definitions outlast it. In the preliminaries, so may all the rest."""
        scope, lifetimes = self._context.scope, self._context.lifetimes
        labels = [label for label, each in self._assumptions.items() if each is part.exported]
        if lifetimes.part.sets_the_scene and self._standing.is_meant_throughout(
            labels, self._place
        ):
            lifetimes.part.ending_with_it.remove(part.exported)
            lifetimes.parts[1].ending_with_it.append(part.exported)
            return
        for fact in (each for each in part.exported.hypotheses if each.is_notation):
            scope.add(replace(fact, lifetime=lifetimes.chapter))

    def _anchor(self, label: str) -> None:
        part = self._context.lifetimes.part
        if isinstance(statement := self._open.get(part), Statement):
            statement.record.labels.append(label)
            self._statements[label] = statement
        elif part.block is Block.ASSUMPTION:
            self._assumptions[label] = part.exported
        elif part.block is Block.EXHIBIT:
            self._exhibit_labels.append(label)

    def _sentence(self, sentence: Sentence) -> None:
        context = self._context
        context.formulas.start_sentence(sentence)
        if _FIRST_PART.match(sentence.text):
            self._start_parts()
        if context.block is Block.EXHIBIT:
            self._exhibited.append(sentence)
        inside = [self._open[each] for each in context.lifetimes.parts if each in self._open]
        current = self._open.get(context.lifetimes.part)
        if isinstance(current, Statement):
            context.lifetimes.part.is_concluding |= current.is_added_to(sentence)
        self._recall_assumptions(sentence, current)
        argument = current if isinstance(current, Argument) else None
        index = note_induction(context, argument, sentence) if argument else None
        if argument and argument.statement and _only_names_its_theorem(sentence):
            return
        hypothesis, is_induction = None, bool(argument and argument.counter)
        if argument and (index := index or implied_index(context, argument, sentence)):
            hypothesis = InductionHypothesis(
                index, partial(suppose_claim, context, argument, index)
            )
        if isinstance(current, Statement):
            withdraw_supposition(context, current, sentence)
        supposed = len(current.lifetime.hypotheses) if isinstance(current, Statement) else 0
        # A proof that refers to its own theorem does not thereby have it.
        own = [e.statement for e in inside if isinstance(e, Argument) and e.statement]
        context.goals = [fact for each in own for fact in each.facts]
        outcome = read_sentence(
            context, self._directing, sentence, hypothesis, is_induction=is_induction
        )
        if isinstance(current, Statement):
            note_supposition(current, sentence, supposed)
            current.note_words(sentence, is_all_formulas=outcome.is_all_formulas)
            if (part := context.lifetimes.part).block is Block.THEOREM:
                current.note_branches(part.cases, outcome.drafts)
                is_words = not outcome.drafts and not outcome.is_all_formulas
                under = [*part.cases, *outcome.conditions] if is_words else None
                current.note_wording(sentence, under)
                part.is_concluding |= bool(outcome.drafts)
            current.algorithms.note(sentence, is_disowning=bool(_DISOWNING.search(sentence.text)))
            self._borrow_descriptions(sentence, current)  # now, or "let c" would hide them
        self._record(outcome, inside, current)

    def _recall_assumptions(self, sentence: Sentence, current: Statement | Argument | None) -> None:
        if _DISOWNING.search(sentence.text):
            return
        if isinstance(current, Statement):
            for lender in self._lenders(_UNDER_ASSUMPTIONS, sentence, current):
                for lifetime in (*lender.assumptions, lender.lifetime):
                    current.assumptions.append(lifetime)
                    self._put_in_force(lifetime)
        for label in sentence.references:
            if (assumption := self._assumptions.get(label)) is None:
                continue
            if isinstance(current, Statement):
                current.assumptions.append(assumption)
            if _INVOKING.search(sentence.text) or isinstance(current, Argument):
                self._put_in_force(assumption)

    def _lenders(
        self, words: re.Pattern[str], sentence: Sentence, current: Statement
    ) -> list[Statement]:
        """The theorems whose hypotheses a sentence takes over with those words."""
        if _DISOWNING.search(sentence.text):
            return []
        titles = (
            Sentence(items=[sentence.items[int(e[1])]]) for e in words.finditer(sentence.text)
        )
        return [each for each in map(self._proved_by, titles) if each and each is not current]

    def _borrow_descriptions(self, sentence: Sentence, current: Statement) -> None:
        """ "Let $f$ be as in Lemma 1" supposes what that lemma does of f, and no more."""
        context = self._context
        for lender in self._lenders(_AS_IN, sentence, current):
            before, after = (self._names_in(sentence, e) for e in sentence.text.split(" as in ", 1))
            for fact in lender.lifetime.hypotheses:
                if fact.formula.names & before and fact.formula.names.isdisjoint(after - before):
                    context.scope.add(replace(fact, lifetime=current.lifetime))

    def _names_in(self, sentence: Sentence, words: str) -> frozenset[str]:
        items = (sentence.items[int(each)] for each in re.findall(r"§(\d+)", words))
        trees = (self.formulas.inline(each) for each in items if isinstance(each, Inline))
        return frozenset().union(*(each.names for each in trees if each))

    def _put_in_force(self, assumption: Lifetime) -> None:
        """If its letters have been introduced again, it is meant of what they now stand for."""
        scope, lifetimes = self._context.scope, self._context.lifetimes
        if not assumption.is_open:
            scope.reopen(assumption)
            lifetimes.part.ending_with_it.append(assumption)
        for fact in assumption.hypotheses:
            if not scope.holds(fact) and not fact.defines:
                scope.add(replace(fact, lifetime=lifetimes.innermost))

    def _record(
        self,
        outcome: Outcome,
        inside: Sequence[Statement | Argument],
        current: Statement | Argument | None,
    ) -> None:
        self.displays += outcome.displays
        self.skipped += outcome.skipped
        for each in inside:
            statement = each if isinstance(each, Statement) else each.statement
            if statement:
                statement.record.steps += outcome.steps
        if isinstance(current, Statement):
            current.drafts += outcome.drafts
            current.ranges += outcome.conditions
            current.facts += outcome.facts
            current.record.conclusions += [
                e for e in outcome.steps if e.is_listed and e.verdict is not Verdict.ASSUMED
            ]
        elif isinstance(current, Argument):
            current.facts += outcome.facts


def _only_names_its_theorem(sentence: Sentence) -> bool:
    return len(sentence.items) == 1 and bool(_PROOF_OF.match(sentence.text))
