"""The relations of one sentence, each with what the sentence does with it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from symbound.elaborate.context import Context
from symbound.elaborate.cues import Mood
from symbound.elaborate.declaring import is_name, name_of, subjects
from symbound.elaborate.moods import Use, governs, is_hypothetical
from symbound.elaborate.remarks import tries_a_value
from symbound.judging.records import Origin, Role
from symbound.language.trees import Expr, parts_of, subtrees
from symbound.paper.chains import Link
from symbound.paper.events import Block
from symbound.syntax.latex import signs
from symbound.syntax.latex.nodes import Nodes

_PRESENTING = re.compile(r"\W*(?:now,? )?consider the (?:[\w-]+ ){1,4}§\d+ [^¶]*:\s*")
_THE_OBJECT = re.compile(
    r"(?:^|\bthen )the (?:[\w-]+ ){0,2}(?:function|map|sequence|matrix|vector|set|quantity)"
    r"(?: §\d+)?[, ]*$"
)
_PREDICATE = re.compile(r"[, ]*(?:is|has|satisfies|attains)\b")
_NAMING = re.compile(
    r"\b(?:is|are|as|by|be|rule|updates?|recursion|recurrence|namely|i\.e|where|form|repeat"
    r"|matrix|vector|function|set)\W*$"
)
_POSSESSED = re.compile(r"\b(?:its|their) (?:(?!is |are |equals |satisf)[\w-]+ ){1,3}$")
_HAVING = re.compile(r"(?:^|,|that)\W*(?:we have|one has|it holds that)\W*$")
_APPOSITION = re.compile(r"\b(?:the|their|its|an?) (?:[\w-]+ ){1,3}$")
_NAMES_A_CLAIM = re.compile(
    r"\b(?:bound|identity|(?:in)?equality|fact|equation|relation|formula|result|condition|that"
    r"|is|gives|yields|implies|shows|have|get|obtain)\b"
)
_NAMES_A_CLAIM_AHEAD = re.compile(
    r"\b(?:bound|claim|inequality|condition|assumption|statement|result|lemma|theorem)\b"
)
_DELIVERING = re.compile(
    r"\b(?:finds|returns|outputs|computes|produces) "
    r"(?:(?:an? |the )(?:[\w-]+ ){1,3})?(?:§\d+ with )?$"
)
_OPERATING = re.compile(
    r"\b(?:plugging|substituting|sides|logs?|logarithms?|expectations?|roots?)\b"
)
_QUOTING = re.compile(r"\b(?:recall|known|fact|states?|says|asserts)\b|\[source\]")
# "We prove A, from which the claim follows by choosing a = 2" chooses nothing yet.
_PLANNING = re.compile(r"\bwe (?:\w+ )?(?:prove|show|claim)\b.*\bfollows? (?:by|from|upon|on)\b")
_USING = re.compile(r"\bwe (?:have )?use|\bfollows|\bholds")


class Act(Enum):
    DEFINES = auto()
    SUPPOSES = auto()
    CONDITIONS = auto()  # holds for the sentence: "if", "for all"
    ASSERTS = auto()  # a step, and from then on a fact
    CITES = auto()  # a reason given in passing
    AIMS = auto()  # a goal, which is no premise of its own proof
    CONSTRAINS = auto()  # in an optimisation problem
    MENTIONS = auto()

    @property
    def lays_down(self) -> bool:
        return self in (Act.DEFINES, Act.SUPPOSES, Act.CONDITIONS)


@dataclass(eq=False)
class Clause:
    use: Use
    nodes: Nodes
    tree: Expr | None  # None if it could not be read
    link: Link | None = None  # if it is displayed
    act: Act = Act.MENTIONS
    role: Role = Role.DEDUCTION
    fault: str = ""
    conditions: list[Expr] = field(default_factory=list)  # those in its display
    quantified: list[Expr] = field(default_factory=list)  # the letters after its "for all"
    unread_condition: str = ""

    @property
    def is_defining_sign(self) -> bool:
        return any(each.sign in signs.DEFINING for each in self.nodes)


def named_by(tree: Expr | None) -> Expr | None:
    """The name, if the formula has the shape `name = meaning`."""
    first = parts_of("and", tree)[0] if tree else None
    if first is None or first.op != "==":
        return None
    name, meaning = first.args
    is_constant = not name.free and bool(name_of(name))  # as in "let e = 2"
    return name if (is_name(name) or is_constant) and name not in subtrees(meaning) else None


def classify(context: Context, clause: Clause, first: Clause | None) -> None:
    """`first` is the first link of its chain, if that is another."""
    if clause.link is None:
        clause.act = _inline_act(context, clause)
    else:
        clause.act = _displayed_act(context, clause, clause.link, first)
    clause.role = _role(clause, first, is_stating=context.block is Block.THEOREM)
    if _is_taken_back(clause):
        clause.act = Act.MENTIONS


def _is_taken_back(clause: Clause) -> bool:
    if clause.is_defining_sign and not clause.use.hedge.is_denial:
        return False
    if clause.link and clause.link.hedge and clause.act is not Act.ASSERTS:
        return True
    return bool(clause.use.hedge)


def _role(clause: Clause, first: Clause | None, *, is_stating: bool) -> Role:
    act, link = clause.act, clause.link
    if act is Act.DEFINES:
        return Role.DEFINITION
    if is_stating:
        return Role.STATEMENT
    if first and act is Act.MENTIONS:
        return Role.DEDUCTION
    if act is Act.AIMS and link and not link.is_alone:
        return Role.DEDUCTION  # a chain is an argument, whatever announces it
    if act not in (Act.ASSERTS, Act.CITES):
        return Role.STATEMENT
    if link is None or not link.is_alone:
        return Role.DEDUCTION
    if _QUOTING.search(clause.use.lead):
        return Role.STATEMENT
    is_described = clause.use.mood is not Mood.CONCLUDE and _NAMING.search(clause.use.before)
    return Role.DEFINITION if is_described and named_by(clause.tree) else Role.DEDUCTION


def _displayed_act(context: Context, clause: Clause, link: Link, first: Clause | None) -> Act:
    if _is_defined_by_directive(context, clause.tree):
        return Act.ASSERTS  # so that the two are compared
    if clause.is_defining_sign:
        is_closed = clause.tree is not None and not clause.tree.free and not named_by(clause.tree)
        return Act.ASSERTS if is_closed else Act.DEFINES
    if link.is_constraint:
        return Act.CONSTRAINS
    if first:
        return _later_act(link, first)
    if link.is_premise:
        return Act.MENTIONS
    return _first_act(context, clause)


def _later_act(link: Link, first: Clause) -> Act:
    """`a \\le b \\le c` is supposed as a whole, but in `a = b = c` the rest is worked out."""
    assert first.link is not None
    if first.act in (Act.AIMS, Act.MENTIONS):
        return first.act
    is_worked_out = link.sign.text == first.link.sign.text == "="
    if first.act in (Act.SUPPOSES, Act.CONDITIONS, Act.CONSTRAINS) and not is_worked_out:
        return first.act
    return Act.ASSERTS


def _first_act(context: Context, clause: Clause) -> Act:
    use, block = clause.use, context.block
    if use.mood is Mood.GOAL:
        return Act.AIMS
    if use.mood.is_condition and governs(use):
        return Act.CONDITIONS
    if _is_displayed_definition(context, clause):
        return Act.DEFINES
    if use.mood is Mood.EXISTS and use.is_restriction:
        return Act.SUPPOSES if _is_hypothetical(context, use) else Act.AIMS
    if use.mood.supposes and governs(use) and (use.is_restriction or use.mood is Mood.SUPPOSE):
        return Act.SUPPOSES
    if block is Block.ASSUMPTION and use.mood is not Mood.REASON:
        return Act.SUPPOSES
    if block is Block.DEFINITION:
        return Act.MENTIONS
    is_laid_down = use.is_restriction and use.mood in (Mood.PLAIN, Mood.FOR)
    if is_laid_down and block is not Block.THEOREM and _is_new(context, clause.tree):
        return Act.SUPPOSES
    return Act.ASSERTS


def _is_displayed_definition(context: Context, clause: Clause) -> bool:
    use, block = clause.use, context.block
    if not named_by(clause.tree) or use.is_restriction or use.mood is Mood.SUPPOSE:
        return False
    if block is Block.DEFINITION:
        return True
    if use.mood.supposes and governs(use):
        is_rewriting = re.search(r"writ\w+\W*$", use.before)
        return not is_rewriting or _is_new(context, clause.tree)
    if _PRESENTING.fullmatch(use.lead) and use.mood is not Mood.CONCLUDE:
        return _is_new(context, clause.tree)
    if _is_in_apposition(use):
        return _is_new(context, clause.tree)
    # With no cue, it has to be announced, and its symbol has to be without a meaning.
    if use.mood is Mood.CONCLUDE or not use.before.strip(" ,"):
        return False
    if use.mood is Mood.REASON and not use.before.endswith(" by "):
        return False
    if block is Block.THEOREM and (use.mood.is_condition or not use.mood.supposes):
        return False
    if block is Block.PROOF and not _NAMING.search(use.before):
        return False
    return _is_new(context, clause.tree)


def _is_in_apposition(use: Use) -> bool:
    """As the display is in "the function f, f(x) = 2x, is linear"."""
    return bool(_THE_OBJECT.search(use.lead) and _PREDICATE.match(use.after))


def _inline_act(context: Context, clause: Clause) -> Act:
    use, tree, block = clause.use, clause.tree, context.block
    if tree is None or block is Block.EXHIBIT or use.mood is Mood.GOAL:
        return Act.MENTIONS
    if use.mood is Mood.CHOOSE and _PLANNING.search(use.lead):
        return Act.MENTIONS
    if use.mood.is_condition:
        return Act.CONDITIONS
    is_chosen = use.mood is Mood.CHOOSE or use.lead.strip() == "with"
    if is_chosen and block is None and _is_an_example(context, tree, use):
        clause.use = use.as_quantifier()
        context.mention(tree.names)  # the value may yet be meant to last
        return Act.CONDITIONS
    if _is_inline_definition(context, clause):
        return Act.DEFINES
    if use.mood is Mood.EXISTS and use.is_restriction and not _is_hypothetical(context, use):
        return Act.AIMS if block is Block.THEOREM else Act.CITES
    if _only_seems_supposed(context, use, tree):
        return Act.AIMS if block is Block.THEOREM else Act.CITES
    if use.mood.supposes and not _USING.search(use.before):
        return Act.SUPPOSES
    if use.mood is Mood.CONCLUDE and not (block is Block.ASSUMPTION and _HAVING.search(use.before)):
        return Act.ASSERTS
    if block is Block.ASSUMPTION or _sets_the_scene(context, clause, tree):
        return Act.SUPPOSES
    if block is Block.THEOREM and use.mood is Mood.PLAIN:
        return Act.ASSERTS
    return Act.MENTIONS if block is Block.DEFINITION else Act.CITES


def _is_an_example(context: Context, tree: Expr, use: Use) -> bool:
    return not all(map(context.is_unknown, tree.names)) and tries_a_value(tree, use.lead, use.after)


def _only_seems_supposed(context: Context, use: Use, tree: Expr) -> bool:
    """As in "plugging in x < 1", and in a theorem's "the method finds a w with f(w) < 1"."""
    if context.block is Block.THEOREM:
        return use.mood in (Mood.CHOOSE, Mood.WHERE) and bool(_DELIVERING.search(use.lead))
    return use.mood is Mood.CHOOSE and tree.op != "in" and bool(_OPERATING.search(use.before))


