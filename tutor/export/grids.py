"""Sheets, tables and bars as plain grids of spans, for formats that have tables of their own."""

from tutor.explain.figures import Bars, Line, SheetFigure, Span, Table, ink
from tutor.views.sheet import row_band, sheet_cell


def grid(figure: SheetFigure | Table | Bars) -> list[Line]:
    """The first row is the header."""
    if isinstance(figure, Table):
        return [[Span(title) for title in figure.header], *map(figure.row, range(figure.length))]
    if isinstance(figure, Bars):
        bars = map(figure.bar, range(figure.length))
        return [[Span(""), Span("")], *([Span(bar.label), Span(bar.text, bar.style)] for bar in bars)]
    names = {
        c: Span(figure.name(c), ink(figure.colours[c])) for c in (*figure.clusters, figure.arriving) if c is not None
    }
    rows = [[Span(""), *(names[column] for column in figure.clusters)]]
    for place, row in enumerate(names):
        band = row_band(figure, row)
        cells = [sheet_cell(figure, row, column, index > place) for index, column in enumerate(figure.clusters)]
        rows.append([span._replace(style=f"{band} {span.style}") for span in (names[row], *cells)])
    return rows
