"""The union bound: a result at every value of an index at once."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import sympy

from symbound.derivation.instances import instantiate
from symbound.derivation.probabilities import probability
from symbound.derivation.records import Fact, Supposition
from symbound.derivation.rewriting import as_condition
from symbound.derivation.sentences import formulas_in
from symbound.derivation.state import ProofState
from symbound.derivation.theorems import Instance
from symbound.errors import InputError
from symbound.kernel.statements import Relation
from symbound.kernel.terms import INFINITY, Term, call, number, variable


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
    low = probability(state, limits[0])
    high = INFINITY if limits[1] is sympy.oo else probability(state, limits[1])

    # A new name, so that no hypothesis of the proof restricts the index.
    vocabulary, general = state.vocabulary, state.general
    symbol = sympy.Symbol(vocabulary.unused(variable(written.name)).name, integer=True)
    index = vocabulary.term(symbol)
    values = {
        name: value.subs(written, symbol) if isinstance(value, sympy.Expr) else value
        for name, value in instance.values.items()
    }
    scope = (Relation(low, "<=", index), *[Relation(index, "<=", high)] * (high is not INFINITY))
    state.general = (*general, index)
    in_words = (state.premises, state.suppositions, state.renamed_suppositions)
    earlier = [len(each) for each in in_words]
    fact = instantiate(state, result, values, (), scope)
    state.general = general
    vocabulary.forget(index)
    for premises, start in zip(in_words, earlier, strict=True):
        premises[start:] = [_for_each(each, index, low, high) for each in premises[start:]]

    _, each = state.events.pop()
    if index in each.free or high is INFINITY:
        total = call("Sum", each, index, low, high)
    else:
        state.require(Relation(low, "<=", high), "the range of the union bound")
        product = call("mul", call("add", high, call("neg", low), number(1)), each)
        total = vocabulary.tidy(product)
        state.require(Relation(product, "<=", total), "the union bound")
    fact = replace(fact, variables=(index,))
    state.events.append((as_condition(fact), total))
    state.established[fact] = fact
    return fact


def _for_each(premise: Supposition, index: Term, low: Term, high: Term) -> Supposition:
    """Words about the index are needed on its whole range."""
    if not any(index in each.free for each in formulas_in([premise.parts])):
        return premise
    end = (" on",) if high is INFINITY else (" to ", high)
    return replace(
        premise, parts=("for each integer ", index, " from ", low, *end, ", ", *premise.parts)
    )
