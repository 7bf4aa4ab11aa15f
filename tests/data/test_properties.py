"""Any table, in any shape, reads back the same; and whatever the text, only a refusal escapes."""

import csv
import io
from contextlib import suppress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.grid.records import record_rows
from tutor.data.labels import letters
from tutor.data.load import read_text
from tutor.data.write import dataset_csv, table_csv
from tutor.refusal import Refusal
from tutor.text import clean

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)

NAMES = ["Oak", "Red elm", "Köln", "東京", "p1", "p2", "a[/]", "St. Ives", "O'Neil", "B"]
AWKWARD = [
    "NA",
    "=1+1",
    "'=x",
    "-",
    "7",
    "1.0",
    "a,b",
    "a;b",
    'say "hi"',
    "# 1",
    "x",
    "yes",
    "name",
    "(1, 2)",
    "a|b",
    "@me",
]
STYLES = [",", ";", "\t", "markdown", "left", "right", "spaces"]


def written(rows: list[list[str]], style: str) -> str:
    if style == "markdown":
        lines = [f"| {' | '.join(row)} |" for row in rows]
        return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])
    if style == "spaces":
        return "\n".join(" ".join(filter(None, row)) for row in rows)
    if style in ("left", "right"):
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        justify = str.ljust if style == "left" else str.rjust
        return "\n".join("  ".join(map(justify, row, widths, strict=True)) for row in rows)
    out = io.StringIO()
    csv.writer(out, delimiter=style).writerows(rows)
    return out.getvalue()


@st.composite
def texts(draw, cells: list[list[str]], headings: list[str], labels: list[str]):
    """The cells as text, with or without labels, a header and a title; and the labels that the text holds."""
    style = draw(st.sampled_from(STYLES))
    has_header, has_labels = draw(st.booleans()), draw(st.booleans())
    if style in (";", "\t", "right") and draw(st.booleans()):
        cells = [[cell.replace(".", ",") for cell in row] for row in cells]
    rows = [[label, *row] for label, row in zip(labels, cells, strict=True)] if has_labels else cells
    if has_header:
        rows = [[draw(st.sampled_from(["", "name"])), *headings] if has_labels else headings, *rows]
    title = draw(st.sampled_from(["", "", "Results of 2026\n\n", "\n\n"]))
    is_named = has_labels or (has_header and headings == labels)
    return title + written(rows, style), tuple(labels) if is_named else letters(len(labels))


def numbers(count, low, high, scale):
    return st.lists(st.integers(low, high).map(lambda value: value / scale), min_size=count, max_size=count)


def names(count, choices=NAMES):
    return st.lists(st.sampled_from(choices), min_size=count, max_size=count, unique=True)


@seeded
@given(st.data(), st.integers(3, 6), st.integers(2, 4), st.sampled_from([1, 4]))
def test_points_in_any_shape_read_back_the_same(data, count, width, scale):
    values = np.reshape(data.draw(numbers(count * width, -300, 300, scale)), (count, width))
    values[:, 0] += 700  # Otherwise the table could be a matrix by chance, or count its rows.
    cells = [[f"{value:g}" for value in row] for row in values]
    text, labels = data.draw(texts(cells, ["x", "y", "mass", "age"][:width], data.draw(names(count))))
    dataset = read_text(text, "drawn")
    assert (dataset.kind, dataset.labels, dataset.values.tolist()) == ("points", labels, values.tolist())


@seeded
@given(
    st.data(),
    st.integers(4, 7),
    st.sampled_from(["distances", "similarities"]),
    st.sampled_from(["both", "lower", "upper"]),
)
def test_a_matrix_in_any_shape_reads_back_the_same(data, count, kind, half):
    is_distance = kind == "distances"
    scale = data.draw(st.sampled_from([1, 4])) if is_distance else 100
    values = squareform(data.draw(numbers(count * (count - 1) // 2, 11, 99, scale))) + np.eye(count) * (not is_distance)
    diagonal = data.draw(st.sampled_from(["0", "-", ""] if half != "both" else ["0", "-"])) if is_distance else "1"
    is_shown = {"both": np.not_equal, "lower": np.greater, "upper": np.less}[half]
    cells = [
        [diagonal if i == j else f"{values[i, j]:g}" if is_shown(i, j) else "" for j in range(count)]
        for i in range(count)
    ]
    labels = data.draw(names(count, [name for name in NAMES if " " not in name]))
    text, labels = data.draw(texts(cells, labels, labels))
    dataset = read_text(text, "drawn")
    assert (dataset.kind, dataset.labels, dataset.values.tolist()) == (kind, labels, values.tolist())


@seeded
@given(st.data(), st.integers(2, 5), st.sampled_from(["points", "distances", "squared", "similarities"]), st.booleans())
def test_a_saved_dataset_reads_back_the_same(data, count, kind, has_classes):
    labels = tuple(data.draw(names(count, NAMES + AWKWARD)))
    columns = (
        tuple(data.draw(names(data.draw(st.integers(1, 3)), ["u", "v", "2020", "len [cm]", "=w"])))
        if kind == "points"
        else ()
    )
    finite = st.floats(-1, 1) if kind == "similarities" else st.floats(-1e300 if columns else 0, 1e300)
    size = count * len(columns) or count * (count - 1) // 2
    flat = data.draw(st.lists(finite, min_size=size, max_size=size))
    values = np.reshape(flat, (count, -1)) if columns else squareform(flat) + np.eye(count) * (kind == "similarities")
    classes = tuple("ab"[row % 2] for row in range(count)) if has_classes else ()
    back = read_text(dataset_csv(Dataset("saved", kind, labels, values, columns, classes, "class")), "saved")
    assert (back.kind, back.labels, back.columns, back.classes) == (kind, labels, columns, classes)
    assert back.values.tolist() == values.tolist()


def test_formulas_are_neutralised_and_numbers_are_not():
    assert table_csv([["=1+1", "@a", "-b", "c", -2.0, 0.5, 3]]) == "'=1+1,'@a,'-b,c,-2,0.5,3\n"


PIECES = [
    *"0012,,,;\t|  \n\n\n\n-.\"'()[]=:#\r\0²٣",
    "1.5",
    "1,234",
    "1e308",
    "-1e308",
    "NA",
    "inf",
    "A",
    "B",
    "x",
    "name",
    "id",
    "class",
    "yes",
    "Total",
    "Site 1",
    "\x1b[1m",
    "merge",
]
options = st.builds(
    ReadOptions,
    kind=st.sampled_from([None, None, None, "points", "distances", "similarities"]),
    columns=st.sampled_from([None, None, None, ("1",), ("x", "2")]),
    labels=st.sampled_from([None, None, None, "1", "2"]),
    classes=st.sampled_from([None, None, None, "1", "2"]),
    missing=st.sampled_from([None, "drop", "mean"]),
)
noise = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
grids = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)),
    st.lists(st.lists(st.sampled_from(["", "", *PIECES[:4], *PIECES[-17:]]), max_size=4), max_size=5),
    st.sampled_from(",; \t|"),
)


@seeded
@given(noise | grids | st.text(), options)
def test_any_text_gives_a_sound_dataset_or_a_refusal(text, options):
    with suppress(Refusal):
        record_rows(text)
    with suppress(Refusal):
        dataset = read_text(text, "noise", options)
        assert len(set(dataset.labels)) == len(dataset.labels) == len(dataset.values) >= 2
        assert all(label and label == clean(label) for label in dataset.labels)
        assert np.isfinite(dataset.values).all()
        assert dataset.kind == "points" or (dataset.values == dataset.values.T).all()
