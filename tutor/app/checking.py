"""Checking work from paper, or a book's answer, against a pasted problem."""

from collections.abc import Iterator
from functools import partial

from textual.containers import Vertical
from textual.widget import Widget

from tutor.app.commands import Command
from tutor.app.data_options import reread
from tutor.app.editor import editor, keep_typed
from tutor.app.widget_screen import WidgetScreen
from tutor.data.draft import Draft
from tutor.explain.figures import Figure, Scene, Working, remark
from tutor.explain.next_setting import with_next
from tutor.explain.previews import draft_figures
from tutor.explain.problem import Problem, pose
from tutor.explain.setting_names import without_flags
from tutor.explain.settings import Settings
from tutor.marking.examination import examined
from tutor.refusal import Refusal

KEY = "typed:check"
_PROBLEM = "Distances, such as\n  0\n  2 0\n  6 5 0\nor points: A 1 1"
_WORK = "Yours, such as\n  A B 2\n  d(AB, C) = 6\nor a book's heights:\n  2, 5.5"
_PAUSE = 0.25  # half a line is not worth marking
_SLOWNESS = 25  # identifying a method takes as long as clustering so many times the points


class CheckScreen(WidgetScreen):
    DEFAULT_CSS = """
    CheckScreen .editors { width: 2fr; max-width: 56; }
    CheckScreen .figures { width: 3fr; }
    CheckScreen TextArea.panel { height: 1fr; }
    CheckScreen TextArea.panel:focus { border: round $accent; }
    """
    typing = True
    about = (
        ("The problem", "Points, or a square or triangle of distances, typed or pasted. It need not be tidy."),
        (
            "The work",
            "Lines such as A B 3, merge AB and C at 9.5, d(AB, C) = 9.5 or cut at 5: AB, C, D; the clusters at each "
            "level; SciPy's Z; or Newick.",
        ),
        ("A book's answer", "Type only its heights, and I say which method gives them."),
    )

    def __init__(self) -> None:
        super().__init__()
        kept: list[str] = self.app.progress.kept(KEY) or [""] * 4
        problem, work, self._linkage, self._metric = kept
        self.draft = Draft(problem)
        self.editors = editor("1. The problem", _PROBLEM, problem), editor("2. The work", _WORK, work)
        self.main = Vertical(*self.editors, classes="editors")
        self._current, self._edits = 0, 0
        self._found: list[list[Figure]] = []

    @property
    def keyed(self) -> Widget:
        return self.editors[self._current]

    def on_descendant_focus(self) -> None:
        self._current = int(self.focused is self.editors[1])
        self.redraw()

    def on_screen_resume(self) -> None:
        self.attempt(self._read)

    def _settings(self) -> Settings:
        data = self.draft.data
        settings = Settings(self._linkage or Settings.linkage, self._metric or Settings.metric, self.draft.scale)
        return settings.suited_to(data) if data else settings

    def _problem(self) -> Problem:
        return pose(self.draft.checked(), self._settings())

    def scene(self) -> Scene:
        data, settings = self.draft.data, self._settings()
        sentence = "Type or paste the problem: points, or a triangle of distances."
        if data:
            sentence = f"Marking as {settings.linkage} linkage; Ctrl+K changes that."
            if not self._current:
                sentence += " Press Tab to go to the work."
            elif not self.editors[1].text.strip():
                sentence += " Type or paste the merges or heights, or press Ctrl+D to do it here."
        in_use = settings.linkage + (f" · {settings.metric}" if data and not data.is_matrix else "")
        return Scene("Check my work", in_use, self._found or draft_figures(self.draft), self.draft.query or sentence)

    def commands(self) -> Iterator[Command]:
        yield Command("tab shift+tab", "Go to the other box", self._other_box, "other box")
        yield Command("ctrl+k", "Change the linkage", partial(self._change, "linkage"), "linkage")
        if self.draft.data and not self.draft.data.is_matrix:
            yield Command("ctrl+e", "Change the metric", partial(self._change, "metric"), "metric")
        yield Command("ctrl+d ctrl+t", "Your turn: fill in the work on the sheet", self._fill_in, "fill in")
        yield Command("ctrl+u", "Empty the box", self.editors[self._current].clear, "empty")
        yield Command(
            "ctrl+l", "Change how the problem is read", partial(self.app.open, "data options", self.draft), "read as"
        )
        yield Command("ctrl+r", "Replay the right solution", lambda: self.app.open("replay", self._problem()), "replay")
        yield Command("pageup", "", lambda: self.canvas.scroll_panel(-3, 0))
        yield Command("pagedown", "Scroll what was found", lambda: self.canvas.scroll_panel(3, 0))

    def _other_box(self) -> None:
        self._current = 1 - self._current

    def _change(self, setting: str) -> None:
        settings = with_next(self._problem(), setting, 1).settings
        self._linkage, self._metric = settings.linkage, settings.metric
        self._keep()
        self._examine()

    def _fill_in(self) -> None:
        self.app.open("quiz", self._problem(), "build", [])

    def _keep(self) -> None:
        texts = [area.text for area in self.editors]
        kept = [*texts, self._linkage, self._metric] if any(texts) else []
        keep_typed(self.app.progress, KEY, "Checking your work", kept)

    def on_text_area_changed(self) -> None:
        self._keep()
        self._edits = edit = self._edits + 1
        self.set_timer(_PAUSE, lambda: self.attempt(self._read) if edit == self._edits else None)

    def _read(self) -> None:
        self.draft.type(self.editors[0].text)
        self._found = []
        reread(self.draft, self, self._examine)

    def _examine(self) -> None:
        data, text, settings = self.draft.data, self.editors[1].text, self._settings()
        if not data or not text.strip():
            return

        def work() -> list[list[Figure]]:
            try:
                return examined(pose(data, settings), text)
            except Refusal as refusal:
                return [
                    draft_figures(self.draft)[0],
                    [Working("I cannot read that yet", [remark(without_flags(str(refusal)))], 36)],
                ]

        self.compute("Marking", len(data.labels) * _SLOWNESS, work, self._show)

    def _show(self, found: list[list[Figure]]) -> None:
        self._found = found
        self.canvas.forget_scrolling()
