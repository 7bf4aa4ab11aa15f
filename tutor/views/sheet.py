"""The distance sheet. Only the cells in view are looked up, so its size costs nothing."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from rich.cells import cell_len

from tutor.explain.figures import Line, SheetFigure, Span, ink
from tutor.views.lines import UNLIMITED, Drawing, Viewport, arrows, centred, left, right, window

_LONGEST_NAME = 16
_ROW_MARKS = {"lit": "▸", "new": "»", "": " "}
_CELL_MARKS = {"operand": ("[", "]"), "smallest": ("<", ">")}


def draw_sheet(sheet: SheetFigure, viewport: Viewport) -> Drawing:
    clusters = sheet.clusters
    focus = sheet.cursor or sheet.follow or (clusters[0], clusters[0])
    # The two old rows stay beside the new one, however far apart they are on a long sheet.
    pinned = [] if sheet.arriving is None else [sheet.arriving]
    if pinned and len(clusters) + 3 > viewport.height:
        pinned = [*sheet.leaving, *pinned]
    body = [cluster for cluster in clusters if cluster not in pinned] if len(pinned) > 1 else clusters
    room = viewport.height - 1 - len(pinned) - bool(pinned)
    follow = next((body.index(cluster) for cluster in focus if cluster in body), 0)
    shown, down = window(len(body), room, follow, viewport.down)
    rows = [*body[shown.start : shown.stop][: max(not pinned, room)], *pinned]
    places = [clusters.index(row) if row != sheet.arriving else len(clusters) for row in rows]
    longest = min(_LONGEST_NAME, viewport.width // 4) if viewport.width < UNLIMITED else UNLIMITED
    margin = min(longest, max(cell_len(sheet.name(row)) for row in rows)) + 1

    @cache
    def cells(index: int) -> list[Span]:
        return [
            sheet_cell(sheet, row, clusters[index], index >= place) for row, place in zip(rows, places, strict=True)
        ]

    def tail(index: int, tight: bool) -> int:
        """A column keeps a space for closing brackets, unless room is short and it has none."""
        return not tight or any(cell.style.partition(" ")[0] in _CELL_MARKS for cell in cells(index))

    def width(tight: bool, index: int) -> int:
        widest = max(min(longest, cell_len(sheet.name(clusters[index]))), *(len(cell.text) for cell in cells(index)))
        return 1 + widest + tail(index, tight)

    at, room = clusters.index(focus[1]) if focus[1] in clusters else 0, viewport.width - margin
    for tight in (False, True):
        columns, across = _columns(len(clusters), at, room, viewport.across, partial(width, tight))
        if len(columns) == len(clusters) or len(columns) + 2 < len(clusters):
            break
    widths = [width(tight, index) for index in columns]
    if viewport.width < UNLIMITED and len(columns) == len(clusters):
        widths = _spread(widths, room)
    indent = Span(" " * (0 if viewport.width == UNLIMITED else (room - sum(widths)) // 2))
    layout = [(index, size, tail(index, tight)) for index, size in zip(columns, widths, strict=True)]
    lines: list[Line] = [[indent, Span(" " * margin)]]
    for index, size, end in layout:
        name = right(sheet.name(clusters[index]), size - end) + " " * end
        lines[0].append(Span(name, f"strong {ink(sheet.colours[clusters[index]])}"))
    for position, row in enumerate(rows):
        if pinned and row == pinned[0]:
            lines.append([indent, Span("─" * (margin + sum(widths)), "faint")])
        elif 2 * len(rows) + 3 <= viewport.height < UNLIMITED:
            lines.append([])
        band = "lit" if row in sheet.leaving else "new" if row == sheet.arriving else ""
        name = _ROW_MARKS[band] + left(sheet.name(row), margin - 1)
        lines.append([indent, Span(name, f"strong {band} {ink(sheet.colours[row])}")])
        for index, size, end in layout:
            lines[-1] += _placed(cells(index)[position], size, end, band)
    more = arrows(columns, len(clusters), "←", "→") + arrows(shown, len(body))
    return Drawing(centred(lines, viewport), more, (down, across))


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
        return Span("·" * (row == column), "faint")
    style = "dim" * (mirror and row not in sheet.leaving)
    if cell in sheet.lit:
        style = "operand"
    elif not mirror and sheet.is_smallest(*cell):
        style = "smallest"
    return Span(sheet.text(*cell), style + " cursor" * (cell == sheet.cursor), ("cell", *cell))


def _placed(cell: Span, width: int, end: int, band: str) -> Line:
    text, style, target = cell
    opening, closing = _CELL_MARKS.get(style.partition(" ")[0], (" ", " "))
    text = opening + text + closing * end
    if style in ("", "dim", "faint"):
        return [Span(text.rjust(width), f"{band} {style}", target)]
    return [Span(" " * (width - len(text)), band, target), Span(text, f"{band} {style}", target)]
