"""The traits of a description, as formulas about its subject."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from symbound.elaborate.declaring import for_all, is_relation, name_of, subjects
from symbound.elaborate.descriptions import Description, Trait
from symbound.elaborate.distributions import is_square, subgaussian
from symbound.elaborate.regularity import norm_named, written_out
from symbound.language.matching import shifted
from symbound.language.properties import JOINT, PROPERTIES, RESTRICTED, having
from symbound.language.trees import (
    EVERYTHING,
    INTEGERS,
    ONE,
    REALS,
    ZERO,
    Apply,
    Bind,
    Expr,
    Label,
    Literal,
    Variable,
    fresh,
    head_of,
    parts_of,
    subtrees,
)
from symbound.language.types import MATRIX, OBJECT, REAL, SET, VECTOR, Kind, Type, function_to
from symbound.syntax.latex.sets import unstated

_FUNCTION = function_to(REAL)
_TYPES = {
    **dict.fromkeys(("smooth", "lipschitz", "strongly convex", "concave"), _FUNCTION),
    **dict.fromkeys(("differentiable", "continuous", "least at", "least value"), _FUNCTION),
    "bounded differences": _FUNCTION,
    **dict.fromkeys(("symmetric", "positive definite", "positive semidefinite"), MATRIX),
    **dict.fromkeys(("shape", "has eigenvalues", "other matrix", "invertible"), MATRIX),
    **dict.fromkeys(("closed", "compact", "nonempty", "diameter", "diameter at most"), SET),
    "projection": function_to(VECTOR),
    "abstract": OBJECT,
    **dict.fromkeys(("subgradient", "projection of"), VECTOR),
}
_OF_RANDOM_VALUES = frozenset(
    (
        "random",
        "iid",
        "martingale differences",
        "rademacher",
        "standard normal",
        "mean zero",
        "uniform",
        "bernoulli",
        "subgaussian",
        "standard deviation",
        "law",
        "unbiased",
    )
)
_SIGNS = ({ONE, Apply("neg", ONE)}, {Apply("plus_or_minus", ONE)})
_STATE_SPACES = {"s": ("\\mathcal{S}",), "x": ("\\mathcal{X}",)}
_DEVIATIONS = ("\\sigma", "R")
_INEXACT = frozenset(("diameter", "unbiased"))  # their formulas say less than the words


@dataclass(frozen=True)
class Subject:
    expr: Expr
    source: Expr  # the formula in which it stands
    type: Type | None
    domain_of: Callable[[Expr], Expr | None]  # of a function, if that is not a whole space
    restriction: Expr | None = None  # "convex on C"
    position: int = 0  # among the subjects of its description
    constrained: Collection[str] = ()  # the functions that have been optimised over a set
    convex: Collection[str] = ()  # those of the description that are known to be convex

    @property
    def kind(self) -> Kind | None:
        return self.type.kind if self.type else None

    @property
    def listing(self) -> Bind | None:
        binders = (e for e in subtrees(self.source) if isinstance(e, Bind))
        listed = (e for e in binders if e.op in ("list", "forall"))
        return next((each for each in listed if self.expr in subtrees(each.body)), None)


Facts = list[Expr | None]  # None for a part that cannot be put as a formula


def type_by_traits(description: Description) -> Type | None:
    if any(_is_finite_distribution(each) for each in description.traits):
        return VECTOR
    return next((_TYPES[e.name] for e in description.traits if e.name in _TYPES), None)


def _is_finite_distribution(trait: Trait) -> bool:
    return trait.name == "distribution" and all(e and e.op == "range" for e in trait.arguments)


def is_random(description: Description) -> bool:
    names = (each.name for each in description.traits)
    return any(e in _OF_RANDOM_VALUES or e.startswith(("mean ", "variance ")) for e in names)


def facts_of(subject: Subject, description: Description) -> Facts:
    """But for the joint traits, such as independence."""
    traits = _with_constants([_own_trait(subject, each) for each in description.traits])
    places = [each.arguments[0] for each in traits if each.name == "on"]
    is_restricted = description.is_quantified and subject.expr.op != "member"
    if subject.expr.op == "gradient" and [each.name for each in traits] == ["lipschitz"]:
        subject, traits = (
            replace(subject, expr=subject.expr.args[0]),
            [replace(traits[0], name="smooth")],
        )
    if [each.name for each in traits] == ["kernel"]:
        return _kernel(subject)
    traits = [each for each in traits if not _goes_without_saying(each, subject)]
    if subject.kind is Kind.FUNCTION and (spelled := _in_other_terms(subject, traits)) is not None:
        return spelled
    if subject.kind is Kind.FUNCTION:
        if (
            is_restricted
            or None in places
            or len({*places}) > 1
            or any(each.name == "in" for each in traits)
        ):
            return [None]
        subject = _as_function(subject, places)
    found: Facts = []
    for trait in (each for each in traits if each.name not in (*JOINT, "random")):
        arguments = [each for each in trait.arguments if each is not None]
        is_read = len(arguments) == len(trait.arguments)
        facts = _facts(trait.name, subject, arguments) if is_read else [None]
        if trait.name in ("on", "in", "with respect to") and None in facts:
            return [None]
        found += [fact and _for_each(subject, fact) for fact in facts]
        if trait.name in _INEXACT:
            found.append(None)
    return found


def _goes_without_saying(trait: Trait, subject: Subject) -> bool:
    """The Euclidean norm does, and the only argument of a function."""
    if trait.name not in ("with respect to", "in") or not trait.arguments:
        return False
    is_call = subject.kind is Kind.FUNCTION and subject.expr.op == "call"
    is_the_argument = is_call and subject.expr.args[1:] == trait.arguments
    return is_the_argument or norm_named(trait.arguments[0]) == ()


def _in_other_terms(subject: Subject, traits: Sequence[Trait]) -> Facts | None:
    """Of a function that is described in another norm, or in one of its arguments."""
    given = [e.arguments[0] for e in traits if e.name in ("with respect to", "in") and e.arguments]
    kinds = [kind for each in given if (kind := norm_named(each))]
    arguments = subject.expr.args[1:] if subject.expr.op == "call" else ()
    places = [e for e in arguments if e.op == "blank" or (e in given and isinstance(e, Variable))]
    is_partial = len(arguments) > 1 and len(places) == 1
    if not kinds and not is_partial:
        return None
    sets = [each.arguments[0] for each in traits if each.name == "on"]
    is_read = all(each in places or norm_named(each) is not None for each in given)
    if not is_read or None in sets or len(kinds) > 1 or (len(arguments) > 1 and not is_partial):
        return [None]
    function = _as_function(subject, sets)
    if is_partial and not sets and subject.domain_of(subject.expr) is not None:
        return [None]
    place = places[0] if is_partial else Apply("blank")
    value = subject.expr if is_partial else Apply("call", function.expr, place)
    found: Facts = [None]
    for trait in traits:
        if trait.name in ("lipschitz", "smooth", "strongly convex"):
            for constant in filter(None, trait.arguments):
                kind = kinds[0] if kinds else ()
                found += written_out(
                    trait.name, value, place, _value(constant), kind, function.restriction
                )
        elif not is_partial and not trait.arguments:
            found += _facts(trait.name, function, [])
    return [fact and _for_each(subject, fact) for fact in found]


def joint_facts(members: Sequence[Subject], description: Description) -> Facts:
    found: Facts = []
    parts = [_as_family(each, len(members)) for each in members]
    for trait in (each for each in description.traits if each.name in JOINT):
        everyone = [*parts, *filter(None, trait.arguments)]  # "copies of X"
        whole = everyone[0] if len(everyone) == 1 else Apply("tuple", *everyone)
        found.append(having(trait.name, whole) if whole.op in ("list", "tuple") else None)
    return found


def _as_family(subject: Subject, among: int) -> Expr:
    """`X_t` alone stands for all its members, in "the X_t are independent"."""
    expr, listing = subject.expr, subject.listing
    if listing is not None:
        return Bind("list", listing.variable, listing.domain, expr)
    if among == 1 and expr.op == "member" and isinstance(expr.args[-1], Variable):
        return Bind("list", expr.args[-1], INTEGERS, expr)
    return expr


def _own_trait(subject: Subject, trait: Trait) -> Trait:
    if not trait.is_respective:
        return trait
    return replace(trait, arguments=(trait.arguments[subject.position],), is_respective=False)


def _with_constants(traits: Sequence[Trait]) -> list[Trait]:
    """ "Smooth with constant L" is "L-smooth"."""
    found: list[Trait] = []
    for trait in traits:
        if trait.name == "constant" and found and _takes_a_constant(found[-1]):
            found[-1] = replace(found[-1], arguments=trait.arguments)
        elif trait.name == "variance proxy" and found and found[-1].name == "subgaussian":
            found[-1] = trait
        else:
            found.append(trait)
    return found


def _takes_a_constant(trait: Trait) -> bool:
    names = ("smooth", "lipschitz", "strongly convex", "subgaussian", "bernoulli")
    return trait.name in names and not trait.arguments


def _as_function(subject: Subject, places: Sequence[Expr | None]) -> Subject:
    expr = _function_in(subject.expr)
    stated = [as_set(_value(each)) for each in places if each is not None]
    restriction = stated[0] if stated else subject.domain_of(expr)
    is_everywhere = restriction is None or restriction.op in ("vectors", "reals")
    return replace(subject, expr=expr, restriction=None if is_everywhere else restriction)


def _function_in(expr: Expr) -> Expr:
    """`f(x)` and `f(\\cdot)` are ways to name f."""
    is_named = expr.op == "call" and len(expr.args) == 2
    return expr.args[0] if is_named and expr.args[1].op in ("variable", "blank") else expr


def _for_each(subject: Subject, fact: Expr) -> Expr:
    listing = subject.listing
    if listing is None or listing.variable not in fact.free:
        return fact
    domain = listing.domain
    following = shifted(listing.variable, 1)
    if following in subtrees(fact) and domain.op == "range" and domain.args[1].op != "oo":
        domain = Apply("range", domain.args[0], shifted(domain.args[1], -1))
    return Bind("forall", listing.variable, domain, fact)


def _value(argument: Expr) -> Expr:
    """The L of "with constant L > 0"."""
    named = subjects(argument) if is_relation(argument) else []
    return named[0] if len(named) == 1 else argument


def _own_term(subject: Subject, argument: Expr) -> Expr:
    """The m_i of "X_1, ..., X_n with means m_1, ..., m_n"."""
    listing = subject.listing
    match argument:
        case Apply("tuple", (Bind("list", _, domain, _) as listed,)):
            if listing is not None and listing.domain == domain:
                return listed.at(listing.variable)
    return argument


def _facts(name: str, subject: Subject, arguments: Sequence[Expr]) -> Facts:
    if name in _WITH_RELATIONS:
        return _WITH_RELATIONS[name](subject, *arguments)
    values = [_own_term(subject, _value(each)) for each in arguments]
    if any(map(is_relation, values)):
        return [None]
    if name in _BUILDERS:
        return _BUILDERS[name](subject, *values)
    return _property(name, subject, *values)


def _property(name: str, subject: Subject, *constants: Expr) -> Facts:
    if name not in PROPERTIES:
        return [None]
    if name not in RESTRICTED:
        return [having(name, subject.expr, *constants)]
    if subject.kind is not Kind.FUNCTION or subject.expr.op not in ("variable", "member"):
        return [None]
    if subject.restriction is None:
        return [having(name, subject.expr, *constants)]
    return [having(RESTRICTED[name], subject.expr, *constants, subject.restriction)]


def _compared(op: str, subject: Subject, bound: Expr = ZERO) -> Facts:
    if subject.kind is Kind.FUNCTION:
        names = {">=": "nonnegative function", ">": "positive function"}
        return _property(names.get(op, "") if bound == ZERO else "", subject)
    is_number = subject.type is None or subject.type.is_number
    is_comparable = is_number or (op == "!=" and subject.kind in (Kind.VECTOR, Kind.MATRIX))
    return [Apply(op, subject.expr, bound) if is_comparable else None]


def _between(subject: Subject, low: Expr, high: Expr) -> Facts:
    """A point between x and y says nothing of their order."""
    if low.free and high.free:
        low, high = Apply("Min", low, high), Apply("Max", low, high)
    return [*_compared(">=", subject, low), *_compared("<=", subject, high)]


def _monotone(name: str, op: str, subject: Subject) -> Facts:
    match subject.expr:
        case Apply("member", (family, Variable() as index)) if subject.kind is not Kind.FUNCTION:
            return [Apply(op, subject.expr, Apply("member", family, shifted(index, 1)))]
    return _property(name, subject)


def _by_kind(of_set: str, of_function: str, subject: Subject) -> Facts:
    return _property(of_set if subject.kind is Kind.SET else of_function, subject)


def _bounded(subject: Subject) -> Facts:
    if subject.type is not None and subject.type.is_random:
        return []  # as each is, on a finite probability space
    return _by_kind("bounded set", "bounded function", subject)


def _finite(subject: Subject) -> Facts:
    return _property("finite", subject) if subject.kind is Kind.SET else [None]


def _measured(measure: str, op: str, subject: Subject, size: Expr) -> Facts:
    return [Apply(op, Apply(measure, subject.expr), size) if size.op != "tuple" else None]


def _deviation(subject: Subject, size: Expr) -> Facts:
    variance = Apply("==", Apply("Var", subject.expr), Apply("pow", size, Literal(2)))
    return [variance, Apply(">=", size, ZERO)] if size.op != "tuple" else [None]


def _stationary(subject: Subject, function: Expr) -> Facts:
    """On a set the word may mean that no feasible direction descends."""
    is_free = subject.source == subject.expr and name_of(function) not in subject.constrained
    domain = subject.domain_of(function)
    if not is_free or function.op != "variable" or (domain and domain.op != "vectors"):
        return [None]
    return [Apply("==", Apply("call", Apply("gradient", function), subject.expr), ZERO)]


def _inside(subject: Subject, place: Expr | None = None) -> Facts:
    if place is None:  # "vector-valued"
        return [None]
    place = as_set(place)
    return [Apply("in", subject.expr, place) if _is_set(place) else None]


def as_set(place: Expr) -> Expr:
    """After "in" or "on", `(0, 1)` is an interval."""
    return Apply("()", *place.args) if place.op == "tuple" and len(place.args) == 2 else place


def _is_set(expr: Expr) -> bool:
    is_styled = isinstance(expr, Variable) and expr.name.startswith(("\\mathcal", "\\Omega"))
    return expr.type.kind is Kind.SET or is_styled


def _proportion(subject: Subject) -> Facts:
    """It has an upper limit, which its formula may not state."""
    return [] if subject.source.op in ("in", "and") else [None]


def _bernoulli(subject: Subject, chance: Expr | None = None) -> Facts:
    mean = _measured("E", "==", subject, chance) if chance else []
    return [Apply("in", subject.expr, Apply("set", ZERO, ONE)), *mean]


def _with_variance_proxy(subject: Subject, proxy: Expr) -> Facts:
    is_number = (subject.type is None or subject.type.is_number) and proxy.op != "tuple"
    return [subgaussian(subject.expr, proxy) if is_number else None, None]


def _subgaussian(subject: Subject, constant: Expr | None = None) -> Facts:
    """The proxy is the square of a sigma or an R. Of other constants, authors differ."""
    if constant is not None and (constant == ONE or is_square(constant)):
        return _with_variance_proxy(subject, constant)
    if constant is not None and (head := head_of(constant)) and head.name.startswith(_DEVIATIONS):
        return _with_variance_proxy(subject, Apply("pow", constant, Literal(2)))
    return [None]


def _law(subject: Subject, law: Expr | None = None) -> Facts:
    return [Apply("distributed", subject.expr, law) if law and law.op == "call" else None]


def _projector(subject: Subject) -> Facts:
    is_idempotent = Apply("==", Apply("mul", subject.expr, subject.expr), subject.expr)
    return [*_of_matrix("symmetric", subject), is_idempotent]


def _uniform(subject: Subject, values: Expr) -> Facts:
    if values.op == "set" and set(values.args) in _SIGNS:
        return _property("rademacher", subject)
    return _property("uniform", subject, values)


def _total(subject: Subject, total: Expr) -> Facts:
    listing = subject.listing
    if listing is None:
        return [None]
    return [Apply("==", Bind("Sum", listing.variable, listing.domain, subject.expr), total)]


def _mass_function(subject: Subject) -> Facts:
    space = subject.restriction
    if space is None:
        return [None]
    point = fresh(Variable("x"), subject.expr.names | space.names)
    mass = Apply("call", subject.expr, point)
    is_nonnegative = Bind("forall", point, space, Apply(">=", mass, ZERO))
    return [is_nonnegative, Apply("==", Bind("Sum", point, space, mass), ONE)]


def _kernel(subject: Subject) -> Facts:
    """`P(s' \\mid s, a)` is a distribution in its first argument."""
    if subject.expr.op != "call" or subject.expr.args[2:3] != (Label("|"),):
        return [None]
    _, outcome, _, *given = subject.expr.args
    letters = [each for each in (outcome, *given) if isinstance(each, Variable)]
    if len(set(letters)) != 1 + len(given):
        return [None]
    name = letters[0].name
    spaces = (unstated(name), *(Variable(e) for e in _STATE_SPACES.get(name.rstrip("'"), ())))
    totals = (Bind("Sum", letters[0], each, subject.expr) for each in spaces)
    return [
        for_all(letters, Apply(">=", subject.expr, ZERO)),
        *(for_all(letters[1:], Apply("==", each, ONE)) for each in totals),
        None,  # a sum over the states may be written in other ways
    ]


def _of_matrix(name: str, subject: Subject) -> Facts:
    """Vectors are orthogonal, and random variables symmetric, in other senses."""
    is_matrix = subject.kind is Kind.MATRIX and subject.expr.op in ("variable", "member")
    return _property(name, subject) if is_matrix else [None]


def _distribution(subject: Subject, space: Expr) -> Facts:
    if space.op == "variable" and subject.expr.op in ("variable", "member"):
        # On a space that is not discrete, p(x) is a density.
        is_nonnegative, total = _mass_function(replace(subject, restriction=space))
        is_finite = having("finite", space)
        return [is_nonnegative, is_finite and total and Apply("implies", is_finite, total), None]
    if space.op != "range":
        return [None]
    return [*_on(subject, space), *_property("probability vector", subject)]


def _unbiased(subject: Subject, target: Expr) -> Facts:
    """This much holds whether or not the expectation is meant to be conditional."""
    return [Apply("==", Apply("E", subject.expr), Apply("E", target))]


def _containing(subject: Subject, *points: Expr) -> Facts:
    return [
        Apply("in", each, subject.expr) if subject.kind is Kind.SET else None for each in points
    ]


def _on(subject: Subject, place: Expr) -> Facts:
    if subject.kind is Kind.FUNCTION:
        is_space = place.op in ("vectors", "reals") and subject.type == _FUNCTION
        return [Apply("in", subject.expr, Apply("functions", place, REALS))] if is_space else []
    if subject.kind is Kind.VECTOR and place.op == "range":
        return [Apply("in", subject.expr, Apply("vectors", place.args[1]))]
    return [None]


def _shape(subject: Subject, shape: Expr) -> Facts:
    if shape.op != "mul" or len(shape.args) != 2:
        return [None]
    return [Apply("in", subject.expr, Apply("matrices", *shape.args))]


def _extremum(name: str, subject: Subject, objective: Expr, over: Expr | None = None) -> Facts:
    if over is not None and over.op == "in" and isinstance(over.args[0], Variable):
        variable, over = over.args
        assert isinstance(variable, Variable)
        if variable in objective.free:
            objective = Bind("function", variable, EVERYTHING, objective)
    function = _function_in(_value(objective))
    if is_relation(over) or function.op not in ("variable", "member", "function"):
        return [None]
    source = subject.source
    stated = source.args[1] if source.op == "in" and source.args[0] == subject.expr else None
    over = over or subject.domain_of(function)
    if over is None or over.op in ("vectors", "reals"):
        over = stated or over  # what is best of all is best there too
    if over is None and name_of(function) in subject.constrained:
        return [None]
    if over is None or over.op in ("vectors", "reals"):
        return [having(name, subject.expr, function)]
    return [having(f"{name} over", subject.expr, function, over)]


def _best(subject: Subject, objective: Expr) -> Facts:
    """Of a function that is said to be convex, the optimum is the least value."""
    is_convex = name_of(_function_in(objective)) in subject.convex
    return _extremum("minimiser", subject, objective) if is_convex else [None]


def _least_at(subject: Subject, point: Expr) -> Facts:
    over = [subject.restriction] if subject.restriction else []
    return _extremum("minimiser", replace(subject, expr=point), subject.expr, *over)


def _least_value(subject: Subject, value: Expr) -> Facts:
    sides = (side for each in parts_of("and", value) if each.op == "==" for side in each.args)
    calls = [e for e in (value, *sides) if e.op == "call" and e.args[0] == subject.expr]
    return _least_at(subject, calls[0].args[1]) if calls else [None]


def _subgradient(subject: Subject, function: Expr, point: Expr) -> Facts:
    domain = subject.domain_of(function)
    if domain is None or domain.op in ("vectors", "reals"):
        return [having("subgradient", subject.expr, function, point)]
    return [having("subgradient on", subject.expr, function, point, domain)]


def _has_eigenvalues(subject: Subject, listed: Expr) -> Facts:
    is_list = listed.op == "tuple" and len(listed.args) == 1 and listed.args[0].op == "list"
    return [having("eigenvalues", listed.args[0], subject.expr) if is_list else None]


def _eigenvalues(subject: Subject, matrix: Expr) -> Facts:
    return _has_eigenvalues(replace(subject, expr=matrix), subject.source)


def _independent_of(subject: Subject, other: Expr) -> Facts:
    are_capitals = all(name_of(each)[:1] in ("X", "Y", "Z") for each in (subject.expr, other))
    is_of_chance = subject.type.is_random if subject.type else are_capitals
    return [having("independent", Apply("tuple", subject.expr, other)) if is_of_chance else None]


_BUILDERS: dict[str, Callable[..., Facts]] = {
    **{op: partial(_compared, op) for op in (">", "<", ">=", "<=", "!=")},
    "at most": partial(_compared, "<="),
    "at least": partial(_compared, ">="),
    "less": partial(_compared, "<"),
    "greater": partial(_compared, ">"),
    "between": _between,
    "nonincreasing": partial(_monotone, "nonincreasing", ">="),
    "nondecreasing": partial(_monotone, "nondecreasing", "<="),
    "convex": partial(_by_kind, "convex set", "convex"),
    "bounded": _bounded,
    "finite": _finite,
    "square": lambda subject: [],
    **{f"mean {op}": partial(_measured, "E", op) for op in ("==", "<=", ">=")},
    **{f"variance {op}": partial(_measured, "Var", op) for op in ("==", "<=")},
    **{f"norm {op}": partial(_measured, "norm", op) for op in ("==", "<=")},
    "standard deviation": _deviation,
    "stationary": _stationary,
    "cardinality": partial(_measured, "Abs", "=="),
    "diameter": partial(_property, "diameter at most"),
    "bernoulli": _bernoulli,
    "subgaussian": _subgaussian,
    "variance proxy": _with_variance_proxy,
    "law": _law,
    "projector": _projector,
    "proportion": _proportion,
    "uniform": _uniform,
    "total": _total,
    "mass function": _mass_function,
    "kernel": _kernel,
    **{name: partial(_of_matrix, name) for name in ("symmetric", "orthogonal", "invertible")},
    "distribution": _distribution,
    "unbiased": _unbiased,
    "containing": _containing,
    "absolute value <=": partial(_measured, "Abs", "<="),
    "in": _inside,
    "on": _on,
    "shape": _shape,
    "best": _best,
    "least at": _least_at,
    "subgradient": _subgradient,
    "eigenvalues": _eigenvalues,
    "has eigenvalues": _has_eigenvalues,
    "independent of": _independent_of,
}
# These take a relation as it stands: "over $s \\in C$".
_WITH_RELATIONS: dict[str, Callable[..., Facts]] = {
    "least": partial(_extremum, "minimiser"),
    "most": partial(_extremum, "maximiser"),
    "least value": _least_value,
}
