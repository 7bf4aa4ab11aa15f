"""One place on a paper, as a mistake sees it, and the numbers that a mistake predicts there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from tutor.clustering.arrays import Pair
from tutor.clustering.heights import HeightScale
from tutor.clustering.linkages import Rule
from tutor.explain.problem import Problem
from tutor.explain.working import Worker
from tutor.marking.reach import Band, Reach, Way, hull
from tutor.marking.scales import worked_on


class Words(NamedTuple):
    what: str
    """Completes '16 is …'."""
    fix: str


class Guess(NamedTuple):
    """A wrong number that a mistake predicts, as it would be written."""

    band: Band
    words: Callable[[], Words]
    way: Way | None = None
    """What the same mistake gives in every other cell, and so which pair it leads to."""
    is_habit: bool = False
    """Whether it would be made in every height alike, and so is charged once where only heights are written."""


@dataclass(frozen=True, eq=False)
class Spot:
    reach: Reach
    pair: Pair
    step: int
    scale: HeightScale
    """As this place is written: a cell's is never halved."""
    is_height: bool
    is_seen: bool
    """Whether the learner had this very cell before them."""

    @property
    def problem(self) -> Problem:
        return self.reach.problem

    @property
    def is_first(self) -> bool:
        """Whether it is a cell of the first sheet."""
        return max(self.pair) < self.problem.n

    @cached_property
    def parts(self) -> tuple[list[Pair], list[int]]:
        return self.reach.history.parts(self.pair)

    @property
    def operands_seen(self) -> bool:
        return not self.is_first and all(map(self.reach.is_seen, self.parts[0][:2]))

    @cached_property
    def worker(self) -> Worker:
        """Its cells are as the learner has them."""
        return Worker(self.problem, self.reach.names, lambda *cell: self.reach.as_written(cell), self.problem.asked)

    def cell_text(self, pair: Pair) -> str:
        """Another cell as the learner has it, on the scale that they work on."""
        return self.problem.asked.text(worked_on(self.scale.name).cell(self.reach.as_written(pair)))

    def written(self, band: Band) -> Band:
        return hull(map(self.scale.height, band))

    @property
    def true(self) -> float:
        return self.scale.height(self.reach.history.cell(*self.pair))

    @property
    def own(self) -> Band:
        """What the learner's earlier numbers lead to, as it would be written."""
        return self.written(self.reach.computed(self.pair)[-1])

    def by_rule(
        self, key: object, rule: Rule, words: Callable[[], Words], *, has_definition: bool = False
    ) -> Iterator[Guess]:
        """A rule that has a definition of its own can also be followed from the first sheet, whatever is in view."""
        if self.is_first:
            return
        reach = self.reach
        yield self._by(reach.remembered(key, lambda: Way(reach, rule, reach.history.cell)), words)
        if has_definition and reach.by_hand and self.operands_seen:
            yield self._by(
                reach.remembered((key, "members"), lambda: Way(reach, rule, reach.history.cell, from_members=True)),
                words,
            )

    def by_measure(
        self, key: object, measure: Callable[[int, int], float], words: Callable[[], Words]
    ) -> Iterator[Guess]:
        """Another first sheet shows in its own cells, and in later ones only if their operands are not in view."""
        reach = self.reach
        if self.is_first or (reach.by_hand and not self.operands_seen):
            yield self._by(reach.remembered(key, lambda: Way(reach, self.problem.linkage.rule, measure)), words)

    def _by(self, way: Way, words: Callable[[], Words]) -> Guess:
        return Guess(self.written(way.computed(self.pair)), words, way, self.is_height and not self.is_seen)

    @cached_property
    def rivals(self) -> list[Pair]:
        """Every pair on the sheet at this step. For work by hand only."""
        return list(combinations(self.reach.history.tree.clusters_after(self.step).tolist(), 2))
