"""Importing this does the search's one-time work, for a worker that is to answer many claims.

Otherwise that work would count against the time limits of the first few.
"""

from importlib import import_module

from symbound.search.lemmas import candidates, general_facts
from symbound.search.techniques.patterns import pattern_of

import_module("numpy.random")
import_module("highspy")
for _, _fact in candidates(general_facts(), kinds=()):  # those on elementary functions
    pattern_of(_fact)
