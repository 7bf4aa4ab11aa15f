"""What lies before somebody who is building a tree: their merges so far, the cells asked of them, and the view."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from tutor.clustering.arrays import Ints, Pair
from tutor.clustering.history import History
from tutor.clustering.tree import Tree
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Figure, Line, Scene, SheetFigure, Span, TreeFigure
from tutor.explain.geometry import drawn_on
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.replay import BEATS, beat_status
from tutor.explain.working import Worker
from tutor.marking.paper import Paper, Route, ordered
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.cells import Marking

_EVERY_CELL = 8
_TELLING = 3
UNANSWERED = "?"


def your_tree(problem: Problem, figure: TreeFigure) -> TreeFigure:
    """Its axis holds still as merges arrive, and does not end at the last one's height."""
    top = float(problem.tree.heights.max()) if problem.n <= PENCIL else 0.0
    return replace(figure, title="Your tree", top=top)


class Desk:
    def __init__(self, problem: Problem, brief: Brief, paper: Paper) -> None:
        self.problem, self.brief, self.parts, self.paper = problem, brief, brief.parts, paper
        n = problem.n
        self.start = len(brief.given)
        self.stop = n - 1 if brief.merges is None else min(n - 1, self.start + brief.merges)
        self._most_cells = brief.most_cells or (n**2 if n <= _EVERY_CELL else _TELLING)
        # Rows filled in for the learner would answer an exam on pairs and heights, so there they work on paper.
        self._sheet_in_view = not (brief.exam and "row" not in brief.parts and n <= PENCIL)
        self.route = Route(n, brief.given)
        self.pair_ids: dict[int, str] = {}
        self._implied = self._follow_pairs()
        self.merges = self.route.merges
        self.is_waiting = len(self.merges) < self.stop
        self.history = problem.along(self.merges)
        self.names = ClusterNames(problem.labels, self.history.tree)
        self._rows: dict[int, list[Pair]] = {}

    def _follow_pairs(self) -> dict[str, str]:
        """Make the paper's merges as far as they go. Gives those that were not the learner's to choose."""
        problem, route, implied = self.problem, self.route, {}
        for step in range(self.start, self.stop):
            question = route.pair_id()
            # The last pair is no choice, so it is asked only where choosing it stands for giving its height.
            if "pair" in self.parts and (step < problem.n - 2 or "height" not in self.parts):
                self.pair_ids[step] = question
            pair = route.chosen(self.paper, problem.labels) if step in self.pair_ids else None
            if pair is None:
                if step in self.pair_ids and self.paper.get(question) != "":
                    break
                pair = problem.along(route.merges).smallest[step].pair
                implied[question] = route.pair_text(pair, problem.labels)
            route.merge(pair)
        return implied

    @cached_property
    def marking(self) -> Marking:
        written = {question: text for question, text in self.paper.items() if text}
        blanks = dict.fromkeys(map(self.route.cell_id, self.first_cells), "") if self.brief.required else {}
        conditions = self.brief.conditions(self.brief.given, sheet_in_view=self._sheet_in_view)
        return Marking(self.problem, blanks | written | self._implied, conditions)

    @cached_property
    def own(self) -> History:
        """An exam goes on from the learner's own numbers, so that the sheet does not hint at a verdict."""
        return self.marking.marks.own if self.brief.exam and any(self.paper.values()) else self.history

    @cached_property
    def worker(self) -> Worker:
        return Worker(self.problem, self.names, self.history.cell, self.problem.asked)

    def shown(self, step: int) -> Worker:
        return Worker(self.problem, self.names, self.own.cell, self.problem.numbers(step))

    def closest(self, step: int) -> Pair:
        return self.history.smallest[step].pair

    @cached_property
    def first_cells(self) -> list[Pair]:
        if self.problem.data.is_matrix or self.start or "sheet" not in self.parts:
            return []
        return [(row, column) for row in range(min(self.problem.n, PENCIL)) for column in range(row)][
            : self._most_cells
        ]

    @property
    def first_sheet_written(self) -> Paper:
        return {cell: text for cell in map(self.route.cell_id, self.first_cells) if (text := self.paper.get(cell))}

    def _others(self, step: int) -> Ints:
        clusters = self.history.tree.clusters_after(step + 1)
        return clusters.compress(clusters != self.problem.n + step)

    def row_cells(self, step: int) -> list[Pair]:
        if "row" not in self.parts:
            return []
        if step not in self._rows:
            merged, others = self.problem.n + step, self._others(step)
            if len(others) > self._most_cells:
                # The telling cells are the near ones, which decide the merges to come.
                cells = self.history.cells(np.array(merged), others)
                near = (cells <= np.partition(cells, self._most_cells)[self._most_cells]).nonzero()[0]
                others = others[np.sort(near[cells[near].argsort(kind="stable")[: self._most_cells]])]
            self._rows[step] = [(merged, other) for other in others.tolist()]
        return self._rows[step]

    def place_in_row(self, cell: Pair) -> int:
        return list(self._others(cell[0] - self.problem.n)).index(cell[1])

    def _is_blank(self, pair: Pair) -> bool:
        older, younger = ordered(pair)
        step = younger - self.problem.n
        asked = self.first_cells if step < 0 else self.row_cells(step) if step >= self.start else ()
        return (younger, older) in asked and self.route.cell_id(pair) not in self.paper

    def _sheet(self, step: int, **marks: Any) -> SheetFigure:
        worker = self.shown(step)
        if not self._sheet_in_view and step:
            return replace(self._sheet(0), title="The first sheet")

        def text(one: int, other: int) -> str:
            return UNANSWERED if self._is_blank((one, other)) else worker.text(one, other)

        return replace(panels.sheet_figure(replace(worker, names=self._so_far(step + 1)), step), text=text, **marks)

    def _so_far(self, merges: int) -> ClusterNames:
        """Only these merges are known to it, so neither the order of its leaves nor its axis gives a later one away."""
        return ClusterNames(
            self.problem.labels, Tree(self.problem.n, self.history.tree.merges[: min(merges, len(self.merges))])
        )

    def _height(self, step: int) -> float | None:
        """As the learner has it; None while that is blank."""
        pair = self.merges[step]
        if step < self.start or "height" not in self.parts:
            return self.own.cell(*pair)
        question = self.route.height_id(pair)
        if question not in self.paper:
            return None
        return (
            self.marking.marks.distance(question) if self.brief.exam and self.paper[question] else self.own.cell(*pair)
        )

    def tree(self, merges: int) -> TreeFigure:
        drawn, unknown = list(self.history.tree.merges[: self.start]), set()
        for step in range(self.start, merges):
            if (height := self._height(step)) is None:
                unknown.add(step)
                height = max((merge.height for merge in drawn), default=0.0)
            drawn.append(self.history.tree.merges[step]._replace(height=height))
        names = ClusterNames(self.problem.labels, Tree(self.problem.n, tuple(drawn)))
        figure = panels.tree_figure(self.problem, names, merges, self.problem.numbers(min(merges, self.problem.n - 2)))
        return your_tree(self.problem, replace(figure, unknown=frozenset(unknown)))

    def _scene(self, figures: list[Figure], status: Line, step: int) -> Scene:
        problem = self.problem
        return Scene(
            problem.data.name,
            problem.in_use(problem.numbers(max(0, step))),
            [figures],
            status=status,
            log=self._log(step),
        )

    def _points(self, tree: TreeFigure, cell: Pair | None, lit: Pair | tuple[()] = ()) -> list[Figure]:
        """In practice they show what the cell in hand measures, but not how long that is."""
        points, names = panels.points_figures(self.problem, tree.grouping, lit), self._so_far(len(tree.shown))
        return drawn_on(points, self.problem, names, len(tree.shown), None if self.brief.exam else cell, lengths=False)

    def _merge_scene(self, sheet: SheetFigure, beat: str, step: int) -> Scene:
        tree = self.tree(step + 1 if beat == "update" else step)
        figures = [sheet, tree, *self._points(tree, sheet.cursor), *panels.data_tables(self.problem)]
        return self._scene(figures, beat_status("merge", step, self.problem.n - 1, BEATS, beat), step)

    def cell_scene(self, step: int | None, cell: Pair) -> Scene:
        if step is not None:
            return self._merge_scene(
                self._sheet(step, cursor=cell, leaving=self.merges[step], arriving=cell[0]), "update", step
            )
        points = self._points(self.tree(0), cell, cell)
        sheet = self._sheet(0, cursor=cell, triangle=True)
        return self._scene(
            [sheet, *panels.data_tables(self.problem, cell[0]), *points], [Span("the first sheet", "accent")], -1
        )

    def pair_scene(self, step: int) -> Scene:
        clusters, near = self.history.tree.clusters_after(step).tolist(), None
        if (
            len(clusters) > _EVERY_CELL
        ):  # nobody can search a long sheet, so the view opens on a part that holds the answer
            back = self.brief.draws().below(3) + step % 2
            row, column = (max(0, clusters.index(side) - back) for side in self.own.smallest[step].pair[::-1])
            near = clusters[max(row, column + 1)], clusters[column]
        newest = self.problem.n + step - 1 if step > self.start else None
        return self._merge_scene(self._sheet(step, follow=near, newest=newest), "find", step)

    def height_scene(self, step: int) -> Scene:
        return self._merge_scene(
            self._sheet(step, follow=self.merges[step][::-1], leaving=self.merges[step]), "merge", step
        )

    def finished_scene(self) -> Scene:
        """The last row as it was filled in, or the whole tree."""
        problem, made = self.problem, len(self.merges)
        if made == self.start:
            return self._scene([self._sheet(0), *panels.data_tables(problem)], [], -1)
        if made < problem.n - 1:
            arriving = problem.n + made - 1 if "row" in self.parts else None
            return self._merge_scene(
                self._sheet(made - 1, leaving=self.merges[-1], arriving=arriving), "update", made - 1
            )
        tree = self.tree(made)
        scene = self._scene([tree, *self._points(tree, None)], [Span("the finished tree", "accent")], made - 1)
        return replace(scene, log=self._log(made))

    def other_linkage_scene(self, number: int, count: int) -> Scene:
        sheet = replace(self._sheet(0), title="The first sheet")
        status = [Span(f"other linkages, {number} of {count}", "accent")]
        return replace(self._scene([sheet, self.tree(len(self.merges))], status, 0), log=())

    def _log(self, step: int) -> list[Line]:
        """A line for each of the last merges, up to the one in hand."""
        lines = []
        for made in range(max(self.start, step - PENCIL), min(step + 1, len(self.merges))):
            worker, (one, other) = self.shown(made), self.merges[made]
            height = self._height(made)
            at = UNANSWERED if height is None else worker.numbers.text(self.problem.scale.height(height))
            row = " · ".join(
                f"{self.names.name(cell[1])} {'…' if self._is_blank(cell) else worker.text(*cell)}"
                for cell in self.row_cells(made)
            )
            mark = Span(f"▸{made + 1:>3}  ", "accent") if made == step else Span(f" {made + 1:>3}  ", "dim")
            lines.append(
                [mark, Span(f"{self.names.name(one)} with {self.names.name(other)} at {at}"), Span(f"    {row}", "dim")]
            )
        return lines
