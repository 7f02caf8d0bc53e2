"""A tree as LaTeX, in the author's symbols. What is written here reads back as the same tree."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from symbound.language.operators import BINDERS, OPERATORS, Binding
from symbound.language.trees import HOLE, ONE, Apply, Bind, Expr, Label, Literal, Variable

# A command or a hole would run into what fills the next hole.
_BEFORE_A_HOLE = re.compile(rf"(?:\\[a-zA-Z]+|{HOLE})(?={HOLE})")
_PLACE = re.compile(r"#(\d?)")
_GREEK = re.compile(
    r"(?i)alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|rho|sigma|tau"
    r"|upsilon|phi|chi|psi|omega|ell"
)
# These put their first argument beside a sign, with no brackets of their own around it.
_BARE = {"neg": Binding.PREFIX, "plus_or_minus": Binding.PREFIX, "not": Binding.ATOM}
_BARE |= dict.fromkeys(
    ("pow", "factorial", "double_factorial", "transpose", "complement", "prime"), Binding.ATOM
)
_BARE |= dict.fromkeys(("gradient", "hessian", "derivative"), Binding.ATOM)


def latex(expr: Expr) -> str:
    return re.sub(r"(?<=[_^])\{([A-Za-z0-9])\}(?![A-Za-z0-9.])", r"\1", _written(expr))


def _binding(expr: Expr) -> Binding:
    match expr:
        case Literal(value):
            return Binding.SUM if value < 0 else Binding.ATOM
        case Bind(op):
            is_loose = op in ("forall", "exists", "function")
            is_closed = op in ("filter", "image", "list", "mean")
            return Binding.LOGIC if is_loose else Binding.ATOM if is_closed else Binding.PREFIX
        case Apply("either", (first, _)):
            return _binding(first)
        case Apply(op):
            return OPERATORS[op].binding
    return Binding.ATOM


def _operand(expr: Expr, least: int) -> str:
    return _written(expr) if _binding(expr) >= least else f"({_written(expr)})"


def _listed(exprs: Sequence[Expr]) -> str:
    written = ", ".join(map(_written, exprs))
    if any(each.op == "label" for each in exprs[1:-1]):  # the bar of P(y | x)
        written = written.replace(", |, ", " \\mid ").replace(", \\|, ", " \\| ")
    return written


def _filled(template: str, pieces: Sequence[str]) -> str:
    ahead = iter(pieces)
    return _PLACE.sub(
        lambda place: pieces[int(place[1]) - 1] if place[1] else next(ahead), template
    )


def _written(expr: Expr) -> str:
    match expr:
        case Variable(name):
            return _symbol(name)
        case Literal(value):
            return _number(value)
        case Label(text):
            return f"\\mathrm{{{text}}}" if text.isalpha() and len(text) > 1 else text
        case Bind():
            return _bound(expr)
        case Apply("member" | "notation", (Variable(template), *indices)):
            pieces = _BEFORE_A_HOLE.sub(r"\g<0> ", template).split(HOLE)
            filling = (*map(_written, indices), "")
            return "".join(a + b for a, b in zip(pieces, filling, strict=True))
        case Apply("call", (function, *arguments)):
            is_bare = function.op in ("gradient", "hessian", "prime")
            return f"{_operand(function, 0 if is_bare else Binding.ATOM)}({_listed(arguments)})"
        case Apply("entry" | "member" | "notation", (array, *indices)):
            base = _written(array) if isinstance(array, Variable) else f"({_written(array)})"
            return f"{base}_{{{_listed(indices)}}}"
        case Apply("either", (first, _)):
            return _written(first)
        case Apply("norm", (inside, Label(""))):
            return _written(Apply("norm", inside))
        case Apply("exp", (argument,)) if argument == ONE:
            return "e"
        case Apply("cases", args):
            rows = [args[n : n + 2] for n in range(0, len(args), 2)]
            return _table("cases", rows)
        case Apply("matrix", args):
            return _table("pmatrix", [each.args for each in args])
        case Apply("is", (Label(words), subject, *constants)):
            prefix = "".join(f"{_operand(each, Binding.ATOM)}\\text{{-}}" for each in constants)
            return f"{_written(subject)} \\text{{ is }} {prefix}\\text{{{words}}}"
        case Apply("related", (Label(sign), left, right)):
            return f"{_written(left)} {sign} {_written(right)}"
        case Apply("add", (first, *rest)):
            return _operand(first, Binding.SUM) + "".join(map(_summand, rest))
        case Apply("mul", factors):
            return _product(factors)
    return _applied(expr)


def _applied(expr: Expr) -> str:
    operator = OPERATORS[expr.op]
    if operator.infix:
        operands = (_operand(each, operator.binding + (expr.op != "given")) for each in expr.args)
        return f" {operator.infix} ".join(operands)
    pieces = [_written(each) for each in expr.args]
    if expr.op in _BARE:
        pieces[0] = _operand(expr.args[0], _BARE[expr.op])
        is_word = expr.args[0].op in ("log", "exp", "E", "Pr", "Var", "mean", "trace", "det")
        if operator.binding is Binding.POWER and (is_word or _has_superscript(expr.args[0])):
            pieces[0] = f"({pieces[0]})"
    for template in operator.templates:
        if template.count(HOLE) == len(pieces):
            return _filled(template, pieces)
    return operator.templates[0].replace(HOLE, ", ".join(pieces))


def _has_superscript(expr: Expr) -> bool:
    head = expr.args[0] if expr.op == "member" else expr
    return isinstance(head, Variable) and ("^" in head.name or "'" in head.name)


def _summand(expr: Expr) -> str:
    if expr.op in ("neg", "plus_or_minus"):
        sign = "-" if expr.op == "neg" else "\\pm"
        return f" {sign} {_operand(expr.args[0], Binding.PREFIX)}"
    return f" + {_operand(expr, Binding.PREFIX)}"


def _product(factors: Sequence[Expr]) -> str:
    text = ""
    for place, factor in enumerate(factors, 1):
        is_open = place == len(factors) and _binding(factor) is Binding.PREFIX
        piece = _written(factor) if is_open else _operand(factor, Binding.POWER)
        # A digit would join the number before it, and a bracket would make a call.
        needs_dot = piece[0].isdigit() or (piece[0] in "([" and not text[-1:].isdigit())
        needs_dot |= piece.startswith("\\frac") and text[-1:].isdigit()
        if text:
            text += " \\cdot " if needs_dot else " "
        text += piece
    return text


def _symbol(name: str) -> str:
    """A name from plain text, such as `eta_t`, is written as its author would."""
    stem, _, index = name.partition("_")
    if not name.isidentifier() or len(name) == 1:
        return name.replace(HOLE, "\\cdot")
    letter = stem if len(stem) == 1 else f"\\{stem}" if _GREEK.fullmatch(stem) else ""
    if letter and (not index or index.isalnum()):
        return f"{letter}_{{{index}}}" if index else letter
    return "\\mathrm{" + name.replace("_", "\\_") + "}"


def _number(value: Fraction) -> str:
    top, bottom = map(Decimal, value.as_integer_ratio())  # str() refuses a very long integer
    if bottom == 1:
        return f"{top:f}"
    if 10**12 % value.denominator == 0 and Fraction(top / bottom) == value:
        return f"{top / bottom:f}"
    return f"\\frac{{{top:f}}}{{{bottom:f}}}"


def _table(name: str, rows: Sequence[Sequence[Expr]]) -> str:
    lines = " \\\\ ".join(" & ".join(map(_written, row)) for row in rows)
    return f"\\begin{{{name}}} {lines} \\end{{{name}}}"


def _bound(expr: Bind) -> str:
    letter, domain, sign = _written(expr.variable), expr.domain, BINDERS[expr.op].templates[0]
    body = _written(expr.body)
    match expr.op, domain.op:
        case "list", "range":
            return (
                f"{_written(expr.at(domain.args[0]))}, \\dots, {_written(expr.at(domain.args[1]))}"
            )
        case "filter", _:
            return f"\\{{{_ranging(letter, domain)} : {body}\\}}"
        case "image" | "list", _:
            return f"\\{{{body} : {_ranging(letter, domain)}\\}}"
        case "function", _:
            return f"{letter} \\mapsto {body}"
        case "forall" | "exists", _:
            return f"{sign} {_ranging(letter, domain)}: {body}"
        case "mean", _:
            return f"{sign}_{{{letter} \\sim {_written(domain)}}}[{body}]"
    body = _operand(expr.body, Binding.PREFIX)
    if expr.op.startswith("lim"):
        return f"{sign}_{{{letter} \\to {_written(domain)}}} {body}"
    ends = [_written(each) for each in domain.args]
    if expr.op == "Integral":
        limits = "" if domain.op == "unstated" else f"_{{{_written(domain)}}}"
        if domain.op == "between":
            limits = f"_{{{ends[0]}}}^{{{ends[1]}}}"
        return f"{sign}{limits} {body} \\,d{letter}"
    if domain.op == "range" and expr.op in ("Sum", "Product", "Union", "Intersection"):
        return f"{sign}_{{{letter}={ends[0]}}}^{{{ends[1]}}} {body}"
    return f"{sign}_{{{_ranging(letter, domain)}}} {body}"


def _ranging(letter: str, domain: Expr) -> str:
    if domain.op in ("unstated", "everything"):
        return letter
    if isinstance(domain, Bind) and domain.op == "filter" and _written(domain.variable) == letter:
        return f"{_ranging(letter, domain.domain)} : {_written(domain.body)}"
    return f"{letter} \\in {_written(domain)}"
