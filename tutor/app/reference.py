"""Screens that are only read: help, the glossary, and what the command line adds."""

from collections.abc import Iterator, Sequence

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tutor.app.commands import Command, in_force, shown
from tutor.app.widget_screen import WidgetScreen, content
from tutor.course.formulas import formula_sheet
from tutor.course.glossary import glossary
from tutor.explain.figures import Line, Scene, Span, Step, plain
from tutor.refusal import Refusal
from tutor.text import clean, counted


def _column(lines: Sequence[Line]) -> Content:
    return Content("\n").join(map(content, lines))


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
        self._texts = [Static(_column(lines)) for lines in columns if lines]
        self.main = VerticalScroll(*self._texts, classes="panel")
        self.main.border_title = Content(title)

    def show(self, columns: Sequence[Sequence[Line]]) -> None:
        for text, lines in zip(self._texts, columns, strict=True):
            text.update(_column(lines))
        self.main.scroll_home(animate=False)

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
        listed = [(" ".join(map(shown, one.keys.split()[:2])), one) for one in in_force(commands) if one.title]
        width = max((len(names) for names, _ in listed), default=0)
        keys = [
            [
                Span(names.ljust(width) + "  ", "accent"),
                Span(command.title),
                Span(f" (or type {command.word})" if command.word else "", "dim"),
            ]
            for names, command in listed
        ]
        super().__init__("Help", "What you see, then the keys", [panels, keys])


class GlossaryScreen(TextScreen):
    closing_keys = "g f5 enter"

    def __init__(self) -> None:
        self._terms = glossary(self.app.course)
        super().__init__("Glossary", self._terms.title, _in_two_columns(self._terms.steps))

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        yield Command("slash", "Find a term by name", lambda: self.ask("Find which term?", self._find), "find")

    def _find(self, text: str) -> None:
        """Terms with that name come first, and then those that mention it."""
        wanted, terms = text.casefold(), self._terms.steps
        found = [term for term in terms if wanted in f"{term.label} {plain(term.parts)}".casefold()]
        if not found:
            raise Refusal("No term has that in it.")
        found.sort(key=lambda term: wanted not in term.label.casefold())
        self.show(_in_two_columns([*found, *(term for term in terms if term not in found)]))
        self.alert = Span(f"{counted(len(found), 'term')} with “{clean(text)[:30]}”, now at the top.", "note")


def _in_two_columns(terms: Sequence[Step]) -> list[list[Line]]:
    entries = [[[Span(term.label, "strong")], term.parts, []] for term in terms]
    half = (len(entries) + 1) // 2
    return [[line for entry in some for line in entry][:-1] for some in (entries[:half], entries[half:])]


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


_COMMANDS = {
    "homework": (
        ("Sheets, keys and assignments, one for each student", "worksheet --seed 1 --roster class.csv --out homework"),
        ("A student answers one, here or from the home screen", "quiz my-assignment.json"),
        ("Mark the hand-ins", "grade homework hand-ins.zip"),
        ("A question bank for Moodle", "worksheet --seed 1 --count 20 --format moodle --out bank"),
        ("One problem, for an exam paper", "generate --seed 7 --feature tie"),
        ("The formula sheet", "formulas"),
    ),
    "notes": (
        ("A web site for the class, with nothing to install", "site --out site"),
        ("Lecture notes", "solve five-points --out notes.tex"),
        ("A worked solution as a web page", "solve five-points --out five-points.html"),
        ("Present your own data", "replay my-data.csv --present"),
        ("Check your own lessons", "lint my-lessons"),
        ("Take them", "learn my-lessons"),
    ),
}


class CommandLineScreen(TextScreen):
    def __init__(self, topic: str) -> None:
        lines = [
            line
            for words, command in _COMMANDS[topic]
            for line in ([Span(words)], [Span(f"  linkage-tutor {command}", "code")])
        ]
        if topic == "notes":
            lines += [[Span("In a notebook")], [Span('  import tutor; tutor.cluster("five-points")', "code")]]
        sentence = "Where the tutor is installed, these run from the shell. Each explains itself with --help."
        super().__init__("For lecturers", "Commands", [lines], sentence)
