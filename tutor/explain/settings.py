"""The choices that decide a tree, and the combinations of them that make no sense."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from tutor.clustering.arrays import Floats
from tutor.clustering.heights import HEIGHT_SCALES
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.metrics import METRICS
from tutor.clustering.scaling import SCALINGS
from tutor.data.dataset import Dataset
from tutor.refusal import Refusal

CHOICES: dict[str, Collection[str]] = {
    "linkage": LINKAGES,
    "metric": METRICS,
    "scale": SCALINGS,
    "heights": HEIGHT_SCALES,
}
MOST_DECIMALS = 9
_LARGEST = 1e100  # squares of sums must stay within a float's range


@dataclass(frozen=True)
class Settings:
    linkage: str = "complete"
    metric: str = "euclidean"
    scale: str = "none"
    heights: str | None = None
    """None shows the data on the scale in which it came."""
    decimals: int | None = None
    divisive: bool = False


def check_settings(data: Dataset, settings: Settings) -> None:
    _check_each(settings)
    _check_together(data, settings)
    largest = max(float(data.values.max()), -float(data.values.min()))
    if largest > _LARGEST or 0 < largest < 1 / _LARGEST:
        raise Refusal(
            f"Values of size {largest:.3g} cannot be squared safely. Change their unit to fit 1e-100 to 1e100."
        )


def _check_each(settings: Settings) -> None:
    for name, choices in CHOICES.items():
        if (value := getattr(settings, name)) not in choices and (name, value) != ("heights", None):
            raise Refusal(f"There is no {name} '{value}'. Choose from {', '.join(choices)}.")
    if settings.decimals is not None and settings.decimals not in range(MOST_DECIMALS + 1):
        raise Refusal(f"The decimals must be from 0 to {MOST_DECIMALS}.")


def _check_together(data: Dataset, settings: Settings) -> None:
    linkage, metric = LINKAGES[settings.linkage], settings.metric
    if data.kind != "points" and (metric != "euclidean" or settings.scale != "none"):
        raise Refusal(
            f"{data.name} is a matrix of {data.kind}, so it has no columns to scale or measure. "
            "Drop --metric and --scale, or read it with --input points."
        )
    if linkage.needs_euclid and metric != "euclidean" and not settings.divisive:
        raise Refusal(
            f"{linkage.name.capitalize()} linkage works with cluster centres, which need Euclidean distance, "
            f"not {metric}. Single, complete, average and weighted take any metric."
        )
    if settings.heights == "sse" and (settings.divisive or not linkage.counts_sse):
        raise Refusal("ΔSSE is Ward's height scale: use --heights sse with --linkage ward.")
    if settings.divisive and settings.heights == "squared":
        raise Refusal("Divisive clustering averages plain distances, so it cannot be shown on squares.")
    if metric == "jaccard" and settings.scale != "none":
        raise Refusal("The jaccard metric counts yeses and noes, which scaling would destroy. Drop --scale.")


def check_points(data: Dataset, points: Floats, metric: str) -> None:
    if metric == "cosine" and len(zeros := np.flatnonzero(~points.any(axis=1))):
        raise Refusal(f"Row '{data.labels[zeros[0]]}' is all zeros, so it has no direction for the cosine metric.")
    if metric == "correlation" and len(flat := np.flatnonzero(np.ptp(points, axis=1) == 0)):
        raise Refusal(f"Row '{data.labels[flat[0]]}' is the same in every column, so it has no correlation.")
    if metric == "jaccard" and len(others := np.argwhere((points != 0) & (points != 1))):
        row, column = others[0]
        raise Refusal(
            f"The jaccard metric needs yes/no data as 1 and 0, but row '{data.labels[row]}', "
            f"column '{data.columns[column]}' is {points[row, column]:g}."
        )
