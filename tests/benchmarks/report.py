"""Judge answers against labels, and lay the tools side by side."""

from collections.abc import Iterable, Iterator
from statistics import median

from tests.benchmarks.rows import Answer, Row
from tests.benchmarks.run_rival import RIVALS

# The rivals do not tell `undefined` from `refuted`, nor `vacuous` from `proved`.
CONSISTENT_VERDICTS = {
    "true": ("proved",),
    "false": ("refuted", "undefined"),
    "undefined": ("refuted", "undefined"),
    "vacuous": ("proved", "vacuous"),
}
LAYOUT = "{:<17}{:>13}{:>15}{:>7}{:>8}{:>11}"


def is_right(row: Row, answer: Answer) -> bool:
    return answer.verdict in CONSISTENT_VERDICTS[row["truth"]]


def is_wrong(row: Row, answer: Answer) -> bool:
    return answer.verdict not in ("unknown", "error") and not is_right(row, answer)


def median_time(answers: Iterable[Answer]) -> str:
    seconds = [answer.seconds for answer in answers]
    return f"{median(seconds):.4f} s" if seconds else "-"


def table_line(name: str, rows: list[Row], runs: list[list[Answer]]) -> str:
    """Several runs count as one tool that gives the quickest right answer among them."""
    quickest: list[tuple[str, Answer]] = []
    wrong = errors = 0
    for row, *answers in zip(rows, *runs, strict=True):
        if right := [answer for answer in answers if is_right(row, answer)]:
            quickest.append((row["truth"], min(right, key=lambda answer: answer.seconds)))
        wrong += any(is_wrong(row, answer) for answer in answers)
        errors += any(answer.verdict == "error" for answer in answers)
    decided, labels = [truth for truth, _ in quickest], [row["truth"] for row in rows]
    shares = [f"{decided.count(truth)}/{labels.count(truth)}" for truth in ("true", "false")]
    return LAYOUT.format(name, *shares, wrong, errors, median_time(each for _, each in quickest))


def race_line(rows: list[Row], ours: list[Answer], theirs: list[Answer]) -> str:
    both = [n for n, row in enumerate(rows) if is_right(row, ours[n]) and is_right(row, theirs[n])]
    return (
        f"Median on the {len(both)} rows that both decide: "
        f"symbound {median_time(ours[n] for n in both)}, z3 {median_time(theirs[n] for n in both)}"
    )


def report(rows: list[Row], runs: dict[str, list[Answer]]) -> Iterator[str]:
    yield LAYOUT.format("tool", "true proved", "false refuted", "wrong", "errors", "median")
    for tool, answers in runs.items():
        yield table_line(tool, rows, [answers])
    if len(rivals := [tool for tool in RIVALS if tool in runs]) > 1:
        yield table_line("+".join(rivals), rows, [runs[tool] for tool in rivals])
    yield "Medians are over the rows that the tool gets right."
    if "symbound" in runs and "z3" in runs:
        yield race_line(rows, runs["symbound"], runs["z3"])
    for tool, answers in runs.items():
        for row, answer in zip(rows, answers, strict=True):
            if is_wrong(row, answer):
                name = row.get("id", row["claim"])
                yield f"Wrong: {tool} says {answer.verdict} of {name}, labelled {row['truth']}"
