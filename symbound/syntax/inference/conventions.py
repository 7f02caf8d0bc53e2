"""What goes without saying, given the types: `I` is the identity, and a bare sum has a range."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence

from symbound.language.matching import shifted
from symbound.language.trees import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Expr,
    Variable,
    head_of,
    remembered,
    rewritten,
)
from symbound.language.types import INTEGER, MATRIX, VECTOR, Kind
from symbound.syntax.inference.slots import names_in, nodes_of

_IDENTITIES = ("I", "\\mathbf{I}", "\\mathbb{I}", "\\mathrm{I}", "\\mathrm{Id}", "\\mathrm{id}")
_DIMENSIONS = frozenset("dkmnpN")
_RUNNING = frozenset("ijkst")
_VECTORS = {"\\mathbf{1}": "ones", "\\mathbb{1}": "ones", "\\mathbf{0}": "zeros"}
_VECTORS |= {"\\vec{1}": "ones", "\\vec{\\mathbf{1}}": "ones", "\\vec{0}": "zeros"}
_BASES = ("e_{#}", "\\mathbf{e}_{#}")
_FUNCTIONS = {
    ("\\lambda_{\\max}", Kind.MATRIX): "lambda_max",
    ("\\lambda_{\\min}", Kind.MATRIX): "lambda_min",
    ("\\mathrm{diag}", Kind.VECTOR): "diag",
    ("\\mathrm{Diag}", Kind.VECTOR): "diag",
    **{(f"\\mathrm{{{e}}}", k): "sign" for e in ("sign", "sgn") for k in (Kind.REAL, Kind.INTEGER)},
}
_NAMES = {*_IDENTITIES, *(f"{e}_{{#}}" for e in _IDENTITIES), *_VECTORS, *_BASES}
_NAMES |= {name for name, _ in _FUNCTIONS}


def with_conventions(formulas: Sequence[Expr], declared: Collection[str]) -> list[Expr]:
    nodes = nodes_of(*formulas)
    if (started := _with_starts(formulas, nodes)) is not formulas:
        formulas, nodes = started, nodes_of(*started)
    taken = _with_other_meanings(formulas, nodes) | {each for each in _BASES if each in declared}
    ranges = _usual_ranges(nodes)

    def usual(expr: Expr) -> Expr:
        if expr.op == "unstated":
            return ranges.get(expr, expr)
        if expr.op in ("==", "preceq", "prec") and any(e.type == MATRIX for e in expr.args):
            return Apply(expr.op, *(ZERO if each.op == "zeros" else each for each in expr.args))
        head = head_of(expr)
        if head is None or head.name in taken or head.type.is_random:
            return expr
        return _standard(expr, head.name) or expr

    return [rewritten(e, usual) if ranges or _has_usual_name(e) else e for e in formulas]


@remembered
def _has_usual_name(formula: Expr) -> bool:
    return any(e.op == "zeros" for e in nodes_of(formula)) or not _NAMES.isdisjoint(
        names_in(formula)
    )


def _with_starts(formulas: Sequence[Expr], nodes: Sequence[Expr]) -> Sequence[Expr]:
    """`j \\le k` starts where every range of its sequences does."""
    if not any(map(_upper_end, nodes)):
        return formulas
    starts: defaultdict[Expr, set[Expr]] = defaultdict(set)
    for binder in (e for e in nodes if isinstance(e, Bind) and e.domain.op == "range"):
        for family in _indexed_by(binder.variable, binder.body):
            starts[family].add(binder.domain.args[0])

    def started(expr: Expr) -> Expr:
        if not isinstance(expr, Bind) or (last := _upper_end(expr)) is None:
            return expr
        firsts = {e for each in _indexed_by(expr.variable, expr.body) for e in starts[each]}
        if firsts not in ({ZERO}, {ONE}):
            return expr
        return Bind(expr.op, expr.variable, Apply("range", firsts.pop(), last), expr.body)

    return [rewritten(each, started) for each in formulas]


def _upper_end(binder: Expr) -> Expr | None:
    """Of a range of which no more is written."""
    match binder:
        case Bind(
            _, _, Bind("filter", index, Apply("unstated"), Apply("<=" | "<" as op, (j, last)))
        ):
            if j == index and j.type == last.type == INTEGER and index not in last.free:
                return last if op == "<=" else shifted(last, -1)
    return None


def _standard(expr: Expr, name: str) -> Expr | None:
    if expr.op == "variable":
        if expr.type == MATRIX and name in _IDENTITIES:
            return Apply("identity")
        return Apply(_VECTORS[name]) if expr.type == VECTOR and name in _VECTORS else None
    if len(expr.args) != 2:
        return None
    argument = expr.args[1]
    if expr.op == "call":
        op = _FUNCTIONS.get((name, argument.type.kind))
        return Apply(op, argument) if op else None
    if expr.type == MATRIX and name.removesuffix("_{#}") in _IDENTITIES:
        is_size = argument.op != "add" and argument.names <= _DIMENSIONS
        return Apply("identity", argument) if is_size and argument.op != "mul" else None
    return Apply("basis", argument) if expr.type == VECTOR and name in _BASES else None


def _with_other_meanings(formulas: Sequence[Expr], nodes: Sequence[Expr]) -> set[str]:
    """Bound, defined, or used as no identity or basis vector would be."""
    found = {each.variable.name for each in nodes if isinstance(each, Bind)}
    subjects = [each.args[0] for each in nodes if each.op in ("pow", "norm", "distributed")]
    for premise in formulas[1:]:
        while premise.op in ("forall", "implies"):
            premise = premise.args[1]
        if premise.op == "==":
            subjects.append(premise.args[0])
    for each in subjects:
        if (head := head_of(each)) and (each.op != "call" or head.name.startswith("\\mathrm")):
            found.add(head.name)
    for each in nodes:
        if each.op == "member" and repr(each.args[0]) in _BASES and not _is_axis(each.args[1]):
            found.add(repr(each.args[0]))  # the errors e_0 and e_t
    return found


def _is_axis(index: Expr) -> bool:
    return repr(index) in ("i", "j")


def _usual_ranges(nodes: Sequence[Expr]) -> dict[Expr, Expr]:
    """A bare binder has the range that all others have on its sequences, if that is one range."""
    binders = [each for each in nodes if isinstance(each, Bind) and each.op != "filter"]
    bare = [each for each in binders if _base(each.domain).op == "unstated"]
    if not bare:
        return {}
    bound = {each.variable for each in binders}
    stated: defaultdict[Expr, set[Expr]] = defaultdict(set)
    complete: set[Expr] = set()
    for binder in binders:
        if _base(binder.domain).op not in ("unstated", "everything", "integers"):
            for family in _indexed_by(binder.variable, binder.body):
                stated[family].add(binder.domain)
                if binder.op == "list" or _is_complete(binder.domain):
                    complete.add(binder.domain)
    candidates: defaultdict[Expr, set[Expr]] = defaultdict(set)
    for binder in bare:
        for family in _indexed_by(binder.variable, binder.body):
            candidates[_base(binder.domain)] |= stated[family]
        if binder.variable.type.kind is not Kind.INTEGER:
            candidates[_base(binder.domain)].add(binder.domain)
    single = {bare: next(iter(found)) for bare, found in candidates.items() if len(found) == 1}
    return {e: own for e, own in single.items() if own in complete and not own.free & bound}


def _is_complete(domain: Expr) -> bool:
    """Unlike the range of a partial sum or of a tail."""
    if domain.op != "range":
        return False
    first, last = domain.args
    return first in (ZERO, ONE) and isinstance(last, Variable) and last.name not in _RUNNING


def _base(domain: Expr) -> Expr:
    return domain.args[0] if domain.op == "filter" else domain


def _indexed_by(index: Variable, body: Expr) -> set[Expr]:
    members = (each for each in nodes_of(body) if each.op in ("member", "entry"))
    return {each.args[0] for each in members if each.args[1:] == (index,)}
