"""Results for other programs, at full precision: JSON, SciPy's Z, memberships and Newick."""

import re
from collections.abc import Callable
from typing import Any

from tutor.data.write import table_csv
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


def newick(problem: Problem) -> str:
    tree = problem.tree
    height = float if problem.scale.reversed else _height_scale(problem)
    texts = {
        point: label if re.fullmatch(r"[A-Za-z0-9.-]+", label) else "'" + label.replace("'", "''") + "'"
        for point, label in enumerate(problem.labels)
    }
    for cluster, merge in enumerate(tree.merges, tree.n):
        sides = [f"{texts.pop(side)}:{height(merge.height) - height(tree.height(side))!r}" for side in merge.pair]
        texts[cluster] = f"({','.join(sides)})"
    return texts.popitem()[1] + ";\n"
