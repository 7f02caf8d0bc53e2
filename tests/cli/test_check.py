import json
import re
from pathlib import Path

import pytest

from symbound.cli.main import main

HEAD = "from sympy import Symbol\nfrom symbound import theorem\nx = Symbol('x', real=True)\n"


def proof(line, name="square"):
    return f"@theorem('A square')\ndef {name}(proof):\n    return {line}\n"


TRUE, FALSE = (HEAD + proof(f"proof.chain({k} * x).le(x**2 + 1)") for k in (2, 3))
PAPER = r"\documentclass{article}\begin{document}\[ 2x \le x^2 + 1 \]\end{document}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


def test_a_false_step_has_its_place_and_a_witness(capsys):
    write("copy.py", FALSE)
    assert main(["check", "copy.py"]) == 1
    assert re.search(r"copy\.py:6: refuted: at x = \d", capsys.readouterr().out)


def test_json_is_all_that_is_printed(capsys):
    write("noisy.py", TRUE + "print('hello')\n")
    assert main(["check", "noisy.py", "--json"]) == 0
    (result,) = json.loads(capsys.readouterr().out)["results"]
    assert (result["name"], result["verdict"], result["relies_on"]) == (
        "noisy.square",
        "proved",
        [],
    )
    (step,) = result["steps"]
    assert (step["line"], step["reads"], step["verdict"]) == (6, "2*x <= x**2 + 1", "proved")


def test_a_folder_runs_only_files_that_import_symbound(capsys):
    write("work/first.py", TRUE)
    write(
        "work/second.py",
        HEAD + "from first import square\n" + proof("proof.chain(2 * x).le(by=square)", "second"),
    )
    write("work/train.py", "# import symbound\nraise SystemExit('import symbound')\n")
    write("work/old.py", "print 'not even Python 3'\n")
    write("work/paper.tex", PAPER)
    write("work/macros.tex", "")
    assert main(["check", "work", "--json", "--run-python"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert [each["name"] for each in report["results"]] == [
        "first.square",
        "second",
        str(Path("work/paper.tex")),
    ]


def test_an_edited_neighbour_is_read_again():
    write(
        "user.py",
        HEAD + "from lemma import square\n" + proof("proof.chain(x**2 + 1).ge(by=square)", "user"),
    )
    codes = []
    for text in (TRUE, FALSE):
        write("lemma.py", text)
        codes.append(main(["check", "user.py"]))
    assert codes == [0, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "1 / 0\n", "bad.py:4: ZeroDivisionError"),
        (HEAD + "raise SystemExit(0)\n", "bad.py:4: SystemExit"),
        (HEAD + "def (\n", "bad.py:4: syntax error"),
        (HEAD + "\0", "bad.py:1: "),
        (HEAD + proof("proof.chain(y)"), "bad.py:6: NameError"),
        (HEAD + proof("None"), "bad.py:4: bad.square must return"),
        (HEAD + "@theorem\ndef bare(proof): ...\n", "bad.py:4: a theorem needs a title"),
        (TRUE + proof("None"), "bad.py:7: there is already a result called bad.square"),
        (HEAD + "import symbound\nsymbound.check(__file__)\n", "bad.py:5: the file checks itself"),
        (HEAD, "bad.py:1: this file holds no result"),
    ],
)
def test_a_bad_file_is_reported_with_its_line(capsys, text, message):
    write("bad.py", text)
    assert main(["check", "bad.py"]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("missing.py", "missing.py: no such file"),
        ("mustafa2021.theorem1", "did you mean mustafa2021.theorem_1?"),
        ("missing.tex", "missing.tex"),
        ("--html=report.html", "none is given"),
        ("--html=paper.tex", "must end in .html"),
        ("notes.txt", "ending in .py"),
        (".", "holds no result"),
        ("--jobs=0", "the number of jobs"),
    ],
)
def test_a_bad_target_is_named(capsys, target, message):
    write("paper.tex", "")
    write("notes.txt", "")
    assert main(["check", target]) == 2
    assert message in capsys.readouterr().err


def test_a_file_is_opened_with_its_slack_and_a_folder_is_not(capsys):
    write("work/loose.py", HEAD + proof("proof.chain(x**2 + 1).le(3 * x**2 + 3)"))
    write("work/tight.py", TRUE)
    shown = []
    for arguments in (["work/loose.py"], ["work"], ["work", "--full"]):
        assert main(["check", *arguments]) == 0
        shown.append("gives away a factor of 3 " in capsys.readouterr().out)
    assert shown == [True, False, True]


def test_a_refuted_step_names_the_constant_that_works(capsys):
    write("copy.py", HEAD + proof("proof.chain(x).le(x**2 / 5 + 1)"))
    assert main(["check", "copy.py", "--json"]) == 1
    (step,) = json.loads(capsys.readouterr().out)["results"][0]["steps"]
    assert main(["prove", step["correction"]["reads"]]) == 0


@pytest.mark.parametrize(("printed", "code"), [(3, 0), (2, 1)])
def test_only_a_confirmed_erratum_passes(capsys, printed, code):
    erratum = f"failed_step({printed} * x <= x**2 + 1, 'why', repair='how')"
    text = TRUE.replace("'A square'", f"'A square', errata=[{erratum}]")
    write("paper.py", "from symbound import failed_step\n" + text)
    assert main(["check", "paper.py"]) == code
    assert ("unconfirmed" in capsys.readouterr().out) == bool(code)


def test_a_paper_beside_other_programs_gets_its_report():
    write("work/paper.tex", PAPER)
    write("work/plots.py", "import symbound\n")
    assert main(["check", "work", "--html", "report.html", "--run-python"]) == 0
    assert "paper.tex" in Path("report.html").read_text(encoding="utf-8")


def test_undecided_steps_can_be_allowed():
    declared = "from symbound import quantity\n" + HEAD
    write("open.py", declared + proof("proof.chain(quantity('gap', 'a gap')).le(x)"))
    write("false.py", FALSE)
    arguments = (["open.py"], ["open.py", "--allow-undecided"], ["false.py", "--allow-undecided"])
    assert [main(["check", *each]) for each in arguments] == [3, 0, 1]
