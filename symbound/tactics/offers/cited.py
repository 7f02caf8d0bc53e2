"""The theorems of the library that bear on a claim, each with the terms that it needs.

Only the left side of a theorem is matched: the chance of an event, or the mean of an exponential or
of a maximum. Its constants are read off the facts. The kernel then wants its premises proved, and
arithmetic has to lead from its bound to the one that was written, so a wrong constant gets nowhere.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from symbound.kernel.errors import Rejected
from symbound.kernel.statements import OPPOSITE
from symbound.kernel.typed import forms
from symbound.kernel.typed.laws.cited import is_relative_entropy
from symbound.kernel.typed.laws.norms import is_total_variation
from symbound.kernel.typed.laws.table import TWO, has, length, minus, plus, squared, times
from symbound.kernel.typed.normal import under
from symbound.kernel.typed.quantities import is_whole_range
from symbound.kernel.typed.rules import Use
from symbound.language.trees import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Variable,
    parts_of,
    rewritten,
    substitute,
    subtrees,
)
from symbound.language.types import INTEGER
from symbound.tactics import concentration as proved
from symbound.tactics.equations import unfolded
from symbound.tactics.instances import ground_terms, instances
from symbound.tactics.offers.pool import Pool, size_of, use
from symbound.tactics.outlines import Application, Theorem, have
from symbound.tactics.reductions import oriented, rises_with

Way = list[Use | Application]
_ORDERS = ("<=", "<", ">=", ">")
_MOST_CHANCES = 2


def ways(pool: Pool) -> list[Way]:
    """Those with a proof come first."""
    formulas = [pool.claim, *pool.known.stated]
    ops = {each.op for each in subtrees(*formulas)}
    if pool.known.is_local or ops.isdisjoint(("exp", "log", "divergence")):
        return []
    found: list[Way] = []
    with suppress(Rejected):  # a term is too large, and what was found until then stands
        for source in (_generating_functions, _maxima, _tails, _posteriors, _distances):
            found.extend(source(pool))
    return found


def left_over(pool: Pool, way: Way) -> Expr | None:
    """That the theorem's bound is at most the one in the claim, if both bound the same thing."""
    rules = (each.rule if isinstance(each, Application) else each for each in way)
    *earlier, last = (each.instance().conclusion for each in rules)
    small, _, large = oriented(pool.claim)
    if pool.normal(last.args[0]) != pool.normal(small):
        return None
    tails = {each.args[0]: each.args[1] for each in earlier if each.args[0].op == "Pr"}
    return Apply("<=", rewritten(last.args[1], lambda each: tails.get(each, each)), large)


@dataclass(frozen=True)
class _Sum:
    """The random part of a formula, as a sum of weights times random values."""

    index: Variable
    domain: Expr
    weight: Expr
    value: Expr

    def over(self, op: str, body: Expr) -> Bind:
        return Bind(op, self.index, self.domain, body)

    def terms(self, *more: Expr) -> Expr:
        return self.over("list", Apply("tuple", self.weight, self.value, *more))

    def total(self, body: Expr) -> Expr:
        """In closed form if its terms are all the same."""
        if self.index in body.free:
            return self.over("Sum", body)
        return under().normal(times(size_of(self.domain), body))

    def family(self, body: Expr) -> Expr:
        return proved.family(body, self.index)


def _split(factors: Sequence[Expr]) -> tuple[Expr, Expr]:
    """The fixed ones and the random ones."""
    fixed = [each for each in factors if not each.type.is_random]
    moving = [each for each in factors if each.type.is_random]
    return times(*fixed or [ONE]), times(*moving or [ONE])


def _as_sum(pool: Pool, expr: Expr) -> _Sum | None:
    index = pool.known.new_variable(Variable("i", INTEGER), pool.claim, expr)
    weights, shapes = [], set()
    for term, coefficient in pool.known.normaliser.form(expr).items():
        outside, total = _split(term.factors)
        if total == ONE:
            continue
        if not isinstance(total, Bind) or total.op != "Sum" or not is_whole_range(total.domain):
            return None
        inside, value = _split(parts_of("mul", total.at(index)))
        weights.append(times(forms.tree(forms.constant(coefficient)), outside, inside))
        shapes.add((total.domain, value))
    if len(shapes) != 1:
        return None
    ((domain, value),) = shapes
    return _Sum(index, domain, under().normal(plus(*weights)), value)


def _said_of(pool: Pool, value: Expr) -> Iterator[Expr]:
    """The facts that speak of it, with the general ones taken there."""
    for fact in pool.known.facts:
        places = instances(fact, ground_terms([value])) if fact.op == "forall" else [()]
        for values in places:
            core, ahead = fact, iter(values)
            while core.op in ("forall", "implies") and values:
                core = core.at(next(ahead)) if isinstance(core, Bind) else core.args[1]
            if value in subtrees(core):
                yield core


