"""Short ways to name things in running text, spelled out."""

from __future__ import annotations

import re

from symbound.elaborate.declaring import is_name, is_relation
from symbound.language.trees import (
    HOLE,
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Label,
    Literal,
    Variable,
    head_of,
    joined,
    parts_of,
    subtrees,
)
from symbound.syntax.inference.slots import letter_of

_NOUN = (
    r"(?:the (?:[a-z-]+ ){0,1}(?:quantity|ratio|sum|product|number|value|constant|difference) )?"
)
_PATTERNS = [
    rf"let §(\d+)( (?:be|denote|stand for|equal|be equal to) {_NOUN}§(\d+))",
    rf"(?:write|use) §(\d+)( (?:for|to denote) {_NOUN}§(\d+))",
    rf"denote by §(\d+)( {_NOUN}§(\d+))",
    rf"(?:define|choose|set|take|pick) §(\d+)( (?:to be|as|to|equal to) {_NOUN}§(\d+))",
    rf"where §(\d+)( (?:denotes|stands for|is short for) {_NOUN}§(\d+))",
]
_NAMING = [re.compile(rf"\b{each}(?=\s*(?:[,;]|$|and\b|where\b|with\b))") for each in _PATTERNS]
_MEASURES = {
    **dict.fromkeys(("mean", "expectation"), "E"),
    "variance": "Var",
    "euclidean norm": "norm",
    "absolute value": "Abs",
    "gradient": "gradient",
}
_MEASURED = re.compile(
    rf"\bthe ({'|'.join(_MEASURES)}) of §(\d+)(?= (?:is|be) (?!an? |the |§\d+(?![\d-])|¶))"
)
_BEFORE_RANDOM_VARIABLE = re.compile(r"§(\d+) (?=random (?:variable|vector)|r\.v\b)")

_SIMPLEX = ("\\Delta", f"\\Delta_{{{HOLE}}}")
_FROM_TO = re.compile(
    rf"\\\{{{HOLE}\\\}}_\{{{HOLE}(?:=|\\ge )(?P<first>[01])\}}(?:\^\{{(?P<last>{HOLE}|\\infty)\}})?"
)
_BOLD_SMALL = re.compile(r"\\(?:mathbf|boldsymbol|vec)\{\\?[a-z]")
_SIZES = frozenset("dkmnKN")


def spelled_out(tree: Expr) -> Expr:
    """Lists, pairs and the simplex, as papers write them when they introduce a symbol."""
    match tree:
        case Apply("entry", (member, Apply(">=", (Variable() as index, first)))):
            return _listed(member, index, first, INFINITY) or tree  # (a_t)_{t \ge 0}
        case Apply("entry", (member, Apply("in", (Variable() as index, Apply("range", ends))))):
            return _listed(member, index, *ends) or tree  # (a_t)_{t \in [T]}
        case Apply("notation", (Variable("#\\perp#"), one, other)) if _are_vectors(one, other):
            return Apply("==", Apply("inner", one, other), ZERO)
        case Apply("notation", (Variable(name), member, Variable() as index, *others)):
            ends = _ends_of_list(name, others)
            return (ends and _listed(member, index, *ends)) or tree
        case Apply("subset", (members, space)):
            match spelled_out(members):
                case Apply("tuple", (Bind("list", index, domain, body),)) if (
                    index not in space.free
                ):
                    return Bind("forall", index, domain, Apply("in", body, space))
        case Apply("in", (point, space)) if size := _size_of_simplex(space):
            is_probable = Apply("is", Label("probability vector"), point)
            return Apply("and", Apply("in", point, Apply("vectors", size)), is_probable)
        case Apply("and", parts) if any(_is_in_a_simplex(each) for each in parts):
            return joined("and", [e for each in parts for e in parts_of("and", spelled_out(each))])
    return tree


def _are_vectors(one: Expr, other: Expr) -> bool:
    """The same sign says of random variables that they are independent."""
    heads = [head_of(each) for each in (one, other)]
    has_ones = not {one, other}.isdisjoint((Apply("ones"), Variable("\\mathbf{1}")))
    return has_ones or all(each and _BOLD_SMALL.match(each.name) for each in heads)


def _ends_of_list(template: str, others: list[Expr]) -> tuple[Expr, ...]:
    """Of `\\{a_t\\}_{t=1}^T` and `\\{a_t\\}_{t \\ge 0}`."""
    found = _FROM_TO.fullmatch(template)
    if found is None or len(others) != (found["last"] == HOLE):
        return ()
    return Literal(int(found["first"])), others[0] if others else INFINITY


def _is_in_a_simplex(formula: Expr) -> bool:
    return formula.op == "in" and _size_of_simplex(formula.args[1]) is not None


def _size_of_simplex(space: Expr) -> Expr | None:
    """`\\Delta_n`, `\\Delta(n)`, `\\Delta([n])` and `\\Delta^{n-1}` have n coordinates."""
    match space:
        case Apply("either", (first, _)):
            return _size_of_simplex(first)
        case Apply("member" | "call", (Variable(name), Apply("range", (first, size)))):
            return size if name in _SIMPLEX and first == ONE else None
        case Apply("member" | "call", (Variable(name), Variable() as size)):
            return size if name in _SIMPLEX and size.name in _SIZES else None
        case Apply("pow", (Variable("\\Delta"), Apply("add", (size, Apply("neg", (one,)))))):
            return size if one == ONE else None
    return None


def _listed(member: Expr, index: Variable, first: Expr, last: Expr) -> Expr | None:
    if member.op != "member":
        return None
    return Apply("tuple", Bind("list", index, Apply("range", first, last), member))


def may_be_shape(name: Expr | None, predicate: Expr | None) -> bool:
    """As in "let $A$ be $m \\times n$"."""
    if not isinstance(name, Variable) or not letter_of(name.name)[:1].isupper():
        return False
    if predicate is None or predicate.op != "mul" or len(predicate.args) != 2:
        return False
    left, right = predicate.args
    return {repr(left), repr(right)} <= {*_SIZES, "p", "r"} or (left == right and not left.args)


def with_definitions_in_words(text: str, trees: dict[int, Expr | None]) -> str:
    """In "write $s$ for $a + b$", the tree of s becomes the equation, and the rest goes.

    Likewise in "the variance of $X$ is small", that of X becomes its variance.
    """

    def defined(found: re.Match[str]) -> str:
        name, meaning = trees[int(found[1])], trees[int(found[3])]
        if name is None or meaning is None or not is_name(name) or name in subtrees(meaning):
            return found[0]
        if is_relation(meaning) or meaning.op == "tuple" or may_be_shape(name, meaning):
            return found[0]
        trees[int(found[1])] = Apply("==", name, meaning)
        return found[0].removesuffix(found[2])

    def measured(found: re.Match[str]) -> str:
        subject = trees[int(found[2])]
        if subject is None or not is_name(subject):
            return found[0]
        trees[int(found[2])] = Apply(_MEASURES[found[1]], subject)
        return f"§{found[2]}"

    def distributed(found: re.Match[str]) -> str:
        law = trees[int(found[1])]
        return f"{found[0]}distributed " if law is not None and law.op == "call" else found[0]

    text = _BEFORE_RANDOM_VARIABLE.sub(distributed, text)
    for pattern in _NAMING:
        text = pattern.sub(defined, text)
    return _MEASURED.sub(measured, text)
