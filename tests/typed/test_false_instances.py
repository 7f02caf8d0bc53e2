"""Terms at which a law would be false. It refuses them, or asks for the condition that fails."""

import pytest

from symbound.kernel.errors import Rejected
from symbound.kernel.typed.rules import Use
from symbound.language.trees import subtrees
from tests.typed.writing import tree, trees

SLOPE = "(call (prime f) c)"
REFUSED = [
    ("coordinates", "(norm (+ x (ones))) (ones) d"),
    ("coordinates", "(norm (* A x)) x d"),
    ("coordinates", "(norm x) x c"),
    ("form_in_coordinates", "x A y c"),
    ("extremum_of_means", "(max i (range 1 n) (E (W i) n))"),
    ("extremum_of_means", "(max i (range 1 n) (E (W i) i))"),
    ("extremum_of_means", "(max i (range 1 N) (E (W i)))"),
    ("mean_inside", "(trace (* (E M) (E M))) (E M)"),
    ("mean_inside", "(norm (E M)) (E M)"),
    ("mean_inside", "(trace (* M (E M))) (E M)"),
    ("given_event", "(E (given Y X))"),
    ("outer_norm", "A x"),
    ("entrywise_norms", "A B"),
    ("total_variation", "(divergence KL x y) z"),
    ("over_image", "(max x C (inner x y)) (== S (image i (range 1 n) i))"),
    ("over_image", "(max x C (E (inner x U))) (== C (image t reals (* t U)))"),
    ("over_image", "(max i S (a i)) (== S (image t reals t))"),
    ("over_image", "(Sum x C (inner x y)) (== C (image i (range 1 n) (v i)))"),
    ("variational", "(is 'minimiser_over t f ([] 0 2)) (is 'differentiable_on f ([] 0 1)) s"),
    ("sum_of_integrals", "(Integral t (between 0 1) t) (Integral t (between 1 0) t)"),
    ("sum_of_integrals", "(Integral t (between 0 1) t) (Sum i (range 0 1) i)"),
    (
        "sum_of_integrals",
        "(Integral t (between -1 1) (/ 1 t)) (Integral t (between -1 1) (/ -1 t))",
    ),
    ("branch", "(cases c (< c r) r otherwise) 2"),
    ("branch", "(cases c otherwise r (< c r)) 1"),
    ("condition_number", "(is 'strongly_convex f c) (is 'smooth h L)"),
    ("condition_number", "(is 'strongly_convex_on f c C) (is 'smooth f L)"),
    ("first_order", "(== x (argmax z C (inner z g))) y"),
    ("first_order", "(== x (argmin z C (norm z 1))) y"),
    ("along_segment", "(Integral t (between 0 2) (call (prime f) t)) f 0 1"),
    ("bounded_integral", "(Abs (Integral t (between 0 2) (f t))) (Integral t (between 0 1) (h t))"),
    ("bounded_integral", "(Abs (Integral t (between 0 oo) (f t))) (Integral t (between 0 oo) 1)"),
    ("same_law", "(is 'independent (list i (range 1 n) (W i))) (E (W 1)) 1 2"),
    ("same_law", "(is 'iid (list i (range 1 n) (W i))) (E (* X (W 1))) 1 2"),
    ("same_law", "(is 'iid (list i (range 1 n) (W i))) (E (* (W 2) (W 1))) 1 2"),
    ("same_law", "(is 'iid (list i (range 1 n) (W i))) (E (W 1)) 1 N"),
    ("differentiate", f"(forall t reals (== (f t) (Sum i (range 1 t) t))) {SLOPE}"),
]


@pytest.mark.parametrize(("law", "terms"), REFUSED)
def test_it_is_refused(law, terms):
    own = trees(terms)
    with pytest.raises(Rejected):
        Use(law, own).instance()


@pytest.mark.parametrize(
    ("formula", "partial"),
    [("(h (log t))", "(log c)"), ("(/ 1 t)", "(/ 1 c)"), ("(sqrt t)", "(/ 1 (* 2 (sqrt c)))")],
)
def test_a_derivative_asks_that_its_terms_have_values(formula, partial):
    terms = trees(f"(forall t reals (== (f t) {formula})) {SLOPE}")
    conditions, _ = Use("differentiate", terms).instance()
    assert tree(partial) in subtrees(*conditions[1:])


def test_a_root_asks_for_a_semidefinite_matrix():
    conditions, _ = Use("matrix_root", trees("A")).instance()
    assert tree("(preceq 0 A)") in conditions


def test_the_index_of_a_class_captures_nothing():
    terms = trees("(max x C (* i (norm x))) (== C (image i (range 1 n) (v i)))")
    _, conclusion = Use("over_image", terms).instance()
    assert tree("i") in conclusion.args[0].args[1].free
