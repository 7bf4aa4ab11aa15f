"""In text that spaces divide, the spaces that lie inside a cell: 'New York', 'Site 1' and anything in quotes.

Such a space is replaced by GLUE, which is as wide, so that columns stay aligned.
"""

import re
from collections import Counter
from itertools import pairwise, takewhile

from tutor.data.grid.cells import is_label, is_word, is_yes_no
from tutor.data.grid.headings import means_labels
from tutor.data.grid.rows import Row
from tutor.data.quoting import quoted

GLUE = "\0"
_QUOTED = re.compile(r'(?<!\S)"[^"]*"(?!\S)')
_NUMBERED = re.compile(r"\s*(?P<stem>[^\W\d]{2,}(?: [^\W\d]+)*) (?P<number>\d+)(?!\S)(?P<gap>\s\s+\S)?")
_TWO_WORDS = re.compile(r" [^\d\s.-]")


def unglued(row: Row) -> Row:
    text = "".join(row)
    if GLUE not in text and '"' not in text:
        return row
    return [(cell[1:-1] if _QUOTED.fullmatch(cell) else cell).replace(GLUE, " ").strip() for cell in row]


def _glued(match: re.Match[str]) -> str:
    return match[0].replace(" ", GLUE)


def glue_quoted(line: str) -> str:
    return _QUOTED.sub(_glued, line) if '"' in line else line


def glue_repeated(lines: list[str]) -> list[str]:
    """A matrix's header repeats its row labels, which shows where names of several words begin and end."""
    filled = [line for line in lines if line.strip()]
    starts = {
        " ".join(takewhile(is_label, line.split()[:8]))
        for line in filled[1:]
        if not all(map(is_label, line.split()[:40]))
    }
    names = [name for name in starts if " " in name and any(name in line[1:] for line in filled[:3])]
    if not names:
        return lines
    pattern = re.compile(
        "|".join(
            rf"(?<!\S){re.escape(name)}(?!\S)"
            for name in sorted((name for name in starts if " " in name), key=len, reverse=True)
        )
    )
    return [pattern.sub(_glued, line) for line in lines]


def glue_numbered(lines: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """Glue labels such as 'Site 1', with a note, since the number could be data."""
    rows = [line for line in lines if re.search(r"\d", line)]
    found = [match for line in rows if (match := _NUMBERED.match(line))]
    if not found:
        return lines, ()
    header = next((line.split() for line in lines if line.strip() and line != rows[0]), [""])
    labels = _numbered_labels(found, Counter(len(line.split()) for line in rows), header)
    if not labels:
        return lines, ()
    pattern = re.compile(rf"\b({'|'.join({re.escape(label['stem']) for label in labels})}) \d+(?!\S)")
    example = quoted(f"{labels[-1]['stem']} {labels[-1]['number']}")
    note = f"{example} is read as a label. If its number is data, separate the cells with commas."
    return [pattern.sub(_glued, line) for line in lines], (note,)


def _numbered_labels(found: list[re.Match[str]], widths: Counter[int], header: Row) -> list[re.Match[str]]:
    """Of the rows that start with a word and a whole number, those in which the two make one label."""
    usual, usual_count = widths.most_common(1)[0]
    if is_word(header[-1]) and set(widths) == {len(header)}:
        return []
    stem = Counter(match["stem"] for match in found).most_common(1)[0][0]
    has_numeric_header = found[0].string.count(f"{stem} ") > 1
    series = [match for match in found if match["stem"] == stem]
    if len({match["number"] for match in series}) >= max(2, widths.total() - has_numeric_header) and max(widths) > 2:
        return series
    spaced = [match for match in found if match["gap"]]
    if len(spaced) == widths.total() and means_labels(header[0]):
        return spaced
    if 2 * usual_count <= widths.total():
        return []
    return [match for match in spaced if len(match.string.split()) > usual + match["stem"].count(" ")]


def glue_words(lines: list[str], headings: int) -> list[str]:
    """Glue neighbouring words into one cell, unless the header has a heading for each."""
    glued = [_glue_line(line) if _TWO_WORDS.search(line.lstrip()) else line for line in lines]
    if glued == lines:
        return lines
    widths, glued_widths = ({len(line.split()) for line in text} - {0} for text in (lines, glued))
    is_headed = widths == {headings} or (widths == {headings + 1} and glued_widths == {headings - 1})
    return lines if is_headed else glued


def _glue_line(line: str) -> str:
    tokens = line.split(" ")
    are_words = [is_word(token) and is_label(token) and not is_yes_no(token) and token[0] != '"' for token in tokens]
    gaps = [GLUE if before and after else " " for before, after in pairwise(are_words)]
    return "".join(token + gap for token, gap in zip(tokens, [*gaps, ""], strict=True))
