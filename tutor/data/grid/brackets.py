"""One grammar for what stands in brackets in Python, NumPy, R, MATLAB and prose: lists, nested and with keys."""

import re
from dataclasses import dataclass, field, replace

from tutor.data.dataset import Kind
from tutor.data.grid.cells import is_number
from tutor.data.quoting import quoted
from tutor.refusal import Refusal

_BRACKET = re.compile(r"([][(){}])")
_STRING = re.compile(r"""(?<![\w\])}.])(["'])([^\n]*?)\1""")
_SPECIAL = ",;:=()[]{}# <"
# Inside quotes these mean nothing, so they wait in Unicode's private area until the text has been split.
_HIDE = {ord(mark): 0xE000 + index for index, mark in enumerate(_SPECIAL)}
_SHOW: dict[int, int | None] = {**{hidden: mark for mark, hidden in _HIDE.items()}, 0xE0FF: None}
_QUOTED = "\ue0ff"
_KEYED = re.compile(r"\s*(?:(?P<key>[^=:]*?)\s*(?:<-|=|:)(?!(?<=\d:)\d+L?\s*$))?\s*(?P<rest>.*?)\s*", re.DOTALL)
_DEEPEST = 12
_NUMPY_LINE = range(60, 77)


@dataclass
class Brackets:
    """A pair of brackets. Its parts alternate between text and inner pairs, and begin and end with text."""

    opener: str
    parts: list[str | Brackets] = field(default_factory=list)
    is_closed: bool = False

    @property
    def text(self) -> str:
        return " ".join(part if isinstance(part, str) else part.text for part in self.parts)


@dataclass(frozen=True)
class Items:
    """A list of cells or of lists, with a key for each that may be empty."""

    values: list[str | Items]
    keys: list[str]
    call: str = ""
    """What stands directly before the bracket: a function, or a point's name."""
    kind: Kind | None = None
    is_tuple: bool = False

    @property
    def cells(self) -> list[str]:
        return [cell for value in self.values for cell in ([value] if isinstance(value, str) else value.cells)]

    @property
    def lists(self) -> list[Items]:
        return [value for value in self.values if isinstance(value, Items)]

    def get(self, key: str) -> str | Items | None:
        return self.values[self.keys.index(key)] if key in self.keys else None

    def transposed(self) -> Items:
        rows = self.lists
        if len(rows) < len(self.values):
            return self
        if len({len(row.values) for row in rows}) > 1:
            lengths = ", ".join(str(len(row.values)) for row in rows[:8])
            raise Refusal(f"The columns must be of one length, but have {lengths} values.")
        columns = [Items(list(column), self.keys) for column in zip(*(row.values for row in rows), strict=True)]
        return replace(self, values=[*columns], keys=rows[0].keys if rows else [])


def unkeyed(values: list[str] | list[Items], *, is_tuple: bool = False) -> Items:
    return Items([*values], [""] * len(values), is_tuple=is_tuple)


def shown(text: str) -> str:
    return text.translate(_SHOW).strip()


def parse(text: str) -> Brackets:
    """The whole text, as if in brackets of its own. One that closes nothing, as in 'a)', stays text."""
    text = _STRING.sub(_hidden, text)
    stack = [Brackets("", [""])]
    for token in _BRACKET.split(re.sub(r"(?m)(?:^|\s)#.*", "", text)):
        top = stack[-1]
        if token in ("(", "[", "{") and len(stack) < _DEEPEST:
            stack.append(Brackets(token, [""]))
            top.parts += [stack[-1], ""]
        elif token in (")", "]", "}") and len(stack) > 1:
            stack.pop().is_closed = True
        else:
            top.parts[-1] = f"{top.parts[-1]}{token}"
    return stack[0]


def _hidden(string: re.Match[str]) -> str:
    """Numbers in quotes are still numbers: a point in a CSV cell, or the text that np.matrix takes."""
    if re.fullmatch(r"[-\d.,; ()]*\d[,; ]+-?[\d.][-\d.,; ()]*", string[2]):
        return string[2] if string[2].startswith("(") else f"[{string[2]}]" if ";" in string[2] else string[0]
    return _QUOTED + string[2].translate(_HIDE)


def keyed(text: str) -> tuple[str, str]:
    found = _KEYED.fullmatch(text)
    return (shown(found["key"] or ""), found["rest"]) if found else ("", text)


def items_of(brackets: Brackets, call: str = "", *, is_outermost: bool = False) -> Items:
    if not brackets.is_closed:
        raise Refusal(f"The bracket before {quoted(' '.join(shown(brackets.text).split()))} is never closed.")
    first, *rest = brackets.parts
    if not rest and isinstance(first, str) and not re.search(r"[=:]", first):
        items = _flat(first, may_have_rows=brackets.opener == "[", is_outermost=is_outermost)
    else:
        items = _nested(brackets)
    return replace(items, call=call, is_tuple=brackets.opener == "(" and call != "c")


def split_cells(text: str) -> list[str]:
    """Semicolons divide if there are any, so that commas can be decimal marks; then commas; then spaces."""
    text = " ".join(text.split()).rstrip(",; ")
    separator = next((mark for mark in (";", "|", ", ", ",") if mark in text), None)
    if separator == ", " and text.count(",") != text.count(", "):
        separator = ","
    return [re.sub(r"(?<=\d)L$", "", shown(cell)) for cell in text.split(separator)] if text else []


def _flat(text: str, *, may_have_rows: bool, is_outermost: bool) -> Items:
    """In MATLAB a semicolon or a line's end finishes a row. NumPy breaks a long list at about 75 characters."""
    is_wrapped = ";" not in text and (not is_outermost or len(text.partition("\n")[0]) in _NUMPY_LINE)
    rows = re.split(r";|(?<![,\s])[ \t]*\n", text) if may_have_rows and not is_wrapped else [text]
    rows = [row for row in rows if row.strip()]
    if len(rows) < 2:
        return unkeyed(split_cells(text))
    lists = [unkeyed(split_cells(row)) for row in rows]
    return unkeyed(lists) if any(len(row.values) > 1 for row in lists) else unkeyed(unkeyed(lists).cells)


def _nested(brackets: Brackets) -> Items:
    values: list[str | Items] = []
    keys: list[str] = []
    lead = ""
    for index, part in enumerate(brackets.parts):
        if isinstance(part, Brackets):
            key, call = keyed(re.sub(r"^\s*and\b", "", lead))
            values.append(items_of(part, shown(call)))
            keys.append(key)
            continue
        pieces = re.split(r"[,;\n]", re.sub(r"(?<=[=:])\s*\n", "", part))
        lead = pieces.pop() if index < len(brackets.parts) - 1 else ""
        for key, cell in map(keyed, filter(str.strip, pieces)):
            values += [shown(cell)] if not is_number(cell.rstrip("L")) else [cell.rstrip("L")]
            keys.append(key)
    return Items(values, keys)
