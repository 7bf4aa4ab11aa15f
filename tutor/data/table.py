"""The table inside a grid: a header and rows of one width, without titles, units, totals and footnotes."""

import math
import re
from dataclasses import dataclass

from tutor.data import limits
from tutor.data.cells import counts_up, is_filler, is_number, is_text, is_word
from tutor.data.grid import Grid, Row, filled_width, is_staircase, without_margins
from tutor.data.header import first_data_row, header_index, is_numeric_header, is_units
from tutor.data.headings import means_labels
from tutor.data.numerals import Notation, find_notation, rough_value
from tutor.data.wording import counted, listed, quoted, quoted_row
from tutor.refusal import Refusal

_SUMMARY = re.compile(r"(?i)(grand |column )?(totals?|sum|summe|gesamt|mean|average|avg):?")


@dataclass(frozen=True)
class Table:
    header: Row
    """As wide as the rows, or empty if there is none."""
    rows: list[Row]
    notation: Notation
    notes: tuple[str, ...]

    def column(self, index: int) -> Row:
        return [row[index] for row in self.rows]

    @property
    def width(self) -> int:
        return len(self.rows[0])


def find_table(grid: Grid) -> Table:
    rows = without_margins(grid.rows)
    if not any(rows):
        raise Refusal("There is no data: the table is empty.")
    start = first_data_row(rows)
    if start == len(rows):
        raise Refusal(
            f"There are no numbers in or under {quoted_row(next(filter(None, rows)))}. "
            "Clustering needs at least two rows of numbers."
        )
    body, footnotes = _without_footnotes(rows[start:])
    titles, header, units, body = _split_head(rows[:start], body)
    if len(body) > limits.MAX_ROWS + 1:
        raise limits.too_many_rows()
    header, body = _squared_off(header, body)
    body, summaries = _without_summaries(header, body)
    if len(body) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    if len(body[0]) > limits.MAX_COLUMNS + 1:
        raise limits.too_many_columns()
    skipped = {"above the table": titles, "under the header": units, "below the table": summaries + footnotes}
    notes = [
        f"Skipped {where}: {listed([quoted_row(row) for row in left], 3)}." for where, left in skipped.items() if left
    ]
    if any(map(is_number, header)) and header[0] and not means_labels(header[0]):
        notes.append(f"{quoted_row(header)} is read as the header. If it is data, put a header above it.")
    notation = find_notation(body, grid.separator)
    return Table(header, body, notation, (*grid.notes, *notes, *notation.notes))


