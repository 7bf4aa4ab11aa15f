"""The distance sheet. Only the cells in view are looked up, so its size costs nothing."""

from collections.abc import Callable
from functools import cache

from rich.cells import cell_len

from tutor.teaching.figures import Line, SheetFigure, Span, ink
from tutor.views.lines import UNLIMITED, Drawing, Viewport, arrows, centred, left, right, window

_LONGEST_NAME = 16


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
    rows = [*body[shown.start : shown.stop][: max(0, room)], *pinned]

    @cache
    def texts(column: int) -> list[str]:
        gone = column in sheet.leaving
        return [
            "·" if row == column else "" if gone and row == sheet.arriving else sheet.text(row, column) for row in rows
        ]

    longest = UNLIMITED if viewport.width == UNLIMITED else min(_LONGEST_NAME, viewport.width // 4)
    name = cache(sheet.name)
    margin = min(longest, max(cell_len(name(row)) for row in rows)) + 1

    def width(index: int) -> int:
        column = clusters[index]
        return max(3, max(map(len, texts(column))) + 2, min(longest, cell_len(name(column))) + 2)

    at = clusters.index(focus[1]) if focus[1] in clusters else 0
    columns, across = _columns(len(clusters), at, viewport.width - margin, viewport.across, width)
    widths = [width(index) for index in columns]
    if viewport.width < UNLIMITED and len(columns) == len(clusters):
        spare = min(2, max(0, viewport.width - margin - sum(widths)) // len(widths))
        even = min(max(widths) + 3, (viewport.width - margin) // len(widths))
        widths = [even] * len(widths) if even >= max(widths) else [size + spare for size in widths]
    indent = " " * (0 if viewport.width == UNLIMITED else (viewport.width - margin - sum(widths)) // 2)
    header = [Span(indent + " " * margin)]
    header += [
        Span(right(name(clusters[i]), size - 1) + " ", f"strong {ink(sheet.colours[clusters[i]])}")
        for i, size in zip(columns, widths, strict=True)
    ]
    lines: list[Line] = [header]
    airy = 2 * len(rows) + 3 <= viewport.height < UNLIMITED
    place = {row: clusters.index(row) if row != sheet.arriving else len(clusters) for row in rows}
    for index, row in enumerate(rows):
        if pinned and row == pinned[0]:
            lines.append([Span(indent + "─" * (margin + sum(widths)), "faint")])
        elif airy:
            lines.append([])
        band = "lit" if row in sheet.leaving else "new" if row == sheet.arriving else ""
        mark = {"lit": "▸", "new": "»"}.get(band, " ")
        line = [Span(indent), Span(mark + left(name(row), margin - 1), f"strong {band} {ink(sheet.colours[row])}")]
        for i, size in zip(columns, widths, strict=True):
            line += _cell(sheet, (row, clusters[i]), texts(clusters[i])[index], size, band, i >= place[row])
        lines.append(line)
    more = arrows(columns, len(clusters), "←", "→") + arrows(shown, len(body))
    return Drawing(centred(lines, viewport), more, (down, across))


def _columns(count: int, follow: int, room: int, scrolled: int, width: Callable[[int], int]) -> tuple[range, int]:
    def reach(start: int, step: int, room: int) -> int:
        """The last column that still fits, going one way from `start`."""
        room -= width(start)
        while 0 <= start + step < count and (room := room - width(start + step)) >= 0:
            start += step
        return start

    last_start = reach(count - 1, -1, room)
    natural = 0 if reach(0, 1, room) >= follow else min(last_start, reach(follow, -1, room * 2 // 3))
    first = min(max(0, natural + scrolled), last_start)
    return range(first, reach(first, 1, room) + 1), first - natural


def _cell(sheet: SheetFigure, cell: tuple[int, int], text: str, width: int, band: str, mirror: bool) -> Line:
    if text in ("", "·"):
        return [Span(right(text + " ", width), f"faint {band}")]
    brackets, style = "  ", "dim" if mirror and not band else ""
    if cell in sheet.lit:
        brackets, style = "[]", "operand"
    elif not mirror and sheet.is_smallest(*cell):
        brackets, style = "<>", "smallest"
    if cell == sheet.cursor:
        style += " cursor"
    target = ("cell", *cell)
    text = brackets[0] + text + brackets[1]
    if style in ("", "dim"):
        return [Span(right(text, width), f"{band} {style}", target)]
    return [Span(" " * (width - len(text)), band, target), Span(text, f"{band} {style}", target)]
