"""Judging a number against a ledger: right, carried, convention, a catalogued mistake, and only then too coarse."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from math import isclose
from typing import NamedTuple

from tutor.clustering.arrays import Pair
from tutor.clustering.heights import HeightScale
from tutor.explain.measuring import measuring_rule
from tutor.explain.numbers import Numbers
from tutor.explain.working import definition_in_words
from tutor.marking.ledger import EntryKind, Ledger, conventions
from tutor.marking.mistakes import all_mistakes
from tutor.marking.rounding import Band, Rounding, ordered
from tutor.marking.slips import MOST_BY_HAND, Diagnostician, Guess
from tutor.marking.typed_numbers import Typed, readings
from tutor.marking.verdicts import UNREADABLE, Slip, Verdict, as_typed, diagnosis, more_decimals, too_coarse
from tutor.text import in_prose

_BY_CHANCE = 0.05
_RECENT = 8  # forms of one mistake that are remembered; older ones are repeats
_DRIFT = 3  # last places by which a mistaken rule's value may wander, when it is rounded at every step


class Marked(NamedTuple):
    verdict: Verdict
    value: float = 0.0
    scales: tuple[HeightScale, ...] = ()
    """Those on which the number is accepted."""
    guesses: tuple[Guess, ...] = ()
    is_true: bool = False
    rough: Numbers | None = None
    """Set when it shows that the learner works to fewer decimals than were asked for."""


class Marker:
    """Marks what is written for one cell, or for the height at which its pair merges."""

    def __init__(self, ledger: Ledger, pair: Pair, place: EntryKind) -> None:
        self.ledger, self.pair, self.place = ledger, pair, place
        self.numbers = ledger.problem.asked
        self.true = ledger.truth.cell(*pair)
        self.scale = ledger.scale(place)
        self.expected = self.written(self.scale, self.true)
        self.shown = conventions(ledger.problem, place)[0]
        # What is on the screen is never wrong, whatever scale the learner has been using.
        self.open = list(dict.fromkeys([*([self.shown] if not ledger.on_paper else []), *ledger.open_scales[place]]))

    def written(self, scale: HeightScale, distance: float) -> float:
        return scale.height(distance) if self.place == "height" else scale.cell(distance)

    def judge(self, text: str) -> Verdict:
        return self.mark(text).verdict

    def mark(self, text: str) -> Marked:
        found = readings(text)
        for stage in (self._accepted, self._diagnosed, self._coarse, self._unexplained):
            for typed in found:
                if marked := stage(typed):
                    return marked._replace(verdict=marked.verdict._replace(expected=self.expected), value=typed.value)
        return Marked(UNREADABLE)

    def enter(self, text: str) -> Verdict:
        """Mark an answer and go on from it."""
        ledger, place = self.ledger, self.place
        verdict, value, scales, guesses, is_true, rough = self.mark(text)
        ledger.rough = ledger.rough or rough
        if is_true:
            ledger.open_scales[place] = list(dict.fromkeys(scale.name for scale in scales))
        scale = scales[0] if scales else self.scale
        for guess in guesses:
            if guess.habit:
                ledger.habits.setdefault(guess.slip.mistake, deque(maxlen=_RECENT)).append(guess.habit)
        if verdict.kind == "wrong" and not verdict.mistakes:
            ledger.unexplained[value] += 1
        distance = scale.distance(value / (scale.branch if place == "height" else 1))
        filler = not is_true and (not value or not distance or ledger.unexplained[value] > 1)
        ledger.write(self.pair, place, distance, right=is_true, filler=filler)
        if place == "height":
            ledger.last_height = value
        return verdict

    @cached_property
    def guesses(self) -> list[Guess]:
        """The wrong numbers that catalogued mistakes give here, as they would be written."""
        ledger, worker = self.ledger, self.ledger.worker()
        written = all(ledger.entries.holds(ordered(cell)) for cell in worker.operands(self.pair)[:2])
        seen = (ledger.sheet_in_view and self.place == "cell") or written
        cell = Diagnostician(worker, ledger.truth, self.scale, self.pair, self.place == "height", seen)
        guesses = [guess for mistake in all_mistakes().values() for guess in mistake.guesses(cell)]
        if self.place == "cell":
            return guesses
        return [g._replace(slip=g.slip._replace(value=g.slip.value * self.scale.branch)) for g in guesses]

    def likely(self) -> list[str]:
        scales = [self.ledger.scales_named(name)[0] for name in conventions(self.ledger.problem, self.place)]
        values = [self.written(scale, self.true) for scale in scales] + [guess.slip.value for guess in self.guesses]
        return [self.numbers.text(value) for value in values]

    def _bands(self, rounding: Rounding) -> list[Band]:
        return rounding.answers(self.pair, is_height=self.place == "height")

    @cached_property
    def _honest(self) -> list[Band]:
        return self._bands(self.ledger.rounding)

    def _on(self, scale: HeightScale, band: Band) -> Band:
        one, other = self.written(scale, band[0]), self.written(scale, band[1])
        return min(one, other), max(one, other)

    def _fitting(self, typed: Typed, bands: list[Band], names: list[str]) -> Iterator[HeightScale]:
        for scale in (scale for name in names for scale in self.ledger.scales_named(name)):
            places = self.numbers.places_beside(
                self.written(scale, self.true), self.ledger.problem.scale.cell(self.true)
            )
            if any(typed.fits(*self._on(scale, band), places) for band in bands):
                yield scale

    def _accepted(self, typed: Typed) -> Marked | None:
        scales = tuple(self._fitting(typed, [(self.true, self.true)], self.open))
        if not scales or scales[0].name != self.shown:
            right, *carried = self._honest
            scales = tuple(self._fitting(typed, [right], self.open))
            if not scales or scales[0].name != self.shown:
                follows = tuple(self._fitting(typed, carried, self.open)) or self._by_habit(typed)
                if follows and typed.value and not (scales and scales[0].name == self.scale.name):
                    return Marked(Verdict("carried", "This follows correctly from your earlier slip."), scales=follows)
        return Marked(self._credit(scales[0], ""), scales=scales, is_true=True) if scales else None

    def _credit(self, scale: HeightScale, note: str) -> Verdict:
        if self.ledger.astray & set(self.pair):
            return Verdict("carried", f"This is right for the clusters that your earlier merge made. {note}".strip())
        if scale.name != self.shown:
            return Verdict(
                "convention", f"This is right as {scale.words}, a scale that many courses use. {note}".strip()
            )
        return Verdict("right", note)

    def _by_habit(self, typed: Typed) -> tuple[HeightScale, ...]:
        """Someone who writes only heights is charged once for a mistake that they make throughout."""
        ledger = self.ledger
        is_unseen = not ledger.sheet_in_view and self.place == "height" and not ledger.entries.holds(ordered(self.pair))
        if is_unseen and sum(ledger.truth.sizes[cluster] for cluster in self.pair) <= MOST_BY_HAND:
            for habit in (habit for habits in ledger.habits.values() for habit in habits):
                value = habit(self.pair) * self.scale.branch
                drift = _DRIFT * 10.0 ** -(ledger.rough or self.numbers).places(value)
                if abs(typed.value - value) <= (drift if self.numbers.round(value) != value else 0):
                    return (self.scale,)
        return ()

    def _diagnosed(self, typed: Typed) -> Marked | None:
        guesses = [guess for guess in self.guesses if self._gives(guess.slip.value, typed)] or self._other_scales(typed)
        if not guesses or self._is_shortened(typed, guesses):
            return None
        if any(guess.slip.mistake == "ignored-sizes" for guess in guesses):
            # On a line, median linkage is the plain mean too, and that is the same mistake under another name.
            guesses = [guess for guess in guesses if guess.slip.mistake != "used-median"]
        verdict = diagnosis(as_typed(typed, self.numbers), [guess.slip for guess in guesses], sure=self._is_telling)
        return Marked(verdict, guesses=tuple(guesses))

    def _gives(self, value: float, typed: Typed) -> bool:
        """Where chance matches are common, a mistake's value that is only cut off, not rounded, is no evidence."""
        if not value or not typed.fits(value, value, self.numbers.places(value)):
            return False
        return self._is_telling or typed.places is None or typed.is_rounding_of(value, value)

    def _is_shortened(self, typed: Typed, guesses: list[Guess]) -> bool:
        """6.8 is the answer 6.82 at one decimal, rather than a mistake's 6.803 at two."""
        is_short = not typed.padded and typed.is_two_figures_of(self.expected, self.expected)
        return is_short and not any(isclose(guess.slip.value, typed.value) for guess in guesses)

    @cached_property
    def _is_telling(self) -> bool:
        """Among small numbers at few decimals, a stray answer often lands on some mistake by chance."""
        possible = 2 * abs(self.expected) * 10.0 ** self.numbers.places(self.expected)
        return len({self.numbers.round(guess.slip.value) for guess in self.guesses}) < _BY_CHANCE * possible

    def _other_scales(self, typed: Typed) -> list[Guess]:
        names = conventions(self.ledger.problem, self.place)
        fix = f"This work is in {self.scale.words}: keep to one scale."
        guesses = [
            Guess(Slip("changed-scale", typed.value, f"right as {scale.words}", fix))
            for scale in self._fitting(typed, [(self.true, self.true)], names)
        ]
        half = self.expected / 2
        if self.place == "height" and "half" not in names and typed.fits(half, half, self.numbers.places(half)):
            slip = Slip(
                "changed-scale", half, "half the height", "If your course halves its heights, use --heights half."
            )
            guesses.append(Guess(slip, lambda pair: self.scale.cell(self.ledger.truth.cell(*pair)) / 2))
        return guesses

    def _coarse(self, typed: Typed) -> Marked | None:
        ledger, numbers = self.ledger, self.numbers
        bands = self._bands(ledger.rounding_at(ledger.rough)) if ledger.rough else self._honest
        for scale in (scale for name in self.open for scale in ledger.scales_named(name)):
            for index, (low, high) in enumerate(self._on(scale, band) for band in bands):
                if not ledger.on_paper:
                    if scale.name == self.scale.name and too_coarse(typed, low, high, numbers):
                        return Marked(more_decimals(numbers, high))
                elif typed.is_two_figures_of(low, high):
                    if index:
                        return Marked(Verdict("carried", "This follows from your earlier slip."), scales=(scale,))
                    note = f"It is rounded; more exactly, {numbers.text(self.written(scale, self.true))}."
                    rough = Numbers(typed.places) if typed.places and typed.places > 0 else None
                    return Marked(self._credit(scale, note), scales=(scale,), is_true=True, rough=rough)
        if any(self._fitting(typed, list(ledger.rounding.with_rounded_coefficients(self.pair)), [self.scale.name])):
            note = "The coefficients were rounded too early: keep them as fractions."
            verdict = self._credit(self.scale, note) if ledger.on_paper else Verdict("again", f"Nearly. {note}")
            return Marked(verdict, scales=(self.scale,), is_true=True)
        return None

    def _unexplained(self, typed: Typed) -> Marked:
        worker, shown = self.ledger.worker(), as_typed(typed, self.numbers)
        if too_coarse(typed, self.expected, self.expected, self.numbers):
            return Marked(Verdict("wrong", f"{shown} has too few digits, or is cut off where it should be rounded."))
        cells = [worker.name(cell) for cell in worker.operands(self.pair)]
        if self.place == "height" and (self.ledger.sheet_in_view or self.ledger.entries.holds(ordered(self.pair))):
            advice = f"The height comes from the cell {worker.name(self.pair)}."
        elif cells and self.place == "cell" and not (self.ledger.sheet_in_view or self.ledger.on_paper):
            advice = definition_in_words(self.ledger.problem)
        else:
            advice = f"Work from {in_prose(cells)}." if cells else measuring_rule(self.ledger.problem)
        return Marked(Verdict("wrong", f"No common mistake gives {shown}. {advice}"))
