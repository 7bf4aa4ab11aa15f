"""Any figure, in any viewport."""

from tutor.explain.figures import Bars, Figure, PointsFigure, SheetFigure, Table, TreeFigure
from tutor.views.lines import Drawing, Viewport
from tutor.views.scatter import draw_points
from tutor.views.sheet import draw_sheet
from tutor.views.tables import draw_bars, draw_table, draw_working
from tutor.views.tree import draw_tree
from tutor.views.upright import draw_upright


def draw(figure: Figure, viewport: Viewport) -> Drawing:
    match figure:
        case SheetFigure():
            return draw_sheet(figure, viewport)
        case TreeFigure():
            # A length can be written along a branch only where that lies on its side.
            is_upright = figure.upright and viewport.turned == figure.lengths
            return (draw_upright(figure, viewport) if is_upright else None) or draw_tree(figure, viewport)
        case PointsFigure():
            return draw_points(figure, viewport)
        case Table():
            return draw_table(figure, viewport)
        case Bars():
            return draw_bars(figure, viewport)
    return draw_working(figure, viewport)
