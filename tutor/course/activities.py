"""Quizzes, lessons and exercises as sittings that save their answers and know what to offer next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tutor.course.content import Course, Item
from tutor.course.progress import Bookmark, Progress
from tutor.explain.figures import Scene, Working, remark
from tutor.explain.problem import Problem
from tutor.quiz.generator import Request
from tutor.quiz.seeded_random import fresh_seed
from tutor.quiz.sitting import Outcome, Sitting
from tutor.quiz.summary import summary
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import aimed_at, fresh_problem, task_stage, unspoiling_order


class Offer(NamedTuple):
    words: str
    start: Callable[[], "Activity"]


@dataclass(frozen=True, eq=False)
class Activity:
    sitting: Sitting
    offer: Callable[[], Offer | None] = lambda: None
    warning: Callable[[], str] = str
    """Something that the learner must know now, such as that nothing is being saved."""
    closing: str = ""
    """If set, it is said at the end in place of the marks."""
    brief: Brief | None = None
    """Set when the learner may change how much is asked."""
    turns_back: bool = False

    def ending(self) -> Scene:
        if self.closing:
            return Scene(self.sitting.title, rows=[[Working("Finished", [remark(self.closing)])]])
        return summary(self.sitting)


def quiz(problem: Problem, tasks: Sequence[str], brief: Brief, progress: Progress) -> Activity:
    pages = [task_stage(task, problem, brief) for task in unspoiling_order(tasks)]
    sitting = Sitting(problem.data.name, pages, exam=brief.exam)
    run = f"quiz {fresh_seed()}"
    sitting.on_move = lambda outcome: progress.save(run, outcome)

    def offer() -> Offer:
        mistakes = [named[0] for named, _ in sitting.diagnoses().most_common()]
        task, request = aimed_at(mistakes, problem.settings.linkage)
        task = task if mistakes else tasks[-1]
        aim = " aimed at your mistakes" if mistakes else ""
        return Offer(
            f"a fresh problem{aim}",
            lambda: fresh_quiz(task, request, replace(brief, given=[], k=None, height=None), progress),
        )

    adjustable = list(tasks) == ["build"] and not brief.exam
    return Activity(sitting, offer, lambda: progress.store.trouble, brief=brief if adjustable else None)


def fresh_quiz(task: str, request: Request, brief: Brief, progress: Progress) -> Activity:
    seed = fresh_seed()
    return quiz(fresh_problem(task, request, seed), [task], replace(brief, seed=seed), progress)


def study(course: Course, item: Item, progress: Progress) -> Activity:
    """A lesson or an exercise, resumed at the question where it was left."""
    from tutor.course.pages import AuthoredPage  # a quiz does not pay for importing the lesson machinery

    pages = [AuthoredPage(spec).stage() for spec in item.pages]
    keys = [page.key for page in pages]
    bookmark = next(
        (bookmark for bookmark in progress.bookmarks() if bookmark.item == item.key and bookmark.page in keys), None
    )
    sitting = Sitting(
        item.title, pages, stage=keys.index(bookmark.page) if bookmark else 0, moves=bookmark.moves if bookmark else ()
    )

    def save(outcome: Outcome | None) -> None:
        over = sitting.question is None
        earned = item.kind == "lesson" or not any(outcome.revealed for outcome in sitting.outcomes)
        progress.save(
            item.key,
            outcome,
            None if over else Bookmark(item.key, keys[sitting.stage], sitting.moves),
            finished=over and earned,
        )

    def offer() -> Offer | None:
        kin = course.of_kind(item.kind)
        later = kin[[other.name for other in kin].index(item.name) + 1 :]
        return (
            Offer(f"the next {item.kind}, {later[0].title}", lambda: study(course, later[0], progress))
            if later
            else None
        )

    sitting.on_move = save
    return Activity(sitting, offer, lambda: progress.store.trouble, turns_back=True)
