"""What every screen shares: a page on a canvas, its commands, tabs, zoom, the mouse and a line to type in."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from tutor.app.background import Job
from tutor.app.canvas import Canvas
from tutor.app.commands import Command, key_hints
from tutor.explain.figures import Span, Target
from tutor.refusal import Refusal
from tutor.views.board import Looking, Region
from tutor.views.page import Page, Painted, paint

if TYPE_CHECKING:
    from textual.widgets import Input

    from tutor.app.main import TutorApp

T = TypeVar("T")


class PageScreen(Screen[None]):
    AUTO_FOCUS = ""
    app: "TutorApp"
    about: tuple[tuple[str, str], ...] = ()
    """What the help says of this screen's panels."""
    projector = False
    typing = False
    """Whether printable keys go to a box, so that commands need other keys."""

    def __init__(self) -> None:
        super().__init__()
        self.looking = Looking()
        self.alert: Span | None = None
        self.job: Job | None = None
        self.box: Input | None = None
        self._asking: tuple[str, Callable[[str], None]] | None = None
        self._painted: Painted | None = None
        self.canvas = Canvas(self.painted, lambda: self.app.palette + (" projector" if self.projector else ""))

    def compose(self) -> ComposeResult:
        yield self.canvas

    def page(self) -> Page:
        raise NotImplementedError

    def commands(self) -> Iterator[Command]:
        yield from ()

    def clicked(self, target: Target) -> None:
        """Something particular to this screen was clicked."""

    def submitted(self, text: str) -> None:
        """Enter was pressed in a box that this screen keeps open."""

    def all_commands(self) -> list[Command]:
        app, letters = self.app, not self.typing and not self._asking
        common = [
            Command("tab", "Show the next panel", lambda: self._next_tab(1), "panel"),
            Command("shift+tab", "Show the previous panel", lambda: self._next_tab(-1)),
            Command(
                "z f7" if letters else "f7",
                "Zoom a panel to the whole screen, and back",
                self._zoom,
                "unzoom" if self.looking.zoomed else "zoom",
            ),
            Command(
                "g f5" if letters else "f5", "Open the glossary", app.open_glossary, "glossary" if self.typing else ""
            ),
            Command("f8", "Switch between the dark and light themes", app.switch_theme),
            Command("ctrl+p", "Search every command", app.action_command_palette),
            Command("escape", "Go back", self._escape, "back" if self.goes_back else ""),
            Command(
                "question_mark f1" if letters else "f1",
                "Explain this screen and its keys",
                lambda: app.open_help(self),
                "help",
            ),
            Command("q ctrl+c" if letters else "ctrl+c", "Quit", app.exit, "quit"),
        ]
        if self._asking:
            return [Command("enter", "", str, "accept"), Command("escape", "", self._escape, "cancel"), common[-1]]
        if self.looking.zoomed:
            return [*self.scroll_commands("scroll"), common.pop(2), *self.commands(), *common]
        return [*self.commands(), *common]

    @property
    def goes_back(self) -> bool:
        return True

    def painted(self) -> Painted:
        if self._painted is None:
            page = self.page()
            alert = Span(self.job.status, "note") if self.job else self.alert or page.alert
            page = replace(
                page,
                alert=alert,
                entry=self._asking[0] if self._asking else page.entry,
                keys=key_hints(self.all_commands()),
            )
            self._painted = paint(page, *self.app.size, self.looking)
        return self._painted

    def redraw(self) -> None:
        self._painted = None
        self.canvas.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_unmount(self) -> None:
        if self.job:
            self.job.cancel()

    def attempt(self, action: Callable[[], object]) -> None:
        """Whatever is refused is said on the screen, and nothing changes."""
        self.alert = None
        try:
            action()
        except Refusal as refusal:
            self.alert = Span(str(refusal), "bad")
        self.redraw()

    def press(self, key: str) -> bool:
        command = next((command for command in self.all_commands() if key in command.keys.split()), None)
        if command and (not self.job or command.footer == "quit" or key == "escape"):
            self.attempt(command.run)
        return command is not None

    def on_key(self, event: events.Key) -> None:
        if not (event.key == "enter" and self.focused) and self.press(event.key):
            event.stop()
            event.prevent_default()

    def compute(self, words: str, size: int, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Small work is done at once. Large work leaves the screen alive, shows progress and stops on Escape."""
        if size <= Job.AT_ONCE:
            then(work())
            return

        def finish(outcome: Callable[[], T]) -> None:
            self.job = None
            self.attempt(lambda: then(outcome()))

        if self.job:
            self.job.cancel()
        self.job = Job(self, words, work, finish, self.redraw)

    def ask(self, label: str, then: Callable[[str], None], value: str = "") -> None:
        self._asking = label, then
        self.open_box(label, value)

    def open_box(self, label: str, value: str = "") -> None:
        from textual.widgets import Input  # a replay starts sooner without it

        if self.box is None:
            self.box = Input(compact=True, max_length=2000, select_on_focus=False)
            self.box.cursor_blink = False
            self.mount(self.box)
        self.box.styles.margin = (0, 1, 1, len(label) + 2)
        self.box.value, self.box.display = value, True
        self.box.cursor_position = len(value)
        self.set_focus(self.box)

    def close_box(self) -> None:
        self._asking = None
        if self.box:
            self.box.display = False
        self.set_focus(None)

    def on_input_submitted(self, event: "Input.Submitted") -> None:
        def accept() -> None:
            if not self._asking:
                self.submitted(event.value)
                return
            asking = self._asking
            if event.value.strip():
                asking[1](event.value.strip())  # a refusal leaves the box open with its text
            if self._asking is asking:
                self.close_box()

        self.attempt(accept)

    def _escape(self) -> None:
        if self.job:
            self.job.cancel()
            self.job, self.alert = None, Span("Cancelled.", "note")
        elif self._asking:
            self.close_box()
        elif self.looking.zoomed:
            self._zoom()
        else:
            self.back()

    def back(self) -> None:
        self.app.pop_screen()

    def forget_scrolling(self) -> None:
        self.looking = replace(self.looking, scrolls={})

    def _next_tab(self, by: int) -> None:
        region = next((region for region in self.painted().regions if len(region.tabs) > 1), None)
        if region:
            self.looking = replace(
                self.looking, tab=region.tabs[(region.tabs.index(region.figure) + by) % len(region.tabs)]
            )
        else:
            self._zoom()

    def _zoom(self, figure: int | None = None) -> None:
        """Without a choice, zoom the open tab, or else a panel that has more than it shows."""
        regions = [region for region in self.painted().regions if region.figure >= 0]
        if figure is None and not self.looking.zoomed:
            figure = next(
                (r.figure for r in regions if r.figure == self.looking.tab),
                next((r.figure for r in regions if r.more), None),
            )
        self.looking = Looking(
            self.looking.tab if figure is None else figure, bool(regions) and not self.looking.zoomed
        )

    def scroll_by(self, region: Region | None, down: int, across: int) -> None:
        region = region or next((region for region in reversed(self.painted().regions) if region.more), None)
        if region:
            moved = {region.figure: (region.scrolled[0] + down, region.scrolled[1] + across)}
            self.looking = replace(self.looking, scrolls={**self.looking.scrolls, **moved})

    def scroll_commands(self, footer: str = "") -> Iterator[Command]:
        yield Command("up", "Scroll up", lambda: self.scroll_by(None, -2, 0), footer)
        yield Command("down", "Scroll down", lambda: self.scroll_by(None, 2, 0), footer)
        yield Command("ctrl+left", "", lambda: self.scroll_by(None, 0, -1))
        yield Command("ctrl+right", "Scroll sideways, or back with ^←", lambda: self.scroll_by(None, 0, 1))

    def _wheel(self, event: events.MouseEvent, by: int, sideways: bool) -> None:
        if region := self.painted().region(event.screen_x, event.screen_y):
            self.scroll_by(region, *((0, by) if sideways or event.shift or event.ctrl else (2 * by, 0)))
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
        place = event.screen_x, event.screen_y
        match self.painted().target(*place) if self.get_widget_at(*place)[0] is self.canvas else None:
            case ("key", "enter") if self.focused is self.box and self.box:
                self.app.simulate_key("enter")
            case ("key", str(key)):
                self.press(key)
            case ("tab", int(figure)):
                self.looking = replace(self.looking, tab=figure)
                self.redraw()
            case ("zoom", int(figure)):
                self.attempt(lambda: self._zoom(figure))
            case tuple(target) if not self.job and not self._asking:
                self.attempt(lambda: self.clicked(target))
