"""Each mistake in a cell as a small rule that predicts the wrong number, with its words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from tutor.clustering import definitions
from tutor.clustering.arrays import Floats, Pair, ties
from tutor.clustering.heights import HeightScale
from tutor.clustering.linkages import Rule
from tutor.clustering.metrics import METRICS
from tutor.clustering.sheets import Sheets
from tutor.explain.settings import check_points
from tutor.explain.working import Worker, rule_in_words
from tutor.marking.verdicts import Slip
from tutor.refusal import Refusal

MOST_BY_HAND = 60
"""A mistake is followed through the whole history only among so many points."""

Habit = Callable[[Pair], float]
"""What someone would write in any cell, had they made one mistake throughout."""


class Guess(NamedTuple):
    slip: Slip
    habit: Habit | None = None


def updated(rule: Rule, cells: Sequence[float], sizes: Sequence[int]) -> float:
    """One cell by a rule, from and to plain distances."""
    x, y, z = (cell * cell for cell in cells) if rule.squares else cells
    value = max(0.0, float(rule.update(x, y, z, *sizes)))
    return float(value**0.5) if rule.squares else value


@dataclass(frozen=True, eq=False)
class Diagnostician:
    """Predicts wrong numbers for the cells of one piece of work."""

    worker: Worker
    """Its cells are the learner's own."""
    truth: Sheets
    scale: HeightScale

    pair: Pair
    is_height: bool
    operands_seen: bool
    """Someone who had this cell's operands before them cannot be following a mistake from further back."""

    def branch_lengths(self) -> list[Guess]:
        if not self.is_height:
            return []

        def length(side: Callable[..., float], written: Callable[[float], float], pair: Pair) -> float:
            cells = [pair, *(self._children(cluster) for cluster in pair if cluster >= self.truth.n)]
            top, *below = (written(self.scale.cell(self.worker.distance(*cell))) for cell in cells)
            return abs(top - side(below, default=0))

        what, fix = "the length of the branch above an earlier merge", "A height is measured from zero."
        habits = [
            partial(length, side, written) for side in (max, min) for written in (float, self.worker.numbers.round)
        ]
        return [Guess(Slip("branch-length", habit(self.pair), what, fix), habit) for habit in habits]

    def _children(self, cluster: int) -> Pair:
        return self.truth.merged[cluster - self.truth.n]

    def _operand_sets(self, cells: Sequence[Pair]) -> set[tuple[float, ...]]:
        """The operands as the learner may have had them: true, rounded, or their own."""
        scale, numbers = self.scale, self.worker.numbers
        exact = [tuple(source(*cell) for cell in cells) for source in (self.truth.cell, self.worker.distance)]
        return {*exact, *(tuple(scale.distance(numbers.round(scale.cell(d))) for d in values) for values in exact)}

    def _throughout(self, rule: Rule, first: Floats, written: Callable[[float], float]) -> Habit:
        @cache
        def distance(pair: Pair) -> float:
            if max(pair) < self.truth.n:
                return float(first[pair])
            cells, sizes = self.truth.parts(pair)
            return updated(rule, [distance(cell) for cell in cells], sizes)

        return lambda pair: written(distance(pair))

    def mismeasured(self, only: str) -> Iterator[Guess]:
        if max(pair := self.pair) >= self.truth.n and self.operands_seen:
            return
        problem, scale = self.worker.problem, self.scale
        points, metric, rule = problem.points, problem.settings.metric, problem.linkage.rule
        if problem.n > MOST_BY_HAND:
            if max(pair) >= problem.n or points is None:
                return
            points, first, pair = points[list(pair)], problem.first[np.ix_(pair, pair)], (0, 1)
        else:
            first = problem.first
        sheets: list[tuple[str, Floats, Callable[[float], float], str, str]] = []
        if scale.reversed:
            what = "what you get by treating the similarities as distances"
            sheets.append(("similarity-reversed", 1 - first, float, what, "With similarities, larger means closer."))
        if points is not None:
            if metric == "euclidean" and scale.power == 1 and not rule.squares:
                what = "a squared distance" if max(pair) < problem.n else "what squared distances give"
                sheets.append(
                    ("forgot-root", first**2, scale.cell, what, "Euclidean distance ends with a square root.")
                )
            for other in self._other_metrics(points):
                fix = f"This sheet is {metric}. {METRICS[metric].rule}"
                sheets.append(
                    ("wrong-metric", METRICS[other].sheet(points), scale.cell, f"what the {other} metric gives", fix)
                )
        for mistake, sheet, written, what, fix in (entry for entry in sheets if entry[0] == only):
            habit = self._throughout(rule, sheet, written)
            yield Guess(Slip(mistake, habit(pair), what, fix), habit if problem.n <= MOST_BY_HAND else None)

    def _other_metrics(self, points: Floats) -> Iterator[str]:
        problem = self.worker.problem
        yes_or_no = ("jaccard", "hamming") if np.isin(points, (0, 1)).all() else ()
        for name in (
            "euclidean",
            "manhattan",
            "chebyshev",
            "cosine",
            *(["correlation"] if points.shape[1] > 2 else []),
            *yes_or_no,
        ):
            try:
                check_points(problem.data, points, name)
            except Refusal:
                continue
            if name != problem.settings.metric and points.shape[1] > 1:
                yield name

    def by_rule(self, mistake: str, rule: Rule, what: str, fix: str, *, any_time: bool = False) -> Iterator[Guess]:
        """A rule that can be followed `any_time` has a definition of its own, whatever the sheet shows."""
        if max(self.pair) < self.truth.n:
            return
        cells, sizes = self.truth.parts(self.pair)
        operand_sets = {found: updated(self.truth.rule, found, sizes) for found in self._operand_sets(cells)}
        # Where the rule makes no difference to these operands, following it is no mistake.
        distances = {updated(rule, operands, sizes): right for operands, right in operand_sets.items()}
        values = {self.scale.cell(distance) for distance, right in distances.items() if not ties(distance, right)}
        first = self.worker.problem.first
        habit = self._throughout(rule, first, self.scale.cell) if sum(sizes) <= MOST_BY_HAND else None
        from_members = {habit(self.pair)} if habit and (any_time or not self.operands_seen) else set()
        for value in values | from_members:
            words = what if value in values or any_time else "what the same slip in an earlier row leads to"
            yield Guess(Slip(mistake, value, words, fix), habit)

    def wrong_divisors(self) -> Iterator[Guess]:
        if max(pair := self.pair) < self.truth.n:
            return
        if (
            self.worker.problem.linkage.measures != "mean"
            or self.worker.problem.linkage.halves
            or self.scale.power != 1
        ):
            return
        sizes = self.truth.sizes
        fix = f"There are {sizes[pair[0]]}·{sizes[pair[1]]} cross pairs, so divide by that."
        divisors: dict[str, Callable[[int, int], int]] = {
            "over the number of points": lambda a, k: a + k,
            "over 2": lambda a, k: 2,
            "not yet divided": lambda a, k: 1,
        }
        for words, divisor in divisors.items():

            def habit(pair: Pair, divisor: Callable[[int, int], int] = divisor) -> float:
                a, k = sizes[pair[0]], sizes[pair[1]]
                return self.scale.cell(self.truth.cell(*pair)) * (a * k / divisor(a, k) if a * k > 1 else 1)

            yield Guess(Slip("wrong-divisor", habit(pair), f"the sum of the cross pairs, {words}", fix), habit)

    def one_member(self) -> Iterator[Guess]:
        """The nearest and the farthest members are left out: those are single's and complete's values."""
        if max(pair := self.pair) < self.truth.n:
            return
        problem, names = self.worker.problem, self.worker.names
        one, other = (definitions.group_of(names.tree, cluster, problem.linkage) for cluster in pair)
        if len(one.members) * len(other.members) > 16:
            return
        cells = definitions.cross_cells(problem.first, one, other)
        fix = f"All the members count. {rule_in_words(problem)}"
        for row, column in np.argwhere((cells > cells.min()) & (cells < cells.max())).tolist():
            members = names.both((int(one.members[row]), int(other.members[column])))
            yield Guess(
                Slip("one-member", self.scale.cell(float(cells[row, column])), f"measured between {members} only", fix)
            )

    def wrong_cells(self) -> Iterator[Guess]:
        if max(pair := self.pair) < self.truth.n:
            return
        worker, rule = self.worker, self.worker.problem.linkage.rule
        (x, y, z), sizes = self.truth.parts(pair)
        columns = worker.names.tree.clusters_after(max(pair) - self.truth.n).tolist()
        as_asked = self._operand_sets((x, y, z))
        fix = f"Use {worker.name(x)} and {worker.name(y)}."
        for position, (row, _) in enumerate((x, y)):
            others = [column for column in columns if column not in z]
            at = others.index(x[1])
            for cell in [*((row, column) for column in others[max(0, at - 1) : at + 2] if column != x[1]), z]:
                cells = [cell if i == position else operand for i, operand in enumerate((x, y, z))]
                what = f"what reading {worker.name(cell)} for {worker.name((x, y)[position])} gives"
                for operands in self._operand_sets(cells) - as_asked:
                    yield Guess(Slip("wrong-cell", self.scale.cell(updated(rule, operands, sizes)), what, fix))
