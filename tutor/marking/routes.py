"""Honest ways to a cell other than the update rule. Each rounds something else, and so ends a little apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from math import sqrt

import numpy as np

from tutor.clustering import definitions
from tutor.clustering.arrays import Floats, Pair
from tutor.clustering.linkages import Linkage, Rule
from tutor.clustering.metrics import METRICS
from tutor.clustering.tree import Tree
from tutor.explain.numbers import rounded, truncated
from tutor.explain.problem import Problem
from tutor.explain.sites import site_counts
from tutor.marking.precision import Habit, Precision

_MOST_COLUMNS = 50

ANY_HABIT = (*map(Habit, range(1, 5)), *(Habit(figures, in_figures=True) for figures in range(2, 6)))
"""Centres are rough work, so a paper does not show how they were rounded."""

Rounder = Callable[[Floats], Floats]


def _rounders(problem: Problem, habits: Iterable[Habit]) -> Iterator[Rounder]:
    """Centres often end in a half, which some people round to the even side."""
    for habit in {Habit(problem.asked.decimals), Habit(problem.coordinates.decimals), *habits}:
        yield from (partial(_rounded_all, habit, way) for way in (rounded, _to_even))
        if habit.in_figures or habit.digits >= problem.asked.decimals:
            yield partial(_rounded_all, habit, truncated)


def _to_even(value: float, place: int) -> float:
    return float(round(Decimal(f"{value:.13g}").scaleb(place))) / 10.0**place


def _rounded_all(habit: Habit, way: Callable[[float, int], float], values: Floats) -> Floats:
    return np.array([way(value, habit.place(value)) for value in values.tolist()])


def measured(problem: Problem, pair: Pair, precision: Precision) -> Iterator[float]:
    """A first cell from rounded z-scores, squares, lengths or shares of sites."""
    points, metric = problem.points, problem.settings.metric
    if metric == "jukes-cantor":
        for short in _rounders(problem, precision.possible):
            yield from _by_rounded_share(problem, pair, short)
    if points is None or points.shape[1] > _MOST_COLUMNS:
        return
    if (
        problem.settings.scale == "none"
        and metric not in ("cosine", "correlation")
        and (points[list(pair)] % 1 == 0).all()
    ):
        return  # whole numbers leave nothing to round on the way
    for short in _rounders(problem, precision.possible):
        p, q = points[pair[0]], points[pair[1]]
        if problem.settings.scale != "none":
            p, q = short(p), short(q)
        if metric == "correlation":
            yield from _by_rounded_lengths(p - p.mean(), q - q.mean(), short)
        elif metric == "cosine":
            yield from _by_rounded_lengths(p, q, short)
        elif metric == "euclidean":
            squares = np.square(p - q)
            yield sqrt(squares.sum())
            if abs((total := short(squares).sum()) - squares.sum()) < 0.05 * total:  # at two figures or better
                yield from (sqrt(total), sqrt(short(squares.sum(keepdims=True))[0]))
        else:
            yield float(METRICS[metric].sheet(np.array([p, q]))[0, 1])


def _by_rounded_share(problem: Problem, pair: Pair, short: Rounder) -> Iterator[float]:
    """Jukes-Cantor, with any of p, 4/3, the bracket and its logarithm rounded on the way."""

    def or_rounded(values: Floats) -> Floats:
        return np.unique([values, short(values)])

    differing, compared = site_counts(problem, pair)
    shares, factors = (or_rounded(np.array([value])) for value in (differing / compared, 4 / 3))
    brackets = or_rounded(1 - np.outer(shares, factors).ravel())
    distances, exact = -0.75 * or_rounded(np.log(brackets[brackets > 0])), float(problem.first[pair])
    yield from (value for value in distances.tolist() if abs(value - exact) < 0.05 * exact)


def _by_rounded_lengths(p: Floats, q: Floats, short: Rounder) -> Iterator[float]:
    lengths = np.linalg.norm([p, q], axis=1)
    for divisor in (lengths.prod(), short(lengths).prod(), short(lengths.prod(keepdims=True))[0]):
        if divisor:
            yield max(0.0, 1 - float(p @ q / divisor))


def cross_shares(problem: Problem, tree: Tree, pair: Pair) -> list[tuple[Pair, float]]:
    """Each first cell between two clusters' members, with its share of their mean."""
    one, other = (definitions.group_of(tree, cluster, problem.linkage) for cluster in pair)
    return [
        ((i, j), u * v)
        for i, u in zip(one.members.tolist(), one.weights.tolist(), strict=True)
        for j, v in zip(other.members.tolist(), other.weights.tolist(), strict=True)
    ]


def by_centres(problem: Problem, tree: Tree, pair: Pair, habits: Iterable[Habit]) -> Iterator[float]:
    """From centres that were rounded, once or at every merge, and from a gap between them that may be rounded too."""
    points, linkage = problem.points, problem.linkage
    if linkage.measures != "centres" or points is None or points.shape[1] > _MOST_COLUMNS or max(pair) < tree.n:
        return
    one, other = (definitions.group_of(tree, cluster, linkage) for cluster in pair)
    stretch = sqrt(2 * definitions.ward_factor(one, other)) if linkage.counts_sse else 1.0

    def running(cluster: int, short: Rounder) -> Floats:
        if cluster < tree.n:
            return points[cluster] if problem.settings.scale == "none" else short(points[cluster])
        sides = tree.children(cluster)
        weights = [1 if linkage.halves else tree.sizes[side] for side in sides]
        return short(np.average([running(side, short) for side in sides], axis=0, weights=weights))

    p, q = one.centre(points), other.centre(points)
    exact = float(np.linalg.norm(p - q))
    for short in _rounders(problem, habits):
        u, v = (centre if side < tree.n else short(centre) for side, centre in zip(pair, (p, q), strict=True))
        for apart in (p - q, u - v, short(p) - short(q), running(pair[0], short) - running(pair[1], short)):
            gap = np.linalg.norm([apart], axis=1)
            # Rounding that leaves less than two figures of the gap is too rough to count.
            yield from (value * stretch for value in (*gap, *short(gap)) if abs(value - exact) < 0.05 * exact)


def short_rules(linkage: Linkage, sizes: Sequence[int]) -> Iterator[Rule]:
    """The update with 0.67 and 0.33, or 0.667 and 0.333, in place of ⅔ and ⅓."""
    exact = [float(coefficient) for coefficient in linkage.coefficients(*sizes)[:3]]
    for places in (2, 3):
        if (short := [rounded(coefficient, places) for coefficient in exact]) != exact:
            yield Rule(partial(_weighted_sum, short), linkage.squares)


def _weighted_sum(coefficients: Sequence[float], x: float, y: float, z: float, *sizes: int) -> float:
    return coefficients[0] * x + coefficients[1] * y + coefficients[2] * z
