"""Where the data begins in a grid, and which of the rows above it is the header."""

import re
from itertools import pairwise

from tutor.data.grid.cells import (
    counts_up,
    is_filler,
    is_label,
    is_missing,
    is_number,
    is_text,
    is_word,
    is_yes_no,
    mostly,
)
from tutor.data.grid.headings import means_classes, means_labels, means_names
from tutor.data.grid.rows import Row, filled_width, is_staircase
from tutor.refusal import Refusal

# How far down a header is looked for.
_DEPTH = 40
_CAPTION = re.compile(r"(?i)(table|figure|fig\.|exercise|example|question|problem|task|week|lecture|chapter)\b")
_UNIT = re.compile(r"(?i)[(\[].*[)\]]|<[a-z]+>|units?|[%$€£°]|°[CF]|[mck]?m|[mk]?g|m?[ls]|min|h|years?|usd|eur")
_YEAR = re.compile(r"(19|20)\d\d")


def first_data_row(rows: list[Row]) -> int:
    """The index of the first row with values, not counting a title or export details that hold a number."""
    filled = list(filter(None, rows))
    has_values = _has_number if any(map(_has_number, filled[1:] or filled)) else _has_answers

    def next_with_values(start: int) -> int:
        return next((index for index in range(start, len(rows)) if has_values(rows[index])), len(rows))

    start = next_with_values(0)
    for index in range(start + 1, min(len(rows), _DEPTH)):
        is_header = not has_values(rows[index]) and _is_late_header(rows[index], rows[:start], rows[start:index])
        if is_header and (below := next_with_values(index)) < len(rows):
            return below
    second = next_with_values(start + 1)
    if second < len(rows) and _is_caption(rows[start], list(filter(None, rows[second:])), not rows[start + 1]):
        return second
    return start - 1 if 0 < start < len(rows) and _starts_diagonal(rows[start - 1], rows[start]) else start


def _starts_diagonal(row: Row, below: Row) -> bool:
    """Whether a row without numbers is the tip of a triangle that has dashes or crosses on its diagonal."""
    width = filled_width(row)
    return width in (1, 2) and is_filler(row[width - 1]) and below[width : filled_width(below)] == [row[width - 1]]


def _has_number(row: Row) -> bool:
    return any(map(is_number, row))


def _has_answers(row: Row) -> bool:
    """Whether a row holds yes/no values. A lone y proves little: 'x, y' is a header."""
    answers = [cell for cell in row if is_yes_no(cell)]
    if not answers or (means_labels(row[0]) and not is_yes_no(row[0])):
        return False
    return max(map(len, answers)) > 1 or (row[0] != "x" and 2 * len(answers) >= sum(map(is_text, row)))


def _is_late_header(row: Row, titles: list[Row], details: list[Row]) -> bool:
    """Whether a row of words is the header although `details`, which hold numbers, stand above it."""
    width, words = filled_width(row), sum(map(is_word, row))
    is_apart, details = not details[-1], list(filter(None, details))
    rivals = [title for title in titles if filled_width(title) == width]
    if words < max(2, width - 1) or not all(is_word(detail[0]) for detail in details):
        return False
    if any(means_labels(rival[0]) for rival in rivals):
        return False
    are_brief = len(details) < 10 and all(filled_width(other) < width or other[0].endswith(":") for other in details)
    return means_labels(row[0]) or are_brief or (is_apart and (not rivals or len(details) == 1))


def _is_caption(row: Row, below: list[Row], is_apart: bool) -> bool:
    """Whether the first row with a number is a title such as 'Exercise 2', or a bare count of the rows."""
    firsts = [other[0] for other in below[:_DEPTH]]
    if filled_width(row) == 1:
        return all(map(is_word, firsts)) or _is_count(row, below)
    if filled_width(row) == 2 and all(map(str.isdecimal, row[:2])):  # so many rows, so many columns
        return int(row[0][:9]) == len(below) and {filled_width(other) for other in below} == {int(row[1][:9])} - {2}
    if not is_word(row[0]) or not is_label(row[0]) or means_labels(row[0]):
        return False
    is_alone = not any(map(is_word, firsts))
    is_captioned = bool(_CAPTION.match(row[0])) and not any(map(_CAPTION.match, firsts))
    is_dated = any(map(_YEAR.fullmatch, row)) and not any(map(_YEAR.fullmatch, below[0]))
    if sum(map(is_number, row)) == 1 and (is_captioned or is_dated):
        return is_alone or is_apart or filled_width(row) != filled_width(below[0])
    return is_alone and filled_width(row) != max(map(filled_width, below))


def _is_count(row: Row, below: list[Row]) -> bool:
    """A whole number alone above longer rows, unless it is the tip of their triangle."""
    widths = list(map(filled_width, below))
    if not row[0].isdecimal() or max(widths) < 2 or is_staircase([1, *widths]) or (len(row) == widths[0] == 2):
        return False
    count, is_triangle = int(row[0][:9]), is_staircase(widths)
    if count in (len(below), len(below) + is_triangle, len(below) - (not _has_number(below[0]))):
        return True
    if count > 1 and len(set(widths)) == 1 and len(row) == 1:
        raise Refusal(f"The first line announces {count} rows, but {len(below)} follow.")
    return False


