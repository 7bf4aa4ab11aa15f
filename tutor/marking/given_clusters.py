"""Clusters that an exercise starts from, as the merges that make them."""

from itertools import combinations

from tutor.clustering.arrays import Pair
from tutor.clustering.sheets import Sheets
from tutor.explain.problem import PENCIL, Problem
from tutor.marking.typed_names import named_groupings
from tutor.refusal import Refusal

_MOST_GIVEN = 4 * PENCIL


def starting_from(problem: Problem, text: str) -> Problem:
    """`text` is as in 'A B | C D'. Points that it leaves out stand alone. Within a cluster the closest merge first."""
    if problem.settings.divisive:
        raise Refusal("Divisive clustering starts from one cluster of everything, so it takes no given clusters.")
    groupings = named_groupings(problem.labels, text)
    joined = (grouping for grouping in groupings if any(len(group) > 1 for group in grouping))
    groups = [sorted(group) for group in next(joined, set()) if len(group) > 1]
    if not groups or sum(len(group) - 1 for group in groups) > min(problem.n - 2, _MOST_GIVEN):
        raise Refusal(f"Name clusters of 2 to {_MOST_GIVEN} points, as in 'A B | C D', and leave something to merge.")
    sheets, merges = Sheets(problem.first, problem.linkage.rule), list[Pair]()
    while pairs := [(sheets.cell(*pair), pair, group) for group in groups for pair in combinations(group, 2)]:
        _, pair, group = min(pairs)
        sheets.merge(*pair)
        group[:] = [*(cluster for cluster in group if cluster not in pair), problem.n + len(merges)]
        merges.append(pair)
    return problem.starting_with(merges)
