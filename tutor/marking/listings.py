"""A line that lists clusters, such as h = 2: {A,B}, {C}, {D}, with the numbers that stand round the list."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from tutor.marking.reach import MOST_BY_HAND
from tutor.marking.typed_names import mentions, named_groupings, names_points
from tutor.marking.typed_numbers import readings
from tutor.refusal import Refusal

_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
HEIGHT_WORD = r"\b(?i:at|height|h|distance|dist|d|threshold|t|similarity|s)\b"
STEP_WORD = r"\b(?i:step|stage|iteration|round|merge)\b"
_HEIGHT = re.compile(rf"(?:{HEIGHT_WORD}[\s=:≤]*|@\s*)({_NUMBER})")
_CLUSTERS = re.compile(r"\b[kK] ?= ?([0-9]+)|(?<![.,])\b([0-9]+) (?i:clusters?|groups?)")
_NO_COUNT = re.compile(
    rf"(?i)(?:(?:merg|join)\w* (?:the )?2|((?!at\b)(?:{HEIGHT_WORD}|{STEP_WORD})[\s=]*[0-9]+)) (?:clusters?|groups?)"
)
"""In 'at distance 2 clusters are' and 'merging 2 clusters', the number does not say how many there are."""
_COUNT = re.compile(rf"(?:{STEP_WORD}|\b[kK]\b)[\s=:#]*[0-9]+|{_CLUSTERS.pattern}")
_ASIDE = rf"\([A-Za-z ]*[=:]? ?{_NUMBER}\)"
_NOTE = rf"(?:\b(?:height|distance|dist)[\s=:]+|\b[hd] ?= ?){_NUMBER}|\bk ?= ?[0-9]+|\b[0-9]+ clusters?(?: left)?"
_NOTES = rf"(?:[\s,(\[→]|[-=]+>){{1,6}}(?:{_NOTE})(?:[\s,;()\[\]]{{1,6}}(?:{_NOTE}))?[)\]]?"
_TAIL = re.compile(
    rf"(?i)(?:{_NOTES}|{_ASIDE}|(?:(?<=[)}}\]])[\s,;:|]*|[\s,;:]*(?:at |@ ?|(?:height|h|distance|d) ?[=:] ?)+"
    rf"(?:height |distance )?|\s+){_NUMBER})[\s.|]*$"
)
_MERGING = re.compile(r"(?i)\b(?:merg|join|link|fus|and\b|with\b|to\b)|^\s*(?:[ds]\S{0,3}|cell\W*)[(\[]")
_OF_CLUSTERS = re.compile(r"(?i)\b(?:cut|clusters(?: are| ?:)|k ?=)")
_WORD = re.compile(rf"{_ASIDE}|{_HEIGHT.pattern}|{_COUNT.pattern}|{_NUMBER}\b|\w+|[({{\[]|; ")
_OPENERS, _CLOSERS = "({[", ")}]"
_LONGEST_LEAD = 12
_SPACE, _COMMA = 2, 3
"""As gaps between mentions."""


class Listing(NamedTuple):
    groups: list[list[int]]
    inner: list[list[int]]
    """What brackets within its groups hold."""
    is_whole: bool
    """Whether it names every point once."""
    height: str
    bare: list[str]
    """Numbers with no word to say whether they are heights or counts."""
    clusters: int
    """How many clusters it says that there are; 0 if it does not say."""
    is_cut: bool
    """Whether it says so, and so its height is no merge's."""
    ends_in_number: bool
    has_loose_numerals: bool
    """Points that are named by numerals outside brackets, where one of them may be a height."""


def listing_in(labels: Sequence[str], text: str, *, ends_in_name: bool = False) -> Listing | None:
    """None if the line holds anything else, or says that its two groups merge.

    Where points are numerals, 1 2 | 3 4 1 may have its height at either end, and `ends_in_name` decides.
    """
    text = text.strip(' <>⟨⟩|"')
    if len(labels) > MOST_BY_HAND and text.count("{") > MOST_BY_HAND // 2:
        raise Refusal(f"Lists of clusters are read for up to {MOST_BY_HAND} points. Give a line for each merge.")
    if not 2 < len(labels) <= MOST_BY_HAND or (len(text) < len(labels) and "{" not in text):
        return None
    tail = _TAIL.search(text)
    ends = [tail.start(), len(text)] if tail else [len(text)]
    if ends_in_name:
        ends.reverse()
    ways = (_read(labels, text, start, end) for end, start in product(ends, _starts(labels, text)))
    return max(filter(None, ways), key=lambda way: way.is_whole, default=None)


