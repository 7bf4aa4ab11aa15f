"""A screen that is all figures, and so is painted as one page."""

from dataclasses import replace

from textual.app import ComposeResult

from tutor.app.commands import key_hints
from tutor.app.screen import TutorScreen
from tutor.views.board import Looking
from tutor.views.page import Page, Painted, paint


class PageScreen(TutorScreen):
    DEFAULT_CSS = "PageScreen > Canvas { layer: page; width: 100%; height: 100%; }"

    def compose(self) -> ComposeResult:
        yield self.canvas

    def page(self) -> Page:
        raise NotImplementedError

    def paint_canvas(self, width: int, height: int, looking: Looking) -> Painted:
        page = self.page()
        page = replace(
            page,
            alert=self.notice or page.alert,
            entry=self.asking[0] if self.asking else page.entry,
            keys=key_hints(self.all_commands()),
        )
        painted = paint(page, width, height, looking)
        if self.box:
            self.box.styles.margin = (0, 1, painted.under_entry, len(page.entry) + 2)
        return painted
