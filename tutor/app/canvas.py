"""The one widget that shows a page. It paints only when the terminal asks, so held keys never queue repaints."""

from collections.abc import Callable

from rich.segment import Segment
from textual.strip import Strip
from textual.widget import Widget

from tutor.views.page import Painted
from tutor.views.palette import style_of


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, painted: Callable[[], Painted], palette: Callable[[], str]) -> None:
        super().__init__()
        self._painted, self._palette = painted, palette

    def render_line(self, y: int) -> Strip:
        lines, palette = self._painted().lines, self._palette()
        if y >= len(lines):
            return Strip.blank(self.size.width, style_of("", palette))
        return Strip(
            [Segment(text, style_of(roles, palette)) for text, roles, _ in lines[y] if text], self.size.width
        ).simplify()
