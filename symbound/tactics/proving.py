"""Search for the proof of a sequent.

The claim is taken apart first. Then the facts grow in stages: general facts at the terms that
occur, the same under the equations, and the laws that bear on those terms. After each stage the
scalar prover gets the normal forms of what bears on the claim. If that fails, the claim is reduced
to smaller ones, which are searched in the same way unless a model already breaks them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from symbound.kernel.errors import Malformed, Rejected
from symbound.kernel.typed.laws import LAWS
from symbound.kernel.typed.logic import consequences, requirements
from symbound.kernel.typed.quantities import has_one_value
from symbound.kernel.typed.rules import (
    Assumption,
    Induction,
    Instantiate,
    Introduce,
    Lemma,
    Parts,
    Use,
    instance,
)
from symbound.kernel.typed.sequents import Proof, TypedRule
from symbound.language.operators import COMPARISONS
from symbound.language.trees import Bind, Expr, Variable, subtrees
from symbound.language.types import VECTOR
from symbound.models.trials import try_on_models
from symbound.tactics import reductions, splitting
from symbound.tactics.arithmetic import bearing_on, unknowns_of
from symbound.tactics.asking import MAIN, SIDE, TRIAL, Asker
from symbound.tactics.equations import chosen_equations, on_matrices, unfolded
from symbound.tactics.instances import ground_terms, instances, is_productive
from symbound.tactics.knowledge import Knowledge, asks_for_a_value, is_on_counts, on_letters
from symbound.tactics.offers import chance, cited, functions, matrices, norms, sums
from symbound.tactics.offers.pool import Pool, use
from symbound.tactics.outlines import Application
from symbound.tactics.plans import Plan, Question, Step, after, by

_DEPTH, _ROUNDS, _MOST_INSTANCES, _MOST_OFFERS = 5, 3, 24, 40
_CONDITION, _INSTANCES, _DIRECT = 0, -1, -2
_MOST_QUESTIONS = 700  # for the scalar prover, at effort 1
_FEWEST_DISTRACTIONS = 3
_CONVENTIONS = ("a real number", "defined")


@dataclass
class Progress:
    """What the search came to know on its way, which tells why it failed."""

    facts: list[Expr] = field(default_factory=list)  # with the instances of the general ones
    conditional: list[tuple[Sequence[Expr], Expr]] = field(
        default_factory=list
    )  # not shown to apply
    contradiction: Sequence[Expr] = ()  # facts that cannot all hold
    subgoal: Expr | None = None  # the smallest that held on the models and was not proved
    misquoted: Expr | None = None  # that a theorem's bound is within the claim's, which it is not


class Prover:
    """`depth` is the number of reductions left. With none left, a _CONDITION may use the signs of
    sums and instances of general facts; then come _INSTANCES alone; and _DIRECT adds no fact.
    """

    def __init__(self, asker: Asker, valued: frozenset[Expr] | None = None) -> None:
        """`valued` is that of a sequent, if the facts are not all premises of the statement."""
        self._valued = valued
        self.asker, self._progress, self._questions_left = asker, Progress(), 0
        self._root: Knowledge | None = None

    def prove(
        self,
        facts: Sequence[Expr],
        claim: Expr,
        share: float = MAIN,
        progress: Progress | None = None,
    ) -> Proof | None:
        """The facts come in the order of their relevance. Only in a case may they contradict."""
        known = self._start(facts, share, progress)
        plan = self._search(known, claim, share, _DEPTH)
        self._progress.facts, self._progress.conditional = known.facts, known.conditional
        return None if self._progress.contradiction else self._finished(plan)

    def by_induction(
        self, facts: Sequence[Expr], claim: Expr, variable: Variable, start: Expr
    ) -> Proof | None:
        known = self._start(facts, MAIN, None)
        rule = Induction(variable, start, known.new_variable(variable, claim))
        return self._finished(self._by(rule, known, claim, SIDE, _DEPTH - 1))

    def _finished(self, plan: Plan | None) -> Proof | None:
        self._questions_left = _MOST_QUESTIONS  # that terms have values is still to be shown
        return plan() if plan else None

    def saturated(self, facts: Sequence[Expr], claim: Expr) -> Progress:
        """What the general facts say of the terms of the claim, with no search for its proof."""
        known = self._start(facts, TRIAL, None)
        self._instantiate(known, claim, _ROUNDS)
        return Progress(known.facts, known.conditional)

    def _start(self, facts: Sequence[Expr], share: float, progress: Progress | None) -> Knowledge:
        self._progress, self._root = progress or Progress(), Knowledge.of(facts, self._valued)
        self._questions_left = int(_MOST_QUESTIONS * self.asker.effort * max(share, 2 * TRIAL))
        return self._root

    def _search(self, known: Knowledge, claim: Expr, share: float, depth: int) -> Plan | None:
        if claim in known.facts and has_one_value(claim):
            return by(Assumption(claim))
        if self.asker.is_late or (self._questions_left <= 0 and known is not self._root):
            return None
        if requirements(claim) != [claim]:
            return self._by(Parts(), known, claim, share, depth)
        if claim.op == "implies":
            return self._by(Introduce(), known, claim, share, depth)
        if claim.op in ("forall", "preceq"):
            like = claim.variable if isinstance(claim, Bind) else Variable("v", VECTOR)
            return self._by(Introduce(known.new_variable(like, claim)), known, claim, share, depth)
        try:
            plan = self._growing(known, claim, share, depth)
        except (Rejected, Malformed, RecursionError):  # a formula is too large to multiply out
            return None
        return plan and after(known.steps, plan)

    def _by(
        self, rule: TypedRule, known: Knowledge, claim: Expr, share: float, depth: int
    ) -> Plan | None:
        try:
            subgoals = rule.subgoals(known.sequent(claim))
        except (Rejected, Malformed):
            return None
        point = getattr(rule, "point", None) or (
            rule.variable if isinstance(rule, Introduce) else None
        )
        plans = []
        for goal in subgoals:
            inner = known.within(goal, point if goal is subgoals[-1] else None)
            if known is self._root and isinstance(rule, Parts | Introduce):
                self._root = inner
            if not (plan := self._search(inner, goal.claim, share, depth)):
                return None
            self._root = known if self._root is inner else self._root
            plans.append(plan)
        return by(rule, *plans)

    def _growing(self, known: Knowledge, claim: Expr, share: float, depth: int) -> Plan | None:
        if depth <= _CONDITION:
            return self._shallow(known, claim, depth)
        if known is not self._root and self._looks_false(known, claim):
            return None
        for _ in self._stages(known, claim):
            plan = self._directly(known, claim, min(share, SIDE / 2))
            if plan or self._progress.contradiction:
                return plan
        if claim.op not in COMPARISONS or self._questions_left <= 0:
            return None
        if Pool(known, claim).has_quantities:
            share = min(share, 2 * SIDE)  # what is hard about such a claim is seldom its arithmetic
        plan = self._reducing(known, claim, min(share, SIDE), depth - 1)
        plan = plan or self._directly(known, claim, share) or self._termwise(known, claim, share)
        if plan is None and self._progress.subgoal is None:
            self._progress.subgoal = claim
        return plan

    def _shallow(self, known: Knowledge, claim: Expr, depth: int) -> Plan | None:
        plan = self._directly(known, claim, TRIAL)
        if plan or depth == _DIRECT or is_on_counts(claim):
            return plan
        before = len(known.facts)
        self._instantiate(known, claim, 1, _DIRECT)
        if claim.op in COMPARISONS and depth == _CONDITION:
            self._offer(known, sums.signs(Pool(known, claim)), _INSTANCES)
        if claim.op == "in":
            for fact in (e for e in known.facts if e.op == "forall" and e.args[1].op == "in"):
                if fact.args[1].args == (fact.variable, claim.args[1]):  # type: ignore[attr-defined]
                    self._add(known, Instantiate(fact, claim.args[:1]), _DIRECT)
            inclusions = (e for e in known.facts if e.op == "subset" and e.args[1] == claim.args[1])
            self._offer(
                known, [use("member_of_subset", e, claim.args[0]) for e in inclusions], _DIRECT
            )
            if claim.args[0].op == "add":
                self._offer(known, functions.segments(Pool(known, claim)), _INSTANCES)
        return self._directly(known, claim, TRIAL) if len(known.facts) > before else None

    def _stages(self, known: Knowledge, claim: Expr) -> Iterator[None]:
        """Yields whenever there may be more to go on."""
        self._offer(known, sums.memberships(known.facts), _DIRECT)
        self._instantiate(known, claim, 1)
        self._offer(known, sums.signs(Pool(known, claim)))
        known.equations = on_matrices(claim, known.facts)
        yield
        self._instantiate(known, claim, _ROUNDS)
        self._rewrite(known, claim)
        yield
        if claim.op in COMPARISONS and (pairs := [*functions.moduli(Pool(known, claim))]):
            self._offer(known, pairs)
            yield
        if claim.op not in COMPARISONS or not Pool(known, claim).has_quantities:
            return
        self._apply(known, claim, functions.derivatives)
        self._apply(known, claim, matrices.offers, sums.lifted, sums.splits, chance.unions)
        yield
        self._apply(known, claim, functions.offers)
        yield
        self._apply(known, claim, norms.offers, chance.offers, sums.offers)
        self._apply(known, claim, norms.squares, sums.lifted, sums.splits)
        yield

    def _apply(
        self, known: Knowledge, claim: Expr, *areas: Callable[[Pool], Iterable[Use]]
    ) -> None:
        before = len(known.facts)
        for offers in areas:
            self._offer(known, offers(Pool(known, claim)))
        if len(known.facts) > before:
            self._instantiate(known, claim, 1)
            self._rewrite(known, claim)

    def _rewrite(self, known: Knowledge, claim: Expr) -> None:
        equations = chosen_equations(claim, known.facts, is_local=known.is_local)
        if equations != known.equations:
            known.equations = equations
            self._instantiate(known, claim, 1)

    def _instantiate(
        self, known: Knowledge, claim: Expr, rounds: int, depth: int = _INSTANCES
    ) -> None:
        """A fact whose instances lead to ever more is taken at the terms of the claim alone."""
        general = [each for each in known.facts if each.op in ("forall", "implies")]
        own = ground_terms([claim])
        for round_ in range(rounds if general else 0):
            sources = [claim, unfolded(claim, known.equations), *Pool(known, claim).goal]
            if round_ or known.steps:
                added = (e for step in known.steps for e in step.conclusions if e.op == "==")
                sources += [
                    *known.bearing_on(claim),
                    *(e for e in added if e.args[0].type.is_array),
                ]
            terms, before = ground_terms(sources), len(known.facts)
            for fact in general:
                for values in instances(fact, own if is_productive(fact) else terms):
                    if sum(isinstance(each, Instantiate) for each in known.tried) < _MOST_INSTANCES:
                        self._add(known, Instantiate(fact, values), depth)
            if round_ and len(known.facts) == before:
                break

    def _offer(self, known: Knowledge, offers: Iterable[Use], depth: int = _CONDITION) -> None:
        rules: list[Use] = []
        with suppress(Rejected):  # a term is too large, and what was offered until then stands
            rules.extend(islice(offers, _MOST_OFFERS))
        for rule in rules:
            self._add(known, rule, depth)

    def _add(
        self, known: Knowledge, rule: Instantiate | Use | Lemma | Application, depth: int
    ) -> bool:
        """Whether its conclusion is then known."""
        if isinstance(rule, Use) and known.is_local and LAWS[rule.law].averages:
            return False
        try:
            conditions, conclusion = _statement_of(rule)
        except (Rejected, Malformed):
            return False
        if not (new := [each for each in consequences(conclusion) if each not in known.facts]):
            return True
        if (key := rule if depth <= _CONDITION else (rule, depth)) in known.tried:
            return False
        known.tried.add(key)
        plans, here = [], known.lean() if depth > _CONDITION else known.copy()
        if isinstance(rule, Use) and rule.law == "only_term":
            depth = max(depth, 1)  # that the other terms vanish takes laws to show
        for place, condition in enumerate(conditions):
            if plan := self._condition(here, condition, depth):
                plans.append(plan)
                continue
            if isinstance(rule, Instantiate):
                known.conditional.append((conditions[place:], conclusion))
            return False
        if isinstance(rule, Application):
            known.add(Step(rule.rule, [rule.theorem.plan(self.asker.cache), *plans], new))
        else:
            known.add(Step(rule, plans, new))
        return True

    def _condition(self, known: Knowledge, condition: Expr, depth: int) -> Plan | None:
        if condition in known.facts or not asks_for_a_value(condition):
            is_order = condition.op == "preceq" and depth == _CONDITION  # which takes laws to show
            return self._search(known.copy(), condition, SIDE, 1 if is_order else depth)
        # Terms nearly always have a value, so that is shown only if the instance is used.
        return lambda: (plan := self._has_value(known, condition)) and plan()

    def _has_value(self, known: Knowledge, condition: Expr) -> Plan | None:
        return self._search(known.copy(), condition, TRIAL, 0) or self._search(
            known.copy(), condition, SIDE, 1
        )

    def _directly(self, known: Knowledge, claim: Expr, share: float) -> Plan | None:
        if claim in known.facts and has_one_value(claim):
            return by(Assumption(claim))
        if claim.op not in COMPARISONS:
            return None
        question = known.question(claim)
        plain = on_letters(claim, question.facts)
        if (
            share > TRIAL
            and len(question.facts) - len(plain) >= _FEWEST_DISTRACTIONS
            and (plan := self._answered(known, replace(question, facts=plain), share))
        ):
            return plan
        return self._answered(known, question, share)

    def _termwise(self, known: Knowledge, claim: Expr, share: float) -> Plan | None:
        """With the terms of the sums in view, and general facts left to the scalar prover."""
        if (
            share < SIDE
            or unknowns_of(claim, True) is None
            or not any(e.op in ("Sum", "Integral") for e in subtrees(claim))
        ):
            return None
        stated = [each for fact in known.stated for each in consequences(fact) if each.op != "is"]
        question = Question(claim, bearing_on(claim, stated, True), (), known.is_local, True)
        return self._answered(known, question, min(share, SIDE)) if known is self._root else None

    def _answered(self, known: Knowledge, question: Question, share: float) -> Plan | None:
        self._questions_left -= 1 if share <= TRIAL else 4
        if (outcome := question.put(self.asker, share)) is None:
            return None
        if outcome.verdict == "vacuous" and known is self._root:
            trimmed, _ = question.trimmed(self.asker, outcome)
            self._progress.contradiction = (*trimmed.facts, *trimmed.equations)
            return None
        here = known.copy()

        def finish() -> Proof | None:
            trimmed, last = question.trimmed(self.asker, outcome)
            return trimmed.proof(last, here.valued, lambda each: self._has_value(here, each))

        return finish

    def _looks_false(self, known: Knowledge, claim: Expr) -> bool:
        self._questions_left -= 4
        stated = [e for e in known.stated if e.op != "is" or repr(e.args[0]) not in _CONVENTIONS]
        failed = try_on_models(claim, stated, shapes=1, climbs=False).failed
        if failed is None or failed.model.approximated:
            return False
        if any(each.free <= claim.free for each in failed.instance.unmet):
            return False
        # A model meets a fact about all numbers at some only, and perhaps not those that matter.
        general = (each for each in stated if each.op == "forall" and each.args[0].op != "range")
        return not (failed.model.doubts and any(map(is_productive, general)))

    def _by_library(self, known: Knowledge, claim: Expr, depth: int) -> Plan | None:
        for way in cited.ways(Pool(known, claim)):
            added = [self._add(known, each, depth) for each in way]
            if not added[-1]:
                continue
            if plan := self._directly(known, claim, MAIN):
                return plan
            if known is self._root and (gap := cited.left_over(Pool(known, claim), way)):
                self._progress.misquoted = gap if self._looks_false(known, gap) else None
        return None

    def _reducing(self, known: Knowledge, claim: Expr, share: float, depth: int) -> Plan | None:
        if not depth:
            return None
        if plan := self._by_library(known, claim, depth):
            return plan
        plain = unfolded(claim, known.equations)
        for rule in splitting.first_ways(known, claim):
            if plan := self._by(rule, known, claim, share, depth):
                return plan
        for way in reductions.ways(known, claim, plain):
            if self._questions_left <= 0:
                return None
            if [self._add(known, each, depth) for each in way].count(True):
                self._offer(known, sums.splits(Pool(known, claim)))
                self._rewrite(known, claim)
                if plan := self._directly(known, claim, share):
                    return plan
        is_closed_form = claim.op == "==" and claim.args[0].op == "member"
        may_induct = depth >= _DEPTH - 1 - is_closed_form
        for rule in splitting.last_ways(known, claim, may_induct=may_induct):
            if self._questions_left > 0 and (plan := self._by(rule, known, claim, share, depth)):
                return plan
        return None


def _statement_of(rule: Instantiate | Use | Lemma | Application) -> tuple[Sequence[Expr], Expr]:
    if isinstance(rule, Application):
        return rule.rule.instance()
    if isinstance(rule, Lemma):
        return [rule.formula], rule.formula
    return rule.instance() if isinstance(rule, Use) else instance(rule.fact, rule.values)
