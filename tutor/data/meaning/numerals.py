"""Cells to floats, with one decimal mark for the whole table."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tutor.clustering.arrays import Floats
from tutor.data.grid.cells import NUMBER, is_missing
from tutor.data.quoting import quoted
from tutor.refusal import Refusal

# Names the cell at an index, as in "Row 'Ash', column 'weight'".
Place = Callable[[int], str]

_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_COMMA_CELL = re.compile(r"^.*\d,\d.*$", re.MULTILINE)
_POINT_CELL = re.compile(r"^.*\d\.\d.*$", re.MULTILINE)
_GROUPING = str.maketrans("−", "-", "'’ \xa0\u2009\u202f")


@dataclass(frozen=True)
class Notation:
    decimal_mark: Literal[".", ",", "unknown"] = "."
    """Decides only cells such as 1,234 and 1.234; every other number can be read one way alone."""
    notes: tuple[str, ...] = ()


def find_notation(rows: Sequence[Sequence[str]], separator: str) -> Notation:
    """Settle the decimal mark from the cells that can be read only one way."""
    if separator != ";" and not any("," in "".join(row) for row in rows):
        return Notation()
    text = "\n".join("\n".join(row) for row in rows)
    examples = _examples(_COMMA_CELL, text) if "," in text else {}
    examples = (_examples(_POINT_CELL, text) if "." in text else {}) | examples
    comma, point = examples.get(","), examples.get(".")
    if comma and point:
        return Notation("unknown", (f"Both {quoted(comma)} and {quoted(point)} are read as decimals.",))
    if doubt := comma or (not point and separator == ";" and examples.get("either ,")):
        thousands = (
            f", and the point in {quoted(dotted)} groups thousands" if (dotted := examples.get("either .")) else ""
        )
        return Notation(",", (f"The comma in {quoted(doubt)} is read as a decimal mark{thousands}.",))
    if grouped := examples.get("either ,"):
        return Notation(".", (f"The comma in {quoted(grouped)} groups thousands.",)) if point else Notation("unknown")
    if separator == ";" and not point and (dotted := examples.get("either .")):
        return Notation(".", (f"The point in {quoted(dotted)} is read as a decimal mark, not as grouping thousands.",))
    return Notation()


def _examples(pattern: re.Pattern[str], text: str) -> dict[str, str]:
    """The first cell that shows each decimal mark, and the first that could go either way."""
    found: dict[str, str] = {}
    for _, cell in zip(range(20_000), pattern.finditer(text), strict=False):
        number = NUMBER.fullmatch(cell[0])
        if number and (digits := number["digits"]):
            key = f"either {digits[-4]}" if _EITHER_WAY.fullmatch(digits) else _own_mark(digits)
            found.setdefault(key, cell[0])
    return found


def _own_mark(digits: str) -> str:
    """The last mark is the decimal one, unless it repeats as in 1,234,567."""
    last, other = (",", ".") if digits.rfind(",") > digits.rfind(".") else (".", ",")
    return other if digits.count(last) > 1 else last


def plain_floats(cells: Sequence[str], notation: Notation) -> Floats | None:
    """The quick way, for cells that are all ordinary finite numbers."""
    text = "\n".join(cells)
    if "_" in text or (notation.decimal_mark != "." and "." in text):
        return None
    if notation.decimal_mark == "," and cells:
        cells = text.replace(",", ".").split("\n")
    try:
        values = np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        return None
    return values if np.isfinite(values).all() else None


def read_floats(cells: Sequence[str], notation: Notation, place: Place) -> Floats:
    """Floats, with NaN for a missing value. Any other cell that is no finite number is refused."""
    if (plain := plain_floats(cells, notation)) is not None:
        return plain
    values = np.full(len(cells), np.nan)
    units: dict[str, str] = {}
    for index, cell in enumerate(cells):
        if is_missing(cell):
            continue
        number = NUMBER.fullmatch(cell)
        if not number:
            raise Refusal(f"{place(index)}: {quoted(cell)} is not a number. Correct it.")
        if unit := number["currency"] or number["unit"] or number["letter"]:
            units.setdefault(unit, cell)
        if len(units) > 1:
            other = next(iter(units.values()))
            raise Refusal(f"{place(index)}: {quoted(cell)} is not in the unit of {quoted(other)}. Use one unit.")
        value = _value(number, notation.decimal_mark)
        if math.isnan(value):
            raise Refusal(
                f"{place(index)}: the mark in {quoted(cell)} may be a decimal mark or may group thousands. "
                "Write the numbers with a decimal point and without grouping."
            )
        if math.isinf(value):
            raise Refusal(f"{place(index)}: {quoted(cell)} is infinite. Every value must be finite.")
        values[index] = value
    return values


def rough_value(cell: str) -> float:
    """A cell's value before the table's notation is known; NaN if it has none."""
    number = NUMBER.fullmatch(cell)
    return _value(number, ".") if number else math.nan


def _value(number: re.Match[str], decimal_mark: str) -> float:
    if digits := number["digits"]:
        if not _EITHER_WAY.fullmatch(digits):
            decimal_mark = _own_mark(digits)
        if decimal_mark == "unknown":
            return math.nan
        digits = digits.translate(_GROUPING).replace("," if decimal_mark == "." else ".", "").replace(",", ".")
        size = float(digits) / (100 if number["unit"] == "%" else 1) if digits.count(".") < 2 else math.nan
    elif number["top"]:
        size = int(number["top"]) / int(number["bottom"])
    else:
        size = math.sqrt(float(number["square"])) if number["square"] else math.inf
    return size if number["sign"] in ("", "+") else -size
