"""The conditions, hypotheses and definitions of one sentence, as facts with their quantifiers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from symbound.elaborate.clauses import Act, Clause, named_by
from symbound.elaborate.cues import Mood
from symbound.elaborate.declaring import (
    for_all,
    indices_of,
    innermost,
    is_name,
    is_relation,
    name_of,
    parameters,
    subjects,
)
from symbound.elaborate.introducing import introduce_defined
from symbound.elaborate.moods import has_rival_conditions
from symbound.elaborate.scope import Fact, Introduction, Lifetime
from symbound.elaborate.setting import Setting
from symbound.judging.records import Origin
from symbound.language.operators import COMPARISONS
from symbound.language.trees import (
    EVERYTHING,
    HOLE,
    Apply,
    Bind,
    Expr,
    Variable,
    joined,
    parts_of,
    subtrees,
)
from symbound.paper.events import Block
from symbound.syntax.estimates import has_order
from symbound.syntax.latex.ranges import bound_over

_SINGLING_OUT = re.compile(
    r"\s*(?:holds )?(?:in|at|on|for|during|after|before|until) (?!all|every|each|any|§|round §)"
)
_FOR_A_WHILE = re.compile(
    r"\b(?:this (?:sub)?section|the moment|now|first|next|simplicity|case|example|instance)\b"
)
_ONE_LETTER = re.compile(r"\\?[A-Za-z]+")


def suppose(setting: Setting, clauses: Sequence[Clause]) -> list[Fact]:
    for clause in clauses:
        if clause.link and clause.act is Act.DEFINES and (name := _defined_by(clause.tree)):
            introduce_defined(setting, clause, name)
    stated = [(e, e.tree) for e in clauses if e.act.lays_down and e.tree and is_relation(e.tree)]
    pairs = [(clause, part) for clause, tree in stated for part in _parts(clause, tree)]
    return _Supposing(setting, [*pairs, *setting.described]).facts()


def _defined_by(tree: Expr | None) -> Expr | None:
    is_equation = tree is not None and tree.op == "==" and is_name(tree.args[0])
    return tree.args[0] if tree and is_equation else named_by(tree)


def _parts(clause: Clause, tree: Expr) -> list[Expr]:
    """Of `a := b = c`, only the first link is a definition."""
    parts = parts_of("and", tree)
    if clause.act is not Act.DEFINES:
        return parts
    name = named_by(tree)
    own = set(parameters(name)) if name else set()
    ranges = [e for e in parts[1:] if e.op != "==" and not own.isdisjoint(subjects(e))]
    clause.conditions += ranges  # as in `g(x) = 1/x, x > 0`
    links = (e for n, e in enumerate(parts) if not n or e.args[:1] != parts[n - 1].args[1:])
    return [each for each in links if each not in ranges]


class _Supposing:
    def __init__(self, setting: Setting, pairs: Sequence[tuple[Clause, Expr]]) -> None:
        self._setting, self._context, self._pairs = setting, setting.context, pairs
        self._conditions = [tree for clause, tree in pairs if self._is_condition(clause)]
        self._ranges = [t for e, t in pairs if e.use.mood is Mood.FOR and t.op == "in"]
        if has_rival_conditions(setting.uses) or self._is_ranged_twice():
            setting.conditions.blur()
            self._pairs = [each for each in pairs if not self._is_condition(each[0])]
            self._conditions = []

    def _is_condition(self, clause: Clause) -> bool:
        is_local = self._setting.lifetime_of(clause) is self._setting.conditions
        return is_local and clause.use.mood.is_condition

    def _is_ranged_twice(self) -> bool:
        """As in "for x > 0 we have A, and for x < 0 we have B"."""
        quantifiers = (e for e in self._setting.inline.values() if e.use.mood is Mood.FOR)
        ranges = {each.tree for each in quantifiers if each.tree and "for " in each.use.before}
        letters = [subject for each in ranges for subject in subjects(each)]
        return len(set(letters)) < len(letters)

    def facts(self) -> list[Fact]:
        found = []
        for clause, tree in self._pairs:
            if has_order(tree):
                self._setting.not_understood(clause)
            elif fact := self._fact(clause, tree):
                self._introduce_parameters(fact)
                found.append(self._context.scope.add(fact))
        return found

    def _introduce_parameters(self, fact: Fact) -> None:
        """The G of `\\|g\\| \\le G` is any such bound, if the paper has never spoken of it."""
        formula = innermost(fact.formula)
        if fact.defines or len(formula.args) < 2:
            return
        said_of = formula if formula.op == "is" else formula.args[-1]
        for each in said_of.free & fact.formula.free:
            if HOLE not in each.name and each.name not in self._context.ever_written:
                lifetime = fact.lifetime
                self._context.scope.add(
                    Introduction(
                        lifetime=lifetime, name=each.name, described_for=lifetime, hides=False
                    )
                )

    def _fact(self, clause: Clause, tree: Expr) -> Fact | None:
        setting = self._setting
        lifetime = setting.lifetime_of(clause)
        if tree.op == "related":
            setting.not_understood(clause)
            return None
        if lifetime is setting.conditions:
            return self._made(clause, lifetime, self._as_condition(clause, tree))
        if clause.use.mood is Mood.SUPPOSE:
            self._end_rival_cases(tree)
        letters = [each for each in setting.quantified if each in tree.free]
        if clause.act is Act.DEFINES and tree.op == "==":
            return self._definition(clause, tree, letters)
        letters += self._letters_of_notation(clause, tree, letters)
        if letters and any(map(self._depends_on_quantifier, tree.free)):
            return self._made(clause, setting.conditions, tree)
        formula = self._quantified(clause, self._for_all_members(tree), letters)
        return self._made(clause, lifetime, formula) if formula else None

    def _letters_of_notation(
        self, clause: Clause, tree: Expr, quantified: list[Variable]
    ) -> list[Variable]:
        """ "Define $\\|u\\|_A = \\dots$" speaks of every u."""
        if clause.use.mood is not Mood.DEFINE or tree.op != "==":
            return []
        notation, meaning = tree.args
        if (notation.op, len(notation.args)) not in (("norm", 2), ("inner", 3)):
            return []
        *points, kind = notation.args
        letters = [e for e in points if isinstance(e, Variable) and e in meaning.free]
        is_new = kind.free and all(self._context.is_unworked(each.name) for each in letters)
        return [e for e in letters if e not in quantified] if is_new and letters == points else []

    def _as_condition(self, clause: Clause, tree: Expr) -> Expr:
        """In "if A for all t, then B", the quantifier belongs to A."""
        setting, tree = self._setting, self._for_all_members(tree)
        if clause.use.mood is not Mood.IF:
            return tree
        later = dropwhile(
            lambda use: use.item <= clause.use.item or use.mood is Mood.IF, setting.uses
        )
        trailing = takewhile(lambda use: use.mood is Mood.FOR and "," not in use.before, later)
        trees = [
            setting.inline[e.item].tree
            for e in trailing
            if "then" not in e.before and e.item in setting.inline
        ]
        named = {subject for each in trees if each for subject in subjects(each)}
        letters = [each for each in setting.quantified if each in named & tree.free]
        ranges = [each for each in trees if each and is_relation(each) and each.free & {*letters}]
        return _under(letters, ranges, tree)

    def _made(self, clause: Clause, lifetime: Lifetime, formula: Expr, defines: str = "") -> Fact:
        sign = clause.link.sign if clause.link else clause.nodes[0]
        return Fact(
            lifetime=lifetime,
            formula=formula,
            origin=Origin.PROSE,
            place=self._context.sources.place(sign.position),
            defines=defines,
            is_provisional=bool(_FOR_A_WHILE.search(clause.use.lead)),
            singles_out=bool(_SINGLING_OUT.match(clause.use.after)),
            only_describes=self._only_describes(clause, lifetime, formula),
        )

    def _only_describes(self, clause: Clause, lifetime: Lifetime, formula: Expr) -> bool:
        """As a case does, a number for a symbol, or a bound that is not laid down."""
        is_stating = self._context.block in (Block.THEOREM, Block.ASSUMPTION, Block.DEFINITION)
        if is_stating or formula.op not in COMPARISONS:
            return False
        if formula.op == "==":
            name, value = formula.args
            is_a_start = name.op == "member" and not name.args[-1].free
            return not value.free and not is_a_start
        return lifetime.is_case or clause.use.mood not in (Mood.LET, Mood.FOR, Mood.SUPPOSE)

    def _definition(self, clause: Clause, tree: Expr, letters: list[Variable]) -> Fact | None:
        setting, lifetimes = self._setting, self._context.lifetimes
        name, meaning = tree.args
        if name in subtrees(meaning):
            return None  # an assignment
        defines = name_of(name) if is_name(name) or not name.free else ""
        own = parameters(name) if defines else [each for each in letters if each in name.free]
        is_of_one_case = setting.has_condition_in_words and not own and not letters
        if is_of_one_case or not set(letters) <= set(own):  # "for x > 0, let y = 2x"
            return self._made(clause, setting.conditions, tree, defines)
        general = (e for e in own if e in meaning.free and self._is_general(clause, name, e))
        letters = list(dict.fromkeys((*letters, *general)))
        lifetime = setting.lifetime_of(clause)
        is_notation = bool(letters) or not _ONE_LETTER.fullmatch(defines)
        is_its_only_meaning = clause.is_defining_sign and self._context.formulas.is_said_once(
            defines
        )
        if lifetime is lifetimes.section and defines and (is_notation or is_its_only_meaning):
            is_reused = self._context.formulas.is_reused(defines)
            lifetime = lifetimes.two_sections if is_reused else lifetimes.chapter
        formula = self._quantified(clause, tree, letters, defines)
        if formula is None:
            return None
        is_circular = formula.op == "implies" and defines in formula.args[0].names
        fact = self._made(clause, lifetime, formula, "" if is_circular else defines)
        fact.is_notation = bool(fact.defines) and is_notation
        supposes_nothing = all(each.mood in (Mood.DEFINE, Mood.WHERE) for each in setting.uses)
        is_plain = supposes_nothing and clause.use.mood is Mood.DEFINE
        fact.only_names = bool(fact.defines) and is_plain and lifetime is setting.own_case
        return fact

    def _quantified(
        self, clause: Clause, tree: Expr, letters: list[Variable], defines: str = ""
    ) -> Expr | None:
        """A quantifier takes the conditions on its letter, and an "if" holds for the sentence."""
        setting = self._setting
        is_guarded = bool(letters) or any(each.mood is Mood.IF for each in setting.uses)
        if (is_guarded or setting.has_condition_in_words) and not setting.conditions.is_clear:
            setting.not_understood(clause)
            return None
        conditions = [
            each
            for each in self._conditions
            if not each.free.isdisjoint(letters) or each.free.isdisjoint(setting.quantified)
        ]
        if clause.use.mood is Mood.WHERE and clause.act is Act.SUPPOSES:
            conditions = [e for e in conditions if e not in self._ranges or e.free & tree.free]
        beside = [*(e for each in clause.conditions for e in subjects(each)), *clause.quantified]
        more = (
            e for e in beside if isinstance(e, Variable) and e in tree.free and e.name != defines
        )
        letters = list(dict.fromkeys((*letters, *more)))
        return _under(letters, [*conditions, *clause.conditions], tree)

    def _for_all_members(self, tree: Expr) -> Expr:
        """After "the $x_t$" or "$x_1, \\dots, x_T$", what is said of `x_t` is said of each."""
        setting = self._setting
        for letter, families in indices_of(tree).items():
            listed = [each for each in families if each in setting.families]
            if listed and self._is_any_index(letter) and not self._singles_out(listed[0]):
                domain = setting.families[listed[0]]
                if domain is None or (_is_plain_index(tree, letter) and letter not in domain.free):
                    tree = Bind("forall", letter, domain or EVERYTHING, tree)
        return tree

    def _is_any_index(self, letter: Variable) -> bool:
        if letter in self._setting.quantified or letter.name.isupper():
            return False
        introduction = self._context.scope.introduction(letter.name)
        is_ranged = any(letter in each.free for each in self._conditions)
        return not is_ranged and (introduction is None or introduction.is_generic)

    def _singles_out(self, family: Expr) -> bool:
        """As `\\Delta_1 = 0` does, beside `\\Delta_i > 0`."""
        parts = subtrees(*(tree for _, tree in self._pairs))
        return any(each.op == "member" and each.free == {family} for each in parts)

    def _depends_on_quantifier(self, letter: Variable) -> bool:
        """As the y of "for x > 0, let y be such that y > x" does."""
        setting = self._setting
        is_own = letter.name in setting.introduced and letter not in setting.quantified
        if not is_own or HOLE in letter.name:
            return False
        first = next((n for n, e in enumerate(setting.uses) if e.mood is Mood.FOR), 0)
        later = setting.uses[first:]
        if not any(each.mood in (Mood.LET, Mood.EXISTS, Mood.CHOOSE) for each in later):
            return False
        inner = (each for each in later if ", for some" not in each.before)
        named = (e for e in inner if e.mood is not Mood.FOR and not e.is_restriction)
        trees = (setting.inline[each.item].tree for each in named if each.item in setting.inline)
        return any(letter in subjects(each) for each in trees if each)

    def _is_general(self, clause: Clause, name: Expr, letter: Variable) -> bool:
        """`\\psi(u) = u^2` holds for every u, but `w_T = \\dots` may hold for the horizon alone."""
        if (clause.is_defining_sign or clause.use.mood is Mood.DEFINE) and name.op != "member":
            return True
        introduction = self._context.scope.introduction(letter.name)
        if introduction and introduction.describes and not introduction.is_generic:
            return False
        return not (name.op == "member" and letter.name.isupper())

    def _end_rival_cases(self, tree: Expr) -> None:
        """ "Suppose x > 1" ends "suppose x < 1"."""
        lifetimes, own = self._context.lifetimes, self._setting.own_case
        earlier = [each for each in lifetimes.part.cases if each is not own]
        for place, case in enumerate(earlier):
            facts = (e for e in case.entries if isinstance(e, Fact) and e.step is None)
            if any(each.formula.names == tree.names and not each.defines for each in facts):
                lifetimes.part.cases[:] = earlier
                lifetimes.end_cases(place)
                lifetimes.part.cases += [own] if own else []
                return


def _is_plain_index(tree: Expr, letter: Variable) -> bool:
    """`x_{t+1} \\le x_t` says nothing of the last of a list."""
    members = (each for each in subtrees(tree) if each.op == "member")
    return all(e == letter for each in members for e in each.args[1:] if letter in e.free)


def _under(letters: list[Variable], conditions: list[Expr], tree: Expr) -> Expr:
    conditions = list(dict.fromkeys(e for each in conditions for e in parts_of("and", each)))
    if letters and (bound := bound_over("forall", letters, conditions, tree)):
        return bound
    return for_all(
        letters, Apply("implies", joined("and", conditions), tree) if conditions else tree
    )
