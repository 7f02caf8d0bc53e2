"""Typed trees as bracketed text, with a fixed type for each symbol, so that no inference is tested.

`(Sum i (range 1 n) (a i))` is a sum. A sequence or a function at the head is applied. `'convex` is
a label, in which `_` stands for a space.
"""

import re
from fractions import Fraction

from symbound.language.operators import BINDERS, OPERATORS
from symbound.language.trees import Apply, Bind, Expr, Label, Literal, Variable
from symbound.language.types import (
    EVENT,
    INTEGER,
    MATRIX,
    OBJECT,
    REAL,
    VECTOR,
    Kind,
    function_to,
    sequence_of,
    set_of,
)

_TYPES = {
    "i j k m n d": INTEGER,
    "c r s t L": REAL,
    "x y z g": VECTOR,
    "A B": MATRIX,
    "X Y Z": REAL.random(),
    "N": INTEGER.random(),
    "U V": VECTOR.random(),
    "M": MATRIX.random(),
    "G": EVENT,
    "O": OBJECT.random(),
    "f h": function_to(REAL),
    "S": set_of(INTEGER),
    "C": set_of(VECTOR),
}
_FAMILIES = {"a b": REAL, "v": VECTOR, "Q": MATRIX, "W": REAL.random(), "H": EVENT}
SYMBOLS = {name: Variable(name, type_) for names, type_ in _TYPES.items() for name in names.split()}
SYMBOLS |= {
    name: Variable(f"{name}_{{#}}", sequence_of(type_).random(type_.is_random))
    for names, type_ in _FAMILIES.items()
    for name in names.split()
}
SYMBOLS["X0"] = Variable("X", REAL)  # the name of X, with another type
SYMBOLS |= {name: Variable(name) for name in ("TV", "KL")}
_SIGNS = {"+": "add", "*": "mul", "/": "div", "^": "pow", "T": "transpose"}


def trees(text: str) -> tuple[Expr, ...]:
    stack: list[list] = [[]]
    for token in re.findall(r"\(\)|[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        elif token == ")":
            head, *parts = stack.pop()
            stack[-1].append(_node(head, [*map(_leaf, parts)]))
        else:
            stack[-1].append(token)
    (parts,) = stack
    return tuple(map(_leaf, parts))


def tree(text: str) -> Expr:
    (found,) = trees(text)
    return found


def _leaf(token: str | Expr) -> Expr:
    if isinstance(token, Expr):
        return token
    if token.startswith("'"):
        return Label(token[1:].replace("_", " "))
    if token in SYMBOLS:
        return SYMBOLS[token]
    return Apply(token) if token in OPERATORS else Literal(Fraction(token))


def _node(head: str, parts: list) -> Expr:
    if head in SYMBOLS:
        op = "member" if SYMBOLS[head].type.kind is Kind.SEQUENCE else "call"
        return Apply(op, SYMBOLS[head], *parts)
    if head == "-":
        negative = Apply("neg", parts[-1])
        return negative if len(parts) == 1 else Apply("add", parts[0], negative)
    return Bind(head, *parts) if head in BINDERS else Apply(_SIGNS.get(head, head), *parts)
