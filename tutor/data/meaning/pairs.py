"""A list of pairs as a matrix. A pair may fill two cells or one: A-B, A to B, AB."""

import math
import re
from dataclasses import replace
from itertools import combinations

from tutor.data.dataset import ReadOptions
from tutor.data.doubt import Reading, TwoReadings
from tutor.data.grid.cells import counts_up, is_number, is_text, mostly
from tutor.data.grid.headings import key
from tutor.data.grid.rows import Row
from tutor.data.meaning.layouts import Square
from tutor.data.meaning.table import CellTable
from tutor.data.quoting import quoted
from tutor.refusal import Refusal

_HEADINGS = (["from", "to"], ["source", "target"], ["i", "j"])
_JOINED = [
    re.compile(pattern)
    for pattern in (
        r"(?:distance )?(?:from |between )?(.+?) +(?:to|and|vs\.?|[-–—/&↔→]|<?->) +(.+)",
        r"(.+?)(?:<?->|[-–—/&↔→,_:])(.+)",
        r"(\S+) (\S+)",
        r"(?:[dD]_?)?\|?([^\W\d_]\d*)([^\W\d_]\d*)\|?",
        r"[dD]_?(\d)(\d)",
    )
]


def as_pairs(table: CellTable, options: ReadOptions) -> tuple[Row, Square] | None:
    table = _without_remarks(table)
    if table.width == 2:
        splits = (_split(table.rows, pattern) for pattern in _JOINED)
        rows = next((rows for rows in splits if rows and _links_them_up(rows)), None)
        return _square(rows) if rows else None
    if table.width != 3 or not is_number(table.rows[0][2]):
        return None
    if list(map(key, table.header[:2])) in _HEADINGS and not _is_a_square(table.rows):
        return _square(table.rows)
    if not _links_them_up(table.rows):
        return None
    if all(is_text(a) and is_text(b) for a, b, _ in table.rows) or (options.kind and not _is_a_square(table.rows)):
        return _square(table.rows)
    labels = {label for row in table.rows for label in row[:2]}
    is_each_pair_once = len(_links(table.rows)) == len(table.rows) == math.comb(len(labels), 2)
    if is_each_pair_once and counts_up(sorted(labels, key=lambda label: (len(label), label))) and not table.header:
        raise TwoReadings(
            "The first two columns hold every pair of the numbers in them.",
            Reading("each row is two objects and their distance", "--input distances", {"kind": "distances"}),
            Reading("each row is a point", "--input points", {"kind": "points"}),
        )
    return _square(table.rows) if is_each_pair_once and key("".join(table.header[2:])).startswith("dist") else None


def _without_remarks(table: CellTable) -> CellTable:
    """With one column of numbers: that column, last, and before it the names. Text that links nothing is left out."""
    if table.width > 5:
        return table
    numeric = [index for index in range(table.width) if mostly(is_number, table.column(index))]
    if len(numeric) != 1:
        return table
    words = [index for index in range(table.width) if index not in numeric]
    for names in [*combinations(words, 2), *((index,) for index in words)]:
        rows = [[row[index] for index in (*names, *numeric)] for row in table.rows]
        if any(map(_links_them_up, [rows] if len(names) == 2 else (_split(rows, one) for one in _JOINED))):
            return replace(
                table, rows=rows, header=[table.header[index] for index in (*names, *numeric) if table.header]
            )
    return table


def _is_a_square(rows: list[Row]) -> bool:
    return len(rows) == 3 and all(row[index] == "0" for index, row in enumerate(rows))


def _split(rows: list[Row], pattern: re.Pattern[str]) -> list[Row]:
    found = []
    for label, value in rows:
        if not (pair := pattern.fullmatch(label)) or is_number(label):
            return []
        found.append([*pair.groups(), value])
    return found


def _links(rows: list[Row]) -> set[frozenset[str]]:
    return {frozenset(row[:2]) for row in rows if row[0] != row[1]}


def _links_them_up(rows: list[Row]) -> bool:
    """Most pairs are there, and some object stands on both sides, as none does in 'Site 1', 'Site 2', 'Plot 1'."""
    firsts, seconds = {row[0] for row in rows}, {row[1] for row in rows}
    count = len(firsts | seconds)
    return bool(firsts & seconds) and len(_links(rows)) >= max(3, count, math.comb(count, 2) / 2)


def _square(rows: list[Row]) -> tuple[Row, Square]:
    labels = list(dict.fromkeys(label for row in rows for label in row[:2]))
    if len(labels) ** 2 > 10 * len(rows) + 100:
        raise Refusal(f"There are {len(labels):,} objects but only {len(rows):,} pairs. Every pair needs a value.")
    values: dict[tuple[str, str], str] = {}
    for one, other, value in rows:
        if values.setdefault((one, other), value) != value:
            both = f"{quoted(one)} and {quoted(other)}"
            raise Refusal(f"The pair {both} is listed twice, as {values[one, other]} and as {value}.")
    return labels, Square("pairs", [[values.get((a, b), "") for b in labels] for a in labels])
