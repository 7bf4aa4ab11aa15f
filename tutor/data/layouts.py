"""The ways of writing a matrix down, each put back into a square of text cells."""

import math
from dataclasses import dataclass
from typing import Literal

from tutor.data.cells import is_filler, is_number, is_text
from tutor.data.grid import Row
from tutor.data.numerals import rough_value

Shape = Literal["square", "lower triangle", "upper triangle", "list of pairs"]


@dataclass(frozen=True)
class Square:
    shape: Shape
    cells: list[Row]
    """As many rows as columns, with an empty cell wherever nothing was written."""


def emptied(row: Row) -> Row:
    """The row without the dashes and crosses that stand for no value."""
    fillers = {cell for cell in set(row) if not cell[-1:].isdigit() and is_filler(cell)} - {""}
    return ["" if cell in fillers else cell for cell in row] if fillers else row


def triangle(rows: list[Row], diagonals: tuple[int, ...], size: int | None) -> Square | None:
    """A triangle, wherever its rows start. Its edge is the diagonal if it is all one of `diagonals`."""
    counts = [len(row) - row.count("") for row in rows]
    is_lower = counts[0] < counts[-1] or len(rows) == 1
    rising = counts if is_lower else counts[::-1]
    if rising[0] > 1 or rising != list(range(rising[0], rising[0] + len(rows))):
        return None
    runs = [list(filter(None, row)) for row in rows]
    if not is_lower:
        runs = [run[::-1] for run in reversed(runs)]
    if runs[0]:
        edge = [rough_value(run[-1]) for run in runs]
        is_diagonal = any(
            all(abs(value - diagonal) < 1e-12 * (1 + 1e5 * diagonal) for value in edge) for diagonal in diagonals
        )
        if is_diagonal and edge[0] > 0.5:
            is_diagonal = all(not abs(rough_value(cell)) > 1 + 1e-7 for run in runs[:50] for cell in run)
        if size == len(runs) + 1 or (size is None and not is_diagonal):
            runs.insert(0, [])
    cells = [run + [""] * (len(runs) - len(run)) for run in runs]
    return (
        Square("lower triangle", cells)
        if is_lower
        else Square("upper triangle", [row[::-1] for row in reversed(cells)])
    )


def condensed(cells: Row) -> Square | None:
    """SciPy's flat list: the upper triangle, row by row."""
    size = (1 + math.isqrt(1 + 8 * len(cells))) // 2
    if size * (size - 1) // 2 != len(cells):
        return None
    values = iter(cells)
    return Square("upper triangle", [[next(values) if j > i else "" for j in range(size)] for i in range(size)])


def pairs(rows: list[Row]) -> tuple[Row, Square] | None:
    """Rows of two labels and a number that between them join every object to every other, or nearly."""
    if len(rows[0]) != 3 or not all(is_text(a) or is_text(b) for a, b, _ in rows) or not is_number(rows[0][2]):
        return None
    labels = list(dict.fromkeys(label for row in rows for label in row[:2]))
    values = {(a, b): value for a, b, value in rows}
    linked = {frozenset(pair) for pair in values if pair[0] != pair[1]}
    overlap = {a for a, _ in values} & {b for _, b in values}
    if len(labels) < 3 or not overlap or len(values) < len(rows) or len(linked) < 0.8 * math.comb(len(labels), 2):
        return None
    return labels, Square("list of pairs", [[values.get((a, b), "") for b in labels] for a in labels])
