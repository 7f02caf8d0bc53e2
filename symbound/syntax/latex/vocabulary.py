"""What is known of the symbols, as far as it decides how a formula is read."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from symbound.language.names import plain_name
from symbound.language.trees import Expr
from symbound.language.types import Kind, Type
from symbound.syntax.latex import signs
from symbound.syntax.latex.nodes import (
    Gap,
    Node,
    Nodes,
    letters_bound_in,
    plain_letters_in,
    spell,
    split,
)
from symbound.syntax.latex.scripts import is_word, name_of
from symbound.syntax.latex.special import SpecialNames

Role = Literal["product", "call", "either"]
_BETWEEN_ARGUMENTS = frozenset((",", ";", "|", "\\|", "\\mid", ":", *signs.ALL_RELATIONS))
_EXTREME_VALUES = [f"\\{a}_{{\\{b}}}" for a in ("lambda", "sigma") for b in ("max", "min")]
_COUNTS = frozenset("dkmnT")
_FUNCTION_FONTS = frozenset(("cal", "frak", "scr", "bb", "rm"))
_CONSTANTS = ("\\pi", "e", "i")


def key_of(symbol: Node) -> str:
    if symbol.is_letter and len(symbol.text) == 1:
        return symbol.text
    return name_of(symbol).template


@dataclass
class Usage:
    """How some formulas use their symbols."""

    alone: set[str] = field(default_factory=set)  # somewhere a factor or a term
    last: set[str] = field(default_factory=set)  # somewhere with no operand after it
    called: set[str] = field(default_factory=set)  # somewhere plainly a function
    variables: set[str] = field(default_factory=set)  # of π, e and i: somewhere no constant
    iterates: set[str] = field(default_factory=set)  # somewhere `x^{k+1} = ...`
    arguments: set[str] = field(default_factory=set)  # somewhere all that a logarithm takes
    free: set[str] = field(default_factory=set)  # the letters that some side does not bind
    has_dual_norm: bool = False  # or words that leave the norm open
    has_euclidean_norm: bool = False
    has_transposes: bool = False  # somewhere a factor follows `^T`
    has_horizon: bool = False  # somewhere T is more than a mark on a factor

    def include(self, other: Usage) -> None:
        self.alone |= other.alone
        self.last |= other.last
        self.called |= other.called
        self.variables |= other.variables
        self.iterates |= other.iterates
        self.arguments |= other.arguments
        self.has_dual_norm |= other.has_dual_norm
        self.has_horizon |= other.has_horizon

    def observe(self, formula: Nodes) -> None:
        for side in split(formula, lambda each: each.sign in signs.ALL_RELATIONS):
            self.free |= plain_letters_in(side) - letters_bound_in(side)
        self._observe(formula, is_arithmetic=True)

    def _observe(self, nodes: Nodes, *, is_arithmetic: bool) -> None:
        is_argument = False
        for place, node in enumerate(nodes):
            after = nodes[place + 1] if place + 1 < len(nodes) else None
            counts, is_argument = is_arithmetic and not is_argument, False
            if node.kind == "symbol":
                is_operand = len(nodes) > 1 and not (
                    place and nodes[place - 1].sign in _TAKE_FUNCTIONS
                )
                is_argument = self._symbol(node, after, counts and is_operand)
                if not place and _begins_iteration(node, after):
                    self.iterates.add(key_of(replace(node, sup=None)))
            elif node.sign in signs.FUNCTIONS and _is_whole_argument(nodes[place + 1 : place + 3]):
                self.arguments.add(spell(nodes[place + 1 : place + 2]))
            if node.parts:
                self._parts(node, counts and node.text not in (signs.NORM, "\\langle"))
            self.has_horizon |= node.text == "T"
            if node.sup and _is_plain_t(node.sup):
                self.has_transposes |= bool(after and not after.sign)
                self.has_horizon |= bool(node.sign)
            elif node.sup:
                self._observe(node.sup, is_arithmetic=is_arithmetic)
            if node.sub:
                self._observe(node.sub, is_arithmetic=False)
                if node.sign != "\\log" and node.sub[0].is_letter:
                    self.variables.add(spell(node.sub[:1]))

    def _parts(self, node: Node, counts: bool) -> None:
        self.has_dual_norm |= _is_dual_norm(node)
        for part in node.parts:
            self._observe(part, is_arithmetic=counts)
            if counts and node.kind == "command" and [each.kind for each in part] == ["symbol"]:
                self.alone.add(key_of(part[0]))

    def _symbol(self, node: Node, after: Node | None, counts: bool) -> bool:
        """Whether the bracket after it holds its arguments."""
        key = key_of(node)
        if key in _CONSTANTS and after and after.sign in ("\\in", "\\sim", ":=", ":"):
            self.variables.add(key)
        if after and is_increment(node, after):
            return False
        if after and after.is_bracket:
            if holds_arguments(after) and not (key == "e" and node.sup):
                self.called.add(key)
                self.variables.add(key)
                return True
        elif counts and not (after and after.sign in ("\\in", ":", "\\circ", "\\sim", ",")):
            self.alone.add(key)
            if node.is_operator and (after is None or after.sign in ("=", "+", "-")):
                self.last.add(key)
        return False


_TAKE_FUNCTIONS = ("\\nabla", "\\partial", "\\circ", ",")


def _is_plain_t(script: Nodes) -> bool:
    return len(script) == 1 and script[0].text == "T" and script[0].is_letter


def is_increment(node: Node, after: Node) -> bool:
    """Whether they look like `\\Delta x`."""
    return node.is_letter and node.text == "Delta" and after.kind == "symbol" and not after.gap


def _begins_iteration(node: Node, after: Node | None) -> bool:
    """As in `x^{k+1} = ...`."""
    if after is None or after.sign not in ("=", ":=", "\\gets") or node.text == "e":
        return False
    above = node.sup or ()
    if (
        after.sign == ":="
        and len(above) == 1
        and above[0].text in ("t", "k")
        and above[0].is_letter
    ):
        return True  # nobody defines a power
    return len(above) == 3 and above[0].is_letter and spell(above[1:]) == "+1"


def _is_whole_argument(ahead: Nodes) -> bool:
    if not ahead or ahead[0].kind != "symbol":
        return False
    return len(ahead) == 1 or ahead[1].sign not in ("", "/")


def _is_dual_norm(node: Node) -> bool:
    """Of a capital, the same notation is the nuclear norm."""
    if node.text != signs.NORM or spell(node.sub or node.sup or ()) not in ("*", "\\star"):
        return False
    return not any(each.kind == "symbol" and each.text[0].isupper() for each in node.parts[0][:1])


@dataclass
class Vocabulary:
    """Evidence counts in this order: declarations, the formulas at hand, the rest of the paper."""

    declared: Mapping[str, Type] = field(default_factory=dict)
    scalars: Container[str] = ()  # by plain name; these multiply even a bracketed letter
    near: Usage = field(default_factory=Usage)
    far: Usage = field(default_factory=Usage)
    bases: Mapping[str, Expr] = field(default_factory=dict)  # of `\log` and `\ln`, if that is not e
    roundings: Container[str] = ()  # the brackets that the paper uses for one
    is_claim: bool = False  # a single claim, which is refused if it has two readings
    special: SpecialNames = field(default_factory=SpecialNames)

    @property
    def has_arbitrary_norm(self) -> bool:
        """Otherwise a norm with no subscript is Euclidean."""
        return self.near.has_dual_norm or self.far.has_dual_norm

    def is_scalar(self, symbol: Node) -> bool:
        return plain_name(spell([replace(symbol, sup=None)])) in self.scalars

    def is_number(self, symbol: Node) -> bool:
        known = self.value_of(symbol)
        return self.is_scalar(symbol) or (known is not None and known.is_number)

    def value_of(self, symbol: Node) -> Type | None:
        known = self.declared.get(key_of(symbol))
        return known.value if known and known.kind is Kind.SEQUENCE else known

    def is_constant(self, name: str) -> bool:
        """Whether π, e or i has its usual meaning."""
        if name in self.declared or plain_name(name) in self.scalars:
            return False
        return name not in self.near.variables and name not in self.far.variables

    @property
    def has_increments(self) -> bool:
        """Whether Δ is no number, and so is part of the name after it."""
        if self.is_claim or "\\Delta" in self.declared:
            return False
        return "\\Delta" not in self.near.alone and "\\Delta" not in self.far.alone

    def is_iterate(self, symbol: Node) -> bool:
        if symbol.sup is None or self.is_claim or not (self.near.iterates or self.far.iterates):
            return False
        key = key_of(replace(symbol, sup=None))
        is_known = key in self.near.iterates or key in self.far.iterates
        return is_known and not self.is_number(symbol)

    def role(self, symbol: Node, bracket: Node) -> Role:
        """Whether a symbol multiplies the bracket after it, or is applied to it."""
        key, known = key_of(symbol), self.value_of(symbol)
        if is_list(bracket) or (known is not None and known.kind is Kind.FUNCTION):
            return "call"
        if _is_positive_part(bracket) and key != "E" and not symbol.is_operator:
            return "product"
        if key in _EXTREME_VALUES and _begins_with_capital(bracket) and not self.is_scalar(symbol):
            return "call"
        if self.is_scalar(symbol) or (key == "e" and symbol.sup):
            return "product"
        if key == "E" and known is None:  # most likely an expectation
            return "call" if holds_arguments(bracket) else "either"
        if holds_arguments(bracket) or symbol.is_operator:
            is_counted = key in _COUNTS and bracket.sup is not None and key in self.near.alone
            return "product" if is_counted else "call"
        if known is not None and (known.is_number or known.kind is Kind.MATRIX):
            return "either" if key in self.near.called else "product"
        is_spaced = bracket.gap > Gap.NONE or (key in _CONSTANTS and self.is_constant(key))
        is_alone, is_called = is_spaced or key in self.near.alone, key in self.near.called
        if is_alone and not is_called:
            return "either" if key in self.far.called and not is_spaced else "product"
        if not is_alone and not is_called:
            is_alone, is_called = key in self.far.alone, key in self.far.called
        if is_alone != is_called:
            return "product" if is_alone else "call"
        is_styled = is_word(symbol) or not _FUNCTION_FONTS.isdisjoint(symbol.marks)
        if is_styled and not is_alone:
            return "call"
        is_derivative = key.rstrip("'") in self.far.called and key.endswith("'")
        if (is_derivative or key in _EXTREME_VALUES) and not is_alone:
            return "call"
        if key in ("n", "\\eta", "\\eta_{#}") and not is_called:
            return "product"
        return "product" if _has_numeral_power(symbol) and not is_called else "either"


def _is_positive_part(bracket: Node) -> bool:
    return bracket.text == "[" and spell(bracket.sub or ()) == "+"


def _begins_with_capital(bracket: Node) -> bool:
    first = bracket.parts[0][:1]
    is_sum = any(each.kind == "number" for each in bracket.parts[0])  # as in (T + 1)
    return not is_sum and any(e.kind == "symbol" and e.text[0].isupper() for e in first)


def _has_numeral_power(symbol: Node) -> bool:
    above = symbol.sup or ()
    return len(above) > 1 and all(each.kind == "number" or each.sign == "/" for each in above)


def is_list(bracket: Node) -> bool:
    inside = bracket.parts[0]
    is_blank = len(inside) == 1 and inside[0].sign == "\\cdot"
    return is_blank or any(e.sign in _BETWEEN_ARGUMENTS or e.kind == "text" for e in inside)


def holds_arguments(bracket: Node) -> bool:
    """Nobody brackets a lone symbol in order to multiply it."""
    inside = bracket.parts[0]
    if is_list(bracket):
        return True
    if len(inside) == 1:
        is_power = bracket.sup is not None and inside[0].sup is not None
        return inside[0].kind in ("symbol", "number") and not is_power
    is_applied = len(inside) == 2 and inside[0].kind == "symbol" and inside[1].is_bracket
    return is_applied and holds_arguments(inside[1]) and bracket.sup is None
