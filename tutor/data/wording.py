"""Phrases that notes, refusals and explanations share."""

from collections.abc import Sequence
from typing import SupportsIndex


def listed(items: Sequence[str], most: int = 8, last: str = ", ") -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} and {len(items) - most:,} more"
    return last.join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def in_prose(items: Sequence[str], most: int = 8) -> str:
    """A, B and C."""
    return listed(items, most, " and ")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def quoted_row(row: Sequence[str]) -> str:
    return quoted(" ".join(filter(None, row)))


def cell_name(labels: Sequence[str], row: SupportsIndex, column: SupportsIndex) -> str:
    """A cell of a matrix, to follow the word 'row'."""
    return f"{quoted(labels[int(row)])}, column {quoted(labels[int(column)])}"
