"""DIANA: split the widest cluster by growing a splinter group, one object at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tutor.clustering import monitor
from tutor.clustering.arrays import TIE, Floats, Ints
from tutor.clustering.tree import Merge, Tree


@dataclass(frozen=True, eq=False)
class Split:
    members: Ints
    diameter: float
    moved: tuple[int, ...]
    """The splinter group, in the order in which it grew."""
    tied: bool

    @property
    def sides(self) -> tuple[Ints, Ints]:
        """The two new clusters, the one with the earliest member first."""
        leaving = np.isin(self.members, self.moved)
        return self.members[leaving == leaving[0]], self.members[leaving != leaving[0]]


@dataclass(frozen=True, eq=False)
class Division:
    splits: tuple[Split, ...]
    tree: Tree
    """The splits read backwards, as merges."""


class Averages(NamedTuple):
    """For each object not yet moved: its mean distance to the others that stay, and to the splinter group."""

    staying: Ints
    to_rest: Floats
    to_splinter: Floats

    @property
    def gains(self) -> Floats:
        return self.to_rest - self.to_splinter


def averages(first: Floats, members: Ints, moved: Sequence[int]) -> Averages:
    staying = members[~np.isin(members, moved)]
    weights = np.zeros((len(first), 2))
    weights[staying, 0] = 1 / max(1, len(staying) - 1)
    weights[list(moved), 1] = 1 / max(1, len(moved))
    means = (first @ weights)[staying] if 3 * len(staying) > len(first) else first[staying] @ weights
    return Averages(staying, means[:, 0], means[:, 1])


def leaders(values: Floats, scale: float) -> Ints:
    """Where the largest value stands, with every tie."""
    return np.flatnonzero(values >= values.max() - TIE * scale)


def divide(first: Floats) -> Division:
    """At a tie, the cluster or the object that comes first in the file is taken."""
    n = len(first)
    home = np.zeros(n, dtype=np.intp)  # each point's cluster, named by its earliest member
    sums = first.sum(axis=1)  # from each point to its own cluster
    reach = first.max(axis=1)  # an upper bound on the same cells, made exact only when it matters
    splits = []
    for step in range(n - 1):
        monitor.report(step / n)
        widest, diameter, tied = _widest(first, home, reach)
        members = np.flatnonzero(home == home[widest])
        moved: list[int] = []
        to_rest, to_splinter, gone = sums[members], np.zeros(len(members)), np.zeros(len(members))
        while len(moved) < len(members) - 1:
            gains = to_rest / (len(members) - len(moved) - 1) - to_splinter / max(1, len(moved)) - gone
            if moved and gains.max() <= TIE * diameter:
                break
            best = leaders(gains, diameter)
            tied = tied or (len(best) > 1 and len(members) > 2)
            moved.append(int(members[best[0]]))
            gone[members.searchsorted(moved[-1])] = np.inf
            row = first[moved[-1], members]
            to_rest -= row
            to_splinter += row
        sums[members] = np.where(gone, to_splinter, to_rest)
        splits.append(Split(members, diameter, tuple(moved), tied))
        for side in splits[-1].sides:
            home[side] = side[0]
            if len(side) == 1:
                reach[side] = -1
            elif len(side) <= 64:  # running sums keep the float error of larger clusters, so start afresh
                sums[side] = first[np.ix_(side, side)].sum(axis=1)
    return Division(tuple(splits), as_tree(n, splits))


def _widest(first: Floats, home: Ints, reach: Floats) -> tuple[int, float, bool]:
    """A point of the earliest cluster with the largest diameter, that diameter, and whether another ties."""

    def tighten(point: int) -> float:
        reach[point] = first[point, home == home[point]].max()
        return float(reach[point])

    while True:
        point = int(reach.argmax())
        diameter = float(reach[point])
        if tighten(point) >= diameter:
            break
    found: list[int] = []
    near = leaders(reach, diameter)
    near = near[home[near].argsort(kind="stable")]
    while len(near) and len(found) < 2:
        point, near = int(near[0]), near[1:]
        if tighten(point) >= diameter * (1 - TIE):
            found.append(point)
            near = near[home[near] != home[point]]
    return found[0], diameter, len(found) > 1


def as_tree(n: int, splits: Sequence[Split], unsplit: Sequence[Ints] = ()) -> Tree:
    """Splits read backwards are merges. Clusters that are still whole hang together at height zero."""
    joins = [(int(members[0]), int(member), 0.0, False) for members in unsplit for member in members[1:]]
    joins += [(int(left[0]), int(right[0]), s.diameter, s.tied) for s in reversed(splits) for left, right in [s.sides]]
    cluster_at = list(range(n))
    merges: list[Merge] = []
    for left, right, height, tied in joins:
        merges.append(Merge(cluster_at[left], cluster_at[right], height, tied))
        cluster_at[left] = n + len(merges) - 1
    return Tree(n, tuple(merges))
