"""CSV as a program writes it: rows of one length that hold only numbers, but for a header and a first column."""

import csv
import re

import numpy as np

from tutor.clustering.arrays import Floats
from tutor.data import limits
from tutor.data.grid.cells import as_text, is_number, starts_as_number
from tutor.data.grid.rows import Grid

_NUMBERS = re.compile(r"(?:, ?[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)++")
_FIRST_CELL = re.compile(r'"(?:[^"]|"")*+"|[^,"]*+')
_LARGE = 100


def plain_grid(text: str) -> Grid | None:
    """With a header of words, nothing in a label can make it another shape."""
    header, *lines = text.strip("\n").split("\n")
    if not lines or len(lines) > limits.MAX_ROWS or not all(map(_is_plain_row, lines)):
        return None
    try:
        rows = [list(map(str.strip, row)) for row in csv.reader([header, *lines], skipinitialspace=True)]
    except csv.Error:
        return None
    is_plain = len(rows) > len(lines) and len(set(map(len, rows))) == 1 and not re.search(r"[\[({=]", rows[0][0])
    is_headed = rows[0][0] in ("", "name", "squared") or not any(map(starts_as_number, rows[0]))
    return Grid(rows, ",") if is_plain and is_headed else None


def _is_plain_row(line: str) -> bool:
    first = _FIRST_CELL.match(line)
    return bool(first and _NUMBERS.fullmatch(line, first.end()))


def large_square(text: str) -> tuple[list[str], Floats] | None:
    """Any labels, and the values, of a large and flawless sheet. It is quick, as it makes no string for each cell."""
    lines = text.splitlines() if text.count("\n") >= _LARGE else []
    if not _LARGE <= len(lines) <= limits.MAX_ROWS + 1:
        return None
    separator = next((mark for mark in "\t," if mark in lines[-1]), None)
    if abs(len(lines[-1].split(separator)) - len(lines)) > 1:
        return None
    try:
        top = lines[0].split() if separator is None else next(csv.reader(lines[:1], delimiter=separator))
        labels = [] if is_number(top[0]) and float(top[0]) == 0 == float(lines[-1].split(separator)[-1]) else top
        rows = lines[bool(labels) :]
        if labels and len(rows[0].split(separator)) > len(rows):
            firsts, rows = (list(part) for part in zip(*(row.split(separator, 1) for row in rows), strict=True))
            labels = labels[-len(rows) :]
            if [first.strip('"') for first in firsts] != labels or "squared" in top[0].lower():
                return None
        values = np.loadtxt(rows, delimiter=separator, comments=None)
    except ValueError, IndexError, csv.Error:
        return None
    size = len(rows)
    is_square = values.shape == (size, size) and len(labels) in (0, size)
    is_sheet = is_square and not values.diagonal().any() and np.isfinite(values).all() and (values == values.T).all()
    return (list(map(as_text, labels)), values) if is_sheet else None
