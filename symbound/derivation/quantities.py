"""Quantities that have no formula, such as a Rademacher complexity, and terms that hold them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import sympy

from symbound.errors import InputError
from symbound.kernel.instances import is_total
from symbound.kernel.statements import Relation, applications, terms_of
from symbound.kernel.terms import SCOPED, Term, subterms, variable
from symbound.syntax.names import variable_name


def quantity(name: str, meaning: str, *, arguments: int = 0, nonnegative: bool = False) -> Any:
    """A real number, or a function of `arguments` numbers, known only by what is cited or assumed.

    Unlike a symbol it does not range over all values: it has the one that the setting gives it, and
    it may depend on any symbol that a result does not declare `for_all`.

    Args:
        name: how it is printed, and the keyword that replaces it when a result is applied.
        meaning: what it is, in words. It completes the sentence "NAME is ...".
    """
    if not isinstance(name, str) or not isinstance(meaning, str):
        raise InputError("a quantity needs a name and a meaning, both as text")
    if not isinstance(arguments, int) or arguments < 0:
        raise InputError(f"the number of arguments must be 0 or more, not {arguments!r}")
    sign = {"nonnegative": True} if nonnegative else {}
    # SymPy compares the keywords too, so quantities that differ in meaning are never confused.
    function = sympy.Function(
        variable_name(name), nargs=arguments, real=True, meaning=meaning, **sign
    )
    return function if arguments else function()


def as_variables(relations: Sequence[Relation]) -> dict[str, Term]:
    """A variable for each quantity that stands for one and the same number in all of these."""
    parts = list(subterms(*terms_of(*relations)))
    found = dict.fromkeys(applications(*relations))
    taken = {each.name for each in parts if each.is_variable}
    indices = {each.args[1] for each in parts if each.op in SCOPED}
    uses = Counter(each.name for each in found)
    return {
        each.name: variable(each.name)
        for each in found
        if uses[each.name] == 1 and each.name not in taken
        if is_total(each) and each.free.isdisjoint(indices)
    }
