"""The line that answers are typed in."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input


class EntryBox(Input):
    def __init__(self, changed: Callable[[], None], entered: Callable[[str], None]) -> None:
        super().__init__(compact=True, max_length=2000, select_on_focus=False)
        self._changed, self._entered, self.cursor_blink = changed, entered, False

    def on_key(self, event: events.Key) -> None:
        """By way of a binding, Enter would be overtaken by the letters that were typed after it."""
        if event.key == "enter":
            event.stop()
            event.prevent_default()
            self._entered(self.value)

    def watch_value(self) -> None:
        """A message would arrive a frame late, and so repaint twice."""
        self._changed()

    @property
    def content_width(self) -> int:
        """A width that grew with each letter would lay the screen out again each time."""
        return max(super().content_width, self.size.width)
