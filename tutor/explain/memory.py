"""Keeping memory in bounds. A large problem's arrays can be let go, and are worked out again if they are wanted."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol
from weakref import WeakValueDictionary

from tutor.clustering.arrays import Floats

LARGE = 2_000
"""Above this many points, a problem's first sheet and its history each take over 32 MB."""
_ROWS = ("history", "_detour")


class FirstSheet:
    """Shared by the problems that differ only in how they merge."""

    def __init__(self, measure: Callable[[], Floats]) -> None:
        self._measure = measure

    @cached_property
    def cells(self) -> Floats:
        return self._measure()


class Holder(Protocol):
    @property
    def measured(self) -> FirstSheet: ...


_large: WeakValueDictionary[int, Holder] = WeakValueDictionary()


def track(problem: Holder, n: int) -> None:
    if n > LARGE:
        _large[id(problem)] = problem


def keep_only(kept: Holder) -> None:
    """The others are on covered screens, or await the garbage collector, which does not count bytes."""
    for other in [reference() for reference in _large.valuerefs()]:
        if other is None or other is kept:
            continue
        for name in _ROWS:
            vars(other).pop(name, None)
        if other.measured is not kept.measured:
            vars(other.measured).pop("cells", None)
