"""When a counterexample to the abstraction of a step is a counterexample to what is meant.

A witness may choose the value of an unknown only if all that the paper says of it was understood,
and is among the facts. The others are *loose*: the step has to fail whatever their values are.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import combinations

from symbound.judging.records import Obligation, Origin
from symbound.kernel.statements import Relation, Statement
from symbound.kernel.terms import Term, number
from symbound.kernel.typed.logic import consequences, is_declaration, requirements
from symbound.language.matching import split_offset
from symbound.language.trees import ZERO, Apply, Bind, Expr, head_of
from symbound.tactics.arithmetic import Attempt, unknowns_of
from symbound.tactics.asking import SIDE, Asker


def unknowns(formula: Expr) -> frozenset[Expr]:
    return unknowns_of(formula) or frozenset()


def is_quantity(expr: Expr) -> bool:
    """Or a name such as `\\mathrm{Reg}_T` or `\\mathfrak{R}`, which stands for one."""
    head = head_of(expr)
    return head is None or expr.op == "call" or head.name.startswith("\\math")


def is_arithmetic(formulas: Sequence[Expr]) -> bool:
    """Whether their abstraction says all that they do."""
    claim, *given = formulas
    facts = [e for each in given for e in consequences(each) if not is_declaration(e)]
    found = [unknowns_of(each) for each in (*requirements(claim), *facts)]
    everything = frozenset().union(*filter(None, found))
    return None not in found and not entangled(everything)


def entangled(unknowns: Collection[Expr]) -> set[Expr]:
    """Those that may not be free to take any value: all but letters, and members that differ."""
    members = [each for each in unknowns if each.op == "member"]
    found = {e for e in unknowns if e.op not in ("variable", "member") or not e.type.is_number}
    for one, other in combinations(members, 2):
        if one.args[0] == other.args[0] and not any(map(_differ, one.args[1:], other.args[1:])):
            found |= {one, other}
    others = frozenset().union(*(each.free for each in found if each.op != "member"))
    return found | {each for each in members if each.args[0] in others}


def _differ(index: Expr, other: Expr) -> bool:
    (core, offset), (other_core, other_offset) = split_offset(index), split_offset(other)
    return core == other_core and offset != other_offset


def loose(obligation: Obligation, claim: Expr, facts: Sequence[Expr]) -> set[Expr]:
    facts = _connected(claim, facts)
    arithmetic = [each for each in facts if unknowns_of(each) is not None]
    everything = unknowns(claim).union(*map(unknowns, arithmetic))
    mentioned = frozenset().union(*map(unknowns, arithmetic))
    beyond = [
        e
        for e in facts
        if unknowns_of(e) is None and not (is_declaration(e) or _is_instantiated(e))
    ]
    unclear = obligation.unclear.union(_never_introduced(obligation), *(e.names for e in beyond))
    tied = entangled(everything)
    # A fact on sin(x) is one on x, though the abstraction does not show it.
    unclear = unclear.union(*(each.names for each in tied & mentioned))
    found = {e for e in everything if e.names & unclear} | tied
    for each in unknowns(claim) - mentioned:
        head = head_of(each)
        if (
            not (each.names if head is None or each.op == "call" else {head.name})
            <= obligation.described
        ):
            found.add(each)
    if obligation.is_complete:
        return found
    return found | _replaced(claim, arithmetic, obligation.has_own_directives)


def _never_introduced(obligation: Obligation) -> frozenset[str]:
    """Prose that bounds a symbol which it never introduced has most likely not said it all."""

    def spoken_of(*origins: Origin) -> frozenset[str]:
        found = (each.formula.names for each in obligation.premises if each.origin in origins)
        return frozenset().union(*found)

    return spoken_of(Origin.PROSE, Origin.STEP) - spoken_of(Origin.DIRECTIVE) - obligation.described


def _connected(claim: Expr, facts: Sequence[Expr]) -> list[Expr]:
    names = claim.names
    while more := [each for each in facts if each.names & names and not each.names <= names]:
        names = names.union(*(each.names for each in more))
    return [each for each in facts if each.names & names]


def _is_instantiated(fact: Expr) -> bool:
    """`for all t: a_t > 0` says all that it has to say through its instances.

    So does an implication, since a witness is made to meet its conclusion.
    """
    if fact.op == "implies":
        return all(unknowns_of(each) is not None for each in consequences(fact.args[1]))
    if not isinstance(fact, Bind):
        return False
    varying = [e for e in unknowns_of(fact.body) or (fact, fact) if fact.variable in e.free]
    return len(varying) == 1 and varying[0].op == "member"


def _replaced(claim: Expr, facts: Sequence[Expr], has_own_directives: bool) -> set[Expr]:
    """Where a step puts other quantities in the place of one, and no fact ties them together, it
    states something new of that quantity. Only directives written for the step can say otherwise.
    """
    left, right = (unknowns(Apply("==", side, side)) for side in claim.args)
    ties = [unknowns(each) for each in facts if not (ZERO in each.args and each.op != "==")]
    bounded = frozenset().union(*ties)
    # An equation with a name for one side may be its definition.
    has_own_directives &= claim.op != "==" or not any(map(head_of, claim.args))
    found: set[Expr] = set()
    for own, other in ((left - right, right - left), (right - left, left - right)):
        replaced = {each for each in own if not has_own_directives or is_quantity(each)}
        reached = set(replaced)
        while more := [each for each in ties if each & reached and not each <= reached]:
            reached.update(*more)
        untied = other - reached
        is_tied = not untied or (untied != other and not any(map(is_quantity, untied)))
        is_simplified = not other and claim.op != "==" and not any(map(is_quantity, replaced))
        found |= set() if is_simplified else replaced - bounded if is_tied else replaced
    return found


def is_pinned(obligation: Obligation, failure: Attempt, free: set[Expr]) -> bool:
    """Whether the witness asks a value of a loose unknown, as y = 1 does of f(x) if y = f(x)."""
    said = (e for e in obligation.premises_for(failure.facts) if e.origin is Origin.PROSE)
    from_prose = {each for premise in said for each in consequences(premise.formula)}
    doubtful = {each for each in free if each.op not in ("variable", "member", "norm")}
    # Something that arithmetic does not show ties these, as smoothness ties L to mu.
    unseen = (e for e in obligation.facts if unknowns_of(e) is None and not is_declaration(e))
    doubtful |= {letter for each in unseen for letter in each.free if letter in free}
    ties = (unknowns(each) for each in failure.facts if each in from_prose)
    return any(own & doubtful and own - free for own in ties)


def fails_regardless(asker: Asker, failure: Attempt, free: set[Expr]) -> bool:
    """Whether the witness works for every value of the loose unknowns, but for a norm of 0."""
    outcome, meanings = failure.outcome, failure.abstraction.meanings
    if outcome.verdict != "refuted" or outcome.witness is None:
        return False
    fixed = {name: x for name, x in outcome.witness.items() if meanings[name] not in free}
    statement = outcome.statement
    given = [each.at(fixed) for each in statement.assumptions]
    sizes: list[Term] = [t for t, e in meanings.items() if e in free and e.op == "norm"]
    nonzero = [Relation(each, "!=", number(0)) for each in sizes]
    opposite = statement.claims[0].negated().at(fixed)
    always = Statement((opposite,), (*(each for each in given if each.free), *nonzero))
    return asker.ask(always, SIDE).verdict == "proved"
