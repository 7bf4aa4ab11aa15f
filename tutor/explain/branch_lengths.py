"""A tree as biologists write it: by the length of each branch, and in Newick form."""

import re
from collections.abc import Callable

from tutor.clustering.tree import Tree
from tutor.explain.expression import Operand, worked
from tutor.explain.figures import Span, Step, Working, remark
from tutor.explain.problem import Problem


def newick(tree: Tree, labels: tuple[str, ...], length: Callable[[int], str]) -> str:
    """`length` gives what follows a cluster's colon, or nothing."""
    texts = {
        point: label if re.fullmatch(r"[A-Za-z0-9.-]+", label) else "'" + label.replace("'", "''") + "'"
        for point, label in enumerate(labels)
    }
    for cluster, merge in enumerate(tree.merges, tree.n):
        sides = [":".join(filter(None, [texts.pop(side), length(side)])) for side in merge.pair]
        texts[cluster] = f"({','.join(sides)})"
    return texts.popitem()[1] + ";"


def written_newick(problem: Problem) -> str:
    def length(cluster: int) -> str:
        return problem.asked.text(problem.scale.branch * problem.tree.branch(cluster)).replace("−", "-")

    return newick(problem.tree, problem.labels, length)


def branch_step(problem: Problem, cluster: int) -> Step:
    tree, height, numbers = problem.tree, problem.scale.height, problem.numbers(0)
    top, foot = (Operand(height(tree.height(node))) for node in (tree.parent(cluster), cluster))
    return worked(problem.names.name(cluster), top - foot, problem.scale.branch * tree.branch(cluster), numbers)


def branch_working(problem: Problem) -> Working:
    rule = remark("A branch is its upper node's height less its lower node's. A tip is at 0.", "dim")
    steps = [branch_step(problem, side) for merge in problem.tree.merges for side in merge.pair]
    return Working("Branch lengths", [rule, *steps, Step("Newick", [Span(written_newick(problem), "letters")])])
