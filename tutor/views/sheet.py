"""The distance sheet. Only the cells in view are looked up, so its size costs nothing."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rich.cells import cell_len

from tutor.explain.figures import Line, SheetFigure, Span, ink
from tutor.views.lines import UNLIMITED, Drawing, Viewport, arrows, centred, left, lined_up, right, window

_LONGEST_NAME = 16
_ROW_MARKS = {"lit": "▸", "new": "»", "": " "}
_CELL_MARKS = {"operand": ("[", "]"), "smallest": ("<", ">"), "slip": ("✗", " ")}


class _RowsInView(NamedTuple):
    scrolling: Sequence[int]
    pinned: Sequence[int]
    """They stay at the foot, under a rule."""
    more: str
    scrolled: int

    @property
    def clusters(self) -> list[int]:
        return [*self.scrolling, *self.pinned]


class _Column(NamedTuple):
    cluster: int
    cells: list[Span]
    width: int
    tail: int
    """The room kept after each cell for a closing bracket."""


def draw_sheet(sheet: SheetFigure, viewport: Viewport) -> Drawing:
    focus = sheet.cursor or sheet.follow or (sheet.clusters[0], sheet.clusters[0])
    rows = _rows_in_view(sheet, focus, viewport)
    longest = min(_LONGEST_NAME, viewport.width // 4) if viewport.width < UNLIMITED else UNLIMITED
    margin = min(longest, max(cell_len(sheet.name(row)) for row in rows.clusters)) + 1
    room = viewport.width - margin
    grid = _Grid(sheet, rows.clusters, longest)
    columns, more, across = grid.columns_in_view(focus[1], room, viewport)
    used = sum(column.width for column in columns)
    indent = Span(" " * (0 if viewport.width == UNLIMITED else (room - used) // 2))
    is_airy = 2 * len(rows.clusters) + 3 <= viewport.height < UNLIMITED
    lines: list[Line] = [[indent, Span(" " * margin), *(_heading(sheet, column) for column in columns)]]
    for position, row in enumerate(rows.clusters):
        if position == len(rows.scrolling):
            lines.append([indent, Span("─" * (margin + used), "faint")])
        elif is_airy:
            lines.append([])
        lines.append([indent, *_row_line(sheet, row, position, margin, columns)])
    return Drawing(centred(lines, viewport), more + rows.more, (rows.scrolled, across))


def _rows_in_view(sheet: SheetFigure, focus: Sequence[int], viewport: Viewport) -> _RowsInView:
    body, pinned, room = sheet.clusters, [], viewport.height - 1
    if sheet.arriving is not None:
        pinned = [sheet.arriving]
        if len(body) + 3 > viewport.height:  # the two old rows stay beside the new one, however long the sheet
            pinned = [*sheet.leaving, *pinned]
            body = [cluster for cluster in body if cluster not in pinned]
        room -= len(pinned) + 1
    follow = next((body.index(cluster) for cluster in focus if cluster in body), 0)
    shown, down = window(len(body), room, follow, viewport.down)
    scrolling = [] if pinned and room < 1 else body[shown.start : shown.stop]
    return _RowsInView(scrolling, pinned, arrows(shown, len(body)), down)


class _Grid:
    """The cells of the rows in view, looked up a column at a time."""

    def __init__(self, sheet: SheetFigure, rows: list[int], longest_name: int) -> None:
        self._sheet, self._longest_name = sheet, longest_name
        count = len(sheet.clusters)
        self._places = [(row, count if row == sheet.arriving else sheet.clusters.index(row)) for row in rows]
        self._columns: dict[int, _Column] = {}

    def column(self, tight: bool, index: int) -> _Column:
        """A tight column keeps room for closing brackets only if it has some."""
        if index not in self._columns:
            sheet, cluster = self._sheet, self._sheet.clusters[index]
            cells = lined_up([sheet_cell(sheet, row, cluster, index >= place) for row, place in self._places])
            widest = max(min(self._longest_name, cell_len(sheet.name(cluster))), *(len(cell.text) for cell in cells))
            self._columns[index] = _Column(cluster, cells, widest + 2, 1)
        column = self._columns[index]
        if tight and not any(cell.style.partition(" ")[0] in _CELL_MARKS for cell in column.cells):
            return column._replace(width=column.width - 1, tail=0)
        return column

    def _width(self, tight: bool, index: int) -> int:
        return self.column(tight, index).width

    def columns_in_view(self, follow: int, room: int, viewport: Viewport) -> tuple[list[_Column], str, int]:
        """The columns, arrows towards the others, and how much of the scrolling took effect."""
        clusters = self._sheet.clusters
        count, at = len(clusters), clusters.index(follow) if follow in clusters else 0
        shown, across = _columns(count, at, room, viewport.across, partial(self._width, False))
        tight = count - 2 <= len(shown) < count  # worth a squeeze when nearly all fit
        if tight:
            shown, across = _columns(count, at, room, viewport.across, partial(self._width, True))
        columns = [self.column(tight, index) for index in shown]
        if viewport.width < UNLIMITED and len(shown) == count:
            widths = _spread([column.width for column in columns], room)
            columns = [column._replace(width=width) for column, width in zip(columns, widths, strict=True)]
        return columns, arrows(shown, count, "←", "→"), across


def _heading(sheet: SheetFigure, column: _Column) -> Span:
    name = right(sheet.name(column.cluster), column.width - column.tail) + " " * column.tail
    return Span(name, f"strong {ink(sheet.colours[column.cluster])}")


def _row_line(sheet: SheetFigure, row: int, position: int, margin: int, columns: list[_Column]) -> Line:
    band = row_band(sheet, row)
    line = [Span(_ROW_MARKS[band] + left(sheet.name(row), margin - 1), f"strong {band} {ink(sheet.colours[row])}")]
    for column in columns:
        line += _placed(column.cells[position], column.width, column.tail, band)
    return line


def row_band(sheet: SheetFigure, row: int) -> str:
    """The role that tints a whole row."""
    return "lit" if row in sheet.leaving else "new" if row in (sheet.arriving, sheet.newest) else ""


def _columns(count: int, follow: int, room: int, scrolled: int, width: Callable[[int], int]) -> tuple[range, int]:
    def reach(start: int, step: int, room: int) -> int:
        """The last column that still fits, going one way from `start`."""
        room -= width(start)
        while 0 <= start + step < count and (room := room - width(start + step)) >= 0:
            start += step
        return start

    natural = 0 if follow < room // 3 and reach(0, 1, room) >= follow else reach(follow, -1, room * 2 // 3)
    first = min(max(0, natural + scrolled), count - 1)
    if reach(first, 1, room) == count - 1:  # leave no room unused after the last column
        last_start = reach(count - 1, -1, room)
        natural, first = min(natural, last_start), min(first, last_start)
    return range(first, reach(first, 1, room) + 1), first - natural


def _spread(widths: Sequence[int], room: int) -> list[int]:
    """Even columns if they fit, with a little air."""
    even = min(max(widths) + 3, room // len(widths))
    spare = min(2, max(0, room - sum(widths)) // len(widths))
    return [even if even >= max(widths) else size + spare for size in widths]


def sheet_cell(sheet: SheetFigure, row: int, column: int, mirror: bool) -> Span:
    cell = row, column
    if row == column or (row == sheet.arriving and column in sheet.leaving):
        return Span("·" if row == column else "", "faint")
    if mirror and sheet.triangle:
        return Span("")
    if sheet.slip and set(cell) == set(sheet.slip) and not mirror:
        return Span(sheet.text(*cell), "slip", ("cell", *cell))
    style = "dim" if mirror and row not in sheet.leaving else ""
    if cell in sheet.lit:
        style = "operand"
    elif not mirror and sheet.is_smallest(*cell):
        style = "smallest"
    return Span(sheet.text(*cell), style + (" cursor" if cell == sheet.cursor else ""), ("cell", *cell))


@lru_cache(maxsize=2048)
def _placed(cell: Span, width: int, end: int, band: str) -> Line:
    text, style, target = cell
    opening, closing = _CELL_MARKS.get(style.partition(" ")[0], (" ", " "))
    digits = text.rstrip()
    after = text[len(digits) :]
    text = opening + digits + (closing if end or after else "")
    after = after if end else after[1:]
    if style in ("", "dim", "faint"):
        return [Span((text + after).rjust(width), f"{band} {style}", target)]
    return [
        Span(" " * (width - len(text + after)), band, target),
        Span(text, f"{band} {style}", target),
        Span(after, band, target),
    ]
