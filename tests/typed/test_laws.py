"""Each law, at terms of its own, on models that meet its conditions."""

from random import Random

import pytest

from symbound.kernel.typed.laws import LAWS
from symbound.kernel.typed.logic import consequences
from symbound.kernel.typed.rules import Use
from symbound.language.trees import Apply, Literal, rewritten
from symbound.models.trials import try_on_models
from tests.typed.reference import Model
from tests.typed.writing import tree, trees

SUM = "(Sum i (range 1 n) (a i))"
FAMILY = "(is 'independent (list i (range 1 n) (W i)))"
SPECTRUM = "(is 'eigenvalues (list i (range 1 d) (a i)) A)"

# For each law, its terms. After a bar come premises that help the models to meet its conditions.
RATE = "(inner (call (gradient f) (+ x (* t (- y x)))) (- y x))"
INSTANCES = {
    "termwise": f"'<= {SUM} (Sum j (range 1 n) (b j))",
    "split": f"{SUM} m",
    "reverse": "(Sum i (range 1 n) (* i (a i)))",
    "exchange": "(Sum i (range 1 n) (Sum j (range 1 (- i 1)) (* (a i) (b j))))",
    "one_term": f"{SUM} m",
    "more_terms": "(Sum i (range 2 n) (a i)) (range 1 n)",
    "triangle_for_sums": "(Sum i (range 1 n) (v i)) 1",
    "cauchy_schwarz_for_sums": f"{SUM} (Sum j (range 1 n) (b j))",
    "nonempty_size": "S",
    "product_as_sum": "(Product i (range 1 n) (a i))",
    "coordinates": "(inner (- x z) y) x d",
    "form_in_coordinates": "x A y d",
    "mean_inside": "(inner x (* (E M) y)) (E M)",
    "given_event": "(E (given Y (<= X c)))",
    "extremum_of_means": "(max i (range 1 n) (E (W i)))",
    "entrywise_norms": "x y",
    "over_image": "(max x C (inner x y)) (== C (image i (range 1 n) (* 2 (v i))))",
    "outer_norm": "x y",
    "matrix_root": "A",
    "sum_of_integrals": f"{SUM} (Sum j (range 1 n) (b j))",
    "entry_sign": "(is 'probability_vector x) (entry x 1)",
    "total_probability": "x d",
    "only_term": f"{SUM} 1",
    "without_one": "(Sum i (filter j (range 1 n) (!= j m)) (a i))",
    "short_product": "(Product i (range n n) (a i)) 1",
    "listed_values": "(in t (set c r))",
    "element": "(max i (range 1 n) (a i)) m",
    "optimiser": "(== k (argmin i (range 1 n) (a i))) m",
    "monotone_mean": "'<= (E X) Y",
    "triangle_for_means": "(E U)",
    "cauchy_schwarz_for_means": "(E X) Y",
    "union_bound": "(Union i (range 1 n) (H i))",
    "independent_factors": "(is 'independent (tuple X Y)) (^ X 2) Y",
    "variance_of_sum": f"{FAMILY} (Sum i (range 1 n) (* (a i) (W i)))",
    "mean_of_product": f"{FAMILY} (Product i (range 1 n) (+ 1 (W i)))",
    "rademacher": "X",
    "known_factor": "(E (given Y X)) (^ X 2) X",
    "independent_members": f"{FAMILY} (W 1) (^ (W 2) 2) 1 2",
    "same_law": "(is 'iid (list i (range 1 n) (W i))) (E (* (a 1) (^ (W 1) 2))) 1 2",
    "mean_over_sign": "(E (exp (* c X))) X",
    "tower": "(E (given Y X)) (^ X 2) X",
    "dual_norm": "(sup x (filter x everything (<= (norm x 1) L)) (inner x y)) y",
    "inverse_of_product": "A B",
    "inverse_rayleigh": "A x",
    "squared_norm": "(norm (+ x y))",
    "cauchy_schwarz": "x y",
    "hoelder": "x y 1",
    "triangle": "(norm (- x y) oo)",
    "norm_order": "x",
    "norms_in_dimension": "(- x y) x d",
    "entry_bound": "(entry x 1)",
    "operator_norm": "A B 'F",
    "induced_norm": "A x",
    "matrix_norms": "A",
    "ordered_forms": "(preceq A B) x",
    "form_by_norm": "A x",
    "rayleigh": "A x",
    "eigenvalue_bounds": "A",
    "positive_trace": "A B",
    "inverse": "A x",
    "paired_equation": "(== x (* 2 y)) z",
    "spectral_mapping": f"{SPECTRUM} (trace (+ (* A A) identity))",
    "eigenvalue_signs": f"{SPECTRUM} '<=",
    "determinant_of_product": "A B d",
    "rank_one_update": "A x",
    "definite": "A",
    "inverse_order": "A B",
    "inverse_bound": "c A x",
    "weighted_cauchy_schwarz": "x y A|(prec 0 A)",
    "trace_order": "A B",
    "convex": "(is 'convex f) x y",
    "concave": "(is 'concave f) x y",
    "strongly_convex": "(is 'strongly_convex f L) x y",
    "smooth": "(is 'smooth f L) x y",
    "lipschitz_gradient": "(is 'smooth f L) x y",
    "cocoercive": "(is 'smooth f L) x y",
    "lipschitz": "(is 'lipschitz f L) x y",
    "bounded_gradient": "(is 'lipschitz f L) x",
    "monotone": "(is 'nonincreasing (function t reals (- (^ t 3)))) s r",
    "function_range": "(is 'positive_function f) (f t)",
    "optimal": "(is 'minimiser x f) y",
    "stationary": "(is 'minimiser x f) (is 'differentiable f)",
    "variational": "(is 'minimiser_over x f C) (is 'differentiable f) y",
    "gradient_by_gap": "(is 'smooth f L) (is 'minimiser y f) x",
    "subgradient": "(is 'subgradient g f x) y",
    "diameter": "(is 'diameter_at_most C L) x y | (is 'convex_set C)",
    "projection": "(projection x C) y",
    "projected": "(projection x C)",
    "jensen_for_means": "(E (f X))",
    "jensen_for_sums": f"(Sum i (range 1 n) (^ (b i) 2)) {SUM}",
    "congruence": "(f x) (f y)",
    "branch": "(cases c (< c r) (* 2 c) (< c s) r otherwise) 1",
    "condition_number": "(is 'strongly_convex f c) (is 'smooth f L) | (!= x y) (<= (f x) (f y))",
    "segment": "(+ (* c x) (* (- 1 c) y)) C x y c",
    "first_order": "(== x (argmin z C (^ (norm (- z g)) 2))) y",
    "along_segment": f"(Integral t (between 0 1) {RATE}) f x y",
    "bounded_integral": "(Abs (+ (Integral t (between 0 2) (* c t)) r))"
    " (Integral s (between 0 2) (* L (+ s 1)))"
    # The models meet a general condition at a few points, so it is repeated at both ends.
    " | (<= (Abs (/ r 2)) L) (<= (Abs (+ (* 2 c) (/ r 2))) (* 3 L))",
}
TESTED_APART = {"tail_integral", "member_of_subset"}  # the models cannot express these
TESTED_APART |= {"total_variation"}  # below, since the models leave its definition open
TESTED_APART |= {"differentiate"}  # against difference quotients, in test_slopes.py
# These need more coins than the models have, and are in tests/library/test_cited_laws.py.
TESTED_APART |= {"independent_images", *(name for name in LAWS if LAWS[name].source)}


