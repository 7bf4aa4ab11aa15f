"""A sheet that is written out whole among the work, put as a line of cells for each of its rows."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tutor.data.grid.cells import is_filler
from tutor.marking.listings import is_a_level
from tutor.marking.typed_names import mentions
from tutor.marking.typed_numbers import readings
from tutor.refusal import Refusal

_BRACKETED = r"[({](?:[^(){}]|[({][^(){}]*[)}])*[)}]"
_RULE = re.compile(r"[-=+:|\s]+")


def with_sheets_as_cells(labels: Sequence[str], lines: list[str]) -> list[str]:
    """The lines keep their places, so that a message can name one."""
    lines, at = list(lines), 0
    while at < len(lines):
        separator = next((mark for mark in "\t|;," if mark in re.sub(_BRACKETED, "", lines[at])), " ")
        headings = _headings(labels, _cells(lines[at], separator))
        below = (_cells(line, separator) for line in lines[at + 1 :]) if headings else ()
        rows = list(takewhile(lambda cells: cells == ["-"] or _is_a_row(labels, cells), below))
        names = [row[0] for row in rows]  # a name that comes again begins a merge, such as 1 2 5
        rows = rows[: next((at for at, name in enumerate(names) if name != "-" and name in names[:at]), None)]
        if any(len(row) > 1 for row in rows) and not is_a_level(labels, lines[at + 1]):
            lines[at : at + 1 + len(rows)] = ["", *_as_cells(labels, headings, rows)]
        at += 1
    return lines


def _cells(line: str, separator: str) -> list[str]:
    """A rule under the headings is one dash."""
    if _RULE.fullmatch(line):
        return ["-"]
    pieces = re.findall(rf"(?:{_BRACKETED}|[^{separator}])+", line[:2000])
    return [piece.strip(" *") for piece in pieces if piece.strip(" *")]


def _members(labels: Sequence[str], name: str) -> frozenset[int]:
    try:
        return frozenset(point for point, _ in mentions(labels, name))
    except Refusal:
        return frozenset()


def _headings(labels: Sequence[str], cells: list[str]) -> list[str]:
    """None unless all but a corner are names. Three numerals may be two points and their height."""
    if len(cells) < 2 or ": " in cells[0] or (len(cells) < 4 and any(map(readings, cells))):
        return []
    names = cells if _members(labels, cells[0]) else cells[1:]
    return names if len(names) > 1 and all(_members(labels, name) for name in names) else []


def _is_a_row(labels: Sequence[str], cells: list[str]) -> bool:
    return bool(cells and _members(labels, cells[0])) and all(readings(cell) or is_filler(cell) for cell in cells[1:])


def _as_cells(labels: Sequence[str], headings: list[str], rows: list[list[str]]) -> list[str]:
    """An upper triangle's rows end at the last heading. A mirrored cell is given again only if it differs."""
    lengths = [len(row) for row in rows if row != ["-"]]
    is_upper, lines, seen = lengths[0] > lengths[-1], [], set()
    for name, *values in rows:
        if len(values) > len(headings):
            raise Refusal(f"In the work, the row of {name} has more numbers than its sheet has columns.")
        cells = []
        for heading, value in zip(headings[-len(values) :] if is_upper else headings, values, strict=False):
            pair = frozenset(_members(labels, side) for side in (name, heading))
            if len(pair) == 2 and readings(value) and (pair, value) not in seen:
                seen.add((pair, value))
                cells.append(f"d({name}, {heading}) = {value}")
        lines.append("; ".join(cells))
    return lines
