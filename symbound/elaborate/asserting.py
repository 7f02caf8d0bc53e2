"""The assertions of one sentence, as steps with their obligations, and from then on as facts."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from symbound.elaborate.clauses import Act, Clause
from symbound.elaborate.cues import Mood
from symbound.elaborate.declaring import (
    is_relation,
    is_whole_symbol,
    name_of,
    subjects,
    type_in,
    type_of_symbol,
)
from symbound.elaborate.dialect import has_other_arithmetic
from symbound.elaborate.directing import Directed
from symbound.elaborate.obligations import Draft, asserted, obligation_of
from symbound.elaborate.records import Step
from symbound.elaborate.scope import Fact, Introduction, Lifetime
from symbound.elaborate.setting import Setting
from symbound.elaborate.symbols import typed_in
from symbound.judging.records import Judgement, Origin, Role, Verdict
from symbound.language.operators import COMPARISONS
from symbound.language.trees import HOLE, Expr, Variable, parts_of, subtrees
from symbound.language.types import NUMBER
from symbound.paper.chains import Link
from symbound.paper.events import Block, Sentence
from symbound.syntax.latex import propositions
from symbound.syntax.latex.grammar import Grammar
from symbound.syntax.latex.nodes import Nodes, split, walk
from symbound.syntax.latex.vocabulary import key_of
from symbound.syntax.randomness import has_average

_ON_AN_EVENT = re.compile(r"probability|^w\.|^(?:on|under) .*event")
_OF_SOME_VALUE = "it is said of some value only"


@dataclass
class Outcome:
    """What a sentence asserts, for the theorem that it may belong to."""

    drafts: list[Draft] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    reasons: list[Fact] = field(default_factory=list)  # those given in passing
    conditions: list[Lifetime] = field(default_factory=list)  # empty ones, unless they lead
    displays: int = 0
    skipped: int = 0
    is_all_formulas: bool = True  # it concludes nothing in words


@dataclass
class Shown:
    """A display, as it was read."""

    clauses: list[Clause]
    directed: Directed
    grammar: Grammar


class Asserting:
    def __init__(self, setting: Setting, sentence: Sentence, outcome: Outcome) -> None:
        self._setting, self._context = setting, setting.context
        self._references, self._words = sentence.references, sentence.text.lower()
        self._outcome = outcome
        is_other = has_other_arithmetic(self._context.formulas.spelled[sentence])
        self._is_real = not is_other and not self._context.other_arithmetic.is_open
        self.displayed: frozenset[str] = frozenset()  # the symbols of the sentence's displays

    def _new_step(self, nodes: Nodes, position: int, role: Role) -> Step:
        self._outcome.steps.append(self._context.new_step(nodes, position, role))
        return self._outcome.steps[-1]

    def in_words(self, clause: Clause, claim: Expr) -> None:
        """ "Hence f is convex" is a step, unless that is known already."""
        known = (self._context.scope.facts_on(name) for name in claim.names)
        if any(each.formula == claim for facts in known for each in facts):
            return
        if self._context.block is Block.THEOREM:
            self._outcome.is_all_formulas = False
        elif not clause.use.hedge:
            step = self._new_step(clause.nodes, clause.nodes[0].position, Role.DEDUCTION)
            step.is_inline, step.is_listed = True, False
            draft = Draft(step, claim, [self._setting.conditions], self._references)
            draft.doubt = "it is said in words"
            self._submit(draft, is_fact=True)

    def inline(self, clause: Clause) -> None:
        if clause.tree is None or not is_relation(clause.tree):
            return
        if clause.act is Act.MENTIONS and not clause.use.hedge:
            self._setting.not_understood(clause)
        if clause.act not in (Act.ASSERTS, Act.CITES, Act.AIMS):
            return
        is_stated = self._context.block is Block.THEOREM
        chain: list[Fact] = []
        for nodes, position, claim in _links_in(clause.nodes, clause.tree):
            step = self._new_step(nodes, position, clause.role)
            step.is_inline = True
            step.is_listed = clause.act is not Act.CITES and (is_stated or claim.op in COMPARISONS)
            draft = Draft(step, claim, [self._setting.conditions], self._references, chain)
            if clause.act is Act.AIMS or claim.names & self._setting.witnesses:
                draft.doubt = _OF_SOME_VALUE
            if clause.use.mood is Mood.REASON:
                draft.letters = self._letters_of_rule(claim)
            self._submit(draft, is_fact=clause.act is not Act.AIMS)
        if clause.act is Act.CITES:
            self._outcome.reasons += chain
        else:
            self._context.seen |= clause.tree.names

    def _letters_of_rule(self, claim: Expr) -> frozenset[str]:
        """ "Since (x + y)^2 \\le 2x^2 + 2y^2" is a rule, if the step has no x or y."""
        letters = claim.names - {name_of(each) for each in subtrees(claim) if each.op == "call"}
        if claim.op in COMPARISONS and _is_particular(claim):
            return frozenset()
        is_own = all(HOLE not in each and self._context.is_unknown(each) for each in letters)
        return letters if is_own and letters.isdisjoint(self.displayed) else frozenset()

    def display(self, shown: Shown) -> None:
        context, directed = self._context, shown.directed
        context.scope.reopen(directed.lifetime)
        links = [each.link for each in shown.clauses if each.link]
        sources = directed.sources_of(links, context)
        chain: list[Fact] = []
        for clause, link in zip(shown.clauses, links, strict=True):
            if not link.number:
                chain = []
            step = self._new_step(link.nodes, link.sign.position, clause.role)
            step.labels = link.labels
            if link in sources or self._is_to_be_checked(clause, step):
                self._link(clause, step, shown, chain, sources.get(link))
        directed.lifetime.is_open = False
        context.seen.update(*(each.tree.names for each in shown.clauses if each.tree))

    def _is_to_be_checked(self, clause: Clause, step: Step) -> bool:
        """If not, the step is given its verdict."""
        if clause.tree is None:
            step.judgement = Judgement(Verdict.UNREAD, clause.fault)
            self._setting.not_understood(clause)
            return False
        hedge = clause.use.hedge
        if clause.act.lays_down or clause.act is Act.CONSTRAINS:
            step.judgement = Judgement(Verdict.ASSUMED)
        elif hedge.is_denial:
            message = f"the text denies or restricts it, with '{hedge.words}'"
            step.judgement = Judgement(message=message)
            self._context.mention(clause.tree.names)
        else:
            return True
        step.claim = typed_in(self._context, [clause.tree])[0]
        return False

    def _link(
        self, clause: Clause, step: Step, shown: Shown, chain: list[Fact], source: str | None
    ) -> None:
        context, link, directed = self._context, clause.link, shown.directed
        assert link is not None
        if source is not None:
            step.judgement = Judgement(Verdict.CITED, source)
        if clause.tree is None:
            self._setting.not_understood(clause)
            return
        own = self._own_conditions(clause, link)
        references = [*directed.references, *link.references, *self._references]
        lifetimes = [self._setting.conditions, directed.lifetime, own]
        draft = Draft(step, clause.tree, lifetimes, references, chain)
        draft.has_own_directives = directed.has_hypotheses
        draft.doubt = _doubt(clause, link, directed, self._setting.witnesses)
        draft.reasons = list(self._outcome.reasons)
        self._read_remarks(link, draft, shown.grammar)
        is_outright = clause.act is Act.ASSERTS and not link.hedge and not clause.unread_condition
        fact = self._submit(draft, is_fact=is_outright or source is not None)
        if source is not None:
            step.obligation = None
        if not fact and step.obligation and _holds_on_one_event(clause, shown):
            relevant = obligation_of(context, draft)[1]
            chain += filter(None, [asserted(context, draft, relevant, directed.lifetime)])
        if not fact and clause.act is not Act.AIMS:
            context.mention(clause.tree.names)
        for label in link.labels:
            context.labelled[label] += [fact] if fact else []
        own.is_open = False

    def _own_conditions(self, clause: Clause, link: Link) -> Lifetime:
        scope, own = self._context.scope, Lifetime()
        for condition in clause.conditions:
            for subject in subjects(condition):
                if name_of(subject) and is_whole_symbol(subject, condition):
                    self._declare(subject, condition, own)
        place = self._context.sources.place(link.sign.position)
        for condition in clause.conditions:
            scope.add(Fact(lifetime=own, formula=condition, origin=Origin.PROSE, place=place))
        return own

    def _declare(self, subject: Expr, condition: Expr, own: Lifetime) -> None:
        scope, name, value = self._context.scope, name_of(subject), type_in(condition, subject)
        if value == NUMBER and name in scope:
            value = None
        type_ = value and type_of_symbol(subject, value)
        scope.add(Introduction(lifetime=own, name=name, type=type_, described_for=own, hides=False))

    def _read_remarks(self, link: Link, draft: Draft, grammar: Grammar) -> None:
        read = self._context.formulas.read
        around = (read(e, grammar) for e in link.surroundings if propositions.is_proposition(e))
        draft.cautions = [each for each in around if each is not None]
        for remark in filter(propositions.is_proposition, link.remarks):
            tree = read(remark, grammar)
            if tree is None:
                self._context.mention(key_of(e) for e in walk(remark) if e.kind == "symbol")
                continue
            draft.cautions.append(tree)
            if not link.hedge and tree != draft.claim:
                self._give_reason(remark, tree, draft)

    def _give_reason(self, remark: Nodes, tree: Expr, draft: Draft) -> None:
        sign = next(filter(propositions.is_relation, remark), remark[0])
        step = self._new_step(remark, sign.position, Role.DEDUCTION)
        step.is_listed, step.is_inline = False, True
        reason = replace(draft, step=step, claim=tree, chain=[], cautions=[], reasons=[])
        reason.doubt, reason.letters = (
            "it is a reason given in passing",
            self._letters_of_rule(tree),
        )
        if fact := self._submit(reason, is_fact=True, lifetime=draft.own[-1]):
            draft.reasons.append(fact)

    def _submit(
        self, draft: Draft, *, is_fact: bool, lifetime: Lifetime | None = None
    ) -> Fact | None:
        context, step = self._context, draft.step
        if not self._is_real:
            step.claim = typed_in(context, [draft.claim])[0]
            if step.verdict is not Verdict.CITED:
                step.judgement = Judgement(message="its arithmetic is not that of real numbers")
            return None
        draft.words = self._words
        draft.cautions += self._setting.cautions
        step.obligation, relevant = obligation_of(context, draft)
        step.claim = step.obligation.claim
        if step.is_listed:
            self._outcome.drafts.append(draft)
        if not is_fact:
            return None
        # What a theorem states is a goal of its proof, and is a fact only where it is referred to.
        if context.block is Block.THEOREM and step.is_listed:
            lifetime = Lifetime(is_open=False)
        fact = asserted(context, draft, relevant, lifetime or context.lifetimes.part.lifetime)
        if fact:
            draft.chain.append(fact)
            self._outcome.facts.append(fact)
        return fact


def _holds_on_one_event(clause: Clause, shown: Shown) -> bool:
    """Then the rest of its display may use it, unless that averages over the other outcomes too."""
    use, link = clause.use, clause.link
    is_likely = bool(_ON_AN_EVENT.search(use.hedge.words)) and not use.hedge.is_denial
    is_plain = link is not None and not link.hedge and not clause.unread_condition
    is_argued = clause.role is Role.DEDUCTION and use.mood is not Mood.GOAL
    is_averaged = any(each.tree and has_average(each.tree) for each in shown.clauses)
    return is_likely and is_plain and is_argued and not is_averaged


def _is_particular(comparison: Expr) -> bool:
    """`x \\le y`, `a + b = 1` and `E[g] \\ge 0` hold of some values only."""
    left, right = comparison.args
    if any(isinstance(a, Variable) and a not in b.free for a, b in ((left, right), (right, left))):
        return True
    return not (left.free and right.free) and (comparison.op == "==" or has_average(comparison))


def _links_in(nodes: Nodes, tree: Expr) -> list[tuple[Nodes, int, Expr]]:
    """Of an inline formula: the nodes of each, the position of its sign, and its claim."""
    parts = parts_of("and", tree)
    signs = [each for each in nodes if propositions.is_relation(each)]
    if len(parts) != len(signs) or any(each.sign == "," for each in nodes):
        return [(nodes, (signs or nodes)[0].position, tree)]
    sides = split(nodes, propositions.is_relation)
    return [
        ([*sides[place], sign, *sides[place + 1]], sign.position, parts[place])
        for place, sign in enumerate(signs)
    ]


def _doubt(clause: Clause, link: Link, directed: Directed, witnesses: set[str]) -> str:
    if directed.is_broken:
        return "a directive for it could not be read"
    if clause.unread_condition:
        return f"the condition {clause.unread_condition} could not be read"
    if link.hedge:
        return link.hedge
    is_short = any(len(each) == 1 for each in (link.left, link.right))
    if link.is_beside and link.is_alone and is_short and not clause.conditions:
        return "it may be a condition, and not a consequence"
    if clause.use.hedge:
        return f"it is qualified by '{clause.use.hedge.words}'"
    if directed.has_hypotheses:
        return ""
    if clause.act is not Act.ASSERTS:
        return "it may be a goal or a condition, and not a consequence"
    if clause.tree and clause.tree.names & witnesses:
        return _OF_SOME_VALUE
    return "it looks like a definition" if clause.role is Role.DEFINITION else ""
