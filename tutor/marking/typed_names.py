"""Typed names of points, clusters, pairs and groups, in any order and letter case."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tutor.clustering.arrays import Pair
from tutor.explain.cluster_names import ClusterNames
from tutor.refusal import Refusal
from tutor.text import in_prose

_LONGEST = 2000
_SEPARATOR = re.compile(r"\(\+[0-9]+\)|\b(?:and|with|to)\b|^d(?=\()|[-\s+,;|/&{}()\[\]∪–'\".]", re.IGNORECASE)
_STRENGTHS = ("+∪", " ", ",", ";|/{}()[]")


class Mention(NamedTuple):
    point: int
    gap: int
    """How strong a separator came before it: 0 for none, up to 4 for a bar or a bracket."""


@lru_cache(maxsize=4)
def _index(labels: tuple[str, ...]) -> tuple[dict[str, int], dict[str, int], list[int]]:
    """Points by label; by lower case, without spaces or by the first word, where that is unique; and the lengths."""
    forms = [(form, i) for i, label in enumerate(labels) for form in {label.lower(), label.lower().replace(" ", "")}]
    counts = Counter(form for form, _ in forms)
    loose = {form: i for form, i in forms if counts[form] == 1}
    firsts = Counter(label.lower().partition(" ")[0] for label in labels)
    for i, label in enumerate(labels):
        if firsts[first := label.lower().partition(" ")[0]] == 1 and len(first) > 2 and first not in counts:
            loose[first] = i
    lengths = sorted({*map(len, labels), *map(len, loose)}, reverse=True)
    return {label: i for i, label in enumerate(labels)}, loose, lengths


def mentions(labels: Sequence[str], text: str) -> list[Mention]:
    """The points that a text names. Labels may hold spaces and commas, so the longest that fits is taken."""
    if len(text) > _LONGEST:
        raise Refusal("That is too long to be an answer.")
    return list(_mentions(tuple(labels), text))


@lru_cache(maxsize=512)  # a paper is read again at every answer
def _mentions(labels: tuple[str, ...], text: str) -> list[Mention]:
    exact, points, lengths = _index(labels)
    found, at, gap = [], 0, 0
    while at < len(text):
        pieces = [text[at : at + length] for length in lengths]
        known = [piece for piece in pieces if piece in exact or piece.lower() in points]
        whole = [piece for piece in known if not re.match(r"\w\w|d\(", text[at + len(piece) - 1 : at + len(piece) + 1])]
        separator = _SEPARATOR.match(text, at)
        if separator and not whole:
            gap = max(gap, *((rank if separator[0][0] in marks else 0) for rank, marks in enumerate(_STRENGTHS, 1)))
            at = separator.end()
        elif known:
            piece = (whole or known)[0]
            found.append(Mention(exact[piece] if piece in exact else points[piece.lower()], gap))
            at, gap = at + len(piece), 0
        else:
            word = re.split(r"[^\w.]", text[:at])[-1] + re.split(r"[ ,+]", text[at:])[0]
            raise Refusal(f"No point is called '{word[:20]}'. {_known(labels)}")
    return found


def names_points(labels: Sequence[str], text: str, least: int = 1) -> bool:
    try:
        return len(mentions(labels, text)) >= least
    except Refusal:
        return False


def _known(labels: Sequence[str]) -> str:
    return f"They are {in_prose(labels, most=8)}."


def named_pair(labels: Sequence[str], holder: Callable[[int], int], text: str) -> Pair:
    """A cluster is named by any member or by its shown name. `holder` gives the cluster that a point is in."""
    named = list(dict.fromkeys(holder(point) for point, _ in mentions(labels, text)))
    if len(named) == 1:
        raise Refusal("That names only one cluster. Name two, with a space between.")
    if len(named) != 2:
        raise Refusal("Name exactly two clusters, with a space between. Any member names its cluster.")
    return named[0], named[1]


def pair_after(names: ClusterNames, merges: int, text: str) -> Pair:
    """Two of the clusters that stand after so many of a tree's merges."""
    clusters = names.tree.clusters_after(merges)
    return named_pair(names.labels, clusters[names.tree.membership(clusters)].tolist().__getitem__, text)


def named_groupings(labels: Sequence[str], text: str) -> list[set[frozenset[int]]]:
    """Every way to read a text as groups, the likeliest first: 'A B | C D', '{A,B},{C,D}', 'AB, CD'."""
    named = mentions(labels, text)
    if len({point for point, _ in named}) < len(named):
        raise Refusal("A point can be in only one group.")
    groupings = []
    for strength in (*sorted({gap for _, gap in named[1:] if gap > 1}, reverse=True), len(_STRENGTHS) + 1):
        groups: list[list[int]] = []
        for point, gap in named:
            if not groups or gap >= strength:
                groups.append([])
            groups[-1].append(point)
        groupings.append(set(map(frozenset, groups)))
    return groupings
