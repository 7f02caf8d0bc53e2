"""The normal form of a typed tree: what linearity alone makes of it.

Products are multiplied out. Sums, expectations, inner products, traces, transposes and entries go
over each term, and constants come out of them. A probability is the mean of an indicator, and a
variance a difference of means. Sums stand outside expectations. What is left is a polynomial in
*atoms*, each with its own arguments in normal form, so two trees that linearity makes equal have
the same form. Given equations, an atom that one of them solves for is replaced wherever it stands.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce

from symbound.kernel.typed import forms
from symbound.kernel.typed.algebra import is_a_seminorm
from symbound.kernel.typed.expectation import Expectation
from symbound.kernel.typed.forms import NOTHING, UNITY, Form, Product, order
from symbound.kernel.typed.quantities import (
    AVERAGES,
    has_one_value,
    is_finite_sum,
    needs_a_dimension,
    slope_letters,
)
from symbound.kernel.typed.summation import Summation, canonical
from symbound.language.operators import COMPARISONS
from symbound.language.trees import ZERO, Apply, Bind, Expr, Label, Literal, subtrees
from symbound.language.types import Kind

# In these a letter stands for more than its value, so nothing is replaced.
_AS_WRITTEN = {"derivative", "notation", "either", "lim", "limsup", "liminf"}
_AS_WRITTEN |= {"mean", "is", "distributed"}
_SOLVED_FOR = {"variable", "member", "call", "entry", "notation", "divergence", "projection", "E"}
_SOLVED_FOR |= {"inner", "trace", "norm", "det", "lambda_max", "lambda_min", "indicator"}
_SOLVED_FOR |= {"Sum", "sup", "cases"}
_LARGEST_POWER, _MOST_REMEMBERED = 8, 30_000
_HALF = Literal(Fraction(1, 2))


class Normaliser(Summation):
    """The facts are equations `atom = value`, and what is known to be symmetric or invertible.

    If they hold only at the outcome in hand, `is_local` keeps them out of all averages.
    """

    def __init__(self, facts: Iterable[Expr] = (), *, is_local: bool = False) -> None:
        super().__init__()
        self._forms: dict[Expr, Form] = {}
        self._trees: dict[Expr, Expr] = {}
        self._solved: dict[Expr, Expr] = {}
        self._averaging = under() if is_local else self
        for fact in facts:
            self.learn(fact)

    def learn(self, fact: Expr) -> bool:
        """Whether it could be used. An equation is solved for the first atom that stands alone."""
        if fact.op == "is" and fact.args[0] == Label("invertible"):
            self.regular.add(self.normal(fact.args[1]))
        elif fact.op != "==" or not has_one_value(fact):
            return False
        elif fact.args[0] == Apply("transpose", fact.args[1]):
            if fact.args[1].type.kind is not Kind.MATRIX:
                return False
            self.symmetric.add(self.normal(fact.args[1]))
        elif not self._solve(*fact.args):
            return False
        self._forms.clear()
        self._trees.clear()
        return True

    def _solve(self, left: Expr, right: Expr) -> bool:
        kinds = {Kind.REAL if e.type.is_number else e.type.kind for e in (left, right) if e != ZERO}
        if len(kinds) != 1 or not (kinds <= {Kind.REAL, Kind.VECTOR, Kind.MATRIX}):
            return False
        gap = forms.difference(self.form(left), self.form(right))
        for product, _ in (*forms.terms(self.form(left)), *forms.terms(self.form(right))):
            if len(product.factors) != 1 or product not in gap:
                continue
            (atom,) = product.factors
            rest = {each: c for each, c in gap.items() if each != product}
            value = forms.tree(forms.scaled(rest, -1 / gap[product]))
            if self._may_replace(atom, value):
                self._solved[atom] = value
                return True
        words = [e for e in gap if len(e.word) > 1 and not e.numbers and e in self.form(left)]
        if len(words) != 1 or self._averaging is not self:
            return False
        rest = {each: c for each, c in gap.items() if each != words[0]}
        return self.learn_product(words[0].word, forms.scaled(rest, -1 / gap[words[0]]))

    def _may_replace(self, atom: Expr, value: Expr) -> bool:
        if atom.type.kind is Kind.INTEGER and value.type.kind is not Kind.INTEGER:
            return False
        if self._averaging is not self and value.type.is_random and not atom.type.is_random:
            return False  # as the end of a range, it would find its way into an average
        is_solved_for = atom.op in _SOLVED_FOR or (atom.op == "pow" and atom.type.is_array)
        return is_solved_for and atom not in subtrees(value)

    def normal(self, expr: Expr) -> Expr:
        if expr not in self._trees:
            is_algebraic = expr.type.is_number or expr.type.is_array
            found = forms.tree(self.form(expr)) if is_algebraic else self._with_normal_parts(expr)
            self._trees[expr] = found
        return self._trees[expr]

    def form(self, expr: Expr) -> Form:
        if expr not in self._forms:
            if len(self._forms) > _MOST_REMEMBERED:
                self._forms.clear()
                self._trees.clear()
            found = self._expanded(expr)
            self._forms[expr] = self._replaced(found) if self._solved else found
        return self._forms[expr]

    def _replaced(self, form: Form) -> Form:
        if all(self._solved.keys().isdisjoint(each.factors) for each in form):
            return form

        def value(factor: Expr) -> Form:
            solved = self._solved.get(factor)
            return forms.of_factor(factor) if solved is None else self.form(solved)

        products = (forms.scaled(self.product(*map(value, p.factors)), c) for p, c in form.items())
        return self._replaced(forms.total(products))

    def _expanded(self, expr: Expr) -> Form:
        args = expr.args
        if isinstance(expr, Literal):
            return forms.constant(expr.value)
        if not args or not has_one_value(expr):
            return NOTHING if expr.op == "zeros" else forms.of_factor(expr)
        if expr.op in AVERAGES and expr.op != "mean":
            return self._averaging._average(expr)
        if isinstance(expr, Bind):
            return self._bound(expr)
        if expr.op == "indicator":
            return self.flag(args[0])
        operands = args[:1] if expr.op == "norm" else args
        is_algebraic = all(each.type.is_number or each.type.is_array for each in operands)
        found = self._algebraic(expr) if is_algebraic else None
        found = self._atom(expr) if found is None else found
        # An equation may have left an identity of no known size.
        if expr.op in ("norm", "det") and any(
            needs_a_dimension(e) for p in found for e in p.numbers
        ):
            return forms.of_factor(expr)
        return found

    def _atom(self, expr: Expr) -> Form:
        found = self._with_normal_parts(expr)
        is_alike = (
            found.type.is_number if expr.type.is_number else found.type.kind is expr.type.kind
        )
        return forms.of_factor(found if is_alike else expr)

    def _algebraic(self, expr: Expr) -> Form | None:
        args, form = expr.args, self.form
        kinds = {each.type.kind for each in args}
        match expr:
            case Apply("add", _):
                return forms.total(map(form, args))
            case Apply("neg", (inner,)):
                return forms.scaled(form(inner), -1)
            case Apply("mul", _):
                return self.product(*map(form, args))
            case Apply("div", (top, bottom)) if bottom.type.is_number:
                return self.product(form(top), self.reciprocal(form(bottom)))
            case Apply("pow", (base, exponent)):
                return self._power(base, forms.rational(form(exponent)))
            case Apply("sqrt", (base,)) if base.type.kind is Kind.MATRIX:
                return self._power(base, _HALF.value)
            case Apply("exp", (exponent,)) if expr.type.is_number:
                parts = forms.terms(form(exponent))
                return self.product(*(self._exponential(*each) for each in parts))
            case Apply("log", (Apply("exp", (exponent,)),)) if expr.type.is_number:
                return form(exponent)
            case Apply("Abs", (inner,)) if inner.type.is_number:
                return self.size(form(inner))
            case Apply("transpose", (inner,)):
                return self.transposed(form(inner))
            case Apply("trace", (inner,)) if inner.type.kind is Kind.MATRIX:
                return self.trace(form(inner))
            case Apply("trace", (inner,)) if _is_row_by_column(inner):
                return form(inner)
            case Apply("inner", (left, right)) if kinds in ({Kind.VECTOR}, {Kind.MATRIX}):
                return self.inner(form(left), form(right))
            case Apply("inner", (left, right, weight)) if _is_weighted(left, right, weight):
                return self.inner(form(left), self.product(form(weight), form(right)))
            case Apply("norm", (inner, *kind)) if is_a_seminorm(inner, kind):
                return self.norm(form(inner), kind)
            case Apply("hadamard", _) if kinds == {Kind.VECTOR}:
                return reduce(self.entrywise, map(form, args))
            case Apply("entry", (array, *places)) if array.type.is_array:
                return self._entry(form(array), [self.normal(each) for each in places])
        return None

    def _exponential(self, product: Product, coefficient: Fraction) -> Form:
        return forms.of_factor(Apply("exp", forms.product_tree(product, coefficient)))

    def _power(self, base: Expr, exponent: Fraction | None) -> Form | None:
        is_matrix = base.type.kind is Kind.MATRIX
        if exponent is None or not (is_matrix or base.type.is_number):
            return None
        inner, is_whole = self.form(base), exponent.denominator == 1
        if is_whole and 0 < exponent <= _LARGEST_POWER:
            return self.product(*[inner] * int(exponent))
        if is_matrix and exponent and inner:
            return forms.of_factor(Apply("pow", forms.tree(inner), Literal(exponent)))
        if not is_matrix and is_whole and -_LARGEST_POWER <= exponent <= 0:
            return self.product(*[self.reciprocal(inner)] * int(-exponent))
        return None

    def _entry(self, array: Form, places: Sequence[Expr]) -> Form:
        def entry(word: Sequence[Expr]) -> Form:
            if len(word) == 1 and word[0].op == "ones":
                return UNITY
            if len(word) == 1 and word[0].op == "hadamard" and word[0].type.kind is Kind.VECTOR:
                return self.product(*(self._entry(self.form(e), places) for e in word[0].args))
            return forms.of_factor(
                Apply("entry", forms.product_tree(Product((), (*word,))), *places)
            )

        return self.linear(array, entry)

    def _bound(self, expr: Bind) -> Form:
        if is_finite_sum(expr):
            return self.summed(expr)
        if expr.op in ("sup", "max", "inf", "min") and expr.type.is_number:
            return self.extremum(expr)
        if expr.op == "Product" and expr.body.op == "exp" and expr.type.is_number:
            exponent = Bind("Sum", expr.variable, expr.domain, expr.body.args[0])
            if is_finite_sum(exponent):
                return self.form(Apply("exp", exponent))
        if expr.op in ("Sum", "Integral"):
            return self.with_constants_outside(expr)
        return self._atom(expr)

    def _with_normal_parts(self, expr: Expr) -> Expr:
        if not expr.args or expr.op in _AS_WRITTEN or slope_letters(expr):
            return expr
        if expr.op in AVERAGES and self._averaging is not self:
            return self._averaging._with_normal_parts(expr)
        if isinstance(expr, Bind):
            letter, body = self.opened(expr)
            return canonical(expr.op, letter, self.normal(expr.domain), self._argument(body))
        parts = [self._argument(each) for each in expr.args]
        if expr.op == "norm" and expr.args[-1].type.kind is Kind.MATRIX:
            parts[1:] = expr.args[1:]  # `presumptions` knows a weight by its spelling
        return Apply(expr.op, *(sorted(parts, key=order) if expr.op in ("Max", "Min") else parts))

    def _argument(self, expr: Expr) -> Expr:
        """A vector that comes to nothing is still a vector."""
        found = self.normal(expr)
        if found == ZERO and expr.type.is_array:
            return Apply("zeros") if expr.type.kind is Kind.VECTOR else expr
        return found

    def flag(self, event: Expr) -> Form:
        """The indicator of an event, as a polynomial in those of its simplest parts."""
        match event:
            case Apply("not" | "complement", (inner,)):
                return forms.difference(UNITY, self.flag(inner))
            case Apply("and" | "intersection", parts):
                return self.product(*map(self.flag, parts))
            case Apply("or" | "union", parts):
                neither = (forms.difference(UNITY, self.flag(each)) for each in parts)
                return forms.difference(UNITY, self.product(*neither))
            case Apply("without", (kept, removed)):
                return self.flag(Apply("and", kept, Apply("not", removed)))
            case Apply("set", (inner,)) if inner.type.kind is Kind.PROPOSITION:
                return self.flag(inner)
            case Apply(op, (left, right)) if (
                op in COMPARISONS and left.type.is_number and right.type.is_number
            ):
                return self._sign_flag(forms.difference(self.form(left), self.form(right)), op)
        return forms.of_factor(Apply("indicator", self._with_normal_parts(event)))

    def _sign_flag(self, gap: Form, op: str) -> Form:
        if not gap:
            return UNITY if op in ("<=", ">=", "==") else NOTHING
        lead = next(forms.terms(gap))[1]
        op = op if lead > 0 else op.translate(str.maketrans("<>", "><"))
        basic = {"<": ">=", "<=": ">", "!=": "=="}.get(op, op)
        flag = forms.of_factor(
            Apply("indicator", Apply(basic, forms.tree(forms.scaled(gap, 1 / lead)), ZERO))
        )
        return flag if basic == op else forms.difference(UNITY, flag)

    def _average(self, expr: Expr) -> Form:
        subject, condition = expr.args[0], None
        if subject.op == "given":
            subject, condition = subject.args[0], self.normal(subject.args[1])
        qualifiers = expr.args[2 if expr.op == "Cov" else 1 :]
        mean = Expectation(self, condition, qualifiers).of
        if expr.op == "Pr" and subject.type.kind is Kind.PROPOSITION:
            return mean(self.flag(subject))
        if expr.op == "E" and (subject.type.is_number or subject.type.is_array):
            return mean(self.form(subject))
        other = expr.args[1] if expr.op == "Cov" else subject
        if expr.op in ("Var", "Cov") and subject.type.is_number and other.type.is_number:
            one, two = self.form(subject), self.form(other)
            return forms.difference(
                mean(self.product(one, two)), self.product(mean(one), mean(two))
            )
        return self._atom(expr)


@lru_cache(maxsize=64)
def under(equations: tuple[Expr, ...] = (), is_local: bool = False) -> Normaliser:
    """A normaliser that is shared, and so is to learn nothing more."""
    return Normaliser(equations, is_local=is_local and bool(equations))


def _is_row_by_column(expr: Expr) -> bool:
    return expr.op == "mul" and expr.type.is_number and any(e.type.is_array for e in expr.args)


def _is_weighted(left: Expr, right: Expr, weight: Expr) -> bool:
    return left.type.kind is right.type.kind is Kind.VECTOR and weight.type.kind is Kind.MATRIX
