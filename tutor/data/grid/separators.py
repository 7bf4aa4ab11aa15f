"""The guesser for loose tables: text to a grid, by the separator that gives a table of values."""

import csv
import re
from dataclasses import replace
from itertools import takewhile

from tutor.data import limits
from tutor.data.grid.aligned import aligned_grid
from tutor.data.grid.cells import is_number, is_yes_no, numbers_in
from tutor.data.grid.lines import is_prose, refuse_common_factor, refuse_if_shortened, table_lines
from tutor.data.grid.rows import Grid, Row
from tutor.data.quoting import quoted
from tutor.refusal import Refusal
from tutor.text import listed

# The rarer a character is inside a cell, the earlier it comes.
SEPARATORS = ("\t", ";", "|", ",")
_SAMPLE_LINES = 30
_PRINT_WIDTH = 250
_DECIMAL_COMMA = re.compile(r"[-+−]?(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+([eE][-+]?\d+)?%?")
_LABEL_AND_NUMBER = re.compile(r"([^\s,]*[^\s,\d]\d*):? +[-+−]?[\d.]+ *,")
_ONE_HEADING = re.compile(r"(?i)(?!points|data|coord)\S*[^\s:]")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"^(\*\*|__|\*|`)(.+)\1$")


def loose_grid(text: str) -> Grid:
    lines, around = table_lines(text)
    refuse_common_factor(lines)
    lines, prose = _without_prose(lines)
    start = next((index for index, line in enumerate(lines) if re.search(r"\d", line)), 0)
    refuse_if_shortened([*lines[max(0, start - 1) :], *(line for line in around + prose if "more" in line)])
    grid, skipped = _grid(lines), around + prose
    notes = (f"Not read as data: {listed([quoted(line.strip()) for line in skipped], 3)}.",) if skipped else ()
    return replace(grid, notes=notes + grid.notes, said=" ".join(skipped))


