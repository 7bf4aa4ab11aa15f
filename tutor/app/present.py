"""The replay for a projector: few panels, high contrast, and a clicker's two keys."""

from collections.abc import Iterator
from functools import partial

from tutor.app.commands import Command
from tutor.app.problem_screen import ProblemScreen
from tutor.explain.presentation import Presentation, SplitPresentation
from tutor.explain.problem import Problem
from tutor.explain.replay import Replay
from tutor.explain.split_replay import SplitReplay
from tutor.views.page import Page


class PresentScreen(ProblemScreen):
    projector = True
    about = (
        (
            "Ask the room",
            "Each answer stays hidden until the next key. The panel has the question, and a nudge.",
        ),
        ("Large type", "Enlarge your terminal's font: the screen is complete at 80 by 24."),
    )

    def __init__(self, replay: Replay | SplitReplay) -> None:
        super().__init__()
        self._start(replay)

    def _start(self, replay: Replay | SplitReplay) -> None:
        self.shown = Presentation(replay) if isinstance(replay, Replay) else SplitPresentation(replay)

    @property
    def problem(self) -> Problem:
        return self.shown.replay.problem

    def adopt(self, problem: Problem) -> None:
        self._start(Replay(problem, self.shown.replay.position))

    def page(self) -> Page:
        return Page(self.shown.scene())

    def commands(self) -> Iterator[Command]:
        replay = self.shown.replay
        yield Command("pageup left up backspace", "Go back a step", partial(self._move, -1), "back, next")
        yield Command("pagedown right down space enter", "Ask, then reveal", partial(self._move, 1), "back, next")
        yield Command("home", "Go to the start", lambda: self._start(replay.at(0)))
        yield Command("end", "Go to the end", lambda: self._start(replay.at(replay.last)))
        if isinstance(replay, Replay):
            yield from self.setting_commands("linkage")
        # A clicker's "start slide show" button sends F5, which must not open the glossary in front of a class.
        yield Command("f5", "", str)

    def _move(self, by: int) -> None:
        self.shown = self.shown.moved(by)
        self.canvas.forget_scrolling()


def presenting(problem: Problem) -> PresentScreen:
    return PresentScreen(SplitReplay.of(problem) if problem.settings.divisive else Replay(problem))
