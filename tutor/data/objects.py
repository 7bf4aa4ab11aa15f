"""Arrays, lists, dictionaries and data frames, read by the same rules as a file. Pandas is known only by its shape."""

import math
from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from tutor.data import limits
from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.doubt import Reading, TwoReadings
from tutor.data.grid.rows import Grid, Row, is_staircase
from tutor.data.labels import axes, letters
from tutor.data.load import read_grid, read_text
from tutor.data.meaning.matrix import matrix_dataset
from tutor.refusal import Refusal
from tutor.text import clean

_NAME = "data"
_LARGE = 20_000


def _cell(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    return repr(float(value)).removesuffix(".0") if isinstance(value, Real) else clean(str(value))


def _row(item: Any) -> Row:
    is_list = isinstance(item, list | tuple) or np.ndim(item) > 0
    return list(map(_cell, item)) if is_list else [_cell(item)]


def read_object(data: Any, options: ReadOptions) -> Dataset:
    if isinstance(data, Mapping):
        return _from_mapping(data, options)
    if hasattr(data, "to_numpy"):
        return _from_frame(data, options)
    if hasattr(data, "__array__") and np.ndim(data):
        data = np.ma.filled(data.astype(float), np.nan) if np.ma.isMaskedArray(data) else np.asarray(data)
    elif not isinstance(data, list | tuple | range):
        raise Refusal(f"data must be an array, a list, a data frame, a path or text, not {type(data).__name__}.")
    if isinstance(data, np.ndarray) and data.ndim > 2:
        raise Refusal(f"data must have one or two dimensions, not {data.ndim}.")
    if len(data) and all(isinstance(item, str) for item in data):
        return read_text("\n".join(data), _NAME, options)
    if len(data) and all(isinstance(item, Mapping) for item in data):
        rows = [[_cell(item.get(key, "")) for key in data[0]] for item in data]
        return read_grid(Grid(rows, header=list(map(_cell, data[0])), is_upright=True), _NAME, options)
    if options.kind is None and _may_be_condensed(data):
        raise TwoReadings(
            f"These {len(data):,} numbers may be what pdist gives.",
            Reading("they are distances", "--input distances", {"kind": "distances"}),
            Reading("they are points on a line", "--input points", {"kind": "points"}),
        )
    if dataset := _large_array(data, options):
        return dataset
    rows = list(map(_row, data))
    if (
        len({len(row) for row in rows}) > 1
        and options.kind in (None, "points")
        and not (len(rows) > 2 and is_staircase(list(map(len, rows))))
    ):
        raise Refusal("The rows of data differ in length.")
    return read_grid(Grid(rows, header=[]), _NAME, options)


def _may_be_condensed(data: Any) -> bool:
    if not isinstance(data, np.ndarray) or data.ndim != 1 or data.dtype.kind != "f" or len(data) < 3:
        return False
    return math.isqrt(8 * len(data) + 1) ** 2 == 8 * len(data) + 1 and bool((data >= 0).all())


def _large_array(data: Any, options: ReadOptions) -> Dataset | None:
    """Plain numbers need not go by way of text."""
    if not isinstance(data, np.ndarray) or data.ndim != 2 or data.size < _LARGE or data.dtype.kind not in "fiub":
        return None
    if len(data) > limits.MAX_ROWS or data.shape[1] > limits.MAX_COLUMNS:
        raise limits.too_many_rows() if len(data) > limits.MAX_ROWS else limits.too_many_columns()
    values = data.astype(np.float64)
    if replace(options, kind=None) != ReadOptions() or not np.isfinite(values).all():
        return None
    if options.kind == "points" or (options.kind is None and abs(len(values) - values.shape[1]) > 1):
        note = f"Read as {len(values):,} points with {values.shape[1]:,} columns."
        return Dataset(_NAME, "points", letters(len(values)), values, axes(values.shape[1]), notes=(note,))
    is_sheet = options.kind in (None, "distances") and np.array_equal(values, values.T) and not values.diagonal().any()
    return matrix_dataset(_NAME, "distances", (), values) if is_sheet else None


def _from_mapping(data: Mapping[Any, Any], options: ReadOptions) -> Dataset:
    if data and all(isinstance(value, str) for value in data.values()):
        return read_text("".join(f">{clean(str(key))}\n{value}\n" for key, value in data.items()), _NAME, options)
    rows = [[clean(str(key)), *_row(value)] for key, value in data.items()]
    header = ["name", *[""] * (max(map(len, rows), default=1) - 1)]
    are_lists = not any(isinstance(value, tuple) for value in data.values())
    return read_grid(Grid(rows, header=header, may_be_columns=are_lists), _NAME, options)


def _from_frame(frame: Any, options: ReadOptions) -> Dataset:
    if len(frame) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    values = frame.to_numpy()
    index, columns = (list(getattr(frame, name, ())) for name in ("index", "columns"))
    has_names, has_headings = (names != list(range(len(names))) for names in (index, columns))
    if not has_names and not has_headings:
        return read_object(values, options)
    rows = list(map(_row, values))
    header = list(map(_cell, columns)) if has_headings else [""] * max(map(len, rows), default=0)
    if has_names:
        header, rows = ["", *header], [[_cell(name), *row] for name, row in zip(index, rows, strict=True)]
    return read_grid(Grid(rows, header=header, is_upright=True), _NAME, options)
