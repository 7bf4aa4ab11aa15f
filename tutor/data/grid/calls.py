"""What the usual functions of NumPy, pandas, R and MATLAB make of the lists that they are given. Nothing is run."""

import re
from collections.abc import Callable
from dataclasses import replace

from tutor.data.grid.brackets import Items, unkeyed
from tutor.data.grid.cells import is_number
from tutor.data.grid.later_code import cannot_run
from tutor.refusal import Refusal


def evaluated(items: Items) -> Items:
    values = [value if isinstance(value, str) else evaluated(value) for value in items.values]
    keys = [key or _label(value) for key, value in zip(items.keys, values, strict=True)]
    items = replace(items, values=values, keys=keys)
    name = re.sub(r"^(np|numpy|pd|pandas|torch|ssd|sch|stats:)[.:]", "", items.call)
    if function := _FUNCTIONS.get(name) if items.lists or name == "data.frame" else None:
        return replace(function(items), call="", is_tuple=False)
    given = [value for key, value in zip(keys, values, strict=True) if isinstance(value, Items) and key in ("", "data")]
    if name not in ("", "c", "list", "tuple", "dict") and any(is_number(cell) for row in given for cell in row.cells):
        raise cannot_run(f"{items.call}(…)")
    if name == "c" and items.lists:
        return unkeyed(items.cells)
    return replace(items, call="") if name in ("c", "list", "tuple", "dict") else items


def _label(value: str | Items) -> str:
    return "" if isinstance(value, str) else value.call


def _first(call: Items) -> Items:
    return call.lists[0]


def _positional(call: Items) -> Items:
    """The lists among the arguments, without settings such as stringsAsFactors."""
    kept = [(key, value) for key, value in zip(call.keys, call.values, strict=True) if isinstance(value, Items)]
    lists = [(key, value) for key, value in kept if key != "row.names"]
    named = call.get("row.names")
    rows = [replace(value, keys=named.cells) if isinstance(named, Items) else value for _, value in lists]
    return Items([*rows], [key for key, _ in lists])


def _named(table: Items, rows: str | Items | None, columns: str | Items | None) -> Items:
    if isinstance(columns, Items) and all(len(row.values) == len(columns.cells) for row in table.lists):
        table = replace(table, values=[replace(row, keys=columns.cells) for row in table.lists] or table.values)
    return replace(table, keys=rows.cells) if isinstance(rows, Items) and len(rows.cells) == len(table.keys) else table


def reshaped(items: Items, rows: int, columns: int) -> Items:
    """Row by row. A size below 1 is worked out from the other."""
    cells = items.cells
    columns = columns if columns > 0 else len(cells) // max(1, rows)
    rows = rows if rows > 0 else len(cells) // max(1, columns)
    if not cells or rows * columns != len(cells):
        raise Refusal(f"There are {len(cells):,} values, which do not fill a matrix of {rows:,} by {columns:,}.")
    return unkeyed([unkeyed(cells[start : start + columns]) for start in range(0, len(cells), columns)])


def _matrix(call: Items) -> Items:
    """R fills a matrix down its columns, unless it is told byrow."""
    if _first(call).lists:
        return _first(call)
    given = {key: value for key, value in zip(call.keys, call.values, strict=True) if isinstance(value, str)}
    unnamed = iter(
        value for key, value in zip(call.keys, call.values, strict=True) if not key and isinstance(value, str)
    )
    rows, columns, by_row = (
        next((value for key, value in given.items() if key and name.startswith(key)), None) or next(unnamed, "0")
        for name in ("nrow", "ncol", "byrow")
    )
    if not (rows.isdecimal() and columns.isdecimal()):
        raise Refusal("Give the matrix's nrow or ncol as a number.")
    sizes = int(rows[:6]), int(columns[:6]) or int(not int(rows[:6]))
    if by_row in ("T", "TRUE"):
        table = reshaped(_first(call), *sizes)
    else:
        table = reshaped(_first(call), *sizes[::-1]).transposed()
    names = call.get("dimnames")
    return _named(table, *names.values) if isinstance(names, Items) and len(names.values) == 2 else table


def _array(call: Items) -> Items:
    """R's has its sizes after it, and is filled down the columns."""
    sizes = call.lists[1].cells if len(call.lists) == 2 else []
    if len(sizes) == 2 and all(map(str.isdecimal, sizes)):
        return reshaped(_first(call), int(sizes[1][:6]), int(sizes[0][:6])).transposed()
    return _first(call)


def _frame(call: Items) -> Items:
    """Pandas takes a dictionary as columns, and a list as rows."""
    data = call.get("data")
    table = data if isinstance(data, Items) else _first(call)
    return _named(table.transposed() if all(table.keys) else table, call.get("index"), call.get("columns"))


def _side_by_side(call: Items) -> Items:
    return _stacked(call).transposed()


def _stacked(call: Items) -> Items:
    lists = _positional(call)
    return lists.lists[0] if len(lists.values) == 1 and lists.lists[0].lists else lists


def _distances(call: Items) -> Items:
    return replace(_first(call), kind="distances")


_FUNCTIONS: dict[str, Callable[[Items], Items]] = {
    **dict.fromkeys(["asarray", "tensor", "mat", "as.matrix", "as.data.frame", "Series", "print"], _first),
    **dict.fromkeys(["dist", "pdist", "linkage", "hclust", "agnes", "diana"], _first),
    **dict.fromkeys(["cbind", "c_", "column_stack", "zip", "data.frame", "tibble"], _side_by_side),
    **dict.fromkeys(["rbind", "vstack"], _stacked),
    **dict.fromkeys(["t", "transpose"], lambda call: _first(call).transposed()),
    **dict.fromkeys(["as.dist", "squareform"], _distances),
    "array": _array,
    "matrix": _matrix,
    "DataFrame": _frame,
}
