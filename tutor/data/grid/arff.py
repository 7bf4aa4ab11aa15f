"""Weka's ARFF: attributes, then rows of CSV."""

import re

from tutor.data.grid.rows import Grid
from tutor.data.quoting import quoted
from tutor.refusal import Refusal
from tutor.text import counted

_DATA = re.compile(r"(?im)^[ \t]*@data\b.*$")
_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(.*)""")
_CELL = re.compile(r"""'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)"|([^,\s]+)""")
_NUMERIC = re.compile(r"(?i)numeric|real|integer")


def arff_grid(text: str) -> Grid | None:
    if "@" not in text or not (attributes := _ATTRIBUTE.findall(text)):
        return None
    if not (data := _DATA.search(text)):
        raise Refusal("This ARFF file has attributes but no @data line.")
    header = ["".join(name) for *name, _ in attributes]
    rows = []
    for line in filter(None, (line.partition("%")[0].strip() for line in text[data.end() :].split("\n"))):
        if line.startswith("{"):
            raise Refusal("This ARFF file is sparse. Save it in full, with Weka's SparseToNonSparse filter.")
        rows.append(["".join(cell) for cell in _CELL.findall(line)])
        if len(rows[-1]) != len(header):
            declared = counted(len(header), "attribute")
            raise Refusal(f"The row {quoted(line)} has {counted(len(rows[-1]), 'value')}, for {declared}.")
    nominal = [index for index, (*_, kind) in enumerate(attributes) if not _NUMERIC.match(kind)]
    return Grid(rows, header=header, kind="points", nominal=tuple(nominal) if len(nominal) < len(header) else ())
