"""Who is in the class."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from tutor.data.labels import clean
from tutor.refusal import Refusal

MOST_STUDENTS = 5000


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


def students_in(rows: Sequence[Sequence[str]]) -> list[Student]:
    headers = [[cell.casefold() for cell in row] for row in rows[:20]]
    start = next((i for i, header in enumerate(headers) if "name" in header), None)
    if start is None:
        raise Refusal("The roster needs a column headed 'name' and, if you like, one headed 'id'.")
    students: dict[str, Student] = {}
    for row in rows[start + 1 :]:
        if len(row) > len(headers[start]) and any(row[len(headers[start]) :]):
            raise Refusal(
                f"The roster's row '{clean(', '.join(row))[:40]}' has more cells than the header. Put quotes around a name with a comma."
            )
        cells = dict(zip(headers[start], map(clean, row), strict=False))
        student = Student(cells.get("name", ""), cells.get("id", ""))
        if not student.name:
            raise Refusal(f"The roster's row '{clean(', '.join(row))[:40]}' has no name.")
        if students.setdefault(student.identity, student) is not student:
            fix = "Each id must be different." if student.id else "Add an 'id' column to tell them apart."
            raise Refusal(f"'{student.id or student.name}' is in the roster twice. {fix}")
    if not students:
        raise Refusal("The roster lists nobody.")
    return list(students.values())
