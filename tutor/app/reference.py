"""Screens that are only read: help, the glossary, progress, and what the command line adds."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.app.commands import Command, shown
from tutor.app.screen import PageScreen
from tutor.course import standing
from tutor.course.content import Course
from tutor.course.glossary import glossary
from tutor.explain.figures import Figure, Scene, Span, Step, Working
from tutor.views.page import Page


class ReadingScreen(PageScreen):
    def commands(self) -> Iterator[Command]:
        yield from self.scroll_commands("scroll")
        yield Command("pageup", "", lambda: self.scroll_by(None, -12, 0))
        yield Command("pagedown space", "", lambda: self.scroll_by(None, 12, 0))


class HelpScreen(ReadingScreen):
    def __init__(self, screen: PageScreen) -> None:
        super().__init__()
        self._panels = [Step(name, [Span(words)]) for name, words in screen.about]
        self._keys = [
            Step(" ".join(map(shown, c.keys.split()[:2])), [Span(c.title)]) for c in screen.all_commands() if c.title
        ]

    def page(self) -> Page:
        panels, keys = Working("What you see", self._panels), Working("Keys", self._keys)
        if self.app.size.width < 120:
            return Page(
                Scene(
                    "Help", rows=[[Working("What you see, then the keys", [*self._panels, Step("", []), *self._keys])]]
                )
            )
        return Page(Scene("Help", rows=[[panels, keys]]))

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        yield Command("question_mark f1 enter", "", self.back)


class GlossaryScreen(ReadingScreen):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self._terms = glossary(course)

    def page(self) -> Page:
        return Page(Scene("Glossary", rows=[[self._terms]]))

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        yield Command("g f5 enter", "", self.back)


class ProgressScreen(ReadingScreen):
    def page(self) -> Page:
        course, progress = self.app.course, self.app.progress
        figures: list[Figure] = [standing.mastery_bars(progress), standing.recurring_mistakes(progress)]
        sentence = f"{standing.tally(course, progress)} {progress.store.trouble}"
        return Page(Scene("Your progress", "", [figures], sentence))

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        yield Command(
            "r", "Reset all progress", lambda: self.ask("Type reset to erase all your progress:", self._reset), "reset"
        )

    def _reset(self, text: str) -> None:
        if text.lower() == "reset":
            self.app.progress.reset()
        self.alert = Span("Your progress is erased." if text.lower() == "reset" else "Nothing was erased.", "note")


_COMMANDS = (
    ("Mark work done on paper", "check five-points work.csv"),
    ("Print a worked solution", "solve five-points --linkage average"),
    ("Save it as a web page", "solve five-points --format html --out five-points.html"),
    ("Make a problem", "generate --seed 7 --feature tie"),
    ("Present to a room", "replay five-points --present"),
    ("Homework for a class", "worksheet --seed 1 --roster class.csv --out homework"),
    ("Mark the hand-ins", "grade homework hand-ins"),
    ("Check your own lessons", "lint my-lessons"),
    ("Take them", "learn my-lessons"),
)


class CommandLineScreen(ReadingScreen):
    def page(self) -> Page:
        steps = [
            step
            for words, command in _COMMANDS
            for step in (Step("", [Span(words, "dim")]), Step("", [Span(f"  linkage-tutor {command}", "code")]))
        ]
        sentence = "These make or read files, so they run from your shell. Each explains itself with --help."
        return Page(replace(Scene("Paper, slides, homework"), rows=[[Working("Commands", steps)]], sentence=sentence))
