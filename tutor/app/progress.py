"""Where the learner stands, and the way to start afresh."""

from collections.abc import Iterator

from tutor.app.commands import Command
from tutor.app.page_screen import PageScreen
from tutor.course import standing
from tutor.explain.figures import Figure, Scene, Span
from tutor.views.page import Page


class ProgressScreen(PageScreen):
    def page(self) -> Page:
        course, progress = self.app.course, self.app.progress
        figures: list[Figure] = [standing.mastery_bars(progress), standing.recurring_mistakes(progress)]
        sentence = f"{standing.tally(course, progress)} {progress.store.trouble}"
        return Page(Scene("Your progress", "", [figures], sentence))

    def commands(self) -> Iterator[Command]:
        yield from self.scroll_commands("scroll")
        yield Command(
            "delete backspace",
            "Erase all progress",
            lambda: self.ask("Type reset to erase all your progress:", self._reset),
            "erase all",
        )

    def _reset(self, text: str) -> None:
        if text.lower() == "reset":
            self.app.progress.reset()
        self.alert = Span("Your progress is erased." if text.lower() == "reset" else "Nothing was erased.", "note")
