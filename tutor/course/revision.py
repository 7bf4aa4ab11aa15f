"""For an exam that is days away: a short check of each skill, and a plan from what it finds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tutor.course.activities import Activity, Offer
from tutor.course.content import Course, Item
from tutor.course.practice import drill_stage, kept_round, mock_exam, practice
from tutor.course.progress import Progress
from tutor.course.studying import study
from tutor.explain.figures import Working, remark
from tutor.quiz.generator import Request
from tutor.quiz.seeded_random import fresh_seed
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.work import Outcome, Stage


class _Probe(NamedTuple):
    task: str
    request: Request
    lesson: str


_PROBES = (
    _Probe("first-sheet", Request(4, "single", "points"), "distance-sheet"),
    _Probe("next-pair", Request(5, "complete", "matrix"), "one-move"),
    _Probe("each-linkage", Request(4, "single", "matrix"), "three-linkages"),
    _Probe("new-row", Request(5, "complete", "matrix"), "row-merge"),
    _Probe("new-row", Request(5, "average", "matrix"), "lance-williams"),
    _Probe("sse", Request(4, "ward", "line"), "ward"),
    _Probe("cophenetic", Request(5, "single", "matrix"), "reading-a-dendrogram"),
    _Probe("count", Request(5, "complete", "matrix"), "cutting"),
)
_MOST_STEPS = 4


def _lacking(outcomes: Sequence[Outcome]) -> list[Item]:
    """The lessons behind the questions that were missed, in the order in which they build on each other."""
    missed, course = {outcome.stage for outcome in outcomes if not outcome.earns}, Course.bundled()
    return [course.find(probe.lesson) for probe in _PROBES if probe.lesson in missed]


def _plan(outcomes: Sequence[Outcome]) -> Working:
    lessons = _lacking(outcomes)
    steps = [f"Take the lesson “{lesson.title}”." for lesson in lessons[:_MOST_STEPS]]
    steps.append(
        "Take this check again." if len(lessons) > _MOST_STEPS else "Sit the mock exam, with the formula sheet."
    )
    return Working("Your plan", [remark(f"{number}. {step}") for number, step in enumerate(steps, 1)], 36)


def readiness_check(course: Course, progress: Progress, seed: int | None = None) -> Activity:
    def fresh() -> list[Stage]:
        drawn = fresh_seed() if seed is None else seed
        briefs = (Brief(exam=True, required=True, most_cells=2, seed=drawn * 10 + at) for at in range(len(_PROBES)))
        return [
            replace(drill_stage(probe.task, probe.request, brief), key=probe.lesson)
            for probe, brief in zip(_PROBES, briefs, strict=True)
        ]

    def planned(activity: Activity) -> Activity:
        sitting, restart = activity.sitting, activity.restart

        def offer() -> Offer:
            if lessons := _lacking(sitting.outcomes):
                return Offer(
                    f"“{lessons[0].title}”", lambda: study(Course.bundled(), lessons[0], Progress("", progress.store))
                )
            return Offer("the mock exam", lambda: mock_exam(course, progress))

        assert restart
        return replace(activity, offer=offer, plan=lambda: _plan(sitting.outcomes), restart=lambda: planned(restart()))

    return planned(
        kept_round(f"check:{'' if seed is None else seed}", "Ten-minute check", fresh, course, progress, exam=True)
    )


ROUNDS = {"practice": practice, "mock": mock_exam, "check": readiness_check}
"""By the word that each is kept under."""
