"""How a person rounds, as their paper shows it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import floor, log10
from typing import NamedTuple

from tutor.explain.numbers import Numbers, rounded, truncated
from tutor.marking.typed_numbers import Fit, Typed
from tutor.text import counted


class Habit(NamedTuple):
    digits: int
    in_figures: bool = False

    def place(self, value: float) -> int:
        return min(300, self.digits - 1 - floor(log10(abs(value)))) if self.in_figures and value else self.digits

    def __str__(self) -> str:
        if self.in_figures:
            return counted(self.digits, "significant figure")
        return counted(self.digits, "decimal") if self.digits > 0 else "whole numbers"


_TWO_FIGURES = Habit(2, in_figures=True)
_LEAST_FOR_A_HABIT = 3
"""So many single figures, all rightly rounded, show a habit and not luck."""


@dataclass(frozen=True)
class Precision:
    asked: Numbers
    usual: Habit | None = None
    """What most of its rounded numbers keep to; None if nothing on it is rounded."""
    possible: frozenset[Habit] = frozenset()
    """Every way in which the numbers that it does not show may have been rounded."""
    rough_place: int | None = None
    """The decimals that the whole paper keeps to, even where a small number then has a single figure."""

    def fit(self, typed: Typed, low: float, high: float) -> Fit:
        fit = typed.fit(low, high, self.asked.places(high))
        return Fit.COARSE if fit is Fit.ROUGH and self._is_kept_to(typed.place) else fit

    def _is_kept_to(self, place: int | None) -> bool:
        return place is not None and self.rough_place is not None and max(0, place) >= self.rough_place

    def place(self, value: float) -> int:
        return self.usual.place(value) if self.usual else self.asked.places(value)

    def places(self, value: float) -> set[int]:
        """Those to which this person may have rounded a value."""
        asked, least = self.asked.places(value), _TWO_FIGURES.place(value)
        places = {habit.place(value) for habit in self.possible}
        return {asked, *(place if self._is_kept_to(place) else max(place, min(least, asked)) for place in places)}

    def roundings(self, value: float, places: Iterable[int]) -> Iterator[float]:
        for place in places:
            yield from (rounded(value, place), rounded(value, place + 1), rounded(value, place + 2))
            # A half goes down only to an even digit, or where a calculator holds it as a little less.
            down = rounded(value * (1 - 1e-10), place)
            if round(down * 10.0**place) % 2 == 0 or round(value, place) == down:
                yield down
            if place >= min(self.asked.decimals, self.asked.places(value)):
                yield truncated(value, place)


def precision_of(numbers: Iterable[tuple[Typed, float]], asked: Numbers) -> Precision:
    """From each written number that was not simply copied, with its true value."""
    written = [(typed, true) for typed, true in numbers if typed.place is not None]
    inexact = [(typed, true) for typed, true in written if abs(typed.value - true) > 1e-11 * abs(true)]
    if not inexact:
        return Precision(asked)
    most_decimals = Habit(max(0, *(typed.place or 0 for typed, _ in written)))
    most_figures = Habit(max(2, *(typed.figures for typed, _ in written)), in_figures=True)
    shown = [digits for typed, true in inexact if (digits := _digits_shown(typed, true, asked))]
    rough = [typed for typed, true in inexact if typed.fit(true, true, asked.places(true)) is Fit.ROUGH]
    if not shown and len(rough) >= _LEAST_FOR_A_HABIT and 3 * len(rough) > 2 * len(inexact):
        return Precision(asked, most_decimals, frozenset({most_decimals}), most_decimals.digits)
    if not shown:
        return Precision(asked, None, frozenset({most_decimals, most_figures}))
    # Somebody who works in decimals shows many counts of figures, and the other way round.
    decimals = [Habit(max(0, place)) for place, _ in shown]
    figures = [Habit(max(2, count), in_figures=True) for _, count in shown]
    if min(place for place, _ in shown) < 0:
        decimals = figures
    steadiest = [
        habits for habits in (decimals, figures) if len(set(habits)) == min(len(set(decimals)), len(set(figures)))
    ]
    usual = max(sorted(steadiest[0], reverse=True), key=steadiest[0].count)
    is_uniform = most_decimals in decimals or most_decimals.digits >= asked.decimals
    possible = frozenset({most_decimals, most_figures, *map(min, steadiest)})
    return Precision(asked, usual, possible, most_decimals.digits if is_uniform else None)


def _digits_shown(typed: Typed, true: float, asked: Numbers) -> tuple[int, int] | None:
    """The decimals and the figures to which a right number was rounded: 6.8 for 6.803 has only dropped its zero."""
    if typed.place is None or not typed.value or typed.fit(true, true, asked.places(true)) < Fit.COARSE:
        return None
    error, more = abs(typed.value - true), 0
    while typed.place + more < asked.places(true) and error < 0.1 * 10.0 ** -(typed.place + more):
        more += 1
    return typed.place + more, typed.figures + more
