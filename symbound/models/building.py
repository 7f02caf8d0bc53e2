"""A structure of one shape, with a cell for each number that the shape leaves open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from symbound.kernel.finite import sets
from symbound.kernel.finite.arrays import Array
from symbound.kernel.finite.expansion import Expansion
from symbound.kernel.finite.functions import Formula
from symbound.kernel.finite.scalars import (
    HALF,
    ONE,
    TWO,
    ZERO,
    Inexpressible,
    minus,
    mul,
    select,
    whole,
)
from symbound.kernel.finite.structure import Key, Structure
from symbound.kernel.finite.values import Algebra, Box, Finite, Value, paired
from symbound.kernel.terms import Term, number, variable
from symbound.language.trees import Bind, Variable
from symbound.language.types import REAL, VECTOR, Kind, Type
from symbound.models.blueprint import Blueprint

_OWN_COINS = frozenset({"independent", "iid", "rademacher", "averaged over"})
_MOST_SAMPLES, _FULL_QUADRATIC = 5, 4


@dataclass(frozen=True)
class Shape:
    dimension: int
    counts: Mapping[Variable, int]
    seed: int
    shared_coins: int = 1
    has_ridges: bool = False  # or else every unknown function is quadratic


class Model(Structure):
    def __init__(self, blueprint: Blueprint, shape: Shape) -> None:
        super().__init__(shape.dimension, blueprint.continuous)
        self.blueprint, self.shape = blueprint, shape
        self.owners: dict[Term, Variable] = {}  # of each cell
        self.expansion = Expansion(self, blueprint.origin)
        for definition in blueprint.definitions:
            self.expansion.define(definition)
        self._cells: dict[Hashable, Term] = {}
        self._coins: dict[Hashable, Term] = {}
        self._own_coins: dict[Term, Variable] = {}
        self._samples: dict[Type, list[Value]] = {}
        self._functions = 0  # members of a class, which have no names of their own
        self._taken: Counter[Value] = Counter()  # how often each member of a set was picked
        self._random = Random(shape.seed)
        self._is_timed = any("filtration" in each for each in blueprint.properties.values())

    def cell(self, symbol: Variable, *place: Hashable, integer: bool = False) -> Term:
        if (key := (symbol, *place)) not in self._cells:
            self._cells[key] = variable(f"cell{len(self._cells)}", integer=integer)
            self.owners[self._cells[key]] = symbol
        return self._cells[key]

    def _has(self, symbol: Variable, *properties: str) -> bool:
        return not self.blueprint.properties.get(symbol, set()).isdisjoint(properties)

    def choose(self, key: Key, type_: Type) -> Value:
        symbol, indices = key
        if self._has(symbol, "filtration"):
            return Algebra(frozenset(self._coins_until(indices)))
        if type_.kind is Kind.SET:
            return self._set(key)
        is_element = self.blueprint.domains.get(symbol, symbol) in self.blueprint.sets
        if not indices and symbol in self.shape.counts and not is_element:
            return number(self.shape.counts[symbol])
        if (member := self._element(key, type_)) is not None:
            return member
        if type_.is_array:
            return self._array(key, type_)
        is_count = symbol in self.blueprint.counts
        if is_count or (type_.kind is Kind.INTEGER and symbol.type.is_random):
            return self._by_outcome(key, lambda _: number(self._random.randint(1, self.dimension)))
        return self._number(key, 0, integer=type_.kind is Kind.INTEGER)

    def _number(self, key: Key, slot: Hashable, *, integer: bool = False) -> Term:
        if self._has(key[0], "rademacher"):
            return minus(mul(TWO, self._coin((key, slot), HALF, key[0])), ONE)
        law = self._law_of(key)
        return self._by_outcome(key, lambda atom: self.cell(*law, slot, atom, integer=integer))

    def _law_of(self, key: Key) -> Key:
        """Values that are identically distributed share their cells."""
        original = self.blueprint.originals.get(key[0])
        return key if original is None else (original, ())

    def _by_outcome(self, key: Key, at: Callable[[tuple[int, ...]], Term]) -> Term:
        def table(coins: list[Term], atom: tuple[int, ...]) -> Term:
            if not coins:
                return at(atom)
            return select(coins[0], table(coins[1:], (*atom, 1)), table(coins[1:], (*atom, 0)))

        return table(self._coins_for(key), ())

    def _coins_for(self, key: Key) -> list[Term]:
        symbol, indices = key
        if not symbol.type.is_random or self._has(symbol, "deterministic"):
            return []
        if self._has(symbol, *_OWN_COINS):
            chance = self.cell(*self._law_of(key), "chance")
            return [self._coin(key, chance, symbol)]
        if self._is_timed and indices:
            return self._coins_until(indices)[-2:]
        return [self._shared(n) for n in range(self.shape.shared_coins)]

    def _coins_until(self, indices: tuple[Hashable, ...]) -> list[Term]:
        time = whole(indices[0]) if indices and isinstance(indices[0], Term) else 1
        return [self._shared(n) for n in range(max(time or 0, 0))]

    def _shared(self, place: int) -> Term:
        return self._coin(place, self.cell(Variable("?chance"), place), None)

    def _coin(self, key: Hashable, chance: Term, owner: Variable | None) -> Term:
        if key not in self._coins:
            self._coins[key] = self.coins.new(chance)
            if owner:
                self._own_coins[self._coins[key]] = owner
        return self._coins[key]

    def coins_of(self, symbols: frozenset[Variable]) -> list[Term]:
        stems = {each.name.partition("_")[0] for each in symbols}
        return [e for e, owner in self._own_coins.items() if owner.name.partition("_")[0] in stems]

    def shape_of(self, symbol: Variable, type_: Type) -> tuple[int, int]:
        domain = self.blueprint.domains.get(symbol)
        stated = domain.args if domain and domain.op in ("vectors", "matrices") else ()
        sizes = [self.dimension] * 2
        for place, size in enumerate(stated):
            if size.type.is_number and 0 < (count := self.expansion.count(size)) <= 4:
                sizes[place] = count
        if type_.kind is Kind.MATRIX:
            return sizes[0], sizes[1]
        return (1, sizes[0]) if type_.kind is Kind.ROW else (sizes[0], 1)

    def _array(self, key: Key, type_: Type) -> Array:
        height, width = self.shape_of(key[0], type_)
        if self._has(key[0], "symmetric") and height == width:
            return Array.of(height, width, lambda i, j: self._number(key, (min(i, j), max(i, j))))
        return Array.of(height, width, lambda i, j: self._number(key, (i, j)))

    def _element(self, key: Key, type_: Type) -> Value | None:
        """A member of the finite set that the symbol is said to lie in."""
        domain = self.blueprint.domains.get(key[0])
        is_whole = domain is not None and domain.op == "range" and key[0] in self.blueprint.counts
        if domain is None or not (is_whole or domain.op in ("variable", "set")):
            return None
        try:
            found = self.expansion.value(domain)
        except Inexpressible:
            return None
        if not isinstance(found, Finite) or not found.candidates:
            return None
        members = [member for member, _ in found.candidates]
        self._random.shuffle(members)
        if self.shape.shared_coins == 1 or self._random.random() < 0.7:  # mostly they differ
            members.sort(key=self._taken.__getitem__)
        self._taken[members[0]] += 1
        if not all(isinstance(each, Array if type_.is_array else Term) for each in members):
            return None
        coins = self._coins_for(key)
        if coins and len(members) > 1:
            return paired(members[0], members[1], lambda a, b: select(coins[-1], a, b))
        return members[0]

    def _set(self, key: Key) -> Value:
        symbol, blueprint = key[0], self.blueprint
        example, superset = blueprint.member_of(symbol), blueprint.supersets.get(symbol)
        type_ = example.type.random(False) if example else REAL
        if not example and superset and superset.op == "vectors":
            type_ = VECTOR
        is_finite = blueprint.is_summed(symbol) or self._has(symbol, "finite")
        if self._has(symbol, "convex set") and not is_finite:
            low, high = (self._point(symbol, (key, end), type_) for end in ("low", "high"))
            return Box(low, high)
        if superset and superset.op in ("variable", "range"):
            candidates = sets.as_finite(self.expansion.value(superset)).candidates
            return Finite(tuple(self._some(list(candidates))))
        is_plain = type_.is_number or type_.kind is Kind.OBJECT
        is_only_named = example is None or blueprint.is_only_an_argument(example)
        if example is None and blueprint.is_only_counted(symbol):
            return Finite(tuple((number(n + 1), ONE) for n in range(self._random.randint(1, 5))))
        if type_.kind is Kind.INTEGER or (is_plain and is_only_named):
            everything = [(number(n + 1), ONE) for n in range(self.dimension)]
            is_part = bool(key[1]) or blueprint.has_set_algebra
            return Finite(tuple(self._some(everything) if is_part else everything))
        members = [self._member(symbol, (key, n), type_) for n in range(self.dimension)]
        return Finite(tuple((each, ONE) for each in members))

    def _some(self, candidates: Sequence[tuple[Value, Term]]) -> Sequence[tuple[Value, Term]]:
        kept = [each for each in candidates if self._random.random() < 0.6]
        return kept or candidates[:1]

    def _member(self, owner: Variable, place: Hashable, type_: Type) -> Value:
        if type_.kind not in (Kind.FUNCTION, Kind.SEQUENCE):
            return self._point(owner, place, type_)
        self._functions += 1
        name = Variable(f"\\phi^{{[{self._functions}]}}", type_)
        return self.expansion.value(name)

    def _point(self, owner: Variable, place: Hashable, type_: Type) -> Term | Array:
        if not type_.is_array:
            return self.cell(owner, place)
        return Array.of(*self.shape_of(owner, type_), lambda i, j: self.cell(owner, place, i, j))

    def choose_formula(self, key: Key, slot: int, size: int) -> Formula:
        is_lipschitz = self._has(key[0], "lipschitz")

        def cell(*place: Hashable) -> Term:
            return self._number(key, (slot, *place))

        def curvature(i: int, j: int) -> Term:
            if is_lipschitz or (size > _FULL_QUADRATIC and abs(i - j) not in (0, size // 2)):
                return ZERO
            return cell("quadratic", min(i, j), max(i, j))

        linear = Array.column(cell("linear", i) for i in range(size))
        flat = Formula(
            Array.of(size, size, curvature), linear, cell("constant"), ZERO, linear, ZERO
        )
        if not (is_lipschitz or self.shape.has_ridges):
            return flat
        direction = Array.column(cell("direction", i) for i in range(size))
        return replace(flat, height=cell("height"), direction=direction, offset=cell("offset"))

    def samples(self, binder: Bind) -> list[Value]:
        """The points that its functions have been applied to, and one more."""
        type_ = binder.variable.type.random(False)
        if type_ not in self._samples:
            free = [e for e in self.blueprint.claim.free if e.type == type_]
            self._samples[type_] = [
                *(self._member(Variable("?sample"), (type_, n), type_) for n in range(2)),
                *map(self.expansion.value, sorted(free, key=repr)[:2]),
            ]
        own = self._samples[type_]
        if binder.op != "forall":
            return own
        seen = (
            point for each in sorted(binder.free, key=repr) for point in self.points.get(each, ())
        )
        alike = [each for each in seen if _size(each) == _size(own[0])]
        return list(dict.fromkeys((*alike, *own[2:], own[0])))[:_MOST_SAMPLES]


def _size(value: Value) -> object:
    return value.shape if isinstance(value, Array) else type(value)
