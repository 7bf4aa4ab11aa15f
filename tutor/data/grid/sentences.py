"""Data that is written out without brackets round it: d(A, B) = 2; A = 2, B = 4; the points 3, 4, 9 and 17."""

import re
from itertools import pairwise

from tutor.data.dataset import Kind
from tutor.data.grid.brackets import split_cells
from tutor.data.grid.cells import numbers_in
from tutor.data.grid.lines import is_prose, left_out_note, refuse_if_shortened
from tutor.data.grid.rows import Grid
from tutor.data.labels import trimmed_like
from tutor.data.quoting import quoted
from tutor.refusal import Refusal

# Whatever starts as a number is taken whole, so that a slip in it is refused by name.
_VALUE = r"(?:[-+−]?(?:√\(?|sqrt\(|\.)?\d(?:[\w%/+−-]|[.,](?=\d)|(?<=\d)\)(?!\S*\())*+)"
_NAME = r"[^\][(){},;=:\n]{1,40}"
_CALL = rf"[\[({{]\s*({_NAME}?)\s*[,;]\s*({_NAME}?)\s*[\])}}]"
_PAIR = re.compile(
    rf"(?<![\w)])(?i:(d|dist|distance|δ|delta|dissim|s|sim|similarity)?)(²|\^2|_?)\s?{_CALL}"
    rf"(?=(²|\^2)?(?:\s*=\s*\w*{_CALL})*[ \t]*([=:≈]|[ \t,])[ \t]*({_VALUE}(?: *[-+*/=] +[^,;\n]*)?))"
)
_ASSIGNED = re.compile(
    rf"(?<![^,;:\s])(?P<label>[^,;:=\n\t]{{1,60}}?)[ \t]*(?:=|:(?=\s))[ \t]*"
    rf"(?P<numbers>{_VALUE}(?:[ \t,;]++{_VALUE}(?![ \t]*[=:]))*)(?: (?:[mck]?m|[mk]?g|min)\b)?"
)
_SETTING = re.compile(r"(?i)(?:.*\b(?:use|with|for|let|take|where|and|when) )?[kn]")
_SPACED_PAIR = re.compile(rf" *([^\W\d]\w*+) +(?:(?:to|[-–—]) +)?([^\W\d]\w*+) +({_VALUE}) *")
_JOINING = re.compile(r"(?:[\s,;.•*-]|and\b)*")
_ITEM = r"[-+−]?[√.]?\d(?:[\w%/]|\.(?=\d))*+"
_LIST = re.compile(rf"(?<![\w.]){_ITEM}(?:(?:[,;] *|,? +(?:and|&) +){_ITEM})+")
_R_POSITION = re.compile(r"(?m)^[ \t]*\[\d+\] ")
_LONGEST = 500_000


def paired_grid(text: str) -> Grid | None:
    found = [pair.groups() for pair in _PAIR.finditer(text)] if len(text) < _LONGEST else []
    found = [pair for pair in found if pair[-2].strip(" \t,") or not numbers_in(pair[2])]
    if len(found) < 2 and not any(pair[0] for pair in found):
        return None
    if 3 * len(found) < numbers_in(_PAIR.sub("", text)):
        return None
    name, mark, *_ = found[0]
    is_squared = mark.strip("_") or found[0][4]
    kind: Kind = "squared" if is_squared else "similarities" if (name or "").lower().startswith("s") else "distances"
    rows = [[one.strip("'\""), other.strip("'\""), pair[-1]] for pair in found for one, other in [pair[2:4]]]
    said = text[: found_start.start()] if (found_start := _PAIR.search(text)) else ""
    return Grid(rows, header=["from", "to", kind if kind != "distances" else ""], said=said)


