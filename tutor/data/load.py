"""Files, standard input, pasted text and bundled names to a dataset.

Every source first becomes a grid of text cells. The table is then found inside the grid, and read as a matrix if it
is one and as points otherwise.
"""

import os
import re
from dataclasses import replace

from tutor.data import limits
from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.grid.cells import as_text
from tutor.data.grid.lines import plain_lines
from tutor.data.grid.plain import large_square, plain_grid
from tutor.data.grid.rows import Grid
from tutor.data.grid.source import fetch, fetch_bundled, source_name
from tutor.data.meaning.alignment import read_alignment
from tutor.data.meaning.matching import find_candidate, refuse_cut_square
from tutor.data.meaning.matrix import matrix_dataset, read_matrix
from tutor.data.meaning.points import read_points
from tutor.data.meaning.table import find_table
from tutor.refusal import Refusal
from tutor.text import counted

_DEFAULTS = ReadOptions()
_NOT_DATA = {
    "assignment": "This is an assignment, not data. Choose Do an assignment, or run `linkage-tutor quiz` on it.",
    "hand-in": "This is a hand-in, not data. It goes to your lecturer, and `linkage-tutor grade` marks it.",
    "pack": "This is a lecturer's pack, not data. `linkage-tutor grade` marks against it.",
}


def load(source: str, options: ReadOptions = _DEFAULTS) -> Dataset:
    """Read a path, `-` for standard input, or a bundled dataset by name."""
    content, notes = fetch(source, options.sheet, options.encoding)
    name = source_name(source)
    data = read_text(content, name, options) if isinstance(content, str) else _read_sheet(content, name, options)
    return replace(data, notes=data.notes + notes) if notes else data


def load_bundled(name: str) -> Dataset:
    """Even where a file has that name."""
    return read_text(fetch_bundled(name), name)


def read_text(text: str, name: str, options: ReadOptions = _DEFAULTS) -> Dataset:
    """Read text that was pasted or typed."""
    if own := re.match(r'\s*\{\s*"format": "linkage-tutor (assignment|hand-in|pack)"', text):
        raise Refusal(_NOT_DATA[own[1]])
    if options in (_DEFAULTS, ReadOptions("distances")) and (square := large_square(text)):
        return matrix_dataset(name, "distances", *square)
    if grid := plain_grid(text := plain_lines(text)):
        return read_grid(grid, name, options)
    from tutor.data.grid.shapes import shaped_grid  # plain CSV does not pay for compiling the other grammars

    return read_grid(shaped_grid(text), name, options)


def _read_sheet(grid: Grid, name: str, options: ReadOptions) -> Dataset:
    from tutor.data.grid.shapes import sequences_in

    return read_grid(sequences_in(grid), name, options)


def names_a_file(text: str) -> bool:
    """Rather than being the content itself. Nobody's table or answer looks like a file's name."""
    return os.path.exists(text) or re.fullmatch(r"[^,;()\n]*\.[A-Za-z]{1,6}|[^\s,;()\[0-9][^\s,;()]*", text) is not None


def read_content(source: str, encoding: str | None = None) -> str | list[list[str]]:
    """A file's text, or a workbook's rows."""
    content, _ = fetch(source, None, encoding)
    return (
        content if isinstance(content, str) else [[as_text(cell) for cell in row] for row in content.rows if any(row)]
    )


def read_table(source: str, sheet: str | None = None, encoding: str | None = None) -> list[list[str]]:
    """The text cells of a roster, without empty rows. Titles and the header stay in."""
    from tutor.data.grid.records import record_rows

    content, _ = fetch(source, sheet, encoding)
    rows = record_rows(content) if isinstance(content, str) else content.rows
    # An empty column in the middle or at the end is one that the user has yet to fill in.
    margin = min((next(index for index, cell in enumerate(row) if cell) for row in rows if any(row)), default=0)
    return [[as_text(cell) for cell in row[margin:]] for row in rows if any(row)]


def read_grid(grid: Grid, name: str, options: ReadOptions) -> Dataset:
    if grid.kind == "sequences":
        if options.kind not in (None, "sequences"):
            raise Refusal(f"These are sequences of letters, not {options.kind}. Leave out --input.")
        return read_alignment(grid, name)
    if options.kind == "sequences":
        raise Refusal("There are no sequences here. Give FASTA, or a name and its letters on each line.")
    table = find_table(grid, options)
    if table.width > limits.MAX_COLUMNS + limits.SPARE:
        raise limits.too_many_columns()
    is_about_points = options.columns or options.points_in
    options = replace(options, kind=options.kind or ("points" if is_about_points else grid.kind))
    as_points = replace(options, points_in=options.points_in or ("rows" if grid.is_upright else None))
    if options.kind == "points":
        return read_points(table, name, as_points)
    if is_about_points:
        raise Refusal(f"--columns and --points-in are for points, so they cannot go with --input {options.kind}.")
    if (candidate := find_candidate(table, options)) and (matrix := read_matrix(table, candidate, name, options)):
        return matrix
    if options.kind:
        raise Refusal(
            f"A matrix of {options.kind} must be a square or a triangle, but the table has "
            f"{counted(len(table.rows), 'row')} and {counted(table.width, 'column')}."
        )
    refuse_cut_square(table)
    return read_points(table, name, as_points)
