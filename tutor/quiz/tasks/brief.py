"""What a task is told besides its problem."""

from dataclasses import dataclass, field

from tutor.clustering.arrays import Pair
from tutor.explain.problem import Problem
from tutor.quiz.seeded_random import SeededRandom
from tutor.refusal import Refusal

PARTS = ("sheet", "pair", "height", "row", "linkages")
DEPTHS = {"cells": PARTS, "heights": ("pair", "height")}


@dataclass
class Brief:
    parts: tuple[str, ...] = PARTS
    """What is asked of each merge. A learner may change it while the quiz runs."""
    exam: bool = False
    required: bool = False
    """Nothing may be skipped for free, as in an assignment."""
    fixed_scale: bool = False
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

    def draws(self) -> SeededRandom:
        return SeededRandom(self.seed)


def need_size(problem: Problem, least: int, most: int) -> None:
    if not least <= problem.n <= most:
        raise Refusal(f"This question needs {least} to {most} points, and {problem.data.name} has {problem.n:,}.")
