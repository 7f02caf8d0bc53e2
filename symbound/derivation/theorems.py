"""Results, as a proof file declares them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from symbound.derivation.errata import Erratum
from symbound.derivation.places import caller
from symbound.derivation.records import Heading
from symbound.derivation.sentences import Sentence, sentences_in
from symbound.derivation.sources import Source
from symbound.derivation.vocabulary import symbols_of
from symbound.errors import InputError
from symbound.syntax.reader import listed

if TYPE_CHECKING:
    from symbound.derivation.chain import Chain
    from symbound.derivation.proof import Proof

_collectors: list[list[Theorem]] = []


@dataclass(frozen=True)
class Declared:
    """What a result says of itself, beside its proof."""

    general: list[Any] = field(default_factory=list)
    failure: Any = None
    as_printed: bool = False
    errata: tuple[Erratum, ...] = ()
    setting: tuple[Sentence, ...] = ()


class Theorem:
    """A result. Apply it as it is, or call it to give values to its symbols and quantities."""

    def __init__(
        self, heading: Heading, declared: Declared, prove: Callable[[Proof], Chain]
    ) -> None:
        self._heading, self._declared, self._prove = heading, declared, prove
        self.__doc__ = prove.__doc__

    @property
    def name(self) -> str:
        """As reports give it: `mustafa2021.theorem_1`."""
        return self._heading.name

    def __call__(self, /, *unnamed: object, **values: Any) -> Instance:
        if unnamed:
            raise InputError(f"give values to {self.name} by name, as in (m=2*n)")
        return Instance(self, values)

    def __repr__(self) -> str:
        return f"<theorem {self.name}>"


@dataclass(frozen=True, eq=False)
class Instance:
    """A result with values for some of its names."""

    theorem: Theorem
    values: Mapping[str, Any]


def theorem(
    title: str,
    *,
    source: Source | None = None,
    setting: Any = (),
    for_all: Any = (),
    failure: Any = None,
    as_printed: bool = False,
    errata: Any = (),
) -> Callable[[Callable[[Proof], Chain]], Theorem]:
    """Declare a result. The function takes a `Proof` and returns the chain that it establishes.

    Args:
        title: what its source calls it, such as "Theorem 1".
        source: where it is published.
        setting: sentences that say what the statement is about, and are printed in it. They name
            each symbol on which a quantity depends, in braces, as in "the sample has {m} points".
        for_all: symbols on which no quantity depends, except as an argument. The result can be
            applied at any value of them, such as the radius in a covering number.
        failure: the result holds with probability at least `1 - failure`. A step compares this
            with the sum over the facts that its proof uses.
        as_printed: the source states just this, and its proof has no fault.
        errata: what the source prints wrongly, from `false_statement` and `failed_step`. The
            function then proves the repaired statement.
    """
    if not isinstance(title, str):
        raise InputError('a theorem needs a title, as in @theorem("Lemma 1")')
    if source is not None and not isinstance(source, Source):
        raise InputError("source must be a Source(authors, title, year)")
    place = caller()
    faults: list[Any] = listed(errata)
    declared = Declared(
        symbols_of(for_all), failure, bool(as_printed), tuple(faults), sentences_in(setting)
    )
    if not all(isinstance(each, Erratum) for each in faults):
        raise InputError("errata takes what false_statement(...) and failed_step(...) return")
    if as_printed and declared.errata:
        raise InputError("a result with errata is not as printed")

    def declare(prove: Callable[[Proof], Chain]) -> Theorem:
        result = Theorem(Heading(_name(prove, place.file), title, source, place), declared, prove)
        for found in _collectors:
            found.append(result)
        return result

    return declare


@contextmanager
def collecting() -> Iterator[list[Theorem]]:
    """Every result declared meanwhile, even one whose name is then given to something else."""
    _collectors.append([])
    try:
        yield _collectors[-1]
    finally:
        _collectors.pop()


def _name(prove: Callable[..., Any], file: str) -> str:
    if prove.__module__.startswith(("symbound.proofs.", "symbound.library.")):
        return f"{prove.__module__.split('.')[-2]}.{prove.__name__}"
    stem = Path(file).stem
    named_by_file = stem != prove.__name__ and stem.replace("-", "_").isidentifier()
    return f"{stem}.{prove.__name__}" if named_by_file else prove.__name__
