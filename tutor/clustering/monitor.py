"""Lets whoever started a long computation watch it, and stop it by raising."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_watcher: ContextVar[Callable[[float], None]] = ContextVar("watcher", default=lambda done: None)


def report(done: float) -> None:
    """Say what share of the work in hand is done."""
    _watcher.get()(done)


@contextmanager
def watched_by(watcher: Callable[[float], None]) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def part(index: int, count: int) -> Iterator[None]:
    """Count the reports made inside as one of `count` equal parts of the whole."""
    outer = _watcher.get()
    with watched_by(lambda done: outer((index + done) / count)):
        yield
