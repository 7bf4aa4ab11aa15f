"""Files, standard input, pasted text and bundled names to a dataset.

Every source first becomes a grid of text cells. The table is then found inside the grid, and read as a matrix if it
is one and as points otherwise.
"""

from dataclasses import replace

from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.grid.cells import as_text
from tutor.data.grid.records import record_rows
from tutor.data.grid.rows import Grid
from tutor.data.grid.separators import text_grid
from tutor.data.grid.source import fetch, source_name
from tutor.data.meaning.matching import find_candidate
from tutor.data.meaning.matrix import read_matrix
from tutor.data.meaning.points import read_points
from tutor.data.meaning.table import find_table
from tutor.refusal import Refusal
from tutor.text import counted

_DEFAULTS = ReadOptions()


def load(source: str, options: ReadOptions = _DEFAULTS) -> Dataset:
    """Read a path, `-` for standard input, or a bundled dataset by name."""
    content, notes = fetch(source, options.sheet, options.encoding)
    grid = text_grid(content) if isinstance(content, str) else content
    return _read_grid(replace(grid, notes=grid.notes + notes), source_name(source), options)


def read_text(text: str, name: str, options: ReadOptions = _DEFAULTS) -> Dataset:
    """Read text that was pasted or typed."""
    return _read_grid(text_grid(text), name, options)


def read_content(source: str, encoding: str | None = None) -> str | list[list[str]]:
    """A file's text, or a workbook's rows."""
    content, _ = fetch(source, None, encoding)
    return (
        content if isinstance(content, str) else [[as_text(cell) for cell in row] for row in content.rows if any(row)]
    )


def read_table(source: str, sheet: str | None = None, encoding: str | None = None) -> list[list[str]]:
    """The text cells of a roster, without empty rows. Titles and the header stay in."""
    content, _ = fetch(source, sheet, encoding)
    rows = record_rows(content) if isinstance(content, str) else content.rows
    # An empty column in the middle or at the end is one that the user has yet to fill in.
    margin = min((next(index for index, cell in enumerate(row) if cell) for row in rows if any(row)), default=0)
    return [[as_text(cell) for cell in row[margin:]] for row in rows if any(row)]


def _read_grid(grid: Grid, name: str, options: ReadOptions) -> Dataset:
    table = find_table(grid)
    if options.kind == "points" or (options.columns and options.kind is None):
        return read_points(table, name, options)
    if options.columns:
        raise Refusal(f"--columns picks the measurements of points, so it cannot go with --input {options.kind}.")
    if candidate := find_candidate(table, options):
        reading = read_matrix(table, candidate, name, options)
        return reading if isinstance(reading, Dataset) else read_points(table, name, options, reading)
    if options.kind:
        raise Refusal(
            f"--input {options.kind} needs a square or a triangle, but the table has "
            f"{counted(len(table.rows), 'row')} and {counted(table.width, 'column')}. For points, leave it out."
        )
    return read_points(table, name, options)
