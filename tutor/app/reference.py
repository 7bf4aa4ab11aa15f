"""Screens that are only read: help, the glossary, and what the command line adds."""

from collections.abc import Iterator, Sequence

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tutor.app.commands import Command, shown
from tutor.app.widget_screen import WidgetScreen, content
from tutor.course.formulas import formula_sheet
from tutor.course.glossary import glossary
from tutor.explain.figures import Line, Scene, Span


class TextScreen(WidgetScreen):
    """Columns of text in one scrolling panel. They stand side by side where there is room."""

    DEFAULT_CSS = """
    TextScreen {
        & .panel { width: 1fr; }
        & .panel > Static { max-width: 100; margin-bottom: 1; }
        &.wide .panel { layout: horizontal; }
        &.wide .panel > Static { width: 1fr; margin-right: 2; }
    }
    """
    closing_keys = "enter"

    def __init__(self, heading: str, title: str, columns: Sequence[Sequence[Line]], sentence: str = "") -> None:
        super().__init__()
        self._scene = Scene(heading, sentence=sentence)
        texts = [Static(Content("\n").join(map(content, lines))) for lines in columns if lines]
        self.main = VerticalScroll(*texts, classes="panel")
        self.main.border_title = Content(title)

    def scene(self) -> Scene:
        return self._scene

    def on_resize(self) -> None:
        self.set_class(self.size.width >= 120, "wide")

    def commands(self) -> Iterator[Command]:
        panel = self.main
        yield Command("up", "Scroll up", lambda: panel.scroll_relative(y=-2, animate=False), "scroll")
        yield Command("down", "Scroll down", lambda: panel.scroll_relative(y=2, animate=False), "scroll")
        yield Command("pageup", "", lambda: panel.scroll_page_up(animate=False))
        yield Command("pagedown space", "", lambda: panel.scroll_page_down(animate=False))
        yield Command(self.closing_keys, "", self.back)


class HelpScreen(TextScreen):
    closing_keys = "question_mark f1 enter"

    def __init__(self, about: Sequence[tuple[str, str]], commands: Sequence[Command]) -> None:
        panels = [[Span(f"{name}  ", "accent"), Span(words)] for name, words in about]
        keys = [
            [
                Span(" ".join(map(shown, command.keys.split()[:2])).ljust(12), "accent"),
                Span(command.title),
                Span(f" (or type {command.word})" if command.word else "", "dim"),
            ]
            for command in commands
            if command.title
        ]
        super().__init__("Help", "What you see, then the keys", [panels, keys])


class GlossaryScreen(TextScreen):
    closing_keys = "g f5 enter"

    def __init__(self) -> None:
        terms = glossary(self.app.course)
        entries = [[[Span(step.label, "strong")], step.parts, []] for step in terms.steps]
        half = (len(entries) + 1) // 2
        columns = [[line for entry in some for line in entry][:-1] for some in (entries[:half], entries[half:])]
        super().__init__("Glossary", terms.title, columns)


class FormulaScreen(TextScreen):
    def __init__(self) -> None:
        sections = [
            [
                [Span(one.title, "accent")],
                *([Span(f"{step.label:<12}", "strong"), *step.parts] for step in one.steps),
                [],
            ]
            for one in formula_sheet()
        ]
        columns = [[line for section in some for line in section][:-1] for some in (sections[:2], sections[2:])]
        super().__init__("Formula sheet", "The whole subject", columns)


_COMMANDS = (
    ("Mark work done on paper", "check five-points work.txt"),
    ("Find the method behind a book's answer", "identify five-bacteria '8.5, 11, 14, 17.5'"),
    ("Print a worked solution", "solve five-points --linkage average"),
    ("Save it as a web page", "solve five-points --format html --out five-points.html"),
    ("Print the formula sheet", "formulas"),
    ("Make a problem", "generate --seed 7 --feature tie"),
    ("Present to a room", "replay five-points --present"),
    ("Lecture notes", "solve five-points --format latex --out notes.tex"),
    ("A web site for the class, with nothing to install", "site --out site"),
    ("Homework for a class", "worksheet --seed 1 --roster class.csv --out homework"),
    ("Mark the hand-ins", "grade homework hand-ins"),
    ("Check your own lessons", "lint my-lessons"),
    ("Take them", "learn my-lessons"),
)


class CommandLineScreen(TextScreen):
    def __init__(self) -> None:
        lines = [
            line
            for words, command in _COMMANDS
            for line in ([Span(words, "dim")], [Span(f"  linkage-tutor {command}", "code")])
        ]
        sentence = "Where the tutor is installed, these run from the shell. Each explains itself with --help."
        super().__init__("For lecturers", "Commands", [lines], sentence)
