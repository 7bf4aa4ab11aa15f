"""Every kind of question by name, and how to pose a fresh problem for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tutor.explain.problem import Problem
from tutor.marking.mistakes import all_mistakes
from tutor.quiz.generator import Request, generate, with_classes
from tutor.quiz.questions import Script
from tutor.quiz.seeded_random import SeededRandom
from tutor.quiz.tasks import (
    building,
    cutting,
    distances,
    dividing,
    drawing,
    first_error,
    judging,
    phylogeny,
    spotting,
    tree_reading,
)
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.work import Recipe, Stage
from tutor.refusal import Refusal

_NOTHING: frozenset[str] = frozenset()
_SHEET, _FIRST_MERGE, _ROWS, _LATER_MERGES = (frozenset([fact]) for fact in ("sheet", "first merge", "rows", "later"))
_MERGES = _FIRST_MERGE | _LATER_MERGES
_HEIGHTS = frozenset(["heights"])
_THE_TREE = _MERGES | _HEIGHTS
_EVERYTHING = _SHEET | _ROWS | _THE_TREE


@dataclass(frozen=True)
class Task:
    words: str
    skill: str
    script: Callable[[Problem, Brief], Script]
    needs: Callable[[Request], Request] = lambda request: request
    """Turns a request for a problem into one that it can be asked about."""
    dress: Callable[[Problem, SeededRandom], Problem] = lambda problem, draws: problem
    """Gives a generated problem what the question is about, such as known classes."""
    stepwise: bool = False
    """Whether the learner does steps of the algorithm, rather than an exam's short question."""
    whole_tree: bool = False
    divisive: bool = False
    adjustable: bool = False
    """Whether the learner may change how much of each merge is asked."""
    in_gaps: bool = True
    """Whether its answers can be marked one by one in a fixed order, as Moodle does."""
    given_away_by: tuple[str, ...] = ()
    """Tasks that ask the same, or show its answer, on the same problem."""
    turn: int = 99
    """On one problem, tasks come in this order, so that none shows what a later one asks. The last show the tree."""
    shows: frozenset[str] = _THE_TREE
    """What its question prints of the problem's solution."""
    spoiled_by: frozenset[str] = frozenset()
    """What would give its answer away, or part of it, if another question printed it."""
    linkage: str | None = None
    """The linkage that it is about, if not the problem's; nothing if it is about none, or must not say."""
    drill: Callable[[Problem, Brief], Brief] | None = lambda problem, brief: brief
    """How practice shortens it; None if it is too long for practice to pick."""


def _needs(form: str | None = None, most: int | None = None) -> Callable[[Request], Request]:
    return lambda request: replace(
        request, form=form or request.form, points=min(request.points, most or request.points)
    )


def _measurable(request: Request) -> Request:
    return request if request.form == "sequences" else replace(request, form="points")


def _for_upgma(request: Request) -> Request:
    linkage = request.linkage if request.linkage == "weighted" else "average"
    return replace(_needs("matrix", 8)(request), linkage=linkage)


def _with_equal_heights(request: Request) -> Request:
    if not request.feature:
        request = replace(request, feature="equal-heights", form="matrix", points=max(5, request.points))
    return _needs(most=9)(request)


def _where_sizes_differ(problem: Problem, brief: Brief) -> Brief:
    """That is where the rules part."""
    sizes = problem.tree.sizes
    step = next(i for i, merge in enumerate(problem.tree.merges) if sizes[merge.left] != sizes[merge.right])
    return replace(brief, given=problem.history.path[:step])


def _part_of_build(parts: tuple[str, ...], merges: int) -> Callable[[Problem, Brief], Script]:
    def script(problem: Problem, brief: Brief) -> Script:
        if parts == ("sheet",) and problem.data.is_matrix:
            raise Refusal(f"{problem.data.name} is a matrix, so its first sheet is given.")
        if merges and len(brief.given) > problem.n - 3:
            raise Refusal("This question needs three clusters on the sheet.")
        return building.build(problem, replace(brief, parts=parts, merges=merges, required=True))

    return script


