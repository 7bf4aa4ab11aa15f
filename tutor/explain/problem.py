"""A dataset with the settings that decide its tree: what every replay, quiz and document starts from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, cast

import numpy as np

from tutor.clustering.arrays import TIE, Floats, Ints, Pair
from tutor.clustering.divisive import Division, divide
from tutor.clustering.heights import HEIGHT_SCALES, HeightScale
from tutor.clustering.history import History, agglomerate
from tutor.clustering.linkages import LINKAGES, Linkage
from tutor.clustering.metrics import METRICS
from tutor.clustering.projection import classical_map, principal_plane
from tutor.clustering.scaling import SCALINGS, column_shares, constant_columns
from tutor.clustering.sequences import SEQUENCE_METRICS, count_sites
from tutor.clustering.tree import Tree
from tutor.data.dataset import Dataset
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.memory import FirstSheet, track
from tutor.explain.numbers import Numbers, enough_decimals
from tutor.explain.settings import Settings, check_points, check_settings, check_sites
from tutor.refusal import Refusal
from tutor.text import counted, in_prose

PENCIL = 15
"""Up to this many points, a solution can be worked and printed in full."""
_MOST_MAPPED = 60
_WORST_MAP = 0.15


@dataclass(frozen=True, eq=False)
class Problem:
    data: Dataset
    settings: Settings
    points: Floats | None
    """After scaling; None for a matrix or sequences."""
    measured: FirstSheet
    cohort: int
    """How many of the rows set the scaling. The rest were added later."""
    given: tuple[Pair, ...] = ()

    def __post_init__(self) -> None:
        track(self, self.n)

    @property
    def n(self) -> int:
        return len(self.data.labels)

    @property
    def first(self) -> Floats:
        return self.measured.cells

    @property
    def labels(self) -> tuple[str, ...]:
        return self.data.labels

    @property
    def linkage(self) -> Linkage:
        return LINKAGES[self.settings.linkage]

    @property
    def linkages(self) -> list[Linkage]:
        """Those that make sense with this metric."""
        is_euclid = self.settings.metric == "euclidean"
        return [linkage for linkage in LINKAGES.values() if is_euclid or not linkage.needs_euclid]

    @cached_property
    def scale(self) -> HeightScale:
        if self.settings.heights:
            return HEIGHT_SCALES[self.settings.heights]
        if self.data.kind == "squared" and self.linkage.squares and not self.settings.divisive:
            return HEIGHT_SCALES["squared"]
        return HEIGHT_SCALES["similarity" if self.data.kind == "similarities" else "plain"]

    @cached_property
    def history(self) -> History:
        return agglomerate(self.first, self.linkage.rule, self.given)

    @cached_property
    def division(self) -> Division:
        return divide(self.first)

    @cached_property
    def tree(self) -> Tree:
        return self.division.tree if self.settings.divisive else self.history.tree

    @cached_property
    def names(self) -> ClusterNames:
        return ClusterNames(self.labels, self.tree)

    @cached_property
    def plane(self) -> tuple[Floats, str] | None:
        """The points in one or two columns, and what those are."""
        if self.points is None:
            return None
        if self.points.shape[1] <= 2:
            across, *up = self.data.columns
            return self.points, f"{across} across, {up[0]} up" if up else across
        plane, share = principal_plane(self.points)
        return plane, f"PC1, PC2: {share:.0%} of the variance"

    @cached_property
    def map(self) -> Floats | None:
        """For a matrix, places in a plane that keep its distances well; None if there are none."""
        if self.points is not None or not 3 <= self.n <= _MOST_MAPPED:
            return None
        plane, error = classical_map(self.first)
        return plane if error <= _WORST_MAP else None

    @cached_property
    def classes(self) -> Ints | None:
        """The known classes, as a membership."""
        return np.unique(self.data.classes, return_inverse=True)[1] if self.data.classes else None

    def check_k(self, k: int) -> None:
        if not 1 <= k <= self.n:
            raise Refusal(f"{self.n:,} points can make 1 to {self.n:,} clusters, not {k}.")

    @cached_property
    def shares(self) -> Floats:
        """Each column's share of the distance."""
        return column_shares(self.points, self.settings.metric) if self.points is not None else np.zeros(0)

    @cached_property
    def asked(self) -> Numbers:
        """The decimals that an answer needs."""
        if self.settings.decimals is not None:
            return Numbers(self.settings.decimals)
        if self.settings.metric in ("p-distance", "jukes-cantor"):  # shares are small, and their halves smaller
            return Numbers(3 if self.data.values.shape[1] < 200 else 4)
        if self.data.in_percent:  # so that 86.5% is not shown as 0.87
            return Numbers(3)
        widest = float(self.first[0].max())
        return Numbers(2 + (1e-3 <= widest < 0.1) + (1e-3 <= widest < 0.01))

    @cached_property
    def coordinates(self) -> Numbers:
        return Numbers(max(self.asked.decimals, 4))

    def numbers(self, step: int) -> Numbers:
        """The decimals on screen. A small problem keeps the same throughout; a large one follows its step."""
        if self.settings.decimals is not None or self.settings.divisive:
            return self.asked
        steps = range(self.n - 1) if self.n <= PENCIL else range(step, step + 1)
        if steps not in self._decimals:
            self._decimals[steps] = enough_decimals(self.asked, [pair for at in steps for pair in self._rivals(at)])
        return self._decimals[steps]

    @cached_property
    def _decimals(self) -> dict[range, Numbers]:
        return {}

    def _rivals(self, step: int) -> list[tuple[float, float]]:
        """The smallest cell and the next: on a long sheet, the next in its two rows or in a coming merge."""
        history = self.history
        if step >= self.n - 2:
            return []
        pair, least, _ = history.smallest[step]
        clusters = history.tree.clusters_after(step)
        rows = clusters if len(clusters) <= 40 else np.array(pair)
        coming = [found.distance for found in history.smallest[step:][:9] if max(found.pair) < self.n + step]
        cells = np.append(history.cells(rows[:, None], clusters[None, :]), coming)
        larger = cells[cells > least * (1 + 2 * TIE)]
        return [(self.scale.cell(least), self.scale.cell(float(larger.min())))] if len(larger) else []

    def in_use(self, numbers: Numbers, *, method: bool = True) -> str:
        """The settings in a line. The method is left out where several are shown, or where it is the question."""
        settings, points = self.settings, self.points is not None
        name = "divisive" if settings.divisive else settings.linkage
        parts = [
            name if method else "",
            "given matrix" if self.data.is_matrix else settings.metric,
            SCALINGS[settings.scale].words if points else "",
            self.scale.words if self.scale.name != "plain" else "",
            counted(numbers.decimals, "decimal"),
        ]
        return " · ".join(filter(None, parts))

    @cached_property
    def notes(self) -> tuple[str, ...]:
        notes = list(self.data.notes)
        if self.points is not None:
            constant = np.flatnonzero(constant_columns(self.data.values[: self.cohort]))
            if len(constant) and (self.settings.scale != "none" or self.settings.metric == "euclidean"):
                notes.append(f"Constant, so adding nothing: {in_prose([self.data.columns[i] for i in constant])}.")
        elif self.linkage.needs_euclid and not self.settings.divisive:
            notes.append(f"{self.linkage.name.capitalize()} linkage treats these numbers as Euclidean distances.")
        return tuple(notes)

    def but(self, **changes: Any) -> Problem:
        """The same data under other settings, measured again only if they call for it."""
        settings = replace(self.settings, **changes).for_data(self.data)
        if (settings.metric, settings.scale) != (self.settings.metric, self.settings.scale):
            return pose(self.data, settings, self.cohort)
        check_settings(self.data, settings)
        if settings == self.settings:
            return self
        same_merges = (settings.linkage, settings.divisive) == (self.settings.linkage, self.settings.divisive)
        problem = replace(self, settings=settings, given=self.given if same_merges else ())
        if same_merges:
            vars(problem).update({key: vars(self)[key] for key in ("history", "division") if key in vars(self)})
        return problem

    def by_splitting(self, divisive: bool) -> Problem:
        """Or by merging. DIANA works on plain distances, so a scale of squares is left behind."""
        return self.but(divisive=divisive, heights=None if self.scale.power == 2 else self.settings.heights)

    def starting_with(self, merges: list[Pair]) -> Problem:
        return replace(self, given=tuple(merges))

    def along(self, merges: Sequence[Pair]) -> History:
        """A history that starts with somebody's own merges. The last one made is kept, since they go on from it."""
        for history in filter(None, map(vars(self).get, ("history", "_detour"))):
            if history.path[: len(merges)] == list(merges):
                return cast(History, history)
        detour = vars(self)["_detour"] = agglomerate(self.first, self.linkage.rule, merges)
        return detour

    def with_point(self, label: str, coordinates: list[float]) -> Problem:
        """One more row, scaled by the original cohort's transform."""
        data = self.data
        values = np.vstack([data.values, coordinates])
        classes = (*data.classes, "?") if data.classes else ()
        grown = replace(data, labels=(*data.labels, label), values=values, classes=classes)
        return pose(grown, self.settings, self.cohort)


def pose(data: Dataset, settings: Settings, cohort: int | None = None) -> Problem:
    """Measure the first sheet, or refuse with the reason why it cannot be measured."""
    check_settings(data, settings := settings.for_data(data))
    cohort = cohort or len(data.labels)
    points = None
    if data.kind == "points":
        points = SCALINGS[settings.scale].apply(data.values, data.values[:cohort])
        check_points(data, points, settings.metric)
    problem = Problem(data, settings, points, FirstSheet(partial(_measure, data, points, settings.metric)), cohort)
    _ = problem.first  # here, where it may be refused or cancelled
    return problem


def _measure(data: Dataset, points: Floats | None, metric: str) -> Floats:
    if points is not None:
        return METRICS[metric].sheet(points)
    if data.kind == "sequences":
        check_sites(data, *(counts := count_sites(data.values)), metric)
        return SEQUENCE_METRICS[metric].sheet(*counts)
    given = np.ascontiguousarray(data.values)
    if data.kind == "distances":
        return given
    return np.sqrt(given) if data.kind == "squared" else 1 - given
