"""Agglomeration, and the record of it in which any cell at any step is a look-up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from tutor.clustering.arrays import Floats, Ints, Pair, ties
from tutor.clustering.linkages import Rule
from tutor.clustering.sheets import Sheets
from tutor.clustering.tree import Merge, Tree


class Smallest(NamedTuple):
    """A sheet's smallest cell: the first pair that holds it and, at a tie, the second."""

    pair: Pair
    distance: float
    rival: Pair | None


@dataclass(frozen=True, eq=False)
class History:
    tree: Tree
    smallest: tuple[Smallest, ...]
    _sheets: Sheets

    def cell(self, one: int, other: int) -> float:
        return self._sheets.cell(one, other)

    def parts(self, pair: Pair) -> tuple[list[Pair], list[int]]:
        return self._sheets.parts(pair)

    def sheet(self, step: int) -> Floats:
        """The whole sheet before a merge. For small sheets: views look up only the cells that they show."""
        clusters = self.tree.clusters_after(step)
        return self.cells(clusters[:, None], clusters[None, :])

    def cells(self, ones: Ints, others: Ints) -> Floats:
        sheets, n = self._sheets, self.tree.n
        older, younger = np.minimum(ones, others), np.maximum(ones, others)
        slot = self.tree.earliest[older]
        updated = sheets.rows[np.maximum(younger - n, 0), slot] ** (0.5 if sheets.rule.squares else 1)
        measured = sheets.first[np.minimum(younger, n - 1), slot]
        return np.where(older == younger, 0, np.where(younger < n, measured, updated))

    def is_closest(self, step: int) -> bool:
        """False for a given merge that the linkage would not have made."""
        return ties(self.tree.merges[step].height, self.smallest[step].distance)

    def tied_pairs(self, step: int, most: int = 50) -> list[Pair]:
        before = Sheets(self._sheets.first, self._sheets.rule).follow(self.path[:step])
        return list(islice(before.smallest(), most))

    @property
    def path(self) -> list[Pair]:
        return list(self._sheets.merged)


def agglomerate(
    first: Floats, rule: Rule, given: Sequence[Pair] = (), written: Mapping[Pair, float] | None = None
) -> History:
    """Merge the closest pair until one cluster is left, after making the `given` merges first.

    `written` holds somebody's own numbers, each of which takes its cell's place as soon as that cell exists.
    """
    n, sheets = len(first), Sheets(first, rule)
    merges, smallest, due = [], [], defaultdict(list)
    for cell, distance in (written or {}).items():
        due[max(0, max(cell) - n + 1)].append((*cell, distance))
    for step in range(n - 1):
        for entry in due.get(step, ()):
            sheets.write(*entry)
        closest = sheets.smallest()
        pair = next(closest)
        found = Smallest(pair, sheets.cell(*pair), next(closest, None))
        if step < len(given):
            sheets.merge(*given[step])
            height = sheets.cell(*given[step])
        else:
            sheets.merge(*pair, smallest=True)
            height = found.distance
        merges.append(Merge(*sheets.merged[-1], height, found.rival is not None and ties(height, found.distance)))
        smallest.append(found)
    return History(Tree(len(first), tuple(merges)), tuple(smallest), sheets)


def tree_so_far(sheets: Sheets) -> Tree:
    return Tree(sheets.n, tuple(Merge(*pair, sheets.cell(*pair)) for pair in sheets.merged))
