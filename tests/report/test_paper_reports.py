"""One checked paper, in every form that it is reported in."""

import json
import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from symbound.api import papers as api
from symbound.cli.main import main
from symbound.report import annotations
from symbound.report.findings import findings, rounded
from symbound.report.paper_data import paper_json
from symbound.report.paper_html import papers_html
from symbound.report.paper_text import paper_lines
from symbound.report.styled import unstyled
from tests.book.browser import CHROMIUM, reported
from tests.paper.checking import check, read

TERMS = " + ".join(rf"\alpha_{{{n}}} \beta_{{{n}}}" for n in range(12))
SOURCE = rf"""We get \[ (p+q)^2 = p^2 + 3pq + q^2. \]
\begin{{lemma}}[An $\ell_1$ <b>bound</b>]
Let $x > 0$. % not for the co-author
Then \[ x \le 2x. \]
\end{{lemma}}
Let $\delta = 1/2$. Then
\[ 3\delta = 1. \]
We get
% symbound: dismiss here $u = 0$, 100% of the time {{
\[ (u+v)^2 = u^2 + 3uv + v^2. \]
Define \[ Z = \left( {TERMS} \right)^2 + \sqrt{{\frac{{{TERMS}}}{{1 + {TERMS}}}}}. \]
Now \[ y \le \mystery. \]
"""


@pytest.fixture(scope="module")
def paper():
    found = check(SOURCE)
    assert not found.problems
    return found


def test_false_steps_come_first_with_their_place_marked(paper):
    lines = re.sub(r"\S*main.tex", "f", unstyled(paper_lines(paper, full=False))).splitlines()
    assert lines[0] == "f:7: refuted: at δ = 1/2 the left side is 1.5 and the right side 1"
    assert lines[1].endswith(r"7 | \[ 3\delta = 1. \]")
    suspect = next(count for count, each in enumerate(lines) if ": suspect: " in each)
    source, marks = lines[suspect + 1 : suspect + 3]
    assert source[marks.index("^") :].startswith("3pq")
    assert marks.endswith(" ^ change 3 to 2")
    heads = [each.split(": ")[1] for each in lines if each.startswith("f:")]
    assert heads == ["refuted", "suspect", "dismissed", "proved", "refuted"]
    assert "f:10: dismissed: here $u = 0$, 100% of the time {" in lines
    assert (
        "1 proved, 1 refuted, 1 suspect, 1 dismissed, 1 assumed, 0 unknown, 1 unread" in lines[-2]
    )
    assert "mystery" not in "".join(lines)
    assert "mystery" in unstyled(paper_lines(paper, full=True))


def test_a_tested_step_is_not_shown_as_proved(paper):
    step = paper.steps[0]
    tested = replace(step, judgement=type(step.judgement)(tested=300))
    only = replace(paper, steps=(tested,), theorems=())
    assert ": tested: " in unstyled(paper_lines(only, full=True))
    assert "0 proved, 0 refuted, 1 tested, 0 unknown" in unstyled(paper_lines(only, full=False))
    assert 'class="proved"' not in papers_html([only])
    assert paper_json(only)["steps"][0]["verdict"] == "unknown"


def test_sides_are_rounded_until_they_would_look_alike():
    assert rounded("2.0031234", "1.5319") == ("2.003", "1.532")
    assert rounded("1.00000123", "1") == ("1.000001", "1")
    assert rounded("100", None) == ("100", None)


def test_a_dismissed_suspect_is_still_one_in_the_json(paper):
    data = paper_json(paper)
    [step] = [each for each in data["steps"] if each["standing"] == "dismissed"]
    assert step["suspect"]["witness"]
    assert step["dismissed"].startswith("here")
    assert (data["counts"]["unknown"], sum(data["standings"].values())) == (2, len(data["steps"]))