def _upper_bounds(facts: Sequence[Expr], *subjects: Expr) -> list[Expr]:
    compared = (oriented(each) for each in facts if each.op in (*_ORDERS, "=="))
    found = (large for small, _, large in compared if small in subjects)
    return [each for each in found if not each.type.is_random]


def _range_of(pool: Pool, value: Expr) -> tuple[Expr, Expr] | None:
    facts = list(_said_of(pool, value))
    compared = (oriented(each) for each in facts if each.op in _ORDERS)
    lows = [small for small, _, large in compared if large == value and not small.type.is_random]
    sizes = _upper_bounds(facts, length(value))
    if any(each.op == "is" and repr(each.args[0]) == "rademacher" for each in facts):
        sizes.append(ONE)
    lows += [Apply("neg", each) for each in sizes]
    highs = [*_upper_bounds(facts, value), *sizes]
    return (lows[0], highs[0]) if lows and highs else None


def _mean_of(pool: Pool, value: Expr) -> Expr:
    facts, mean = list(_said_of(pool, value)), Apply("E", value)
    if any(each.op == "is" and repr(each.args[0]) == "rademacher" for each in facts):
        return ZERO
    equal = (each.args for each in facts if each.op == "==" and mean in each.args)
    return next((side for sides in equal for side in sides if side != mean), mean)


def _independence(pool: Pool, members: Expr) -> Way | None:
    """What makes them known to be independent."""
    for fact in pool.properties("independent", "iid"):
        rule = use("independent_images", fact, members)
        with suppress(Rejected):
            rule.instance()
            return [rule]
    return None


def _generating_functions(pool: Pool) -> Iterator[Way]:
    for mean in (each for each in pool.goal if each.op == "E" and len(each.args) == 1):
        if mean.args[0].op != "exp":
            continue
        inner = mean.args[0].args[0]
        sign, size = (Apply("neg", ONE), inner.args[0]) if inner.op == "neg" else (ONE, inner)
        rate, value = _split([sign, *parts_of("mul", size)])
        if ends := _range_of(pool, value):
            values = {proved.Z: value, proved.rate: rate, proved.a: ends[0], proved.b: ends[1]}
            yield [proved.HOEFFDING_LEMMA.at(values)]


def _maxima(pool: Pool) -> Iterator[Way]:
    for largest in (each for each in pool.written if each.op in ("sup", "max")):
        assert isinstance(largest, Bind)
        member = pool.known.new_variable(largest.variable, pool.claim)
        score, domain = largest.at(member), largest.domain
        own = _as_sum(pool, score) if score.type.is_number else None
        if own is None or own.domain.args[0] != ONE or member in own.value.free:
            continue
        if (independence := _independence(pool, own.over("list", own.value))) is None:
            continue
        scale, core = _scale_and_core(own, member)
        values: dict[Variable, Expr] = {
            proved.n: own.domain.args[1],
            proved.draws: own.family(own.value),
            proved.scores: proved.family(score, member),
            proved.coefficients: proved.family(times(scale, core), member, own.index),
        }
        general: Expr
        if is_whole_range(domain) and domain.args[0] == ONE:
            values[proved.size], general = domain.args[1], proved.UP_TO_SIZE
        elif isinstance(domain, Variable):
            general = domain
        else:
            continue
        theorem = proved.massart(largest.op, Variable("j", member.type), general)
        for bound, way in _square_sums(pool, own, member, domain):
            yield [*independence, *way, theorem.at(values | {proved.variance: bound})]


def _scale_and_core(own: _Sum, member: Variable) -> tuple[Expr, Expr]:
    """The factors of the weight that are the same throughout, and the others."""
    factors = parts_of("mul", own.weight)
    varying = [each for each in factors if not each.free.isdisjoint((member, own.index))]
    fixed = [each for each in factors if each not in varying]
    return times(*fixed or [ONE]), times(*varying or [ONE])


def _square_sums(
    pool: Pool, own: _Sum, member: Variable, among: Expr
) -> Iterator[tuple[Expr, Way]]:
    """What may bound the sum of the squares of the weights, for each member."""
    scale, core = _scale_and_core(own, member)
    found = []
    if ends := _range_of(pool, core):
        found.append(own.total(squared(ends[1])))
    squares = own.over("Sum", squared(core))
    found += _upper_bounds(list(_said_of(pool, squares)), squares)
    vector = core.args[0] if core.op == "entry" else None
    for kind in ((), (TWO,)) if vector else ():
        norm = length(vector or core, *kind)
        for radius in _upper_bounds(list(_said_of(pool, norm)), norm):
            values = {proved.points: among, proved.n: own.domain.args[1]}
            values |= {proved.a: scale, proved.b: radius}
            in_a_ball: Way = [proved.squares_in_a_ball(*kind).at(values)]
            yield times(squared(scale), squared(radius)), in_a_ball if vector == member else []
    yield from ((times(squared(scale), each), []) for each in found if member not in each.free)


