"""Simulated learners, written from the textbook definitions. They share no code with the marker.

A cluster is a point's index or a pair of clusters.
"""

import math
import random
import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from itertools import combinations

from tutor.marking.written_work import WorkLine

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
    gap = max(0, mean(u, v, 2) - mean(u, u, 2) / 2 - mean(v, v, 2) / 2)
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


def to_places(value, places, style):
    return float(
        Decimal(f"{value:.9f}").quantize(Decimal(10) ** -places, ROUND_DOWN if style == "truncating" else ROUND_HALF_UP)
    )


class Learner:
    """`style` is exact (from the definitions), rounding or truncating (each from their own earlier numbers), or
    averaging (from the definitions on their own rounded first sheet, with heights to one more decimal)."""

    def __init__(self, problem, style="exact", seed=0, scale=None, places=None):
        self.linkage, self.labels, self.style = problem.linkage.name, problem.labels, style
        self.scale, self.places = scale or problem.scale.name, places or problem.asked.decimals
        points = problem.points
        euclid = points is not None and problem.settings.metric == "euclidean"
        self.first = [[math.dist(p, q) for q in points] for p in points] if euclid else problem.first.tolist()
        self.clusters, self.cells, self.chance = list(range(problem.n)), {}, random.Random(seed)

    def name(self, cluster):
        return "+".join(self.labels[point] for point in members(cluster))

    def work_out(self, one, other):
        if self.style == "exact" or isinstance(one, int) == isinstance(other, int) is True:
            return defined(self.linkage, self.first, one, other)
        if self.style == "averaging" and self.linkage not in ON_SQUARES:
            first = {i: {j: self.cell(i, j) for j in members(other)} for i in members(one)}
            return defined(self.linkage, first, one, other)
        (a, b), k = (one, other) if self.age(one) > self.age(other) else (other, one)
        sizes = [len(members(cluster)) for cluster in (a, b, k)]
        return update(self.linkage, self.cell(a, k), self.cell(b, k), self.cell(a, b), *sizes)

    def age(self, cluster):
        return self.cells.get(cluster, -1)

    def cell(self, one, other):
        key = frozenset((one, other))
        if key not in self.cells:
            write, read = WRITTEN[self.scale]
            distance = self.work_out(one, other)
            self.cells[key] = (
                distance if self.style == "exact" else read(to_places(write(distance), self.places, self.style))
            )
        return self.cells[key]

    def written(self, distance, height=False):
        value = WRITTEN[self.scale][0](distance) / (2 if height and self.scale == "half" else 1)
        places = self.places + (height and self.style == "averaging")
        return f"{to_places(value, places, self.style):.{places}f}"

    def height(self, pair):
        return self.written((self.work_out if self.style == "averaging" else self.cell)(*pair), height=True)

    def choose(self):
        cells = {pair: self.cell(*pair) for pair in combinations(self.clusters, 2)}
        return self.chance.choice(
            [pair for pair, cell in cells.items() if cell <= min(cells.values()) * (1 + 1e-10) + 1e-13]
        )

    def merge(self, pair):
        self.cells[pair] = len(self.labels) - len(self.clusters)
        self.clusters = [cluster for cluster in self.clusters if cluster not in pair] + [pair]

    def paper(self, with_cells=True):
        lines = []

        def write(do, one, other):
            value = self.height((one, other)) if do == "merge" else self.written(self.cell(one, other))
            lines.append(WorkLine(do, self.name(one), self.name(other), value))

        for pair in combinations(self.clusters, 2) if with_cells else ():
            write("cell", *pair)
        while len(self.clusters) > 1:
            write("merge", *(pair := self.choose()))
            self.merge(pair)
            for other in self.clusters[:-1] if with_cells else ():
                write("cell", pair, other)
        return lines

    def named(self, text):
        first = self.labels.index(re.split(r"[+(]", text)[0])
        return next(cluster for cluster in self.clusters if first in members(cluster))

    def sit(self, sitting):
        """Answer a build quiz from its prompts alone."""
        pair = None
        while question := sitting.question:
            if question.skill == "pair":
                answer = " ".join(map(self.name, self.choose()))
            elif question.skill == "height":
                pair = tuple(map(self.named, re.search(r"do (\S+) and (\S+) join", question.prompt).groups()))
                answer = self.height(pair)
                self.merge(pair)
            elif question.skill == "linkages":
                distance = defined(question.prompt.split()[4], self.first, *pair)
                answer = f"{1 - distance if self.scale == 'similarity' else distance:.6f}"
            else:
                cell = map(self.named, re.search(r"\((\S+), (\S+)\)\?", question.prompt).groups())
                answer = self.written(self.cell(*cell))
            sitting.say(answer)
            if sitting.question is question:
                return f"{question.prompt} {answer}: {sitting.feedback}"
        return next((f"{o.prompt} {o.typed}: {o.verdict}" for o in sitting.outcomes if not o.verdict.credited), "")


