"""Keeping an unfinished sitting, with the problems that it was set."""

from collections.abc import Callable, Sequence

from tutor.course.content import Course
from tutor.course.progress import Progress
from tutor.quiz.drilling import Drilling
from tutor.quiz.exam import Exam
from tutor.quiz.recipes import recipe_from_json, recipe_json
from tutor.quiz.sitting import Feedback, Sitting
from tutor.quiz.tasks.catalogue import TASKS, task_stage
from tutor.quiz.work import Outcome, Stage, Work

RESUMED = Feedback("note", "Going on from where you stopped. To begin afresh, type restart.")


def stored_stages(course: Course, entries: Sequence[dict[str, object]]) -> list[Stage]:
    """Each was either a task on a problem, or a card. A card that has since been removed is left out."""
    from tutor.course.pages import AuthoredPage  # a quiz does not pay for importing the lesson machinery

    stages = []
    for entry in entries:
        key = str(entry["key"])
        if "task" in entry:
            stages.append(task_stage(*recipe_from_json(entry), key))
        elif card := course.get(key):
            stages.append(AuthoredPage(card.pages[0]).stage(key))
    return stages


def kept_sitting(
    key: str,
    title: str,
    fresh: Callable[[], Sequence[Stage]],
    progress: Progress,
    *,
    exam: bool,
    course: Course | None = None,
) -> Sitting:
    """It is saved at every move under its key, and goes on from there if one of that key was left unfinished."""
    stored, recipe = progress.kept(key), progress.recipe(key)
    is_kept = bool(stored and recipe)
    stages = stored_stages(course or Course.bundled(), recipe["stages"]) if is_kept else fresh()
    recipes = [stage.recipe for stage in stages if stage.recipe]
    title = title or recipes[0].problem.data.name
    sitting = (Exam if exam else Drilling)(title, stages, Work.from_json(stored) if is_kept else None)
    if is_kept:
        sitting.feedback = RESUMED
    parts = [one.brief.parts for one in recipes] if is_kept else None

    described = title
    if course is None:
        asked = TASKS[recipes[0].task].words if len(recipes) == 1 else "exam questions"
        described = f"{title}, {recipes[0].problem.linkage.name}: {asked}{' (exam)' if exam else ''}"

    def save(settled: Sequence[Outcome]) -> None:
        nonlocal parts
        work, changes = sitting.work, progress.forgetting(key) if sitting.is_over else []
        if not sitting.is_over and (any(work.papers.values()) or work.efforts or parts is not None):
            changes.append(progress.keeping(key, described, work.as_json()))
            if parts != (parts := [one.brief.parts for one in recipes]):
                entries = [
                    {"key": stage.key, **(recipe_json(stage.recipe) if stage.recipe else {})} for stage in stages
                ]
                changes.append(progress.keeping_recipe(key, {"title": title, "exam": exam, "stages": entries}))
        progress.save(key, settled, *changes)

    sitting.on_move = save
    return sitting


def parting(sitting: Sitting, progress: Progress) -> tuple[str, bool]:
    if sitting.is_over or progress.store.trouble or not any(sitting.work.papers.values()):
        return "", True
    return "Your work is kept. To go on, run the same command again, or choose Resume on the home screen.", True


def forget(key: str, progress: Progress) -> None:
    progress.save(key, (), *progress.forgetting(key))
