"""A place in a divisive clustering: choose the widest cluster, move objects one at a time, split."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from tutor.clustering.arrays import Ints, ties
from tutor.clustering.divisive import Averages, Division, Split, averages
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.expression import Operand, total, worked
from tutor.explain.figures import COLOURS, Grouping, Line, Scene, SheetFigure, Span, Step, Table, Working, remark
from tutor.explain.numbers import Numbers, enough_decimals
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.replay import beat_status
from tutor.text import counted, listed

BEATS = ("widest", "move", "split")
MOVE_RULE = "An object moves if it is, on average, nearer to the splinter group than to those that stay."
START_RULE = "The object that is farthest, on average, from the others starts the splinter group."


def point_names(problem: Problem, points: Sequence[int] | Ints) -> str:
    return listed([problem.labels[point] for point in points], most=6)


def cluster_sheet(problem: Problem, members: Ints, moved: Sequence[int]) -> SheetFigure:
    """The first sheet, cut down to the cluster that is being split."""
    return replace(panels.first_sheet(problem), clusters=members.tolist(), leaving=tuple(moved))


def _digits_that_subtract(problem: Problem, means: Averages, started: bool) -> Numbers:
    """Enough for each gain to be the difference of its two columns, and for the leader to stand out."""
    if np.isnan(means.to_rest).any():  # a learner's blank
        return problem.asked
    leading = np.unique(means.gains)[-2:].tolist()
    numbers = enough_decimals(problem.asked, [] if ties(leading[0], leading[-1]) else [(leading[0], leading[-1])])
    columns = list(zip(means.to_rest[:PENCIL].tolist(), means.to_splinter.tolist(), strict=False)) if started else []
    for extra in range(3):
        finer = replace(numbers, extra=extra)
        if all(finer.round(finer.round(a) - finer.round(b)) == finer.round(a - b) for a, b in columns):
            return finer
    return numbers


def averages_table(problem: Problem, means: Averages, started: bool, chosen: int | None, gains: bool = True) -> Table:
    scale, text = problem.scale, _digits_that_subtract(problem, means, started).text

    def row(i: int) -> Line:
        point = int(means.staying[i])
        cells = ["?" if np.isnan(mean := float(means.to_rest[i])) else text(scale.cell(mean))]
        if started:
            gain = float(means.gains[i])
            level = ties(float(means.to_rest[i]), float(means.to_splinter[i]))
            cells.append(text(scale.cell(float(means.to_splinter[i]))))
            if gains:
                cells.append(text(0 if level else gain))
        style = "accent" if point == chosen else ""
        return [
            Span(problem.labels[point], style),
            *(Span(cell, style) for cell in cells),
            Span("◂" if style else "", style),
        ]

    header = ["", "to the rest", *(["to the splinter", "gain"][: 1 + gains] if started else []), ""]
    follow = int(means.staying.searchsorted(chosen)) if chosen is not None else 0
    title = "Mean similarity" if scale.reversed else "Mean dissimilarity"
    return Table(title, header, len(means.staying), row, MOVE_RULE if started else START_RULE, follow)


def mean_step(problem: Problem, label: str, point: int, others: Sequence[int]) -> Step:
    cells = [problem.scale.cell(cell) for cell in problem.first[point, list(others)].tolist()]
    added = total(map(Operand, cells)) if len(cells) <= 8 else Operand(sum(cells))
    return worked(label, added / len(cells), sum(cells) / len(cells), problem.asked)


def splinter_grouping(names: ClusterNames, step: int, moved: Sequence[int]) -> Grouping:
    """The clusters before a split, with the splinter group so far in a colour of its own."""
    membership, colours = names.grouping(names.tree.clusters_after(names.tree.n - 1 - step))
    if not moved:
        return Grouping(membership, colours)
    unused = [colour for colour in range(COLOURS) if colour not in colours] or [
        (colours[membership[moved[0]]] + 1) % COLOURS
    ]
    membership[list(moved)] = len(colours)
    return Grouping(membership, np.append(colours, unused[0]))


@dataclass(frozen=True, eq=False)
class SplitReplay:
    problem: Problem
    starts: Sequence[int]
    """The position at which each split begins, and one past the last."""
    position: int = 0

    @classmethod
    def of(cls, problem: Problem) -> SplitReplay:
        return cls(problem, list(accumulate((len(split.moved) + 2 for split in problem.division.splits), initial=0)))

    @property
    def step(self) -> int:
        return bisect_right(self.starts, self.position) - 1

    @property
    def last(self) -> int:
        return self.starts[-1] - 1

    def at(self, position: int) -> SplitReplay:
        return replace(self, position=min(max(0, position), self.last))

    def at_step(self, step: int) -> SplitReplay:
        return self.at(self.starts[min(max(0, step), len(self.starts) - 1)])

    def strode(self, steps: int) -> SplitReplay:
        return self.at_step(self.step + steps)

    def scene(self) -> Scene:
        problem, step = self.problem, self.step
        division: Division = problem.division
        split, moves = division.splits[step], self.position - self.starts[step]
        beat = "widest" if not moves else "move" if moves <= len(split.moved) else "split"
        before, moved = split.moved[: max(0, moves - 1)], split.moved[:moves]
        mover = moved[-1] if beat == "move" else None
        done = step + (beat == "split")
        tree = replace(
            panels.whole_tree(problem),
            shown=range(problem.n - 1 - done, problem.n - 1),
            grouping=splinter_grouping(problem.names, done, moved if beat == "move" else ()),
            newest=problem.n - 2 - step if beat == "split" else None,
        )
        sheet = replace(cluster_sheet(problem, split.members, moved), follow=None if mover is None else (mover, mover))
        top = [sheet, tree, *panels.points_figures(problem, tree.grouping, split.members if not moves else moved)]
        means = averages(problem.first, split.members, before)
        if not moves:
            top[0] = replace(sheet, is_smallest=lambda one, other: ties(problem.first[one, other], split.diameter))
        bottom: list[Table | Working] = [self._working(split, before, mover)]
        if moves and len(means.staying) > 1:
            bottom.insert(0, averages_table(problem, means, bool(before), mover))
        status = beat_status("split", step, problem.n - 1, BEATS, beat)
        return Scene(
            problem.data.name, problem.in_use(problem.asked), (top, bottom), self._sentence(split, moves), status
        )

    def _working(self, split: Split, before: Sequence[int], mover: int | None) -> Working:
        problem = self.problem
        rest = [point for point in split.members.tolist() if point not in {*before, mover}] if mover is not None else []
        if mover is not None:
            steps = [mean_step(problem, "to the rest", mover, rest)]
            steps += [mean_step(problem, "to the splinter", mover, before)] if before else []
            return Working(f"Why {problem.labels[mover]} moves", steps)
        height = problem.asked.text(problem.scale.height(split.diameter))
        rule = remark("A cluster's diameter is the distance between its two farthest members.", "dim")
        members = Step("cluster", [Span(point_names(problem, split.members))])
        return Working(f"Split {self.step + 1:,}", [rule, members, Step("height", [Span("its diameter")], height)])

    def _sentence(self, split: Split, moves: int) -> str:
        problem = self.problem
        height = problem.asked.text(problem.scale.height(split.diameter))
        if not moves:
            tie = " There is a tie in this split; the earliest in the file is taken." if split.tied else ""
            which = (
                f"All {counted(problem.n, 'point')} start as one cluster"
                if not self.step
                else "The widest cluster is next"
            )
            return f"{which}: {point_names(problem, split.members)}. It will split at height {height}.{tie}"
        if moves <= len(split.moved):
            mover = problem.labels[split.moved[moves - 1]]
            if moves == 1:
                return f"{mover} is farthest on average from the others, so it starts the splinter group."
            return f"{mover} gains most by moving, so it joins the splinter group."
        why = "Only one object stays" if len(split.moved) == len(split.members) - 1 else "Nobody else gains by moving"
        left, right = (point_names(problem, side) for side in split.sides)
        return f"{why}, so the cluster splits at {height} into {{{left}}} and {{{right}}}."
