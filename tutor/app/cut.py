"""Sliding a line over the finished tree."""

from collections.abc import Callable, Iterator
from functools import partial

from textual import events

from tutor.app.commands import Command
from tutor.app.problem_screen import ProblemScreen
from tutor.clustering.arrays import Ints
from tutor.explain.cut import Cut
from tutor.explain.figures import Span, Target
from tutor.explain.next_setting import built
from tutor.explain.problem import Problem
from tutor.marking.typed_numbers import readings
from tutor.marking.typed_points import new_point
from tutor.refusal import Refusal
from tutor.text import in_prose
from tutor.views.page import Page

_SLIDE = 1 / 40


class CutScreen(ProblemScreen):
    about = (
        (
            "Tree",
            "Drag the line or move it with the arrows. Merges on the leaves' side are kept; "
            "each branch that it crosses is a group.",
        ),
        ("Heights", "Merge height against step, the last merge first. The largest jump is a suggestion, not a rule."),
        ("Groups", "Each group's size, its column means in the data's own units, and its members. ↑ is the highest."),
        ("Columns", "Each column's share of the distance. Change the scaling to quieten a loud one."),
        ("Greed", "On up to nine points: this cut beside the best of all partitions, by SSE."),
    )

    def __init__(self, problem: Problem) -> None:
        super().__init__()
        self.cut = Cut.suggested(problem)
        self._movers: Ints | tuple[()] = ()

    @property
    def problem(self) -> Problem:
        return self.cut.problem

    def page(self) -> Page:
        return Page(self.cut.scene(self._movers))

    def commands(self) -> Iterator[Command]:
        yield Command("left", "Slide the line towards the leaves", lambda: self._show(self.cut.slid(-_SLIDE)), "slide")
        yield Command("right", "Slide the line towards the root", lambda: self._show(self.cut.slid(_SLIDE)), "slide")
        yield Command("up", "One cluster more", lambda: self._choose(self.cut.k + 1), "k")
        yield Command("down", "One cluster fewer", lambda: self._choose(self.cut.k - 1), "k")
        yield from self.setting_commands("linkage", "scale")
        yield Command(
            "a",
            "Add a point and see who changes group",
            self._ask_point,
            "add point" if self.problem.points is not None else "",
        )
        yield Command("x", "Your turn: exam questions on this tree", self._quiz, "quiz")
        yield Command(
            "k",
            "Type the number of clusters",
            lambda: self._ask_number("How many clusters?", lambda k: Cut.into(self.problem, round(k))),
        )
        yield Command(
            "j",
            "Jump the line to a height",
            lambda: self._ask_number("Cut at what height?", partial(Cut.at, self.problem)),
            "jump",
        )
        yield Command("v", "Compare the linkages side by side", self.open_comparison, "compare")
        yield from self.setting_commands("metric", "heights")

    def _show(self, cut: Cut) -> None:
        self.cut, self._movers = cut, ()
        self.canvas.forget_scrolling()

    def _choose(self, k: int) -> None:
        self._show(Cut.into(self.problem, min(max(1, k), self.problem.n)))

    def _ask_number(self, label: str, cut: Callable[[float], Cut]) -> None:
        def accept(text: str) -> None:
            if not (found := readings(text)):
                raise Refusal("Type a number.")
            self._show(cut(found[0].value))

        self.ask(label, accept)

    def clicked(self, target: Target) -> None:
        if target[0] == "k":
            self._choose(int(target[1]))
        elif target[0] == "line":
            self._show(Cut.at_distance(self.problem, float(target[1])))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and not self.job and (target := self.canvas.painted().target(event.screen_x, event.screen_y)):
            self.attempt(lambda: self.clicked(target))

    def adopt(self, problem: Problem) -> None:
        before = self.cut
        self._show(Cut.into(problem, before.k))
        change, self._movers = self.cut.changes_from(before)
        if problem.n > before.problem.n:
            joined = self.cut.grouping.membership[-1] + 1
            change = f"{problem.labels[-1]} is in group {joined}. {change}"
        self.alert = Span(f"At k = {before.k}: {change}", "accent")

    def _ask_point(self) -> None:
        problem = self.problem
        if problem.points is None:
            raise Refusal("This is a given matrix, so a new point has no coordinates to give.")

        def add(text: str) -> None:
            label, coordinates = new_point(problem.data, text)
            self.compute("Clustering", problem.n, lambda: built(problem.with_point(label, coordinates)), self.adopt)

        self.ask("New point:", add)
        self.alert = Span(
            f"Give {in_prose(problem.data.columns)} in the original units, with a name first if you like.", "note"
        )

    def _quiz(self) -> None:
        self.app.open("questions", self.problem)
