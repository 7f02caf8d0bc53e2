"""Beside each forged proof stands an honest one, from which it differs in little."""

import pytest

from symbound.kernel.errors import Rejected
from symbound.kernel.typed import rules
from symbound.kernel.typed.laws import LAWS
from symbound.kernel.typed.proofs import check_proof
from symbound.kernel.typed.sequents import Proof
from symbound.kernel.typed.specialising import Specialise
from tests.typed.proving import (
    approach,
    arithmetic,
    at,
    attain,
    cases,
    goal_of,
    induction,
    lemma,
    optimum,
    replay,
    routine,
    step,
    suppose,
    take,
    use,
)
from tests.typed.writing import tree, trees

BOUNDED = "(forall i (range 1 n) (<= (a i) 1))"
CENTRED = "(forall i integers (== (E (W i)) 0))"
SUPREMUM_EXISTS = "(is 'a_real_number (sup i S (a i)))"
WEIGHTED = "(^ (norm x A) 2)"
PAIRS = {}


def pair(fault, honest, forged):
    """Each is the premises, the claim and a script."""
    PAIRS[fault] = honest, forged


def equal(left, right, equations=""):
    return equations, f"(== {left} {right})", arithmetic("", equations)


def has_value(quantity, premises=""):
    return premises, f"(== {quantity} {quantity})", routine


def at_best(extremum, point, claim):
    return "", claim.replace("#", extremum), optimum(extremum, point, take("s"), routine)


# Optima, and products of matrices that are known.

pair(
    "a point that is not the best",
    at_best("(sup t reals (- t (^ t 2)))", "1/2", "(== # 1/4)"),
    at_best("(sup t reals (- t (^ t 2)))", "1", "(== # 0)"),
)
pair(
    "the best point outside the range",
    at_best("(inf t ([] -1 2) (^ t 2))", "0", "(== # 0)"),
    at_best("(inf t ([] 1 2) (^ t 2))", "0", "(== # 0)"),
)
pair(
    "a maximum taken for a minimum",
    *(at_best(f"({e} t ([] 0 1) t)", "1", "(== # 1)") for e in ("max", "min")),
)
pair(
    "a captured best point",
    at_best("(inf t reals (^ (- t c) 2))", "c", "(== # 0)"),
    at_best("(inf t reals (^ t 2))", "t", "(== # (^ t 2))"),
)
pair(
    "a known product commuted",
    equal("(inner x (* (T A) A y))", "(inner x y)", "(== (* (T A) A) identity)"),
    equal("(inner x (* A (T A) y))", "(inner x y)", "(== (* (T A) A) identity)"),
)
pair(
    "a left eigenvector taken for a right one",
    equal("(inner y (* A x))", "(* c (inner x y))", "(== (* A x) (* c x))"),
    equal("(inner x (* A y))", "(* c (inner x y))", "(== (* A x) (* c x))"),
)
pair(
    "a product of entries taken for a square",
    equal("(inner z (hadamard x (+ x y)))", "(inner z (+ (hadamard y x) (hadamard x x)))"),
    equal("(inner z (hadamard x (+ x y)))", "(inner z (+ (hadamard y x) x))"),
)

# Facts, variables and ranges.

pair(
    "a fact that is not known", *((e, "(<= c 2)", arithmetic("(<= c 1)")) for e in ("(<= c 1)", ""))
)
pair(
    "a new variable that is not new",
    ("(<= (a j) 1)", "(forall i S (<= (a j) 1))", take("k")),
    ("(<= (a j) 1)", "(forall i S (<= (a i) 1))", take("j")),
)
pair(
    "an integer for a real variable",
    *(("", f"(forall {t} reals (>= (* {t} {t}) {t}))", take("k")) for t in "it"),
)
pair(
    "an index outside its range",
    *((f"{BOUNDED} {e}", "(<= (a n) 1)", at(BOUNDED, "n")) for e in ("(>= n 1)", "")),
)
pair(
    "an index captured by an equation",
    equal("(+ i (Sum i (range 1 9) i))", "(+ 3 (Sum i (range 1 9) i))", "(== i 3)"),
    equal("(+ i (Sum i (range 1 9) i))", "(+ 3 (Sum j (range 1 9) 3))", "(== i 3)"),
)
pair(
    "a shadowed index",
    equal("(Sum i S (Sum i S (a i)))", "(* (Abs S) (Sum i S (a i)))"),
    equal("(Sum i S (* (a i) (Sum i S (b i))))", "(Sum i S (Sum j S (* (a i) (b i))))"),
)
pair(
    "an index that its own range mentions",
    equal("(Sum j (range j n) (a j))", "(Sum i (range j n) (a i))"),
    equal("(Sum j (range j n) (a j))", "(Sum i (range j n) (a j))"),
)
pair("one name for two types", equal("(E X0)", "X0"), equal("(E X0)", "X"))
pair(
    "a range that may run backwards",
    *((e, "(== (Sum i (range 1 n) (a 1)) (* n (a 1)))", routine) for e in ("(>= n 0)", "")),
)
pair(
    "induction below its start",
    *((e, "(>= (* n n n) 0)", induction("n", "0", "k")) for e in ("(>= n 0)", "")),
)
pair(
    "induction on a real number",
    *((f"(>= {n} 0)", f"(>= (* {n} {n}) {n})", induction(n, "0", "k")) for n in "nt"),
)


