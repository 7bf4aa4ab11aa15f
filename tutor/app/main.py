"""The app: a stack of screens, and the ways from one to another. Each screen is imported when it is first opened."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from tutor.app.commands import shown
from tutor.app.screen import PageScreen
from tutor.views.palette import PALETTES

if TYPE_CHECKING:
    from tutor.course.content import Course
    from tutor.course.progress import Progress


class TutorApp(App[None]):
    TITLE = "Linkage Tutor"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    CSS = """
    PageScreen { layers: page boxes; overflow: hidden; }
    Canvas { layer: page; width: 100%; height: 100%; }
    PageScreen > Input { layer: boxes; dock: bottom; width: 1fr; background: $surface; }
    PageScreen > TextArea { layer: boxes; position: absolute; background: $surface; }
    """

    def __init__(
        self, first: Callable[[], PageScreen] | None = None, palette: str = "dark", course: "Course | None" = None
    ) -> None:
        super().__init__()
        self._first, self._course = first, course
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
                    dark=name == "dark",
                )
            )
        self.theme = palette

    @property
    def palette(self) -> str:
        return "dark" if self.current_theme.dark else "light"

    @cached_property
    def course(self) -> "Course":
        from tutor.course.content import Course

        return self._course or Course.bundled()

    @cached_property
    def progress(self) -> "Progress":
        from tutor.course.progress import Progress

        return Progress(self.course.name)

    def on_mount(self) -> None:
        self.push_screen((self._first or _home)())

    def pop_screen(self) -> AwaitComplete:
        """Back from the first screen is home, from which everything can be reached."""
        return super().pop_screen() if len(self.screen_stack) > 2 else self.switch_screen(_home())

    def switch_theme(self) -> None:
        self.theme = "light" if self.palette == "dark" else "dark"

    def open_help(self, screen: PageScreen) -> None:
        from tutor.app.reference import HelpScreen

        if not isinstance(screen, HelpScreen):
            self.push_screen(HelpScreen(screen))

    def open_glossary(self) -> None:
        from tutor.app.reference import GlossaryScreen

        if not isinstance(self.screen, GlossaryScreen):
            self.push_screen(GlossaryScreen(self.course))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from tutor.app.home import destinations

        if isinstance(screen, PageScreen):
            for command in screen.all_commands():
                if command.title and command.key != "ctrl+p":
                    key = f"Key: {shown(command.key)}".replace("[", "\\[") if command.key else ""
                    yield SystemCommand(command.title, key, partial(screen.attempt, command.run))
            for place in destinations(self):
                yield SystemCommand(place.title, place.about, partial(screen.attempt, place.open))


def _home() -> PageScreen:
    from tutor.app.home import HomeScreen

    return HomeScreen()
