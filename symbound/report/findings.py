"""What an author is told of a step, in the words that every kind of report shares."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from symbound.analysis.growth.findings import Estimate
from symbound.elaborate.records import Fix, Paper, Theorem
from symbound.elaborate.records import Step as PaperStep
from symbound.judging.steps import Standing, Step
from symbound.language.notation import latex
from symbound.language.trees import Expr, Literal
from symbound.report.judgements import directive, judgement_lines, note, sides_of, witness_values
from symbound.report.summary import Line
from symbound.report.tables import counted
from symbound.syntax.latex.signs import GREEK
from symbound.syntax.outline import reads
from symbound.tex.sources import Place, Problem, Sources

_DIGITS = 4
_LETTERS = GREEK | {"ell": "ℓ", "varepsilon": "ε", "epsilon": "ϵ", "varphi": "φ", "phi": "ϕ"}
_COMMANDS = str.maketrans({letter: f"\\{name}" for name, letter in _LETTERS.items()})
_TOKEN = re.compile(r"\\[A-Za-z]+|\\?.")
_PLAIN_FRACTION = re.compile(r"(?<![^ (-])\\frac\{(\d+)\}\{(\d+)\}(?=[,)]|$)")
_ALWAYS_COUNTED = (Standing.PROVED, Standing.REFUTED, Standing.UNKNOWN, Standing.UNREAD)
_COUNTED_ORDER = "proved refuted undefined vacuous suspect dismissed cited assumed tested unknown"


@dataclass(frozen=True)
class Finding:
    """A flagged step or a problem, as plain data for an editor or a CI service."""

    code: str  # a standing, or `error` or `warning` for a problem with the source
    start: Place
    end: Place  # just past it
    message: str
    details: tuple[Line, ...] = ()
    fix: Fix | None = None
    standing_if_fixed: str = ""
    dismissal: str = ""

    @property
    def level(self) -> str:
        if self.code == Standing.DISMISSED:
            return "note"
        return "warning" if self.code in (Standing.SUSPECT, "warning") else "error"

    @property
    def text(self) -> str:
        lines = (f"{label}: {text}" if label else text for label, text in self.details)
        return "\n".join([self.message, *lines])


def flagged(steps: Iterable[PaperStep]) -> list[PaperStep]:
    """False steps, then suspects, then dismissed suspects, each in the paper's order."""
    found = (each for each in steps if each.judgement.is_flagged)
    return sorted(found, key=lambda each: (not each.verdict.is_false, each.is_dismissed))


def findings(paper: Paper) -> list[Finding]:
    steps = [finding_of(each, paper.sources) for each in flagged(paper.steps)]
    return [*steps, *(of_problem(each, paper.sources) for each in paper.problems)]


def finding_of(step: PaperStep, sources: Sources) -> Finding:
    """It reaches from the relation sign to the end of the right side."""
    last = max(step.place, step.span.end, key=lambda each: (each.line, each.column))
    lines = list(explanation(step))
    if step.fix:
        lines.append(("fix", change(step.fix)))
    reason = step.dismissal if step.is_dismissed else ""
    end = _with_closing_brackets(token_end(last, sources), sources)
    repair = step.judgement.best_repair
    repaired = step.fix, repair.standing if repair else ""
    return Finding(step.standing, step.place, end, headline(step), tuple(lines), *repaired, reason)


def of_problem(problem: Problem, sources: Sources) -> Finding:
    place = problem.place
    length = len(sources.line(place)) if place.file in sources.names else 0
    end = Place(place.file, place.line, max(length + 1, place.column))
    return Finding("error" if problem.is_error else "warning", place, end, problem.message)


def token_end(place: Place, sources: Sources) -> Place:
    token = _TOKEN.match(sources.line(place), place.column - 1)
    return Place(place.file, place.line, token.end() + 1 if token else place.column)


def _with_closing_brackets(place: Place, sources: Sources) -> Place:
    rest = sources.line(place)[place.column - 1 :]
    return Place(
        place.file, place.line, place.column + len(rest) - len(rest.lstrip("0123456789})]"))
    )


def headline(step: Step) -> str:
    """Where a flagged step fails, or why another is not proved."""
    judgement = step.judgement
    if judgement.trial or not judgement.is_flagged:
        return note(judgement)
    written = reads if judgement.is_scalar else _value
    values = ", ".join(f"{written(e)} = {written(x)}" for e, x in witness_values(judgement).items())
    point = with_letters(f"at {values} ") if values else ""
    if sides := comparison(step):
        return point + sides
    lines = dict(judgement_lines(judgement))
    if "along" in lines:
        return with_letters(f"the ratio of the sides is unbounded along {lines['along']}")
    if isinstance(judgement.outcome, Estimate) and "because" not in lines:
        return f"{point}no constant makes it hold"
    return lines.get("because", f"{point}it does not hold")


