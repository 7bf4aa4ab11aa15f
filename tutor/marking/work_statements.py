"""Typed work, cut into statements that each say one thing, without their numbering and remarks."""

import re
from collections.abc import Iterator, Sequence

from tutor.marking.listings import HEIGHT_WORD, is_a_level, listing_in
from tutor.marking.typed_names import names_points
from tutor.marking.typed_numbers import WIDE_DIGITS, readings, with_plain_equals
from tutor.marking.work_sheets import with_sheets_as_cells
from tutor.refusal import Refusal
from tutor.text import clean

_MOST_LINES = 20_000
_NUMBERING = re.compile(
    r"(?i)\s*(?:[-*•]\s+)?(?:(?:step|merge|iteration|round|stage) ?#?[0-9]+ ?[.:)]"
    r"|(?:step|iteration|round|stage) ?#?[0-9]+|(?:\(?[0-9]+[.)]|#[0-9]+[.:]?)(?=\s))?"
    r"\s*(?:(?:min|minimum|smallest) ?[=:] ?)?"
)
CELL_NAME = r"(?:d|s|dist|distance|sim|δsse|sse)(?:²|\^2|2|_\w+)? ?(?=[(\[])"
_BREAK = re.compile(
    rf"(?i)(;|,(?=\s*[ds]\()|(?<=[0-9][)\]]),(?=\s)|(?<=[0-9])(?:[.,]? and|[.,]| ?[-=]+>(?= merge \S)| ?→(?= merge \S))"
    rf"(?=\s+(?:[^\W\d]|[{{(]|[0-9]+[.)] \S))|\s(?={CELL_NAME}[^=)]*\) ?=))"
)
_REMARK = re.compile(r"(?<=[0-9])\s*(?:(?:#|//|<-|←).*|\([^()0-9]{3,}\)\.?|(?:-+>|→|-)\s*[^\W\d]{4,}[^0-9]*|[✓✔?!]+)$")
_HEIGHT_FIRST = re.compile(r"(?i)(?:at|[hd] ?=)(?: height)? ?([0-9]+(?:\.[0-9]+)?)(?:[,:]?\s+(.*))?")
_FIELD = re.compile(r"[({][^(){}]*[)}](?!\S)|\S+")
_HEIGHT_ASIDE = re.compile(rf"\S [(\[]((?:min\w* )?{HEIGHT_WORD}[\s=:]*)?([0-9]+(?:\.[0-9]+)?)[)\]]$")
_ARROW = r"[-=]+>|[→⇒]"
_BEFORE_A_LEVEL = re.compile(rf"(?<=[0-9])(?:\s*(?:{_ARROW})\s*|[\s|:,]+(?:giving )?(?=\{{))")


def statements_in(labels: Sequence[str], text: str) -> list[tuple[str, str]]:
    """Each after the words with which a message points to it."""
    if all(label == label.translate(WIDE_DIGITS) for label in labels):
        text = text.translate(WIDE_DIGITS)
    lines = text.splitlines()
    if len(lines) > _MOST_LINES:
        raise Refusal(f"The work has more than {_MOST_LINES:,} lines.")
    spoken = {label.lower() for label in labels}
    return [
        (f"Line {number} of" if len(lines) > 1 else "In", statement)
        for number, line in enumerate(map(clean, with_sheets_as_cells(labels, _without_count(labels, lines))), 1)
        for part in _levels_apart(labels, with_plain_equals(line[:2000]))
        for statement in _statements(part, labels, spoken)
    ]


def _without_count(labels: Sequence[str], lines: list[str]) -> list[str]:
    """Where points are numerals, only the whole column shows that 1 3 5 2.5 begins with the merge's number."""
    pieces = re.split(r"([;\n])", "\n".join(lines))
    rows = {at: _FIELD.findall(piece) for at, piece in enumerate(pieces) if re.match(r"\s*[0-9]+\s", piece)}
    is_count = [row[0] for row in rows.values()] == [str(count) for count in range(1, len(rows) + 1)]
    are_merges = all(len(row) == 4 and all(names_points(labels, name) for name in row[1:3]) for row in rows.values())
    if len(rows) < 2 or not is_count or not are_merges:
        return lines
    bare = (re.sub(r"[0-9]+\s+", "", piece, count=1) if at in rows else piece for at, piece in enumerate(pieces))
    return "".join(bare).split("\n")


def _levels_apart(labels: Sequence[str], line: str) -> list[str]:
    """Levels may be chained by arrows or set in angle brackets, and a merge may be followed by the level it leaves."""
    for chain in (re.split(_ARROW, line), re.findall(r"<[^<>]+>", line)):
        links = [listing_in(labels, link) for link in chain] if len(chain) > 1 else []
        if all(link and link.is_whole for link in links) and any(link and len(link.groups) > 2 for link in links):
            return chain
    for gap in _BEFORE_A_LEVEL.finditer(line):
        if is_a_level(labels, rest := line[gap.end() :]) and not rest.rstrip(" |")[-1].isdigit():
            return [line] if is_a_level(labels, line.rpartition(";")[2]) else [line[: gap.start()], rest]
    return [line]


def _statements(line: str, labels: Sequence[str], spoken: set[str]) -> Iterator[str]:
    """Several may share a line."""
    first, *rest = [line] if is_a_level(labels, line) else _BREAK.split(line)
    pieces = [first]
    for mark, piece in zip(rest[::2], rest[1::2], strict=True):
        before = _unnumbered(labels, pieces[-1]).strip()
        is_whole = before.count("(") == before.count(")") and re.search(r"\S[\s=]+\S|,.+,[0-9.]+$", before)
        has_ended = is_whole and (mark == ";" or _ends_in_its_number(before, spoken))
        if has_ended or (mark == ";" and is_a_level(labels, before)):
            pieces.append(piece)
        else:
            pieces[-1] += mark + piece
    for piece in pieces:
        if statement := _unnumbered(labels, piece).strip(" |"):
            yield statement


def _unnumbered(labels: Sequence[str], text: str) -> str:
    """Where points are numerals, (35) is a cluster."""
    cluster = re.match(r"\s*\([0-9]+\)", text)
    return text if cluster and names_points(labels, cluster[0], 2) else _NUMBERING.sub("", text, count=1)


def _ends_in_its_number(text: str, labels: set[str]) -> bool:
    if aside := _HEIGHT_ASIDE.search(text):
        return bool(aside[1]) or aside[2] not in labels
    if "=" in text:
        return bool(readings(text)) and not _HEIGHT_FIRST.fullmatch(text)
    last = re.search(r"(\S*)[\s:>@]+([0-9][0-9.,]*)$", text)
    return bool(last and not labels & {last[2], last[0].lower()} and not _HEIGHT_FIRST.fullmatch(text))


def in_usual_order(statement: str) -> str:
    """The names, then the number, and no remark."""
    first = _HEIGHT_FIRST.fullmatch(statement)
    return f"{first[2]} at {first[1]}" if first and first[2] else _REMARK.sub("", statement)
