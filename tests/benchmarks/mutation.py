"""Tighten each numeric constant of each stated bound by 1%, and check the result again.

    python -m tests.benchmarks.mutation [NAME...] [--timeout S]

A stated bound is the last line of a result, or a relation that it tests or cites. The exit code is
1 if a mutant passes without the kernel or a test having looked at it.
"""

import argparse
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, replace
from unittest.mock import patch

import sympy
from sympy.core.function import AppliedUndef

from symbound.derivation.chain import Chain
from symbound.derivation.checking import judge
from symbound.derivation.files import bundled, theorems_in
from symbound.derivation.proof import Proof, run
from symbound.derivation.remarks import add_remarks
from symbound.derivation.theorems import Theorem

FACTORS = (sympy.Rational(99, 100), sympy.Rational(101, 100))
# What became of a mutant, from the best to the worst.
REJECTED, UNDECIDED = "rejected", "rejected as undecided"
SLACK, SURVIVED, UNCHECKED = "proved, so there is slack", "survived its tests", "unchecked"


@dataclass(frozen=True)
class Stated:
    position: int  # among the lines and relations that the proof states
    op: str
    bound: sympy.Expr
    how: str  # "link", "tested" or "cited"


@dataclass(frozen=True)
class Mutant:
    theorem: Theorem
    stated: Stated
    change: str


@contextmanager
def intercepting(proof, edit):
    """Pass each bound that this proof states through `edit`, and leave other proofs alone."""
    extend, take = Chain._extend, Proof._take
    positions = iter(range(10**6))

    def link(chain, op, line, *rest):
        if chain._state is proof._state and line is not None:
            line = edit(Stated(next(positions), op, sympy.S(line), "link"))
        return extend(chain, op, line, *rest)

    def taken(self, claim, premises, using, source, test, *rest):
        if self is proof:
            how = "cited" if test is None else "tested"
            bound = edit(Stated(next(positions), claim.rel_op, claim.rhs, how))
            claim = claim.func(claim.lhs, bound, evaluate=False)
        return take(self, claim, premises, using, source, test, *rest)

    with patch.object(Chain, "_extend", link), patch.object(Proof, "_take", taken):
        yield


def edited(theorem, edit):
    def prove(proof):
        with intercepting(proof, edit):
            return theorem._prove(proof)

    return Theorem(theorem._heading, replace(theorem._declared, errata=()), prove)


def stated_bounds(theorem, derivations):
    def look_up(other):
        if other not in derivations:
            derivations[other] = run(other, look_up)
        return derivations[other]

    seen, last = [], []

    def note(stated):
        seen.append(stated)
        return stated.bound

    def prove(proof):
        with intercepting(proof, note):
            chain = theorem._prove(proof)
        vocabulary = proof._state.vocabulary
        last.extend(each for each in seen if vocabulary.term(each.bound) is chain._relation.right)
        return chain

    run(Theorem(theorem._heading, theorem._declared, prove), look_up)
    return [each for each in seen if each.how != "link" or each in last[-1:]]


def changes(expression):
    """Each constant, with a function that scales it. Powers, limits and signs are no constants."""
    if expression.is_Rational and expression != 0:
        yield expression, lambda factor: expression * factor
    first_only = isinstance(expression, sympy.Pow | sympy.Sum | sympy.Integral | sympy.binomial)
    for place, arg in enumerate(expression.args[: 1 if first_only else None]):
        if not (expression.is_Mul and arg == -1):
            for old, scaled in changes(arg):
                before, after = expression.args[:place], expression.args[place + 1 :]
                yield old, lambda f, b=before, s=scaled, a=after: expression.func(*b, s(f), *a)


def size(bound):
    """Its value at some point, which shows in which direction a change tightens it."""
    smooth = bound.replace(sympy.ceiling, sympy.Id).replace(sympy.floor, sympy.Id)
    smooth = smooth.replace(lambda each: isinstance(each, AppliedUndef), lambda _: sympy.S(3))
    for real in (3, sympy.Rational(1, 20)):
        point = {x: 3 if x.is_integer or x.name == "q" else real for x in smooth.free_symbols}
        if (value := smooth.subs(point).doit().evalf(30)).is_real:
            return value
    return sympy.S.Zero


def mutants(theorem, derivations):
    for stated in stated_bounds(theorem, derivations):
        sign = {"<": 1, "<=": 1, ">": -1, ">=": -1}.get(stated.op, 0)
        for old, scaled in changes(stated.bound):
            for factor in FACTORS:
                # Where the direction cannot be told, both are tried.
                if sign * (size(new := scaled(factor)) - size(stated.bound)) <= 0:

                    def edit(each, new=new, position=stated.position):
                        return new if each.position == position else each.bound

                    yield Mutant(edited(theorem, edit), stated, f"{old} -> {old * factor}")


def fate(mutant, result):
    if result.verdict.is_failure:
        return UNDECIDED if result.verdict == "unknown" else REJECTED, ""
    if mutant.stated.how == "link":
        links = [each for each in result.steps if each.role == "link"]
        return (
            (SLACK, str(links[-1].judgement.slack or ""))
            if links[-1].verdict == "proved"
            else (UNCHECKED, "")
        )
    return SURVIVED if mutant.stated.how == "tested" else UNCHECKED, ""


def fates(theorems, timeout):
    """Each mutant, what became of it, and any slack that its report shows."""
    derivations = {}
    every = [each for theorem in theorems for each in mutants(theorem, derivations)]
    by_heading = {}
    for number, each in enumerate(every):
        each.theorem._heading = replace(each.theorem._heading, title=f"mutant {number}")
        by_heading[each.theorem._heading] = each
    judged = judge([each.theorem for each in every], timeout)
    if broken := [each for each in judged if each.derivation.heading not in by_heading]:
        raise SystemExit(f"{broken[0].derivation.heading.name} fails before any mutation")
    passed = [each for each in judged if each.is_sound]
    add_remarks(passed, timeout, None, with_slack=True)
    for result in [*(each for each in judged if not each.is_sound), *passed]:
        mutant = by_heading[result.derivation.heading]
        yield mutant, *fate(mutant, result)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="results or proof files; by default, all bundled")
    parser.add_argument("--timeout", type=float, default=10.0)
    options = parser.parse_args()
    found = list(fates(theorems_in(options.names or bundled().values()), options.timeout))
    for mutant, outcome, remark in found:
        if outcome != REJECTED:
            print(f"{mutant.theorem.name:<40} {mutant.change:<22} {outcome}  {remark}".rstrip())
    tally = Counter(outcome for _, outcome, _ in found)
    for outcome in (REJECTED, UNDECIDED, SLACK, SURVIVED, UNCHECKED):
        print(f"{tally[outcome]:>5} {outcome}")
    return int(tally[UNCHECKED] > 0)


if __name__ == "__main__":
    raise SystemExit(main())
