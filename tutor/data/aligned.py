"""Text that only spaces divide. A space may also be part of a label, and a gap may be an empty cell."""

import re
from collections import Counter
from textwrap import dedent

from tutor.data import limits
from tutor.data.cells import is_filler, is_word, is_yes_no
from tutor.data.grid import Grid, Row, is_staircase
from tutor.data.header import first_data_row
from tutor.data.headings import means_labels
from tutor.data.wording import quoted
from tutor.data.wrapped import joined_blocks, joined_rows

Span = tuple[int, int]

# Stands for a space inside a cell. It takes the space's place, so columns stay aligned.
_GLUE = "\0"
_TOKEN = re.compile(r"\S+")
_QUOTED = re.compile(r'(?<!\S)"[^"]*"(?!\S)')
_R_INDEX = re.compile(r"\[,(\d+)\]|\[(\d+),\]")
_NUMBERED = re.compile(r"\s*([^\W\d]{2,}(?: [^\W\d]+)*) (\d+)(?!\S)(\s\s+\S)?")
_TWO_WORDS = re.compile(r"[^\d\s]\S* [^\d\s.-]")
_PROSE = re.compile(r"(?i)\b(the|of|for|in|between|from|my|matrix|data|table|distances|similarities)\b|[.:]$")


def aligned_grid(lines: list[str]) -> Grid:
    counted = joined_rows(lines)
    lines = counted or joined_blocks(dedent("\n".join(line.expandtabs() for line in lines)).split("\n"))
    if len(lines) > 2 * (limits.MAX_ROWS + limits.SPARE_ROWS):
        raise limits.too_many_rows()
    lines, notes = _with_numbered_labels([_tidied(line) for line in lines])
    start = 0 if counted else first_data_row([line.split() for line in lines])
    head, body = lines[:start], lines[start:]
    headings = next((len(line.split()) for line in reversed(head) if line.strip()), 0)
    body = _with_words_joined(body, headings)
    rows = [line.split() for line in body]
    widths = [len(row) for row in rows if row]
    width = max(widths, default=0)
    is_triangle = is_staircase(widths)
    full = [line for line, row in zip(body, rows, strict=True) if len(row) == width]
    columns = _column_spans(full[:20])
    if not (is_triangle and len(widths) > 3):
        rows = [_placed(line, columns) if 0 < len(row) < width else row for line, row in zip(body, rows, strict=True)]
    fitting = range(max(2, width - 1), width + 1 + (len(set(widths)) > 1))
    rows = [_heading_cells(line, columns, fitting) for line in head] + rows
    return Grid([_restored(row) for row in rows], " ", notes)


def _restored(row: Row) -> Row:
    text = "".join(row)
    if _GLUE not in text and '"' not in text:
        return row
    return [(cell[1:-1] if _QUOTED.fullmatch(cell) else cell).replace(_GLUE, " ").strip() for cell in row]


def _tidied(line: str) -> str:
    """The line with quoted text glued together, and with spaces in place of mere punctuation."""
    if '"' in line:
        line = _QUOTED.sub(lambda text: text[0].replace(" ", _GLUE), line)
    if "[" in line:
        line = _R_INDEX.sub(
            lambda index: (index[1] or "").rjust(len(index[0])) if index[1] else index[2].ljust(len(index[0])), line
        )
    if "," in line:
        line = re.sub(r"(?<=\d),(?!\S)", " ", line)
        line = re.sub(r"(?<!\S)[-\d.]+(,[-\d.]+){2,}(?!\S)", _ungrouped, line)
    return re.sub(r"^(\s*\w+)(:| =)(?= +[-−]?\d)", lambda label: label[1].ljust(len(label[0])), line)


def _ungrouped(numbers: re.Match[str]) -> str:
    return numbers[0] if re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", numbers[0]) else numbers[0].replace(",", " ")


