"""The app: a stack of screens. A screen asks it for the next one by name."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, runtime_checkable

from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from tutor.app.commands import Command, shown
from tutor.app.destinations import DESTINATIONS, screen_named
from tutor.app.search import SearchScreen
from tutor.views.palette import PALETTES

if TYPE_CHECKING:
    from tutor.course.content import Course
    from tutor.course.progress import Progress


@runtime_checkable
class Commanded(Protocol):
    def all_commands(self) -> list[Command]: ...

    def attempt(self, action: Callable[[], object]) -> None: ...


class TutorApp(App[None]):
    TITLE = "Linkage Tutor"
    has_threads = True
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self, first: Callable[[], Screen[Any]] | None = None, palette: str = "dark", course: Course | None = None
    ) -> None:
        super().__init__()
        self._first, self._course = first, course
        self.are_trees_turned = False
        self.parting: Callable[[], tuple[str, bool]] | None = None
        """What the latest sitting has to say when the program ends."""
        for name in ("dark", "light"):
            colours = PALETTES[name]
            self.register_theme(
                Theme(
                    name,
                    colours.operand,
                    accent=colours.accent,
                    foreground=colours.ink,
                    background=colours.paper,
                    surface=colours.bar,
                    success=colours.good,
                    error=colours.bad,
                    dark=name == "dark",
                    variables={"dim": colours.dim, "faint": colours.faint, "lit": colours.lit},
                )
            )
        self.theme = palette

    @property
    def palette(self) -> str:
        return "dark" if self.current_theme.dark else "light"

    @cached_property
    def course(self) -> Course:
        from tutor.course.content import Course

        return self._course or Course.bundled()

    @cached_property
    def progress(self) -> Progress:
        from tutor.course.progress import Progress

        return Progress(self.course.name)

    def on_mount(self) -> None:
        self.push_screen(self._first() if self._first else screen_named("home"))

    def open(self, name: str, *arguments: object) -> None:
        self.push_screen(screen_named(name, *arguments))

    def switch_to(self, name: str, *arguments: object) -> AwaitComplete:
        return self.switch_screen(screen_named(name, *arguments))

    def pop_screen(self) -> AwaitComplete:
        """Back from the first screen is home, from which everything can be reached."""
        return super().pop_screen() if len(self.screen_stack) > 2 else self.switch_to("home")

    def leave(self) -> None:
        self.exit()

    def choose_file(self, ask: Callable[[], None]) -> None:
        """`ask` has the user type a path."""
        ask()

    def start_work(self, screen: Screen[Any], work: Callable[[], None]) -> None:
        screen.run_worker(work, thread=True)

    def show_progress(self, done: float, redraw: Callable[[], None] | None) -> None:
        """Called from within long work."""
        if redraw:
            self.call_later(redraw)

    def turn_trees(self) -> None:
        self.are_trees_turned = not self.are_trees_turned

    def switch_theme(self) -> None:
        self.theme = "light" if self.palette == "dark" else "dark"

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """For Textual's own themes, which are in use until ours is set."""
        return dict.fromkeys(("dim", "faint", "lit"), "gray")

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, SearchScreen):
            self.push_screen(SearchScreen())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if not isinstance(screen, Commanded):
            return
        for command in screen.all_commands():
            if command.title and command.run != self.action_command_palette:
                key = f"Key: {shown(command.key)}".replace("[", "\\[") if command.key else ""
                yield SystemCommand(command.title, key, partial(screen.attempt, command.run))
        for title, about, name, arguments in DESTINATIONS:
            yield SystemCommand(title, about, partial(screen.attempt, partial(self.open, name, *arguments)))
