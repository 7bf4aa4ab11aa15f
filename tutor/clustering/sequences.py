"""Distances between aligned sequences. A sequence is a row of character codes, and a gap counts for neither side."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutor.clustering import monitor
from tutor.clustering.arrays import Floats

GAP = ord("-")
SATURATED = 0.75
"""Unrelated DNA differs at this share of its sites, so Jukes-Cantor has no value from here on."""


def is_nucleotides(codes: NDArray[np.generic]) -> bool:
    letters = codes[~np.isin(codes, list(b"-.?N"))]
    return bool(np.isin(letters, list(b"ACGTU")).sum() >= 0.8 * letters.size)


def count_sites(codes: Floats) -> tuple[Floats, Floats]:
    """For each pair: the sites that differ, and the sites where both have a letter."""
    present = (codes != GAP).astype(np.float32)
    compared = (present @ present.T).astype(np.float64)
    differing = compared.copy()
    letters = np.setdiff1d(np.unique(codes), [GAP])
    for done, letter in enumerate(letters):
        monitor.report(done / len(letters))
        has_it = (codes == letter).astype(np.float32)
        differing -= has_it @ has_it.T
    return differing, compared


def p_distance(differing: Floats, compared: Floats) -> Floats:
    return differing / compared


def differences(differing: Floats, compared: Floats) -> Floats:
    return differing


def jukes_cantor(differing: Floats, compared: Floats) -> Floats:
    sheet: Floats = -0.75 * np.log1p(-4 * p_distance(differing, compared) / 3) + 0.0
    return sheet


@dataclass(frozen=True)
class SequenceMetric:
    name: str
    rule: str
    sheet: Callable[[Floats, Floats], Floats]


SEQUENCE_METRICS = {
    metric.name: metric
    for metric in (
        SequenceMetric("p-distance", "Count the sites that differ, and divide by the sites compared.", p_distance),
        SequenceMetric("differences", "Count the sites that differ.", differences),
        SequenceMetric(
            "jukes-cantor", "Find the share p of sites that differ, then take −¾·ln(1 − 4p/3).", jukes_cantor
        ),
    )
}
