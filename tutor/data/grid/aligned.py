"""Text that only spaces divide. Where a row is short, its alignment shows which cells are empty."""

import re
from textwrap import dedent

from tutor.data import limits
from tutor.data.grid.cells import is_number
from tutor.data.grid.header import first_data_row
from tutor.data.grid.rows import Grid, Row, is_staircase
from tutor.data.grid.spaced_cells import GLUE, glue_numbered, glue_quoted, glue_repeated, glue_words, unglued
from tutor.data.grid.wrapped import joined_blocks, joined_rows

Extent = tuple[int, int]

_TOKEN = re.compile(r"\S+")
_R_COLUMN = re.compile(r"\[,(\d+)\]")
_R_ROW = re.compile(r"\[(\d+),\]")
_LABEL_MARK = re.compile(r"^(\s*[^\W\d]\w*)(:| =)(?= +[-−]?\d)|^(\s*\d+)[:.)](?= +[^\W\d])")
# Two commas or more make a list, unless they group thousands.
_LIST = re.compile(r"(?<!\S)(?!\d{1,3}(,\d{3})+(\.\d+)?(?!\S))[-\d.]+(,[-\d.]+){2,}(?!\S)")
_PROSE = re.compile(r"(?i)\b(the|of|for|in|between|from|my|matrix|data|table|distances|similarities)\b|[.:]$")


def aligned_grid(lines: list[str]) -> Grid:
    counted = joined_rows(lines)
    lines = counted or joined_blocks(dedent("\n".join(line.expandtabs() for line in lines)).split("\n"))
    if sum(map(bool, lines)) > limits.MAX_ROWS + limits.SPARE:
        raise limits.too_many_rows()
    lines = _glue_printed_names([_without_punctuation(glue_quoted(line)) for line in lines])
    lines, notes = glue_numbered(glue_repeated(lines))
    start = 0 if counted else first_data_row([line.split() for line in lines])
    head = lines[:start]
    body = glue_words(lines[start:], next((len(line.split()) for line in reversed(head) if line.strip()), 0))
    rows = [line.split() for line in body]
    widths = [len(row) for row in rows if row]
    width = max(widths, default=0)
    columns = _column_spans([line for line, row in zip(body, rows, strict=True) if len(row) == width][:20])
    # A triangle is read by the lengths of its rows, so there is no need to place its cells.
    if not (is_staircase(widths) and len(widths) > 3):
        # A header of numbers often loses its indent when it is pasted.
        first = 1 if rows and is_number(rows[0][0]) and body[0][0] != " " and not any(head) else 0
        for index in range(first, len(rows)):
            if 0 < len(rows[index]) < width:
                rows[index] = _placed(body[index], columns)
    # The labels may have no heading, and a triangle's last column no values.
    fitting = range(max(2, width - 1), width + 1 + (len(set(widths)) > 1))
    rows = [_heading_cells(line, columns, fitting) if line.strip() else [] for line in head] + rows
    return Grid([unglued(row) for row in rows], " ", notes)


def _without_punctuation(line: str) -> str:
    """Spaces in place of R's brackets, the colon after a label, and commas that are no decimal marks."""
    if "[" in line:
        line = _R_COLUMN.sub(lambda index: index[1].rjust(len(index[0])), line)
        line = _R_ROW.sub(lambda index: index[1].ljust(len(index[0])), line)
    if "," in line:
        line = re.sub(r"(?<=\d),(?!\S)", " ", line)
        line = _LIST.sub(lambda numbers: numbers[0].replace(",", " "), line)
    return _LABEL_MARK.sub(lambda label: (label[1] or label[3]).ljust(len(label[0])), line[:100]) + line[100:]


def _glue_printed_names(lines: list[str]) -> list[str]:
    """R and pandas print the labels left of where the header starts, so even 'Hornet 4 Drive' is one label."""
    top = next((index for index, line in enumerate(lines) if line.startswith("   ")), len(lines))
    rows = list(filter(None, lines[top + 1 :]))
    if (
        not rows
        or not all(row[0].isalpha() for row in rows)
        or any(re.search(r"\d\s+\d", line) for line in lines[:top])
    ):
        return lines
    header = lines[top]
    indent = len(header) - len(header.lstrip())
    margin = next((at for at in range(indent - 1, 0, -1) if all(not row[at : at + 1].strip() for row in rows)), 0)
    labels = [row[:margin].rstrip() for row in rows]
    if any("  " in label for label in labels) or len(header.rstrip()) != max(len(row.rstrip()) for row in rows):
        return lines
    rows = [label.replace(" ", GLUE) + row[len(label) :] for label, row in zip(labels, rows, strict=True)]
    for heading in _flush_right(header, [end for _, end in _spans(max(rows, key=lambda row: len(row.split())))]):
        header = header.replace(heading, heading.replace(" ", GLUE), 1)
    return [*lines[:top], header, *rows]


def _spans(line: str) -> list[Extent]:
    return [token.span() for token in _TOKEN.finditer(line)]


def _column_spans(full_lines: list[str]) -> list[Extent]:
    columns = zip(*map(_spans, full_lines), strict=True)
    return [(min(start for start, _ in column), max(end for _, end in column)) for column in columns]


def _placed(line: str, columns: list[Extent]) -> Row:
    """A short row's cells under the columns that they stand in, or from the left if they line up with none."""
    row = [""] * len(columns)
    index = 0
    for start, end in _spans(line):
        while index < len(columns) and columns[index][1] <= start:
            index += 1
        overlaps = sum(left < end for left, _ in columns[index : index + 2])
        if overlaps != 1 or row[index]:
            return line.split()
        row[index] = line[start:end]
    return row


def _heading_cells(line: str, columns: list[Extent], fitting: range) -> Row:
    """A line above the data as one heading for each column or, if it cannot be split so, as a title."""
    title = [line.strip()]
    by_wide_gaps = re.split(r"\s\s+", line.strip())
    if by_wide_gaps == title and _PROSE.search(line) and not line.startswith("  "):
        return title
    with_units = re.sub(r" (?=[(\[])", GLUE, line).split()
    splits = (_flush_right(line, [end for _, end in columns]), with_units, line.split(), by_wide_gaps)
    return next((cells for cells in splits if len(cells) in fitting), title)


def _flush_right(line: str, ends: list[int]) -> Row:
    """R ends each heading where its column ends, which keeps 'New York' whole. Empty if the line is not so."""
    word_ends = [end for _, end in _spans(line)]
    if not ends or line[: ends[0]].strip() or word_ends[-1] != ends[-1] or not set(ends[1:]) <= set(word_ends):
        return []
    headings = [line[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]
    return [] if any("  " in heading for heading in headings) else headings
