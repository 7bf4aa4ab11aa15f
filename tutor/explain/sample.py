"""Six points to start from: the playground's, and the tree on the home screen."""

from dataclasses import replace

import numpy as np

from tutor.data.dataset import Dataset
from tutor.explain import panels
from tutor.explain.figures import Figure
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import Settings

_PLACES = {"A": (1, 2), "B": (3, 6), "C": (7, 1), "D": (14, 7), "E": (17, 4), "F": (11, 3)}


def sample_problem() -> Problem:
    values = np.array(list(_PLACES.values()), dtype=float)
    return pose(Dataset("playground", "points", tuple(_PLACES), values, ("x", "y")), Settings())


def sample_tree() -> Figure:
    problem = sample_problem()
    grouping = problem.names.grouping(problem.tree.clusters_after(4))
    return replace(panels.whole_tree(problem), title="Six points, five merges", grouping=grouping)
