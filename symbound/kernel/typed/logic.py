"""What a formula says outright."""

from __future__ import annotations

from symbound.kernel.statements import OPPOSITE
from symbound.kernel.typed.meanings import meaning
from symbound.kernel.typed.quantities import has_one_value, keeps_its_meaning
from symbound.language.operators import INTERVALS
from symbound.language.trees import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Label,
    Literal,
    Variable,
    fresh,
)
from symbound.language.types import INTEGER, VECTOR, Kind

_WHOLE_SPACES = ("everything", "reals", "integers", "vectors", "matrices")
ON_CONVEX_SETS = ("convex on", "concave on", "strongly convex on")


def consequences(formula: Expr) -> list[Expr]:
    """Formulas that follow from this one, none of them a conjunction."""
    if (plain := meaning(formula)) is not None:
        return [formula, *consequences(plain)]
    match formula:
        case Apply("and", parts):
            return [each for part in parts for each in consequences(part)]
        case Apply("!=", (array, other)) if array.type.is_array and other in (ZERO, Apply("zeros")):
            return [formula, Apply(">", Apply("norm", array), ZERO)]
        case Apply("is", (Label("minimiser over" | "maximiser over"), best, _, among)):
            return [formula, *consequences(Apply("in", best, among))]
        case Apply("==" | "in", (best, Bind("argmin" | "argmax") as choice)) if (
            choice.domain.op == "variable" and best.type.kind is choice.variable.type.kind
        ):
            return [formula, *consequences(_as_optimum(best, choice))]
        case Apply("is", (Label(name), *_, among)) if name in ON_CONVEX_SETS:
            return [formula, Apply("is", Label("convex set"), among)]
        case Apply("is", (Label("smooth"), function, _)):
            return [formula, Apply("is", Label("differentiable"), function)]
        case Apply("<=", (low, Bind("inf" | "min") as least)) | Apply(
            ">=", (Bind("inf" | "min") as least, low)
        ) if not has_one_value(least) and least.variable not in low.free:
            each_value = Apply("<=", low, least.body)  # even if the infimum is not finite
            return [formula, Bind("forall", least.variable, least.domain, each_value)]
        case Apply("prec", sides):
            return [formula, Apply("preceq", *sides)]
        case Bind("forall", variable, domain, body):
            return [Bind("forall", variable, domain, each) for each in consequences(body)]
        case Apply("implies", (condition, conclusion)):
            return [Apply("implies", condition, each) for each in consequences(conclusion)]
        case Apply("not", (Apply(op, (left, right)),)) if op in OPPOSITE and _are_numbers(
            left, right
        ):
            return [Apply(OPPOSITE[op], left, right)]
        case Apply("subset", (part, whole)) if (
            part.type.kind is whole.type.kind is Kind.PROPOSITION
        ):
            return [formula, *requirements(formula)]
        case Apply("in", (member, Bind("filter", _, domain, _) as described)):
            if not keeps_its_meaning(described, member):
                return [formula]
            own = [] if domain.op in ("unstated", "everything") else [Apply("in", member, domain)]
            return [c for each in (*own, described.at(member)) for c in consequences(each)]
        case Apply("subset", (part, Apply("vectors") as space)) if part.type.kind is Kind.SET:
            point = fresh(Variable("x", VECTOR), formula.names)
            return [formula, Bind("forall", point, part, Apply("in", point, space))]
        case Apply("in", (point, Apply("pow", (side, size)))) if point.type.kind is Kind.VECTOR:
            if not side.type.value or not side.type.value.is_number or size.type != INTEGER:
                return [formula]
            index = fresh(Variable("i", INTEGER), formula.names)
            inside = Apply("in", Apply("entry", point, index), side)
            everywhere = Bind("forall", index, Apply("range", ONE, size), inside)
            shape = Apply("in", point, Apply("vectors", size)), Apply("<=", ONE, size)
            return [formula, *shape, *consequences(everywhere)]
        case Apply("in", (member, Apply("set", (Literal(one), Literal(other))))) if (
            member.type.is_number
        ):
            low, high = map(Literal, sorted((one, other)))
            return [formula, Apply(">=", member, low), Apply("<=", member, high)]
        case Apply("in", (member, domain)) if (ends := _ends(member, domain)) is not None:
            is_all = domain.op != "range" or member.type.kind is Kind.INTEGER
            return ends if is_all else [formula, *ends]
    return [formula]


def _as_optimum(best: Expr, choice: Bind) -> Expr:
    match choice.body:
        case Apply("call", (function, point)) if point == choice.variable:
            if point not in function.free and function.op in ("variable", "member"):
                name = "minimiser over" if choice.op == "argmin" else "maximiser over"
                return Apply("is", Label(name), best, function, choice.domain)
    return Apply("in", best, choice.domain)


def requirements(formula: Expr) -> list[Expr]:
    """Formulas from which this one follows."""
    if (plain := meaning(formula)) is not None:
        return requirements(plain)
    match formula:
        case Apply("subset", (part, whole)) if (
            part.type.kind is whole.type.kind is Kind.PROPOSITION
        ):
            return [Apply("<=", Apply("indicator", part), Apply("indicator", whole))]
        case Apply("and" | "either", parts):
            return [each for part in parts for each in requirements(part)]
        case Apply("in", (member, Bind("filter", letter, domain, _) as described)):
            is_whole = letter.type.kind is not Kind.INTEGER or member.type.kind is Kind.INTEGER
            if not is_whole or not keeps_its_meaning(described, member):
                return [formula]
            return [*membership(member, domain), *requirements(described.at(member))]
        case Apply("in", (member, domain)) if (ends := _ends(member, domain)) is not None:
            if domain.op != "range" or member.type.kind is Kind.INTEGER:
                # Equal to itself, it has a value.
                return ends or [Apply("==", member, member)]
    return consequences(formula) if formula.op == "not" else [formula]


def membership(member: Expr, domain: Expr) -> list[Expr]:
    """What it takes for a value of the right type to lie in the domain of a quantifier."""
    if domain.op in _WHOLE_SPACES and (domain.op != "integers" or member.type.kind is Kind.INTEGER):
        return []
    if domain.op == "unstated" and member.type.is_array:
        return []
    return requirements(Apply("in", member, domain))


def is_declaration(formula: Expr) -> bool:
    """Whether it says no more than the type of something."""
    while formula.op == "forall":
        formula = formula.args[1]
    return formula.op == "in" and formula.args[1].op in _WHOLE_SPACES


def _are_numbers(*exprs: Expr) -> bool:
    return all(each.type.is_number for each in exprs)


def _ends(member: Expr, domain: Expr) -> list[Expr] | None:
    if domain.op not in (*INTERVALS, "range") or not _are_numbers(member, *domain.args):
        return None
    low, high = domain.args
    found: list[Expr] = []
    if low != MINUS_INFINITY:
        found.append(Apply(">" if domain.op[0] == "(" else ">=", member, low))
    if high != INFINITY:
        found.append(Apply("<" if domain.op[-1] == ")" else "<=", member, high))
    return found
