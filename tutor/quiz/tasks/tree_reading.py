"""Exam questions on reading a finished tree and its Z table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tutor.explain import panels
from tutor.explain.figures import Figure, Scene, Table, table
from tutor.explain.problem import PENCIL, Problem
from tutor.marking.paper import Paper
from tutor.marking.typed_names import mentions
from tutor.marking.verdicts import Slip
from tutor.quiz.questions import Hint, Question, Script, fixed, number_question
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.refusal import Refusal

_Z_COLUMNS = ("id", "height", "count")


def showing(problem: Problem, *figures: Figure) -> Scene:
    return Scene(problem.data.name, problem.in_use(problem.asked), [figures])


def finished(problem: Problem) -> Scene:
    merges = panels.merges_table(problem, problem.names, problem.n - 1, problem.asked, ids=False)
    return showing(problem, panels.whole_tree(problem), merges)


def _z_table(problem: Problem, rows: int, last: list[str] | None = None) -> Table:
    text = problem.asked.text
    lines = [
        [f"Z[{i}]", f"{one:.0f}", f"{other:.0f}", text(height), f"{size:.0f}"]
        for i, (one, other, height, size) in enumerate(problem.tree.z[:rows].tolist())
    ]
    ids = ", ".join(f"{label} is {i}" for i, label in enumerate(problem.labels))
    return table("SciPy's Z", ["", "id", "id", "height", "count"], [*lines, last] if last else lines, f"Ids: {ids}.")


def _branch_slips(problem: Problem, cluster: int) -> list[Slip]:
    tree, height = problem.tree, problem.scale.height
    what, fix = "the length of a branch below that merge", "A height is measured from zero."
    children = [child for child in tree.children(cluster) if child >= tree.n]
    return [Slip("branch-length", height(tree.height(cluster)) - height(tree.height(c)), what, fix) for c in children]


def z_row(problem: Problem, brief: Brief) -> Script:
    need_size(problem, 3, PENCIL)
    problem = problem.but(heights="plain")
    tree, n, numbers = problem.tree, problem.n, problem.asked
    step = len(brief.given) or brief.draws().choice([s for s in range(n - 1) if max(tree.merges[s].pair) >= n])
    merge, cluster = tree.merges[step], n + step
    younger, both = max(merge.pair), problem.names.both(merge.pair)
    members = " and ".join(f"{problem.names.name(side)} has {tree.sizes[side]}" for side in merge.pair)
    asks: list[tuple[str, float, str, list[Slip]]] = [
        (
            f"what is the id of {problem.names.name(younger)}",
            younger,
            f"Points are 0 to {n - 1}; row i makes cluster {n} + i.",
            [],
        ),
        (
            "what is the height",
            merge.height,
            "Read the height of their join from the tree.",
            _branch_slips(problem, cluster),
        ),
        ("what is the count", tree.sizes[cluster], f"The count is the new cluster's size: {members}.", []),
    ]

    def script(paper: Paper) -> Iterator[Question]:
        """In an exam the row shows what was typed, and never the truth."""
        given = [paper.get(name) for name in _Z_COLUMNS]
        row = [
            "?" if text is None else text[:12] if text and brief.exam else numbers.text(ask[1])
            for text, ask in zip(given, asks, strict=True)
        ]
        for name, (words, value, hint, slips) in zip(_Z_COLUMNS, asks, strict=True):
            z = _z_table(problem, step, [f"Z[{step}]", str(min(merge.pair)), *row])
            prompt = f"Row Z[{step}] joins {both}. In that row, {words}?"
            scene = partial(showing, problem, z, panels.whole_tree(problem))
            question = number_question("reading", prompt, [value], numbers, scene, [Hint(hint)], hint, slips)
            yield replace(question, id=name, flows=name != _Z_COLUMNS[-1])

    return script


@fixed
def root_height(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, PENCIL)
    heights, plain = problem.tree.heights, problem.but(heights="plain")
    slip = Slip(
        "first-row",
        float(heights[0]),
        "the height in Z's first row, the lowest merge",
        "Z lists the merges in the order made.",
    )
    hints = [
        Hint("The root is the merge whose count is every point."),
        Hint("That is Z[-1], and the height is its third number."),
    ]
    yield number_question(
        "reading",
        "At what height is the root of this tree?",
        [float(heights[-1])],
        problem.asked,
        lambda: showing(plain, _z_table(problem, problem.n)),
        hints,
        "The root is the last row: Z[-1, 2].",
        [slip, *_branch_slips(plain, 2 * problem.n - 2)],
    )


@fixed
def cophenetic(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, PENCIL)
    problem = problem if problem.scale.branch == 1 else problem.but(heights="plain")
    tree, cell = problem.tree, problem.scale.cell
    pairs = [(one, other) for one in range(problem.n) for other in range(one + 1, problem.n)]
    telling = [pair for pair in pairs if abs(tree.height(tree.joining(*pair)) - problem.first[pair]) > 0.02]
    one, other = brief.draws().choice(telling or pairs)
    if brief.between:
        if len(named := {point for point, _ in mentions(problem.labels, brief.between)}) != 2:
            raise Refusal("A cophenetic distance is between two points.")
        one, other = sorted(named)
    cluster, both = tree.joining(one, other), problem.names.both((one, other))
    own = Slip(
        "one-member",
        cell(float(problem.first[one, other])),
        f"the distance between {both} themselves",
        "The tree knows only where their clusters join.",
    )
    joins = f"{both} first meet when {problem.names.both(tree.children(cluster))} join"
    yield number_question(
        "reading",
        f"What is the cophenetic distance between {both}?",
        [cell(tree.height(cluster))],
        problem.asked,
        lambda: finished(problem),
        [Hint("It is the height at which the two first share a cluster."), Hint(f"{joins}.")],
        f"{joins}.",
        [own, *_branch_slips(problem, cluster)],
    )
