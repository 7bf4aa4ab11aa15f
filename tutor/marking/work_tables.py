"""Work typed up as a table of merge and cell lines."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.marking.typed_numbers import readings
from tutor.refusal import Refusal

_HOW_TO_WRITE = "Write a merge as A B 2 or merge,A,B,2, and a cell as d(A+B, C) = 6 or cell,A+B,C,6."


class WorkLine(NamedTuple):
    do: str
    first: str
    second: str
    value: str


def _rejoined(row: Sequence[str]) -> list[str]:
    """An unquoted (A,B) or {A, B} arrives in pieces."""
    cells: list[str] = []
    for cell in filter(None, row):
        if cells and sum(map(cells[-1].count, "({[")) > sum(map(cells[-1].count, ")}]")):
            cells[-1] += f", {cell}"
        else:
            cells.append(cell)
    return cells


def _in_order(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """Under a header that names the four columns, they may come in any order and among others."""
    for at, row in enumerate(rows):
        header = [cell.lower() for cell in row]
        if set(header) >= set(WorkLine._fields) and tuple(filter(None, header)) != WorkLine._fields:
            if long := next((row for row in rows[at + 1 :] if any(row[len(header) :])), None):
                raise Refusal(f"The work's line '{','.join(long)[:40]}' has more cells than the header.")
            cells = [dict(zip(header, row, strict=False)) for row in rows[at + 1 :]]
            return [line for row in cells if any(line := [row.get(name, "") for name in WorkLine._fields])]
    return rows


def work_lines(rows: Sequence[Sequence[str]]) -> list[WorkLine]:
    """Titles and a header may come before the first line of work; after it, every line must be work."""
    lines: list[WorkLine] = []
    for row in _in_order(rows):
        do, *rest = _rejoined(row) or [""]
        if do.lower() in ("merge", "cell"):
            if len(rest) < 2 + (do.lower() == "cell"):
                raise Refusal(f"Line {len(lines) + 1} of the work needs two clusters and a value. {_HOW_TO_WRITE}")
            # An unquoted 5,5 arrives as two cells.
            lines.append(WorkLine(do.lower(), rest[0], rest[1], ",".join(rest[2:])))
        elif lines or (len(rest) > 2 and readings(rest[-1])):
            raise Refusal(
                f"Line {len(lines) + 1} of the work starts with '{do[:20]}', not merge or cell. {_HOW_TO_WRITE}"
            )
    if not lines:
        raise Refusal(f"The work has no merge or cell lines. {_HOW_TO_WRITE}")
    return lines
