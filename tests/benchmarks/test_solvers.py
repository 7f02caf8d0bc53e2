"""The side-by-side benchmark gives the rivals the claim as written, and counts fairly."""

from importlib import import_module

import pytest

from tests.benchmarks.report import report
from tests.benchmarks.rows import Answer, statement_of
from tests.benchmarks.run_rival import RIVALS, run_rival

AMPLE_SECONDS = 60
SMT_SOLVERS = ("z3", "cvc5")


def require(rival):
    pytest.importorskip(rival, reason=f"{rival}, a development dependency, is not installed")


def verdict(rival, claim, *assume, integers=()):
    require(rival)
    statement = statement_of({"claim": claim, "assume": list(assume), "int": list(integers)})
    return import_module(f"tests.benchmarks.rival_{rival}").decide(statement, AMPLE_SECONDS)


@pytest.mark.parametrize("rival", RIVALS)
@pytest.mark.parametrize(
    ("claim", "assume", "expected"),
    [
        ("x**2 + 1 >= 2*x", [], "proved"),
        ("x**2 > x", ["x > 0"], "refuted"),
        ("exp(x) + y > 0", ["y >= 0"], "proved"),
        ("log(x) > 0", ["x > 1"], "proved"),
        ("sqrt(x) >= 1", ["x >= 1"], "proved"),
        ("pi > 3", [], "proved"),
    ],
)
def test_easy_claims(rival, claim, assume, expected):
    assert verdict(rival, claim, *assume) == expected


@pytest.mark.parametrize("rival", RIVALS)
def test_integers_are_not_reals(rival):
    assert verdict(rival, "n >= 1", "n > 0", integers=["n"]) == "proved"
    assert verdict(rival, "n >= 1", "n > 0") == "refuted"


@pytest.mark.parametrize("rival", SMT_SOLVERS)
def test_piecewise_functions(rival):
    assert verdict(rival, "Abs(x) == Max(x, -x)") == "proved"
    assert verdict(rival, "Min(x, y) >= x") == "refuted"
    assert verdict(rival, "floor(x) <= ceiling(x)") == "proved"
    assert verdict(rival, "floor(x) < ceiling(x)") == "refuted"


@pytest.mark.parametrize("rival", SMT_SOLVERS)
@pytest.mark.parametrize("claim", ["sqrt(x) >= 0", "0*(1/x) == 0", "x**(1/3) >= 0"])
def test_a_side_with_no_value_breaks_the_claim(rival, claim):
    assert verdict(rival, claim) == "refuted"


@pytest.mark.parametrize("rival", SMT_SOLVERS)
def test_an_assumption_with_no_value_is_not_met(rival):
    assert verdict(rival, "x >= 0", "sqrt(x) >= 0") == "proved"


def test_a_model_of_the_axioms_is_no_refutation():
    assert verdict("z3", "exp(x) >= 1 + x + x**2/2 + x**3/6") == "unknown"


def test_a_worker_is_replaced_after_a_timeout():
    require("sympy")
    endless = {"claim": "(a + b + c + d + 1)**200 >= a*b*c*d"}
    answers = run_rival("sympy", [endless, endless], 0.05)
    assert answers == [Answer("unknown", 0.05)] * 2


def test_the_report_counts_right_and_wrong_answers():
    rows = [{"id": truth, "claim": "", "truth": truth} for truth in ("true", "false")]
    runs = {
        "symbound": [Answer("proved", 1), Answer("refuted", 3)],
        "z3": [Answer("proved", 4), Answer("unknown", 5)],
        "sympy": [Answer("proved", 2), Answer("proved", 1)],
    }
    lines = [" ".join(line.split()) for line in report(rows, runs)]
    assert "symbound 1/1 1/1 0 0 2.0000 s" in lines
    assert "z3+sympy 1/1 0/1 1 0 2.0000 s" in lines
    assert "Median on the 1 rows that both decide: symbound 1.0000 s, z3 4.0000 s" in lines
    assert "Wrong: sympy says proved of false, labelled false" in lines
