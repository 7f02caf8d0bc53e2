"""Judge one obligation: first look for a proof, and failing that, for the reason. In a worker."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from symbound.judging.conventions import positive_bases, with_conventions
from symbound.judging.diagnosis import diagnosed
from symbound.judging.dimensions import mixed_dimensions
from symbound.judging.estimates import judged_estimate
from symbound.judging.outlook import Outlook, outlook
from symbound.judging.readings import readings
from symbound.judging.records import CONTRADICTION, Judgement, Obligation, Origin, Premise, Verdict
from symbound.judging.relevance import close_to, is_on_numbers
from symbound.kernel.errors import Rejected
from symbound.kernel.typed.certificate import Theorem, TypedCertificate
from symbound.kernel.typed.logic import requirements
from symbound.kernel.typed.presumptions import may_grant
from symbound.kernel.typed.sequents import Proof, cited_in
from symbound.language.notation import latex
from symbound.language.trees import ZERO, Apply, Expr, subtrees
from symbound.models.blueprint import core_of
from symbound.prover.cache import Cache
from symbound.syntax.estimates import has_order, sides_of_estimate, with_orders_fixed
from symbound.tactics.arithmetic import attempt
from symbound.tactics.asking import MAIN, SIDE, TRIAL, Asker
from symbound.tactics.proving import Progress, Prover

_MOST_CONTRADICTIONS, _FEWEST_DISTRACTIONS = 3, 3


def judge(obligation: Obligation, effort: float, cache: Cache | None) -> Judgement:
    asker = Asker(effort, cache)
    found = _under_each_reading(_by_proof, obligation, asker)
    if not found.is_open:
        return found
    return _under_each_reading(diagnosed, obligation.after(found), asker).after(found)


def prove(obligation: Obligation, effort: float, cache: Cache | None) -> Judgement:
    """The first half of `judge`."""
    return _under_each_reading(_by_proof, obligation, Asker(effort, cache))


def diagnose(obligation: Obligation, effort: float, cache: Cache | None) -> Judgement:
    """The second half, for which it helps to know which of the premises are themselves proved."""
    return _under_each_reading(diagnosed, obligation, Asker(effort, cache))


def _under_each_reading(
    work: Callable[[Obligation, Asker], Judgement], obligation: Obligation, asker: Asker
) -> Judgement:
    """Where the page has two readings, a verdict must hold under both."""
    found: list[Judgement] = []
    for reading in readings(obligation):
        found.append(work(reading, asker))
        if _standing(found[-1]) != _standing(found[0]):
            only = f"{_standing(found[0])} only as {latex(obligation.claim)}"
            return Judgement(message=f"it has two readings, and is {only}")
        if found[0].verdict is Verdict.UNKNOWN and not (found[0].is_suspect or found[0].tested):
            break
    uses = dict.fromkeys(premise for each in found for premise in each.uses)
    theorems = tuple(e for each in found if each.certificate for e in each.certificate.theorems)
    certificate = TypedCertificate(theorems) if len(theorems) == len(found) else None
    return replace(found[0], uses=tuple(uses), certificate=certificate)


def _standing(judgement: Judgement) -> str:
    return (
        "suspect" if judgement.is_suspect else "tested" if judgement.tested else judgement.verdict
    )


def _by_proof(obligation: Obligation, asker: Asker) -> Judgement:
    claim, prover = obligation.claim, Prover(asker)
    if sides := sides_of_estimate(claim):
        return judged_estimate(obligation, sides, asker)
    if (fixed := with_orders_fixed(claim)) != claim:
        judgement = _by_proof(replace(obligation, claim=fixed), asker)
        if judgement.certificate:
            return judgement
    if has_order(claim) or claim.op in ("related", "tends"):
        return Judgement(message="it has no exact meaning that could be checked")
    if letter := _hidden_dependence(obligation):
        return Judgement(message=f"the derivative may or may not take {latex(letter)} for constant")
    if identity := _as_laws_of_powers(obligation, prover):
        return identity
    if (prospect := outlook(obligation)) is Outlook.HOPELESS:
        return Judgement(is_open=True)
    obligation = with_conventions(obligation)
    share = TRIAL if prospect is Outlook.POOR else MAIN
    if prospect is not Outlook.POOR and (bare := _by_its_form(obligation, prover)):
        return bare
    if prospect is Outlook.GOOD and (alone := _by_itself(obligation, prover)):
        return alone
    for _ in range(_MOST_CONTRADICTIONS):
        progress = Progress()
        proof = prover.prove(obligation.facts, claim, share, progress)
        if not proof and obligation.induction:
            proof = prover.by_induction(obligation.facts, claim, *obligation.induction)
        if proof:
            return checked(obligation, proof)
        if progress.misquoted and not progress.contradiction:
            message = "the library's theorem for it gives only the bound on the left of the subgoal"
            return Judgement(message=message, is_open=True, subgoal=progress.misquoted)
        if not progress.contradiction:
            is_smaller = progress.subgoal not in requirements(claim)
            return Judgement(is_open=True, subgoal=progress.subgoal if is_smaller else None)
        clash = obligation.premises_for(progress.contradiction)
        origins = {each.origin for each in clash}
        found = attempt(asker, Apply("<", ZERO, ZERO), progress.contradiction, SIDE)
        if origins == {Origin.DIRECTIVE} and found and found.outcome.verdict == "vacuous":
            outcome, meanings = found.outcome, found.abstraction.meanings
            return Judgement(Verdict.VACUOUS, uses=clash, outcome=outcome, meanings=meanings)
        # An earlier step gives way to a hypothesis, and prose to a directive.
        weak = [each for each in clash if each.step is not None]
        weak += [each for each in clash if each.origin is Origin.INFERRED]
        if not weak and Origin.DIRECTIVE in origins:
            weak = [each for each in clash if each.origin is Origin.PROSE]
        if not weak:
            return _without(clash, obligation, prover)
        obligation = obligation.without(weak[:1])
    message = "the steps before it contradict one another"
    return _by_itself(obligation, prover) or Judgement(message=message)


def _as_laws_of_powers(obligation: Obligation, prover: Prover) -> Judgement | None:
    """With no fact but definitions, so that no other conclusion is drawn from a positive base."""
    if obligation.is_complete or obligation.has_own_directives:
        return None
    others = (e for e in obligation.premises if not e.defines and e.origin is not Origin.INFERRED)
    alone = obligation.without(list(others))
    if not (bases := positive_bases(alone)) or outlook(obligation) is not Outlook.GOOD:
        return None
    alone = with_conventions(alone, bases)
    proof = prover.prove(alone.facts, alone.claim, SIDE)
    return checked(alone, proof) if proof else None


def _by_its_form(obligation: Obligation, prover: Prover) -> Judgement | None:
    """With nothing but the bounds on its numbers, since a definition unfolds into more to do."""
    claim = obligation.claim
    if obligation.is_complete or not any(
        each.defines in claim.names for each in obligation.premises
    ):
        return None
    facts = (each for each in obligation.premises if each.origin is not Origin.INFERRED)
    bare = obligation.without([each for each in facts if not is_on_numbers(each.formula, claim)])
    if outlook(bare) is not Outlook.GOOD:
        return None
    proof = prover.prove(bare.facts, claim, 2 * SIDE)
    return checked(bare, proof) if proof else None


def _by_itself(obligation: Obligation, prover: Prover) -> Judgement | None:
    """Without the earlier steps and the distant hypotheses, which can lead the search astray."""
    own = {*close_to(obligation.claim, obligation.hypotheses)}
    others = [
        each
        for each in obligation.for_models.premises
        if each.formula not in own and each.origin is not Origin.INFERRED
    ]
    if len(others) < _FEWEST_DISTRACTIONS or obligation.is_complete:
        return None
    alone = obligation.without(others)
    proof = prover.prove(alone.facts, alone.claim, 2 * SIDE)
    return checked(alone, proof) if proof else None


def _without(clash: tuple[Premise, ...], obligation: Obligation, prover: Prover) -> Judgement:
    """One of them was misread or has lapsed, and so may any step or equation on their symbols."""
    if obligation.is_complete:
        return Judgement(message=CONTRADICTION, uses=clash)
    names = frozenset().union(*(each.formula.names for each in clash))
    near = [each for each in obligation.premises if each.formula.names & names]
    stale = (*clash, *(e for e in near if e.step is not None or core_of(e.formula).op == "=="))
    rest = obligation.without(stale)
    if proof := prover.prove(rest.facts, rest.claim, SIDE):
        return checked(rest, proof)
    return Judgement(message=CONTRADICTION, is_open=True, uses=clash, set_aside=stale)


def _hidden_dependence(obligation: Obligation) -> Expr | None:
    """A letter under a derivative that the paper defines in terms of the variable."""
    definitions = [each.args for each in obligation.facts if each.op == "=="]
    slopes = [each.args for each in subtrees(obligation.claim) if each.op == "derivative"]
    if any(each.op in ("prime", "gradient") for each in subtrees(obligation.claim)):
        cores = (core_of(each) for each in obligation.facts if each.op == "forall")
        for call, body in (e.args for e in cores if e.op == "==" and e.args[0].op == "call"):
            slopes += [(body, each) for each in call.args[1:] if each.op == "variable"]
    for body, variable in slopes:
        moving = [variable]
        for source in moving:
            for letter, meaning in definitions:
                if letter.op == "variable" and letter not in moving and source in meaning.free:
                    if letter in body.free:
                        return letter
                    moving.append(letter)
    return None


def checked(obligation: Obligation, proof: Proof) -> Judgement:
    """A premise that is not cited may yet be needed, to say that a set is finite."""
    uses = obligation.premises_for(cited_in(proof))
    try:
        certificate = _certified(obligation.claim, uses, proof)
    except Rejected:
        uses = tuple(e for e in obligation.premises if e in uses or may_grant(e.formula))
        try:
            certificate = _certified(obligation.claim, uses, proof)
        except Rejected as error:
            return Judgement(message=f"the kernel rejected what the search found ({error})")
    if doubt := mixed_dimensions(obligation, [each.formula for each in uses]):
        return Judgement(message=doubt)
    verdict = Verdict.CITED if certificate.sources else Verdict.PROVED
    return Judgement(verdict, "; ".join(certificate.sources), uses=uses, certificate=certificate)


def _certified(claim: Expr, premises: Sequence[Premise], proof: Proof) -> TypedCertificate:
    stated = tuple(each.formula for each in premises if each.origin is not Origin.INFERRED)
    granted = tuple(each.formula for each in premises if each.origin is Origin.INFERRED)
    certificate = TypedCertificate((Theorem(stated, granted, claim, proof),))
    certificate.check()
    return certificate