# Extrema and infinite sums.


def largest(premises):
    extremum = "(max i (range 1 n) (a i))"
    return f"{BOUNDED} {premises}", f"(<= {extremum} 1)", attain(extremum, "j", at(BOUNDED, "j"))


def below_one(premises, sign="<=", rule=approach, op="sup"):
    extremum, general = f"({op} i S (a i))", f"(forall i S ({sign} (a i) 1))"
    script = rule(extremum, "j", at(general, "j"))
    return f"{general} {premises.replace('sup', op)}", f"({sign} {extremum} 1)", script


def element(extremum, value):
    script = use("element", f"{extremum} c")
    return f"(is 'a_real_number {extremum})", f"(<= {value} {extremum})", script


def null_union(premises):
    union, null = "(Union i S (H i))", "(forall i S (== (Pr (H i)) 0))"
    means = f"'<= (E (indicator {union})) (Sum i S (indicator (H i)))"
    sums = "'== (Sum i S (Pr (H i))) (Sum i S 0)"
    script = use("termwise", sums, use("union_bound", union, use("monotone_mean", means)))
    return f"{null} {premises}", f"(<= (Pr {union}) 0)", script


def series(term):
    return f"(Sum i (range 1 oo) {term})"


pair("a range that may be empty", largest("(>= n 1)"), largest(""))
pair("a set that may be empty", below_one(SUPREMUM_EXISTS), below_one(""))
pair("a strict bound in the limit", below_one(SUPREMUM_EXISTS), below_one(SUPREMUM_EXISTS, "<"))
pair(
    "a supremum taken for attained",
    *(below_one(SUPREMUM_EXISTS, "<", attain, op) for op in ("max", "sup")),
)
pair(
    "an unbounded supremum",
    element("(sup t reals (f t))", "(f c)"),
    element("(sup t reals t)", "c"),
)
pair(
    "a supremum outside a ball",
    *(
        has_value(f"(sup x (filter x everything ({op} (norm x) 1)) (norm x))")
        for op in ("<=", ">=")
    ),
)
pair(
    "a supremum of a coordinate",
    has_value("(sup i integers (entry x i))"),
    has_value("(sup x everything (entry x 1))"),
)
pair(
    "a series split in two",
    equal(series("(* 2 (a i))"), f"(* 2 {series('(a i)')})"),
    equal(series("(+ (a i) (b i))"), f"(+ {series('(a i)')} {series('(b i)')})"),
)
pair("a union over a set that is not finite", null_union("(is 'finite S)"), null_union(""))


# Terms with no value.

RECIPROCALS = has_value("(Sum i (range 1 9) (/ 1 (a i)))")[1]
BY_TERMS = arithmetic(RECIPROCALS, termwise=True)
EACH_RECIPROCAL = "(forall i (range 1 1) (> (/ 1 c) 0))"

pair(
    "a quotient that comes out of a sum",
    *(has_value("(Sum i S (/ (a i) c))", e) for e in ("(> c 0)", "")),
)
pair(
    "terms of a sum taken to have values",
    (RECIPROCALS, RECIPROCALS, BY_TERMS),
    ("", RECIPROCALS, lemma(RECIPROCALS, arithmetic(""), BY_TERMS)),
)
pair("a case with no value", *((e, "(!= c 0)", cases("(> (/ 1 c) 0)")) for e in ("(> c 0)", "")))
pair(
    "a derivative with no value",
    ("(> t 0)", "(> t 0)", use("monotone_mean", "'<= (E 0) 0")),
    ("", "(> t 0)", use("cauchy_schwarz_for_means", "(E 1) (derivative (log t) t)")),
)


