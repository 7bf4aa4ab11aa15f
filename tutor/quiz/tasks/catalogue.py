"""Every kind of question by name, and how to pose a fresh problem for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tutor.explain.problem import Problem
from tutor.marking.mistakes import MISTAKES
from tutor.quiz.generator import Request, generate, with_classes
from tutor.quiz.questions import Script
from tutor.quiz.seeded_random import SeededRandom
from tutor.quiz.sitting import Stage
from tutor.quiz.tasks import building, cutting, distances, dividing, judging, spotting, tree_reading
from tutor.quiz.tasks.brief import Brief
from tutor.refusal import Refusal


@dataclass(frozen=True)
class Task:
    words: str
    skill: str
    script: Callable[[Problem, Brief], Script]
    form: str | None = None
    """The form of generated problem that it needs, if it will not take any."""


def _part_of_build(parts: tuple[str, ...], merges: int) -> Callable[[Problem, Brief], Script]:
    def script(problem: Problem, brief: Brief) -> Script:
        if parts == ("sheet",) and problem.points is None:
            raise Refusal(f"{problem.data.name} is a matrix, so its first sheet is given.")
        if merges and len(brief.given) > problem.n - 3:
            raise Refusal("This question needs three clusters on the sheet.")
        return building.build(problem, replace(brief, parts=parts, merges=merges, required=True))

    return script


TASKS = {
    "build": Task("build the whole tree", "update", building.build),
    "first-sheet": Task("fill the first sheet", "measuring", _part_of_build(("sheet",), 0), "points"),
    "next-pair": Task("the next pair and its height", "pair", _part_of_build(("pair", "height"), 1)),
    "new-row": Task("the new row after a merge", "update", _part_of_build(("row",), 1)),
    "between": Task("the distance between two clusters", "linkages", distances.between),
    "each-linkage": Task("one pair under each linkage", "linkages", distances.each_linkage),
    "sse": Task("the rise in SSE", "ward", distances.sse_rise, "points"),
    "z-row": Task("a row of Z", "reading", tree_reading.z_row),
    "root-height": Task("the root's height from Z", "reading", tree_reading.root_height),
    "cophenetic": Task("a cophenetic distance", "reading", tree_reading.cophenetic),
    "dendrogram": Task("the right dendrogram out of four", "reading", spotting.dendrogram, "matrix"),
    "clusters": Task("the clusters at k", "cutting", cutting.clusters_at_k),
    "clusters-at-height": Task("the clusters at a height", "cutting", cutting.clusters_at_height),
    "count": Task("how many clusters at a height", "cutting", cutting.count),
    "no-line": Task("the cut that no line gives", "cutting", cutting.no_line),
    "jump": Task("the k that the largest jump suggests", "cutting", cutting.jump),
    "rand": Task("the Rand index against known classes", "scores", judging.rand),
    "jaccard": Task("the Jaccard index against known classes", "scores", judging.jaccard),
    "loud-column": Task("the column with the most say", "scaling", judging.loud_column, "points"),
    "which-linkage": Task("which linkage made this tree", "linkages", spotting.which_linkage),
    "first-error": Task("the first error in a worked solution", "checking", spotting.first_error, "matrix"),
    "divisive": Task("split by DIANA", "divisive", dividing.divisive, "matrix"),
}
STEPWISE = ("build", "first-sheet", "next-pair", "new-row", "divisive")
EXAM_STYLE = [name for name in TASKS if name not in STEPWISE]
_WORKED_OUT = (
    "first-sheet",
    "next-pair",
    "new-row",
    "build",
    "divisive",
    "between",
    "each-linkage",
    "sse",
    "dendrogram",
    "first-error",
)


def unspoiling_order(names: Sequence[str]) -> list[str]:
    """On one problem, what must be worked out comes before any question that shows the finished tree."""
    return sorted(names, key=lambda name: _WORKED_OUT.index(name) if name in _WORKED_OUT else len(_WORKED_OUT))


def task_names(names: Sequence[str]) -> list[str]:
    if unknown := [name for name in names if name not in TASKS]:
        raise Refusal(f"There is no question type '{unknown[0]}'. Choose from {', '.join(TASKS)}.")
    return list(names)


def task_stage(name: str, problem: Problem, brief: Brief, key: str = "") -> Stage:
    """Refuses at once if the problem does not suit the task."""
    if name != "divisive" and problem.settings.divisive:
        problem = problem.but(divisive=False)
    if name != "build" and next(TASKS[name].script(problem, brief), None) is None:
        raise Refusal(f"There is nothing to ask of {problem.data.name} for '{name}'.")
    return Stage(key or name, lambda: TASKS[name].script(problem, brief))


def suits(name: str, problem: Problem, brief: Brief) -> bool:
    try:
        task_stage(name, problem, brief)
    except Refusal:
        return False
    return True


def fresh_problem(name: str, request: Request, seed: object, wanted: Callable[[Problem], bool] = bool) -> Problem:
    """A generated problem that the task can be asked about, with a brief of the same seed."""
    request = replace(request, form=TASKS[name].form or request.form)
    if name == "no-line" and not request.feature:
        request = replace(request, feature="equal-heights", form="matrix", points=max(5, request.points))

    def dressed(problem: Problem) -> Problem:
        return with_classes(problem, SeededRandom(seed)) if name in ("rand", "jaccard") else problem

    if name not in STEPWISE:
        most = {"dendrogram": 7, "first-error": 7, "which-linkage": 8, "rand": 8, "jaccard": 8, "no-line": 9}.get(
            name, request.points
        )
        request = replace(request, points=min(request.points, most))
    return dressed(
        generate(request, seed, lambda problem: wanted(problem) and suits(name, dressed(problem), Brief(seed=seed)))
    )


def aimed_at(mistakes: Sequence[str], linkage: str) -> tuple[str, Request]:
    """The task and the kind of problem on which the first of these mistakes can be made again."""
    known = [MISTAKES[mistake] for mistake in mistakes if mistake in MISTAKES]
    if not known:
        return "build", Request(linkage=linkage)
    mistake = known[0]
    return mistake.task, Request(
        linkage=mistake.linkage or ("average" if mistake.form == "similarities" else linkage), form=mistake.form
    )