TASKS = {
    "build": Task(
        "build the whole tree",
        "update",
        building.build,
        stepwise=True,
        whole_tree=True,
        adjustable=True,
        turn=4,
        drill=None,
        shows=_NOTHING,
        spoiled_by=_EVERYTHING,
    ),
    "first-sheet": Task(
        "fill the first sheet",
        "measuring",
        _part_of_build(("sheet",), 0),
        _measurable,
        stepwise=True,
        turn=1,
        shows=_NOTHING,
        spoiled_by=_SHEET | _ROWS | _HEIGHTS,
        linkage="",
    ),
    "next-pair": Task(
        "the next pair and its height",
        "pair",
        _part_of_build(("pair", "height"), 1),
        stepwise=True,
        turn=2,
        shows=_SHEET,
        spoiled_by=_FIRST_MERGE | _HEIGHTS,
    ),
    "new-row": Task(
        "the new row after a merge",
        "update",
        _part_of_build(("row",), 1),
        stepwise=True,
        turn=3,
        drill=_where_sizes_differ,
        shows=_SHEET | _FIRST_MERGE,
        spoiled_by=_ROWS | _HEIGHTS,
    ),
    "draw": Task(
        "draw the tree",
        "reading",
        drawing.draw,
        _needs(most=8),
        stepwise=True,
        whole_tree=True,
        in_gaps=False,
        turn=4,
        drill=None,
        shows=_NOTHING,
        spoiled_by=_EVERYTHING,
    ),
    "between": Task(
        "the distance between two clusters",
        "linkages",
        distances.between,
        given_away_by=("each-linkage",),
        turn=6,
        shows=_SHEET | _LATER_MERGES,
        spoiled_by=_ROWS | _HEIGHTS,
    ),
    "each-linkage": Task(
        "one pair under each linkage",
        "linkages",
        distances.each_linkage,
        turn=7,
        shows=_SHEET | _LATER_MERGES,
        spoiled_by=_ROWS | _HEIGHTS,
        linkage="",
    ),
    "sse": Task(
        "the rise in SSE",
        "ward",
        distances.sse_rise,
        _needs("points"),
        turn=8,
        shows=_LATER_MERGES,
        spoiled_by=_ROWS | _HEIGHTS,
        linkage="ward",
    ),
    "z-row": Task("a row of Z", "reading", tree_reading.z_row, spoiled_by=_HEIGHTS),
    "root-height": Task(
        "the root's height from Z",
        "reading",
        tree_reading.root_height,
        given_away_by=("dendrogram", "z-row"),
        spoiled_by=_HEIGHTS,
    ),
    "cophenetic": Task("a cophenetic distance", "reading", tree_reading.cophenetic),
    "dendrogram": Task(
        "the right dendrogram out of four",
        "reading",
        spotting.dendrogram,
        _needs("matrix", 7),
        turn=9,
        shows=_SHEET | _THE_TREE,
        spoiled_by=_THE_TREE,
    ),
    "clusters": Task("the clusters at k", "cutting", cutting.clusters_at_k, given_away_by=("clusters-at-height",)),
    "clusters-at-height": Task("the clusters at a height", "cutting", cutting.clusters_at_height),
    "count": Task("how many clusters at a height", "cutting", cutting.count, given_away_by=("clusters-at-height",)),
    "no-line": Task("the cut that no line gives", "cutting", cutting.no_line, _with_equal_heights),
    "jump": Task("the k that the largest jump suggests", "cutting", cutting.jump),
    "rand": Task(
        "the Rand index against known classes",
        "scores",
        judging.rand,
        _needs(most=8),
        dress=with_classes,
        shows=_LATER_MERGES,
        linkage="",
    ),
    "jaccard": Task(
        "the Jaccard index against known classes",
        "scores",
        judging.jaccard,
        _needs(most=8),
        dress=with_classes,
        shows=_LATER_MERGES,
        linkage="",
    ),
    "loud-column": Task(
        "the column with the most say", "scaling", judging.loud_column, _needs("points"), shows=_NOTHING, linkage=""
    ),
    "which-linkage": Task(
        "which linkage made this tree",
        "linkages",
        spotting.which_linkage,
        _needs(most=8),
        given_away_by=("dendrogram", "z-row"),
        shows=_SHEET | _THE_TREE,
        spoiled_by=_ROWS | _HEIGHTS,
        linkage="",
    ),
    "first-error": Task(
        "the first error in a worked solution",
        "checking",
        first_error.first_error,
        _needs("matrix", 7),
        turn=10,
        shows=_EVERYTHING,
        spoiled_by=_ROWS | _HEIGHTS,
    ),
    "divisive": Task(
        "split by DIANA",
        "divisive",
        dividing.divisive,
        _needs("matrix"),
        stepwise=True,
        whole_tree=True,
        divisive=True,
        turn=5,
        drill=lambda problem, brief: replace(brief, merges=1),
        shows=_NOTHING,
        spoiled_by=_SHEET | _THE_TREE,
        linkage="DIANA",
    ),
    "go-on": Task(
        "go on from given clusters",
        "update",
        building.go_on,
        stepwise=True,
        turn=4,
        drill=None,
        shows=_SHEET | _MERGES,
        spoiled_by=_ROWS | _THE_TREE,
    ),
    "ultrametric": Task(
        "is this sheet ultrametric?",
        "phylogeny",
        phylogeny.ultrametric,
        _needs("matrix", 6),
        phylogeny.clocklike,
        turn=8,
        shows=_SHEET,
        linkage="",
    ),
    "branch-lengths": Task("the branch lengths of a UPGMA tree", "phylogeny", phylogeny.branch_lengths, _for_upgma),
    "newick": Task("write the tree in Newick form", "phylogeny", phylogeny.write_newick, _for_upgma, in_gaps=False),
    "same-trees": Task(
        "are these two trees the same?",
        "phylogeny",
        phylogeny.same_trees,
        _needs(most=8),
        spoiled_by=_THE_TREE,
        linkage="",
    ),
}


