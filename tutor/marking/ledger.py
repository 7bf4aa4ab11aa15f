"""One person's work on one problem: the truth along their path, their own numbers, and what follows from those."""

from collections import Counter, deque
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from tutor.clustering.arrays import Ints, Pair
from tutor.clustering.heights import HEIGHT_SCALES, HeightScale
from tutor.clustering.sheets import Sheets
from tutor.clustering.tree import Merge, Tree
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem
from tutor.explain.working import Worker
from tutor.marking.rounding import Entries, Rounding, ordered
from tutor.marking.slips import Habit

EntryKind = Literal["cell", "height"]
RUNNING_SSE = "running-sse"


def conventions(problem: Problem, place: EntryKind) -> list[str]:
    """The scale on show, then the others that courses use for this linkage."""
    names = [
        problem.scale.name,
        "plain",
        *problem.linkage.other_scales,
        *([RUNNING_SSE] if problem.linkage.counts_sse else []),
    ]
    names += {"similarities": ["similarity"], "squared": ["squared"]}.get(problem.data.kind, [])
    return list(dict.fromkeys("plain" if (name, place) == ("half", "cell") else name for name in names))


@dataclass(eq=False)
class Ledger:
    problem: Problem
    on_paper: bool = False
    """Nobody can be asked again."""
    sheet_in_view: bool = False
    """Otherwise, cells that were not written down were worked out unseen, perhaps by a mistaken rule."""
    verbatim: bool = False
    """Keep even right entries as they were typed, so that the sheet does not hint at a verdict."""
    open_scales: dict[EntryKind, list[str]] = field(default_factory=dict)
    """The scales that the work may still be on; the first is the one in use. Empty means any convention."""
    rough: Numbers | None = None
    """Fewer decimals than were asked for, if the whole work keeps to them."""

    def __post_init__(self) -> None:
        problem = self.problem
        self.truth, self.own = (Sheets(problem.first, problem.linkage.rule) for _ in range(2))
        self.open_scales = self.open_scales or {place: conventions(problem, place) for place in ("cell", "height")}
        self.entries = Entries()
        self.astray: set[int] = set()  # clusters that exist only because of a wrong merge
        self.habits: dict[str, deque[Habit]] = {}
        self.unexplained: Counter[float] = Counter()
        self.last_height = self.total_sse = 0.0
        self.rounding = self.rounding_at(problem.asked)
        self._heights: dict[Pair, float] = {}  # as typed: they go on the tree, and leave the sheet as it was
        self._merges: list[Merge] = []

    def rounding_at(self, numbers: Numbers) -> Rounding:
        def scales() -> set[HeightScale]:
            return {self.problem.scale, self.scale("cell")}

        return Rounding(self.problem, self.truth, self.own, self.entries, numbers, scales, lambda: self.names.tree)

    @property
    def step(self) -> int:
        return len(self.truth.merged)

    @cached_property
    def names(self) -> ClusterNames:
        """It knows the merges so far and nothing of those to come."""
        return ClusterNames(self.problem.labels, Tree(self.problem.n, tuple(self._merges)))

    @property
    def clusters(self) -> Ints:
        return self.names.tree.clusters_after(self.step)

    def worker(self, numbers: Numbers | None = None) -> Worker:
        return Worker(self.problem, self.names, self.own.cell, numbers or self.problem.asked)

    def scale(self, place: EntryKind) -> HeightScale:
        return self.scales_named(self.open_scales[place][0])[0]

    def scales_named(self, name: str) -> list[HeightScale]:
        """Total SSE starts from the merges so far: their true sum, or the learner's last height."""
        if name != RUNNING_SSE:
            return [HEIGHT_SCALES[name]]
        total = self.total_sse
        starts = [
            total,
            self.problem.asked.round(total),
            *([self.last_height] if self.open_scales["height"][0] == name else []),
        ]
        return [HeightScale(name, "total SSE", "SSE", 2, 0.5, start) for start in starts]

    def write(self, pair: Pair, place: EntryKind, distance: float, *, right: bool, filler: bool = False) -> None:
        """A filler, such as a zero typed to get on, shows on the sheet but earns nothing for what follows from it."""
        if not filler:
            (self.entries.accepted if right else self.entries.slipped).setdefault(ordered(pair), []).append(distance)
        elif any(distance in slips for slips in self.entries.slipped.values()):  # its first use looked like a slip
            self.entries.slipped = {
                cell: slips for cell, slips in self.entries.slipped.items() if distance not in slips
            }
            self.rounding = self.rounding_at(self.problem.asked)
        if place == "cell" and (self.verbatim or not right):
            self.own.write(*pair, distance)
        elif self.verbatim and not self.on_paper:
            self._heights[ordered(pair)] = distance

    def merge(self, pair: Pair, *, right: bool = True) -> None:
        if not right or self.astray & set(pair):
            self.astray.add(self.problem.n + self.step)
        self.total_sse += self.truth.cell(*pair) ** 2 / 2
        self.truth.merge(*pair)
        self.own.merge(*pair)
        self._merges.append(Merge(*self.own.merged[-1], self._heights.get(ordered(pair), self.own.cell(*pair))))
        vars(self).pop("names", None)

    def follow(self, pairs: list[Pair]) -> "Ledger":
        for pair in pairs:
            self.merge(pair)
        return self

    def under(self, linkage: str) -> "Ledger":
        """The same first sheet and the same clusters, for asking what another linkage says of them."""
        heights = self.problem.settings.heights
        other = Ledger(
            self.problem.but(linkage=linkage, heights=heights if heights in ("similarity", "plain") else None)
        )
        for written, copy in (
            (self.entries.accepted, other.entries.accepted),
            (self.entries.slipped, other.entries.slipped),
        ):
            for pair in (pair for pair in written if pair[1] < self.problem.n):
                copy[pair] = list(written[pair])
                if self.own.cell(*pair) != self.truth.cell(*pair):
                    other.own.write(*pair, self.own.cell(*pair))
        return other.follow(self.truth.merged)
