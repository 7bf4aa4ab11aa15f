"""Points with one coordinate: what is measured above the line, and the clusters beneath it."""

import numpy as np
from rich.cells import cell_len

from tutor.explain.figures import Line, PointsFigure, Span, Stroke, ink
from tutor.explain.numbers import Numbers
from tutor.views.axis import axis_lines, ticks
from tutor.views.lines import Drawing, Viewport, centred, shortened
from tutor.views.plot_canvas import PlotCanvas
from tutor.views.point_marks import plot

_MARGIN = 2
_NAME_ROWS = 3


def draw_number_line(figure: PointsFigure, viewport: Viewport) -> Drawing:
    values, width, length = figure.plane[:, 0], viewport.width, viewport.width - 2 * _MARGIN
    low, high = figure.corners[:, 0].tolist()
    unit = (high - low) / max(1, length - 1) or 1.0

    def column(value: float) -> int:
        return _MARGIN + round(float(value - low) / float(unit))

    canvas = PlotCanvas(width, 1 + _NAME_ROWS)
    columns = _MARGIN + np.rint((values - low) / unit).astype(np.intp)
    names = plot(figure, canvas, np.full(len(values), _NAME_ROWS), columns)
    for (centre,) in figure.geometry.centres:
        canvas.put(_NAME_ROWS - (column(centre) in columns), column(centre), "✕", "accent")
    for (_, at), (name, style) in names.items():
        start = min(max(0, at - (cell_len(name) - 1) // 2), width - cell_len(name))
        canvas.write(name, style, [(row, start) for row in reversed(range(_NAME_ROWS))])
    points = _used(canvas)[-max(1, viewport.height - 2) :]
    marks = ticks(low, high, length // 6)
    if len(values) <= 8:
        marks = [(value, Numbers().text(value)) for value in set(values.tolist())]
    axis = axis_lines(marks, lambda value: column(value) - _MARGIN, length, width, _MARGIN, 2)
    room = viewport.height - len(points) - len(axis)
    spans = [(column(one.start[0]), column(one.end[0]), one) for one in figure.geometry.strokes]
    measures = _measures(spans, width, room)
    words = figure.geometry.words if sum(1 for line in measures if line) else ""
    caption = [[Span(shortened(words or figure.caption, width).center(width).rstrip(), "dim")]][: room - len(measures)]
    clusters = PlotCanvas(width, max(0, room - len(measures) - len(caption)))
    is_nested = all(outline.level <= clusters.height for outline in figure.outlines)
    for members, level, colour, is_outermost in figure.outlines:
        if is_nested or is_outermost:
            ends = int(columns[members].min()), int(columns[members].max())
            _bar(clusters, level - 1 if is_nested else 0, *ends, "╰─╯", ink(colour))
    lines = [*measures, *points, *_used(clusters), *axis, *caption]
    return Drawing(centred(lines, viewport), locate=lambda x, y: ("at", unit, low + (x - _MARGIN) * unit))


def _used(canvas: PlotCanvas) -> list[Line]:
    return [line for line in canvas.lines() if any(span.text.strip() for span in line)]


def _bar(canvas: PlotCanvas, row: int, start: int, stop: int, glyphs: str, style: str) -> None:
    for at in range(start, stop + 1):
        canvas.put(row, at, glyphs[0 if at == start else 2 if at == stop else 1], style)


def _measures(spans: list[tuple[int, int, Stroke]], width: int, room: int) -> list[Line]:
    """Each in the lowest row that has room for it, with its length in it or else beside it."""
    canvas = PlotCanvas(width, max(0, min(room, 8)))
    for one, other, stroke in spans:
        (start, stop), label = sorted((one, other)), f" {stroke.label} " if stroke.label else ""
        at = (start + stop + 1 - len(label)) // 2
        if len(label) > stop - start - 1:
            at = stop + 1 if stop + len(label) < width else start - len(label)
        first, last = min(start, at), max(stop + 1, at + len(label))
        row = next((row for row in reversed(range(canvas.height)) if canvas.is_free(row, first - 1, last + 1)), None)
        if row is not None:
            style = "dim" if stroke.is_faint else "accent"
            _bar(canvas, row, start, stop, "├╌┤" if stroke.is_faint else "├─┤", style)
            for offset, letter in enumerate(label):
                canvas.put(row, at + offset, letter, "accent")
    return _used(canvas)
