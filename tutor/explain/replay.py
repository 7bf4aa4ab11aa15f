"""A place in a clustering, with no terminal in it: find, merge and update for each merge."""

from dataclasses import dataclass, replace

import numpy as np

from tutor.clustering import definitions
from tutor.clustering.arrays import Pair, ties
from tutor.clustering.candidates import Candidates
from tutor.explain import narration, panels
from tutor.explain.figures import Figure, Line, Scene, SheetFigure, Span, Step, Working, remark
from tutor.explain.geometry import drawn_on
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.setting_names import without_advice
from tutor.explain.working import Worker
from tutor.refusal import Refusal

BEATS = ("find", "merge", "update")
_ALSO_SHOWN = 8


def beat_status(noun: str, step: int, steps: int, beats: tuple[str, ...], beat: str) -> Line:
    status = [Span(f"{noun} {step + 1:,} of {steps:,}  ", "strong")]
    for name in beats:
        status += [Span(name.upper(), "accent") if name == beat else Span(name, "dim"), Span(" › ", "dim")]
    return status[:-1]


@dataclass(frozen=True, eq=False)
class Replay:
    problem: Problem
    position: int = 0
    """0 is the untouched sheet; then three for each merge."""
    cursor: Pair | None = None
    rival: str = ""
    """Another linkage, whose way of measuring the cell is drawn on the points."""

    @property
    def step(self) -> int:
        return max(0, self.position - 1) // 3

    @property
    def beat(self) -> str:
        return BEATS[(self.position - 1) % 3] if self.position else "start"

    @property
    def merges_made(self) -> int:
        return (self.position + 1) // 3

    @property
    def last(self) -> int:
        return 3 * (self.problem.n - 1)

    def at(self, position: int) -> Replay:
        return Replay(self.problem, min(max(0, position), self.last))

    def at_step(self, step: int) -> Replay:
        return self.at(3 * step + 1)

    def strode(self, steps: int) -> Replay:
        return self.at(self.position + 3 * steps)

    @property
    def pair(self) -> Pair:
        return self.problem.tree.merges[self.step].pair

    @property
    def at_tie(self) -> bool:
        return bool(self.position) and self.problem.tree.merges[self.step].tied

    @property
    def clusters(self) -> list[int]:
        clusters: list[int] = self.problem.tree.clusters_after(self.step).tolist()
        return clusters

    @property
    def new_cells(self) -> list[Pair]:
        if self.beat != "update":
            return []
        merged, pair = self.problem.n + self.step, self.pair
        return [(merged, other) for other in self.clusters if other not in pair]

    def selecting(self, cell: Pair | None) -> Replay:
        return replace(self, cursor=cell if cell and cell[0] != cell[1] else None)

    def next_rival(self) -> Replay:
        """Each linkage in turn, and round to the replay's own."""
        if not (self.problem.plane or self.problem.map is not None):
            raise Refusal("No flat map fits this matrix, so there are no points to draw on.")
        names = [linkage.name for linkage in self.problem.linkages if linkage.measures]
        now = self.rival or self.problem.linkage.name
        replay = self if self.measured else self.walked(0)
        return replace(replay, rival=names[(names.index(now) + 1) % len(names) if now in names else 0])

    def walked(self, by: int) -> Replay:
        """Select the next cell: along the new row while there is one, else through the triangle in reading order."""
        if new := self.new_cells:
            return self.selecting(new[((new.index(self.cursor) if self.cursor in new else 0) + by) % len(new)])
        clusters = self.clusters
        if self.cursor is None or not set(self.cursor) <= set(clusters):
            return self.selecting((self.pair if self.position else (clusters[0], clusters[1]))[::-1])
        column, row = sorted(map(clusters.index, self.cursor))
        column += by
        if not 0 <= column < row:
            row = (row - 1 + by) % (len(clusters) - 1) + 1
            column = 0 if by > 0 else row - 1
        return self.selecting((clusters[row], clusters[column]))

    def nudged(self, down: int, across: int) -> Replay:
        """Move the selection over the grid, stepping across the diagonal."""
        columns = self.clusters
        rows = columns + [cell[0] for cell in self.new_cells[:1]]
        start = self.cursor or (self.new_cells or [self.pair[::-1]])[0]
        if start[0] not in rows or start[1] not in columns:
            return self.walked(0)
        row, column = rows.index(start[0]) + down, columns.index(start[1]) + across
        while 0 <= row < len(rows) and 0 <= column < len(columns):
            if row != column and not (row == len(columns) and columns[column] in self.pair):
                return self.selecting((rows[row], columns[column]))
            row, column = row + down, column + across
        return self.selecting(start)

    @property
    def choosing_step(self) -> int:
        """The merge that a what-if would replace: once the sheet has been updated, the next one."""
        return self.position // 3

    def merging(self, pair: Pair) -> Replay:
        """Make this merge here instead, and let the linkage go on from it."""
        step, tree = self.choosing_step, self.problem.tree
        if step == self.problem.n - 1 or not set(pair) <= set(tree.clusters_after(step).tolist()):
            raise Refusal("Choose two clusters that are both on the sheet.")
        return Replay(self.problem.starting_with([*self.problem.history.path[:step], pair])).at_step(step)

    def other_tie(self) -> Replay:
        pairs = self.problem.history.tied_pairs(self.step)
        if len(pairs) < 2:
            later = [str(i + 1) for i, merge in enumerate(self.problem.tree.merges) if merge.tied][:6]
            raise Refusal(f"No tie here. Ties are at merge {', '.join(later)}." if later else "This tree has no ties.")
        taken = pairs.index(self.pair) if self.pair in pairs else -1
        return self.at_step(self.step).merging(pairs[(taken + 1) % len(pairs)])

    def scene(self, candidates: Candidates | None = None) -> Scene:
        problem, step, beat = self.problem, self.step, self.beat
        worker = panels.true_worker(problem, step)
        names, numbers = worker.names, worker.numbers
        tree = panels.tree_figure(problem, names, self.merges_made, numbers)
        acting = self.cursor or (self.pair if beat in ("find", "merge") else ())
        lit = np.concatenate([names.tree.members(cluster) for cluster in acting]) if acting else ()
        places = panels.places_figures(problem, tree.grouping, lit)
        measurer = problem.but(linkage=self.rival, heights=None) if self.rival else problem
        if self.rival:
            places = [replace(figure, title=f"{measurer.linkage.title.capitalize()} linkage") for figure in places]
        top = [
            self.sheet(worker),
            replace(panels.with_lengths(tree), newest=step if beat in ("merge", "update") else None),
            *drawn_on(places, measurer, names, self.merges_made, self.measured),
        ]
        linkages: Figure = Working("Linkages", [remark("Asking every linkage…", "dim")], 38)
        if candidates:
            linkages = panels.candidates_table(problem, candidates, step, numbers)
        bottom = [self.working(worker), linkages, panels.merges_table(problem, names, self.merges_made, numbers)]
        is_about_places = self.rival or (problem.plane and (problem.n > PENCIL or beat == "find" or self.cursor))
        status = beat_status("merge", step, problem.n - 1, BEATS, beat) if self.position else [Span("start", "accent")]
        return Scene(
            problem.data.name,
            problem.in_use(numbers),
            (top, bottom),
            self._rivals_view(measurer) if self.rival else self.sentence(worker),
            status,
            focus=2 if is_about_places else None,
        )

    def summary(self) -> Scene:
        """A whole merge at once: the sheet, its working and the pictures, with what was found and merged."""
        scene, worker = self.scene(), panels.true_worker(self.problem, self.step)
        (sheet, *pictures), (working, *_) = scene.rows
        sentence = f"{narration.finding(worker, self.step)} {narration.merging(worker, self.step)}"
        return replace(scene, rows=[[sheet, working, *pictures]], sentence=sentence)

    def _rivals_view(self, rival: Problem) -> str:
        pair, linkage = self.measured or self.pair, rival.linkage
        one, other = (definitions.group_of(self.problem.tree, cluster, linkage) for cluster in pair)
        cell = rival.scale.cell(definitions.by_definition(linkage, rival.first, one, other, rival.points))
        between = f"{self.problem.names.both(pair)} at {rival.asked.text(cell)}"
        return f"{linkage.title.capitalize()} linkage would put {between}: {linkage.definition}."

    @property
    def measured(self) -> Pair | None:
        """The cell whose geometry is drawn on the points."""
        return self.cursor or next(iter(self.new_cells), self.pair if self.beat in ("find", "merge") else None)

    def sentence(self, worker: Worker) -> str:
        if not self.position:
            return narration.opening(self.problem)
        say = {"find": narration.finding, "merge": narration.merging, "update": narration.updating}[self.beat]
        return say(worker, self.step)

    def sheet(self, worker: Worker) -> SheetFigure:
        sheet = replace(panels.sheet_figure(worker, self.step), cursor=self.cursor)
        operands = worker.operands(self.cursor) if self.cursor else ()
        if not self.position:
            return sheet
        least = self.problem.history.smallest[self.step].distance
        if self.beat != "update":
            return replace(
                sheet,
                is_smallest=lambda one, other: ties(worker.distance(one, other), least),
                leaving=self.pair if self.beat == "merge" or not self.problem.history.is_closest(self.step) else (),
                lit=operands,
                follow=self.pair[::-1],
            )
        new = self.new_cells
        return replace(
            sheet,
            leaving=self.pair,
            arriving=self.problem.n + self.step if new else None,
            lit=operands if self.cursor or not new else worker.operands(new[0]),
            cursor=self.cursor or (new[0] if new else None),
        )

    def working(self, worker: Worker) -> Working:
        problem, names, new = self.problem, worker.names, self.new_cells
        cell = self.cursor or (new[0] if new else self.pair)
        if not self.position and not self.cursor:
            method = f"Under {problem.linkage.title} linkage, two clusters' distance is {problem.linkage.definition}."
            start = remark(f"Press → to find the {narration.closest_word(problem)} cell.", "accent")
            return Working(
                "Before you start",
                [
                    *(remark(words) for words in map(without_advice, problem.notes) if words),
                    remark(method),
                    Step("", []),
                    start,
                ],
            )
        steps = worker.origin(cell)
        if cell in new:
            title = f"Row merge: {worker.name(cell)}, cell {new.index(cell) + 1:,} of {len(new):,}"
            steps += worker.spread(cell[0])
            others = [other for other in new[: _ALSO_SHOWN + 1] if other != cell][:_ALSO_SHOWN]
            if others:
                steps.append(Step("", []))
            steps += [worker.plain_rule(other)._replace(label=f"to {names.name(other[1])}") for other in others]
        elif self.cursor or self.beat == "find":
            title = f"Where {worker.name(cell)} came from"
        else:
            title, steps = f"Merge {self.step + 1:,}", merge_steps(worker, self.step)
        return Working(title, steps + [remark(text, "dim") for cluster in cell if (text := names.roll_call(cluster))])


def merge_steps(worker: Worker, step: int) -> list[Step]:
    problem, names = worker.problem, worker.names
    merged, pair = problem.n + step, names.tree.merges[step].pair
    joins = [names.span(pair[0]), Span(" and "), names.span(pair[1]), Span(" become "), names.span(merged)]
    height = Step("height", [Span(worker.name(pair))], worker.height(pair))
    one, other, distance, size = names.tree.z[step].tolist()
    row = f"[{one:.0f}, {other:.0f}, {worker.numbers.text(distance)}, {size:.0f}]: two ids, the distance, the new size"
    return [
        Step("merge", joins),
        height if problem.scale.branch == 1 else worker.halving(pair),
        *worker.spread(merged),
        Step(f"SciPy's Z[{step}]", [Span(row)]),
    ]
