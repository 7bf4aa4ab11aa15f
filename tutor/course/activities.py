"""Quizzes, lessons and exercises as sittings that save their answers and know what to offer next."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from tutor.course.content import Course, Item
from tutor.course.progress import Progress
from tutor.explain.figures import Scene, Working, remark
from tutor.explain.problem import Problem
from tutor.quiz import version_1
from tutor.quiz.drilling import Drilling
from tutor.quiz.exam import Exam
from tutor.quiz.generator import Request
from tutor.quiz.recipes import recipe_from_json, recipe_json
from tutor.quiz.review import retry
from tutor.quiz.seeded_random import fresh_seed
from tutor.quiz.sitting import Feedback, Sitting
from tutor.quiz.summary import summary
from tutor.quiz.tasks.brief import PARTS, Brief, parts_for
from tutor.quiz.tasks.catalogue import TASKS, aimed_at, fresh_problem, task_stage, unspoiling_order
from tutor.quiz.work import Outcome, Stage, Work, diagnoses

_CHECK_PAGE = "check"
RESUMED = Feedback("note", "Going on from where you stopped. To begin afresh, type restart.")


class Offer(NamedTuple):
    words: str
    start: Callable[[], "Activity"]


@dataclass(frozen=True, eq=False)
class Activity:
    sitting: Sitting
    offer: Callable[[], Offer | None] = lambda: None
    warning: Callable[[], str] = str
    """Something that the learner must know now, such as that nothing is being saved."""
    closing: Callable[[], str] | None = None
    """If set, it is said at the end in place of the marks."""
    parting: Callable[[], tuple[str, bool]] = lambda: ("", True)
    """What to say when the program ends, and whether all is well."""
    brief: Brief | None = None
    """Set when the learner may change how much is asked."""
    restart: Callable[[], "Activity"] | None = None
    plan: Callable[[], Working] | None = None
    """What to do next, shown at the end in place of the mistakes."""

    def ending(self) -> Scene:
        sitting = self.sitting
        if self.closing:
            return Scene(sitting.title, rows=[[Working("Finished", [remark(self.closing())])]])
        scene = summary(sitting.title, sitting.outcomes, exam=sitting.is_exam)
        return replace(scene, rows=[scene.rows[0], [self.plan()]]) if self.plan else scene

    @property
    def depth_word(self) -> str:
        """What to type to change how much is asked; nothing if that is fixed."""
        return "" if not self.brief else "ask less" if "row" in self.brief.parts else "ask more"

    def change_depth(self) -> None:
        sitting, brief = self.sitting, self.brief
        assert brief and isinstance(sitting, Drilling)
        step, is_deep = sitting.in_hand.step + bool(sitting.waiting or sitting.in_hand.cell), "row" in brief.parts
        brief.parts = parts_for("heights" if is_deep else "cells", exam=False)
        sitting.waive_earlier(step)
        sitting.feedback = Feedback("note", f"Asking for {'pairs and heights only' if is_deep else 'every cell'}.")

    def retrying(self, slip: Outcome) -> "Activity":
        """The answer has just been shown, so this earns no mastery and is not saved."""
        return Activity(retry(self.sitting, slip), self.offer, self.warning)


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


def quiz_key(*what: object) -> str:
    """The same quiz, asked for again, has the same key."""
    digest = hashlib.blake2b(digest_size=8)
    for part in what:
        if isinstance(part, Problem):
            digest.update(part.data.values.tobytes())
            part = (part.labels, part.data.kind, part.settings, part.given)
        digest.update(repr(part).encode(errors="replace"))
    return f"quiz:{digest.hexdigest()}"


def quiz(problem: Problem, tasks: Sequence[str], brief: Brief, progress: Progress, key: str = "") -> Activity:
    key = key or quiz_key(problem, list(tasks), replace(brief, seed=0))
    return kept_quiz(
        key, lambda: [task_stage(task, problem, brief) for task in unspoiling_order(tasks)], progress, exam=brief.exam
    )


def kept_quiz(key: str, fresh: Callable[[], Sequence[Stage]], progress: Progress, *, exam: bool) -> Activity:
    sitting = kept_sitting(key, "", fresh, progress, exam=exam)
    recipe = sitting.stages[-1].recipe
    assert recipe
    task, problem, brief = recipe

    def offer() -> Offer:
        mistakes = [named[0] for named, _ in diagnoses(sitting.outcomes).most_common()]
        aimed, request = aimed_at(mistakes, problem.settings.linkage)
        again = replace(brief, given=[], k=None, height=None)
        if mistakes:
            return Offer("a fresh problem aimed at your mistakes", lambda: fresh_quiz(aimed, request, again, progress))
        return Offer("a fresh problem", lambda: fresh_quiz(task, request, again, progress))

    def restart() -> Activity:
        forget(key, progress)
        return kept_quiz(key, fresh, progress, exam=exam)

    is_adjustable = len(sitting.stages) == 1 and TASKS[task].adjustable and not exam
    return Activity(
        sitting,
        offer,
        lambda: progress.store.trouble,
        brief=brief if is_adjustable else None,
        restart=restart,
        parting=partial(parting, sitting, progress),
    )


def fresh_quiz(task: str, request: Request, brief: Brief, progress: Progress) -> Activity:
    seed = fresh_seed()
    return quiz(fresh_problem(task, request, seed), [task], replace(brief, seed=seed), progress)


def study(course: Course, item: Item, progress: Progress) -> Activity:
    """A lesson or an exercise, resumed at the question where it was left."""
    from tutor.course.pages import AuthoredPage  # a quiz does not pay for importing the lesson machinery

    pages = {spec.name: AuthoredPage(spec, introductory=not course.name) for spec in item.pages}
    bookmark, work = next((b for b in progress.bookmarks() if b.item == item.key and b.page in pages), None), None
    if bookmark and bookmark.work:
        work = Work.from_json(bookmark.work)
    elif bookmark:
        work = version_1.page_work(AuthoredPage(pages[bookmark.page].spec, usual_parts=PARTS).stage(), bookmark.moves)
    sitting = Drilling(item.title, [page.stage() for page in pages.values()], work, pages=True)

    def save(settled: Sequence[Outcome]) -> None:
        sitting.work.stage = sitting.stages[sitting.stage].key
        changes = [progress.bookmarking(item.key, None if sitting.is_over else sitting.work)]
        if sitting.is_over and (item.kind == "lesson" or not any(outcome.revealed for outcome in sitting.outcomes)):
            was_shown = any(one.revealed for one in sitting.outcomes if one.stage == _CHECK_PAGE)
            changes += progress.finishing(item.key, is_passed=not was_shown)
        progress.save(item.key, settled, *changes)

    def offer() -> Offer | None:
        kin = course.of_kind(item.kind)
        if later := kin[[other.name for other in kin].index(item.name) + 1 :]:
            return Offer(f"the next {item.kind}, {later[0].title}", lambda: study(course, later[0], progress))
        return None

    def restart() -> Activity:
        progress.save(item.key, (), progress.bookmarking(item.key, None))
        return study(course, item, progress)

    sitting.on_move = save
    if sitting.is_over:  # it was left with its last answer in view
        save(())
    return Activity(sitting, offer, lambda: progress.store.trouble, restart=restart)
