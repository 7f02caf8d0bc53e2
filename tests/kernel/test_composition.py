"""The kernel joins the links of a chain, and gives a result at other values, or refuses to."""

from itertools import product
from operator import eq, ge, gt, le, lt, ne

import pytest

from symbound.kernel.chains import chained
from symbound.kernel.errors import Rejected
from symbound.kernel.instances import Instance, Substitution, as_general
from symbound.kernel.statements import ForAll, Relation
from symbound.kernel.terms import call, fresh, number, opaque, variable

SIGNS = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}
a, b, c, x, y = map(variable, "abcxy")
n, k = (variable(name, integer=True) for name in "nk")
ZERO, ONE, P = number(0), number(1), opaque("P")


def positive(term):
    return Relation(term, ">", ZERO)


@pytest.mark.parametrize(("first", "second"), list(product(SIGNS, repeat=2)))
def test_two_links_give_all_that_follows_of_their_ends_and_no_more(first, second):
    points = product(range(3), repeat=3)
    ends = [(p, r) for p, q, r in points if SIGNS[first](p, q) and SIGNS[second](q, r)]
    follow = [sign for sign, holds in SIGNS.items() if all(holds(*each) for each in ends)]
    links = [Relation(a, first, b), Relation(b, second, c)]
    if not follow:
        with pytest.raises(Rejected, match="cannot go on"):
            chained(links)
    else:
        strongest = next(each for each in ("<", ">", "==", "<=", ">=", "!=") if each in follow)
        assert chained(links) == Relation(a, strongest, c)


@pytest.mark.parametrize("links", [[], [Relation(a, "<=", b), Relation(x, "<=", c)]])
def test_links_must_meet(links):
    with pytest.raises(Rejected):
        chained(links)


def test_values_are_given_all_at_once():
    swap = Substitution({a: b, b: a}, {"P": a + opaque("Q"), "Q": P, "f": "g", "g": "f"})
    assert swap.term(a * P + opaque("f", b)) is b * (a + opaque("Q")) + opaque("g", a)


def test_no_binder_captures_a_value():
    total = Substitution({}, {"P": k}).term(call("Sum", P * k, k, 1, 3))
    assert total.free == {k}
    unused = fresh(frozenset())
    general = Substitution({}, {"P": a}).condition(ForAll((unused, a), (), Relation(a, "<=", P)))
    assert general.conclusion == Relation(general.variables[1], "<=", a)
    assert general.free == {a}


def test_a_function_takes_no_term_and_a_term_no_value():
    with pytest.raises(Rejected, match="has arguments"):
        Substitution({}, {"f": ONE}).term(opaque("f", x))
    with pytest.raises(Rejected, match="only a variable"):
        Substitution({a + b: ONE})


@pytest.mark.parametrize(
    ("hypotheses", "values", "opaques", "needed"),
    [
        ((positive(x),), {x: a + b}, {}, positive(a + b)),
        ((), {n: k / 2}, {}, Relation(call("floor", k / 2), "==", k / 2)),
        ((), {x: ONE / a}, {}, Relation(ONE / a, "==", ONE / a)),
        ((), {}, {"P": ONE / a}, Relation(ONE / a, "==", ONE / a)),
    ],
)
def test_an_instance_needs_its_premises_and_values(hypotheses, values, opaques, needed):
    substitution = Substitution(values, opaques)
    claim = Relation(P, "<=", x + n)
    instance = Instance(hypotheses, claim, substitution)
    expected = ForAll((), (), substitution.relation(claim))
    assert instance.conclusion([as_general(needed)]) == expected
    assert instance.conclusion([needed]) == expected
    in_a_range = ForAll((), (positive(c),), needed)
    assert instance.conclusion([in_a_range], (), [positive(c)]).premises == (positive(c),)
    for wrong in ([], [as_general(positive(x))], [in_a_range]):
        with pytest.raises(Rejected, match="not shown"):
            instance.conclusion(wrong)


def test_a_premise_on_a_variable_with_no_value_stays_a_premise():
    instance = Instance((positive(x),), positive(opaque("f", x)), Substitution({x: y}))
    assert instance.conclusion([], (y,)) == ForAll((y,), (positive(y),), positive(opaque("f", y)))
    general = ForAll((a,), (), Relation(opaque("f", a), "<=", x))
    with pytest.raises(Rejected, match="has no value"):
        Instance((general,), positive(P), Substitution({x: y})).conclusion([], (y,))


def test_a_general_premise_needs_a_general_proof():
    def bounded(by, at):
        return Relation(opaque("f", at), "<=", by)

    instance = Instance((ForAll((x,), (), bounded(a, x)),), positive(P), Substitution({}))
    honest = ForAll((y,), (), bounded(a, y))
    assert instance.conclusion([positive(a), honest]).conclusion == positive(P)
    for proved, scope in [
        (as_general(bounded(a, y)), []),  # at one point
        (ForAll((k,), (), bounded(a, k)), []),  # at the integers
        (ForAll((a,), (), bounded(a, a)), []),  # at the bound itself
        (ForAll((y,), (positive(y),), bounded(a, y)), [positive(y)]),  # within the scope
    ]:
        with pytest.raises(Rejected):
            instance.conclusion([proved], (), scope)
