"""What the premises say about how to build each symbol, so that most hold by construction."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from symbound.kernel.finite.definitions import Definition
from symbound.kernel.typed.logic import ON_CONVEX_SETS
from symbound.kernel.typed.meanings import meaning
from symbound.kernel.typed.presumptions import SEMIDEFINITE, presumed_by
from symbound.language.matching import split_offset
from symbound.language.operators import COMPARISONS, ORDERS
from symbound.language.trees import (
    ZERO,
    Apply,
    Bind,
    Expr,
    Variable,
    head_of,
    joined,
    parts_of,
    substitute,
    subtrees,
)
from symbound.language.types import Kind

_KEEP_WHOLE = ("add", "neg", "mul", "div", "floor", "ceiling", "Max", "Min", "pow", "tuple")
_SET_ALGEBRA = ("union", "intersection", "without", "subset")


def conjuncts(formula: Expr) -> list[Expr]:
    """With properties put as formulas where one says the same."""
    match meaning(formula) or formula:
        case Apply("and", parts):
            return [each for part in parts for each in conjuncts(part)]
        case Bind("forall", variable, domain, body):
            return [_for_all(variable, domain, each) for each in conjuncts(body)]
        case other:
            return [other]


def _for_all(variable: Variable, domain: Expr, body: Expr) -> Expr:
    """What holds for all x that equal c is what holds for c."""
    is_guarded = body.op == "implies" and domain.op in ("everything", "reals")
    conditions = parts_of("and", body.args[0]) if is_guarded else []
    for each in conditions:
        if each.op == "==" and each.args[0] == variable and variable not in each.args[1].free:
            plain, rest = body.args[1], [other for other in conditions if other != each]
            plain = Apply("implies", joined("and", rest), plain) if rest else plain
            return substitute(plain, {variable: each.args[1]})
    return Bind("forall", variable, domain, body)


def core_of(formula: Expr) -> Expr:
    while formula.op in ("forall", "implies"):
        formula = formula.args[1]
    return formula


def connected(claim: Expr, facts: Iterable[Expr]) -> list[Expr]:
    """Those that a chain of shared symbols links to the claim."""
    facts, names = list(dict.fromkeys(facts)), claim.names
    while more := [each for each in facts if each.names & names and not each.names <= names]:
        names = names.union(*(each.names for each in more))
    return [each for each in facts if each.names & names]


def _on_weights(claim: Expr, stated: Sequence[Expr]) -> list[Expr]:
    """A matrix that weights a norm is positive semidefinite, though nothing says so."""
    spoken_of = frozenset().union(*(each.free for each in stated if each.op != "in"))
    weights = (e.subject for e in presumed_by(claim) if e.words == SEMIDEFINITE)
    unknown = (each for each in weights if each.free <= claim.free and head_of(each))
    return [
        Apply("preceq", ZERO, e) for e in sorted(unknown, key=repr) if head_of(e) not in spoken_of
    ]


class Blueprint:
    """The premises come in the order in which they are to be used as definitions."""

    def __init__(self, claim: Expr, premises: Iterable[Expr]) -> None:
        self.claim = claim
        stated = [e for each in premises for e in conjuncts(each)]
        self.premises = connected(claim, (*stated, *_on_weights(claim, stated)))
        self.parts = list(subtrees(claim, *self.premises))
        self.symbols = [each for each in self.parts if isinstance(each, Variable)]
        self.sets = frozenset(each for each in self.symbols if each.type.kind is Kind.SET)
        self.continuous: frozenset[tuple[Variable, int]] = frozenset()
        self.domains: dict[Variable, Expr] = {}  # a set that the symbol's values lie in
        self.supersets: dict[Variable, Expr] = {}
        self.originals: dict[Variable, Variable] = {}  # whose law a random symbol has
        self.properties: defaultdict[Variable, set[str]] = defaultdict(set)
        for core in map(core_of, self.premises):
            self._note(core)
        self._note_averages()
        self.definitions = self._definitions()

    def _note(self, core: Expr) -> None:
        match core:
            case Apply("in", (member, domain)) if head := head_of(member):
                if head not in self.domains or domain.op not in ("integers", "reals"):
                    self.domains[head] = domain
            case Apply("subset", (part, whole)) if head := head_of(part):
                self.supersets[head] = whole
            case Apply("==", (Apply("transpose", (one,)), other)) if one == other:
                self._has(one, "symmetric")
            case Apply("preceq" | "prec", sides):
                for side in sides:
                    self._has(side, "symmetric")
            case Apply("is", (label, subject, *arguments)):
                for each in _listed(subject):
                    self._has(each, repr(label).removesuffix(" on"))
                heads = [head for each in _listed(subject) if (head := head_of(each))]
                if repr(label) == "iid" and heads:
                    self.originals |= dict.fromkeys(heads, heads[0])
                if repr(label) == "measurable":
                    self._has(arguments[0], "filtration")
                if repr(label).endswith("over") and (head := head_of(subject)):
                    self.domains.setdefault(head, arguments[-1])

    def _has(self, name: Expr, property_: str) -> None:
        if head := head_of(name):
            self.properties[head].add(property_)

    def _note_averages(self) -> None:
        for part in self.parts:
            if part.op == "given" and (head := head_of(part.args[1])):
                if head.name.startswith(("\\mathcal", "\\mathscr", "\\mathfrak")):
                    self._has(head, "filtration")
            elif part.op in ("E", "Pr", "Var") and len(part.args) > 1:
                for each in part.args[1].free:
                    self._has(each, "averaged over")
            elif part.op == "projection":
                self._has(part.args[1], "convex set")
            elif part.op == "is" and repr(part.args[0]) in ON_CONVEX_SETS:
                self._has(part.args[-1], "convex set")

    def _definitions(self) -> list[Definition]:
        """Any equation with a name on one side will do, as long as none is circular."""
        found: list[Definition] = []
        for premise in self.premises:
            flipped = [Apply("==", *premise.args[::-1])] if premise.op == "==" else []
            for definition in filter(None, map(Definition.of, (premise, *flipped))):
                if self._can_join(definition, found):
                    found.append(definition)
                    break
        return found

    def _can_join(self, new: Definition, chosen: Sequence[Definition]) -> bool:
        symbol = new.symbol
        rivals = (each for each in chosen if each.symbol == symbol)
        if any(e.patterns == new.patterns or (e.quantifiers and new.quantifiers) for e in rivals):
            return False
        if new.meaning.op in ("argmin", "argmax") or self._is_better_chosen(new):
            return False
        if any(each.op in ORDERS for each in subtrees(new.meaning)):
            return False
        reached, pending = set[Variable](), list(new.meaning.free - new.variables)
        while pending:
            if (each := pending.pop()) not in reached:
                reached.add(each)
                pending += (e for d in chosen if d.symbol == each for e in d.meaning.free)
        return symbol not in reached or _moves_on(new, chosen)

    def _is_better_chosen(self, new: Definition) -> bool:
        """A count has to come out as a fixed number, and a scalar cannot be an array."""
        name = core_of(new.formula).args[0]
        if not new.is_law and name.type.is_array != new.meaning.type.is_array:
            return new.meaning != ZERO or name.type.is_array
        return new.symbol in self.counts and not new.meaning.free <= self.counts

    @cached_property
    def counts(self) -> frozenset[Variable]:
        """The symbols that must be fixed whole numbers for the formulas to be written out."""
        found: set[Variable] = set(self.dimensions)
        for part in self.parts:
            if isinstance(part, Bind) and part.domain.op == "range":
                found.update(e for end in part.domain.args for e in _counted(end))
            elif part.op in ("member", "entry", "basis"):
                indices = part.args if part.op == "basis" else part.args[1:]
                found.update(e for index in indices for e in _indices(index))
            elif part.op == "pow" and part.args[0].type.is_array:
                found.update(_counted(part.args[1]))
            elif part.op == "call":
                letters = (each for each in part.args[1:] if isinstance(each, Variable))
                found.update(filter(self._is_element, letters))
        for premise in (each for each in self.premises if each.op == "=="):
            if premise.args[0] in found and premise.args[1].type.kind is Kind.INTEGER:
                found.update(_counted(premise.args[1]))
        return frozenset(found)

    def _is_element(self, expr: Variable) -> bool:
        if not expr.type.is_number:
            return False
        return expr.type.kind is Kind.INTEGER or self.domains.get(expr, ZERO).op == "variable"

    @cached_property
    def dimensions(self) -> frozenset[Variable]:
        """They all get one value, and so does the end of a sum over coordinates."""
        sizes: list[Expr] = []
        has_unstated = any(each.op == "unstated" for each in self.parts)
        for part in self.parts:
            if part.op in ("vectors", "matrices", "identity"):
                sizes += part.args
            elif part.op == "pow" and part.args[0].type.kind is Kind.SET:
                sizes.append(part.args[1])
            elif isinstance(part, Bind) and part.domain.op == "range":
                entries = (e for e in subtrees(part.body) if e.op in ("entry", "basis"))
                if has_unstated or any(part.variable in e.args for e in entries):
                    sizes.append(part.domain.args[1])
            elif part.op == "is" and repr(part.args[0]) == "eigenvalues":
                sizes += (e.args[1] for e in subtrees(part.args[1]) if e.op == "range")
        return frozenset(each for each in sizes if isinstance(each, Variable))

    @cached_property
    def bounds_on_counts(self) -> list[Expr]:
        """The premises that a choice of counts alone decides."""
        plain = (e for e in self.premises if e.op in (*COMPARISONS, "in") and e.free <= self.counts)
        return [each for each in plain if all(e.type.is_number for e in each.free)]

    @cached_property
    def origin(self) -> int:
        """Sequences begin at 0 if anything says so."""
        members = (each for each in self.parts if each.op == "member")
        indices = [split_offset(index) for each in members for index in each.args[1:]]
        return 0 if any(by < 0 or (core is None and not by) for core, by in indices) else 1

    @cached_property
    def has_set_algebra(self) -> bool:
        return any(each.op in _SET_ALGEBRA and each.args[1].free for each in self.parts)

    def member_of(self, symbol: Variable) -> Expr | None:
        """Something that lies in the set."""
        for part in self.parts:
            if isinstance(part, Bind) and head_of(part.domain) == symbol:
                return part.variable
            if part.op in ("in", "projection") and head_of(part.args[1]) == symbol:
                return part.args[0]
        return None

    def is_summed(self, symbol: Variable) -> bool:
        """Whether the set has to be finite, and its members distinct."""
        sized = (e.args[0] for e in self.parts if e.op in ("Sum", "Product", "Abs"))
        return any(symbol in each.free and each.type.kind is Kind.SET for each in sized)

    def is_only_counted(self, symbol: Variable) -> bool:
        """Whether the claim takes its size, and nothing else speaks of it."""
        is_counted = all(each.op == "Abs" for each in self.parts if symbol in each.args)
        return is_counted and not any(symbol in each.free for each in self.premises)

    def is_only_an_argument(self, symbol: Expr) -> bool:
        users = (each for each in self.parts if symbol in each.args and not isinstance(each, Bind))
        return all(
            each.op in ("call", "member", "entry", "in", "!=", "==", "set") for each in users
        )


def _listed(joint: Expr) -> Iterator[Expr]:
    if joint.op == "tuple":
        for each in joint.args:
            yield from _listed(each)
    else:
        yield joint.args[1] if joint.op == "list" else joint


def _counted(expr: Expr) -> Iterator[Variable]:
    if (head := head_of(expr)) and expr.type.is_number:
        yield head
    elif expr.op in _KEEP_WHOLE:
        for each in expr.args:
            yield from _counted(each)


def _indices(index: Expr) -> Iterator[Variable]:
    """A real subscript, as in f_θ, is an argument like any other."""
    for symbol in _counted(index):
        value = symbol.type.value or symbol.type
        if value.kind is Kind.INTEGER or not symbol.name.startswith("\\"):
            yield symbol


def _moves_on(new: Definition, chosen: Sequence[Definition]) -> bool:
    """Whether a cycle through it may lead to earlier members, and so come to an end."""
    cycle = [new, *(each for each in chosen if each.symbol in new.meaning.free)]
    members = (e for each in cycle for e in subtrees(each.formula) if e.op == "member")
    has_offset = any(split_offset(index)[1] for each in members for index in each.args[1:])
    is_in_itself = core_of(new.formula).args[0] in subtrees(new.meaning)
    return bool(new.patterns) and has_offset and not is_in_itself
