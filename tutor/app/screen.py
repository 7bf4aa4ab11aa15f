"""What every screen shares: its commands, long work, refusals, and a line to type in."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from textual import events
from textual.screen import Screen

from tutor.app.background import Job
from tutor.app.canvas import Canvas
from tutor.app.commands import Command
from tutor.app.main import TutorApp
from tutor.explain.figures import Span, Target
from tutor.explain.setting_names import without_flags
from tutor.refusal import Refusal
from tutor.views.board import Looking
from tutor.views.page import Painted

if TYPE_CHECKING:
    from textual.widgets import Input


class TutorScreen(Screen[None]):
    DEFAULT_CSS = """
    TutorScreen { layers: page boxes; overflow: hidden; }
    TutorScreen > Input { layer: boxes; dock: bottom; width: 1fr; background: $surface; }
    """
    AUTO_FOCUS = ""
    app: TutorApp
    about: tuple[tuple[str, str], ...] = ()
    """What the help says of this screen's panels."""
    projector = False
    typing = False
    """Whether printable keys go to a box, so that commands need other keys."""
    goes_back = True

    def __init__(self) -> None:
        super().__init__()
        self.alert: Span | None = None
        self.job: Job | None = None
        self.box: Input | None = None
        self.asking: tuple[str, Callable[[str], None]] | None = None
        self.canvas = self.new_canvas(self.paint_canvas, "figures")

    def new_canvas(self, paint: Callable[[int, int, Looking], Painted], classes: str) -> Canvas:
        return Canvas(paint, self._follow, self._palette, lambda: self.app.are_trees_turned, classes)

    def _palette(self) -> str:
        return f"{self.app.palette} projector" if self.projector else self.app.palette

    def paint_canvas(self, width: int, height: int, looking: Looking) -> Painted:
        raise NotImplementedError

    def commands(self) -> Iterator[Command]:
        yield from ()

    def clicked(self, target: Target) -> None:
        """Something particular to this screen was clicked."""

    def submitted(self, text: str) -> None:
        """Enter was pressed in a box that this screen keeps open."""

    @property
    def notice(self) -> Span | None:
        """What takes the place of the screen's usual sentence."""
        return Span(self.job.status, "note") if self.job else self.alert

    def _keys(self, letter: str, other: str, control: str = "") -> str:
        """Not every keyboard has F-keys, so where letters are typed, one with Ctrl stands in."""
        return f"{other} {control}".strip() if self.typing or self.asking else f"{letter} {other}"

    def all_commands(self) -> list[Command]:
        app, canvas = self.app, self.canvas
        leave = Command(self._keys("q", "ctrl+c"), "Quit", app.leave, "quit", while_busy=True, word="quit")
        if self.asking:
            cancel = Command("escape", "", self._escape, "cancel", while_busy=True)
            return [Command("enter", "", str, "accept"), cancel, leave]
        zoom = Command(
            self._keys("z", "f7", "ctrl+b"), "Zoom a panel to the whole screen, and back", canvas.zoom, word="zoom"
        )
        if canvas.looking.zoomed:
            own = [*self.scroll_commands("scroll"), zoom._replace(footer="unzoom"), *self.commands()]
        else:
            own = [*self.commands(), zoom._replace(footer="zoom", reaches="overflow")]
        return [
            *own,
            Command("tab", "Show the next panel", lambda: canvas.next_tab(1), "panel", "tabs"),
            Command("shift+tab", "Show the previous panel", lambda: canvas.next_tab(-1)),
            Command(
                self._keys("g", "f5", "ctrl+g"),
                "Open the glossary",
                self.open_glossary,
                "glossary" if self.typing else "",
                word="glossary",
            ),
            Command(
                self._keys("T", "f8", "ctrl+n"),
                "Switch between the dark and light themes",
                app.switch_theme,
                word="theme",
            ),
            Command(self._keys("o", "f10"), "Turn trees on their side, and back", app.turn_trees, word="turn"),
            Command("ctrl+p", "Search every command", app.action_command_palette),
            Command("escape", "Go back", self._escape, "back" if self.goes_back else "", while_busy=True),
            Command(
                self._keys("question_mark", "f1", "ctrl+f"),
                "Explain this screen and its keys",
                self.open_help,
                "help",
                word="help",
            ),
            leave,
        ]

    def scroll_commands(self, footer: str = "") -> Iterator[Command]:
        scroll = self.canvas.scroll_panel
        yield Command("up", "Scroll up", lambda: scroll(-2, 0), footer)
        yield Command("down", "Scroll down", lambda: scroll(2, 0), footer)
        yield Command("ctrl+left", "", lambda: scroll(0, -1))
        yield Command("ctrl+right", "Scroll sideways, or back with ^←", lambda: scroll(0, 1))

    def open_help(self) -> None:
        commands = self.all_commands()
        self.app.open(
            "help", self.about, commands if self.typing and self.box else [c._replace(word="") for c in commands]
        )

    def open_glossary(self) -> None:
        self.app.open("glossary")

    def redraw(self) -> None:
        self.canvas.redraw()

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
            self.alert = Span(without_flags(str(refusal)), "bad")
        self.redraw()

    def press(self, key: str) -> bool:
        command = next((command for command in self.all_commands() if key in command.keys.split()), None)
        if command and (not self.job or command.while_busy):
            self.attempt(command.run)
        return command is not None

    def on_key(self, event: events.Key) -> None:
        # A key that was typed before the box had the focus arrives here.
        if self.asking and self.box and event.key == "enter":
            self._entered(self.box.value)
        elif self.asking and self.box and event.is_printable:
            self.open_box(self.asking[0], self.box.value + (event.character or ""))
        elif not self.press(event.key):
            return
        event.stop()
        event.prevent_default()

    def _follow(self, target: Target) -> None:
        match target:
            case ("key", "enter") if self.box and self.focused is self.box:
                self._entered(self.box.value)
            case ("key", str(key)):
                self.press(key)
            case ("tab", int(figure)):
                self.canvas.looking = replace(self.canvas.looking, tab=figure)
                self.redraw()
            case ("zoom", int(figure)):
                self.attempt(lambda: self.canvas.zoom(figure))
            case _ if not self.job and not self.asking:
                self.attempt(lambda: self.clicked(target))

    def compute[T](self, words: str, size: int, work: Callable[[], T], then: Callable[[T], object]) -> None:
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
        self.asking = label, then
        self.open_box(label, value)

    def open_box(self, label: str, value: str = "") -> None:
        from tutor.app.entry_box import EntryBox  # a replay starts sooner without it

        if self.box is None:
            self.box = EntryBox(self.canvas.redraw, self._entered)
            self.mount(self.box)
        self.box.styles.margin = (0, 1, 1, len(label) + 2)
        self.box.value, self.box.display = value, True
        self.box.cursor_position = len(value)
        self.set_focus(self.box)

    def close_box(self) -> None:
        self.asking = None
        if self.box:
            self.box.display = False
        self.set_focus(None)

    def _entered(self, text: str) -> None:
        def accept() -> None:
            if not (asking := self.asking):
                self.submitted(text)
                return
            if text.strip():
                asking[1](text.strip())  # a refusal leaves the box open with its text
            if self.asking is asking:
                self.close_box()

        self.attempt(accept)

    def _escape(self) -> None:
        if self.job:
            self.job.cancel()
            self.job, self.alert = None, Span("Cancelled.", "note")
        elif self.asking:
            self.close_box()
        elif self.canvas.looking.zoomed:
            self.canvas.zoom()
        elif self.goes_back:
            self.back()

    def back(self) -> None:
        self.app.pop_screen()
