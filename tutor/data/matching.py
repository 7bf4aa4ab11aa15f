"""Whether a table is laid out as a matrix, judged by its shape and by how its headings match its labels."""

import re
from dataclasses import dataclass
from typing import Literal

from tutor.data.cells import counts_up, is_filler, is_number, is_text, unguarded
from tutor.data.dataset import ReadOptions
from tutor.data.grid import Row
from tutor.data.headings import key, means_axis, means_classes, means_labels
from tutor.data.layouts import Square, condensed, emptied, pairs, triangle
from tutor.data.roles import find_column
from tutor.data.table import Table
from tutor.data.wording import listed, quoted
from tutor.refusal import Refusal

# "same": the headings are the row labels. "different": they name other things. "silent": the names settle nothing.
Names = Literal["same", "different", "silent"]
AS_POINTS = "If the rows are points, use --input points."


@dataclass(frozen=True)
class Candidate:
    square: Square
    labels: Row
    """Empty if the table names nothing."""
    names: Names
    classes: int | None = None
    notes: tuple[str, ...] = ()


def find_candidate(table: Table, options: ReadOptions) -> Candidate | None:
    """The table as a labelled square, if it has the shape for one. Its values have the last word."""
    if listing := pairs(table.rows):
        return Candidate(listing[1], [unguarded(label) for label in listing[0]], "same")
    if options.kind and table.width == 1 and (square := condensed(table.column(0))):
        return Candidate(square, [], "silent", notes=("The list is read row by row, in SciPy's order.",))
    if abs(table.width - len(table.rows)) > 5:
        return None
    classes = find_column(table, options.classes, "--class") if options.classes else None
    for label_column in _label_columns(table, options):
        if candidate := _candidate(table, label_column, classes, options):
            return candidate
    return None


def _label_columns(table: Table, options: ReadOptions) -> list[int | None]:
    """Where the row labels may be, the likeliest place first."""
    if options.labels:
        return [find_column(table, options.labels, "--labels")]
    firsts, lasts = table.column(0), table.column(-1)
    if table.header and sorted(lasts) == sorted(table.header[:-1]) and all(map(is_text, lasts)):
        return [table.width - 1]
    if 2 * sum(is_text(cell) and not is_filler(cell) for cell in firsts) >= len(firsts):
        return [0]
    if table.header and (not table.header[0] or means_labels(table.header[0]) or table.header[1:] == firsts):
        return [0]
    return [None, 0] if counts_up(firsts) and not table.header else [None]


def _candidate(table: Table, label_column: int | None, classes: int | None, options: ReadOptions) -> Candidate | None:
    labels = [] if label_column is None else [unguarded(cell) for cell in table.column(label_column)]
    columns = [index for index in range(table.width) if index not in (label_column, classes)]
    headings = [unguarded(table.header[index]) for index in columns] if table.header else []
    notes: tuple[str, ...] = ()
    if labels and headings and (order := _label_order(labels, headings)):
        extra = (
            [index for place, index in enumerate(columns) if place not in set(order)]
            if len(order) < len(columns)
            else []
        )
        if all(means_classes(table.header[index]) or not any(map(is_number, table.column(index))) for index in extra):
            classes = (
                next((index for index in extra if means_classes(table.header[index])), None)
                if classes is None
                else classes
            )
            left_out = [quoted(table.header[index]) for index in extra if index != classes]
            notes = (f"Left out as text: {listed(left_out)}.",) if left_out else ()
            columns, headings = [columns[place] for place in order], labels
    if not columns:
        return None
    names, labels = _compare(labels, headings, options)
    is_slice = columns == list(range(columns[0], columns[-1] + 1))
    rows = [
        emptied(row[columns[0] : columns[-1] + 1] if is_slice else [row[index] for index in columns])
        for row in table.rows
    ]
    diagonals = (0,) if options.kind in ("distances", "squared") else (0, 1)
    square = triangle(rows, diagonals, len(labels) or None)
    if square is None and len(rows) == len(columns):
        square = Square("square", rows)
    elif square is None and names == "same" and len(labels) == len(rows):
        square = Square("square", [(row + [""] * len(rows))[: len(rows)] for row in rows])
    if square is None or len(square.cells) < 2 or len(labels) not in (0, len(square.cells)):
        return None
    if names == "same" and len(square.cells) > len(rows) and square.shape == "square":
        return None
    return Candidate(square, labels, names, classes if len(square.cells) == len(rows) else None, notes)


def _label_order(labels: Row, headings: Row) -> list[int]:
    """The place of each label among the headings; empty unless all are there."""
    if headings == labels:
        return list(range(len(labels)))
    for spell in (str, _spelling):
        places = {spell(heading): place for place, heading in enumerate(headings)}
        order = [places.get(spell(label), -1) for label in labels]
        if -1 not in order and len(set(order)) == len(order):
            return order
    return list(range(len(labels))) if list(map(_spelling, labels)) == list(map(_spelling, headings)) else []


def _spelling(name: str) -> str:
    """R turns the heading '1' into 'X1' or 'V1'."""
    return key(re.sub(r"^[XV](?=\d)", "", name))


def _compare(labels: Row, headings: Row, options: ReadOptions) -> tuple[Names, Row]:
    """What the names say, and the label of each object."""
    are_positions = counts_up([_spelling(heading) for heading in headings])
    if not headings or not any(headings):
        return "silent", labels
    if not labels:
        return "different" if all(map(means_axis, headings)) else "silent", headings
    if labels == headings:
        return "silent" if are_positions else "same", labels
    # A triangle without its diagonal needs no first row or last column, or no last row or first column.
    if len(labels) == len(headings) and (len(labels) > 1 or not means_axis(headings[0])):
        if headings[1:] == labels[:-1] and headings[0] not in labels and len(labels) > 1:
            return "same", [headings[0], *labels]
        if headings[:-1] == labels[1:] and headings[-1] not in labels and len(labels) > 1:
            return "same", [*labels, headings[-1]]
        if len(labels) == 1:
            return ("silent" if options.kind else "different"), [headings[0], *labels]
    if headings in (labels[:-1], labels[1:]) and not are_positions and len(headings) > 1:
        return "same", labels
    if labels in (headings[:-1], headings[1:]) and not are_positions and len(labels) > 1:
        return "same", headings
    if are_positions:
        return "silent", labels
    strays = (
        [name for name in (*headings, *labels) if name not in set(labels) & set(headings)]
        if len(labels) < 200
        else sorted(set(labels) ^ set(headings))
    )
    if len(set(labels) & set(headings)) > max(1, len(headings) / 2) and strays and not options.kind:
        raise Refusal(
            f"The headings match the row labels except for {listed([quoted(name) for name in strays])}. A matrix needs a row and a column for each object. {AS_POINTS}"
        )
    return "different", labels
