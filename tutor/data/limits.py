"""How large a table may be, and the refusals beyond that."""

from tutor.refusal import Refusal

MAX_ROWS = 5_000
MAX_COLUMNS = 10_000
MAX_SITES = 50_000
MAX_BYTES = 256 * 2**20
# Titles, headers and labels do not count, but the early checks cannot tell them apart yet.
SPARE = 100
# A wrapped print-out takes many lines for each row.
MAX_LINES = 100_000


def too_many_rows() -> Refusal:
    return _beyond(f"{MAX_ROWS:,} rows")


def too_many_columns() -> Refusal:
    return _beyond(f"{MAX_COLUMNS:,} columns")


def too_many_sites() -> Refusal:
    return _beyond(f"{MAX_SITES:,} sites")


def too_many_bytes() -> Refusal:
    return _beyond(f"{MAX_BYTES // 2**20} MB")


def _beyond(limit: str) -> Refusal:
    return Refusal(
        f"The data has more than {limit}, which is the tutor's limit. "
        "Take a sample, or cluster all of it with SciPy or fastcluster."
    )
