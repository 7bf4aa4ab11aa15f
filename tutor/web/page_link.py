"""What the Python side may ask of the page, and the state that the browser keeps for it."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Protocol

from tutor.course.store import Statement, Store


class PageLink(Protocol):
    def send(self, kind: str, value: str) -> None:
        """The kinds are the names of the handlers in the page's script."""

    def keep(self, transaction: str) -> None:
        """Add to the browser's journal of progress."""


class KeptStore(Store):
    """The browser keeps a copy of the file and a journal of what was written since, so two tabs lose nothing."""

    def __init__(self, path: Path, journal: Sequence[str], page: PageLink) -> None:
        # The journal is in the copy's own format, so it is replayed before any migration.
        with closing(sqlite3.connect(path)) as connection, connection:
            for statement in (statement for transaction in journal for statement in json.loads(transaction)):
                with suppress(sqlite3.Error):
                    connection.execute(*statement)
        super().__init__(path)
        self._page = page

    def write(self, statements: Sequence[Statement]) -> None:
        super().write(statements)
        self._page.keep(json.dumps(statements))

    def follow(self, transaction: str) -> None:
        """Take in what another tab has written."""
        super().write(json.loads(transaction))
