"""A theorem's statement, tied to its proof and concluded from it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from symbound.elaborate.algorithms import Algorithms
from symbound.elaborate.context import Context
from symbound.elaborate.obligations import Draft, obligation_of
from symbound.elaborate.premises import hypotheses_on
from symbound.elaborate.records import Theorem
from symbound.elaborate.scope import Fact, Introduction, Lifetime, Scope
from symbound.judging.records import Origin
from symbound.language.matching import shifted, with_offsets_added
from symbound.language.operators import COMPARISONS
from symbound.language.trees import ONE, Apply, Expr, Literal, Variable, substitute
from symbound.language.types import INTEGER
from symbound.paper.events import Display, Inline, Sentence
from symbound.syntax.latex.nodes import spell

_INDUCTION = re.compile(r"\binduct\w+(?: (?:on|over) §(\d+))?")
_HYPOTHESIS = re.compile(
    r"(?:suppos|assum)\w+[^§]*?\b(?:claim|statement|bound|result|inequality|lemma|theorem|it|this|@\d+)\b[^§]*?"
    r"\b(?:holds?|true|valid)\b[^§]*?(?:for|at|up to)[^§]*§(\d+)"
)
_BY_HYPOTHESIS = re.compile(r"induct\w+ (?:hypothesis|assumption)")
_POINTING_AHEAD = re.compile(
    r"\bfollow(?:ing|s)\b|(?::|\b(?:that|if|where|with|assume|suppose|satisf\w+))\W*$"
)
_HOLDING = re.compile(r"\b(?:holds?|true|have)\b")
_SUPPOSING = re.compile(
    r"\b(?:assum|suppos|if\b|let\b|consider|condition|hypothes|satisf|such that|where|provided)"
)
_ONE_SUPPOSITION = re.compile(r"Suppose|Assume|With|Choosing|Setting|Taking")
_TURNING_AWAY = re.compile(
    r"Otherwise|In general|More generally|Conversely|Without th|(?:If|Suppose|Assume),? instead"
)
_ADDING = re.compile(
    r"\b(?:moreover|further(?:more)?|in addition|additionally|in particular|special case)\b",
    re.IGNORECASE,
)
_SETTING_UP = re.compile(r"(?:Let|Suppose|Assume|Fix|Consider|Define)\b")
_COUNTERS = ("t", "n", "k", "T", "m", "i", "N", "K")
_MOST_STEPS = 12


@dataclass(eq=False)
class Statement:
    record: Theorem
    lifetime: Lifetime
    written_before: frozenset[str]
    drafts: list[Draft] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    assumptions: list[Lifetime] = field(default_factory=list)  # that it refers to
    introductions: dict[str, Introduction | None] = field(default_factory=dict)
    algorithms: Algorithms = field(default_factory=Algorithms)
    has_concluded: bool = False
    ranges: list[Lifetime] = field(default_factory=list)  # the conditions of its sentences
    lasting: list[Lifetime] = field(default_factory=list)  # of a sentence before the conclusions
    branches: list[Lifetime] = field(default_factory=list)  # supposed for some conclusions only
    open_at: dict[Draft, list[Lifetime]] = field(default_factory=dict)  # of those, for each
    in_words: list[list[Lifetime]] = field(default_factory=list)  # what each such claim is under
    announces_hypotheses: bool = False  # its last sentence does, should a list follow
    supposed: list[Fact] = field(default_factory=list)  # by its last "suppose", before any claim
    setting: list[Fact] = field(default_factory=list)  # what was in force around it

    @property
    def conditions(self) -> list[Lifetime]:
        """They hold in the proof if they are those of all that is concluded."""
        shared = {each.own[0] for each in self.drafts} or set(self.ranges)
        return list(dict.fromkeys((*self.lasting, *(shared if len(shared) == 1 else ()))))

    @property
    def for_some_parts(self) -> list[Lifetime]:
        """What is supposed for some conclusions, and not for all."""
        formulas = ([*self.open_at.get(e, []), *e.own, *self.lasting] for e in self.drafts)
        parts = [*formulas, *self.in_words]
        supposed = (*self.branches, *self.conditions)
        return [each for each in supposed if any(each not in part for part in parts)]

    def note_words(self, sentence: Sentence, *, is_all_formulas: bool) -> None:
        """Words before the first "then" are hypotheses, and after it they may be conclusions."""
        is_first_conclusion = sentence.text.startswith("Then") and not self.has_concluded
        if is_first_conclusion and not self.record.is_understood:
            self.record.is_understood = True
            self.lifetime.blur()
            if not self.branches:  # else they were a part, to which another has been added
                self.in_words.clear()
        self.has_concluded |= bool(re.search(r"\b[Tt]hen\b", sentence.text) or self.drafts)
        self.record.is_understood &= is_all_formulas
        self.announces_hypotheses = _announces_hypotheses(sentence.text.lower())

    def note_wording(self, sentence: Sentence, under: list[Lifetime] | None) -> None:
        """`under` is what a sentence is said under, if it may be a claim in words."""
        is_opening = not self.has_concluded and not self.branches
        if is_opening and _SETTING_UP.match(sentence.text) and not _ADDING.search(sentence.text):
            self.in_words.clear()  # the hypotheses go on, so nothing has been claimed yet
        elif under is not None:
            self.in_words.append(under)

    def is_added_to(self, sentence: Sentence) -> bool:
        """Whether the sentence begins another part, after one that is all in words."""
        return bool(self.in_words and (self.has_concluded or _ADDING.search(sentence.text)))

    def note_branches(self, cases: Sequence[Lifetime], drafts: Sequence[Draft]) -> None:
        self.branches += [each for each in cases if each not in self.branches]
        self.open_at |= {each: list(cases) for each in drafts}


@dataclass(eq=False)
class Argument:
    """A proof."""

    statement: Statement | None
    facts: list[Fact] = field(default_factory=list)
    restored: Lifetime = field(default_factory=Lifetime)
    reopened: list[Lifetime] = field(default_factory=list)
    counter: Variable | None = None  # of an induction
    has_hypothesis: bool = False


def note_supposition(statement: Statement, sentence: Sentence, earlier: int) -> None:
    """`earlier` is the number of its hypotheses before the sentence."""
    if _ONE_SUPPOSITION.match(sentence.text) and (new := statement.lifetime.hypotheses[earlier:]):
        statement.supposed = [each for each in new if each.formula.op in COMPARISONS]


def withdraw_supposition(context: Context, statement: Statement, sentence: Sentence) -> None:
    """After "otherwise", what was supposed at first turns out to be for one part only."""
    if statement.branches or not statement.drafts or not _TURNING_AWAY.match(sentence.text):
        return
    branch = Lifetime(is_open=False, entries=list(statement.supposed))
    for fact in statement.supposed:
        statement.lifetime.entries.remove(fact)
        fact.lifetime = branch
    statement.note_branches([branch], statement.drafts)
    context.lifetimes.lapsed.append(branch)


def _announces_hypotheses(text: str) -> bool:
    """ "Assume the following" does, and "then the following hold" does not."""
    *earlier, last = re.split(r"\bthen\b|^under [^,]*,", text)
    is_concluding = bool(earlier or _HOLDING.search(last)) and not _SUPPOSING.search(last)
    return bool(_POINTING_AHEAD.search(text)) and not is_concluding


def finish_statement(context: Context, statement: Statement) -> None:
    """Note what its symbols stand for, since its proof may come much later."""
    if len(statement.facts) == len(statement.drafts) > 0:
        going_on = (each for each, _ in context.lifetimes.conditions)
        statement.lasting = [
            e for e in going_on if all(e in fact.under for fact in statement.facts)
        ]
    lifetimes = (statement.lifetime, *statement.branches, *statement.conditions)
    facts = (e.formula for each in lifetimes for e in each.entries if isinstance(e, Fact))
    formulas = (*(each.claim for each in statement.drafts), *facts)
    names = frozenset().union(*(each.names for each in formulas))
    statement.introductions = {name: context.scope.introduction(name) for name in names}
    for label in statement.record.labels:
        context.labelled[label] += statement.facts


def note_setting(context: Context, statement: Statement) -> None:
    """Once it is closed: what the text around it had supposed and defined of its symbols."""
    scope = context.scope
    known = hypotheses_on(scope, frozenset(statement.introductions), {}, set())
    statement.setting = [each for each in known if each.origin is Origin.PROSE]
    for name in frozenset().union(*(each.formula.names for each in statement.setting)):
        statement.introductions.setdefault(name, scope.introduction(name))


def keep_notation(context: Context, statement: Statement) -> None:
    """A symbol that first appears in a theorem keeps its definition, if it never gets another."""
    for fact in (e for each in (statement.lifetime, *statement.branches) for e in each.hypotheses):
        is_own = bool(fact.defines) and fact.defines not in statement.written_before
        is_closed = fact.formula.names - {fact.defines} <= statement.written_before
        if is_own and is_closed and context.formulas.is_said_once(fact.defines):
            context.scope.add(replace(fact, lifetime=context.lifetimes.chapter))


def _restore_setting(scope: Scope, statement: Statement, restored: Lifetime) -> None:
    for name in sorted({e.defines for e in statement.setting if e.defines and not scope.holds(e)}):
        then = statement.introductions.get(name)
        scope.add(Introduction(lifetime=restored, name=name, type=then.type if then else None))
    for fact in sorted(statement.setting, key=lambda each: each.number):
        if not scope.holds(fact):
            scope.add(replace(fact, lifetime=restored))


def resume(context: Context, argument: Argument) -> None:
    """Put the theorem's hypotheses in force again, with its symbols as they were."""
    statement, scope = argument.statement, context.scope
    if statement is None:
        return
    for name, then in statement.introductions.items():
        now = scope.introduction(name)
        is_own = then is not None and then.lifetime in (statement.lifetime, *statement.branches)
        if now is not None and now is not then and not is_own:
            type_ = then.type if then else None
            scope.add(Introduction(lifetime=argument.restored, name=name, type=type_))
    _restore_setting(scope, statement, argument.restored)
    lifetimes = (
        *statement.assumptions,
        statement.lifetime,
        *statement.branches,
        *statement.conditions,
    )
    argument.reopened = [each for each in lifetimes if not each.is_open]
    for lifetime in argument.reopened:
        scope.reopen(lifetime)
    statement.algorithms.put_in_force(context, statement.lifetime, argument.restored)
    context.mention(_given_rival_values(statement))
    context.scenes.for_some_parts.update(statement.for_some_parts)


