"""Sentences with formulas in braces, and the symbols that words leave without a meaning."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from symbound.errors import InputError
from symbound.kernel.statements import Condition, applications
from symbound.kernel.terms import Term
from symbound.syntax.parser import parse_term
from symbound.syntax.reader import reading

Sentence = tuple[str | Term, ...]

_ENGLISH = {"a", "A", "I"}


class Formula(str):
    """A part of a sentence that is LaTeX, printed from a typed tree."""

    __slots__ = ()


def sentences_in(setting: object) -> tuple[Sentence, ...]:
    """The value of a `setting` argument: a sentence, or nested lists of them."""
    return tuple(map(_sentence, dict.fromkeys(_texts(setting))))


def _texts(setting: object) -> Iterator[str]:
    if isinstance(setting, str):
        yield setting.strip().removesuffix(".")
    elif isinstance(setting, list | tuple):
        for each in setting:
            yield from _texts(each)
    else:
        raise InputError("a setting is a sentence, or a list of them: give relations as hypotheses")


def _sentence(text: str) -> Sentence:
    pieces = re.split(r"\{([^{}]*)\}", text)
    with reading("setting"):
        return tuple(parse_term(each) if n % 2 else each for n, each in enumerate(pieces) if each)


def formulas_in(sentences: Iterable[Sentence]) -> list[Term]:
    return [part for each in sentences for part in each if isinstance(part, Term)]


def names_in(*items: Term | Condition) -> set[str]:
    """Of the free symbols."""
    return {each.name for item in items for each in item.free}


def explained(
    sentences: Iterable[Sentence], meanings: Iterable[str], hypotheses: Iterable[Condition]
) -> set[str]:
    """The names that are tied to the quantities: by words, or by a hypothesis on a quantity."""
    words = {word for each in meanings for word in re.findall(r"(?<!')\b\w+", each)} - _ENGLISH
    return words | names_in(*formulas_in(sentences), *filter(applications, hypotheses))
