"""What a statement must suppose in words to be true on its own.

The steps show that the conclusion follows from the hypotheses and from what is taken on trust. A
trusted fact is true only in its setting and under its premises, so the statement inherits those.
The one way to shed any is to declare a setting: its author then vouches that it covers each result
that is applied to other names, and the report lists what is vouched for.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from symbound.derivation.records import Citation, Derivation, Supposition
from symbound.derivation.sentences import Formula, Sentence, explained, formulas_in, names_in
from symbound.derivation.state import ProofState
from symbound.errors import InputError
from symbound.kernel.statements import Relation, applications
from symbound.kernel.terms import Term, opaque, substitute
from symbound.language.notation import latex
from symbound.language.trees import EVERYTHING, ZERO, Apply, Bind, Expr, Literal


def with_suppositions(
    derivation: Derivation, state: ProofState, declared: Sequence[Sentence]
) -> Derivation:
    name = derivation.heading.name
    own = [Supposition(name, each, is_setting=True) for each in declared]
    supposed = [*own, *state.suppositions, *([] if declared else state.renamed_suppositions)]
    stated = _distinct(state, supposed)
    derivation = _with_formulas(replace(derivation, suppositions=stated), state, bool(declared))
    if not declared:
        return replace(derivation, suppositions=(*stated, *_ties(derivation, state.taken)))
    if strays := unexplained(derivation):
        raise InputError(
            f"the setting of {name} does not say what {strays[0]} is: name it there as "
            f"{{{strays[0]}}}, or declare it for_all"
        )
    vouched = _distinct(state, [*stated, *state.renamed_suppositions])[len(stated) :]
    return replace(derivation, premises=_distinct(state, [*derivation.premises, *vouched]))


def _with_formulas(derivation: Derivation, state: ProofState, has_setting: bool) -> Derivation:
    """A result that is proved of formulas holds of what words describe only on trust."""
    own, supposed, assumed = list(state.formulas), set(state.supposed), []
    results = {each.result for each in state.formal_uses}
    is_inherited = not own and not has_setting and len(results) == 1
    for use in state.formal_uses:
        is_shared = set(use.formulas) <= set(own) and use.result.supposed <= supposed
        if use.is_renamed or not (is_inherited or is_shared):
            heading = use.result.heading
            assumed.append(Citation(heading.name, heading.title, None, "assumed"))
        else:
            own += use.formulas
            supposed |= use.result.supposed
    own += _signs_of_formulas(derivation, state, own)
    citations = tuple(dict.fromkeys((*assumed, *derivation.citations)))
    declared = derivation.declared.values()  # the statement gives their signs anyway
    stated = [each for each in own if state.declarations.get(each) not in declared]
    formulas = tuple(dict.fromkeys(stated))
    return replace(derivation, formulas=formulas, supposed=frozenset(supposed), citations=citations)


def _signs_of_formulas(
    derivation: Derivation, state: ProofState, formulas: Sequence[Sentence]
) -> list[Sentence]:
    """The sign of a quantity that the result leaves out still restricts the quantity's formula."""
    left_out = (each for each in state.vocabulary.signs if each not in derivation.signs)
    names = {each.name for each in applications(*left_out)}
    found: list[Sentence] = []
    for name, own in state.ledger.definitions.items():
        if name in names and opaque(name) in formulas_in(formulas) and not _has_sign(own.body):
            sign: Expr = Apply(">=", own.body, ZERO)
            for each in reversed(own.arguments):
                sign = Bind("forall", each, EVERYTHING, sign)
            found.append((Formula(latex(sign)),))
    return found


def _has_sign(formula: Expr) -> bool:
    """Whether its form alone shows that it is not negative."""
    if isinstance(formula, Literal):
        return formula.value >= 0
    if isinstance(formula, Bind):
        return formula.op in ("Sum", "max", "min", "sup", "inf") and _has_sign(formula.body)
    if formula.op == "pow":
        return formula.args[1] == Literal(2) and formula.args[0].type.is_number
    if formula.op in ("add", "mul", "div", "E"):
        return all(map(_has_sign, formula.args))
    return formula.op in ("norm", "Abs", "sqrt", "Pr", "Var", "indicator")


def unexplained(derivation: Derivation) -> list[str]:
    """The symbols of the statement on which a trusted quantity may depend, in no stated way."""
    stated = (derivation.conclusion.claim, *derivation.hypotheses)
    if not derivation.citations or not applications(*stated):
        return []
    return sorted(names_in(*stated) - _explained(derivation))


def stated_quantities(derivation: Derivation) -> list[Term]:
    """Those of the statement, with the words that it supposes."""
    in_words = formulas_in(each.parts for each in derivation.suppositions)
    stated = (derivation.conclusion.claim, *derivation.hypotheses, *in_words)
    return [each for item in stated for each in applications(item)]


def _explained(derivation: Derivation) -> set[str]:
    meanings = (derivation.meanings.get(each.name, "") for each in stated_quantities(derivation))
    sentences = (each.parts for each in derivation.suppositions)
    free = names_in(*derivation.general)
    if derivation.failure is not None:
        free |= names_in(derivation.failure)
    return free | explained(sentences, meanings, derivation.hypotheses)


def _ties(derivation: Derivation, taken: Iterable[Relation]) -> list[Supposition]:
    """Where no words say what a symbol of a trusted fact is, the fact itself must."""
    known, ties = _explained(derivation), []
    for fact in dict.fromkeys(taken):
        strays = sorted((e for e in fact.free if e.name not in known), key=lambda e: e.name)
        if strays and applications(fact):
            names: list[str | Term] = [strays[0]]
            for each in strays[1:]:
                names += [" and ", each]
            verb = " are such that " if strays[1:] else " is such that "
            sign = f" {fact.op.replace('==', '=')} "
            parts = (*names, verb, fact.left, sign, fact.right)
            ties.append(Supposition(derivation.heading.name, parts))
    return ties


def _distinct(state: ProofState, premises: Iterable[Supposition]) -> tuple[Supposition, ...]:
    """Each once, with the names in it taken as this proof declares them."""
    vocabulary = state.vocabulary

    def resolved(part: str | Term) -> str | Term:
        if isinstance(part, str):
            return part
        known = (each for each in part.free if each.name in vocabulary.declared)
        values = {e: vocabulary.variables.get(e.name) or opaque(e.name) for e in known}
        return substitute(part, values)

    found: dict[str, Supposition] = {}
    for each in premises:
        found.setdefault(str(each), replace(each, parts=tuple(map(resolved, each.parts))))
    return tuple(found.values())
