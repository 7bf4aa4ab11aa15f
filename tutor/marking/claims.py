"""An answer whose method is unknown, and the search for the merges by which a rule could have given it.

The search is generous, to throw out most methods at their first merges. The marker then has the last word.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations
from math import floor, log10
from typing import NamedTuple

import numpy as np

from tutor.clustering.arrays import TIE, Floats, Pair, ties
from tutor.clustering.heights import HeightScale
from tutor.clustering.linkages import Rule
from tutor.explain.problem import Problem
from tutor.marking.paper import Route
from tutor.marking.reading_work import read_work
from tutor.marking.scales import TOTAL_SSE
from tutor.marking.tree_texts import bare_heights, tree_merges
from tutor.marking.typed_numbers import readings
from tutor.marking.written_work import WrittenWork
from tutor.refusal import Refusal
from tutor.text import counted, in_prose

_MOST_STATES = 1500


@dataclass(frozen=True, eq=False)
class Claim:
    heights: Sequence[str]
    """As written; empty for a merge that has none."""
    merges: Sequence[frozenset[int]] = ()
    """For each height, its two sides, each as the bits of a number. Empty if only heights are known."""
    cells: dict[str, str] = field(default_factory=dict)
    is_ordered: bool = False

    @cached_property
    def values(self) -> list[float | None]:
        return [readings(text)[-1].value if text else None for text in self.heights]

    @cached_property
    def _digits(self) -> tuple[int, int]:
        typed = [found for text in self.heights for found in readings(text)[-1:] if found.place is not None]
        return max((t.place or 0 for t in typed), default=2), max((t.figures for t in typed), default=9)

    def unit(self, value: float) -> float:
        """Of the last place to which the answer would give such a value."""
        decimals, figures = self._digits
        by_figures = max(2, figures) - 1 - floor(log10(abs(value))) if value else decimals
        return 10.0 ** -min(max(0, decimals), by_figures, 12)

    @cached_property
    def near(self) -> Callable[[float], tuple[float, float]]:
        return cache(self._near)

    def _near(self, value: float) -> tuple[float, float]:
        """As far from a value as rounding on the way could take it, and a little more."""
        unit = self.unit(value)
        drift = max(2 * unit if unit < 1 else unit / 2, min(8 * unit, abs(value) / 10)) + 0.02 * abs(value)
        return value - drift, value + drift

    def is_near(self, written: float, value: float) -> bool:
        low, high = self.near(value)
        return low <= written <= high

    @cached_property
    def places_near(self) -> Callable[[tuple[float, ...]], list[int | None]]:
        """Of rising values, each takes the lowest height left that it is near. Ties ask the same again and again."""
        rising = sorted((value, place) for place, value in enumerate(self.values) if value is not None)

        @cache
        def places(values: tuple[float, ...]) -> list[int | None]:
            left, found = list(rising), list[int | None]()
            for low, high in map(self.near, values):
                at = bisect_left(left, (low, 0))
                found.append(left.pop(at)[1] if at < len(left) and left[at][0] <= high else None)
            return found

        return places


def claim_of(work: WrittenWork, *, is_ordered: bool) -> Claim:
    merges = [line for line in work.lines if line.choice]
    return Claim(
        [work.paper.get(line.number, "") for line in merges],
        [frozenset(map(work.route.members, line.pair)) for line in merges],
        {line.number: work.paper[line.number] for line in work.lines if line.number and not line.choice},
        is_ordered,
    )


def is_heights_alone(problem: Problem, content: str | Sequence[Sequence[str]]) -> bool:
    """Where points are called 1, 2, 3, a few bare numbers may be a merge."""
    if not isinstance(content, str) or tree_merges(problem, content) or not bare_heights(content):
        return False
    try:
        read_work(problem, content)
    except Refusal:
        return True
    return False


def read_claim(problem: Problem, content: str | Sequence[Sequence[str]]) -> Claim:
    text = content if isinstance(content, str) else "\n".join(" ".join(row) for row in content)
    heights = None if tree_merges(problem, text) else bare_heights(text)
    if heights and len(heights) < problem.n:
        return Claim(heights)
    try:
        return claim_of(read_work(problem, content), is_ordered=False)
    except Refusal:
        if heights:
            raise Refusal(
                f"That is {len(heights)} heights, but {problem.n} points make {counted(problem.n - 1, 'merge')}. "
                f"If they are merges, name the points: {in_prose(problem.labels, most=8)}."
            ) from None
        raise


class Trail(NamedTuple):
    merges: list[Pair]
    heights: list[int]
    """For each merge, which of the claim's heights goes with it."""


class _State(NamedTuple):
    cells: Floats
    clusters: list[int]
    members: list[int]
    sizes: Floats
    written: list[float]
    """Each cluster's own height."""
    merges: list[Pair]
    values: list[float]
    matched: list[int | None]
    formed: frozenset[int] = frozenset()
    """Every cluster so far, which is all that the later merges depend on."""


