"""Which figures go where: as many as fit side by side, and the rest as tabs of one panel."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tutor.explain.figures import Bars, Figure, PointsFigure, SheetFigure, Table, TreeFigure, Working

_TABS = 33
_TWO_ROWS = 14
_TALL = 24


class Panel(NamedTuple):
    figures: list[Figure]
    """More than one are tabs."""
    width: int


class PanelRow(NamedTuple):
    panels: list[Panel]
    height: int


def _is_gallery(row: Sequence[Figure]) -> bool:
    """Pictures of one kind, there to be compared."""
    return len(row) > 1 and isinstance(row[0], TreeFigure | PointsFigure) and all(type(f) is type(row[0]) for f in row)


def _least_width(figure: Figure, width: int) -> int:
    if isinstance(figure, SheetFigure):
        return min(max(36, 7 * figure.points + 14), max(width * 9 // 20, min(width - _TABS, 60)))
    return figure.width if isinstance(figure, Table | Working | Bars) else _TABS


def rows_wanted(figure: Figure) -> int:
    """With its frame. More would only be empty."""
    match figure:
        case SheetFigure():
            return 2 * figure.points + 7
        case TreeFigure():
            return 2 * figure.tree.n + 14
        case PointsFigure():
            return 14 if figure.plane.shape[1] == 1 else 28
        case Working():
            return 2 * len(figure.steps) + 2
    return figure.length + (7 if figure.note else 3)


def _appetite(figure: Figure) -> int:
    """Its share of the room that is left over."""
    return {SheetFigure: 1, TreeFigure: 4, PointsFigure: 7, Working: 4, Bars: 2}.get(type(figure), 2)


def _fitting(row: Sequence[Figure], width: int, least: int) -> int:
    if _is_gallery(row):
        return max(1, min(len(row), width // 18))
    fit = sum(total <= width for total in accumulate(_least_width(figure, width) for figure in row))
    return max(fit, min(least, len(row)))


def arrange(rows: Sequence[Sequence[Figure]], width: int, height: int, zoomed: bool) -> list[PanelRow]:
    rows = [row for row in rows if row]
    is_a_stack = width >= _TABS and all(len(row) == 1 for row in rows)
    if zoomed or not rows or (width < 56 and not is_a_stack):
        return [PanelRow([Panel([figure for row in rows for figure in row], width)], height)] if rows else []
    placed = _placed(rows, width, height)
    heights = _heights(placed, height)
    return [PanelRow(_shared_out(panels, width), size) for panels, size in zip(placed, heights, strict=True)]


def _placed(rows: Sequence[Sequence[Figure]], width: int, height: int) -> list[list[list[Figure]]]:
    """Rows of panels, each a list of its tabs."""
    most_rows = 1 if height < _TWO_ROWS else 2 if height < _TALL else 3
    placed: list[list[list[Figure]]] = []
    tabs: list[Figure] = []
    for row in rows:
        count = _fitting(row, width, 1 if placed else 2) if len(placed) < most_rows else 0
        if count:
            placed.append([[figure] for figure in row[:count]])
        tabs += row[count:]
    if len(placed) == 1 and height >= _TALL and tabs:
        count = _fitting(tabs, width, 1)
        placed.append([[figure] for figure in tabs[:count]])
        del tabs[:count]
    placed[0][-1] += tabs
    return placed


def _heights(placed: list[list[list[Figure]]], height: int) -> list[int]:
    lower = len(placed) - 1
    is_words = lower == 1 and not isinstance(placed[1][0][0], TreeFigure | PointsFigure)
    each = min(14, max(7, height * 9 // 20)) if is_words else height // len(placed)
    return [height - lower * each, *[each] * lower]


def _shared_out(panels: list[list[Figure]], width: int) -> list[Panel]:
    leads = [figures[0] for figures in panels]
    least = [18 if _is_gallery(leads) else _least_width(figure, width) for figure in leads]
    if len(panels[-1]) > 1 and len(panels) > 1:
        least[-1] = max(least[-1], min(width - sum(least[:-1]), 44))
    weights = list(map(_appetite, leads)) if sum(least) <= width else least
    spare = width - sum(least)
    widths = [size + spare * weight // sum(weights) for size, weight in zip(least, weights, strict=True)]
    widths[-1] += width - sum(widths)
    return [Panel(figures, size) for figures, size in zip(panels, widths, strict=True)]