# Chance.


def shifted(by):
    moved = f"(Sum i (range (+ {by} 1) (+ n {by})) (E (W i)))"
    return equal(f"(Sum i (range 1 n) (E (W (+ i {by}))))", moved)


def reversed_up_to(end):
    total = f"(Sum i (range 1 {end}) (E (W i)))"
    claim = f"(== {total} (Sum i (range 1 {end}) (E (W (- (+ 1 {end}) i)))))"
    return "", claim, use("reverse", total)


def described(member):
    return (
        f"(in {member} (filter t reals (<= (E (* t Y)) 1)))",
        f"(<= (E (* {member} Y)) 1)",
        routine,
    )


def rival(point):
    fact = "(is 'minimiser c (function t reals (E (^ (- t Y) 2))))"
    claim = f"(<= (E (^ (- c Y) 2)) (E (^ (- {point} Y) 2)))"
    return fact, claim, use("optimal", f"{fact} {point}")


def factored(joint, other):
    fact = f"(is 'independent (tuple {joint}))"
    claim = f"(== (E (* X {other})) (* (E X) (E {other})))"
    return fact, claim, use("independent_factors", f"{fact} X {other}")


def product_of(body, end="n"):
    fact = f"(is 'independent (list i (range 1 {end}) (W i)))"
    product = f"(Product i (range 1 {end}) {body})"
    claim = f"(== (E {product}) (Product i (range 1 {end}) (E {body})))"
    return fact, claim, use("mean_of_product", f"{fact} {product}")


IN_THE_MEAN = use("monotone_mean", "'<= (E 0) X")

pair(
    "a random index in an expectation",
    *((CENTRED, f"(== (E (W {n})) 0)", at(CENTRED, n)) for n in "nN"),
)
pair("a random shift in an expectation", shifted("m"), shifted("N"))
pair("a random end in an expectation", reversed_up_to("n"), reversed_up_to("N"))
pair("a random member of a described set", described("c"), described("X"))
pair("a random rival of a minimiser", rival("r"), rival("Y"))
pair(
    "a mean of what holds at one outcome",
    ("(<= 0 X)", "(<= 0 (E X))", IN_THE_MEAN),
    ("", "(implies (<= 0 X) (<= 0 (E X)))", suppose(IN_THE_MEAN)),
)
pair(
    "an equation that holds at one outcome",
    equal("(E X)", "0", "(== X 0)"),
    ("", "(implies (== X 0) (== (E X) 0))", suppose(arithmetic("", "(== X 0)"))),
)
pair("a random number out of a mean", *(equal(f"(E (* {c} Y))", f"(* {c} (E Y))") for c in "cX"))
pair(
    "a random object out of a mean",
    *(equal(f"(E (inner {x} U))", f"(inner {x} (E U))") for x in "xO"),
)
pair(
    "a mean in the subscript of an inner product",
    equal("(E (inner U x))", "(inner (E U) x)"),
    equal("(E (inner x y U))", "(inner x y (E U))"),
)
pair("the tower rule for an event", *(equal(f"(E (E (given X {z})))", "(E X)") for z in "ZG"))
pair(
    "a condition outside its expectation",
    equal("(E (given (* 1 X) Z))", "(E (given X Z))"),
    equal("(E (* 1 (given X Z)))", "(E (given X Z))"),
)
pair("a draw taken for a constant", *(has_value(f"(mean t S (- t (E {t})))") for t in "Xt"))
pair(
    "dependent variables taken for independent",
    factored("X Y", "(exp Y)"),
    factored("X Y", "(+ X Y)"),
)
pair("a third variable taken for independent", factored("X Y Z", "Z"), factored("X Y", "Z"))
pair("a mean given another variable", *(factored("X Y", f"(E (given Z {e}))") for e in "YZ"))
pair("neighbours taken for independent", product_of("(W i)"), product_of("(* (W i) (W (+ i 1)))"))
pair("a family taken for one member", *(product_of(f"(Sum {j} (range 1 n) (W i))") for j in "ji"))
pair("a random number of independent terms", product_of("(W i)"), product_of("(W i)", "N"))


# Vectors and matrices.


