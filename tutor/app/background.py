"""Work that takes longer than a blink: off the UI thread, with progress, and able to be cancelled."""

import time
from collections.abc import Callable
from typing import Any, cast

from textual.screen import Screen

from tutor.app.main import TutorApp
from tutor.clustering import monitor
from tutor.refusal import Refusal

_BAR = 20


class _Cancelled(Exception):
    pass


class Job:
    AT_ONCE = 300
    """Up to this many points, clustering takes less than a blink."""

    def __init__(
        self,
        screen: Screen[Any],
        words: str,
        work: Callable[[], Any],
        finish: Callable[[Callable[[], Any]], None],
        redraw: Callable[[], None] | None = None,
    ) -> None:
        """`finish` runs on the UI thread, with a function that returns the result or raises the refusal."""
        self._screen, self._words, self._work, self._finish, self._redraw = screen, words, work, finish, redraw
        self._done, self._drawn, self._cancelled = 0.0, time.monotonic(), False
        self._app = cast(TutorApp, screen.app)
        self._app.start_work(screen, self._run)

    @property
    def status(self) -> str:
        if not self._app.has_threads:
            return f"{self._words}…"
        filled = round(self._done * _BAR)
        return f"{self._words}… {'━' * filled}{'·' * (_BAR - filled)} {self._done:.0%}   esc cancels"

    def cancel(self) -> None:
        self._cancelled = True

    def _watch(self, done: float) -> None:
        if self._cancelled:
            raise _Cancelled
        self._done = min(1.0, done)
        if time.monotonic() > self._drawn + 0.1:
            self._drawn = time.monotonic()
            self._app.show_progress(self._done, self._redraw)

    def _run(self) -> None:
        result, refusal = None, None
        try:
            with monitor.watched_by(self._watch):
                result = self._work()
        except _Cancelled:
            return
        except Refusal as error:
            refusal = error

        def outcome() -> Any:
            if refusal:
                raise refusal
            return result

        self._screen.call_later(lambda: self._cancelled or self._finish(outcome))