def _given_rival_values(statement: Statement) -> list[str]:
    """Only the last value is in force in the proof, though a step may be meant for another."""
    facts = (e for each in (statement.lifetime, *statement.branches) for e in each.hypotheses)
    values = {(e.formula.args[0], e.formula): e.defines for e in facts if e.formula.op == "=="}
    counts = Counter((left, name) for (left, _), name in values.items() if name)
    return [name for (_, name), count in counts.items() if count > 1]


def note_induction(context: Context, argument: Argument, sentence: Sentence) -> Expr | None:
    """The index at which the sentence supposes the claim to hold, if it does."""
    text, statement = sentence.text.lower(), argument.statement
    if statement is None or not statement.drafts:
        return None
    if argument.counter is None and (found := _INDUCTION.search(text)):
        named = _formula(context, sentence, found[1]) if found[1] else None
        argument.counter = named if isinstance(named, Variable) else _usual_counter(statement)
    found = _HYPOTHESIS.search(text)
    if argument.counter is None or not found or re.search(r"\ball\b|\bnot\b", found[0]):
        return None
    index = _formula(context, sentence, found[1])
    if index is not None and index.op == "==" and index.args[0] == argument.counter:
        return index.args[1]
    return index.args[0] if index is not None and index.op in (">=", ">", "in") else index


