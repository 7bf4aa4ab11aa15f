"""A table read as points: one row each, one column for each measurement."""

from collections import Counter

import numpy as np

from tutor.clustering.arrays import Floats
from tutor.data import limits
from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.doubt import header_or_data
from tutor.data.grid.cells import YES_NO, as_text
from tutor.data.grid.header import may_be_header
from tutor.data.grid.rows import filled_width
from tutor.data.labels import axes, letters, renaming_notes, told_apart
from tutor.data.meaning.numerals import Notation, read_floats
from tutor.data.meaning.orientation import with_points_in_rows
from tutor.data.meaning.roles import Column, Roles, find_roles
from tutor.data.meaning.table import CellTable
from tutor.data.quoting import quoted, quoted_row
from tutor.refusal import Refusal
from tutor.text import counted, listed


def read_points(table: CellTable, name: str, options: ReadOptions) -> Dataset:
    if not (table.header or table.is_literal or options.header) and may_be_header(table.rows):
        raise header_or_data(quoted_row(table.rows[0]))
    if not options.columns:
        _refuse_odd_row(table, options)
    table = with_points_in_rows(table, options)
    if len(table.rows) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    if len(table.rows) < 2:
        raise Refusal(f"There is only one row, {quoted_row(table.rows[0])}. Clustering needs at least two.")
    roles = find_roles(table, options)
    if len(roles.measured) > limits.MAX_COLUMNS:
        raise limits.too_many_columns()
    given = [as_text(cell) for cell in roles.labels.cells] if roles.labels else letters(len(table.rows))
    labels = told_apart(given)
    rows = (
        [quoted(label) for label in labels] if roles.labels else [f"{n} ({label})" for n, label in enumerate(labels, 1)]
    )
    columns = _column_names(roles.measured)
    values = np.column_stack([_values(column, rows, table.notation) for column in roles.measured])
    values, kept, repairs = _without_gaps(values, rows, roles.measured, options)
    kept_labels = tuple(labels[row] for row in kept)
    notes = (
        _summary(kept_labels, columns, roles),
        *table.notes,
        *roles.notes,
        *_answer_notes(roles.measured),
        *renaming_notes(given, labels),
        *repairs,
    )
    classes = tuple(as_text(roles.classes.cells[row]) or "?" for row in kept) if roles.classes else ()
    class_column = roles.classes.name if roles.classes else ""
    return Dataset(name, "points", kept_labels, values, columns, classes, class_column, notes)


def _column_names(measured: list[Column]) -> tuple[str, ...]:
    is_named = any(column.heading for column in measured)
    return told_apart([column.name for column in measured]) if is_named else axes(len(measured))


def _refuse_odd_row(table: CellTable, options: ReadOptions) -> None:
    """With no heading over the last cell, a row of another length is more likely mistyped than short of a value."""
    widths = list(map(filled_width, table.rows))
    usual = Counter(widths).most_common(1)[0][0]
    odd = max(widths) if usual < max(widths) or options.missing else min(widths)
    if odd != usual and not any(table.header[min(odd, usual) :]):
        raise Refusal(
            f"The row {quoted_row(table.rows[widths.index(odd)])} has {counted(odd, 'cell')}, but "
            f"{quoted_row(table.rows[widths.index(usual)])} has {usual}. Is a value missing or mistyped?"
        )


def _values(column: Column, rows: list[str], notation: Notation) -> Floats:
    if column.plain is not None:
        return column.plain
    cells = [YES_NO.get(cell.lower(), cell) for cell in column.cells] if column.content == "yes/no" else column.cells
    return read_floats(cells, notation, lambda row: _place(rows[row], column))


def _place(row: str, column: Column) -> str:
    return f"Row {row}, column {quoted(column.heading) if column.heading else column.index + 1}"


def _without_gaps(
    values: Floats, rows: list[str], columns: list[Column], options: ReadOptions
) -> tuple[Floats, list[int], list[str]]:
    """The values with nothing missing, the rows that are left, and a note on what was done."""
    gaps = np.isnan(values)
    everyone, count = list(range(len(rows))), int(gaps.sum())
    if count == 0:
        return values, everyone, []
    if options.missing is None:
        row, column = np.argwhere(gaps)[0]
        others = f" ({count:,} are missing in all)" if count > 1 else ""
        advice = "Fill it in, or use --missing drop or --missing mean."
        raise Refusal(f"{_place(rows[row], columns[column])}: the value is missing{others}. {advice}")
    if empty := [columns[index].shown for index in np.flatnonzero(gaps.all(axis=0))]:
        raise Refusal(f"There are no values at all in {listed(empty)}. Leave that out of --columns.")
    has_gap = gaps.any(axis=1)
    affected = [rows[row] for row in np.flatnonzero(has_gap)]
    if options.missing == "mean":
        # Dividing first keeps the sum of huge values finite.
        means = np.nansum(values / (~gaps).sum(axis=0), axis=0)
        note = f"Filled {counted(count, 'missing value')} with the column's mean, in {listed(affected)}."
        return np.where(gaps, means, values), everyone, [note]
    kept = np.flatnonzero(~has_gap).tolist()
    if len(kept) < 2:
        raise Refusal("Fewer than two rows have no missing value. Use --missing mean, or fewer --columns.")
    return values[kept], kept, [f"Dropped {counted(len(affected), 'row')} with a missing value: {listed(affected)}."]


def _summary(labels: tuple[str, ...], columns: tuple[str, ...], roles: Roles) -> str:
    naming = f"labels from {roles.labels.shown}" if roles.labels else f"labelled {labels[0]}, {labels[1]} and so on"
    classes = f"; classes from {roles.classes.shown}" if roles.classes else ""
    measured = f"{counted(len(columns), 'column')} ({listed(columns, 10)})"
    return f"Read as {len(labels):,} points with {measured}; {naming}{classes}."


def _answer_notes(measured: list[Column]) -> list[str]:
    return ["Yes is read as 1 and no as 0."] if any(column.content == "yes/no" for column in measured) else []
