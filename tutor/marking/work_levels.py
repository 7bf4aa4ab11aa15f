"""Work that lists the clusters at each level, as in h = 2: {A,B}, {C}, {D}, and leaves the merges unsaid."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from tutor.marking.typed_names import mentions, named_groupings, names_points
from tutor.marking.typed_numbers import readings
from tutor.marking.written_work import WrittenWork
from tutor.refusal import Refusal

_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_HEIGHT_WORD = r"(?:\b(?:at|height|h|distance|dist|d|threshold|t|similarity|s)\b[\s=:≤]*|@\s*)"
_HEIGHT = re.compile(rf"{_HEIGHT_WORD}({_NUMBER})", re.IGNORECASE)
_COUNT = re.compile(r"(?i:\b(?:k|step|stage|iteration|round|merge)\b[\s=:#]*[0-9]+|[0-9]+ (?:clusters?|groups?))")
_TAIL = re.compile(
    rf"(?i)(?:(?<=[)}}\]])[\s,;:=|]*|[\s,;:(]*(?:at |@ ?|(?:height|h|distance|d) ?[=:] ?)+(?:height |distance )?|\s+)"
    rf"{_NUMBER}\)?[\s.|]*$"
)
_MERGE_WORD = re.compile(r"(?i)\b(?:merg|join|link|fus|and\b|with\b|to\b)|[)}\]]\s*[-+∪]")
_WORD = re.compile(rf"(?i){_HEIGHT.pattern}|{_COUNT.pattern}|{_NUMBER}\b|\w+|[({{\[;]")
_OPENERS, _CLOSERS = "({[", ")}]"
_LONGEST_LEAD = 12


class Level(NamedTuple):
    groups: list[frozenset[int]]
    height: str
    bare: list[str]
    """Numbers with no word to say whether they are heights or counts."""


def level_in(labels: Sequence[str], text: str) -> Level | None:
    """None unless it names every point once, and does not say that its groups merge."""
    if len(text := text.strip(" <>⟨⟩|")) < len(labels):
        return None
    tail = _TAIL.search(text)
    body = text[: tail.start()] if tail else text
    for start in _starts(labels, body):
        lead, groups = body[:start], _groups(labels, body[start:])
        if sorted(point for group in groups for point in group) != list(range(len(labels))):
            continue
        if len(groups) <= 2 and (_MERGE_WORD.search(body) or re.fullmatch(r"(?i)\s*(?:[ds]\S{0,3}|cell\W*)", lead)):
            return None
        numbers = "" if re.search(r"(?i)\bcut", lead) else _COUNT.sub("", f"{lead} ; {text[len(body) :]}")
        height = _HEIGHT.search(numbers)
        return Level(groups, height[1] if height else "", [] if height else re.findall(_NUMBER, numbers))
    return None


def _starts(labels: Sequence[str], text: str) -> Iterator[int]:
    """Where the list may begin: after any words and numbers, up to the first name or bracket."""
    for word in islice(_WORD.finditer(text), _LONGEST_LEAD):
        yield word.start()
        if word[0] in f"{_OPENERS};" or (not readings(word[0]) and names_points(labels, word[0])):
            return


def _groups(labels: Sequence[str], text: str) -> list[frozenset[int]]:
    """Numerals are names only inside brackets; outside, one may be a height."""
    inside, outside = _brackets(text)
    if len(inside) == 1 and not outside.strip(" .") and _brackets(inside[0])[0] and text.lstrip()[0] != "(":
        inside, outside = _brackets(inside[0])
    try:
        loose = mentions(labels, outside)
        if any(readings(labels[point]) for point, _ in loose) or (not inside and ";" in outside):
            return []
        if not inside:
            *_, whole = groupings = named_groupings(labels, outside)
            return sorted(whole if len(groupings[0]) == len(labels) else groupings[0], key=min)  # A, B, C is one list
        groups = [[point for point, _ in mentions(labels, piece)] for piece in inside]
    except Refusal:
        return []
    for at, (point, gap) in enumerate(loose):
        groups += [[]] if gap > 1 or not at else []
        groups[-1].append(point)
    return [frozenset(group) for group in groups if group]


def _brackets(text: str) -> tuple[list[str], str]:
    """What each outermost bracket holds, and the rest."""
    inside, outside, depth = list[str](), "", 0
    for mark in text:
        depth -= mark in _CLOSERS and depth > 0
        if depth:
            inside[-1] += mark
        elif mark in _OPENERS:
            inside.append("")
        else:
            outside += " " if mark in _CLOSERS else mark
        depth += mark in _OPENERS
    return inside, outside


class Levels:
    """The levels among a piece of work, which are entered as the merges that they imply."""

    def __init__(self, work: WrittenWork, statements: Iterable[str]) -> None:
        self._work = work
        self._levels = {text: level for text in statements if (level := level_in(work.problem.labels, text))}
        self._are_listed = any(len(level.groups) != 2 for level in self._levels.values())
        self._lines = 0

    def __contains__(self, statement: str) -> bool:
        return statement in self._levels

    def enter(self, statement: str) -> bool:
        """Whether it is a level. The two sides of the last merge name every point too."""
        if (level := self._levels.get(statement)) is None:
            return False
        work, route = self._work, self._work.route
        height = level.height or self._bare_height(level)
        groups = [list(dict.fromkeys(map(route.holder, sorted(group)))) for group in level.groups]
        unsaid = sum(len(group) - 1 for group in groups)
        if sum(map(len, groups)) > len(route.clusters):
            self._check_that_it_was_passed(level)
            work.skipped.append(statement[:40])
        elif len(groups) == 2 and self._is_the_last_merge(statement, height, unsaid):
            return False
        elif not unsaid:
            if route.merges and height not in ("", self._last_height):
                work.skipped.append(statement[:40])
        elif len(groups) > 1 or unsaid == 1 or height.strip("0.,") or self._is_levels_alone:  # or it names the data
            work.add("merge", work.join(groups), height, statement)
            self._lines += 1
        return True

    @property
    def _is_levels_alone(self) -> bool:
        return 0 < self._lines == sum(bool(line.choice) and not line.is_implied for line in self._work.lines)

    @property
    def _last_height(self) -> str:
        return next((self._work.paper.get(line.number, "") for line in self._work.lines[::-1] if line.choice), "")

    def _is_the_last_merge(self, statement: str, height: str, unsaid: int) -> bool:
        if not height:
            return not self._are_listed and bool(self._work.lines)
        if unsaid:
            return not self._are_listed or (bool(self._work.route.merges) and not self._is_levels_alone)
        return height != self._last_height or (statement.endswith(height) and not self._is_levels_alone)

    def _bare_height(self, level: Level) -> str:
        """The first of its bare numbers whose column does not merely count the lines or the clusters."""
        for column, text in enumerate(level.bare):
            rows = [row for row in self._levels.values() if len(row.bare) == len(level.bare)]
            numbers = [readings(row.bare[column])[0].value for row in rows]
            counts_lines = len(rows) > 1 and numbers[0] <= 1 and all(b - a == 1 for a, b in pairwise(numbers))
            counts_clusters = len(rows) > 1 and numbers[1:] == [len(row.groups) for row in rows[1:]]
            if not counts_lines and not counts_clusters:
                return text
        return ""

    def _check_that_it_was_passed(self, level: Level) -> None:
        """A cut of their own tree may follow the work."""
        route = self._work.route
        made = {route.members(cluster) for cluster in range(route.n + len(route.merges))}
        if any(sum(1 << point for point in group) not in made for group in level.groups):
            raise Refusal("It parts points that an earlier line merged, and a merge is never undone.")
