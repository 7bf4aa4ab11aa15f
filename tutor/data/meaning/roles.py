"""Which columns of a table of points are measurements, labels and classes, and which are left out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tutor.clustering.arrays import Floats
from tutor.data.dataset import ReadOptions
from tutor.data.doubt import Reading, TwoReadings
from tutor.data.grid.cells import as_text, counts_up, is_missing, is_number, is_yes_no
from tutor.data.grid.headings import key, means_axis, means_classes, means_identifiers, means_labels, means_names
from tutor.data.meaning.numerals import plain_floats
from tutor.data.meaning.table import CellTable
from tutor.data.quoting import quoted
from tutor.refusal import Refusal
from tutor.text import clean, listed

_SURELY_COUNTING = 5
Content = Literal["numbers", "yes/no", "text", "empty"]


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    heading: str
    cells: tuple[str, ...]
    content: Content
    plain: Floats | None
    """The values, if every cell is an ordinary number."""

    @property
    def name(self) -> str:
        return self.heading or f"column {self.index + 1}"

    @property
    def shown(self) -> str:
        return quoted(self.heading) if self.heading else self.name

    @property
    def is_first(self) -> bool:
        return self.index == 0

    @property
    def is_text(self) -> bool:
        return self.content == "text"

    @property
    def distinct(self) -> float:
        """The share of cells that repeat no earlier one."""
        return len(set(self.cells)) / len(self.cells)


@dataclass(frozen=True)
class Roles:
    measured: list[Column]
    labels: Column | None
    classes: Column | None
    notes: tuple[str, ...]


def find_column(table: CellTable, wanted: str, option: str) -> int:
    """A column by its heading or, failing that, by its number from 1."""
    headings = [as_text(heading) for heading in table.header]
    wanted = clean(wanted)
    for spellings, spelling in ((headings, wanted), ([key(heading) for heading in headings], key(wanted))):
        if spelling in spellings:
            return spellings.index(spelling)
    number = wanted.removeprefix("column ")
    if number.isdecimal() and len(number) < 6 and 1 <= int(number) <= table.width:
        return int(number) - 1
    named = listed([quoted(heading) for heading in headings if heading], 12)
    choices = f"one of {named}, or a number" if named else "a number"
    raise Refusal(f"There is no column {quoted(wanted)}. {option} takes {choices} from 1 to {table.width}.")


def find_roles(table: CellTable, options: ReadOptions) -> Roles:
    columns = [_column(table, index, cells) for index, cells in enumerate(zip(*table.rows, strict=True))]
    chosen = [columns[find_column(table, wanted, "--columns")] for wanted in options.columns or ()]
    labels = columns[find_column(table, options.labels, "--labels")] if options.labels else None
    classes = columns[find_column(table, options.classes, "--class")] if options.classes else None

    def unclaimed() -> list[Column]:
        claimed = {*chosen, labels, classes}
        return [column for column in columns if column not in claimed]

    numbering = None if options.columns else _numbering(unclaimed(), table)
    labels = labels or _label_column(unclaimed(), bool(table.header)) or numbering
    classes = classes or _class_column(unclaimed())
    chosen = list(dict.fromkeys(chosen)) or _measured_columns(
        [column for column in unclaimed() if column is not numbering], bool(table.header)
    )
    if not chosen:
        raise Refusal(
            f"There is no column of measurements among {listed([column.shown for column in columns])}. "
            "If one of them holds numbers to cluster, name it with --columns."
        )
    if options.columns:
        notes = (
            [f"Left out by --columns: {listed([column.shown for column in unclaimed()], 30)}."] if unclaimed() else []
        )
    else:
        notes = _left_out(unclaimed())
    return Roles(chosen, labels, classes, tuple(notes))


def _column(table: CellTable, index: int, cells: tuple[str, ...]) -> Column:
    plain = plain_floats(cells, table.notation)
    heading = as_text(table.header[index]) if table.header else ""
    if index in table.nominal and plain is not None:
        return Column(index, heading, cells, "text", plain)
    return Column(index, heading, cells, "numbers" if plain is not None else _content(cells), plain)


def _content(cells: tuple[str, ...]) -> Content:
    """What at least half of the cells hold, so that a mistyped one is refused and does not drop its column."""
    present = [cell for cell in cells if not is_missing(cell)]
    if not present:
        return "empty"
    sample = present[:: 1 + len(present) // 200]
    if 2 * sum(map(is_number, sample)) >= len(sample):
        return "numbers"
    return "yes/no" if 2 * sum(map(is_yes_no, sample)) > len(sample) else "text"


def _label_column(columns: list[Column], has_header: bool) -> Column | None:
    """The first column to pass the earliest test. With both 'id' and 'name', the names make the better labels."""
    tests: tuple[Callable[[Column], bool], ...] = (
        # A 'label' column that repeats holds classes.
        lambda c: means_names(c.heading) and (c.is_first or c.distinct == 1 or "name" in key(c.heading)),
        lambda c: c.is_text and c.is_first and not means_classes(c.heading) and c.distinct > 0.5,
        lambda c: c.is_text and means_labels(c.heading) and (c.is_first or c.distinct == 1),
        lambda c: c.is_first and _identifies_rows(c, has_header),
        lambda c: c.is_text and c.distinct == 1 and (c.is_first or not means_classes(c.heading)),
        lambda c: _identifies_rows(c, has_header) and not means_classes(c.heading) and not means_names(c.heading),
    )
    return next((column for test in tests for column in columns if any(column.cells) and test(column)), None)


def _identifies_rows(column: Column, has_header: bool) -> bool:
    """Whether a column's heading, or its lack of one, shows that it is no measurement."""
    if means_names(column.heading) or means_identifiers(column.heading):
        return True
    if not column.heading:
        return has_header and (column.is_first or counts_up(column.cells))
    is_named_so = column.is_first and means_labels(column.heading)
    return is_named_so and column.distinct == 1 and all(cell.isdecimal() for cell in column.cells)