def by_weight(premises):
    return premises, "(>= (inner x (* A x)) 0)", lemma(f"(>= {WEIGHTED} 0)", arithmetic(""))


def by_root(premises):
    facts, sign = "(== (T A) A) (is 'invertible A)", "(>= (^ (norm (* (^ A 1/2) x)) 2) 0)"
    script = lemma(sign, arithmetic(""), arithmetic(sign, facts))
    return f"{facts} {premises}", "(>= (inner x (* A x)) 0)", script


def of_identities(op):
    facts = "(is 'invertible A) (is 'invertible B)"
    return equal(f"({op} (* A (^ A -1)))", f"({op} (* B (^ B -1)))", facts)


def expanded_in(p):
    terms = f"(+ (^ (norm x {p}) 2) (* 2 (inner x y)) (^ (norm y {p}) 2))"
    return equal(f"(^ (norm (+ x y) {p}) 2)", terms)


def triangle_in(p):
    norm = f"(norm (+ x y) {p})"
    return "", f"(<= {norm} (+ (norm x {p}) (norm y {p})))", use("triangle", norm)


def projection_in(kind):
    claim = f"(<= (norm (- (projection A C) B) {kind}) (norm (- A B) {kind}))"
    return "(is 'convex_set C) (in B C)", claim, use("projection", "(projection A C) B")


def in_dimension(size):
    general = "(forall x (vectors 1) (<= (norm x 1) (norm x)))"
    return f"{general} (in y (vectors {size}))", "(<= (norm y 1) (norm y))", at(general, "y")


def as_theorem(conclusion):
    return step(Specialise((), tree(conclusion), (), ()), take("z"), routine)


ON_A_LINE = "(forall x (vectors 1) (in x (vectors 1)))"

pair("matrices commuted", equal("(T (* A B))", "(* (T B) (T A))"), equal("(* A B)", "(* B A)"))
pair(
    "matrices commuted in a trace",
    *(equal("(trace (* A B M))", f"(trace (* {e}))") for e in ("B M A", "B A M")),
)
pair(
    "a matrix taken for symmetric",
    *(equal("(inner x (* A y))", "(inner y (* A x))", e) for e in ("(== (T A) A)", "")),
)
pair(
    "a row taken for a column",
    equal("(trace (* x (T y)))", "(* (T y) x)"),
    equal("(* x (T y))", "(* y (T x))"),
)
pair(
    "an identity taken for the number 1",
    equal("(trace (* A (T x) y))", "(* (trace A) (inner x y))"),
    equal("(trace (* identity (T x) y))", "(inner x y)"),
)
pair(
    "a singular matrix inverted",
    *(equal("(* (^ A -1) A x)", "x", e) for e in ("(is 'invertible A)", "")),
)
pair("the traces of two identities", of_identities("norm"), of_identities("trace"))
pair("a weight that is not semidefinite", by_weight("(preceq 0 A)"), by_weight(""))
pair(
    "a weight that is another matrix",
    by_weight(f"(<= {WEIGHTED} 1)"),
    by_weight("(<= (norm x B) 1)"),
)
pair("a determinant in bars", *(("", f"(>= (Abs {e}) 0)", routine) for e in "SA"))
pair("a matrix with no root", by_root("(preceq 0 A)"), by_root(""))
pair("a norm that is not Euclidean", expanded_in(2), expanded_in(1))
pair("a subscript that names no norm", triangle_in(1), triangle_in("1/2"))
pair("a projection in the operator norm", projection_in("'F"), projection_in(""))
pair("a vector of another dimension", in_dimension(1), in_dimension(2))
pair(
    "a dimension that a lemma makes up",
    ("", ON_A_LINE, take("z")),
    ("", "(<= 0 1)", lemma(ON_A_LINE, take("z"))),
)
pair(
    "a dimension that a theorem makes up",
    ("", "(<= 0 1)", as_theorem("(forall x C (in x C))")),
    ("", "(<= 0 1)", as_theorem(ON_A_LINE)),
)


# Functions.


def descent(premises):
    fact = "(is 'smooth_on f L C)"
    gap = "(- (f y) (+ (f x) (inner (call (gradient f) x) (- y x))))"
    claim = f"(<= {gap} (/ (* L (^ (norm (- y x)) 2)) 2))"
    return f"{fact} (in x C) (in y C) {premises}", claim, use("smooth", f"{fact} x y")


