"""From a tree to groups."""

from typing import NamedTuple

import numpy as np

from tutor.clustering.arrays import TIE, Floats, Ints
from tutor.clustering.tree import Tree


class Gap(NamedTuple):
    """A band of heights in which every line gives the same groups."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2


def cut_into(tree: Tree, k: int) -> Ints:
    """Undo the last k − 1 merges: always k clusters, even with ties and inversions."""
    return tree.clusters_after(tree.n - k)


def crowns(tree: Tree) -> Floats:
    """For each merge, the greatest height at or beneath it: the lowest line that keeps it."""
    crown = [0.0] * tree.n
    for merge in tree.merges:
        crown.append(max(merge.height, crown[merge.left], crown[merge.right]))
    return np.array(crown[tree.n :])


def cut_at(tree: Tree, height: float) -> Ints:
    """Keep a merge when it and all beneath it are at or below the line."""
    kept = crowns(tree) <= height * (1 + TIE)
    whole = np.concatenate([np.ones(tree.n, dtype=bool), kept])
    absorbed = np.append(kept, [False, False])[tree.merged_at]
    clusters = np.flatnonzero(whole & ~absorbed)
    return clusters[tree.earliest[clusters].argsort()]


def line_for(tree: Tree, k: int) -> Gap | None:
    """The lines that give the cut into k, or None when a tie or an inversion leaves no room for one."""
    crown, kept = crowns(tree), tree.n - k
    low = float(crown[:kept].max(initial=0))
    if k == 1:
        return Gap(low, low * 1.1 or 1.0)
    high = float(crown[kept:].min())
    return Gap(low, high) if high > low * (1 + TIE) else None


def largest_jump(tree: Tree) -> int | None:
    """The k that stops just before the largest rise from one merge to the next; None when nothing rises."""
    rises = np.diff(np.maximum.accumulate(tree.heights))
    if not len(rises) or rises.max() <= TIE * tree.heights.max():
        return None
    return tree.n - 1 - int(np.flatnonzero(rises >= rises.max() * (1 - TIE))[-1])


def group_means(points: Floats, membership: Ints) -> Floats:
    sizes = np.bincount(membership)
    sums = np.add.reduceat(points[membership.argsort(kind="stable")], sizes.cumsum() - sizes)
    return np.asarray(sums / sizes[:, None])


def movers(before: Ints, after: Ints) -> Ints:
    """The points that change group, once each new group is matched to the old one that it shares most with."""
    pairs, counts = np.unique(np.stack([before, after], axis=1), axis=0, return_counts=True)
    match = np.full(after.max() + 1, -1)
    taken = set()
    for old, new in pairs[np.argsort(-counts, kind="stable")].tolist():
        if match[new] < 0 and old not in taken:
            match[new] = old
            taken.add(old)
    return np.flatnonzero(match[after] != before)