def _is_inline_definition(context: Context, clause: Clause) -> bool:
    use = clause.use
    if clause.is_defining_sign:
        return True
    if _POSSESSED.search(use.before) and use.mood is Mood.CONCLUDE and use.after.strip(" .,"):
        return _is_new(context, clause.tree)  # "so that its divergence $B = ...$ is positive"
    if not named_by(clause.tree) or use.is_restriction or use.mood in (Mood.SUPPOSE, Mood.EXISTS):
        return False
    if use.mood.supposes and not _USING.search(use.before):
        return True
    if not _is_new(context, clause.tree):
        return False
    if context.block is Block.DEFINITION:
        return True
    if (apposition := _APPOSITION.search(use.before)) and not _NAMES_A_CLAIM.search(apposition[0]):
        return True  # "their mean $m = ...$"
    is_told = use.mood is Mood.PLAIN and bool(use.before.strip(" ,"))
    return is_told and context.block not in (Block.THEOREM, Block.PROOF)


def _sets_the_scene(context: Context, clause: Clause, tree: Expr) -> bool:
    """As "rewards satisfy $0 \\le r_t \\le R$" does, if nothing has been said of r before."""
    use = clause.use
    if use.mood is not Mood.PLAIN or not use.before.strip(" ,"):
        return False
    if context.block is Block.PROOF or _NAMES_A_CLAIM_AHEAD.search(use.before):
        return False
    if context.block is Block.THEOREM and not _APPOSITION.search(use.before):
        return False
    if context.block is None and _has_new_parameter(context, tree):
        return True
    own = subjects(tree)
    if not own or not all(is_name(e) and context.is_untouched(name_of(e)) for e in own):
        return False
    first = parts_of("and", tree)[0]
    is_range = first.op in ("in", "forall") or any(not side.free for side in first.args)
    return is_range and not (context.block is Block.THEOREM and use.is_restriction)


