"""Typing, pasting or opening data, with a preview of how it was read."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tutor.app.commands import Command
from tutor.app.data_options import reread
from tutor.app.editor import editor, keep_typed
from tutor.app.widget_screen import WidgetScreen
from tutor.data.draft import Draft
from tutor.explain.figures import Scene, Span
from tutor.explain.next_setting import built
from tutor.explain.previews import draft_figures
from tutor.explain.problem import pose
from tutor.explain.settings import Settings
from tutor.text import clean

KEY = "typed:data"
_EXAMPLE = "Points, one a line:\n  A 1 1\n  B 4 5\nor a triangle of distances:\n  0\n  2 0\n  6 5 0"


class OwnDataScreen(WidgetScreen):
    DEFAULT_CSS = "OwnDataScreen TextArea.panel { width: 1fr; }"
    typing = True
    about = (
        (
            "Type or paste",
            "Points, or a square or triangle of distances, from a slide, a spreadsheet or R. It need not be tidy.",
        ),
        ("Preview", "What was understood. If that is not what you meant, change how it is read."),
    )

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.draft = Draft(*self.app.progress.kept(KEY) or ())
        self._first_file = path
        self.main = self.editor = editor("Type or paste", _EXAMPLE, self.draft.text)

    def on_mount(self) -> None:
        self.draft.type(self.draft.text)
        self.draft.path = self._first_file or self.draft.path
        self.attempt(partial(reread, self.draft, self))

    def scene(self) -> Scene:
        draft, sentence = self.draft, "Type or paste your data on the left."
        if draft.path:
            sentence = f"Reading {clean(draft.path.name)}. Typing switches back to the text."
        in_use = "" if draft.scale == "none" else f"scaling: {draft.scale}"
        return Scene("Your own data", in_use, draft_figures(draft), draft.query or sentence)

    def commands(self) -> Iterator[Command]:
        options = partial(self.app.open, "data options", self.draft)
        yield Command("ctrl+r", "Replay this data", partial(self._go, "replay"), "replay")
        yield Command("ctrl+d ctrl+t", "Your turn: quiz me on this data", partial(self._go, "questions"), "quiz")
        typed_path = partial(self.ask, "Open which file?", self._open)
        yield Command("ctrl+o", "Open a file", partial(self.app.choose_file, typed_path), "open")
        yield Command("ctrl+l", "Change how it is read: kind, columns, scaling", options, "read as")
        yield Command("ctrl+s", "Save it as CSV", lambda: self.ask("Save as:", self._save, "my-data.csv"), "save")
        yield Command("ctrl+u", "Empty the box", self.editor.clear, "empty" if self.editor.text else "")

    def on_text_area_changed(self) -> None:
        self.draft.type(self.editor.text)
        keep_typed(self.app.progress, KEY, "The table that you typed", [self.draft.text])
        self.attempt(partial(reread, self.draft, self))

    def _open(self, text: str) -> None:
        self.draft.open(text)
        reread(self.draft, self)

    def _go(self, screen: str) -> None:
        if self.draft.doubt:
            self.app.open("data options", self.draft)
            return
        data = self.draft.checked()
        settings = Settings(scale=self.draft.scale).suited_to(data)
        self.compute(
            "Clustering", len(data.labels), lambda: built(pose(data, settings)), partial(self.app.open, screen)
        )

    def _save(self, text: str) -> None:
        self.alert = Span(f"Saved as {clean(str(self.draft.save(text)))}.", "good")
