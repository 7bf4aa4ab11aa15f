"""The values that honest arithmetic can reach for a cell, given the rounding and the slips before it.

Everything here is a band of plain distances. The first band of a list is right work; any others follow correctly
from an earlier wrong entry.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from math import sqrt

import numpy as np

from tutor.clustering import definitions
from tutor.clustering.arrays import Pair
from tutor.clustering.heights import HEIGHT_SCALES, HeightScale
from tutor.clustering.metrics import METRICS
from tutor.clustering.sheets import Sheets
from tutor.clustering.tree import Tree
from tutor.explain.numbers import Numbers, rounded, truncated
from tutor.explain.problem import Problem
from tutor.marking.slips import updated

Band = tuple[float, float]

_MOST_CROSS_PAIRS = 64
_MOST_BANDS = 12
_TWO_FIGURES = 0.1  # nobody rounds a smaller square to two decimals and then takes its root


@dataclass
class Entries:
    """What has been written in each cell, as plain distances."""

    accepted: dict[Pair, list[float]] = field(default_factory=dict)
    slipped: dict[Pair, list[float]] = field(default_factory=dict)

    def holds(self, pair: Pair) -> bool:
        return pair in self.accepted or pair in self.slipped


def ordered(pair: Pair) -> Pair:
    return (pair[0], pair[1]) if pair[0] < pair[1] else (pair[1], pair[0])


@dataclass(frozen=True, eq=False)
class Rounding:
    problem: Problem
    truth: Sheets
    own: Sheets
    entries: Entries
    numbers: Numbers
    scales: Callable[[], set[HeightScale]]
    """Those on which the learner may have rounded."""
    tree: Callable[[], Tree]
    _computed: dict[Pair, list[Band]] = field(default_factory=dict)

    def computed(self, pair: Pair) -> list[Band]:
        """What working this cell out can give, before the result is itself rounded."""
        pair = ordered(pair)
        if pair not in self._computed:
            bands = self._updates(pair) if pair[1] >= self.truth.n else [(self.truth.cell(*pair),) * 2]
            reached = [*bands[0], *self._by_other_routes(pair)]
            self._computed[pair] = [(min(reached), max(reached)), *bands[1:]]
        return self._computed[pair]

    def held(self, pair: Pair) -> list[Band]:
        """What the learner can take this cell to be when they use it."""
        pair = ordered(pair)
        true = self.truth.cell(*pair)
        if self.entries.holds(pair):
            bands = [(true, true)]
        elif not self._is_small(pair):
            bands = [(true, true), (self.own.cell(*pair),) * 2]
        else:
            bands = self.computed(pair)
        right, *carried = map(self._rounding, bands)
        reached = [*right, *self.entries.accepted.get(pair, ())]
        slips = [self._rounding((value, value)) for value in self.entries.slipped.get(pair, ())]
        return [(min(reached), max(reached)), *carried, *slips]

    def answers(self, pair: Pair, *, is_height: bool) -> list[Band]:
        """What may be given for a cell or its height: read off, worked out afresh, or averaged from the first sheet."""
        right, *carried = self.held(pair) if is_height else self.computed(pair)
        reached = list(right)
        if self._is_small(pair):
            reached += self.computed(pair)[0]
            if self.problem.linkage.measures == "mean" and max(pair) >= self.truth.n:
                one, other = (definitions.group_of(self.tree(), cluster, self.problem.linkage) for cluster in pair)
                ends = [[self.held((i, j))[0] for j in other.members.tolist()] for i in one.members.tolist()]
                reached += np.einsum("i,j,ijk", one.weights, other.weights, ends).tolist()
        return [(min(reached), max(reached)), *carried]

    def with_rounded_coefficients(self, pair: Pair) -> Iterator[Band]:
        """What 0.67 and 0.33, or 0.667 and 0.333, give in place of ⅔ and ⅓."""
        linkage = self.problem.linkage
        if max(pair) < self.truth.n or linkage.measures in ("nearest", "farthest"):
            return
        cells, sizes = self.truth.parts(pair)
        power, exact = 1 + linkage.squares, list(map(float, linkage.coefficients(*sizes)))
        corners = list(product(*(set(self.held(cell)[0]) for cell in cells[: 3 if linkage.uses_z else 2])))
        for places in (2, 3):
            if (short := [rounded(coefficient, places) for coefficient in exact]) != exact:
                reached = [max(0.0, sum(c * d**power for c, d in zip(short, ds, strict=False))) for ds in corners]
                yield min(reached) ** (1 / power), max(reached) ** (1 / power)

    def _is_small(self, pair: Pair) -> bool:
        return self.truth.sizes[pair[0]] * self.truth.sizes[pair[1]] <= _MOST_CROSS_PAIRS

    def _updates(self, pair: Pair) -> list[Band]:
        (x, y, z), sizes = self.truth.parts(pair)
        rule = self.truth.rule
        # Every rule rises with x and y and falls with z, so the ends of the bands give the ends of the result.
        bands = [
            (updated(rule, (xs[0], ys[0], zs[1]), sizes), updated(rule, (xs[1], ys[1], zs[0]), sizes))
            for xs, ys, zs in product(
                self.held(x), self.held(y), self.held(z) if self.problem.linkage.uses_z else [(0.0, 0.0)]
            )
        ]
        return [bands[0], *[band for band in dict.fromkeys(bands[1:]) if band != bands[0]][-_MOST_BANDS:]]

    def _rounding(self, band: Band) -> Band:
        reached = list(band)
        for scale, distance in product(self.scales(), set(band)):
            written = scale.cell(distance)
            places = self.numbers.places_beside(written, self.problem.scale.cell(distance))
            forms = {truncated(written, places), *(rounded(written, places + more) for more in range(5))}
            reached += map(scale.distance, forms)
        if self.truth.rule.squares:
            reached += [root for distance in band for root in self._via_rounded_square(distance)]
        return min(reached), max(reached)

    def _via_rounded_square(self, distance: float) -> Iterator[float]:
        for scale in (HEIGHT_SCALES["squared"], HEIGHT_SCALES["sse"])[: 1 + self.problem.linkage.counts_sse]:
            if scale.cell(distance) >= _TWO_FIGURES:
                yield scale.distance(self.numbers.round(scale.cell(distance)))

    def _by_other_routes(self, pair: Pair) -> Iterator[float]:
        """From rounded coordinates, centres, lengths or squares, as one does when working from the definition."""
        problem, round_all = self.problem, np.vectorize(self.numbers.round, otypes=[float])
        points, linkage, metric = problem.points, problem.linkage, problem.settings.metric
        is_first = pair[1] < problem.n
        if metric == "euclidean" and (linkage.squares or (is_first and points is not None)):
            yield from self._via_rounded_square(self.truth.cell(*pair))
        if points is None or points.shape[1] > 50:
            return
        if is_first:
            exact = points[list(pair)]
            for numbers in {problem.coordinates, self.numbers}:
                shown = np.array([[numbers.round(value) for value in point] for point in exact.tolist()])
                if metric in ("cosine", "correlation"):
                    p, q = shown - shown.mean(axis=1, keepdims=True) if metric == "correlation" else shown
                    lengths = np.linalg.norm([p, q], axis=1)
                    divisors = lengths.prod(), round_all(lengths).prod(), self.numbers.round(lengths.prod())
                    yield from (max(0.0, 1 - float(p @ q / divisor)) for divisor in divisors if divisor)
                elif (shown != exact).any():
                    yield float(METRICS[metric].sheet(shown)[0, 1])
        elif linkage.measures == "centres":
            one, other = (definitions.group_of(self.tree(), cluster, linkage) for cluster in pair)
            stretch = sqrt(2 * definitions.ward_factor(one, other)) if linkage.counts_sse else 1.0
            centres = np.array([one.centre(points), other.centre(points)])
            for p, q in (centres, round_all(centres)):
                gap = float(np.linalg.norm(p - q))
                yield from (gap * stretch, self.numbers.round(gap) * stretch)
