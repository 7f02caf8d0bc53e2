"""Format 2: the stored files, and what becomes of damaged ones."""

import copy
import json

import pytest

import symbound
from symbound.api.typed_replay import replay
from symbound.errors import InputError
from symbound.kernel.typed.certificate import Theorem, TypedCertificate
from symbound.kernel.typed.laws import LAWS
from symbound.kernel.typed.laws.table import Law
from symbound.kernel.typed.rules import RULES
from tests.typed import proving
from tests.typed.stored import STORED
from tests.typed.writing import tree

JENSEN = r"\exp(\mathbb{E}[X]) \le \mathbb{E}[\exp(X)]"


@pytest.mark.parametrize("name", STORED)
def test_a_stored_certificate_is_accepted_and_written_back_as_it_was(name):
    certificate = TypedCertificate.from_json(STORED[name])
    certificate.check()
    assert certificate.to_json() == STORED[name]


def test_the_stored_certificates_use_every_rule():
    theorems = (e for each in STORED.values() for e in TypedCertificate.from_json(each).theorems)
    assert {type(rule) for each in theorems for rule in each.proof.rules()} == set(RULES)


def changed(path, value, name="markov"):
    holder = data = copy.deepcopy(STORED[name])
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(data)


def with_rows(*rows):
    return changed(["trees"], [*STORED["markov"]["trees"], *rows])


NEXT = len(STORED["markov"]["trees"])
STEP = ["theorems", 0, "steps", 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (changed(["extra"], 1), "expected the fields"),
        (changed(["theorems"], []), "theorems: there is none"),
        (changed(["trees"], {}), "trees: expected list"),
        (changed(["scalars", 0], {}), r"scalars\[0\]: this is not"),
        (changed(["scalars", 0], STORED["jensen"]), "not a typed one"),
        (changed(["theorems", 0, "claim"], -1), "claim: there is no such tree"),
        (changed(["theorems", 0, "claim"], True), "claim: expected int"),
        (changed(["theorems", 0, "claim"], 0), "no proposition"),
        (changed(["theorems", 0, "steps"], []), "not the steps of one proof"),
        (changed([*STEP, "rule"], "__import__"), "unknown rule"),
        (changed([*STEP, "subproofs"], 99), "subproofs are missing"),
        (changed([*STEP, "subproofs"], -1), "subproofs are missing"),
        (json.dumps(STORED["jensen"]).replace('"X"', r'"\u00010"'), "cannot be printed"),
        (with_rows(["variable", "\x1b[2J", "real"]), "a name is printable"),
        (with_rows(["variable", "\x02000000000001", "real"]), "a name is printable"),
        (with_rows(["variable", "x", "complex"]), "unknown type"),
        (with_rows(["number", "1/0"]), "a number is written"),
        (with_rows(["number", "9" * 200_000 + "/1"]), "a number is written"),
        (with_rows(["apply", "eval", 0]), "unknown operator"),
        (with_rows(["apply", "implies", 0, 0, 0]), "does not take"),
        (with_rows(["apply", "neg"]), "does not take"),
        (with_rows(["apply", "neg", NEXT]), "no such tree"),
        (with_rows(["bind", "Sum", NEXT - 1, 0, 0]), "expected a variable"),
        (with_rows(*(["apply", "neg", NEXT - 1 + n] for n in range(300))), "250 deep"),
        (with_rows(*(["apply", "add", *[NEXT - 1 + n] * 2] for n in range(60))), "100000 parts"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda each: each[:30] if len(each) < 60 else "",
)
def test_a_damaged_certificate_gets_a_clear_error(text, message):
    with pytest.raises(InputError, match=message):
        replay(text)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["theorems", 0, "premises"], [], "not known"),
        ([*STEP, "law"], "wishful thinking", "there is no law"),
        ([*STEP, "terms"], [], "another number of terms"),
    ],
)
def test_a_wrong_proof_is_rejected_with_its_reason(path, value, message):
    found = replay(changed(path, value))
    assert found.verdict == "rejected"
    assert message in found.message


def test_each_reading_must_be_proved():
    first, second = STORED["readings"]["theorems"]
    assert first["claim"] != second["claim"]
    assert (
        replay(changed(["theorems", 1, "steps"], first["steps"], "readings")).verdict == "rejected"
    )


def test_a_proof_that_takes_a_theorem_on_trust_names_it(monkeypatch):
    own = LAWS["jensen_for_means"]
    monkeypatch.setitem(LAWS, "jensen_for_means", Law(own.statement, own.reason, True, "a book"))
    found = replay(json.dumps(STORED["jensen"]))
    assert (found.verdict, found.message) == ("cited", "a book")


def test_verify_shows_conventions_and_types():
    result = symbound.verify(STORED["supremum"])
    shown = result.to_json()["statement"]
    assert result.verdict == "proved"
    assert r"\sup_{x \in S} f(x) \text{ is } \text{a real number}" in shown["granting"]
    assert shown["symbols"] == {"set": ["S"], "function to real": ["f", "g"], "real": ["x"]}
    granted = replay(json.dumps(STORED["weighted"])).statements[0]["granting"]
    assert "A is positive semidefinite" in granted


def test_verify_shows_an_expectation_that_only_the_proof_takes_to_be_finite():
    script = proving.use("monotone_mean", "'<= (E (exp X)) (+ (exp X) 1)", proving.routine)
    proof = proving.replay("", "(<= 0 1)", script)
    certificate = TypedCertificate((Theorem((), (), tree("(<= 0 1)"), proof),))
    granted = replay(json.dumps(certificate.to_json())).statements[0]["granting"]
    assert granted == [r"\mathbb{E}[\exp(X)] is finite"]
    assert replay(json.dumps(STORED["markov"])).statements[0]["granting"] == []


def test_what_prove_finds_is_what_verify_replays():
    found = symbound.prove(JENSEN)
    again = symbound.verify(found)
    assert (again.verdict, again.statement) == ("proved", JENSEN)
    assert again.certificate == found.certificate
    assert again.explain() == found.explain() == f"By Jensen's inequality, {JENSEN}."


def test_a_typed_proof_is_no_lemma_for_the_scalar_prover():
    with pytest.raises(InputError, match="is a typed claim"):
        symbound.prove("x**2 >= 0", lemmas=STORED["jensen"])
