"""Decide the types of the symbols of some formulas.

Each formula offers evidence on the symbols that are undecided. Only the strongest evidence on offer
is accepted. The formulas that it touches then get their new types and are asked again, since what
one symbol is found to be is evidence for those beside it. So a weak guess is made only when all
that is certain has spread. A symbol on which there is no evidence is a real number.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain

from symbound.language.trees import Expr, bound_names
from symbound.language.types import MATRIX, NUMBER, REAL, VECTOR, Kind, Type
from symbound.syntax.inference.conventions import with_conventions
from symbound.syntax.inference.counting import assumed_whole, counters_in
from symbound.syntax.inference.evidence import evidence_in
from symbound.syntax.inference.expectations import Evidence, Strength
from symbound.syntax.inference.misfits import (
    Changes,
    faults,
    may_change,
    misfits,
    multiplies_stated_vectors,
)
from symbound.syntax.inference.pointwise import pointwise
from symbound.syntax.inference.retyping import Retyping
from symbound.syntax.inference.slots import (
    Slot,
    Table,
    letter_of,
    names_in,
    nodes_of,
    slot_of,
    spread,
    stem_of,
)
from symbound.syntax.randomness import random_names

RANDOM = "random"  # the part of a slot by which the surroundings say that a symbol is random
_MOST_ANSWERS = 20_000
_ANSWERS: dict[Hashable, tuple[Expr, list[Evidence]]] = {}
_COORDINATES = frozenset("ij")
_LONGEST_PATH = 3  # `x \in x` would go on for ever


def typed(
    formulas: Sequence[Expr],
    declared: Mapping[str, Type],
    nearby: Mapping[Slot, Type] | None = None,
    *,
    counts: bool = False,
) -> list[Expr]:
    """With `counts`, the limits of sums and the usual indices are integers without being declared.

    The first formula is the claim.
    """
    whole = set(assumed_whole(formulas[1:]))
    if counts:
        whole.update(counters_in(formulas))

    def decided(own: Sequence[Expr], settled: Mapping[Slot, Type]) -> Decision:
        decision = Decision(own, declared, {} if nearby is None else nearby)
        decision.table.whole = {each for each in whole if _may_be_whole(declared.get(each))}
        decision.table.decided = dict(settled)
        decision.accept_down_to(Strength.KIN)
        return decision

    decision = decided(formulas, {})
    coefficients = decision.table.coefficients
    if not counts or multiplies_stated_vectors(decision.trees[0], declared, coefficients):
        return decision.formulas()
    if numbers := misfits(decision.trees, coefficients):
        decision = decided(formulas, dict.fromkeys(numbers, REAL))
    if faults(decision.trees[0]):
        for alone in (decided(formulas[:1], {}), _unaided(formulas[0])):
            changes = _changes(decision, alone)
            if changes and not faults(alone.trees[0]) and may_change(decision.trees, changes):
                decision = decided(formulas, {slot: new for slot, (_, new) in changes.items()})
                break
    return decision.formulas()


def _unaided(claim: Expr) -> Decision:
    decision = Decision([claim], {}, {})
    decision.accept_down_to(Strength.KIN)
    return decision


def _changes(before: Decision, after: Decision) -> Changes:
    """Between numbers, vectors and matrices, of the symbols of the claim."""
    slots = {slot_of(each) for each in nodes_of(before.trees[0], after.trees[0])}
    pairs = {e: (before.table.type_at(e), after.table.type_at(e)) for e in slots if e}
    plain = {e: own for e, own in pairs.items() if all(t.is_number or t.is_array for t in own)}
    return {
        slot: (old, REAL if new.is_number else new)
        for slot, (old, new) in plain.items()
        if old.kind is not new.kind and (old.is_array or new.is_array)
    }


def _may_be_whole(declared: Type | None) -> bool:
    if declared is None:
        return True
    *_, (_, innermost) = spread(Slot(""), declared)
    return innermost != REAL or declared.kind is Kind.SET


def _strongest(offers: Sequence[Evidence]) -> list[Evidence]:
    """For each slot, the one that would be accepted."""
    best: dict[Slot, Evidence] = {}
    for each in (each for each in offers if len(each.slot.path) <= _LONGEST_PATH):
        if each.slot not in best or each.strength > best[each.slot].strength:
            best[each.slot] = each
    return list(best.values())


class Decision:
    def __init__(
        self, formulas: Sequence[Expr], declared: Mapping[str, Type], nearby: Mapping[Slot, Type]
    ) -> None:
        self._untyped, self._declared, self._nearby = formulas, declared, nearby
        self.table = Table(formulas)
        names = [names_in(each) for each in formulas]
        self._symbols = sorted(frozenset().union(*names))
        self._stems = [frozenset(map(stem_of, each)) for each in names]
        self._given: Mapping[str, Hashable] = {}
        self._state: dict[str, Hashable] = {}
        self._decided: defaultdict[str, list[tuple[Slot, Type]]] = defaultdict(list)  # by stem
        self._retyping = Retyping(self.table, declared)
        self.trees = list(formulas)
        self._offers: list[list[Evidence]] = [[] for _ in formulas]

    def accept_down_to(self, weakest: Strength) -> None:
        standing = [*self._declarations(), *self._surroundings()]
        self._given = self._what_is_given()
        for slot, type_ in self.table.decided.items():
            self._decided[stem_of(slot.name)].append((slot, type_))
        self._accept([each for each in standing if each.strength is Strength.DECLARED])
        self._note_states(set(self._symbols))
        self._ask_again(set(self._symbols))
        decided = self.table.decided
        while True:
            standing = [each for each in standing if each.slot not in decided]
            self._offers = [[e for e in each if e.slot not in decided] for each in self._offers]
            offers = [*chain.from_iterable(self._offers), *standing] or list(self._kin())
            offers = [each for each in offers if each.strength >= weakest]
            if not offers:
                return
            strongest = max(each.strength for each in offers)
            chosen = [each for each in offers if each.strength is strongest]
            self._accept(chosen)
            if any(map(self._has_consequences, chosen)):
                self._ask_again({each.slot.name for each in chosen})

    def formulas(self) -> list[Expr]:
        usual = {each for each in self._symbols if Slot(each, (RANDOM,)) in self._nearby}
        self.table.random = random_names(self.trees, self._declared, usual)
        self._retyping.refresh(self.table.random)
        stems = set(map(stem_of, self.table.random))
        for place, formula in enumerate(self._untyped):
            if not self._stems[place].isdisjoint(stems):
                self.trees[place] = self._retyping.retyped(formula, {})
        found = with_conventions(self.trees, self._declared)
        return [*found[:1], *(pointwise(each, found) for each in found[1:])]

    def _has_consequences(self, offer: Evidence) -> bool:
        """A number that is only guessed at changes no tree, and shows nothing of others."""
        is_guess = offer.strength <= Strength.LIKELY and offer.type == REAL
        return not is_guess or offer.slot in self.table.applied

    def _accept(self, offers: Sequence[Evidence]) -> None:
        for _, slot, type_ in offers:
            if slot not in self.table.decided:
                self.table.decided[slot] = type_
                self._decided[stem_of(slot.name)].append((slot, type_))
        self._note_states({each.slot.name for each in offers})

    def _ask_again(self, names: set[str]) -> None:
        """A premise recurs in many steps, and mostly in the same state, so answers are kept."""
        stems = set(map(stem_of, names))
        self._retyping.refresh(names)
        for place, formula in enumerate(self._untyped):
            own = self._stems[place]
            if own.isdisjoint(stems):
                continue
            key = (formula, bound_names(formula), frozenset(self._state[each] for each in own))
            if (answer := _ANSWERS.get(key)) is None:
                if len(_ANSWERS) > _MOST_ANSWERS:
                    _ANSWERS.clear()
                tree = self._retyping.retyped(formula, {})
                answer = _ANSWERS[key] = (
                    tree,
                    _strongest(evidence_in(tree, self.table, self._nearby)),
                )
            self.trees[place], self._offers[place] = answer

    def _note_states(self, changed: set[str]) -> None:
        """For each letter, all that the types and the evidence of its symbols depend on."""
        for stem in set(map(stem_of, changed)):
            self._state[stem] = self._given[stem], frozenset(self._decided[stem])

    def _what_is_given(self) -> dict[str, frozenset[Hashable]]:
        found: defaultdict[str, set[Hashable]] = defaultdict(set)
        for use, slot in self.table.uses():
            found[stem_of(slot.name)].add((use, slot))
        for name in self._symbols:
            usual = self._nearby.get(Slot(name)), self._nearby.get(Slot(name).value)
            if any(usual) or name in self._declared:
                found[stem_of(name)].add((name, name in self._declared, usual))
        return defaultdict(frozenset, {stem: frozenset(each) for stem, each in found.items()})

    def _declarations(self) -> Iterator[Evidence]:
        for name, declared in self._declared.items():
            for slot, kind in spread(Slot(name), declared):
                # The word "function" does not say what the values are.
                if kind == NUMBER or (kind == REAL and slot.path):
                    self.table.numbers.add(slot)
                    yield Evidence(Strength.CALLED_NUMBER, slot, REAL)
                elif not self._has_changed_its_use(slot, kind):
                    yield Evidence(Strength.DECLARED, slot, kind)

    def _has_changed_its_use(self, slot: Slot, kind: Type) -> bool:
        """A long paper takes a letter over without a word: for a limit, or for a function."""
        if slot in self.table.limits and not kind.is_number:
            return True
        if kind.kind is Kind.SET and slot in self.table.operands:
            return letter_of(slot.name).islower()
        is_function = slot in self.table.applied and slot not in self.table.alone
        return is_function and (kind.is_number or kind.kind is Kind.SET)

    def _surroundings(self) -> Iterator[Evidence]:
        for name in self._symbols:
            for slot in (Slot(name), Slot(name).value, Slot(name).member):
                usual = self._nearby.get(slot)
                if usual is not None and self._fits(slot, usual):
                    strength = Strength.NEARBY_MATRIX if usual == MATRIX else Strength.NEARBY
                    yield Evidence(strength, slot, usual)

    def _fits(self, slot: Slot, usual: Type) -> bool:
        table = self.table
        if usual == VECTOR and slot in table.coefficients:
            return False
        if slot in table.applied and usual.kind is not Kind.FUNCTION:
            return usual.is_array and (slot in table.alone or table.takes_positions(slot))
        return usual.is_number or usual.is_array or slot not in table.operands

    def _kin(self) -> Iterator[Evidence]:
        """`x^*` and `x_t` are like `x`, but `x_i` is more likely an entry of it."""
        for name in self._symbols:
            slot, stem = Slot(name), stem_of(name)
            if slot in self.table.decided or slot in self.table.applied:
                continue
            if slot in self.table.coefficients:
                continue
            indices = self.table.indices.get(name, set())
            if indices and indices <= _COORDINATES:
                continue
            relatives = (Slot(stem), Slot(f"{stem}_{{#}}"))
            known = (self.table.decided.get(each) or self._nearby.get(each) for each in relatives)
            kin = next(filter(None, known), REAL)
            if kin.is_array:
                yield Evidence(Strength.KIN, slot, kin)
