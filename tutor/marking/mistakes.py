"""The catalogue of mistakes. An entry holds when it applies, the numbers that it gives, and its words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from tutor.clustering.linkages import LINKAGES, Linkage, Rule
from tutor.explain.problem import Problem
from tutor.explain.working import rule_in_words
from tutor.marking import arithmetic_slips, pair_slips, site_slips, slips
from tutor.marking.spot import Guess, Spot, Words
from tutor.text import counted

# How often learners make it, which decides between two mistakes that give one number.
OFTEN, SOMETIMES, SELDOM, RARELY = range(4, 0, -1)


class Drill(NamedTuple):
    """The kind of question and of problem on which a mistake can be made again."""

    task: str = "build"
    linkage: str | None = None
    form: str = "points"


@dataclass(frozen=True)
class Mistake:
    title: str
    advice: str
    numbers: Callable[[Spot], Iterable[Guess]] = lambda spot: ()
    how_often: int = SOMETIMES
    drill: Drill = field(default_factory=Drill)
    picks: Callable[[Spot], str] = lambda spot: ""
    """Its words, if it explains a wrong choice of pair."""
    rule: Callable[[Linkage], Rule | None] = lambda linkage: None
    """The wrong update that it makes of a linkage's own, if it is one and applies."""
    seeded: bool = False
    """Whether generated problems are built to show it. Changing this changes what seeds give."""


def wrong_rule(
    title: str,
    advice: str,
    rule: Callable[[Linkage], Rule | None],
    words: Callable[[Spot], Words],
    how_often: int = SOMETIMES,
    drill: Drill | None = None,
    *,
    seeded: bool = False,
) -> Mistake:
    """A mistaken update, which can be run through a whole history as if it were a linkage."""

    def numbers(spot: Spot) -> Iterable[Guess]:
        mistaken = spot.reach.remembered((title, "rule"), lambda: rule(spot.problem.linkage))
        return spot.by_rule(title, mistaken, partial(words, spot)) if mistaken else ()

    return Mistake(title, advice, numbers, how_often, drill or Drill(), rule=rule, seeded=seeded)


@lru_cache(maxsize=64)
def _used(other: Linkage) -> Mistake:
    def rule(linkage: Linkage) -> Rule | None:
        is_sizeless_twin = linkage.measures == other.measures == "mean" and other.halves  # that is ignored-sizes
        return None if other is linkage or is_sizeless_twin else other.rule

    def numbers(spot: Spot) -> Iterable[Guess]:
        problem = spot.problem
        is_unmet = (
            spot.reach.conditions.introductory and _is_introductory(problem.linkage) and not _is_introductory(other)
        )
        is_unfit = other.needs_euclid and (spot.scale.reversed or problem.settings.metric != "euclidean")
        if is_unmet or is_unfit or not rule(problem.linkage):
            return ()
        return spot.by_rule(other.name, other.rule, partial(words, problem), has_definition=True)

    def words(problem: Problem) -> Words:
        return Words(
            f"{other.title} linkage's value", f"This is {problem.linkage.title} linkage. {rule_in_words(problem)}"
        )

    advice = f"Check which linkage is asked for. {other.name.capitalize()} is {other.definition}."
    how_often = OFTEN if _is_introductory(other) else SELDOM
    return Mistake(f"Used {other.title} linkage's rule", advice, numbers, how_often, rule=rule, seeded=other.seeded)


def _is_introductory(linkage: Linkage) -> bool:
    return linkage.common and not linkage.needs_euclid


def _weighs_sizes(linkage: Linkage) -> bool:
    return linkage.coefficients(1, 2, 1) != linkage.coefficients(1, 1, 1)


def _sizes_ignored(linkage: Linkage) -> Rule | None:
    if not _weighs_sizes(linkage) or linkage.inverts:  # centroid without sizes is median
        return None
    return Rule(lambda x, y, z, a, b, k: linkage.update(x, y, z, 1, 1, 1), linkage.squares)


def _sizes_swapped(linkage: Linkage) -> Rule | None:
    if not _weighs_sizes(linkage):
        return None
    return Rule(lambda x, y, z, a, b, k: linkage.update(x, y, z, b, a, k), linkage.squares)


def _over_points(linkage: Linkage) -> Rule | None:
    def total(cell: Any, size: Any, k: Any) -> Any:
        return cell * np.where(size * k == 1, 1, size + k)

    if linkage.measures != "mean" or linkage.halves:
        return None
    return Rule(lambda x, y, z, a, b, k: (total(x, a, k) + total(y, b, k)) / (a + b + k))


