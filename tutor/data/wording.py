"""Phrases that the reader's notes and refusals share."""

from collections.abc import Sequence
from typing import SupportsIndex


def listed(items: Sequence[str], most: int = 8) -> str:
    shown = ", ".join(items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def quoted_row(row: Sequence[str]) -> str:
    return quoted(" ".join(filter(None, row)))


def cell_name(labels: Sequence[str], row: SupportsIndex, column: SupportsIndex) -> str:
    """A cell of a matrix, to follow the word 'row'."""
    return f"{quoted(labels[int(row)])}, column {quoted(labels[int(column)])}"
