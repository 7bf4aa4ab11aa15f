"""What the two replays share: stepping, jumping and autoplay."""

from collections.abc import Iterator
from functools import partial

from textual.timer import Timer

from tutor.app.commands import Command
from tutor.app.problem_screen import ProblemScreen
from tutor.explain.figures import Span
from tutor.explain.next_setting import built
from tutor.explain.problem import Problem
from tutor.explain.replay import Replay
from tutor.explain.split_replay import SplitReplay
from tutor.refusal import Refusal

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 30)


class SteppingScreen[AnyReplay: (Replay, SplitReplay)](ProblemScreen):
    noun = "merge"

    def __init__(self, replay: AnyReplay) -> None:
        super().__init__()
        self.replay: AnyReplay = replay
        self._speed = _SPEEDS.index(1)
        self._player: Timer | None = None

    @property
    def problem(self) -> Problem:
        return self.replay.problem

    def go(self, replay: AnyReplay) -> None:
        self.replay = replay
        self.canvas.forget_scrolling()

    def stepping_commands(self) -> Iterator[Command]:
        yield Command("left", "Step back", lambda: self.go(self.replay.at(self.replay.position - 1)), "step")
        yield Command("right", "Step on", lambda: self.go(self.replay.at(self.replay.position + 1)), "step")
        if self._player:
            yield Command("space", "Pause", self._play, "pause")
        yield Command("minus", "Play slower", partial(self._change_speed, -1), "speed" if self._player else "")
        yield Command(
            "plus equals_sign", "Play faster", partial(self._change_speed, 1), "speed" if self._player else ""
        )

    def other_commands(self) -> Iterator[Command]:
        noun = self.noun
        if not self._player:
            yield Command("space", "Play by itself, or pause", self._play, "play")
        yield Command("c", "Cut the finished tree into groups", self.open_cut, "cut")
        yield Command("v", "Compare the linkages side by side", self.open_comparison, "compare")
        yield Command(
            "j",
            f"Jump to a {noun}",
            lambda: self.ask(f"Jump to which {noun} (1 to {self.problem.n - 1})?", self._jump),
            "jump",
        )
        yield Command("pageup left_square_bracket", f"A whole {noun} back", lambda: self.go(self.replay.strode(-1)))
        yield Command("pagedown right_square_bracket", f"A whole {noun} on", lambda: self.go(self.replay.strode(1)))
        yield Command("home", "Go to the start", lambda: self.go(self.replay.at(0)))
        yield Command("end", "Go to the end", lambda: self.go(self.replay.at(self.replay.last)))
        yield Command("d", "Switch between merging and divisive splitting", self._turn_over)
        yield Command("p", "Present to a room: predict, then reveal", lambda: self.app.open("present", self.replay))

    def _jump(self, text: str) -> None:
        if not (text.isdecimal() and 1 <= int(text) < self.problem.n):
            raise Refusal(f"Type a number from 1 to {self.problem.n - 1}.")
        self.go(self.replay.at_step(int(text) - 1))

    def _turn_over(self) -> None:
        problem = self.problem
        other = problem.by_splitting(not problem.settings.divisive)
        self.compute("Clustering", problem.n, lambda: built(other), partial(self.app.switch_to, "replay"))

    def _play(self) -> None:
        if self._player:
            self._pause()
            return
        if self.replay.position == self.replay.last:
            self.go(self.replay.at(0))
        self._player = self.set_interval(1 / _SPEEDS[self._speed], self._tick)

    def _pause(self) -> None:
        if self._player:
            self._player.stop()
        self._player = None

    def _tick(self) -> None:
        self.attempt(lambda: self.go(self.replay.at(self.replay.position + 1)))
        if self.replay.position == self.replay.last:
            self._pause()

    def _change_speed(self, by: int) -> None:
        self._speed = min(max(0, self._speed + by), len(_SPEEDS) - 1)
        self.alert = Span(f"Autoplay speed: {_SPEEDS[self._speed]:g} steps a second.", "note")
        if self._player:
            self._pause()
            self._play()

    def on_screen_suspend(self) -> None:
        self._pause()
