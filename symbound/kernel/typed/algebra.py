"""Products, reciprocals, transposes, traces and norms of forms.

A word is read from left to right. An identity is dropped, neighbouring powers of an invertible
matrix are joined, and as soon as a column closes a row, the stretch between them leaves the word
as a number. That number has two spellings, one the transpose of the other, and a trace has one for
each rotation as well: the least in the order of `forms` is kept. Nothing else is ever commuted.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import partial, reduce

from symbound.kernel.errors import Rejected, TooLarge
from symbound.kernel.typed import forms
from symbound.kernel.typed.forms import NOTHING, UNITY, Form, Product, order
from symbound.kernel.typed.quantities import is_finite_sum, may_be_a_determinant
from symbound.language.trees import (
    INFINITY,
    ONE,
    Apply,
    Expr,
    Label,
    Literal,
    joined,
    parts_of,
    subtrees,
)
from symbound.language.types import Kind

_TWO, _FROBENIUS = Literal(2), Label("F")
_NORMS = (Label(""), Label("*"), _FROBENIUS, Label("op"), INFINITY)
_LONGEST_WORD = 12


class Algebra(ABC):
    """`symmetric` matrices are their own transposes, and the powers of `regular` ones add up.

    `shorter` has the products of arrays that are known to equal something with fewer factors.
    """

    def __init__(self) -> None:
        self.symmetric: set[Expr] = set()
        self.regular: set[Expr] = set()
        self.shorter: dict[tuple[Expr, ...], Form] = {}

    def product(self, *factors: Form) -> Form:
        return reduce(self._times, factors, UNITY)

    def _times(self, left: Form, right: Form) -> Form:
        if left is UNITY or right is UNITY:
            return right if left is UNITY else left
        if len(left) * len(right) > forms.MOST_TERMS:
            raise TooLarge("a formula has too many terms when it is multiplied out")
        pairs = ((a, b, x * y) for a, x in left.items() for b, y in right.items())
        return forms.total(
            forms.scaled(self._gathered(a.numbers + b.numbers, a.word + b.word), coefficient)
            for a, b, coefficient in pairs
        )

    def _gathered(self, numbers: Sequence[Expr], letters: Sequence[Expr]) -> Form:
        """A row with the column that closes it is a number. A squared norm is multiplied out."""
        if len(letters) > _LONGEST_WORD:
            raise TooLarge("a product has too many factors")
        if len(letters) > 1:
            found = self.through_sum(letters, partial(self._gathered, numbers))
            found = self._shortened(numbers, (*letters,)) if found is None else found
            if found is not None:
                return found
        numbers, word = list(numbers), list[Expr]()
        for letter in letters:
            self._append(word, letter)
            if (start := _closed_row(word)) is not None:
                numbers += self._closed(word[start:])
                del word[start:]
        kept: list[Expr] = []
        for each in sorted(numbers, key=order):
            if kept and kept[-1] == each and (square := self._square(each)) is not None:
                numbers.remove(each)
                numbers.remove(each)
                return self._times(square, self._gathered(numbers, word))
            kept.append(each)
        return {Product(tuple(kept), tuple(word)): Fraction(1)}

    def _shortened(self, numbers: Sequence[Expr], letters: tuple[Expr, ...]) -> Form | None:
        for word, value in self.shorter.items():
            for start in range(len(letters) - len(word) + 1):
                if letters[start : start + len(word)] == word:
                    before = self._gathered(numbers, letters[:start])
                    after = self._gathered((), letters[start + len(word) :])
                    return self.product(before, value, after)
        return None

    def learn_product(self, word: Sequence[Expr], value: Form) -> bool:
        """Whether the value is the shorter, so that replacing comes to an end."""
        is_closed = all(len(each.word) < len(word) and not _has_word(each, word) for each in value)
        if not is_closed or (len(word) > 1 and _is_outer(word)):
            return False
        flipped = tuple(self._reversed(word)), self.transposed(value)
        self.shorter.update([flipped, (tuple(word), value)])
        return True

    def _append(self, word: list[Expr], letter: Expr) -> None:
        if word and word[-1].op == "identity" and letter.type.kind is not Kind.ROW:
            word.pop()
        elif word and letter.op == "identity":
            return
        (base, exponent), last = _as_power(letter), _as_power(word[-1]) if word else None
        if last is None or last[0] != base or base not in self.regular:
            word.append(letter)
            return
        word.pop()
        exponent += last[1]
        if exponent.denominator == 1 and exponent >= 0:
            word += [base] * int(exponent) or ([] if word else [Apply("identity")])
        else:
            word.append(Apply("pow", base, Literal(exponent)))

    def _closed(self, word: Sequence[Expr]) -> list[Expr]:
        """The number that a row, some matrices and a column make."""
        chosen = min(word, self._reversed(word), key=lambda each: [*map(order, each)])
        left = self._flipped(chosen[0])
        if [left] == list(chosen[1:]):
            return [Apply("norm", left)] * 2
        return [Apply("inner", left, joined("mul", chosen[1:]))]

    def _square(self, number: Expr) -> Form | None:
        if number.op == "indicator":
            return forms.of_factor(number)
        if number.op == "Abs" and number.args[0].type.is_number:
            return self.product(*[self.form(number.args[0])] * 2)
        if number.op != "norm":
            return None
        inside, kind = number.args[0], number.args[1:]
        is_vector = inside.type.kind is Kind.VECTOR
        if is_vector and not kind and (inside.op in ("add", "mul") or is_finite_sum(inside)):
            return self.inner(*[self.form(inside)] * 2)
        if is_vector and kind and kind[0].type.kind is Kind.MATRIX:
            return self.inner(
                self.form(inside), self.product(self.form(kind[0]), self.form(inside))
            )
        if _is_matrix(inside) and kind == (_FROBENIUS,):
            return self.inner(*[self.form(inside)] * 2)
        return None

    @abstractmethod
    def form(self, expr: Expr) -> Form: ...

    @abstractmethod
    def through_sum(
        self, word: Sequence[Expr], linear: Callable[[Sequence[Expr]], Form]
    ) -> Form | None:
        """A linear function of the word, with a sum in it taken outside. None if it has none."""

    def _flipped(self, letter: Expr) -> Expr:
        if letter.op == "transpose":
            return letter.args[0]
        if letter.op in ("identity", "diag") or letter in self.symmetric:
            return letter
        if letter.op == "pow":
            base = forms.tree(self.transposed(self.form(letter.args[0])))
            return Apply("pow", base, letter.args[1])
        return Apply("transpose", letter)

    def _reversed(self, word: Sequence[Expr]) -> Sequence[Expr]:
        return [self._flipped(each) for each in reversed(word)]

    def transposed(self, form: Form) -> Form:
        return self.linear(form, lambda word: self._gathered((), self._reversed(word)))

    def linear(self, form: Form, of_word: Callable[[Sequence[Expr]], Form]) -> Form:
        """The linear function with these values at words."""

        def value(word: Sequence[Expr]) -> Form:
            found = self.through_sum(word, value)
            return of_word(word) if found is None else found

        return forms.total(
            self.product({Product(p.numbers): c}, value(p.word)) for p, c in form.items()
        )

    def inner(self, left: Form, right: Form) -> Form:
        """Of two vectors, or of two matrices."""
        return self.trace(self.product(self.transposed(left), right))

    def entrywise(self, left: Form, right: Form) -> Form:
        """The product of two vectors, entry by entry. Its factors commute."""

        def product(one: Sequence[Expr], other: Sequence[Expr]) -> Form:
            factors = (
                e for word in (one, other) for e in parts_of("hadamard", joined("mul", word))
            )
            return forms.of_factor(Apply("hadamard", *sorted(factors, key=order)))

        return self.linear(left, lambda one: self.linear(right, partial(product, one)))

    def trace(self, form: Form) -> Form:
        return self.linear(form, self._trace)

    def _trace(self, letters: Sequence[Expr]) -> Form:
        if not (word := list(letters)):
            return UNITY
        if rows := [n for n, each in enumerate(word) if each.type.kind is Kind.ROW]:
            return self._gathered((), word[rows[0] :] + word[: rows[0]])
        turns = (w[n:] + w[:n] for w in (word, list(self._reversed(word))) for n in range(len(w)))
        turned = [self._gathered((), each) for each in turns]
        for form in turned:
            if len(form) != 1 or any(each.numbers or c != 1 for each, c in form.items()):
                return self.trace(form)  # a known product has shortened it
        shortest = (next(iter(form)).word for form in turned)
        chosen = min(shortest, key=lambda each: (len(each), [*map(order, each)]))
        if len(chosen) == 1 and chosen[0].op == "identity":
            if not chosen[0].args:
                raise Rejected("the trace of an identity depends on its dimension")
            return self.form(chosen[0].args[0])
        return forms.of_factor(Apply("trace", joined("mul", chosen)))

    def reciprocal(self, form: Form) -> Form:
        if not form:
            return forms.of_factor(Apply("div", ONE, forms.tree(form)))
        lead, shared, rest = forms.content(form)
        factors = [*shared, *([] if rest == UNITY else [forms.tree(rest)])]
        inverses = (
            self.form(e.args[1]) if e.op == "div" else forms.of_factor(Apply("div", ONE, e))
            for e in factors
        )
        return forms.scaled(self.product(*inverses), 1 / lead)

    def size(self, form: Form) -> Form:
        """The absolute value of a number."""
        if not form:
            return NOTHING
        lead, shared, rest = forms.content(form)
        factors = [*shared, *([] if rest == UNITY else [forms.tree(rest)])]
        return forms.scaled(self.product(*map(self._size, _counted(factors))), abs(lead))

    def _size(self, power: tuple[Expr, int]) -> Form:
        factor, count = power
        is_a_size = factor.op in ("norm", "Abs", "exp", "sqrt", "indicator")
        if count % 2 == 0 or (is_a_size and not may_be_a_determinant(factor)):
            return self.product(*[self.form(factor)] * count)
        if factor.op == "div":
            odd = self.reciprocal(self.size(self.form(factor.args[1])))
        else:
            odd = forms.of_factor(Apply("Abs", factor))
        return self.product(odd, *[self.form(factor)] * (count - 1))

    def norm(self, form: Form, kind: Sequence[Expr]) -> Form:
        """The numbers that all terms share come out, unless the subscript may name no norm."""
        if not form:
            return NOTHING
        if forms.tree(form).type.kind is Kind.ROW:
            form = self.transposed(form)
        lead, shared, rest = forms.content(form)
        inside = forms.tree(rest)
        is_plain = tuple(kind) == (_TWO,) or (_is_matrix(inside) and tuple(kind) == (Label("op"),))
        outside = self.size({Product(shared): lead})
        return self.product(
            outside, forms.of_factor(Apply("norm", inside, *([] if is_plain else kind)))
        )


def is_a_norm(kind: Collection[Expr]) -> bool:
    """By its subscript, if it has one."""
    return all(e in _NORMS or (isinstance(e, Literal) and e.value >= 1) for e in kind)


def is_a_seminorm(inside: Expr, kind: Collection[Expr]) -> bool:
    """A matrix that weights a norm is presumed to be positive semidefinite."""
    is_weighted = inside.type.kind is Kind.VECTOR and all(map(_is_matrix, kind))
    return inside.type.is_array and (is_weighted or is_a_norm(kind))


def _closed_row(word: Sequence[Expr]) -> int | None:
    """The place of the row that the last letter closes, if it does."""
    if word[-1].type.kind is not Kind.VECTOR:
        return None
    start = next((n for n in reversed(range(len(word) - 1)) if not _is_matrix(word[n])), None)
    return start if start is not None and word[start].type.kind is Kind.ROW else None


def _is_outer(word: Sequence[Expr]) -> bool:
    return any(each.type.kind is Kind.ROW for each in word[1:])


def _has_word(product: Product, word: Sequence[Expr]) -> bool:
    """Whether its numbers have all the letters, and so may bring the word back."""
    return {*word} <= {*subtrees(*product.numbers, ONE)}


def _counted(factors: Sequence[Expr]) -> list[tuple[Expr, int]]:
    return [(each, factors.count(each)) for each in dict.fromkeys(factors)]


def _is_matrix(expr: Expr) -> bool:
    return expr.type.kind is Kind.MATRIX


def _as_power(letter: Expr) -> tuple[Expr, Fraction]:
    if letter.op == "pow" and isinstance(exponent := letter.args[1], Literal):
        return letter.args[0], exponent.value
    return letter, Fraction(1)