def _class_column(columns: list[Column]) -> Column | None:
    named = [
        column for column in columns if means_classes(column.heading) or key(column.heading) in ("label", "labels")
    ]
    repeating = [
        column for column in columns if column.content == "text" and 1 < len(set(column.cells)) <= len(column.cells) / 2
    ]
    return next((column for column in named + repeating if column.content != "empty"), None)


def _measured_columns(columns: list[Column], has_header: bool) -> list[Column]:
    usable = [
        column for column in columns if not _identifies_rows(column, has_header) and not means_classes(column.heading)
    ]
    numbers = [column for column in usable if column.content == "numbers"]
    # Beside real measurements, a yes/no column is more likely an outcome than a feature.
    if all(cell in ("0", "1") or is_missing(cell) for column in numbers for cell in column.cells):
        return [column for column in usable if column.content in ("numbers", "yes/no")]
    return numbers


def _left_out(columns: list[Column]) -> list[str]:
    reasons = {
        "text": "Left out as text: {}.",
        "empty": "Left out as empty: {}.",
        "yes/no": "Left out as yes/no: {}; --columns takes such a column as 1 and 0.",
        "numbers": "Left out as identifiers or classes: {}; --columns takes such a column as a measurement.",
    }
    groups = {content: [column.shown for column in columns if column.content == content] for content in reasons}
    return [reasons[content].format(listed(names, 30)) for content, names in groups.items() if names]


def _numbering(columns: list[Column], table: CellTable) -> Column | None:
    """A first column that counts the rows, unless it is a coordinate or there is nothing else to measure."""
    numeric = _measured_columns(columns, bool(table.header))
    if len(numeric) < 2 or table.is_literal or not (first := numeric[0]).is_first or means_axis(first.heading):
        return None
    if not counts_up(first.cells) or len(first.cells) < 3 - bool(table.header):
        return None
    is_from_one, is_plane = first.cells[0].startswith("1"), len(numeric) == 2 and not table.header
    if is_from_one and not (is_plane and len(first.cells) < _SURELY_COUNTING):
        return first
    if not is_from_one and len(first.cells) < _SURELY_COUNTING:
        return None
    everything = tuple(str(column.index + 1) for column in numeric)
    raise TwoReadings(
        f"The numbers in {first.shown} count up: {', '.join(first.cells[:3])}.",
        Reading("they name the rows", "--labels 1", {"labels": "1"}),
        Reading("they are a measurement", f"--columns {','.join(everything)}", {"columns": everything}),
    )
