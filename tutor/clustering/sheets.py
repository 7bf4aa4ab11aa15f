"""The distance sheet as merges are made: find the smallest cell, merge, update.

Nothing is overwritten. The first sheet stays and each merge adds one row, so the cell of any two clusters is in the
row of the younger. A cluster's place on the sheet, its slot, is that of its earliest member.
"""

from collections.abc import Iterable, Iterator
from math import inf, sqrt

import numpy as np

from tutor.clustering import monitor
from tutor.clustering.arrays import TIE, Floats, Pair
from tutor.clustering.linkages import Rule


class Sheets:
    def __init__(self, first: Floats, rule: Rule) -> None:
        n = len(first)
        self.n, self.first, self.rule = n, first, rule
        self.rows = np.empty((n - 1, n))
        self.slots = list(range(n))
        self.sizes = [1] * n
        self.merged: list[Pair] = []
        self._occupant = list(range(n))
        self._moved_to = list(range(n))
        self._size_at = np.ones(n)
        self._row_start = np.full(n, -1)  # where in `rows` a slot's occupant begins; -1 for a point or nobody
        self._gone = np.zeros(n)  # added to a row, hides the slots that have emptied
        self._fetched: dict[int, Floats] = {}
        self._owns_first = False
        # Müllner's device: a lower bound on each row's cells right of the diagonal, made exact only when it matters.
        edges = np.stack([np.arange(n - 1) * (n + 1) + 1, np.arange(1, n) * n], axis=1)
        self._bound = np.append(np.minimum.reduceat(first.ravel(), edges.ravel())[::2], inf) ** (1 + rule.squares)

    @property
    def clusters(self) -> list[int]:
        """Those on the sheet now, by earliest member."""
        return [cluster for cluster in self._occupant if cluster >= 0]

    def holder(self, point: int) -> int:
        """The cluster on the sheet that a point is in now."""
        slot = point
        while self._occupant[slot] < 0:
            slot = self._moved_to[slot]
        return self._occupant[slot]

    def cell(self, one: int, other: int) -> float:
        """The distance between two clusters that were on the sheet together at any time."""
        older, younger = (one, other) if one < other else (other, one)
        if younger < self.n:
            return float(self.first[older, younger])
        stored = float(self.rows[younger - self.n, self.slots[older]])
        return sqrt(stored) if self.rule.squares else stored

    def parts(self, pair: Pair) -> tuple[list[Pair], list[int]]:
        """The cells x, y and z that an updated cell came from, and the sizes a, b and k."""
        other, merged = sorted(pair)
        a, b = self.merged[merged - self.n]
        return [(a, other), (b, other), (a, b)], [self.sizes[cluster] for cluster in (a, b, other)]

    def smallest(self, slack: float = 0.0) -> Iterator[Pair]:
        """The pairs that tie for the smallest cell, or come within `slack` of it, earliest members first."""
        bound = self._bound
        while True:
            slot = int(bound.argmin())
            least = bound[slot]
            if self._tighten(slot) <= least:
                break
        limit = (sqrt(least) * (1 + TIE) + slack) ** 2 if self.rule.squares else least * (1 + TIE) + slack
        for near in (bound <= limit).nonzero()[0]:
            if near == slot or self._tighten(near) <= limit:
                for beyond in (self._row(near)[near + 1 :] <= limit).nonzero()[0]:
                    yield self._occupant[near], self._occupant[near + 1 + beyond]

    def merge(self, one: int, other: int, *, smallest: bool = False) -> None:
        """Two rows out, one row in. Say `smallest` when the pair is known to be the closest."""
        if self.slots[one] > self.slots[other]:
            one, other = other, one
        kept, emptied = self.slots[one], self.slots[other]
        if one == other or self._occupant[kept] != one or self._occupant[emptied] != other:
            raise ValueError(f"clusters {one} and {other} are not both on the sheet")
        step, a, b = len(self.merged), self.sizes[one], self.sizes[other]
        x, y = self._row(kept), self._row(emptied)
        z = float(x[emptied])
        row = self.rows[step]
        row[:] = self.rule.update(x, y, z, a, b, self._size_at)
        if not smallest:  # only then can the β term cancel the rest, and leave noise or less than nothing
            row[row < (1e-12 * z if self.rule.squares else 0)] = 0
        row[kept] = row[emptied] = self._gone[emptied] = self._bound[emptied] = inf
        self._occupant[kept], self._occupant[emptied] = self.n + step, -1
        self._row_start[kept], self._row_start[emptied] = step * self.n, -1
        self._moved_to[emptied] = kept
        self._size_at[kept] = a + b
        self.slots.append(kept)
        self.sizes.append(a + b)
        self.merged.append((one, other))
        earlier = self._bound[:kept]
        np.minimum(earlier, row[:kept], out=earlier)
        self._fetched = {kept: row}
        self._tighten(kept)
        if step % 64 == 63:
            monitor.report(step / self.n)

    def follow(self, pairs: Iterable[Pair]) -> Sheets:
        for pair in pairs:
            self.merge(*pair)
        return self

    def write(self, one: int, other: int, distance: float) -> None:
        """Put somebody's own number in a cell, for later merges to work from."""
        older, younger = sorted((one, other))
        stored = distance**2 if self.rule.squares else distance
        if younger >= self.n:
            self.rows[younger - self.n, self.slots[older]] = stored
        else:
            if not self._owns_first:
                self.first, self._owns_first = self.first.copy(), True
            self.first[older, younger] = self.first[younger, older] = distance
        upper = min(self.slots[one], self.slots[other])
        self._bound[upper] = min(self._bound[upper], stored)
        self._fetched = {}

    def _tighten(self, slot: int) -> float:
        beyond = self._row(slot)[slot + 1 :]
        least: float = beyond[beyond.argmin()]
        self._bound[slot] = least
        return least

    def _row(self, slot: int) -> Floats:
        """A slot's row as it stands now, squared if the rule works on squares."""
        row = self._fetched.get(slot)
        if row is None:
            cluster = self._occupant[slot]
            row = (self.first[slot] if cluster < self.n else self.rows[cluster - self.n]) + self._gone
            if cluster < self.n and self.rule.squares:
                row *= row
            younger = (self._row_start > self._row_start[slot]).nonzero()[0]
            row[younger] = self.rows.ravel()[slot:].take(self._row_start.take(younger))
            if len(self._fetched) > 8:
                self._fetched.clear()
            self._fetched[slot] = row
        return row
