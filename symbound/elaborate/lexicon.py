"""What the words that describe a symbol say of it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TypeVar

from symbound.language.types import (
    EVENT,
    INTEGER,
    MATRIX,
    NUMBER,
    OBJECT,
    REAL,
    SET,
    VECTOR,
    Type,
    function_to,
    set_of,
)

T = TypeVar("T")


def _table(rows: Mapping[str, T]) -> dict[str, T]:
    """In each row, commas part the ways to say one thing."""
    return {each.strip(): value for words, value in rows.items() for each in words.split(",")}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The head of a noun phrase. Any value of the type is then admissible, within its stated range.
# A REAL may take either sign, where a NUMBER with no range is taken to be positive.
NOUNS: dict[str, Type | None] = _table(
    {
        "real, real number, scalar": REAL,
        "number, constant, step size, stepsize, learning rate, discount factor, accuracy": NUMBER,
        "threshold, margin, radius, confidence level, tolerance, class prior, temperature": NUMBER,
        "integer, natural number, horizon, time horizon, dimension, index, round": INTEGER,
        "sample size, batch size": INTEGER,
        "vector, unit vector, probability vector": VECTOR,
        "matrix, operator, linear operator, linear map, projection, projector, rotation": MATRIX,
        "complex number, permutation, group element, quaternion": OBJECT,
        "orthogonal projection, orthogonal projection matrix, orthogonal projector": MATRIX,
        "function, map, probability mass function, pmf": function_to(REAL),
        "set, subset, state space, action space, class, body": SET,
        "group, ring, monoid, semigroup, lie algebra": set_of(OBJECT),
        "event": EVENT,
        "random variable": REAL.random(),
        "random vector": VECTOR.random(),
        "random matrix": MATRIX.random(),
        # These leave the type to the formulas, as in "a point $x \\in \\mathbb{R}^d$".
        "point, sequence, pair, element, comparator, objective, variable, sample, row": None,
        "parameter, weight, coefficient, value, step, time, iteration, mass, term, factor": None,
        "loss, reward, potential, direction, domain, sign, filtration, expert, arm": None,
        "input, label, feature, error, gap, budget, edge, embedding, level, payoff": None,
        "transition kernel, markov kernel, transition probability, tensor": None,
        "regularizer, regulariser, probability distribution": None,
        "space, state, action, hypothesis, example, distribution, policy, coordinate": None,
    }
)
# What a paper chooses the number of. The number of anything else is the outcome of something.
COUNTED = _words(
    "examples samples rounds experts arms iterations steps points workers classes features "
    "actions states epochs observations trials coordinates layers machines"
)
# The trait of which each word speaks: a row of `traits.BUILDERS`, or the name of a property.
ADJECTIVES: dict[str, str] = _table(
    {
        "positive, strictly positive": ">",
        "negative, strictly negative": "<",
        "nonnegative": ">=",
        "nonpositive": "<=",
        "nonzero": "!=",
        "nonincreasing, decreasing, strictly decreasing": "nonincreasing",
        "nondecreasing, increasing, strictly increasing": "nondecreasing",
        "convex, strictly convex, logarithmically convex": "convex",
        "concave, strictly concave": "concave",
        "strongly convex": "strongly convex",
        "smooth": "smooth",
        "lipschitz, lipschitz continuous": "lipschitz",
        "differentiable, twice differentiable, continuously differentiable": "differentiable",
        "twice continuously differentiable": "differentiable",
        "positive semidefinite, psd": "positive semidefinite",
        "positive definite": "positive definite",
        "invertible, nonsingular": "invertible",
        "independent, mutually independent": "independent",
        "iid, independent and identically distributed, independent identically distributed": "iid",
        "martingale difference": "martingale differences",
        "disjoint, pairwise disjoint, mutually exclusive": "disjoint",
        "centered, centred, mean zero, zero mean": "mean zero",
        "standard normal, standard gaussian": "standard normal",
        "deterministic, nonrandom": "deterministic",
        "valued": "in",
        "unitary, hermitian, diagonal, triangular, idempotent": "other matrix",
        "doubly stochastic, row stochastic, column stochastic, nilpotent": "other matrix",
        "orthonormal, commuting": "array",
        # No formula is made of these, but they leave the words beside them their meaning.
        "proper, lower semicontinuous, quadratic, discrete, absolute, universal": "other",
        "bernoulli": "bernoulli",
        "subgaussian": "subgaussian",
        "distributed": "law",
        **{each: each for each in ("continuous", "bounded", "closed", "compact", "nonempty")},
        **{each: each for each in ("finite", "symmetric", "orthogonal", "rademacher")},
        **{each: each for each in ("measurable", "random", "square")},
    }
)
# Nouns that are traits too.
NAMED = {
    **{each: each for each in ("unit vector", "probability vector", "filtration")},
    "natural number": ">=",
    **dict.fromkeys(("transition kernel", "markov kernel", "transition probability"), "kernel"),
    "tensor": "array",
    **dict.fromkeys(("orthogonal projection matrix", "orthogonal projector"), "projector"),
    "orthogonal projection": "other",
    **dict.fromkeys(("discount factor", "class prior", "confidence level"), "proportion"),
    **dict.fromkeys(("probability mass function", "pmf"), "mass function"),
}
# Words that add nothing which a counterexample could violate.
FILLERS = _words(
    "fixed arbitrary possibly dependent euclidean both also all each further two three "
    "noise momentum regularisation regularization instantaneous cumulative "
    "current initial target confidence integrable"
)
DETERMINERS = frozenset(("a", "an", "the", "some", "any", "every", "each", "all"))

# What may follow a symbol and its verb, as in "x is [a minimiser of f]". `§` is a formula, `#` a
# formula or a number in words, and `@` a formula with the words that describe it, or "it".
PHRASES: list[tuple[str, str]] = [
    (r"(?:(?:unique |global )*minimi[sz]er of|minimi[sz](?:es?|ing)) @ (?:over|on|in) @", "least"),
    (r"(?:(?:unique |global )*minimi[sz]er of|minimi[sz](?:es?|ing)|minimum point of) @", "least"),
    (r"(?:(?:unique |global )*maximi[sz]er of|maximi[sz](?:es?|ing)) @ (?:over|on|in) @", "most"),
    (r"(?:(?:unique |global )*maximi[sz]er of|maximi[sz](?:es?|ing)) @", "most"),
    (r"(?:unique |global )*(?:optimi[sz]er|optimum|optimal (?:point|solution)) of @", "best"),
    (r"(?:minimi[sz]ed at|attains its minimum at|(?:unique |global )*minimi[sz]er) §", "least at"),
    (r"(?:minimum|minimal|optimal) value §", "least value"),
    (r"(it)s (?:unique |global )*minimi[sz]er", "least"),
    (r"(?:elements?|members?) of (?:an?|the|some) (?:\w+ )?(?:group|ring|algebra)", "abstract"),
    (r"subgradient of § at §", "subgradient"),
    (r"(?:euclidean |orthogonal )?projection of § on(?:to)? @", "projection of"),
    (r"(?:euclidean |orthogonal )?projection (?:operator |map )?on(?:to)? @", "projection"),
    (r"(?:euclidean )?diameter (?:at most|bounded by) #", "diameter at most"),
    (r"bounded differences (?:property )?with (?:constant|parameter) #", "bounded differences"),
    (r"(?:euclidean )?diameter #", "diameter"),
    (r"eigenvalues of §", "eigenvalues"),
    (r"eigenvalues §", "has eigenvalues"),
    (r"(?:mean|expectation) zero|zero (?:mean|expectation)", "mean zero"),
    (r"(?:common )?(?:mean|expectation|expected value) at most #", "mean <="),
    (r"(?:common )?(?:mean|expectation|expected value) at least #", "mean >="),
    (r"(?:common |respective )?(?:mean|expectation|expected value)s? #", "mean =="),
    (r"(?:a )?finite (?:mean|expectation|variance|second moment)(?: and variance)?", ""),
    (r"variance (?:proxy|proxies|factors?) §", "variance proxy"),
    (r"variance (?:at most|bounded by) #", "variance <="),
    (r"(?:common |respective )?variances? #|(unit) variance", "variance =="),
    (r"(?:operator|spectral) norm (?:at most|bounded by) #", "norm <="),
    (r"standard deviation §", "standard deviation"),
    (r"(?:stationary|critical) point of §", "stationary"),
    (r"(?:euclidean )?(?:norm|length) (?:at most|bounded by) #", "norm <="),
    (r"(?:euclidean )?(?:norm|length) #|(unit) (?:euclidean )?(?:norm|length)", "norm =="),
    (r"(?:cardinality) #|# elements", "cardinality"),
    (r"(?:strictly )?positive (?:entries|coordinates|components)", "positive entries"),
    (r"nonnegative (?:entries|coordinates|components)", "nonnegative entries"),
    (r"§ lipschitz(?: continuous)? gradients?", "smooth"),
    (r"(?:whose|its) gradient is § lipschitz(?: continuous)?", "smooth"),
    (r"(?:discrete )?(?:probability )?distributions? (?:on|over) @", "distribution"),
    (r"upper bound (?:on|for) §", "at least"),
    (r"lower bound (?:on|for) §", "at most"),
    (r"follows? (?:an?|the) § (?:distribution|law)|distributed (?:as|according to) §", "law"),
    (r"unbiased (?:estimat\w+ of|for) §", "unbiased"),
    (r"bounded in (?:absolute value|magnitude) by #|absolute value at most #", "absolute value <="),
    (r"contain(?:s|ing) § and §|contain(?:s|ing) §", "containing"),
    (r"(?:lipschitz |smoothness )?(?:constant|parameter|modulus) §", "constant"),
    (
        r"(?:drawn |chosen )?uniform(?:ly)? (?:at random |distributed )?(?:on|from|over|in) @",
        "uniform",
    ),
    (r"(?:sums?|summing|adds? up|adding up) to #", "total"),
    (r"(?:iid|independent) copys? of §", "iid"),
    (r"independent of §", "independent of"),
    (r"(?:adapted|measurable with respect) to @", "measurable"),
    (r"(?:with respect to|in|wrt) (?:the )?euclidean (?:norm|distance|metric)", ""),
    (r"(?:with respect to|wrt|in) the § norm", "with respect to"),
    (r"(?:with respect to|wrt) (?:(?:an?|the|some) norm )?§", "with respect to"),
    (r"(?:tak\w+ (?:an? )?value|(?:tak\w+ )?values) in §", "in"),
    (r"(?:lie|lies|lying|bounded|supported) in §|supported on §", "in"),
    (r"belongs? to @|in @", "in"),
    (r"(?:on|over) @", "on"),
    (r"between # and #", "between"),
    (r"(?:at most|bounded above by) #", "at most"),
    (r"(?:at least|bounded below by) #", "at least"),
    (r"(?:less|smaller) than #", "less"),
    (r"(?:greater|larger) than #", "greater"),
]
NUMERALS = {"zero": 0, "one": 1, "unit": 1, "two": 2}

_SPELLINGS = {
    r"\bi\W?i\W?d\b\.?": "iid",
    r"\bw\.?r\.?t\b\.?": "wrt",
    r"\br\.v\b(?:\.'?(?=s\b)|\.)?": "random variable",
    r"\bsub[- ]?gaussian": "subgaussian",
    r"\b(?:gradient[- ]lipschitz|lipschitz[- ]smooth|strongly[- ]smooth)\b": "smooth",
    r"\bmonoton(?:e|ically) (?=\S*creasing)": "",
    r"\((strictly|logarithmically)\)": r"\1",
    r" \((?:(?:but |and )?arbitrary|this follows|see|cf)\b[^()§¶]*\)": "",
    r"\bnon[- ](?=\w)": "non",
    r"\bsemi[- ]": "semi",
    r"\bmatrices\b": "matrixes",
    r"\btransition probabilities\b": "transition probabilitys",
    r"\bcopies\b": "copys",
    r"\breal[- ]valued\b": "real",
    r"\bindices\b": "indexes",
    r"\bsequence of (?=[a-z])": "",
    r"\b(be|are) (?:two|three) (?=(?:\w+ ){0,2}distributions)": r"\1 ",
    r"\b(an?|the|any|for|be|is|are) given\b(?! by)": r"\1",
    r"\bdoes not exceed\b": "is at most",
    r"[-\s]+": " ",
}


def normalised(words: str) -> str:
    for pattern, spelling in _SPELLINGS.items():
        words = re.sub(pattern, spelling, words)
    return words
