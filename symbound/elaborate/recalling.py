"""Trees and types from earlier in this process, so that a formula is not worked out twice.

A reading parses each formula once for evidence and once in its place, and an editor has the whole
paper read after each edit. A result is filed under its arguments, and with it go the look-ups that
it made in tables too large to file, such as the declarations. It is used again only if each of
those look-ups still gives the same answer.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any, Generic, TypeVar

from symbound.language.trees import Expr, bound_names
from symbound.language.types import Type
from symbound.syntax.inference import typed
from symbound.syntax.inference.slots import Slot
from symbound.syntax.latex.nodes import Node, Nodes
from symbound.syntax.latex.vocabulary import Vocabulary

T = TypeVar("T")
LookUp = Callable[[Any], Any]  # None for a key that is missing

_CAPACITY, _MOST_VARIANTS = 50_000, 6
_NOT_PLAIN = ("position", "parts", "sub", "sup")
_plain_fields = attrgetter(*(each.name for each in fields(Node) if each.name not in _NOT_PLAIN))


class _Consulted(Mapping[Any, Any]):
    """A table that notes its answers. It cannot be listed, since that would go unnoted."""

    def __init__(self, look_up: LookUp) -> None:
        self._look_up = look_up
        self.answers: dict[Any, Any] = {}

    def get(self, key: Any, default: Any = None) -> Any:
        found = self.answers[key] = self._look_up(key)
        return default if found is None else found

    def __getitem__(self, key: Any) -> Any:
        if (found := self.get(key)) is None:
            raise KeyError(key)
        return found

    def __iter__(self) -> Iterator[Any]:
        raise TypeError("only single keys can be looked up")

    def __len__(self) -> int:
        raise TypeError("only single keys can be looked up")


class Results(Generic[T]):
    def __init__(self) -> None:
        self._known: dict[Hashable, list[tuple[list[dict[Any, Any]], T]]] = {}

    def of(self, key: Hashable, work: Callable[..., T], *look_ups: LookUp) -> T:
        """`work` is given a table for each look-up, and may depend only on those and the key."""
        if len(self._known) > _CAPACITY:
            self._known.clear()
        variants = self._known.setdefault(key, [])
        for answers, result in variants:
            if all(map(_still_gives, look_ups, answers)):
                return result
        tables = [_Consulted(each) for each in look_ups]
        result = work(*tables)
        variants.insert(0, ([each.answers for each in tables], result))
        del variants[_MOST_VARIANTS:]
        return result


def _still_gives(look_up: LookUp, answers: dict[Any, Any]) -> bool:
    return list(map(look_up, answers)) == list(answers.values())


_PARSED: Results[Any] = Results()
_TYPED: Results[list[Expr]] = Results()


def parsed(key: Hashable, vocabulary: Vocabulary, parse: Callable[[Vocabulary], T]) -> T:
    """The key stands for what is written, and for `evidence_of` the vocabulary."""
    tree: T = _PARSED.of(
        key,
        lambda declared, scalars: parse(replace(vocabulary, declared=declared, scalars=scalars)),
        vocabulary.declared.get,
        lambda name: name in vocabulary.scalars or None,
    )
    return tree


def evidence_of(vocabulary: Vocabulary) -> Hashable:
    """All that it holds besides the declarations."""
    return _frozen(replace(vocabulary, declared={}, scalars=()))


def _frozen(value: Any) -> Hashable:
    if isinstance(value, bool | tuple):
        return value
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, dict):
        return frozenset(value.items())
    return tuple(map(_frozen, vars(value).values()))


def layout_of(nodes: Nodes) -> Hashable:
    """All but their positions."""
    return tuple(
        [
            (
                _plain_fields(each),
                tuple(map(layout_of, each.parts)),
                None if each.sub is None else layout_of(each.sub),
                None if each.sup is None else layout_of(each.sup),
            )
            for each in nodes
        ]
    )


def typed_with_counts(
    formulas: Sequence[Expr], declared: Mapping[str, Type], nearby: Mapping[Slot, Type]
) -> list[Expr]:
    key = tuple(formulas), tuple(map(bound_names, formulas)), frozenset(declared.items())
    return [*_TYPED.of(key, lambda own: typed(formulas, declared, own, counts=True), nearby.get)]
