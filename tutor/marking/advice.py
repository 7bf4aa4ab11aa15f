"""Something true and useful to say of a wrong number that no mistake explains."""

import numpy as np

from tutor.clustering import definitions
from tutor.explain.measuring import measuring_rule
from tutor.explain.working import definition_in_words, rule_in_words
from tutor.marking.spot import Spot
from tutor.marking.typed_numbers import Typed
from tutor.marking.verdicts import too_far
from tutor.text import in_prose


def advice(spot: Spot, typed: Typed) -> str:
    problem, worker = spot.problem, spot.worker
    if spot.is_height and spot.is_seen:
        half = "half of " if spot.scale.branch != 1 else ""
        return f"{typed} does not match the sheet. The height is {half}the pair's own cell, {worker.name(spot.pair)}."
    opening = too_far(typed, sum(spot.own) / 2)
    if bound := _bound_broken(spot, typed.value):
        return f"{opening}: {bound}."
    if spot.is_first:
        return f"{opening}. {measuring_rule(problem)}"
    if not spot.operands_seen:
        return f"{opening}. {definition_in_words(problem)}"
    cells = in_prose([worker.name(cell) for cell in worker.operands(spot.pair)])
    return f"{opening}. Work from {cells}. {rule_in_words(problem)}"


def _bound_broken(spot: Spot, value: float) -> str:
    """A quick check that the learner could have made, and that this number fails."""
    problem, points = spot.problem, spot.problem.points
    if spot.is_first:
        if points is None or problem.settings.metric != "euclidean" or spot.scale.name != "plain":
            return ""
        gaps = np.abs(np.subtract(*points[list(spot.pair)]))
        ends, words = (
            [float(gaps.max()), float(gaps.sum())],
            "a straight line lies between the largest gap and the gaps added up,",
        )
    elif problem.linkage.measures != "mean":
        return ""
    elif spot.operands_seen:
        ends, words = (
            [spot.scale.height(spot.reach.as_written(cell)) for cell in spot.parts[0][:2]],
            "a mean lies between",
        )
    else:
        one, other = (definitions.group_of(spot.reach.history.tree, side, problem.linkage) for side in spot.pair)
        cells = definitions.cross_cells(problem.first, one, other)
        ends, words = (
            [spot.scale.height(float(end)) for end in (cells.min(), cells.max())],
            "a mean of the cross pairs lies between",
        )
    low, high = (problem.asked.round(end) for end in sorted(ends))
    if low == high or low <= value <= high:  # equal ends would be the answer
        return ""
    return f"{words} {problem.asked.text(min(ends))} and {problem.asked.text(max(ends))}"
