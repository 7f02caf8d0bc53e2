"""What a chain of relations says of its two ends."""

from __future__ import annotations

from collections.abc import Sequence

from symbound.kernel.errors import Rejected
from symbound.kernel.statements import Relation


def chained(links: Sequence[Relation]) -> Relation:
    """It holds wherever all the links do."""
    if not links:
        raise Rejected("a chain needs a link")
    whole = links[0]
    for link in links[1:]:
        if link.left is not whole.right:
            raise Rejected("a link does not begin where the one before it ends")
        whole = Relation(whole.left, composed(whole.op, link.op), link.right)
    return whole


def composed(first: str, second: str) -> str:
    if "==" in (first, second):
        return second if first == "==" else first
    for strict, weak in (("<", "<="), (">", ">=")):
        if {first, second} <= {strict, weak}:
            return weak if first == second == weak else strict
    raise Rejected(f"a chain with {first} cannot go on with {second}: that shows nothing")
