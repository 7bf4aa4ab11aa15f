"""The name and the colour that each cluster keeps everywhere."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tutor.clustering.arrays import Ints, Pair
from tutor.clustering.tree import Tree
from tutor.explain.figures import COLOURS, LONE, Grouping, Span, ink
from tutor.text import in_prose

_LONGEST_NAME = 11


@dataclass(frozen=True, eq=False)
class ClusterNames:
    labels: tuple[str, ...]
    tree: Tree

    @cached_property
    def name(self) -> Callable[[int], str]:
        """A+B+C, or A(+11) when the list would be long."""
        return cache(self._name)

    def _name(self, cluster: int) -> str:
        if cluster < self.tree.n:
            return self.labels[cluster]
        return self._short_name(cluster) if self._is_long(cluster) else "+".join(self.members(cluster))

    def _short_name(self, cluster: int) -> str:
        return f"{self.labels[self.tree.earliest[cluster]]}(+{self.tree.sizes[cluster] - 1})"

    def _is_long(self, cluster: int) -> bool:
        if self.tree.sizes[cluster] > _LONGEST_NAME:
            return True
        return len("+".join(self.members(cluster))) > max(_LONGEST_NAME, len(self._short_name(cluster)))

    def members(self, cluster: int) -> list[str]:
        return [self.labels[point] for point in self.tree.members(cluster).tolist()]

    def in_full(self, cluster: int) -> str:
        return "+".join(self.members(cluster))

    def both(self, pair: Pair) -> str:
        return f"{self.name(pair[0])} and {self.name(pair[1])}"

    def cell(self, pair: Pair, symbol: str = "d") -> str:
        return f"{symbol}({self.name(pair[0])}, {self.name(pair[1])})"

    def span(self, cluster: int) -> Span:
        return Span(self.name(cluster), ink(self.colours[cluster]))

    def roll_call(self, cluster: int) -> str:
        """Who is in a cluster, if its name does not say."""
        return f"{self.name(cluster)} is {in_prose(self.members(cluster), most=30)}." if self._is_long(cluster) else ""

    @cached_property
    def colours(self) -> Ints:
        """Two lone points start a colour; after that the larger side of a merge passes its colour on."""
        tree = self.tree
        line = [LONE] * tree.n
        ended: list[int] = []
        started = 0
        for left, right, *_ in tree.merges:
            larger, smaller = (right, left) if tree.sizes[right] > tree.sizes[left] else (left, right)
            if line[smaller] != LONE:
                ended.append(line[smaller])
            line.append(started if line[larger] == LONE else line[larger])
            started += line[larger] == LONE
        palette = np.arange(started)
        if started > COLOURS and len(tree.merges) == tree.n - 1:
            # Colours must repeat, so give the distinct ones to the clusters that last longest.
            palette[[line[-1], *reversed(ended)]] = np.arange(started)
        return np.append(palette % COLOURS, LONE)[line]

    def grouping(self, clusters: Ints) -> Grouping:
        return Grouping(self.tree.membership(clusters), self.colours[clusters])