def assigned_grid(text: str) -> Grid | None:
    found = list(_ASSIGNED.finditer(text)) if len(text) < _LONGEST and ("=" in text or ": " in text) else []
    # A setting such as k = 2 may stand before or after the data.
    found = [one for one in found if len(found) < 3 or not _is_setting(one, found)]
    if not all(re.search(r"\w", one["label"]) for one in found):
        return None
    if not found or sum(numbers_in(one["numbers"]) for one in found) <= numbers_in(_ASSIGNED.sub("", text)):
        return None
    before, after = text[: found[0].start()], text[found[-1].end() :]
    if any(numbers_in(line) > 1 and not is_prose(line) for line in f"{before}\n{after}".split("\n")):
        return None
    for one, other in pairwise(found):
        if not _JOINING.fullmatch(gap := text[one.end() : other.start()]):
            if numbers_in(gap) or "=" in gap:
                raise Refusal(f"{quoted(' '.join(gap.split()).strip(',; '))} cannot be read as a name and its number.")
            return None
    refuse_if_shortened([text[found[0].start() :].rstrip(". \n")])
    names = [re.sub(r"^(?:and|[-*•]) +", "", one["label"].strip()) for one in found]
    names[0] = trimmed_like(names[0], names[1:])
    rows = [_numbers(one["numbers"]) for one in found]
    notes = left_out_note([before, after])
    if len(found) == 1:
        return Grid([[cell] for cell in rows[0]], header=[], notes=notes) if len(rows[0]) > 1 else None
    if len(set(names)) < len(names):
        raise Refusal("The same name is given several values. Write each point as A (1, 2), or as a row of a table.")
    header = ["name", *[""] * max(map(len, rows))]
    labelled = [[name, *row] for name, row in zip(names, rows, strict=True)]
    return Grid(labelled, header=header, notes=notes, said=before, may_be_columns=True)


def _numbers(text: str) -> list[str]:
    """With spaces between the numbers, or only one comma in all, a comma is a decimal mark."""
    is_decimal = ", " not in text and ";" not in text and all(word.count(",") < 2 for word in text.split())
    return text.split() if is_decimal else split_cells(text)


def _is_setting(one: re.Match[str], found: list[re.Match[str]]) -> bool:
    is_in_series = any(other["label"].strip().lower() in ("j", "l", "m") for other in found)
    return one in (found[0], found[-1]) and _SETTING.fullmatch(one["label"].strip()) is not None and not is_in_series


def spaced_pairs_grid(text: str) -> Grid | None:
    """Two names and a number on each line, where some name stands on both sides."""
    rows = []
    for line in filter(None, text.split("\n")):
        if not (pair := _SPACED_PAIR.fullmatch(line)):
            return None
        rows.append(list(pair.groups()))
    is_linked = len(rows) > 2 and {row[0] for row in rows} & {row[1] for row in rows}
    return Grid(rows, header=["from", "to", ""]) if is_linked else None


def listed_grid(text: str) -> Grid | None:
    """One list of numbers among words, or as R prints it."""
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith(">")]
    if lines and all(map(_R_POSITION.match, lines)):
        return Grid([[cell] for line in lines for cell in line.split()[1:]], header=[])
    lists = (
        [found for found in _LIST.finditer(text) if numbers_in(found[0]) > 2]
        if len(lines) < 8 and len(text) < _LONGEST
        else []
    )
    if len(lists) != 1 or not re.search(r"[a-z]{2,} ", text):
        return None
    before, after = text[: lists[0].start()], text[lists[0].end() :]
    others = before.split("\n")[:-1] + after.split("\n")[1:]
    if not all(is_prose(line) or not re.search(r"[\d,;\t]", line) for line in others) or re.search(r"[,;] *$", before):
        return None
    refuse_if_shortened([text[lists[0].start() :].rstrip(" \n")])
    if re.match(r"[,; ]*(?:\w+[,;] *)?-?\d", after):
        raise Refusal(f"The list of numbers breaks off at {quoted(after.strip(',; ').splitlines()[0])}.")
    cells = (
        re.split(r"[,;]? +(?:and +|& +)?|;", lists[0][0])
        if re.search(r"[,;] |;", lists[0][0])
        else re.split(r",| +and +", lists[0][0])
    )
    return Grid([[cell] for cell in cells], header=[], notes=left_out_note([before, after]))
