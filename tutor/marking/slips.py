"""Mistakes of method: the numbers that each gives, with their words."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from tutor.clustering.arrays import Pair
from tutor.clustering.linkages import Rule
from tutor.marking.reach import hull, updated
from tutor.marking.scales import SCALES, TOTAL_SSE, conventions
from tutor.marking.spot import Guess, Spot, Words

_MOST_CROSS_PAIRS = 16
LARGER_IS_CLOSER = "With similarities, larger means closer."


def wrong_divisors(spot: Spot) -> Iterator[Guess]:
    linkage, scale = spot.problem.linkage, spot.scale
    if spot.is_first or linkage.measures != "mean" or linkage.halves or scale.power != 1:
        return
    one, other = (spot.reach.history.tree.sizes[cluster] for cluster in spot.pair)
    fix = f"There are {one}·{other} cross pairs, so divide by that."
    mean = spot.written(spot.reach.computed(spot.pair)[0])
    for words, divisor in {"over the number of points": one + other, "over 2": 2, "not yet divided": 1}.items():
        band = hull(end * one * other / divisor for end in mean)
        yield Guess(band, partial(Words, f"the sum of the cross pairs, {words}", fix), None, not spot.is_seen)


def one_member(spot: Spot) -> Iterator[Guess]:
    """The nearest and the farthest members are left out: those are single's and complete's values."""
    reach, tree = spot.reach, spot.reach.history.tree
    if spot.is_first or tree.sizes[spot.pair[0]] * tree.sizes[spot.pair[1]] > _MOST_CROSS_PAIRS:
        return
    cross = {cell: reach.history.cell(*cell) for cell in product(*(tree.members(side).tolist() for side in spot.pair))}
    fix = f"Every member counts: {spot.problem.linkage.title} linkage is {spot.problem.linkage.definition}."
    for (one, other), distance in cross.items():
        if min(cross.values()) < distance < max(cross.values()):
            what = f"the distance from {reach.names.name(one)} to {reach.names.name(other)}"
            yield Guess(spot.written(reach.held((one, other))[-1]), partial(Words, what, fix))


def wrong_cells(spot: Spot) -> Iterator[Guess]:
    """The right rule, with one operand read from the next column or from the merged pair's own cell."""
    reach = spot.reach
    if spot.is_first or not (spot.operands_seen or reach.by_hand):
        return
    (x, y, z), sizes = spot.parts
    columns = [c for c in reach.history.tree.clusters_after(max(spot.pair) - spot.problem.n).tolist() if c not in z]
    at = columns.index(x[1])

    def words(read: Pair, meant: Pair) -> Words:
        name = spot.worker.name
        return Words(f"what reading {name(read)} for {name(meant)} gives", f"Use {name(x)} and {name(y)}.")

    for meant in (x, y):
        for read in [*((meant[0], column) for column in columns[max(0, at - 1) : at + 2] if column != x[1]), z]:
            one, other, apart = (reach.held(read if cell == meant else cell)[-1] for cell in (x, y, z))
            band = updated(spot.problem.linkage.rule, one, other, apart, sizes)
            yield Guess(spot.written(band), partial(words, read, meant))


def branch_lengths(spot: Spot) -> Iterator[Guess]:
    reach = spot.reach
    if not spot.is_height or spot.is_first:
        return
    words = partial(Words, "the length of the branch above an earlier merge", "A height is measured from zero.")
    top = spot.written(reach.rounded(reach.computed(spot.pair)[0]))
    for side in (cluster for cluster in spot.pair if cluster >= spot.problem.n):
        below = spot.written(reach.rounded(reach.held(reach.history.tree.children(side))[0]))
        yield Guess(hull(abs(one - other) for one, other in product(top, below)), words, None, not spot.is_seen)


def other_scales(spot: Spot) -> Iterator[Guess]:
    problem, scale, band = spot.problem, spot.scale, spot.reach.computed(spot.pair)[-1]
    names = conventions(problem, is_height=spot.is_height)
    fix = f"The rest of this work is in {scale.words}: keep to one scale."
    if spot.reach.conditions.fixed_scale:
        fix = f"This question asks for {scale.words}."
    for other in (SCALES[name] for name in names if name not in (scale.name, TOTAL_SSE.name)):
        yield Guess(hull(map(other.height, band)), partial(Words, f"right as {other.words}", fix))
    if spot.is_height and "half" not in names:
        words = partial(Words, "half the height", f"Under {problem.linkage.title} linkage, give the whole cell.")
        yield Guess(hull(end / 2 for end in spot.written(spot.reach.rounded(band))), words, None, not spot.is_seen)


def mirrored(rule: Rule) -> Rule:
    """The rule as it acts on distances when it is applied to similarities."""
    return Rule(lambda x, y, z, a, b, k: 1 - rule.update(1 - x, 1 - y, 1 - z, a, b, k))


def reversed_similarities(spot: Spot) -> Iterator[Guess]:
    if spot.scale.reversed and not spot.problem.linkage.squares:
        words = partial(Words, "what you get by treating the similarities as distances", LARGER_IS_CLOSER)
        yield from spot.by_rule("similarity-reversed", mirrored(spot.problem.linkage.rule), words)
