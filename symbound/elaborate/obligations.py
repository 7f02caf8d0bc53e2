"""How a claim becomes an obligation, and then a fact for the steps after it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from symbound.elaborate.appeals import appeals_beyond, rests_on_the_unsaid
from symbound.elaborate.context import Context
from symbound.elaborate.distributions import facts_of_law
from symbound.elaborate.indices import implied_counts, implied_ranges, in_general, over_indices
from symbound.elaborate.premises import Bearing, Known, bearing_on
from symbound.elaborate.records import Step
from symbound.elaborate.regularity import named_properties
from symbound.elaborate.scope import Fact, Introduction, Lifetime, Scope
from symbound.elaborate.symbols import structural_names, typed_in
from symbound.judging.records import UNREAD_SUPPOSITION, Obligation, Origin, Premise
from symbound.kernel.typed.expanding import partial_terms
from symbound.kernel.typed.laws.table import has
from symbound.kernel.typed.logic import consequences
from symbound.language.operators import COMPARISONS
from symbound.language.trees import (
    EVERYTHING,
    HOLE,
    INTEGERS,
    Apply,
    Bind,
    Expr,
    Label,
    Variable,
    remembered,
    subtrees,
)
from symbound.language.types import Kind

_MOST_GUARDS, _MOST_CAUTIONS = 24, 8


@dataclass(eq=False)
class Draft:
    """A claim, with what its own sentence and display bring to it."""

    step: Step
    claim: Expr
    own: list[Lifetime] = field(default_factory=list)  # its conditions and directives
    references: list[str] = field(default_factory=list)
    chain: list[Fact] = field(default_factory=list)  # the earlier links, which it does not use
    reasons: list[Fact] = field(default_factory=list)
    cautions: list[Expr] = field(default_factory=list)
    letters: frozenset[str] = frozenset()  # those for which it holds, though nothing says so
    words: str = ""  # of its sentence
    doubt: str = ""
    has_own_directives: bool = False


def obligation_of(
    context: Context,
    draft: Draft,
    more: Sequence[Fact] = (),
    induction: tuple[Variable, Expr] | None = None,
) -> tuple[Obligation, list[Fact]]:
    """And the facts that it may rest on. `more` are the steps of its own proof."""
    scope, bearing = context.scope, _bearing(context, draft, more)
    known = bearing.known
    pairs = _forms(scope, draft.claim, known)
    cautions = [*draft.cautions, *bearing.doubtful.values()]
    if not draft.has_own_directives:
        cautions += _lapsed(context, draft.claim)
        draft.step.unseen = tuple(bearing.unseen)
    claim, *formulas = typed_in(context, [draft.claim, *(each for _, each in pairs), *cautions])
    premises = [
        Premise(formula, fact.origin, fact.place, fact.step, fact.defines)
        for (fact, _), formula in zip(pairs, formulas, strict=False)
    ]
    premises += [replace(e, formula=fact) for e in premises for fact in facts_of_law(e.formula)]
    premises += [replace(e, formula=fact) for e in premises for fact in named_properties(e.formula)]
    premises += _values_so_far(draft, claim, premises)
    inferred = _whole_numbers(scope, claim)
    premises += [Premise(each, Origin.INFERRED, draft.step.place) for each in inferred]
    obligation = Obligation(
        claim,
        tuple(premises),
        draft.step.role,
        draft.step.span,
        _induction(claim, induction),
        (*formulas[len(pairs) :], *_convex_domains(premises)),
        doubt=draft.doubt or _doubt(context, draft),
        is_excused=rests_on_the_unsaid(draft.words),
        has_own_directives=draft.has_own_directives,
    )
    names = claim.names.union(*(each.names for each in obligation.facts))
    signed = (e for e in names if any(each.may_be_negative for each in scope.declarations(e)))
    return replace(
        obligation,
        described=_described(scope, obligation, names),
        unbounded=frozenset(signed),
        unclear=_unclear(scope, draft, bearing, names),
    ), [*known, *bearing.doubtful]


def _bearing(context: Context, draft: Draft, more: Sequence[Fact]) -> Bearing:
    scope = context.scope
    labelled = (fact for label in draft.references for fact in context.facts_labelled(label))
    with_chains = (link for fact in labelled for link in fact.chain or [fact])
    goals = {each.formula for each in context.goals}  # which another theorem may restate
    referenced = [*more, *draft.reasons, *(e for e in with_chains if e.formula not in goals)]
    referenced = [each for each in referenced if each not in draft.chain]
    bearing = bearing_on(scope, draft.claim, referenced, draft.chain)
    ranges = [(e, fact.place) for fact, e in implied_ranges(scope, draft.claim, bearing.known)]
    if not draft.has_own_directives:
        counts = implied_counts(draft.claim, bearing.known, draft.chain)
        ranges += [(each, draft.step.place) for each in counts]
    if ranges:
        inferred = Lifetime()
        for formula, place in ranges:
            scope.add(Fact(lifetime=inferred, formula=formula, origin=Origin.INFERRED, place=place))
        bearing = bearing_on(scope, draft.claim, referenced, draft.chain)
        inferred.is_open = False
    in_doubt = (e for e in bearing.known if context.scenes.doubts(e) and e not in referenced)
    bearing.doubtful = {each: bearing.known.pop(each) for each in list(in_doubt)}
    # Reasons come last, since of steps that contradict each other the first gives way.
    bearing.known = dict(sorted(bearing.known.items(), key=lambda each: each[0] in draft.reasons))
    return bearing


def _values_so_far(draft: Draft, claim: Expr, premises: Sequence[Premise]) -> list[Premise]:
    """A premise, or the link before, says of each of its terms that it has a value."""
    if claim.op not in COMPARISONS:
        return []
    sources = [(e, each) for each in premises for e in consequences(each.formula)]
    sources += [(rule.args[1], each) for rule, each in sources if _is_said_of_all(rule)]
    for link in (e for e in draft.chain[-1:] if e.step is not None and e.step < draft.step.number):
        if link.formula.args[1:] == draft.claim.args[:1]:
            own = Premise(claim.args[0], link.origin, link.place, link.step)
            sources.insert(0, (claim.args[0], own))
    found: dict[Expr, Premise] = {}
    needed = {*_partial_terms(claim)}
    letters = frozenset().union(*(each.free for each in needed))
    for formula, source in sources if needed else ():
        for term in (each for each in _partial_terms(formula) if each.free):
            is_about_the_same = term.op == "div" and term.free <= letters & source.formula.free
            if (term in needed and term.free <= source.formula.free) or is_about_the_same:
                found.setdefault(term, replace(source, formula=has("defined", term), defines=""))
    return list(found.values())


def _convex_domains(premises: Sequence[Premise]) -> list[Expr]:
    """A set that is optimised over is mostly meant to be convex, even where that is left unsaid."""
    domains, finite = [], set()
    for part in subtrees(*(each.formula for each in premises)):
        match part:
            case Bind("argmin" | "argmax"):
                domains.append(part.domain)
            case Apply("is", (Label("minimiser over" | "maximiser over"), _, _, domain)):
                domains.append(domain)
            case Apply("is", (Label("finite"), domain)):
                finite.add(domain)
    named = (e for e in dict.fromkeys(domains) if e.op in ("variable", "member"))
    return [has("convex set", each) for each in named if each not in finite]


def _is_said_of_all(formula: Expr) -> bool:
    """Then it has an instance, and its terms without the variable have values."""
    return formula.op == "forall" and formula.args[0] == EVERYTHING


@remembered
def _partial_terms(formula: Expr) -> tuple[Expr, ...]:
    return tuple(partial_terms(formula))


def _whole_numbers(scope: Scope, claim: Expr) -> list[Expr]:
    """That a symbol counts is an assumption, unless the paper says so."""
    whole = (each for each in sorted(claim.free, key=repr) if each.type.kind is Kind.INTEGER)

    def is_said(letter: Variable) -> bool:
        return any(e.describes and e.type == letter.type for e in scope.declarations(letter.name))

    return [Apply("in", each, INTEGERS) for each in whole if not is_said(each)]


def _forms(scope: Scope, claim: Expr, known: Known) -> list[tuple[Fact, Expr]]:
    """Each fact, and its general form too. That of one term gives way to that of all."""
    for_each = list(over_indices(scope, claim, known))
    replaced = {fact for fact, _ in for_each if fact.step is None}
    plain = [(fact, formula) for fact, formula in known.items() if fact not in replaced]
    first: dict[Expr, Fact] = {}
    for fact, formula in (*plain, *in_general(scope, claim, known), *for_each):
        first.setdefault(formula, fact)
    return [(fact, formula) for formula, fact in first.items()]


def _induction(claim: Expr, named: tuple[Variable, Expr] | None) -> tuple[Variable, Expr] | None:
    if named is None:
        return None
    return next(((each, named[1]) for each in claim.free if each.name == named[0].name), None)


def _described(scope: Scope, obligation: Obligation, names: Iterable[str]) -> frozenset[str]:
    """The symbols that a counterexample may choose, within what the premises say of them."""
    introduced = (name for name in names if any(e.describes for e in scope.declarations(name)))
    defined = (each.defines for each in obligation.premises if each.defines)
    return structural_names([obligation.claim, *obligation.facts]).union(introduced, defined)


def _unclear(scope: Scope, draft: Draft, bearing: Bearing, names: frozenset[str]) -> frozenset[str]:
    """Those of which more is said than the premises hold. A directive may say it all anew."""
    directives = [each for each in bearing.known if each.origin is Origin.DIRECTIVE]
    spoken_of = [(name, each) for each in directives for name in each.formula.names]
    fresh = {name for name, each in spoken_of if scope.starts_afresh(name, each)}
    stems = {name: name.partition(f"_{{{HOLE}")[0] for name in names - fresh}
    # What was said of a vector p may be about its entries.
    entries = (
        e for e, stem in stems.items() if scope.is_unclear(stem) and not scope.introduction(e)
    )
    found = (names & bearing.left_out).union(filter(scope.is_unclear, stems), entries)
    found = found.union(filter(scope.has_lost_a_fact, stems))
    if appeals_beyond(draft.words, bearing.known.values()):
        found |= draft.claim.names
    if not draft.has_own_directives:
        return found
    declared = (name for name in names if any(e.is_directive for e in scope.declarations(name)))
    return found.difference(declared, (name for name, _ in spoken_of))


def _lapsed(context: Context, claim: Expr) -> list[Expr]:
    """Conditions that have ended, but which the author may still have in mind."""

    def is_current(fact: Fact) -> bool:
        shared = fact.formula.names & claim.names
        # One value is soon forgotten, where a range is not.
        watched = claim.names if fact.formula.op == "==" else shared
        introductions = filter(None, map(context.scope.introduction, watched))
        return bool(shared) and all(each.number < fact.number for each in introductions)

    facts = (e for each in context.lifetimes.lapsed for e in each.hypotheses)
    near = filter(is_current, facts)
    return [each.formula for each in near if each.origin is Origin.PROSE][-_MOST_CAUTIONS:]


def _doubt(context: Context, draft: Draft) -> str:
    if draft.has_own_directives:
        return ""
    if any(each.is_for_contradiction for each in context.lifetimes.parts):
        return "it is part of an argument by contradiction"
    lifetimes = (*context.lifetimes.temporary, *draft.own)
    if draft.claim.free and any(each.may_restrict for each in lifetimes):
        return UNREAD_SUPPOSITION
    return ""


def asserted(
    context: Context, draft: Draft, relevant: Sequence[Fact], lifetime: Lifetime
) -> Fact | None:
    """The step as a fact for later ones, with the hypotheses that it was asserted under."""
    scope = context.scope
    under = list(dict.fromkeys((*context.lifetimes.temporary, *draft.own)))
    local = (fact for each in under for fact in each.hypotheses)
    guards = [e for e in dict.fromkeys((*local, *relevant)) if e.step is None and scope.holds(e)]
    guards += [each for each in relevant if each.origin is Origin.INFERRED and each not in guards]
    if len(guards) > _MOST_GUARDS + len(relevant):
        return None
    names = draft.claim.names.union(*(each.formula.names for each in guards))
    entries = (e for each in draft.own[:1] for e in each.entries if isinstance(e, Introduction))
    quantified = {each.name for each in entries if each.is_arbitrary and not each.is_choice}
    fact = Fact(
        lifetime=lifetime,
        formula=draft.claim,
        origin=Origin.STEP if draft.step.is_listed else Origin.PROSE,
        place=draft.step.place,
        step=draft.step.number,
        guards=tuple(guards),
        introductions={name: scope.introduction(name) for name in names},
        under=tuple(under),
        letters=(draft.letters | quantified) & draft.claim.names,
        chain=draft.chain,
    )
    return scope.add(fact)
