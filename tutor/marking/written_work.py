"""Work that was done on paper: its lines, the paper that they make, and the verdict on each."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from math import isclose
from typing import NamedTuple

from tutor.clustering.arrays import Pair, ties
from tutor.clustering.sheets import Sheets
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem
from tutor.marking.marker import Marks
from tutor.marking.paper import Route
from tutor.marking.reach import MOST_BY_HAND
from tutor.marking.typed_names import mentions
from tutor.marking.typed_numbers import readings
from tutor.marking.verdicts import Verdict
from tutor.marking.work_tables import WorkLine
from tutor.refusal import Refusal
from tutor.text import clean

_SPELT_OUT = 6
_ASTRAY = 0.1
"""A sum that is further than this share from its result was not merely rounded."""


class Placed(NamedTuple):
    """A line of work, and the questions on the paper that it answers."""

    text: str
    pair: Pair
    choice: str
    """The id of its choice of pair; empty for a cell."""
    number: str
    """The id of its number; empty if it has none."""
    is_implied: bool = False
    verdict: Verdict | None = None
    """For a list of clusters that makes no merge, which is judged by the work's own tree."""


class WrittenWork:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.route = problem, Route(problem.n)
        self.paper: dict[str, str] = {}
        self.lines: list[Placed] = []
        self.skipped: list[str] = []
        """Lines that hold a number or a name, and got no verdict."""
        self._copies: Counter[str] = Counter()

    def add(self, do: str, pair: Pair, value: str, text: str, said: str = "") -> None:
        """`said` is the scale that the line's own symbol names, as d² does."""
        route = self.route
        choice = route.pair_id() if do == "merge" else ""
        number = (route.height_id if choice else route.cell_id)(pair) if value else ""
        number += f" as {said}" if number and said else ""
        if copies := self._copies[number] if number else 0:
            self._copies[number] += 1
            number += f" again {copies}"
        self._copies[number] += 1
        if number:
            self.paper[number] = value
        if choice:
            self.paper[choice] = route.pair_text(pair, self.problem.labels)
            route.merge(pair)
        self.lines.append(Placed(text, pair, choice, number))

    def join(self, groups: list[list[int]]) -> Pair:
        """Merges within each group, the closest first as no order was given. The last merge is left to the caller."""
        if sum(len(group) - 1 for group in groups) > MOST_BY_HAND:
            raise Refusal(f"It leaves more than {MOST_BY_HAND} merges unsaid. Give a line for each.")
        while len(pairs := [pair for group in groups for pair in combinations(group, 2)]) > 1:
            for pair in self.route.merges[len(self._sheets.merged) :]:
                self._sheets.merge(*pair)
            self.imply(min(pairs, key=lambda pair: self._sheets.cell(*pair)))
            groups = [self.route.holders(group) for group in groups]
        return pairs[0]

    def imply(self, pair: Pair) -> None:
        self.add("merge", pair, "", f"(merge {self.name(pair[0])}, {self.name(pair[1])})")
        self.lines[-1] = self.lines[-1]._replace(is_implied=True)

    @cached_property
    def _sheets(self) -> Sheets:
        return Sheets(self.problem.first, self.problem.linkage.rule)

    def name(self, cluster: int) -> str:
        members, labels = self.route.members(cluster), self.problem.labels
        if members.bit_count() > _SPELT_OUT:
            return f"{labels[(members & -members).bit_length() - 1]}(+{members.bit_count() - 1})"
        return "+".join(label for point, label in enumerate(labels) if members >> point & 1)

    def holders(self, name: str) -> list[int]:
        return self.route.holders(point for point, _ in mentions(self.problem.labels, name))


def placed(problem: Problem, lines: Sequence[WorkLine]) -> WrittenWork:
    work = WrittenWork(problem)
    for number, line in enumerate(lines, 1):
        try:
            if line.value and not readings(line.value):
                raise Refusal(f"'{line.value[:20]}' is not a number.")
            text = f"{line.do} {line.first}, {line.second}" + (f" = {line.value}" if line.value else "")
            work.add(line.do, _pair_of(work, line), line.value, clean(text))
        except Refusal as refusal:
            raise Refusal(f"Line {number} of the work: {refusal}") from None
    return work


def _pair_of(work: WrittenWork, line: WorkLine) -> Pair:
    pair: list[int] = []
    for name in (line.first, line.second):
        if len(named := work.holders(name)) != 1:
            raise Refusal(f"'{name[:20]}' is not one cluster at that point. Is a merge line missing before it?")
        pair += named
    if pair[0] == pair[1]:
        raise Refusal(f"'{line.first[:20]}' and '{line.second[:20]}' are already in the same cluster.")
    return pair[0], pair[1]


def line_verdict(marks: Marks, line: Placed) -> Verdict:
    """A merge's line holds a choice and a height, and is judged by the worse."""
    if line.verdict:
        return line.verdict
    verdict = _verdict_on_answers(marks, line)
    if line.choice and not marks[line.choice].credited:
        return verdict
    *_, working, result = ["", "", *line.text.split("=")[1:]]
    sums = [typed.value for typed in readings(working) if typed.place is None]
    if verdict.credited and sums and not any(isclose(sums[0], one.value, rel_tol=_ASTRAY) for one in readings(result)):
        note = f"{result.strip()} is right, but {working.strip()} comes to {Numbers().text(sums[0])}."
        return verdict._replace(words=f"{verdict.words} {note}".strip())
    if verdict.credited or not any(ties(value, verdict.expected or 0) for value in sums):
        return verdict
    words = f"{working.strip()} is the right sum, but it does not come to {result.strip()}."
    return Verdict("wrong", words, (), verdict.expected)


def _verdict_on_answers(marks: Marks, line: Placed) -> Verdict:
    if not line.choice:
        return marks[line.number]
    choice = marks[line.choice]
    if not line.number:
        return choice
    height = marks[line.number]
    if choice.kind == "wrong" and set(choice.mistakes) & set(marks.named(line.number)):
        words = marks.diagnosed(line.number)
        return words._replace(words=f"{words.words} That also led to the wrong pair.", expected=choice.expected)
    if choice.kind == "right" or (choice.credited and not height.credited):
        return height._replace(words=height.words or choice.words)
    return choice