def _z_times(factor: int, linkage: Linkage) -> Rule | None:
    if not linkage.uses_z:
        return None
    return Rule(lambda x, y, z, a, b, k: linkage.update(x, y, factor * z, a, b, k), linkage.squares)


def _sizes(spot: Spot) -> str:
    (_, _, z), (a, b, _) = spot.parts
    return f"{spot.reach.names.name(z[0])} has {counted(a, 'member')} and {spot.reach.names.name(z[1])} has {b}"


def _ignored_words(spot: Spot) -> Words:
    (x, y, _), (a, b, k) = spot.parts
    if spot.problem.linkage.squares:
        return Words(
            "what the rule gives if every size is 1", f"{_sizes(spot)}; {spot.reach.names.name(x[1])} has {k}."
        )
    if not spot.operands_seen and (a == b or max(*x, *y) >= spot.problem.n + 1):
        return Words("what you get from plain means of the old cells", "Weight each by its own cluster's size.")
    mean = f"the plain mean of {spot.cell_text(x)} and {spot.cell_text(y)}"
    return Words(f"half {mean}" if spot.scale.branch != 1 else mean, f"{_sizes(spot)}, so weight them {a} to {b}.")


def _swapped_words(spot: Spot) -> Words:
    fix = f"{_sizes(spot)}: each" if spot.operands_seen else "Each"
    return Words("what you get with the two sizes swapped", f"{fix} size goes with its own cluster's cell.")


def _unsquared_words(spot: Spot) -> Words:
    linkage = spot.problem.linkage
    what = f"what {linkage.title}'s coefficients give on unsquared distances"
    return Words(
        f"{what}, as in R's ward.D" if linkage.counts_sse else what, "Square the cells first, and take the root last."
    )


def _z(spot: Spot) -> str:
    return spot.worker.name(spot.parts[0][2])


_ON_A_MATRIX, _AVERAGING = Drill(form="matrix"), Drill(linkage="average", form="matrix")
_WARD, _CENTROID = Drill(linkage="ward", form="line"), Drill(linkage="centroid")

