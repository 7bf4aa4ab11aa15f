"""Whether the points are a table's rows, as they usually are, or its columns."""

import re
from dataclasses import replace
from string import ascii_uppercase

from tutor.data.dataset import ReadOptions
from tutor.data.doubt import Reading, TwoReadings
from tutor.data.grid.cells import counts_up, is_text
from tutor.data.grid.headings import EACH_ROW_IS_A_POINT, key, means_axis
from tutor.data.grid.rows import Row
from tutor.data.meaning.table import CellTable

_COORDINATES = re.compile(
    r"(?:x(?:[sij]|coord\w*|values?)? y(?:[sij]|coord\w*|values?)?(?: z\w*)?)|lat\w* lon\w*|lon\w* lat\w*"
)
_FEATURE = re.compile(r"(feature|variable|var|attribute|dim|dimension|coordinate)\d+")


def with_points_in_rows(table: CellTable, options: ReadOptions) -> CellTable:
    table = _with_axes_first(table)
    if (options.points_in or _where_the_points_are(table)) == "rows":
        return table
    is_textled = any(map(is_text, table.column(0)))
    names = table.header if any(table.header[is_textled:]) else []
    columns = [list(column) for column in zip(*filter(None, [names, *table.rows]), strict=True)]
    header = columns.pop(0) if is_textled else ["name", *[""] * len(table.rows)] if names else []
    if names:
        header[0] = "name"
    note = "Each list is read as a measurement." if table.may_be_columns else "Each column is read as a point."
    return replace(table, header=header, rows=columns, notes=(*table.notes, note), nominal=())


def _with_axes_first(table: CellTable) -> CellTable:
    """The column that says x, y may stand anywhere."""
    columns = range(1, table.width) if len(table.rows) <= 3 else ()
    if not (place := next((index for index in columns if _are_measurements(table.column(index))), 0)):
        return table
    header, *rows = ([*row[place : place + 1], *row[:place], *row[place + 1 :]] for row in (table.header, *table.rows))
    return replace(table, header=header, rows=rows)


def _where_the_points_are(table: CellTable) -> str:
    labels, headings, count = table.column(0), table.header[1:], table.width - 1
    if EACH_ROW_IS_A_POINT in table.said:
        return "rows"
    if not all(map(is_text, labels)) or count < 2 or (any(headings) and all(map(means_axis, headings))):
        return "rows"
    is_numbered = counts_up(table.rows[0][1:]) and len(labels) > 1 and count > 2
    if _are_measurements(labels[1:]) and is_numbered and not any(headings):
        return "columns"
    if _are_measurements(labels) and (count > len(labels) or table.may_be_columns or _is_series(headings)):
        return "columns"
    is_square_of_lists = table.may_be_columns and 2 < count == len(labels)
    if (count <= len(labels) and not is_square_of_lists) or len(labels) > 5:
        return "rows"
    if _is_series(headings) and len(labels) == 1:
        return "columns"
    are_variables = table.may_be_columns and all(len(label) == 1 and label.islower() for label in labels)
    if (_is_series(labels) and not are_variables and not all(map(means_axis, labels))) or not (
        table.may_be_columns or _is_series(headings)
    ):
        return "rows"
    if len(labels) == 2:  # two points are nothing to cluster
        return "columns"
    raise TwoReadings(
        f"This may be {len(labels)} points with {count:,} measurements, or {count:,} points with {len(labels)}.",
        Reading(f"{labels[0]} is a point", "--points-in rows", {"points_in": "rows"}),
        Reading(f"{labels[0]} is a measurement", "--points-in columns", {"points_in": "columns"}),
    )


def _are_measurements(names: Row) -> bool:
    keys = list(map(key, names))
    return bool(_COORDINATES.fullmatch(" ".join(keys))) or (bool(keys) and all(map(_FEATURE.fullmatch, keys)))


def _is_series(names: Row) -> bool:
    """As points are named: A, B, C or p1, p2, p3 or 1, 2, 3."""
    if len(names) < 2 or not all(names):
        return False
    stem = names[0].rstrip("0123456789")
    is_lettered = all(len(name) == 1 for name in names) and "".join(names).upper() in ascii_uppercase
    return is_lettered or counts_up([name.removeprefix(stem) for name in names])
