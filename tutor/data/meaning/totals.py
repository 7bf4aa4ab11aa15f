"""Rows at the foot of a table that sum it up and are no part of it."""

import math
import re

from tutor.data.grid.cells import is_number
from tutor.data.grid.headings import means_labels
from tutor.data.grid.rows import Row
from tutor.data.meaning.numerals import rough_value

_SUMMARY = re.compile(r"(?i)(grand |column )?(totals?|sum|summe|gesamt|mean|average|avg|median):?")


def split_totals(header: Row, body: list[Row]) -> tuple[list[Row], list[Row], list[Row]]:
    """The data; last rows whose label and numbers both show a total or mean; and those of which only the label does."""
    if header[1 : len(body) + 1] == [row[0] for row in body]:  # A matrix, in which 'Total' would be an object.
        return body, [], []
    start = len(body)
    while start > max(2, len(body) - 3) and _is_labelled_as_total(body[start - 1], header):
        start -= 1
    for cut in range(start, len(body)):
        if all(_sums_up(row, body[:cut]) for row in body[cut:]):
            return body[:cut], body[cut:], []
    return body, [], [row for row in body[start:] if row[0]]


def _is_labelled_as_total(row: Row, header: Row) -> bool:
    lacks_label = bool(header) and means_labels(header[0]) and not row[0]
    return lacks_label or any(map(_SUMMARY.fullmatch, (*row[:2], row[-1])))


def _sums_up(row: Row, rows: list[Row]) -> bool:
    verdicts = []
    for index in [index for index, cell in enumerate(row) if is_number(cell)][:10]:
        values = [value for other in rows if math.isfinite(value := rough_value(other[index]))]
        claims = (sum(values), sum(values) / max(1, len(values)))
        verdicts.append(any(math.isclose(rough_value(row[index]), claim, rel_tol=0.01) for claim in claims))
    return 2 * sum(verdicts) > len(verdicts)
