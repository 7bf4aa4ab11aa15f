"""Where the data begins in a grid, and which of the rows above it is the header."""

import re

from tutor.data.cells import counts_up, is_filler, is_missing, is_number, is_text, is_word, is_yes_no
from tutor.data.grid import Row, filled_width
from tutor.data.headings import means_classes, means_labels

# How far down a header is looked for.
_DEPTH = 40
_CAPTION = re.compile(r"(?i)(table|figure|fig\.|exercise|example|question|problem|task|week|lecture|chapter)\b")
_UNIT = re.compile(r"(?i)[(\[].*[)\]]|<[a-z]+>|units?|[%$€£°]|°[CF]|[mck]?m|[mk]?g|m?[ls]|min|h|years?|usd|eur")
_YEAR = re.compile(r"(19|20)\d\d")


def first_data_row(rows: list[Row]) -> int:
    """The index of the first row with values, not counting a title or export details that hold a number."""
    filled = list(filter(None, rows))
    has_values = _has_number if any(map(_has_number, filled[1:] or filled)) else _has_answers
    valued = (index for index, row in enumerate(rows) if has_values(row))
    start = next(valued, len(rows))
    for index in range(start + 1, min(len(rows), _DEPTH)):
        is_header = not has_values(rows[index]) and _heads_a_table(rows[index], rows[:index], start)
        if is_header and (below := next((later for later in range(index, len(rows)) if has_values(rows[later])), None)):
            return below
    second = next(valued, None)
    return second if second is not None and _is_caption(rows[start], [row for row in rows[second:] if row]) else start


def _has_number(row: Row) -> bool:
    return any(map(is_number, row))


def _has_answers(row: Row) -> bool:
    answers = sum(map(is_yes_no, row))
    if answers == 0 or means_labels(row[0]) and not is_yes_no(row[0]):
        return False
    return any(len(cell) > 1 for cell in row if is_yes_no(cell)) or answers >= sum(map(is_text, row[1:])) > (
        row[0] == "x"
    )


def _heads_a_table(row: Row, above: list[Row], start: int) -> bool:
    """Whether a row of words is a header although rows with numbers, from `start` on, stand above it."""
    words = sum(map(is_word, row))
    if (
        words == 0
        or words < filled_width(row) - 1
        or any(sum(map(is_word, title)) >= words > 1 and means_labels(title[0]) for title in above[:start])
    ):
        return False
    details = [detail for detail in above[start:] if detail]
    if words == 1 or not all(is_word(detail[0]) for detail in details):
        return False
    is_narrow = all(filled_width(detail) < filled_width(row) or detail[0].endswith(":") for detail in details)
    is_first_header = not any(filled_width(title) == filled_width(row) for title in above[:start])
    return (
        means_labels(row[0])
        or (is_narrow and len(details) < 10)
        or (not above[-1] and (is_first_header or len(details) < 2))
    )


def _is_caption(row: Row, below: list[Row]) -> bool:
    """Whether the first row with a number is like 'Exercise 2', or a bare count of the rows."""
    firsts = [other[0] for other in below[:_DEPTH]]
    if filled_width(row) == 1:
        return all(map(is_word, firsts))
    if _CAPTION.match(row[0]):
        return (
            filled_width(row) != filled_width(below[0])
            and not any(map(_CAPTION.match, firsts))
            or not any(map(is_word, firsts))
        )
    is_odd = is_word(row[0]) and not is_filler(row[0]) and not any(map(is_word, firsts)) and not means_labels(row[0])
    return is_odd and filled_width(row) != max(map(filled_width, below))


def is_numeric_header(row: Row, below: list[Row]) -> bool:
    """Whether a first row that holds numbers names the columns, as ',1,2,3' and 'country,2019,2020' do."""
    if not below:
        return False
    firsts = [other[0] for other in below]
    corner, *names = row = row[: filled_width(row)]
    width = max(map(filled_width, below))
    is_labelled = 2 * sum(is_text(cell) and not is_filler(cell) for cell in firsts[:_DEPTH]) > len(firsts[:_DEPTH])
    if len(set(names)) < len(names) or not names:
        return False
    if is_word(corner) and not is_filler(corner):
        is_heading = (means_labels(corner) or means_classes(corner)) and not is_yes_no(corner) and corner not in firsts
        words = sum(is_word(name) and is_number(cell) for name, cell in zip(names, below[-1][1:], strict=False))
        years = all(map(_YEAR.fullmatch, names)) and not any(map(_YEAR.fullmatch, below[0][1:]))
        return is_heading or not is_labelled or names == firsts or (years and len(names) > 1) or 2 * words > len(names)
    if not corner:
        if names == firsts:
            # A bare matrix with an empty diagonal also repeats its first row down its first column.
            is_hollow = not any(other[index : index + 1] not in ([], [""]) for index, other in enumerate(below, 1))
            return not is_hollow or (names[0].isdecimal() and len(names[0]) < 10 and counts_up(names, (int(names[0]),)))
        return (
            is_labelled
            or counts_up(firsts)
            or (all(firsts) and (counts_up(names) or any(map(is_word, names))))
            and len(names) > 1
        )
    # With no corner, the header is one cell short of its rows.
    if row == firsts and len(set(row)) == len(row):
        return len(row) > 2 or width > len(row)
    if len(row) != width - 1:
        return False
    return (
        names == firsts[:-1]
        or (counts_up(row) and (is_labelled or counts_up(firsts)))
        or (is_labelled and all(map(_YEAR.fullmatch, row)))
    )


def header_index(above: list[Row], body: list[Row]) -> int | None:
    """The header among the rows above the data. Below it may come units, or rows whose values are all bad."""
    width = max(map(filled_width, body))
    measured = {index for row in body[:20] for index, cell in enumerate(row) if is_number(cell) or is_yes_no(cell)}
    candidates = [
        index
        for index, row in enumerate(above)
        if (
            width == 1
            or filled_width(row) > 1
            or (width == 2 and len(row) == 1 and len(row[0].split()) == 1 and row[0].islower())
        )
        and any(is_text(cell) for column, cell in enumerate(row) if column in measured or len(row) < width)
    ]
    while len(candidates) > 1 and _belongs_under(
        above[candidates[-1]], above[candidates[-2]], candidates[-1] - candidates[-2]
    ):
        candidates.pop()
    return candidates[-1] if candidates else None


def _belongs_under(row: Row, upper: Row, distance: int) -> bool:
    if filled_width(upper) < filled_width(row) or distance > 1 or not all(upper[1 : filled_width(upper)]):
        return False
    if is_units(row):
        return True
    if means_labels(row[0]) or len(set(upper)) < len(upper):
        return False
    is_mistyped = any(not is_word(cell) and not is_missing(cell) for cell in row[1:] or row)
    return means_labels(upper[0]) or is_mistyped or (not row[0] and bool(upper[0])) or (len(row) == 2 and not upper[0])


def is_units(row: Row) -> bool:
    """Whether a row under the header gives units, or only names the column of labels as pandas does."""
    cells = [cell for cell in row if not is_missing(cell)]
    return (
        all(map(_UNIT.fullmatch, cells))
        and len(cells) > (row[0] in cells and len(row[0]) < 3)
        or not row[0]
        or (len(cells) == 1 and means_labels(cells[0]))
    )
