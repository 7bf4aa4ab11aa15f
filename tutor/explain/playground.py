"""Points that can be moved, added and removed, with the sheet, the trees and the geometry following."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, count
from string import ascii_uppercase

import numpy as np

from tutor.clustering.arrays import Floats
from tutor.data.dataset import Dataset
from tutor.explain import panels
from tutor.explain.figures import Figure, PointsFigure, Scene, Span, TreeFigure
from tutor.explain.geometry import drawn_on
from tutor.explain.numbers import round_step
from tutor.explain.problem import PENCIL, Problem, pose
from tutor.refusal import Refusal

MOST_POINTS = 200
_STEPS_ACROSS = 30
_FARTHEST = 3
"""A point may go so many times the data's width beyond it."""


def _flat(problem: Problem) -> Problem:
    """The same points as they are drawn, so that what is moved is what is measured."""
    data, settings = problem.data, replace(problem.settings, divisive=False)
    if problem.n > MOST_POINTS:
        raise Refusal(f"The playground takes up to {MOST_POINTS} points, and {data.name} has {problem.n:,}.")
    if problem.points is not None and problem.points.shape[1] <= 2 and settings.scale == "none":
        return pose(data, settings)
    if (plane := problem.plane[0] if problem.plane else problem.map) is None:
        raise Refusal(f"{data.name} is a matrix that no flat map fits, so it has no points to move.")
    columns = data.columns if len(data.columns) == plane.shape[1] else ("x", "y")
    flat = Dataset(f"{data.name}, as drawn", "points", data.labels, plane.copy(), columns)
    return pose(flat, replace(settings, scale="none", metric="euclidean", heights=None))


# These outlive a Playground, which is made anew at every key, so that each tree is built once.
@lru_cache(maxsize=4)
def _steady(problem: Problem) -> Problem:
    """Near ties would otherwise make the decimals come and go as a point moves."""
    return problem.but(decimals=problem.asked.decimals)


@lru_cache(maxsize=4)
def _under_each(problem: Problem, linkages: tuple[str, ...]) -> list[Problem]:
    usable = [linkage.name for linkage in problem.linkages]
    steady = _steady(problem)
    return [steady.but(linkage=name, heights=None) for name in linkages if name in usable] or [steady]


