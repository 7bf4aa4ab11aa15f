"""Putting columns on a common scale, and finding the loud one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tutor.clustering.arrays import Floats


@dataclass(frozen=True)
class Scaling:
    name: str
    words: str
    centre_and_spread: Callable[[Floats], tuple[Floats, Floats]] | None = None

    def apply(self, points: Floats, cohort: Floats) -> Floats:
        """Scale `points` by the cohort's centre and spread. A constant column contributes nothing."""
        if self.centre_and_spread is None:
            return points
        centre, spread = self.centre_and_spread(cohort)
        scaled: Floats = (points - centre) / np.where(constant_columns(cohort), np.inf, spread) + 0.0
        return scaled


SCALINGS = {
    scaling.name: scaling
    for scaling in (
        Scaling("none", "unscaled"),
        Scaling("z", "z-scores", lambda p: (p.mean(axis=0), p.std(axis=0))),
        Scaling("z-sample", "sample z-scores", lambda p: (p.mean(axis=0), p.std(axis=0, ddof=1))),
        Scaling("range", "scaled to 0..1", lambda p: (p.min(axis=0), np.ptp(p, axis=0))),
    )
}


def constant_columns(points: Floats) -> np.ndarray:
    return np.asarray(points.min(axis=0) == points.max(axis=0))


def column_shares(points: Floats, metric: str) -> Floats:
    """Each column's share of the sum over all pairs: of gaps for Manhattan, otherwise of squared gaps."""
    if metric == "manhattan":
        n = len(points)
        # In sorted order, a value is added once for each value below it and taken away once for each above.
        totals = (2 * np.arange(n) - n + 1.0) @ (np.sort(points, axis=0) - points[0])
    else:
        totals = np.where(constant_columns(points), 0, points.var(axis=0))
    return np.asarray(totals / (totals.sum() or 1))
