"""A table read as distances or similarities, if its names and values say that it is."""

from itertools import chain

import numpy as np

from tutor.data.cells import unguarded
from tutor.data.dataset import Dataset, Kind, ReadOptions
from tutor.data.headings import key
from tutor.data.labels import letters, renaming_notes, told_apart
from tutor.data.matching import AS_POINTS, Candidate
from tutor.data.numerals import Floats, read_floats
from tutor.data.table import Table
from tutor.data.wording import quoted
from tutor.refusal import Refusal

_NOISE = 1e-7
_WORDS = {"distances": "distances", "squared": "squared distances", "similarities": "similarities"}
# What the corner cell may say. Nothing in the numbers shows that distances are squared.
_CORNERS: dict[str, Kind] = {
    "squared": "squared",
    "squareddistances": "squared",
    "d²": "squared",
    "similarity": "similarities",
    "similarities": "similarities",
}


def read_matrix(table: Table, candidate: Candidate, name: str, options: ReadOptions) -> Dataset | tuple[str, ...]:
    """The matrix or, if the table is better read as points, any doubt about that."""
    square = candidate.square
    is_certain = bool(options.kind) or candidate.names == "same"
    has_steps = (
        square.shape != "square" and len(square.cells) > 2 and not (options.missing and candidate.names == "different")
    )
    given = candidate.labels or letters(len(square.cells))
    labels = told_apart(given)
    try:
        values = _floats(candidate, labels, table)
    except Refusal:
        if is_certain or has_steps or (candidate.names == "silent" and _has_bare_diagonal(candidate)):
            raise
        return ()
    implied = _implied_kind(values)
    if not is_certain and not has_steps:
        if implied is None or not _looks_like_matrix(values, implied):
            return ()
        if candidate.names == "different":
            return (
                f"The headings are not the row labels, so the rows are points; for a matrix use --input {implied}.",
            )
    kind = options.kind or _CORNERS.get(key(table.header[0]) if table.header else "") or implied or "distances"
    hint = "" if options.kind else f" {AS_POINTS}"
    _check_diagonal(values, labels, kind, hint)
    full, repairs = _symmetric(values, labels, kind, hint)
    _check_range(full, labels, kind, hint)
    named = "" if candidate.labels else f"; labelled {labels[0]}, {labels[1]} and so on"
    notes = (
        f"Read as {_WORDS[kind]} between {len(labels):,} objects, from {'an' if square.shape[0] == 'u' else 'a'} "
        f"{square.shape.replace('square', 'square table')}{named}.",
        *([] if options.kind else _doubts(values, candidate, kind)),
        *table.notes,
        *candidate.notes,
        *renaming_notes(given, labels),
        *repairs,
    )
    if candidate.classes is None:
        return Dataset(name, kind, labels, full, notes=notes)
    classes = tuple(unguarded(cell) or "?" for cell in table.column(candidate.classes))
    class_column = table.header[candidate.classes] if table.header else "class"
    return Dataset(name, kind, labels, full, (), classes, class_column, notes)


def _place(labels: tuple[str, ...], row: int, column: int) -> str:
    return f"Row {quoted(labels[row])}, column {quoted(labels[column])}"


def _floats(candidate: Candidate, labels: tuple[str, ...], table: Table) -> Floats:
    size = len(labels)
    cells = list(chain.from_iterable(candidate.square.cells))
    written = np.flatnonzero(np.fromiter(map(bool, cells), bool, len(cells)))
    values = np.full(size * size, np.nan)
    values[written] = read_floats(
        list(filter(None, cells)), table.notation, lambda index: _place(labels, *divmod(int(written[index]), size))
    )
    return values.reshape(size, size)


def _has_bare_diagonal(candidate: Candidate) -> bool:
    return len(candidate.square.cells) > 2 and all(
        row[index] in ("", "0") for index, row in enumerate(candidate.square.cells)
    )


def _off_diagonal(values: Floats, expected: float) -> Floats:
    """Which cells of the diagonal are neither empty nor `expected`."""
    scale = 1.0 if expected else min(1.0, float(np.nanmax(np.abs(values), initial=0)))
    return np.flatnonzero(np.abs(values.diagonal() - expected) > _NOISE * scale).astype(float)


def _implied_kind(values: Floats) -> Kind | None:
    if not _off_diagonal(values, 0).size:
        return "distances"
    if not _off_diagonal(values, 1).size and not (np.abs(values) > 1 + _NOISE).any():
        return "similarities"
    return None


