import inspect
import json
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from sympy import Rational

import symbound
from symbound.proofs.mustafa2021 import theorem_1


def by_name(report):
    return {each["name"].removeprefix("mustafa2021."): each for each in report["results"]}


def constants(result):
    return [each["reads"] for each in result["constants"]]


@pytest.fixture(scope="module")
def results(bundle):
    return by_name(bundle.to_json())


def test_every_result_is_derived_and_every_erratum_confirmed(bundle):
    assert [each for each in bundle.results if not each] == []


def test_the_printed_statuses(results):
    expected = {"remark_1": "holds", "example_1": "gap", "example_2": "gap"}
    expected |= dict.fromkeys(("corollary_2", "theorem_1", "theorem_2"), "false")
    assert {name: results[name]["printed"] for name in expected} == expected
    assert "printed" not in results["closed_form"]


def test_the_instances_against_the_complexity_bounds(results):
    small_q, large_loss = results["theorem_1"]["errata"]
    assert (small_q["instance"]["m"], small_q["instance"]["Rad"]) == ("9", ">= 1/2")
    assert large_loss["sides"] == ["5", "4"]
    assert results["theorem_2"]["errata"][0]["instance"]["R"] == ">= 987/1000"


def test_what_the_results_rely_on(results):
    def cited(name):
        others = (*results[name]["tested"], *results[name]["assumed"])
        return set(results[name]["relies_on"]).difference(others)

    assert (results["lemma_1"]["verdict"], results["lemma_1"]["relies_on"]) == ("proved", [])
    assert "mustafa2021.theorem_b1" in results["theorem_2"]["tested"]
    assert len({fact for each in results.values() for fact in each["tested"]}) <= 20
    assert cited("corollary_2") == {"library.zhang"}
    assert cited("theorem_1") == {"library.zhang", "library.dudley"}
    assert cited("theorem_2") == cited("theorem_1") | {"library.rademacher_generalization"}
    assert all(each.startswith("library.") for name in results for each in cited(name))


@pytest.mark.parametrize(
    "name", ["lemma_3", "theorem_3", "lemma_4", "theorem_4", "corollary_1", "corollary_4"]
)
def test_a_result_that_is_stated_in_full_takes_nothing_on_trust(results, name):
    assert (results[name]["verdict"], results[name]["relies_on"]) == ("proved", [])


def test_the_overview_has_a_line_for_each_result_of_a_paper(bundle):
    lines = repr(bundle).splitlines()
    printed = [each for each in bundle.results if each.printed]
    for each in printed:
        assert sum(line.split()[1:3] == [each.name, each.printed] for line in lines) == 1
    repairs = [line.partition("repair: ")[2] for line in lines if "  repair: " in line]
    assert {each.errata[0]["repair"] for each in printed if each.errata} <= set(repairs)
    assert len(lines) - len(repairs) <= len(printed) + 6
    assert max(len(line) for line in lines if "  repair: " not in line) <= 100
    assert "36 -> 144 -> 12*12 -> 288" in repr(bundle)


def test_the_premises_of_citations_are_steps(results):
    proved = {
        each["reads"] for each in results["theorem_1"]["steps"] if each["verdict"] == "proved"
    }
    assert {"M <= 1", "1/m <= 1", "q >= 2"} <= proved


def test_the_closed_form_gives_the_same_formula_for_any_range(results):
    assert results["theorem_1_any_range"]["claim"] == results["theorem_1"]["claim"]
    assert not any("M" in each for each in results["theorem_1_any_range"]["assume"])


def test_the_constants_are_traced(results):
    assert constants(results["theorem_2"]) == ["36", "144", "12*12", "288"]


def edited(tmp_path, old, new):
    source = inspect.getsource(theorem_1)
    assert source.count(old) == 1
    (tmp_path / "copy.py").write_text(source.replace(old, new))
    report = symbound.check(tmp_path / "copy.py", timeout=60)
    (result,) = report.results
    (step,) = (each for each in result.steps if each.verdict == "refuted")
    return report, step, source[: source.index(old)].count("\n") + 1


def test_a_smaller_constant_is_refuted_at_its_line_with_the_one_that_works(tmp_path):
    report, step, line = edited(tmp_path, "144", "143")
    assert (Path(step.file).name, step.line) == ("copy.py", line)
    assert step.witness["m"] >= 2
    assert "proved with 144 in place of 143" in repr(report)


def test_the_range_of_the_loss_is_needed(tmp_path):
    _, step, _ = edited(tmp_path, ", M <= 1)", ")")
    assert step.reads == "M <= 1"
    assert step.witness["M"] > 1


def test_another_constant_in_zhangs_bound_is_carried_through(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(Path(symbound.__file__).parent, tmp_path / "symbound", ignore=ignored)
    (package / "proofs.py").unlink(missing_ok=True)
    bundled = import_module("symbound.proofs").__path__[0]
    shutil.copytree(bundled, package / "proofs", dirs_exist_ok=True)
    zhang = package / "library" / "zhang.py"
    zhang.write_text(zhang.read_text().replace("36", "72"))
    command = [sys.executable, "-m", "symbound", "check", "mustafa2021.theorem_2", "--json"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    results = by_name(json.loads(run.stdout))
    assert run.returncode == 1
    assert constants(results["theorem_2"]) == ["72", "288", "12*12*sqrt(2)", "288*sqrt(2)"]
    for name in ("corollary_2", "theorem_1", "theorem_2"):
        assert results[name]["steps"][-1]["verdict"] == "refuted"
        assert Rational(results[name]["steps"][-1]["witness"]["q"]) >= 2
