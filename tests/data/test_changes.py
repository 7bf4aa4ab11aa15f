"""A table in any shape, with any one number changed, reads back with that change or is refused."""

import json
import random
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import squareform

from tutor.data.load import read_text
from tutor.refusal import Refusal

NAMES = ["Oak", "Elm", "Fir", "Ash", "Yew", "Box"]
TEMPTING = [0, 1, 2, 3, 4, 5, 100, 1999, 2000, 2020, 0.5, -3, 1234.5]


def joined(rows, between, end="\n"):
    return end.join(between.join(row) for row in rows)


def named(rows):
    return [[name, *row] for name, row in zip(NAMES, rows, strict=False)]


def flat(rows):
    return ", ".join(cell for row in rows for cell in row)


def headings(rows):
    return ["height", "mass", "age"][: len(rows[0])]


def columns(rows):
    return list(zip("xyz", *rows, strict=False))


def each_pair(rows, form):
    return [form.format(NAMES[i], NAMES[j], rows[i][j]) for i, j in combinations(range(len(rows)), 2)]


def lower(rows, diagonal):
    return [row[: i + diagonal] for i, row in enumerate(rows)]


ANY_TABLE = {
    "csv": lambda rows: joined(named(rows), ","),
    "spaces": lambda rows: joined(named(rows), " "),
    "python": lambda rows: f"X = np.array([[{joined(rows, ', ', '], [')}]])",
    "numpy": lambda rows: "[[" + joined(rows, " ", "]\n [") + "]]",
    "matlab": lambda rows: f"X=[{joined(rows, ',', ';')}];",
    "r": lambda rows: f"m <- matrix(c({flat(zip(*rows, strict=True))}), nrow = {len(rows)})",
    "latex": lambda rows: r"\begin{tabular}{lrr}" + joined(named(rows), " & ", r" \\ ") + r"\end{tabular}",
}
POINTS = ANY_TABLE | {
    "headed": lambda rows: joined([["tree", *headings(rows)], *named(rows)], ","),
    "numbered": lambda rows: joined([["n", *headings(rows)], *([str(n), *row] for n, row in enumerate(rows, 1))], "\t"),
    "sentence": lambda rows: "Group " + ", ".join(f"{name}({', '.join(row)})" for name, *row in named(rows)) + ".",
    "dict": lambda rows: json.dumps({name: list(map(float, row)) for name, *row in named(rows)}),
    "lists": lambda rows: "\n".join(f"{axis} = [{', '.join(cells)}]" for axis, *cells in columns(rows)),
    "columns": lambda rows: joined([["point", *NAMES[: len(rows)]], *columns(rows)], ","),
    "arff": lambda rows: (
        "".join(f"@attribute {axis} real\n" for axis, *_ in columns(rows)) + "@data\n" + joined(rows, ",")
    ),
}
SHEETS = ANY_TABLE | {
    "square": lambda rows: joined([["", *NAMES[: len(rows)]], *named(rows)], ","),
    "counted": lambda rows: f"{len(rows)}\n{joined(rows, ' ')}",
    "flat": lambda rows: f"[{flat(rows)}]",
    "triangle": lambda rows: joined(lower(rows, 1), " "),
    "named triangle": lambda rows: joined(named(lower(rows, 0))[1:], " "),
    "calls": lambda rows: ", ".join(each_pair(rows, "d({},{}) = {}")),
    "dashes": lambda rows: "\n".join(each_pair(rows, "{}-{},{}")),
    "spaced pairs": lambda rows: "\n".join(each_pair(rows, "{} {} {}")),
}


def reread(shape, values):
    return read_text(shape([[f"{value:g}" for value in row] for row in values]), "test")


@pytest.mark.parametrize("name", POINTS)
def test_points_with_one_number_changed(name):
    draws, kept = random.Random(name), 0
    for _ in range(60):
        rows, width = draws.randint(4, 6), draws.randint(2, 3)
        low, high = draws.choice([(1, 9), (-30, 30), (1900, 2100)])
        values = np.array([[draws.randint(low, high) for _ in range(width)] for _ in range(rows)], dtype=float)
        values[draws.randrange(rows), draws.randrange(width)] = draws.choice(TEMPTING)
        try:
            dataset = reread(POINTS[name], values)
        except Refusal:
            continue
        kept += 1
        assert (dataset.kind, dataset.values.tolist()) == ("points", values.tolist())
    assert kept >= 55


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_with_one_number_changed(name):
    draws = random.Random(name)
    for _ in range(60):
        size = draws.randint(3, 6)
        sheet = squareform([float(draws.randint(6, 40)) for _ in range(size * (size - 1) // 2)])
        assert reread(SHEETS[name], sheet).values.tolist() == sheet.tolist()
        changed, (i, j) = sheet.copy(), (draws.randrange(size), draws.randrange(size))
        changed[i, j] = draws.choice(TEMPTING)
        try:
            dataset = reread(SHEETS[name], changed)
        except Refusal:
            continue
        is_written = SHEETS[name](changed.astype(str).tolist()) != SHEETS[name](sheet.astype(str).tolist())
        changed[j, i] = changed[i, j]
        assert (dataset.kind, dataset.values.tolist()) == ("distances", (changed if is_written else sheet).tolist())
