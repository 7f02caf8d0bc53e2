"""Ctrl-C ends a check with what is known, and nothing unchecked passes for checked."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from symbound import check
from symbound.api import papers
from symbound.cli.main import main
from symbound.judging import workers
from symbound.prover.pool import run_in
from tests.cli.test_check import FALSE, PAPER, TRUE, proof, write

CITING = "from symbound import Source\n" + proof(
    "proof.cite(x + 1 <= x**2, source=Source('An author', 'A slip', 2000))", "citing"
)
FALSE_PAPER = r"""\documentclass{article}\begin{document}
Let $x > 0$. Then \[ 3x \le x^2 + 1. \]
Hence \[ 6x \le 2x^2 + 2. \]
\end{document}"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def _after_a_witness(monkeypatch):
    def interrupted(pool, jobs, count, salvage, stop):
        with closing(run_in(pool, list(jobs), 1)) as finished:
            for done in finished:
                yield done
                if done.result().witness:
                    raise KeyboardInterrupt

    monkeypatch.setattr(workers, "run_in", interrupted)


def verdicts(capsys):
    report = json.loads(capsys.readouterr().out)
    assert report["interrupted"] is True
    return {each["name"]: each["verdict"] for each in report["results"]}


@pytest.mark.usefixtures("_after_a_witness")
def test_a_false_step_of_a_proof_file_is_reported(capsys):
    write("a.py", FALSE + proof("proof.chain(2 * x).le(x**2 + 1)", "true") + CITING)
    write("paper.tex", PAPER)
    assert main(["check", "a.py", "paper.tex", "--json"]) == 130
    assert verdicts(capsys) == {"a.square": "refuted", "a.true": "unknown", "a.citing": "unknown"}
    assert main(["check", "a.py"]) == 130
    printed = capsys.readouterr().out
    assert "a.py:6: refuted: at x = " in printed
    assert "interrupted" in printed


@pytest.mark.usefixtures("_after_a_witness")
def test_a_script_is_interrupted_too():
    write("a.py", FALSE)
    with pytest.raises(KeyboardInterrupt):
        check("a.py")


def test_a_false_step_of_a_paper_is_reported(monkeypatch, capsys):
    def until_false(pool, jobs, count, salvage, stop):
        """Ctrl-C comes when the false step is decided, but is still to be yielded."""
        for position, done in enumerate(run_in(pool, jobs, count)):
            if done.result().judgement.verdict.is_false:
                salvage(position, done)
                raise KeyboardInterrupt
            yield done

    monkeypatch.setattr(workers, "run_in", until_false)
    write("paper.tex", FALSE_PAPER)
    assert main(["check", "paper.tex", "--html", "p.html"]) == 130
    printed = capsys.readouterr().out
    assert "paper.tex:2: refuted" in printed
    assert "0 proved, 1 refuted, 1 unknown" in printed
    assert "interrupted" in printed
    assert "refuted" in Path("p.html").read_text(encoding="utf-8")


def test_earlier_results_outlast_an_interrupt_while_a_paper_is_read(monkeypatch, capsys):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(papers, "check_paper", interrupted)
    write("a.py", TRUE)
    write("paper.tex", PAPER)
    assert main(["check", "a.py", "paper.tex", "--json"]) == 130
    assert verdicts(capsys) == {"a.square": "proved"}
