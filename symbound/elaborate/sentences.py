"""One sentence: its suppositions become facts, and its assertions become steps."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from symbound.elaborate.appeals import describes_in_words
from symbound.elaborate.asserting import Asserting, Outcome, Shown
from symbound.elaborate.clauses import Act, Clause, classify
from symbound.elaborate.concluding import with_main_clause_kept_out
from symbound.elaborate.context import Context
from symbound.elaborate.cues import Mood
from symbound.elaborate.declaring import is_relation, name_of, subjects
from symbound.elaborate.dialect import changes_arithmetic
from symbound.elaborate.directing import Directing
from symbound.elaborate.formulas import cause_of
from symbound.elaborate.hedges import Hedge
from symbound.elaborate.introducing import introduce
from symbound.elaborate.moods import Use, has_condition_in_words, uses_in
from symbound.elaborate.naming import with_definitions_in_words
from symbound.elaborate.reach import afterthoughts, in_parts, speaks_of_last_claim
from symbound.elaborate.remarks import is_antecedent
from symbound.elaborate.scope import Fact, Lifetime
from symbound.elaborate.setting import Setting
from symbound.elaborate.supposing import suppose
from symbound.elaborate.symbols import typed_in
from symbound.language.trees import Expr, parts_of
from symbound.paper.events import Block, Display, Inline, Sentence
from symbound.syntax.latex.grammar import Grammar
from symbound.syntax.latex.nodes import cells, spell
from symbound.syntax.latex.propositions import is_proposition
from symbound.tex.tokens import Unreadable

_FOR_CONTRADICTION = re.compile(
    r"contradict|the contrary|absurd|suppose (?:not|otherwise)|contrary to|violating"
    r"|(?:this|which) (?:cannot be\W*$|is impossible|is not possible)"
)
_BEGINS_CONTRADICTION = re.compile(r"suppose|assume|proof|argue|sake|way of")
_REACHES_CONTRADICTION = re.compile(
    r"^(?!.*\b(?:will|show)\b).*(?:(?:,|\bis) a contradiction|\bcontradict(?:s|ing)\b)"
)
_SETTLING = re.compile(r"(?!.*\b(?:if|when|otherwise|else|unless)\b).*\b(?:and|so) we are done")
_WITHDRAWING = re.compile(r"\bno longer\b|from (?:now|here) on\b.*\bneed not\b")
_SUPPOSES_IN_WORDS = re.compile(
    r"^\W*(?:now |first |next |we )*(?:suppose|assume|case|work on|condition on)\b"
)
_HYPOTHESIS_IN_WORDS = re.compile(r"\b(?:suppose|assume|under)\b")
_ONLY_SUPPOSES = re.compile(r"\W*(?:suppose|assume|let|fix|consider)\b")
_DISMISSING = re.compile(
    r"\b(?:trivial\w*|nothing to|immediate|obvious|tight|equality holds|loose"
    r"|vacuous|we are done|is clear|easy)\b"
)
_NOTHING_TO_PROVE = re.compile(r"\b(?:trivial\w*|nothing to|immediate|obvious|we are done)\b")
_DISMISSED_CASE = re.compile(rf"\bcase\b[^;:]*{_DISMISSING.pattern}|\bspecial case\b")
_DRAWS_ON_IT = re.compile(r"\W*(?:and )?(?:so|hence|thus|therefore|in which case|which)\b")
_ALL_LIKELY = re.compile(
    r"^(?!.*\b(?:suppose|assume|if)\b)(?=.*\bwith probability\b).*\bfollowing\b[^¶]*$"
)
_LIKELY = Hedge("with probability")
_SUCH_A = re.compile(r"let §0 be such an?\b")
_STATES_MORE = re.compile(r"\b(?:is|are|has|have|moreover|furthermore|exists?)\b")


@dataclass(frozen=True)
class InductionHypothesis:
    index: Expr
    suppose: Callable[[Lifetime], None]


def read_sentence(
    context: Context,
    directing: Directing,
    sentence: Sentence,
    hypothesis: InductionHypothesis | None = None,
    *,
    is_induction: bool = False,
) -> Outcome:
    text, outcome = sentence.text.lower(), Outcome()
    trees = {
        number: context.formulas.inline(item)
        for number, item in enumerate(sentence.items)
        if isinstance(item, Inline)
    }
    for tree in trees.values():
        context.note_constraints(tree)
    text = with_definitions_in_words(text, trees)
    is_alternative = (
        context.lifetimes.part.lists_alternatives and context.lifetimes.part.outer_lists
    )
    context.lifetimes.start_sentence(text)
    context.scenes.start_sentence(text)
    if changes_arithmetic(context.formulas.spelled[sentence]):
        context.other_arithmetic = context.lifetimes.part.lifetime
    if describes_in_words(text):
        context.mention(context.latest)
    _qualify_last_sentence(context, text, trees.values())
    is_absurd = bool(_FOR_CONTRADICTION.search(text))
    part = context.lifetimes.part
    uses = uses_in(f"perhaps {text}" if is_alternative else text, trees)
    if part.is_only_likely:
        uses = [e if e.mood.supposes or e.hedge else replace(e, hedge=_LIKELY) for e in uses]
    part.is_only_likely |= part.block is Block.THEOREM and bool(_ALL_LIKELY.search(text))
    uses = with_main_clause_kept_out(uses) if context.block is Block.THEOREM else uses
    parts = in_parts(uses, trees)
    for uses in parts:
        reader = _PartReader(context, directing, sentence, outcome)
        reader.begin(uses, trees, is_induction=is_induction)
        if uses is not parts[-1]:
            reader.beware_of(trees.get(each.item) for each in afterthoughts(uses, parts))
        if hypothesis and uses is parts[0]:
            reader.expect(hypothesis)
        reader.read(is_absurd=is_absurd, is_last=uses is parts[-1], is_whole=len(parts) == 1)
    is_beginning = _BEGINS_CONTRADICTION.search(text) and not _REACHES_CONTRADICTION.search(text)
    if is_absurd and not is_beginning:
        context.lifetimes.end_cases()
    elif context.lifetimes.part.cases and _SETTLING.match(text):
        context.lifetimes.end_cases(len(context.lifetimes.part.cases) - 1)
    if _WITHDRAWING.search(text):
        for subject in (each for tree in trees.values() if tree for each in subjects(tree)):
            context.forget(name_of(subject), context.lifetimes.innermost)
    context.ever_written.update(*(each.names for each in trees.values() if each), context.seen)
    context.last_steps = outcome.steps
    return outcome


def _qualify_last_sentence(context: Context, text: str, trees: Iterable[Expr | None]) -> None:
    """ "This holds for x > 1" is too late for a premise, but a counterexample has to meet it."""
    if not speaks_of_last_claim(text):
        return
    relations = [e for e in trees if e and is_relation(e)]
    for step in context.last_steps if relations else ():
        if old := step.obligation:
            cautions = typed_in(context, [old.claim, *relations])[1:]
            step.obligation = replace(old, cautions=(*old.cautions, *cautions))


class _PartReader:
    """Of a sentence, or of as much of it as shares its conditions."""

    def __init__(
        self, context: Context, directing: Directing, sentence: Sentence, outcome: Outcome
    ) -> None:
        self._context, self._directing, self._outcome = context, directing, outcome
        self._sentence, self._text = sentence, sentence.text.lower()
        self._hypothesis: InductionHypothesis | None = None

    def begin(self, uses: list[Use], trees: dict[int, Expr | None], *, is_induction: bool) -> None:
        inline = {e.item: self._inline_clause(e, trees[e.item]) for e in uses if e.item in trees}
        self._uses = uses
        self._setting = Setting(self._context, uses, inline, is_induction)

    def beware_of(self, suppositions: Iterable[Expr | None]) -> None:
        self._setting.cautions += (each for each in suppositions if each and is_relation(each))

    def _inline_clause(self, use: Use, tree: Expr | None) -> Clause:
        formulas, item = self._context.formulas, self._sentence.items[use.item]
        assert isinstance(item, Inline)
        nodes = formulas.nodes[item]
        if use.mood.supposes and (constants := _constants_named(formulas.inline(item))):
            grammar = formulas.grammar([nodes])
            with grammar.binding(each.lstrip("\\") for each in constants):
                tree = formulas.read(nodes, grammar)
        clause = Clause(use, nodes, tree)
        if is_relation(tree):
            classify(self._context, clause, None)
        return clause

    def expect(self, hypothesis: InductionHypothesis) -> None:
        """The sentence holds an induction hypothesis. Its "for t" quantifies nothing."""
        self._hypothesis = hypothesis
        for place, use in enumerate(self._uses):
            clause = self._setting.inline.get(use.item)
            if not clause or not clause.tree or clause.tree.free.isdisjoint(hypothesis.index.free):
                continue
            if use.mood not in (Mood.FOR, Mood.EXISTS, Mood.SUPPOSE, Mood.GOAL):
                continue
            clause.use = self._uses[place] = replace(use, mood=Mood.SUPPOSE, hedge=Hedge())
            if clause.tree.op in (">=", ">", "in") and use.mood is not Mood.GOAL:
                clause.act = Act.SUPPOSES
            else:
                self._setting.consumed.add(use.item)

    def read(self, *, is_absurd: bool, is_last: bool, is_whole: bool) -> None:
        setting = self._setting
        introduce(setting)
        self._note_suppositions_in_words()
        self._recall_last_condition()
        self._context.lifetimes.part.is_for_contradiction |= is_absurd
        pieces = [self._piece(use) for use in self._uses if use.item not in setting.consumed]
        clauses = [
            e for each in pieces for e in (each.clauses if isinstance(each, Shown) else [each])
        ]
        self._label(clauses, suppose(setting, clauses))
        if self._hypothesis:
            self._hypothesis.suppose(setting.case())
        self._outcome.is_all_formulas &= self._says_all_in_formulas(clauses)
        self._assert(pieces, clauses)
        if setting.conditions.hypotheses:
            is_leading = self._uses[0].mood.is_condition
            self._outcome.conditions.append(setting.conditions if is_leading else Lifetime())
        self._finish(clauses, is_last=is_last, is_whole=is_whole)

    def _finish(self, clauses: Sequence[Clause], *, is_last: bool, is_whole: bool) -> None:
        setting, lifetimes = self._setting, self._context.lifetimes
        if setting.own_case in lifetimes.part.cases[-1:] and _DISMISSED_CASE.search(self._text):
            lifetimes.end_cases(len(lifetimes.part.cases) - 1)
        may_go_on = is_last and self._conditions_go_on(clauses)
        if may_go_on and (is_whole or not self._is_one_case()):
            lifetimes.conditions.append((setting.conditions, self._is_one_case()))
            return
        setting.conditions.is_open = False
        is_displayed = any(each.link and each.act is Act.CONDITIONS for each in clauses)
        if may_go_on or (is_last and is_displayed) or self._is_built_on():
            lifetimes.lapsed.append(setting.conditions)
        elif _NOTHING_TO_PROVE.search(self._text):
            lifetimes.set_aside(setting.conditions)
        elif is_last:
            lifetimes.just_ended = setting.conditions

    def _is_built_on(self) -> bool:
        """What follows "A if B, and hence" or a theorem's "if B then A" may be meant under B."""
        if self._context.block is Block.THEOREM:
            return self._uses[0].mood is Mood.IF if self._uses else False
        return bool(self._uses) and bool(_DRAWS_ON_IT.match(self._uses[-1].after))

    def _note_suppositions_in_words(self) -> None:
        setting, is_stating = self._setting, self._context.block is Block.THEOREM
        if has_condition_in_words(self._text):
            setting.has_condition_in_words = True
            setting.conditions.blur()
        if self._hypothesis or any(map(_is_a_supposition, self._uses)):
            return
        if is_stating and _HYPOTHESIS_IN_WORDS.search(self._text):
            if not self._sentence.references:
                self._context.lifetimes.part.lifetime.blur()
        elif not is_stating and _SUPPOSES_IN_WORDS.match(self._text):
            setting.case().blur()

    def _recall_last_condition(self) -> None:
        """ "Call X good if A. Let X be such a variable" supposes A."""
        lifetimes, scope = self._context.lifetimes, self._context.scope
        if not lifetimes.lapsed or not _SUCH_A.match(self._text):
            return
        condition = lifetimes.lapsed[-1]
        letters = frozenset().union(*(each.formula.free for each in condition.hypotheses))
        if condition.is_clear and self._setting.inline[self._uses[0].item].tree in letters:
            for fact in condition.hypotheses:
                scope.add(replace(fact, lifetime=lifetimes.innermost))

    def _piece(self, use: Use) -> Clause | Shown:
        item, formulas = self._sentence.items[use.item], self._context.formulas
        if not isinstance(item, Display):
            return self._setting.inline[use.item]
        parts = list(formulas.parts_of(item))
        directed = self._directing.for_display(item.comments, parts)
        shown = Shown([], directed, formulas.grammar([*parts, *directed.formulas]))
        self._outcome.displays += 1
        self._outcome.skipped += directed.is_skipped
        if not directed.is_skipped:
            self._read_links(use, item, shown)
        directed.lifetime.is_open = False
        return shown

    def _read_links(self, use: Use, display: Display, shown: Shown) -> None:
        formulas, first = self._context.formulas, None
        for link in formulas.links[display]:
            clause = Clause(use, link.nodes, None, link)
            try:
                clause.tree = formulas.link(shown.grammar, link)
            except (Unreadable, RecursionError) as error:
                clause.fault = cause_of(error)
            self._context.note_constraints(clause.tree)
            first = first if link.number else None
            classify(self._context, clause, first)
            first = first or clause
            self._read_conditions(clause, shown.grammar)
            shown.clauses.append(clause)

    def _read_conditions(self, clause: Clause, grammar: Grammar) -> None:
        assert clause.link is not None
        for nodes in clause.link.conditions:
            tree = self._context.formulas.read(nodes, grammar)
            if tree is not None and is_proposition(nodes):
                clause.conditions += parts_of("and", tree)
            elif tree is not None and all(len(each) == 1 for each in cells(nodes)):
                clause.quantified += subjects(tree)
            else:
                clause.unread_condition = spell(nodes)
        self._context.lifetimes.supersede(clause.conditions)
        if clause.unread_condition and clause.act in (Act.SUPPOSES, Act.DEFINES):
            clause.act = Act.MENTIONS

    def _label(self, clauses: Sequence[Clause], hypotheses: Sequence[Fact]) -> None:
        """A labelled definition can be referred to after its section has ended."""
        for link in (each.link for each in clauses if each.link):
            place = self._context.sources.place(link.sign.position)
            definitions = [each for each in hypotheses if each.place == place and each.defines]
            for label in link.labels:
                self._context.labelled[label] += definitions

    def _assert(self, pieces: Sequence[Clause | Shown], clauses: Sequence[Clause]) -> None:
        asserting = Asserting(self._setting, self._sentence, self._outcome)
        shown = (each.tree.names for each in clauses if each.link and each.tree)
        asserting.displayed = frozenset().union(*shown)
        for clause, claim in self._setting.claimed:
            asserting.in_words(clause, claim)
        # A reason bears on its sentence wherever it stands in it.
        for piece in sorted(pieces, key=lambda e: isinstance(e, Shown) or e.act is not Act.CITES):
            if isinstance(piece, Shown):
                asserting.display(piece)
            else:
                asserting.inline(piece)

    def _says_all_in_formulas(self, clauses: Sequence[Clause]) -> bool:
        if not self._uses:
            return bool(_ONLY_SUPPOSES.match(self._text))
        stating = (each for each in clauses if not each.use.mood.supposes and not each.link)
        if any(each.act in (Act.MENTIONS, Act.DEFINES) for each in stating):
            return False
        return self._uses[-1].mood.supposes or not _STATES_MORE.search(self._uses[-1].after)

    def _conditions_go_on(self, clauses: Sequence[Clause]) -> bool:
        """Those of a sentence that asserts something are often meant for the next one too."""
        setting = self._setting
        if self._context.block is Block.THEOREM and self._outcome.drafts:
            return False
        if any(
            each.mood is Mood.IF and is_antecedent(each.lead, each.after) for each in self._uses
        ):
            return False
        if setting.has_condition_in_words or any(e.defines for e in setting.conditions.hypotheses):
            return True
        if not setting.conditions.entries or _DISMISSING.search(self._text):
            return False
        is_leading = self._uses[0].mood.is_condition
        if is_leading and not any(each.act is Act.SUPPOSES for each in clauses):
            return True
        asserting = (e for e in clauses if e.act in (Act.ASSERTS, Act.AIMS, Act.DEFINES) and e.tree)
        return any(each.link or is_leading for each in asserting)

    def _is_one_case(self) -> bool:
        """ "If x > 0" and "for x = 1" are, and so end sooner than "for all x > 0" does."""
        setting = self._setting
        if setting.has_condition_in_words or any(each.mood is Mood.IF for each in self._uses):
            return True
        return any(e.formula.op == "==" and not e.defines for e in setting.conditions.hypotheses)


def _is_a_supposition(use: Use) -> bool:
    return use.mood in (Mood.SUPPOSE, Mood.DEFINE)


def _constants_named(tree: Expr | None) -> list[str]:
    """ "Let 0 < π < 1" makes π a variable."""
    if tree is None or (tree.free and tree.op not in ("in", "==")):
        return []
    return [name_of(each) for each in subjects(tree) if not each.free]
