"""What an address asks for. Its parts only ever choose among things that the site holds."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from tutor.course.activities import Activity
from tutor.course.content import Course
from tutor.course.progress import Progress
from tutor.course.studying import study
from tutor.data.bundled import catalogue
from tutor.data.load import load, load_bundled
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import CHOICES, Settings
from tutor.refusal import Refusal
from tutor.text import clean

_PARTS = ("lesson", "data", "step", "theme", *CHOICES)


def misspelling(link: Mapping[str, str]) -> str:
    """Of a part's name. Other parts are passed over in silence, since course sites add their own."""
    for part in link.keys() - set(_PARTS):
        if meant := get_close_matches(part.lower(), _PARTS, 1, 0.75):
            return f"The link has '{clean(part)[:40]}', which is ignored. Should it be '{meant[0]}'?"
    return ""


def own_datasets(course: Course) -> dict[str, Path]:
    """By their names without the ending. The site holds no other files beside the lessons."""
    paths = sorted(course.folder.rglob("*")) if course.name else []
    return {path.stem: path for path in paths if path.is_file() and path.suffix != ".toml"}


def linked_lesson(name: str, course: Course, progress: Progress) -> Activity:
    """The lecturer's own lessons come before the bundled ones."""
    for each in (course, Course.bundled()):
        try:
            item = each.find(name)
        except Refusal:
            continue
        return study(each, item, Progress(each.name, progress.store))
    raise Refusal(f"The link names a lesson '{clean(name)[:40]}', which this site does not have.")


def linked_problem(link: Mapping[str, str], course: Course) -> Problem:
    name, own = link["data"], own_datasets(course)
    if name in own:
        data = load(str(own[name]))
    elif name in catalogue():
        data = load_bundled(name)
    else:
        raise Refusal(f"The link names a dataset '{clean(name)[:40]}', which this site does not have.")
    chosen = {setting: clean(link[setting])[:40] for setting in CHOICES if link.get(setting)}
    return pose(data, Settings(**chosen))  # type: ignore[arg-type]  # CHOICES names only the settings that are text


def linked_step(link: Mapping[str, str]) -> int:
    step = link.get("step", "")
    return int(step) if step.isascii() and step.isdecimal() and len(step) < 7 else 0
