"""Marking work that was done on paper and typed up as a table."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from tutor.clustering.arrays import Pair
from tutor.refusal import Refusal
from tutor.teaching.arithmetic import readings
from tutor.teaching.ledger import Ledger, Place, conventions
from tutor.teaching.marking import Marker
from tutor.teaching.naming import named_clusters
from tutor.teaching.numbers import Numbers
from tutor.teaching.pairing import judge_pair, picks
from tutor.teaching.problem import Problem
from tutor.teaching.questions import Verdict
from tutor.teaching.slips import Guess

_FORM = "Write each line as merge,A,B,2 or cell,A+B,C,6."


class WorkLine(NamedTuple):
    do: str
    first: str
    second: str
    value: str

    def __str__(self) -> str:
        return f"{self.do} {self.first}, {self.second}" + f" = {self.value}" * bool(self.value)


def work_lines(rows: Sequence[Sequence[str]]) -> list[WorkLine]:
    """Titles and a header may come before the first line of work; after it, every line must be work."""
    lines: list[WorkLine] = []
    for row in rows:
        do, *rest = [cell for cell in row if cell] or [""]
        if do.lower() in ("merge", "cell"):
            if len(rest) < 2 + (do.lower() == "cell"):
                raise Refusal(f"Line {len(lines) + 1} of the work needs two clusters and a value. {_FORM}")
            # An unquoted 5,5 or max(8, 6) arrives in pieces.
            lines.append(WorkLine(do.lower(), rest[0], rest[1], ",".join(rest[2:])))
        elif lines or (len(rest) > 2 and readings(rest[-1])):
            raise Refusal(f"Line {len(lines) + 1} of the work starts with '{do[:20]}', not merge or cell. {_FORM}")
    if not lines:
        raise Refusal(f"The work has no merge or cell lines. {_FORM}")
    return lines


def mark_work(problem: Problem, lines: Sequence[WorkLine]) -> list[Verdict]:
    """One piece of work keeps one scale for its cells and one for its heights: those that credit it most."""
    places = [typed.places for line in lines for typed in readings(line.value)[:1] if typed.places is not None]
    rough = Numbers(1) if max(places, default=0) == 1 < problem.asked.decimals else None
    cell_scales = conventions(problem, "cell")
    if all(line.do == "merge" for line in lines):
        trials = [("plain" if name == "half" else name, name) for name in conventions(problem, "height")]
    else:
        trials = list(product(cell_scales, conventions(problem, "height")))
    best: tuple[tuple[int, int], list[Verdict]] | None = None
    for cells, heights in trials:
        scales: dict[Place, list[str]] = {"cell": [cells], "height": [heights]}
        ledger = Ledger(problem, on_paper=True, verbatim=True, open_scales=scales, rough=rough)
        verdicts = [_mark_line(ledger, line, number) for number, line in enumerate(lines, 1)]
        wrong = [verdict for verdict in verdicts if verdict.kind == "wrong"]
        faults = len(wrong), sum(verdict.mistakes in ((), ("changed-scale",)) for verdict in wrong)
        if best is None or faults < best[0]:
            best = faults, verdicts
        if not wrong:
            break
    assert best
    return best[1]


def _mark_line(ledger: Ledger, line: WorkLine, number: int) -> Verdict:
    try:
        pair = _pair_of(ledger, line)
        if line.value and not readings(line.value):
            raise Refusal(f"'{line.value[:20]}' is not a number.")
    except Refusal as refusal:
        raise Refusal(f"Line {number} of the work: {refusal}") from None
    if line.do == "cell":
        return Marker(ledger, pair, "cell").enter(line.value)
    choice = judge_pair(ledger, pair, ledger.problem.asked)
    verdict = choice
    if line.value:
        marker = Marker(ledger, pair, "height")
        if choice.kind == "wrong" and (habits := _habits_behind(ledger, marker, line.value)):
            verdict = marker.judge(line.value)._replace(mistakes=tuple(dict.fromkeys(g.slip.mistake for g in habits)))
            verdict = verdict._replace(
                words=f"{verdict.words} That also led to the wrong pair.", expected=choice.expected
            )
        height = marker.enter(line.value)
        if choice.kind == "right" or (choice.credited and height.kind == "wrong"):
            verdict = height._replace(words=height.words or choice.words)
    ledger.merge(pair, right=choice.kind == "right")
    return verdict


def _habits_behind(ledger: Ledger, marker: Marker, value: str) -> list[Guess]:
    """The mistakes that explain both a wrong pair and the height given for it."""
    return [
        guess
        for guess in marker.mark(value).guesses
        if guess.habit and picks(ledger, guess.habit, marker.pair, reverse=guess.slip.mistake == "similarity-reversed")
    ]


def _pair_of(ledger: Ledger, line: WorkLine) -> Pair:
    pair = []
    for name in (line.first, line.second):
        named = named_clusters(ledger.cast, ledger.clusters, name)
        if len(named) != 1:
            raise Refusal(f"'{name[:20]}' is not one cluster at that point. Is a merge line missing before it?")
        pair += named
    if pair[0] == pair[1]:
        raise Refusal(f"'{line.first[:20]}' and '{line.second[:20]}' are already in the same cluster.")
    return pair[0], pair[1]
