"""Expectations, probabilities and variances, and draws from a law."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from symbound.kernel.finite import sets
from symbound.kernel.finite.arrays import Array
from symbound.kernel.finite.logic import compared, indicator
from symbound.kernel.finite.scalars import (
    HALF,
    ONE,
    TWO,
    ZERO,
    Inexpressible,
    applied,
    div,
    minus,
    mul,
    select,
    total,
)
from symbound.kernel.finite.structure import Bound, Structure
from symbound.kernel.finite.values import (
    Algebra,
    Finite,
    Value,
    as_array,
    as_term,
    each_term,
    paired,
    plus,
    terms_in,
    times,
)
from symbound.kernel.terms import Term, number
from symbound.language.trees import Bind, Expr, Variable, head_of
from symbound.language.types import REAL, Kind, Type

if TYPE_CHECKING:
    from symbound.kernel.finite.expansion import Expansion

OPERATORS = ("E", "Pr", "Var", "Cov", "mean")
_BERNOULLI, _RELATIVE_ENTROPY = ("ber", "bern", "bernoulli"), ("kl", "d_kl")
_Mean = Callable[[Term], Term]


def value(expansion: Expansion, expr: Expr, bound: Bound) -> Value:
    coins = expansion.structure.coins
    if isinstance(expr, Bind):
        before = set(coins.chances)
        sample = drawn(expansion, expr.domain, expr.variable.type, bound)
        own = [each for each in coins.among(*terms_in(sample)) if each not in before]
        body = expansion.value(expr.body, {**bound, expr.variable: sample})
        return each_term(body, lambda each: coins.mean(each, own))
    if expr.op == "Cov":
        return _covariance(coins.mean, *(expansion.term(each, bound) for each in expr.args))
    subject = expr.args[0].args[0] if expr.args[0].op == "given" else expr.args[0]
    if expr.op == "Pr":
        inside: Value = indicator(expansion.conditions(subject, bound))
    else:
        inside = expansion.value(subject, bound)
    mean = _operator(expansion, expr, bound)
    if expr.op == "Var":
        return _covariance(mean, as_term(inside), as_term(inside))
    return each_term(inside, mean)


def _covariance(mean: _Mean, one: Term, other: Term) -> Term:
    return mean(mul(minus(one, mean(one)), minus(other, mean(other))))


def _operator(expansion: Expansion, average: Expr, bound: Bound) -> _Mean:
    structure, coins = expansion.structure, expansion.structure.coins
    if len(average.args) > 1:
        structure.doubt("what a subscript averages over is not certain")
        own = structure.coins_of(average.args[1].free)
        if own and average.args[0].op != "given":
            return partial(coins.mean, over=own)
        structure.approximated.add(average)
    if average.args[0].op != "given":
        return coins.mean
    condition = average.args[0].args[1]
    if condition.type.kind is Kind.PROPOSITION:
        event = indicator(expansion.conditions(condition, bound))
        return partial(coins.mean_given_event, event=event)
    known = expansion.value(condition, bound)
    if isinstance(known, Algebra):
        return lambda term: coins.mean(term, [e for e in coins.among(term) if e not in known.coins])
    parts = known if isinstance(known, tuple) else (known,)
    if not all(isinstance(each, Term | Array | tuple) for each in parts):
        raise Inexpressible("that condition")
    return partial(coins.mean_given_values, known=list(terms_in(known)))


def plain_name(expr: Expr) -> str:
    head = head_of(expr)
    return re.sub(r"\\(?:math\w+|operatorname|text\w*)|\W", "", head.name).lower() if head else ""


def relative_entropy(expansion: Expansion, divergence: Expr, bound: Bound) -> Term | None:
    """Of two Bernoulli laws, or of two vectors of chances. None for any other divergence."""
    if plain_name(divergence) not in _RELATIVE_ENTROPY or len(divergence.args) != 3:
        return None
    laws = [_chances(expansion, each, bound) for each in divergence.args[1:]]
    if not (laws[0] and laws[1]) or laws[0].shape != laws[1].shape:
        return None
    expansion.structure.doubt("a divergence was taken for the relative entropy in nats")
    for law in filter(None, laws):
        expansion.structure.conditions += sets.entrywise(law, ">", ZERO)
        expansion.structure.conditions += compared(total(law.entries), "==", ONE)
    pairs = zip(laws[0].entries, laws[1].entries, strict=True)
    return total(mul(p, applied("log", div(p, q))) for p, q in pairs)


def _chances(expansion: Expansion, law: Expr, bound: Bound) -> Array | None:
    if law.op == "call" and len(law.args) == 2 and plain_name(law) in _BERNOULLI:
        chance = expansion.term(law.args[1], bound)
        return Array.column([chance, minus(ONE, chance)])
    is_vector = law.op in ("variable", "member") and law.type.kind is Kind.VECTOR
    return expansion.array(law, bound) if is_vector else None


def drawn(expansion: Expansion, law: Expr, type_: Type, bound: Bound) -> Value:
    """A value with that law, which depends on new coins."""
    structure, head = expansion.structure, head_of(law)
    given = [expansion.value(each, bound) for each in law.args[1:]] if law.op == "call" else []
    match plain_name(law), given:
        case name, [Term() as chance] if name in _BERNOULLI:
            return structure.coins.new(chance)
        case "bin" | "binom" | "binomial", [_, Term() as chance]:
            tosses = expansion.count(law.args[1], bound)
            if not 0 <= tosses <= sets.LONGEST_RANGE:
                raise Inexpressible("that number of tosses")
            return total(structure.coins.new(chance) for _ in range(tosses))
        case "u" | "unif" | "uniform", [Finite() as members]:
            return _uniform(structure, members)
        case "n" | "normal", [centre, spread]:
            structure.approximated.add(law)
            return _nearly_normal(structure, centre, spread)
    if law.type.kind is Kind.SET and head is None:
        return _uniform(structure, sets.as_finite(expansion.value(law, bound)))
    structure.doubt("a law was taken to have two atoms")
    if law.op not in ("variable", "member"):
        structure.approximated.add(law)
    own = (tuple(value for name, value in bound.items() if name in law.free),)
    chance = as_term(structure.unknown(Variable(f"?chance of {law!r}"), own, REAL))
    coin, plain = structure.coins.new(chance), type_.random(False)
    one, other = (
        structure.unknown(Variable(f"?atom {n} of {law!r}", plain), own, plain) for n in "12"
    )
    return paired(one, other, partial(select, coin))


def _uniform(structure: Structure, members: Finite) -> Value:
    if not members.candidates or any(flag is not ONE for _, flag in members.candidates):
        raise Inexpressible("a draw from a set that is not fixed")
    structure.require_distinct(members)
    found = members.candidates[0][0]
    for size, (member, _) in enumerate(members.candidates[1:], 2):
        found = paired(
            member, found, partial(select, structure.coins.new(number(Fraction(1, size))))
        )
    return found


def _nearly_normal(structure: Structure, centre: Value, spread: Value) -> Value:
    """Gauss and Hermite's three points, which have the first five moments of a normal law."""
    root = as_array(spread).root() if isinstance(spread, Array) else None
    coordinates = []
    for _ in range(root.size if root else 1):
        far, side = structure.coins.new(number(Fraction(1, 3))), structure.coins.new(HALF)
        coordinates.append(mul(applied("sqrt", number(3)), far, minus(mul(TWO, side), ONE)))
    if root:
        return plus(centre, root.times(Array.column(coordinates)))
    return plus(centre, times(applied("sqrt", as_term(spread)), coordinates[0]))
