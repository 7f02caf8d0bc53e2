"""Conditions that are enough for each property that `language.properties` lists."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from symbound.kernel.finite import binders, sets, truth
from symbound.kernel.finite.arrays import Array
from symbound.kernel.finite.calculus import derivative
from symbound.kernel.finite.chance import Coins
from symbound.kernel.finite.functions import Formula
from symbound.kernel.finite.logic import FALSE, Conditions, any_of, compared
from symbound.kernel.finite.scalars import (
    ONE,
    ZERO,
    Inexpressible,
    applied,
    minus,
    mul,
    replaced,
    square,
    total,
)
from symbound.kernel.finite.structure import Bound
from symbound.kernel.finite.values import (
    Algebra,
    Box,
    Finite,
    Function,
    Value,
    as_array,
    as_term,
    each_term,
    paired,
    plus,
    terms_in,
)
from symbound.kernel.terms import Term
from symbound.kernel.typed.laws.functions import is_convex_set
from symbound.kernel.typed.logic import ON_CONVEX_SETS
from symbound.kernel.typed.meanings import meaning
from symbound.language.matching import shifted
from symbound.language.properties import PROPERTIES
from symbound.language.trees import INFINITY, Apply, Bind, Expr, head_of
from symbound.language.trees import ZERO as NOUGHT

if TYPE_CHECKING:
    from symbound.kernel.finite.expansion import Expansion

_CURVATURE = ("convex", "concave", "strongly convex", "smooth", "lipschitz")
_ALWAYS = ("differentiable", "continuous", "closed", "compact", "bounded set")
_SIGNED = {"nonnegative function": "[)", "positive function": "()"}


def conditions(expansion: Expansion, formula: Expr, bound: Bound) -> Conditions:
    if (plain := meaning(formula)) is not None:
        return truth.premise(expansion, plain, bound)
    name, parts = repr(formula.args[0]), formula.args[1:]
    if name not in PROPERTIES or len(parts) != 1 + len(PROPERTIES[name].arguments):
        raise Inexpressible(f"the property {name}")
    if not name.endswith(" on"):
        return _everywhere(expansion, name, parts, bound)
    # To hold everywhere is enough, but only a convex set has a convex function on it.
    of_set = is_convex_set(parts[-1]) if name in ON_CONVEX_SETS else []
    found = [c for each in of_set for c in conditions(expansion, each, bound)]
    return found + _everywhere(expansion, name.removesuffix(" on"), parts[:-1], bound)


def _everywhere(expansion: Expansion, name: str, parts: Sequence[Expr], bound: Bound) -> Conditions:
    if name in _ALWAYS:  # of every unknown function or set, but not of every defined one
        if head_of(parts[0]) is None or head_of(parts[0]) in expansion.definitions:
            expansion.structure.checked_in_part(f"what is defined was not shown to be {name}")
        return []
    if name == "filtration":
        return _is_filtration(expansion, parts[0], bound)
    if name == "bounded function" and _is_table(expansion, parts[0]):
        return []
    if name in _SIGNED:
        return takes_values_in(expansion, parts[0], Apply(_SIGNED[name], NOUGHT, INFINITY), bound)
    if name.startswith(("minimiser", "maximiser")):
        point, function = (expansion.value(each, bound) for each in parts[:2])
        domain = parts[2] if name.endswith("over") else Apply("everything")
        return _is_best(expansion, point, _as_function(function), name[:3], domain, bound)
    subject, *arguments = (expansion.value(each, bound) for each in parts)
    if name in _CURVATURE:
        return _curves(expansion, _as_function(subject), name, [*map(as_term, arguments)])
    if name == "subgradient":
        function = _as_function(arguments[0])
        slope = derivative(expansion.structure, lambda x: function.apply([x]), arguments[1], 1)
        return sets.equal(subject, slope) + _curves(expansion, function, "convex", [], arguments[1])
    if isinstance(subject, Finite | Box):
        return _of_set(name, subject, arguments)
    found = _of_chance(expansion.structure.coins, name, subject, arguments)
    return _of_array(name, subject, arguments) if found is None else found


def _is_filtration(expansion: Expansion, member: Expr, bound: Bound) -> Conditions:
    following = member
    if member.op == "member" and len(member.args) == 2:
        following = Apply("member", member.args[0], shifted(member.args[1], 1))
    own, later = (expansion.value(each, bound) for each in (member, following))
    if not (isinstance(own, Algebra) and isinstance(later, Algebra)):
        raise Inexpressible("a sigma-algebra is needed")
    return [] if own.coins <= later.coins else [FALSE]


def _as_function(value: Value) -> Function:
    if not isinstance(value, Function):
        raise Inexpressible("a function is needed")
    return value


def _is_table(expansion: Expansion, function: Expr) -> bool:
    """Then it may take any value at all but the finitely many arguments that occur."""
    head = head_of(function)
    if head is None or head in expansion.definitions:
        return False
    return not expansion.structure.is_formula(head)


def takes_values_in(
    expansion: Expansion, function: Expr, codomain: Expr, bound: Bound
) -> Conditions:
    value = _as_function(expansion.value(function, bound))
    results = expansion.applications(value)
    found = [c for e in results.values() for c in truth.membership(expansion, e, codomain, bound)]
    if found and not _is_table(expansion, function):
        expansion.structure.checked_in_part("the range of a function was checked at a few points")
    return found


def _curves(
    expansion: Expansion,
    function: Function,
    name: str,
    constants: Sequence[Term],
    near: Value | None = None,
) -> Conditions:
    found: Conditions = []
    for each in _pieces(expansion, function, near):
        match name:
            case "convex" | "strongly convex":
                found += each.curves_at_least(constants[0] if constants else ZERO)
            case "concave":
                found += each.curves_at_most(ZERO)
            case _:
                found += (each.is_smooth if name == "smooth" else each.is_lipschitz)(constants[0])
    return found


def _pieces(expansion: Expansion, function: Function, near: Value | None) -> list[Formula]:
    """The function as a member of the family, or failing that, its Taylor polynomials."""
    structure, seen = expansion.structure, expansion.applications(function)
    if any(len(each) != 1 for each in seen):
        raise Inexpressible("a property of a function of several arguments")
    points = [each[0] for each in seen] + ([] if near is None else [near])
    slopes = expansion.applications(Function(("derivative", function, 1), function.apply))
    points += [each[0] for each in slopes]
    if not points and isinstance(function.identity, tuple):  # as another of its sequence is
        points += list(structure.points.get(function.identity[0], ()))[:1]
    if not points:
        raise Inexpressible("it is not known what the function is applied to")
    anywhere = each_term(points[0], lambda _: structure.auxiliary())
    hessian = as_array(derivative(structure, lambda x: function.apply([x]), anywhere, 2))
    if own := structure.formula_of(function):
        return [own]
    if any(map(structure.is_auxiliary, hessian.entries)):
        structure.checked_in_part("a property of a function was checked at a few points")
    else:
        points = points[:1]
    return [_taylor(expansion, function, each) for each in dict.fromkeys(points)]


def _taylor(expansion: Expansion, function: Function, point: Value) -> Formula:
    first, second = (
        as_array(derivative(expansion.structure, lambda x: function.apply([x]), point, order))
        for order in (1, 2)
    )
    return Formula(second, first, ZERO, ZERO, first, ZERO)


def attains(expansion: Expansion, point: Expr, best: Bind, bound: Bound) -> Conditions:
    """That the point is an argmin or an argmax."""
    function = expansion.value(Bind("function", best.variable, best.domain, best.body), bound)
    value = expansion.value(point, bound)
    return _is_best(expansion, value, _as_function(function), best.op[3:], best.domain, bound)


def _is_best(
    expansion: Expansion, point: Value, function: Function, goal: str, domain: Expr, bound: Bound
) -> Conditions:
    """Over a continuum: the function is convex, and a gradient step leaves the point in place."""
    is_whole = domain.op in binders.WHOLE_SPACES
    among = None if is_whole else expansion.value(domain, bound)
    if isinstance(among, Finite):
        own, op = as_term(function.apply([point])), "<=" if goal == "min" else ">="
        found = sets.contains(among, point)
        for member, flag in among.candidates:
            is_no_better = compared(own, op, as_term(function.apply([member])))
            found += any_of([compared(flag, "<=", ZERO), is_no_better])
        return found
    slope = derivative(expansion.structure, lambda x: function.apply([x]), point, 1)
    found = _curves(expansion, function, "convex" if goal == "min" else "concave", [], point)
    if isinstance(among, Box):
        moved = paired(point, slope, minus) if goal == "min" else plus(point, slope)
        return found + sets.equal(sets.nearest(among, moved), point)
    return found + truth.membership(expansion, point, domain, bound) + sets.equal(slope, ZERO)


def _of_set(name: str, subject: Finite | Box, arguments: Sequence[Value]) -> Conditions:
    match name, subject:
        case "nonempty", _:
            return sets.is_nonempty(subject)
        case ("finite", Finite()) | ("convex set", Box()):
            return []
        case "diameter at most", Box(low, high):
            return compared(
                as_array(paired(high, low, minus)).length(), "<=", as_term(arguments[0])
            )
    raise Inexpressible(f"the property {name} of that set")


def _of_array(name: str, subject: Value, arguments: Sequence[Value]) -> Conditions:
    if not isinstance(subject, Array | tuple):
        raise Inexpressible(f"the property {name}")
    entries = list(terms_in(subject))
    match name:
        case "positive entries" | "nonnegative entries":
            return sets.entrywise(Array.column(entries), ">" if name[0] == "p" else ">=", ZERO)
        case "probability vector":
            signs = sets.entrywise(Array.column(entries), ">=", ZERO)
            return signs + compared(total(entries), "==", ONE)
        case "eigenvalues":
            matrix = as_array(arguments[0])
            if len(entries) != matrix.size:
                return [FALSE]
            return sets.equal(Array.column(entries), Array.column(matrix.eigenvalues()[::-1]))
    raise Inexpressible(f"the property {name}")


def _of_chance(
    coins: Coins, name: str, subject: Value, arguments: Sequence[Value]
) -> Conditions | None:
    match name:
        case "deterministic":
            return _depends_on(coins, subject, frozenset())
        case "measurable" if isinstance(arguments[0], Algebra):
            return _depends_on(coins, subject, arguments[0].coins)
        case "rademacher":
            values = list(terms_in(subject))
            sizes = [e for each in values for e in compared(applied("Abs", each), "==", ONE)]
            means = [e for each in values for e in compared(coins.mean(each), "==", ZERO)]
            return sizes + means + _independent(coins, values)
        case "independent":
            return _independent(coins, _flattened(subject))
        case "iid":
            members = _flattened(subject)
            alike = (e for pair in pairwise(members) for e in _same_law(coins, *pair))
            return [*_independent(coins, members), *alike]
        case "disjoint" if all(isinstance(each, Term) for each in _flattened(subject)):
            pairs = combinations(terms_in(subject), 2)
            return [e for a, b in pairs for e in compared(square(mul(a, b)), "==", ZERO)]
    return None


def _flattened(joint: Value) -> list[Value]:
    if isinstance(joint, Array):  # as a tuple of numbers is
        return list(joint.entries)
    if not isinstance(joint, tuple):
        raise Inexpressible("it is not known what is independent")
    return [e for each in joint for e in (each if isinstance(each, tuple) else (each,))]


def _coins_of(coins: Coins, value: Value) -> list[Term]:
    if not isinstance(value, Term | Array | tuple):
        raise Inexpressible("a random value is needed")
    return coins.among(*terms_in(value))


def _depends_on(coins: Coins, value: Value, known: frozenset[Term]) -> Conditions:
    hidden = [each for each in _coins_of(coins, value) if each not in known]
    flips = ((each, coins.at(each, {coin: ZERO})) for coin in hidden for each in terms_in(value))
    return [e for each, other in flips if each is not other for e in compared(each, "==", other)]


def _independent(coins: Coins, members: Sequence[Value]) -> Conditions:
    owned = [coin for each in members for coin in _coins_of(coins, each)]
    if len(owned) != len(set(owned)):
        raise Inexpressible("the values were not built to be independent")
    return []


def _same_law(coins: Coins, one: Value, other: Value) -> Conditions:
    own, others = _coins_of(coins, one), _coins_of(coins, other)
    if [coins.chances[each] for each in own] != [coins.chances[each] for each in others]:
        raise Inexpressible("the values were not built to have one law")
    renamed = dict(zip(own, others, strict=True))
    pairs = zip((replaced(each, renamed) for each in terms_in(one)), terms_in(other), strict=True)
    return [e for a, b in pairs if a is not b for e in compared(a, "==", b)]
