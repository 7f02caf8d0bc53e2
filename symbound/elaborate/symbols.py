"""The types of an obligation's symbols, from what the paper has declared, defined and shown."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from symbound.elaborate.context import Context
from symbound.elaborate.recalling import typed_with_counts
from symbound.language.trees import Bind, Expr, Variable, remembered, substitute, subtrees
from symbound.language.types import REAL, Kind, Type
from symbound.syntax.inference.slots import names_in
from symbound.syntax.randomness import has_average, sources_of

_MOST_FACTS = 40


def typed_in(context: Context, formulas: Sequence[Expr]) -> list[Expr]:
    """The first formula is the claim."""
    # With the bound names, since a directive may call an index an integer.
    names = frozenset().union(*map(names_in, formulas))
    stems = {each.partition("_")[0].partition("^")[0] for each in names}
    told = context.scope.types_of(names | stems | {each + "_{#}" for each in stems})
    declared = {name: each for name, each in told.items() if not _is_stale(context, name, each)}
    found = typed_with_counts(formulas, declared, context.formulas.elsewhere)
    if more := _called_random(context, found, declared):
        found = typed_with_counts(formulas, declared | more, context.formulas.elsewhere)
    return _with_fixed(context, found)


def _is_stale(context: Context, name: str, type_: Type) -> bool:
    """The vector x of one section may be a number in the next."""
    if not (type_.is_array or type_.kind is Kind.SET):
        return False
    latest = next((e for e in context.scope.declarations(name) if e.type is not None), None)
    if latest is None or latest.section is None or latest.section.is_open:
        return False
    nearby = context.formulas.type_nearby(name)
    return nearby is not None and nearby.kind is not type_.kind


def _called_random(
    context: Context, formulas: Sequence[Expr], declared: dict[str, Type]
) -> dict[str, Type]:
    """An i.i.d. sample is random, whatever else its formulas show it to be."""
    is_averaged = any(map(has_average, formulas))

    def is_random(symbol: Variable) -> bool:
        if any(each.is_random for each in context.scope.declarations(symbol.name)):
            return True
        # The definition of a class of functions has the letters of a sample, but as arguments.
        is_value = symbol.type.kind not in (Kind.SET, Kind.FUNCTION) and not symbol.type.is_random
        return is_averaged and is_value and _is_made_by_chance(context, symbol.name)

    return {
        each.name: each.type.random()
        for each in _variables(formulas)
        if not declared.get(each.name, REAL).is_random and is_random(each)
    }


def _is_made_by_chance(context: Context, name: str) -> bool:
    """Whether it is defined from something random, by however many definitions."""
    scope, reached = context.scope, [name]
    for each in reached:
        told = list(scope.declarations(each))
        if any(e.is_random or (e.type and e.type.is_random) for e in told):
            return True
        is_fixed = any(e.is_fixed for e in told)
        if each != name and not is_fixed and context.formulas.elsewhere.is_random(each):
            return True
        for fact in islice(scope.facts_on(each), _MOST_FACTS):
            if fact.defines:
                reached += sorted(sources_of(each, fact.formula).difference(reached))
    return False


def _with_fixed(context: Context, formulas: list[Expr]) -> list[Expr]:
    """A constant is not random, though it stands only under an expectation."""
    changed: dict[Variable, Expr] = {}
    averaged = {e.args[0] for e in subtrees(*formulas[1:]) if e.op in ("E", "Var")}
    for each in (each for each in _variables(formulas) if each.type.is_random):
        if each in averaged or each.name.startswith("\\hat"):
            continue  # nobody states the mean of a constant, and an estimate depends on the data
        told = list(context.scope.declarations(each.name))
        is_by_chance = any(e.is_random or (e.type and e.type.is_random) for e in told)
        is_defined = any(e.defines for e in context.scope.facts_on(each.name))
        if any(e.is_fixed for e in told) and not is_by_chance and not is_defined:
            changed[each] = Variable(each.name, each.type.random(False))
    return [substitute(each, changed) for each in formulas]


def _variables(formulas: Sequence[Expr]) -> frozenset[Variable]:
    return frozenset().union(*(each.free for each in formulas))


def structural_names(formulas: Sequence[Expr]) -> frozenset[str]:
    """Those that stand only as a dimension or an index, so that any value will do."""
    everywhere = frozenset().union(*(each.names for each in formulas))
    return everywhere.difference(*map(remembered(_quantities), formulas))


def _quantities(expr: Expr) -> set[str]:
    if isinstance(expr, Variable):
        return {expr.name}
    if expr.op in ("vectors", "matrices", "range"):
        return set()
    if isinstance(expr, Bind):
        return _quantities(expr.domain) | (_quantities(expr.body) - {expr.variable.name})
    if expr.op in ("member", "entry"):
        others = (each for each in expr.args[1:] if each.type.kind is not Kind.INTEGER)
        return _quantities(expr.args[0]).union(*map(_quantities, others))
    if expr.op == "in" and expr.args[0].type.kind is Kind.INTEGER and not expr.args[0].args:
        return _quantities(expr.args[1])
    return set().union(*map(_quantities, expr.args))