def _without_footnotes(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """A last line of prose is a footnote. A lone label may be a row whose values are missing, so it stays."""
    end = len(rows)
    while end > 1:
        row = rows[end - 1]
        is_prose = (
            filled_width(row) == 1 and is_word(row[0]) and (": " in row[0] or row[0].count(" ") > 2 or row[0][0] == "#")
        )
        if row and not (
            is_prose or (filled_width(row) == 1 and is_word(row[0]) and not rows[end - 2] and all(rows[: end - 2]))
        ):
            break
        end -= 1
    return list(filter(None, rows[:end])), list(filter(None, rows[end:]))


def _split_head(above: list[Row], body: list[Row]) -> tuple[list[Row], Row, list[Row], list[Row]]:
    """Titles, the header, rows of units and the body."""
    index = header_index(above, body)
    width = max(map(filled_width, body))
    is_full = index is not None and sum(map(bool, above[index])) >= width - 1 and len(set(above[index])) >= width
    if not is_full and is_numeric_header(body[0], body[1:]):
        return list(filter(None, above)), body[0], [], body[1:]
    if index is not None and (filled_width(above[index]) >= width - 1 or above[-1]):
        between = list(filter(None, above[index + 1 :]))
        units = [row for row in between if is_units(row) and row[0] not in above[index][1:]]
        return (
            list(filter(None, above[:index])),
            above[index],
            units,
            [row for row in between if row not in units] + body,
        )
    titles = list(filter(None, above))
    if above and filled_width(above[-1]) == 1 and _lacks_first_label(body):
        titles, body = titles[:-1], [titles[-1], *body]
        if titles and is_numeric_header(titles[-1], body):
            return titles[:-1], titles[-1], [], body
    return titles, [], [], body


def _lacks_first_label(body: list[Row]) -> bool:
    """A lower triangle without its diagonal has no numbers in its first row, which so looks like a title."""
    widths = [filled_width(row) for row in body]
    if not is_text(body[0][0]) or widths != list(range(2, len(body) + 2)):
        return False
    edge = [row[width - 1] for row, width in zip(body, widths, strict=True)]
    return not all(map(is_filler, edge)) and {rough_value(cell) for cell in edge} not in ({0}, {1})


def _squared_off(header: Row, body: list[Row]) -> tuple[Row, list[Row]]:
    """The header and the rows, padded to one width. One line of numbers becomes a column."""
    if not header and len(body) == 1 and is_number(body[0][0]):
        return [], [[cell] for cell in body[0][: filled_width(body[0])]]
    widths = [filled_width(row) for row in body]
    width = max(widths)
    if header and _lacks_corner(header, body, widths):
        header = ["", *header]
    if header and len(header) < width:
        row = body[widths.index(width)]
        raise Refusal(
            f"The row {quoted_row(row)} has {counted(width, 'cell')}, but the header {quoted_row(header)} has "
            f"{len(header)}. Give each column a heading, and put quotes around a cell that holds the separator."
        )
    width = max(width, filled_width(header))
    header, *body = (
        [row if len(row) == width else (row + [""] * width)[:width] for row in [header, *body]]
        if header
        else [[], *[row if len(row) == width else (row + [""] * width)[:width] for row in body]]
    )
    return header, body


def _lacks_corner(header: Row, body: list[Row], widths: list[int]) -> bool:
    """R writes no heading over the row labels."""
    firsts = [row[0] for row in body]
    if not header[0] or (header[0] == firsts[0] and len(body) > 1):
        return bool(header[0]) and header[1:2] == firsts[1:2]
    if len(header) != max(widths) - 1:
        return False
    if is_staircase(widths) and len(body) > 2 or header[1:] == firsts[:-1] or header[:-1] == firsts[1:]:
        return True
    if 2 * sum(len(row) > len(header) for row in body) <= len(body):
        return False
    if any(map(is_text, firsts)):
        return (
            not (means_labels(header[0]) and is_number(body[0][1]))
            and all(len(row) > len(header) for row in body)
            or not means_labels(header[0])
            and 2 * widths.count(max(widths)) > len(body)
        )
    return (
        len(set(firsts)) == len(firsts)
        and all(cell.isdecimal() for cell in firsts)
        and (counts_up(firsts) or max(widths) > 2)
    )


def _without_summaries(header: Row, body: list[Row]) -> tuple[list[Row], list[Row]]:
    """A last row is a total or a mean only if it says so, or says nothing, and its numbers agree."""
    end = len(body)
    while end > 2 and end > len(body) - 3 and _may_summarise(body[end - 1], header):
        end -= 1
    for cut in range(end, len(body)):
        if all(_summarises(row, body[:cut]) for row in body[cut:]):
            return body[:cut], body[cut:]
    return body, []


def _may_summarise(row: Row, header: Row) -> bool:
    if not row[0] and header and means_labels(header[0]):
        return True
    return any(_SUMMARY.fullmatch(cell) and cell not in header[1:-1] for cell in (*row[:2], row[-1]))


def _summarises(row: Row, rows: list[Row]) -> bool:
    verdicts = []
    for index in [index for index, cell in enumerate(row) if is_number(cell)][:10]:
        values = [value for other in rows if math.isfinite(value := rough_value(other[index]))]
        claims = (sum(values), sum(values) / max(1, len(values)))
        verdicts.append(any(math.isclose(rough_value(row[index]), claim, rel_tol=0.01) for claim in claims))
    return 2 * sum(verdicts) > len(verdicts)
