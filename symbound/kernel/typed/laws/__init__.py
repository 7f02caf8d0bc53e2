"""All that the typed kernel takes without proof, beyond its normal forms.

A law is a function from trees to an instance: some conditions, and what follows from them. Each
is tested on models. A law with a `source` is a published theorem, and a proof that uses one is
shown as cited.

    sums       comparing, splitting and exchanging sums
    terms      single terms of a sum or a product
    extrema    bounds by and on an element
    chance     expectations, unions and independence
    conditioning  means of pairs, over a sign, and through a condition
    norms      of vectors and matrices, and the order of matrices
    spectra    eigenvalues, determinants and inverses
    functions  convex, smooth and Lipschitz ones, minimisers and projections
    slopes     derivatives and gradients of formulas
    integrals  of unknown functions over an interval
    cited      published theorems on concentration and relative entropy
"""

from symbound.kernel.typed.laws import (
    chance,
    cited,
    conditioning,
    extrema,
    functions,
    integrals,
    norms,
    slopes,
    spectra,
    sums,
    terms,
)
from symbound.kernel.typed.laws.table import LAWS

# For each of these, a test has the kernel derive a general instance from the laws that are not
# listed, and from those before it. They are kept as laws since that makes proofs short.
DERIVED = (
    "congruence",
    "paired_equation",
    "inverse",
    "one_term",
    "triangle_for_sums",
    "triangle_for_means",
    "cauchy_schwarz",
    "cauchy_schwarz_for_sums",
    "cauchy_schwarz_for_means",
    "triangle",
    "form_by_norm",
    "jensen_for_means",
    "jensen_for_sums",
    "tower",
)

__all__ = [
    "DERIVED",
    "LAWS",
    "chance",
    "cited",
    "conditioning",
    "extrema",
    "functions",
    "integrals",
    "norms",
    "slopes",
    "spectra",
    "sums",
    "terms",
]
