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
            return (draw_upright(figure, viewport) if figure.upright and not viewport.turned else None) or draw_tree(
                figure, viewport
            )
        case PointsFigure():
            return draw_points(figure, viewport)
        case Table():
            return draw_table(figure, viewport)
        case Bars():
            return draw_bars(figure, viewport)
    return draw_working(figure, viewport)
