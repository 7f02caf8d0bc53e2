from dataclasses import replace

import numpy as np
import pytest

from symbound.api.question import read_question
from symbound.api.result import Result
from symbound.kernel.replay import context_of
from symbound.kernel.rules import Define, Have, Split
from symbound.prover.settle import settle
from symbound.search.sampling import ENOUGH, sample
from tests.search.asking import asked

# The means of three terms, of a degree beyond sums of squares.
MOTZKIN = "x**16*y**8 + x**8*y**16 + 1 >= 3*x**8*y**8"


def test_a_lemma_of_the_user_settles_what_the_search_cannot():
    assert asked(MOTZKIN, effort=0.1).verdict == "unknown"
    lemma = asked("a**2*b + a*b**2 + 1 >= 3*a*b", "a >= 0, b >= 0").certificate
    statement, hints = read_question(MOTZKIN)
    outcome = settle(statement, replace(hints, lemmas=(lemma,)), 0.1)
    assert (outcome.verdict, outcome.certificate.lemmas) == ("proved", (lemma,))


def test_each_hint_opens_the_proof():
    for hint, rule in (
        ({"have": "log(x) < x"}, Have),
        ({"split": "x > 2"}, Split),
        ({"let": "u = log(x)"}, Define),
    ):
        outcome = asked("log(x) <= 2*x", "x > 0", **hint)
        assert (outcome.verdict, type(outcome.certificate.steps[0])) == ("proved", rule)


def test_a_false_hint_proves_nothing_and_spoils_nothing():
    assert asked("x <= x**2", "x > 0", have="x >= 1").verdict == "refuted"
    assert asked("x <= x**2 + 1", "x > 0", have="x >= 1").verdict == "proved"


def test_an_undecided_claim_says_where_it_stuck_and_is_tightest():
    outcome = asked(MOTZKIN, effort=0.1)
    assert outcome.stuck is not None
    assert {name: round(abs(at), 1) for name, at in outcome.tightest.items()} == {"x": 1, "y": 1}


def test_the_search_stops_at_a_deadline():
    outcome = settle(*read_question(MOTZKIN), effort=1e6, deadline=0.0)
    assert outcome.verdict == "unknown"
    assert "in the time allowed" in outcome.reason


def test_an_explanation_is_short_and_in_the_names_of_the_claim():
    lines = Result(asked("log(1 + z) >= z - z**2/2", "z >= 0")).explain().splitlines()
    assert 1 <= len(lines) <= 8
    assert any("z" in each for each in lines)
    assert not any("x0" in each for each in lines)


def test_a_lemma_applies_to_a_claim_of_the_same_shape():
    lemma = asked("a**2*b + a*b**2 + 1 >= 3*a*b", "a >= 0, b >= 0").certificate
    a, b = "(x - y)**2", "Abs(x + z)"
    statement, hints = read_question(f"({a})**2*{b} + {a}*{b}**2 + 1 >= 3*{a}*{b}")
    outcome = settle(statement, replace(hints, lemmas=(lemma,)), 0.02)
    assert (outcome.verdict, outcome.certificate.lemmas) == ("proved", (lemma,))


def test_a_bound_beyond_a_pole_leaves_the_samples_alone():
    statement, _ = read_question("k > 1", "k > 16, t >= 1, exp(-10*t/k) <= 101/100")
    with np.errstate(all="ignore"):
        assert sample(context_of(statement, ())).count >= ENOUGH


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("log(1 + x) <= x", "x > -1"),
        ("log(1 + x) >= x - x**2", "x >= 0"),
        ("h*log(1 + a/H) <= a", "a >= 0, H >= 1, 0 <= h <= H"),
        ("(1 - x)*exp(x) <= 1", ""),
    ],
)
def test_a_tangent_bound_takes_hardly_any_search(claim, assume):
    outcome = asked(claim, assume, effort=0.001)
    assert (outcome.verdict, len(outcome.certificate.lemmas)) == ("proved", 1)
