"""What every layer does with text: making it safe to print, listing and counting."""

import re
from collections.abc import Sequence


def listed(items: Sequence[str], most: int = 8, last: str = ", ") -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} and {len(items) - most:,} more"
    return last.join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def in_prose(items: Sequence[str], most: int = 8) -> str:
    """A, B and C."""
    return listed(items, most, " and ")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def capitalised(text: str) -> str:
    """Only its first letter changes, so SSE stays SSE."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")


# Zero-width joiners stay: Persian and emoji need them.
_CONTROLS = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"
    r"|[\x00-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)


def clean(text: str) -> str:
    """Text without escape sequences, control characters or direction overrides. A line break becomes a space."""
    if text.isprintable():
        return text.strip()
    return _CONTROLS.sub("", _BREAKS.sub(" ", text)).strip()
