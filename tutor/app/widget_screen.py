"""A screen of Textual's own widgets, between the usual bars and with any figures on a canvas beside them."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tutor.app.commands import key_hints
from tutor.app.screen import TutorScreen
from tutor.explain.figures import Line, Scene, Span
from tutor.views.board import Looking, draw_board
from tutor.views.lines import fitted
from tutor.views.page import Painted, out_of_view
from tutor.views.screen_bars import footer, heading

_STYLES = {
    "strong": "bold",
    "accent": "bold $accent",
    "term": "$accent",
    "dim": "$dim",
    "code": "$primary",
    "note": "$primary",
    "good": "$success",
    "bad": "$error",
}


def content(line: Sequence[Span]) -> Content:
    """Never markup, so a label such as a[/] stays text."""
    return Content.assemble(*((span.text, _STYLES.get(span.style, "")) for span in line))


class WidgetScreen(TutorScreen):
    DEFAULT_CSS = """
    WidgetScreen {
        & > * { layer: page; }
        & > Input { layer: boxes; }
        & > .bar { height: 1; }
        & > .sentence { height: auto; min-height: 2; max-height: 40%; padding: 0 1; }
        & > .question { height: 1; padding: 0 1; }
        & > .body { height: 1fr; }
        & .figures { width: 1fr; height: 100%; }
        & .panel {
            height: 100%;
            border: round $faint;
            border-title-color: $foreground;
            border-title-style: bold;
            background: $background;
            padding: 0 1;
            scrollbar-size: 1 1;
            scrollbar-color: $dim;
            scrollbar-background: $surface;
        }
        & .panel:focus { border: round $faint; background-tint: transparent; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._bars = [self.new_canvas(paint, "bar") for paint in (self._paint_heading, self._paint_footer)]
        self._sentence, self._question = Static(classes="sentence"), Static(classes="question")
        self.main: Widget = self.canvas

    @property
    def keyed(self) -> Widget:
        """The widget that has the keys."""
        return self.main

    def scene(self) -> Scene:
        """The heading, the sentence under it, and the figures beside the main widget."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self._bars[0], self._sentence)
        yield Horizontal(self.main, self.canvas, classes="body")
        yield from (self._question, self._bars[1])

    def on_mount(self) -> None:
        self.set_focus(self.keyed)
        self.redraw()

    def redraw(self) -> None:
        scene, notice = self.scene(), self.notice
        self._sentence.update(content([notice or Span(scene.sentence)]))
        self._sentence.display = bool(notice or scene.sentence)
        self._question.update(content([Span(self.asking[0] if self.asking else "", "accent")]))
        self._question.display = bool(self.asking)
        self.canvas.display = bool(scene.figures)
        self.main.display = not self.canvas.looking.zoomed
        self.main.set_class(bool(scene.figures), "beside-figures")
        if not self.asking:
            self.set_focus(self.keyed if self.main.display else None)
        for canvas in (self.canvas, *self._bars):
            canvas.redraw()

    def paint_canvas(self, width: int, height: int, looking: Looking) -> Painted:
        lines, regions = draw_board(self.scene().rows, width, height, looking)
        return Painted([fitted(line, width) for line in lines], regions)

    def _paint_heading(self, width: int, height: int, looking: Looking) -> Painted:
        return _one_line(heading(self.scene(), width)[0])

    def _paint_footer(self, width: int, height: int, looking: Looking) -> Painted:
        return _one_line(footer(key_hints(self.all_commands()), width, out_of_view(self.canvas.painted().regions)))


def _one_line(line: Line) -> Painted:
    return Painted([line], [])
