"""Letters and words: variables, constants, members of sequences, calls and orders of growth."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from symbound.kernel.terms import POLYGAMMAS
from symbound.language.trees import ONE, Apply, Expr, Label, Variable, substitute, subtrees
from symbound.syntax.latex import signs
from symbound.syntax.latex.cursor import Cursor, quoted, two_readings
from symbound.syntax.latex.nodes import Node, Nodes, spell, split, walk
from symbound.syntax.latex.scripts import is_transpose_sign, is_word, name_of
from symbound.syntax.latex.sets import number_set, set_of
from symbound.syntax.latex.unknown import notation
from symbound.syntax.latex.vocabulary import holds_arguments, is_increment, is_list, key_of
from symbound.tex.tokens import Unreadable

if TYPE_CHECKING:
    from symbound.syntax.latex.grammar import Grammar

_ORDERS = ("O", "o", "Omega", "omega", "Theta")
_RATES = frozenset(("alpha", "beta", "gamma", "delta", "epsilon", "varepsilon", "eta", "kappa"))
_RATES |= {"lambda", "rho", "e"}
_TRACES = ("tr", "Tr", "trace", "Trace")
_DIVERGENCES = {"KL", "kl", "TV"}
_POLYGAMMAS = {f"({order})": name for order, name in enumerate(POLYGAMMAS)}
_BARS = ("\\|", "\\parallel", "|", "\\mid", ",", ";")


def symbol(grammar: Grammar, cursor: Cursor) -> Expr:
    node = cursor.pop()
    if node.kind == "text":
        head = grammar.raised(notation(grammar, [replace(node, sub=None, sup=None)]), node)
        return called(grammar, head, cursor) if cursor.next.is_bracket else head
    if found := number_set(grammar, node) or _named_operator(grammar, node, cursor):
        return found
    prefix = ""
    if is_increment(node, cursor.next) and grammar.vocabulary.has_increments:
        prefix, node = "\\Delta ", cursor.pop()
    head, power = _named(grammar, node, prefix)
    raising = node if node.sub is None and node.sup is power else replace(node, sub=None, sup=power)
    is_index = node.is_letter and node.text in grammar.bound
    is_transposed = bool(power) and (is_transpose_sign(power or ()) or spell(power or ()) == "T")
    if cursor.next.is_bracket and not is_transposed:
        role = grammar.vocabulary.role(node, cursor.next)
        if is_index and not holds_arguments(cursor.next) and role != "call":
            role = "product"
        if role != "product":
            return _call(grammar, head, raising, cursor, is_certain=role == "call")
    elif cursor.at_factor and not is_transposed and _may_take_operand(grammar, node):
        return _applied_to_operand(grammar, head, raising, cursor)
    return _raised(grammar, head, raising)


def bare_name(grammar: Grammar, node: Node) -> Expr:
    """Without its power, and whatever follows."""
    return _named(grammar, node)[0]


def _named(grammar: Grammar, node: Node, prefix: str = "") -> tuple[Expr, Nodes | None]:
    vocabulary = grammar.vocabulary
    name = name_of(node, grammar.bound, is_iterate=vocabulary.is_iterate(node))
    name = replace(name, template=prefix + name.template) if prefix else name
    if name.indices:
        if "^{(" in name.template and vocabulary.is_claim and vocabulary.is_scalar(node):
            power = f"{spell([replace(node, sup=None)])}^{{{quoted(name.indices[-1])}}}"
            raise two_readings(f"the power {power}", "a name with an index", node)
        indices = (_index(grammar, each, node) for each in name.indices)
        return grammar.build(node, "member", Variable(name.template), *indices), name.power
    if name.template in ("e", "\\pi") and node.text not in grammar.bound:
        if name.template == "e" and vocabulary.is_claim and vocabulary.is_scalar(node):
            raise Unreadable("e is Euler's number: rename the variable", node.position)
        is_base = name.template == "e" and bool(name.power) and not vocabulary.is_number(node)
        if is_base and spell(name.power or ()) not in ("2", "T", "\\top"):
            return Apply("exp", ONE), name.power
        if vocabulary.is_constant(name.template):
            return Apply("pi") if name.template == "\\pi" else Apply("exp", ONE), name.power
    return Variable(name.template), name.power


def _index(grammar: Grammar, nodes: Nodes, owner: Node) -> Expr:
    """No constant is an index."""
    if len(nodes) == 1 and nodes[0].is_letter and nodes[0].text in ("e", "pi"):
        return Variable(spell(nodes))
    return grammar.anything(nodes, owner)


def _raised(grammar: Grammar, head: Expr, node: Node) -> Expr:
    if node.sup is None:
        return head
    if head == Apply("exp", ONE):
        return exponential(grammar, grammar.expression(node.sup, node), node)
    power = grammar.raised(head, node)
    if spell(node.sup) in ("0", "1") and not grammar.vocabulary.is_claim:
        # Nobody writes these powers, so they may well be indices.
        return Apply("either", _with_mark(grammar, head, node), power)
    return power


def exponential(grammar: Grammar, exponent: Expr, node: Node) -> Expr:
    """An `i` that is a factor of the exponent, and is nothing else anywhere, is imaginary."""
    unit = Variable("i")
    if unit in exponent.free and "i" not in grammar.bound and _may_be_imaginary(grammar, exponent):
        exponent = substitute(exponent, {unit: Apply("imaginary")})
    return grammar.build(node, "exp", exponent)


def _may_be_imaginary(grammar: Grammar, exponent: Expr) -> bool:
    vocabulary = grammar.vocabulary
    if "i" in vocabulary.declared or "i" in vocabulary.scalars or "i" in vocabulary.near.variables:
        return False
    return any(e.op == "mul" and Variable("i") in e.args for e in subtrees(exponent))


def is_transposed_by_t(grammar: Grammar, node: Node) -> bool:
    """`w^T` is a transpose, and `\\gamma^T`, `2^T` and `(1-p)^T` are powers."""
    vocabulary = grammar.vocabulary
    if vocabulary.is_claim and not vocabulary.near.has_transposes and "bf" not in node.marks:
        return False  # until the types say otherwise
    if node.kind == "symbol":
        known = vocabulary.value_of(node)
        if "bf" in node.marks or (known is not None and known.is_array):
            return True
        has_horizon = vocabulary.near.has_horizon or vocabulary.far.has_horizon
        is_multiplier = node.text == "lambda" and vocabulary.near.has_transposes and not has_horizon
        is_rate = node.text in _RATES and (vocabulary.is_claim or not is_multiplier)
        return not vocabulary.is_number(node) and not is_rate
    if not node.is_bracket:
        return node.kind == "table"
    inside = node.parts[0]
    terms = split(inside, lambda each: each.sign in ("+", "-"))
    if any(len(each) == 1 and each[0].kind == "number" for each in terms):
        return False
    letters = (each for each in inside if each.kind == "symbol")
    is_table = any(each.kind == "table" for each in walk(inside))
    return is_table or any(is_transposed_by_t(grammar, each) for each in letters)


def _named_operator(grammar: Grammar, node: Node, cursor: Cursor) -> Expr | None:
    bracket = cursor.next
    if node.text in _TRACES and not node.is_scripted and cursor.at_factor:
        if not bracket.is_bracket:
            return grammar.build(node, "trace", grammar.term(cursor))
        inside = grammar.expression(cursor.pop().parts[0], node)
        return grammar.raised(grammar.build(node, "trace", inside), bracket)
    if bracket.is_bracket and (found := _special_function(grammar, node, cursor)):
        return found
    if not bracket.is_bracket or node.sup is not None:
        return None
    if order := _order(grammar, node, bracket):
        size = grammar.expression(cursor.pop().parts[0], node)
        qualifier = [grammar.anything(node.sub, node)] if node.sub else []
        return grammar.raised(grammar.build(node, order, size, *qualifier), bracket)
    if node.text in ("Cov", "cov") and node.sub is None and not node.marks:
        pair = arguments_in(grammar, bracket)
        if len(pair) == 2 and all(each.op != "list" for each in pair):
            return grammar.raised(grammar.build(node, "Cov", *pair), cursor.pop())
    below = "".join(each.text for each in node.sub or ())
    if node.text in _DIVERGENCES or (node.text in ("D", "d") and below in _DIVERGENCES):
        laws = [each for each in split(bracket.parts[0], lambda e: e.sign in _BARS) if each]
        if len(laws) == 2 and (not node.sub or below in _DIVERGENCES):
            name, arguments = Variable(spell([node])), (grammar.anything(e, node) for e in laws)
            return grammar.raised(grammar.build(node, "divergence", name, *arguments), cursor.pop())
    return None


def _special_function(grammar: Grammar, node: Node, cursor: Cursor) -> Expr | None:
    vocabulary = grammar.vocabulary
    if (op := vocabulary.special.meaning(node, is_claim=vocabulary.is_claim)) is None:
        return None
    key = key_of(replace(node, sup=None))
    is_number = vocabulary.is_number(node) or key in vocabulary.near.alone | vocabulary.far.alone
    if is_number or is_list(cursor.next) or node.text in grammar.bound:
        return None
    power = spell(node.sup or ())
    if op == "digamma" and power in _POLYGAMMAS:
        op, node = _POLYGAMMAS[power], replace(node, sup=None)
    elif power not in ("", "2"):
        return None
    value = grammar.build(node, op, grammar.expression(cursor.next.parts[0], node))
    return grammar.raised(grammar.raised(value, node), cursor.pop())


def _order(grammar: Grammar, node: Node, bracket: Node) -> str | None:
    if node.text not in _ORDERS or is_list(bracket) or node.text in grammar.bound:
        return None
    if grammar.vocabulary.is_scalar(node) or (node.sub and node.text in ("omega", "Theta")):
        return None
    if node.text == "omega" and key_of(node) in grammar.vocabulary.declared:
        return None
    marks = {*node.marks} - {"cal", "rm", "scr"}
    if marks == {"tilde"} and node.text[0].isupper():
        return f"soft_{node.text}"
    return None if marks else node.text


def called(grammar: Grammar, head: Expr, cursor: Cursor) -> Expr:
    """The head, applied to the next bracket, and to any further one that holds arguments."""
    bracket = cursor.pop()
    value = grammar.build(bracket, "call", head, *arguments_in(grammar, bracket))
    if not bracket.is_scripted and cursor.next.is_bracket and holds_arguments(cursor.next):
        return called(grammar, value, cursor)
    return grammar.raised(value, bracket)


def arguments_in(grammar: Grammar, bracket: Node) -> list[Expr]:
    """A semicolon is as a comma. A bar is kept as an argument, so `p(x|y)` is not `p(x,y)`."""
    if bracket.text == "\\{" and any(e.sign in (":", "|", "\\mid") for e in bracket.parts[0]):
        return [set_of(grammar, [replace(bracket, sub=None, sup=None)], bracket)]
    found: list[Expr] = []
    inside = [replace(e, text=",") if e.sign == ";" else e for e in bracket.parts[0]]
    bars = [each for each in inside if each.sign in _BARS[:4]]
    for place, part in enumerate(split(inside, lambda each: each.sign in _BARS[:4])):
        if place:
            found.append(Label(bars[place - 1].text.replace("\\mid", "|")))
        if part:
            found += grammar.listed(part, bracket)
    return found


def _call(grammar: Grammar, head: Expr, node: Node, cursor: Cursor, *, is_certain: bool) -> Expr:
    bracket = cursor.next
    if "prime" in node.marks and node.text not in grammar.bound and isinstance(head, Variable):
        head = _as_derivative(grammar, head)
    # f^2(x) may be a square or an iterate, and f^{-1}(x) is an inverse.
    function = head if node.sup is None else _with_mark(grammar, head, node)
    if isinstance(head, Variable) and spell(node.sup or ()) == "2" and "^" not in head.name:
        function = Variable(f"{head.name}^2")  # a name, which a paper may define
    if is_certain:
        return called(grammar, function, cursor)
    cursor.pop()
    arguments = arguments_in(grammar, bracket)
    call = grammar.raised(grammar.build(node, "call", function, *arguments), bracket)
    if len(arguments) != 1:
        return call
    factors = (_raised(grammar, head, node), grammar.raised(arguments[0], bracket))
    name, inside = spell([node]), quoted([bracket])
    refusal = two_readings(f"{name} \\cdot {inside}", f"\\operatorname{{{name}}}{inside}", node)
    return grammar.either(call, grammar.build(node, "mul", *factors), refusal)


def _with_mark(grammar: Grammar, head: Expr, node: Node) -> Expr:
    return Apply("notation", Variable("{#}^{#}"), head, grammar.anything(node.sup or (), node))


def _as_derivative(grammar: Grammar, head: Variable) -> Expr:
    stem = head.name.rstrip("'")
    if stem not in grammar.vocabulary.near.called | grammar.vocabulary.far.called:
        return head
    function: Expr = Variable(stem)
    for _ in head.name[len(stem) :]:
        function = Apply("prime", function)
    return function


def _may_take_operand(grammar: Grammar, node: Node) -> bool:
    if key_of(node) in grammar.vocabulary.far.last and node.text not in signs.OPERATOR_WORDS:
        return False
    if node.is_operator or (node.text in signs.OPERATOR_WORDS and not node.marks):
        return not grammar.vocabulary.is_number(node)
    return is_word(node) and not (grammar.vocabulary.is_claim or grammar.vocabulary.is_number(node))


def _applied_to_operand(grammar: Grammar, head: Expr, node: Node, cursor: Cursor) -> Expr:
    """`\\operatorname{sign} x` is no product, though `\\mathrm{OPT} x` is."""
    operand = grammar.factor(cursor)
    function = head if node.sup is None else _with_mark(grammar, head, node)
    call = grammar.build(node, "call", function, operand)
    if node.text in signs.OPERATOR_WORDS or grammar.vocabulary.is_claim:
        return call
    return Apply("either", call, grammar.build(node, "mul", _raised(grammar, head, node), operand))
