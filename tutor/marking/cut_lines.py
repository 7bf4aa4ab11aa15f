"""A list of clusters that makes no merge: a summary or a cut, which is judged by the work's own tree."""

from collections import Counter
from math import isclose

from tutor.explain.cluster_names import ClusterNames
from tutor.marking.listings import Listing
from tutor.marking.paper import Route
from tutor.marking.typed_numbers import Fit, Typed, readings
from tutor.marking.verdicts import Verdict
from tutor.marking.written_work import WrittenWork
from tutor.text import counted, in_prose

_MOST_LISTED = 8
_SAME_SCALE = 0.1


def _clusters(work: WrittenWork, merges: int) -> str:
    """Past the end of the work, the right merges go on from it."""
    problem = work.problem
    names = ClusterNames(problem.labels, problem.along(work.route.merges).tree)
    return in_prose(list(map(names.name, names.tree.clusters_after(merges).tolist())), _MOST_LISTED)


def fault_in_groups(work: WrittenWork, listing: Listing, merges: int) -> str:
    """Each must keep whole the clusters that so many merges leave. A pair alone may name two by their members."""
    route, labels = Route(work.route.n, work.route.merges[:merges]), work.problem.labels
    named = Counter(point for group in listing.groups for point in group)
    if twice := [point for point, times in named.items() if times > 1]:
        return f"It lists {labels[twice[0]]} twice."
    for group in listing.groups if listing.is_whole or named.total() > 2 else ():
        bits = sum(1 << point for point in set(group))
        for point in group:
            if left_out := route.members(route.holder(point)) & ~bits:
                other = labels[left_out.bit_length() - 1]
                return f"It has {labels[point]} without {other}, but an earlier line merged them."
    return ""


def fault_in_brackets(work: WrittenWork, listing: Listing) -> str:
    route, labels = work.route, work.problem.labels
    made = {route.members(cluster) for cluster in range(route.n + len(route.merges))}
    for group in listing.inner:
        if sum(1 << point for point in set(group)) not in made:
            return f"It brackets {'+'.join(labels[point] for point in group)}, which is no cluster of this tree."
    return ""


def verdict_on_cut(work: WrittenWork, listing: Listing, merges_so_far: int) -> Verdict | None:
    """None if it gives a height that cannot be placed."""
    n, groups = work.route.n, listing.groups
    merges = n - len(groups) if listing.is_whole else merges_so_far
    if merges > len(work.route.merges) or fault_in_groups(work, listing, merges):
        merges = min(merges, merges_so_far)
        fault = fault_in_groups(work, listing, merges)
        return Verdict("wrong", f"{fault} After {counted(merges, 'merge')} you have {_clusters(work, merges)}.")
    if fault := fault_in_brackets(work, listing):
        return Verdict("wrong", fault)
    if listing.clusters not in (0, n - merges):
        return Verdict("wrong", f"It lists {counted(n - merges, 'cluster')}, not {listing.clusters}.")
    return _verdict_on_height(work, listing.height, merges) if listing.height else Verdict("right")


def _heights(work: WrittenWork, cut: Typed) -> list[float] | None:
    """Each merge's as it is written, or else the true one. None if the two seem to be on different scales."""
    problem, history = work.problem, work.problem.along(work.route.merges)
    trues = [problem.scale.height(history.cell(*pair)) for pair in history.path]
    lines = enumerate(line for line in work.lines if line.choice)
    written = {step: typed[-1].value for step, line in lines if (typed := readings(work.paper.get(line.number, "")))}
    agreeing = [isclose(height, trues[step], rel_tol=_SAME_SCALE) for step, height in written.items()]
    if len(written) < len(trues) and 2 * sum(agreeing) < len(agreeing):
        return None
    heights = [written.get(step, true) for step, true in enumerate(trues)]
    # A cut that is a merge's height rounded is at that merge.
    return [cut.value if cut.fit(one, one, problem.asked.places(one)) >= Fit.COARSE else one for one in heights]


def _verdict_on_height(work: WrittenWork, text: str, merges: int) -> Verdict | None:
    """A cut at a merge's very height may go either way. One through an inversion has no one answer."""
    cut = readings(text)[-1]
    if not (heights := _heights(work, cut)):
        return None
    falls = heights[0] > heights[-1] if len(set(heights)) > 1 else work.problem.scale.reversed
    if heights != sorted(heights, reverse=falls):
        return None
    passed = sum(height > cut.value if falls else height < cut.value for height in heights)
    made = passed + heights.count(cut.value)
    if passed <= merges <= made:
        return Verdict("right")
    return Verdict("wrong", f"A cut of this tree at {text} leaves {_clusters(work, made)}.")
