"""What a proof concludes, and the values at which another proof may not use it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from symbound.kernel.certificate import Certificate
from symbound.kernel.errors import Rejected
from symbound.kernel.instances import Instance, Substitution
from symbound.kernel.stand_ins import Definition
from symbound.kernel.statements import Condition, Relation, Statement, applications
from symbound.kernel.terms import Term, opaque


@dataclass(frozen=True, eq=False)
class Result:
    """The claim follows from the signs, the hypotheses and what was taken on trust.

    Only `Ledger.conclude` makes one, and it counts only once `confirm` has returned.
    """

    name: str
    claim: Relation
    signs: tuple[Condition, ...]
    hypotheses: tuple[Condition, ...]
    general: tuple[Term, ...]  # no quantity depends on these, except through its arguments
    failure: Term | None  # the claim fails with at most this probability
    meanings: Mapping[str, str]  # of its quantities, which are its opaque terms
    rests_on_meanings: bool  # if not, it holds whatever its names stand for
    is_on_trust: bool  # a fact beneath it is cited or tested
    owed: frozenset[frozenset[Statement]]  # for each step beneath it, any one of these will do
    definitions: Mapping[str, Definition]  # of the quantities that it states, if they have one
    letters: frozenset[str]  # the symbols in the formulas and typed hypotheses beneath it
    has_setting: bool  # a formula, or a trusted fact on a quantity, lies beneath it
    is_almost_sure: bool  # a typed step beneath it takes a hypothesis to hold almost surely

    @property
    def quantities(self) -> list[str]:
        """Those that it states."""
        return list(dict.fromkeys(e.name for e in applications(self.claim, *self.hypotheses)))

    def confirm(self, accepted: Iterable[Certificate]) -> None:
        """Raise Rejected unless every step has one of these, which `check` has accepted."""
        true = {each.statement for each in accepted if each.verdict in ("proved", "vacuous")}
        if any(true.isdisjoint(each) for each in self.owed):
            raise Rejected("a step has no proof")

    def at(
        self, substitution: Substitution, varying: Collection[Term], meanings: Mapping[str, str]
    ) -> Instance:
        """In a proof whose quantities have these meanings, and depend on no `varying` symbol."""
        if self.rests_on_meanings:
            self._guard_quantities(substitution, varying, meanings)
        if self.failure is not None:
            self._guard_chance(substitution)
        return Instance((*self.signs, *self.hypotheses), self.claim, substitution)

    def values(self, substitution: Substitution) -> dict[Term, Term]:
        """Of each symbol. One that is given no value stands for itself."""
        parts = (self.claim, *self.signs, *self.hypotheses, self.failure or self.claim)
        own = sorted(frozenset[Term]().union(*(each.free for each in parts)), key=repr)
        return {**substitution.values, **{e: e for e in own if e not in substitution.values}}

    def changed(self, substitution: Substitution) -> list[Term]:
        """The symbols that get another value, although its setting may depend on them."""
        fixed = self._fixed(substitution).items()
        return [old for old, new in fixed if not new.is_variable or new.name != old.name]

    def keeps(self, name: str, substitution: Substitution, meanings: Mapping[str, str]) -> bool:
        """Whether this quantity stands for itself, in a proof with these meanings."""
        value, meaning = substitution.opaques.get(name, name), self.meanings.get(name)
        return value in (name, opaque(name)) and meanings.get(name, meaning) == meaning

    def _fixed(self, substitution: Substitution) -> dict[Term, Term]:
        return {old: e for old, e in self.values(substitution).items() if old not in self.general}

    def _guard_quantities(
        self, substitution: Substitution, varying: Collection[Term], meanings: Mapping[str, str]
    ) -> None:
        """What is taken on trust of a quantity says nothing of it in another setting."""
        fixed, changed = self._fixed(substitution), self.changed(substitution)
        moving = {each for new in fixed.values() for each in new.free if each in varying}
        if moving and self.has_setting and not self.quantities:
            symbol = min(each.name for each in moving)
            raise Rejected(
                f"what {self.name} supposes may depend on {symbol}, so it does not hold for all "
                f"{symbol} at once"
            )
        for name in self.quantities:
            value = substitution.opaques.get(name, name)
            if changed and self.keeps(name, substitution, meanings):
                symbol = changed[0].name
                raise Rejected(
                    f"{name} may depend on {symbol}, so {self.name} at another {symbol} is about "
                    f"another quantity: declare one, and pass it as {name}=..."
                )
            if missing := moving - (value.free if isinstance(value, Term) else set()):
                symbol = min(each.name for each in missing)
                raise Rejected(
                    f"{name} of {self.name} may depend on {symbol}, which is declared for_all here"
                )

    def _guard_chance(self, substitution: Substitution) -> None:
        """A bound that holds with high probability at each value need not hold at a random one."""
        for old, new in substitution.values.items():
            if found := applications(new):
                raise Rejected(
                    f"{self.name} holds with high probability for a fixed {old.name}, and the "
                    f"quantity {found[0].name} may depend on the sample: use a symbol, or take "
                    "all values at once with proof.union_bound"
                )
