"""Taking progress from one computer or browser to another. Loading only adds, so nothing is lost."""

import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tutor.course.store import Statement, Store
from tutor.refusal import Refusal
from tutor.text import clean, counted

_ANSWERS = "SELECT at, question, skill, mastery, revealed, mistakes FROM answers ORDER BY id"
# Each table's name for a thing, and what shows which of two rows is the later.
_LATER = {"finished": ("item", "at"), "places": ("item", "at"), "reviews": ("item", "due"), "unfinished": ("key", "at")}


def load_progress(store: Store, path: Path) -> str:
    """Says what was added. A copy is read, so that an older file is not migrated."""
    with TemporaryDirectory() as folder:
        try:
            other = Store(Path(shutil.copyfile(path, Path(folder) / "copy")))
        except OSError as error:
            raise Refusal(f"{clean(str(path))} cannot be read: {error.strerror}.") from None
        try:
            if other.trouble or not path.stat().st_size:
                raise Refusal(f"{clean(path.name)} is damaged, is from a newer release, or is not a progress file.")
            answers = list((Counter(other.read(_ANSWERS)) - Counter(store.read(_ANSWERS))).elements())
            statements: list[Statement] = [
                ("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)", row) for row in answers
            ]
            statements += _later_rows(store, other)
        finally:
            other.close()
    store.write(statements)
    return f"Added {counted(len(answers), 'answer')} to your progress. Each lesson goes on from its latest page."


def _later_rows(store: Store, other: Store) -> list[Statement]:
    statements: list[Statement] = []
    for table, (name, time) in _LATER.items():
        own = {(course, key): at for course, key, at in store.read(f"SELECT course, {name}, {time} FROM {table}")}
        for course, key, at, *row in other.read(f"SELECT course, {name}, {time}, * FROM {table}"):
            # An assignment's answers are in its hand-in, which is a file of the other computer's.
            if at <= own.get((course, key), 0) or key.startswith("assignment:"):
                continue
            statements.append((f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row))
            for recipe in other.read("SELECT * FROM recipes WHERE course = ? AND key = ?", course, key):
                statements.append(("REPLACE INTO recipes VALUES (?, ?, ?)", recipe))
    return statements
