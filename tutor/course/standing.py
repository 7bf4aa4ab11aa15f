"""Where a learner stands, as figures for the home screen and `progress`."""

import time
from collections import Counter

from tutor.course.content import Course, Item, lesson_name
from tutor.course.progress import Progress
from tutor.explain.figures import Bar, Bars, Working, remark
from tutor.quiz.skills import SKILLS
from tutor.text import counted


def next_item(course: Course, progress: Progress) -> Item | None:
    """Where the learner stopped, or else the first lesson that they have not finished."""
    finished, lessons = progress.finished(), [f"lesson:{lesson_name(path)}" for path in course.paths]
    keys = [bookmark.item for bookmark in progress.bookmarks()] + [key for key in lessons if key not in finished]
    return next(filter(None, map(course.get, keys)), None)


def tally(course: Course, progress: Progress) -> str:
    finished = progress.finished()
    parts = [
        f"{sum(item.key in finished for item in items)} of {counted(len(items), kind)}"
        for kind in ("lesson", "exercise")
        if (items := course.of_kind(kind))
    ]
    due = sum(at <= time.time() for at in progress.due().values())
    return f"Done: {', '.join(parts)}." + (f" {due} due for practice." if due else "")


def mastery_bars(progress: Progress, *, tried_only: bool = False) -> Bars:
    mastery = progress.mastery()
    bars = [
        Bar(
            title,
            mastery.get(skill, 0),
            f"{mastery[skill]:4.0%}" if skill in mastery else "   –",
            "good" if mastery.get(skill, 0) >= 0.8 else "",
        )
        for skill, title in SKILLS.items()
        if skill in mastery or not tried_only
    ]
    note = "" if tried_only else "From your last ten answers in each skill."
    return Bars("Mastery", len(bars), bars.__getitem__, note, width=47)


def recurring_mistakes(progress: Progress) -> Working:
    from tutor.quiz.summary import mistake_steps  # a first launch does not pay for importing the marker

    made = Counter[tuple[str, ...]]({(mistake,): count for mistake, count in progress.mistakes().items()})
    return Working("Recurring mistakes", mistake_steps(made) or [remark("None so far.", "dim")], 33)
