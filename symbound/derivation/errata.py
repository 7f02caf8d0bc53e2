"""What a source prints wrongly, as a proof file declares it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from symbound.derivation.places import caller
from symbound.derivation.sentences import Sentence, explained, names_in, sentences_in
from symbound.derivation.vocabulary import Vocabulary
from symbound.errors import InputError
from symbound.kernel.statements import Condition, Relation, Statement, applications, terms_of
from symbound.kernel.terms import SCOPED, Term, subterms, variable
from symbound.syntax.reader import listed
from symbound.tex.sources import Place

Compute = Callable[[], Mapping[str, Any]]


@dataclass(frozen=True, eq=False)
class Erratum:
    """A printed relation that is said to be wrong. Nothing is believed until it is confirmed."""

    place: Place
    kind: Literal["statement", "step"]
    printed: Statement  # one claim, under the printed hypotheses and the declared signs
    why: str
    repair: str
    instance: Compute | None
    signs: tuple[Relation, ...]  # those that its quantities were declared with
    setting: tuple[Sentence, ...]
    meanings: Mapping[str, str]  # of its quantities

    def named(self, name: str) -> Term | None:
        """What a value of its counterexample is the value of. None if it speaks of no such name."""
        relations = (*self.printed.claims, *self.printed.assumptions)
        if found := [each for each in applications(*relations) if each.name == name]:
            return found[0]
        words = explained(self.setting, (self.why, *self.meanings.values()), ())
        return variable(name) if name in words | names_in(*relations) else None


def false_statement(
    claim: Any,
    why: str,
    *,
    repair: str,
    assuming: Any = (),
    instance: Compute | None = None,
    setting: Any = (),
) -> Erratum:
    """An erratum, for `@theorem(errata=...)`: the result is false as it is printed.

    Args:
        claim: the relation as printed.
        why: what goes wrong, in a sentence that also describes the instance.
        repair: what the checked result does instead, in words.
        assuming: the printed hypotheses.
        instance: a function that computes a concrete case. It returns an exact value for each
            name of the claim and its hypotheses; for a quantity, a half-line such as
            `Interval(1, oo)` will do. A claim with no quantity needs none.
        setting: sentences that say what the printed relation is about, as for `theorem`. The
            instance gives a value to each symbol that they name.
    """
    return _declared("statement", claim, why, repair, assuming, instance, sentences_in(setting))


def failed_step(
    claim: Any,
    why: str,
    *,
    repair: str,
    assuming: Any = (),
    instance: Compute | None = None,
    setting: Any = (),
) -> Erratum:
    """An erratum: a step of the printed proof fails. The arguments are as in `false_statement`."""
    return _declared("step", claim, why, repair, assuming, instance, sentences_in(setting))


def _declared(
    kind: Literal["statement", "step"],
    claim: Any,
    why: str,
    repair: str,
    assuming: Any,
    instance: Compute | None,
    setting: tuple[Sentence, ...],
) -> Erratum:
    if not isinstance(why, str) or not isinstance(repair, str):
        raise InputError("an erratum needs its reason and its repair, both as text")
    if instance is not None and not callable(instance):
        raise InputError("instance must be a function, so that it is computed on each run")
    vocabulary = Vocabulary()
    relation = vocabulary.claim(claim)
    hypotheses = vocabulary.relations(listed(assuming))[0]
    found = applications(relation, *hypotheses)
    if found and instance is None:
        raise InputError(
            f"{found[0].name} is a quantity, so no witness can refute this: "
            "pass instance=, a function that computes it in a concrete case"
        )
    indices = {
        each.args[1] for each in subterms(*terms_of(relation, *hypotheses)) if each.op in SCOPED
    }
    is_summed = any(not each.free.isdisjoint(indices) for each in found)
    if is_summed or len(set(found)) != len({each.name for each in found}):
        raise InputError("an instance gives one value to each quantity, so use each at one point")
    signs = [
        each for each in vocabulary.signs if isinstance(each, Relation) and not applications(each)
    ]
    printed = Statement((relation,), tuple(dict.fromkeys([*hypotheses, *signs])))
    of_quantities = tuple(_sign(each) for each in vocabulary.signs if applications(each))
    meanings = vocabulary.meanings
    known = explained(setting, meanings.values(), hypotheses) | names_in(*found)
    if setting and found and (strays := sorted(names_in(relation, *hypotheses) - known)):
        raise InputError(f"the setting of this erratum does not say what {strays[0]} is")
    return Erratum(caller(), kind, printed, why, repair, instance, of_quantities, setting, meanings)


def _sign(declared: Condition) -> Relation:
    return declared if isinstance(declared, Relation) else declared.conclusion
