"""What one cell of text looks like: a number, a gap, a yes or no, or a word."""

import re
from collections.abc import Callable, Sequence

from tutor.text import clean

_DIGITS = r"(?:\d{1,3}(?:[,.'’ \xa0\u2009\u202f]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+|\.)?|[.,]\d+)(?:[eE][-+−]?\d+)?"
_UNITS = r"[%$€£¥°]|°[CF]|[mck]m|[mk]g|ml|ms|min"
NUMBER = re.compile(
    rf"(?P<sign>[-+−–‐‑]?)(?P<currency>[$€£¥]?) ?(?:"
    rf"(?P<digits>{_DIGITS})(?:\s?(?P<unit>{_UNITS})|\s(?P<letter>[mgs]))?"
    r"|(?P<top>[1-9]\d{0,2})/(?P<bottom>[1-9]\d{0,2})"
    r"|(?:√|sqrt)\(?(?P<square>\d+(?:\.\d+)?)\)?"
    r"|(?P<infinite>(?i:inf|infinity)|∞))"
)
_STANDING_ALONE = re.compile(r"(?<![\w.])\.?\d[\d.]*+(?:[eE][-+]?\d+)?(?![^\W\dL]|-[^\W\d])")
_GAPS = {"", "-", "--", "---", "–", "—", "−", ".", "..", "?", "na", "n/a", "n.a.", "nan", "<na>", "null", "none"}
_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
_MISSING = frozenset(_GAPS | _ERRORS)
# What people put on the diagonal of a matrix, or over the half that they leave out.
FILLERS = _MISSING | {"x", "×", "*", "·", "•", "\\", "/", "_"}
YES_NO = {"yes": "1", "no": "0", "true": "1", "false": "0", "y": "1", "n": "0"}
FORMULA = re.compile(r"['\s]*[=+\-@]")


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def starts_as_number(cell: str) -> bool:
    """A number, or a slip of the finger for one."""
    return cell.lstrip("-+−.<>~√")[:1].isdigit()


def numbers_in(text: str) -> int:
    """How many stand by themselves, and not in a name such as W1 or 2-D."""
    return len(_STANDING_ALONE.findall(text))


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def is_filler(cell: str) -> bool:
    return cell.lower() in FILLERS


def is_yes_no(cell: str) -> bool:
    return cell.lower() in YES_NO


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_word(cell: str) -> bool:
    """Text that cannot be a slip of the finger for a number, as '2O' can."""
    return is_text(cell) and not starts_as_number(cell)


def is_label(cell: str) -> bool:
    return not is_filler(cell) and not is_number(cell)


def mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    return 2 * sum(map(test, cells)) > len(cells)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 1, 2, 3, ... or 0, 1, 2, ..."""
    return any(
        all(cell.removesuffix(".0").removesuffix(".") == str(number) for number, cell in enumerate(cells, start))
        for start in (0, 1)
    )


def as_text(cell: str) -> str:
    """A cell as a label or a heading: clean, and without the apostrophe that keeps a spreadsheet from running it."""
    return clean(cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell)