class MistakenLearner(Learner):
    """Makes one catalogued mistake wherever it can be made."""

    def __init__(self, problem, mistake):
        super().__init__(problem, "rounding")
        self.mistake, self.points = mistake, problem.points

    def work_out(self, one, other):
        mistake = self.mistake
        if isinstance(one, int) and isinstance(other, int):
            if mistake == "wrong-metric":
                return float(abs(self.points[one] - self.points[other]).sum())
            return self.first[one][other] ** (2 if mistake == "forgot-root" else 1)
        (a, b), k = (one, other) if self.age(one) > self.age(other) else (other, one)
        cross = sorted(self.first[i][j] for i in members(one) for j in members(other))
        if mistake == "wrong-divisor":
            write, read = WRITTEN[self.scale]
            return read(sum(map(write, cross)) / (len(members(one)) + len(members(other))))
        if mistake == "one-member" and cross[0] < cross[len(cross) // 2] < cross[-1]:
            return cross[len(cross) // 2]
        x, y = self.cell(a, k), self.cell(a, b) if mistake == "wrong-cell" else self.cell(b, k)
        return update(self.linkage, x, y, self.cell(a, b), *(len(members(cluster)) for cluster in (a, b, k)), mistake)

    def written(self, distance, height=False):
        if height and self.mistake == "branch-length":
            write, read = WRITTEN[self.scale]
            below = [write(self.cell(*side)) for side in self.chosen if not isinstance(side, int)]
            distance = read(abs(write(distance) - max(below, default=0)))
        return super().written(distance, height)

    def choose(self):
        pairs, newest = list(combinations(self.clusters, 2)), self.clusters[-1]
        self.chosen = super().choose()
        if self.mistake in ("largest-pair", "similarity-reversed"):
            self.chosen = max(pairs, key=lambda pair: self.cell(*pair))
        elif self.mistake == "grew-newest" and not isinstance(newest, int):
            self.chosen = min((pair for pair in pairs if newest in pair), key=lambda pair: self.cell(*pair))
        return self.chosen


def mistakes_open_to(problem):
    linkage = problem.linkage.name
    others = {"single", "complete", "average", "weighted", *ON_SQUARES} - {linkage, "weighted" * (linkage == "average")}
    if problem.data.kind == "similarities":
        others -= set(ON_SQUARES)
    found = [*(f"used-{other}" for other in sorted(others)), "one-member", "wrong-cell", "branch-length", "grew-newest"]
    found += ["similarity-reversed" if problem.data.kind == "similarities" else "largest-pair"]
    found += ["ignored-sizes"] * (linkage in ("average", "ward")) + ["wrong-divisor"] * (linkage == "average")
    found += ["swapped-sizes"] * (linkage in ("average", "centroid", "ward"))
    found += ["unsquared-update", "dropped-beta", "flipped-beta"] * (linkage in ON_SQUARES)
    if problem.points is not None:
        found += ["forgot-root"] * (linkage not in ON_SQUARES) + ["wrong-metric"] * (problem.points.shape[1] > 1)
    return found
