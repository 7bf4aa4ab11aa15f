"""The values that arithmetic can reach for a cell, from the true numbers or from the learner's own.

Everything here is a band of plain distances. The first band of a list is right work; any others follow correctly
from an earlier slip, and the last follows from all of them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import cast

from tutor.clustering.arrays import Pair
from tutor.clustering.heights import HEIGHT_SCALES, HeightScale
from tutor.clustering.history import History
from tutor.clustering.linkages import Rule
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.problem import Problem
from tutor.marking import routes
from tutor.marking.paper import ordered
from tutor.marking.precision import Habit, Precision

Band = tuple[float, float]

MOST_BY_HAND = 60
"""Cells that a paper does not show are followed back to the first sheet only among so many points."""
_MOST_BANDS = 8


@dataclass(frozen=True)
class Conditions:
    """What the learner had before them."""

    given: tuple[Pair, ...] = ()
    """Merges that were made for them."""
    sheet_in_view: bool = False
    """Otherwise, the cells that they did not write down were worked out unseen, perhaps by a mistaken rule."""
    fixed_scale: bool = False
    heights: str | None = None
    """The one scale that heights may be on, whatever the cells are on."""
    introductory: bool = False
    """Whether they may have met only single, complete and average linkage."""


def hull(values: Iterable[float]) -> Band:
    values = list(values)
    return min(values), max(values)


def updated(rule: Rule, x: Band, y: Band, z: Band, sizes: Sequence[int]) -> Band:
    """Every rule rises with x and y, so the ends of the bands give the ends of the result."""
    return hull(rule.cell(x[end], y[end], apart, *sizes) for end in (0, 1) for apart in set(z))


class Reach:
    def __init__(
        self,
        problem: Problem,
        history: History,
        conditions: Conditions,
        precision: Precision,
        scales: Iterable[HeightScale],
        own: Callable[[], History],
    ) -> None:
        """`own` goes on from the cells as they are written, as the sheet in an exam does."""
        self.problem, self.history, self.conditions, self.precision = problem, history, conditions, precision
        self.by_hand = problem.n <= MOST_BY_HAND
        self._scales, self._own = set(scales), own
        # A rule on squares can be worked in rounded squares, whatever is written down.
        self._squares = [HEIGHT_SCALES[name] for name in problem.linkage.other_scales if HEIGHT_SCALES[name].power == 2]
        self._accepted: dict[Pair, list[float]] = {}
        self._slipped: dict[Pair, list[float]] = {}
        self._computed: dict[Pair, list[Band]] = {}
        self._held: dict[Pair, list[Band]] = {}
        self._rounded: dict[tuple[float, str, bool], list[float]] = {}
        self._remembered: dict[object, object] = {}
        self._cells_slipped = False

    @cached_property
    def names(self) -> ClusterNames:
        return ClusterNames(self.problem.labels, self.history.tree)

    @cached_property
    def own(self) -> History:
        return self._own()

    @property
    def has_slips(self) -> bool:
        return bool(self._slipped)

    def enter(self, pair: Pair, distance: float, *, right: bool, is_cell: bool) -> None:
        (self._accepted if right else self._slipped).setdefault(pair, []).append(distance)
        self._held.pop(pair, None)
        self._cells_slipped |= is_cell and not right

    def is_written(self, pair: Pair) -> bool:
        return (pair := ordered(pair)) in self._accepted or pair in self._slipped

    def is_seen(self, pair: Pair) -> bool:
        return self.conditions.sheet_in_view or self.is_written(pair)

    def as_written(self, pair: Pair) -> float:
        """One number for a cell: the learner's own, or else what their earlier ones make of it."""
        entries = self._slipped.get(pair := ordered(pair)) or self._accepted.get(pair)
        return entries[-1] if entries else (self.own if self._cells_slipped else self.history).cell(*pair)

    def computed(self, pair: Pair) -> list[Band]:
        """What working this cell out can give, before the result is itself rounded."""
        if (pair := ordered(pair)) not in self._computed:
            true = self.history.cell(*pair)
            if pair[1] < self.problem.n:
                self._computed[pair] = [(true, true)]
            else:
                right, *carried = self._updates(pair)
                self._computed[pair] = [hull([true, *right, *self._from_members(pair)]), *carried]
        return self._computed[pair]

    def _updates(self, pair: Pair) -> list[Band]:
        (x, y, z), sizes = self.history.parts(pair)
        linkage = self.problem.linkage
        operands = product(self.held(x), self.held(y), self.held(z) if linkage.uses_z else [(0.0, 0.0)])
        right, *carried = (updated(linkage.rule, *bands, sizes) for bands in operands)
        return [right, *carried[-_MOST_BANDS:]]

    def _from_members(self, pair: Pair) -> list[float]:
        """A mean may be taken afresh from the learner's first sheet."""
        if self.problem.linkage.measures != "mean" or not self.by_hand:
            return []
        shares = routes.cross_shares(self.problem, self.history.tree, pair)
        return [sum(share * self.held(cell)[0][end] for cell, share in shares) for end in (0, 1)]

    def held(self, pair: Pair) -> list[Band]:
        """What the learner can take this cell to be when they go on from it."""
        if (pair := ordered(pair)) not in self._held:
            self._held[pair] = self._held_written(pair) if self.is_written(pair) else self._held_unseen(pair)
        return self._held[pair]

    def _held_written(self, pair: Pair) -> list[Band]:
        right = self.computed(pair)[0] if self.by_hand else (self.history.cell(*pair),) * 2
        slips = [(slip, slip) for slip in self._slipped.get(pair, ())]
        return [
            self._rounded_on(band, (), self._squares)
            for band in (hull([*right, *self._accepted.get(pair, ())]), *slips)
        ]

    def _held_unseen(self, pair: Pair) -> list[Band]:
        if not self.by_hand:
            histories = [self.history, self.own] if self._cells_slipped else [self.history]
            return [self.rounded((history.cell(*pair),) * 2) for history in histories]
        right, *carried = self.computed(pair)
        return [self.rounded(hull([*right, *self._by_other_routes(pair)])), *map(self.rounded, carried)]

    def answers(self, pair: Pair, scale: HeightScale) -> tuple[Iterator[Band], Iterator[Band]]:
        """What may be written for a cell or its height, on a scale: as right work, and as carried from a slip."""

        def right() -> Iterator[Band]:
            yield self.computed(pair)[0]
            yield from ((entry, entry) for entry in self._accepted.get(pair, ()))
            yield from ((value, value) for value in self._by_other_routes(pair, routes.ANY_HABIT))
            yield from self._by_short_coefficients(pair)

        carried = [*self.computed(pair)[1:], *((slip, slip) for slip in self._slipped.get(pair, ()))]
        return self._converted(right(), scale), self._converted(carried, scale)

    def _converted(self, bands: Iterable[Band], scale: HeightScale) -> Iterator[Band]:
        """Each, then what it gives if it is rounded on the screen or on another scale before it is put on this one."""
        ends, shown = set[float](), self.problem.scale
        for band in bands:
            ends.update(band)
            yield band
        values = {shown.distance(self.problem.asked.round(shown.cell(end))) for end in ends}
        for scales, is_written in ((self._scales, True), (self._squares, False)):
            values.update(
                *(self._roundings(end, other, is_written) for end in ends for other in scales if other != scale)
            )
        yield from ((value, value) for value in values)

    def rounded(self, band: Band) -> Band:
        return self._rounded_on(band, self._scales, self._squares)

    def _rounded_on(self, band: Band, written: Iterable[HeightScale], unwritten: Iterable[HeightScale]) -> Band:
        low, high = band
        for scales, is_written in ((written, True), (unwritten, False)):
            for scale in scales:
                low = min(low, self._roundings(band[0], scale, is_written)[0])
                high = max(high, self._roundings(band[1], scale, is_written)[-1])
        return low, high

    def _roundings(self, distance: float, scale: HeightScale, is_written: bool) -> list[float]:
        """In rising order. On a scale that the paper does not show, nobody rounds to less than two figures."""
        if (key := (distance, scale.name, is_written)) not in self._rounded:
            cell = scale.cell(distance)
            places = [place for place in self.precision.places(cell) if is_written or cell * 10.0**place >= 10]
            self._rounded[key] = sorted({distance, *map(scale.distance, set(self.precision.roundings(cell, places)))})
        return self._rounded[key]

    def _by_other_routes(self, pair: Pair, habits: Iterable[Habit] = ()) -> list[float]:
        if pair[1] < self.problem.n:
            return list(routes.measured(self.problem, pair, self.precision))
        if not self.by_hand:
            return []
        return list(routes.by_centres(self.problem, self.history.tree, pair, {*habits, *self.precision.possible}))

    def _by_short_coefficients(self, pair: Pair) -> list[Band]:
        if pair[1] < self.problem.n:
            return []
        cells, sizes = self.history.parts(pair)
        x, y, z = (self.held(cell)[0] for cell in cells)
        return [updated(rule, x, y, z, sizes) for rule in routes.short_rules(self.problem.linkage, sizes)]

    def remembered[T](self, key: object, make: Callable[[], T]) -> T:
        """What a mistake works out once for the whole paper."""
        if key not in self._remembered:
            self._remembered[key] = make()
        return cast(T, self._remembered[key])


class Way:
    """What somebody gets who keeps to one mistaken rule, or one mistaken way of measuring."""

    def __init__(
        self, honest: Reach, rule: Rule, measure: Callable[[int, int], float], *, from_members: bool = False
    ) -> None:
        """`from_members` goes back to the first sheet, as a definition does, whatever later cells are in view."""
        self._honest, self._rule, self._measure, self._from_members = honest, rule, measure, from_members
        self._computed: dict[Pair, Band] = {}

    def computed(self, pair: Pair) -> Band:
        if (pair := ordered(pair)) not in self._computed:
            if pair[1] < self._honest.problem.n:
                self._computed[pair] = (self._measure(*pair),) * 2
            else:
                (x, y, z), sizes = self._honest.history.parts(pair)
                self._computed[pair] = updated(self._rule, self.held(x), self.held(y), self.held(z), sizes)
        return self._computed[pair]

    def held(self, pair: Pair) -> Band:
        honest = self._honest
        goes_back = self._from_members and max(pair) >= honest.problem.n
        if not honest.by_hand or (honest.is_seen(pair) and not goes_back):
            return honest.held(pair)[-1]
        return honest.rounded(self.computed(pair))
