"""What an answer is worth, and the words that say so."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tutor.explain.numbers import Numbers
from tutor.marking.typed_numbers import Typed
from tutor.text import counted


class Verdict(NamedTuple):
    kind: Literal["right", "carried", "convention", "wrong", "again"]
    """`again` is no verdict yet: the answer was unreadable or too coarse, and asking again costs nothing."""
    words: str = ""
    mistakes: tuple[str, ...] = ()
    expected: float | None = None

    @property
    def credited(self) -> bool:
        return self.kind in ("right", "carried", "convention")


class Slip(NamedTuple):
    """A wrong number that a mistake predicts."""

    mistake: str
    value: float
    what: str
    """Completes '16 is …'."""
    fix: str


UNREADABLE = Verdict("again", "That is not a number I can read. Try 5.5, 11/2, sqrt(8) or max(8, 6).")


def diagnosis(shown: str, slips: Sequence[Slip], expected: float | None = None, *, sure: bool = True) -> Verdict:
    by_mistake = list({slip.mistake: slip for slip in slips}.values())
    whats = (", or " if len(by_mistake) > 2 else " or ").join(slip.what for slip in by_mistake[:3])
    sentences = (sentence for slip in by_mistake[:2] for sentence in re.split(r"(?<=\.) ", slip.fix))
    fixes = " ".join(dict.fromkeys(sentences))
    words = f"{shown} {'is' if sure else 'may be'} {'either ' if len(by_mistake) > 1 else ''}{whats}. {fixes}"
    return Verdict("wrong", words, tuple(slip.mistake for slip in by_mistake if slip.mistake), expected)


def as_typed(typed: Typed, numbers: Numbers) -> str:
    return Numbers(min(9, max(numbers.decimals, typed.places or 0))).text(typed.value)


def too_coarse(typed: Typed, low: float, high: float, numbers: Numbers) -> bool:
    """A whole number must be rightly rounded: cutting off every decimal is more likely a slip than a habit."""
    places = typed.places
    if not typed.value or places is None or places >= numbers.places(high):
        return False
    return typed.fits(low, high, places) if places > 0 else typed.is_rounding_of(low, high)


def more_decimals(numbers: Numbers, value: float) -> Verdict:
    places = numbers.places(value)
    return Verdict(
        "again", f"Nearly: give {counted(places, 'decimal') if places == numbers.decimals else 'more digits'}."
    )
