"""Tables that are not datasets, such as paper work and a class roster. They need not hold any number."""

import re

from tutor.data import limits
from tutor.data.grid.lines import plain_lines, table_lines
from tutor.data.grid.rows import Row
from tutor.data.grid.separators import SEPARATORS, split_lines

_STEP = re.compile(r'(?i)[\s|"*]*(?:do|merge|cell|split)["*]* *([\t;|,]|(?<= ))')
_NAME_ALONE = re.compile(r'(?i)\s*"?(student |full )?names?"?\s*')
_OPERATOR = re.compile(r" *([+/*^]) *")
_TOKEN = re.compile(r'"([^"]*)"|(\S+)')


def record_rows(text: str) -> list[Row]:
    lines = [line for line in table_lines(plain_lines(text))[0] if line.strip() and not line.startswith("# ")]
    if len(lines) > limits.MAX_ROWS + limits.SPARE:
        raise limits.too_many_rows()
    if steps := [step[1] or " " for line in lines if (step := _STEP.match(line))]:
        # What follows a step's first word is the separator, whatever the later cells hold.
        separator = max(steps, key=steps.count)
        return [_step_cells(line) for line in lines] if separator == " " else split_lines(lines, separator)
    if any(map(_NAME_ALONE.fullmatch, lines)):
        return _one_column(lines)
    for separator in SEPARATORS:
        if 2 * sum(separator in re.sub(r'"[^"]*"', "", line) for line in lines) >= max(1, len(lines)):
            return split_lines(lines, separator)
    return _spaced(lines)


def _one_column(lines: list[str]) -> list[Row]:
    return [[re.sub(r'^"(.*)"$', r"\1", line.strip()).replace('""', '"')] for line in lines]


def _tokens(line: str) -> Row:
    return [quoted or bare for quoted, bare in _TOKEN.findall(line)]


def _step_cells(line: str) -> Row:
    wide = re.split(r"\s\s+", line.strip())
    return wide if len(wide) == 4 else _tokens(_OPERATOR.sub(r"\1", line))


def _spaced(lines: list[str]) -> list[Row]:
    """Under a header of single words, the name takes the words that the other columns leave."""
    start = next((index for index, line in enumerate(lines) if "name" in line.lower().split()), None)
    if start is None:
        return _one_column(lines)
    header = lines[start].lower().split()
    place = header.index("name")
    rows = _one_column(lines[:start])
    for cells in map(_tokens, lines[start:]):
        end = max(place + 1, len(cells) - (len(header) - place - 1))
        rows.append([*cells[:place], " ".join(cells[place:end]), *cells[end:]])
    return rows
