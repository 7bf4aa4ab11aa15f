"""Each linkage straight from its definition, with no update formula: the check on the row merge."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from tutor.clustering.arrays import Floats, Ints
from tutor.clustering.linkages import Linkage
from tutor.clustering.tree import Tree


@dataclass(frozen=True, eq=False)
class Group:
    members: Ints
    weights: Floats
    """How much each member counts; they sum to 1."""

    def centre(self, points: Floats) -> Floats:
        centre: Floats = self.weights @ points[self.members]
        return centre


def group_of(tree: Tree, cluster: int, linkage: Linkage) -> Group:
    members = tree.members(cluster)
    if not linkage.halves:
        return Group(members, np.full(len(members), 1 / len(members)))
    weights, waiting = np.zeros(tree.n), [(cluster, 1.0)]
    while waiting:
        part, weight = waiting.pop()
        if part < tree.n:
            weights[part] = weight
        else:
            waiting += [(child, weight / 2) for child in tree.children(part)]
    return Group(members, weights[members])


def cross_cells(first: Floats, one: Group, other: Group) -> Floats:
    """Whole rows are quick to fetch, so those of the smaller cluster are taken first."""
    if len(one.members) > len(other.members):
        return cross_cells(first, other, one).T
    return first[one.members].take(other.members, axis=1)


def extreme_pair(linkage: Linkage, first: Floats, one: Group, other: Group) -> tuple[int, int]:
    """The nearest or the farthest two members, whichever the linkage measures."""
    cells = cross_cells(first, one, other)
    row, column = divmod(int(cells.argmin() if linkage.measures == "nearest" else cells.argmax()), cells.shape[1])
    return int(one.members[row]), int(other.members[column])


def mean_square(first: Floats, one: Group, other: Group) -> float:
    return float(one.weights @ np.square(cross_cells(first, one, other)) @ other.weights)


def centre_gap(first: Floats, one: Group, other: Group, points: Floats | None = None) -> float:
    """The distance between two centres; without points, from the sheet as if it were Euclidean."""
    if points is not None:
        return float(np.linalg.norm(one.centre(points) - other.centre(points)))
    within = mean_square(first, one, one) + mean_square(first, other, other)
    return sqrt(max(0.0, mean_square(first, one, other) - within / 2))


def ward_factor(one: Group, other: Group) -> float:
    """ΔSSE is this times the squared gap between the centres."""
    a, b = len(one.members), len(other.members)
    return a * b / (a + b)


def by_definition(linkage: Linkage, first: Floats, one: Group, other: Group, points: Floats | None = None) -> float:
    if linkage.measures == "centres":
        gap = centre_gap(first, one, other, points)
        return gap * sqrt(2 * ward_factor(one, other)) if linkage.counts_sse else gap
    if linkage.measures == "mean":
        return float(one.weights @ cross_cells(first, one, other) @ other.weights)
    return float(first[extreme_pair(linkage, first, one, other)])


def sse(points: Floats) -> float:
    """The sum of squared distances from points to their mean."""
    return float(np.square(points - points.mean(axis=0)).sum())
