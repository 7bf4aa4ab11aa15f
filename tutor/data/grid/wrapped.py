"""Print-outs that were too wide for their page, put back on one line a row."""

import re
from itertools import pairwise

from tutor.data.grid.cells import is_number
from tutor.refusal import Refusal


def joined_rows(lines: list[str]) -> list[str] | None:
    """PHYLIP: a count, then that many named rows, each of which may run on. None for any other text."""
    filled = [line for line in lines if line.strip()]
    if len(filled) < 3 or not re.fullmatch(r"\s*[0-9]{1,4}\s*", filled[0]):
        return None
    count, first = int(filled[0]), filled[1].split()
    if is_number(first[0]):
        is_square = len(filled) == count + 1 and all(len(line.split()) == count + 1 for line in filled[1:])
        return filled[1:] if is_square else None
    rows: list[str] = []
    for line in filled[1:]:
        if is_number(line.split(None, 1)[0]):
            rows[-1] += f" {line}"
        else:
            rows.append(line)
    if len(rows) == count:
        return rows
    # Without a count, the line is a title or a value. A labelled triangle under it leaves little doubt.
    if count < 1000 and len(rows) > 2 and len(rows[0].split()) < len(rows[1].split()) < len(rows[2].split()):
        raise Refusal(f"The first line announces {count} rows, but {len(rows)} follow.")
    return None


def joined_blocks(lines: list[str]) -> list[str]:
    """R and pandas: blocks of columns, each under an indented header and each repeating the row labels."""
    filled = [line.rstrip().removesuffix(" \\") or " " for line in lines if line.strip()]
    headers = [
        index for index, line in enumerate(filled) if index > 1 and line[0] == " " and filled[index - 1][0] != " "
    ]
    blocks = [filled[start:end] for start, end in pairwise([0, *headers, len(filled)])]
    if len(blocks) > 2 and len(blocks[0]) < len(blocks[1]):
        blocks[:2] = [blocks[0] + blocks[1]]  # The first "block" was a title.
    joined, *later = blocks
    for header, *rows in later:
        top = len(joined) - len(rows) - 1
        margin = _label_width(header, rows, joined[top + 1 :]) if rows and top >= 0 else 0
        if not margin:
            return lines
        width = max(map(len, joined[top:]))
        joined[top:] = [old.ljust(width) + new[margin:] for old, new in zip(joined[top:], [header, *rows], strict=True)]
    return joined if later else lines


def _label_width(header: str, rows: list[str], earlier: list[str]) -> int:
    """How many leading characters repeat the labels of the earlier rows; 0 if they do not."""
    for width in range(len(header) - len(header.lstrip()), 1, -1):
        old, new = ([row[:width].ljust(width) for row in block] for block in (earlier, rows))
        if old == new and all(label.endswith(" ") for label in new):
            return width - 1
    return 0
