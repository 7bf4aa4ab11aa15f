"""The playground: move a point, and watch the tree follow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual import events

from tutor.app.commands import Command
from tutor.app.problem_screen import ProblemScreen
from tutor.explain.figures import Span
from tutor.explain.playground import Playground
from tutor.explain.problem import Problem
from tutor.explain.sample import sample_problem
from tutor.views.page import Page

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_SIDE_BY_SIDE = ("single", "complete", "average", "ward")
_TALL = 34
_GRAB = 3
"""A press within so many cells of a point takes hold of it."""


class PlayScreen(ProblemScreen):
    about = (
        ("Points", "Move the marked point with the arrows, or drag any point. Click an empty place to add one."),
        ("The line", "What the linkage measures for one merge, between the outlined clusters."),
        ("Tree", "It follows at once. When the order of merges flips, the top line says how."),
    )

    def __init__(self, problem: Problem | None = None) -> None:
        super().__init__()
        self.playground = Playground.of(problem or sample_problem())
        self._history: list[Playground] = []
        self._is_dragging = False

    @property
    def problem(self) -> Problem:
        return self.playground.problem

    def adopt(self, problem: Problem) -> None:
        self._change(problem=problem)

    def page(self) -> Page:
        news = self.playground.news
        return Page(
            self.playground.scene(is_tall=self.app.size.height >= _TALL), alert=Span(news, "accent") if news else None
        )

    def _change(self, **changes: Any) -> None:
        self.playground = replace(self.playground, news="", **changes)

    def _edit(self, changed: Playground) -> None:
        if changed is not self.playground and not self._is_dragging:
            self._history = [*self._history[-199:], self.playground]
        self.playground = changed

    def commands(self) -> Iterator[Command]:
        ground, n = self.playground, self.problem.n
        for key, by in list(_ARROWS.items())[: 2 * len(ground.place)]:
            yield Command(key, f"Move the point {key}", partial(self._nudge, *by), "move")
        yield Command("n", "Take the next point", lambda: self._change(held=(ground.held + 1) % n), "next")
        yield Command("a", "Add a point", self._add, "add")
        yield Command("N", "", lambda: self._change(held=(ground.held - 1) % n))
        yield from self.setting_commands("linkage")
        beside = () if ground.beside else _SIDE_BY_SIDE
        yield Command(
            "v",
            "Show four linkages side by side, or one",
            lambda: self._change(beside=beside),
            "compare" if beside else "one tree",
        )
        yield Command("delete backspace", "Remove the point", lambda: self._edit(ground.without_point()), "remove")
        yield Command("pageup left_square_bracket", "Measure the merge before", partial(self._measure, -1), "merge")
        yield Command("pagedown right_square_bracket", "Measure the next merge", partial(self._measure, 1), "merge")
        yield Command("r", "Replay these points", lambda: self.app.open("replay", self.problem), "replay")
        yield Command(
            "x", "Your turn: quiz me on these points", lambda: self.app.open("questions", self.problem), "quiz"
        )
        yield Command("u", "Undo", self._undo, "undo" if self._history else "")
        yield from self.setting_commands("metric")

    def _nudge(self, across: int, up: int) -> None:
        self._edit(self.playground.nudged(across, up))

    def _measure(self, by: int) -> None:
        self._change(merge=(self.playground.merge + by) % (self.problem.n - 1))

    def _add(self) -> None:
        ground = self.playground
        place = ground.snapped(ground.frame.mean(axis=0).tolist())
        while not ground.nearest(place)[1]:
            place[0] += ground.step
        self._edit(ground.with_point(place))

    def _undo(self) -> None:
        if self._history:
            self.playground = replace(self._history.pop(), news="")

    def _place_under(self, event: events.MouseEvent) -> tuple[float, Sequence[float]] | None:
        """The width of a cell there, and the place."""
        target = self.canvas.painted().target(event.screen_x, event.screen_y)
        return (float(target[1]), [*map(float, target[2:])]) if target and target[0] == "at" else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if under := self._place_under(event):
            self.attempt(partial(self._press, *under, removes=event.button == 3))

    def _press(self, cell: float, place: Sequence[float], *, removes: bool) -> None:
        self._is_dragging = False
        point, gap = self.playground.nearest(place)
        if gap <= _GRAB * cell:
            self._change(held=point)
            self._edit(self.playground.without_point() if removes else replace(self.playground))
        elif not removes:
            self._edit(self.playground.with_point(self.playground.snapped(place)))
        self._is_dragging = not removes

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._is_dragging and (under := self._place_under(event)):
            self.attempt(lambda: self._edit(self.playground.moved_to(self.playground.snapped(under[1]))))

    def on_mouse_up(self) -> None:
        self._is_dragging = False
