"""Checked results as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from symbound.derivation.checking import Judged
from symbound.derivation.errata import Erratum
from symbound.derivation.evidence import Evidence
from symbound.derivation.records import Constant, Derivation, ProofStep
from symbound.derivation.spelling import spell, spell_sentence
from symbound.derivation.suppositions import stated_quantities
from symbound.report.judgements import step_json
from symbound.syntax.outline import reads


def result_json(result: Judged) -> dict[str, Any]:
    derivation, heading = result.derivation, result.derivation.heading
    errata = [erratum_json(*each) for each in result.errata]
    return {
        "name": heading.name,
        "verdict": str(result.verdict),
        **({"printed": result.printed, "errata": errata} if result.printed else {}),
        "title": heading.title,
        "source": str(heading.source) if heading.source else None,
        "file": heading.place.file,
        "line": heading.place.line,
        "claim": spell(derivation.conclusion.claim),
        "failure": derivation.failure and spell(derivation.failure),
        "assume": [spell(each) for each in (*derivation.hypotheses, *derivation.signs)],
        "supposes": [str(each) for each in derivation.suppositions],
        "formulas": [spell_sentence(each) for each in derivation.formulas],
        "int": integers(derivation),
        "for_all": [each.name for each in derivation.general],
        "quantities": meanings(derivation),
        "relies_on": [each.name for each in derivation.citations],
        "tested": [each.name for each in derivation.citations if each.trust == "tested"],
        "assumed": [each.name for each in derivation.citations if each.trust == "assumed"],
        "sources": {each.name: str(each.source) for each in derivation.citations if each.source},
        "compared": {
            e.name: e.compared or None for e in derivation.citations if e.trust == "cited"
        },
        "premises": [{"of": each.owner, "reads": str(each)} for each in derivation.premises],
        "constants": [
            {"in": each.result, "reads": as_product(each), "value": spell(each.value)}
            for each in result.constants
        ],
        "steps": [_proof_step_json(each) for each in result.steps],
    }


def _proof_step_json(step: ProofStep) -> dict[str, Any]:
    data = step_json(step) | {"reason": step.reason, "for": [spell(each) for each in step.scope]}
    data.pop("statement", None)  # what the prover is asked may have made-up names in it
    if mended := step.judgement.correction:
        old, new = spell(mended.old), spell(mended.new)
        data["correction"] = {"old": old, "new": new, "reads": reads(mended.claim)}
    return data


def erratum_json(erratum: Erratum, evidence: Evidence) -> dict[str, Any]:
    data: dict[str, Any] = {
        "confirmed": evidence.confirmed,
        "kind": erratum.kind,
        "file": erratum.place.file,
        "line": erratum.place.line,
        "reads": spell(erratum.printed.claims[0]),
        "assume": [spell(each) for each in erratum.printed.assumptions],
        "int": [each.name for each in erratum.printed.variables if each.op == "integer"],
        "supposes": [spell_sentence(each) for each in erratum.setting],
        "quantities": {name: text or None for name, text in erratum.meanings.items()},
        "why": erratum.why,
        "repair": erratum.repair,
    }
    if evidence.witness is not None:
        data["witness"] = {name: spell(value) for name, value in evidence.witness.items()}
    if evidence.instance is not None:
        data["instance"] = {
            name: f"{each.op} {spell(each.value)}".removeprefix("== ")
            for name, each in evidence.instance.items()
        }
    details = {"sides": list(evidence.sides), "message": evidence.message}
    return data | {key: value for key, value in details.items() if value}


def as_product(constant: Constant) -> str:
    return "*".join(map(spell, constant.factors))


def trace(constants: Sequence[Constant]) -> str:
    return " -> ".join(map(as_product, constants))


def integers(derivation: Derivation) -> list[str]:
    return sorted(name for name, each in derivation.variables.items() if each.op == "integer")


def meanings(derivation: Derivation) -> dict[str, str | None]:
    """Of each quantity in the statement. A plain SymPy function has none."""
    found = stated_quantities(derivation)
    return {each.name: derivation.meanings.get(each.name) or None for each in found}
