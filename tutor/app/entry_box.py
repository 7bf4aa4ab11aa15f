"""The line that answers are typed in."""

from collections.abc import Callable

from textual.widgets import Input


class EntryBox(Input):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(compact=True, max_length=2000, select_on_focus=False)
        self._changed, self.cursor_blink = changed, False

    def watch_value(self) -> None:
        """A message would arrive a frame late, and so repaint twice."""
        self._changed()

    @property
    def content_width(self) -> int:
        """A width that grew with each letter would lay the screen out again each time."""
        return max(super().content_width, self.size.width)
