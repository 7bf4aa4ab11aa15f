from argparse import ArgumentParser, Namespace
from pathlib import Path

from tutor.cli.launch import add_screen_options, sit
from tutor.cli.options import add_data, add_divisive, add_given, names, problem_from, settings_from
from tutor.course.progress import Progress
from tutor.course.quizzes import kept_quiz, quiz_key
from tutor.explain.problem import Problem
from tutor.explain.settings import Settings
from tutor.quiz.generator import Request
from tutor.quiz.seeded_random import fresh_seed
from tutor.quiz.tasks.brief import DEPTHS, Brief, parts_for
from tutor.quiz.tasks.catalogue import (
    TASKS,
    exam_style,
    fresh_problem,
    suits,
    task_names,
    task_stage,
    unspoiling_order,
    without_repeats,
)
from tutor.quiz.work import Stage
from tutor.refusal import Refusal
lazy from tutor.homework.taking import take

EXAMPLES = [
    "five-points --linkage average",
    "tan-six --exam --ask heights",
    "five-bacteria --questions all",
    "my-assignment.json",
]


def configure(parser: ArgumentParser) -> None:
    add_data(parser, optional="; an assignment file; or nothing, for a fresh problem")
    add_divisive(parser)
    add_given(parser)
    parser.add_argument(
        "--ask", choices=DEPTHS, default="cells", help="every cell (the default), or pairs and heights only"
    )
    parser.add_argument("--exam", action="store_true", help="no feedback until the end; errors are carried forward")
    parser.add_argument(
        "--questions", type=names, metavar="TYPES", help=f"all, for every short one; or some of: {', '.join(TASKS)}"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed asks the same questions")
    parser.add_argument("--out", type=Path, metavar="FILE", help="where an assignment's hand-in is written")
    add_screen_options(parser, plain=True)


def run(options: Namespace) -> int:
    if options.data and options.data.lower().endswith(".json"):
        if settings_from(options) != Settings() or options.questions or options.given:
            raise Refusal("An assignment sets its own questions and method, so leave those options out.")
        return sit(options, take(Path(options.data), Progress(), options.out))
    everything = options.questions == ("all",)
    given = problem_from(options) if options.data else None
    if options.given and not given:
        raise Refusal("--given names points, so it needs DATA.")
    made = list(given.given) if given else []
    if everything:
        tasks = exam_style(for_biology=options.heights == "half" or bool(given and given.data.sequences))
    else:
        tasks = task_names(options.questions or ["divisive" if options.divisive else "go-on" if made else "build"])
    settings, parts = settings_from(options), parts_for(options.ask, exam=options.exam)

    def fresh() -> list[Stage]:
        brief = Brief(parts, exam=options.exam, given=made, seed=fresh_seed() if options.seed is None else options.seed)
        problem = given or _generated(tasks[0], settings, brief)
        suited = without_repeats([task for task in tasks if suits(task, problem, brief)]) if everything else tasks
        if not suited:
            raise Refusal(f"No exam question suits {problem.data.name}: most need 3 to 15 points.")
        return [task_stage(task, problem, brief) for task in unspoiling_order(suited)]

    key = quiz_key(given or settings, tasks, Brief(parts, options.exam, seed=options.seed or 0))
    return sit(options, kept_quiz(key, fresh, Progress(), exam=options.exam))


def _generated(task: str, settings: Settings, brief: Brief) -> Problem:
    problem = fresh_problem(task, Request(linkage=settings.linkage, metric=settings.metric), brief.seed)
    return problem.but(heights=settings.heights, decimals=settings.decimals, scale=settings.scale)
