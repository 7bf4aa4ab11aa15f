"""The points, coloured and shaped by cluster, with one scale on both axes so that near looks near."""

import numpy as np
from rich.cells import cell_len

from tutor.clustering.arrays import Floats
from tutor.explain.figures import FEW_POINTS, PointsFigure, Span, Spot, Target, ink
from tutor.views.axis import axis_lines, ticks
from tutor.views.lines import UNLIMITED, Drawing, Viewport, centred, paragraph
from tutor.views.number_line import draw_number_line
from tutor.views.outline import curve_round
from tutor.views.plot_canvas import Dot, PlotCanvas
from tutor.views.point_marks import plot

_CELL_SHAPE = 2  # a terminal cell is about twice as tall as it is wide
_ROWS_TO_NEST = 15
_DEEPEST = 3


def draw_points(figure: PointsFigure, viewport: Viewport) -> Drawing:
    if viewport.height == UNLIMITED:
        viewport = Viewport(min(viewport.width, 70), 16)
    if viewport.width < 8 or viewport.height < 3:
        return Drawing([])
    return draw_number_line(figure, viewport) if figure.plane.shape[1] == 1 else _Scatter(figure, viewport).drawing()


class _Scatter:
    def __init__(self, figure: PointsFigure, viewport: Viewport) -> None:
        self._figure, self._viewport = figure, viewport
        (left, bottom), (right, top) = figure.corners.tolist()
        self._is_framed = viewport.width >= 28 and viewport.height >= 7
        words = figure.geometry.words if figure.geometry.words and "PC1" not in figure.caption else figure.caption
        self._caption = paragraph(words, viewport.width, "dim")[:2] if self._is_framed else []
        self._marks = ticks(bottom, top, max(2, viewport.height // 6))
        self._margin = max(len(text) for _, text in self._marks) + 1 if self._is_framed else 0
        width = viewport.width - self._margin
        self._room = viewport.height - len(self._caption) - self._is_framed - (viewport.height >= _ROWS_TO_NEST)
        self._levels = _DEEPEST if self._room >= _ROWS_TO_NEST else int(self._room >= 7)
        # The same room is left for outlines whether or not there are any yet, so that the points hold still.
        rim = 0 if len(figure.plane) > FEW_POINTS or not self._levels else 1 + (self._levels > 1)
        across = max(1, width - 1 - max(4 * rim, 4 * (len(figure.plane) <= FEW_POINTS and width > 20)))
        self._unit = (
            max((right - left) / across, (top - bottom) / max(1, self._room - 1 - 2 * rim) / _CELL_SHAPE) or 1.0
        )
        rows = round((top - bottom) / self._unit / _CELL_SHAPE)
        above = min(max(1, rim), (self._room - 1 - rows) // 2)
        self._canvas = PlotCanvas(width, min(self._room, rows + 1 + 2 * above))
        self._left = left - (width - 1 - round((right - left) / self._unit)) // 2 * self._unit
        self._top = top + above * self._unit * _CELL_SHAPE

    def _cells(self, places: Floats) -> Floats:
        """Each one's column and row."""
        cells: Floats = np.rint((places - [self._left, self._top]) / [self._unit, -self._unit * _CELL_SHAPE])
        return cells

    def _dot(self, spot: Spot) -> Dot:
        column, row = self._column_of(spot[0]), self._row_of(spot[1])
        return 2 * column + 0.6, 4 * row + 1.6

    def drawing(self) -> Drawing:
        figure, canvas, viewport = self._figure, self._canvas, self._viewport
        cells = self._cells(figure.plane)
        self._draw_outlines(cells * [2, 4] + [0.5, 1.5])
        for stroke in sorted(figure.geometry.strokes, key=lambda stroke: not stroke.is_faint):
            style = "dim" if stroke.is_faint else "accent"
            canvas.line((self._dot(stroke.start), self._dot(stroke.end)), style, 1 + stroke.is_faint)
        for centre in figure.geometry.centres:
            x, y = self._dot(centre)
            canvas.put(int(y // 4), int(x // 2), "✕", "accent")
        columns, rows = cells.astype(np.intp).T
        for (row, column), (name, style) in plot(figure, canvas, np.minimum(rows, canvas.height - 1), columns).items():
            starts = column + 1, column - cell_len(name)
            near = [(row + down, start) for down in (-1, 1) for start in (column - cell_len(name) // 2, *starts)]
            canvas.write(name, style, [*((row, start) for start in starts), *near], beside=row)
        self._write_lengths()
        lines = canvas.lines()
        if self._is_framed:
            labels = {self._row_of(y): text for y, text in self._marks}
            edges = (labels.get(row, "") + ("┤" if row in labels else "│") for row in range(len(lines)))
            lines = [[Span(edge.rjust(self._margin), "dim"), *line] for edge, line in zip(edges, lines, strict=True)]
            marks = ticks(self._left, self._left + (canvas.width - 1) * self._unit, canvas.width // 6)
            rule_rows = min(2, viewport.height - len(lines) - len(self._caption))
            lines += axis_lines(marks, self._column_of, canvas.width, viewport.width, self._margin, rule_rows)
            lines += self._caption
        skipped = max(0, (viewport.height - len(lines)) // 2)

        def locate(x: int, y: int) -> Target:
            unit = self._unit
            return "at", unit, self._left + (x - self._margin) * unit, self._top - (y - skipped) * unit * _CELL_SHAPE

        return Drawing(centred(lines, viewport), locate=locate)

    def _column_of(self, x: float) -> int:
        return round(float((x - self._left) / self._unit))

    def _row_of(self, y: float) -> int:
        return round(float((self._top - y) / (self._unit * _CELL_SHAPE)))

    def _draw_outlines(self, dots: Floats) -> None:
        """The deepest are left out where there is no room for them all."""
        outlines = self._figure.outlines
        for members, level, colour, is_outermost in outlines if self._levels else ():
            if is_outermost or level < self._levels:
                radius = 2 + 2.5 * min(level, self._levels)
                self._canvas.line(tuple(map(tuple, curve_round(dots[members], radius).tolist())), ink(colour))

    def _write_lengths(self) -> None:
        for start, end, is_faint, label in self._figure.geometry.strokes:
            (x1, y1), (x2, y2) = self._dot(start), self._dot(end)
            is_cramped = is_faint and abs(x2 - x1) + abs(y2 - y1) < 12  # it would seem to label a neighbour
            spots = [
                (int((y1 + (y2 - y1) * along) // 4) + down, round((x1 + (x2 - x1) * along) / 2 - len(label) / 2))
                for down in (0, -1, 1)
                for along in (0.5, 0.35, 0.65)
            ]
            self._canvas.write(label, "dim" if is_faint else "accent", spots if label and not is_cramped else ())
