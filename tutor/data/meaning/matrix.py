"""A table read as distances or similarities, if its names and values say that it is."""

from itertools import chain

import numpy as np

from tutor.clustering.arrays import Floats
from tutor.data.dataset import Dataset, Kind, ReadOptions
from tutor.data.grid.cells import as_text
from tutor.data.grid.headings import key
from tutor.data.labels import letters, renaming_notes, told_apart
from tutor.data.meaning.layouts import Square
from tutor.data.meaning.matching import AS_POINTS, Candidate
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
# What the corner cell may say. Nothing in the numbers shows that distances are squared.
_CORNERS: dict[str, Kind] = {
    "squared": "squared",
    "squareddistances": "squared",
    "d²": "squared",
    "similarity": "similarities",
    "similarities": "similarities",
}


def read_matrix(table: CellTable, candidate: Candidate, name: str, options: ReadOptions) -> Dataset | tuple[str, ...]:
    """The matrix or, if the table is better read as points, any doubt about that."""
    square = candidate.square
    given = candidate.labels or letters(len(square.cells))
    labels = told_apart(given)
    is_certain = _is_certain(candidate, options)
    try:
        values = _floats(square, labels, table.notation)
    except Refusal:
        if is_certain or (candidate.names != "different" and _has_bare_diagonal(square)):
            raise
        return ()
    implied = _implied_kind(values)
    if not is_certain:
        if implied is None or not _looks_like_matrix(values, implied):
            return ()
        if candidate.names == "different":
            return (
                f"The headings are not the row labels, so the rows are points; for a matrix use --input {implied}.",
            )
    corner = key(table.header[0]) if table.header else ""
    kind = options.kind or _CORNERS.get(corner) or implied or "distances"
    hint = "" if options.kind else f" {AS_POINTS}"
    _check_diagonal(values, labels, kind, hint)
    full, repairs = symmetric(values, labels, float(kind == "similarities"), hint)
    _check_range(full, labels, kind, hint)
    naming = "" if candidate.labels else f"; labelled {labels[0]}, {labels[1]} and so on"
    notes = (
        f"Read as {_WORDS[kind]} between {len(labels):,} objects, from {_SHAPES[square.shape]}{naming}.",
        *([] if options.kind else _doubts(values, candidate, kind)),
        *table.notes,
        *candidate.notes,
        *renaming_notes(given, labels),
        *repairs,
    )
    if candidate.classes is None:
        return Dataset(name, kind, labels, full, notes=notes)
    classes = tuple(as_text(cell) or "?" for cell in table.column(candidate.classes))
    class_column = as_text(table.header[candidate.classes]) if table.header else "class"
    return Dataset(name, kind, labels, full, (), classes, class_column, notes)


def _is_certain(candidate: Candidate, options: ReadOptions) -> bool:
    """Whether the table is a matrix whatever its values. A triangle is, unless --missing says that it has gaps."""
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


def _implied_kind(values: Floats) -> Kind | None:
    if not _diagonal_strays(values, 0):
        return "distances"
    if not _diagonal_strays(values, 1) and not (np.abs(values) > 1 + _NOISE).any():
        return "similarities"
    return None


def _looks_like_matrix(values: Floats, kind: Kind) -> bool:
    """For a square with no names to go by. One that is nearly a matrix counts, so that its flaw is refused."""
    below = np.tril_indices(len(values), -1)
    lower, upper = values[below], values.T[below]
    agreeing = np.isclose(lower / 2, upper / 2, rtol=0.01, atol=0) | (np.isnan(lower) != np.isnan(upper))
    if len(values) == 2 or np.isin(values, (0, 1)).all():
        # Two points, or yes/no features, have such a diagonal by chance.
        return bool(agreeing.all() and lower.any())
    if kind == "distances" and not (values < 0).any():
        return True
    return bool(agreeing.mean() >= 0.5 or not lower.any() or not upper.any())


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


def _check_range(full: Floats, labels: tuple[str, ...], kind: Kind, hint: str) -> None:
    if kind == "similarities":
        wrong, rule = np.abs(full) > 1 + _NOISE, "a similarity lies between −1 and 1"
    else:
        wrong, rule = full < 0, "a distance cannot be negative"
    if wrong.any():
        row, column = np.argwhere(wrong)[0]
        raise Refusal(f"Row {cell_name(labels, row, column)} is {full[row, column]:g}, but {rule}.{hint}")


def _doubts(values: Floats, candidate: Candidate, kind: Kind) -> list[str]:
    doubts = []
    if candidate.names == "different":
        doubts.append("The headings differ from the row labels, which are used.")
    if candidate.names == "silent" and candidate.square.shape == "square":
        doubts.append(AS_POINTS)
    if kind == "distances" and np.isnan(values.diagonal()).all():
        if not candidate.labels:
            doubts.append("The diagonal is taken to be left out, and the first row to be data.")
        if not (values > 1).any():
            doubts.append("No diagonal shows what the numbers are. If larger means closer, use --input similarities.")
    return doubts
