"""The curve that runs round some points at a fixed distance."""

import numpy as np

from tutor.clustering.arrays import Floats

_ANGLES = np.linspace(0, 2 * np.pi, 25)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def curve_round(points: Floats, radius: float) -> Floats:
    """Closed: in each direction, so far beyond the point that is farthest that way."""
    farthest = points[(points @ _DIRECTIONS.T).argmax(axis=0)]
    curve: Floats = farthest + radius * _DIRECTIONS
    curve[-1] = curve[0]
    return curve
