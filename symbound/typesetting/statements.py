"""A result with its hypotheses, and what it rests on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence

from symbound.derivation.checking import Judged
from symbound.derivation.records import Citation, Derivation, Supposition
from symbound.derivation.sentences import Formula, Sentence
from symbound.derivation.suppositions import stated_quantities
from symbound.kernel.statements import Condition, ForAll, Relation
from symbound.kernel.terms import Term, number
from symbound.typesetting import directives
from symbound.typesetting.prose import Prose, capitalized, sentences_of, series
from symbound.typesetting.references import References, kind_of, label_of
from symbound.typesetting.unnamed import stated_formulas

VERDICT_WORDS = {"unknown": "not proved", "failed": "failed its test"}
_SIGN_WORDS = {">": "positive", ">=": "nonnegative", "<": "negative", "<=": "nonpositive"}


def statement(prose: Prose, references: References, result: Judged) -> str:
    derivation, markup = result.derivation, prose.markup
    heading, claim = derivation.heading, derivation.conclusion.claim
    title = references.caption(heading) + ", repaired" * bool(derivation.errata)
    if result.verdict.is_failure:
        title += f"; {markup.strong(VERDICT_WORDS.get(result.verdict, result.verdict))}"
    others, kinds = declarations(prose, derivation.variables.values(), derivation.signs)
    setting = [each.parts for each in derivation.suppositions if each.is_setting]
    premises = [prose.words(*e.parts) for e in derivation.suppositions if not e.is_setting]
    sentences = [
        described(prose, setting),
        introduced(prose, stated_quantities(derivation), derivation.meanings),
        kinds,
        "Suppose that " + ";\nthat ".join(premises) + "." if premises else "",
        *_formulas(prose, stated_formulas(derivation)),
    ]
    hypotheses = [*derivation.hypotheses, *others]
    lead = f"If {prose.conditions(hypotheses, ',')} then" if hypotheses else "Then"
    if derivation.failure is not None:
        lead += f", with probability at least {prose.maths(number(1) - derivation.failure, ',')}"
    end, label = "," if prose.owes(claim) else ".", label_of("eq", heading.name)
    shown = prose.display(claim, end, label)
    sentences += [lead + shown, prose.where(checked=directives.is_self_contained(result))]
    body = markup.directives(directives.for_setting(prose, result)) + sentences_of(*sentences)
    return markup.block(kind_of(heading), title, label_of("thm", heading.name), body)


def _defined(prose: Prose, left: str, body: str) -> str:
    return f"Define {prose.markup.inline(f'{left} = {body}')}."


def _formulas(prose: Prose, formulas: Sequence[Sentence]) -> list[str]:
    """In sentences that `symbound check` reads back as hypotheses and definitions."""
    legend, supposed, definitions = [], [], []
    for each in formulas:
        match each:
            case (Formula() as hypothesis,):
                supposed.append(prose.words(hypothesis))
            case (Term() as name, " is ", Formula() as body):
                definitions.append(_defined(prose, prose.glossary.symbol(name.name), body))
            case (Term() as name, " at ", Formula() as at, " is ", Formula() as body):
                left = f"{prose.glossary.symbol(name.name)}({at})"
                definitions.append(_defined(prose, left, body))
            case _:
                legend.append(prose.words(*each))
    lists = (";\nthat ".join(legend), series(supposed))
    return [*(f"Suppose that {each}." for each in lists if each), *definitions]


def described(prose: Prose, setting: Iterable[Sentence]) -> str:
    return sentences_of(*(capitalized(prose.words(*each)) + "." for each in setting))


def introduced(prose: Prose, quantities: Iterable[Term], known: Mapping[str, str]) -> str:
    """A sentence that says what each is."""
    meanings = {each.name: known.get(each.name, "") for each in quantities}
    clauses = [f"{prose.symbol(n)} be {prose.words(text)}" for n, text in meanings.items() if text]
    return sentences_of(*(_let([each]) for each in clauses))


def _let(clauses: list[str]) -> str:
    *others, last = [f"let {each}" for each in clauses] or [""]
    return capitalized(", ".join([*others, "and " * bool(others) + last]) + ".") if clauses else ""


def declarations(
    prose: Prose, variables: Collection[Term], conditions: Sequence[Condition]
) -> tuple[list[Condition], str]:
    """The conditions other than plain signs; and a sentence with those, and the integers."""
    signs = {each.name: "" for each in variables}
    whole = {each.name for each in variables if each.op == "integer"}
    others = []
    for each in conditions:
        if (sign := _as_sign(each)) and not signs.get(sign.left.name):
            signs[sign.left.name] = _SIGN_WORDS[sign.op]
        else:
            others.append(each)
    groups: dict[tuple[bool, str], list[str]] = {}
    for name, word in signs.items():
        if word or name in whole:
            groups.setdefault((name not in whole, word), []).append(name)
    clauses = []
    for (is_real, word), names in sorted(groups.items()):
        plural, single = f"{word} integers", f"a {word} integer" if word else "an integer"
        kind = word if is_real else plural.strip() if names[1:] else single
        clauses.append(f"{prose.symbols(names)} be {kind}")
    return others, _let(clauses)


def _as_sign(condition: Condition) -> Relation | None:
    """If it gives the sign of a symbol, or of a quantity at all its arguments."""
    if isinstance(condition, ForAll) and condition.premises:
        return None
    bound, relation = (
        (condition.variables, condition.conclusion)
        if isinstance(condition, ForAll)
        else ((), condition)
    )
    is_named = relation.left.name and relation.left.args == bound
    return (
        relation
        if is_named and relation.right is number(0) and relation.op in _SIGN_WORDS
        else None
    )


def reliance(prose: Prose, references: References, result: Judged) -> str:
    """A paragraph on what is taken on trust. It is empty for a result that is proved outright."""
    derivation, sentences = result.derivation, []
    if result.verdict.is_failure:
        sentences.append(prose.markup.strong("This statement has not been established."))
    if derivation.trust == "cited":
        citation = derivation.citations[-1]
        origin = f" from {references.authors(citation.source)}" if citation.source else ""
        sentences.append(f"This result is cited{origin}, and is not proved here.")
        sentences.append(f"Its statement is {prose.markup.text(citation.comparison)}.")
    elif derivation.trust == "tested" and not result.verdict.is_failure:
        cases = sum(e.judgement.trial.cases for e in result.steps if e.judgement.trial)
        sentences.append(f"This result is tested on {cases:,} cases, and is not proved here.")
    beneath = derivation.citations[: -1 if derivation.is_citation else None]
    beneath = tuple(sorted(beneath, key=lambda each: ":" in each.name))  # whole results first
    subject = "The result" if sentences else "This result"
    for trust in ("cited", "tested"):
        if facts := list(
            dict.fromkeys(_fact(references, e, result) for e in beneath if e.trust == trust)
        ):
            noun = f"{trust} facts" if facts[1:] else f"a {trust} fact"
            sentences.append(f"{subject} relies on {noun}: {series(facts)}.")
            subject = "It also"
    if formal := [references.to(each) for each in beneath if each.trust == "assumed"]:
        sentences.append(f"The formulas of {series(formal)} are taken to describe its setting.")
    if premises := [prose.words(*each.parts) for each in _own_premises(derivation, references)]:
        sentences += [
            "That these premises hold in its setting is taken on trust:",
            ";\n".join(premises) + ".",
        ]
    return prose.markup.paragraph(sentences_of(*sentences, prose.where("Here")))


def _fact(references: References, citation: Citation, result: Judged) -> str:
    is_own = citation.name.startswith(f"{result.derivation.heading.name}:")
    return (
        "a step of its proof" if is_own and citation.trust == "tested" else references.to(citation)
    )


def _own_premises(derivation: Derivation, references: References) -> list[Supposition]:
    """Less those of the statement, and those that the document gives under an earlier result."""
    earlier = [each for each in derivation.uses if each.heading.name in references.included]
    given = {str(premise) for each in earlier for premise in each.premises}
    return [each for each in derivation.vouched_for if str(each) not in given]
