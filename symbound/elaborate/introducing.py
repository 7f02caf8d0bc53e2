"""The symbols that a sentence introduces, with their types and what its words say of them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symbound.elaborate.clauses import Act, Clause, named_by
from symbound.elaborate.cues import Mood
from symbound.elaborate.declaring import (
    innermost,
    is_relation,
    is_whole_symbol,
    name_of,
    parameters,
    subjects,
    type_of_symbol,
)
from symbound.elaborate.descriptions import Description, descriptions_in
from symbound.elaborate.kinds import type_now, type_told
from symbound.elaborate.moods import is_hypothetical
from symbound.elaborate.scope import Introduction
from symbound.elaborate.setting import Setting
from symbound.elaborate.traits import (
    Subject,
    as_set,
    facts_of,
    is_random,
    joint_facts,
)
from symbound.language.trees import Apply, Expr, Label, Variable, parts_of, subtrees
from symbound.language.types import INTEGER, NUMBER, REAL, Kind, Type
from symbound.paper.events import Block

_AFRESH = (Mood.LET, Mood.FOR, Mood.DEFINE, Mood.EXISTS)
_RUNNING = frozenset("ijkstuvwxyz")  # more likely an argument or an index than a parameter
_CONVEX = ("convex", "strongly convex")
_QUANTIFYING = re.compile(r"\b(?:all|any|every|each|arbitrary|fixed|and)\b|^\W*$")
_BARE_LET = re.compile(r"(?:let|fix|consider|denote by|write|exists?|some|given|and|,)\s*$")
_GENERIC = re.compile(r"\b(?:in|at|on|of|after) (?:round|iteration|step|time|expert|arm) $")
_DRAWING = re.compile(r"\b(?:draws?|samples?|drawing|sampling) (?:an? \w+ )?$")
_BY_CHANCE = (
    r"(?:(?:stopping|hitting) time|estimat(?:or|e)|statistic|(?:stochastic|noisy) (?:sub)?gradient"
    r"|(?:sample|empirical) (?:mean|average|variance|median)"
    r"|their (?:average|sum|product|maximum|minimum|median|mean))s?"
)
_BY_CHANCE_BEFORE = re.compile(rf"\b(?:an?|the|its|our) (?:[\w-]+ ){{0,2}}{_BY_CHANCE} $")
_BY_CHANCE_AFTER = re.compile(rf" (?:be|is|are|denotes?) (?:[\w-]+ ){{0,3}}{_BY_CHANCE}\b")
_VARYING = re.compile(r"valued|estimat(or|e)\b|statistic\b|integrable|measurable")
_FIXING = re.compile(r"\bfix(?:ed)? (?:\w+ ){0,3}$")
_CHANGING = re.compile(
    r"\bwe (?:now )?(?:replace|rescale|redefine|double|halve|increase|decrease) $"
)
_DRAWN_FROM = re.compile(r"\s*(?:$|,|(?:uniformly|from|at random|according|with|and)\b)")
_ASIDE_ON_IT = re.compile(r"\W*(?:which|and|that) (?:is|are|has|lies)\b")
_RESTRICTED_NEXT = re.compile(r"\s*(?:satisf\w+|obeys?|such that|with)\s*")


def introduce(setting: Setting) -> None:
    """Before the displays are read, since they are read with the types that this declares."""
    trees = {item: clause.tree for item, clause in setting.inline.items()}
    names = frozenset().union(*(each.names for each in trees.values() if each))
    setting.unclear_before = set(filter(setting.context.scope.is_unclear, names))
    descriptions = descriptions_in(setting.uses, trees)
    for description in descriptions.values():
        setting.consumed |= description.arguments
        _bind_asides(setting, description)
    for item, description in descriptions.items():
        if item == description.items[0] and item not in setting.consumed:
            _Introducing(setting, description).run()
    defined = (named_by(each.tree) for each in setting.inline.values() if each.act is Act.DEFINES)
    setting.context.mention(setting.mentioned.difference(name_of(e) for e in defined if e))


def introduce_defined(setting: Setting, clause: Clause, name: Expr) -> None:
    """The symbol that a display defines."""
    _Introducing(setting, Description()).symbol(clause, name)


def _bind_asides(setting: Setting, description: Description) -> None:
    """ "Let $u_i$, $i \\in S$, be reals" and "minimising $f(s)$ over $s \\in C$" fix no i or s."""
    extrema = (each for each in description.traits if each.name in ("least", "most"))
    bound = [place for each in extrema for place in each.arguments[1:]]
    indices = {
        letter
        for item in description.items
        if (tree := setting.inline[item].tree) is not None and tree.op == "member"
        for letter in tree.free
    }
    for item, clause in setting.inline.items():
        tree = clause.tree
        if tree is None or tree.op != "in":
            continue
        if item in description.asides and tree.args[0] in indices:
            clause.act, clause.use = Act.CONDITIONS, clause.use.as_quantifier()
        elif tree in bound and item not in description.items:
            setting.consumed.add(item)


class _Introducing:
    def __init__(self, setting: Setting, description: Description) -> None:
        self._setting, self._description = setting, description
        self._context, self._scope = setting.context, setting.context.scope

    def run(self) -> None:
        clauses = [self._setting.inline[each] for each in self._description.items]
        if all(each.act is Act.DEFINES and not each.use.hedge for each in clauses):
            self._description.is_understood = True  # its formula says all that there is to say
        members: list[Subject] = []
        is_claimed = False
        for clause in clauses:
            own = self._subjects(clause)
            is_claimed |= self._is_claimed(clause, own)
            for each in own:
                members.append(self._subject(clause, each, len(members), is_claimed=is_claimed))
            if own and not self._description.is_understood:
                self._setting.not_understood(clause, own)
            elif self._description.is_determined and clause.act is not Act.DEFINES:
                self._setting.mention(map(name_of, own))
        if members:
            own = [each.expr for each in members]
            self._note(clauses[-1], own, joint_facts(members, self._description), is_claimed)

    def _subjects(self, clause: Clause) -> list[Expr]:
        use, tree = clause.use, clause.tree
        if (changed := self._reassigned(clause)) is not None:
            self._setting.forget(changed)
            return []
        if self._description.may_be_renamed and isinstance(tree, Variable):
            self._setting.forget(tree.name)
        is_hedged = bool(use.hedge) if is_relation(tree) else use.is_hedged_early
        if tree is None or is_hedged or self._context.block is Block.EXHIBIT:
            self._setting.not_understood(clause)
            return []
        if is_relation(tree):
            return self._subjects_of_relation(clause, tree)
        own = subjects(tree) or ([tree] if self._description.traits else [])
        if own and use.mood is not Mood.GOAL and self._is_presented(clause):
            return own
        is_harmless = self._description.is_in_passing or _RESTRICTED_NEXT.fullmatch(use.after)
        if not (self._description.is_understood and is_harmless):
            self._setting.not_understood(clause)
        return []

    def _reassigned(self, clause: Clause) -> str | None:
        tree = clause.tree
        if tree is None or self._context.block is Block.EXHIBIT:
            return None
        if tree.op == "related" and tree.args[0] == Label("\\gets"):
            return name_of(tree.args[1])
        is_changed = isinstance(tree, Variable) and _CHANGING.search(clause.use.before)
        return name_of(tree) if is_changed and not clause.use.after.startswith(" in ") else None

    def _subjects_of_relation(self, clause: Clause, tree: Expr) -> list[Expr]:
        if clause.act is Act.DEFINES:
            return [parts_of("and", tree)[0].args[0]]
        if not clause.act.lays_down:
            return []
        own = subjects(tree)
        if self._description.is_plural and self._description.type == INTEGER:
            sides = (side for each in parts_of("and", tree) for side in each.args)
            own += [each for each in sides if self._is_new_letter(each) and each not in own]
        return own

    def _is_new_letter(self, expr: Expr) -> bool:
        return isinstance(expr, Variable) and self._context.is_unknown(expr.name)

    def _is_presented(self, clause: Clause) -> bool:
        use = clause.use
        if self._description.says_something or self._is_quantified(clause):
            return True
        is_let = use.mood in (Mood.LET, Mood.DEFINE, Mood.EXISTS) and not use.is_restriction
        return is_let and bool(_BARE_LET.search(use.before))

    def _is_quantified(self, clause: Clause) -> bool:
        if clause.use.mood is not Mood.FOR:
            return False
        is_typed = self._description.type == INTEGER and self._description.is_plural
        return is_relation(clause.tree) or is_typed or bool(_QUANTIFYING.search(clause.use.before))

    def _is_claimed(self, clause: Clause, own: Sequence[Expr]) -> bool:
        """ "Hence f is convex" has to be proved, where "let f be convex" has not."""
        mood, block = clause.use.mood, self._context.block
        if mood is Mood.EXISTS and block is Block.THEOREM:
            return not is_hypothetical(clause.use)
        if clause.act is Act.DEFINES and _ASIDE_ON_IT.match(clause.use.after):
            return True
        if mood.supposes or block is Block.ASSUMPTION:
            return False
        is_said = any(each.is_predicate for each in self._description.traits)
        if is_said and (mood is not Mood.PLAIN or block in (Block.THEOREM, Block.PROOF)):
            return True
        return not all(name and self._context.is_unworked(name) for name in map(name_of, own))

    def _subject(self, clause: Clause, expr: Expr, position: int, *, is_claimed: bool) -> Subject:
        assert clause.tree is not None
        is_named = clause.act is Act.DEFINES or self._description.is_introduction
        if name_of(expr) and (expr.op != "call" or is_named):
            self.symbol(clause, expr, is_claimed=is_claimed)
        if clause.act is Act.DEFINES and expr.op == "call":
            self._restrict_definition(clause, expr)
        type_ = type_now(self._context, self._description, clause, expr)
        if self._is_random(clause):
            type_ = (type_ or REAL).random()
        constrained, convex = self._context.constrained, self._convex_functions()
        subject = Subject(
            expr, clause.tree, type_, self._domain_of, None, position, constrained, convex
        )
        self._note(clause, [expr], facts_of(subject, self._description), is_claimed)
        if isinstance(expr, Variable) and self._is_quantified(clause):
            self._setting.quantified.append(expr)
        if expr.op == "member" and (subject.listing or self._names_family(clause)):
            listing = subject.listing
            self._setting.families[expr.args[0]] = listing.domain if listing else None
        return subject

    def _restrict_definition(self, clause: Clause, name: Expr) -> None:
        """To the set in "define $f(x) = x$ on $[0, 1]$"."""
        for trait in (each for each in self._description.traits if each.name == "on"):
            if (domain := trait.arguments[0]) is not None:
                point = name.args[1] if len(name.args) == 2 else Apply("tuple", *name.args[1:])
                clause.conditions.append(Apply("in", point, as_set(domain)))

    def _names_family(self, clause: Clause) -> bool:
        """ "The losses $\\ell_t$", and not "the vectors $x_t$ and $u$"."""
        assert clause.tree is not None
        is_alone = len(self._description.items) == len(subjects(clause.tree)) == 1
        return is_alone and (
            self._description.is_plural or clause.use.before.endswith(("each ", "all "))
        )

    def _note(
        self, clause: Clause, own: Sequence[Expr], facts: Sequence[Expr | None], is_claimed: bool
    ) -> None:
        kept = self._setting.claimed if is_claimed else self._setting.described
        kept += [(clause, each) for each in facts if each is not None]
        if None in facts and clause.act is not Act.DEFINES:
            self._setting.not_understood(clause, own)

    def _convex_functions(self) -> set[str]:
        objectives = (each.arguments[0] for each in self._description.traits if each.name == "best")
        known = (e.formula for f in objectives if f for e in self._scope.facts_on(name_of(f)))
        said = (each for _, each in self._setting.described)
        properties = (each.args for each in (*known, *said) if each.op == "is")
        return {name_of(e[1]) for e in properties if repr(e[0]).removesuffix(" on") in _CONVEX}

    def _domain_of(self, function: Expr) -> Expr | None:
        known = (each.formula for each in self._scope.facts_on(name_of(function)))
        said = (each.tree for each in self._setting.inline.values() if each.tree)
        for formula in (*said, *known):
            for part in subtrees(formula):
                match part:
                    case Apply("in", (name, Apply("functions", (domain, _)))):
                        if name_of(name) == name_of(function):
                            return domain
        return None

    def symbol(self, clause: Clause, subject: Expr, *, is_claimed: bool = False) -> None:
        setting, use, name = self._setting, clause.use, name_of(subject)
        is_new = use.mood not in (Mood.REASON, Mood.CONCLUDE) and self._context.is_unknown(name)
        is_afresh = self._is_afresh(clause) and not (is_claimed and use.mood is not Mood.EXISTS)
        is_renamed = self._is_whole(clause, subject) and (is_afresh or clause.act is Act.DEFINES)
        is_renamed |= is_afresh and self._is_from_ended_section(subject)
        hides = name not in setting.introduced and (is_new or is_renamed)
        if hides:
            setting.introduced.add(name)
            self._context.latest.append(name)
        if not is_afresh and clause.act is not Act.DEFINES and name in setting.unclear_before:
            setting.mentioned.add(name)  # a range does not undo what was said
        is_witness = self._is_witness(clause)
        if is_witness:
            setting.witnesses.add(name)
        lifetime, lifetimes = setting.lifetime_of(clause), self._context.lifetimes
        is_valued = use.mood is Mood.FOR and clause.tree is not None and clause.tree.op == "=="
        type_ = self._declared_type(clause, subject, hides=hides)
        is_family = subject.op == "member" or (type_ is not None and type_.kind is Kind.FUNCTION)
        introduction = Introduction(
            lifetime=lifetimes.chapter if lifetime is lifetimes.section else lifetime,
            name=name,
            type=type_,
            described_for=lifetime if hides and self._is_described(clause) else None,
            may_be_negative=self._may_be_negative(clause),
            is_choice=(is_valued or not is_afresh) and not is_new,
            is_witness=is_witness,
            is_generic=bool(_GENERIC.search(use.before)) and self._description.is_understood,
            is_random=self._is_random(clause) or _is_drawn(clause),
            is_fixed=self._is_fixed(clause, subject),
            section=lifetimes.section,
            hides=hides,
        )
        is_any_such = hides and is_family and clause.act is not Act.DEFINES and not is_witness
        is_any_such |= hides and not is_witness and self._is_parameter(clause, subject, type_)
        notations = self._scope.notations_for(name) if is_any_such else []
        self._scope.add(introduction)
        self._scope.renew(notations, introduction.lifetime)

    def _is_parameter(self, clause: Clause, subject: Expr, type_: Type | None) -> bool:
        """A theorem's "let $\\eta > 0$" is about what was defined with that letter."""
        is_laid_down = self._context.block is Block.THEOREM or clause.use.before.endswith(
            "and let "
        )
        if not is_laid_down or not isinstance(subject, Variable) or subject.name in _RUNNING:
            return False
        types = (type_, self._scope.get(subject.name))
        had_a_value = any(each.defines for each in self._scope.facts_on(subject.name))
        return not had_a_value and all(each is None or each.kind is Kind.REAL for each in types)

    def _is_random(self, clause: Clause) -> bool:
        """Not so the n of "a random $n$-bit string", or of "$X_n$, $n = 1, 2, \\dots$ are iid"."""
        tree, description = clause.tree, self._description
        is_range = tree is not None and tree.op == "in" and tree.args[1].op == "range"
        is_index = is_range and description.is_plural and len(description.items) == 1
        is_index = is_index and tree is not None and isinstance(tree.args[0], Variable)
        return is_random(description) and not (is_index or clause.use.after.startswith("-"))

    def _is_from_ended_section(self, subject: Expr) -> bool:
        """Then "let $p_t \\in [0, 1]$" starts a new sequence, and does not add to the old one."""
        latest = next(self._scope.declarations(name_of(subject)), None)
        is_ended = latest is not None and latest.section is not None and not latest.section.is_open
        return is_ended and bool(parameters(subject))

    def _is_witness(self, clause: Clause) -> bool:
        """What is only supposed to exist may as well be arbitrary."""
        use = clause.use
        if use.mood is not Mood.EXISTS or self._setting.is_induction or use.is_restriction:
            return False
        return self._context.block is not Block.THEOREM or not is_hypothetical(use)

    def _is_fixed(self, clause: Clause, subject: Expr) -> bool:
        told = type_told(self._context, self._description, clause, subject)
        if clause.act is Act.DEFINES or is_random(self._description):
            return False
        if (told is not None and told.is_random) or _is_drawn(clause):
            return False
        if _VARYING.search(clause.use.after):
            return False
        if told is None or not told.is_number:
            return bool(_FIXING.search(clause.use.before))
        is_small_letter = isinstance(subject, Variable) and not subject.name[0].isupper()
        return self._description.type is not None or (is_small_letter and told == NUMBER)

    def _adds_a_bound(self, clause: Clause) -> bool:
        """As the end of "let y > 0 and x < 5" does, if x is there already."""
        is_bound = clause.tree is not None and clause.tree.op in ("<", "<=")
        return is_bound and clause.use.mood is Mood.LET and clause.use.before.strip() == "and"

    def _is_afresh(self, clause: Clause) -> bool:
        use = clause.use
        if _GENERIC.search(use.before) and not is_relation(clause.tree):
            return False
        if self._adds_a_bound(clause):
            return False
        if use.mood in _AFRESH and not use.is_restriction:
            return use.mood is not Mood.FOR or self._is_quantified(clause)
        if use.mood in (Mood.REASON, Mood.CONCLUDE, Mood.IF):
            return False
        is_supposed = use.mood is Mood.SUPPOSE and self._description.says_something
        return self._description.is_introduction and not (
            is_supposed and self._description.has_noun
        )

    def _is_whole(self, clause: Clause, subject: Expr) -> bool:
        """Whether it stands for the symbol, or an earlier definition may cover this member."""
        assert clause.tree is not None
        is_listed = any(each.op == "list" for each in clause.tree.args)
        if is_whole_symbol(subject, clause.tree) or (clause.tree.op == "tuple" and is_listed):
            return True
        if clause.act is not Act.DEFINES:
            return False
        earlier = (each for each in self._scope.facts_on(name_of(subject)) if each.defines)
        lefts = (innermost(each.formula).args[0] for each in earlier)
        return any(each == subject or (parameters(each) and parameters(subject)) for each in lefts)

    def _declared_type(self, clause: Clause, subject: Expr, *, hides: bool) -> Type | None:
        value = type_told(self._context, self._description, clause, subject)
        if value is None or (subject.op == "call" and value.kind is not Kind.FUNCTION):
            return None
        if value == INTEGER and subject.op == "member" and not subject.args[-1].free:
            return None  # that a_1 is whole says nothing of a_2
        if value == NUMBER and not hides and name_of(subject) in self._scope:
            return None
        return type_of_symbol(subject, value)

    def _is_described(self, clause: Clause) -> bool:
        description = self._description
        if not description.is_understood:
            return False
        is_ranged = is_relation(clause.tree) or self._is_quantified(clause)
        return is_ranged or description.type is not None or bool(description.traits)

    def _may_be_negative(self, clause: Clause) -> bool:
        told = self._description.type
        if told is not None and told.random(False) == REAL:
            return True
        return clause.tree is not None and any(each.op == "reals" for each in clause.tree.args)


def _is_drawn(clause: Clause) -> bool:
    """Not so the n of "draw $n$ samples"."""
    before, after = clause.use.before, clause.use.after
    if _BY_CHANCE_BEFORE.search(before) or _BY_CHANCE_AFTER.match(after):
        return clause.act is not Act.DEFINES  # or else its formula shows whether it is
    return bool(_DRAWING.search(before) and _DRAWN_FROM.match(after))
