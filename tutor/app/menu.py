"""A list to choose from, with something to look at beside it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tutor.app.commands import Command
from tutor.app.screen import PageScreen
from tutor.explain.figures import Figure, Line, Scene, Span, Table, Target
from tutor.views.page import Page


class Entry(NamedTuple):
    title: str
    about: str
    open: Callable[[], object]
    detail: str = ""
    preview: Callable[[], Sequence[Figure]] = tuple


class MenuScreen(PageScreen):
    about = (("Choosing", "Move with the arrows and press Enter, click an entry, or press its number."),)

    def __init__(self, heading: str, title: str, entries: Callable[[], list[Entry]], chosen: int = 0) -> None:
        super().__init__()
        self._heading, self._title, self._entries, self.chosen = heading, title, entries, chosen
        self.entries: list[Entry] = []

    def on_mount(self) -> None:
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        self.entries = self._entries()
        self.chosen = min(self.chosen, len(self.entries) - 1)

    def in_use(self) -> str:
        return ""

    def beside(self) -> Sequence[Sequence[Figure]]:
        """The first row goes beside the list, and any other below it."""
        return [self.entries[self.chosen].preview()]

    def page(self) -> Page:
        if not self.entries:
            return Page(Scene(self._heading, sentence="There is nothing here."))
        beside, *below = self.beside()
        width = 9 + max(len(entry.title) + len(entry.detail) for entry in self.entries)
        menu = Table(
            self._title, [], len(self.entries), self._row, follow=self.chosen, words=(0, 1, 2), width=min(46, width + 4)
        )
        return Page(Scene(self._heading, self.in_use(), [[menu, *beside], *below], self.entries[self.chosen].about))

    def _row(self, index: int) -> Line:
        entry, target, chosen = self.entries[index], ("entry", index), index == self.chosen
        number = f"{'▸' if chosen else ' '}{index + 1:>2}"
        return [
            Span(number, "accent" if chosen else "dim", target),
            Span(entry.title, "accent" if chosen else "", target),
            Span(entry.detail, "dim", target),
        ]

    def commands(self) -> Iterator[Command]:
        if not self.entries:
            return
        yield Command("up", "The previous entry", partial(self._move, -1), "choose")
        yield Command("down", "The next entry", partial(self._move, 1), "choose")
        yield Command("enter right space", "Open the entry", lambda: self._open(self.chosen), "open")
        yield Command("pageup", "", partial(self._move, -min(10, self.chosen)))
        yield Command("pagedown", "", partial(self._move, min(10, len(self.entries) - 1 - self.chosen)))
        yield Command("home", "", partial(self._move, -self.chosen))
        yield Command("end", "", partial(self._move, -self.chosen - 1))
        for index in range(min(9, len(self.entries))):
            yield Command(str(index + 1), "", partial(self._open, index))

    def _move(self, by: int) -> None:
        self.chosen = (self.chosen + by) % len(self.entries)
        self.forget_scrolling()

    def _open(self, index: int) -> None:
        self.chosen = index
        self.entries[index].open()
        self.entries = self._entries()

    def clicked(self, target: Target) -> None:
        if target[0] == "entry":
            self._open(int(target[1]))