def clash(one: Task, other: Task, problem: Problem) -> bool:
    """Whether either gives the other's answer away, if both are printed for one problem."""
    given_away = (one.shows & other.spoiled_by) | (other.shows & one.spoiled_by)
    return bool(given_away - (_SHEET if problem.data.is_matrix else _NOTHING))


def exam_style(*, for_biology: bool = False) -> list[str]:
    return [name for name, task in TASKS.items() if not task.stepwise and (for_biology or task.skill != "phylogeny")]


def without_repeats(names: Sequence[str]) -> list[str]:
    return [name for name in names if not set(TASKS[name].given_away_by) & set(names)]


def unspoiling_order(names: Sequence[str]) -> list[str]:
    return sorted(names, key=lambda name: TASKS[name].turn)


def task_names(names: Sequence[str]) -> list[str]:
    if unknown := [name for name in names if name not in TASKS]:
        raise Refusal(f"There is no question type '{unknown[0]}'. Choose from {', '.join(TASKS)}.")
    return list(names)


def task_stage(name: str, problem: Problem, brief: Brief, key: str = "") -> Stage:
    """Refuses at once if the problem does not suit the task."""
    if not TASKS[name].divisive and problem.settings.divisive:
        problem = problem.but(divisive=False)
    script = TASKS[name].script(problem, brief)
    if next(iter(script({})), None) is None:
        raise Refusal(f"There is nothing to ask of {problem.data.name} for '{name}'.")
    return Stage(key or name, script, recipe=Recipe(name, problem, brief))


def suits(name: str, problem: Problem, brief: Brief) -> bool:
    try:
        task_stage(name, problem, brief)
    except Refusal:
        return False
    return True


def fresh_problem(name: str, request: Request, seed: object, wanted: Callable[[Problem], bool] = bool) -> Problem:
    """A generated problem that the task can be asked about, with a brief of the same seed."""
    task = TASKS[name]

    def dressed(problem: Problem) -> Problem:
        return task.dress(problem, SeededRandom(seed))

    def will_do(problem: Problem) -> bool:
        return wanted(problem) and suits(name, dressed(problem), Brief(seed=seed))

    return dressed(generate(task.needs(request), seed, will_do))


def aimed_at(mistakes: Sequence[str], linkage: str) -> tuple[str, Request]:
    """The task and the kind of problem on which the first of these mistakes can be made again."""
    known = [all_mistakes()[mistake] for mistake in mistakes if mistake in all_mistakes()]
    if not known:
        return "build", Request(linkage=linkage)
    task, needed, form = known[0].drill
    return task, Request(linkage=needed or linkage, form=form)