@dataclass(frozen=True, eq=False)
class Playground:
    problem: Problem
    frame: Floats
    step: float
    """How far an arrow moves a point."""
    held: int
    merge: int
    """The one that is measured on the points."""
    beside: tuple[str, ...] = ()
    """The linkages that are shown side by side, if several are."""
    news: str = ""

    @classmethod
    def of(cls, problem: Problem, held: int | None = None) -> Playground:
        name, problem = problem.data.name, _flat(problem)
        news = (
            ""
            if problem.data.name == name
            else "These are the points as drawn flat, so their distances are not the data's own."
        )
        values = problem.data.values
        width = float(np.ptp(values, axis=0).max()) or 10.0
        step = round_step(width / _STEPS_ACROSS)
        step = max(step, 1.0) if width >= 5 and (values % 1 == 0).all() else step
        frame = np.array([values.min(axis=0) - width / 12, values.max(axis=0) + width / 12])
        return cls(problem, frame, step, problem.n - 1 if held is None else held, problem.n - 2, news=news)

    @property
    def place(self) -> list[float]:
        place: list[float] = self.problem.data.values[self.held].tolist()
        return place

    def snapped(self, place: Sequence[float]) -> list[float]:
        return [round(round(value / self.step) * self.step, 12) + 0.0 for value in place]

    def nudged(self, across: int, up: int) -> Playground:
        moves = zip(self.place, (across, up), strict=False)
        return self.moved_to([round(value + by * self.step, 12) for value, by in moves])

    def moved_to(self, place: Sequence[float]) -> Playground:
        reach = _FARTHEST * float(np.ptp(self.frame, axis=0).max())
        if (np.abs(np.array(place) - self.frame.mean(axis=0)) > reach).any():
            raise Refusal("That is too far from the others to draw.")
        values = self.problem.data.values.copy()
        values[self.held] = place
        moved = self._with(replace(self.problem.data, values=values))
        return replace(moved, news=moved._flip_since(self)) if list(place) != self.place else self

    def with_point(self, place: Sequence[float]) -> Playground:
        data = self.problem.data
        if self.problem.n == MOST_POINTS:
            raise Refusal(f"The playground takes up to {MOST_POINTS} points.")
        label = next(name for name in chain(ascii_uppercase, map("P{}".format, count(1))) if name not in data.labels)
        grown = replace(data, labels=(*data.labels, label), values=np.vstack([data.values, place]), classes=())
        return replace(self._with(grown), held=self.problem.n, merge=self.problem.n - 1, news=f"Added {label}.")

    def without_point(self) -> Playground:
        data, held = self.problem.data, self.held
        if self.problem.n == 2:
            raise Refusal("A tree needs two points.")
        labels = data.labels[:held] + data.labels[held + 1 :]
        fewer = self._with(replace(data, labels=labels, values=np.delete(data.values, held, axis=0), classes=()))
        last = len(labels) - 1
        return replace(fewer, held=min(held, last), merge=last - 1, news=f"Removed {data.labels[held]}.")

    def _with(self, data: Dataset) -> Playground:
        return replace(self, problem=pose(data, self.problem.settings))

    def nearest(self, place: Sequence[float]) -> tuple[int, float]:
        gaps = np.linalg.norm(self.problem.data.values - place, axis=1)
        return int(gaps.argmin()), float(gaps.min())

    @property
    def _shown(self) -> list[Problem]:
        return _under_each(self.problem, self.beside)

    def _flip_since(self, before: Playground) -> str:
        for now, was in zip(self._shown, before._shown, strict=True):
            for step, (new, old) in enumerate(zip(now.tree.merges, was.tree.merges, strict=True)):
                if new.pair != old.pair:
                    whose = f" under {now.linkage.title} linkage" if self.beside else ""
                    joins = f"merge {step + 1} now joins {now.names.both(new.pair)}, not {was.names.both(old.pair)}"
                    return f"The order flips{whose}: {joins}."
        return ""

    def points(self) -> Figure:
        problem, merge = _steady(self.problem), self.merge
        grouping = problem.names.grouping(problem.tree.clusters_after(merge))
        (figure,) = drawn_on(
            panels.points_figures(problem, grouping),
            problem,
            problem.names,
            merge,
            problem.tree.merges[merge].pair,
        )
        assert isinstance(figure, PointsFigure)
        outermost = [outline._replace(level=1) for outline in figure.outlines if outline.is_outermost]
        return replace(figure, frame=self.frame, held=self.held, outlines=outermost)

    def _tree(self, problem: Problem) -> TreeFigure:
        """Coloured as the points are, by the clusters that stand before the merge that is measured."""
        grouping = problem.names.grouping(problem.tree.clusters_after(self.merge))
        return replace(panels.whole_tree(problem), title=problem.linkage.name, newest=self.merge, grouping=grouping)

    def scene(self, *, is_tall: bool = False) -> Scene:
        problem = _steady(self.problem)
        trees = [self._tree(one) for one in self._shown]
        worker = panels.true_worker(problem, self.merge)
        pair = problem.tree.merges[self.merge].pair
        sheet = replace(panels.first_sheet(problem), follow=(self.held, self.held), leaving=(self.held,), points=4)
        rows: list[Sequence[Figure]] = [[self.points(), *trees], [sheet]]
        if self.beside:
            rows = [[self.points(), sheet], panels.sharing_an_axis(trees) if problem.n <= PENCIL else trees]
        elif not is_tall:
            rows = [[self.points(), *trees, sheet]]
        sentence = f"Merge {self.merge + 1} joins {problem.names.both(pair)} at {worker.height(pair)}."
        status = [Span(f"{problem.labels[self.held]} at {problem.coordinates.point(self.place)}", "accent")]
        return Scene(problem.data.name, problem.in_use(problem.asked), rows, sentence, status)
