"""What tells a slip from a step that rests on a fact which was not read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from symbound.judging.records import UNREAD_SUPPOSITION, Obligation
from symbound.kernel.typed.logic import is_declaration
from symbound.language.trees import HOLE, ONE, ZERO, Expr, Variable, head_of, subtrees
from symbound.language.types import Kind
from symbound.models.blueprint import Blueprint, conjuncts, core_of
from symbound.models.edits import Edit, Slip

_COMMON_IN_BOUNDS = (Slip.CONSTANT, Slip.COEFFICIENT, Slip.INDEX, Slip.EXPONENT, Slip.OPERATOR)
_MOST_WANTED = 3
_BOUNDS = ("<", "<=", ">", ">=", "prec", "preceq", "subset")
# Words that limit where an equation holds, and do not change what its sign means.
_MILD_HEDGE = re.compile(r"qualified by '(?:say|for some|w\.[hp]|with (?:\w+ )?probability)")
_WORD = re.compile(r"\{[A-Za-z]{2,}\}|^[A-Za-z]{2,}|\\m(?:ax|in)")
_DETERMINING = ("==", "is", "distributed")


class Evidence:
    def __init__(self, obligation: Obligation, blueprint: Blueprint) -> None:
        self._obligation, self._blueprint, self._claim = obligation, blueprint, obligation.claim
        free = self._claim.free.union(*(each.free for each in blueprint.premises))
        self.symbols = [each for each in blueprint.symbols if each in free]  # the claim's first

    @cached_property
    def unknown(self) -> frozenset[str]:
        """The symbols of which the author may know more than the premises say."""
        obligation, blueprint = self._obligation, self._blueprint
        symbols = frozenset(self.symbols)
        if obligation.is_complete:
            return frozenset(_namesakes(symbols) | _named_by_words(symbols, blueprint))
        introduced = obligation.described.union(*map(_introduced_by, obligation.hypotheses))
        introduced |= {each.name for each in blueprint.counts if each.type.is_number}
        names = {each.name for each in symbols}
        found = (names - introduced) | (names if obligation.doubt else names & obligation.unclear)
        found |= _namesakes(symbols) | _doubtfully_random(symbols, blueprint)
        found |= _undefined_sides(obligation) | redefined(obligation)
        return frozenset(found | _newly_bounded(self._claim, blueprint.premises))

    @property
    def is_all_known(self) -> bool:
        return not self.unknown

    @cached_property
    def needs(self) -> tuple[Expr, ...]:
        quantities = lacking(self._claim, self._blueprint.premises)
        return tuple(each for each in quantities if each.names & self.unknown)

    @property
    def wanted(self) -> tuple[Expr, ...]:
        """What the step most likely lacks a fact about: what its two sides do not share."""
        claim = self._claim
        sides = [{*subtrees(each)} for each in claim.args]
        names = [e for e in subtrees(claim) if e.free <= claim.free and _is_quantity(e)]
        lonely = [each for each in names if sum(each in side for side in sides) == 1]
        found = self.needs or [e for e in lonely or names if e.names & self.unknown] or lonely
        outermost = (e for e in found if not any(e in subtrees(*other.args) for other in found))
        return tuple(outermost)[:_MOST_WANTED]

    @cached_property
    def may_be_a_slip(self) -> bool:
        """An equation with a name for one side may define it, or recall what it stands for."""
        claim, doubt = self._claim, self._obligation.doubt
        is_asserted = doubt in ("", UNREAD_SUPPOSITION)
        if claim.op != "==":
            return is_asserted and claim.op in _BOUNDS
        if not (is_asserted or _MILD_HEDGE.search(doubt)):
            return False
        lonely = _newly_bounded(claim, self._blueprint.premises)
        heads = (head_of(side) for side in claim.args if side.op != "divergence")
        is_new = any(head and head.name in lonely for head in heads)
        return not (is_new or _undefined_sides(self._obligation))

    def speaks_for_slip(self, edit: Edit) -> bool:
        """Whether the edit, if it works, is better explained by a slip than by an unread fact."""
        claim = self._claim
        lost = _occurrences(claim).keys() - _occurrences(edit.applied(claim)).keys()
        is_dropped = not _values_in(edit.applied(claim)) >= _values_in(claim)
        if edit.slip is Slip.TERM or (edit.slip is Slip.FACTOR and (lost or is_dropped)):
            return False  # the term may be known to vanish, and the factor to be 1
        if edit.slip is Slip.EXPONENT and edit.new == ZERO:
            return False  # which drops a factor too
        if edit.slip is Slip.FACTOR and not self.unknown.isdisjoint(edit.new.names - claim.names):
            return False
        if edit.slip is Slip.EXCHANGE and edit.old.op == "mul":  # they may be known to commute
            return claim.op == "==" and _undoes_a_reversal(claim, edit)
        if edit.slip in (Slip.LETTER, Slip.INDEX) and lost:
            # Two letters may be known to be equal, but hardly an index and a horizon.
            stems = {each.partition("_")[0] for each in edit.new.names}
            is_variant = any(each.partition("_")[0] in stems for each in lost)  # d_G, for d
            is_stray = lost <= self._obligation.strangers and not is_variant
            return claim.op == "==" and (is_stray or edit.parent(claim).op == "range")
        if edit.slip is Slip.RELATION:
            return claim.args[0].names == claim.args[1].names
        if edit.slip is Slip.DIRECTION and ZERO in claim.args:
            return False  # this is how a quantity is shown to vanish
        if edit.slip is Slip.DIRECTION and any(each.op == "variable" for each in claim.args):
            return False  # a letter alone may be the label of a term
        if edit.parent(claim).op == "range" and {edit.old, edit.new} == {ZERO, ONE}:
            return False  # a term with the index 0 is often agreed to vanish
        if self.needs and claim.op != "==":
            return edit.slip is Slip.DIRECTION
        if claim.op == "==" or edit.slip is Slip.DIRECTION or self.unknown.isdisjoint(claim.names):
            return True
        # Almost any inequality can be loosened until it holds.
        if edit.slip in _COMMON_IN_BOUNDS:
            return True
        if edit.slip is Slip.SIGN:
            return edit.old.op == edit.new.op == "add"  # a difference, taken the wrong way round
        return edit.slip is Slip.FACTOR and self._restores_a_copy(edit)

    def restores_a_premise(self, edit: Edit) -> bool:
        """Whether the edited part then stands in a premise, and is more than was there."""
        old, new = _parts_around(self._claim, edit)
        return new in self._copies and (old not in self._copies or old in new.args)

    def _restores_a_copy(self, edit: Edit) -> bool:
        """Whether the edited part then stands on the other side too, or in a premise."""
        if not edit.path or len(self._claim.args) != 2:
            return False
        old, new = _parts_around(self._claim, edit)
        across = {*subtrees(self._claim.args[1 - edit.path[0]])}
        return (new in across or new in self._copies) and old not in across

    @cached_property
    def _copies(self) -> frozenset[Expr]:
        return frozenset(subtrees(*self._obligation.facts))


def _parts_around(claim: Expr, edit: Edit) -> tuple[Expr, Expr]:
    """Before and after it. Of a letter or a number, the part that holds it."""
    old, new = claim, edit.applied(claim)
    for place in edit.path[: -1 if edit.new.depth == 1 else None]:
        old, new = old.args[place], new.args[place]
    return old, new


def _is_quantity(expr: Expr) -> bool:
    is_name = head_of(expr) is not None or expr.op == "notation"
    return is_name and HOLE not in (expr.name if isinstance(expr, Variable) else "")


def _introduced_by(hypothesis: Expr) -> frozenset[str]:
    """That x lies in S says nothing of what S is, and `y = R(x)` nothing of what R is."""
    core = core_of(hypothesis)
    if core.op == "in" and core.args[1].op == "variable":
        return hypothesis.names - core.args[1].names
    if core.op == "==" and core.args[0].op == "variable":
        applied = (each.args[0] for each in subtrees(core.args[1]) if each.op == "call")
        return hypothesis.names.difference(*(each.names for each in applied))
    return hypothesis.names


def _named_by_words(symbols: frozenset[Variable], blueprint: Blueprint) -> set[str]:
    """`\\operatorname{relu}` is some function in particular, though none that is known here."""
    defined = {each.symbol for each in blueprint.definitions}
    functions = (each for each in symbols - defined if each.type.kind is Kind.FUNCTION)
    return {each.name for each in functions if _WORD.search(each.name)}


def _namesakes(symbols: frozenset[Variable]) -> set[str]:
    """The number `p_i` is likely an entry of `p`, though the two were read as different symbols."""
    wholes = {each.name for each in symbols if not each.type.is_number}
    families = (e for e in symbols if e.type.value is not None and e.type.value.is_number)
    return {each.name for each in families if each.name.partition("_{#")[0] in wholes - {each.name}}


def _doubtfully_random(symbols: frozenset[Variable], blueprint: Blueprint) -> set[str]:
    """A small letter under an expectation may be a constant, unless a premise averages it."""
    random = [each for each in symbols if each.type.is_random]
    averages = (e for e in subtrees(*blueprint.premises) if e.op in ("E", "Pr", "Var", "is"))
    sure = frozenset().union(
        *(each.free for each in averages), (e.symbol for e in blueprint.definitions)
    )
    doubtful = (e for e in random if e not in sure and e.type.is_number and not e.name[0].isupper())
    return {each.name for each in doubtful} if len(random) > 1 else set()


def _telling(facts: Sequence[Expr]) -> list[Expr]:
    """Those that say more than a type or a sign."""
    cores = ((each, core_of(each)) for each in facts if not is_declaration(each))
    return [each for each, core in cores if core.op == "==" or not _is_a_sign_or_a_type(core)]


def _is_a_sign_or_a_type(core: Expr) -> bool:
    return ZERO in core.args or (core.op == "in" and core.args[1].op == "functions")


def lacking(claim: Expr, facts: Sequence[Expr]) -> tuple[Expr, ...]:
    """The quantities that stand on one side alone, and of which no more than the sign is known."""
    if len(claim.args) != 2:
        return ()
    tied = frozenset().union(*(each.free for each in _telling(facts)))
    lonely = (claim.args[0].free ^ claim.args[1].free) - tied
    names = (e for e in subtrees(claim) if e.free <= claim.free and head_of(e) in lonely)
    found: dict[Variable | None, Expr] = {}
    for each in names:
        found.setdefault(head_of(each), each)
    return tuple(found.values())


def _newly_bounded(claim: Expr, facts: Sequence[Expr]) -> set[str]:
    """Where a step has a quantity just once, and no fact ties it to the other side, the step
    states something new of it: `‖w‖ ≤ B`, or `η = 1/L`."""
    if len(claim.args) != 2:
        return set()
    limits = (each.names for each in subtrees(claim) if each.op == "range")
    shared = (claim.args[0].names & claim.args[1].names).union(*limits)
    ties = [_bounded_by(each) for each in _telling(facts)]
    equated = frozenset().union(*(e.names for e in facts if core_of(e).op in _DETERMINING))
    uses, found = _occurrences(claim), set()
    for own, other in (claim.args, claim.args[::-1]):
        for name in (each for each in own.names - shared if uses[each] == 1):
            reached = {name}
            while more := [
                each for each in ties if (each - shared) & reached and not each <= reached
            ]:
                reached.update(*more)
            new = other.names - shared
            is_bounded = name in equated if claim.op == "==" else any(name in e for e in ties)
            if not is_bounded or (new and reached.isdisjoint(new)):
                found.add(name)
    return found


def states_a_range(obligation: Obligation) -> bool:
    """As `n > 1` does, of a letter that nothing else bounds."""
    claim = obligation.claim
    letters = {side.name for side in claim.args if isinstance(side, Variable)}
    return not letters.isdisjoint(_newly_bounded(claim, obligation.facts))


def redefined(obligation: Obligation) -> frozenset[str]:
    """The letter of `r = 1 - u`, which may be getting a new meaning."""
    claim = obligation.claim
    if claim.op != "==" or obligation.is_directed or not isinstance(claim.args[0], Variable):
        return frozenset()
    return claim.args[0].names if claim.args[1].free else frozenset()


def _undefined_sides(obligation: Obligation) -> set[str]:
    """The names that are one side of an equation, and that no definition or update gives a value.

    An earlier step does not count: one letter often names the same quantity of several objects.
    """
    if (claim := obligation.claim).op != "==":
        return set()
    updates = (e for e in map(core_of, obligation.facts) if e.args and e.args[0].op == "member")
    stated = (core_of(part) for each in obligation.hypotheses for part in conjuncts(each))
    given = (core.args[0] for core in (*stated, *updates) if core.op == "==")
    defined = {head_of(each) for each in given if all(part.free for part in each.args)}
    heads = (head_of(side) for side in claim.args if _is_one_value(side))
    return {head.name for head in heads if head and head not in defined}


def _is_one_value(side: Expr) -> bool:
    if side.op == "call":
        return not any(each.free for each in side.args[1:])
    return side.op in ("variable", "member")


def _bounded_by(fact: Expr) -> frozenset[str]:
    """A fact on f(x) is one on f, and hardly on x."""
    if isinstance(fact, Variable) or fact.op in ("==", "is"):
        return fact.names
    parts = fact.args[:1] if fact.op == "call" else fact.args
    return fact.names & frozenset().union(*map(_bounded_by, parts))


def _values_in(expr: Expr) -> frozenset[str]:
    """Its symbols, but for those that only index."""
    parts = expr.args[:1] if expr.op == "member" else expr.args
    return frozenset().union(*map(_values_in, parts)) if parts else expr.names


def _occurrences(expr: Expr) -> Counter[str]:
    """What an expectation is taken over does not count."""
    found, pending = Counter[str](), [expr]
    while pending:
        if isinstance(each := pending.pop(), Variable):
            found[each.name] += 1
        pending += each.args[:1] if each.op in ("E", "Pr", "Var") else each.args
    return found


def _undoes_a_reversal(claim: Expr, edit: Edit) -> bool:
    """Whether the other side inverts or transposes a product, which is when order is mistaken."""
    across = (e for e in subtrees(claim.args[1 - edit.path[0]]) if e.op in ("pow", "transpose"))
    return any(each.args[0].op == "mul" for each in across)
