"""Choosing the assignment that a lecturer has sent."""

from functools import partial
from itertools import islice
from pathlib import Path

import platformdirs
from textual import events

from tutor.app.menu import Entry, MenuScreen
from tutor.data.grid.source import dragged_path
from tutor.homework.assignments import is_an_assignment
from tutor.homework.taking import take
from tutor.text import clean

_MOST_LOOKED_AT = 500


class AssignmentMenu(MenuScreen):
    typing = True  # or a digit in a typed name would open somebody else's file
    about = (("Choosing", "Move with the arrows and press Enter, click a file, or type its path."),)

    def __init__(self) -> None:
        super().__init__("Linkage Tutor", "Do which assignment?")

    def listed(self) -> list[Entry]:
        folders = {platformdirs.user_downloads_path(): "in Downloads", Path.cwd(): "in this folder"}
        found = [
            Entry(
                clean(path.name),
                "Every answer is saved at once, in a file to hand in.",
                partial(self._take, path),
                where,
            )
            for folder, where in reversed(folders.items())
            for path in sorted(islice(folder.glob("*.json"), _MOST_LOOKED_AT))
            if is_an_assignment(path)
        ]
        about = "The .json file that your lecturer sent. You can also drop it on this window."
        return [*found, Entry("Open a file…", about, partial(self.app.choose_file, self._ask_path))]

    def _ask_path(self, start: str = "") -> None:
        self.ask("Open which file?", lambda text: self._take(dragged_path(text)), start)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and not self.asking:
            self.attempt(partial(self._ask_path, event.character or ""))
            event.stop()
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        """A file that is dropped on a terminal arrives as its path."""
        self.attempt(partial(self._take, dragged_path(event.text)))

    def _take(self, path: Path) -> None:
        self.app.open("sitting", take(path, self.app.progress))
