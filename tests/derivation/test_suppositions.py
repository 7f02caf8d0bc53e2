"""A statement carries all that makes it true: its setting, its premises and its meanings."""

import pytest
from sympy import Symbol

import symbound
from symbound import InputError, Source, false_statement, quantity, theorem
from symbound.derivation.files import bundled, theorems_in
from symbound.derivation.proof import unchecked
from symbound.derivation.suppositions import stated_quantities, unexplained
from symbound.kernel.statements import applications
from symbound.library import hoeffding

BOOK = Source("Author", "Title")
m, W = Symbol("m", integer=True, positive=True), Symbol("W", positive=True)
risk, other = quantity("risk", "the risk of u"), quantity("other", "another risk")


@theorem("With a setting", source=BOOK, setting=["the loss is convex", "u is within {W} of 0"])
def described(proof):
    return proof.cite(risk <= W / m, "the sample has {m} points")


def supposed(result):
    return [str(each) for each in unchecked(result).suppositions]


@pytest.fixture(scope="module")
def derivations():
    theorems = [*bundled().values(), *theorems_in(["library"])]
    return {each.name: unchecked(each) for each in theorems}


def test_a_result_inherits_the_words_of_what_it_applies():
    @theorem("Weaker", setting="the features are bounded")
    def weaker(proof):
        return proof.chain(risk).le(W, by=described)

    assert supposed(weaker) == ["the features are bounded", *supposed(described)]
    assert supposed(described)[1:] == ["u is within W of 0", "the sample has m points"]


def test_inherited_words_follow_the_values():
    @theorem("Doubled")
    def doubled(proof):
        return proof.chain(other).le(by=described(W=2 * W, risk=other))

    assert "u is within 2*W of 0" in supposed(doubled)
    assert "other is the risk of u, at W = 2*W" in supposed(doubled)


def test_the_premises_of_a_union_bound_are_for_its_whole_range():
    k, delta = Symbol("k", integer=True), Symbol("delta", positive=True)
    mean, seen = (quantity(name, name, arguments=1) for name in ("mean", "seen"))

    @theorem("All at once")
    def at_once(proof):
        one = hoeffding(expected=mean(k), observed=seen(k), samples=m, width=1, delta=delta)
        return proof.chain(mean(1)).le(by=proof.union_bound(one, over=(k, 1, m)))

    assert supposed(at_once)[0].startswith("for each integer k from 1 to m, seen(k) is the mean")


def test_what_a_setting_vouches_for_is_listed():
    @theorem("Doubled", setting="there are {m} points, and no weights are longer than {2*W}")
    def doubled(proof):
        return proof.chain(other).le(by=described(W=2 * W, risk=other))

    assert len(supposed(doubled)) == 1
    assert "the loss is convex" in map(str, unchecked(doubled).vouched_for)


def test_a_setting_must_name_each_symbol():
    @theorem("Loose", source=BOOK, setting="the sample has {m} points")
    def loose(proof):
        return proof.cite(risk <= W / m)

    with pytest.raises(InputError, match="does not say what W is"):
        unchecked(loose)
    with pytest.raises(InputError, match="does not say what W is"):
        false_statement(risk <= W, "why", repair="", instance=dict, setting="any")


def test_with_no_words_for_a_symbol_the_trusted_fact_is_a_hypothesis():
    @theorem("Wordless", source=BOOK)
    def wordless(proof):
        return proof.cite(risk <= W / m, "the sample has {m} points").le(W)

    assert supposed(wordless)[1:] == ["W is such that risk <= W/m"]


def test_a_counterexample_has_a_value_for_each_symbol_of_its_setting():
    values = {"risk": 2, "W": 1}
    wrong = false_statement(
        risk <= W, "why", repair="", instance=lambda: values, setting="{W} and {M} are bounds"
    )

    @theorem("Repaired", errata=wrong)
    def repaired(proof):
        return proof.chain(W).le(2 * W)

    with pytest.raises(InputError, match="no value for M"):
        symbound.check(repaired, jobs=1)


@pytest.mark.parametrize("setting", [m >= 2, ["fine", 3], "a radius of {W +}"])
def test_a_bad_setting_is_refused(setting):
    with pytest.raises(InputError):
        theorem("Bad", setting=setting)


def test_the_terminal_and_json_give_the_words_with_the_statement():
    report = symbound.check(described, jobs=1)
    statement = repr(report).partition("\nstatement")[2].partition("\n\n")[0]
    assert all(each in statement for each in (*supposed(described), "risk is the risk of u"))
    assert report.to_json()["results"][0]["supposes"] == supposed(described)


def test_each_bundled_statement_explains_all_its_names(derivations):
    for name, each in derivations.items():
        assert not unexplained(each), name
        assert not any("such that" in str(premise) for premise in each.suppositions), name
        assert all(each.meanings[found.name] for found in stated_quantities(each)), name
        if each.citations and not name.startswith("library.") and name != "graber.boolean_norm":
            assert any(premise.is_setting for premise in each.suppositions), name


def test_each_bundled_erratum_on_a_quantity_has_a_setting(derivations):
    for name, each in derivations.items():
        for erratum in each.errata:
            assert erratum.setting or not applications(*erratum.printed.claims), name


@pytest.mark.parametrize("name", ["lemma_3", "theorem_3", "lemma_4", "theorem_4", "corollary_1"])
def test_a_repair_is_for_the_hinge_and_its_erratum_for_the_clipped_loss(derivations, name):
    derivation = derivations[f"mustafa2021.{name}"]
    words = "\n".join(map(str, derivation.suppositions))
    assert "it is not clipped" in words
    assert "2-norm above kappa" in words
    assert ("the weights u" in words) == ("W" in derivation.variables)
    assert any("it is clipped" in str(each[0]) for each in derivation.errata[0].setting)


def test_each_cited_theorem_says_what_it_was_compared_with(derivations):
    (zhang,) = derivations["library.zhang"].citations
    assert "36 has not been seen in the source" in zhang.comparison
    assert "not compared with its source" in repr(symbound.check(described, jobs=1))
    assert "Theorem~3.7 of the source" in symbound.latex("library.massart")
