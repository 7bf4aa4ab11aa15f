"""What the web worker calls. Only text and numbers pass in either direction."""

import asyncio
import io
import json
import os
from collections.abc import Generator
from contextlib import redirect_stdout
from pathlib import Path

from tutor.course.activities import Activity
from tutor.course.content import Course
from tutor.course.progress import Progress
from tutor.data import limits
from tutor.explain.setting_names import without_flags
from tutor.refusal import Refusal
from tutor.web.page_link import KeptStore, PageLink

MOST_ROWS = 2_000
"""Without threads, work cannot be cancelled, so it must stay short."""


class Session:
    def __init__(self, page: PageLink, settings: str) -> None:
        given = json.loads(settings)
        limits.MAX_ROWS = MOST_ROWS
        os.chdir(given["downloads"])
        self.page, self.link = page, given["link"]
        self.store = KeptStore(Path(given["progress"]), given["journal"], page)
        self.course = Course.in_folder(Path(given["course"])) if given["course"] else Course.bundled()
        self.progress = Progress(self.course.name, self.store)

    def follow(self, transaction: str) -> None:
        self.store.follow(transaction)

    def open(self, name: str) -> None:
        path = Path(name)
        try:
            if path.read_bytes().startswith(b"SQLite format"):
                from tutor.course.transfer import load_progress

                self.page.send("say", load_progress(self.store, path))
            else:
                self.take(path)
        except Refusal as refusal:
            self.page.send("say", without_flags(str(refusal).replace(name, path.name)))

    def take(self, path: Path) -> None:
        raise NotImplementedError


class ScreenSession(Session):
    async def run(self, columns: int, rows: int) -> None:
        from tutor.web.browser_app import BrowserApp

        self.app = BrowserApp(self.page, self.link, self.course, self.progress)
        await self.app.run_async(size=(columns, rows))
        if self.app.return_code:
            raise RuntimeError(repr(self.app._exception))

    def keys(self, data: str) -> None:
        self.app.driver.receive(data)

    def resize(self, columns: int, rows: int) -> None:
        self.app.driver.resize(columns, rows)

    def open(self, name: str) -> None:
        self.app.call_later(super().open, name)  # screens can be made only from within the app

    def take(self, path: Path) -> None:
        self.app.take(path)


class PlainSession(Session):
    _dialogue: Generator[str, str | None] | None = None

    async def run(self, columns: int, rows: int) -> None:
        items = (item for kind in ("lesson", "exercise") for item in self.course.of_kind(kind))
        self.page.send("offer", json.dumps([[item.kind, item.name, item.title] for item in items]))
        if "lesson" in self.link:
            self.start(self.link["lesson"])
        self.page.send("ready", "")
        await asyncio.Future()

    def start(self, name: str) -> None:
        """A lesson, an exercise, or after a colon a round such as :practice."""
        from tutor.course.revision import ROUNDS
        from tutor.web.links import linked_lesson

        try:
            if name[1:] in ROUNDS and name.startswith(":"):
                self._begin(ROUNDS[name[1:]](self.course, self.progress, None))
            else:
                self._begin(linked_lesson(name, self.course, self.progress))
        except Refusal as refusal:
            self.page.send("say", str(refusal))

    def take(self, path: Path) -> None:
        from tutor.homework.taking import take

        if path.suffix.lower() != ".json":
            raise Refusal("This page opens assignments and saved progress. For data, use the full-screen version.")
        self._begin(take(path, self.progress))

    def _begin(self, activity: Activity) -> None:
        from tutor.app.plain import PlainFront

        self._dialogue = PlainFront(activity, self.course).dialogue()
        self.keys(None)

    def keys(self, line: str | None) -> None:
        if self._dialogue is None:
            return
        with redirect_stdout(io.StringIO()) as printed:
            try:
                prompt = self._dialogue.send(line).removeprefix("> ")
            except StopIteration:
                self._dialogue, prompt = None, "That is the end. Choose what to do next from the list."
        self.page.send("write", printed.getvalue() + prompt)
