"""What a paper takes for granted of the terms that it writes down: that they exist.

These become premises, so a proof that needs one shows it. They are made only for terms with an
unknown function or set in them, since an explicit supremum may be infinite.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symbound.judging.divergences import usual_divergences
from symbound.judging.records import Obligation, Origin, Premise
from symbound.kernel.errors import Rejected
from symbound.kernel.typed.expanding import hidden_parts, partial_parts, partial_terms, quantities
from symbound.kernel.typed.laws.extrema import EXTREMA
from symbound.kernel.typed.laws.sums import exists
from symbound.kernel.typed.laws.table import TWO, has
from symbound.kernel.typed.logic import consequences, is_declaration
from symbound.kernel.typed.normal import under
from symbound.kernel.typed.quantities import has_one_value, is_explicit, is_whole_range
from symbound.language.matching import match, split_offset
from symbound.language.operators import COMPARISONS, INTERVALS
from symbound.language.trees import (
    INTEGERS,
    ONE,
    REALS,
    ZERO,
    Apply,
    Bind,
    Expr,
    Label,
    Literal,
    Variable,
    head_of,
    parts_of,
    substitute,
    subtrees,
)
from symbound.language.types import INTEGER, REAL, Kind
from symbound.models.blueprint import core_of
from symbound.tactics.instances import ground_terms

_WITH_CONSTANT = ("smooth", "lipschitz", "strongly convex")
_SIZES = frozenset("dkmnpKN")
_SAMPLE_SIZES = frozenset("mnKNT")
_ROUNDS = frozenset("tkT")
_BLIND_TO_SIGNS = {"variable", "member", "call", "add", "neg", "mul", "div", "pow", "==", "forall"}
_MEASURED = ("Sum", "Product", "Integral", "sup", "inf", "max", "min", "mean")


def with_conventions(obligation: Obligation, more: Sequence[Expr] = ()) -> Obligation:
    """A single claim says that its terms have values, so there only suprema are taken to exist."""
    claim = obligation.claim
    formulas = [claim, *(e for e in obligation.facts if e.op != "forall" or _defines(e, claim))]
    found = [each for formula in formulas for each in _granted(formula, not obligation.is_complete)]
    if not obligation.is_complete:
        with suppress(Rejected):
            sides = [obligation.claim] if obligation.claim.op in COMPARISONS else []
            found += [has("defined", e) for each in sides for e in hidden_parts(each, under())]
        found += [*_shared_terms(obligation), *_positive_constants(obligation)]
        found += [*_definite_matrices(obligation), *_within_domains(obligation)]
        found += [
            *_dividing_counts(obligation),
            *_dimensions(obligation),
            *_free_in_range(obligation.claim),
            *_rounds(obligation),
            *_discrete_spaces(obligation),
            *usual_divergences(obligation),
            *_values_of_definitions(obligation),
        ]
    found = [each for each in found if not _rules_out_an_allowed_empty_sum(each, obligation)]
    place = obligation.span.sign if obligation.span else None
    premises = (Premise(each, Origin.INFERRED, place) for each in dict.fromkeys((*found, *more)))
    return replace(obligation, premises=(*obligation.premises, *premises))


def positive_bases(obligation: Obligation) -> list[Expr]:
    """What an equation raises to an unknown power, unless a sign could make a difference to it.

    If it holds for positive bases, it then holds wherever its powers have values.
    """
    if obligation.claim.op != "==":
        return []
    parts = list(subtrees(obligation.claim, *obligation.hypotheses))
    powers = [each for each in parts if each.op == "pow" and each.args[1].free]
    letters = frozenset().union(*(each.args[0].free for each in powers))
    enclosed = [e.args[0] for e in parts if e.op == "pow" and not _is_whole_number(e.args[1])]
    enclosed += [e for each in parts if each.op == "call" for e in each.args[1:]]
    own = {each for each in enclosed if each.free & letters}
    is_defined = any(each.defines == e.name for each in obligation.premises for e in letters)
    is_plain = all(map(_is_monomial, own)) and sum(e.op in ("mul", "div") for e in own) < 2
    if is_defined or not is_plain:
        return []
    if any(each.op not in _BLIND_TO_SIGNS for each in parts if each.free & letters):
        return []
    bases = (e for each in powers for e in quantities(each.args[0]) if e.type.is_number)
    free = obligation.claim.free
    return [Apply(">", each, ZERO) for each in dict.fromkeys(bases) if each.free <= free]


def _is_whole_number(expr: Expr) -> bool:
    return not expr.free and expr.type == INTEGER


def _is_monomial(base: Expr) -> bool:
    """With each factor once, since a square hides its sign."""
    factors = [
        e for each in (base.args if base.op == "div" else [base]) for e in parts_of("mul", each)
    ]
    is_simple = all(each.op in ("variable", "member", "number") for each in factors)
    return is_simple and len({*factors}) == len(factors)


def _defines(fact: Expr, claim: Expr) -> bool:
    """As an extremum, a function that the claim applies."""
    core = core_of(fact)
    return core.op == "==" and core.args[1].op in EXTREMA and head_of(core.args[0]) in claim.free


def _dividing_counts(obligation: Obligation) -> Iterator[Expr]:
    """The n of 1/n, if it counts something. One that is said to be any integer does not."""
    said = [e.formula for e in obligation.premises if e.origin is not Origin.INFERRED]
    signed = {
        e.args[0] for e in said if e.op == "!=" or (e.op == "in" and e.args[1].op == "integers")
    }
    claim = obligation.claim
    for quotient in (e for e in subtrees(claim) if e.op == "div" and e.args[1].free <= claim.free):
        for each in parts_of("mul", quotient.args[1]):
            count = each.args[0] if each.op == "sqrt" else each
            head = head_of(count) if count.op in ("variable", "member") else None
            if (
                head
                and head.name[0] in _SAMPLE_SIZES
                and count.type == INTEGER
                and count not in signed
            ):
                yield Apply("<=", ONE, count)


def _rounds(obligation: Obligation) -> Iterator[Expr]:
    """The t of `x_t` is not negative, if it has no range. Beside x_1 and no x_0, it starts at 1."""
    claim, said = obligation.claim, obligation.hypotheses
    sides = (side for each in said if each.op in (*COMPARISONS, "in") for side in each.args)
    ranged = {each.args[0] if each.op == "Abs" else each for each in sides}
    inferred = {each.formula for each in obligation.premises if each.origin is Origin.INFERRED}
    members = [e for e in subtrees(claim) if e.op == "member" and e.free <= claim.free]
    known = {*subtrees(claim, *obligation.facts)}
    for exponent in (e.args[1] for e in subtrees(claim) if e.op == "pow" and e.free <= claim.free):
        is_round = repr(exponent) in _ROUNDS and Apply("in", exponent, INTEGERS) in inferred
        if is_round and exponent not in ranged:
            yield Apply(">=", exponent, ZERO)
    for member in (each for each in members if len(each.args) == 2):
        family, (letter, offset) = member.args[0], split_offset(member.args[1])
        if repr(letter) not in _ROUNDS or letter is None or letter in ranged or offset < -1:
            continue
        if Apply("in", letter, INTEGERS) not in inferred:  # it is said to be any integer
            continue
        first, earlier = (Apply("member", family, each) for each in (ONE, ZERO))
        if offset < 0 and earlier not in known and family not in _partial_sums(obligation):
            continue
        starts_at_one = offset < 0 or (not offset and first in members and earlier not in known)
        yield Apply(">=", letter, ONE if starts_at_one else ZERO)


def _partial_sums(obligation: Obligation) -> set[Expr]:
    """The sequences whose t-th term is defined with a sum from 1 to t, and so has a term at 0."""
    cores = (core_of(each.formula) for each in obligation.premises if each.defines)
    terms = (each.args for each in cores if each.op == "==" and each.args[0].op == "member")
    return {
        term.args[0]
        for term, meaning in terms
        if any(e.op == "Sum" and e.args[0].args == (ONE, term.args[-1]) for e in subtrees(meaning))
    }


def _discrete_spaces(obligation: Obligation) -> Iterator[Expr]:
    """Who sums over the outcomes of a distribution has a mass function in mind."""
    conditions = {each.args[0] for each in obligation.facts if each.op == "implies"}
    for total in (each for each in subtrees(obligation.claim) if each.op == "Sum"):
        if (is_finite := has("finite", total.args[0])) in conditions:
            yield is_finite


def _rules_out_an_allowed_empty_sum(convention: Expr, obligation: Obligation) -> bool:
    """Who writes "for t >= 0" means the empty sum too."""
    if convention.op != "<=" or convention.args[0] not in (ZERO, ONE):
        return False
    first, last = convention.args
    before = ZERO if first == ONE else Apply("neg", ONE)
    return not {Apply(">=", last, before), Apply("<=", before, last)}.isdisjoint(obligation.facts)


def _shared_terms(obligation: Obligation) -> Iterator[Expr]:
    """A step says nothing about a quotient or a logarithm that both of its sides have."""
    if obligation.claim.op in COMPARISONS and not obligation.has_own_directives:
        left, right = ([*partial_terms(each)] for each in obligation.claim.args)
        with suppress(Rejected):  # one is too large to multiply out
            normal = under().normal
            shared = {*map(normal, right)}
            yield from (has("defined", e) for e in left if e.free and normal(e) in shared)


def _positive_constants(obligation: Obligation) -> Iterator[Expr]:
    """Those of an L-smooth function and the like."""
    for fact in (each for each in obligation.facts if each.op == "is" and len(each.args) > 2):
        if repr(fact.args[0]).removesuffix(" on") in _WITH_CONSTANT and fact.args[2].free:
            is_divisor = any(
                fact.args[2] in subtrees(e.args[1])
                for e in subtrees(obligation.claim, *obligation.hypotheses)
                if e.op == "div"
            )
            yield Apply(">" if is_divisor else ">=", fact.args[2], ZERO)


def _definite_matrices(obligation: Obligation) -> Iterator[Expr]:
    """Whoever writes `A \\succ 0`, or weights a norm with A, means a symmetric matrix."""
    for fact in (e for each in obligation.facts for e in consequences(each) if e.op == "prec"):
        if fact.args[0] == ZERO and head_of(matrix := fact.args[1]):
            yield has("symmetric", matrix)
    norms = (e for e in ground_terms([obligation.claim]) if e.op == "norm" and len(e.args) == 2)
    for weight in (each.args[1] for each in norms if each.args[1].type.kind is Kind.MATRIX):
        if head_of(weight):
            yield has("symmetric", weight)


def _within_domains(obligation: Obligation) -> Iterator[Expr]:
    """Whoever applies a function that is defined on a set does so within that set."""
    spaces = (each.args for each in obligation.facts if each.op == "in")
    domains = {name: space.args[0] for name, space in spaces if space.op == "functions"}

    def within(expr: Expr) -> Iterator[Expr]:
        inside = [each for part in expr.args for each in within(part)]
        if isinstance(expr, Bind):
            over = (e for e in inside if expr.variable in e.free and expr.op == "Sum")
            yield from (Bind("forall", expr.variable, expr.domain, each) for each in over)
        yield from (e for e in inside if e.free <= expr.free or not isinstance(expr, Bind))
        if expr.op == "call" and len(expr.args) == 2:
            function = expr.args[0].args[0] if expr.args[0].op == "gradient" else expr.args[0]
            if (domain := domains.get(function)) is not None and domain.op == "variable":
                yield Apply("in", expr.args[1], domain)

    return within(obligation.claim)


def _values_of_definitions(obligation: Obligation) -> Iterator[Expr]:
    """The domain of a function that is defined by a formula is where that has a value."""
    calls = [each for each in ground_terms([obligation.claim]) if each.op == "call"]
    for premise in (each for each in obligation.premises if each.defines and calls):
        letters, core = [], premise.formula
        while isinstance(core, Bind) and core.op == "forall":
            letters.append(core.variable)
            core = core.body
        if core.op != "==" or core.args[0].op != "call":
            continue
        for values in filter(None, (match(core.args[0], each, letters, {}) for each in calls)):
            yield from (e for e in _defined(substitute(core.args[1], values)) if e.free)


def _dimensions(obligation: Obligation) -> Iterator[Expr]:
    """A vector of no stated dimension has as many entries as all the sums over them have terms."""
    stated = {head_of(core_of(e).args[0]) for e in obligation.facts if is_declaration(e)}
    letters = obligation.claim.free.union(*(each.free for each in obligation.facts))
    ranges: defaultdict[Expr, set[Expr]] = defaultdict(set)
    for own in subtrees(obligation.claim, *obligation.facts):
        if not isinstance(own, Bind) or not own.domain.free <= letters:  # a partial sum is aside
            continue
        for entry in subtrees(own.body):
            if entry.op == "entry" and entry.args[1:] == (own.variable,):
                ranges[entry.args[0]].add(own.domain)
    for vector, (domain, *others) in ranges.items():
        is_whole = not others and _ends_at_a_letter(domain) and repr(domain.args[1]) in _SIZES
        is_open = vector.free <= obligation.claim.free and head_of(vector) not in stated
        if is_whole and is_open and _is_the_only_size(domain.args[1], obligation):
            yield Apply("in", vector, Apply("vectors", domain.args[1]))


def _is_the_only_size(letter: Expr, obligation: Obligation) -> bool:
    """Beside another dimension, a sum up to this one may be over some entries only."""
    sizes: set[Expr] = set()
    for each in subtrees(obligation.claim, *obligation.facts):
        if each.op in ("vectors", "matrices"):
            sizes.update(size for size in each.args if size != Label(""))
        elif each.op == "pow" and each.args[0].type.kind is Kind.SET:
            sizes.add(each.args[1])
        elif each.op in COMPARISONS and letter in each.args:
            sizes.update(side for side in each.args if side.op == "variable")
    return sizes <= {letter}


def _free_in_range(claim: Expr) -> Iterator[Expr]:
    """In `f(x) \\ge \\min_x f(x)`, the x on the left is one of those on the right.

    The extremum of a formula with no range is over all the reals.
    """
    for each in subtrees(claim):
        if not isinstance(each, Bind) or each.domain.op != "unstated":
            continue
        inside = Apply("in", each.variable, each.domain)
        if each.variable in claim.free:
            yield inside
        if each.op in EXTREMA and each.variable.type == REAL and not has_one_value(each):
            yield Bind("forall", each.variable, REALS, inside)


def _granted(expr: Expr, is_lenient: bool) -> Iterator[Expr]:
    if not isinstance(expr, Bind):
        if is_lenient and expr.op == "E":
            yield from _defined(expr.args[0])
        if is_lenient and expr.op == "Pr" and expr.args[0].op in COMPARISONS:
            yield from _defined(expr.args[0])
        if is_lenient and expr.op == "pow" and expr.type.kind is Kind.MATRIX and _is_inverse(expr):
            yield has("invertible", expr.args[0])
        yield from (each for part in expr.args for each in _granted(part, is_lenient))
        return
    inside = list(_granted(expr.body, is_lenient))
    if expr.op in _MEASURED and has_one_value(expr):
        yield from (each for each in exists(expr) if each.op == "is")
        if is_lenient and (_ends_at_a_letter(expr.domain) or _ends_at_a_count(expr.domain)):
            yield Apply("<=", *expr.domain.args)
        if is_lenient and expr.op in ("Sum", "Product"):
            yield from _not_backwards(expr.domain)
        if is_lenient and not is_explicit(expr):
            inside += _defined(expr.body)
    if expr.op in (*_MEASURED, "forall"):
        domain = Apply("()", *expr.domain.args) if expr.domain.op == "between" else expr.domain
        for each in inside:
            if expr.variable not in each.free:
                yield each
            elif not _is_settled_by_range(each, expr):
                yield Bind("forall", expr.variable, domain, each)


def _not_backwards(domain: Expr) -> Iterator[Expr]:
    """A sum from 1 to t - 1 or from 2 to t may be empty, but t is at least 1."""
    if is_whole_range(domain) and domain.args[0] in (ZERO, ONE, TWO):
        first, (letter, offset) = domain.args[0], split_offset(domain.args[1])
        if isinstance(letter, Variable) and offset == (0 if first == TWO else -1):
            yield Apply("<=", ZERO if first == ZERO else ONE, letter)


def _defined(term: Expr) -> list[Expr]:
    """An indicator may be there to keep a part from where it has no value."""
    if any(each.op == "indicator" for each in parts_of("mul", term)):
        return []
    return [has("defined", each) for each in partial_parts(term)]


def _is_settled_by_range(convention: Expr, binder: Bind) -> bool:
    """If so it needs no granting, or is false: 1/t has no value in a sum that starts at 0."""
    is_explicit_range = binder.domain.op in ("range", "between", *INTERVALS)
    if convention.op == "<=":
        return True
    return is_explicit_range and convention.free <= binder.domain.free | {binder.variable}


def _is_inverse(power: Expr) -> bool:
    return power.args[1].op == "neg"


def _ends_at_a_count(domain: Expr) -> bool:
    """From 0 to T, or from 1 to n_2."""
    if not is_whole_range(domain):
        return False
    first, last = domain.args
    if first == ZERO:
        return isinstance(last, Variable)
    return first == ONE and last.op == "member" and isinstance(last.args[1], Literal)


def _ends_at_a_letter(domain: Expr) -> bool:
    """As a horizon or a sample size does, which nobody takes to be 0."""
    is_plain = is_whole_range(domain) and isinstance(domain.args[1], Variable)
    return is_plain and domain.args[0] == ONE
