"""Where a dendrogram's lines go. Each dot remembers the merge that draws it, so a growing tree is one comparison."""

from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from tutor.clustering.arrays import Ints
from tutor.clustering.tree import Tree

WEST, EAST, NORTH, SOUTH = range(4)
BOX = np.array(list(" ───│╯╰┴│╮╭┬│┤├┼"))
_BRAILLE = np.array([" ", *(chr(0x2800 + dots) for dots in range(1, 256))])
_DOTS = ((0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1))
NOBODY = 30_000


class Branches(NamedTuple):
    layers: np.ndarray
    """For each stroke of a glyph, row and column: the merge that draws it."""
    glyphs: np.ndarray
    rows: list[int]
    columns: list[int]
    """Each cluster's joint, in cells."""

    def shown(self, merges: range, rows: range) -> tuple[list[list[str]], Ints]:
        """The glyphs of these merges, and the lowest of them in each cell."""
        layers = self.layers[:, rows.start : rows.stop]
        visible = (layers >= merges.start) & (layers < merges.stop)
        codes = np.packbits(visible, axis=0, bitorder="little")[0]
        return self.glyphs[codes].tolist(), np.where(visible, layers, NOBODY).min(axis=0)


def joints(tree: Tree) -> list[float]:
    """Each cluster's place along the leaves: midway between its two sides."""
    places: list[float] = tree.starts[: tree.n].tolist()
    for merge in tree.merges:
        places.append((places[merge.left] + places[merge.right]) / 2)
    return places


def _painting_order(tree: Tree, from_root: bool) -> range:
    """Where lines overlap, the merge that appears first must be painted last."""
    return range(len(tree.merges)) if from_root else range(len(tree.merges) - 1, -1, -1)


def _columns(tree: Tree, length: int, top: float) -> list[int]:
    return [0] * tree.n + [round(merge.height / top * (length - 1)) for merge in tree.merges]


@lru_cache(maxsize=16)
def boxed(
    tree: Tree, places: tuple[int, ...], length: int, top: float, spacing: int, from_root: bool, kept: float
) -> Branches:
    """One leaf to a row, or to every few rows, in box-drawing lines. Merges above `kept` leave a column for a cut."""
    rows = [start * spacing for start in places]
    for merge in tree.merges:
        rows.append((rows[merge.left] + rows[merge.right]) // 2)
    columns = _columns(tree, length, top)
    is_kept = [tree.height(cluster) <= kept for cluster in range(len(columns))]
    last = min(length - 3, max(compress(columns, is_kept)))
    if not all(is_kept) and last >= 0:
        columns = [min(at, last) if stays else max(at, last + 2) for at, stays in zip(columns, is_kept, strict=True)]
    layers = np.full((4, (tree.n - 1) * spacing + 1, length), NOBODY, dtype=np.int16)
    for step in _painting_order(tree, from_root):
        merge, x = tree.merges[step], columns[tree.n + step]
        for side in merge.pair:
            near, far = sorted((columns[side], x))
            layers[EAST, rows[side], near:far] = layers[WEST, rows[side], near + (side >= tree.n) : far + 1] = step
        upper, lower = sorted((rows[merge.left], rows[merge.right]))
        layers[SOUTH, upper:lower, x] = layers[NORTH, upper + 1 : lower + 1, x] = step
    return Branches(layers, BOX, rows, columns)


@lru_cache(maxsize=16)
def dotted(tree: Tree, length: int, top: float, height: int, from_root: bool) -> Branches:
    """The whole of a large tree, squeezed into Braille dots."""
    ys = [round(place * (4 * height - 1) / (tree.n - 1)) for place in joints(tree)]
    xs = _columns(tree, 2 * length, top)
    dots = np.full((4 * height, 2 * length), NOBODY, dtype=np.int16)
    for step in _painting_order(tree, from_root):
        merge, x = tree.merges[step], xs[tree.n + step]
        for side in merge.pair:
            dots[ys[side], min(xs[side], x) : max(xs[side], x) + 1] = step
        dots[ys[merge.left] : ys[merge.right] + 1, x] = step
    layers = np.stack([dots[row::4, column::2] for row, column in _DOTS])
    return Branches(layers, _BRAILLE, [y // 4 for y in ys], [x // 2 for x in xs])
