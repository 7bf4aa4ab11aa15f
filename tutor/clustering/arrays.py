"""Names for the shapes of value that the engine passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

Pair = tuple[int, int]
"""Two clusters. As in SciPy, ids below n are the points and merge i makes cluster n + i."""

TIE = 1e-9
"""Values within this relative gap are equal, so that 0.1, 0.2, 0.3 behaves as 1, 2, 3 does."""


def ties(first: float, second: float) -> bool:
    return abs(first - second) <= TIE * max(abs(first), abs(second))
