"""The learner's work is a paper: what was written, by the id of what was asked.

An id says what is asked, such as the cell between {A, B} and {C}, and never when. So an answer keeps its meaning
whatever is asked before it, and simply stops applying if an earlier merge is changed.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Literal, NamedTuple

from tutor.clustering.arrays import Pair
from tutor.marking.typed_names import named_pair
from tutor.marking.typed_numbers import Typed, readings
from tutor.refusal import Refusal

Paper = Mapping[str, str]
_SPELT_OUT = 20


def _digest(text: str) -> str:
    return "#" + blake2b(text.encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=16384)
def _key(members: int) -> str:
    """A cluster by its members' places in the file, from the bits of a number."""
    if members.bit_count() > _SPELT_OUT:
        return _digest(hex(members))
    places = []
    while members:
        places.append(str((members & -members).bit_length()))
        members &= members - 1
    return "+".join(places)


def ordered(pair: Pair) -> Pair:
    return (pair[0], pair[1]) if pair[0] < pair[1] else (pair[1], pair[0])


class Route:
    """The merges that somebody has made so far, and the ids of what can be asked along them."""

    def __init__(self, n: int, merges: Iterable[Pair] = ()) -> None:
        self.n = n
        self.merges: list[Pair] = []
        self._members = [1 << point for point in range(n)]
        self._earliest = list(range(n))
        self._taken_into: dict[int, int] = {}
        self._formed: set[int] = set()
        for pair in merges:
            self.merge(pair)

    def merge(self, pair: Pair) -> None:
        one, other = pair if self._earliest[pair[0]] < self._earliest[pair[1]] else pair[::-1]
        self._taken_into[one] = self._taken_into[other] = merged = len(self._members)
        self.merges.append((one, other))
        self._members.append(self._members[one] | self._members[other])
        self._earliest.append(self._earliest[one])
        self._formed -= {one, other}
        self._formed.add(merged)

    @property
    def is_finished(self) -> bool:
        return len(self.merges) == self.n - 1

    def holder(self, cluster: int) -> int:
        """The cluster on the sheet that a point, or an earlier cluster, is in now."""
        while cluster in self._taken_into:
            cluster = self._taken_into[cluster]
        return cluster

    def holders(self, clusters: Iterable[int]) -> list[int]:
        """Each once, in the order given."""
        return list(dict.fromkeys(map(self.holder, clusters)))

    @property
    def clusters(self) -> list[int]:
        """Those on the sheet now, by earliest member."""
        lone = [point for point in range(self.n) if point not in self._taken_into]
        return sorted([*lone, *self._formed], key=self._earliest.__getitem__)

    def members(self, cluster: int) -> int:
        """As the bits of a number."""
        return self._members[cluster]

    def key(self, cluster: int) -> str:
        return _key(self._members[cluster]) if cluster >= self.n else str(cluster + 1)

    def cell_id(self, pair: Pair) -> str:
        return " ".join(["cell", *sorted(map(self.key, pair))])

    def height_id(self, pair: Pair) -> str:
        return " ".join(["height", *sorted(map(self.key, pair))])

    def pair_id(self) -> str:
        """Which of the clusters now on the sheet merge."""
        formed = " ".join(sorted(map(self.key, self._formed)))
        return f"pair {formed if self.n <= _SPELT_OUT else _digest(formed)}".strip()

    def chosen(self, paper: Paper, labels: Sequence[str]) -> Pair | None:
        """The pair that a paper merges next, if it names one."""
        try:
            return named_pair(labels, self.holder, paper[self.pair_id()])
        except KeyError, Refusal:
            return None

    def pair_text(self, pair: Pair, labels: Sequence[str]) -> str:
        return " | ".join(labels[self._earliest[side]] for side in pair)

    def as_paper(self, labels: Sequence[str]) -> dict[str, str]:
        """The answers that choose these merges."""
        again, paper = Route(self.n), {}
        for pair in self.merges:
            paper[again.pair_id()] = self.pair_text(pair, labels)
            again.merge(pair)
        return paper

    def were_together(self, pair: Pair) -> bool:
        """Whether the two were ever on one sheet."""
        older, younger = ordered(pair)
        return older != younger and self._taken_into.get(older, younger + 1) > younger


class Written(NamedTuple):
    """One answer of a paper, in its place along the paper's own merges."""

    id: str
    kind: Literal["cell", "pair", "height"]
    pair: Pair
    step: int
    """How many merges were made when it could first be written."""
    readings: tuple[Typed, ...] = ()
    said: str = ""
    """The scale that its own symbol names, if any."""


def read_paper(labels: Sequence[str], paper: Paper, given: Sequence[Pair]) -> tuple[list[Pair], list[Written]]:
    """The paper's merges, and the answers that apply along them, in working order."""
    route = Route(len(labels), given)
    clusters = {route.key(cluster): cluster for cluster in route.clusters}
    lines, steps = [], {}
    while not route.is_finished and (pair := route.chosen(paper, labels)):
        steps[ordered(pair)] = step = len(route.merges)
        lines.append(Written(route.pair_id(), "pair", ordered(pair), step))
        route.merge(pair)
        clusters[route.key(route.n + step)] = route.n + step
    for question, text in paper.items():
        kind, one, other, *more = *question.split(), "", "", ""  # further words give a scale, or tell copies apart
        if kind not in ("cell", "height") or one not in clusters or other not in clusters:
            continue
        pair = ordered((clusters[one], clusters[other]))
        if kind == "cell" and route.were_together(pair):
            step, said = max(len(given), pair[1] - route.n + 1), more[1] if more[0] == "as" else ""
            lines.append(Written(question, "cell", pair, step, readings(text), said))
        elif kind == "height" and (pair in steps or tuple(map(route.holder, pair)) == pair):
            lines.append(Written(question, "height", pair, steps.get(pair, len(route.merges)), readings(text)))
    return route.merges, sorted(lines, key=lambda line: (line.step, ("cell", "pair", "height").index(line.kind)))
