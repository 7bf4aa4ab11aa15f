"""The best partition by SSE, found by trying every one: what a greedy tree is measured against."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tutor.clustering.arrays import Floats, Ints
from tutor.clustering.definitions import sse

MOST_POINTS = 9

Members = tuple[int, ...]


class BestPartition(NamedTuple):
    membership: Ints
    sse: float
    tried: int


def partitions(members: Members, k: int) -> Iterator[tuple[Members, ...]]:
    """Every way to deal the members into k groups, once each."""
    if k == 1:
        yield (members,)
        return
    first, rest = members[0], members[1:]
    for count in range(len(rest) - k + 2):
        for companions in combinations(rest, count):
            for others in partitions(tuple(member for member in rest if member not in companions), k - 1):
                yield ((first, *companions), *others)


def best_partition(points: Floats, k: int) -> BestPartition:
    @cache
    def spread(group: Members) -> float:
        return sse(points[list(group)])

    scored = [(sum(map(spread, groups)), groups) for groups in partitions(tuple(range(len(points))), k)]
    least, groups = min(scored)
    membership = np.zeros(len(points), dtype=np.intp)
    for number, group in enumerate(groups):
        membership[list(group)] = number
    return BestPartition(membership, least, len(scored))
