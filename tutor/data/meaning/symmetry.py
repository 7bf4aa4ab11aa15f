"""The two halves of a matrix made into one, or refused where they disagree."""

import numpy as np
from numpy.typing import NDArray

from tutor.clustering.arrays import Floats
from tutor.data.quoting import cell_name
from tutor.refusal import Refusal


def symmetric(values: Floats, labels: tuple[str, ...], diagonal: float, hint: str) -> tuple[Floats, list[str]]:
    """Each pair's value from whichever half has it, and notes on any repair. NaN marks an empty cell."""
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
            f"Row {cell_name(labels, columns[gaps[0]], rows[gaps[0]])}: the value is missing. "
            f"A matrix needs one for every pair; --missing applies to points only.{hint}"
        )
    differing = np.flatnonzero(upper != lower)
    if (beyond := differing[~_differ_by_rounding(upper[differing], lower[differing])]).size:
        pair = beyond[0]
        raise Refusal(
            f"Row {cell_name(labels, rows[pair], columns[pair])} is {upper[pair]:.12g}, but "
            f"row {cell_name(labels, columns[pair], rows[pair])} is {lower[pair]:.12g}. The two must be equal.{hint}"
        )
    if not np.allclose(upper[differing], lower[differing], rtol=1e-9, atol=0):
        notes.append("The two halves differ by rounding, so their mean is used.")
    upper[differing] = upper[differing] / 2 + lower[differing] / 2
    full = np.full(values.shape, diagonal)
    full[rows, columns] = full[columns, rows] = upper
    return full, notes


def _differ_by_rounding(a: Floats, b: Floats) -> NDArray[np.bool_]:
    """Whether one is the other with fewer decimals, as 0.33 is 0.334, or they part only in a late decimal."""
    with np.errstate(over="ignore", invalid="ignore"):
        gap, size = np.abs(a - b), np.maximum(np.abs(a), np.abs(b))
        is_rounded = (gap <= 1e-6 * size) | ((gap <= 1e-3 * size) & (gap < 0.011))
        for decimals in range(1, 7):
            is_rounded |= ((a.round(decimals) == b) | (b.round(decimals) == a)) & (gap <= 0.05 * size)
    return is_rounded