@pytest.mark.parametrize(
    ("text", "dismissed"),
    [
        (
            "% symbound: dismiss r\n\\begin{align} a &= b \\\\\n&= c \\end{align} \n\\[ d = e \\]",
            "110",
        ),
        ("\\begin{align} a &= b \\\\\n% symbound: dismiss r\n&= c \\\\\n&= d \\end{align}", "010"),
        ("\\[ a = b \\] % symbound: dismiss r\n\\[ d = e \\]", "10"),
        ("% symbound: dismiss r\nHence $a \\le b$.\n\\[ d = e \\]", "10"),
    ],
)
def test_what_a_dismissal_covers(text, dismissed):
    reading = read(text)
    assert "".join(str(len(each.dismissal)) for each in reading.steps) == dismissed
    assert not reading.problems


@pytest.mark.parametrize("directive", ["dismiss", "section: dismiss all of it"])
def test_a_dismissal_needs_a_reason_and_one_step(directive):
    reading = read(f"% symbound: {directive}\n\\[ a = b \\]")
    assert [each.is_error for each in reading.problems] == [True]
    assert not reading.steps[0].dismissal


@pytest.mark.parametrize(
    ("kept", "options", "code"),
    [
        ("suspect", "", 3),
        ("suspect", "--allow-undecided", 0),
        ("suspect", "--allow-undecided --fail-on-suspects", 1),
        ("dismissed", "--allow-undecided --fail-on-suspects", 0),
        ("refuted", "--allow-undecided --format sarif", 1),
        ("refuted", "--json --format github", 2),
    ],
)
def test_exit_codes(kept, options, code, paper, tmp_path, monkeypatch):
    steps = tuple(each for each in paper.steps if each.standing == kept)
    if kept == "refuted":
        steps = (replace(steps[0], dismissal="it changes nothing"),)
    monkeypatch.setattr(api, "check_paper", lambda *_: replace(paper, steps=steps))
    (tmp_path / "a.tex").write_text("")
    assert main(["check", str(tmp_path / "a.tex"), *options.split()]) == code


def test_github_annotations_keep_text_as_text(paper):
    first, *others = findings(paper)
    odd = replace(first, start=replace(first.start, file="a,b:c.tex"), message="1%\n::error::x\r")
    lines = annotations.github([odd, *others], ["::stop-commands::x"]).splitlines()
    assert [each.split()[0] for each in lines] == ["::error", "::warning", "::notice", "::notice"]
    assert lines[0].startswith("::error file=a%2Cb%3Ac.tex,line=7,endLine=7,col=12,endColumn=14,")
    assert lines[0].endswith("::1%25%0A::error::x ")


def test_sarif_has_the_fix_and_the_dismissal(paper):
    [run] = json.loads(json.dumps(annotations.sarif(findings(paper))))["runs"]
    false, suspect, dismissed = run["results"]
    assert {e["ruleId"] for e in run["results"]} <= {
        e["id"] for e in run["tool"]["driver"]["rules"]
    }
    assert (false["level"], suspect["level"]) == ("error", "warning")
    assert dismissed["suppressions"][0]["justification"].startswith("here")
    [edit] = suspect["fixes"][0]["artifactChanges"][0]["replacements"]
    start, end = (edit["deletedRegion"][each] - 1 for each in ("startColumn", "endColumn"))
    assert "p^2 + 2pq" in SOURCE[:start] + edit["insertedContent"]["text"] + SOURCE[end:]


@pytest.mark.parametrize(
    "browser", [CHROMIUM, shutil.which("firefox-esr")], ids=["chromium", "firefox"]
)
def test_the_page_in_a_browser(browser, paper, tmp_path):
    if not browser and not os.environ.get("CI"):
        pytest.skip("the browser is not on PATH")
    page = papers_html([paper])
    assert "co-author" not in page
    assert "<b>bound" not in page
    (tmp_path / "report.html").write_text(page, encoding="utf-8")
    inspector = Path(__file__).with_name("inspect.js")
    found = reported(tmp_path, ["report.html"], inspector, browser)["report.html"]
    assert found["cutOff"] == found["broken"] == found["loaded"] == []
    assert found["shown"] == {"all": 6, "withoutProved": 5, "afterItsLink": 6}
    assert found["origin"].count("Let $x > 0$.") == 1
