"""Whatever was left unfinished."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tutor.app import checking, own_data
from tutor.app.commands import Command
from tutor.app.menu import Entry, MenuScreen
from tutor.course.activities import Activity
from tutor.course.keeping import forget, stored_stages
from tutor.course.quizzes import kept_quiz
from tutor.course.revision import ROUNDS
from tutor.homework.taking import take
from tutor.refusal import Refusal

_SCREENS = {checking.KEY: "check", own_data.KEY: "own data"}


class ResumeMenu(MenuScreen):
    def __init__(self) -> None:
        super().__init__("Linkage Tutor", "Resume which?")

    def listed(self) -> list[Entry]:
        self._unfinished = self.app.progress.unfinished()
        return [
            Entry(title, "It goes on where you stopped.", partial(self._resume, key), _when(at))
            for key, title, at in self._unfinished
        ]

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        if self.entries:
            yield Command(
                "delete backspace",
                "Discard this work",
                lambda: self.ask("Discard it? Type yes:", self._discard),
                "discard",
            )

    def _discard(self, reply: str) -> None:
        if reply.lower() in ("y", "yes"):
            forget(self._unfinished[self.options.highlighted or 0].key, self.app.progress)
            self.relist()

    def _resume(self, key: str) -> None:
        if key in _SCREENS:
            self.app.open(_SCREENS[key])
        else:
            self.app.open("sitting", self._activity(key))

    def _activity(self, key: str) -> Activity:
        course, progress = self.app.course, self.app.progress
        kind, _, seed = key.partition(":")
        if not (recipe := progress.recipe(key)):
            raise Refusal("That has been finished in another window.")
        if kind == "assignment":
            return take(Path(recipe["assignment"]), progress, Path(recipe["hand_in"]))
        if kind == "quiz":
            return kept_quiz(key, partial(stored_stages, course, recipe["stages"]), progress, exam=recipe["exam"])
        return ROUNDS[kind](course, progress, int(seed) if seed else None)


def _when(at: float) -> str:
    return time.strftime("%d %b, %H:%M", time.localtime(at))