def _value(value: Expr) -> str:
    if isinstance(value, Literal):
        return str(value.value)
    return _PLAIN_FRACTION.sub(r"\1/\2", latex(value))


def comparison(step: Step) -> str:
    sides = sides_of(step.judgement)
    if len(sides) != 2:
        return "it has no value" if sides == [None] else ""
    left, right = rounded(*sides)
    model = step.judgement.counterexample
    where = ", in one entry or outcome" if model and model.is_partial else ""
    if left is None and right is None:
        return f"neither side has a value{where}"
    if left is None or right is None:
        return f"the {'left' if left is None else 'right'} side has no value{where}"
    return f"the left side is {left} and the right side {right}{where}"


def rounded(left: str | None, right: str | None) -> tuple[str | None, str | None]:
    """To a few digits, but to enough of them that the two differ."""
    try:
        numbers = Decimal(left or ""), Decimal(right or "")
    except InvalidOperation:
        return left, right
    for digits in range(_DIGITS, max(len(each.as_tuple().digits) for each in numbers)):
        one, other = (_to_digits(each, digits) for each in numbers)
        if Decimal(one) != Decimal(other):
            return one, other
    return left, right


def _to_digits(number: Decimal, digits: int) -> str:
    return f"{number:.{digits}g}" if len(number.as_tuple().digits) > digits else f"{number:g}"


def explanation(step: Step) -> Iterator[Line]:
    """What is said beside the headline of a flagged step."""
    for label, text in judgement_lines(step.judgement):
        if label in ("repair", "doubt") or text.startswith("on outcomes"):
            yield label, text
    if step.is_dismissed:
        yield "reason", step.dismissal


def details(step: Step) -> Iterator[Line]:
    """All that is known of a step, but for what the headline and the explanation say."""
    said = {*explanation(step)} if step.judgement.is_flagged else set()
    for label, text in judgement_lines(step.judgement):
        is_in_headline = step.judgement.is_flagged and label in ("at", "where", "because", "along")
        if (label, text) not in said and not is_in_headline:
            yield label, text
    if paste := directive(step.judgement):
        yield "paste", paste


def change(fix: Fix) -> str:
    old, new = " ".join(fix.old.split()), " ".join(fix.new.split())
    if not old:
        return f"insert {new}"
    return f"change {old} to {new}" if new else f"delete {old}"


def with_letters(latex: str) -> str:
    """Greek letters as themselves."""
    return re.sub(r"\\([A-Za-z]+)", lambda each: _LETTERS.get(each[1], each[0]), latex)


def without_letters(text: str) -> str:
    return text.translate(_COMMANDS)


def standings(steps: Iterable[Step]) -> dict[Standing, int]:
    """Each step is counted once."""
    counts = Counter(each.standing for each in steps)
    order = [*map(Standing, _COUNTED_ORDER.split()), Standing.UNREAD]
    return {each: counts[each] for each in order}


def tally(paper: Paper) -> str:
    counts = standings(paper.steps)
    parts = [f"{n:,} {each}" for each, n in counts.items() if n or each in _ALWAYS_COUNTED]
    skipped = f"; {counted(paper.skipped, 'display')} skipped" if paper.skipped else ""
    stopped = "; interrupted before the end" if paper.is_interrupted else ""
    extent = f"{counted(len(paper.steps), 'step')} in {counted(paper.displays, 'display')}"
    return f"{extent}: {', '.join(parts)}{skipped}{stopped}"


def theorem_name(theorem: Theorem) -> str:
    """Its number is TeX's to give, so it goes by its title or its label."""
    title = theorem.title.replace("[source]", "").strip(" ,;~")  # what a citation is read as
    known_as = title or next(iter(theorem.labels), "")
    return f"{theorem.name} ({known_as})" if known_as else theorem.name


def theorem_tally(theorem: Theorem, paper: Paper) -> str:
    """Of the steps in its statement and its proof."""
    own = {*theorem.steps}
    counts = standings(each for each in paper.steps if each in own)
    return ", ".join(f"{n:,} {e}" for e, n in counts.items() if n and e is not Standing.ASSUMED)
