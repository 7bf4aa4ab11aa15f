"""The table inside a grid: a header and rows of one width, without titles, units, totals and footnotes."""

from dataclasses import dataclass, field

from tutor.data.dataset import ReadOptions
from tutor.data.grid.cells import counts_up, is_filler, is_number, is_text, is_word
from tutor.data.grid.header import first_data_row, header_index, is_numeric_header, is_units
from tutor.data.grid.headings import means_labels
from tutor.data.grid.lines import is_prose
from tutor.data.grid.rows import Grid, Row, filled_width, is_staircase, padded, without_margins
from tutor.data.meaning.numerals import Notation, find_notation, rough_value
from tutor.data.meaning.totals import split_totals
from tutor.data.quoting import quoted_row
from tutor.refusal import Refusal
from tutor.text import counted, listed


@dataclass(frozen=True)
class CellTable:
    header: Row
    """As wide as the rows, or empty if there is none."""
    rows: list[Row]
    notation: Notation
    notes: tuple[str, ...]
    said: str = ""
    may_be_columns: bool = False
    nominal: tuple[int, ...] = ()
    is_literal: bool = False
    """Whether it came from code or a sentence, where nobody numbers the rows."""

    def column(self, index: int) -> Row:
        return [row[index] for row in self.rows]

    @property
    def width(self) -> int:
        return len(self.rows[0])


@dataclass(frozen=True)
class _Parts:
    titles: list[Row]
    header: Row
    body: list[Row]
    units: list[Row] = field(default_factory=list)


def find_table(grid: Grid, options: ReadOptions) -> CellTable:
    if grid.header is None:
        return _loose_table(grid, options)
    if not grid.rows:
        raise Refusal("There is no data: the table is empty.")
    width = max(map(len, grid.rows))
    rows = [padded(row, width) for row in grid.rows]
    notation = find_notation(rows, grid.separator)
    notes = (*grid.notes, *notation.notes)
    header = padded(grid.header, width) if grid.header else []
    return CellTable(header, rows, notation, notes, grid.said, grid.may_be_columns, grid.nominal, not grid.header)


def _loose_table(grid: Grid, options: ReadOptions) -> CellTable:
    rows = without_margins(grid.rows)
    if not any(rows):
        raise Refusal("There is no data: the table is empty.")
    start = first_data_row(rows)
    if start == len(rows) and any("<table" in cell.lower() for row in rows for cell in row):
        raise Refusal("This is a web page's source. Open the page, copy its table, and paste that.")
    if start == len(rows):
        raise Refusal(
            f"There are no numbers in or under {quoted_row(next(filter(None, rows)))}. "
            "Clustering needs at least two rows of numbers."
        )
    body, footnotes = _split_footnotes(rows[start:])
    is_printed = grid.separator == " "
    parts = _split_head(rows[:start], body, is_printed)
    if options.header == "yes" and not parts.header and parts.body[1:]:
        parts = _Parts(parts.titles, parts.body[0], parts.body[1:])
    elif options.header == "no" and parts.header:
        parts = _Parts(parts.titles, [], [parts.header, *parts.body])
    header, body = _squared_off(parts.header, parts.body, is_printed)
    body, totals = split_totals(header, body, options)
    remarks = {
        "Skipped above the table: {}.": parts.titles,
        "Skipped under the header: {}.": parts.units,
        "Skipped below the table: {}.": totals + footnotes,
        "{} is read as the header.": [header] if any(map(is_number, header)) and header[0] else [],
    }
    notes = [remark.format(listed(list(map(quoted_row, found)), 3)) for remark, found in remarks.items() if found]
    notation = find_notation(body, grid.separator)
    said = " ".join([grid.said, *(" ".join(row) for row in parts.titles + footnotes)])
    return CellTable(header, body, notation, (*grid.notes, *notes, *notation.notes), said)


