"""Stepping through a setting's choices, past those that do not suit the problem."""

from dataclasses import replace

from tutor.explain.problem import Problem
from tutor.explain.settings import CHOICES
from tutor.refusal import Refusal


def built(problem: Problem) -> Problem:
    _ = problem.names.colours  # builds the tree, here and not in a repaint
    return problem


def with_next(problem: Problem, setting: str, by: int) -> Problem:
    """The next choice of a setting that suits the data and the other settings."""
    choices, refusals = list(CHOICES[setting]), []
    if setting == "heights":
        choices = list(dict.fromkeys(["plain", "half", *problem.linkage.other_scales, problem.scale.name]))
        choices += ["similarity"] if "similarity" not in choices and float(problem.first.max()) <= 2 else []
    current = problem.scale.name if setting == "heights" else getattr(problem.settings, setting)
    if setting == "linkage":
        # A scale that belongs to one linkage does not follow the learner to the next.
        stays = problem.settings.heights not in ("sse", "squared")
        problem = replace(
            problem,
            settings=replace(problem.settings, divisive=False, heights=problem.settings.heights if stays else None),
        )
    for offset in range(1, len(choices)):
        try:
            choice = choices[(choices.index(current) + by * offset) % len(choices)]
            if getattr((changed := problem.but(**{setting: choice})).settings, setting) == choice:
                return built(changed)
        except Refusal as refusal:
            refusals.append(refusal)
    if problem.data.is_matrix:
        raise Refusal("This is a given matrix, so it has no columns to measure or scale.")
    raise refusals[0]
