"""Rows of text cells: what every source becomes before anyone asks what it means."""

from dataclasses import dataclass
from itertools import pairwise

from tutor.data.dataset import Kind

Row = list[str]


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    """Stripped cells. Rows may differ in length, and an empty row marks a gap."""
    separator: str = ""
    notes: tuple[str, ...] = ()
    said: str = ""
    """The words round the table, which may say what its numbers are."""
    header: Row | None = None
    """Set, even to nothing, by a shape whose rows are exactly the data. None leaves the table to be found."""
    kind: Kind | None = None
    """What the shape itself says that it holds."""
    may_be_columns: bool = False
    """Whether the rows are named lists, each of which may as well be a measurement as a point."""
    is_upright: bool = False
    """Whether its points, if it has any, are known to be its rows."""
    nominal: tuple[int, ...] = ()
    """Columns that are declared not to be numbers."""


def filled_width(row: Row) -> int:
    """The length of a row without its trailing empty cells."""
    return next((index for index in range(len(row), 0, -1) if row[index - 1]), 0)


def without_margins(rows: list[Row]) -> list[Row]:
    """Rows without the columns that are empty from top to bottom. A row of empty cells becomes an empty row."""
    rows = [row if any(row) else [] for row in rows]
    filled = [row for row in rows if row]
    # Only what all rows share is cut from their ends: a header that is one cell short must stay so.
    if spare := min((len(row) - filled_width(row) for row in filled), default=0):
        rows = [row[:-spare] for row in rows]
    empty = set(range(max(map(len, rows), default=0)))
    for row in rows:
        empty -= {index for index in empty if index < len(row) and row[index]}
    if not empty:
        return rows
    return [[cell for index, cell in enumerate(row) if index not in empty] for row in rows]


def is_staircase(widths: list[int]) -> bool:
    """Whether each row is one longer than the last, or each one shorter."""
    return {after - before for before, after in pairwise(widths)} in ({1}, {-1})


def padded(row: Row, width: int) -> Row:
    return row if len(row) == width else (row + [""] * width)[:width]
