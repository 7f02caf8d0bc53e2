"""Expectations, probabilities, variances and indicators."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from symbound.language.trees import HOLE, Apply, Bind, Expr, Label, Variable, joined, subtrees
from symbound.syntax.latex.cursor import Cursor, quoted
from symbound.syntax.latex.nodes import Node, Nodes, split
from symbound.syntax.latex.propositions import is_proposition
from symbound.syntax.latex.vocabulary import key_of
from symbound.tex.tokens import Unreadable

if TYPE_CHECKING:
    from symbound.syntax.latex.grammar import Grammar

# Unlike X and the X_i, such a letter is the vector of its members.
_OF_EVENTS = ("\\bigcup", "\\bigcap")
_SIGN_VECTORS = ("\\sigma", "\\epsilon", "\\varepsilon", "\\xi")
_FONTS = frozenset(("bb", "bf", "rm", "sf"))


def is_expectation(node: Node) -> bool:
    if node.kind != "symbol" or "cal" in node.marks:
        return False
    return node.text in ("Ex", "Exp") or (node.text == "E" and not _FONTS.isdisjoint(node.marks))


def probabilistic(grammar: Grammar, cursor: Cursor) -> Expr | None:
    """None unless the next node is one of these operators."""
    head, bracket = cursor.next, Cursor(cursor.nodes[cursor.place + 1 : cursor.place + 2], 0).next
    op = _operator(grammar, head, bracket)
    if op is None:
        return None
    cursor.pop()
    if op == "indicator":
        return _indicator(grammar, head, cursor)
    if not cursor.at_factor and cursor.next.sign != "-":
        if op == "Pr" or head.is_scripted or "bf" in head.marks:  # a measure or a matrix
            return grammar.raised(Variable(key_of(replace(head, sub=None, sup=None))), head)
        raise Unreadable(f"nothing follows {quoted([head])}", head.position)
    if not bracket.is_bracket:
        return _applied(grammar, op, head, _reach(grammar, cursor))
    start, inside = cursor.place, _conditional(grammar, cursor.pop())
    value = grammar.raised(_applied(grammar, op, head, inside), bracket)
    is_followed = bracket.text == "(" and cursor.at_factor and cursor.next.kind != "sign"
    is_followed &= not _operator(grammar, cursor.next, Cursor(cursor.rest[1:2], 0).next)
    is_lone = bracket.text == "[" and inside.op not in ("add", "neg")
    if op != "E" or inside.op == "given" or not (is_followed or (bracket.sup and not is_lone)):
        return value
    # E(X - m)^2 and E(a - b)(c - d) are most likely the means of all that follows.
    rest = _reach(grammar, cursor) if is_followed else None
    cursor.place = start
    whole = _applied(grammar, op, head, _reach(grammar, cursor) if rest else grammar.factor(cursor))
    return Apply("either", whole, Apply("mul", value, rest) if rest else value)


def _operator(grammar: Grammar, head: Node, bracket: Node) -> str | None:
    if head.sign == "\\Pr":
        return "Pr"
    is_event = bracket.is_bracket and is_proposition(bracket.parts[0])
    if head.kind == "number" and head.text == "1":
        return "indicator" if _event_below(head) or (is_event and bracket.text != "(") else None
    if head.kind != "symbol":
        return None
    if is_expectation(head):
        is_matrix = "bf" in head.marks and grammar.vocabulary.value_of(head) is not None
        return None if is_matrix else "E"
    if head.text == "E" and bracket.text == "[" and not head.marks:
        return "E"
    if head.text in ("Var", "var"):
        return "Var"
    if head.text in ("1", "I", "chi"):
        return "indicator" if _event_below(head) or _indicates(head, bracket) else None
    if not bracket.is_bracket:
        return None
    if head.text == "V" and ("bb" in head.marks or ("sf" in head.marks and bracket.text == "[")):
        return "Var"
    is_event = is_event or any(each.sign in _OF_EVENTS for each in bracket.parts[0][:1])
    if head.text == "P" and (is_event or _is_measure(grammar, head)):
        return "Pr"
    return "Pr" if head.text in ("Prob", "prob") else None


def _is_measure(grammar: Grammar, head: Node) -> bool:
    """A bold P may be a matrix."""
    if "bb" in head.marks:
        return True
    vocabulary = grammar.vocabulary
    is_variable = vocabulary.value_of(head) is not None or key_of(head) in vocabulary.far.alone
    return not _FONTS.isdisjoint(head.marks) and not is_variable


def _indicates(head: Node, bracket: Node) -> bool:
    """Unlike `I(X; Y = y)`, which is an information."""
    if head.sub or not bracket.is_bracket or not is_proposition(bracket.parts[0]):
        return False
    return all(each.sign not in (";", "|", "\\mid") for each in bracket.parts[0])


def _event_below(head: Node) -> Nodes | None:
    below = head.sub or ()
    inside = below[0].parts[0] if len(below) == 1 and below[0].is_bracket else below
    return inside if is_proposition(inside) else None


def _indicator(grammar: Grammar, head: Node, cursor: Cursor) -> Expr:
    below = _event_below(head)
    owner = replace(head, sub=None) if below else cursor.pop()
    return grammar.raised(
        Apply("indicator", grammar.anything(below or owner.parts[0], head)), owner
    )


def _reach(grammar: Grammar, cursor: Cursor) -> Expr:
    """With no brackets: as far as the next sign, or the next expectation."""
    if cursor.next.sign == "-":
        return grammar.signed_term(cursor)
    factors = [grammar.factor(cursor)]
    while cursor.at_factor and not is_expectation(cursor.next) and cursor.next.sign != "\\Pr":
        factors.append(grammar.factor(cursor))
    return joined("mul", factors)


def _conditional(grammar: Grammar, bracket: Node) -> Expr:
    parts = split(
        bracket.parts[0], lambda each: each.sign in ("|", "\\mid") and not each.is_scripted
    )
    if len(parts) != 2 or not all(parts):
        return grammar.anything(bracket.parts[0], bracket)
    return Apply("given", *(grammar.anything(each, bracket) for each in parts))


def _whole_family(below: Expr, inside: Expr) -> Variable | None:
    """The letter alone, if `\\sigma_i` or `\\sigma_1, \\dots, \\sigma_n` names all that occur."""
    named = below.args if below.op == "tuple" else (below,)
    members = [each.body if isinstance(each, Bind) else each for each in named]
    if {each.op for each in members} != {"member"} or len({e.args[0] for e in members}) != 1:
        return None
    family = members[0].args[0]
    used = [each for each in subtrees(inside) if each.op == "member" and each.args[0] == family]
    sums = [each for each in subtrees(inside) if isinstance(each, Bind) and family in each.free]
    sums = [e for e in sums if any(member.args[1:] == (e.variable,) for member in used)]
    indices = {each.variable for each in sums} - inside.free
    if not used or not all(len(e.args) == 2 and e.args[1] in indices for e in used):
        return None
    if isinstance(named[0], Bind):
        is_whole = len(named) == 1 and all(each.domain == named[0].domain for each in sums)
    else:
        is_whole = all(len(each.args) == 2 and each.args[1] in indices for each in named)
    letter = repr(family).removesuffix(f"_{{{HOLE}}}")
    return Variable(letter) if is_whole and letter in _SIGN_VECTORS else None


def _applied(grammar: Grammar, op: str, head: Node, inside: Expr) -> Expr:
    below = [grammar.anything(head.sub, head)] if head.sub else []
    below = [_whole_family(each, inside) or each for each in below]
    marks = [Label(each) for each in head.marks if each not in _FONTS]
    above = [Label("^"), grammar.anything(head.sup, head)] if head.sup else []
    match below, inside.op:
        case [Apply("distributed", (Variable() as variable, law))], kind if kind != "given":
            if op != "Var" and not marks and not above and variable in inside.free:
                body = inside if op == "E" else Apply("indicator", inside)
                return Bind("mean", variable, law, body)
    qualifiers = [*below, *marks, *above]
    return Apply(op, inside, *([joined("tuple", qualifiers)] if qualifiers else []))
