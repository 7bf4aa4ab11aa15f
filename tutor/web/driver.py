"""A Textual driver whose terminal is xterm.js, on the other side of a web worker."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual._xterm_parser import XTermParser  # private, which is why the site pins Textual
from textual.driver import Driver
from textual.geometry import Size

_START = "\x1b[?1049h\x1b[?25l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h\x1b[?7l"


class PageDriver(Driver):
    show: ClassVar[Callable[[str], None]]
    _parser: XTermParser

    def write(self, data: str) -> None:
        type(self).show(data)

    def start_application_mode(self) -> None:
        self._parser = XTermParser()
        self.write(_START)
        self.resize(*self._size or (80, 24))

    def resize(self, columns: int, rows: int) -> None:
        self._size = columns, rows
        self.send_message(events.Resize(Size(columns, rows), Size(columns, rows)))

    def receive(self, data: str) -> None:
        """Each key arrives whole, so an Escape need not wait to see whether more follows."""
        for message in [events.Key("escape", data)] if data == "\x1b" else self._parser.feed(data):
            self.process_message(message)

    def disable_input(self) -> None:
        """The page stops sending when the app ends."""

    def stop_application_mode(self) -> None:
        """There is no terminal to give back."""
