"""Slips in comparing two sequences."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf, log, log10

from tutor.clustering.sequences import GAP, SATURATED, SEQUENCE_METRICS
from tutor.explain.problem import Problem
from tutor.explain.sites import site_counts
from tutor.marking.spot import Guess, Spot, Words

FromCounts = Callable[[int, int], float]


def _corrected(p: float, logarithm: Callable[[float], float] = log) -> float:
    return -0.75 * logarithm(1 - 4 * p / 3) if p < SATURATED else inf


_MEASURES: dict[str, tuple[str, FromCounts]] = {
    "p-distance": ("the share of sites that differ", lambda differing, compared: differing / compared),
    "differences": ("the count of sites that differ", lambda differing, compared: differing),
    "jukes-cantor": ("the Jukes-Cantor distance", lambda differing, compared: _corrected(differing / compared)),
}


def _guesses(spot: Spot, what: str, fix: str, measure: Callable[[tuple[int, int]], float]) -> Iterator[Guess]:
    def finite(one: int, other: int) -> float:
        return min(measure((one, other)), 1e6)

    return spot.by_measure(what, finite, partial(Words, what, fix))


def _from_counts(problem: Problem, measure: FromCounts) -> Callable[[tuple[int, int]], float]:
    return lambda pair: measure(*site_counts(problem, pair))


def other_measures(spot: Spot) -> Iterator[Guess]:
    problem, metric = spot.problem, spot.problem.settings.metric
    if metric not in SEQUENCE_METRICS:
        return
    rule = SEQUENCE_METRICS[metric].rule
    others = [measure for name, measure in _MEASURES.items() if name != metric]
    others.append(("a percentage", lambda differing, compared: 100 * differing / compared))
    for what, measure in others:
        yield from _guesses(spot, what, rule, _from_counts(problem, measure))
    if metric == "jukes-cantor":
        in_tens = _from_counts(problem, lambda differing, compared: _corrected(differing / compared, log10))
        yield from _guesses(spot, "what the logarithm to base 10 gives", "Use the natural one, ln.", in_tens)


def counted_matches(spot: Spot) -> Iterator[Guess]:
    if (metric := spot.problem.settings.metric) in SEQUENCE_METRICS:
        own = _MEASURES[metric][1]
        alike = _from_counts(spot.problem, lambda differing, compared: own(compared - differing, compared))
        yield from _guesses(spot, "what the sites that match give", "A distance counts those that differ.", alike)


def counted_gaps(spot: Spot) -> Iterator[Guess]:
    codes, metric = spot.problem.data.values, spot.problem.settings.metric
    if metric not in SEQUENCE_METRICS or not spot.reach.remembered("gaps", lambda: (codes == GAP).any()):
        return
    own, length = _MEASURES[metric][1], codes.shape[1]
    fix = "A site where either has a gap is left out of both counts."
    over_all = _from_counts(spot.problem, lambda differing, compared: own(differing, length))
    yield from _guesses(spot, "what dividing by every site gives", fix, over_all)
    yield from _guesses(
        spot,
        "what counting a gap as a difference gives",
        fix,
        lambda pair: own(int((codes[pair[0]] != codes[pair[1]]).sum()), length),
    )
