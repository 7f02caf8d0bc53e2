"""A general fact at some values: a step for each thing that the kernel wants shown of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from symbound.derivation.binding import Binding
from symbound.derivation.records import Derivation, Fact, FormalUse
from symbound.derivation.state import ProofState
from symbound.errors import InputError
from symbound.kernel.instances import Instance, as_general
from symbound.kernel.statements import Condition, ForAll, Relation, applications
from symbound.kernel.terms import Term, number, variable


def instantiate(
    state: ProofState, result: Derivation, values: Mapping[str, Any], given: Sequence[Condition]
) -> Fact:
    binding = Binding(state, result, values)
    shown = show_hypotheses(binding, given)
    if result.failure is not None and not state.ledger.are_certain(shown):
        failure = binding.substitution.term(result.failure)
        state.require(
            Relation(failure, ">=", number(0)), f"the failure probability of {binding.name}"
        )
    found = state.ledger.apply(
        result.conclusion.result,
        binding.substitution,
        shown,
        state.vocabulary.meanings,
        tuple(binding.open),
    )
    return inherit(binding, found)


def show_hypotheses(
    binding: Binding, given: Sequence[Condition], scope: tuple[Relation, ...] = ()
) -> list[Condition]:
    """Adds a step for each, except those on variables that matching will settle."""
    state, result = binding.state, binding.result
    hypotheses = (*result.signs, *result.hypotheses)
    instance = Instance(hypotheses, result.conclusion.claim, binding.substitution)
    known = [each.at({}) for each in state.known]
    declared = [each for each in instance.premises[: len(result.signs)] if each.at({}) in known]
    return show_premises(state, instance, binding.name, given, scope, tuple(binding.open), declared)


def inherit(binding: Binding, found: ForAll) -> Fact:
    """Take on the citations and the words of a result that the ledger has applied."""
    state, result = binding.state, binding.result
    state.uses.append(result)
    state.citations += result.citations
    if result.formulas:
        state.formal_uses.append(FormalUse(result, binding.formulas(), binding.renames))
    state.premises += binding.premises()
    inherited = state.renamed_suppositions if binding.renames else state.suppositions
    inherited += binding.suppositions()
    constants = result.conclusion.constants
    return Fact(
        found.conclusion, binding.name, found.variables, found.premises, result, (), constants
    )


def show_premises(
    state: ProofState,
    instance: Instance,
    name: str,
    given: Sequence[Condition],
    scope: tuple[Relation, ...],
    unmatched: tuple[Term, ...] = (),
    declared: Sequence[Condition] = (),
) -> list[Condition]:
    """The facts among which the ledger finds them.

    No step is added for a premise about an `unmatched` variable, or for a `declared` sign.
    """
    owed: list[tuple[Condition, str]] = []
    for old, claim in instance.requirements:
        wanted = "a value" if claim.left is claim.right else "an integer"
        owed.append((claim, f"{name} needs {wanted} for {old.name}"))
    owed += [(each, f"premise of {name}") for each in instance.premises if each not in declared]
    proved = []
    for condition, reason in owed:
        if condition.free.isdisjoint(unmatched):
            proved.append(_required(state, condition, reason, given, scope))
        elif isinstance(condition, ForAll):
            raise InputError(f"give {name} a value for {unmatched[0].name}")
    return [*state.known, *proved]


def _required(
    state: ProofState,
    condition: Condition,
    reason: str,
    given: Sequence[Condition],
    scope: tuple[Relation, ...],
) -> ForAll:
    """What a new step proves. A general one is about variables that nothing else mentions."""
    general = as_general(condition)
    taken, names = [*general.free], {}
    for each in general.variables:
        names[each] = state.vocabulary.unused(variable("x", integer=each.op == "integer"), taken)
        taken.append(names[each])
    if not applications(general):  # it gets only facts like itself, so that a witness can refute it
        given = [each for each in given if isinstance(each, Relation) and not applications(each)]
    scope += tuple(premise.at(names) for premise in general.premises)
    step = state.require(general.conclusion.at(names), reason, given=given, scope=scope)
    return ForAll(tuple(names.values()), step.scope, step.claim)
