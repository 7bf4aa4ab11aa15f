"""Aligned sequences: FASTA, or a name and its letters on each line, as in a table, PHYLIP or Clustal."""

import re
from collections.abc import Callable

from tutor.data.grid.rows import Grid, Row
from tutor.data.quoting import quoted
from tutor.refusal import Refusal

_LETTERS = re.compile(r"[A-Za-z*?.\-–~\s]*")
_BASES = re.compile(r"[ACGTURYSWKMBDHVN?.\-–~]+|[acgturyswkmbdhvn?.\-–~]+")
_AMINO_ACIDS = re.compile(r"[ACDEFGHIKLMNPQRSTVWXY*?.\-–~]+")
_DIVIDERS = re.compile(r"[\s,;|:\"`]+|\*\*|[53]['′’]-?|-[53]['′’]")
_NOT_A_SEQUENCE = re.compile(r"[\s*:.|=+;-]*|[\s\d]*|(?i:\s*(?:matrix|end;|```\w*))")
_DICTIONARY_ENTRY = re.compile(r"""["']([^"'\n]+)["']\s*:\s*["']([^"'\n]+)["']""")
_HEADINGS = ("sequence", "seq", "dna", "alignment")
_SHORTEST_PROTEIN = 6


def fasta_grid(text: str) -> Grid | None:
    records = re.split(r"(?m)^[ \t]*>", text) if ">" in text else []
    parts = [record.partition("\n") for record in records[1:]]
    are_letters = [bool(letters.strip() and _LETTERS.fullmatch(letters)) for _, _, letters in parts]
    if 2 * sum(are_letters) < len(parts) or not any(are_letters) or re.search(r"\d\W+\d", records[0]):
        return None
    names = [name.strip() for name, _, _ in parts]
    # What follows the first word is a description, unless the first words alone do not tell the sequences apart.
    firsts = [name.partition(" ")[0] for name in names]
    if len(set(firsts)) == len(firsts) and max(len(name.split()) for name in names) > 2:
        names = firsts
    rows = [[name, "".join(letters.split())] for name, (_, _, letters) in zip(names, parts, strict=True)]
    return Grid(rows, header=[], kind="sequences")


def sequence_grid(text: str) -> Grid | None:
    if "{" in text and (entries := _DICTIONARY_ENTRY.findall(text)) and len(entries) == text.count(":"):
        text = "\n".join(map("\t".join, entries))
    lines = [line for line in _headed_columns(text.split("\n")) if not _NOT_A_SEQUENCE.fullmatch(line)]
    if len(lines) < 2 or not any(_named_letters(line, _is_protein) or _named_letters(line) for line in lines[-3:]):
        return None
    rows = [_named_letters(line) for line in lines]
    proteins = [_named_letters(line, _is_protein) for line in lines]
    if sum(map(bool, proteins)) > sum(map(bool, rows)):
        rows = proteins
    found = [index for index, row in enumerate(rows) if row]
    if len(found) < 2 or 2 * len(found) < len(lines) or max(len(rows[index][1]) for index in found) < 3:
        return None
    if not re.search("[A-Za-z]", rows[found[0]][1]):
        return None
    usual = len(rows[found[0]][1])
    for index in range(len(lines)):
        is_as_long = len(_DIVIDERS.sub("", lines[index])) >= usual and lines[index].split()[-1].isupper()
        if not rows[index] and index > found[0] and (index < found[-1] or is_as_long):
            raise Refusal(f"The line {quoted(lines[index].strip())} holds something that is no letter of a sequence.")
        if not rows[index] and index == found[0] - 1 and len(lines[index].split()[-1]) == usual and is_as_long:
            raise Refusal(f"The line {quoted(lines[index].strip())} holds something that is no letter of a sequence.")
    return Grid(_joined([rows[index] for index in found]), header=[], kind="sequences")


def _headed_columns(lines: list[str]) -> list[str]:
    """Where a heading says which column holds the sequences: that one, and the first other."""
    header = next(filter(None, lines), "")
    separator = next((mark for mark in "\t;," if mark in header), "\t")
    headings = [heading.strip('" ').lower() for heading in header.split(separator)]
    if len(headings) < 2 or not (found := [at for at, heading in enumerate(headings) if heading in _HEADINGS]):
        return lines
    rows = (line.split(separator) for line in filter(None, lines))
    return [f"{row[not found[0]]}\t{row[found[0]]}" if len(row) == len(headings) else "\t".join(row) for row in rows]


def _is_dna(pieces: list[str]) -> bool:
    letters = "".join(pieces)
    plain = sum(map(letters.upper().count, "ACGTU.-–"))
    return bool(_BASES.fullmatch(letters)) and 4 * plain >= 3 * len(letters) and letters.strip("-–") != ""


def _is_protein(pieces: list[str]) -> bool:
    letters = "".join(pieces)
    is_varied = len(set(letters) - set("-–.")) > 3 and len(letters) >= _SHORTEST_PROTEIN
    return bool(_AMINO_ACIDS.fullmatch(letters)) and is_varied


def _named_letters(line: str, is_sequence: Callable[[list[str]], bool] = _is_dna) -> Row:
    """Empty unless the line ends in a sequence, which may be in blocks and have a count after it."""
    words = [word for word in _DIVIDERS.split(line) if word]
    if len(words) > 2 and words[-1].isdigit() and len(words[-2]) > _SHORTEST_PROTEIN:
        words.pop()
    if not words or not _LETTERS.fullmatch(words[-1]):
        return []
    start = len(words) - 1
    # The blocks have one length but for the last, so 'Pond A' keeps its A.
    block = max(map(len, words[max(1, start - 1) :] or words)) if start > 1 and len(words[-2]) >= len(words[-1]) else 0
    while start > 1 and len(words[start - 1]) == block and _is_block(words[start - 1]):
        start -= 1
    return [" ".join(words[:start]), "".join(words[start:])] if is_sequence(words[start:]) else []


def _is_block(word: str) -> bool:
    return bool(_BASES.fullmatch(word) or _AMINO_ACIDS.fullmatch(word))


def _joined(rows: list[Row]) -> list[Row]:
    """An interleaved alignment names its sequences again, in the same order, for each stretch."""
    names = [name for name, _ in rows]
    count = len(set(names))
    if count < 2 or names != names[:count] * (len(names) // count):
        return rows
    return [[names[index], "".join(letters for _, letters in rows[index::count])] for index in range(count)]
