"""Why a distance is what it is: the lines that each linkage measures, and the outlines round the clusters."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice, product

import numpy as np

from tutor.clustering import definitions
from tutor.clustering.arrays import Floats, Pair
from tutor.clustering.definitions import Group
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import FEW_POINTS, Figure, Geometry, Outline, PointsFigure, Spot, Stroke
from tutor.explain.problem import Problem

_MOST_LINES = 48


def outlines(names: ClusterNames, merges: int) -> list[Outline]:
    tree, levels, found = names.tree, [0] * names.tree.n, []
    for cluster in range(tree.n, tree.n + merges) if tree.n <= FEW_POINTS else ():
        levels.append(1 + max(levels[side] for side in tree.children(cluster)))
        is_standing = bool(tree.merged_at[cluster] >= merges)
        found.append(Outline(tree.members(cluster), levels[-1], int(names.colours[cluster]), is_standing))
    return found


def drawn_on(
    figures: list[Figure],
    problem: Problem,
    names: ClusterNames,
    merges: int,
    pair: Pair | None,
    *,
    lengths: bool = True,
) -> list[Figure]:
    """With the clusters after so many merges outlined, and a pair measured. Without `lengths` no number is shown."""
    return [
        replace(
            figure,
            outlines=outlines(names, merges),
            geometry=_Measuring(problem, names, figure.plane, lengths).of(pair) if pair else Geometry(),
        )
        if isinstance(figure, PointsFigure)
        else figure
        for figure in figures
    ]


def _spot(place: Floats) -> Spot:
    return tuple(place.tolist())


class _Measuring:
    def __init__(self, problem: Problem, names: ClusterNames, plane: Floats, lengths: bool) -> None:
        self._problem, self._names, self._plane = problem, names, plane
        self._text: Callable[[float], str] = problem.asked.text if lengths else lambda length: ""

    def of(self, pair: Pair) -> Geometry:
        problem, linkage = self._problem, self._problem.linkage
        one, other = (definitions.group_of(self._names.tree, cluster, linkage) for cluster in pair)
        if max(pair) < problem.n and not (linkage.counts_sse and problem.scale.ward_only):
            return self._two_points(*pair)
        if linkage.measures in ("nearest", "farthest"):
            return self._one_pair(one, other)
        if linkage.measures == "mean":
            return self._every_pair(one, other)
        if linkage.measures == "centres":
            return self._spokes(one, other) if linkage.counts_sse else self._centres(one, other)
        return Geometry()

    def _line(self, one: int, other: int, *, is_faint: bool = False, has_length: bool = True) -> Stroke:
        problem = self._problem
        length = float(problem.first[one, other])
        label = self._text(problem.scale.cell(length) if problem.scale.reversed else length) if has_length else ""
        return Stroke(_spot(self._plane[one]), _spot(self._plane[other]), is_faint, label)

    def _two_points(self, one: int, other: int) -> Geometry:
        points, metric, line = self._problem.points, self._problem.settings.metric, self._line(one, other)
        if metric == "cosine" and points is not None and points.shape[1] == 2:
            return Geometry([Stroke((0, 0), end) for end in line[:2]], (), "the angle between them, seen from 0")
        if points is None or points.shape[1] != 2 or metric not in ("euclidean", "manhattan"):
            return Geometry([line])
        corner, (across, up) = (line.end[0], line.start[1]), np.abs(points[one] - points[other]).tolist()
        if not (across and up):
            return Geometry([line])
        is_walked = metric == "manhattan"
        legs = [
            Stroke(line.start, corner, not is_walked, self._text(across)),
            Stroke(corner, line.end, not is_walked, self._text(up)),
        ]
        return Geometry(legs, (), "across, then up") if is_walked else Geometry([line, *legs], (), "the straight line")

    def _one_pair(self, one: Group, other: Group) -> Geometry:
        linkage = self._problem.linkage
        first, second = sorted(definitions.extreme_pair(linkage, self._problem.first, one, other))
        words = f"the {linkage.measures} pair: {self._names.both((first, second))}"
        return Geometry([self._line(first, second)], (), words)

    def _every_pair(self, one: Group, other: Group) -> Geometry:
        count = len(one.members) * len(other.members)
        sides = (group.members[:: -(-len(group.members) // 7)].tolist() for group in (one, other))
        pairs = islice(product(*sides), _MOST_LINES)
        strokes = [self._line(*ends, is_faint=count > 1, has_length=count <= 6) for ends in pairs]
        mean = "a weighted mean" if np.ptp(one.weights) or np.ptp(other.weights) else "the mean"
        return Geometry(strokes, (), f"{mean} of all {count:,} cross lines")

    def _centres(self, one: Group, other: Group) -> Geometry:
        ends = [_spot(group.centre(self._plane)) for group in (one, other)]
        gap = definitions.centre_gap(self._problem.first, one, other, self._problem.points)
        return Geometry([Stroke(ends[0], ends[1], label=self._text(gap))], ends, "between the two centres ✕")

    def _spokes(self, one: Group, other: Group) -> Geometry:
        plane, members = self._plane, np.concatenate([one.members, other.members])
        joint, every = _spot(plane[members].mean(axis=0)), -(-len(members) // (_MOST_LINES // 2))
        groups = [(group.members, _spot(group.centre(plane))) for group in (one, other) if len(group.members) > 1]
        is_exact = self._problem.points is plane and len(members) <= 4

        def spoke(member: int, centre: Spot, is_faint: bool) -> Stroke:
            length = self._text(float(np.linalg.norm(plane[member] - centre))) if is_exact and not is_faint else ""
            return Stroke(_spot(plane[member]), centre, is_faint, length)

        after = [spoke(member, joint, False) for member in members[::every].tolist()]
        before = [spoke(member, centre, True) for own, centre in groups for member in own[::every].tolist()]
        words = "spokes to ✕; the old ones are faint" if before else "spokes to the centre ✕"
        return Geometry([*after, *before], [joint], words)
