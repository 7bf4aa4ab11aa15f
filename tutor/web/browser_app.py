"""The same app, where there are no threads, no files of the user's and nothing to quit to."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from textual.screen import Screen

from tutor.app.destinations import screen_named
from tutor.app.main import TutorApp
from tutor.course.content import Course
from tutor.course.progress import Progress
from tutor.refusal import Refusal
from tutor.web.driver import PageDriver
from tutor.web.page_link import PageLink


class BrowserApp(TutorApp):
    has_threads = False

    def __init__(self, page: PageLink, link: Mapping[str, str], course: Course, progress: Progress) -> None:
        self._page, self._link, self.progress = page, link, progress
        super().__init__(self._linked, "light" if link.get("theme") == "light" else "dark", course)
        PageDriver.show = lambda data: page.send("write", data)

    def get_driver_class(self) -> type[PageDriver]:
        return PageDriver

    @property
    def driver(self) -> PageDriver:
        assert isinstance(self._driver, PageDriver)
        return self._driver

    def _linked(self) -> Screen[Any]:
        self.call_after_refresh(lambda: self._page.send("ready", ""))
        if not self._link:
            return screen_named("home")
        from tutor.web import links

        if query := links.misspelling(self._link):
            self._page.send("say", query)
        try:
            if "lesson" in self._link:
                return screen_named("sitting", links.linked_lesson(self._link["lesson"], self.course, self.progress))
            if "data" in self._link:
                problem = links.linked_problem(self._link, self.course)
                return screen_named("replay", problem, links.linked_step(self._link))
        except Refusal as refusal:
            self._page.send("say", str(refusal))
        return screen_named("home")

    def watch_theme(self) -> None:
        self._page.send("theme", self.palette)

    def take(self, path: Path) -> None:
        """A file that was dropped or picked: an assignment to sit, or data."""
        from tutor.homework.taking import take

        if path.suffix.lower() == ".json" and b'"linkage-tutor ' in path.read_bytes()[:100]:
            self.open("sitting", take(path, self.progress))
        else:
            self.open("own data", path)

    def choose_file(self, ask: Callable[[], None]) -> None:
        self._page.send("pick", "")

    def start_work(self, screen: Screen[Any], work: Callable[[], None]) -> None:
        def whole() -> None:
            work()
            self._page.send("progress", "")

        screen.call_after_refresh(whole)

    def show_progress(self, done: float, redraw: Callable[[], None] | None) -> None:
        self._page.send("progress", str(done))

    def copy_to_clipboard(self, text: str) -> None:
        self._clipboard = text
        self._page.send("copy", text)

    def leave(self) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_to("home")

    async def action_quit(self) -> None:
        """In a browser Ctrl+C is first of all for copying."""
        if text := getattr(self.focused, "selected_text", "") or self.screen.get_selected_text():
            self.copy_to_clipboard(text)
        else:
            self.leave()
