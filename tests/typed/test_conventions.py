"""A convention is a premise that nobody stated, so it must never be one that is false."""

import pytest

from symbound.judging.conventions import with_conventions
from symbound.judging.judge import judge
from symbound.judging.records import Obligation, Premise
from tests.typed.writing import tree, trees


def granted(quantity, *, is_complete=False):
    claim = tree(f"(<= {quantity} c)")
    return set(with_conventions(Obligation(claim, is_complete=is_complete)).facts)


@pytest.mark.parametrize(
    ("quantity", "conventions"),
    [
        ("(sup t S (f t))", "(is 'a_real_number (sup t S (f t)))"),
        ("(sup t reals t)", ""),
        ("(Sum i (range 1 n) (a i))", "(<= 1 n)"),
        ("(Sum i (range 0 n) (Sum j (range 1 i) (a j)))", "(<= 0 n)"),
        (
            "(Sum i (range 0 n) (/ 1 (a i)))",
            "(<= 0 n) (forall i (range 0 n) (is 'defined (/ 1 (a i))))",
        ),
        ("(Sum i (range 0 n) (/ (a i) i))", "(<= 0 n)"),
        ("(Sum i (range 0 n) (/ (a i) (- n i)))", "(<= 0 n)"),
        ("(E (log X))", "(is 'defined (log X))"),
        ("(E (* (indicator (> X 0)) (log X)))", ""),
    ],
)
def test_what_a_paper_is_granted(quantity, conventions):
    assert granted(quantity) == set(trees(conventions))


@pytest.mark.parametrize(
    ("first", "said"),
    [(1, "(>= n 0)"), (1, "(<= 0 n)"), (0, "(>= n (neg 1))"), (0, "(<= (neg 1) n)")],
)
def test_a_sum_that_is_allowed_to_be_empty_may_be_empty(first, said):
    claim = tree(f"(> (Sum i (range {first} n) (exp (a i))) 0)")
    stated = Obligation(claim, (Premise(tree(said)),))
    assert with_conventions(stated) == stated


def test_a_defined_letter_under_a_derivative_is_no_constant():
    claim = tree("(== (derivative (* t s) t) s)")
    assert judge(Obligation(claim), 1, None).verdict == "proved"
    found = judge(Obligation(claim, (Premise(tree("(== s (^ t 2))")),)), 1, None)
    assert found.verdict == "unknown"
    assert found.message == "the derivative may or may not take s for constant"


def test_a_single_claim_is_granted_no_values():
    assert granted("(Sum i (range 1 n) (E (log (W i))))", is_complete=True) == set()
