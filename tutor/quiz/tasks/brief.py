"""What a task is told besides its problem."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tutor.clustering.arrays import Pair
from tutor.explain.problem import Problem
from tutor.marking.reach import Conditions
from tutor.quiz.seeded_random import SeededRandom
from tutor.refusal import Refusal

PARTS = ("sheet", "pair", "height", "row", "linkages")
DEPTHS = {"cells": PARTS, "heights": ("pair", "height")}


def parts_for(depth: str, *, exam: bool) -> tuple[str, ...]:
    """In practice, somebody who fills in every cell gives a height by choosing its cell."""
    return tuple(part for part in DEPTHS[depth] if exam or depth == "heights" or part != "height")


@dataclass
class Brief:
    parts: tuple[str, ...] = PARTS
    """What is asked of each merge. A learner may change it while the quiz runs."""
    exam: bool = False
    required: bool = False
    """Nothing may be skipped for free, as in an assignment."""
    fixed_scale: bool = False
    introductory: bool = False
    """Feedback names no linkage that a beginner may not have met."""
    given: list[Pair] = field(default_factory=list)
    """Merges that are already made."""
    merges: int | None = None
    """Stop after this many more."""
    most_cells: int | None = None
    k: int | None = None
    height: float | None = None
    between: str | None = None
    """Two clusters, as they would be typed."""
    seed: object = 0

    def conditions(self, given: Sequence[Pair], *, sheet_in_view: bool = False) -> Conditions:
        return Conditions(tuple(given), sheet_in_view, self.fixed_scale, introductory=self.introductory)

    def draws(self) -> SeededRandom:
        return SeededRandom(self.seed)


def need_size(problem: Problem, least: int, most: int) -> None:
    if not least <= problem.n <= most:
        raise Refusal(f"This question needs {least} to {most} points, and {problem.data.name} has {problem.n:,}.")
