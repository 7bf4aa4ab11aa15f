"""The shapes that text can have when it is not plain CSV, in the order in which they are tried.

Text that announces its shape is read by that shape's grammar or refused. Only what is left goes to the guesser for
loose tables.
"""

from collections.abc import Callable
from dataclasses import replace

from tutor.data.grid.arff import arff_grid
from tutor.data.grid.latex import latex_grid, without_latex
from tutor.data.grid.literals import literal_grid
from tutor.data.grid.rows import Grid
from tutor.data.grid.sentences import assigned_grid, listed_grid, paired_grid, spaced_pairs_grid
from tutor.data.grid.separators import loose_grid
from tutor.data.grid.sequences import fasta_grid, sequence_grid

Shape = Callable[[str], Grid | None]


def _latex(text: str) -> Grid | None:
    if table := latex_grid(text):
        return sequences_in(table)
    return shaped_grid(words) if (words := without_latex(text)) != text else None


SHAPES: tuple[Shape, ...] = (
    fasta_grid,
    arff_grid,
    _latex,
    sequence_grid,
    paired_grid,
    spaced_pairs_grid,
    literal_grid,
    assigned_grid,
    listed_grid,
)


def shaped_grid(text: str) -> Grid:
    return next(filter(None, (shape(text) for shape in SHAPES)), None) or loose_grid(text)


def sequences_in(grid: Grid) -> Grid:
    """Cells that came ready divided may spell sequences too."""
    if not any(grid.rows) or any(map(str.isdigit, grid.rows[-1][-1:])):
        return grid
    found = sequence_grid("\n".join("\t".join(row) for row in grid.rows))
    return replace(found, notes=grid.notes + found.notes) if found else grid