def _formula(context: Context, sentence: Sentence, number: str) -> Expr | None:
    item = sentence.items[int(number)]
    return context.formulas.inline(item) if isinstance(item, Inline) else None


def _usual_counter(statement: Statement) -> Variable | None:
    names = frozenset().union(*(each.claim.names for each in statement.drafts))
    return next((Variable(each) for each in _COUNTERS if each in names), None)


def implied_index(context: Context, argument: Argument, sentence: Sentence) -> Expr | None:
    """Where a proof only uses its hypothesis, that is the claim one round before the steps'."""
    counter = argument.counter
    if counter is None or argument.has_hypothesis or not _BY_HYPOTHESIS.search(sentence.text):
        return None
    supposed = (e.formula for case in context.lifetimes.part.cases for e in case.hypotheses)
    if any(each.op in COMPARISONS and len(each.names) > 1 for each in supposed):
        return None
    displays = (each for each in sentence.items if isinstance(each, Display))
    written = "".join(spell(e.nodes) for each in displays for e in context.formulas.links[each])
    if not written:
        return None
    return counter if f"{counter.name}+1" in written else shifted(counter, -1)


def suppose_claim(context: Context, argument: Argument, index: Expr, lifetime: Lifetime) -> None:
    assert argument.statement is not None
    assert argument.counter is not None
    argument.has_hypothesis = True
    for draft in argument.statement.drafts:
        claim = with_offsets_added(substitute(draft.claim, {argument.counter: index}))
        context.scope.add(
            Fact(lifetime=lifetime, formula=claim, origin=Origin.PROSE, place=draft.step.place)
        )