def _without_prose(lines: list[str]) -> tuple[list[str], list[str]]:
    """Sentences with numbers in them, above or below. Other titles and footnotes are found among the cells."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    middle = lines[filled[len(filled) // 2]] if filled else ""

    def is_apart(index: int) -> bool:
        line = lines[index]
        marks = [mark for mark in SEPARATORS if line.count(mark) == middle.count(mark) > 0 and line is not middle]
        could_head = index < filled[len(filled) // 2]
        tokens = line.split()
        is_title = (
            could_head and 0 < 2 * numbers_in(line) < len(tokens) and tokens[-1].isalpha() and tokens[-1].islower()
        )
        is_title = is_title and is_number(middle.split()[-1]) and not any(mark in line for mark in SEPARATORS)
        return (is_prose(line) or is_title) and not any(
            could_head or _has_value(_rough_cells(line, mark)) for mark in marks
        )

    edges = {*takewhile(is_apart, filled), *takewhile(is_apart, reversed(filled))}
    if len(edges) == len(filled):
        return lines, []
    return [line for index, line in enumerate(lines) if index not in edges], [lines[index] for index in sorted(edges)]


def _grid(lines: list[str]) -> Grid:
    filled = [line for line in lines if line.strip()]
    middle = max(0, len(filled) - _SAMPLE_LINES) // 2
    separator = _separator([line[:2000] for line in filled[middle : middle + _SAMPLE_LINES]], filled[:_SAMPLE_LINES])
    _check_size(filled, separator)
    if separator == " ":
        return aligned_grid(lines)
    rows = split_lines(lines, separator)
    if separator == "\t":
        rows = _without_padding(rows)
    if separator == "," and len(filled) > 1 and all(_DECIMAL_COMMA.fullmatch(line) for line in filled):
        doubt = f"{quoted(filled[0])} is read as two numbers. If it is one, write it with a decimal point."
        return Grid(rows, separator, (doubt,))
    return Grid(rows, separator)


def _separator(sample: list[str], top: list[str]) -> str:
    """The first separator that finds values in most of the lines in which any does; a space otherwise."""
    support = {
        separator: sum(separator in line and _has_value(_rough_cells(line, separator)) for line in sample)
        for separator in SEPARATORS
    }
    best = max(*support.values(), sum(_has_value(line.split()) for line in sample))
    separator = next((separator for separator in SEPARATORS if 2 * support[separator] > best), None)
    if separator is None and best == 0:
        separator = next((separator for separator in SEPARATORS if any(separator in line for line in sample)), None)
    return " " if separator is None or (separator == "," and _spaces_separate(top)) else separator


def _rough_cells(line: str, separator: str) -> Row:
    masked = re.sub(r'"[^"]*"', lambda text: text[0].replace(separator, "."), line)
    return [cell.strip(' \xa0"*`') for cell in masked.split(separator)]


def _has_value(cells: Row) -> bool:
    return any(is_number(cell) or is_yes_no(cell) for cell in cells)


def _spaces_separate(top: list[str]) -> bool:
    """Whether commas are decimal marks or mere punctuation, as in 'A 1,5 2,5' and 'A 1, 2'."""
    start = next((index for index, line in enumerate(top) if is_number(line) or re.search(r"\d *,", line)), 0)
    header, lines = top[start - 1] if start else "", [line[:2000] for line in top[start:]]
    if "," in header:
        return False
    labelled = [_LABEL_AND_NUMBER.match(line) for line in lines]
    if all(labelled) and len({match[1] for match in labelled if match}) == len(lines) > 1:
        return True
    rows = [line.split() for line in lines]
    if not all(_DECIMAL_COMMA.fullmatch(cell) for row in rows for cell in row[:100] if "," in cell):
        return False
    if any(len(row) > 1 for row in rows):
        return any(sum(map(is_number, row)) > 1 for row in rows) or len({row[0] for row in rows}) == len(rows)
    # One token a line: a single column, if it has a single heading or some of its numbers are whole.
    return bool(_ONE_HEADING.fullmatch(header)) or (
        len(rows) > 2 and any(is_number(line) and "," not in line for line in lines)
    )


def _check_size(lines: list[str], separator: str) -> None:
    longest = max(lines, key=len, default="")
    may_be_wrapped = separator == " " and len(longest) <= _PRINT_WIDTH
    if len(lines) > limits.MAX_ROWS + limits.SPARE and not may_be_wrapped:
        raise limits.too_many_rows()
    # Twice the limit leaves room for separators inside quotes; the exact check comes with the table.
    most = 2 * limits.MAX_COLUMNS
    if len(longest.strip(separator).split(separator.strip(" ") or None, most)) > most:
        raise limits.too_many_columns()


def split_lines(lines: list[str], separator: str) -> list[Row]:
    """Cells as CSV has them or, between bars, as Markdown does."""
    if separator == "|" and not any(line.startswith('"') for line in lines):
        return _markdown_rows(lines)
    try:
        reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
        rows = [list(map(str.strip, row)) for row in reader]
    except csv.Error as error:
        raise Refusal("A cell is far too long. Look for a quotation mark that is never closed.") from error
    if len(rows) == len(lines):
        return rows
    # A cell may span lines, but one that has swallowed a separator and a number has swallowed a row.
    swallowed = re.compile(rf"{re.escape(separator)} *-?\d")
    for cell in [cell for row in rows for cell in row if "\n" in cell] + rows[-1][-1:]:
        if swallowed.search(cell):
            raise Refusal(f"The quotation mark before {quoted(cell.splitlines()[0])} is not closed on its line.")
    return [[cell.replace("\n", " ") for cell in row] for row in rows]


def _markdown_rows(lines: list[str]) -> list[Row]:
    """The outer bars are optional, row by row. Without them, a first bar closes an empty corner cell."""
    barred = [line.strip() for line in lines if "|" in line]
    is_boxed = all(line.startswith("|") for line in barred)
    if is_boxed or any(line.startswith("|") and line.endswith("|") for line in barred[:1]):
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    return [[_unmarked(cell.strip()) for cell in _BAR.split(line)] for line in lines]


def _unmarked(cell: str) -> str:
    return _EMPHASIS.sub(r"\2", cell).replace("\\|", "|") if cell[:1] in "*_`" or "\\" in cell else cell


def _without_padding(rows: list[Row]) -> list[Row]:
    """People press Tab twice to line columns up. Then rows differ in length and yet hold as many cells."""
    if len({len(row) for row in rows if row}) > 1 and len({len(row) - row.count("") for row in rows if row}) == 1:
        return [list(filter(None, row)) for row in rows]
    return rows
