"""Data in brackets, among code or prose: A (1, 2), x = [1, 3, 9], [2 1; 3 1], matrix(c(…), nrow=4), {"A": (0, 1)}."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from tutor.data import limits
from tutor.data.grid.brackets import Brackets, Items, items_of, parse, shown
from tutor.data.grid.calls import evaluated, reshaped
from tutor.data.grid.cells import is_missing, is_number, numbers_in, starts_as_number
from tutor.data.grid.later_code import cannot_run, refuse_changes
from tutor.data.grid.lines import left_out_note, refuse_if_shortened
from tutor.data.grid.rows import Grid, Row, is_staircase
from tutor.data.labels import trimmed_like
from tutor.data.quoting import quoted
from tutor.refusal import Refusal
from tutor.text import counted, listed

_PROMPT = re.compile(r"(?m)^(?:>>>|>>|>|\+|\.\.\.)(?: |$)")
_SAID_OTHERWISE = {
    r"(?:np\.|math\.)?sqrt\(([\d.]+)\)|√\(([\d.]+)\)": r"√\1\2",
    r"(?:np\.)?(?:float|int)(?:64|32)?\(([^()]*)\)": r"\1",
    r"\b(?:np|math)\.(nan|inf)\b": r"\1",
    r"(?m)(?:^|(?<=[;\d\]] )) *(?:%|//) .*": "",
    r"(?<=[\d;,]) *\.\.\.\n(?=\s*[-\d.][^][]*\])": " ",  # MATLAB's line continuation
    r"\[,\d+\]|\[\d+,\]": "",  # R's print-out of a matrix, which is a table
}
_FUNCTION = re.compile(r"[\w.:]*$")
_NOT_DATA = re.compile(r"(\w+\.)?(range|arange|linspace|seq|rep|[xy]lim|subplots?|figure|par|seed|zeros|ones|plot)")
_FILLER_WORDS = re.compile(r"^(?:and|[-*•]) +|(?: +(?:is|at|are|has|coordinates))+$")
_TRANSPOSED = re.compile(r"\.?'|[.^]T\b|\^|ᵀ")
_FACTOR = re.compile(r"(?:=|<-) *([\d.][\d./e]* *[-+*/.^]*) *$")
_LONGEST_NAME = 4
_ARITHMETIC = re.compile(r" *(?:[*/^]|\.[*/^])+ *[\d.]")


@dataclass(frozen=True)
class _Found:
    before: str
    """The text since the last one, up to its name."""
    name: str
    items: Items

    @property
    def is_data(self) -> bool:
        cells = self.items.cells
        numeric = sum(map(starts_as_number, cells))
        if self.items.lists:
            return 2 * numeric >= len(self.items.values) and numeric > 1 and not self.items.call
        is_code = len(self.items.call) > 2 and self.items.call.islower() and numeric < len(cells)
        is_aside = any(self.items.keys) and self.items.is_tuple and self.items.call.islower()
        is_mostly_numbers = 2 * (numeric + sum(map(is_missing, cells))) >= len(cells) and numeric > 0
        is_remark = len(cells) == 2 and self.items.is_tuple and cells[1].isalpha() and len(cells[1]) > 3
        return is_mostly_numbers and not (is_code or is_aside or is_remark or _NOT_DATA.fullmatch(self.items.call))


def literal_grid(text: str) -> Grid | None:
    if not any(bracket in text for bracket in "([{"):
        return None
    text = _PROMPT.sub("", text) if text.lstrip().startswith(">") else text
    for pattern, plainly in _SAID_OTHERWISE.items():
        text = re.sub(pattern, plainly, text)
    whole = parse(text)
    outside = numbers_in(" ".join(part for part in whole.parts if isinstance(part, str)))
    inside = [numbers_in(part.text) for part in whole.parts if isinstance(part, Brackets)]
    lists = [count for count in inside if count > 1] or inside
    if sum(lists) <= outside or sum(lists) < 2:
        return None
    found, after = _each_bracket(whole)
    data = _the_data([one for one in found if one.is_data])
    if not data:
        return None
    refuse_if_shortened([text[text.index(next(mark for mark in text if mark in "([{")) :].rstrip(". \n")])
    chosen = [index for index, one in enumerate(found) if any(one is wanted for wanted in data)]
    _refuse_strays(found[chosen[0] : chosen[-1] + 1], data)
    if not all(one.items.is_tuple and not one.items.lists for one in data):
        refuse_changes(text, [one.name for one in data])
    others = [one for index, one in enumerate(found) if index not in chosen]
    table = data[0].items if len(data) == 1 else Items([one.items for one in data], _labels(data))
    if not table.lists and re.search(rf"squareform\(\s*{re.escape(data[0].name)}\s*\)", text):
        table = replace(table, kind="distances")
    grid = _grid(_with_names(table, others), is_named_apart=len(data) > 1)
    around = [*(one.before for one in found), *(f"{one.name} {' '.join(one.items.cells)}" for one in others), after]
    return replace(grid, notes=left_out_note([*map(shown, around)]), said=" ".join([*around, data[0].name]))


def _each_bracket(whole: Brackets) -> tuple[list[_Found], str]:
    found: list[_Found] = []
    gap = ""
    for part in whole.parts:
        if isinstance(part, str):
            if found and _ARITHMETIC.match(part) and found[-1].is_data:
                raise cannot_run(part.strip().splitlines()[0])
            if found and (mark := _TRANSPOSED.match(part)):
                found[-1], part = replace(found[-1], items=found[-1].items.transposed()), part[mark.end() :]
            gap = part
            continue
        function = _FUNCTION.search(gap[-80:]) if part.opener == "(" or gap.endswith(".c_") else None
        call = function[0].rpartition(":")[2] if function else ""
        items = items_of(part, call, is_outermost=True)
        if found and gap == ".reshape" and all(re.fullmatch(r"-?\d{1,6}", size) for size in items.cells):
            rows, columns, *_ = *map(int, items.cells), 1, 1
            found[-1] = replace(found[-1], items=reshaped(found[-1].items, rows, columns))
            continue
        if found and found[-1].is_data and re.fullmatch(r"\.[a-z_]+", gap):
            if gap not in (".transpose", ".astype", ".copy", ".tolist"):
                raise cannot_run(f"{gap}({', '.join(items.cells)})")
            turned = found[-1].items.transposed() if gap == ".transpose" else found[-1].items
            found[-1] = replace(found[-1], items=turned)
            continue
        items = evaluated(items)
        if (factor := _FACTOR.search(gap[-200:].removesuffix(call))) and items.lists:
            raise cannot_run(factor[1])
        before, name = _split_name(gap if items.call or not call else gap[: -len(call)])
        found.append(_Found(before, name, items))
    return found, gap


def _split_name(gap: str) -> tuple[str, str]:
    gap = gap.rstrip(" \t\n,;|=:<-–→")
    start = max(gap.rfind(mark) for mark in ("\n", ",", ";", "|", "\t", ": ", "? ", "= ")) + 1
    name = _FILLER_WORDS.sub("", gap[start:].strip(" .)") + " ").strip()
    return gap[:start], shown(_FILLER_WORDS.sub("", name)).strip("*`")


def _the_data(found: list[_Found]) -> list[_Found]:
    """The one table, or else the lists. A lone number in brackets beside them is a mark or a reference."""
    tables = [one for one in found if one.items.lists]
    if len(tables) > 1:
        names = listed([quoted(one.name) for one in tables if one.name])
        raise Refusal(f"This holds {len(tables)} tables{f' ({names})' if names else ''}. Keep only the one to cluster.")
    lists = [one for one in found if len(one.items.values) > 1]
    return tables or _one_sentence(lists if 2 * len(lists) > len(found) - 2 and lists else found)


def _one_sentence(points: list[_Found]) -> list[_Found]:
    """A later sentence may repeat some of the named points, or speak of a place that has no name."""
    breaks = [
        at
        for at, one in enumerate(points)
        if at and len(re.findall(r"\w+", f"{one.before} {one.name}")) > _LONGEST_NAME
    ]
    if not breaks or breaks[0] < 3 or not points[0].items.is_tuple:
        return points
    listed_first, names = points[: breaks[0]], {one.name.rpartition(" ")[2] for one in points[: breaks[0]]}
    for one in points[breaks[0] :]:
        last = one.name.rpartition(" ")[2]
        if "" in names or not (last in names or not last or (len(last) > 1 and last.isalpha() and last.islower())):
            shown_as = quoted(f"{last} ({', '.join(one.items.cells)})".strip())
            raise Refusal(f"{shown_as} stands in a sentence of its own. List it with the other points, or delete it.")
    return listed_first


def _refuse_strays(span: list[_Found], data: list[_Found]) -> None:
    """A number between two points is most likely part of one that was mistyped."""
    for one in span[1:]:
        is_own = any(one is wanted for wanted in data)
        text = one.before if is_own else f"{one.before} {one.name} {', '.join(one.items.cells)}"
        if numbers_in(re.sub(r"(?m)^\W*\d+\W*$(?!\n)", "", text) if is_own else text):
            raise Refusal(
                f"The number in {quoted(shown(text).strip(',; '))} belongs to no point. Is a bracket missing?"
            )


def _labels(data: list[_Found]) -> list[str]:
    first, *others = (one.name for one in data)
    return [trimmed_like(first, others), *others]


def _with_names(table: Items, others: list[_Found]) -> Items:
    """A list of words names the rows or the columns, whichever it is as long as."""
    for one in others:
        names, rows = one.items.cells, table.lists
        if any(map(is_number, names)) or one.items.is_tuple:
            continue
        is_for_columns = re.search(r"(?i)col|feat|var", one.name + one.before[-20:])
        if len(names) == len(table.values) and not any(table.keys) and not is_for_columns:
            table = replace(table, keys=names)
        elif rows and all(len(row.values) == len(names) and not any(row.keys) for row in rows):
            table = replace(table, values=[replace(row, keys=names) for row in rows])
    return table


def _grid(table: Items, *, is_named_apart: bool) -> Grid:
    while len(table.values) == 1 and table.lists:
        table = replace(table.lists[0], kind=table.kind or table.lists[0].kind)
    if len(table.values) > limits.MAX_ROWS and table.lists:
        raise limits.too_many_rows()
    if not table.lists and table.is_tuple and table.call.isupper():
        return Grid([[table.call, *table.cells]], header=[])
    lists = [value if isinstance(value, Items) else Items([value], [""]) for value in table.values]
    words = [index for index, row in enumerate(lists) if not any(map(starts_as_number, row.cells))]
    if all(table.keys) and 0 < len(words) < len(lists) - 1 + (len(lists) == 2) and table.lists and not is_named_apart:
        if len(table.lists) < len(lists) or any(row.lists for row in lists):
            raise Refusal(
                f"This holds {listed(list(map(quoted, table.keys)), 4)}, which is not one table. Give the table alone."
            )
        table = table.transposed()  # a list of names among lists of numbers: these are columns
        lists = table.lists
    headings = lists[0].keys if lists and all(lists[0].keys) and not lists[0].lists else []
    rows = [
        [str(row.get(key) or "") for key in headings] if headings and all(row.keys) and not row.lists else row.cells
        for row in lists
    ]
    are_points = is_named_apart and all(row.is_tuple for row in lists)
    _refuse_uneven(rows, table.keys, may_be_triangle=not are_points)
    kind = "points" if are_points else table.kind
    if not any(table.keys):
        is_headed = len(rows) > 2 and not any(map(starts_as_number, rows[0]))
        return Grid(rows[is_headed:], header=rows[0] if is_headed else headings, kind=kind)
    labelled = [[key, *row] for key, row in zip(table.keys, rows, strict=True)]
    header = ["name", *(headings or [""] * max(map(len, rows)))]
    return Grid(labelled, header=header, kind=kind, may_be_columns=not any(row.is_tuple for row in lists))


def _refuse_uneven(rows: list[Row], names: list[str], *, may_be_triangle: bool) -> None:
    widths = list(map(len, rows))
    if may_be_triangle and len(rows) > 2 and is_staircase(widths):
        return
    for index, (one, other) in enumerate(pairwise(widths)):
        if one != other:
            first, second = (quoted(names[at] or ", ".join(rows[at])) for at in (index, index + 1))
            raise Refusal(f"{first} has {counted(one, 'value')}, but {second} has {other}. All must have as many.")
