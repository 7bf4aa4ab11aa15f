"""The one tree type: merging and splitting both give it, and cuts, scores and pictures take it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tutor.clustering.arrays import TIE, Floats, Ints, Pair, ties


class Merge(NamedTuple):
    left: int
    """The side with the earlier first member."""
    right: int
    height: float
    tied: bool = False

    @property
    def pair(self) -> Pair:
        return self.left, self.right


@dataclass(frozen=True, eq=False)
class Tree:
    """With fewer than n − 1 merges it is a forest: a tree still being built."""

    n: int
    merges: tuple[Merge, ...]

    def children(self, cluster: int) -> Pair:
        return self.merges[cluster - self.n].pair

    def height(self, cluster: int) -> float:
        return self.merges[cluster - self.n].height if cluster >= self.n else 0.0

    def parent(self, cluster: int) -> int:
        return self.n + int(self.merged_at[cluster])

    def branch(self, cluster: int) -> float:
        """How far a cluster is below the merge that takes it in."""
        top, foot = self.height(self.parent(cluster)), self.height(cluster)
        return 0.0 if ties(top, foot) else top - foot

    @cached_property
    def heights(self) -> Floats:
        return np.array([merge.height for merge in self.merges])

    @cached_property
    def sizes(self) -> list[int]:
        sizes = [1] * self.n
        for merge in self.merges:
            sizes.append(sizes[merge.left] + sizes[merge.right])
        return sizes

    @cached_property
    def earliest(self) -> Ints:
        """Each cluster's first member in the file."""
        earliest = list(range(self.n))
        for merge in self.merges:
            earliest.append(earliest[merge.left])
        return np.array(earliest)

    @cached_property
    def merged_at(self) -> Ints:
        """The step that takes each cluster off the sheet; n for one that stays."""
        steps = [self.n] * (self.n + len(self.merges))
        for step, merge in enumerate(self.merges):
            steps[merge.left] = steps[merge.right] = step
        return np.array(steps)

    def clusters_after(self, merges: int) -> Ints:
        """Those on the sheet after so many merges, by earliest member."""
        standing = np.flatnonzero(self.merged_at[: self.n + merges] >= merges)
        return standing[self.earliest[standing].argsort()]

    @cached_property
    def starts(self) -> Ints:
        """Where each cluster's members begin in the leaf order."""
        sizes, roots = np.array(self.sizes), self.clusters_after(len(self.merges))
        starts = np.zeros_like(sizes)
        starts[roots] = sizes[roots].cumsum() - sizes[roots]
        for cluster in reversed(range(self.n, len(starts))):
            left, right = self.children(cluster)
            starts[left], starts[right] = starts[cluster], starts[cluster] + sizes[left]
        return starts

    @cached_property
    def leaf_order(self) -> Ints:
        return self.starts[: self.n].argsort()

    def members(self, cluster: int) -> Ints:
        start = self.starts[cluster]
        return np.sort(self.leaf_order[start : start + self.sizes[cluster]])

    def membership(self, clusters: Ints) -> Ints:
        """For each point, the position in `clusters` of the one that holds it."""
        starts = self.starts[clusters]
        by_start = starts.argsort()
        return by_start[starts[by_start].searchsorted(self.starts[: self.n], side="right") - 1]

    def joining(self, one: int, other: int) -> int:
        """The first cluster to hold both points; its height is their cophenetic distance."""
        while one != other:
            one, other = self.parent(min(one, other)), max(one, other)
        return one

    def inverted(self, step: int) -> bool:
        """Whether a merge is lower than one of the two that it joins."""
        merge = self.merges[step]
        return merge.height < max(self.height(merge.left), self.height(merge.right)) * (1 - TIE)

    @cached_property
    def z(self) -> Floats:
        """SciPy's linkage matrix."""
        rows = [(*sorted(m.pair), m.height, size) for m, size in zip(self.merges, self.sizes[self.n :], strict=True)]
        return np.array(rows, dtype=float).reshape(-1, 4)

    @cached_property
    def member_bits(self) -> list[int]:
        """Each cluster's members as the bits of a number, which names it the same way in any tree."""
        bits = [1 << point for point in range(self.n)]
        for merge in self.merges:
            bits.append(bits[merge.left] | bits[merge.right])
        return bits

    def same_shape(self, other: Tree) -> bool:
        return set(self.member_bits) == set(other.member_bits)

    def same_tree(self, other: Tree) -> bool:
        """The same clusters at the same heights, in whatever order they were made."""
        heights = dict(zip(other.member_bits[other.n :], other.heights, strict=True))
        mine = zip(self.member_bits[self.n :], self.heights, strict=True)
        return self.same_shape(other) and all(ties(height, heights[bits]) for bits, height in mine)
