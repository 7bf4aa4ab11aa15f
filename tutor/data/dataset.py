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
