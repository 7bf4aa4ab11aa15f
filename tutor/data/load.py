"""Files, standard input, pasted text and bundled names to a dataset."""

import csv
import sys
from pathlib import Path

import numpy as np

from tutor.data.bundled import bundled_text, catalogue
from tutor.data.dataset import Dataset, Kind, ReadOptions
from tutor.refusal import Refusal

DEFAULTS = ReadOptions()


def load(source: str, options: ReadOptions = DEFAULTS) -> Dataset:
    return read_text(_text(source), Path(source).stem, options)


def read_text(text: str, name: str, options: ReadOptions = DEFAULTS) -> Dataset:
    try:
        header, *rows = csv.reader(text.splitlines())
        end = len(header) - (header[-1] == "class")
        values = np.array([[{"yes": "1", "no": "0"}.get(c, c) for c in row[1:end]] for row in rows], dtype=float)
    except (ValueError, IndexError) as error:
        raise Refusal(f"Cannot read {name}: {error}") from error
    labels = tuple(row[0] for row in rows)
    if not header[0]:
        kind: Kind = options.kind or ("similarities" if values[0, 0] == 1 else "distances")
        return Dataset(name, kind, labels, values, notes=(f"Read as {kind} between {len(rows)} objects.",))
    classes = tuple(row[end] for row in rows if row[end:])
    note = f"Read as {len(rows)} points."
    return Dataset(name, "points", labels, values, tuple(header[1:end]), classes, "".join(header[end:]), (note,))


def read_table(source: str, sheet: str | None = None, encoding: str | None = None) -> list[list[str]]:
    return [[cell.strip() for cell in row] for row in csv.reader(_text(source).splitlines()) if any(row)]


def _text(source: str) -> str:
    if source == "-":
        return sys.stdin.read()
    if Path(source).is_file():
        return Path(source).read_text(encoding="utf-8")
    if source in catalogue():
        return bundled_text(source)
    raise Refusal(f"There is no file or bundled dataset called '{source}'. See `linkage-tutor datasets`.")
