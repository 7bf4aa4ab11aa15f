"""The one table of linkages. The engine, the working, the hints and the diagnoses all read it.

Clusters A and B, of sizes a and b, merge; K, of size k, is any other. With x = d(A,K), y = d(B,K), z = d(A,B),
Lance and Williams' update is d(A∪B, K) = αA·x + αB·y + β·z + γ·|x − y|.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np

Update = Callable[[Any, Any, Any, Any, Any, Any], Any]
"""From x, y, z, a, b and k to the new cell. The engine passes whole rows, and the working passes expressions."""


def single(x: Any, y: Any, z: Any, a: Any, b: Any, k: Any) -> Any:
    return np.minimum(x, y)


def complete(x: Any, y: Any, z: Any, a: Any, b: Any, k: Any) -> Any:
    return np.maximum(x, y)


def average(x: Any, y: Any, z: Any, a: Any, b: Any, k: Any) -> Any:
    return (a * x + b * y) / (a + b)


def weighted(x: Any, y: Any, z: Any, a: Any, b: Any, k: Any) -> Any:
    return (x + y) / 2


def centroid(x: Any, y: Any, z: Any, a: Any, b: Any, k: Any) -> Any:
    return (a * x + b * y) / (a + b) - a * b * z / (a + b) ** 2


def median(x: Any, y: Any, z: Any, a: Any, b: Any, k: Any) -> Any:
    return (x + y) / 2 - z / 4


def ward(x: Any, y: Any, z: Any, a: Any, b: Any, k: Any) -> Any:
    return ((a + k) * x + (b + k) * y - k * z) / (a + b + k)


@dataclass(frozen=True)
class Rule:
    """All that the engine needs: an update, and whether its x, y and z are squared distances."""

    update: Update
    squares: bool = False

    def cell(self, x: float, y: float, z: float, a: int, b: int, k: int) -> float:
        """One cell, from and to plain distances."""
        if self.squares:
            return float(max(0.0, self.update(x * x, y * y, z * z, a, b, k)) ** 0.5)
        return max(0.0, float(self.update(x, y, z, a, b, k)))


class Coefficients(NamedTuple):
    alpha_a: Fraction
    alpha_b: Fraction
    beta: Fraction
    gamma: Fraction


@dataclass(frozen=True)
class Linkage:
    name: str
    update: Update
    definition: str
    rule_in_words: str
    """{smaller} and {larger} change places on a sheet of similarities."""
    uses_z: bool = False
    squares: bool = False
    """Whether the update works on squared distances."""
    needs_euclid: bool = False
    measures: Literal["nearest", "farthest", "mean", "centres"] | None = None
    """What its direct definition takes from the members of two clusters; None if it has only its update."""
    halves: bool = False
    """Whether the two sides of a merge count equally, whatever their sizes."""
    counts_sse: bool = False
    """Whether the height is √(2·ΔSSE)."""
    inverts: bool = False
    """Whether a merge can be lower than one that it joins."""
    other_scales: tuple[str, ...] = ()
    """Height scales that courses use for it, beside the plain one."""
    proper_name: str = ""
    acronym: str = ""
    in_r: str = ""
    """Its name in R's hclust, if that has it. Our own names are SciPy's."""
    common: bool = False
    """Whether nearly every course teaches it."""
    seeded: bool = False
    """Whether generated problems are built to tell it from the others. Changing this changes what seeds give."""

    @property
    def title(self) -> str:
        """Its name in a sentence."""
        return self.proper_name or self.name

    @property
    def rule(self) -> Rule:
        return Rule(self.update, self.squares)

    def coefficients(self, a: int, b: int, k: int) -> Coefficients:
        return _coefficients(self.update, a, b, k)


@lru_cache(maxsize=1024)
def _coefficients(update: Update, a: int, b: int, k: int) -> Coefficients:
    """Lance and Williams' four, read off an update by putting ones and zeros into it."""
    x_alone, y_alone, both, beta = (
        Fraction(float(update(*cells, a, b, k))).limit_denominator(10**8)
        for cells in ((1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 1))
    )
    gamma = (x_alone + y_alone - both) / 2
    return Coefficients(x_alone - gamma, y_alone - gamma, beta, gamma)


LINKAGES = {
    linkage.name: linkage
    for linkage in (
        Linkage(
            "single",
            single,
            "the nearest pair of members, one from each side",
            "Keep the {smaller} of the two old cells.",
            measures="nearest",
            in_r="single",
            common=True,
            seeded=True,
        ),
        Linkage(
            "complete",
            complete,
            "the farthest pair of members, one from each side",
            "Keep the {larger} of the two old cells.",
            measures="farthest",
            in_r="complete",
            common=True,
            seeded=True,
        ),
        Linkage(
            "average",
            average,
            "the mean over every pair of members, one from each side",
            "Average the two old cells, weighted by cluster size.",
            acronym="UPGMA",
            in_r="average",
            measures="mean",
            other_scales=("half",),
            common=True,
            seeded=True,
        ),
        Linkage(
            "weighted",
            weighted,
            "the mean of the two old rows, whatever their sizes",
            "Average the two old cells, ignoring cluster size.",
            acronym="WPGMA",
            in_r="mcquitty",
            measures="mean",
            halves=True,
            other_scales=("half",),
            seeded=True,
        ),
        Linkage(
            "centroid",
            centroid,
            "the distance between the two means",
            "On squares: average by size, less a share of the merged pair's cell.",
            acronym="UPGMC",
            in_r="centroid",
            uses_z=True,
            squares=True,
            needs_euclid=True,
            measures="centres",
            inverts=True,
            other_scales=("squared",),
            seeded=True,
        ),
        Linkage(
            "median",
            median,
            "the distance between the two running midpoints",
            "On squares: average, less a quarter of the merged pair's cell.",
            acronym="WPGMC",
            in_r="median",
            uses_z=True,
            squares=True,
            needs_euclid=True,
            measures="centres",
            halves=True,
            inverts=True,
            other_scales=("squared",),
            seeded=True,
        ),
        Linkage(
            "ward",
            ward,
            "√(2·ΔSSE), where ΔSSE is the spread that merging would add",
            "On squares: weight the old cells by size, less the merged pair's cell.",
            uses_z=True,
            squares=True,
            needs_euclid=True,
            measures="centres",
            counts_sse=True,
            other_scales=("squared", "sse"),
            proper_name="Ward",
            in_r="ward.D2",
            common=True,
            seeded=True,
        ),
    )
}
