"""Screens that show one problem, and let its settings be changed in place."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tutor.app.commands import Command
from tutor.app.screen import PageScreen
from tutor.explain.problem import Problem
from tutor.explain.settings import CHOICES
from tutor.refusal import Refusal

_WORDS = {"linkage": "linkage", "metric": "metric", "heights": "height scale", "scale": "scaling"}
_KEYS = {"linkage": "l", "metric": "m", "heights": "h", "scale": "s"}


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
            return built(problem.but(**{setting: choices[(choices.index(current) + by * offset) % len(choices)]}))
        except Refusal as refusal:
            refusals.append(refusal)
    if problem.points is None:
        raise Refusal("This is a given matrix, so it has no columns to measure or scale.")
    raise refusals[0]


class ProblemScreen(PageScreen):
    @property
    def problem(self) -> Problem:
        raise NotImplementedError

    def adopt(self, problem: Problem) -> None:
        """Show the same place in another problem."""
        raise NotImplementedError

    def change(self, setting: str, by: int = 1) -> None:
        self.compute("Clustering", self.problem.n, partial(with_next, self.problem, setting, by), self.adopt)

    def setting_commands(self, *settings: str) -> Iterator[Command]:
        for setting in settings:
            key, words = _KEYS[setting], _WORDS[setting]
            usable = self.problem.points is not None or setting in ("linkage", "heights")
            yield Command(
                key,
                f"Change the {words} (with shift, backwards)",
                partial(self.change, setting),
                words.split()[0] if usable else "",
            )
            yield Command(key.upper(), "", partial(self.change, setting, -1))

    def open_cut(self) -> None:
        from tutor.app.cut import CutScreen

        self.app.push_screen(CutScreen(self.problem))

    def open_comparison(self) -> None:
        from tutor.app.compare import CompareScreen

        self.app.push_screen(CompareScreen(self.problem))
