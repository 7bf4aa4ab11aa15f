"""What every linkage says of the clusters that one history makes, at each of its steps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tutor.clustering import monitor
from tutor.clustering.arrays import Floats, Pair
from tutor.clustering.history import History, Smallest, agglomerate
from tutor.clustering.linkages import Linkage
from tutor.clustering.sheets import Sheets

_SMALL_SHEET = 12


@dataclass(frozen=True, eq=False)
class Candidates:
    pairs: list[list[Pair]]
    """For each step, the pairs worth a look: the one that merges, every linkage's pick, then the runners-up."""
    heights: dict[str, list[list[float]]]
    picks: dict[str, tuple[Smallest, ...]]


def survey(first: Floats, history: History, linkages: Sequence[Linkage]) -> Candidates:
    """Two passes, so that only one linkage's rows are ever held: first the picks, then their heights."""
    path = history.path
    picks, heights = {}, {}
    for index, linkage in enumerate(linkages):
        with monitor.part(index, 2 * len(linkages)):
            picks[linkage.name] = agglomerate(first, linkage.rule, path).smallest
    pairs = [
        list(dict.fromkeys([pair, *(pick[step].pair for pick in picks.values()), *_runners_up(history, step)]))
        for step, pair in enumerate(path)
    ]
    for index, linkage in enumerate(linkages, len(linkages)):
        with monitor.part(index, 2 * len(linkages)):
            sheets = Sheets(first, linkage.rule).follow(path)
        heights[linkage.name] = [[sheets.cell(*pair) for pair in of_step] for of_step in pairs]
        del sheets
    return Candidates(pairs, heights, picks)


def _runners_up(history: History, step: int) -> list[Pair]:
    if history.tree.n - step > _SMALL_SHEET:
        rival = history.smallest[step].rival
        return [rival] if rival else []
    clusters = history.tree.clusters_after(step).tolist()
    rows, columns = np.triu_indices(len(clusters), 1)
    closest = history.sheet(step)[rows, columns].argsort(kind="stable")[:4]
    return [(clusters[rows[i]], clusters[columns[i]]) for i in closest]