def _rare_events(pool: Pool) -> Iterator[Expr]:
    """Those whose chance the claim bounds from above."""
    small, _, large = oriented(pool.claim)
    chances = [e for e in ground_terms([pool.claim]) if e.op == "Pr" and len(e.args) == 1]
    for chance in chances[:_MOST_CHANCES]:
        event = unfolded(chance.args[0], pool.known.equations)
        if event.op == "set" and len(event.args) == 1:
            event = event.args[0]
        is_small = chance in subtrees(small)
        if rises_with(small if is_small else large, chance) == is_small:
            yield event
        elif event.op in _ORDERS:
            yield Apply(OPPOSITE[event.op], *event.args)


def _tails(pool: Pool) -> Iterator[Way]:
    for event in _rare_events(pool):
        for part in (each for each in parts_of("and", event) if each.op in _ORDERS):
            small, _, large = oriented(part)
            if large.op != "Abs" or small.type.is_random or not large.args[0].type.is_number:
                yield from _one_tail(pool, event, minus(large, small))
                continue
            values = {proved.event: event, proved.Z: large.args[0], proved.t: small}
            tails = [substitute(each, values) for each in proved.TAILS]
            bounds = (_one_tail(pool, each, minus(*each.args[::-1])) for each in tails)
            for above, below in zip(*bounds, strict=False):
                yield [*above, *below, proved.TWO_TAILS.at(values)]


def _one_tail(pool: Pool, event: Expr, excess: Expr) -> Iterator[Way]:
    """The event implies that `excess` is nonnegative."""
    yield from _bounded_differences(pool, event, excess)
    if (own := _as_sum(pool, excess)) is None or (ends := _range_of(pool, own.value)) is None:
        return
    widths = own.total(times(squared(own.weight), squared(minus(ends[1], ends[0]))))
    positive: Way = []
    if isinstance(widths, Bind) and own.domain.args[0] == ONE:
        values = {proved.n: own.domain.args[1], proved.weights: own.family(widths.body)}
        positive.append(proved.POSITIVE_SUM.at(values))
    if (independence := _independence(pool, own.over("list", own.value))) is not None:
        for way in _of_independent(pool, event, excess, own, ends, widths):
            yield [*independence, *positive, way]
    for fact in pool.properties("martingale differences"):
        yield [
            *positive,
            use(
                "azuma", event, own.terms(fact, *ends), _deviation(pool, own, ZERO, excess), widths
            ),
        ]
    facts = list(_said_of(pool, own.value))
    measurable = (e for e in facts if e.op == "is" and repr(e.args[0]) == "measurable")
    for past in (each.args[2] for each in measurable if each.args[1] == own.value):
        deviation = _deviation(pool, own, ZERO, excess)
        yield [*positive, use("azuma", event, own.terms(past, *ends), deviation, widths)]
        for variance in _conditional_variances(pool, own, event, facts):
            reach = _reach(own, ends)
            yield [use("freedman", event, own.terms(past), deviation, variance, reach)]


def _deviation(pool: Pool, own: _Sum, mean: Expr, excess: Expr) -> Expr:
    """By how much the sum exceeds its mean if `excess` is 0. No range is taken to be empty."""
    centred = own.over("Sum", times(own.weight, minus(own.value, mean)))
    found = pool.normal(minus(centred, excess))
    size = size_of(own.domain)
    counted = pool.normal(Apply("Max", size, ZERO))
    return pool.normal(rewritten(found, lambda each: size if each == counted else each))


def _reach(own: _Sum, ends: tuple[Expr, Expr]) -> Expr:
    """The most that a term may be, if its weight has the sign that it seems to have."""
    return under().normal(times(own.weight, ends[own.weight.op != "neg"]))


