"""The files that a class's assignments become, in each format."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tutor.export import moodle, worksheets
from tutor.export.statements import lettered
from tutor.homework.assignments import Assignment
from tutor.homework.grading import PACK_FILE

GUIDE = {
    "assignments/": "one for each student, to open with `linkage-tutor quiz FILE`",
    PACK_FILE: "your own copy, for `linkage-tutor grade`",
}


class Format(NamedTuple):
    each: Callable[[Assignment], Any]
    """The work for one student, which may be done in another process."""
    files: Callable[[str, Sequence[str], Sequence[Assignment], Sequence[Any]], dict[str, str]]
    """From the seed, and each student's file name, assignment and work."""
    guide: dict[str, str]


def work_for(form: str, assignment: str) -> Any:
    """The assignment comes as its file's text, since a problem cannot be sent to another process."""
    return FORMATS[form].each(Assignment.from_json(json.loads(assignment)))


def _booklets(assignment: Assignment) -> tuple[Any, ...]:
    short = lettered(assignment)
    makers = worksheets.sheet, worksheets.worked_key, worksheets.short_key, worksheets.answers
    return tuple(make(short) for make in makers)


def _pages(seed: str, names: Sequence[str], assignments: Sequence[Assignment], made: Sequence[Any]) -> dict[str, str]:
    sheets, keys, short_keys, lines = zip(*made, strict=True)
    answers = worksheets.class_list(assignments, lines)
    files = {
        "all-sheets.html": worksheets.printable("Worksheets", sheets),
        "all-keys.html": worksheets.printable("Worked keys", keys, layout="keys"),
        "short-keys.html": worksheets.printable("Short keys", short_keys, layout="short"),
        "answers.html": worksheets.printable("Answers", [answers], layout="keys"),
    }
    for name, sheet, key in zip(names, sheets, keys, strict=True):
        files[f"sheets/{name}.html"] = worksheets.printable(sheet.owner, [sheet])
        files[f"keys/{name}.html"] = worksheets.printable(key.owner, [key], layout="keys")
    return files


def _bank(seed: str, names: Sequence[str], assignments: Sequence[Assignment], made: Sequence[Any]) -> dict[str, str]:
    return moodle.moodle_files(f"Linkage Tutor {seed}", assignments[0], made)


FORMATS = {
    "html": Format(
        _booklets,
        _pages,
        {
            "sheets/, all-sheets.html": "to print and hand out",
            "short-keys.html": "a page for each student, to mark from",
            "answers.html": "the whole class's answers",
            "keys/, all-keys.html": "worked keys",
        },
    ),
    "moodle": Format(
        moodle.question_xml, _bank, {"moodle*.xml": "to import into Moodle's question bank, each in turn"}
    ),
}
