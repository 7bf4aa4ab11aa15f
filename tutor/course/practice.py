"""Choosing what to practise: what this learner gets wrong, and what is due."""

import time
from collections.abc import Iterator

from tutor.course.activities import Activity, Offer
from tutor.course.content import Course, Item
from tutor.course.pages import AuthoredPage
from tutor.course.progress import Progress
from tutor.quiz.generator import Request
from tutor.quiz.seeded_random import SeededRandom, fresh_seed
from tutor.quiz.sitting import Outcome, Sitting, Stage
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import TASKS, aimed_at, fresh_problem, task_stage

_CARDS = 4
_DRILLS = 4
_BASICS = ("pair", "update", "linkages", "cutting")
_EXAM = ("build", "each-linkage", "dendrogram", "count", "cophenetic", "sse", "first-error", "rand")


def cards_to_review(course: Course, progress: Progress, draws: SeededRandom) -> list[Item]:
    """Those that are due, the most overdue first; then new ones, those of finished lessons first."""
    due, finished, cards = progress.due(), progress.finished(), course.of_kind("card")
    overdue = sorted(
        (card for card in cards if due.get(card.key, float("inf")) <= time.time()), key=lambda card: due[card.key]
    )
    new = [card for card in cards if card.key not in due]
    met = [card for card in new if f"lesson:{card.pages[0].lesson}" in finished]
    return [*overdue, *(draws.shuffled(met) or new[:2])][:_CARDS]


def drills(progress: Progress, draws: SeededRandom) -> Iterator[tuple[str, Request]]:
    """Recurring mistakes first; then skills that are due, the weakest first."""
    linkages = ("single", "complete", "average")
    for mistake, count in progress.mistakes().most_common(2):
        if count > 1:
            yield aimed_at([mistake], draws.choice(linkages))
    mastery, due = progress.mastery(), progress.due()
    skills = draws.shuffled(sorted({task.skill for task in TASKS.values()} & {*mastery, *_BASICS}))
    for skill in sorted(
        skills, key=lambda skill: (due.get(f"skill:{skill}", 0) > time.time(), mastery.get(skill, 0.4))
    ):
        task = draws.choice([name for name, task in TASKS.items() if task.skill == skill and task.drill])
        yield task, Request(linkage=draws.choice(linkages), form=draws.choice(("matrix", "line")))


def _drill_stage(task: str, request: Request, brief: Brief) -> Stage:
    problem = fresh_problem(task, request, brief.seed)
    if shortened := TASKS[task].drill:
        brief = shortened(problem, brief)
    return task_stage(task, problem, brief, f"{task} {brief.seed}")


def _activity(title: str, stages: list[Stage], course: Course, progress: Progress, *, exam: bool) -> Activity:
    sitting, reviewed = Sitting(title, stages, exam=exam), set()

    def save(outcome: Outcome | None) -> None:
        progress.save("practice", outcome)
        if outcome and (outcome.stage not in reviewed or outcome.mastery < 1):
            reviewed.add(outcome.stage)
            progress.review(
                outcome.stage if outcome.stage.startswith("card:") else f"skill:{outcome.skill}", outcome.mastery
            )

    sitting.on_move = save
    return Activity(
        sitting, lambda: Offer("more practice", lambda: practice(course, progress)), lambda: progress.store.trouble
    )


def practice(course: Course, progress: Progress, seed: int | None = None) -> Activity:
    seed = fresh_seed() if seed is None else seed
    draws = SeededRandom(seed)
    stages = [AuthoredPage(card.pages[0]).stage(card.key) for card in cards_to_review(course, progress, draws)]
    for number, (task, request) in zip(range(_DRILLS), drills(progress, draws), strict=False):
        parts = ("sheet", "pair", "height", "row")
        brief = Brief(parts, most_cells=4, seed=seed * 10 + number)
        stages.insert(2 * number, _drill_stage(task, request, brief))
    return _activity("Practice", stages, course, progress, exam=False)


def mock_exam(course: Course, progress: Progress, seed: int | None = None) -> Activity:
    seed = fresh_seed() if seed is None else seed
    draws, stages = SeededRandom(seed), []
    for number, task in enumerate(_EXAM):
        request = Request(
            linkage="average" if TASKS[task].whole_tree else draws.choice(("single", "complete")), form="matrix"
        )
        stages.append(
            _drill_stage(
                task, request, Brief(("pair", "height", "row"), exam=True, required=True, seed=seed * 10 + number)
            )
        )
    stages += [AuthoredPage(card.pages[0]).stage(card.key) for card in draws.shuffled(course.of_kind("card"))[:_CARDS]]
    return _activity("Mock exam", stages, course, progress, exam=True)
