"""The points' own symbols and names, on a scatter or a number line."""

import numpy as np

from tutor.clustering.arrays import Ints
from tutor.explain.figures import FEW_POINTS, PointsFigure, ink, symbol
from tutor.views.lines import shortened
from tutor.views.plot_canvas import PlotCanvas


def plot(figure: PointsFigure, canvas: PlotCanvas, rows: Ints, columns: Ints) -> dict[tuple[int, int], tuple[str, str]]:
    """One symbol a cell, lit points on top. Gives each cell's names and style when there are few enough to name."""
    held, lit = [] if figure.held is None else [figure.held], np.asarray(figure.lit, dtype=np.intp)
    order = np.concatenate([np.array(held, dtype=np.intp), lit, np.arange(len(rows))])
    shown = order[np.unique((rows * canvas.width + columns)[order], return_index=True)[1]]
    is_lit, names = set(lit.tolist()), {}
    marks = np.column_stack([shown, rows[shown], columns[shown], figure.grouping.point_colours[shown]])
    for point, row, column, colour in marks.tolist():
        style = "cursor" if point == figure.held else f"{ink(colour)} lit strong" if point in is_lit else ink(colour)
        canvas.put(row, column, symbol(colour), style)
        if len(rows) <= FEW_POINTS or point == figure.held:
            sharing = np.flatnonzero((rows == row) & (columns == column))
            names[row, column] = shortened(",".join(figure.labels[i] for i in sharing.tolist()), 12), style
    return names