def is_numeric_header(row: Row, below: list[Row]) -> bool:
    """Whether a first row that holds numbers names the columns, as ',1,2,3' and 'country,2019,2020' do."""
    row = row[: filled_width(row)]
    corner, *names = row
    if not below or not names or not _has_number(row) or len(set(names)) < len(names):
        return False
    if is_word(corner) and is_label(corner):
        return _heads_with_named_corner(corner, names, below)
    if not corner:
        return _heads_with_empty_corner(names, below)
    return _heads_without_corner(row, below)


def _first_cells(rows: list[Row]) -> Row:
    return [row[0] for row in rows]


def _is_labelled(rows: list[Row]) -> bool:
    return mostly(is_label, _first_cells(rows[:_DEPTH]))


def may_be_header(rows: list[Row]) -> bool:
    """Whether a first row that is built like the others holds what headers often do: years, 0, 1, 2, or a size."""
    first, *below = rows
    if len(below) < 2 or len(first) < 2:
        return False
    if first == [str(len(below)), "2"]:  # the table's size; over any other width, it is no row of it
        return True
    if first[0] == "0" and counts_up(first):  # what pandas writes over columns of floats that have no names
        return mostly(lambda cell: "." in cell, [cell for row in below[:_DEPTH] for cell in row])
    first = first if is_label(first[0]) else ["", *first]
    if len(first) < 3 or not all(map(_YEAR.fullmatch, first[1:])):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(first[1:])}
    if any(map(_YEAR.fullmatch, below[0][1:])) and any(map(_YEAR.fullmatch, below[1][1:])):
        return False
    is_regular = steps == {1} or (len(steps) == 1 and len(first) > 3 and min(steps) > 0)
    return is_regular or not any(re.fullmatch(r"\d{4}(\.\d*)?", cell) for row in below[:_DEPTH] for cell in row[1:])


def _heads_with_named_corner(corner: str, names: Row, below: list[Row]) -> bool:
    firsts = _first_cells(below)
    if means_names(corner) or counts_up(firsts) or names == firsts:
        return True
    if (means_labels(corner) or means_classes(corner)) and not is_yes_no(corner) and corner not in firsts:
        return True
    over_numbers = [name for name, cell in zip(names, below[-1][1:], strict=False) if is_number(cell)]
    return mostly(is_word, over_numbers)


def _heads_with_empty_corner(names: Row, below: list[Row]) -> bool:
    firsts = _first_cells(below)
    if names == firsts:
        return _repeats_labels(names, below)
    return _is_labelled(below) or _are_positions(names, firsts)


def _heads_without_corner(row: Row, below: list[Row]) -> bool:
    """As R and pandas print it: the header is one cell shorter than the rows."""
    firsts, width = _first_cells(below), max(map(filled_width, below))
    if row == firsts and row[0] not in row[1:]:
        return len(row) > 2 or width > len(row)
    if len(row) != width - 1:
        return False
    if row[1:] == firsts[:-1]:
        return True
    if _is_labelled(below):
        return not is_label(row[0])
    return counts_up(row) and counts_up(firsts)


def _repeats_labels(names: Row, below: list[Row]) -> bool:
    """A bare matrix with an empty diagonal repeats its first row down its first column too."""
    is_hollow = not any(any(row[index : index + 1]) for index, row in enumerate(below, 1))
    return not is_hollow or counts_up(names)


def _are_positions(names: Row, firsts: Row) -> bool:
    return counts_up(firsts) or (len(names) > 1 and all(firsts) and (counts_up(names) or any(map(is_word, names))))


def header_index(above: list[Row], body: list[Row]) -> int | None:
    """The header among the rows above the data. Below it may come units, or rows whose values are all bad."""
    width = max(map(filled_width, body))
    measured = {index for row in body[:20] for index, cell in enumerate(row) if is_number(cell) or is_yes_no(cell)}

    def could_head(row: Row) -> bool:
        if filled_width(row) == 1 < width:
            # Over labels and one column, a lone 'mass' is a heading and 'My results' a title.
            return width == 2 and len(row) == 1 and row[0].islower() and " " not in row[0]
        return any(is_text(cell) for index, cell in enumerate(row) if index in measured or len(row) < width)

    found = [index for index, row in enumerate(above) if could_head(row)]
    while len(found) > 1 and found[-2] == found[-1] - 1 and _belongs_under(above[found[-1]], above[found[-2]]):
        found.pop()
    return found[-1] if found else None


def _belongs_under(row: Row, upper: Row) -> bool:
    """Of two rows of text, whether the upper is the header. If not, it is a title or names groups of columns."""
    if filled_width(upper) < filled_width(row) or not all(upper[1 : filled_width(upper)]):
        return False
    if is_units(row) and (upper[0] or row[0] or all(map(_UNIT.fullmatch, row[1:]))):
        return True
    if means_labels(row[0]) or len(set(upper)) < len(upper):
        return False
    is_mistyped = any(not is_word(cell) and not is_missing(cell) for cell in row[1:] or row)
    return means_labels(upper[0]) or is_mistyped or (len(row) == 2 and not upper[0])


def is_units(row: Row) -> bool:
    """Whether a row between the header and the data gives units. A row of data would have a label."""
    cells = [cell for cell in row if not is_missing(cell)]
    if row[0] in ("", "-"):
        return True
    return len(cells) > 1 and all(map(_UNIT.fullmatch, cells))
