"""The menus of bundled datasets, and of lessons and exercises."""

from functools import partial

from tutor.app.menu import Entry, MenuScreen
from tutor.data.bundled import catalogue
from tutor.explain.figures import Figure
from tutor.explain.previews import bundled_problem, first_look


class DatasetMenu(MenuScreen):
    def __init__(self, title: str, next_screen: str) -> None:
        super().__init__("Linkage Tutor", title)
        self._next_screen = next_screen

    def listed(self) -> list[Entry]:
        return [
            Entry(name, dataset.shows, partial(self._choose, name), preview=partial(_preview, name))
            for name, dataset in catalogue().items()
        ]

    def _choose(self, name: str) -> None:
        self.app.open(self._next_screen, bundled_problem(name))


def _preview(name: str) -> list[Figure]:
    return first_look(bundled_problem(name))


class ItemMenu(MenuScreen):
    def __init__(self, kind: str) -> None:
        super().__init__("Linkage Tutor", f"{kind.capitalize()}s")
        self._kind = kind

    def listed(self) -> list[Entry]:
        app = self.app
        finished, begun = app.progress.finished(), {bookmark.item for bookmark in app.progress.bookmarks()}
        entries, only_read = [], app.progress.only_read()
        for item in app.course.of_kind(self._kind):
            mark, about = " ", "Not started yet."
            if item.key in only_read:
                mark, about = "○", "Read, but not passed: its check was shown to you. Go again and answer it."
            elif item.key in finished:
                mark, about = "✓", "You have passed this; it does no harm to go again."
            elif item.key in begun:
                mark, about = "…", "It goes on where you stopped."
            detail = item.pages[0].level or f"{len(item.pages)} pages"
            entries.append(Entry(f"{mark} {item.title}", about, partial(app.open, "study", item), detail))
        return entries
