"""Slips in measuring and in arithmetic: the numbers that each gives, with their words."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import sqrt

import numpy as np

from tutor.clustering import definitions
from tutor.clustering.arrays import Floats
from tutor.clustering.metrics import METRICS
from tutor.explain.numbers import rounded
from tutor.explain.problem import Problem
from tutor.explain.settings import check_points
from tutor.marking.reach import hull
from tutor.marking.spot import Guess, Spot, Words
from tutor.refusal import Refusal

_MOST_COLUMNS = 12


def _exactly(spot: Spot, distance: float, what: str, fix: str) -> Guess:
    return Guess(spot.written((distance, distance)), partial(Words, what, fix))


def _is_euclid(problem: Problem) -> bool:
    return problem.points is not None and problem.settings.metric == "euclidean"


def forgotten_root(spot: Spot) -> Iterator[Guess]:
    if _is_euclid(spot.problem) and spot.scale.power == 1 and not spot.problem.linkage.squares:
        what = "a squared distance" if spot.is_first else "what squared distances give"
        words = partial(Words, what, "Euclidean distance ends with a square root.")
        yield from spot.by_measure("forgot-root", lambda *cell: spot.reach.history.cell(*cell) ** 2, words)


def _other_metrics(problem: Problem) -> list[str]:
    points = problem.points
    if points is None or points.shape[1] < 2:
        return []
    names = ["euclidean", "manhattan", "chebyshev", "cosine"]
    if points.shape[1] > 2:
        names.append("correlation")
    if np.isin(points, (0, 1)).all():
        names += ["jaccard", "hamming"]
    usable = []
    for name in names:
        with suppress(Refusal):
            check_points(problem.data, points, name)
            usable.append(name)
    return [name for name in usable if name != problem.settings.metric]


def _by_metric(name: str, points: Floats, *cell: int) -> float:
    return float(METRICS[name].sheet(points[list(cell)])[0, 1])


def other_metrics(spot: Spot) -> Iterator[Guess]:
    points, metric = spot.problem.points, spot.problem.settings.metric
    if points is not None:
        fix = f"This sheet is {metric.capitalize()}. {METRICS[metric].rule}"
        for name in spot.reach.remembered("metrics", partial(_other_metrics, spot.problem)):
            words = partial(Words, f"what the {name.capitalize()} metric gives", fix)
            yield from spot.by_measure(name, partial(_by_metric, name, points), words)


def dropped_minus(spot: Spot) -> Iterator[Guess]:
    points, metric = spot.problem.points, spot.problem.settings.metric
    if points is None or not spot.is_first or points.shape[1] > _MOST_COLUMNS:
        return
    p, q = points[list(spot.pair)]
    opposed = np.flatnonzero(p * q < 0).tolist()
    for columns in [*([column] for column in opposed), opposed] if opposed else []:
        unsigned = np.array([p, q])
        unsigned[:, columns] = np.abs(unsigned[:, columns])
        low, high = (spot.problem.coordinates.operand(float(v)) for v in sorted((p[columns[0]], q[columns[0]])))
        fix = f"Taking away a negative number adds: {high} − {low}."
        yield _exactly(spot, _by_metric(metric, unsigned, 0, 1), "what you get with a minus sign dropped", fix)


def missing_square(spot: Spot) -> Iterator[Guess]:
    problem, points = spot.problem, spot.problem.points
    if points is None or not _is_euclid(problem):
        return
    if spot.is_first and 1 < points.shape[1] <= _MOST_COLUMNS:
        gaps, fix = np.abs(np.subtract(*points[list(spot.pair)])), "Square every gap before you add."
        yield _exactly(spot, sqrt(gaps.sum()), "the root of the gaps, left unsquared", fix)
        for gap in gaps.tolist():
            yield _exactly(spot, sqrt(gaps @ gaps - gap**2 + gap), "what you get with one gap left unsquared", fix)
    if spot.scale.ward_only and spot.reach.by_hand:
        gap, factor = _gap_and_factor(spot)
        what = "the size factor times the gap between the means"
        yield _exactly(spot, sqrt(2 * factor * gap), what, "ΔSSE takes the square of that gap.")


def _gap_and_factor(spot: Spot) -> tuple[float, float]:
    """The distance between the two means, and a·b/(a + b)."""
    a, b = (spot.reach.history.tree.sizes[cluster] for cluster in spot.pair)
    factor = a * b / (a + b)
    return spot.reach.history.cell(*spot.pair) / sqrt(2 * factor), factor


def no_size_factor(spot: Spot) -> Iterator[Guess]:
    if spot.problem.linkage.counts_sse:
        gap, _ = _gap_and_factor(spot)
        a, b = (spot.reach.history.tree.sizes[cluster] for cluster in spot.pair)
        what, fix = (
            "Ward's value without its size factor",
            f"Multiply the squared gap between the means by {a}·{b}/{a + b}.",
        )
        yield _exactly(spot, sqrt(2) * gap, what, fix)._replace(is_habit=not spot.is_seen)


def midpoint_centroid(spot: Spot) -> Iterator[Guess]:
    problem, tree = spot.problem, spot.reach.history.tree
    linkage = problem.linkage
    if (
        linkage.measures != "centres"
        or linkage.halves
        or problem.points is None
        or spot.is_first
        or not spot.reach.by_hand
    ):
        return
    one, other = (definitions.group_of(tree, cluster, replace(linkage, halves=True)) for cluster in spot.pair)
    distance = definitions.by_definition(linkage, problem.first, one, other, problem.points)
    what = "what you get with a centroid taken as the mean of two centroids"
    guess = _exactly(
        spot, distance, what, "A centroid is the mean of all the members, so the larger side counts for more."
    )
    yield guess._replace(is_habit=not spot.is_seen)


def shifted_point(spot: Spot) -> Iterator[Guess]:
    low, high = spot.own
    for factor, times in (
        (10, "ten times too large"),
        (0.1, "ten times too small"),
        (100, "a hundred times too large"),
        (0.01, "a hundred times too small"),
    ):
        place = spot.reach.precision.place(high)
        band = hull(value * factor for value in (low, high, rounded(low, place), rounded(high, place)))
        yield Guess(band, partial(Words, times, "Check the decimal point."))


def swapped_digits(spot: Spot) -> Iterator[Guess]:
    words = partial(Words, "the answer with two digits swapped", "Copy it again.")
    for value in {spot.true, sum(spot.own) / 2}:
        place = max(0, min(12, spot.reach.precision.place(value)))
        text = list(f"{rounded(value, place):.{place}f}".rstrip("0" if place else ""))
        for one, other in pairwise(at for at, mark in enumerate(text) if mark.isdigit()):
            swapped = text.copy()
            swapped[one], swapped[other] = text[other], text[one]
            yield Guess((float("".join(swapped)),) * 2, words)