_ON_SEQUENCES = Drill("first-sheet", "average", "sequences")
_BRANCHES = Drill("branch-lengths")
MISTAKES = {
    "ignored-sizes": wrong_rule(
        "Ignored the cluster sizes",
        "Each old cell counts once for every member behind it.",
        _sizes_ignored,
        _ignored_words,
        OFTEN,
        _AVERAGING,
        seeded=True,
    ),
    "swapped-sizes": wrong_rule(
        "Swapped the two sizes",
        "A cluster's size goes with that cluster's own cell.",
        _sizes_swapped,
        _swapped_words,
        SOMETIMES,
        _AVERAGING,
        seeded=True,
    ),
    "unsquared-update": wrong_rule(
        "Updated without squaring",
        "Ward, centroid and median update squares; take the root last.",
        lambda linkage: Rule(linkage.update) if linkage.squares else None,
        _unsquared_words,
        OFTEN,
        _WARD,
        seeded=True,
    ),
    "dropped-beta": wrong_rule(
        "Left out the β term",
        "Take off a share of the merged pair's own cell.",
        partial(_z_times, 0),
        lambda spot: Words("the update without its β term", f"Take off a share of {_z(spot)}."),
        SOMETIMES,
        _CENTROID,
        seeded=True,
    ),
    "flipped-beta": wrong_rule(
        "Added the β term",
        "The merged pair's own cell is taken off, not added.",
        partial(_z_times, -1),
        lambda spot: Words("the update with its β term added", f"The share of {_z(spot)} is taken off."),
        SOMETIMES,
        _CENTROID,
        seeded=True,
    ),
    "wrong-divisor": Mistake(
        "Divided by the wrong count",
        "Divide by the number of cross pairs: one size times the other.",
        slips.wrong_divisors,
        SOMETIMES,
        _AVERAGING,
        rule=_over_points,
    ),
    "one-member": Mistake(
        "Measured from one member only",
        "A cluster's distance depends on all of its members.",
        slips.one_member,
        SOMETIMES,
        _ON_A_MATRIX,
    ),
    "wrong-cell": Mistake(
        "Read a wrong cell",
        "Follow the two old rows along to the same column.",
        slips.wrong_cells,
        SELDOM,
        _ON_A_MATRIX,
    ),
    "branch-length": Mistake(
        "Gave a branch's length",
        "A height is measured from zero, not from the merge below.",
        slips.branch_lengths,
        OFTEN,
        _ON_A_MATRIX,
    ),
    "changed-scale": Mistake(
        "Used another height scale", "Keep to one scale for a whole piece of work.", slips.other_scales, OFTEN, _WARD
    ),
    "forgot-root": Mistake(
        "Forgot the square root", "Euclidean distance ends with a root.", arithmetic_slips.forgotten_root, OFTEN
    ),
    "wrong-metric": Mistake(
        "Used another metric", "Check which metric is asked for before measuring.", arithmetic_slips.other_metrics
    ),
    "dropped-minus": Mistake(
        "Dropped a minus sign", "Taking away a negative number adds.", arithmetic_slips.dropped_minus
    ),
    "missing-square": Mistake(
        "Left out a square", "Square every gap before you add.", arithmetic_slips.missing_square, SELDOM
    ),
    "no-size-factor": Mistake(
        "Left out Ward's size factor",
        "ΔSSE is a·b/(a + b) times the squared gap between the means.",
        arithmetic_slips.no_size_factor,
        SOMETIMES,
        Drill("sse"),
    ),
    "midpoint-centroid": Mistake(
        "Took the mean of two centroids",
        "A centroid is the mean of all the members.",
        arithmetic_slips.midpoint_centroid,
        SOMETIMES,
        _CENTROID,
    ),
    "shifted-point": Mistake(
        "Shifted the decimal point", "Estimate the size of an answer first.", arithmetic_slips.shifted_point, RARELY
    ),
    "swapped-digits": Mistake(
        "Swapped two digits", "Read each number back as you copy it.", arithmetic_slips.swapped_digits, RARELY
    ),
    "largest-pair": Mistake(
        "Merged the largest cell",
        "Every linkage merges the closest pair.",
        how_often=OFTEN,
        drill=Drill(linkage="complete", form="matrix"),
        picks=pair_slips.largest_pair,
    ),
    "grew-newest": Mistake(
        "Grew the newest cluster",
        "Search the whole sheet, not only the new row.",
        drill=_ON_A_MATRIX,
        picks=pair_slips.newest_row,
    ),
    "similarity-reversed": Mistake(
        "Treated similarities as distances",
        slips.LARGER_IS_CLOSER,
        slips.reversed_similarities,
        OFTEN,
        Drill(linkage="average", form="similarities"),
        pair_slips.least_similar_pair,
    ),
    "counted-merges": Mistake(
        "Counted merges, not clusters", "Clusters are points less the merges kept.", drill=Drill("count")
    ),
    "skipped-singletons": Mistake("Left out lone points", "A lone point is a cluster too.", drill=Drill("count")),
    "first-row": Mistake(
        "Read Z's first row as the root",
        "The root is the last merge, so it is Z's last row.",
        drill=Drill("root-height"),
    ),
    "other-index": Mistake(
        "Mixed up Rand and Jaccard",
        "Rand counts the pairs apart in both; Jaccard leaves them out.",
        drill=Drill("rand"),
    ),
    "counted-itself": Mistake(
        "Counted the object itself", "Average over the others: divide by m − 1.", drill=Drill("divisive", form="matrix")
    ),
    "other-measure": Mistake(
        "Measured the sequences another way",
        "Check whether a share, a count or Jukes-Cantor is asked for.",
        site_slips.other_measures,
        OFTEN,
        _ON_SEQUENCES,
    ),
    "counted-matches": Mistake(
        "Counted the sites that match",
        "A distance counts those that differ.",
        site_slips.counted_matches,
        drill=_ON_SEQUENCES,
    ),
    "counted-gaps": Mistake(
        "Counted the gaps", "Leave out a site where either has a gap.", site_slips.counted_gaps, drill=_ON_SEQUENCES
    ),
    "not-halved": Mistake("Did not halve", "In a UPGMA tree, a node sits at half its distance.", drill=_BRANCHES),
    "node-height": Mistake("Gave a height for a branch", "A branch is the difference of two heights.", drill=_BRANCHES),
    "three-point": Mistake(
        "Misread the three-point rule",
        "Of three cells, only the two largest must be equal.",
        drill=Drill("ultrametric"),
    ),
    "leaf-order": Mistake(
        "Went by the order of the tips", "Compare the members under each node.", drill=Drill("same-trees")
    ),
}


def all_mistakes() -> dict[str, Mistake]:
    """Every mistake by name: using each linkage in place of another, then the rest."""
    return {f"used-{name}": _used(linkage) for name, linkage in LINKAGES.items()} | MISTAKES


def seeded_rules(linkage: Linkage, others: Sequence[Linkage]) -> dict[str, Rule]:
    """The wrong updates that generated problems are built round: some other linkages', and the classic slips."""
    mistakes = {f"used-{other.name}": _used(other) for other in others} | MISTAKES
    return {name: rule for name, mistake in mistakes.items() if mistake.seeded and (rule := mistake.rule(linkage))}
