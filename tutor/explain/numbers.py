"""How numbers are rounded and written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import copysign, floor, log10

_HUGE = 1e9
_NOISE = 1e-12


def _in_last_places(value: float, places: int) -> float:
    """Lifted a little, since a float holds 0.185 as 0.18499…, but never by enough to change a long number."""
    size: float = abs(value) * 10.0**places
    return size + min(size * _NOISE, 1e-6 + size * 4e-16)


def round_above(value: float) -> float:
    """A round number a little above, for an axis that must not end at an answer."""
    least = 1.05 * value or 1.0
    unit = 10.0 ** floor(log10(least))
    return next(unit * multiple for multiple in (1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12) if unit * multiple >= least)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20, … or their tenths that is no smaller."""
    unit = 10.0 ** floor(log10(least))
    return next(unit * multiple for multiple in (1, 2, 5, 10) if unit * multiple >= least * (1 - 1e-9))


def rounded(value: float, places: int) -> float:
    """Halves round away from zero, as they do by hand."""
    return copysign(floor(_in_last_places(value, places) + 0.5) / 10.0**places, value)


def number_in_latex(text: str) -> str:
    digits, _, power = text.replace("−", "-").partition("e")
    return f"{digits} \\times 10^{{{power}}}" if power else digits


def truncated(value: float, places: int) -> float:
    return copysign(floor(_in_last_places(value, places)) / 10.0**places, value)


@dataclass(frozen=True)
class Numbers:
    decimals: int = 2
    extra: int = 0
    """Digits beyond the usual, for an operand whose sum would not come out without them."""

    def _is_ordinary(self, value: float) -> bool:
        return value == 0 or 10.0**-self.decimals / 2 <= abs(value) * (1 + _NOISE) < _HUGE

    def places(self, value: float) -> int:
        """The decimals in use, or significant figures for a value that they would show as zero or at great length."""
        if self._is_ordinary(value):
            return self.decimals + self.extra
        return min(300, max(2, self.decimals) + self.extra - floor(log10(abs(value))))

    def round(self, value: float) -> float:
        return rounded(value, self.places(value))

    def is_exact(self, value: float) -> bool:
        return abs(self.round(value) - value) <= 1e-11 * abs(value)

    @lru_cache(maxsize=4096)  # noqa: B019 (a repaint writes hundreds, and a Numbers is two small ints)
    def text(self, value: float) -> str:
        """An exact value drops its trailing zeros, so 5.00 is always something rounded."""
        places = self.places(value)
        near = abs(rounded(value, places))
        if self._is_ordinary(value) and near < _HUGE:
            text = f"{near:.{places}f}"
            if places and self.is_exact(value):
                text = text.rstrip("0").rstrip(".")
        else:
            figures = max(2, self.decimals) + self.extra + 1
            text = f"{near:.{figures}g}".replace("e+", "e").replace("e-0", "e-").replace("e0", "e")
        return "−" + text if value < 0 else text

    def operand(self, value: float) -> str:
        return f"({self.text(value)})" if value < 0 else self.text(value)

    def point(self, coordinates: Sequence[float], most: int = 4) -> str:
        texts = [self.text(coordinate) for coordinate in coordinates[:most]] + (
            ["…"] if len(coordinates) > most else []
        )
        return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def enough_decimals(least: Numbers, rivals: Iterable[tuple[float, float]]) -> Numbers:
    """As many more decimals as it takes to tell each of the rival values from its partner."""
    numbers = least
    for one, other in rivals:
        while numbers.round(one) == numbers.round(other) and numbers.decimals < 9:
            numbers = Numbers(numbers.decimals + 1)
    return numbers
