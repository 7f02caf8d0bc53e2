"""The comments with which `symbound check` can read an exported file.

They give it the hypotheses and the named expressions, so that it checks each display afresh. Only
a step that quotes a publication is marked as cited, and a statement never is.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from symbound.derivation.checking import Judged
from symbound.derivation.records import Derivation, ProofStep
from symbound.judging.records import Role
from symbound.kernel.statements import Condition, Relation, applications, terms_of
from symbound.kernel.terms import Term
from symbound.typesetting.escaping import escaped
from symbound.typesetting.formulas import Link, Run, runs_of
from symbound.typesetting.products import summands_of
from symbound.typesetting.prose import Prose


def for_setting(prose: Prose, result: Judged) -> list[str]:
    """They last from the theorem to the end of its proof."""
    derivation, glossary = result.derivation, prose.glossary
    claims = [derivation.conclusion.claim, *(each.claim for each in derivation.steps)]
    conditions = (*derivation.signs, *derivation.hypotheses)
    shown = [glossary.arranged(Run(each)).first for each in terms_of(*claims, *conditions)]
    named = reversed(glossary.definitions(*shown).items())
    found = [f"define {prose.source(Run(name, (Link('==', value),)))}" for name, value in named]
    whole = [name for name, each in derivation.variables.items() if each.op == "integer"]
    if whole:  # the reader takes |F| for the size of a number F
        symbols = (glossary.symbol(each).strip("|") for each in glossary.in_order(whole))
        found.append(f"integer {', '.join(symbols)}")
    if is_self_contained(result):
        found += _assumed(prose, conditions)
    return [f"proof: {each}" for each in found]


def for_chain(prose: Prose, result: Judged, chain: Sequence[ProofStep]) -> Sequence[str]:
    """With only half of what a step rests on, the reader could find it a counterexample."""
    derivation, scope = result.derivation, chain[0].scope
    if is_self_contained(result):
        return _assumed(prose, scope)
    if any(each.role is not Role.LINK and _needs_a_fact(each.claim) for each in chain):
        return ()  # a fact about a quantity is not meant to follow from the hypotheses
    if not all(_stands_alone(derivation, e) or _has_a_free_summand(e.claim) for e in chain):
        return ()
    conditions = (*derivation.signs, *derivation.hypotheses, *scope)
    return _assumed(prose, (each for each in conditions if not applications(each)))


def for_step(result: Judged, step: ProofStep) -> str:
    """Nothing checks a cited step, so one is marked only where the statement stays undecided."""
    derivation = result.derivation
    if step.verdict != "cited" or not _needs_a_fact(step.claim):
        return ""
    if not _needs_a_fact(derivation.conclusion.claim):
        return ""
    quoted = (each.citations[-1].source for each in step.uses if each.trust == "cited")
    source = step.source or next(quoted, None)
    return f"cited {escaped(source.authors)}" if source else ""


def is_self_contained(result: Judged) -> bool:
    """Whether the comments can say all that its displays rest on."""
    derivation = result.derivation
    claims = (each.claim for each in derivation.steps)
    quantities = applications(*claims, *derivation.hypotheses)
    if derivation.formulas or any(not isinstance(e, Relation) for e in derivation.hypotheses):
        return False
    return not quantities or (result.verdict == "proved" and not any(e.args for e in quantities))


def _stands_alone(derivation: Derivation, step: ProofStep) -> bool:
    if step.statement is None or not step.statement.is_concrete:
        return False
    asked = {each.name for relation in step.statement.assumptions for each in relation.free}
    return asked.isdisjoint(derivation.meanings)


def _has_a_free_summand(claim: Relation) -> bool:
    """A quantity is added on one side only, so at any point some value of it meets the claim."""
    sides = ((claim.left, claim.right), (claim.right, claim.left))
    return any(
        each.op == "opaque" and each not in applications(other)
        for side, other in sides
        for each in summands_of(side)
    )


def _needs_a_fact(claim: Relation) -> bool:
    """A quantity stands on one side only."""
    left, right = (set[Term](applications(each)) for each in terms_of(claim))
    return left != right


def _assumed(prose: Prose, conditions: Iterable[Condition]) -> list[str]:
    relations = (each for each in conditions if isinstance(each, Relation))
    runs = [prose.glossary.arranged(each, inner=True) for each in runs_of(relations)]
    # In a list, 0 < x, y < 1 could bound both variables.
    lines = [", ".join(prose.source(each) for each in runs if each.first.free)]
    lines += [prose.source(each) for each in runs if not each.first.free]
    return [f"assume {each}" for each in lines if each]
