"""Where an explicit supremum or infimum may be attained. These are guesses."""

from __future__ import annotations

from symbound.analysis.tuning.turning import Algebra
from symbound.kernel.errors import Malformed, Rejected
from symbound.kernel.replay import context_of
from symbound.kernel.typed.abstraction import Abstraction
from symbound.kernel.typed.laws.table import apart
from symbound.kernel.typed.logic import membership
from symbound.language.trees import Apply, Bind, Expr
from symbound.language.types import Kind
from symbound.syntax.from_terms import as_tree
from symbound.tactics.arithmetic import linked_to, unknowns_of
from symbound.tactics.knowledge import Knowledge

_MOST_POINTS = 4


def candidates(known: Knowledge, extremum: Bind) -> list[Expr]:
    """The turning points, and the ends of an interval."""
    own = apart(extremum, *known.facts)
    about = Apply("==", own.body, own.body)
    if own.variable.type.kind is not Kind.REAL or own.variable not in (unknowns_of(about) or ()):
        return []
    abstraction = Abstraction()
    try:
        facts = linked_to(about, [*membership(own.variable, own.domain), *known.facts])
        context = context_of(abstraction.statement(facts, about), ())
        terms = abstraction.term(own.body), abstraction.term(own.variable)
        turning = Algebra(context).turning_points(*terms)
    except (Rejected, Malformed):
        return []
    ends = own.domain.args if own.domain.op in ("[]", "[)", "(]") else ()
    found = (*(as_tree(each, abstraction.meanings) for each in turning), *ends)
    return [each for each in found if own.variable not in each.free][:_MOST_POINTS]
