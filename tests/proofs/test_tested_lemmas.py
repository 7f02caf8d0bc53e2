"""Each bundled property test passes on its lemma, and fails on a wrong constant.

Those of proved lemmas check, on the trainer, that the formulas are the right ones.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from inspect import getmodule

import pytest
from sympy import Rational

from symbound.derivation.files import bundled
from symbound.derivation.proof import run
from symbound.derivation.state import statement_of
from symbound.kernel.statements import Relation
from symbound.models.trials import try_on_models
from symbound.proofs.mustafa2021 import equation_c2, lemma_1, lemma_3
from symbound.proofs.mustafa2021.notation import F, eps, logN, logN_linear, rho
from symbound.proofs.mustafa2021.theorem_1_measured import complexity
from symbound.properties import Search, shrinking

NEARLY = Fraction(19, 20)


@cache
def derivation(theorem):
    return run(theorem, derivation)


def searches_of(name):
    theorem = bundled()[name if "." in name else f"mustafa2021.{name}"]
    result = derivation(theorem)
    # A step with formulas does not use the for_all hypotheses, which no case can confirm.
    known = (*result.signs, *(e for e in result.hypotheses if isinstance(e, Relation)))
    proved = [statement_of(each.claim, known) for each in result.steps if each.tree is not None]
    checks = getattr(getmodule(theorem._prove), "CROSS_CHECKS", {}).get(theorem, ())
    planned = [each.test for each in result.steps if each.test]
    return [*zip(checks, proved, strict=True), *((e.test, e.statement) for e in planned)]


def test_each_step_with_formulas_is_also_tested_on_the_trainer():
    with_formulas = [
        e for e in bundled() if any(s.tree is not None for s in derivation(bundled()[e]).steps)
    ]
    assert len(with_formulas) >= 24
    assert all(map(searches_of, with_formulas))


def test_the_hypotheses_of_each_step_with_formulas_can_be_met():
    for theorem in bundled().values():
        for obligation in (e.obligation for e in derivation(theorem).steps if e.tree is not None):
            trial = try_on_models(obligation.claim, obligation.facts, 2, climbs=False)
            # A model meets a hypothesis on all vectors at a few only, and then says so.
            assert trial.failed.model.doubts if trial.failed else trial.models, theorem


@pytest.fixture
def _unshrunk(monkeypatch):
    monkeypatch.setattr(shrinking, "_MOST_ATTEMPTS", 0)


def with_right_side(statement, change):
    [claim] = statement.claims
    return replace(statement, claims=(Relation(claim.left, claim.op, change(claim.right)),))


@pytest.mark.usefixtures("_unshrunk")
@pytest.mark.parametrize(
    ("name", "position", "factor"),
    [
        ("lemma_1", 0, NEARLY),
        ("lemma_1_euclidean", 0, NEARLY),
        ("margin_bounds_task", 0, NEARLY),
        ("lemma_1_by_factors", 0, NEARLY),
        ("theorem_b1", 0, NEARLY),
        ("equation_c2_gradient", 0, NEARLY),
        ("hinge_is_convex", 0, NEARLY),
        ("lemma_3", 0, Fraction(4, 5)),
        ("lemma_3", 1, NEARLY),
        ("lemma_3_measured", 0, NEARLY),
        ("theorem_3", 1, NEARLY),
        ("theorem_4", 0, NEARLY),
        ("theorem_4", 1, NEARLY),
        ("lipschitz_in_tables", 0, Fraction(1, 2)),
        ("lemma_6", 0, NEARLY),
        ("lemma_7", 0, NEARLY),
        ("lemma_8", 0, NEARLY),
        ("lemma_9", 0, NEARLY),
        ("lemma_10", 0, NEARLY),
        ("corollary_3_measured", 0, NEARLY),
        ("corollary_4", 0, NEARLY),
        ("lemma_12", 0, NEARLY),
        ("network_lipschitz", 0, NEARLY),
        ("equation_e4", 0, NEARLY),
        ("feature_norms", 0, NEARLY),
        ("graber.lemma_3_1", 0, NEARLY),
        ("graber.lemma_3_2_pair", 0, NEARLY),
        ("graber.lemma_3_2_pair", 1, NEARLY),
        ("graber.lemma_3_2_induction", 0, NEARLY),
        ("graber.bounded_differences", 0, NEARLY),
        ("graber.largest_gap", 0, NEARLY),
        ("graber.margin_risk", 0, NEARLY),
        ("graber.margin_lipschitz", 0, NEARLY),
        ("graber.price_of_a_margin", 0, NEARLY),
        ("graber.section_4_measured", 0, NEARLY),
        ("graber.boolean_norm", 0, NEARLY),
        # These two are lower bounds.
        ("subsets_shatter", 0, 1 / NEARLY),
        ("subsets_memorise", 0, 1 / NEARLY),
        # These bounds have slack, on problems small enough to enumerate.
        ("lemma_4_recurrence", 0, Fraction(4, 5)),
        ("equation_c2", 0, Fraction(1, 2)),
        ("theorem_3", 0, Fraction(1, 6)),
        ("theorem_3_measured", 0, Fraction(1, 6)),
        ("lemma_4_measured", 0, Fraction(1, 16)),
        ("theorem_4_measured", 0, Fraction(1, 8)),
        ("theorem_1_measured", 0, Fraction(1, 1000)),
    ],
)
def test_a_lemma_survives_and_a_smaller_bound_does_not(name, position, factor):
    search, statement = searches_of(name)[position]
    survived = search.run(statement)
    assert survived.cases >= 10
    assert survived.counterexample is None
    broken = search.run(with_right_side(statement, lambda bound: bound * factor))
    assert broken.counterexample
    assert not broken.doubt


@pytest.mark.usefixtures("_unshrunk")
def test_the_runs_of_lemma_4_start_together():
    [(search, statement)] = searches_of("lemma_4")
    assert search.run(statement).counterexample is None
    assert search.run(with_right_side(statement, lambda zero: zero + 1)).counterexample


@pytest.mark.usefixtures("_unshrunk")
def test_theorem_b1_fails_at_a_slightly_larger_radius():
    [(search, _)] = searches_of("theorem_b1")
    assert (
        search.validate(logN(eps) <= logN_linear(rho * eps / (Rational(99, 50) * F))).verdict
        == "failed"
    )


@pytest.mark.parametrize("seed", [2, 4])
def test_lemma_1_is_attained_from_other_seeds(seed):
    Search(lemma_1.two_scorers, cases=150, seed=seed).assert_holds(lemma_1.lemma_1, reaching=0.99)


def test_lemma_1_with_a_smaller_constant_shrinks_to_two_labels():
    claim = lemma_1.loss_change <= Rational(19, 10) / rho * lemma_1.score_change
    finding = Search(lemma_1.two_scorers).validate(claim)
    assert finding.verdict == "failed"
    assert finding.instance["graph"].sizes == (2,)
    assert finding.instance["rho"] == 1


def test_the_clipped_loss_is_found_not_to_be_convex():
    search = Search(partial(equation_c2.two_weights, clipped=True))
    finding = search.validate(equation_c2.hinge_is_convex)
    assert finding.verdict == "failed"
    assert finding.instance["dimension"] == 1
    assert finding.instance["graph"].sizes == (2,)


def test_the_printed_lemma_3_is_found_false_for_the_clipped_loss():
    search = Search(partial(lemma_3.neighbouring_minimisers, clipped=True), cases=1000)
    finding = search.validate(lemma_3.stability <= 2 * lemma_3.BOUND)
    assert finding.verdict == "failed"
    assert finding.instance["graph"].sizes == (2,)
    assert finding.ratio > 1


def test_the_complexity_of_two_constant_functions():
    # Of four signs, the sum is 4 once and 2 four times in sixteen.
    zero, one = [Fraction(0)] * 2, [Fraction(1)] * 2
    assert complexity([zero, one], (3, 1)) == Fraction(4 + 2 * 4, 16 * 4)
