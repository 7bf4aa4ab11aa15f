"""The one widget that shows a page. It paints only when the terminal asks, so held keys never queue repaints."""

from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tutor.explain.figures import Span
from tutor.views.page import Painted
from tutor.views.palette import style_of


@lru_cache(maxsize=1024)
def _look(roles: str, palette: str) -> tuple[Style, object]:
    """A style, and what a blank looks like in it."""
    style = style_of(roles, palette)
    return style, style.color if style.reverse else style.bgcolor


@lru_cache(maxsize=256)
def _strip(line: tuple[Span, ...], palette: str, width: int) -> Strip:
    """Each run of one style costs an escape code, so blanks join the run before them when they can."""
    runs: list[tuple[list[str], Style]] = []
    style, paper = None, None
    for text, roles, _ in line:
        own, own_paper = _look(roles, palette)
        if own is style or (own_paper == paper and text.isspace()):
            runs[-1][0].append(text)
        elif text:
            runs.append(([text], own))
            style, paper = own, own_paper
    return Strip([Segment("".join(texts), style) for texts, style in runs], width)


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, painted: Callable[[], Painted], palette: Callable[[], str]) -> None:
        super().__init__()
        self._painted, self._palette = painted, palette

    def render_lines(self, crop: Region) -> list[Strip]:
        """The lines are final as they are, so they skip the styling that other widgets' lines go through."""
        lines, palette, width = self._painted().lines, self._palette(), self.app.size.width
        blank = (Span(" " * width),)
        strips = [_strip(tuple(lines[y]) if y < len(lines) else blank, palette, width) for y in crop.line_range]
        for line_filter in self.get_line_filters() if self.app.no_color else ():
            strips = [strip.apply_filter(line_filter, self.background_colors[1]) for strip in strips]
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]
