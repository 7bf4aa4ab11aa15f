"""Exam questions on the distance between two clusters."""

from dataclasses import replace
from functools import partial

from tutor.clustering import definitions
from tutor.clustering.arrays import Pair
from tutor.explain import panels
from tutor.explain.expression import Constant, Operand, worked
from tutor.explain.figures import Figure, Scene, equation, plain
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.working import definition_in_words
from tutor.marking.ledger import Ledger
from tutor.marking.typed_names import named_pair
from tutor.quiz.questions import Hint, Script
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.quiz.tasks.cells import cell_question, open_ledger
from tutor.refusal import Refusal


def _two_clusters(problem: Problem, brief: Brief) -> tuple[Ledger, Pair]:
    """The pair that the brief names, or else the two clusters of the last merge."""
    need_size(problem, 2, PENCIL)
    if brief.between is None:
        *earlier, last = problem.history.path
        return open_ledger(problem, brief).follow(earlier), last
    ledger = open_ledger(problem, brief).follow(brief.given)
    return ledger, named_pair(ledger.names, ledger.clusters, brief.between)


def _scene(ledger: Ledger, pair: Pair, in_use: str) -> Scene:
    problem, names = ledger.problem, ledger.names
    sheet = replace(panels.sheet_figure(ledger.worker(), 0), title="The first sheet")
    points = panels.points_figures(problem, names.grouping(ledger.clusters))
    figures: list[Figure] = [sheet, *points, *panels.data_tables(problem)]
    if max(pair) < problem.n and points:  # the sheet would hold the answer
        figures = [*panels.data_tables(problem), *points]
    return Scene(problem.data.name, in_use, [figures])


def _named(ledger: Ledger, pair: Pair) -> str:
    """Where the order of the earlier merges matters, it is spelt out."""

    def nested(cluster: int) -> str:
        tree = ledger.names.tree
        return ledger.names.name(cluster) if cluster < tree.n else f"({'+'.join(map(nested, tree.children(cluster)))})"

    if ledger.problem.linkage.halves:
        return " and ".join(map(nested, pair))
    return " and ".join("{" + ", ".join(ledger.names.members(cluster)) + "}" for cluster in pair)


def between(problem: Problem, brief: Brief) -> Script:
    ledger, pair = _two_clusters(problem, brief)
    prompt = f"Under {problem.linkage.title} linkage, how far apart are {_named(ledger, pair)}?"
    skill, in_use = "linkages", problem.in_use(problem.asked)
    if max(pair) < problem.n:
        skill, prompt = (
            "measuring",
            f"What is the {problem.settings.metric.capitalize()} distance between {ledger.names.both(pair)}?",
        )
    yield cell_question(ledger, pair, skill, prompt, lambda: _scene(ledger, pair, in_use), from_members=True)[0]


def each_linkage(problem: Problem, brief: Brief) -> Script:
    ledger, pair = _two_clusters(problem, brief)
    for name in ("single", "complete", "average"):
        other = ledger.under(name)
        prompt = f"Under {name} linkage, how far apart are {_named(other, pair)}?"
        scene = partial(_scene, other, pair, other.problem.in_use(problem.asked))
        question, _ = cell_question(other, pair, "linkages", prompt, scene, from_members=True)
        yield replace(question, flows=name != "average")


def sse_rise(problem: Problem, brief: Brief) -> Script:
    if problem.points is None or problem.settings.metric != "euclidean":
        raise Refusal("ΔSSE needs points and Euclidean distance.")
    points, ward = problem.points, problem.but(linkage="ward", heights="sse")
    ledger, pair = _two_clusters(ward, replace(brief, fixed_scale=True))
    one, other = (definitions.group_of(ledger.names.tree, cluster, ward.linkage) for cluster in pair)
    a, b, numbers = len(one.members), len(other.members), ward.asked
    means = " and ".join(numbers.point(group.centre(points).tolist()) for group in (one, other))
    square = definitions.centre_gap(ward.first, one, other, points) ** 2
    rise = worked("", Constant(a) * b / (a + b) * Operand(square), a * b / (a + b) * square, numbers)
    figures = [*panels.data_tables(ward), *panels.points_figures(ward, ledger.names.grouping(ledger.clusters))]
    prompt = f"By how much does the SSE rise if {_named(ledger, pair)} merge?"
    question, _ = cell_question(
        ledger, pair, "ward", prompt, lambda: Scene(ward.data.name, ward.in_use(numbers), [figures])
    )
    hints = [
        Hint(definition_in_words(ward)),
        Hint(f"The sizes are {a} and {b}; the means are {means}."),
        Hint(f"Work out {plain(rise.parts)}."),
    ]
    yield replace(
        question,
        hints=lambda: hints,
        explanation=lambda: f"The means are {means}, so ΔSSE = {equation(rise)}.",
    )
