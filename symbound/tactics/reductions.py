"""Smaller claims from which a comparison may follow: about a part, a term of a sum, or an outcome.

Each way is a list of rules that add facts. Arithmetic then has to finish the proof.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

from symbound.kernel.typed.expanding import is_arithmetic, quantities
from symbound.kernel.typed.laws.chance import mean_like, subject_of
from symbound.kernel.typed.laws.extrema import EXTREMA
from symbound.kernel.typed.laws.table import like, minus, plus, squared, times
from symbound.kernel.typed.quantities import is_finite_sum
from symbound.kernel.typed.rules import Lemma, Use
from symbound.language.matching import shifted, split_offset
from symbound.language.trees import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Literal,
    joined,
    parts_of,
    rewritten,
    subtrees,
)
from symbound.tactics.instances import ground_terms
from symbound.tactics.knowledge import Knowledge
from symbound.tactics.offers.pool import size_of, use

Way = list[Lemma | Use]
_ORDERS = ("<=", "<", ">=", ">")
_AVERAGES = ("E", "Pr", "Var")
_RISING = ("sqrt", "log", "exp", "floor", "ceiling", "tanh", "sinh", "Max", "Min")
_SAME_FOR_EQUAL = ("call", "member", "norm", "inner", "entry", "trace", "det", "divergence")
_COMPARED = ("Sum", "Integral", "Product", "mean", *EXTREMA)


def oriented(claim: Expr) -> tuple[Expr, str, Expr]:
    """With the smaller side first."""
    left, right = claim.args
    if claim.op in (">=", ">"):
        return right, claim.op.replace(">", "<"), left
    return left, claim.op, right


def ways(known: Knowledge, claim: Expr, unfolded: Expr) -> Iterator[Way]:
    """The claim as it was written is tried first, since it shows what its author had in mind."""
    extrema = [each for each in quantities(unfolded) if each.op in EXTREMA]
    if extrema and unfolded != claim:
        yield [Lemma(unfolded)]
    yield from by_unrolling(known, claim)
    is_far = _have_nothing_alike(*claim.args)
    yield from by_known_bounds(known, claim) if is_far else ()
    normal = Apply(claim.op, *map(known.normaliser.normal, claim.args))
    for form in dict.fromkeys((claim, unfolded, normal)):
        yield from by_parts(form)
        yield from by_terms(known, form)
        yield from by_outcomes(form) if not known.is_local else ()
    yield from by_known_bounds(known, claim) if not is_far else ()
    yield from by_like_sums(known, claim)
    yield from in_coordinates(known, claim)
    yield from by_largest_term(known, unfolded)
    yield from by_jensen(claim) if not known.is_local else ()
    left, op, right = oriented(claim)
    if op == "<=" and left.op in ("Abs", "norm") and right.op == "Integral":
        yield [use("bounded_integral", left, right)]
    if extrema and op == "==":
        yield [Lemma(Apply("<=", left, right)), Lemma(Apply("<=", right, left))]
    if extrema and op == "<=" and left.op == "Abs":
        yield [
            Lemma(Apply("<=", each, right)) for each in (left.args[0], Apply("neg", left.args[0]))
        ]


def _have_nothing_alike(left: Expr, right: Expr) -> bool:
    """Then there are no sums or means to compare term by term."""
    own, other = ({each.op for each in quantities(side) if each.args} for side in (left, right))
    return own.isdisjoint(other)


def by_known_bounds(known: Knowledge, claim: Expr) -> Iterator[Way]:
    """Go on from where an earlier bound on one side has got to, if that is a sum or a mean."""
    left, op, right = oriented(claim)
    if op not in ("<=", "<"):
        return
    offered = {e for step in known.steps if isinstance(step.rule, Use) for e in step.conclusions}
    facts = (e for e in known.facts if e.op in (*_ORDERS, "==") and e not in offered)
    pairs = []
    for small, sign, large in map(oriented, facts):
        pairs += [(small, large), (large, small)] if sign == "==" else [(small, large)]
    if (above := _farthest(left, pairs)) not in (left, right) and _is_aggregate(above):
        yield [Lemma(Apply(op, above, right))]
    below = _farthest(right, [each[::-1] for each in pairs])
    if below not in (left, right) and _is_aggregate(below):
        yield [Lemma(Apply(op, left, below))]


def by_unrolling(known: Knowledge, claim: Expr) -> Iterator[Way]:
    """A member of a sequence that grows by a step at a time is its start and a sum of the steps."""
    members = [
        each for each in ground_terms([claim]) if each.op == "member" and len(each.args) == 2
    ]
    if not any(map(is_finite_sum, subtrees(claim))) or claim.args[0] in members:
        return
    for rule in (e for e in known.stated if isinstance(e, Bind) and e.op == "forall"):
        if rule.body.op != "==" or rule.body.args[0].op != "member":
            continue
        (family, *_, index), terms = rule.body.args[0].args, parts_of("add", rule.body.args[1])
        letter, offset = split_offset(index)
        steps = [each for each in terms if each != Apply("member", family, shifted(index, -1))]
        if letter != rule.variable or not 0 < len(steps) < len(terms):
            continue
        for member in (each for each in members if each.args[0] == family and each.args[1].free):
            rounds = Apply("range", ONE, shifted(member.args[1], -offset))
            total = Bind("Sum", rule.variable, rounds, plus(*steps))
            yield [
                Lemma(Apply("==", member, plus(Apply("member", family, Literal(offset)), total)))
            ]


def by_like_sums(known: Knowledge, claim: Expr) -> Iterator[Way]:
    """Compare a sum of the claim with one over the same range of which a bound is known."""
    left, op, right = oriented(claim)
    own = [each for each in quantities(claim) if is_finite_sum(each) and each.type.is_number]
    bounds = (oriented(each) for each in known.stated if each.op in _ORDERS)
    pairs = []
    for small, _, large in bounds if op != "==" else ():
        for total, other in product(own, quantities(Apply("<=", small, large))):
            if other not in own and is_finite_sum(other) and other.args[0] == total.args[0]:
                if total in subtrees(right) and other in subtrees(large):
                    pairs.append((other, total))
                elif total in subtrees(left) and other in subtrees(small):
                    pairs.append((total, other))
    for pair in pairs[:2]:
        yield [use("termwise", "<=", *pair)]


def _farthest(start: Expr, pairs: Sequence[tuple[Expr, Expr]]) -> Expr:
    passed = [start]
    while later := [end for begin, end in pairs if begin == passed[-1] and end not in passed]:
        passed.append(later[0])
    return passed[-1]


def _is_aggregate(expr: Expr) -> bool:
    return expr.type.is_number and any(e.op in (*_COMPARED, *_AVERAGES) for e in subtrees(expr))


def in_coordinates(known: Knowledge, claim: Expr) -> Iterator[Way]:
    """With the norms written out that `coordinates` has been offered for."""
    values: dict[Expr, Expr] = {}
    for step in known.steps:
        if isinstance(step.rule, Use) and step.rule.law == "coordinates":
            quantity, (written, value) = step.rule.terms[0], step.conclusions[0].args
            values[quantity] = value if written == quantity else Apply("sqrt", value)
    left, op, right = oriented(claim)
    if left in values:
        if values[left].op == "sqrt":
            yield [Lemma(Apply(op, values[left].args[0], squared(right)))]
        else:
            yield [Lemma(Apply(op, values[left], right))]


def by_parts(claim: Expr) -> Iterator[Way]:
    """Compare the places at which the sides differ, as if every factor were positive."""
    left, op, right = oriented(claim)
    pairs = list(dict.fromkeys(_differences(left, right, is_equation=op == "==")))
    if pairs and pairs != [(left, right)]:
        yield [Lemma(Apply("==" if op == "==" else "<=", *each)) for each in pairs]
    elif left.op == right.op and left.op in _COMPARED and not is_finite_sum(left):
        yield [use("termwise", op, left, right)]
    elif op == "==" and left.op == right.op and left.op in _SAME_FOR_EQUAL:
        yield [use("congruence", left, right)]


def _differences(small: Expr, large: Expr, *, is_equation: bool) -> Iterator[tuple[Expr, Expr]]:
    def inside(pairs: Sequence[tuple[Expr, Expr]]) -> Iterator[tuple[Expr, Expr]]:
        return (e for pair in pairs for e in _differences(*pair, is_equation=is_equation))

    if small == large:
        return
    op = next((each for each in ("add", "mul") if each in (small.op, large.op)), "")
    if op and small.type.is_number and large.type.is_number:
        own, other = parts_of(op, small), parts_of(op, large)
        lefts, rights = [e for e in own if e not in other], [e for e in other if e not in own]
        are_numbers = all(each.type.is_number for each in (*own, *other))
        if are_numbers and len(lefts) == len(rights) and all(map(_are_alike, lefts, rights)):
            yield from inside(list(zip(lefts, rights, strict=True)))
            return
        if are_numbers and len(lefts) < len(own) and lefts and rights:
            yield from inside([(joined(op, lefts), joined(op, rights))])
            return
    if (
        small.op != large.op
        or len(small.args) != len(large.args)
        or not is_arithmetic(small)
        or not is_arithmetic(large)
        or isinstance(small, Bind)
    ):
        yield small, large
    elif small.op == "neg":
        yield from inside([(large.args[0], small.args[0])])
    elif small.op == "div":
        yield from inside([(small.args[0], large.args[0]), (large.args[1], small.args[1])])
    elif small.op in _RISING or (
        small.op not in ("add", "mul") and (is_equation or _is_same_power(small, large))
    ):
        yield from inside(list(zip(small.args, large.args, strict=True)))
    else:
        yield small, large


def _are_alike(one: Expr, other: Expr) -> bool:
    return one.op == other.op and not isinstance(one, Literal)


def _is_same_power(one: Expr, other: Expr) -> bool:
    return one.op == "pow" and one.args[1] == other.args[1] and one.args[1].op != "neg"


def linear_parts(
    expr: Expr, inner: Callable[[Expr], Expr | None]
) -> tuple[Expr | None, Expr | None]:
    """The multiples of a target, each with `inner` of it in its place; and the other terms."""
    if (found := inner(expr)) is not None:
        return found, None
    if expr.op == "add":
        parts = [linear_parts(each, inner) for each in expr.args]
        own, rest = ([each[n] for each in parts if each[n] is not None] for n in (0, 1))
        return plus(*own) if own else None, plus(*rest) if rest else None  # type: ignore[arg-type]
    for place in reversed(
        range(len(expr.args) if expr.op == "mul" else int(expr.op in ("neg", "div")))
    ):
        pieces = linear_parts(expr.args[place], inner)
        if pieces[0] is not None:
            around = (
                e and Apply(expr.op, *expr.args[:place], e, *expr.args[place + 1 :]) for e in pieces
            )
            return next(around), next(around)
    return None, expr


def by_terms(known: Knowledge, claim: Expr) -> Iterator[Way]:
    """Compare the terms of the sums over one range, alone or with their share of the rest."""
    left, op, right = oriented(claim)
    totals = [e for e in quantities(claim) if isinstance(e, Bind) and is_finite_sum(e)]
    op = "==" if op == "==" else "<="
    for example in list({each.domain: each for each in reversed(totals)}.values())[:3]:
        index, domain = known.new_variable(example.variable, claim), example.domain

        def term(expr: Expr, index: Expr = index, domain: Expr = domain) -> Expr | None:
            is_alike = isinstance(expr, Bind) and expr.op == "Sum" and expr.domain == domain
            return (
                expr.at(index)
                if is_alike and isinstance(expr, Bind) and expr.variable.type == index.type
                else None
            )

        (small, small_rest), (large, large_rest) = (linear_parts(e, term) for e in (left, right))
        if small is None and large is None:
            continue
        bodies = [(small or ZERO, large or ZERO)]
        if small_rest or large_rest:
            rests = (small_rest or ZERO, large_rest or ZERO)
            shares = [(size_of(domain), ONE), *((ONE, each) for each in _weights(known, term))]
            for scale, weight in shares:
                own = (
                    plus(times(scale, e), times(weight, rest))
                    for e, rest in zip(bodies[0], rests, strict=True)
                )
                bodies.append((next(own), next(own)))
        for pair in bodies:
            yield [use("termwise", op, *(Bind("Sum", index, domain, each) for each in pair))]


def _weights(known: Knowledge, term: Callable[[Expr], Expr | None]) -> list[Expr]:
    """The terms of the sums that are known to be 1."""
    totals = (each.args[0] for each in known.facts if each.op == "==" and each.args[1] == ONE)
    return list(filter(None, map(term, totals)))[:2]


def by_outcomes(claim: Expr) -> Iterator[Way]:
    """Compare what stands under the expectations."""
    left, op, right = oriented(claim)
    inner = (e for each in quantities(claim) for e in _through_sums(each))
    averages = [
        _as_mean(e)
        for e in inner
        if e.op in _AVERAGES and mean_like(_as_mean(e), ZERO).free <= claim.free
    ]
    for operator in list(dict.fromkeys(mean_like(each, ZERO) for each in averages))[:2]:

        def subject(expr: Expr, operator: Expr = operator) -> Expr | None:
            if isinstance(expr, Bind) and is_finite_sum(expr):
                own, rest = linear_parts(expr.body, subject)
                return own and like(expr, plus(own, *filter(None, [rest])))
            is_alike = expr.op in _AVERAGES and mean_like(_as_mean(expr), ZERO) == operator
            return subject_of(_as_mean(expr)) if is_alike else None

        parts = [linear_parts(each, subject) for each in (left, right)]
        if any(own is not None for own, _ in parts):
            small, large = (plus(*filter(None, each)) for each in parts)
            yield [
                use(
                    "monotone_mean", "==" if op == "==" else "<=", mean_like(operator, small), large
                )
            ]


def _through_sums(quantity: Expr) -> Iterator[Expr]:
    if not is_finite_sum(quantity):
        yield quantity
        return
    yield from (each for part in quantities(quantity.args[1]) for each in _through_sums(part))


def by_largest_term(known: Knowledge, claim: Expr) -> Iterator[Way]:
    """In a sum, put an extremum over the same range in the place of what it is taken of."""
    binders = [each for each in quantities(claim) if isinstance(each, Bind)]
    for total, extremum in product(filter(is_finite_sum, binders), binders):
        if extremum.op in EXTREMA and extremum.domain == total.domain:
            index = known.new_variable(total.variable, claim)
            own, body = Bind("Sum", index, total.domain, total.at(index)), extremum.at(index)
            cores = (body, body.args[0]) if body.op == "Abs" else (body,)
            bound = like(own, rewritten(own.body, partial(_instead, cores, extremum)))
            if bound != own:
                yield [use("termwise", "<=", own, bound)]
                yield [use("termwise", "<=", bound, own)]


def _instead(old: Sequence[Expr], new: Expr, expr: Expr) -> Expr:
    return new if expr in old else expr


def by_jensen(claim: Expr) -> Iterator[Way]:
    """Where a side is a function of a mean, compare with the mean of that function."""
    left, op, right = oriented(claim)
    for side, other in ((left, right), (right, left)) if op == "<=" else ():
        if side.op in (*_RISING, "pow") and any(each.op == "E" for each in quantities(other)):
            inner, rest = linear_parts(side.args[0], lambda e: e.args[0] if e.op == "E" else None)
            if inner is not None and rest is None:
                mean = Apply("E", Apply(side.op, inner, *side.args[1:]))
                compared = Apply("<=", mean, other) if side is left else Apply("<=", other, mean)
                yield [use("jensen_for_means", mean), Lemma(compared)]


def _as_mean(average: Expr) -> Expr:
    if average.op == "E":
        return average
    mean = Apply("E", *average.args)
    if average.op == "Var":
        return mean_like(mean, squared(minus(subject_of(mean), mean)))
    return mean_like(mean, Apply("indicator", subject_of(mean)))


def rises_with(expr: Expr, part: Expr) -> bool:
    """Whether it does, if every factor is positive."""
    if expr == part:
        return True
    place = next(n for n, each in enumerate(expr.args) if part in subtrees(each))
    is_falling = expr.op == "neg" or (expr.op == "div" and place == 1)
    return rises_with(expr.args[place], part) != is_falling
