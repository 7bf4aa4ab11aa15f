"""Simulated learners, written from how people work. They share no code with the marker.

A cluster is a point's index or a pair of clusters.
"""

import math
import random
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from itertools import combinations
from typing import NamedTuple

ON_SQUARES = ("centroid", "median", "ward")
WRITTEN = {
    "plain": (lambda d: d, lambda w: w),
    "half": (lambda d: d, lambda w: w),
    "squared": (lambda d: d * d, math.sqrt),
    "sse": (lambda d: d * d / 2, lambda w: math.sqrt(2 * w)),
    "similarity": (lambda d: 1 - d, lambda w: 1 - w),
}


def members(cluster):
    return [cluster] if isinstance(cluster, int) else sorted(members(cluster[0]) + members(cluster[1]))


def shares(cluster, halves):
    if isinstance(cluster, int) or not halves:
        return {point: 1 / len(members(cluster)) for point in members(cluster)}
    return {point: share / 2 for side in cluster for point, share in shares(side, True).items()}


def defined(linkage, first, one, other):
    """The distance between two clusters, by the linkage's definition."""
    u, v = (shares(cluster, linkage in ("weighted", "median")) for cluster in (one, other))
    if linkage in ("single", "complete"):
        return (min if linkage == "single" else max)(first[i][j] for i in u for j in v)

    def mean(u, v, power):
        return sum(u[i] * v[j] * first[i][j] ** power for i in u for j in v)

    if linkage not in ON_SQUARES:
        return mean(u, v, 1)
    gap = mean(u, v, 2) - mean(u, u, 2) / 2 - mean(v, v, 2) / 2
    gap = gap if gap > 1e-13 * mean(u, v, 2) else 0
    return math.sqrt(gap * (2 * len(u) * len(v) / (len(u) + len(v)) if linkage == "ward" else 1))


def update(linkage, x, y, z, a, b, k, mistake=""):
    """The row merge as a textbook gives it, or with one mistake."""
    linkage = mistake.removeprefix("used-") if mistake.startswith("used-") else linkage
    power = 2 if linkage in ON_SQUARES and mistake != "unsquared-update" else 1
    a, b, k = {"ignored-sizes": (1, 1, 1), "swapped-sizes": (b, a, k)}.get(mistake, (a, b, k))
    x, y, z = x**power, y**power, z**power * {"dropped-beta": 0, "flipped-beta": -1}.get(mistake, 1)
    value = {
        "single": min(x, y),
        "complete": max(x, y),
        "average": (a * x + b * y) / (a + b),
        "weighted": (x + y) / 2,
        "centroid": (a * x + b * y) / (a + b) - a * b * z / (a + b) ** 2,
        "median": (x + y) / 2 - z / 4,
        "ward": ((a + k) * x + (b + k) * y - k * z) / (a + b + k),
    }[linkage]
    return max(0, value) ** (1 / power)


class Pen(NamedTuple):
    """How somebody writes a number down."""

    digits: int = 2
    in_figures: bool = False
    mode: str = ROUND_HALF_UP
    drops_zeros: bool = False
    most_decimals: int = 99
    """For somebody who gives large numbers to figures and small ones to decimals."""

    def place(self, value):
        place = self.digits - 1 - Decimal(f"{value:.13g}").adjusted() if self.in_figures else self.digits
        return min(place, self.most_decimals)

    def __call__(self, value):
        text = f"{Decimal(f'{value:.13g}').quantize(Decimal(1).scaleb(-self.place(value)), self.mode):f}"
        return text.rstrip("0").rstrip(".") if self.drops_zeros and "." in text else text

    def suits(self, values, asked):
        """Nobody may round more roughly than two figures, unless at the decimals asked for, nor cut off before them."""
        places = [(self.place(value), value) for value in values if abs(value) > 1e-30]
        if self.mode == ROUND_DOWN and any(place < asked(value) for place, value in places):
            return False
        return all(abs(value) * 10**place >= 10 or place >= asked(value) for place, value in places)