def is_a_level(labels: Sequence[str], text: str) -> bool:
    return (listing := listing_in(labels, text)) is not None and listing.is_whole


def _starts(labels: Sequence[str], text: str) -> Iterator[int]:
    """Where the list may begin: after any words and numbers, up to the first name or bracket."""
    for word in islice(_WORD.finditer(text), _LONGEST_LEAD):
        if word[0] == "; ":
            return
        yield word.start()
        if word[0] in _OPENERS or (not readings(word[0]) and names_points(labels, word[0])):
            return


def _read(labels: Sequence[str], text: str, start: int, end: int) -> Listing | None:
    lead, listed, tail = text[:start], text[start:end], text[end:]
    inside, outside = _brackets(listed)
    if len(inside) == 1 and not outside.strip(" .") and _brackets(inside[0])[0] and listed[0] != "(":
        inside, outside = _brackets(inside[0])
    try:
        groups = _groups(labels, inside, outside)
        inner = [[point for point, _ in mentions(labels, part)] for piece in inside for part in _nested(piece)]
        loose = [labels[point] for point, _ in mentions(labels, outside)]
    except Refusal:
        return None
    is_whole = sorted(point for group in groups for point in group) == list(range(len(labels)))
    if re.search(r"[)}\]]\s*[-+∪]| - ", listed):
        return None
    if len(groups) <= 2:
        names = {labels[point].lower() for group in groups for point in group}
        words = re.sub(r"\w\w+", lambda word: "name" if word[0].lower() in names else word[0], listed)
        is_merge = _MERGING.search(lead + words) and not _OF_CLUSTERS.search(lead)
        if not groups or is_merge or not (is_whole or (listed[0] == "{" and not loose)):
            return None
    if re.search(r'[0-9],"?$', lead):  # as in CSV, so its commas are no decimal marks
        lead = lead.replace(",", " ")
    lead = _NO_COUNT.sub(r"\1", lead)
    numbers, count = _COUNT.sub("", f"{lead} ; {tail}"), _CLUSTERS.search(f"{lead} ; {tail}")
    height = _HEIGHT.search(numbers)
    bare = [] if height else re.findall(_NUMBER, numbers)
    if not all(map(readings, [height[1]] if height else bare)):
        return None
    return Listing(
        groups,
        inner,
        is_whole,
        height[1] if height else "",
        bare,
        clusters=int(count[1] or count[2]) if count else 0,
        is_cut=bool(re.search(r"(?i)\b(?:cut|threshold)", lead)),
        ends_in_number=bool(re.search("[0-9]", _COUNT.sub("", tail))),
        has_loose_numerals=any(map(readings, loose)),
    )


def _groups(labels: Sequence[str], inside: list[str], outside: str) -> list[list[int]]:
    if ", " in outside:  # MI/TO, NA
        outside = re.sub(r"(?<=\w)/(?=\w)", "+", outside)
    elif not inside and {gap for _, gap in mentions(labels, outside)[1:]} >= {_SPACE, _COMMA}:  # A,B C,D
        outside = outside.replace(",", "+")
    loose = mentions(labels, outside)
    if not inside:
        likeliest, *_ = groupings = named_groupings(labels, outside)
        is_one_list = len(likeliest) == len(loose)  # A, B, C
        return [] if ";" in outside else sorted(map(sorted, groupings[-1] if is_one_list else likeliest))
    groups = [[point for point, _ in mentions(labels, piece)] for piece in inside]
    for at, (point, gap) in enumerate(loose):
        if gap > 1 or not at:
            groups.append([])
        groups[-1].append(point)
    return list(filter(None, groups))


def _nested(text: str) -> Iterator[str]:
    for piece in _brackets(text)[0]:
        yield from (piece, *_nested(piece))


def _brackets(text: str) -> tuple[list[str], str]:
    """What each outermost bracket holds, and the rest."""
    inside, outside, depth = list[str](), "", 0
    for mark in text:
        depth -= mark in _CLOSERS and depth > 0
        if depth:
            inside[-1] += mark
        elif mark in _OPENERS:
            inside.append("")
        else:
            outside += " " if mark in _CLOSERS else mark
        depth += mark in _OPENERS
    return inside, outside
