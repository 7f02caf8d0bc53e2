"""A second reading in one process must say what a first one would."""

import pytest

from symbound.elaborate import recalling
from symbound.elaborate.recalling import Results
from tests.paper.checking import listed, read

STEP = r"Then \[ a (b + c) \le \log b + \sum_{i=1}^n \sum_{j=1}^n x_i y_j u^2. \]"
PAPER = r"Let $a > 0$ and $u \in \mathbb{R}$, with $a b \le 1$. So \[ p + q = q + p. \]" + STEP


def obligations(text):
    """With all that equality overlooks."""
    trees = (e for step in listed(read(text)) for e in (step.claim, *step.obligation.facts))
    return [(repr(each), sorted((e.name, str(e.type)) for e in each.free)) for each in trees]


@pytest.mark.parametrize(
    "edit",
    [
        (r"$a > 0$", r"$a : \mathbb{R} \to \mathbb{R}$"),
        (r"$u \in \mathbb{R}$", r"$u \in \mathbb{R}^{d \times d}$"),
        (r"$a b \le 1$", r"$a(b) \le 1$"),
        (r"\le 1$. ", r"\le 1$. All logarithms are to the base 2. "),
        ("Then", r" Compare $\langle p, q \rangle$. Then"),
        (r"{i=1}^n \sum_{j=1}^n x_i y_j", r"{j=1}^n \sum_{i=1}^n x_j y_i"),
        ("u^2", "u_2"),
    ],
)
def test_an_edit_reads_as_it_would_afresh(edit, monkeypatch):
    edited = PAPER.replace(*edit)
    before, after = obligations(PAPER), obligations(edited)
    monkeypatch.setattr(recalling, "_PARSED", Results())
    monkeypatch.setattr(recalling, "_TYPED", Results())
    assert before != after == obligations(edited)


def test_work_is_done_again_only_if_a_look_up_gives_another_answer():
    results, table, done = Results(), {"x": 1}, []

    def work(consulted):
        done.append(dict(table))
        return consulted["x"] + consulted.get("y", 0)

    for change, expected in [({}, 1), ({"z": 5}, 1), ({"y": 2}, 3), ({"z": 6}, 3)]:
        table.update(change)
        assert results.of("sum", work, table.get) == expected
    assert done == [{"x": 1}, {"x": 1, "z": 5, "y": 2}]