def _of_independent(
    pool: Pool, event: Expr, excess: Expr, own: _Sum, ends: tuple[Expr, Expr], widths: Expr
) -> Iterator[Use | Application]:
    mean = _mean_of(pool, own.value)
    deviation = _deviation(pool, own, mean, excess)
    if own.domain.args[0] == ONE:
        sequences = (proved.draws, proved.weights, proved.means, proved.lows, proved.highs)
        bodies = map(own.family, (own.value, own.weight, mean, *ends))
        values = dict(zip(sequences, bodies, strict=True))
        values |= {proved.n: own.domain.args[1], proved.event: event}
        yield proved.HOEFFDING.at(values | {proved.t: deviation, proved.variance: widths})
    if own.index in own.weight.free:
        return
    is_below = own.weight.op == "neg"
    if ends == (ZERO, ONE):
        plain = _Sum(own.index, own.domain, ONE, own.value)
        scale = own.weight.args[0] if is_below else own.weight
        distance, side = (
            pool.normal(Apply("div", deviation, scale)),
            "below" if is_below else "above",
        )
        yield use("chernoff", event, plain.terms(mean), distance, own.total(mean), side)
    spreads = (Apply("Var", own.value), Apply("E", squared(own.value)))
    for bound in _upper_bounds(list(_said_of(pool, own.value)), *spreads)[:1]:
        variance = own.total(times(squared(own.weight), bound))
        centred = minus(ends[0], mean), minus(ends[1], mean)
        for reach in dict.fromkeys((_reach(own, centred), _reach(own, ends))):
            yield use("bernstein", event, own.terms(mean), deviation, variance, reach)


def _conditional_variances(pool: Pool, own: _Sum, event: Expr, facts: list[Expr]) -> list[Expr]:
    """Bounds on each term's, and on their sum."""

    def has_condition(expr: Expr) -> bool:
        return any(each.op == "given" for each in subtrees(expr))

    compared = (oriented(each) for each in facts if each.op in _ORDERS)
    found = [own.total(large) for small, _, large in compared if has_condition(small)]
    wholes = parts_of("and", event)
    compared = (oriented(each) for each in (*wholes, *pool.known.facts) if each.op in _ORDERS)
    found += [large for small, _, large in compared if has_condition(small)]
    return [times(squared(own.weight), each) for each in found if not each.type.is_random][:2]


def _bounded_differences(pool: Pool, event: Expr, excess: Expr) -> Iterator[Way]:
    for fact in pool.properties("bounded differences"):
        function, change = fact.args[1:]
        calls = (each for each in subtrees(excess) if each.op == "call")
        for value in (each for each in calls if each.args[0] == function):
            independence = _independence(pool, value.args[-1]) or []
            gap = minus(value, Apply("E", value))
            for side, signed in (("above", gap), ("below", Apply("neg", gap))):
                if not (deviation := pool.normal(minus(signed, excess))).type.is_random:
                    yield [*independence, use("mcdiarmid", event, value, deviation, change, side)]


def _entropies(*formulas: Expr) -> Iterator[tuple[Bind, Expr, Expr]]:
    """The sums of p log(p/q), with p and q."""
    for total in ground_terms(formulas):
        match total:
            case Bind("Sum", _, _, Apply("mul", (p, Apply("log", (Apply("div", (top, q)),))))):
                if top == p:
                    yield total, p, q


def _distances(pool: Pool) -> Iterator[Way]:
    named = pool.of("divergence")
    for pair in product(filter(is_total_variation, named), filter(is_relative_entropy, named)):
        if {*pair[0].args[1:]} == {*pair[1].args[1:]}:
            yield [use("pinsker_by_name", *pair)]
    if any(each.op in ("Abs", "norm") for each in subtrees(*pool.written)):
        for total, *shares in _entropies(*pool.written):
            yield [use("pinsker", *(Bind("Sum", total.variable, total.domain, e) for e in shares))]


def _posteriors(pool: Pool) -> Iterator[Way]:
    """The rate is what divides the relative entropy, and the risk what the claim allows."""
    small, _, large = oriented(pool.claim)
    risk = large if small.op == "Pr" else pool.normal(minus(ONE, small))
    for event in _rare_events(pool):
        for total, posterior, prior in _entropies(event):
            quotients = (
                e for e in subtrees(event) if e.op == "div" and total in subtrees(e.args[0])
            )
            rate = next((each.args[1] for each in quotients), ONE)
            for losses in _losses(event, total):
                mean = _mean_of(pool, losses.body)
                body = Apply("tuple", posterior, prior, mean, losses)
                terms = Bind("list", total.variable, total.domain, body)
                yield [
                    *_each_independent(pool, total, losses),
                    use("pac_bayes", event, terms, rate, risk),
                ]


def _each_independent(pool: Pool, over: Bind, losses: Bind) -> Way:
    claim = Bind("forall", over.variable, over.domain, has("independent", losses))
    rules = [each for each in _independence(pool, losses) or () if isinstance(each, Use)]
    return [Theorem(each.terms[:1], have(claim, each)).at({}) for each in rules]


def _losses(event: Expr, entropy: Bind) -> Iterator[Bind]:
    """The lists of what is summed over a sample, within a sum over the hypotheses."""
    for outer in subtrees(event):
        if isinstance(outer, Bind) and outer.op == "Sum" and outer.domain == entropy.domain:
            for inner in subtrees(outer.at(entropy.variable)):
                if isinstance(inner, Bind) and inner.op == "Sum" and inner.type.is_random:
                    yield Bind("list", inner.variable, inner.domain, inner.body)
