"""Building the full history in one process, from points, the first sheet included."""

from functools import partial
from math import log

import fastcluster
import numpy as np
from scipy.cluster.hierarchy import linkage as scipy_linkage

from tests.benchmarks.bench import in_turns, ms, seconds, times
from tutor.clustering.history import agglomerate
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.metrics import METRICS

_SHAPES = {
    "Scattered": lambda n: np.random.default_rng(n).normal(size=(n, 3)),
    "All equal": lambda n: np.ones((n, 3)),
    "A grid full of ties": lambda n: np.stack(np.divmod(np.arange(n), round(n**0.5)), axis=1) * 1.0,
    "A chain": lambda n: np.cumsum(1 + np.arange(n) / n)[:, None],
    "1,000 columns": lambda n: np.random.default_rng(n).normal(size=(n, 1000)),
}


def _ours(points, name):
    return agglomerate(METRICS["euclidean"].sheet(points), LINKAGES[name].rule)


def against_scipy(bench):
    yield "Linkage", "Points", "Ours", "SciPy", "fastcluster", "Against SciPy"
    for n in (2000, 5000):
        points = _SHAPES["Scattered"](n)
        for name in LINKAGES:
            builders = (_ours, scipy_linkage, fastcluster.linkage)
            took = in_turns([partial(seconds, partial(build, points, name)) for build in builders], 7)
            yield name, f"{n:,}", *map(ms, took), times(*took[:2])


def growth(bench):
    yield "Data", "The linkage that grows fastest", "500 points", "5,000 points", "Grows as"
    for shape, make in _SHAPES.items():
        sets = make(500), make(5000)
        took = {
            name: in_turns([partial(seconds, partial(_ours, points, name)) for points in sets], 3) for name in LINKAGES
        }
        name, (small, large) = max(took.items(), key=lambda item: item[1][1] / item[1][0])
        yield shape, name, ms(small), ms(large), f"n^{log(large / small, 10):.2f}"
