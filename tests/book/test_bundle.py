"""The extension that generates pages."""

from pathlib import Path

import pytest
from sympy import Symbol

from symbound import theorem
from tests.book.conftest import BOOK

x = Symbol("x", positive=True)


@pytest.fixture
def bundle(book_extra, monkeypatch):
    monkeypatch.syspath_prepend(BOOK / "_ext")
    from generated import bundle

    return bundle


def placed(bundle, names, patterns):
    files = [bundle.ProofFile(Path(f"{name}.py"), ()) for name in names]
    pages = bundle.files_by_page(files, patterns)
    return {page: [each.name for each in pages[page]] for page in pages}


def test_each_file_is_on_one_page_and_the_last_takes_the_rest(bundle):
    patterns = {"first": ["a/two", "a/*"], "last": ["b/one"]}
    assert placed(bundle, ["a/one", "a/two", "b/new", "b/one"], patterns) == {
        "first": ["a/two", "a/one"],
        "last": ["b/one", "b/new"],
    }


def test_a_pattern_for_no_file_is_an_error(bundle):
    with pytest.raises(bundle.ExtensionError, match="a/gone"):
        placed(bundle, ["a/one"], {"page": ["a/gone"]})


def test_a_result_that_fails_its_check_stops_the_build(bundle, monkeypatch):
    wrong = theorem("Wrong")(lambda proof: proof.chain(x).le(x**2))
    monkeypatch.setattr(bundle, "theorems_in", lambda _: [wrong])
    with pytest.raises(bundle.ExtensionError, match="refuted: at x ="):
        bundle.checked_bundle()
