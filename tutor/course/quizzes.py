"""Quizzes that go on where they stopped, and offer a fresh problem at the end."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tutor.course.activities import Activity, Offer
from tutor.course.keeping import forget, kept_sitting, parting
from tutor.course.progress import Progress
from tutor.explain.problem import Problem
from tutor.quiz.generator import Request
from tutor.quiz.seeded_random import fresh_seed
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import TASKS, aimed_at, fresh_problem, task_stage, unspoiling_order
from tutor.quiz.work import Stage, diagnoses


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
