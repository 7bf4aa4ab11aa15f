"""The one table of linkages. The engine, the working, the hints and the diagnoses all read it.

Clusters A and B, of sizes a and b, merge; K, of size k, is any other. With x = d(A,K), y = d(B,K), z = d(A,B),
Lance and Williams' update is d(A∪B, K) = αA·x + αB·y + β·z + γ·|x − y|.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

# Updates take one cell or a whole row; coefficients also take fractions, to be printed exactly.
Update = Callable[[Any, Any, Any, Any, Any, Any], Any]
Coefficients = Callable[[Any, Any, Any], tuple[Any, Any, Any, Any]]


@dataclass(frozen=True)
class Rule:
    """All that the engine needs: update(x, y, z, a, b, k), and whether x, y and z are squared distances."""

    update: Update
    squares: bool = False


@dataclass(frozen=True)
class Linkage:
    name: str
    definition: str
    rule_in_words: str
    formula: str
    """The plain rule, as a template for printing."""
    coefficients: Coefficients
    """(a, b, k) to (αA, αB, β, γ)."""
    measures: Literal["nearest", "farthest", "mean", "centres"]
    """What the definition takes from the members of two clusters."""
    halves: bool = False
    """Whether the two sides of a merge count equally, whatever their sizes."""
    counts_sse: bool = False
    """Whether the height is √(2·ΔSSE)."""
    other_scales: tuple[str, ...] = ()
    """Height scales that courses use for it, beside the plain one."""

    @property
    def title(self) -> str:
        """Its name in a sentence."""
        return "Ward" if self.name == "ward" else self.name

    @property
    def squares(self) -> bool:
        return self.measures == "centres"

    @property
    def rule(self) -> Rule:
        return Rule(self.update, self.squares)

    def update(self, x: Any, y: Any, z: Any, a: Any, b: Any, k: Any) -> Any:
        alpha_a, alpha_b, beta, gamma = self.coefficients(a, b, k)
        if gamma:  # ½x + ½y ± ½|x − y| is the larger or the smaller, and taking it directly is exact
            return np.maximum(x, y) if gamma > 0 else np.minimum(x, y)
        mean = alpha_a * x + alpha_b * y
        return mean + beta * z if self.squares else mean


def _ward_coefficients(a: Any, b: Any, k: Any) -> tuple[Any, Any, Any, Any]:
    share = 1 / (k + (a + b))
    return (a + k) * share, (b + k) * share, -k * share, 0


LINKAGES = {
    linkage.name: linkage
    for linkage in (
        Linkage(
            "single",
            "the nearest pair of members, one from each side",
            "Keep the {smaller} of the two old cells.",
            "{min}({x}, {y})",
            lambda a, b, k: (0.5, 0.5, 0, -0.5),
            "nearest",
        ),
        Linkage(
            "complete",
            "the farthest pair of members, one from each side",
            "Keep the {larger} of the two old cells.",
            "{max}({x}, {y})",
            lambda a, b, k: (0.5, 0.5, 0, 0.5),
            "farthest",
        ),
        Linkage(
            "average",
            "the mean over every pair of members, one from each side",
            "Average the two old cells, weighted by cluster size.",
            "({a}·{x} + {b}·{y}) / {ab}",
            lambda a, b, k: (a / (a + b), b / (a + b), 0, 0),
            "mean",
            other_scales=("half",),
        ),
        Linkage(
            "weighted",
            "the mean of the two old rows, whatever their sizes",
            "Average the two old cells, ignoring cluster size.",
            "({x} + {y}) / 2",
            lambda a, b, k: (0.5, 0.5, 0, 0),
            "mean",
            halves=True,
            other_scales=("half",),
        ),
        Linkage(
            "centroid",
            "the distance between the two means",
            "On squares: average by size, less a share of the merged pair's cell.",
            "({a}·{x} + {b}·{y})/{ab} − {a}·{b}·{z}/{ab}²",
            lambda a, b, k: (a / (a + b), b / (a + b), -a * b / (a + b) ** 2, 0),
            "centres",
            other_scales=("squared",),
        ),
        Linkage(
            "median",
            "the distance between the two running midpoints",
            "On squares: average, less a quarter of the merged pair's cell.",
            "({x} + {y})/2 − {z}/4",
            lambda a, b, k: (0.5, 0.5, -0.25, 0),
            "centres",
            halves=True,
            other_scales=("squared",),
        ),
        Linkage(
            "ward",
            "√(2·ΔSSE), where ΔSSE is the spread that merging would add",
            "On squares: weight the old cells by size, less the merged pair's cell.",
            "({ak}·{x} + {bk}·{y} − {k}·{z}) / {abk}",
            _ward_coefficients,
            "centres",
            counts_sse=True,
            other_scales=("squared", "sse"),
        ),
    )
}
