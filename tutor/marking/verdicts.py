"""What an answer is worth, and the words that say so."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tutor.explain.numbers import Numbers
from tutor.marking.typed_numbers import Fit, Typed, readings


class Verdict(NamedTuple):
    kind: Literal["right", "carried", "convention", "wrong", "again"]
    """`again` is no verdict: the answer cannot be read."""
    words: str = ""
    mistakes: tuple[str, ...] = ()
    expected: float | None = None
    is_sure: bool = True
    """False when chance could well have given the match with its mistakes."""
    query: str = ""
    """What to ask instead, at no cost, if the learner is there to be asked."""

    @property
    def credited(self) -> bool:
        return self.kind in ("right", "carried", "convention")


class Slip(NamedTuple):
    """A wrong number, with its mistake and its words."""

    mistake: str
    value: float
    what: str
    """Completes '16 is …'."""
    fix: str


class Foreseen(NamedTuple):
    """The verdict on any rounding of a value from low to high, for a system that cannot ask the marker."""

    low: float
    high: float
    verdict: Verdict


UNREADABLE = Verdict("again", "That is not a number I can read. Try 5.5, 11/2, sqrt(8) or max(8, 6).")
BLANK = Verdict("wrong", "Not answered.")


def diagnosis(typed: Typed, slips: Sequence[Slip], expected: float, *, is_sure: bool = True) -> Verdict:
    """The likeliest mistake first; no more than two are named."""
    slips = slips[:2]
    fixes = " ".join(dict.fromkeys(sentence for slip in slips for sentence in re.split(r"(?<=\.) ", slip.fix)))
    words = f"{typed} {'is' if is_sure else 'may be'} {', or '.join(slip.what for slip in slips)}. {fixes}"
    return Verdict("wrong", words, tuple(slip.mistake for slip in slips if slip.mistake), expected, is_sure)


def foreseen_slips(slips: Sequence[Slip], numbers: Numbers, expected: float) -> list[Foreseen]:
    """Of slips that look alike when written, the first."""
    by_text = {numbers.text(slip.value): slip for slip in reversed(slips)}
    return [
        Foreseen(slip.value, slip.value, diagnosis(typed, [slip], expected))
        for text, slip in reversed(by_text.items())
        for typed in readings(text)[:1]
    ]


def too_rough(typed: Typed, expected: float) -> Verdict:
    words = f"{typed} is rounded too far: give two significant figures at least."
    return Verdict("wrong", words, (), expected, query=f"{typed} is close, but too rough to mark. Give another digit.")


def cut_short(typed: Typed, expected: float) -> Verdict:
    words = f"{typed} has its later digits cut off. Round it instead, or give more digits."
    return Verdict("wrong", words, (), expected, query=words)


def with_other_reading(verdict: Verdict, typed: Typed, what: str) -> Verdict:
    """A proper rounding outranks a chance match with a mistake, but the match is worth a word."""
    return verdict._replace(
        words=f"{verdict.words} It happens also to be {what}.".strip(),
        query=f"{typed} could be the answer rounded, or a slip. Give another digit.",
    )


def too_far(typed: Typed, true: float) -> str:
    way = "large" if typed.value > true else "small"
    return (
        f"{typed} is close, but a little too {way}"
        if abs(typed.value - true) < 0.02 * abs(true)
        else f"{typed} is too {way}"
    )


def judge_number(text: str, values: Sequence[float], numbers: Numbers, slips: Sequence[Slip], advice: str) -> Verdict:
    """An answer that stands alone. `values` holds the true one, then what rounded operands lead to."""
    true, asked = values[0], numbers.places(values[0])
    if not (found := readings(text)):
        return UNREADABLE
    typed = min(found, key=lambda typed: abs(typed.value - true))
    fit = typed.fit(min(values), max(values), asked)
    if fit is Fit.FULL:
        return Verdict("right", expected=true)
    least = Fit.FULL if fit or typed.is_cut_short(true) else Fit.COARSE
    named = {s.mistake or s.fix: s for s in slips if typed.fit(s.value, s.value, numbers.places(s.value)) >= least}
    if fit is Fit.COARSE:
        verdict = Verdict("right", f"More exactly, {numbers.text(true)}.", expected=true)
        return with_other_reading(verdict, typed, next(iter(named.values())).what) if named else verdict
    if named:
        return diagnosis(typed, list(named.values()), true)
    if typed.is_cut_short(true):
        return cut_short(typed, true)
    return too_rough(typed, true) if fit else Verdict("wrong", f"{too_far(typed, true)}. {advice}".strip(), (), true)
