"""The search for the worst case of a lemma."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from flint import ctx as arithmetic
from hypothesis import strategies as st

from symbound.derivation.proof import unchecked
from symbound.derivation.spelling import spell
from symbound.derivation.theorems import Theorem
from symbound.errors import InputError
from symbound.judging.records import Trial
from symbound.kernel.statements import ForAll, Relation, Statement
from symbound.learning.arithmetic import as_count
from symbound.properties.choices import Choices
from symbound.properties.climbing import Climb
from symbound.properties.drawing import Drawer
from symbound.properties.evaluation import BITS
from symbound.properties.findings import Finding, Observation, observe, shown
from symbound.properties.floats import FloatCopies, is_moderate
from symbound.properties.reals import ROUNDED, Undecided
from symbound.properties.shrinking import shrunk
from symbound.syntax.names import spelled
from symbound.syntax.reader import Reader, listed

Draw = Callable[..., Any]
Case = Callable[[Draw], Mapping[Any, Any]]
_ATTEMPTS_PER_CASE, _LEAST_ATTEMPTS = 10, 1000
_CLEAR_CASES = 3  # an accident of rounding seldom recurs


@dataclass(frozen=True)
class Search:
    """A test of a lemma. Pass it to `proof.test`, or call `assert_holds` in a pytest test.

    Args:
        case: a function that builds a random case with `draw(strategy)` or `draw(strategy, name)`.
            It returns a dict with a value for each symbol and quantity of the lemma.
        cases: how many to try.
        seed: the same one gives the same cases.
    """

    case: Case
    _: KW_ONLY
    cases: int = 200
    seed: int = 0

    def __post_init__(self) -> None:
        if not callable(self.case):
            raise InputError("a Search needs a function that takes draw, and returns a dict")
        as_count(self.cases, "the number of cases")
        as_count(self.seed, "the seed", 0)

    def validate(self, claim: Any, assume: Any = ()) -> Finding:
        """Look for a case that breaks a relation, or the statement of a theorem."""
        return self._search(statement_of(claim, assume))

    def assert_holds(self, claim: Any, assume: Any = (), *, reaching: float | None = None) -> None:
        """Raise AssertionError unless the claim survives, and some case has that ratio."""
        __tracebackhide__ = True
        self.validate(claim, assume).require(reaching)

    def run(self, statement: Statement) -> Trial:
        """What `symbound check` calls."""
        finding = self._search(statement)
        method = (inspect.getdoc(self.case) or "").partition("\n")[0].rstrip(".")
        trial = Trial(finding.cases, finding.ratio, method=method[:1].lower() + method[1:])
        if finding or not finding.instance:
            return trial
        instance = {name: shown(value) for name, value in finding.instance.items()}
        doubt = finding.message if finding.verdict == "unknown" else ""
        return replace(trial, counterexample=instance, doubt=doubt)

    def _search(self, statement: Statement) -> Finding:
        if len(statement.claims) != 1:
            raise InputError("a search tests a single relation")
        with arithmetic.workprec(BITS):
            for in_floats in (False, True):
                try:
                    return _Run(self, statement, in_floats=in_floats).finding()
                except TypeError as error:
                    # numpy's linear algebra and trigonometry take nothing but floats.
                    if "ufunc" not in str(error):
                        raise
                    refusal = error
        advice = "give numpy floats, as with .astype(float)"
        raise InputError(f"a case cannot be computed: {advice} ({refusal})") from refusal


@dataclass(frozen=True)
class _Seen:
    observation: Observation
    instance: dict[str, Any]
    choices: Choices
    drawn: str  # tells cases apart, as different choices may give the same values
    is_clear: bool  # a violation in floats that rounding is unlikely to explain

    @property
    def is_certain(self) -> bool:
        return bool(self.observation.breach) and not self.observation.doubt


class _Run:
    def __init__(self, search: Search, statement: Statement, *, in_floats: bool) -> None:
        self._search, self._statement, self._in_floats = search, statement, in_floats
        self._drawer = Drawer()

    def finding(self) -> Finding:
        seen, claim = self._climbed(), spell(self._statement.claims[0])
        if not seen:
            return Finding("unknown", 0, None, message=f"no case met the hypotheses of {claim}")
        ratios = (each.observation.ratio for each in seen)
        ratio = max((each for each in ratios if each is not None), default=None)
        verdict, worst, message = self._judged(seen, claim)
        if verdict == "tested":
            return Finding.held(claim, len(seen), ratio, worst.instance)
        return Finding(verdict, len(seen), ratio, worst.instance, message)

    def _judged(self, seen: list[_Seen], claim: str) -> tuple[str, _Seen, str]:
        if seen[-1].is_certain:
            worst = self._shrunk(seen[-1], lambda each: each.is_certain)
            return "failed", worst, f"{claim}, but {worst.observation.breach}"
        if len(clear := [each for each in seen if each.is_clear]) >= _CLEAR_CASES:
            worst = self._shrunk(clear[0], lambda each: each.is_clear)
            return "failed", worst, f"{claim}, but in floating point {worst.observation.breach}"
        worst = max(seen, key=lambda each: (bool(each.observation.breach), each.observation.height))
        if not (breach := worst.observation.breach):
            if 2 * len(swamped := [e for e in seen if e.observation.is_swamped]) > len(seen):
                reason = "its sides are floats below 1e-9: scale them up, or compute exactly"
                return "unknown", swamped[0], f"{claim} seems to fail, but {reason}"
            return "tested", worst, ""
        if (doubt := worst.observation.doubt) == ROUNDED:
            doubt += f", and fewer than {_CLEAR_CASES} cases with moderate numbers fail by over 1%"
        return "unknown", worst, f"{claim} seems to fail: {breach}; but {doubt}"

    def _climbed(self) -> list[_Seen]:
        """The distinct cases that met the hypotheses, up to the first that certainly fails."""
        wanted = self._search.cases
        climb, met = Climb(self._search.seed, wanted), 0
        distinct: dict[str, _Seen] = {}
        for _ in range(max(_ATTEMPTS_PER_CASE * wanted, _LEAST_ATTEMPTS)):
            if (seen := self._attempt(climb.next_case())) is None:
                continue
            climb.reached(seen.choices, seen.observation.height)
            distinct.setdefault(seen.drawn, seen)
            met += 1
            # A repeated case teaches nothing, but a small domain has nothing else.
            if seen.is_certain or len(distinct) == wanted or met == 2 * wanted:
                break
        return list(distinct.values())

    def _shrunk(self, seen: _Seen, fails: Callable[[_Seen], bool]) -> _Seen:
        def still_fails(choices: Choices) -> bool:
            return (simpler := self._attempt(choices)) is not None and fails(simpler)

        simplest = self._attempt(shrunk(seen.choices.made, still_fails))
        return simplest if simplest and fails(simplest) else seen  # a case may use other randomness

    def _attempt(self, choices: Choices) -> _Seen | None:
        drawn: list[tuple[str, Any]] = []
        copies = FloatCopies()

        def draw(strategy: st.SearchStrategy[Any], name: str | None = None) -> Any:
            if not isinstance(strategy, st.SearchStrategy):
                raise InputError(f"draw takes a Hypothesis strategy, not {strategy!r}")
            value = self._drawer.draw(strategy, name, choices)
            drawn.append((name or f"draw {len(drawn) + 1}", value))
            return copies.of(value) if self._in_floats else value

        def case() -> _Seen | None:
            try:
                returned = _by_name(self._search.case(draw))
                values = {name: copies.original(value) for name, value in returned.items()}
                observation = observe(self._statement, values)
            except Undecided:
                return None
            if observation is None:
                return None
            given = {name: each for name, each in values.items() if not inspect.isroutine(each)}
            unnamed = {n: v for n, v in drawn if not any(v is e for e in given.values())}
            is_clear = observation.is_wide and is_moderate(drawn)
            return _Seen(observation, unnamed | given, choices, shown(drawn), is_clear)

        seen: _Seen | None = self._drawer.run(case, choices)
        return seen


def _by_name(values: object) -> dict[str, Any]:
    if not isinstance(values, Mapping):
        raise InputError("a case returns a dict with a value for each symbol and quantity")
    names = (key if isinstance(key, str) else getattr(key, "name", None) for key in values)
    found = dict(zip(names, values.values(), strict=True))
    if None in found:
        raise InputError("the keys of a case are symbols, quantities or names, not formulas")
    return {spelled(str(name)): value for name, value in found.items()}


def statement_of(claim: Any, assume: Any) -> Statement:
    hypotheses = listed(assume)
    if not isinstance(claim, Theorem):
        return Reader(formulas=[claim, *hypotheses]).statement(claim, hypotheses)
    if hypotheses:
        raise InputError(f"{claim.name} brings its own hypotheses")

    result = unchecked(claim)
    known = (*result.signs, *result.hypotheses)
    return Statement(
        (result.conclusion.claim,),
        tuple(each for each in known if isinstance(each, Relation)),
        tuple(each for each in known if isinstance(each, ForAll)),
    )
