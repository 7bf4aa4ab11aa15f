"""Exam questions that set right work among wrong: the right dendrogram, and the linkage behind a tree."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

import numpy as np

from tutor.clustering.arrays import Pair
from tutor.clustering.history import agglomerate, tree_so_far
from tutor.clustering.sheets import Sheets
from tutor.clustering.tree import Tree
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Scene, TreeFigure
from tutor.explain.problem import Problem
from tutor.explain.working import rule_in_words
from tutor.marking.mistakes import all_mistakes, seeded_rules
from tutor.marking.verdicts import Verdict
from tutor.quiz.questions import Hint, Question, choice_question, fixed
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.quiz.tasks.cells import explained
from tutor.quiz.tasks.tree_reading import showing
from tutor.refusal import Refusal

_MOST_TREES = 40


def right_trees(problem: Problem) -> list[Tree]:
    """Every tree that some side of some tie leads to."""

    def grown(path: list[Pair]) -> Iterator[Tree]:
        sheets = Sheets(problem.first, problem.linkage.rule).follow(path)
        if len(path) == problem.n - 1:
            yield tree_so_far(sheets)
            return
        for pair in list(sheets.smallest(slack=10.0 ** -problem.asked.places(float(problem.tree.heights.max())) / 2)):
            yield from grown([*path, pair])

    trees = list(islice(grown([]), _MOST_TREES + 1))
    if len(trees) > _MOST_TREES:
        raise Refusal(f"{problem.data.name} has too many ties for this question.")
    return trees


def _looks_like(one: Tree, other: Tree, share: float) -> bool:
    heights = dict(zip(other.member_bits[other.n :], other.heights, strict=True))
    mine = zip(one.member_bits[one.n :], one.heights, strict=True)
    return one.same_shape(other) and all(abs(h - heights[bits]) <= share * other.heights.max() for bits, h in mine)


def _mistaken_trees(problem: Problem) -> Iterator[tuple[str, Tree]]:
    first, rule, n = problem.first, problem.linkage.rule, problem.n
    for mistake, mistaken in seeded_rules(problem.linkage, problem.linkages).items():
        yield mistake, agglomerate(first, mistaken).tree
    sheets = Sheets(first, rule).follow(problem.history.path[:1])
    for newest in range(n, 2 * n - 2):
        sheets.merge(newest, min((c for c in sheets.clusters if c != newest), key=lambda c: sheets.cell(newest, c)))
    yield "grew-newest", tree_so_far(sheets)
    for one, other in combinations(range(n), 2):
        order = list(range(n))
        order[one], order[other] = other, one
        yield "wrong-cell", agglomerate(first[order][:, order].copy(), rule).tree


def _drawn(problem: Problem, tree: Tree, title: str, top: float = 0.0) -> TreeFigure:
    figure = panels.tree_figure(problem, ClusterNames(problem.labels, tree), problem.n - 1, problem.asked)
    figure = replace(figure, upright=False)  # these differ by a height or two, and columns are finer than rows
    return replace(figure, title=title, top=top)


def _first_fault(problem: Problem, tree: Tree) -> str:
    """Where a drawn tree first parts from what this problem's linkage makes of the same merges."""
    history = problem.starting_with([merge.pair for merge in tree.merges]).history
    names = ClusterNames(problem.labels, tree)

    def text(distance: float) -> str:
        return problem.asked.text(problem.scale.height(distance))

    for step, merge in enumerate(tree.merges):
        if text(history.tree.merges[step].height) != text(history.smallest[step].distance):
            return f"It joins {names.both(merge.pair)} when {problem.linkage.title} linkage has a closer pair."
        if text(merge.height) != text(history.tree.merges[step].height):
            joins = f"It joins {names.both(merge.pair)} at {text(merge.height)}"
            return f"{joins}, which {problem.linkage.title} linkage does not give."
    return ""


@fixed
def dendrogram(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 4, 7)
    right = right_trees(problem)
    wrong: list[tuple[str, Tree]] = []
    for mistake, tree in _mistaken_trees(problem):
        if not any(_looks_like(tree, seen, 0.15) for seen in (*right, *(seen for _, seen in wrong))):
            wrong.append((mistake, tree))
        if len(wrong) == 3:
            break
    else:
        raise Refusal(f"The mistakes do not give three different trees on {problem.data.name}.")
    entries = brief.draws().shuffled([("", problem.tree), *wrong])
    top = max(float(tree.heights.max()) for _, tree in entries)
    trees = [_drawn(problem, tree, f"Tree {number}", top) for number, (_, tree) in enumerate(entries, 1)]
    options = [
        (
            figure.title,
            Verdict("wrong", f"{_first_fault(problem, tree)} {all_mistakes()[mistake].title}?", (mistake,))
            if mistake
            else Verdict("right"),
        )
        for figure, (mistake, tree) in zip(trees, entries, strict=True)
    ]
    scene = replace(showing(problem), rows=([panels.first_sheet(problem)], trees))
    worker, last = panels.true_worker(problem), problem.tree.merges[-1].pair
    ending = f"It ends by joining {problem.names.both(last)} at {worker.height(last)}."
    hints = [Hint(f"Check the first merge, then the root. {rule_in_words(problem)}"), Hint(ending)]
    prompt = f"Which tree does {problem.linkage.title} linkage give?"
    yield choice_question("reading", prompt, options, lambda: scene, hints, ending, listed=False)


@fixed
def which_linkage(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, 8)
    problem = problem.but(heights=None) if problem.scale.ward_only else problem
    linkages = [
        "single",
        "complete",
        "average",
        "ward" if problem.points is not None and problem.settings.metric == "euclidean" else "weighted",
    ]
    hidden = problem.but(linkage=brief.draws().choice(linkages))
    faults = {
        name: _first_fault(problem.but(linkage=name, heights=hidden.scale.name), hidden.tree) for name in linkages
    }
    if not any(faults.values()):
        raise Refusal(f"Every linkage gives the same tree on {problem.data.name}.")
    options = [(name, Verdict("wrong", fault) if fault else Verdict("right")) for name, fault in faults.items()]
    in_use = hidden.in_use(problem.asked, method=False)
    scene = Scene(problem.data.name, in_use, [[panels.first_sheet(hidden), _drawn(hidden, hidden.tree, "Tree")]])
    # The merge to look at is the one whose height rules out the most other linkages.
    rivals = [problem.but(linkage=name).starting_with(hidden.history.path).tree.heights for name in linkages]
    pair = hidden.tree.merges[int((~np.isclose(rivals, hidden.tree.heights)).sum(axis=0).argmax())].pair
    cross = tuple((int(i), int(j)) for i in hidden.tree.members(pair[0]) for j in hidden.tree.members(pair[1]))
    hints = [
        Hint("Two lone points join at the same height under every linkage, so look at a later merge."),
        Hint(f"Set the height of {hidden.names.both(pair)} against their members' cells.", cross),
    ]
    explanation = explained(panels.true_worker(hidden), pair, from_members=True)
    yield choice_question("linkages", "Which linkage made this tree?", options, lambda: scene, hints, explanation)