def pens(drops_zeros):
    habits = [*((digits, False) for digits in range(5)), *((digits, True) for digits in range(2, 6))]
    modes = (ROUND_HALF_UP, ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN)
    both = [Pen(figures, True, ROUND_HALF_UP, drops_zeros, decimals) for figures in (3, 4) for decimals in (1, 2, 3)]
    return [*(Pen(*habit, mode, drops_zeros) for habit in habits for mode in modes), *both]


class Learner:
    """`route` is how they get a new cell:

    - update: by the row merge, from the numbers that they wrote
    - calculator: exactly, rounding only what they write
    - members: by the definition, from their own first sheet or from centres that they round

    `pens` are for the first sheet, the later cells and the heights; with `mixes`, any number may get any of them.
    """

    def __init__(self, problem, route="update", seed=0, scale=None, pens=(Pen(),) * 3, mixes=False):  # noqa: B008
        self.linkage, self.labels, self.route = problem.linkage.name, problem.labels, route
        self.scale, self.pens, self.mixes = scale or problem.scale.name, pens, mixes
        self.points = problem.points if problem.settings.metric == "euclidean" else None
        self.first = problem.first.tolist()
        if self.points is not None:
            self.first = [[math.dist(p, q) for q in self.points] for p in self.points]
        self.is_given = problem.points is None
        self.clusters, self.cells, self.ages, self.draw = list(range(problem.n)), {}, {}, random.Random(seed)

    def name(self, cluster):
        return "+".join(self.labels[point] for point in members(cluster))

    def pen(self, which):
        return self.draw.choice(self.pens) if self.mixes else self.pens[which]

    def centre(self, cluster):
        weights = shares(cluster, self.linkage == "median")
        return [float(self.pens[1](value)) for value in sum(self.points[i] * share for i, share in weights.items())]

    def work_out(self, one, other):
        if self.route == "calculator" or isinstance(one, int) == isinstance(other, int) is True:
            return defined(self.linkage, self.first, one, other)
        if self.route == "members" and self.linkage not in ON_SQUARES:
            first = {i: {j: self.cell(i, j) for j in members(other)} for i in members(one)}
            return defined(self.linkage, first, one, other)
        if self.route == "members" and self.points is not None:
            a, b = len(members(one)), len(members(other))
            p, q = (self.points[side] if isinstance(side, int) else self.centre(side) for side in (one, other))
            distance = math.dist(p, q) * (math.sqrt(2 * a * b / (a + b)) if self.linkage == "ward" else 1)
            exact = defined(self.linkage, self.first, one, other)
            return distance if abs(distance - exact) < 0.04 * exact else exact  # they keep more digits where it matters
        return self.updated(one, other)

    def operands(self, one, other):
        (a, b), k = (one, other) if self.ages.get(one, -1) > self.ages.get(other, -1) else (other, one)
        return [self.cell(a, k), self.cell(b, k), self.cell(a, b), *(len(members(cluster)) for cluster in (a, b, k))]

    def updated(self, one, other):
        return update(self.linkage, *self.operands(one, other))

    def noted(self, one, other):
        """A cell's text, and the distance that they go on from."""
        if (key := frozenset((one, other))) not in self.cells:
            write, read = WRITTEN[self.scale]
            distance, is_first = self.work_out(one, other), isinstance(one, int) and isinstance(other, int)
            text = self.pen(0 if is_first else 1)(write(distance))
            if is_first and self.is_given:
                text = f"{Decimal(f'{write(distance):.12g}'):f}"
            self.cells[key] = text, distance if self.route == "calculator" else read(float(text))
        return self.cells[key]

    def cell(self, one, other):
        return self.noted(one, other)[1]

    def height(self, pair):
        """Nobody pads a cell that they have rounded with zeros that claim more digits."""
        text, distance = self.noted(*pair)
        value = WRITTEN[self.scale][0](distance) / (2 if self.scale == "half" else 1)
        height, held = self.pen(2)(value), len(text.partition(".")[2]) + (self.scale == "half")
        if self.route == "calculator" or len(height.partition(".")[2]) <= held:
            return height
        return Pen(held, drops_zeros=self.scale == "half")(value)

    def choose(self):
        cells = {pair: self.cell(*pair) for pair in combinations(self.clusters, 2)}
        return self.draw.choice([pair for pair, cell in cells.items() if cell <= min(cells.values()) * (1 + 1e-10)])

    def merge(self, pair):
        self.ages[pair] = len(self.ages)
        self.clusters = [cluster for cluster in self.clusters if cluster not in pair] + [pair]

    def paper(self, with_cells=True):
        """Lines of merge or cell, two names and a number."""
        lines = []

        def write(do, one, other):
            value = self.height((one, other)) if do == "merge" else self.noted(one, other)[0]
            lines.append((do, self.name(one), self.name(other), value))

        for pair in combinations(self.clusters, 2) if with_cells and not self.is_given else ():
            write("cell", *pair)
        while len(self.clusters) > 1:
            write("merge", *(pair := self.choose()))
            self.merge(pair)
            for other in self.clusters[:-1] if with_cells else ():
                write("cell", pair, other)
        return lines


