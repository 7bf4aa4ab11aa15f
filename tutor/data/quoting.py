"""A table's own text, as notes and refusals quote it."""

from collections.abc import Sequence
from typing import SupportsIndex


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def quoted_row(row: Sequence[str]) -> str:
    return quoted(" ".join(filter(None, row)))


def cell_name(labels: Sequence[str], row: SupportsIndex, column: SupportsIndex) -> str:
    """A cell of a matrix, to follow the word 'row'."""
    return f"{quoted(labels[int(row)])}, column {quoted(labels[int(column)])}"