def _with_numbered_labels(lines: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """Glue labels such as 'Site 1': those whose word starts every row, or whose number a wider gap follows."""
    rows = [line for line in lines if re.search(r"\d", line)]
    found = [match for line in rows if (match := _NUMBERED.match(line))]
    if not found:
        return lines, ()
    stem, repeats = Counter(match[1] for match in found).most_common(1)[0]
    widths = Counter(len(line.split()) for line in rows)
    usual = widths.most_common(1)[0][0]
    headings = next((line.split() for line in lines if line.strip() and line not in rows[:1]), [])
    if is_word("".join(headings[-1:])) and len(headings) == usual and len(widths) == 1:
        return lines, ()
    numbers = {match[2] for match in found if match[1] == stem}
    if repeats >= max(2, len(rows) - 1) and len(numbers) >= max(2, repeats - 1) and max(widths) > 2:
        pattern = rf"\b{re.escape(stem)} \d+(?!\S)"
    else:
        all_alike = len(found) == len(rows) and all(match[3] for match in found) and means_labels("".join(headings[:1]))
        odd = [match for match in found if match[3] and (all_alike or len(match.string.split()) > usual)]
        if not odd or (not all_alike and 2 * widths[usual] <= len(rows)):
            return lines, ()
        pattern = "|".join(rf"\b{re.escape(match[1])} {match[2]}(?=\s\s)" for match in odd)
        found = odd
    note = (
        f"{quoted(f'{found[-1][1]} {found[-1][2]}')} is read as a label; if the number is data, separate with commas."
    )
    return [re.sub(pattern, lambda label: label[0].replace(" ", _GLUE), line) for line in lines], (note,)


def _with_words_joined(lines: list[str], headings: int) -> list[str]:
    """Glue neighbouring words into one cell, unless the header has a heading for each."""
    joined = [_glue_words(line) if _TWO_WORDS.search(line) else line for line in lines]
    if joined == lines:
        return lines
    widths, joined_widths = ({len(line.split()) for line in text} - {0} for text in (lines, joined))
    is_headed = widths == {headings} or (widths == {headings + 1} and joined_widths == {headings - 1})
    return lines if is_headed else joined


def _glue_words(line: str) -> str:
    tokens = line.split(" ")
    words = [is_word(token) and not is_yes_no(token) and not is_filler(token) and token[0] != '"' for token in tokens]
    gaps = [_GLUE if before and after else " " for before, after in zip(words, words[1:], strict=False)]
    return "".join(token + gap for token, gap in zip(tokens, [*gaps, ""], strict=True))


def _spans(line: str) -> list[Span]:
    return [token.span() for token in _TOKEN.finditer(line)]


def _column_spans(full_lines: list[str]) -> list[Span]:
    columns = zip(*map(_spans, full_lines), strict=True)
    return [(min(start for start, _ in column), max(end for _, end in column)) for column in columns]


def _placed(line: str, columns: list[Span]) -> Row:
    """A short row's cells under the columns that they stand in, or from the left if they line up with none."""
    row = [""] * len(columns)
    index = 0
    for start, end in _spans(line):
        while index < len(columns) and columns[index][1] <= start:
            index += 1
        under = [left for left, _ in columns[index : index + 2] if left < end]
        if len(under) != 1 or row[index]:
            return line.split()
        row[index] = line[start:end]
    return row


def _heading_cells(line: str, columns: list[Span], fitting: range) -> Row:
    """A line above the data as one heading for each column or, if it cannot be split so, as a title."""
    wide = re.split(r"\s\s+", line.strip())
    if not line.strip() or (len(wide) == 1 and _PROSE.search(line) and not line.startswith("  ")):
        return [line.strip()] if line.strip() else []
    with_units = re.sub(r" (?=[(\[])", _GLUE, line).split()
    # R ends each heading where its column ends.
    ends = [end for _, end in columns]
    flush = [line[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]
    is_flush = len(line.rstrip()) == ends[-1] and set(ends[1:]) <= {end for _, end in _spans(line)} if ends else False
    splits = [flush] if is_flush and not flush[0] else []
    splits += [with_units, line.split(), wide]
    return next((cells for cells in splits if len(cells) in fitting), [line.strip()])
