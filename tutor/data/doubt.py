"""Where a table can be read in two ways that give different numbers, the user chooses."""

from typing import NamedTuple

from tutor.refusal import Refusal


class Reading(NamedTuple):
    words: str
    flag: str
    """The command-line option that chooses it."""
    changes: dict[str, object]
    """The same, as fields of ReadOptions."""


class TwoReadings(Refusal):
    def __init__(self, doubt: str, one: Reading, other: Reading) -> None:
        super().__init__(f"{doubt} If {one.words}, use {one.flag}. If {other.words}, use {other.flag}.")
        self.doubt, self.readings = doubt, (one, other)


def header_or_data(row: str) -> TwoReadings:
    return TwoReadings(
        f"The first row, {row}, may be headings or data.",
        Reading("it names the columns", "--header yes", {"header": "yes"}),
        Reading("it is a point", "--header no", {"header": "no"}),
    )
