"""Immutable expression trees, kept as written. Equal terms are the same object."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any
from unicodedata import normalize
from weakref import WeakValueDictionary

from symbound.kernel.errors import Malformed

UNARY = ("log", "exp", "sqrt", "Abs", "ceiling", "floor", "factorial", "cosh", "sinh", "tanh")
BINDERS = ("Sum", "Integral")  # arguments: body, index, lower limit, upper limit
# These bind their second argument too. Product has a Sum's arguments. Derivative has the body, its
# variable, the point and the order. Limit has the body, its variable, the end and the side: 1 from
# above, -1 from below, 0 both.
SCOPED = (*BINDERS, "Product", "Derivative", "Limit")
MAX_ORDER = 8
POLYGAMMAS = ("digamma", "trigamma", *(f"polygamma{order}" for order in range(2, 10)))
# See special.py. A variable may have such a name, as Gamma and Phi often do.
SPECIAL = (
    *("sin", "cos", "tan", "asin", "acos", "atan", "erf", "erfc", "Phi"),
    *("double_factorial", "Gamma", *POLYGAMMAS),
)

# The number of arguments of each operation; None is two or more.
ARITY: dict[str, int | None] = {
    **dict.fromkeys(("pi", "oo"), 0),
    **dict.fromkeys(("div", "pow", "binomial", "choose"), 2),
    **dict.fromkeys(("add", "mul", "Max", "Min")),
    **dict.fromkeys(("neg", *UNARY, *SPECIAL), 1),
    **dict.fromkeys(SCOPED, 4),
}
# A variable or an opaque function of such a name would be printed as something that it is not.
_OTHER_SPELLINGS = ("π", "abs", "max", "min", "ceil", "ln", "and")
RESERVED_NAMES = frozenset(
    {"e", "pi", "oo", "Max", "Min", "binomial", *UNARY, *BINDERS, *_OTHER_SPELLINGS}
)


class Term:
    """A node: `op` is a key of ARITY, or "number", "real", "integer" or "opaque".

    Build terms with the functions below. The arithmetic operators build nodes and simplify nothing.
    """

    __slots__ = ("__weakref__", "args", "depth", "free", "name", "op", "value")
    op: str
    args: tuple[Term, ...]
    name: str  # of a variable or an opaque function
    value: Fraction  # of a number
    free: frozenset[Term]
    depth: int

    @property
    def is_variable(self) -> bool:
        return self.op in ("real", "integer")

    def __add__(self, other: TermLike) -> Term:
        return call("add", self, other)

    def __sub__(self, other: TermLike) -> Term:
        return call("add", self, call("neg", other))

    def __mul__(self, other: TermLike) -> Term:
        return call("mul", self, other)

    def __truediv__(self, other: TermLike) -> Term:
        return call("div", self, other)

    def __pow__(self, other: TermLike) -> Term:
        return call("pow", self, other)

    def __neg__(self) -> Term:
        return call("neg", self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _node, (self.op, self.args, self.name, self.value)

    def __repr__(self) -> str:
        if self.op == "number":  # str() refuses an integer of more than 4,300 digits
            top, bottom = map(Decimal, self.value.as_integer_ratio())
            return f"{top}" if bottom == 1 else f"{top}/{bottom}"
        if self.is_variable:
            return self.name
        return f"{self.name or self.op}({', '.join(map(repr, self.args))})"


TermLike = Term | int | Fraction
_NODES: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


def _node(op: str, args: tuple[Term, ...], name: str = "", value: Fraction = Fraction()) -> Term:
    key = (op, args, name, value.numerator, value.denominator)
    if (term := _NODES.get(key)) is not None:
        return term
    term = Term()
    term.op, term.args, term.name, term.value = op, args, name, value
    term.depth = 1 + max((arg.depth for arg in args), default=0)
    if op in SCOPED:
        body, index, low, high = args
        term.free = (body.free - {index}) | low.free | high.free
    elif term.is_variable:
        term.free = frozenset({term})
    else:
        term.free = frozenset().union(*(arg.free for arg in args))
    return _NODES.setdefault(key, term)


@lru_cache(maxsize=1 << 10)
def number(value: int | Fraction) -> Term:
    return _node("number", (), value=Fraction(value))


def variable(name: str, *, integer: bool = False) -> Term:
    return _node("integer" if integer else "real", (), _checked_name(name))


def opaque(name: str, *args: TermLike) -> Term:
    """An unknown quantity or function: real, defined everywhere, and measurable."""
    return _node("opaque", tuple(map(as_term, args)), _checked_name(name))


def call(op: str, *arguments: TermLike) -> Term:
    args = tuple(map(as_term, arguments))
    if op not in ARITY:
        raise Malformed(f"unknown operation {op!r}")
    if len(args) < 2 if ARITY[op] is None else len(args) != ARITY[op]:
        raise Malformed(f"{op} takes {ARITY[op] or 'two or more'} arguments, not {len(args)}")
    if op in SCOPED:
        _check_scope(op, args[1], args[3])
    return _node(op, args)


def _check_scope(op: str, index: Term, last: Term) -> None:
    sort = "integer" if op in ("Sum", "Product") else "real"
    if index.op != sort and (op, index.op) != ("Limit", "integer"):
        raise Malformed(f"the index of {op} must be a variable that is {sort}")
    allowed = {"Derivative": range(MAX_ORDER + 1), "Limit": range(-1, 2)}.get(op)
    if allowed and (last.op != "number" or last.value not in allowed):
        raise Malformed(f"the last argument of {op} is an integer, {allowed[0]} to {allowed[-1]}")


def as_term(value: TermLike) -> Term:
    return value if isinstance(value, Term) else number(value)


def _checked_name(name: str) -> str:
    if not name.isidentifier() or normalize("NFKC", name) in RESERVED_NAMES:
        raise Malformed(f"{name!r} cannot name a variable or a function")
    return name


PI, INFINITY = call("pi"), call("oo")
MINUS_INFINITY = -INFINITY


def with_args(term: Term, args: tuple[Term, ...]) -> Term:
    return opaque(term.name, *args) if term.op == "opaque" else call(term.op, *args)


def replaced_outside(term: Term, old: Term, new: Term) -> Term:
    """With `new` for each `old` that is under no binder."""
    done = {old: new}

    def visit(node: Term) -> Term:
        if node not in done and node.args and node.op not in SCOPED:
            done[node] = with_args(node, tuple(map(visit, node.args)))
        return done.get(node, node)

    return visit(term)


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct subterm once, from left to right, parents first."""
    seen, pending = set(), list(reversed(terms))
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            yield term
            pending.extend(reversed(term.args))


