"""Typing, pasting or opening data, with a preview of how it was read."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import TextArea

from tutor.app.commands import Command
from tutor.app.data_options import DataOptionsMenu
from tutor.app.problem_screen import built
from tutor.app.questions import QuestionMenu
from tutor.app.replay import replay_screen
from tutor.app.screen import PageScreen
from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.load import load, read_text
from tutor.data.write import dataset_csv
from tutor.explain.figures import Figure, Line, Scene, Span, Table, Working, remark
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import Settings
from tutor.refusal import Refusal
from tutor.text import clean
from tutor.views.page import Page

_EXAMPLE = "Points, one a line:\n  A 1 1\n  B 4 5\nor a triangle of distances:\n  0\n  2 0\n  6 5 0"
_PREVIEW_COLUMNS = 12


def preview(data: Dataset) -> Table:
    columns = (data.columns if data.kind == "points" else data.labels)[:_PREVIEW_COLUMNS]

    def row(i: int) -> Line:
        return [
            Span(data.labels[i], "strong"),
            *(Span(Numbers(4).text(value)) for value in data.values[i, : len(columns)].tolist()),
        ]

    return Table(f"Read as {data.kind}", ["", *columns], len(data.labels), row)


class OwnDataScreen(PageScreen):
    typing = True
    about = (
        (
            "Type or paste",
            "Points, or a square or triangle of distances, from a slide, a spreadsheet or R. It need not be tidy.",
        ),
        ("Preview", "What was understood. If that is not what you meant, change how it is read."),
    )

    def __init__(self) -> None:
        super().__init__()
        self.editor = TextArea(compact=True, soft_wrap=False, placeholder=_EXAMPLE, highlight_cursor_line=False)
        self.editor.cursor_blink = False
        self.path: Path | None = None
        self.options, self.scale = ReadOptions(), "none"
        self.data: Dataset | None = None
        self.fault = ""

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield self.editor

    def on_mount(self) -> None:
        self.set_focus(self.editor)

    def figures(self) -> list[Figure]:
        notes = (
            [remark(self.fault, "bad")]
            if self.fault
            else [remark(note) for note in (self.data.notes if self.data else ())]
        )
        shown = preview(self.data) if self.data else Working("Preview", [], 38)
        return [shown, Working("How it was read", notes or [remark("Start typing, paste, or open a file.", "dim")], 33)]

    def page(self) -> Page:
        shown, notes = self.figures()
        source = (
            f"Reading {clean(self.path.name)}. Typing switches back to the text."
            if self.path
            else "Type or paste your data on the left."
        )
        in_use = f"scaling: {self.scale}" if self.scale != "none" else ""
        return Page(Scene("Your own data", in_use, [[Working("Type or paste", [], 38), shown], [notes]], source))

    def redraw(self) -> None:
        """The editor lies over the first panel, wherever the layout puts that."""
        super().redraw()
        region = next((region for region in self.painted().regions if region.figure == 0), None)
        self.editor.visible = region is not None
        if region:
            styles = self.editor.styles
            styles.offset, styles.width, styles.height = (
                (region.columns.start, region.rows.start),
                len(region.columns),
                len(region.rows),
            )

    def close_box(self) -> None:
        super().close_box()
        self.set_focus(self.editor)

    def commands(self) -> Iterator[Command]:
        yield Command(
            "ctrl+r",
            "Replay this data",
            partial(self._go, lambda problem: self.app.push_screen(replay_screen(problem))),
            "replay",
        )
        yield Command(
            "ctrl+t",
            "Quiz me on this data",
            partial(self._go, lambda problem: self.app.push_screen(QuestionMenu(problem))),
            "quiz",
        )
        yield Command("ctrl+o", "Open a file", lambda: self.ask("Open which file?", self._open), "open")
        yield Command(
            "ctrl+l",
            "Change how it is read: kind, columns, scaling",
            lambda: self.app.push_screen(DataOptionsMenu(self)),
            "read as",
        )
        yield Command(
            "ctrl+s",
            "Save it as CSV",
            lambda: self.ask("Save as:", self._save, "my-data.csv"),
            "save",
        )

    def on_text_area_changed(self) -> None:
        self.path = None
        self.attempt(self.read)

    def read(self, screen: PageScreen | None = None) -> None:
        path, text, options = self.path, self.editor.text, self.options

        def work() -> Dataset | str:
            try:
                return (
                    load(str(path), options) if path else read_text(text, "your data", options) if text.strip() else ""
                )
            except Refusal as refusal:
                return str(refusal)

        def show(outcome: Dataset | str) -> None:
            self.data, self.fault = (None, outcome) if isinstance(outcome, str) else (outcome, "")

        self.data = None
        (screen or self).compute(
            "Reading", (path.stat().st_size if path and path.exists() else len(text)) // 300, work, show
        )

    def _open(self, text: str) -> None:
        path = _typed_path(text)
        if not path.is_file():
            raise Refusal(f"There is no file '{clean(text)}'.")
        self.path, self.options = path, ReadOptions()
        self.read()

    def _checked(self) -> Dataset:
        if not self.data:
            raise Refusal("Mend what is named below first." if self.fault else "There is no data yet.")
        return self.data

    def _go(self, then: Callable[[Problem], object]) -> None:
        data = self._checked()
        settings = Settings(scale=self.scale if data.kind == "points" else "none")
        self.compute("Clustering", len(data.labels), lambda: built(pose(data, settings)), then)

    def _save(self, text: str) -> None:
        path, table = _typed_path(text), dataset_csv(self._checked())
        try:
            with path.open("x", encoding="utf-8-sig", newline="") as file:
                file.write(table)
        except FileExistsError:
            raise Refusal(f"'{clean(text)}' exists already. Choose another name.") from None
        except (OSError, ValueError) as error:
            raise Refusal(f"'{clean(text)}' cannot be written: {getattr(error, 'strerror', error)}.") from None
        self.alert = Span(f"Saved as {clean(str(path))}.", "good")


def _typed_path(text: str) -> Path:
    """A file dragged onto a terminal arrives in quotes."""
    return Path(os.path.expanduser(clean(text).strip("'\"")[:250]))
