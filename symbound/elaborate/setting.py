"""What one sentence has set up so far, and how long each part of that lasts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from symbound.elaborate.clauses import Act, Clause, named_by
from symbound.elaborate.context import Context
from symbound.elaborate.cues import Mood
from symbound.elaborate.declaring import is_relation, name_of, subjects
from symbound.elaborate.lifetimes import FOR_ONE_PART
from symbound.elaborate.moods import Use
from symbound.elaborate.scope import Lifetime
from symbound.language.trees import Expr, Variable
from symbound.paper.events import Block
from symbound.syntax.latex.nodes import walk
from symbound.syntax.latex.vocabulary import key_of

_FOR_GOOD = re.compile(r"loss of generality|w\.?l\.?o\.?g|throughout")
_THROUGHOUT = re.compile(r"throughout(?!.*(?:section|proof|chapter))")
_FOR_A_MOMENT = re.compile(
    r"\W*(?:as an? (?:\w+ )?(?:warm-?up|example|illustration)|to (?:\w+ ){1,2}intuition"
    r"|(?:we )?first,? consider $|to see why, consider $)"
)
_EXPLAINING = re.compile(r"\W*(?:here|where|the|this|note|recall)\b")
_INTRODUCING = (Mood.LET, Mood.WHERE, Mood.CHOOSE)
_PREDICATE = re.compile(r"\s*(?:to be|as|so|such|large|small|suffic|with|minimi|maximi|from|in §)")
_INTRODUCING_SIGNS = ("=", ":=", "\\in", "\\sim", ":")


@dataclass(eq=False)
class Setting:
    """Its `conditions` last for the sentence alone, unless the caller lets them go on."""

    context: Context
    uses: Sequence[Use]
    inline: dict[int, Clause]
    is_induction: bool = False
    conditions: Lifetime = field(default_factory=Lifetime)
    consumed: set[int] = field(default_factory=set)  # the items that say nothing by themselves
    quantified: list[Variable] = field(default_factory=list)
    introduced: set[str] = field(default_factory=set)
    mentioned: set[str] = field(default_factory=set)  # though it may introduce them afterwards
    unclear_before: set[str] = field(default_factory=set)
    witnesses: set[str] = field(default_factory=set)
    described: list[tuple[Clause, Expr]] = field(default_factory=list)  # supposed in words
    claimed: list[tuple[Clause, Expr]] = field(default_factory=list)  # asserted in words
    families: dict[Expr, Expr | None] = field(default_factory=dict)  # plural, with their ranges
    cautions: list[Expr] = field(default_factory=list)  # supposed of a later part, at least
    has_condition_in_words: bool = False
    own_case: Lifetime | None = None

    def case(self) -> Lifetime:
        if self.own_case is None:
            self.own_case = Lifetime(is_case=self.context.block is Block.PROOF)
            self.context.lifetimes.part.cases.append(self.own_case)
        return self.own_case

    def lifetime_of(self, clause: Clause) -> Lifetime:
        lifetimes, use, block = self.context.lifetimes, clause.use, self.context.block
        if use.mood.is_condition and (clause.link is None or clause.act is Act.CONDITIONS):
            return self.conditions
        if block is Block.ASSUMPTION:
            return lifetimes.part.exported
        if block is Block.DEFINITION and clause.act is Act.DEFINES:
            return lifetimes.document
        if block is Block.DEFINITION and self._explains_a_definition(clause):
            return lifetimes.section
        if self._is_for_one_conclusion(clause):
            return self.case()
        if (
            use.mood in _INTRODUCING
            and block is not Block.THEOREM
            and _FOR_A_MOMENT.match(use.lead)
        ):
            return self.case()
        if use.mood is Mood.SUPPOSE and block is not Block.THEOREM:
            return lifetimes.innermost if _FOR_GOOD.search(use.lead) else self.case()
        if use.mood is Mood.CHOOSE and block is not Block.THEOREM and FOR_ONE_PART.match(use.lead):
            return self.case()
        if self._is_side_condition(clause):
            return self.conditions
        if block is None and _THROUGHOUT.search(use.lead):
            return lifetimes.chapter
        return lifetimes.innermost

    def _is_for_one_conclusion(self, clause: Clause) -> bool:
        """As B is in a theorem's "Then A. In particular, choosing B gives C"."""
        use, context = clause.use, self.context
        if not context.lifetimes.part.is_concluding or _EXPLAINING.match(use.lead):
            return False
        if clause.act is Act.DEFINES:
            name = named_by(clause.tree)
            if clause.is_defining_sign or not name or name_of(name) not in context.ever_written:
                return False
        if use.mood is Mood.WHERE:
            return all(each.mood.supposes for each in self.uses if each.item < use.item)
        return use.mood in (Mood.SUPPOSE, Mood.LET, Mood.CHOOSE)

    def _explains_a_definition(self, clause: Clause) -> bool:
        is_conditional = any(each.mood.is_condition for each in self.uses)
        is_defining = any(each.act is Act.DEFINES for each in self.inline.values())
        return clause.use.mood is Mood.WHERE and is_defining and not is_conditional

    def _is_side_condition(self, clause: Clause) -> bool:
        """As the end of "we have A, where x > 1" is, if x was there before."""
        if clause.use.mood is not Mood.WHERE or clause.act is not Act.SUPPOSES or clause.link:
            return False
        if clause.tree is None or not all(map(self._was_known, subjects(clause.tree))):
            return False
        return any(self._may_assert(each) for each in self.uses)

    def _was_known(self, subject: Expr) -> bool:
        name = name_of(subject)
        return name not in self.introduced and not self.context.is_untouched(name)

    def _may_assert(self, use: Use) -> bool:
        clause = self.inline.get(use.item)
        return clause.act is Act.ASSERTS if clause else not use.mood.supposes

    def mention(self, names: Iterable[str]) -> None:
        names = set(names)
        self.mentioned |= names
        self.context.mention(names)

    def not_understood(self, clause: Clause, own: Sequence[Expr] | None = None) -> None:
        """Remember that something was said: of `own`, or else of all the formula's symbols."""
        names = {key_of(each) for each in walk(clause.nodes) if each.kind == "symbol"}
        if clause.tree is not None:
            names |= clause.tree.names
        if own is None and clause.tree is not None and not subjects(clause.tree):
            self.context.mention(names)  # those in a term may yet be introduced
        else:
            self.mention(names if own is None else map(name_of, own))
        if _supposes_something(clause):
            is_hypothesis = clause.use.is_restriction or clause.use.mood not in _INTRODUCING
            self.lifetime_of(clause).blur(may_restrict=is_hypothesis)
        if own is None and (name := _unread_name(clause)):
            self.forget(name, self.lifetime_of(clause))

    def forget(self, name: str, lifetime: Lifetime | None = None) -> None:
        """The symbol has got a new value, of which nothing is known."""
        self.context.forget(name, lifetime or self.context.lifetimes.innermost)


def _supposes_something(clause: Clause) -> bool:
    """ "Substituting $x$ in the bound" supposes nothing, and nor does a definition."""
    use = clause.use
    if use.mood is Mood.CHOOSE and clause.tree is not None and not is_relation(clause.tree):
        return bool(_PREDICATE.match(use.after))
    return use.mood.supposes and use.mood is not Mood.DEFINE


def _unread_name(clause: Clause) -> str:
    """The x of "let x = ...", which hides the old x though the rest could not be read."""
    if clause.use.mood not in (Mood.LET, Mood.DEFINE, Mood.CHOOSE) or clause.use.is_restriction:
        return ""
    if len(clause.nodes) < 2 or clause.nodes[1].sign not in _INTRODUCING_SIGNS:
        return ""
    first = clause.nodes[0]
    return key_of(first) if first.kind == "symbol" and first.sub is None else ""
