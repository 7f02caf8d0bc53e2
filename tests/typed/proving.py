"""Typed proofs that are written out. Only the scalar certificates are searched for."""

from collections.abc import Callable

from symbound.kernel.errors import Rejected
from symbound.kernel.typed import rules
from symbound.kernel.typed.proofs import check_proof
from symbound.kernel.typed.sequents import Proof, Sequent, TypedRule
from symbound.language.operators import COMPARISONS
from symbound.tactics.asking import MAIN, Asker
from symbound.tactics.plans import Question
from tests.typed.writing import tree, trees

Script = Callable[[Sequent], Proof]


def goal_of(premises: str, claim: str) -> Sequent:
    return Sequent.of(trees(premises), tree(claim))


def replay(premises: str, claim: str, script: Script) -> Proof:
    """Raises Rejected unless the script proves the claim."""
    goal = goal_of(premises, claim)
    check_proof(goal, proof := script(goal))
    return proof


def step(rule: TypedRule, *scripts: Script) -> Script:
    """The scripts are for the last subgoals. Any before them must be routine."""

    def run(goal: Sequent) -> Proof:
        subgoals = rule.subgoals(goal)
        own = [routine] * (len(subgoals) - len(scripts)) + list(scripts)
        return Proof(rule, tuple(script(e) for script, e in zip(own, subgoals, strict=True)))

    return run


def arithmetic(
    facts: str | None = None, equations: str = "", *, termwise: bool = False, bare: bool = False
) -> Script:
    """From all the facts that compare numbers, unless some are named.

    If `bare`, it does not show that anything has a value.
    """

    def run(goal: Sequent) -> Proof:
        numeric = (e for e in goal.facts if e.op in COMPARISONS and e.args[0].type.is_number)
        cited = tuple(sorted(numeric, key=repr)) if facts is None else trees(facts)
        question = Question(goal.claim, cited, trees(equations), goal.is_local, termwise)
        if (outcome := question.put(Asker(5, None), MAIN)) is None:
            raise Rejected(f"the abstraction of {goal.claim} is not proved")
        rule = rules.Arithmetic(cited, trees(equations), termwise, outcome.certificate)
        return Proof(rule) if bare else step(rule)(goal)

    return run


def routine(goal: Sequent) -> Proof:
    if goal.claim in goal.facts:
        return Proof(rules.Assumption(goal.claim))
    return arithmetic()(goal)


def use(law: str, terms: str, *scripts: Script) -> Script:
    return step(rules.Use(law, trees(terms)), *scripts)


def take(variable: str, script: Script = routine) -> Script:
    return step(rules.Introduce(tree(variable)), script)


def suppose(script: Script = routine) -> Script:
    return step(rules.Introduce(), script)


def at(fact: str, values: str, script: Script = routine) -> Script:
    return step(rules.Instantiate(tree(fact), trees(values)), script)


def lemma(formula: str, first: Script, then: Script = routine) -> Script:
    return step(rules.Lemma(tree(formula)), first, then)


def cases(condition: str, holds: Script = routine, fails: Script = routine) -> Script:
    return step(rules.Cases(tree(condition)), holds, fails)


def induction(variable: str, start: str, index: str, base=routine, then=routine) -> Script:
    return step(rules.Induction(*trees(f"{variable} {start} {index}")), base, then)


def attain(extremum: str, point: str, script: Script = routine) -> Script:
    return step(rules.Attain(tree(extremum), tree(point)), script)


def approach(extremum: str, point: str, script: Script = routine) -> Script:
    return step(rules.Approach(tree(extremum), tree(point)), script)


def optimum(extremum: str, value: str, *scripts: Script) -> Script:
    return step(rules.Optimum(tree(extremum), tree(value)), *scripts)