class Search:
    """Depth first through every side of every tie, near ones included."""

    def __init__(
        self,
        claim: Claim,
        first: Floats,
        rule: Rule,
        scale: HeightScale,
        *,
        misses: int = 0,
        branches: bool = False,
        rises: bool = False,
    ) -> None:
        """`misses` heights may be far out. With `branches`, each is measured from the merge below.

        With `rises`, no merge is lower than the smallest cell before it.
        """
        self._rises = rises and not (branches or misses or scale.reversed or scale is TOTAL_SSE)
        self._claim, self._first, self._rule, self._scale = claim, first, rule, scale
        self._misses, self._branches = misses, branches
        self._place = {merge: place for place, merge in enumerate(claim.merges)}

    def trails(self) -> Iterator[Trail]:
        n = len(self._first)
        cells = self._first ** (2 if self._rule.squares else 1) + np.diag(np.full(n, np.inf))
        start = _State(cells, list(range(n)), [1 << point for point in range(n)], np.ones(n), [0.0] * n, [], [], [])
        stack, seen, ends = [iter([start])], set[object](), []
        while stack and len(seen) < _MOST_STATES:
            if (state := next(stack[-1], None)) is None:
                stack.pop()
            elif len(state.merges) == len(self._claim.heights):
                if (heights := tuple(sorted(state.values))) not in seen:
                    seen.add(heights)
                    ends.append(state)
                    yield Trail(state.merges, self._assigned(state))
            elif state.formed not in seen:
                seen.add(state.formed)
                stack.append(self._next_states(state))
        for end in () if self._claim.merges else ends:
            yield from self._with_equals_swapped(end)

    def _with_equals_swapped(self, state: _State) -> Iterator[Trail]:
        """Rounding on the way can move one of two equal heights and not the other, and a list does not say which."""
        written, usual = self._claim.values, self._assigned(state)
        for one, other in combinations(range(len(usual)), 2):
            if written[usual[one]] != written[usual[other]] and ties(state.values[one], state.values[other]):
                places = list(usual)
                places[one], places[other] = places[other], places[one]
                yield Trail(state.merges, places)

    def _assigned(self, state: _State) -> list[int]:
        """A height that fitted no merge goes with the merge that had none."""
        spare = iter(sorted(set(range(len(self._claim.heights))) - set(state.matched)))
        return [next(spare) if place is None else place for place in state.matched]

    def _closest(self, state: _State) -> list[Pair]:
        """The slots of the pairs that tie, or that rounding could make tie; the very closest first."""
        power, scale = 2 if self._rule.squares else 1, self._scale
        least = float(state.cells.min()) ** (1 / power)
        cell = scale.cell(least)
        blurred = scale.distance(cell + self._claim.unit(cell) * (-2 if scale.reversed else 2))
        limit = (
            max(blurred, min(least + 0.01, least * 1.1)) if self._claim.unit(cell) < 1 else min(blurred, least * 1.1)
        )
        rows, columns = np.nonzero(np.triu(state.cells <= limit**power * (1 + TIE), 1))
        order = np.round(state.cells[rows, columns] / (least**power or 1), 9).argsort(kind="stable")
        return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))

    def _has_passed_a_height(self, state: _State) -> bool:
        """One that no merge so far fits, and that every merge to come is above."""
        lowest = self._claim.near(self._scale.height(float(state.cells.min()) ** (0.5 if self._rule.squares else 1)))[0]
        return sum(value is not None and value < 0.9 * lowest for value in self._claim.values) > len(state.merges)

    def _next_states(self, state: _State) -> Iterator[_State]:
        if self._rises and self._has_passed_a_height(state):
            return
        for one, other in self._closest(state):
            distance = float(state.cells[one, other]) ** (0.5 if self._rule.squares else 1)
            height = self._scale.height(distance)
            value = height
            if self._branches:
                value = abs(height - max(state.written[one], state.written[other]))
            elif self._scale is TOTAL_SSE:
                value += state.values[-1] if state.values else 0
            values = [*state.values, value]
            matched = self._matched(state, frozenset((state.members[one], state.members[other])), values)
            if matched and matched.count(None) <= self._misses:
                yield self._merged(state, one, other, height)._replace(values=values, matched=matched)

    def _matched(self, state: _State, merge: frozenset[int], values: list[float]) -> list[int | None]:
        """Which of the claim's heights each value is near; nothing if the claim does not allow this merge."""
        claim = self._claim
        if not claim.merges:
            return self._ranked(values)
        place = self._place.get(merge)
        if place is None or (claim.is_ordered and place != len(state.merges)):
            return []
        written = claim.values[place]
        return [*state.matched, place if written is None or claim.is_near(written, values[-1]) else None]

    def _ranked(self, values: list[float]) -> list[int | None]:
        steps = sorted(range(len(values)), key=values.__getitem__)
        places = dict(zip(steps, self._claim.places_near(tuple(sorted(values))), strict=True))
        return [places[step] for step in range(len(values))]

    def _merged(self, state: _State, one: int, other: int, height: float) -> _State:
        cells, sizes = state.cells.copy(), state.sizes.copy()
        x, y = (np.where(np.isinf(cells[slot]), 0, cells[slot]) for slot in (one, other))
        row = np.maximum(0, self._rule.update(x, y, cells[one, other], sizes[one], sizes[other], sizes))
        row[np.isinf(cells[one]) | np.isinf(cells[other])] = np.inf
        cells[one] = cells[:, one] = row
        cells[other] = cells[:, other] = np.inf
        sizes[one] += sizes[other]
        clusters, members, written = state.clusters.copy(), state.members.copy(), state.written.copy()
        pair = clusters[one], clusters[other]
        clusters[one], written[one] = len(cells) + len(state.merges), height
        members[one], members[other] = members[one] | members[other], 0
        return _State(
            cells, clusters, members, sizes, written, [*state.merges, pair], [], [], state.formed | {members[one]}
        )


def paper_along(problem: Problem, claim: Claim, trail: Trail) -> dict[str, str]:
    route = Route(problem.n, trail.merges)
    heights = {
        route.height_id(pair): claim.heights[place] for pair, place in zip(trail.merges, trail.heights, strict=True)
    }
    return route.as_paper(problem.labels) | {question: text for question, text in heights.items() if text} | claim.cells