def conclude(context: Context, argument: Argument, definitions: list[Fact]) -> None:
    """The proof has ended. Each conclusion of the theorem is to follow from its steps."""
    statement, carried = argument.statement, Lifetime()
    if statement is not None:
        context.scenes.for_some_parts.difference_update(statement.for_some_parts)
        _carry(context, statement, definitions, carried)
        for branch in statement.branches:
            branch.is_open = False
        for draft in (each for each in statement.drafts if each.step.obligation):
            _conclude_one(context, argument, draft, statement.open_at.get(draft, []))
    for lifetime in (carried, argument.restored, *argument.reopened):
        lifetime.is_open = False


def _conclude_one(
    context: Context, argument: Argument, draft: Draft, branches: list[Lifetime]
) -> None:
    own = [each for each in (*branches, *draft.own) if not each.is_open]
    for lifetime in own:
        context.scope.reopen(lifetime)
    steps, induction = argument.facts[::-1][:_MOST_STEPS], None
    if counter := argument.counter:
        induction = counter, _start(context, counter)
        steps = [_for_each_round(each, counter) for each in steps]
    draft.step.obligation, _ = obligation_of(context, draft, steps, induction)
    for lifetime in own:
        lifetime.is_open = False


def _carry(
    context: Context, statement: Statement, definitions: list[Fact], carried: Lifetime
) -> None:
    """What the proof defined still holds, unless it gives a value to a symbol of the theorem."""
    own = statement.introductions.keys()
    names = [each.defines for each in definitions]
    for fact in definitions:
        is_only_meaning = fact.defines not in own and names.count(fact.defines) == 1
        if not is_only_meaning or not fact.formula.names <= {*own, *names}:
            continue
        introductions = (e for e in fact.lifetime.entries if isinstance(e, Introduction))
        for entry in (*[each for each in introductions if each.name == fact.defines], fact):
            entry.lifetime = carried
            carried.entries.append(entry)
    context.scope.reopen(carried)


def _start(context: Context, counter: Variable) -> Expr:
    for fact in context.scope.facts_on(counter.name):
        match fact.formula:
            case (
                Apply(">=", (name, Literal() as low))
                | Apply("<=", (Literal() as low, name))
                | Apply("in", (name, Apply("range", (low, _))))
            ) if name == counter:
                return low
    return ONE


def _for_each_round(step: Fact, counter: Variable) -> Fact:
    """In an induction the counter is arbitrary, so a step holds wherever its hypotheses do."""
    if counter not in step.formula.free:
        return step
    then = Introduction(
        lifetime=Lifetime(), name=counter.name, type=INTEGER, described_for=Lifetime()
    )
    return replace(step, introductions={**step.introductions, counter.name: then})
