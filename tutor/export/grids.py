"""Sheets, tables and bars as plain grids of spans, for formats that have tables of their own."""

from tutor.teaching.figures import Bars, Line, SheetFigure, Span, Table, ink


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
        band = "lit" if row in figure.leaving else "new" if row == figure.arriving else ""
        cells = [_cell(figure, row, column, band, index > place) for index, column in enumerate(figure.clusters)]
        rows.append([Span(names[row].text, f"{names[row].style} {band}"), *cells])
    return rows


def _cell(sheet: SheetFigure, row: int, column: int, band: str, mirror: bool) -> Span:
    if row == column or (row == sheet.arriving and column in sheet.leaving):
        return Span("·" * (row == column), f"dim {band}")
    smallest = not mirror and sheet.is_smallest(row, column)
    mark = "operand" if (row, column) in sheet.lit else "smallest" if smallest else "dim" * (mirror and not band)
    return Span(sheet.text(row, column), f"{band} {mark}{' cursor' * ((row, column) == sheet.cursor)}")
