"""The progress file: SQLite, one transaction an answer, so a kill or a second copy loses nothing."""

import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import platformdirs

_APPLICATION_ID = 0x4C4E4B54
_MIGRATIONS = (
    f"""
    PRAGMA application_id = {_APPLICATION_ID};
    CREATE TABLE answers (
        id INTEGER PRIMARY KEY, at REAL, question TEXT, skill TEXT, mastery REAL, revealed INTEGER, mistakes TEXT
    );
    CREATE INDEX answers_by_skill ON answers (skill, id);
    CREATE TABLE finished (course TEXT, item TEXT, at REAL, PRIMARY KEY (course, item));
    CREATE TABLE places (course TEXT, item TEXT, page TEXT, moves TEXT, at REAL, PRIMARY KEY (course, item));
    CREATE TABLE reviews (course TEXT, item TEXT, card TEXT, due REAL, PRIMARY KEY (course, item))
    """,
    # A place keeps its moves until its lesson is next opened, since only the lesson can say what they answered.
    """
    ALTER TABLE places ADD COLUMN work TEXT;
    CREATE TABLE unfinished (course TEXT, key TEXT, title TEXT, work TEXT, at REAL, PRIMARY KEY (course, key));
    CREATE TABLE recipes (course TEXT, key TEXT, recipe TEXT, PRIMARY KEY (course, key))
    """,
)
"""Each takes the file from one version to the next."""
VERSION = len(_MIGRATIONS)

Statement = tuple[str, Sequence[object]]


def progress_path() -> Path:
    home = os.environ.get("LINKAGE_TUTOR_HOME") or platformdirs.user_data_dir("linkage-tutor", appauthor=False)
    return Path(home).expanduser() / "progress.sqlite"


class Store:
    """When the file cannot be used it is left alone, and the work goes on in memory."""

    def __init__(self, path: Path) -> None:
        self.path, self.trouble = path, ""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._open(path)
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)

    def _open(self, path: Path | str) -> None:
        self._connection = connection = sqlite3.connect(path, timeout=5, isolation_level=None)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            owner, version = (
                connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
            is_new = (owner, version) == (0, 0) and not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            if owner == _APPLICATION_ID and version > VERSION:
                raise sqlite3.DatabaseError("a newer release wrote it")
            if not is_new and (
                owner != _APPLICATION_ID
                or version < 1
                or connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok"
            ):
                raise sqlite3.DatabaseError("it is damaged, or is not a progress file")
            for number, migration in enumerate(_MIGRATIONS[version:], version + 1):
                for statement in (*migration.split(";"), f"PRAGMA user_version = {number}"):
                    connection.execute(statement)

    def _give_up(self, error: Exception) -> None:
        why = error.strerror if isinstance(error, OSError) else error
        self.trouble = f"Not saving progress: {self.path} cannot be used ({why}). It is left as it is."
        if hasattr(self, "_connection"):
            self._connection.close()
        self._open(":memory:")

    def close(self) -> None:
        self._connection.close()

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._give_up(error)
            return self._connection.execute(query, values).fetchall()

    def write(self, statements: Sequence[Statement]) -> None:
        for last_try in (False, True):
            try:
                with self._connection as connection:
                    connection.execute("BEGIN IMMEDIATE")
                    for statement in statements:
                        connection.execute(*statement)
                return
            except sqlite3.Error as error:
                if last_try:
                    raise
                self._give_up(error)