class MistakenLearner(Learner):
    """Makes one catalogued mistake wherever it can be made."""

    def __init__(self, problem, mistake, pen=Pen()):  # noqa: B008
        super().__init__(problem, pens=(pen,) * 3)
        self.mistake = mistake

    def work_out(self, one, other):
        mistake = self.mistake
        if isinstance(one, int) and isinstance(other, int):
            if mistake == "wrong-metric":
                return float(abs(self.points[one] - self.points[other]).sum())
            if mistake == "missing-square":
                return math.sqrt(abs(self.points[one] - self.points[other]).sum())
            return self.first[one][other] ** (2 if mistake == "forgot-root" else 1)
        cross = sorted(self.first[i][j] for i in members(one) for j in members(other))
        if mistake == "wrong-divisor":
            write, read = WRITTEN[self.scale]
            return read(sum(map(write, cross)) / (len(members(one)) + len(members(other))))
        if mistake == "one-member" and cross[0] < cross[len(cross) // 2] < cross[-1]:
            return cross[len(cross) // 2]
        x, y, z, *sizes = self.operands(one, other)
        return update(self.linkage, x, z if mistake == "wrong-cell" else y, z, *sizes, mistake)

    def height(self, pair):
        if self.mistake != "branch-length":
            return super().height(pair)
        write = WRITTEN[self.scale][0]
        below = [write(self.cell(*side)) for side in pair if not isinstance(side, int)]
        return self.pen(2)(abs(write(self.cell(*pair)) - max(below, default=0)))

    def choose(self):
        pairs, newest = list(combinations(self.clusters, 2)), self.clusters[-1]
        if self.mistake in ("largest-pair", "similarity-reversed"):
            return max(pairs, key=lambda pair: self.cell(*pair))
        if self.mistake == "grew-newest" and not isinstance(newest, int):
            return min((pair for pair in pairs if newest in pair), key=lambda pair: self.cell(*pair))
        return super().choose()


def mistakes_open_to(problem):
    linkage = problem.linkage.name
    others = {"single", "complete", "average", "weighted", *ON_SQUARES} - {linkage}
    if linkage == "average":
        others.remove("weighted")
    if problem.data.kind == "similarities":
        others -= set(ON_SQUARES)
    found = [*(f"used-{other}" for other in sorted(others)), "one-member", "wrong-cell", "branch-length", "grew-newest"]
    found.append("similarity-reversed" if problem.data.kind == "similarities" else "largest-pair")
    found += {
        "average": ["ignored-sizes", "swapped-sizes", "wrong-divisor"],
        "centroid": ["swapped-sizes"],
        "ward": ["ignored-sizes", "swapped-sizes"],
    }.get(linkage, [])
    if linkage in ON_SQUARES:
        found += ["unsquared-update", "dropped-beta", "flipped-beta"]
    if problem.points is not None:
        found += ["wrong-metric", "missing-square", *([] if linkage in ON_SQUARES else ["forgot-root"])]
    return found
