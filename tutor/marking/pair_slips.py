"""Mistakes in choosing the pair. Each gives its words if it explains the choice, and otherwise nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tutor.clustering.arrays import Pair, ties
from tutor.explain.narration import closest_word
from tutor.marking.slips import LARGER_IS_CLOSER, reversed_similarities
from tutor.marking.spot import Spot


def _is_extreme(spot: Spot, among: list[Pair], pick: Callable[..., float], cell: Callable[[Pair], float]) -> bool:
    return ties(cell(spot.pair), pick(map(cell, among)))


def _own_cell(spot: Spot, pair: Pair) -> float:
    return spot.problem.asked.round(spot.reach.as_written(pair))


def largest_pair(spot: Spot) -> str:
    if (
        spot.problem.scale.reversed
        or not spot.reach.by_hand
        or not _is_extreme(spot, spot.rivals, max, partial(_own_cell, spot))
    ):
        return ""
    words = f"{spot.reach.names.both(spot.pair)} hold the largest cell, but every linkage merges the smallest."
    if spot.problem.linkage.measures == "farthest":
        words += " Complete linkage takes the maximum only to fill in a cell."
    return words


def least_similar_pair(spot: Spot) -> str:
    if not spot.problem.scale.reversed or not spot.reach.by_hand:
        return ""
    ways = [guess.way for guess in reversed_similarities(replace(spot, pair=max(spot.rivals, key=max))) if guess.way]
    is_least = any(way.held(spot.pair)[1] >= max(way.held(rival)[0] for rival in spot.rivals) for way in ways)
    if not is_least and not _is_extreme(spot, spot.rivals, max, partial(_own_cell, spot)):
        return ""
    return f"{spot.reach.names.both(spot.pair)} are the least similar. {LARGER_IS_CLOSER}"


def newest_row(spot: Spot) -> str:
    newest = spot.problem.n + spot.step - 1
    if not spot.step or newest not in spot.pair:
        return ""
    row = [(other, newest) for other in spot.reach.history.tree.clusters_after(spot.step).tolist() if other != newest]
    if not spot.reach.by_hand or not _is_extreme(spot, row, min, partial(_own_cell, spot)):
        return ""
    return f"That is the {closest_word(spot.problem)} cell of the newest row only. Search the whole sheet."
