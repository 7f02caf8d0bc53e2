"""Lemmas that are tested. The test here tries a few numbers, and knows `gap` to be x/2."""

from dataclasses import dataclass

import pytest
from sympy import Symbol

from symbound import InputError, check, quantity, theorem
from symbound.derivation.proof import run
from symbound.judging.records import Trial
from symbound.kernel.instances import Substitution
from symbound.kernel.terms import number, variable
from symbound.syntax.to_sympy import to_sympy

x = Symbol("x", positive=True)
gap = quantity("gap", "half of x")


@dataclass
class Halves:
    runs: int = 0

    def run(self, statement):
        self.runs += 1
        ratios = []
        for value in range(1, 9):
            point = {variable("x"): number(2 * value)}
            claim = Substitution(point, {"gap": number(value)}).relation(statement.claims[0])
            sides = [(h.at(point).left, h.op, h.at(point).right) for h in statement.assumptions]
            if all(to_sympy(a) > to_sympy(b) for a, _, b in sides):
                ratios.append(float(to_sympy(claim.left) / to_sympy(claim.right)))
        worst = max(ratios, default=None)
        return Trial(len(ratios), worst, {"x": "2"} if ratios and worst > 1 else None)


def lemma(claim, *hypotheses, test=None):
    @theorem("A lemma")
    def stated(proof):
        proof.assume(*hypotheses)
        return proof.test(claim, test or Halves())

    return stated


def user_of(stated):
    @theorem("Its use")
    def user(proof):
        return proof.chain(gap).le(by=stated).le(2 * x)

    return user


def test_a_lemma_that_survives_is_tested_and_never_proved():
    stated = lemma(gap <= x)
    first, second = check(stated, user_of(stated)).to_json()["results"]
    assert (first["verdict"], second["verdict"]) == ("derived", "derived")
    assert first["steps"][0]["test"]["largest_ratio"] == 0.5
    assert [each["verdict"] for each in second["steps"]] == ["tested", "proved"]
    assert second["relies_on"] == second["tested"] == [stated.name]


def test_a_counterexample_fails_the_lemma_and_leaves_its_user_undecided():
    report = check(user_of(lemma(gap <= x / 3)))
    assert [each.verdict for each in report.results] == ["failed", "unknown"]
    assert report.results[0].steps[0].witness is None
    assert not report


def test_a_test_with_no_case_shows_nothing():
    assert check(lemma(gap <= x, x > 100)).results[0].verdict == "unknown"


def test_stating_a_lemma_does_not_run_its_test():
    test = Halves()
    derivation = run(lemma(gap <= x, test=test), look_up=None)
    assert (derivation.trust, test.runs) == ("tested", 0)


def test_a_test_that_raises_is_reported():
    with pytest.raises(InputError, match=r"test_tested\.py:\d+: TypeError"):
        check(lemma(gap <= x, test=Halves(runs=None)))


def test_only_a_test_is_taken_as_one():
    with pytest.raises(InputError, match="expected a test"):
        check(lemma(gap <= x, test="it holds"))