def _split_footnotes(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    end = len(rows)
    while end > 1 and (not rows[end - 1] or _is_footnote(rows[end - 1], rows[: end - 1])):
        end -= 1
    return list(filter(None, rows[:end])), list(filter(None, rows[end:]))


def _is_footnote(row: Row, above: list[Row]) -> bool:
    """Prose, or a line set apart. Any other lone label is a row whose values are missing."""
    if filled_width(row) > 1 or not is_word(row[0]):
        return False
    if len(row) > 1 and above[-1] and ": " not in row[0] and is_text(above[-1][0]) and not is_prose(row[0]):
        return False  # its separators keep places for values
    return ": " in row[0] or row[0].count(" ") > 2 or row[0][0] == "#" or (not above[-1] and all(above[:-1]))


def _split_head(above: list[Row], body: list[Row], is_printed: bool) -> _Parts:
    index = header_index(above, body)
    header = [] if index is None else above[index]
    width = max(map(filled_width, body))
    titles = list(filter(None, above))
    is_complete = len(set(header) - {""}) >= max(1, width - 1)
    if not is_complete and is_numeric_header(body[0], body[1:]):
        return _Parts(titles, body[0], body[1:])
    if index is not None and (filled_width(header) >= width - 1 or above[-1]):
        between = list(filter(None, above[index + 1 :]))
        # Under its header, pandas prints the name of the labels on a line of its own.
        is_index_named = is_printed and not is_staircase(list(map(filled_width, between + body)))
        units = [
            row
            for row in between
            if is_units(row) or (is_index_named and len(row) == 1 < width and row[0] not in header)
        ]
        return _Parts(
            list(filter(None, above[:index])), header, [row for row in between if row not in units] + body, units
        )
    if above and above[-1] and all(map(is_filler, above[-1][1:])) and _lacks_first_label(above[-1], body):
        return _Parts(titles[:-1], [], [titles[-1], *body])
    return _Parts(titles, [], body)


def _lacks_first_label(row: Row, body: list[Row]) -> bool:
    """The first row of a lower triangle may have no number, and so look like a title."""
    widths = [filled_width(other) for other in body]
    if filled_width(row) > 1:
        return is_text(body[0][0])
    if not is_text(body[0][0]) or widths != list(range(2, len(body) + 2)):
        return False
    edge = [other[width - 1] for other, width in zip(body, widths, strict=True)]
    return not all(map(is_filler, edge)) and {rough_value(cell) for cell in edge} not in ({0}, {1})


def _squared_off(header: Row, body: list[Row], is_printed: bool) -> tuple[Row, list[Row]]:
    """The header and the rows, padded to one width. One line of numbers becomes a column."""
    widths = [filled_width(row) for row in body]
    width = max(widths)
    if not header:
        is_list = len(body) == 1 and is_number(body[0][0])
        return [], [[cell] for cell in body[0][:width]] if is_list else [padded(row, width) for row in body]
    if header[0] and _lacks_corner(header, body, widths, is_printed):
        header = ["", *header]
    if len(header) < width:
        raise Refusal(
            f"The row {quoted_row(body[widths.index(width)])} has {counted(width, 'cell')}, but the header "
            f"{quoted_row(header)} has {len(header)}. "
            "Give each column a heading, and put quotes around a cell that holds the separator."
        )
    width = max(width, filled_width(header))
    return padded(header, width), [padded(row, width) for row in body]


def _lacks_corner(header: Row, body: list[Row], widths: list[int], is_printed: bool) -> bool:
    """Whether the row labels have no heading, as in R. A row that is merely too long must not pass for that."""
    firsts = [row[0] for row in body]
    if len(body) > 1 and header[0] == firsts[0]:
        return header[1:2] == firsts[1:2]
    if len(header) != max(widths) - 1:
        return False
    if (is_staircase(widths) and len(body) > 2) or header[1:] == firsts[:-1] or header[:-1] == firsts[1:]:
        return True
    if 2 * sum(len(row) > len(header) for row in body) <= len(body):
        return False
    if any(map(is_text, firsts)):
        return not (means_labels(header[0]) and any(map(is_number, body[0][1:2])))
    are_row_numbers = len(set(firsts)) == len(firsts) and all(cell.isdecimal() for cell in firsts)
    return are_row_numbers and (counts_up(firsts) or is_printed)
