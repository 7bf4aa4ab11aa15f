"""CSV that our reader takes back unchanged and that a spreadsheet will not run."""

import csv
import io
from collections.abc import Iterable, Sequence
from numbers import Integral

from tutor.data.dataset import Dataset
from tutor.data.grid.cells import FORMULA
from tutor.data.grid.headings import EACH_ROW_IS_A_POINT, means_classes, means_identifiers, means_names


def table_csv(rows: Iterable[Sequence[str | float]]) -> str:
    """Rows as CSV. Text that would be run as a formula gets a leading apostrophe, which the reader takes off."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_cell(cell) for cell in row] for row in rows)
    return out.getvalue()


def dataset_csv(dataset: Dataset) -> str:
    """A dataset as CSV that needs no option to be read back."""
    if dataset.kind == "sequences":
        return table_csv([["name", "sequence"], *zip(dataset.labels, dataset.sequences, strict=True)])
    if dataset.kind == "points":
        header = ["name", *map(_measurement_heading, dataset.columns)]
    else:
        header = ["squared" if dataset.kind == "squared" else "", *dataset.labels]
    rows = [[label, *row] for label, row in zip(dataset.labels, dataset.values.tolist(), strict=True)]
    if dataset.classes:
        header.append(dataset.class_column if means_classes(dataset.class_column) else "class")
        rows = [[*row, known] for row, known in zip(rows, dataset.classes, strict=True)]
    is_square = dataset.kind == "points" and len(dataset.labels) <= len(dataset.columns)
    return (f"# {EACH_ROW_IS_A_POINT}\n" if is_square else "") + table_csv([header, *rows])


def _measurement_heading(name: str) -> str:
    """A measurement called 'id' or 'class' would be left out when read back."""
    return f"measured {name} value" if means_names(name) or means_identifiers(name) or means_classes(name) else name


def _cell(cell: str | float) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if FORMULA.match(cell) and cell != "-" else cell  # Moodle writes - for no mark
    return str(int(cell)) if isinstance(cell, Integral) else repr(float(cell) + 0.0).removesuffix(".0")
