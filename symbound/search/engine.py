"""Best-first search over goals and moves, with shared subgoals.

A move is run through the kernel's own rules, so the subgoals are the ones that replay will meet.
It is dropped if a sample shows one of them false. Otherwise its subgoals are taken up one at a
time, the hardest first. Work is counted in steps, so that a verdict does not depend on the clock.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from math import inf
from time import monotonic
from typing import NamedTuple

from symbound.kernel.calculus import Accumulate, Converge
from symbound.kernel.context import Context
from symbound.kernel.errors import Rejected
from symbound.kernel.goals import Goal, Rule
from symbound.kernel.normal import Unshown
from symbound.kernel.polynomials import Poly
from symbound.kernel.rules import Combine, Evident
from symbound.kernel.signs import SIGNS
from symbound.search.appraisal import expected_difficulty, is_evident, is_false, read_hopefully
from symbound.search.nodes import Attempt, Node, Task, Technique, flattened
from symbound.search.numerics import Points
from symbound.search.plans import Move, Plan, against_zero, have
from symbound.search.request import Hints
from symbound.search.sampling import sample
from symbound.search.shapes import difficulty
from symbound.search.view import View

MAX_REPAIRS = 10  # conditions of definedness added to one plan
MAX_NESTED_REPAIRS = 30
MAX_GOAL_TERMS = 500
PROGRESS = 0.6


class Strategy(NamedTuple):
    opening: Callable[[View, Unshown], Iterable[Move]]  # for a goal not yet shown to be defined
    preparing: Sequence[Technique]  # tried in order; a forced move ends the list
    searching: Sequence[Technique]
    postponed: Callable[[View, Sequence[Technique]], list[float]]  # further delays for this goal
    unsampled: Callable[[View], bool]  # whether hypotheses that the samples ignore bear on a goal


class _Hopeless(Exception):
    """A plan does not apply, or leaves a false subgoal."""


class Search:
    def __init__(self, strategy: Strategy, hints: Hints, deadline: float = inf) -> None:
        self.strategy, self.hints, self.deadline = strategy, hints, deadline
        self.steps = 0.0
        self.tried: dict[str, None] = {}
        self.nodes: dict[object, Node] = {}
        self._contexts: dict[object, tuple[Context, Points]] = {}
        self._queue: list[Task] = []
        self._ticks, self._repairs = count(), 0
        self._root: Node | None = None
        self._proved: dict[tuple[Poly, str], list[Node]] = {}

    def start(
        self, goal: Goal, points: Points | None = None, plan: Plan | None = None
    ) -> Node | None:
        """The node for a goal, or None if the samples show it false. It may begin with a plan."""
        try:
            node = self._root = self._node(goal, points, trusted=plan is not None)
        except _Hopeless:
            return None
        if plan is not None and node.proof is None:
            self._push(node.difficulty - 100, node, Move(plan, -4))
        self._take_up(node, 0.0)
        return node

    def run(self, root: Node, budget: float) -> list[Rule] | None:
        """Search until the total of steps reaches the budget. May be called again with more."""
        self._root = root
        self._take_up(root, 0.0)
        while root.proof is None and self._queue and self.steps < budget and not self.is_late:
            task = heapq.heappop(self._queue)
            if not self._is_wanted(task.node, set()):
                task.node.parked.append(task)
                continue
            if task.node.fatigue > task.fatigue + 0.25:
                self._push(task.priority - task.fatigue, task.node, task.work)
                continue
            before = self.steps
            with suppress(_Hopeless, Rejected, ZeroDivisionError, OverflowError):
                self._perform(task)
            for each in task.node.lineage():
                each.spent += (self.steps - before) * (task.node.proof is None)
        return None if root.proof is None else list(flattened(root))

    @property
    def is_late(self) -> bool:
        return monotonic() > self.deadline

    def charge(self, steps: float) -> None:
        self.steps += steps

    def points_of(self, context: Context, parent: Points | None) -> tuple[Context, Points]:
        facts = context.facts, context.known.derived
        key = (facts, context.defined, context.variables, id(context.general))
        if key not in self._contexts:
            self.steps += 1 + len(context.facts) / 10
            self._contexts[key] = context, sample(context, parent)
        return self._contexts[key]

    def _push(self, priority: float, node: Node, work: Technique | Move | None) -> None:
        fatigue = node.fatigue
        heapq.heappush(
            self._queue, Task(priority + fatigue, next(self._ticks), node, work, fatigue)
        )

    def _is_wanted(self, node: Node, seen: set[Node]) -> bool:
        if node.proof is not None or node in seen:
            return False
        seen.add(node)
        return node is self._root or any(self._is_wanted(a.node, seen) for a in node.waiting)

    def _take_up(self, node: Node, level: float, parent: Node | None = None) -> None:
        if node.level is None:
            node.level, node.parent = level, parent
            self._push(level + node.difficulty, node, None)
        while node.parked:
            heapq.heappush(self._queue, node.parked.pop())

    def _perform(self, task: Task) -> None:
        node, work, priority = task.node, task.work, task.priority - task.fatigue
        self.steps += 0.5 + len(node.view.poly) / 12
        if isinstance(work, Move):
            self._attempt(node, work)
        elif work is not None:
            self._offer(node, work)
        elif node.gap is not None:
            for move in self.strategy.opening(node.view, node.gap):
                self._push(priority + move.cost, node, move)
        elif not self._reuse(node) and not any(
            self._offer(node, each) for each in self.strategy.preparing
        ):
            self._push_techniques(priority, node)

    def _push_techniques(self, priority: float, node: Node) -> None:
        techniques = [each for each in self.strategy.searching if node.view.op in each.ops]
        delays, fatigue = self.strategy.postponed(node.view, techniques), node.fatigue
        for each, delay in zip(techniques, delays, strict=True):
            due = priority + each.delay + delay + fatigue
            heapq.heappush(self._queue, Task(due, next(self._ticks), node, each, fatigue))

    def _offer(self, node: Node, technique: Technique) -> bool:
        """Queue a technique's moves. True if one of them is forced, and applies."""
        if node.view.op not in technique.ops:
            return False
        try:
            for move in technique.moves(node.view):
                self.tried[technique.name] = None
                if move.forced and self._try_at_once(node, move):
                    return True
                expected = node.difficulty if move.expected is None else difficulty(move.expected)
                expected -= move.forgiven * max(0.0, expected - node.difficulty)
                if not move.forced:
                    self._push((node.level or 0) + move.cost + expected, node, move)
        except (Rejected, ZeroDivisionError, OverflowError):
            pass
        return False

    def _try_at_once(self, node: Node, move: Move) -> bool:
        try:
            self._attempt(node, move)
        except _Hopeless:
            return move.decisive
        except Rejected:
            return False
        return True

    def _attempt(self, node: Node, move: Move) -> None:
        parts = self._apply(move.plan, node.view.goal, node.view.points)
        pending = [
            part for part in dict.fromkeys(parts) if isinstance(part, Node) and not part.proof
        ]
        if node in pending:
            raise _Hopeless
        pending.sort(key=lambda each: each.difficulty)
        level = (node.level or 0) + move.cost
        if pending and move.forced:  # the goal is the same in substance, however it now looks
            level += min(0.0, node.difficulty - pending[-1].difficulty)
        elif pending:
            level -= move.forgiven * max(0.0, pending[-1].difficulty - node.difficulty)
            level += 0.12 * sum(each.difficulty for each in pending[:-1]) ** 0.7
        self._advance(Attempt(node, parts, pending, level))

    def _advance(self, attempt: Attempt) -> None:
        while attempt.pending and attempt.pending[-1].proof is not None:
            attempt.pending.pop()
        if attempt.node.proof is not None:
            return
        if attempt.pending:
            attempt.pending[-1].waiting.append(attempt)
            self._take_up(attempt.pending[-1], attempt.level, attempt.node)
            return
        node = attempt.node
        node.proof = attempt.parts
        self._proved.setdefault((node.view.poly, node.view.op), []).append(node)
        for ancestor in list(node.lineage())[1:]:
            ancestor.spent -= node.spent  # well spent
        node.spent = 0.0
        for each in node.waiting:
            each.level -= min(PROGRESS, node.difficulty / 10)
            self._advance(each)

    def _reuse(self, node: Node) -> bool:
        """The proof of the same goal in another context often holds here too."""
        for other in self._proved.get((node.view.poly, node.view.op), [])[:2]:
            steps, pending = list(flattened(other)), [node.view.goal]
            with suppress(Rejected, IndexError):
                for step in steps:
                    self.steps += 0.4
                    pending.extend(reversed(step.subgoals(pending.pop())))
                if not pending:
                    self._advance(Attempt(node, list(steps), [], 0.0))
                    return True
        return False

    def _apply(self, plan: Plan, goal: Goal, points: Points) -> list[Rule | Node]:
        rule = plan.rule
        for _ in range(MAX_REPAIRS):
            self.steps += 1
            try:
                subgoals = rule.subgoals(goal)
                break
            except Unshown as gap:
                if gap.wants is None or gap.impossible:
                    raise _Hopeless from None
                condition = against_zero(*gap.wants)
                if gap.context is goal.context:
                    repaired = have(condition, then=replace(plan, rule=rule))
                    return self._apply_repaired(repaired, goal, points)
                if not isinstance(rule, Accumulate | Converge):
                    raise _Hopeless from None
                rule = replace(rule, given=(*rule.given, condition))
        else:
            raise _Hopeless
        last = len(subgoals) - 1
        places = (
            *enumerate(plan.leading),
            (0, plan.first),
            (last - 2, plan.earlier),
            (last - 1, plan.scaled),
            (last, plan.then),
        )
        following = {position: each for position, each in places if each is not None}
        parts: list[list[Rule | Node]] = []
        for position in range(last, -1, -1):  # the last is the likeliest to be false
            parts.append(self._continue(following.get(position), subgoals[position], points))
        return [rule, *(part for each in reversed(parts) for part in each)]

    def _apply_repaired(self, plan: Plan, goal: Goal, points: Points) -> list[Rule | Node]:
        """A condition may be missed again once it is added, or need another like it."""
        if self._repairs >= MAX_NESTED_REPAIRS:
            raise _Hopeless
        self._repairs += 1
        try:
            return self._apply(plan, goal, points)
        finally:
            self._repairs -= 1

    def _continue(self, plan: Plan | None, goal: Goal, parent: Points) -> list[Rule | Node]:
        # Those two rules were chosen for this very goal, and a plan counts on their subgoals.
        if not isinstance(plan and plan.rule, Accumulate | Combine) and is_evident(goal):
            self.steps += 0.5
            return [Evident()]
        if plan is None or goal.context.empty:
            return [self._node(goal, parent)]
        context, points = self.points_of(goal.context, parent)
        return self._apply(plan, goal.within(context), points)

    def _node(self, goal: Goal, parent: Points | None, *, trusted: bool = False) -> Node:
        if goal.context.empty:
            nowhere = View(goal, goal.poly, Points(goal.context, 0, {}), self.hints, self.charge)
            return Node(nowhere, None, 0.0, [Evident()])
        context, points = self.points_of(goal.context, parent)
        goal, gap = goal.within(context), None
        # A goal that is still a term is read again in each new context, so it is kept apart.
        key = (context, goal.subject, goal.op)
        if key in self.nodes:
            return self.nodes[key]
        try:
            poly = goal.poly
        except Unshown as unshown:
            gap, poly = unshown, read_hopefully(context, goal.subject)[1]  # type: ignore[arg-type]
        self.steps += 0.3 + len(poly) / 15
        view = View(goal, poly, points, self.hints, self.charge)
        if len(poly) > MAX_GOAL_TERMS:
            raise _Hopeless
        if not trusted and is_false(view) and not self.strategy.unsampled(view):
            raise _Hopeless
        node = Node(view, gap, expected_difficulty(view))
        if gap is None and context.shows(poly, goal.op):
            node.proof = [Evident()]
        elif points.count and not trusted and not context.signs.of(poly) & SIGNS[goal.op]:
            raise _Hopeless
        self.nodes[key] = node
        return node
