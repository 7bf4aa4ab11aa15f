"""Who is in the class."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from tutor.refusal import Refusal
from tutor.text import clean

MOST_STUDENTS = 5000
NUMBERED = "Variant "
"""What stands for a name, before a number, where there is no roster."""
_NAMES = ("name", "fullname", "studentname", "student")
_FIRST_NAMES = ("firstname", "givenname", "forename", "firstnames", "givennames", "forenames", "first")
_SURNAMES = ("lastname", "surname", "familyname", "last")
_IDS = (
    *("id", "studentid", "idnumber", "studentnumber", "studentno", "studentnr", "studentnum", "idno", "sisuserid"),
    *("orgdefinedid", "matriculationnumber", "matricno", "registrationnumber", "regno", "rollnumber", "rollno"),
)
_STAND_INS = ("username", "email", "emailaddress")
"""These serve as ids only for students who share a name and have no other."""
_TEST_ACCOUNT = re.compile(r"(?i)student, test|\S*_previewuser")
_NO_STUDENT = re.compile(r"(?i)points possible|manual posting|muted|\(read only\)")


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
        return f"{_safe(self.name)}-{hashlib.sha256(self.identity.encode()).hexdigest()[:6]}"


def _safe(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).lower()))[:40] or "student"


def numbered(count: int) -> Roster:
    if not 1 <= count <= MOST_STUDENTS:
        raise Refusal(f"--count must be from 1 to {MOST_STUDENTS:,}.")
    return Roster([Student(f"{NUMBERED}{number:03}") for number in range(1, count + 1)], Columns())


@dataclass(frozen=True)
class Columns:
    """The roster's own cells, which the gradebook gives back."""

    header: list[str] = field(default_factory=list)
    above: list[list[str]] = field(default_factory=list)
    """Rows under the header that are no students, such as Canvas's Points Possible."""
    rows: dict[str, list[str]] = field(default_factory=dict)
    """By each student's key."""


class Roster(NamedTuple):
    students: list[Student]
    columns: Columns
    note: str = ""
    """Which columns were used."""

    def file_names(self) -> list[str]:
        """Students of one name are told apart by their ids."""
        names = Counter(_safe(student.name) for student in self.students)
        return [
            f"{name}-{_safe(one.id)}{one.key.removeprefix(name)}" if names[name := _safe(one.name)] > 1 else one.key
            for one in self.students
        ]


def _column(header: Sequence[str], names: Sequence[str]) -> list[int]:
    """The first of these that is a heading, if any is."""
    headings = [re.sub(r"[\W_]", "", heading.casefold()) for heading in header]
    return [headings.index(name) for name in names if name in headings][:1]


def _name_columns(header: Sequence[str]) -> list[int]:
    whole, first, last = (_column(header, names) for names in (_NAMES, _FIRST_NAMES, _SURNAMES))
    if first:
        return first + (last or whole)
    return whole + last if _column(header, ["name"]) or not whole else whole


def roster_in(rows: Sequence[Sequence[str]]) -> Roster:
    start = next((i for i, row in enumerate(rows[:20]) if _name_columns(row)), None)
    if start is None:
        found = clean(", ".join(rows[0]))[:60] if rows else ""
        raise Refusal(f"The roster needs a column headed 'name' and, if you like, 'id'. It starts with '{found}'.")
    header, name = list(map(clean, rows[start])), _name_columns(rows[start])
    body = [_cells(row, len(header)) for row in rows[start + 1 :]]
    above = list(takewhile(lambda cells: any(map(_NO_STUDENT.fullmatch, cells)), body))
    body = [cells for cells in body[len(above) :] if not any(map(_TEST_ACCOUNT.fullmatch, cells))]
    names = [" ".join(unicodedata.normalize("NFC", " ".join(cells[i] for i in name)).split()) for cells in body]
    ids, stand_ins, namesakes = _column(header, _IDS), _column(header, _STAND_INS), Counter(names)
    students: dict[str, Student] = {}
    for cells, whole_name in zip(body, names, strict=True):
        columns = ids + stand_ins if namesakes[whole_name] > 1 else ids
        student = Student(whole_name, next((cells[i] for i in columns if cells[i]), ""))
        if not student.name:
            raise Refusal(f"The roster's row '{', '.join(cells)[:40]}' has no name.")
        if students.setdefault(student.identity, student) is not student:
            fix = "Each id must be different." if student.id else "Add an 'id' column to tell them apart."
            raise Refusal(f"'{student.id or student.name}' is in the roster twice. {fix}")
    if not students:
        raise Refusal("The roster lists nobody.")
    own = Columns(header, above, dict(zip((one.key for one in students.values()), body, strict=True)))
    id_words = f"ids from '{header[ids[0]]}'" if any(cells[i] for cells in body for i in ids) else "no id column"
    return Roster(list(students.values()), own, f"Names from '{' and '.join(header[i] for i in name)}'; {id_words}.")


def _cells(row: Sequence[str], width: int) -> list[str]:
    if any(row[width:]):
        shown = clean(", ".join(row))[:40]
        raise Refusal(
            f"The roster's row '{shown}' has more cells than the header. Put quotes around a name with a comma."
        )
    return [*map(clean, row), *[""] * width][:width]
