"""The files that a class's assignments become, in each format."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from tutor.export import latex_sheets, moodle, worksheets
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


def _booklets(medium: ModuleType, assignment: Assignment) -> tuple[Any, ...]:
    short = lettered(assignment)
    return tuple(make(short) for make in (medium.sheet, medium.worked_key, medium.short_key, worksheets.answers))


def _on_paper(medium: ModuleType, ending: str) -> Format:
    """`medium` has the functions of `worksheets`."""

    def files(
        seed: str, names: Sequence[str], assignments: Sequence[Assignment], made: Sequence[Any]
    ) -> dict[str, str]:
        sheets, keys, short_keys, lines = zip(*made, strict=True)
        texts = {
            "all-sheets": medium.printable("Worksheets", sheets),
            "all-keys": medium.printable("Worked keys", keys, layout="keys"),
            "short-keys": medium.printable("Short keys", short_keys, layout="short"),
            "answers": medium.printable("Answers", [medium.class_list(assignments, lines)], layout="keys"),
        }
        for name, sheet, key in zip(names, sheets, keys, strict=True):
            texts[f"sheets/{name}"] = medium.printable(sheet.owner, [sheet])
            texts[f"keys/{name}"] = medium.printable(key.owner, [key], layout="keys")
        return {f"{name}.{ending}": text for name, text in texts.items()}

    guide = {
        f"sheets/, all-sheets.{ending}": "to print and hand out",
        f"short-keys.{ending}": "a page for each student, to mark from",
        f"answers.{ending}": "the whole class's answers",
        f"keys/, all-keys.{ending}": "worked keys",
    }
    return Format(partial(_booklets, medium), files, guide)


def _bank(seed: str, names: Sequence[str], assignments: Sequence[Assignment], made: Sequence[Any]) -> dict[str, str]:
    return moodle.moodle_files(f"Linkage Tutor {seed}", assignments[0], made)


FORMATS = {
    "html": _on_paper(worksheets, "html"),
    "latex": _on_paper(latex_sheets, "tex"),
    "moodle": Format(
        moodle.question_xml, _bank, {"moodle*.xml": "to import into Moodle's question bank, each in turn"}
    ),
}