def _has_new_parameter(context: Context, tree: Expr) -> bool:
    """Nothing can be deduced of a new symbol, where the others have not been worked with."""
    if not all(context.is_unworked(each) for each in tree.names):
        return False
    return tree.op != "==" and not tree.names <= context.ever_written


def _is_hypothetical(context: Context, use: Use) -> bool:
    return context.block is Block.ASSUMPTION or is_hypothetical(use)


def _is_new(context: Context, tree: Expr | None) -> bool:
    """Whether the symbol on its left has no meaning yet."""
    left = named_by(tree)
    if left is None:
        return False
    name = name_of(left)
    facts = list(context.scope.facts_on(name))
    meaningful = [each for each in facts if each.defines or each.step is not None]
    if left.op == "member":  # x_0 may be given already
        is_stated = any(left in subtrees(each.formula) for each in context.goals)
        return not is_stated and not any(left in subtrees(each.formula) for each in meaningful)
    is_constrained = any(not _only_gives_a_type(each.formula) for each in facts)
    return name not in context.seen and not meaningful and not is_constrained


def _only_gives_a_type(fact: Expr) -> bool:
    return fact.op == "in" and fact.args[1].op in ("vectors", "matrices", "functions")


def _is_defined_by_directive(context: Context, tree: Expr | None) -> bool:
    if tree is None or tree.op != "==":
        return False
    facts = context.scope.facts_on(name_of(tree.args[0]))
    return any(each.defines and each.origin is Origin.DIRECTIVE for each in facts)
