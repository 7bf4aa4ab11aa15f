"""Short ways to pose a problem in a test."""

import numpy as np

from tutor.data.dataset import Dataset
from tutor.data.labels import letters
from tutor.data.load import load
from tutor.explain.problem import pose
from tutor.explain.settings import Settings


def bundled(name, **settings):
    return pose(load(name), Settings(**settings))


def of_points(points, labels=None, **settings):
    values = np.array(points, dtype=float).reshape(len(points), -1)
    columns = tuple(f"x{i}" for i in range(values.shape[1]))
    return pose(Dataset("test", "points", tuple(labels or letters(len(values))), values, columns), Settings(**settings))


def scattered(n, columns=2, seed=0, **settings):
    return of_points(np.random.default_rng(seed).normal(size=(n, columns)) * 10, **settings)


AWKWARD = "name,x,y\n<script>alert(1)</script>,1,1\n{1:NM:=1}~#\\,2,3\n*a|b* `c`,6,2\n=1+1 it's,9,9\n"


def likely_answers(question):
    """Those that people give, right and wrong."""
    if question.numbers:
        return [question.numbers.text((one.low + one.high) / 2) for one in question.foreseen()]
    return list(question.options())
