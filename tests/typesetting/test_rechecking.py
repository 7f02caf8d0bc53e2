"""An export is checked afresh by `symbound check`, so that an edit does not pass."""

import re
from pathlib import Path

import pytest
from sympy import MatrixSymbol, log, symbols

import symbound
from symbound import Inner, Norm, Source, quantity, theorem
from symbound.cli.main import main
from symbound.typesetting.notation import Notation
from symbound.typesetting.papers import paper_part
from symbound.typesetting.widths import LINE_WIDTHS

B, X = symbols("B X", positive=True)
Rad = quantity("Rad", "a complexity")
BOOK = Source("Author", "Title", 2020)
NOTATION = {log(1 + X): "L"}


@theorem("Elementary")
def elementary(proof):
    return proof.chain(B * X + B * log(1 + X)).le(2 * B * X).le(3 * B * X)


@theorem("Assumed")
def assumed(proof):
    bounded = proof.assume(Rad <= 2 * B * X)
    return proof.chain(Rad).le(3 * B * X, by=bounded)


@theorem("Quoted", source=BOOK)
def quoted(proof):
    return proof.cite(Rad <= 3 * B * X, "the weights are within {B}, and the inputs within {X}")


@theorem("Applied")
def applied(proof):
    return proof.chain(Rad).le(4 * B * X, by=quoted)


@theorem("Within a sum")
def within(proof):
    return proof.chain(Rad + 1).le(by=quoted).le(4 * B * X + 1)


@theorem("Two vectors")
def vectors(proof):
    w, v = (MatrixSymbol(name, symbols("d", integer=True, positive=True), 1) for name in "wv")
    proof.assume(Norm(v) <= B)
    return proof.show(Inner(w, v) <= B * Norm(w))


@theorem("A cited number", source=BOOK)
def number(proof):
    return proof.cite(B * log(1 + X) <= 3 * B * X)


@theorem("Through a quantity")
def through(proof):
    below = proof.assume(Rad >= X)
    return proof.chain(X).le(Rad, using=below).le(by=proof.cite(Rad <= 1, source=BOOK))


@pytest.fixture
def exit_code(tmp_path):
    def check(text):
        (file := tmp_path / "part.tex").write_text(text)
        return main(["check", str(file), "--jobs", "1", "--timeout", "30"])

    return check


def edits(text):
    """Each visible constant in turn, made too small. A step that is cited is not checked."""
    for match in re.finditer(r"^%.* cited .*\n.*|^%.*|([234])BX", text, re.MULTILINE):
        if match[1]:
            yield f"{text[: match.start()]}BX/9{text[match.end() :]}"


@pytest.mark.parametrize("result", [elementary, assumed, number])
def test_what_needs_no_outside_fact_is_proved_again(result, exit_code):
    assert exit_code(symbound.latex(result, proof=True)) == 0


@pytest.mark.parametrize("result", [elementary, quoted, applied, number])
@pytest.mark.parametrize("proof", [False, True])
def test_no_edit_passes(result, proof, exit_code):
    edited = list(edits(symbound.latex(result, proof=proof)))
    assert edited
    assert all(exit_code(each) in (1, 3) for each in edited)


@pytest.mark.parametrize(("result", "codes"), [(elementary, [1]), (assumed, [1, 3])])
def test_a_statement_does_not_pass_on_the_strength_of_its_proof(result, codes, exit_code):
    assert exit_code(symbound.latex(result, proof=True).replace("3BX", "BX", 1)) in codes


def test_an_elementary_step_beside_a_citation_is_refuted(exit_code):
    text = symbound.latex(applied, proof=True)
    assert exit_code(text) == 0
    assert exit_code(text.replace(r"&\le 4BX", r"&\le BX")) == 1


def test_a_chain_on_cited_facts_is_proved_from_the_latex_alone(exit_code):
    text = symbound.latex(within, proof=True)
    assert exit_code(text) == 0
    assert exit_code(text.replace(r"&\le 4BX", r"&\le 2BX")) == 1


def test_a_proof_on_vectors_is_typeset_and_proved_again(exit_code):
    text = symbound.latex(vectors, proof=True, timeout=60)
    assert r"\langle w, v\rangle \le B\|w\|_2" in text
    assert exit_code(text) == 0
    assert exit_code(text.replace(r"\|v\|_2 \le B", r"\|v\|_2 \le 2B")) in (1, 3)


def test_an_edited_definition_is_noticed(exit_code):
    text = symbound.latex(elementary)
    assert exit_code(text.replace(r"  L = \log(1 + X)", r"  L = \log(9 + X)")) in (1, 3)


def test_a_claim_that_rests_on_a_quantity_raises_no_alarm(exit_code):
    assert exit_code(symbound.latex(through, proof=True)) == 3


def test_only_a_publication_is_marked_as_cited(judged):
    text = paper_part(judged, "appendix", Notation(), LINE_WIDTHS[1], proofs=True, standalone=False)
    facts = (fact for each in judged.values() for fact in each.derivation.citations)
    outside = {each.source.authors for each in facts if each.name.startswith("library.")}
    marked = set(re.findall(r"% symbound: cited (.*)", text))
    assert marked
    assert marked <= outside
    for _, body in re.findall(
        r"\\begin\{(theorem|lemma|corollary|example)\}(.*?)\\end\{\1", text, re.S
    ):
        assert "symbound: cited" not in body


def test_a_statement_on_a_function_of_the_sample_follows_from_its_proof(exit_code):
    example = Path(__file__).parents[2] / "book" / "examples" / "vc_bound.py"
    assert exit_code(symbound.latex(example, proof=True)) == 0
