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
    return [*[[]] * (0 < len(lines) < spare < UNLIMITED // 2), *lines]


def _folded(span: Span, width: int, depth: int) -> list[Line]:
    lines = wrapped([span], width)
    if len(lines) > depth:
        lines[depth - 1 :] = [fitted([*lines[depth - 1], Span(" "), *lines[depth]], width)]
    return lines


def draw_table(table: Table, viewport: Viewport) -> Drawing:
    note = _note(table.note, viewport, table.length + 1)
    header = [[Span(title, "dim") for title in table.header]] * bool(table.header)
    shown, down = window(table.length, viewport.height - len(header) - len(note), table.follow, viewport.down)
    rows = [*header, *map(table.row, shown)]
    longest = max(_WIDEST_COLUMN, viewport.width * 3 // 4)
    widths = [min(longest, max(cell_len(span.text) for span in column)) for column in zip(*rows, strict=True)]
    ends_in_words = len(widths) - 1 in table.words
    needed = sum(widths) - max(0, widths[-1] - 12) * ends_in_words
    gap = 2 if needed + 2 * (len(widths) - 1) <= viewport.width else 1
    across = min(max(0, viewport.across), max(0, len(widths) - 2)) if gap == 1 else 0
    columns: list[int] = []
    room = viewport.width + gap
    for i in [0, *range(1 + across, len(widths))]:
        if i == len(widths) - 1 and ends_in_words and room - gap >= 8:
            widths[i] = min(room - gap, max(cell_len(row[i].text) for row in rows))
        if (room := room - widths[i] - gap) < 0 and columns:
            break
        columns.append(i)
    lines: list[Line] = []
    for row in rows:
        cells = [row[i]._replace(text=(left if i in table.words else right)(row[i].text, widths[i])) for i in columns]
        lines.append([span for cell in cells for span in (Span(" " * gap), cell)][1:])
        last, depth = columns[-1], (viewport.height - len(note) - len(header)) // max(1, len(shown))
        if ends_in_words and last == len(widths) - 1 and cell_len(row[last].text) > widths[last] and depth > 1:
            first, *rest = _folded(row[last], widths[last], depth)
            lines[-1][-1:] = first
            lines += [[Span(" " * sum(widths[i] + gap for i in columns[:-1])), *line] for line in rest]
    more = "←" * bool(across) + "→" * (columns[-1] < len(widths) - 1) + arrows(shown, table.length)
    return Drawing(lines + note, more, (down, across))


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
        filled = round(share * length)
        line = [Span(left(label, labels) + " ", "", target), Span("━" * filled, style or "bar", target)]
        lines.append([*line, Span("·" * (length - filled), "faint", target), Span(f" {text}", style, target)])
    return Drawing(lines + note, arrows(shown, bars.length), (down, 0))


def draw_working(working: Working, viewport: Viewport) -> Drawing:
    width = min(viewport.width, 2 * _PROSE)
    margin = min(width // 3, max((cell_len(step.label) for step in working.steps), default=0)) + 2
    lines: list[Line] = []
    for label, parts, result in working.steps:
        line = [*parts, Span(" = " * bool(parts)), Span(result, "strong")] if result else parts
        if not label:
            lines += wrapped(line, _PROSE - 24 if viewport.width == UNLIMITED else min(width, _PROSE))
            continue
        first, *rest = wrapped(line, width - margin)
        lines += [
            [Span(left(label, margin - 2) + "  ", "label"), *first],
            *([Span(" " * margin), *more] for more in rest),
        ]
    return scrolled_lines(lines, viewport)
