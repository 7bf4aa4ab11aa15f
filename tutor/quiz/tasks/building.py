"""The learner runs the algorithm: the first sheet, then each merge's pair, height and new row."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from tutor.clustering.arrays import Pair
from tutor.explain import panels
from tutor.explain.figures import Figure, Scene, SheetFigure
from tutor.explain.narration import closest_word
from tutor.explain.numbers import Numbers
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.replay import BEATS, beat_status
from tutor.marking.marker import Marker
from tutor.marking.pair_choice import judge_pair
from tutor.marking.typed_names import named_pair
from tutor.quiz.questions import Hint, Question, Script
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.cells import cell_question, open_ledger

_EVERY_CELL = 8
_TELLING = 3
_COMMON = ("single", "complete", "average")


def build(problem: Problem, brief: Brief) -> Script:
    yield from _Building(problem, brief).run()


class _Building:
    def __init__(self, problem: Problem, brief: Brief) -> None:
        self.problem, self.brief = problem, brief
        self.ledger = open_ledger(problem, brief).follow(brief.given)
        # Rows filled in for the learner would answer an exam on pairs and heights, so there they work on paper.
        self.ledger.sheet_in_view = not (brief.exam and "row" not in brief.parts and problem.n <= PENCIL)
        self.most_cells = brief.most_cells or (problem.n**2 if problem.n <= _EVERY_CELL else _TELLING)

    @property
    def numbers(self) -> Numbers:
        return self.problem.numbers(self.ledger.step)

    def run(self) -> Script:
        ledger, brief, n = self.ledger, self.brief, self.problem.n
        if self.problem.points is not None and not ledger.step:
            yield from self._first_sheet()
        stop = n - 1 if brief.merges is None else min(n - 1, ledger.step + brief.merges)
        while ledger.step < stop:
            pair, right = next(ledger.own.smallest()), True
            if "pair" in brief.parts and ledger.step < n - 2:
                pair, right = yield from self._pair()
            if "height" in brief.parts:
                yield from self._height(pair)
            if "linkages" in brief.parts and max(pair) >= n and n <= PENCIL:
                yield from self._other_linkage(pair)
            ledger.merge(pair, right=right)
            yield from self._row()

    def _scene(self, sheet: SheetFigure, beat: str, step: int, *, data_row: int | None = None) -> Scene:
        """Only the merges so far are known here, so nothing in the tree or in Z can give a later one away."""
        problem, names, made = self.problem, self.ledger.names, self.ledger.step
        tree = panels.tree_figure(problem, names, made, self.numbers)
        points = panels.points_figures(problem, tree.grouping)
        data, merges = (
            panels.data_tables(problem, data_row or 0),
            panels.merges_table(problem, names, made, self.numbers),
        )
        rows: Sequence[Sequence[Figure]] = ([sheet, tree, *points, merges, *data],)
        if data_row is not None:
            rows = ([sheet, *data, *points],)
        status = beat_status("merge", step, problem.n - 1, BEATS, beat) if beat else ()
        return Scene(problem.data.name, problem.in_use(self.numbers), rows, status=status)

    def _sheet(self, step: int, unseen: Sequence[Pair] = (), **marks: Any) -> SheetFigure:
        """The first of the unseen cells is the one being asked."""
        worker = self.ledger.worker(self.numbers)
        if not self.ledger.sheet_in_view and step:
            return replace(panels.sheet_figure(worker, 0), title="The first sheet")
        hidden = {cell: "?" if pair == unseen[0] else "" for pair in unseen for cell in (pair, pair[::-1])}

        def text(one: int, other: int) -> str:
            return hidden[one, other] if (one, other) in hidden else worker.text(one, other)

        return replace(panels.sheet_figure(worker, step), text=text, cursor=unseen[0] if unseen else None, **marks)

    def _cells(self, part: str, skill: str, cells: list[Pair], scene: Callable[[list[Pair]], Scene]) -> Script:
        for index, cell in enumerate(cells):
            if part not in self.brief.parts:
                return
            names, symbol = self.ledger.names, self.problem.scale.symbol
            unspoiled = prompt = f"What is {names.cell(cell[::-1] if part == 'sheet' else cell, symbol)}?"
            if part == "row":
                others = [other for other in self.ledger.own.clusters if other != cell[0]]
                unspoiled = f"The new row's cell {others.index(cell[1]) + 1}, taking the other clusters in order:"
            question, marker = cell_question(self.ledger, cell, skill, prompt, partial(scene, cells[index:]))
            text = yield replace(question, flows=True, optional=not self.brief.required, unspoiled=unspoiled)
            if text is None:
                return
            marker.enter(text)

    def _first_sheet(self) -> Script:
        cells = [(row, column) for row in range(min(self.problem.n, PENCIL)) for column in range(row)]

        def scene(unseen: list[Pair]) -> Scene:
            return self._scene(self._sheet(0, unseen), "", 0, data_row=unseen[0][0])

        yield from self._cells("sheet", "measuring", cells[: self.most_cells], scene)

    def _pair(self) -> Generator[Question, str | None, tuple[Pair, bool]]:
        ledger, numbers, closest = self.ledger, self.numbers, closest_word(self.problem)
        names, clusters, step = ledger.names, ledger.clusters, ledger.step
        best = next(ledger.own.smallest())
        row = tuple((best[0], other) for other in clusters.tolist() if other != best[0])
        # On a long sheet nobody can search every cell, so the view opens on a part that holds the answer.
        near = tuple(
            int(clusters[max(0, clusters.tolist().index(side) - self.brief.draws().below(3) - step % 2)])
            for side in best[::-1]
        )
        text = yield Question(
            "pair",
            "Which two clusters merge next?",
            " ".join(map(names.name, best)),
            lambda text: judge_pair(ledger, named_pair(names, clusters, text), numbers),
            lambda: self._scene(self._sheet(step, follow=near if len(clusters) > _EVERY_CELL else None), "find", step),
            lambda: [
                Hint(f"Every linkage merges the pair with the {closest} cell on the whole sheet."),
                Hint(f"Look along the row of {names.name(best[0])}.", row),
                Hint(f"Find {ledger.worker(numbers).text(*best)} in that row.", row),
            ],
            likely=lambda: [f"{one} and {other}" for one, other in combinations(names.labels, 2)],
            unspoiled=f"Merge {step + 1}: name a member of each cluster that merges.",
            flows=True,
        )
        pair = named_pair(names, clusters, text or "")
        return pair, judge_pair(ledger, pair, numbers).kind == "right"

    def _height(self, pair: Pair) -> Script:
        ledger, step = self.ledger, self.ledger.step
        marker, worker = Marker(ledger, pair, "height"), ledger.worker()
        half = "half of " if self.problem.scale.branch != 1 else ""
        text = yield Question(
            "height",
            f"At what height do {ledger.names.both(pair)} join?",
            worker.height(pair),
            marker.judge,
            lambda: self._scene(self._sheet(step, follow=pair[::-1]), "merge", step),
            lambda: [
                Hint(f"A merge's height is {half}the number in the pair's own cell."),
                Hint(f"Read {half}{worker.name(pair)}.", (pair,)),
            ],
            lambda: f"{worker.names.both(pair)} join at {worker.height(pair)}.",
            likely=marker.likely,
            numbers=worker.numbers,
            unspoiled=f"The height of merge {step + 1}:",
            flows=True,
        )
        marker.enter(text or "")

    def _other_linkage(self, pair: Pair) -> Script:
        step, linkages = self.ledger.step, [name for name in _COMMON if name != self.problem.linkage.name]
        name = linkages[step % len(linkages)]
        other = self.ledger.under(name)
        prompt = f"How far apart would {name} linkage put {other.names.both(pair)}? Use the first sheet."

        def scene() -> Scene:
            sheet = replace(panels.sheet_figure(other.worker(self.numbers), 0), title="The first sheet")
            return self._scene(sheet, "merge", step)

        question, _ = cell_question(other, pair, "linkages", prompt, scene, from_members=True)
        unspoiled = f"What would {name} linkage give for the pair of merge {step + 1}?"
        yield replace(question, flows=True, optional=not self.brief.required, unspoiled=unspoiled)

    def _row(self) -> Script:
        ledger, step = self.ledger, self.ledger.step - 1
        merged, (a, b) = self.problem.n + step, ledger.truth.merged[-1]
        others = [cluster for cluster in ledger.own.clusters if cluster != merged]
        if len(others) > self.most_cells:
            # The telling cells are the near ones, which decide the merges to come.
            nearest = set(sorted(others, key=lambda other: ledger.own.cell(merged, other))[: self.most_cells])
            others = [other for other in others if other in nearest]

        def scene(unseen: list[Pair]) -> Scene:
            return self._scene(self._sheet(step, unseen, leaving=(a, b), arriving=merged), "update", step)

        yield from self._cells("row", "update", [(merged, other) for other in others], scene)
