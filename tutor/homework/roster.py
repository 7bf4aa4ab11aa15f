"""Who is in the class."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from tutor.refusal import Refusal
from tutor.text import clean

MOST_STUDENTS = 5000
_NAMES = ("name", "fullname", "studentname", "student")


class Student(NamedTuple):
    name: str
    id: str = ""

    @property
    def identity(self) -> str:
        """What their variant depends on: nothing about anybody else."""
        return " ".join(unicodedata.normalize("NFC", self.id or self.name).casefold().split())

    @property
    def key(self) -> str:
        """Safe as a file name on any system, and unlike any other student's."""
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", self.name).lower())
        return f"{'-'.join(words)[:40] or 'student'}-{hashlib.sha256(self.identity.encode()).hexdigest()[:6]}"


def numbered(count: int) -> list[Student]:
    if not 1 <= count <= MOST_STUDENTS:
        raise Refusal(f"--count must be from 1 to {MOST_STUDENTS:,}.")
    return [Student(f"Variant {number:03}") for number in range(1, count + 1)]


def _columns(header: Sequence[str]) -> tuple[list[int], int | None]:
    """Those that make up the name, and the one that holds the id."""
    headings = [re.sub(r"[\W_]", "", heading.casefold()) for heading in header]

    def first(*names: str) -> int | None:
        return next((headings.index(name) for name in names if name in headings), None)

    parts = [first("firstname", "givenname", "forename"), first("lastname", "surname", "familyname", *_NAMES)]
    name = [part for part in parts if part is not None] if parts[0] is not None else [first(*_NAMES)]
    return [part for part in name if part is not None], first("id", "studentid", "idnumber", "studentnumber")


def students_in(rows: Sequence[Sequence[str]]) -> tuple[list[Student], str]:
    """The students, and a sentence that says which columns were used."""
    start = next((i for i, row in enumerate(rows[:20]) if _columns(row)[0]), None)
    if start is None:
        found = clean(", ".join(rows[0]))[:60] if rows else ""
        raise Refusal(f"The roster needs a column headed 'name' and, if you like, 'id'. It starts with '{found}'.")
    header, (name, id_column) = rows[start], _columns(rows[start])
    students: dict[str, Student] = {}
    for row in rows[start + 1 :]:
        cells, where = [*map(clean, row), *[""] * len(header)], f"The roster's row '{clean(', '.join(row))[:40]}'"
        if any(row[len(header) :]):
            raise Refusal(f"{where} has more cells than the header. Put quotes around a name with a comma.")
        words = unicodedata.normalize("NFC", " ".join(cells[i] for i in name)).split()
        student = Student(" ".join(words), "" if id_column is None else cells[id_column])
        if not student.name:
            raise Refusal(f"{where} has no name.")
        if students.setdefault(student.identity, student) is not student:
            fix = "Each id must be different." if student.id else "Add an 'id' column to tell them apart."
            raise Refusal(f"'{student.id or student.name}' is in the roster twice. {fix}")
    if not students:
        raise Refusal("The roster lists nobody.")
    ids = "no id column" if id_column is None else f"ids from '{header[id_column]}'"
    return list(students.values()), clean(f"Names from '{' and '.join(header[i] for i in name)}'; {ids}.")
