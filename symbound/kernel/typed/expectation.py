"""The linearity of an expectation, taken of each product of a form.

Factors that are not random come out. The mean goes inside a finite sum, and the plain mean of a
conditional one is the plain mean. Where one vector or matrix alone is random in a word, an inner
product, a trace or an entry, the mean moves onto it, together with the random numbers beside it.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from symbound.kernel.typed import forms
from symbound.kernel.typed.forms import Form, Product
from symbound.kernel.typed.quantities import is_finite_sum
from symbound.kernel.typed.summation import Summation
from symbound.language.trees import Apply, Bind, Expr, joined, parts_of, subtrees
from symbound.language.types import Kind


class Expectation:
    """A subscript may say that a symbol is random, so those that it names stay inside."""

    def __init__(
        self, algebra: Summation, condition: Expr | None, subscripts: Sequence[Expr]
    ) -> None:
        self._algebra, self._condition, self._subscripts = algebra, condition, subscripts
        self._named = {name.partition("_")[0] for each in subscripts for name in _names(each)}
        self._is_over_a_sample = any(map(_draws_a_sample, subtrees(*subscripts)))

    def of(self, form: Form) -> Form:
        return forms.total(forms.scaled(self._of_product(p), c) for p, c in form.items())

    def _varies(self, factor: Expr) -> bool:
        if self._is_over_a_sample and any("_" in name for name in factor.names):
            return True  # y_i and w_n may be of the sample, though nothing says so
        stems = (name.partition("_")[0] for name in factor.names)
        return factor.type.is_random or not self._named.isdisjoint(stems)

    def _atom(self, factors: Sequence[Expr]) -> Expr:
        subject = joined("mul", factors)
        if self._condition is not None:
            subject = Apply("given", subject, self._condition)
        return Apply("E", subject, *self._subscripts)

    def _of_product(self, product: Product) -> Form:
        algebra, moving = self._algebra, list(filter(self._varies, product.factors))
        if not moving:
            return {product: Fraction(1)}
        sums = (each for each in moving if is_finite_sum(each) and not self._varies(each.args[0]))
        if isinstance(total := next(sums, None), Bind):
            letter, body = algebra.opened(total)
            whole = algebra.with_factor(product, total, algebra.form(body))
            return algebra.over([(letter, total.domain)], self.of(whole))
        is_plain = self._condition is None and not self._subscripts
        if is_plain and len(moving) == 1 and _is_conditional(moving[0]):  # the tower rule
            inner = self.of(algebra.form(moving[0].args[0].args[0]))
            return algebra.with_factor(product, moving[0], inner)
        fixed = {Product(tuple(e for e in product.numbers if not self._varies(e))): Fraction(1)}
        numbers = list(filter(self._varies, product.numbers))
        if any(map(self._varies, product.word)):
            found = self._within(joined("mul", product.word), numbers)
            whole = forms.of_factor(self._atom([*numbers, *product.word]))
            return algebra.product(fixed, whole if found is None else found)
        return algebra.product(
            fixed, self._of_numbers(numbers), {Product((), product.word): Fraction(1)}
        )

    def _of_numbers(self, numbers: list[Expr]) -> Form:
        if len(linear := [each for each in numbers if _is_multilinear(each)]) == 1:
            found = self._within(linear[0], [each for each in numbers if each not in linear])
            if found is not None:
                return found
        return forms.of_factor(self._atom(numbers))

    def _within(self, expr: Expr, numbers: Sequence[Expr]) -> Form | None:
        """If it is linear in its one random array, the mean is taken of that, with the numbers."""
        arrays = (
            [each for each in expr.args if each.type.is_array] if expr.type.is_number else [expr]
        )
        letters = [letter for each in arrays for letter in parts_of("mul", each)]
        moving = list(filter(self._varies, letters))
        places = expr.args[1:] if expr.op == "entry" else ()
        if len(moving) != 1 or moving == [expr] or any(map(self._varies, places)):
            return None
        (letter,) = moving
        core = letter.args[0] if letter.op == "transpose" else letter
        mean = self._atom([*numbers, core])
        mean = mean if core is letter else Apply("transpose", mean)

        def changed(part: Expr) -> Expr:
            return joined("mul", [mean if e == letter else e for e in parts_of("mul", part)])

        if not expr.type.is_number:
            return self._algebra.form(changed(expr))
        return self._algebra.form(Apply(expr.op, *map(changed, expr.args)))


def _draws_a_sample(subscript: Expr) -> bool:
    return subscript.op == "distributed" and subscript.args[1].op == "pow"


def _names(subscript: Expr) -> frozenset[str]:
    """But for the n of `z_1, ..., z_n` and of `S \\sim D^n`, which only counts them."""
    if _draws_a_sample(subscript):
        return _names(subscript.args[0]) | subscript.args[1].args[0].names
    if subscript.op == "tuple":
        return frozenset().union(*map(_names, subscript.args))
    if isinstance(subscript, Bind) and subscript.op == "list":
        return subscript.body.names - {subscript.variable.name}
    return subscript.names


def _is_multilinear(number: Expr) -> bool:
    """Not so an inner product with a subscript, which may depend on it in any way."""
    if number.op == "inner":
        return len(number.args) == 2 and all(each.type.is_array for each in number.args)
    return number.op in ("trace", "entry") and number.args[0].type.is_array


def _is_conditional(factor: Expr) -> bool:
    """On something other than an event, so that its mean is the plain one."""
    if factor.op != "E" or len(factor.args) > 1 or factor.args[0].op != "given":
        return False
    condition = factor.args[0].args[1]
    is_event = any(each.type.kind is Kind.PROPOSITION for each in subtrees(condition))
    return condition.type.is_random and not is_event
