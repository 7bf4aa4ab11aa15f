"""Whether some side of every tie leads to a tree that has given clusters and suits a given order of leaves."""

from collections.abc import Sequence

from tutor.clustering.arrays import Floats, Pair
from tutor.clustering.history import tree_so_far
from tutor.clustering.linkages import Rule
from tutor.clustering.sheets import Sheets
from tutor.clustering.tree import Tree


def is_unbroken(members: int, order: Sequence[int]) -> bool:
    """Whether a cluster, given as bits, stands side by side. An empty order allows anything."""
    places = [place for place, point in enumerate(order) if members >> point & 1]
    return not places or places[-1] - places[0] == len(places) - 1


def completion(
    first: Floats, rule: Rule, made: Sequence[Pair], clusters: Sequence[int], order: Sequence[int], slack: float
) -> Tree | None:
    """It starts with the merges `made`. Cells within `slack` of the smallest count as tied."""
    dead_ends: set[frozenset[int]] = set()

    def suits(members: int) -> bool:
        return is_unbroken(members, order) and all(members & other in (0, members, other) for other in clusters)

    def grown(path: list[Pair]) -> Tree | None:
        sheets = Sheets(first, rule).follow(path)
        tree = tree_so_far(sheets)
        if len(path) == len(first) - 1:
            return tree
        bits = tree.member_bits
        for one, other in list(sheets.smallest(slack=slack)):
            state = frozenset([*bits, bits[one] | bits[other]])
            if state not in dead_ends and suits(bits[one] | bits[other]):
                if found := grown([*path, (one, other)]):
                    return found
                dead_ends.add(state)
        return None

    return grown(list(made)) if all(map(suits, clusters)) else None