def outside_binders(*terms: Term) -> Iterator[Term]:
    """The subterms that have a value wherever the terms do."""
    seen, pending = set(), list(terms)
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            yield term
            pending.extend(() if term.op in SCOPED else term.args)


def fresh(taken: frozenset[Term], *, integer: bool = False) -> Term:
    names = {term.name for term in taken}
    return variable(next(f"_{n}" for n in count(1) if f"_{n}" not in names), integer=integer)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace free variables, all at once, renaming any index that would capture one."""
    done: dict[Term, Term] = dict(values)

    def visit(node: Term) -> Term:
        if node.free.isdisjoint(values):
            return node
        if node not in done:
            done[node] = visit_binder(node) if node.op in SCOPED else visit_plain(node)
        return done[node]

    def visit_plain(node: Term) -> Term:
        return _node(node.op, tuple(map(visit, node.args)), node.name)

    def visit_binder(node: Term) -> Term:
        body, index, low, high = node.args
        inner = {old: new for old, new in values.items() if old in body.free and old is not index}
        arriving = frozenset().union(*(new.free for new in inner.values()))
        if index.name in {each.name for each in arriving}:
            inner[index] = fresh(arriving | body.free, integer=index.op == "integer")
        return call(
            node.op, substitute(body, inner), inner.get(index, index), *map(visit, (low, high))
        )

    return visit(term)
