"""Instances of lemmas and of general hypotheses, found by matching their function applications."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from symbound.kernel.errors import Rejected
from symbound.kernel.factoring import without_content
from symbound.kernel.normal import against_zero
from symbound.kernel.polynomials import ZERO, Poly
from symbound.kernel.rules import Split
from symbound.kernel.special import PRIMITIVES
from symbound.kernel.statements import ForAll, Relation
from symbound.kernel.terms import BINDERS, Term, number, subterms
from symbound.search.lemmas import candidates, is_from_library
from symbound.search.plans import Move, Plan, have, subtract, use
from symbound.search.shapes import (
    VARIABLES,
    is_bookkeeping,
    is_identity,
    is_recurrence,
    leaves,
    power_of,
    top_atoms,
)
from symbound.search.techniques.patterns import (
    Pattern,
    Values,
    literal_match,
    matches,
    pattern_of,
    with_sides_like,
)
from symbound.search.view import View

MAX_OPAQUE_ATOMS, MAX_ASSIGNMENTS = 14, 130
_SPECIAL = (*BINDERS, "log", "factorial", *PRIMITIVES)


def _doubtful_premises(view: View, fact: ForAll, values: Values) -> list[Relation]:
    found = []
    for premise in fact.premises:
        term, op = against_zero(premise.at(values))
        poly = view.read(term)
        if poly is None or (op != "!=" and not view.plausible(poly)):
            found.append(premise.at(values))
    return found


def _instance(view: View, fact: ForAll, values: Values, *, may_split: bool = False) -> Poly | None:
    """The conclusion, if it is news and the samples allow the premises, or all but one."""
    if len(_doubtful_premises(view, fact, values)) > may_split:
        return None
    term, op = against_zero(fact.conclusion.at(values))
    poly = view.read(term)
    return None if poly is None or view.context.shows(poly, op) else poly


def opaque_instances(view: View) -> Iterator[Move]:
    """All that is known of an opaque term is in the general hypotheses, so bring that in first."""
    stated = [each for fact in view.context.facts for each in fact.poly.atoms]
    atoms = [each for each in dict.fromkeys([*view.poly.atoms, *stated]) if each.kind == "opaque"]
    if not 0 < len(atoms) < MAX_OPAQUE_ATOMS:
        return
    for position, fact in enumerate(view.context.general):
        if is_from_library(fact):
            continue
        recursive = is_recurrence(fact)
        for values in matches(fact, atoms, ("opaque",)):
            complete = len(values) == len(fact.variables)
            if complete and (poly := _instance(view, fact, values)) is not None:
                known = all(each in atoms for each in poly.atoms if each.kind == "opaque")
                plan = use(position, *(values[name] for name in fact.variables))
                if known or not recursive:
                    forced = known or len(atoms) < 3
                    yield Move(
                        plan, 0.0 if known else 0.3, forced, decisive=known and not recursive
                    )
                elif any(each.kind == "opaque" and each in view.poly.atoms for each in poly.atoms):
                    yield Move(plan, 0.6 * len(atoms))  # unrolling could go on for ever


def awaits_instances(view: View) -> bool:
    opaque = [each for each in view.leaves if each.kind not in VARIABLES]
    if any(map(is_bookkeeping, view.context.facts)) and view.context.shows(view.poly, view.op):
        return True
    equations = [
        fact.poly
        for fact in view.context.facts
        if fact.op == "==" and all(a.kind in VARIABLES for a in leaves(fact.poly))
    ]
    if any(each.free & equation.free for each in opaque for equation in equations):
        return True  # two arguments may be equal
    if any(each.kind in BINDERS for each in opaque):
        return True
    stated = any(a.kind == "opaque" for fact in view.context.facts for a in fact.poly.atoms)
    return bool(opaque or stated) and any(opaque_instances(view))


@lru_cache(maxsize=1 << 10)
def _special(poly: Poly) -> Counter[str]:
    """How often it has each of the functions that tell lemmas apart."""
    return Counter(each.kind for each in poly.atoms if each.kind in _SPECIAL and each.free)


@lru_cache(maxsize=512)
def _wanted(pattern: Poly) -> Counter[str]:
    wanted = _special(pattern).copy()
    if len(wanted) > 1:
        del wanted["log"]  # those of powers come and go with the values
    return wanted


def instances_as_written(view: View) -> Iterator[Move]:
    """Before the claim is rearranged, after which it may no longer look like a lemma."""
    if isinstance(view.goal.subject, Poly):
        return
    for position, fact in with_sides_like(view.context.general, view.sides):
        if (values := literal_match(fact, view.goal.subject)) is not None:
            yield Move(use(position, *values), -0.5, expected=ZERO)
    yield from _instances(view)


def other_instances(view: View) -> Iterator[Move]:
    return _instances(view) if isinstance(view.goal.subject, Poly) else iter(())


def _instances(view: View) -> Iterator[Move]:
    """Lemmas of any shape, for the goal or for a hypothesis that has the same functions."""
    facts = [fact.poly for fact in view.context.facts if not is_identity(fact)]
    present = _special(view.poly)
    for position, pattern in _without_trigger(view.context.general, frozenset(present)):
        wanted = _wanted(pattern.poly)
        if not pattern.from_library or wanted <= present:
            yield from _instances_for(view, view.poly, position)
        elif wanted.keys() == {"log"}:
            for each in [each for each in facts if wanted <= _special(each)][:1]:
                yield from _instances_for(view, each, position)


@lru_cache(maxsize=128)
def _without_trigger(facts: tuple[ForAll, ...], kinds: frozenset[str]) -> list[tuple[int, Pattern]]:
    patterns = ((position, pattern_of(fact)) for position, fact in candidates(facts, kinds))
    return [(position, each) for position, each in patterns if each.trigger is None]


def _instances_for(view: View, target: Poly, position: int) -> Iterator[Move]:
    """Variables that no application fixes range over the target's own."""
    fact = view.context.general[position]
    atoms = [each for each in target.atoms if each.kind not in VARIABLES]
    choices = [each.term for each in leaves(target)]
    choices += [each.args[0].term for each in atoms if each.kind == "factorial"]
    kinds: tuple[str, ...] = BINDERS
    if not (from_library := pattern_of(fact).from_library):
        choices += [each.term for each in top_atoms(target) if each.args]
        choices += [power_of(each, e).term for each, e in target.powers() if e != 1][:8]
        kinds = ("opaque", *_SPECIAL, "exp", "floor", "ceiling", "Abs")
    starts = list(matches(fact, atoms, kinds))
    if not any(each.op in ("opaque", *BINDERS) for each in subterms(pattern_of(fact).poly.term)):
        starts.append({})
    assignments: dict[tuple[Term, ...], bool] = {}
    for start in starts:
        missing = [name for name in fact.variables if name not in start]
        options = product(dict.fromkeys([*choices, number(1)]), repeat=len(missing))
        for chosen in islice(options, MAX_ASSIGNMENTS):
            values = start | dict(zip(missing, chosen, strict=True))
            assignments.setdefault(tuple(values[name] for name in fact.variables), bool(start))
    scored = []
    for arguments, matched in assignments.items():
        values = dict(zip(fact.variables, arguments, strict=True))
        view.charge(0.1)
        try:
            poly = _instance(view, fact, values, may_split=target is not view.poly) or ZERO
        except Rejected:
            continue
        shared = max(
            sum(bool(each.free) and each in target.terms for each in form.terms)
            for form in (poly, without_content(poly)[1] if poly else poly)
        )
        if target is not view.poly:
            yield from _chained(view, target, poly, position, values)
        elif poly and (matched or shared > from_library * 0.45 * len(poly)):
            scored.append((shared / len(poly), arguments))
    for share, arguments in sorted(scored, key=lambda each: -each[0])[:4]:
        yield Move(use(position, *arguments), 0.6 - share, expected=ZERO if share == 1 else None)


def _chained(
    view: View, stated: Poly, instance: Poly, position: int, values: Values
) -> Iterator[Move]:
    """Add a lemma to a hypothesis, if their logarithms cancel."""
    simpler = stated + instance
    if _special(simpler) or view.context.shows(simpler, ">="):
        return
    if doubtful := _doubtful_premises(view, view.context.general[position], values):
        yield Move(Plan(Split(doubtful[0])), 0.0)
    else:
        added = have(
            Relation(simpler.term, ">=", number(0)), subtract([(stated, ">=")], [(instance, ">=")])
        )
        yield Move(use(position, *values.values(), then=added), -0.3)
