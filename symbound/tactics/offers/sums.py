"""Signs of sums, general facts summed over their index, splitting, and bounds by an element."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from symbound.kernel.typed.binding import fits
from symbound.kernel.typed.expanding import partial_parts
from symbound.kernel.typed.laws.chance import mean_like
from symbound.kernel.typed.laws.extrema import EXTREMA
from symbound.kernel.typed.laws.table import like, squared, throughout, times
from symbound.kernel.typed.quantities import guaranteed_range, is_finite_sum
from symbound.kernel.typed.rules import Use
from symbound.language.matching import shifted, split_offset, with_offsets_added
from symbound.language.trees import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Literal,
    joined,
    parts_of,
    subtrees,
)
from symbound.tactics.instances import ground_terms, instances
from symbound.tactics.offers.pool import Pool, use

_MOST_SUMS, _FARTHEST_PEELED, _MOST_POINTS = 6, 2, 4
_ORDERED = {"<=": 1, "<": 1, "==": 1, ">=": -1, ">": -1}


def _sums(terms: list[Expr]) -> list[Bind]:
    return [each for each in terms if isinstance(each, Bind) and each.op == "Sum"]


def memberships(facts: Sequence[Expr]) -> Iterator[Use]:
    for inclusion in (each for each in facts if each.op == "subset"):
        members = (e.args[0] for e in facts if e.op == "in" and e.args[1] == inclusion.args[0])
        yield from (use("member_of_subset", inclusion, each) for each in members)


def signs(pool: Pool) -> Iterator[Use]:
    """Of what stands under a root, a logarithm or a bar of division, and so needs one."""
    partial = {*subtrees(*partial_parts(pool.claim))}
    for fact in (each for each in pool.known.facts if each.op == "in" and each.args[1].op == "set"):
        if fact.args[0] in pool.written:
            yield use("listed_values", fact)
    for fact in pool.properties("positive entries", "nonnegative entries", "probability vector"):
        entries = (e for e in pool.written if e.op == "entry" and e.args[0] == fact.args[1])
        yield from (use("entry_sign", fact, each) for each in entries)
        if fact.free <= pool.claim.free and _sums(pool.written):
            yield from (
                use("total_probability", *e) for e in [pool.dimension_of(fact.args[1])] if e
            )
    for total in _sums(pool.written)[:_MOST_SUMS]:
        if total in partial and total.type.is_number:
            yield use("termwise", "<", like(total, ZERO), total)
            yield use("termwise", "<=", like(total, ZERO), total)
    for each in pool.written:
        if each.op == "Abs" and not each.args[0].type.is_number:
            yield use("nonempty_size", each.args[0])
        elif each.op == "E" and each in partial and each.type.is_number:
            subject = each.args[0].args[0] if each.args[0].op == "given" else each.args[0]
            yield from (
                use("monotone_mean", op, mean_like(each, ZERO), subject) for op in ("<", "<=")
            )


def lifted(pool: Pool) -> Iterator[Use]:
    """Each general fact, times what stands beside its subject in a sum of the claim."""
    general = [each for each in pool.known.facts if isinstance(each, Bind) and each.op == "forall"]
    bounds = (
        e for step in pool.known.steps for e in step.conclusions if e.args[0].op in ("norm", "Abs")
    )
    brought_in = [each.args[-1] for each in bounds]
    for total in pool.distinct(_sums([*pool.written, *pool.goal, *brought_in]))[:_MOST_SUMS]:
        assert isinstance(total, Bind)
        index = pool.known.new_variable(total.variable, total)
        body = total.at(index)
        factors = parts_of("mul", body)
        for fact in general:
            for op, left, right in _at_index(fact, body):
                own = Bind("Sum", index, total.domain, left)
                for side in dict.fromkeys((left, right)):
                    if side not in factors or (op != "==" and not side.type.is_number):
                        continue
                    rest = [*factors[: factors.index(side)], *factors[factors.index(side) + 1 :]]
                    if all(each.type.is_number for each in rest):
                        yield use(
                            "termwise",
                            op,
                            like(own, times(*rest, left)),
                            like(own, times(*rest, right)),
                        )
                if not {left, right} & {*factors} and pool.touches_goal(own) | pool.touches_goal(
                    like(own, right)
                ):
                    yield use("termwise", op, own, like(own, right))


def _at_index(fact: Bind, body: Expr) -> Iterator[tuple[str, Expr, Expr]]:
    for values in instances(fact, ground_terms([body])):
        core: Expr = fact
        ahead = iter(values)
        while core.op in ("forall", "implies"):
            core = core.at(next(ahead)) if isinstance(core, Bind) else core.args[1]
        if core.op in _ORDERED and len(set(core.args)) == 2:
            left, right = with_offsets_added(core).args[:: _ORDERED[core.op]]
            yield "==" if core.op == "==" else "<=", left, right


def splits(pool: Pool) -> Iterator[Use]:
    """Sums whose ends differ by a little are cut down to the range that they share."""
    atoms = (e for e in pool.atoms if isinstance(e, Bind) and e.op in ("Sum", "Product"))
    ranged = [each for each in atoms if each.domain.op == "range"]
    for product in (each for each in ranged if each.op == "Product"):
        yield from (use("short_product", product, each) for each in (ZERO, ONE))
    for piecewise in (each for each in pool.atoms if each.op == "cases"):
        yield from (use("branch", piecewise, Literal(n)) for n in range(len(piecewise.args) // 2))
    for total in _sums(pool.written):
        if total.domain.op == "filter":
            yield use("without_one", total)
    classes: defaultdict[object, list[Bind]] = defaultdict(list)
    for each in ranged:
        classes[split_offset(each.domain.args[0])[0], split_offset(each.domain.args[1])[0]].append(
            each
        )
    for members in classes.values():
        ends = [[split_offset(end)[1] for end in each.domain.args] for each in members]
        first, last = max(low for low, _ in ends), min(high for _, high in ends)
        for total, (low, high) in zip(members, ends, strict=True):
            start, end = total.domain.args
            if 0 < high - last <= _FARTHEST_PEELED:
                yield use("split", total, end := shifted(end, last - high))
            if 0 < first - low <= _FARTHEST_PEELED:
                shorter = Bind(total.op, total.variable, Apply("range", start, end), total.body)
                yield use("split", shorter, shifted(start, first - low - 1))
    for whole, part in permutations(ranged[:_MOST_SUMS], 2):
        is_alike = any(whole in each and part in each for each in classes.values())
        if not is_alike and whole.op == part.op and whole.body == part.at(whole.variable):
            if whole.domain.args[0] == part.domain.args[0]:
                yield use("split", whole, part.domain.args[1])
            elif whole.domain.args[1] == part.domain.args[1]:
                yield use("split", whole, shifted(part.domain.args[0], -1))


def offers(pool: Pool) -> Iterator[Use]:
    sums = pool.distinct(_sums([*pool.written, *pool.goal]))[:_MOST_SUMS]
    within_bars = {*subtrees(*(each for each in pool.written if each.op == "Abs"))}
    for total in _sums(sums):
        if total.type.is_number and pool.touches_goal(total):
            if guaranteed_range(total)[0] is None:
                yield use("termwise", "<=", like(total, ZERO), total)
            yield from (
                use("one_term", total, e)
                for e in _points(pool, total)
                if e in pool.known.points or pool.occurs(total.at(e))
            )
            yield from _cauchy_schwarz(pool, total)
        if total.type.is_number and total in within_bars:
            yield use("triangle_for_sums", total)
        if any(each.op in ("E", "Pr", "indicator") for each in subtrees(total.body)):
            yield from (use("only_term", total, e) for e in pool.known.points if e in total.free)
        if total.domain.op == "range" and any(_is_reversed(e, total) for e in subtrees(total.body)):
            yield use("reverse", total)
    for total in _sums(pool.goal):
        if total.body.op == "Sum" and total.variable in total.body.args[0].free:
            yield use("exchange", total)
    for one, other in permutations(_sums(sums), 2):
        if one.domain != other.domain and one.type.is_number and one.body == other.at(one.variable):
            yield use("more_terms", one, other.domain)
    endless = [e for e in pool.written if e.op in ("Integral", "Sum") and not is_finite_sum(e)]
    for pair in combinations(endless[:_MOST_POINTS], 2):
        yield use("sum_of_integrals", *pair)
    if pool.of("log", "exp"):
        yield from (use("product_as_sum", each) for each in pool.of("Product"))
    for extremum in pool.of(*EXTREMA):
        if isinstance(extremum, Bind) and extremum.variable.name.isprintable():
            if extremum.domain.op == "filter" and (
                vector := _slope(extremum.body, extremum.variable)
            ):
                yield use("dual_norm", extremum, vector)
            for fact in pool.known.facts:
                if fact.op == "==" and fact.args[0] == extremum.domain:
                    yield use("over_image", extremum, fact)
            yield from (use("element", extremum, each) for each in _points(pool, extremum))


def _slope(expr: Expr, letter: Expr) -> Expr | None:
    """The vector whose inner product with the letter it is, if it is plainly linear in that."""
    moving = [n for n, each in enumerate(expr.args) if letter in each.free]
    if expr.op == "inner" and letter in expr.args and len(moving) == 1:
        return expr.args[1 - moving[0]]
    if isinstance(expr, Bind):
        inner = _slope(expr.body, letter)
        return like(expr, inner) if inner and expr.op == "Sum" else None
    if expr.op == "mul" and letter in (
        expr.args[-1],
        expr.args[-2].args[:1] and expr.args[-2].args[0],
    ):
        *numbers, row, column = expr.args
        return times(*numbers, Apply("transpose", row) if column == letter else column)
    if expr.op not in ("add", "neg", "mul", "div") or not moving:
        return None
    parts = [_slope(e, letter) if n in moving else e for n, e in enumerate(expr.args)]
    return Apply(expr.op, *filter(None, parts)) if all(parts) else None


def _is_reversed(part: Expr, total: Bind) -> bool:
    return (
        part.op == "add"
        and Apply("neg", total.variable) in part.args
        and total.domain.args[1].free <= part.free
    )


def _points(pool: Pool, binder: Bind) -> list[Expr]:
    """Values for its variable: where its body occurs, and those that the proof brought in."""
    matched = [values[0] for values in instances(throughout(binder, binder.body), pool.terms)]
    members = (e.args[0] for e in pool.known.facts if e.op == "in" and e.args[1] == binder.domain)
    points = dict.fromkeys((*matched, *pool.known.points, *members))
    return [e for e in points if fits(e.type.random(False), binder.variable.type.random(False))][
        :_MOST_POINTS
    ]


def _cauchy_schwarz(pool: Pool, total: Bind) -> Iterator[Use]:
    for one, other in factorings(total.body):
        if all(pool.occurs(like(total, squared(each))) for each in (one, other)) and one != other:
            yield use("cauchy_schwarz_for_sums", like(total, one), like(total, other))
    yield from _with_roots(pool, total)


def _with_roots(pool: Pool, total: Bind) -> Iterator[Use]:
    """As for the sum of the roots of n_k, whose squares are not written as such."""
    factors = parts_of("mul", total.body)
    roots = [each for each in factors if each.op == "sqrt" and each.type.is_number]
    if len(roots) != 1:
        return
    rest = [each for each in factors if each != roots[0]]
    for one, other in factorings(roots[0].args[0]):
        pair = times(*rest, ONE if one == ONE else Apply("sqrt", one)), Apply("sqrt", other)
        squares = times(*map(squared, rest), one), other
        if all(pool.occurs(like(total, each)) for each in squares):
            yield use("termwise", "==", total, like(total, times(*pair)))
            for root, square in zip(pair, squares, strict=True):
                yield use("termwise", "==", like(total, squared(root)), like(total, square))
            yield use("cauchy_schwarz_for_sums", *(like(total, each) for each in pair))


def factorings(product: Expr) -> Iterator[tuple[Expr, Expr]]:
    """As two numbers, of which one may be 1."""
    factors = parts_of("mul", product)
    if len(factors) > 4 or not all(each.type.is_number for each in factors):
        return
    for size in range(len(factors) // 2 + 1):
        for chosen in combinations(range(len(factors)), size):
            rest = [each for n, each in enumerate(factors) if n not in chosen]
            yield joined("mul", [factors[n] for n in chosen] or [ONE]), joined("mul", rest)
