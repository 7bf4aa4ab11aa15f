"""CSV that our reader takes back unchanged and that a spreadsheet will not run."""

import csv
import io
from collections.abc import Iterable, Sequence

from tutor.data.dataset import Dataset


def table_csv(rows: Iterable[Sequence[str | float]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_cell(cell) for cell in row] for row in rows)
    return out.getvalue()


def dataset_csv(dataset: Dataset) -> str:
    rows = [[label, *row] for label, row in zip(dataset.labels, dataset.values.tolist(), strict=True)]
    if dataset.kind != "points":
        return table_csv([["", *dataset.labels], *rows])
    return table_csv([["name", *dataset.columns], *rows])


def _cell(cell: str | float) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
    return repr(float(cell)).removesuffix(".0")
