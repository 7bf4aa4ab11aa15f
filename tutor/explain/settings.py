"""The choices that decide a tree, and the combinations of them that make no sense."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tutor.clustering.arrays import Floats, Ints
from tutor.clustering.heights import HEIGHT_SCALES
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.metrics import METRICS
from tutor.clustering.scaling import SCALINGS
from tutor.clustering.sequences import SATURATED, SEQUENCE_METRICS, is_nucleotides
from tutor.data.dataset import Dataset
from tutor.explain.aliases import usual_name
from tutor.refusal import Refusal

CHOICES: dict[str, Collection[str]] = {
    "linkage": LINKAGES,
    "metric": [*METRICS, *SEQUENCE_METRICS],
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

    def for_data(self, data: Dataset) -> Settings:
        """Under the tutor's own names. For sequences, the usual metric is the share of sites that differ."""
        names: dict[str, Any] = {name: usual_name(name, value) for name in CHOICES if (value := getattr(self, name))}
        if data.kind == "sequences" and names.get("metric") in ("euclidean", "hamming"):
            names["metric"] = "p-distance"
        return replace(self, **names)

    def suited_to(self, data: Dataset) -> Settings:
        """Less a metric or a scaling that was chosen for another kind of data."""
        metrics = () if data.is_matrix else METRICS if data.kind == "points" else SEQUENCE_METRICS
        metric = self.metric if self.metric in metrics else Settings.metric
        return replace(self, metric=metric, scale=self.scale if data.kind == "points" else "none").for_data(data)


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
    if data.kind == "sequences" and (metric not in SEQUENCE_METRICS or settings.scale != "none"):
        raise Refusal(
            f"{data.name} holds sequences, which take no --scale. Their metrics are {', '.join(SEQUENCE_METRICS)}."
        )
    if data.kind != "sequences" and metric in SEQUENCE_METRICS:
        raise Refusal(f"The {metric} metric compares aligned sequences, and {data.name} holds {data.kind}.")
    if data.is_matrix and (metric != "euclidean" or settings.scale != "none"):
        raise Refusal(
            f"{data.name} is a matrix of {data.kind}, so it has no columns to scale or measure. "
            "Drop --metric and --scale."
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


def check_sites(data: Dataset, differing: Floats, compared: Floats, metric: str) -> None:
    def both(pair: Ints) -> str:
        return " and ".join(f"'{data.labels[row]}'" for row in pair)

    if len(blank := np.flatnonzero(compared.diagonal() == 0)):
        raise Refusal(f"'{data.labels[blank[0]]}' has nothing but gaps.")
    if len(apart := np.argwhere(compared == 0)):
        raise Refusal(f"{both(apart[0])} have no site at which both have a letter, so they have no distance.")
    if metric == "jukes-cantor" and not is_nucleotides(data.values):
        raise Refusal("Jukes-Cantor is for DNA or RNA, and these are proteins. Use --metric p-distance.")
    if metric == "jukes-cantor" and len(far := np.argwhere(differing >= SATURATED * compared)):
        pair = tuple(far[0])
        raise Refusal(
            f"{both(far[0])} differ at {differing[pair]:.0f} of {compared[pair]:.0f} sites, and Jukes-Cantor has no "
            "value from ¾ on. Use --metric p-distance."
        )


def check_points(data: Dataset, points: Floats, metric: str) -> None:
    if metric == "cosine" and len(zeros := np.flatnonzero(~points.any(axis=1))):
        raise Refusal(f"Row '{data.labels[zeros[0]]}' is all zeros, so it has no direction for the cosine metric.")
    if metric == "correlation" and len(flat := np.flatnonzero(np.ptp(points, axis=1) == 0)):
        raise Refusal(f"Row '{data.labels[flat[0]]}' is the same in every column, so it has no correlation.")
    if metric == "braycurtis" and len(below := np.argwhere(points < 0)):
        row, column = below[0]
        raise Refusal(
            f"The braycurtis metric needs amounts that are not negative, but row '{data.labels[row]}', "
            f"column '{data.columns[column]}' is {points[row, column]:g}."
        )
    if metric == "jaccard" and len(others := np.argwhere((points != 0) & (points != 1))):
        row, column = others[0]
        raise Refusal(
            f"The jaccard metric needs yes/no data as 1 and 0, but row '{data.labels[row]}', "
            f"column '{data.columns[column]}' is {points[row, column]:g}."
        )
