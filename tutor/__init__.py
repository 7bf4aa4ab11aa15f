"""Linkage Tutor: hierarchical clustering, one merge at a time.

`cluster` and `identify` load on first use, so that importing this costs nothing.
"""

TYPE_CHECKING = False  # importing `typing` for it would take longer than all the rest
if TYPE_CHECKING:
    from tutor.api import Checked, Identified, Result, Step, cluster, identify

__all__ = ["Checked", "Identified", "Result", "Step", "cluster", "identify"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'tutor' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("tutor.api"), name)


def __dir__() -> list[str]:
    return __all__
