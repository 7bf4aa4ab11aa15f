"""Rows at the foot of a table that sum it up and are no part of it."""

import math
import re

from tutor.data.dataset import ReadOptions
from tutor.data.doubt import Reading, TwoReadings
from tutor.data.grid.cells import is_number
from tutor.data.grid.headings import means_labels
from tutor.data.grid.rows import Row
from tutor.data.meaning.numerals import rough_value
from tutor.data.quoting import quoted_row

_SUMMARY = re.compile(
    r"(?i)(grand |column )?(totals?|sum|summe|gesamt|mean|average|avg|median|sd|s\.d\.|std|std\.? ?dev\.?|variance):?"
)


def split_totals(header: Row, body: list[Row], options: ReadOptions) -> tuple[list[Row], list[Row]]:
    """The data, and the last rows whose label and numbers both show a total or a mean."""
    is_matrix = header[1 : len(body) + 1] == [row[0] for row in body]  # in which 'Total' would be an object
    if is_matrix or options.total == "keep":
        return body, []
    start = len(body)
    while start > max(2, len(body) - 3) and _is_labelled_as_total(body[start - 1], header):
        start -= 1
    if options.total == "drop" or not body[start:] or any(_sums_up(row, body[:start]) for row in body[start:]):
        return body[:start], body[start:]
    if not any(row[0] for row in body[start:]):
        return body, []
    raise TwoReadings(
        f"The row {quoted_row(body[start])} is named as a total, but is not the sum or the mean of the others.",
        Reading("it is a summary", "--total drop", {"total": "drop"}),
        Reading("it is a point", "--total keep", {"total": "keep"}),
    )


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