def _testable(claim):
    """A model takes a supremum over a few points, and so can only show that it is too small."""
    is_supremum = claim.op == "==" and claim.args[0].op == "sup"
    return Apply("<=", *claim.args) if is_supremum else claim


@pytest.mark.parametrize("law", sorted(LAWS.keys() - TESTED_APART))
def test_a_law_holds_on_models(law):
    assert law in INSTANCES, "add a line to INSTANCES"
    terms, _, premises = INSTANCES[law].partition("|")
    conditions, conclusion = Use(law, trees(terms)).instance()
    claims = [each for each in consequences(conclusion) if each.op != "is"]
    assert claims
    for claim in claims:
        trial = try_on_models(_testable(claim), [*conditions, *trees(premises)], 3)
        assert trial.failed is None
        assert not trial.is_borderline
        assert trial.models


@pytest.mark.parametrize(
    ("kind", "best"),
    [("", "(* (/ L (norm y)) y)"), ("1", "(* L (sign (entry y 1)) (basis 1))")],
)
def test_the_dual_norm_is_attained(kind, best):
    ball = f"(filter x everything (<= (norm x {kind}) L))"
    _, conclusion = Use("dual_norm", trees(f"(sup x {ball} (inner x y)) y")).instance()
    attained = Apply("==", tree(f"(inner {best} y)"), conclusion.args[1])
    premises = trees("(>= L 0) (== (norm y oo) (Abs (entry y 1)))")
    trial = try_on_models(attained, premises, 3)
    assert trial.failed is None
    assert trial.tested


@pytest.mark.parametrize("sign", [">", ">="])
def test_the_integral_of_a_tail_is_the_mean(sign):
    """The reference's values are halves up to 3, so the midpoint rule is exact."""
    integral = tree(f"(Integral t (between 0 oo) (Pr ({sign} (Abs X) t)))")
    conditions, conclusion = Use("tail_integral", (integral,)).instance()
    heights = Apply("add", *(integral.at(tree(f"{2 * n + 1}/4")) for n in range(6)))
    claim = Apply("==", Apply("div", heights, tree("2")), conclusion.args[1])
    assert (conclusion.args[0], conditions) == (integral, [tree("(<= 0 (Abs X))")])
    assert all(Model(Random(seed)).holds(claim) for seed in range(20))


def test_a_member_of_a_subset_is_one_of_the_whole():
    terms = trees("(subset S (range 1 n)) k")
    conditions, conclusion = Use("member_of_subset", terms).instance()
    models = (Model(Random(seed)) for seed in range(400))
    fitting = [each for each in models if all(map(each.holds, conditions))]
    assert len(fitting) >= 10
    assert all(each.holds(conclusion) for each in fitting)


def test_the_models_would_notice_a_condition_that_is_missing():
    conditions, conclusion = Use("one_term", trees(INSTANCES["one_term"])).instance()
    assert conditions[-1] == tree("(forall i (range 1 n) (<= 0 (a i)))")
    assert try_on_models(conclusion, conditions[:-1], 3).failed


@pytest.mark.parametrize("scale", [1, 2])
def test_total_variation_is_a_metric(scale):
    def written_out(part):
        if part.op != "divergence":
            return part
        gap = Apply("add", part.args[1], Apply("neg", part.args[2]))
        return Apply("div", Apply("norm", gap, Literal(1)), Literal(scale))

    _, conclusion = Use("total_variation", trees("(divergence TV x y) z")).instance()
    for claim in consequences(rewritten(conclusion, written_out)):
        trial = try_on_models(claim, [], 3)
        assert trial.failed is None
        assert trial.models
