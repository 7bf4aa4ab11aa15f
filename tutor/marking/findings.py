"""Reading every line of a paper on one choice of scales: what is right, what follows from a slip, and what is left."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import product
from typing import Literal

from tutor.clustering.arrays import TIE, Pair, ties
from tutor.clustering.heights import HeightScale
from tutor.clustering.history import History, agglomerate
from tutor.explain.problem import Problem
from tutor.marking.mistakes import Mistake, all_mistakes
from tutor.marking.paper import Written
from tutor.marking.precision import precision_of
from tutor.marking.reach import Band, Conditions, Reach
from tutor.marking.scales import SCALES, TOTAL_SSE, Scales, Totals, worked_on
from tutor.marking.spot import Guess, Spot, Words
from tutor.marking.typed_numbers import Fit, Typed, readings


@dataclass(eq=False)
class Finding:
    line: Written
    spot: Spot
    standing: Literal["right", "carried", "wrong", "blank"]
    typed: Typed | None = None
    fit: Fit = Fit.NONE
    is_astray: bool = False
    """Whether it concerns a cluster that exists only because of a wrong merge."""
    matches: dict[str, Guess] = field(default_factory=dict)
    """The mistakes that give this very answer."""
    guesses: list[tuple[Mistake, Guess]] = field(default_factory=list)
    """All that any mistake could have given here."""


def guesses_at(spot: Spot) -> list[tuple[str, Mistake, Guess]]:
    mistakes = spot.reach.remembered("mistakes", all_mistakes)
    return [(name, mistake, guess) for name, mistake in mistakes.items() for guess in mistake.numbers(spot)]


class Findings:
    def __init__(
        self,
        problem: Problem,
        merges: Sequence[Pair],
        lines: Sequence[Written],
        conditions: Conditions,
        scales: Scales,
    ) -> None:
        self.problem, self.scales, self._merges, self._lines = problem, scales, merges, lines
        self._history = history = problem.along(merges)
        self._totals = Totals(history)
        precision = precision_of(filter(None, map(self._sample, lines)), problem.asked)
        self.reach = Reach(problem, history, conditions, precision, map(worked_on, scales), lambda: self.own)
        self._astray: set[int] = set()
        self._total: Finding | None = None
        self.all = [self._choice(line) if line.kind == "pair" else self._number(line) for line in lines]

    def _scales(self, line: Written) -> list[HeightScale]:
        named = [SCALES[name] for name in (line.said, f"{line.said}%") if name in SCALES]
        return [*self._totals.scales(self.scales.of(line, self.problem.n), line), *named]

    def _nearest(self, line: Written) -> tuple[Typed, HeightScale]:
        """Of the ways to read a line, the one that comes nearest to the truth."""
        true = self._history.cell(*line.pair)
        ways = [(typed, scale) for typed in line.readings for scale in self._scales(line)]
        return min(ways, key=lambda way: abs(way[0].value - way[1].height(true)))

    def _sample(self, line: Written) -> tuple[Typed, float] | None:
        """What a line shows of how its cell was rounded. An exact number on the first sheet shows nothing."""
        if not line.readings:
            return None
        typed, scale = self._nearest(line)
        true = self._history.cell(*line.pair)
        if line.pair[1] < self.problem.n and ties(typed.value, scale.height(true)):
            return None
        if (
            scale.branch != 1 and typed.place and typed.place > 0 and str(typed).endswith("5")
        ):  # halving added that digit
            return readings(f"{typed.value / scale.branch:.{typed.place - 1}f}")[0], scale.cell(true)
        return typed, scale.height(true)

    @cached_property
    def own(self) -> History:
        """The history that goes on from the cells as they are written."""
        cells = [(line.pair, *self._nearest(line)) for line in self._lines if line.kind == "cell" and line.readings]
        written = {pair: scale.distance(typed.value) for pair, typed, scale in cells}
        return (
            agglomerate(self.problem.first, self.problem.linkage.rule, self._merges, written)
            if written
            else self._history
        )

    def _spot(self, line: Written, scale: HeightScale) -> Spot:
        is_seen = self.reach.is_seen(line.pair) or line.kind == "cell"
        return Spot(self.reach, line.pair, line.step, scale, line.kind != "cell", is_seen)

    def _number(self, line: Written) -> Finding:
        if not line.readings:
            return Finding(line, self._spot(line, self._scales(line)[0]), "blank")
        typed, scale = self._nearest(line)
        finding = Finding(line, self._spot(line, scale), "right", typed, is_astray=bool(self._astray & set(line.pair)))
        finding.fit = self.reach.precision.fit(typed, finding.spot.true, finding.spot.true)
        if finding.fit < Fit.COARSE:
            self._look_further(finding, typed)
        scale = finding.spot.scale
        distance = scale.distance(typed.value / scale.branch)
        self.reach.enter(line.pair, distance, right=finding.standing == "right", is_cell=line.kind == "cell")
        if line.kind == "height" and scale.name == TOTAL_SSE.name:
            self._total = finding
        return finding

    def _look_further(self, finding: Finding, typed: Typed) -> None:
        """At a number that is not simply the true one, rounded."""
        precision, spot = self.reach.precision, finding.spot
        starts = [spot]
        if (last := self._total) and last.typed and spot.scale.name == TOTAL_SSE.name:  # from their own last total
            starts.append(replace(spot, scale=replace(spot.scale, offset=last.typed.value)))
        for is_carried, at in product((False, True), starts):
            for band in self.reach.answers(spot.pair, spot.scale)[is_carried]:
                finding.fit = max(finding.fit, precision.fit(typed, *at.written(band)))
                if finding.fit >= Fit.COARSE:
                    is_carried = is_carried or (at is not spot and last is not None and last.standing != "right")
                    finding.standing, finding.spot = "carried" if is_carried else "right", at
                    return
        finding.standing, finding.spot = "wrong", starts[-1]
        least = Fit.FULL if finding.fit or typed.is_cut_short(spot.true) else Fit.COARSE
        for name, mistake, guess in guesses_at(finding.spot):
            finding.guesses.append((mistake, guess))
            if typed.value and precision.fit(typed, *guess.band) >= least:
                finding.matches.setdefault(name, guess)

    def _choice(self, line: Written) -> Finding:
        finding = Finding(
            line, self._spot(line, self._scales(line)[0]), "right", is_astray=bool(self._astray & set(line.pair))
        )
        best = self._history.smallest[line.step]
        if not ties(self._history.cell(*line.pair), best.distance) and not self._looks_closest(line, [best.pair], 0):
            if self._looks_closest(
                line, finding.spot.rivals if self.reach.by_hand else [self.own.smallest[line.step].pair], -1
            ):
                finding.standing = "carried" if self.reach.has_slips else "right"
            else:
                finding.standing = "wrong"
                self._explain_choice(finding)
        if finding.standing != "right" or finding.is_astray:
            self._astray.add(self.problem.n + line.step)
        return finding

    def _looks_closest(self, line: Written, rivals: Sequence[Pair], band: int) -> bool:
        """By the right numbers (band 0) or by the learner's own (band −1), as they are rounded."""
        reach, shown = self.reach, self.problem.scale

        def seen(pair: Pair) -> Band:
            if not reach.conditions.sheet_in_view or reach.is_written(pair):
                return reach.held(pair)[band]
            cell = shown.cell((self.own if band else self._history).cell(*pair))
            return (shown.distance(self.problem.numbers(line.step).round(cell)),) * 2

        return seen(line.pair)[0] <= min(seen(rival)[1] for rival in rivals) * (1 + TIE)

    def _explain_choice(self, finding: Finding) -> None:
        spot = finding.spot
        for name, mistake in self.reach.remembered("mistakes", all_mistakes).items():
            if words := mistake.picks(spot):
                finding.matches[name] = Guess((0, 0), partial(Words, "", words))
        if spot.is_seen or not self.reach.by_hand:
            return
        # The unseen sheet may have been worked by a mistaken rule, under which this pair is the closest.
        newest = replace(spot, pair=max(spot.rivals, key=max))
        for name, _, guess in guesses_at(spot if not spot.is_first else newest):
            if (way := guess.way) and way.held(spot.pair)[0] <= min(way.held(rival)[1] for rival in spot.rivals):
                finding.matches.setdefault(name, guess)
