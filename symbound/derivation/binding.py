"""What each name of an earlier result stands for in this proof."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sympy.core.function import UndefinedFunction

from symbound.derivation.naming import is_automatic, name_for
from symbound.derivation.records import Derivation, Supposition
from symbound.derivation.sentences import Sentence, formulas_in
from symbound.derivation.spelling import spell
from symbound.derivation.state import ProofState
from symbound.errors import InputError
from symbound.kernel.instances import Substitution
from symbound.kernel.statements import applications
from symbound.kernel.terms import Term, opaque


class Binding:
    """The value in this proof of each name of the result."""

    def __init__(self, state: ProofState, result: Derivation, values: Mapping[str, Any]) -> None:
        self.state, self.result, self.name = state, result, result.heading.name
        if strangers := sorted(set(values) - set(result.declared)):
            names = ", ".join(sorted(result.declared))
            raise InputError(f"{self.name} has no {strangers[0]!r}; its names are {names}")
        found = applications(result.conclusion.claim, *result.hypotheses)
        self.arities = {each.name: len(each.args) for each in found}
        vocabulary = state.vocabulary

        self.given_values = {
            old: vocabulary.term(values[name])
            for name, old in result.variables.items()
            if name in values
        }
        self.quantities = {
            name: self._quantity(name, values[name]) for name in self.arities if name in values
        }
        self._automatic: dict[str, Term] = {}  # the names here of the formulas that it left unnamed
        for name in (each for each in self.arities if each not in self.quantities):
            self._adopt_quantity(name)

        arguments = {arg for each in applications(result.conclusion.claim) for arg in each.args}
        unmatched = [old for old in result.variables.values() if old not in self.given_values]
        to_match = [old for old in unmatched if old in result.general and old in arguments]
        for old in unmatched:
            if old not in to_match:
                self.given_values[old] = self._namesake(old)
        self.open: list[Term] = []
        for old in to_match:
            self.open.append(vocabulary.unused(old, self.open))
        matched = dict(zip(to_match, self.open, strict=True))
        self.substitution = Substitution(
            self.given_values | matched, self.quantities | self._automatic
        )

    @property
    def _changed(self) -> dict[Term, Term]:
        """The new values of the symbols that the result's quantities may depend on."""
        fixed = (each for each in self.given_values.items() if each[0] not in self.result.general)
        return {old: new for old, new in fixed if not new.is_variable or new.name != old.name}

    def premises(self) -> list[Supposition]:
        """Those of the result, and what each replaced quantity is taken to be."""
        return self._in_these_names(self.result.premises)

    def suppositions(self) -> list[Supposition]:
        """The same for the words of its statement."""
        return self._in_these_names(self.result.suppositions)

    def formulas(self) -> tuple[Sentence, ...]:
        """Those of the result, with the automatic names of this proof."""
        names = {opaque(old): new for old, new in self._automatic.items()}
        return tuple(
            tuple(part if isinstance(part, str) else names.get(part, part) for part in each)
            for each in self.result.formulas
        )

    @property
    def renames(self) -> bool:
        """Whether the result is applied to other things than it speaks of."""
        return bool(self._changed) or not all(map(self._is_same, self.quantities))

    def _in_these_names(self, inherited: tuple[Supposition, ...]) -> list[Supposition]:
        if not self.result.conclusion.result.rests_on_meanings:
            return []
        premises = [
            replace(
                each, parts=tuple(p if isinstance(p, str) else self._shown(p) for p in each.parts)
            )
            for each in inherited
        ]
        described = applications(*_formulas(self.result))
        at = ", ".join(f"{old.name} = {spell(new)}" for old, new in self._changed.items())
        for name in self.quantities:
            explained = self.result.is_citation and name in {each.name for each in described}
            if not explained and not self._is_same(name):
                meaning = getattr(self.result.declared[name], "meaning", name)
                text = f" is {meaning}" + (f", at {at}" if at else "")
                premises.append(Supposition(self.name, (self._shown(opaque(name)), text)))
        return premises

    def _shown(self, term: Term) -> Term:
        new = self.substitution.term(term)
        return new if new is term or term.op == "opaque" else self.state.vocabulary.tidy(new)

    def _is_same(self, name: str) -> bool:
        value = self.quantities.get(name, name)
        if not isinstance(value, str) and value is not opaque(name):
            return False
        here = self.state.vocabulary.declared.get(value if isinstance(value, str) else name)
        return bool(here == self.result.declared[name])

    def _quantity(self, name: str, value: Any) -> Term | str:
        count = self.arities[name]
        if not count:
            return self.state.vocabulary.term(value)
        if not isinstance(value, UndefinedFunction) or count not in value.nargs:
            raise InputError(f"{name} of {self.name} needs a quantity with arguments={count}")
        return self.state.vocabulary.quantity(value, count)

    def _adopt_quantity(self, name: str) -> None:
        declared = self.result.declared[name]
        definition = self.result.conclusion.result.definitions.get(name)
        if definition and is_automatic(declared) and not self._changed:
            others = self.result.meanings.keys() - {name} | self.result.variables.keys()
            here = name_for(self.state, definition, name, others)
            self._automatic[name] = self.state.vocabulary.term(here)
            return
        if self.state.vocabulary.declared.get(name, declared) != declared:
            raise InputError(
                f"{name} of {self.name} is not the {name} of this proof: "
                f"if it is meant to be, pass it as {name}=..."
            )
        self.state.vocabulary.quantity(declared, self.arities[name])

    def _namesake(self, old: Term) -> Term:
        vocabulary = self.state.vocabulary
        if old.name in vocabulary.variables:
            return vocabulary.variables[old.name]
        if old in self.result.general:
            raise InputError(f"give {self.name} a value for {old.name}")
        return vocabulary.term(self.result.declared[old.name])


def _formulas(result: Derivation) -> list[Term]:
    """Those in its words."""
    return formulas_in(each.parts for each in (*result.premises, *result.suppositions))
