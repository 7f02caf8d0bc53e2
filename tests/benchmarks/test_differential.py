"""A short run of the differential test, and the reference evaluator that it rests on."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from tests import reference
from tests.benchmarks.differential import review, run
from tests.kernel.building import proof, term, witnessed


def test_no_verdict_near_the_boundary_of_truth_is_wrong():
    counts, wrong = run(60)
    assert wrong == []
    assert min(counts["proved", "confirmed"], counts["refuted", "confirmed"]) >= 10


@pytest.mark.parametrize(
    "certificate",
    [
        proof("log(1 + x) < x; x > -1"),
        proof("x*log(x) >= x - 1; x >= 0"),
        proof("x + 1/x >= 2 + 1e-20; x > 0"),
        proof("Integral(t**2, (t, 0, x)) >= 0"),
        proof("x > 1; 0 < x <= 1", verdict="vacuous"),
        witnessed("x > 0", x=1),
        witnessed("x > 1; x > 0", x=0),
        replace(witnessed("x > 0", x=0), verdict="undefined"),
    ],
)
def test_a_wrong_verdict_is_noticed(certificate):
    assert review(certificate, Random(0)) == "wrong"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0**0 + 0**2 + (-2)**-3 + (4/9)**(1/2)", "37/24"),
        ("binomial(2, 3) + factorial(3) + ceiling(pi) + floor(-1/2)", "9"),
        ("Sum(k, (k, 5, 1)) + Sum(2**-k, (k, 70, oo))*2**70", "2"),
        ("Integral(2*t, (t, 1, 0))", "-1"),
        ("Integral(2, (t, 1 - 1/10**12, 1))*10**12", "2"),
    ],
)
def test_values_of_the_reference(text, expected):
    assert reference.is_close(reference.value(term(text), {}), Fraction(expected), 1e-12)


@pytest.mark.parametrize(
    "text",
    [
        *("0*(1/0)", "log(0)", "sqrt(-1)", "0**-1", "(-8)**(1/3)", "(-1)**pi", "factorial(1/2)"),
        *("binomial(-1, 0)", "Sum(1, (k, 0, 1/2))", "Integral(t/t, (t, -1, 1))"),
    ],
)
def test_terms_that_have_no_value(text):
    with pytest.raises(reference.Undefined):
        reference.value(term(text), {})
