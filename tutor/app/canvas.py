"""The widget that shows figures. It paints only when the terminal asks, so held keys never queue repaints."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tutor.explain.figures import Span, Target
from tutor.views import board
from tutor.views.board import Looking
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
    """It keeps what the reader has done to the view: the open tab, the zoom and the scrolling."""

    ALLOW_SELECT = False

    def __init__(
        self,
        paint: Callable[[int, int, Looking], Painted],
        clicked: Callable[[Target], None],
        palette: Callable[[], str],
        is_turned: Callable[[], bool],
        classes: str = "",
    ) -> None:
        super().__init__(classes=classes)
        self._paint, self._clicked, self._palette = paint, clicked, palette
        self._is_turned = is_turned
        self.looking = Looking()
        self._painted: Painted | None = None
        self._painted_at = self.size

    def painted(self) -> Painted:
        size = self.size or self.app.size
        if self._painted is None or self._painted_at != size:
            self._painted, self._painted_at = self._paint(*size, replace(self.looking, turned=self._is_turned())), size
        return self._painted

    def redraw(self) -> None:
        self._painted = None
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        """The lines are final as they are, so they skip the styling that other widgets' lines go through."""
        lines, palette, width = self.painted().lines, self._palette(), self._painted_at.width
        blank = (Span(" " * width),)
        strips = [_strip(tuple(lines[y]) if y < len(lines) else blank, palette, width) for y in crop.line_range]
        for line_filter in self.get_line_filters() if self.app.no_color else ():
            strips = [strip.apply_filter(line_filter, self.background_colors[1]) for strip in strips]
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]

    def forget_scrolling(self) -> None:
        self.looking = replace(self.looking, scrolls={})

    def next_tab(self, by: int) -> None:
        region = next((region for region in self.painted().regions if len(region.tabs) > 1), None)
        if region:
            tab = region.tabs[(region.tabs.index(region.figure) + by) % len(region.tabs)]
            self.looking = replace(self.looking, tab=tab)

    def zoom(self, figure: int | None = None) -> None:
        """Without a choice, zoom the open tab, or else a panel that has more than it shows."""
        looking, regions = self.looking, [region for region in self.painted().regions if region.figure >= 0]
        if figure is None and not looking.zoomed:
            wanting = [r for r in regions if r.figure == looking.tab] or [r for r in regions if r.more]
            figure = wanting[0].figure if wanting else None
        self.looking = Looking(looking.tab if figure is None else figure, bool(regions) and not looking.zoomed)

    def scroll_panel(self, down: int, across: int, region: board.Region | None = None) -> None:
        region = region or next((region for region in reversed(self.painted().regions) if region.more), None)
        if region:
            moved = {region.figure: (region.scrolled[0] + down, region.scrolled[1] + across)}
            self.looking = replace(self.looking, scrolls={**self.looking.scrolls, **moved})

    def _wheel(self, event: events.MouseEvent, by: int, sideways: bool) -> None:
        if region := self.painted().region(event.x, event.y):
            down, across = (0, by) if sideways or event.shift or event.ctrl else (2 * by, 0)
            self.scroll_panel(down, across, region)
            self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1, False)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1, False)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._wheel(event, 1, True)

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._wheel(event, -1, True)

    def on_click(self, event: events.Click) -> None:
        if target := self.painted().target(event.x, event.y):
            self._clicked(target)
