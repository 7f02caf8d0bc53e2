"""Which symbols are random.

To take a random symbol for a constant would let it out of an expectation, and prove what is false.
So whatever stands under an average is random, unless there is evidence that it is a constant: it
counts, it is defined from constants, or it also stands beside averages, outside them all. Evidence
that it is random overrules that: it is declared so, is drawn, is conditioned on, is all that an
average is taken of, or is defined from something random.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from symbound.language.operators import COMPARISONS
from symbound.language.trees import (
    Apply,
    Bind,
    Expr,
    Label,
    Variable,
    head_of,
    remembered,
    subtrees,
)
from symbound.language.types import Kind, Type

_AVERAGES = ("E", "Pr", "Var", "Cov")
_USUALLY_RANDOM = frozenset("XYZWUVS")
_SAMPLED_SETS = frozenset("BISXYZ")  # a batch or a sample
_COUNTERS = frozenset("dijkmntT")
_TIMES = frozenset("tkns")  # as the subscript of E, one of these stands for the past
_PARAMETERS = frozenset(
    (*"stc", *(f"\\{each}" for each in ("alpha", "beta", "gamma", "delta", "eta", "lambda", "rho")))
)
_DECORATIONS = ("\\hat", "\\tilde", "\\bar")
_NUMERIC_PARAMETERS = ("\\theta", "\\epsilon", "\\varepsilon", "\\mu", "\\kappa")


class _Use(NamedTuple):
    name: str
    indices: tuple[Expr, ...] | None = ()  # None if they are bound, and so stand for any
    kind: Kind = Kind.REAL

    @property
    def index_names(self) -> set[str]:
        return {name for each in self.indices or () for name in each.names}


def random_names(
    formulas: Sequence[Expr], declared: Mapping[str, Type], usually: Collection[str] = ()
) -> set[str]:
    """The first formula is the claim. `usually` are random in the formulas around these."""
    found = {name for name, type_ in declared.items() if type_.is_random}
    if not found and not any(map(has_average, formulas)):
        return found
    parts = list(subtrees(*formulas))
    averages = [inside for each in parts for inside in _averaged(each)]
    definitions = list(_definitions(parts))
    fixed = {name for name in _said_to_be_fixed(parts) if name not in found}
    found |= {name for each in parts for name in _drawn(each)} - fixed
    operands = [[use for use in _uses(each) if use.name not in fixed] for each in averages]
    drawn = frozenset(found)
    constants = _Constants(formulas, parts, declared, definitions)
    for uses in operands:
        found.update(e.name for e in uses if e.name in usually and not constants.counts(e.name))
        # With i drawn, f_i is random though the functions are not.
        own = [e for e in uses if e.kind is not Kind.FUNCTION or drawn.isdisjoint(e.index_names)]
        found.update(each.name for each in own if not constants.has(each))
    _spread(found, fixed, parts, definitions)
    for average, uses in zip(averages, operands, strict=True):
        if found.isdisjoint(average.names):  # no average is over nothing
            found.update(_likeliest(uses))
    _spread(found, fixed, parts, definitions)
    equations = list(_definitions([e for each in formulas[1:] for e in _asserted(each)]))
    for average in averages:
        if data := _data_behind(found & average.names, found, equations) - fixed:
            found |= data
            _spread(found, fixed, parts, definitions)
    return found


def _asserted(fact: Expr) -> Sequence[Expr]:
    """Its parts, without their conditions."""
    if fact.op in ("forall", "implies"):
        return _asserted(fact.args[1])
    return [e for each in fact.args for e in _asserted(each)] if fact.op == "and" else [fact]


def _data_behind(
    averaged: set[str], found: set[str], equations: Sequence[tuple[str, set[str]]]
) -> set[str]:
    """If all that an average is taken of is made of constants, some of those are none."""
    reached, ahead, data = set(averaged), sorted(averaged), set[str]()
    for name in ahead:
        sources = set().union(*(each for head, each in equations if head == name))
        if not sources and name in found:
            return set()
        data.update([] if sources else [name])
        ahead += sorted(sources - reached)
        reached |= sources
    values = {each for each in data if each.partition("_")[0] not in _PARAMETERS | _COUNTERS}
    return {each for each in values if "#" in each} or values


def evidently_random(formula: Expr) -> set[str]:
    found: set[str] = set()
    for each in subtrees(formula):
        found.update(_drawn(each))
        if each.op in _AVERAGES and len(names := _candidates(each)) == 1:
            found |= names
    return found


def _candidates(average: Expr) -> set[str]:
    """The symbols that it may be taken over. Of points `w_t` and `u`, that is the first."""
    uses = list(_uses(average.args[0]))
    names = {each.name for each in uses}
    if len(names) == 1 or _drawn(average) or _drawn(average.args[0]):
        return names
    values = {each.name for each in uses if each.kind not in (Kind.FUNCTION, Kind.SET)}
    values = {e for e in values if e.partition("_")[0] not in _PARAMETERS and e not in _COUNTERS}
    estimates = {each for each in names if each.startswith(_DECORATIONS)}
    if estimates or any(each[0].isupper() for each in values):
        return values | estimates
    return {each for each in values if "#" in each} or values


@remembered
def has_average(formula: Expr) -> bool:
    return any(each.op in _AVERAGES for each in subtrees(formula))


def sources_of(name: str, definition: Expr) -> set[str]:
    """The symbols whose randomness the name would take over."""
    found = (sources for head, sources in _definitions(list(subtrees(definition))) if head == name)
    return set().union(*found) & definition.names


def is_averaged_in(name: str, formula: Expr) -> bool:
    return any(each.op in _AVERAGES and name in each.names for each in subtrees(formula))


def _averaged(expr: Expr) -> Sequence[Expr]:
    if expr.op not in _AVERAGES:
        return ()
    return expr.args if expr.op == "Cov" else expr.args[:1]


class _Constants:
    """The evidence that a symbol under an average is not random."""

    def __init__(
        self,
        formulas: Sequence[Expr],
        parts: Sequence[Expr],
        declared: Mapping[str, Type],
        definitions: Sequence[tuple[str, set[str]]],
    ) -> None:
        self._declared = declared
        self._counters = {n for each in parts if each.op == "range" for n in each.names}
        self._counters.update(
            name for name in _COUNTERS if name in declared and declared[name].kind is Kind.INTEGER
        )
        indices = (e for each in parts if each.op in ("member", "entry") for e in each.args[1:])
        self._counters.update(name for each in indices for name in each.names & _COUNTERS)
        self._bound = {each.variable.name for each in parts if isinstance(each, Bind)}
        # What is defined from something random is found when the randomness spreads.
        self._defined = {name for name, sources in definitions if "#" not in name and not sources}
        self._outside: set[_Use] = set()
        self._ranged: set[str] = set()
        for formula in formulas:
            if has_average(formula):
                self._outside.update(_uses(formula, stops_at_averages=True))
            else:
                self._ranged |= formula.names

    def counts(self, name: str) -> bool:
        return name in self._counters and "#" not in name

    def has(self, use: _Use) -> bool:
        name = use.name
        if self.counts(name) or name in self._defined:
            return True
        is_estimate = name.startswith("\\hat")
        is_usual = name[0] in (_SAMPLED_SETS if use.kind is Kind.SET else _USUALLY_RANDOM)
        if (is_usual or is_estimate) and use.kind is not Kind.FUNCTION:
            return False
        if use in self._outside or use._replace(indices=None) in self._outside:
            return True
        if use.kind is Kind.SET:
            return "#" not in name and name.rstrip("}")[-1] not in _SAMPLED_SETS
        if use.kind is Kind.FUNCTION:
            return "#" not in name and not name.startswith(_DECORATIONS)
        if name in _NUMERIC_PARAMETERS and name in self._declared:
            return self._declared[name].is_number
        is_introduced = name in self._ranged or name in self._declared
        return (name in _PARAMETERS and is_introduced) or (name in self._bound and name.islower())


def _likeliest(uses: Sequence[_Use]) -> list[str]:
    names = [each.name for each in uses]
    values = [each.name for each in uses if each.kind is not Kind.FUNCTION]
    if capitals := [each for each in values if each[0].isupper() and each not in _COUNTERS]:
        return capitals
    return [each for each in names if each not in _PARAMETERS | _COUNTERS] or names


def _said_to_be_fixed(parts: Sequence[Expr]) -> Iterator[str]:
    for each in parts:
        match each:
            case Apply("is", (Label("deterministic"), subject)) if head := head_of(subject):
                yield head.name


def _drawn(expr: Expr) -> list[str]:
    """`x` in `x \\sim D`, in `E_x` and in `E[y \\mid x]`."""
    match expr:
        case Apply("distributed", (subject, _)):
            subjects = subject.args if subject.op == "tuple" else (subject,)
            return [head.name for head in map(head_of, subjects) if head]
        case Apply("given", (_, condition)):
            return _conditioned(condition)
        case Apply("E" | "Pr" | "Var", (inside, below)) if below.op != "distributed":
            return [each for each in _conditioned(below) if each in inside.names - _TIMES]
    return []


def _conditioned(condition: Expr) -> list[str]:
    if condition.op in ("tuple", "and"):
        return [name for each in condition.args for name in _conditioned(each)]
    if condition.op == "list":
        return _conditioned(condition.args[1])
    head = head_of(condition)
    return [head.name] if head else []


def _definitions(parts: Sequence[Expr]) -> Iterator[tuple[str, set[str]]]:
    """Each name that is equated to something, with the symbols on which its value then depends."""
    for each in parts:
        if each.op not in ("==", "in") or (head := head_of(each.args[0])) is None:
            continue
        name, meaning = each.args
        if each.op == "==" and not meaning.free:
            continue  # as in the event X = 0, or the start x_0 = 0
        if each.op == "==" or meaning.op in ("argmin", "argmax"):
            yield head.name, _sources(meaning) - name.names


def _sources(expr: Expr) -> set[str]:
    if isinstance(expr, Variable):
        return {expr.name}
    if isinstance(expr, Bind):
        return _sources(expr.domain) | (_sources(expr.body) - {expr.variable.name})
    if expr.op not in _AVERAGES:
        return set().union(*map(_sources, expr.args))
    inside, *below = expr.args
    if inside.op == "given":
        return _sources(inside.args[1])
    return _sources(inside) - below[0].names if below and expr.op != "Cov" else set()


def _spread(
    found: set[str],
    fixed: set[str],
    parts: Sequence[Expr],
    definitions: Sequence[tuple[str, set[str]]],
) -> None:
    related = [_sources(each) for each in parts if each.op in COMPARISONS]
    while True:
        more = {name for name, sources in definitions if not found.isdisjoint(sources)}
        for names in (each for each in related if not found.isdisjoint(each)):
            more.update(each for each in names if each[0] in "XYZ")
        if more - fixed <= found:
            return
        found |= more - fixed


def _uses(
    expr: Expr, bound: frozenset[Variable] = frozenset(), *, stops_at_averages: bool = False
) -> Iterator[_Use]:
    """Of the free symbols, but for plain indices and the names of norms and notations."""
    parts = expr.args
    if isinstance(expr, Variable):
        if expr not in bound:
            yield _Use(expr.name, (), expr.type.kind)
    elif isinstance(expr, Bind):
        bound |= {expr.variable}
    elif expr.op in _AVERAGES:
        parts = () if stops_at_averages else tuple(_averaged(expr))
    elif expr.op in ("member", "entry"):
        indices = parts[1:]
        parts = tuple(each for each in indices if not _is_plain_index(each))
        if expr.op == "entry":
            parts += expr.args[:1]
        elif isinstance(family := expr.args[0], Variable):
            is_any = any(not each.free.isdisjoint(bound) for each in indices)
            yield _Use(family.name, None if is_any else indices, expr.type.kind)
    elif expr.op in ("notation", "divergence") and len(parts) > 1:
        parts = parts[1:]
    for each in parts:
        yield from _uses(each, bound, stops_at_averages=stops_at_averages)


def _is_plain_index(index: Expr) -> bool:
    """Unlike `I_t` and `J`, which may be drawn."""
    return all("#" not in each and each not in ("I", "J", "\\tau") for each in index.names)
