"""A list of clusters that makes no merge: a summary or a cut, which is judged by the work's own tree."""

from collections import Counter
from math import inf

from tutor.marking.listings import Listing
from tutor.marking.paper import Route
from tutor.marking.typed_numbers import readings
from tutor.marking.verdicts import Verdict
from tutor.marking.written_work import WrittenWork
from tutor.text import counted, in_prose

_MOST_LISTED = 8


def _after(work: WrittenWork, merges: int) -> Route:
    return Route(work.route.n, work.route.merges[:merges])


def _clusters(work: WrittenWork, merges: int) -> str:
    return in_prose(list(map(work.name, _after(work, merges).clusters)), _MOST_LISTED)


def fault_in_groups(work: WrittenWork, listing: Listing, merges: int) -> str:
    """Each must keep whole the clusters that so many merges leave. A pair alone may name two by their members."""
    route, labels = _after(work, merges), work.problem.labels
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


def verdict_on_cut(work: WrittenWork, listing: Listing, merges_so_far: int) -> Verdict | None:
    """None if it gives a height that the work's own heights cannot place."""
    n, groups = work.route.n, listing.groups
    merges = n - len(groups) if listing.is_whole else merges_so_far
    if merges > len(work.route.merges) or fault_in_groups(work, listing, merges):
        merges = min(merges, merges_so_far)
        fault = fault_in_groups(work, listing, merges)
        return Verdict("wrong", f"{fault} After {counted(merges, 'merge')} you have {_clusters(work, merges)}.")
    if listing.clusters not in (0, n - merges):
        return Verdict("wrong", f"It lists {counted(n - merges, 'cluster')}, not {listing.clusters}.")
    return _verdict_on_height(work, listing.height, merges) if listing.height else Verdict("right")


def _verdict_on_height(work: WrittenWork, text: str, merges: int) -> Verdict | None:
    """A cut at a merge's very height may go either way."""
    written = (readings(work.paper.get(line.number, "")) for line in work.lines if line.choice)
    heights = {step: typed[-1].value for step, typed in enumerate(written, 1) if typed}
    values = list(heights.values())
    sign = -1 if (values[0] > values[-1] if len(set(values)) > 1 else work.problem.scale.reversed) else 1
    if values != sorted(values, reverse=sign < 0):
        return None
    cut = sign * readings(text)[-1].value
    heights = {0: -inf, **{step: sign * height for step, height in heights.items()}, work.route.n: inf}
    if any(height > cut if step <= merges else height < cut for step, height in heights.items()):
        made = max(step for step, height in heights.items() if height <= cut)
        return Verdict("wrong", f"By your own heights, a cut at {text} leaves {_clusters(work, made)}.")
    return Verdict("right") if heights.get(merges) == cut or {merges, merges + 1} <= set(heights) else None
