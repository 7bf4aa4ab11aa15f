"""Numbers that judge a tree or a cut. One that is undefined says why."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from tutor.clustering import monitor
from tutor.clustering.arrays import TIE, Floats, Ints
from tutor.clustering.cuts import group_means
from tutor.clustering.definitions import sse
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.sheets import Sheets
from tutor.clustering.tree import Tree


@dataclass(frozen=True)
class Undefined:
    why: str


Score = float | Undefined
_NEEDS_GROUPS = Undefined("it needs at least two groups, and fewer groups than points")


def cophenetic_correlation(first: Floats, tree: Tree) -> Score:
    """Pearson's r between each pair's distance and the height at which the tree joins it."""
    n, heights = tree.n, tree.heights
    mean = float(first.sum()) / (n * (n - 1))
    spread = sum(float(np.square(row[:i] - mean).sum()) for i, row in enumerate(first))
    if np.ptp(heights) <= TIE * heights.max() or spread <= (TIE * mean * n) ** 2:
        return Undefined("all the distances or all the heights are equal")
    # The pairs that a merge joins share its height, and their mean distance is its average-linkage cell.
    averages = Sheets(first, LINKAGES["average"].rule).follow(merge.pair for merge in tree.merges)
    joined = np.array([tree.sizes[merge.left] * tree.sizes[merge.right] for merge in tree.merges])
    distances = np.array([averages.cell(*merge.pair) for merge in tree.merges]) - mean
    centred = heights - np.average(heights, weights=joined)
    return float(joined @ (centred * distances)) / sqrt(spread) / sqrt(joined @ centred**2)


def silhouette(first: Floats, membership: Ints) -> Score:
    """The mean of (b − a) / max(a, b): a is a point's mean distance to its own group, b to the nearest other."""
    sizes = np.bincount(membership)
    if not 1 < len(sizes) < len(first):
        return _NEEDS_GROUPS
    total = 0.0
    for point, (row, own) in enumerate(zip(first, membership.tolist(), strict=True)):
        if point % 256 == 0:
            monitor.report(point / len(first))
        if sizes[own] > 1:
            means = np.bincount(membership, row) / sizes
            within = means[own] * sizes[own] / (sizes[own] - 1)
            means[own] = np.inf
            nearest = means.min()
            total += (nearest - within) / (max(nearest, within) or 1)
    return float(total / len(first))


def within_sse(points: Floats, membership: Ints) -> float:
    return float(np.square(points - group_means(points, membership)[membership]).sum())


def calinski_harabasz(points: Floats | None, membership: Ints) -> Score:
    """Spread between the groups over spread within them, each per degree of freedom."""
    if points is None:
        return Undefined("it needs coordinates, and this data has none")
    n, k = len(points), int(membership.max()) + 1
    if not 1 < k < n:
        return _NEEDS_GROUPS
    within, total = within_sse(points, membership), sse(points)
    if within <= 1e-24 * float(np.square(points).sum()):
        return Undefined("no group has any spread within it")
    return (total - within) / (k - 1) / (within / (n - k))


@dataclass(frozen=True)
class Agreement:
    """How two groupings treat each pair of points."""

    together_in_both: int
    only_in_first: int
    only_in_second: int
    apart_in_both: int

    @property
    def pairs(self) -> int:
        return self.together_in_both + self.only_in_first + self.only_in_second + self.apart_in_both

    @property
    def rand(self) -> float:
        return (self.together_in_both + self.apart_in_both) / self.pairs

    @property
    def adjusted_rand(self) -> float:
        if not self.only_in_first and not self.only_in_second:
            return 1.0
        first, second = self.together_in_both + self.only_in_first, self.together_in_both + self.only_in_second
        by_chance = first * second / self.pairs
        return (self.together_in_both - by_chance) / ((first + second) / 2 - by_chance)

    @property
    def jaccard(self) -> Score:
        together = self.pairs - self.apart_in_both
        return self.together_in_both / together if together else Undefined("no two points share a group in either")


def agreement(first: Ints, second: Ints) -> Agreement:
    def pairs_together(groups: Ints) -> int:
        sizes = np.unique(groups, return_counts=True)[1]
        return int(sizes @ (sizes - 1)) // 2

    n = len(first)
    both, in_first, in_second = pairs_together(first * n + second), pairs_together(first), pairs_together(second)
    return Agreement(both, in_first - both, in_second - both, n * (n - 1) // 2 - in_first - in_second + both)
