"""Importing this does the search's one-time work, for a worker that is to answer many claims.

Otherwise that work would count against the time limits of the first few.
"""

from importlib import import_module

from symbound.search.lemmas import LEMMAS, candidates, general_facts, stored_certificate
from symbound.search.sampling import DRAWN, random_genes
from symbound.search.techniques.patterns import pattern_of

_USUAL_VARIABLES = 8


def _get_ready() -> None:
    import_module("highspy")
    for count in range(_USUAL_VARIABLES + 1):
        random_genes(count, DRAWN)
    for position, fact in candidates(general_facts(), kinds=()):  # on elementary functions
        pattern_of(fact)
        if LEMMAS[position].name:
            stored_certificate(position)


_get_ready()
