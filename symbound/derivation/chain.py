"""A chain of relations, each link with its reason."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from symbound.derivation.constants import traced
from symbound.derivation.instances import instantiate
from symbound.derivation.integrals import binders, convergence
from symbound.derivation.methods import Method
from symbound.derivation.records import Constant, Fact, ProofStep, Trust
from symbound.derivation.rewriting import as_condition, rewrite
from symbound.derivation.state import ProofState
from symbound.derivation.theorems import Instance, Theorem
from symbound.errors import InputError
from symbound.judging.records import Role
from symbound.kernel.chains import composed
from symbound.kernel.statements import Condition, Relation, terms_of
from symbound.kernel.terms import Term, outside_binders
from symbound.syntax.reader import listed

_WEAK = {"<": "<=", ">": ">=", "<=": "<=", ">=": ">=", "==": "=="}
_STRICT = ("<", ">")


class Chain:
    """What is established between a first line and the latest one. Each link gives a new chain.

    A link takes the next line, a reason `by`, or both. With `by`, the next line is computed: an
    earlier result, chain or hypothesis rewrites the current line, or `entropy_integral` bounds it.
    A stated line is then compared with the computed one in a step of its own. Facts in `using`
    are known to the step, and rewrite nothing.
    """

    def __init__(
        self,
        state: ProofState,
        relation: Relation,
        constants: tuple[Constant, ...] = (),
        computed: tuple[ProofStep, Fact] | None = None,
    ) -> None:
        self._state, self._relation = state, relation
        self._constants, self._computed = constants, computed

    def le(self, line: Any = None, /, *, by: Any = None, using: Any = ()) -> Chain:
        """The current line is at most the next."""
        return self._extend("<=", line, by, using)

    def lt(self, line: Any = None, /, *, by: Any = None, using: Any = ()) -> Chain:
        """The current line is less than the next."""
        return self._extend("<", line, by, using)

    def ge(self, line: Any = None, /, *, by: Any = None, using: Any = ()) -> Chain:
        """The current line is at least the next."""
        return self._extend(">=", line, by, using)

    def gt(self, line: Any = None, /, *, by: Any = None, using: Any = ()) -> Chain:
        """The current line is greater than the next."""
        return self._extend(">", line, by, using)

    def eq(self, line: Any = None, /, *, by: Any = None, using: Any = ()) -> Chain:
        """The current line equals the next."""
        return self._extend("==", line, by, using)

    @property
    def line(self) -> Any:
        """The latest line, as a SymPy expression."""
        return self._state.vocabulary.to_sympy(self._relation.right)

    def _extend(self, op: str, line: Any, by: Any, using: Any) -> Chain:
        state = self._state
        state.require_open()
        if self not in state.established:
            raise InputError("a chain begins with proof.chain(...)")
        if line is None and by is None:
            raise InputError("a link needs the next line, or by=... to compute it")
        if isinstance(line, Theorem | Instance | Fact | Chain | Method):
            raise InputError("this is a reason, not the next line: pass it as by=...")
        composed(self._relation.op, op)  # a change of direction is refused before any rewriting
        stated = None if line is None else state.vocabulary.term(line)
        facts = facts_of(state, using)
        if by is None:
            assert stated is not None
            return self._link(op, stated, "", facts, list(map(as_condition, facts)))
        chain, rest = self._by(op, by, facts, is_last=stated is None)
        if stated is None:
            return chain
        return chain._link(rest, stated, "", facts, list(map(as_condition, facts)))

    def _by(self, op: str, by: Any, facts: list[Fact], *, is_last: bool) -> tuple[Chain, str]:
        """The chain up to the computed line, and the relation that is left for a stated one."""
        state, current = self._state, self._relation.right
        given = list(map(as_condition, facts))
        if isinstance(by, Method):
            new, used = by.apply(state, current)
            first = op if is_last else _WEAK[op]
            return self._link(first, new, by.reason, facts, [*given, *used], self._constants), op
        if isinstance(by, list | tuple):
            raise InputError("by takes one fact: give each its own link, or pass them as using=...")
        fact = fact_of(state, by, given)
        if fact.claim.op == "!=" or (op == "==" and fact.claim.op != "=="):
            raise InputError(
                f"{fact.reason} is a relation with {fact.claim.op}, and cannot give {op}"
            )
        new, used = rewrite(state, current, fact, upward=op in ("<", "<="), given=given)
        first = op if is_last or fact.claim.op in _STRICT else _WEAK[op]
        constants = max(fact.constants, self._constants, key=len)
        whole_line = len(used) == 1 and current in map(state.vocabulary.tidy, terms_of(used[0]))
        trust = fact.origin.trust if whole_line and fact.origin else None
        for each in () if trust else dict.fromkeys(used):
            state.show_citation(fact, each)
        reason = f"by {fact.reason}"
        chain = self._link(first, new, reason, [*facts, fact], given + used, constants, trust)
        return chain, _WEAK[op] if first == op else op

    def _link(
        self,
        op: str,
        new: Term,
        reason: str,
        facts: Sequence[Fact],
        given: Sequence[Condition],
        computed_from: tuple[Constant, ...] | None = None,
        trust: Trust | None = None,
    ) -> Chain:
        state, so_far = self._state, self._relation
        claim = Relation(so_far.right, op, new)
        if not reason and facts:
            reason = "using " + ", ".join(dict.fromkeys(each.reason for each in facts))
        earlier = state.established[self]
        # The link before this one showed that the current line has a value.
        parts = set(outside_binders(so_far.right)) if earlier else ()
        valued = [Relation(each, "==", each) for each in binders(so_far.right) if each in parts]
        converging, hints = convergence(state, claim, known=[each.left for each in valued])
        sides = terms_of(*(each for each in given if isinstance(each, Relation)))
        bounded = [each for each in binders(so_far.right) if each in sides]
        step = state.require(
            claim,
            reason,
            role=Role.LINK,
            given=[*given, *valued, *converging],
            hints=hints,
            facts=facts,
            trust=trust,
            opaque=[] if computed_from is None else bounded,
        )
        constants = traced(computed_from or self._constants, new, state.heading.name)
        computed = (step, earlier) if earlier and computed_from is None else None
        links = (*earlier.links, step) if earlier else (step,)
        return establish(state, links, "the chain above", constants, computed)


def establish(
    state: ProofState,
    links: tuple[ProofStep, ...],
    reason: str,
    constants: tuple[Constant, ...],
    computed: tuple[ProofStep, Fact] | None = None,
) -> Chain:
    """A chain says only what the kernel makes of the claims of its steps."""
    whole = state.ledger.chain([each.claim for each in links])
    chain = Chain(state, whole, constants, computed)
    state.established[chain] = Fact(whole, reason, links=links, constants=constants)
    return chain


def facts_of(state: ProofState, reasons: object) -> list[Fact]:
    """Each may serve the hypotheses of those after it."""
    facts: list[Fact] = []
    for reason in listed(reasons):
        facts.append(fact_of(state, reason, list(map(as_condition, facts))))
        state.show_citation(facts[-1], as_condition(facts[-1]))
    return facts


def fact_of(state: ProofState, reason: object, given: Sequence[Condition]) -> Fact:
    if isinstance(reason, Theorem):
        reason = reason()
    if isinstance(reason, Instance):
        return instantiate(state, state.look_up(reason.theorem), reason.values, given)
    if isinstance(reason, Chain | Fact) and (fact := state.established.get(reason)):
        return fact
    if isinstance(reason, Chain | Fact):
        raise InputError("this was not established in this proof, or has no link yet")
    raise InputError(
        "a reason is a theorem, or what proof.assume, proof.cite or a chain of this proof "
        f"returned, not a value of type {type(reason).__name__}"
    )
