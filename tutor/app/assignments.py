"""Choosing the assignment that a lecturer has sent."""

from functools import partial
from itertools import islice
from pathlib import Path

import platformdirs

from tutor.app.menu import Entry, MenuScreen
from tutor.data.grid.source import dragged_path
from tutor.homework.assignments import is_an_assignment
from tutor.homework.taking import take
from tutor.text import clean

_MOST_LOOKED_AT = 500


class AssignmentMenu(MenuScreen):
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
        typed_path = partial(self.ask, "Open which file?", lambda text: self._take(dragged_path(text)))
        about = "The .json file that your lecturer sent. Type its path, or drop it on the window."
        return [*found, Entry("Open a file…", about, partial(self.app.choose_file, typed_path))]

    def _take(self, path: Path) -> None:
        self.app.open("sitting", take(path, self.app.progress))
