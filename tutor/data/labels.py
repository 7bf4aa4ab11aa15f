"""Labels are text: safe to print, never empty, and no two alike."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from string import ascii_uppercase

from tutor.data.quoting import quoted
from tutor.text import listed


def letters(n: int) -> tuple[str, ...]:
    """Default labels: A, B, ... or, when the alphabet is too short, P1, P2, ..."""
    if n <= len(ascii_uppercase):
        return tuple(ascii_uppercase[:n])
    return tuple(f"P{number}" for number in range(1, n + 1))


def axes(n: int) -> tuple[str, ...]:
    """Default column names: x, y, z or, for more than three, x1, x2, ..."""
    return tuple("xyz"[:n]) if n <= 3 else tuple(f"x{number}" for number in range(1, n + 1))


def abbreviated(labels: Sequence[str], most: int) -> tuple[str, ...]:
    """Names of at most so many letters that still differ: less the words that all begin with, or else initials."""
    if max(map(len, labels)) <= most:
        return tuple(labels)
    words = [label.split() for label in labels]
    shared = len(
        list(takewhile(lambda alike: len(set(alike)) == 1, zip(*(label[:-1] for label in words), strict=False)))
    )
    for start in range(shared + 1):
        if max(len(name) for name in (" ".join(label[start:]) for label in words)) <= most:
            break
    names = [" ".join(label[start:]) for label in words]
    initials = ["".join(word if word[0].isdigit() else word[0] for word in name.split())[:most] for name in names]
    short = [
        name if len(name) <= most else code if len(code) > 1 else f"{name[: most - 1]}."
        for name, code in zip(names, initials, strict=True)
    ]
    return tuple(short) if len(set(short)) == len(short) else letters(len(labels))


def trimmed_like(first: str, others: Sequence[str]) -> str:
    """The first name in a sentence, less the words that lead up to it. Among proper names, it may be a word longer."""
    words, most = first.split(), max((len(name.split()) for name in others), default=1)
    are_proper = all(name.istitle() and len(name) > 2 and not name[-1].isdigit() for name in (first, *others))
    return " ".join(words[max(0, len(words) - most - are_proper) :])


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """Unique names: a second Ash becomes 'Ash (2)', and an empty fourth name 'row 4'."""
    wanted = [name or f"row {number}" for number, name in enumerate(names, 1)]
    taken = set(wanted)
    if len(taken) == len(wanted):
        return tuple(wanted)
    seen: Counter[str] = Counter()
    unique = []
    for name in wanted:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return tuple(unique)


def renaming_notes(given: Sequence[str], labels: Sequence[str]) -> list[str]:
    renamed = [quoted(new) for old, new in zip(given, labels, strict=True) if old != new]
    return [f"Repeated or empty labels are told apart as {listed(renamed)}."] if renamed else []
