"""A table read as distances or similarities, if its names and values say that it is."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from tutor.clustering.arrays import Floats
from tutor.data import limits
from tutor.data.dataset import Dataset, Kind, ReadOptions
from tutor.data.grid.cells import as_text
from tutor.data.grid.headings import EACH_ROW_IS_A_POINT
from tutor.data.labels import letters, renaming_notes, told_apart
from tutor.data.meaning.layouts import Square
from tutor.data.meaning.matching import Candidate, Names
from tutor.data.meaning.numerals import Notation, read_floats
from tutor.data.meaning.symmetry import symmetric
from tutor.data.meaning.table import CellTable
from tutor.data.quoting import cell_name
from tutor.refusal import Refusal

# A computed diagonal may miss 0 or 1 by this much.
_NOISE = 1e-7
_WORDS = {"distances": "distances", "squared": "squared distances", "similarities": "similarities"}
_SHAPES = {
    "square": "a square table",
    "lower": "a lower triangle",
    "upper": "an upper triangle",
    "pairs": "a list of pairs",
}
_SAYS: dict[Kind, re.Pattern[str]] = {
    "points": re.compile(re.escape(EACH_ROW_IS_A_POINT)),
    "squared": re.compile(r"(?i)(?<!chi-)(?<!chi )(?<!not )(?<!\bof )(?<![a-z])(?<!r-)squared(?! (?:error|dev))|\bd²"),
    "distances": re.compile(r"(?i)dissimilar|distance"),
    "similarities": re.compile(r"(?i)similarit|identity|correlation"),
}
_AS_POINTS = " If the rows are points, use --input points."


def read_matrix(table: CellTable, candidate: Candidate, name: str, options: ReadOptions) -> Dataset | None:
    """None if the table is better read as points."""
    square, said = candidate.square, _said_kind(table, candidate)
    labels = told_apart(candidate.labels or letters(len(square.cells)))
    is_certain = _is_certain(candidate, options)
    if said == "points" and not options.kind:
        return None
    try:
        values = _floats(square, labels, table.notation)
    except Refusal:
        if is_certain or _has_bare_diagonal(square):
            raise
        return None
    if not is_certain and not _looks_like_matrix(values, candidate.names):
        return None
    is_percent = options.kind in (None, "similarities") and _is_percent(values, options.kind or said)
    values = values / 100 if is_percent else values
    kind = options.kind or _kind(values, said)
    # Reading it as points is offered only where that could be right.
    could_be_points = not is_certain and not np.isnan(values).any()
    hint = _AS_POINTS if could_be_points and not (_is_mirrored(values) and _usual_diagonal(values) is not None) else ""
    _check_diagonal(values, labels, kind, hint)
    full, repairs = symmetric(values, labels, float(kind == "similarities"), hint)
    notes = (
        *(["The numbers are read as percentages."] if is_percent else []),
        *([] if options.kind or said else _doubts(values, candidate, kind)),
        *table.notes,
        *candidate.notes,
        *repairs,
    )
    dataset = matrix_dataset(name, kind, candidate.labels, full, square.shape, notes)
    if is_percent or any(cell.endswith("%") for cell in square.cells[-1] + square.cells[0]):
        dataset = replace(dataset, in_percent=True)
    if candidate.classes is None:
        return dataset
    classes = tuple(as_text(cell) or "?" for cell in table.column(candidate.classes))
    class_column = as_text(table.header[candidate.classes]) if table.header else "class"
    return replace(dataset, classes=classes, class_column=class_column)


def matrix_dataset(
    name: str, kind: Kind, names: Sequence[str], full: Floats, shape: str = "square", notes: tuple[str, ...] = ()
) -> Dataset:
    given = names or letters(len(full))
    labels = told_apart(given)
    if len(labels) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    _check_range(full, labels, kind)
    naming = "" if names else f"; labelled {labels[0]}, {labels[1]} and so on"
    summary = f"Read as {_WORDS[kind]} between {len(labels):,} objects, from {_SHAPES[shape]}{naming}."
    return Dataset(name, kind, labels, full, notes=(summary, *notes, *renaming_notes(given, labels)))


def _said_kind(table: CellTable, candidate: Candidate) -> Kind | None:
    """By the title, the corner or headings that are no labels. The numbers cannot show that they are squared."""
    headings = table.header[:1] if candidate.names == "same" and candidate.square.shape != "pairs" else table.header
    words = " ".join([table.said, *headings]).replace("_", " ")
    return next((kind for kind, pattern in _SAYS.items() if pattern.search(words)), None)


def _usual_diagonal(values: Floats) -> int | None:
    """0, 1 or 100, if that is what most of the diagonal holds. An empty diagonal suits any."""
    return next((usual for usual in (0, 1, 100) if 2 * len(_diagonal_strays(values, usual)) < len(values)), None)


def _is_percent(values: Floats, kind: Kind | None) -> bool:
    if np.isnan(values.diagonal()).all():
        return kind == "similarities" and bool((values > 1 + _NOISE).any())
    return _usual_diagonal(values) == 100


def _kind(values: Floats, said: Kind | None) -> Kind:
    if np.isnan(values.diagonal()).all():
        return said or "distances"
    if _usual_diagonal(values) == 1:
        return "similarities"
    return "squared" if said == "squared" else "distances"


def _is_certain(candidate: Candidate, options: ReadOptions) -> bool:
    """Whether the table is a matrix whatever its values. A triangle is, unless its columns are measurements."""
    is_triangle = candidate.square.shape != "square" and len(candidate.square.cells) > 2
    has_gaps = options.missing is not None and candidate.names == "different"
    return options.kind is not None or candidate.names == "same" or (is_triangle and not has_gaps)


def _floats(square: Square, labels: tuple[str, ...], notation: Notation) -> Floats:
    size = len(labels)
    cells = list(chain.from_iterable(square.cells))
    written = np.flatnonzero(np.fromiter(map(bool, cells), bool, len(cells)))

    def place(index: int) -> str:
        return f"Row {cell_name(labels, *divmod(int(written[index]), size))}"

    values = np.full(size * size, np.nan)
    values[written] = read_floats(list(filter(None, cells)), notation, place)
    return values.reshape(size, size)


def _has_bare_diagonal(square: Square) -> bool:
    return len(square.cells) > 2 and all(row[index] in ("", "0") for index, row in enumerate(square.cells))


def _diagonal_strays(values: Floats, expected: int) -> list[int]:
    """The places on the diagonal that are neither empty nor `expected`."""
    scale = expected or min(1.0, float(np.nanmax(np.abs(values), initial=0)))
    return [int(index) for index in np.flatnonzero(np.abs(values.diagonal() - expected) > _NOISE * scale)]


def _is_mirrored(values: Floats) -> bool:
    """Whether most cells agree with their mirror images, or have none."""
    below = np.tril_indices(len(values), -1)
    lower, upper = values[below], values.T[below]
    agreeing = np.isclose(lower / 2, upper / 2, rtol=0.01, atol=0) | (np.isnan(lower) != np.isnan(upper))
    return bool(agreeing.mean() > 0.5)


def _looks_like_matrix(values: Floats, names: Names) -> bool:
    """For a square that its names do not settle. One that is nearly a matrix counts, so that its flaw is refused."""
    usual, lower, upper = _usual_diagonal(values), np.tril(values, -1), np.triu(values, 1)
    if len(values) == 2 or np.isin(values, (0, 1)).all():
        # Two points, or yes/no features, have such a diagonal by chance.
        is_exact = (
            usual is not None and not _diagonal_strays(values, usual) and (np.abs(values) <= (usual or np.inf)).all()
        )
        is_named_otherwise = names == "different" and (len(values) == 2 or usual != 0)
        return bool(is_exact and np.array_equal(lower, upper.T) and lower.any() and not is_named_otherwise)
    if _is_mirrored(values):
        return usual is not None or (names != "different" and len(np.unique(values)) > len(values))
    if names == "different" or usual is None or _diagonal_strays(values, usual):
        return False
    is_in_range = not (values < 0).any() if usual == 0 else not (np.abs(values) > usual).any()
    return is_in_range and (usual == 0 or not lower.any() or not upper.any())


def _check_diagonal(values: Floats, labels: tuple[str, ...], kind: Kind, hint: str) -> None:
    strays = _diagonal_strays(values, 0)
    if strays and (kind == "similarities" or len(_diagonal_strays(values, 1)) < len(strays)):
        strays = _diagonal_strays(values, 1) or ([] if kind == "similarities" else strays)
    if strays:
        index = strays[0]
        raise Refusal(
            f"Row {cell_name(labels, index, index)} is {values[index, index]:g}, but the diagonal holds 0 for "
            f"distances, or 1 for similarities between −1 and 1.{hint}"
        )
    # In a triangle, a forgotten value lets the diagonal's zero slide into a distance's place.
    empty = np.isnan(values)
    if not empty.diagonal().all() and empty.sum() > empty.diagonal().sum() > 0:
        index = int(empty.diagonal().argmax())
        raise Refusal(
            f"Row {cell_name(labels, index, index)} is empty, unlike the rest of the diagonal. "
            f"Is the row a value short?{hint}"
        )


def _check_range(full: Floats, labels: tuple[str, ...], kind: Kind) -> None:
    if kind == "similarities":
        wrong, rule = np.abs(full) > 1 + _NOISE, "a similarity lies between −1 and 1"
    else:
        wrong, rule = full < 0, "a distance cannot be negative"
    if wrong.any():
        row, column = np.argwhere(wrong)[0]
        raise Refusal(f"Row {cell_name(labels, row, column)} is {full[row, column]:g}, but {rule}.")


def _doubts(values: Floats, candidate: Candidate, kind: Kind) -> list[str]:
    doubts = []
    if candidate.names == "different":
        doubts.append("The headings differ from the row labels, which are used.")
    if candidate.names in ("silent", "different") and candidate.square.shape == "square":
        doubts.append(_AS_POINTS.strip())
    if kind == "distances" and np.isnan(values.diagonal()).all():
        if not candidate.labels:
            doubts.append("The diagonal is taken to be left out, and the first row to be data.")
        if not (values > 1).any():
            doubts.append("No diagonal shows what the numbers are. If larger means closer, use --input similarities.")
    return doubts
