"""The union bound: a result at every value of an index at once."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import sympy

from symbound.derivation.binding import Binding
from symbound.derivation.instances import inherit, show_hypotheses
from symbound.derivation.records import Fact, Supposition
from symbound.derivation.sentences import formulas_in
from symbound.derivation.state import ProofState
from symbound.derivation.theorems import Instance
from symbound.errors import InputError
from symbound.kernel.ledger import equal_shares, for_equal_shares, range_of
from symbound.kernel.terms import INFINITY, Term, call, variable


def union(state: ProofState, instance: object, over: Any) -> Fact:
    if not isinstance(instance, Instance):
        raise InputError("union_bound takes a result with its values, as in hoeffding(mean=R(k))")
    if not isinstance(over, tuple) or len(over) != 3 or not isinstance(over[0], sympy.Symbol):
        raise InputError("union_bound needs an index and its range, as in over=(k, 1, n)")
    written, *limits = over
    result = state.look_up(instance.theorem)
    if result.failure is None:
        raise InputError(f"{instance.theorem.name} always holds, so it needs no union bound")
    if any(isinstance(each, sympy.Basic) and each.has(written) for each in limits):
        raise InputError(f"the range of {written} must not depend on it")
    vocabulary = state.vocabulary
    low = vocabulary.term(limits[0])
    high = INFINITY if limits[1] is sympy.oo else vocabulary.term(limits[1])

    # A new name, so that no hypothesis of the proof restricts the index.
    symbol = sympy.Symbol(vocabulary.unused(variable(written.name)).name, integer=True)
    index = vocabulary.term(symbol)
    values = {
        name: value.subs(written, symbol) if isinstance(value, sympy.Expr) else value
        for name, value in instance.values.items()
    }
    binding = Binding(state, result, values)
    if binding.open:
        raise InputError(f"{binding.name} may fail at each {binding.open[0].name}: give it a value")
    shown = show_hypotheses(binding, (), range_of(index, low, high))
    total = _total(state, binding.substitution.term(result.failure), index, low, high)
    applied = result.conclusion.result, binding.substitution, shown, vocabulary.meanings
    found = state.ledger.unite(*applied, (index, low, high), total)

    in_words = (state.premises, state.suppositions, state.renamed_suppositions)
    earlier = [len(each) for each in in_words]
    fact = inherit(binding, found)
    vocabulary.forget(index)
    for premises, start in zip(in_words, earlier, strict=True):
        premises[start:] = [_for_each(each, index, low, high) for each in premises[start:]]
    state.established[fact] = fact
    return fact


def _total(state: ProofState, each: Term, index: Term, low: Term, high: Term) -> Term:
    """The failure probabilities on the range, added up."""
    if index in each.free or high is INFINITY:
        return call("Sum", each, index, low, high)
    total = state.vocabulary.tidy(equal_shares(each, low, high))
    in_order, *rest = for_equal_shares(each, low, high, total)
    state.require(in_order, "the range of the union bound")
    for claim in rest:
        state.require(claim, "the union bound")
    return total


def _for_each(premise: Supposition, index: Term, low: Term, high: Term) -> Supposition:
    """Words about the index are needed on its whole range."""
    if not any(index in each.free for each in formulas_in([premise.parts])):
        return premise
    end = (" on",) if high is INFINITY else (" to ", high)
    return replace(
        premise, parts=("for each integer ", index, " from ", low, *end, ", ", *premise.parts)
    )