def _looks_like_matrix(values: Floats, kind: Kind) -> bool:
    """For a square with no names to go by. One that is nearly a matrix counts, so that its flaw is refused."""
    below = np.tril_indices(len(values), -1)
    lower, upper = values[below], values.T[below]
    agreeing = np.isclose(lower / 2, upper / 2, rtol=0.01, atol=0) | (np.isnan(lower) != np.isnan(upper))
    if len(values) == 2 or np.isin(values, (0, 1)).all():
        return bool(agreeing.all() and lower.any() and not np.isnan(values).any()) or bool(
            np.isnan(values.diagonal()).all() and agreeing.all()
        )
    return (
        (kind == "distances" and not (values < 0).any())
        or 2 * agreeing.sum() >= agreeing.size
        or not lower.any()
        or not upper.any()
    )


def _check_diagonal(values: Floats, labels: tuple[str, ...], kind: Kind, hint: str) -> None:
    wrong = _off_diagonal(values, 0)
    if kind == "similarities" and wrong.size:
        wrong = _off_diagonal(values, 1)
    if wrong.size:
        index = int(wrong[0])
        raise Refusal(
            f"{_place(labels, index, index)} is {values[index, index]:g}, but the diagonal holds 0 for distances, "
            f"or 1 for similarities between −1 and 1.{hint}"
        )


def _symmetric(values: Floats, labels: tuple[str, ...], kind: Kind, hint: str) -> tuple[Floats, list[str]]:
    """Each pair's value from whichever half has it. The halves may differ by rounding only."""
    rows, columns = np.triu_indices(len(values), 1)
    upper, lower = values[rows, columns], values[columns, rows]
    notes = []
    for half, other, where in ((upper, lower, "above"), (lower, upper, "below")):
        if (half == 0).all() and np.nan_to_num(other).any():
            half[:] = np.nan
            notes.append(f"The zeros {where} the diagonal are read as empty cells.")
    upper, lower = np.where(np.isnan(upper), lower, upper), np.where(np.isnan(lower), upper, lower)
    if (gaps := np.flatnonzero(np.isnan(upper))).size:
        raise Refusal(
            f"{_place(labels, columns[gaps[0]], rows[gaps[0]])}: the value is missing. "
            f"A matrix needs one for every pair; --missing applies to points only.{hint}"
        )
    differing = np.flatnonzero(upper != lower)
    beyond = differing[~_differ_by_rounding(upper[differing], lower[differing])]
    if beyond.size:
        pair = beyond[0]
        raise Refusal(
            f"{_place(labels, rows[pair], columns[pair])} is {upper[pair]:.12g}, but "
            f"r{_place(labels, columns[pair], rows[pair])[1:]} is {lower[pair]:.12g}. The two must be equal.{hint}"
        )
    if not np.allclose(upper[differing], lower[differing], rtol=1e-9, atol=0):
        notes.append("The two halves differ by rounding, so their mean is used.")
    upper[differing] = upper[differing] / 2 + lower[differing] / 2
    full = np.full(values.shape, float(kind == "similarities"))
    full[rows, columns] = full[columns, rows] = upper
    return full, notes


def _differ_by_rounding(a: Floats, b: Floats) -> "np.typing.NDArray[np.bool_]":
    """Whether one is the other with fewer decimals, as 0.33 is 0.333, or they differ from the fourth digit on."""
    with np.errstate(over="ignore", invalid="ignore"):
        gap, size = np.abs(a - b), np.maximum(np.abs(a), np.abs(b))
        is_rounded = (gap <= 1e-6 * size) | ((gap <= 1e-3 * size) & (gap < 0.011))
        for decimals in range(1, 7):
            is_rounded |= ((a.round(decimals) == b) | (b.round(decimals) == a)) & (gap <= 0.05 * size)
    return is_rounded


def _check_range(full: Floats, labels: tuple[str, ...], kind: Kind, hint: str) -> None:
    if kind == "similarities":
        wrong, rule = np.abs(full) > 1 + _NOISE, "a similarity lies between −1 and 1"
    else:
        wrong, rule = full < 0, "a distance cannot be negative"
    if wrong.any():
        row, column = np.argwhere(wrong)[0]
        raise Refusal(f"{_place(labels, row, column)} is {full[row, column]:g}, but {rule}.{hint}")


def _doubts(values: Floats, candidate: Candidate, kind: Kind) -> list[str]:
    doubts = []
    if candidate.names == "different":
        doubts.append("The headings differ from the row labels, which are used.")
    if candidate.names != "same" and candidate.square.shape == "square":
        doubts.append(AS_POINTS)
    if kind == "distances" and np.isnan(values.diagonal()).all():
        if not candidate.labels:
            doubts.append("The diagonal is taken to be left out, and the first row to be data.")
        if not (values > 1).any():
            doubts.append("No diagonal shows what the numbers are. If larger means closer, use --input similarities.")
    return doubts
