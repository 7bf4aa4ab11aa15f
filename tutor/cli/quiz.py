from argparse import ArgumentParser, Namespace
from pathlib import Path

from tutor.cli.launch import add_screen_options, sit
from tutor.cli.options import add_data, add_divisive, names, problem_from, settings_from
from tutor.course.activities import quiz
from tutor.course.progress import Progress
from tutor.quiz.generator import Request
from tutor.quiz.seeded_random import fresh_seed
from tutor.quiz.tasks.brief import DEPTHS, Brief
from tutor.quiz.tasks.catalogue import TASKS, exam_style, fresh_problem, suits, task_names
from tutor.refusal import Refusal

EXAMPLES = [
    "five-points --linkage average",
    "tan-six --exam --ask heights",
    "five-bacteria --questions all",
    "my-assignment.json",
]


def configure(parser: ArgumentParser) -> None:
    add_data(parser, optional="; an assignment file; or nothing, for a fresh problem")
    add_divisive(parser)
    parser.add_argument(
        "--ask", choices=DEPTHS, default="cells", help="every cell (the default), or pairs and heights only"
    )
    parser.add_argument("--exam", action="store_true", help="no feedback until the end; errors are carried forward")
    parser.add_argument("--questions", type=names, metavar="TYPES", help=f"all, or some of: {', '.join(TASKS)}")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed asks the same questions")
    parser.add_argument("--out", type=Path, metavar="FILE", help="where an assignment's hand-in is written")
    add_screen_options(parser, plain=True)


def run(options: Namespace) -> int:
    if options.data and options.data.lower().endswith(".json"):
        from tutor.homework.assignments import take

        return sit(options, take(Path(options.data), options.out))
    seed = fresh_seed() if options.seed is None else options.seed
    brief = Brief(DEPTHS[options.ask], exam=options.exam, seed=seed)
    everything = options.questions == ("all",)
    tasks = (
        exam_style() if everything else task_names(options.questions or ["divisive" if options.divisive else "build"])
    )
    if options.data:
        problem = problem_from(options)
    else:
        settings = settings_from(options)
        problem = fresh_problem(tasks[0], Request(linkage=settings.linkage, metric=settings.metric), seed)
        problem = problem.but(heights=settings.heights, decimals=settings.decimals, scale=settings.scale)
    if everything and not (tasks := [task for task in tasks if suits(task, problem, brief)]):
        raise Refusal(f"No exam question suits {problem.data.name}: most need 3 to 15 points.")
    return sit(options, quiz(problem, tasks, brief, Progress()))
