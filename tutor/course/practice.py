"""Choosing what to practise: what this learner gets wrong, and what is due."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tutor.course.activities import Activity, Offer
from tutor.course.content import Course, Item
from tutor.course.keeping import forget, kept_sitting, parting
from tutor.course.pages import AuthoredPage
from tutor.course.progress import Progress
from tutor.quiz.generator import Request
from tutor.quiz.seeded_random import SeededRandom, fresh_seed
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import TASKS, aimed_at, fresh_problem, task_stage
from tutor.quiz.work import Outcome, Stage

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


def drill_stage(task: str, request: Request, brief: Brief) -> Stage:
    problem = fresh_problem(task, request, brief.seed)
    if shortened := TASKS[task].drill:
        brief = shortened(problem, brief)
    return task_stage(task, problem, brief, f"{task} {brief.seed}")


def kept_round(
    key: str, title: str, fresh: Callable[[], list[Stage]], course: Course, progress: Progress, *, exam: bool
) -> Activity:
    sitting, reviewed = kept_sitting(key, title, fresh, progress, exam=exam, course=course), set()
    keep = sitting.on_move

    def save(settled: Sequence[Outcome]) -> None:
        keep(settled)
        for outcome in settled:
            if outcome.stage not in reviewed or outcome.mastery < 1:
                reviewed.add(outcome.stage)
                is_card = not any(stage.recipe for stage in sitting.stages if stage.key == outcome.stage)
                progress.review(outcome.stage if is_card else f"skill:{outcome.skill}", outcome.mastery)

    def restart() -> Activity:
        forget(key, progress)
        return kept_round(key, title, fresh, course, progress, exam=exam)

    sitting.on_move = save
    more = Offer("more practice", lambda: practice(course, progress))
    return Activity(
        sitting,
        lambda: more,
        lambda: progress.store.trouble,
        parting=partial(parting, sitting, progress),
        restart=restart,
    )


def practice(course: Course, progress: Progress, seed: int | None = None) -> Activity:
    def fresh() -> list[Stage]:
        drawn = fresh_seed() if seed is None else seed
        draws = SeededRandom(drawn)
        stages = [AuthoredPage(card.pages[0]).stage(card.key) for card in cards_to_review(course, progress, draws)]
        for number, (task, request) in zip(range(_DRILLS), drills(progress, draws), strict=False):
            brief = Brief(("sheet", "pair", "row"), most_cells=4, seed=drawn * 10 + number)
            stages.insert(2 * number, drill_stage(task, request, brief))
        return stages

    return kept_round(f"practice:{'' if seed is None else seed}", "Practice", fresh, course, progress, exam=False)


def mock_exam(course: Course, progress: Progress, seed: int | None = None) -> Activity:
    def fresh() -> list[Stage]:
        drawn = fresh_seed() if seed is None else seed
        draws, stages = SeededRandom(drawn), []
        for number, task in enumerate(_EXAM):
            linkage = "average" if TASKS[task].whole_tree else draws.choice(("single", "complete"))
            brief = Brief(("pair", "height", "row"), exam=True, required=True, seed=drawn * 10 + number)
            stages.append(drill_stage(task, Request(linkage=linkage, form="matrix"), brief))
        cards = draws.shuffled(card for card in course.of_kind("card") if card.pages[0].skill != "phylogeny")[:_CARDS]
        return stages + [AuthoredPage(card.pages[0]).stage(card.key) for card in cards]

    return kept_round(f"mock:{'' if seed is None else seed}", "Mock exam", fresh, course, progress, exam=True)
