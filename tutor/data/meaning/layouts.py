"""The ways of writing a matrix down, each put back into a square of text cells."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tutor.data.grid.cells import FILLERS
from tutor.data.grid.rows import Row, padded
from tutor.data.meaning.numerals import rough_value

_ANY_CASE_FILLERS = {spell(filler) for filler in FILLERS - {""} for spell in (str, str.upper, str.title)} | {"NaN"}


@dataclass(frozen=True)
class Square:
    shape: Literal["square", "lower", "upper", "pairs"]
    cells: list[Row]
    """As many rows as columns, with an empty cell wherever nothing was written."""


def emptied(row: Row) -> Row:
    """The row without the dashes and crosses that stand for no value."""
    return row if _ANY_CASE_FILLERS.isdisjoint(row) else ["" if cell in _ANY_CASE_FILLERS else cell for cell in row]


def triangle(rows: list[Row], diagonals: tuple[int, ...], size: int) -> Square | None:
    """A triangle, wherever its rows start. `size` is the number of objects, or 0 if the values must show it."""
    counts = [len(row) - row.count("") for row in rows]
    is_lower = counts[0] <= counts[-1]
    rising = counts if is_lower else counts[::-1]
    if rising[0] > 1 or rising != list(range(rising[0], rising[0] + len(rows))):
        return None
    runs = [list(filter(None, row)) for row in rows]
    if not is_lower:
        # Turned by half a circle, an upper triangle is a lower one.
        runs = _turned(runs)
    if runs[0] and (size == len(runs) + 1 or (size == 0 and not _ends_in_diagonal(runs, diagonals))):
        runs.insert(0, [])
    cells = [padded(run, len(runs)) for run in runs]
    return Square("lower", cells) if is_lower else Square("upper", _turned(cells))


def _turned(rows: list[Row]) -> list[Row]:
    return [row[::-1] for row in reversed(rows)]


def _ends_in_diagonal(runs: list[Row], diagonals: tuple[int, ...]) -> bool:
    """Most of the edge is enough: a slip on the diagonal must be refused, and not add an object."""
    largest = max(abs(rough_value(cell)) for run in runs[:50] for cell in run)
    edge = [rough_value(run[-1]) for run in runs]
    zeros = sum(abs(value) <= 1e-12 * min(1, largest) for value in edge)
    ones = sum(abs(value - 1) <= 1e-7 for value in edge) if 1 in diagonals and largest <= 1 + 1e-7 else 0
    return 2 * max(zeros, ones) > len(edge)


def condensed(cells: Row) -> Square | None:
    """SciPy's flat list: the upper triangle, row by row."""
    size = (1 + math.isqrt(1 + 8 * len(cells))) // 2
    if math.comb(size, 2) != len(cells):
        return None
    values = iter(cells)
    return Square("upper", [[next(values) if j > i else "" for j in range(size)] for i in range(size)])


def flattened(cells: Row) -> Square | None:
    """A whole square in one list. One flaw is allowed, so that it is refused by name and not read as points."""
    size = math.isqrt(len(cells))
    if size < 3 or size**2 != len(cells):
        return None
    rows = [cells[start : start + size] for start in range(0, len(cells), size)]
    values = np.array([rough_value(cell) for cell in cells]).reshape(size, size)
    diagonal = min(int((values.diagonal() != expected).sum()) for expected in (0, 1))
    flaws = diagonal + int((values != values.T).sum()) // 2
    return Square("square", rows) if flaws <= 1 and len(set(cells)) > 2 else None
