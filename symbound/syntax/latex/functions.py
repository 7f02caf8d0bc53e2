"""Named functions, and how far their arguments reach."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from symbound.language.trees import ONE, Apply, Expr, Literal
from symbound.syntax.latex import signs
from symbound.syntax.latex.cursor import PLUS_OR_MINUS, Cursor, quoted, two_readings
from symbound.syntax.latex.nodes import Gap, Node, spell
from symbound.syntax.latex.probability import is_expectation
from symbound.syntax.latex.symbols import exponential
from symbound.tex.tokens import Unreadable

if TYPE_CHECKING:
    from symbound.syntax.latex.grammar import Grammar


def function(grammar: Grammar, cursor: Cursor) -> Expr:
    name = cursor.pop()
    if cursor.next.is_bracket or cursor.next.kind == "group":
        return _of_enclosed(grammar, name, cursor)
    is_braced = cursor.next.is_braced and [each.sign for each in cursor.rest[1:2]] == ["/"]
    if is_braced or name.sign == "\\sqrt":  # as in \log{n}/n
        return _value(grammar, name, grammar.factor(cursor))
    return _of_bare(grammar, name, cursor)


def _value(grammar: Grammar, name: Node, argument: Expr) -> Expr:
    op = signs.FUNCTIONS[name.sign]
    if op == "log":
        value, name = _logarithm(grammar, name, argument), replace(name, sub=None)
    else:
        value = (
            exponential(grammar, argument, name)
            if op == "exp"
            else grammar.build(name, op, argument)
        )
    if name.sup and (spell(name.sup) == "-1" or name.sup[0].text == "("):
        raise two_readings("a power", f"an inverse or iterate of {name.text}", name)
    return grammar.raised(value, name)


def _logarithm(grammar: Grammar, name: Node, argument: Expr) -> Expr:
    def to_base(base: Expr | None) -> Expr:
        natural = grammar.build(name, "log", argument)
        return natural if base is None else grammar.build(name, "div", natural, Apply("log", base))

    if name.sub is not None:
        return to_base(grammar.expression(name.sub, name))
    if name.sign == "\\lg":
        refusal = Unreadable("the base of \\lg varies: write \\log_2 or \\log_{10}", name.position)
        return grammar.either(to_base(Literal(2)), to_base(Literal(10)), refusal)
    return to_base(grammar.vocabulary.bases.get(name.sign))


def _of_enclosed(grammar: Grammar, name: Node, cursor: Cursor) -> Expr:
    node = cursor.pop()
    inside, bare = node.parts[0], replace(node, sub=None, sup=None)
    argument = grammar.expression(inside, node)
    value = _value(grammar, name, argument)
    if node.kind == "group" and any(each.sign in PLUS_OR_MINUS for each in inside[1:]):
        whole = f"{name.text}({quoted(inside)})"
        refusal = two_readings(whole, "the same as printed, without them", node)
        value = grammar.either(value, grammar.expression([name, *inside], name), refusal)
    if cursor.next.sign == "!":
        mark, inner = "!", grammar.build(cursor.pop(), "factorial", argument)
        outer = grammar.build(node, "factorial", value)
    elif node.is_scripted:
        mark = f"^{{{quoted(node.sup or ())}}}"
        inner, outer = grammar.raised(argument, node), grammar.raised(value, node)
    else:
        return value
    refusal = two_readings(
        f"({name.text}{quoted([bare])}){mark}", f"{name.text}({quoted([bare])}{mark})", node
    )
    return grammar.either(outer, _value(grammar, name, inner), refusal)


def _of_bare(grammar: Grammar, name: Node, cursor: Cursor) -> Expr:
    """A monomial, as in `\\log 2n`, or one other factor. It ends at a sign or another function."""
    start, first = cursor.place, cursor.next
    factors = [grammar.factor(cursor)]
    is_monomial = first.kind in ("number", "symbol") and not first.is_braced
    while is_monomial and _continues_monomial(cursor.next):
        factors.append(grammar.factor(cursor))
    argument, follower = grammar.build(first, "mul", *factors), cursor.next
    is_apart = follower.sign in signs.NAMED or is_expectation(follower)
    vocabulary = grammar.vocabulary
    is_usual = spell(cursor.since(start)) in vocabulary.near.arguments | vocabulary.far.arguments
    is_apart |= is_usual and follower.kind == "command" and not vocabulary.is_claim
    if follower.sign != "/" and (is_apart or not cursor.at_factor):
        return _value(grammar, name, argument)
    taken, middle = quoted(cursor.since(start)), cursor.place
    op = "div" if cursor.take("/") else "mul"
    rest = [grammar.factor(cursor)]
    while op == "div" and cursor.at_factor and cursor.next.sign not in signs.NAMED:
        rest.append(grammar.factor(cursor))
    more, after = quoted(cursor.since(middle)), grammar.build(name, "mul", *rest)
    refusal = two_readings(f"{name.text}({taken} {more})", f"{name.text}({taken}) {more}", name)
    narrow = grammar.build(name, op, _value(grammar, name, argument), after)
    if cursor.nodes[middle + (op == "div")].sign in signs.FUNCTIONS and op == "div":
        return narrow  # \log n/\log\log n
    wide = _value(grammar, name, grammar.build(name, op, argument, after))
    if op == "div" and argument == ONE and signs.FUNCTIONS[name.sign] == "log":
        return wide  # nobody divides log 1
    return grammar.either(narrow, wide, refusal)


def _continues_monomial(node: Node) -> bool:
    is_size = node.kind == "fence" and node.text == signs.ABS
    return (node.kind == "symbol" or is_size) and node.gap == Gap.NONE and not is_expectation(node)
