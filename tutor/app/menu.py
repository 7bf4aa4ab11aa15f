"""A list to choose from, with something to look at beside it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.widgets import OptionList

from tutor.app.commands import Command
from tutor.app.widget_screen import WidgetScreen, content
from tutor.explain.figures import Figure, Scene, Span
from tutor.views.lines import left


class Entry(NamedTuple):
    title: str
    about: str
    open: Callable[[], object]
    detail: str = ""
    preview: Callable[[], Sequence[Figure]] = tuple
    key: str = ""
    """For an entry that comes and goes, so that the others keep their numbers."""


class MenuScreen(WidgetScreen):
    DEFAULT_CSS = """
    MenuScreen OptionList.panel {
        width: 1fr;
        max-height: 100%;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        &.beside-figures { width: 38; max-width: 50%; }
        & > .option-list--option-highlighted { color: $accent; background: $lit; text-style: bold; }
        & > .option-list--option-hover { background: $surface; }
    }
    """
    about = (("Choosing", "Move with the arrows and press Enter, click an entry, or type its number."),)

    def __init__(self, heading: str, title: str) -> None:
        super().__init__()
        self._heading = heading
        self.main = self.options = OptionList(classes="panel")
        self.options.border_title = Content(title)
        self.entries: list[Entry] = []
        self._entry_keys: list[str] = []
        self._marked = 0
        self._is_stale = False
        self._typed = ""

    def listed(self) -> list[Entry]:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.relist()

    def on_screen_suspend(self) -> None:
        self._is_stale = True

    def on_screen_resume(self) -> None:
        if self._is_stale:
            self.relist()

    def relist(self) -> None:
        """The entries may have changed."""
        self.entries = self.listed()
        numbers = count(1)
        self._entry_keys = ["" if self.typing else entry.key or str(next(numbers)) for entry in self.entries]
        self._marked = max(0, min(self.options.highlighted or 0, len(self.entries) - 1))
        self.options.set_options(map(self._prompt, range(len(self.entries))))
        self.options.highlighted = self._marked

    def _prompt(self, index: int) -> Content:
        """The mark shows the choice where there is no colour."""
        entry, width = self.entries[index], max(cell_len(entry.title) for entry in self.entries)
        key = self._entry_keys[index]
        number = Span(f"▸{key:>2}  ") if index == self._marked else Span(f" {key:>2}  ", "dim")
        if not entry.detail:
            return content([number, Span(entry.title)])
        return content([number, Span(left(entry.title, width + 2)), Span(entry.detail, "dim")])

    @property
    def chosen(self) -> Entry:
        return self.entries[self._marked]

    def in_use(self) -> str:
        return ""

    def beside(self) -> Sequence[Sequence[Figure]]:
        return [[figure] for figure in self.chosen.preview()]

    def scene(self) -> Scene:
        if not self.entries:
            return Scene(self._heading, sentence="There is nothing here.")
        return Scene(self._heading, self.in_use(), self.beside(), self.chosen.about)

    def commands(self) -> Iterator[Command]:
        if self.entries:
            yield Command("up", "The previous entry", self.options.action_cursor_up, "choose")
            yield Command("down", "The next entry", self.options.action_cursor_down, "choose")
            yield Command(
                "enter right space", "Open the entry", lambda: self._open(self.options.highlighted or 0), "open"
            )
        # The widget's own paging fails in a window so small that none of it is laid out.
        yield Command("pageup", "", partial(self._page, -1))
        yield Command("pagedown", "", partial(self._page, 1))
        for key in dict.fromkeys("".join(self._entry_keys)):
            yield Command(key, "", partial(self._type, key))

    def _type(self, key: str) -> None:
        """A number that may go on, as 1 may to 14, only marks its entry."""
        keys = self._entry_keys
        is_going_on = self._typed == keys[self.options.highlighted or 0] and self._typed + key in keys
        self._typed = typed = self._typed + key if is_going_on else key
        if typed in keys:
            self.options.highlighted = keys.index(typed)
            if sum(other.startswith(typed) for other in keys) == 1:
                self._open(keys.index(typed))
            else:
                self.alert = Span(f"Press Enter for {typed}, or type the next digit.", "note")

    def _page(self, by: int) -> None:
        if self.entries:
            wanted = (self.options.highlighted or 0) + by * max(1, self.options.size.height)
            self.options.highlighted = min(max(0, wanted), len(self.entries) - 1)

    def on_option_list_option_highlighted(self) -> None:
        before, self._marked = self._marked, self.options.highlighted or 0
        if before != self._marked:
            for index in (before, self._marked):
                self.options.replace_option_prompt_at_index(index, self._prompt(index))
            self.canvas.forget_scrolling()
        self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.job and not self.asking:
            self.attempt(partial(self._open, event.option_index))

    def _open(self, index: int) -> None:
        self.options.highlighted, self._typed = index, ""
        self.entries[index].open()
