"""Results for other programs, at full precision: JSON, SciPy's Z, memberships and Newick."""

from collections.abc import Callable
from typing import Any

from tutor.data.write import table_csv
from tutor.explain.branch_lengths import newick
from tutor.explain.cut import Cut
from tutor.explain.problem import Problem


def _height_scale(problem: Problem) -> Callable[[float], float]:
    """Programs get SciPy's heights unless another scale was asked for."""
    return problem.scale.height if problem.settings.heights else float


def input_json(problem: Problem) -> dict[str, Any]:
    data = problem.data
    return {"kind": data.kind, "labels": data.labels, "columns": data.columns, "notes": problem.notes}


def solution_json(problem: Problem, cut: Cut | None) -> dict[str, Any]:
    settings, height = problem.settings, _height_scale(problem)
    members = problem.names.members
    steps = [
        {"left": members(merge.left), "right": members(merge.right), "height": height(merge.height), "tied": merge.tied}
        for merge in problem.tree.merges
    ]
    method = {
        "linkage": None if settings.divisive else settings.linkage,
        "metric": settings.metric,
        "scale": settings.scale,
    }
    document = {"input": input_json(problem), "settings": method | {"heights": settings.heights or "plain"}}
    found: dict[str, Any] = {"splits": steps[::-1]} if settings.divisive else {"merges": steps}
    if cut:
        found |= {"clusters": [members(cluster) for cluster in cut.clusters.tolist()], "cut": cut.sentence()}
    return document | found


def z_csv(problem: Problem) -> str:
    return "".join(
        f"{one:.0f},{other:.0f},{height!r},{size:.0f}\n" for one, other, height, size in problem.tree.z.tolist()
    )


def labels_csv(cut: Cut) -> str:
    groups = (cut.grouping.membership + 1).tolist()
    return table_csv([("label", "cluster"), *zip(cut.problem.labels, groups, strict=True)])


def newick_text(problem: Problem) -> str:
    tree, height = problem.tree, float if problem.scale.reversed else _height_scale(problem)

    def length(cluster: int) -> str:
        return repr(height(tree.height(tree.parent(cluster))) - height(tree.height(cluster)))

    return newick(tree, problem.labels, length) + "\n"
