"""The scales that a paper may be on: one for its first sheet, one for its later cells and one for its heights."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, product
from typing import NamedTuple

from tutor.clustering.heights import HEIGHT_SCALES, HeightScale
from tutor.clustering.history import History
from tutor.explain.problem import Problem
from tutor.marking.paper import Written

TOTAL_SSE = HeightScale("total-sse", "total SSE", "SSE", power=2, factor=0.5)
_IN_PERCENT = [
    replace(scale, name=f"{scale.name}%", words=words, factor=100 * scale.factor, offset=100 * scale.offset)
    for scale, words in (
        (HEIGHT_SCALES["plain"], "percent differences"),
        (HEIGHT_SCALES["half"], "halved percent differences"),
        (HEIGHT_SCALES["similarity"], "percent similarities"),
    )
]
SCALES = HEIGHT_SCALES | {scale.name: scale for scale in (TOTAL_SSE, *_IN_PERCENT)}
"""Those that the tutor can show, and those that it only accepts."""
_CELLS_UNDER = {"half": "plain", "half%": "plain%"}
_NEAR = 0.05


def shown_as(scale: HeightScale) -> str:
    """The nearest that the tutor can show, as its option names it."""
    return "sse" if scale.name == TOTAL_SSE.name else scale.name.removesuffix("%")


def worked_on(name: str) -> HeightScale:
    """The scale of the sheet from which numbers on this one are taken."""
    return SCALES["sse" if name == TOTAL_SSE.name else _CELLS_UNDER.get(name, name)]


def conventions(problem: Problem, *, is_height: bool) -> list[str]:
    """The scale on show, then the others that courses use for this linkage."""
    names = [problem.scale.name, "plain", *problem.linkage.other_scales]
    names += {"similarities": ["similarity"], "squared": ["squared"]}.get(problem.data.kind, [])
    if problem.linkage.counts_sse:
        names.append(TOTAL_SSE.name)
    data = problem.data
    if data.in_percent or data.kind == "similarities" or problem.settings.metric in ("p-distance", "braycurtis"):
        names += [f"{name}%" for name in names if f"{name}%" in SCALES]
    return list(dict.fromkeys(name if is_height else _CELLS_UNDER.get(name, name) for name in names))


class Scales(NamedTuple):
    first: str
    cells: str
    heights: str

    def of(self, line: Written, n: int) -> str:
        return self.heights if line.kind != "cell" else self.first if line.pair[1] < n else self.cells


class Totals:
    """A total SSE starts from the merges made so far, so its scale changes from step to step."""

    def __init__(self, history: History) -> None:
        self._tree = history.tree

    @cached_property
    def _before(self) -> list[float]:
        return list(accumulate((merge.height**2 / 2 for merge in self._tree.merges), initial=0.0))

    def scales(self, name: str, line: Written) -> list[HeightScale]:
        """A cell can be written on any of the sheets that hold it."""
        if name != TOTAL_SSE.name:
            return [SCALES[name]]
        last = (
            line.step if line.kind != "cell" else min(line.step + 15, int(self._tree.merged_at[list(line.pair)].min()))
        )
        return [replace(TOTAL_SSE, offset=start) for start in self._before[line.step : last + 1]]


def scales_in_play(problem: Problem, totals: Totals, history: History, lines: Sequence[Written]) -> list[Scales]:
    """The simplest first. A scale is worth trying if about as many numbers come near to it as to any other."""

    def near(name: str, line: Written) -> bool:
        trues = [scale.height(history.cell(*line.pair)) for scale in totals.scales(name, line)]
        return any(
            abs(typed.value - true) <= _NEAR * abs(true) + 10.0 ** -max(0, typed.place or 0)
            for typed in line.readings
            for true in trues
        )

    def in_play(some: list[Written], *, is_height: bool, also: Sequence[str] = ()) -> list[str]:
        names = conventions(problem, is_height=is_height)
        if not some or len(names) == 1:
            return names[:1]
        votes = {name: sum(near(name, line) for line in some) for name in names}
        best = max(votes.values())
        are_no_shares = problem.data.in_percent and all(typed.value > 1 for line in some for typed in line.readings)
        if not best and are_no_shares and f"{names[0]}%" in names:
            return [f"{names[0]}%"]
        return [name for name in names if 2 * votes[name] >= best and (votes[name] or name in (names[0], *also))]

    cells = [line for line in lines if line.kind == "cell"]
    first = in_play([line for line in cells if line.pair[1] < problem.n], is_height=False)
    later = in_play([line for line in cells if line.pair[1] >= problem.n], is_height=False, also=first)
    heights = in_play([line for line in lines if line.kind == "height"], is_height=True, also=later)
    return [Scales(*names) for names in product(first, later, heights)]