def slope_at(value):
    general = "(forall s reals (== (derivative (* s t) t) s))"
    return general, f"(== (derivative (* {value} t) t) {value})", at(general, value)


def stationary(best):
    facts = f"(is 'minimiser {best} f) (is 'differentiable f)"
    return facts, f"(== (call (prime f) {best}) 0)", use("stationary", facts)


pair("smoothness on a set that is not convex", descent("(is 'convex_set C)"), descent(""))
pair("a value captured by a derivative", slope_at("c"), slope_at("t"))
pair("the best of the integers", stationary("t"), stationary("n"))
pair(
    "a value put into a gradient",
    equal("(call (gradient f) x)", "(call (gradient f) (* 2 y))", "(== x (* 2 y))"),
    equal("(gradient (^ (norm x) 2))", "(gradient (^ (norm (* 2 y)) 2))", "(== x (* 2 y))"),
)


@pytest.mark.parametrize("fault", PAIRS)
def test_the_honest_proof_is_accepted_and_the_forged_one_is_not(fault):
    honest, forged = PAIRS[fault]
    replay(*honest)
    with pytest.raises(Rejected):
        replay(*forged)


def test_a_general_case_must_show_that_its_terms_have_values():
    goal = goal_of("", "(!= c 0)")
    first, *_ = rules.Cases(tree(EACH_RECIPROCAL)).subgoals(goal)
    assert first.claim == tree("(forall i (range 1 1) (== (/ 1 c) (/ 1 c)))")


def test_a_scalar_certificate_serves_a_renamed_claim_and_no_other():
    proof = replay("", "(<= (* 2 c r) (+ (* c c) (* r r)))", routine)
    check_proof(goal_of("", "(<= (* 2 s X) (+ (* s s) (* X X)))"), proof)
    for claim in ("(<= (* 3 c r) (+ (* c c) (* r r)))", "(<= (* 2 c r) (+ (* c c) (* s s)))"):
        with pytest.raises(Rejected, match="does not prove"):
            check_proof(goal_of("", claim), proof)


def test_a_certificate_for_integers_serves_no_claim_on_reals():
    proof = replay("", "(>= (* n n) n)", routine)
    with pytest.raises(Rejected, match="does not prove"):
        check_proof(goal_of("", "(>= (* t t) t)"), proof)


def test_a_presumption_does_not_pass_to_a_namesake():
    general = "(forall A everything (>= (inner x (* A x)) 0))"
    script = lemma(general, take("A", by_weight("")[2]), arithmetic(""))
    with pytest.raises(Rejected, match="already in use"):
        replay("", f"(>= {WEIGHTED} 0)", script)


def test_a_bound_variable_is_not_the_free_one_in_its_range():
    bound, free = trees("(Sum j (range j n) (a j)) (Sum i (range j n) (a j))")
    assert bound != free
    assert free != bound


def test_each_part_needs_its_proof():
    goal = goal_of("(<= c 1)", "(and (<= c 1) (<= r 1))")
    first = Proof(rules.Assumption(tree("(<= c 1)")))
    for subproofs in ((first,), (first, first)):
        with pytest.raises(Rejected):
            check_proof(goal, Proof(rules.Parts(), subproofs))


def test_a_rule_from_outside_is_refused():
    class Anything(rules.Parts):
        def subgoals(self, goal):
            return []

    with pytest.raises(Rejected, match="not a rule"):
        check_proof(goal_of("", "(< 1 0)"), Proof(Anything()))


@pytest.mark.parametrize("terms", ["", "x", "A x", "x y z", "c c", "(is 'convex f)", "S G O"])
def test_a_law_at_terms_of_any_shape_is_rejected_cleanly(terms):
    for law in LAWS:
        with pytest.raises(Rejected):
            check_proof(goal_of("", "(< 1 0)"), Proof(rules.Use(law, trees(terms))))


@pytest.mark.parametrize(
    ("product", "trace"),
    [("(* 2 A)", "(* 2 (trace A))"), ("0", "0"), ("(+ A B)", "(+ (trace A) (trace B))")],
)
def test_a_trace_keeps_all_of_a_known_product(product, trace):
    known = f"(== (* A B) {product})"
    replay(known, f"(== (trace (* B A)) {trace})", arithmetic("", known))
    with pytest.raises(Rejected):
        replay(known, "(== (trace (* B A)) (trace A))", arithmetic("", known))
