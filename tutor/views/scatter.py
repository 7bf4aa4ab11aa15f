"""The points, coloured and shaped by cluster: a scatter at true proportions, or a number line."""

import numpy as np
from rich.cells import cell_len

from tutor.clustering.arrays import Floats, Ints
from tutor.explain.figures import Line, PointsFigure, Span, ink, symbol
from tutor.explain.numbers import Numbers
from tutor.views.axis import axis_lines, ticks
from tutor.views.lines import UNLIMITED, Drawing, Viewport, centred, paragraph, runs, shortened

_MOST_NAMED = 26
_CELL_SHAPE = 2  # a terminal cell is about twice as tall as it is wide


class _Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.glyphs = [[" "] * width for _ in range(height)]
        self.styles = [[""] * width for _ in range(height)]

    def write(self, row: int, column: int, text: str, style: str, *, gap: bool = True) -> bool:
        """Write only where nothing stands, and say whether that was possible."""
        size = cell_len(text)
        if not (0 <= row < len(self.glyphs) and 0 <= column <= self.width - size):
            return False
        if any(glyph != " " for glyph in self.glyphs[row][max(0, column - gap) : column + size + gap]):
            return False
        self.glyphs[row][column : column + size] = [text, *[""] * (size - 1)]
        self.styles[row][column : column + size] = [style] * size
        return True

    def lines(self) -> list[Line]:
        return [runs(glyphs, styles) for glyphs, styles in zip(self.glyphs, self.styles, strict=True)]


def draw_points(figure: PointsFigure, viewport: Viewport) -> Drawing:
    if viewport.height == UNLIMITED:
        viewport = Viewport(min(viewport.width, 70), 16)
    if viewport.width < 8 or viewport.height < 3:
        return Drawing([])
    draw = _number_line if figure.plane.shape[1] == 1 else _scatter
    return Drawing(centred(draw(figure, viewport), viewport))


def _styles(figure: PointsFigure, points: Ints) -> list[tuple[str, str]]:
    lit = np.zeros(len(figure.plane), dtype=bool)
    lit[np.asarray(figure.lit, dtype=np.intp)] = True
    colours = figure.grouping.point_colours
    return [
        (symbol(colour), f"{ink(colour)} lit strong" if on else ink(colour))
        for colour, on in zip(colours[points].tolist(), lit[points].tolist(), strict=True)
    ]


def _plot(figure: PointsFigure, canvas: _Canvas, rows: Ints, columns: Ints) -> dict[tuple[int, int], tuple[str, str]]:
    """One symbol a cell, lit points on top. Gives each cell's names and style when there are few enough to name."""
    order = np.concatenate([np.asarray(figure.lit, dtype=np.intp), np.arange(len(rows))])
    _, firsts = np.unique((rows * canvas.width + columns)[order], return_index=True)
    points, names = order[firsts], {}
    for point, (glyph, style) in zip(points.tolist(), _styles(figure, points), strict=True):
        row, column = int(rows[point]), int(columns[point])
        canvas.glyphs[row][column], canvas.styles[row][column] = glyph, style
        if len(rows) <= _MOST_NAMED:
            sharing = np.flatnonzero((rows == row) & (columns == column))
            names[row, column] = shortened(",".join(figure.labels[i] for i in sharing.tolist()), 12), style
    return names


def _spread(values: Floats, cells: float) -> float:
    """Units a cell, for the values to fill so many."""
    return float(np.ptp(values)) / max(1.0, cells)


def _number_line(figure: PointsFigure, viewport: Viewport) -> list[Line]:
    values, length = figure.plane[:, 0], viewport.width - 4
    low, unit = float(values.min()), _spread(values, length - 1) or 1.0
    canvas = _Canvas(viewport.width, max(1, min(5, viewport.height - 3)))
    base = len(canvas.glyphs) - 1
    columns = 2 + np.rint((values - low) / unit).astype(np.intp)
    for (_, column), (name, style) in _plot(figure, canvas, np.full(len(values), base), columns).items():
        start = min(max(0, column - (cell_len(name) - 1) // 2), viewport.width - cell_len(name))
        any(canvas.write(row, start, name, style) for row in reversed(range(base)))
    marks = ticks(low, float(values.max()), length // 6)
    if len(values) <= 8:
        marks = [(value, Numbers().text(value)) for value in set(values.tolist())]
    axis = axis_lines(marks, lambda value: round((value - low) / unit), length, viewport.width, 2, 2)
    used = [line for line in canvas.lines() if any(span.text.strip() for span in line)]
    return [*used, *axis, [Span(figure.caption.center(viewport.width).rstrip(), "dim")]]


def _scatter(figure: PointsFigure, viewport: Viewport) -> list[Line]:
    xs, ys = figure.plane.T
    framed = viewport.width >= 28 and viewport.height >= 7
    caption = paragraph(figure.caption, viewport.width, "dim")[:2] if framed else []
    ends = [Numbers(1 if np.ptp(ys) > 2 else 2).text(float(y)) for y in (ys.max(), ys.min())]
    margin = max(map(len, ends)) + 1 if framed else 0
    width, height = viewport.width - margin, viewport.height - len(caption) - framed
    room = width - (5 if len(xs) <= _MOST_NAMED and width > 20 else 1)
    unit = max(_spread(xs, room), _spread(ys, height - 1) / _CELL_SHAPE) or 1.0
    columns = np.rint((xs - xs.min()) / unit).astype(np.intp)
    rows = np.rint((ys.max() - ys) / unit / _CELL_SHAPE).astype(np.intp)
    indent, lowest = (width - 1 - int(columns.max())) // 2, int(rows.max())
    above = min(1, (height - 1 - lowest) // 2)
    canvas = _Canvas(width, min(height, lowest + 1 + 2 * above))
    for (row, column), (name, style) in _plot(
        figure, canvas, np.minimum(rows + above, height - 1), columns + indent
    ).items():
        spots = [(row, column + 1), (row, column - cell_len(name)), (row - 1, column), (row + 1, column)]
        any(canvas.write(*spot, name, style, gap=spot[0] != row) for spot in spots)
    if not framed:
        return canvas.lines()
    labels = {above + lowest: ends[1], above: ends[0]}
    lines = [
        [Span(labels.get(row, "").rjust(margin - 1) + ("┤" if row in labels else "│"), "dim"), *line]
        for row, line in enumerate(canvas.lines())
    ]
    low = float(xs.min()) - indent * unit
    marks = ticks(low, low + (width - 1) * unit, width // 6)
    rule_rows = 1 + (len(lines) < height)
    return (
        lines + axis_lines(marks, lambda x: round((x - low) / unit), width, viewport.width, margin, rule_rows) + caption
    )
