"""Round numbers along a scale."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, floor, log10

from tutor.explain.figures import Line, Span
from tutor.explain.numbers import Numbers, round_step


@lru_cache(maxsize=256)
def ticks(one: float, other: float, most: int) -> list[tuple[float, str]]:
    """Up to about `most` round values between two ends, with their labels."""
    low, high = sorted((one, other))
    if high - low <= 1e-12 * max(abs(low), abs(high)):
        return [(low, Numbers().text(low))]
    step = round_step((high - low) / max(1, most))
    if floor(high / step + 1e-9) - ceil(low / step - 1e-9) < 1:  # one label is no scale
        return ticks(low, high, most + 1)
    numbers = Numbers(max(2, -floor(log10(step))) if step > 1e-6 else 2)
    return [(i * step, numbers.text(i * step)) for i in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def axis_lines(
    marks: list[tuple[float, str]], column: Callable[[float], int], length: int, width: int, indent: int, rows: int
) -> list[Line]:
    """A rule with its labels beneath or, in a single row, laid over it."""
    rule = [" "] * indent + ["─"] * length + [" "] * max(0, width - indent - length)
    labels = [" "] * len(rule) if rows > 1 else rule
    free = 0
    for at, text in sorted((indent + column(value), text) for value, text in marks):
        start = max(0, min(at - (len(text) - 1) // 2, len(rule) - len(text)))
        if start >= free and at < len(rule):
            rule[at] = "┬"
            labels[start : start + len(text)] = text
            if start:  # a rule that touched the label would read as a minus sign
                labels[start - 1] = " "
            free = start + len(text) + 1
    return [[Span("".join(row).rstrip(), "dim")] for row in (rule, labels)[:rows]]
