"""Screens that show one problem, and let its settings be changed in place."""

from collections.abc import Callable, Iterator
from functools import partial

from tutor.app.commands import Command, changing
from tutor.app.page_screen import PageScreen
from tutor.explain.memory import keep_only
from tutor.explain.next_setting import with_next
from tutor.explain.problem import Problem
from tutor.views.board import Looking
from tutor.views.page import Painted


class ProblemScreen(PageScreen):
    @property
    def problem(self) -> Problem:
        raise NotImplementedError

    def adopt(self, problem: Problem) -> None:
        """Show the same place in another problem."""
        raise NotImplementedError

    def paint_canvas(self, width: int, height: int, looking: Looking) -> Painted:
        if not self.job:
            keep_only(self.problem)
        return super().paint_canvas(width, height, looking)

    def compute[T](self, words: str, size: int, work: Callable[[], T], then: Callable[[T], object]) -> None:
        keep_only(self.problem)
        super().compute(words, size, work, then)

    def change(self, setting: str, by: int = 1) -> None:
        self.compute("Clustering", self.problem.n, partial(with_next, self.problem, setting, by), self.adopt)

    def setting_commands(self, *settings: str) -> Iterator[Command]:
        for setting in settings:
            is_usable = not self.problem.data.is_matrix or setting in ("linkage", "heights")
            yield from changing(setting, partial(self.change, setting), in_footer=is_usable)

    def open_cut(self) -> None:
        self.app.open("cut", self.problem)

    def open_comparison(self) -> None:
        self.app.open("compare", self.problem)
