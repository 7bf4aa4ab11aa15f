"""Exam questions on the distance between two clusters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from tutor.clustering import definitions
from tutor.clustering.arrays import Pair
from tutor.clustering.tree import Tree
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Figure, Scene, equation, plain
from tutor.explain.geometry import drawn_on
from tutor.explain.narration import apart_word
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.working import Worker, definition_in_words
from tutor.marking.paper import Paper, Route
from tutor.marking.typed_names import pair_after
from tutor.quiz.questions import Hint, Question, fixed
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.quiz.tasks.cells import Marking, cell_question
from tutor.refusal import Refusal

THE_THREE = ("single", "complete", "average")
_WHAT_IS_MEASURED = {
    "p-distance": "p-distance",
    "differences": "count of differing sites",
    "jukes-cantor": "Jukes-Cantor distance",
}


def _two_clusters(problem: Problem, brief: Brief) -> tuple[list[Pair], Pair]:
    """The merges before, and the pair that the brief names; or else the two clusters of the last merge."""
    need_size(problem, 2, PENCIL)
    if brief.between is None:
        *earlier, last = problem.history.path
        return earlier, last
    names = ClusterNames(problem.labels, problem.along(brief.given).tree)
    return brief.given, pair_after(names, len(brief.given), brief.between)


def _names(problem: Problem, given: Sequence[Pair]) -> ClusterNames:
    """It knows these merges and nothing of those to come."""
    return ClusterNames(problem.labels, Tree(problem.n, problem.along(given).tree.merges[: len(given)]))


def under(problem: Problem, linkage: str) -> Problem:
    """The same first sheet, on a scale that suits any linkage."""
    heights = problem.settings.heights
    return problem.but(linkage=linkage, heights=heights if heights in ("similarity", "plain") else None)


def from_members(
    problem: Problem,
    brief: Brief,
    given: Sequence[Pair],
    pair: Pair,
    prompt: str,
    scene: Callable[[], Scene],
    first_sheet: Paper,
) -> Question:
    """`first_sheet` holds any of its cells that the learner has written."""
    marking = Marking(problem, first_sheet, brief.conditions(given))
    worker = Worker(problem, _names(problem, given), problem.along(given).cell, problem.asked)
    cell = Route(problem.n, given).cell_id(pair)
    question = cell_question(marking, cell, worker, pair, "linkages", prompt, scene, from_members=True)
    return replace(question, id=f"{problem.linkage.name} {cell}")


def _points(problem: Problem, given: Sequence[Pair], pair: Pair | None, *, lengths: bool) -> list[Figure]:
    names = _names(problem, given)
    points = panels.points_figures(problem, names.grouping(names.tree.clusters_after(len(given))))
    return drawn_on(points, problem, names, len(given), pair, lengths=lengths)


def _scene(problem: Problem, brief: Brief, given: Sequence[Pair], pair: Pair, *, is_answered: bool) -> Scene:
    """A lesson draws what is to be measured. Elsewhere that waits for the answer."""
    worker = Worker(problem, _names(problem, given), problem.along(given).cell, problem.asked)
    sheet = replace(panels.sheet_figure(worker, 0), title="The first sheet")
    points = _points(problem, given, pair if is_answered or brief.introductory else None, lengths=is_answered)
    figures: list[Figure] = [sheet, *points, *panels.data_tables(problem)]
    if max(pair) < problem.n and not problem.data.is_matrix:  # the sheet would hold the answer
        figures = [*panels.data_tables(problem), *points]
    return Scene(problem.data.name, problem.in_use(problem.asked), [figures])


def _named(problem: Problem, given: Sequence[Pair], pair: Pair) -> str:
    """Where the order of the earlier merges matters, it is spelt out."""
    names = _names(problem, given)

    def nested(cluster: int) -> str:
        tree = names.tree
        return names.name(cluster) if cluster < tree.n else f"({'+'.join(map(nested, tree.children(cluster)))})"

    if problem.linkage.halves or problem.linkage.measures is None:
        return " and ".join(map(nested, pair))
    return " and ".join("{" + ", ".join(names.members(cluster)) + "}" for cluster in pair)


def _how_far(problem: Problem, brief: Brief, given: Sequence[Pair], pair: Pair) -> Question:
    prompt = f"Under {problem.linkage.title} linkage, how {apart_word(problem)} are {_named(problem, given, pair)}?"
    scene = partial(_scene, problem, brief, given, pair)
    question = from_members(problem, brief, given, pair, prompt, partial(scene, is_answered=False), {})
    return replace(question, after=partial(scene, is_answered=True))


@fixed
def between(problem: Problem, brief: Brief) -> Iterator[Question]:
    given, pair = _two_clusters(problem, brief)
    question = _how_far(problem, brief, given, pair)
    if max(pair) < problem.n:
        both, metric = _names(problem, given).both(pair), problem.settings.metric
        question = replace(
            question,
            skill="measuring",
            prompt=f"What is the {_WHAT_IS_MEASURED.get(metric, f'{metric.capitalize()} distance')} between {both}?",
        )
    yield question


@fixed
def each_linkage(problem: Problem, brief: Brief) -> Iterator[Question]:
    given, pair = _two_clusters(problem, brief)
    for name in THE_THREE:
        yield replace(_how_far(under(problem, name), brief, given, pair), flows=name != THE_THREE[-1])


@fixed
def sse_rise(problem: Problem, brief: Brief) -> Iterator[Question]:
    if problem.points is None or problem.settings.metric != "euclidean":
        raise Refusal("ΔSSE needs points and Euclidean distance.")
    points, ward = problem.points, problem.but(linkage="ward", heights="sse")
    given, pair = _two_clusters(ward, brief)
    names, numbers = _names(ward, given), ward.asked
    one, other = (definitions.group_of(names.tree, cluster, ward.linkage) for cluster in pair)
    means = " and ".join(numbers.point(group.centre(points).tolist()) for group in (one, other))
    rise = Worker(ward, names, ward.along(given).cell, numbers).definition(pair)[0]
    measured = pair if brief.introductory else None
    figures = [
        *panels.data_tables(ward),
        *_points(ward.but(linkage="centroid", heights=None), given, measured, lengths=False),
    ]
    prompt = f"By how much does the SSE rise if {_named(ward, given, pair)} merge?"
    scene = Scene(ward.data.name, ward.in_use(numbers), [figures])
    hints = [
        Hint(definition_in_words(ward)),
        Hint(f"The sizes are {len(one.members)} and {len(other.members)}; the means are {means}."),
        Hint(f"Work it out {plain(rise.parts)}."),
    ]
    question = from_members(ward, replace(brief, fixed_scale=True), given, pair, prompt, lambda: scene, {})
    yield replace(question, skill="ward", hints=lambda: hints, explanation=lambda: f"ΔSSE, {equation(rise)}.")
