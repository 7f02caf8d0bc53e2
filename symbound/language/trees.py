"""Immutable typed trees. Two are equal if they differ at most in the names of bound variables."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import wraps
from itertools import chain, count
from typing import Any, TypeVar

from symbound.language.operators import BINDERS, OPERATORS
from symbound.language.types import INTEGER, OBJECT, REAL, Type

T = TypeVar("T")
HOLE = "#"  # in the name of a sequence or of unknown notation, the place of an argument


class Expr:
    __slots__ = (
        "_hash",
        "_key",
        "_known",
        "_names",
        "_shape",
        "args",
        "depth",
        "free",
        "op",
        "type",
    )
    op: str
    args: tuple[Expr, ...]
    type: Type
    free: frozenset[Variable]
    depth: int
    _key: tuple[Any, ...]
    _hash: int
    _shape: int  # a hash that leaves out the names of variables
    _names: frozenset[str] | None
    _known: dict[object, Any] | None  # what `remembered` functions have found of it

    def _identify(self, *key: object) -> None:
        self._key, self._hash = key, hash(key)
        self._shape = hash((self.op, *[each._shape for each in self.args]))
        self._names = self._known = None

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Expr) or self._hash != other._hash or self._key != other._key:
            return False
        self._key = other._key  # so that the next comparison need not descend
        return True

    def __repr__(self) -> str:
        return f"{self.op}({', '.join(map(repr, self.args))})"

    @property
    def names(self) -> frozenset[str]:
        if self._names is None:
            self._names = frozenset([each.name for each in self.free])
        return self._names


def remembered(find: Callable[[Expr], T]) -> Callable[[Expr], T]:
    """The answer is kept with the tree, and so must not be changed."""

    @wraps(find)
    def recalled(expr: Expr) -> T:
        if expr._known is None:
            expr._known = {}
        if find not in expr._known:
            expr._known[find] = find(expr)
        answer: T = expr._known[find]
        return answer

    return recalled


class Variable(Expr):
    """Its name is how the author wrote it: `\\hat{L}`, or `x_{#}` for the sequence of the `x_t`."""

    __slots__ = ("name",)
    __match_args__ = ("name", "type")

    def __init__(self, name: str, type: Type = REAL) -> None:
        self.op, self.args, self.depth, self.name, self.type = "variable", (), 1, name, type
        self._identify(name, type)
        self.free = frozenset({self})

    def __reduce__(self) -> tuple[Any, ...]:
        return Variable, (self.name, self.type)

    def __repr__(self) -> str:
        return self.name


class Literal(Expr):
    __slots__ = ("value",)
    __match_args__ = ("value",)

    def __init__(self, value: int | Fraction) -> None:
        self.op, self.args, self.depth, self.free = "number", (), 1, frozenset()
        self.value = Fraction(value)
        self.type = INTEGER if self.value.denominator == 1 else REAL
        self._identify(*self.value.as_integer_ratio())

    def __reduce__(self) -> tuple[Any, ...]:
        return Literal, (self.value,)

    def __repr__(self) -> str:
        return str(self.value)


class Label(Expr):
    """A word or a sign that picks a variant of an operator, as the F of a Frobenius norm does."""

    __slots__ = ("text",)
    __match_args__ = ("text",)

    def __init__(self, text: str) -> None:
        self.op, self.args, self.depth, self.free = "label", (), 1, frozenset()
        self.text, self.type = text, OBJECT
        self._identify(text)

    def __reduce__(self) -> tuple[Any, ...]:
        return Label, (self.text,)

    def __repr__(self) -> str:
        return self.text


_NO_VARIABLES: frozenset[Variable] = frozenset()


class Apply(Expr):
    __slots__ = ()
    __match_args__ = ("op", "args")

    def __init__(self, op: str, *args: Expr) -> None:
        operator = OPERATORS[op]
        self.op, self.args = op, args
        depth, free, is_random = 0, _NO_VARIABLES, False
        for each in args:
            depth = each.depth if each.depth > depth else depth
            free = free | each.free if free and each.free else free or each.free
            is_random |= each.type.is_random
        self.depth, self.free = depth + 1, free
        result = operator.type_of([each.type for each in args])
        is_random |= result.is_random
        # With a condition or a subscript, an average may leave some of the randomness.
        is_total = operator.averages and len(args) == 1 + (op == "Cov") and args[0].op != "given"
        self.type = result.random(is_random and not is_total)
        self._identify(op, *args)

    def __reduce__(self) -> tuple[Any, ...]:
        return Apply, (self.op, *self.args)


class Bind(Expr):
    """The variable is bound in the body, and not in the domain. `args` are those two."""

    __slots__ = ("body", "domain", "variable")
    __match_args__ = ("op", "variable", "domain", "body")

    def __init__(self, op: str, variable: Variable, domain: Expr, body: Expr) -> None:
        self.op, self.variable, self.domain, self.body = op, variable, domain, body
        self.args = (domain, body)
        self.depth = 1 + max(domain.depth, body.depth)
        inside = body.free - {variable}
        self.free = domain.free | inside
        result = BINDERS[op].type_of([variable.type, body.type])
        self.type = result.random(body.type.is_random or domain.type.is_random)
        self._identify(op, variable.type, domain, body._shape, inside)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Bind) or not super().__eq__(other):
            return False
        is_alike = self.variable == other.variable
        return self.body == (other.body if is_alike else other.at(self.variable))

    def at(self, value: Expr) -> Expr:
        return substitute(self.body, {self.variable: value})

    def __reduce__(self) -> tuple[Any, ...]:
        return Bind, (self.op, self.variable, self.domain, self.body)

    def __repr__(self) -> str:
        return f"{self.op}({self.variable!r} in {self.domain!r}: {self.body!r})"


ZERO, ONE = Literal(0), Literal(1)
INFINITY = Apply("oo")
MINUS_INFINITY = Apply("neg", INFINITY)
REALS, INTEGERS, EVERYTHING = Apply("reals"), Apply("integers"), Apply("everything")


def joined(op: str, parts: Sequence[Expr]) -> Expr:
    """A sum, a product or a conjunction of one part is that part."""
    return parts[0] if len(parts) == 1 else Apply(op, *parts)


def parts_of(op: str, expr: Expr) -> list[Expr]:
    """The summands, factors or conjuncts, however they are bracketed."""
    return [part for each in expr.args for part in parts_of(op, each)] if expr.op == op else [expr]


def subtrees(*exprs: Expr) -> Iterator[Expr]:
    """Each distinct subtree once, from left to right, parents first."""
    if len(exprs) == 1:
        return iter(_subtrees_of(exprs[0]) if exprs[0].args else exprs)
    return iter(dict.fromkeys(chain.from_iterable(map(subtrees, exprs))))


@remembered
def _subtrees_of(root: Expr) -> tuple[Expr, ...]:
    seen: dict[Expr, None] = {}
    pending = [root]
    while pending:
        if (expr := pending.pop()) not in seen:
            seen[expr] = None
            pending += expr.args[::-1]
    return tuple(seen)


@remembered
def bound_names(expr: Expr) -> tuple[str, ...]:
    """What equality overlooks: with these in a key, it stands for one tree as written."""
    inside = [name for each in expr.args if each.args for name in bound_names(each)]
    return (expr.variable.name, *inside) if isinstance(expr, Bind) else tuple(inside)


def with_args(expr: Expr, args: Sequence[Expr]) -> Expr:
    if all(new is old for new, old in zip(args, expr.args, strict=True)):
        return expr
    if isinstance(expr, Bind):
        return Bind(expr.op, expr.variable, *args)
    return Apply(expr.op, *args)


def rewritten(expr: Expr, rule: Callable[[Expr], Expr]) -> Expr:
    """Apply the rule to each subtree, children first. It must bring in no new variable."""
    return rule(with_args(expr, [rewritten(each, rule) for each in expr.args]))


def fresh(like: Variable, taken: frozenset[str]) -> Variable:
    primed = (like.name + "'" * n for n in count())
    return Variable(next(name for name in primed if name not in taken), like.type)


def substitute(expr: Expr, values: Mapping[Variable, Expr]) -> Expr:
    """Replace free variables, all at once, renaming any bound one that would capture another."""
    if expr.free.isdisjoint(values):
        return expr
    if isinstance(expr, Variable):
        return values[expr]
    if not isinstance(expr, Bind):
        return Apply(expr.op, *(substitute(each, values) for each in expr.args))
    variable = expr.variable
    inner = {old: new for old, new in values.items() if old in expr.body.free and old != variable}
    arriving = frozenset().union(*(each.names for each in inner.values()))
    if variable.name in arriving:
        inner[expr.variable] = variable = fresh(variable, arriving | expr.body.names)
    return Bind(expr.op, variable, substitute(expr.domain, values), substitute(expr.body, inner))


def head_of(expr: Expr) -> Variable | None:
    """The symbol that a name is made from: `x` in `x`, `x_t` and `x_t(u)`."""
    while expr.op in ("call", "member", "divergence"):
        expr = expr.args[0]
    return expr if isinstance(expr, Variable) else None


def symbols_in(expr: Expr) -> set[Expr]:
    """The free variables, with `x_t` as one symbol unless its index is bound."""
    if isinstance(expr, Variable):
        return {expr}
    if isinstance(expr, Bind):
        inside = symbols_in(expr.body)
        varying = {each for each in inside if expr.variable in each.free}
        families = {free for each in varying for free in each.free if free != expr.variable}
        return symbols_in(expr.domain) | (inside - varying) | families
    if expr.op == "member":
        return {expr}
    return set().union(*map(symbols_in, expr.args[expr.op == "notation" and len(expr.args) > 1 :]))
