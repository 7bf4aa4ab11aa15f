"""Tables, bars and lines of working."""

from rich.cells import cell_len

from tutor.explain.figures import Bars, Line, Span, Table, Working
from tutor.views.lines import (
    UNLIMITED,
    Drawing,
    Viewport,
    arrows,
    fitted,
    left,
    lined_up,
    right,
    scrolled_lines,
    window,
    wrapped,
)

_WIDEST_COLUMN = 12
_PROSE = 100


def _note(text: str, viewport: Viewport, rows: int) -> list[Line]:
    """A note gets the lines that the rows leave or, if they must scroll anyway, a third."""
    spare = viewport.height - rows
    room = spare if spare >= 0 else viewport.height // 3
    lines = _folded(Span(text, "dim"), min(viewport.width, _PROSE), room) if text and room else []
    return [*([[]] if 0 < len(lines) < spare < UNLIMITED // 2 else []), *lines]


def _folded(span: Span, width: int, depth: int) -> list[Line]:
    lines = wrapped([span], width)
    if len(lines) > depth:
        lines[depth - 1 :] = [fitted([*lines[depth - 1], Span(" "), *lines[depth]], width)]
    return lines


def draw_table(table: Table, viewport: Viewport) -> Drawing:
    note = _note(table.note, viewport, table.length + 1)
    header = [[Span(title, "dim") for title in table.header]] if table.header else []
    room = viewport.height - len(header) - len(note)
    shown, down = window(table.length, room, table.follow, viewport.down)
    columns = enumerate(zip(*map(table.row, shown), strict=True))
    body = zip(*(column if index in table.words else lined_up(column) for index, column in columns), strict=True)
    rows = [*header, *map(list, body)]
    widths, gap, across = _fit_columns(table, rows, viewport)
    depth = room // max(1, len(shown))
    lines = [line for row in rows for line in _table_row(table, row, widths, gap, depth)]
    sideways = arrows(range(across, max(widths) + 1), len(rows[0]), "←", "→")
    return Drawing(lines + note, sideways + arrows(shown, table.length), (down, across))


def _fit_columns(table: Table, rows: list[Line], viewport: Viewport) -> tuple[dict[int, int], int, int]:
    """The width of each column in view, the gap between them, and how many are scrolled past."""
    whole = [max(cell_len(span.text) for span in column) for column in zip(*rows, strict=True)]
    widths = [min(max(_WIDEST_COLUMN, viewport.width * 3 // 4), width) for width in whole]
    last = len(widths) - 1
    folds = last in table.words
    needed = sum(widths[:last]) + (min(widths[last], _WIDEST_COLUMN) if folds else widths[last])
    gap = 2 if needed + 2 * last <= viewport.width else 1
    across = min(max(0, viewport.across), max(0, last - 1)) if gap == 1 else 0
    in_view: dict[int, int] = {}
    room = viewport.width
    for index in [0, *range(1 + across, last + 1)]:
        width = min(room, whole[last]) if index == last and folds and room >= 8 else widths[index]
        if width > room and in_view:
            break
        in_view[index] = width
        room -= width + gap
    return in_view, gap, across


def _table_row(table: Table, row: Line, widths: dict[int, int], gap: int, depth: int) -> list[Line]:
    """Words in the last column fold onto as many as `depth` lines."""
    line: Line = []
    for index, width in widths.items():
        align = left if index in table.words else right
        line += [Span(" " * gap), row[index]._replace(text=align(row[index].text, width))]
    last = len(row) - 1
    if last not in table.words or last not in widths or depth < 2 or cell_len(row[last].text) <= widths[last]:
        return [line[1:]]
    first, *rest = _folded(row[last], widths[last], depth)
    indent = Span(" " * sum(width + gap for index, width in widths.items() if index != last))
    return [[*line[1:-1], *first], *([indent, *more] for more in rest)]


def draw_bars(bars: Bars, viewport: Viewport) -> Drawing:
    note = _note(bars.note, viewport, bars.length)
    shown, down = window(bars.length, viewport.height - len(note), bars.follow, viewport.down)
    rows = list(map(bars.bar, shown))
    width = min(viewport.width, _PROSE - 20)
    figures = max((cell_len(bar.text) for bar in rows), default=0)
    labels = min(max(4, width - figures - 8), max((cell_len(bar.label) for bar in rows), default=0))
    length = max(1, width - labels - figures - 2)
    lines = []
    for label, share, text, style, target in rows:
        filled = round(round(share, 9) * length)
        line = [Span(left(label, labels) + " ", "", target), Span("━" * filled, style or "bar", target)]
        lines.append([*line, Span("·" * (length - filled), "faint", target), Span(f" {text}", style, target)])
    return Drawing(lines + note, arrows(shown, bars.length), (down, 0))


def draw_working(working: Working, viewport: Viewport) -> Drawing:
    if working.language:
        return scrolled_lines([step.parts for step in working.steps], viewport)
    width = min(viewport.width, 2 * _PROSE)
    margin = min(width // 3, max((cell_len(step.label) for step in working.steps), default=0)) + 2
    lines: list[Line] = []
    for label, parts, result, _ in working.steps:
        line = [*parts, Span(" = " if parts else ""), Span(result, "strong")] if result else parts
        if not label:
            lines += wrapped(line, _PROSE - 24 if viewport.width == UNLIMITED else min(width, _PROSE))
            continue
        first, *rest = wrapped(line, width - margin)
        lines += [
            [Span(left(label, margin - 2) + "  ", "label"), *first],
            *([Span(" " * margin), *more] for more in rest),
        ]
    return scrolled_lines(lines, viewport)
