"""Points as people write them in a sentence or in code: A (1, 2), B = 4, [[1, 2], [3, 4]]."""

import re

from tutor.data import limits
from tutor.data.grid.cells import is_number
from tutor.data.grid.rows import Row
from tutor.data.labels import axes

_LABEL = r"(?P<label>[^][(){},;:=|\t\n]{0,80})"
_TUPLE = re.compile(rf"{_LABEL}[:=,]?\s{{0,20}}[([{{](?P<numbers>[^][(){{}}]+)[])}}]")
_ASSIGNMENT = re.compile(rf"{_LABEL}(?:=|: )(?P<numbers>[^,;=:]+?)(?=[,;]\s*[^\d\s]|,?\s*$|\s+\w+\s*=)")
_BETWEEN = re.compile(r"(?:[][(){},;.\s]|and )*+")
_OUTER_BRACKET = re.compile(r"^[\w .=]*\(?[\[{]\s*(?=[\[(])")
_NAMED_LIST = re.compile(r"[^\d:=,;]+[:=]([-\d\s.,;]+)")
_R_POSITION = re.compile(r"\s*\[\d+\] ")


def typed_rows(lines: list[str]) -> list[Row] | None:
    """A row for each point, or None if the text is not written this way."""
    filled = [line for line in lines if line.strip()]
    if not filled or not re.search(r"[])}=:]", filled[-1]):
        return None
    if all(_R_POSITION.match(line) for line in filled):
        return [[cell for line in filled for cell in line.split()[1:]]]
    if len(filled) == 1 and (named_list := _NAMED_LIST.fullmatch(filled[0])):
        return [_numbers(named_list[1])]
    for pattern in (_TUPLE, _ASSIGNMENT):
        # A title may come first, but from the first point on there must be nothing else.
        for start in range(min(3, len(filled))):
            if rows := _points(_OUTER_BRACKET.sub("", "\n".join(filled[start:])), pattern):
                return [[title.strip()] for title in filled[:start]] + _header(rows) + rows
            if re.search(r"\d\W+\d", filled[start]):
                break
    return None


def _header(rows: list[Row]) -> list[Row]:
    """Labels that are numbers need a heading, or they would be measured."""
    return [["name", *axes(len(rows[0]) - 1)]] if len(rows) > 1 and any(is_number(row[0]) for row in rows) else []


def _points(text: str, pattern: re.Pattern[str]) -> list[Row]:
    rows: list[Row] = []
    # NumPy wraps a long row inside its brackets, so only an assignment ends with its line.
    for part in [text] if pattern is _TUPLE else text.split("\n"):
        position = _skip(part, 0)
        while position < len(part):
            point = pattern.match(part, position)
            numbers = _numbers(point["numbers"]) if point else []
            if not point or not any(map(is_number, numbers)):
                return []
            rows.append([point["label"].lstrip("-*• ").rstrip(". "), *numbers])
            position = _skip(part, point.end())
            if len(rows) > limits.MAX_ROWS:
                raise limits.too_many_rows()
    if len(rows) == 1 and pattern is _TUPLE and not rows[0][0].isupper():
        return [rows[0][1:]]  # A list such as c(2, 4, 10), not one point.
    return rows if len(rows) > 1 or pattern is _TUPLE else []


def _skip(text: str, position: int) -> int:
    """The position of the next label, or of the innermost bracket that opens a point."""
    between = _BETWEEN.match(text, position)
    end = between.end() if between else position
    opening = max(text.rfind(bracket, position, end) for bracket in "([{")
    return end if opening < 0 or re.match(r"[^\W\d]\w*\s*[(=]", text[end : end + 80]) else opening


def _numbers(text: str) -> Row:
    separator = next((mark for mark in (";", "|", ", ", ",") if mark in text), None)
    if separator == ", " and text.count(",") != text.count(", "):
        separator = ","
    return [cell.strip().strip("'\"") for cell in text.split(separator, limits.MAX_COLUMNS + 1)]
