"""The library of lemmas. The search proves each from the ones before it.

Their certificates are stored beside this file, and the kernel replays one wherever it is used.
After a change here, `python -m tests.search.store_lemmas` writes them afresh.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from symbound.kernel.certificate import Certificate
from symbound.kernel.context import Context
from symbound.kernel.special import PRIMITIVES
from symbound.kernel.statements import ForAll, Relation, Statement
from symbound.kernel.terms import subterms
from symbound.search.request import Hints
from symbound.syntax.parser import parse_assumptions, parse_claim


class Lemma(NamedTuple):
    claim: str
    assumptions: str = ""
    steps: str = ""  # hints for its proof
    name: str = ""  # by which a technique asks for it

    @property
    def statement(self) -> Statement:
        return Statement(parse_claim(self.claim, INTEGERS), _relations(self.assumptions))

    @property
    def hints(self) -> Hints:
        return Hints(steps=_relations(self.steps))


def _relations(text: str) -> tuple[Relation, ...]:
    return parse_assumptions(text, INTEGERS) if text else ()


STORE = Path(__file__).with_name("lemmas.jsonl")
INTEGERS = ("n", "d", "j")
_KL = "p*log(p/q) + (1 - p)*log((1 - p)/(1 - q))"
LEMMAS = (
    Lemma("log(x) <= x - 1", "x > 0", name="log above"),
    Lemma("log(x) >= 1 - 1/x", "x > 0", name="log below"),
    Lemma("exp(x) >= 1 + x", name="exp below"),
    Lemma("exp(x) <= 1/(1 - x)", "x < 1"),
    Lemma("sqrt(x + y) <= sqrt(x) + sqrt(y)", "x >= 0, y >= 0"),
    Lemma("log(x) <= 2*sqrt(x) - 2", "x > 0"),
    Lemma("log(x) >= 2*(x - 1)/(x + 1)", "x >= 1"),
    Lemma("log(x) <= 2*(x - 1)/(x + 1)", "0 < x <= 1"),
    Lemma("log(x) <= (x - 1/x)/2", "x >= 1"),
    Lemma("log(x) >= (x - 1/x)/2", "0 < x <= 1"),
    Lemma("exp(x) >= 1 + x + x**2/2", "x >= 0"),
    Lemma("exp(x) <= 1 + x + x**2/2", "x <= 0"),
    Lemma("exp(x) <= 1 + x + x**2", "x <= 1"),
    Lemma("exp(x) <= 1 + (exp(1) - 1)*x", "0 <= x <= 1"),
    Lemma("sqrt(x) <= (x + 1)/2", "x >= 0"),
    Lemma(
        "Sum(binomial(n, k), (k, 0, d)) <= (exp(1)*n/d)**d",
        "1 <= d <= n",
        "Sum(binomial(n, k)*(d/n)**k, (k, 0, d)) <= (1 + d/n)**n,"
        "(d/n)**d*Sum(binomial(n, k), (k, 0, d)) <= Sum(binomial(n, k)*(d/n)**k, (k, 0, d)),"
        "(1 + d/n)**n <= exp(d), (d/n)**d*Sum(binomial(n, k), (k, 0, d)) <= exp(d)",
    ),
    Lemma("Sum(binomial(n, k)*x**k, (k, 0, d)) <= (1 + x)**n", "0 <= d <= n, x > 0"),
    Lemma(
        "binomial(n, d)*x**d <= (1 + x)**n",
        "0 <= d <= n, x > 0",
        "binomial(n, d)*x**d <= Sum(binomial(n, k)*x**k, (k, 0, d))",
    ),
    Lemma("binomial(n, d) <= 2**n", "0 <= d <= n"),
    Lemma(
        "binomial(n, d) <= (exp(1)*n/d)**d",
        "1 <= d <= n",
        "Sum(binomial(n, k), (k, 0, d)) <= (exp(1)*n/d)**d,"
        "binomial(n, d) <= Sum(binomial(n, k), (k, 0, d))",
    ),
    Lemma("binomial(n, d) <= n**d/factorial(d)", "0 <= d <= n, n >= 1"),
    Lemma("binomial(n - d + j, j) >= (n/d)**j", "0 <= j <= d, 1 <= d <= n"),
    Lemma("binomial(n, d) >= (n/d)**d", "1 <= d <= n"),
    Lemma("binomial(n, d) <= n*(n + 1)**(d - 1)", "1 <= d <= n", "binomial(n, d) <= n**d"),
    Lemma(
        "binomial(n, d) <= (n + 1)**d - (n + 1)**(d - 1)",
        "1 <= d <= n",
        "binomial(n, d) <= n*(n + 1)**(d - 1)",
    ),
    Lemma(
        "Sum(binomial(n, k), (k, 0, d)) <= (n + 1)**d",
        "0 <= d <= n",
        "Sum(binomial(n, k), (k, 1, d)) <= (n + 1)**d - 1",
    ),
    Lemma(f"{_KL} >= 2*(p - q)**2", "0 < p < 1, 0 < q < 1"),
    Lemma(f"{_KL} >= (p - q)**2/(2*q)", "0 < p <= q, q < 1"),
    Lemma(f"{_KL} >= (p - q)**2/(2*p)", "0 < q <= p, p < 1"),
    Lemma("sin(x)**2 + cos(x)**2 == 1", name="Pythagoras"),
    Lemma("sin(y) == sin(x)*cos(y - x) + cos(x)*sin(y - x)", name="sin of a sum"),
    Lemma("cos(y) == cos(x)*cos(y - x) - sin(x)*sin(y - x)", name="cos of a sum"),
    Lemma("sin(x) <= x", "x >= 0"),
    Lemma("sin(x) >= x", "x <= 0"),
    Lemma("cos(x) >= 1 - x**2/2"),
    Lemma("sin(x) >= x - x**3/6", "x >= 0"),
    Lemma("cos(x) <= 1 - x**2/2 + x**4/24"),
    Lemma("sin(x) >= 2*x/pi", "0 <= x <= pi/2"),
    Lemma("atan(x) < pi/2"),
    Lemma("atan(x) > -pi/2"),
    Lemma("atan(x) <= x", "x >= 0"),
    Lemma("asin(x) <= pi/2", "-1 <= x <= 1"),
    Lemma("asin(x) >= -pi/2", "-1 <= x <= 1"),
    Lemma("erfc(x) <= exp(-x**2)", "x >= 0"),
    Lemma("erfc(x) < exp(-x**2)/(x*sqrt(pi))", "x > 0"),
    Lemma("erfc(x) > 2*x*exp(-x**2)/((1 + 2*x**2)*sqrt(pi))", "x >= 0"),
    Lemma("trigamma(x) > 1/x + 1/(2*x**2)", "x > 0"),
    Lemma("trigamma(x) < 1/x + 1/(2*x**2) + 1/(6*x**3)", "x > 0"),
    Lemma("trigamma(x) < 1/x + 1/x**2", "x > 0"),
    Lemma("digamma(x) < log(x) - 1/(2*x)", "x > 0"),
    Lemma("digamma(x) > log(x) - 1/x", "x > 0"),
    Lemma("digamma(x) > log(x) - 1/(2*x) - 1/(12*x**2)", "x > 0"),
    Lemma("Gamma(x) > sqrt(2*pi)*x**(x - 1/2)*exp(-x)", "x > 0"),
    Lemma("Gamma(x) < sqrt(2*pi)*x**(x - 1/2)*exp(-x + 1/(12*x))", "x > 0"),
)

_NAMED = {lemma.name: position for position, lemma in enumerate(LEMMAS) if lemma.name}


@cache
def general_facts() -> tuple[ForAll, ...]:
    statements = [lemma.statement for lemma in LEMMAS]
    return tuple(ForAll(each.variables, each.assumptions, each.claims[0]) for each in statements)


def position_of(context: Context, name: str) -> int | None:
    """Among the general facts of the context, which may lack it."""
    wanted = general_facts()[_NAMED[name]]
    return next((n for n, each in enumerate(context.general) if each is wanted), None)


def candidates(general: Sequence[ForAll], kinds: Collection[str]) -> list[tuple[int, ForAll]]:
    """The general facts, but for those of the library that need a function of another kind."""
    needs = _functions_needed()
    facts = enumerate(general)
    return [
        (n, each) for n, each in facts if all(kind in kinds for kind in needs.get(id(each), ()))
    ]


@cache
def _functions_needed() -> dict[int, set[str]]:
    def needed(fact: ForAll) -> set[str]:
        found = {each.op for each in subterms(fact.conclusion.left, fact.conclusion.right)}
        return found & {"Sum", *PRIMITIVES}

    return {id(each): needed(each) for each in general_facts()}


def is_from_library(fact: ForAll) -> bool:
    return fact in _library()


@cache
def _library() -> frozenset[ForAll]:
    return frozenset(general_facts())


@cache
def stored_certificate(position: int) -> Certificate:
    return Certificate.from_json(json.loads(STORE.read_bytes().splitlines()[position]))
