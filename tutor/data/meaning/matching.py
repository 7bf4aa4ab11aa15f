"""Whether a table is laid out as a matrix, judged by its shape and by how its headings match its labels."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from tutor.data.dataset import ReadOptions
from tutor.data.grid.cells import as_text, counts_up, is_label, is_number, is_text
from tutor.data.grid.headings import key, means_axis, means_classes, means_labels
from tutor.data.grid.rows import Row, padded
from tutor.data.meaning.layouts import Square, condensed, emptied, flattened, triangle
from tutor.data.meaning.numerals import rough_value
from tutor.data.meaning.pairs import as_pairs
from tutor.data.meaning.roles import find_column
from tutor.data.meaning.table import CellTable
from tutor.data.quoting import quoted
from tutor.refusal import Refusal
from tutor.text import listed

# The headings are the row labels ("same"), name other things ("different"), or settle nothing: they are only
# positions that match the rows' ("numbered"), or one side has no names ("silent").
Names = Literal["same", "different", "numbered", "silent"]


@dataclass(frozen=True)
class Candidate:
    square: Square
    labels: Row
    """Empty if the table names nothing."""
    names: Names
    classes: int | None = None
    notes: tuple[str, ...] = ()


def find_candidate(table: CellTable, options: ReadOptions) -> Candidate | None:
    """The table as a labelled square, if it has the shape for one. Its values have the last word."""
    if listing := as_pairs(table, options):
        return Candidate(listing[1], list(map(as_text, listing[0])), "same")
    if table.width == 1 and (square := flattened(table.column(0))):
        return Candidate(square, [], "silent")
    if options.kind and table.width == 1 and (square := condensed(table.column(0))):
        return Candidate(square, [], "silent", notes=("The list is read row by row, in SciPy's order.",))
    if abs(table.width - len(table.rows)) > 5:
        return None
    if table.width > 2 and counts_up(table.column(0)) and all(map(is_label, table.column(1))) and not options.labels:
        table = replace(table, header=table.header[1:], rows=[row[1:] for row in table.rows])
    candidates = (_candidate(table, column, options) for column in _label_columns(table, options))
    return next(filter(None, candidates), None)


def refuse_cut_square(table: CellTable) -> None:
    """A matrix that has lost its last row or column would otherwise be clustered as points."""
    rows = [row[1:] for row in table.rows] if all(map(is_label, table.column(0))) else table.rows
    size = min(len(rows), len(rows[0]))
    if size < 3 or abs(len(rows) - len(rows[0])) != 1 or any(rough_value(rows[at][at]) for at in range(size)):
        return
    block = [row[:size] for row in rows[:size]]
    if (
        block == [list(column) for column in zip(*block, strict=True)]
        and len({cell for row in block for cell in row}) > 2
    ):
        lost = "row" if len(rows) == size else "column"
        raise Refusal(
            f"This is symmetric with a zero diagonal, but has {len(rows)} rows of {len(rows[0])}. Is a {lost} missing?"
        )


def _label_columns(table: CellTable, options: ReadOptions) -> list[int | None]:
    """Where the row labels may be, the likeliest place first."""
    if options.labels:
        return [find_column(table, options.labels, "--labels")]
    header, firsts, lasts = table.header, table.column(0), table.column(-1)
    if header and sorted(lasts) == sorted(header[:-1]) and all(map(is_text, lasts)):
        return [table.width - 1]
    if 2 * sum(map(is_label, firsts)) >= len(firsts):
        return [0]
    if header and (not header[0] or means_labels(header[0]) or header[1 : len(firsts) + 1] == firsts):
        return [0]
    return [None, 0] if counts_up(firsts) and not header else [None]


def _candidate(table: CellTable, label_column: int | None, options: ReadOptions) -> Candidate | None:
    classes = find_column(table, options.classes, "--class") if options.classes else None
    labels = [] if label_column is None else list(map(as_text, table.column(label_column)))
    columns = [index for index in range(table.width) if index not in (label_column, classes)]
    headings = [as_text(table.header[index]) for index in columns] if table.header else []
    extras: list[int] = []
    if order := _label_order(labels, headings):
        others = sorted(set(columns) - {columns[place] for place in order})
        if all(means_classes(table.header[index]) or not any(map(is_number, table.column(index))) for index in others):
            columns, headings, extras = [columns[place] for place in order], labels, others
    if not columns:
        return None
    names, everyone = _compare(labels, headings)
    if _lacks_first_object(table, labels, headings, columns):
        everyone = [_first_label(labels, headings), *labels]
    square = _square(table, columns, len(everyone), bool(headings) and headings == labels[:-1], options)
    if square is None:
        if not options.kind or names == "same":
            _refuse_near_match(labels, headings)
        return None
    if names == "different" and not options.kind:
        _refuse_near_match(labels, headings)
    if classes is None:
        classes = next((index for index in extras if means_classes(table.header[index])), None)
    left_out = [quoted(table.header[index]) for index in extras if index != classes]
    notes = (f"Left out: {listed(left_out)}.",) if left_out else ()
    return Candidate(square, everyone, names, classes if len(square.cells) == len(table.rows) else None, notes)


def _lacks_first_object(table: CellTable, labels: Row, headings: Row, columns: list[int]) -> bool:
    """A lower triangle without its diagonal has no row for the first object, whatever its columns are called."""
    rows = [emptied([row[index] for index in columns]) for row in table.rows]
    is_lower = len(rows) > 1 and all(len(row) - row.count("") == count for count, row in enumerate(rows, 1))
    if not labels or not is_lower or len(headings) > len(labels) or headings[:1] == labels[:1]:
        return False
    square = triangle(rows, (0, 1), 0)
    return square is not None and len(square.cells) > len(labels)


def _first_label(labels: Row, headings: Row) -> str:
    """The first heading, if the others are the labels; else the name that comes before B, or before P2."""
    label = labels[0]
    if headings and headings[1:] == labels[:-1]:
        return headings[0]
    return label[:-1] + chr(ord(label[-1]) - 1) if re.fullmatch(r"(.*[ _])?[B-Zb-z]|.*[1-9]", label) else "first"


def _square(table: CellTable, columns: list[int], size: int, lacks_last: bool, options: ReadOptions) -> Square | None:
    """The cells of some columns as a square. `size` is the number of labels, which may be 0."""
    rows = [emptied([row[index] for index in columns]) for row in table.rows]
    square = triangle(rows, (0,) if options.kind in ("distances", "squared") else (0, 1), size)
    if square is None and (len(rows) == len(columns) or (lacks_last and not any(rows[0][1:]))):
        square = Square("square", [padded(row, len(rows)) for row in rows])
    return square if square and len(square.cells) > 1 and size in (0, len(square.cells)) else None


def _label_order(labels: Row, headings: Row) -> list[int]:
    """The place of each label among the headings; empty unless all are there."""
    if headings[: len(labels)] == labels:
        return list(range(len(labels)))
    for spell in (str, _spelling):
        places = {spell(heading): place for place, heading in enumerate(headings)}
        order = [places.get(spell(label), -1) for label in labels]
        if -1 not in order and len(set(order)) == len(order):
            return order
    return []


def _spelling(name: str) -> str:
    """R turns the heading '1' into 'X1' or 'V1'."""
    return key(re.sub(r"^[XV](?=\d)", "", name))


def _are_positions(headings: Row) -> bool:
    return counts_up(list(map(_spelling, headings)))


def _compare(labels: Row, headings: Row) -> tuple[Names, Row]:
    """What the names say, and the label of each object."""
    if not any(headings):
        return "silent", labels
    if not labels:
        return "different" if all(map(means_axis, headings)) else "silent", headings
    if labels == headings:
        return "numbered" if _are_positions(headings) else "same", labels
    # A triangle without its diagonal may leave out a row, a column or both.
    if min(len(labels), len(headings)) > 1:
        if headings[1:] == labels[:-1] and headings[0] not in labels:
            return "same", [headings[0], *labels]
        if headings[:-1] == labels[1:] and headings[-1] not in labels:
            return "same", [*labels, headings[-1]]
        shorter, longer = sorted((labels, headings), key=len)
        if shorter in (longer[:-1], longer[1:]) and not _are_positions(headings):
            return "same", longer
    return "silent" if _are_positions(headings) else "different", labels


def _refuse_near_match(labels: Row, headings: Row) -> None:
    """A matrix with a row missing or a name mistyped would otherwise be clustered as points."""
    shared = set(labels) & set(headings)
    strays = [quoted(name) for name in (*headings, *labels) if name not in shared]
    if strays and len(shared) > max(1, len(headings) / 2) and not _are_positions(headings):
        raise Refusal(
            f"The headings match the row labels except for {listed(strays)}. "
            f"A matrix needs a row and a column for each object."
        )
