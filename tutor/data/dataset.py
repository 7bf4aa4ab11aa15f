"""A labelled dataset, and the choices that a user can make about how one is read."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Kind = Literal["points", "distances", "squared", "similarities", "sequences"]


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    kind: Kind
    labels: tuple[str, ...]
    values: NDArray[np.float64]
    """Points or sequences' character codes, one a row, or a symmetric matrix in the units of `kind`. Always finite."""
    columns: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    class_column: str = ""
    notes: tuple[str, ...] = ()
    """How the table was read: the first sentence always, then anything left out, renamed or in doubt."""
    in_percent: bool = False
    """Whether a matrix was written in percent. Its values are shares all the same."""

    def __post_init__(self) -> None:
        """The engine would never finish on a value that compares with nothing."""
        count, values = len(self.labels), self.values
        width = {"points": len(self.columns), "sequences": values.size // max(1, count)}.get(self.kind, count)
        if count < 2 or not width or values.shape != (count, width) or len(self.classes) not in (0, count):
            raise ValueError("a table has the wrong shape")
        if not (np.isfinite(values.min()) and np.isfinite(values.max())):
            raise ValueError("a table has a value that is not finite")
        if self.is_matrix and not np.array_equal(values, values.T):
            raise ValueError("a matrix is not symmetric")

    @property
    def is_matrix(self) -> bool:
        return self.kind not in ("points", "sequences")

    @property
    def sequences(self) -> list[str]:
        return [row.tobytes().decode() for row in self.values.astype(np.uint8)] if self.kind == "sequences" else []


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for the reader's own decisions; None leaves the decision to it."""

    kind: Kind | None = None
    columns: tuple[str, ...] | None = None
    labels: str | None = None
    classes: str | None = None
    missing: Literal["drop", "mean"] | None = None
    sheet: str | None = None
    encoding: str | None = None
    header: Literal["yes", "no"] | None = None
    points_in: Literal["rows", "columns"] | None = None
    total: Literal["drop", "keep"] | None = None
