"""Marking work that was done on paper and typed up as a table."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from tutor.clustering.arrays import Pair
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem
from tutor.marking.ledger import EntryKind, Ledger, conventions
from tutor.marking.marker import Marker
from tutor.marking.pair_choice import judge_pair, picks
from tutor.marking.slips import Guess
from tutor.marking.typed_names import mentions
from tutor.marking.typed_numbers import readings
from tutor.marking.verdicts import Verdict
from tutor.refusal import Refusal

_FORM = "Write each line as merge,A,B,2 or cell,A+B,C,6."


class WorkLine(NamedTuple):
    do: str
    first: str
    second: str
    value: str

    def __str__(self) -> str:
        return f"{self.do} {self.first}, {self.second}" + (f" = {self.value}" if self.value else "")


def _rejoined(row: Sequence[str]) -> list[str]:
    """An unquoted (A,B) or {A, B} arrives in pieces."""
    cells: list[str] = []
    for cell in filter(None, row):
        if cells and sum(map(cells[-1].count, "({[")) > sum(map(cells[-1].count, ")}]")):
            cells[-1] += f", {cell}"
        else:
            cells.append(cell)
    return cells


def _in_order(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """Under a header that names the four columns, they may come in any order and among others."""
    for at, row in enumerate(rows):
        header = [cell.lower() for cell in row]
        if set(header) >= set(WorkLine._fields) and tuple(filter(None, header)) != WorkLine._fields:
            if long := next((row for row in rows[at + 1 :] if any(row[len(header) :])), None):
                raise Refusal(f"The work's line '{','.join(long)[:40]}' has more cells than the header.")
            cells = [dict(zip(header, row, strict=False)) for row in rows[at + 1 :]]
            return [line for row in cells if any(line := [row.get(name, "") for name in WorkLine._fields])]
    return rows


def work_lines(rows: Sequence[Sequence[str]]) -> list[WorkLine]:
    """Titles and a header may come before the first line of work; after it, every line must be work."""
    lines: list[WorkLine] = []
    for row in _in_order(rows):
        do, *rest = _rejoined(row) or [""]
        if do.lower() in ("merge", "cell"):
            if len(rest) < 2 + (do.lower() == "cell"):
                raise Refusal(f"Line {len(lines) + 1} of the work needs two clusters and a value. {_FORM}")
            # An unquoted 5,5 arrives as two cells.
            lines.append(WorkLine(do.lower(), rest[0], rest[1], ",".join(rest[2:])))
        elif lines or (len(rest) > 2 and readings(rest[-1])):
            raise Refusal(f"Line {len(lines) + 1} of the work starts with '{do[:20]}', not merge or cell. {_FORM}")
    if not lines:
        raise Refusal(f"The work has no merge or cell lines. {_FORM}")
    return lines


def mark_work(problem: Problem, lines: Sequence[WorkLine]) -> list[Verdict]:
    """One piece of work keeps one scale for its cells and one for its heights: those that explain it best."""
    places = [typed.places for line in lines for typed in readings(line.value)[:1] if typed.places is not None]
    rough = Numbers(1) if max(places, default=0) == 1 < problem.asked.decimals else None

    def marked(cells: str, heights: str) -> list[Verdict]:
        scales: dict[EntryKind, list[str]] = {"cell": [cells], "height": [heights]}
        ledger = Ledger(problem, on_paper=True, verbatim=True, open_scales=scales, rough=rough)
        return [_mark_line(ledger, line, number) for number, line in enumerate(lines, 1)]

    def faults(verdicts: list[Verdict]) -> tuple[int, int]:
        """Faulting a number that is right on its own scale counts double, so coincidences cannot outvote it."""
        wrong = [verdict.mistakes for verdict in verdicts if not verdict.credited]
        strays = wrong.count(("changed-scale",))
        return len(wrong) + strays, wrong.count(()) + strays

    def borne_out(verdicts: list[Verdict]) -> bool:
        """One number that happens to fit another scale does not put a page of unexplained ones on it."""
        conventional = sum(verdict.kind == "convention" for verdict in verdicts)
        return not conventional or conventional >= sum(v.kind == "wrong" and not v.mistakes for v in verdicts)

    cell_scales, height_scales = _scales_in_play(problem, lines)
    trials = list(product(cell_scales, height_scales))
    if all(line.do == "merge" for line in lines):  # the unseen cells were on the heights' scale
        trials = [("plain" if name == "half" else name, name) for name in height_scales]
    results = []
    for trial in trials:
        results.append(marked(*trial))
        if not faults(results[-1])[0]:
            break
    return min(filter(borne_out, results), key=faults)


def _scales_in_play(problem: Problem, lines: Sequence[WorkLine]) -> tuple[list[str], list[str]]:
    """For cells and for heights: the scale on show, and any other that one of their lines comes near to."""
    ledger = Ledger(problem)
    near = set()
    for number, line in enumerate(lines, 1):
        pair = _checked_pair(ledger, line, number)
        for name, typed in product(conventions(problem, "height"), readings(line.value)):
            scale = ledger.scales_named(name)[0]
            written = (scale.height if line.do == "merge" else scale.cell)(ledger.truth.cell(*pair))
            if abs(typed.value - written) <= 0.05 * abs(written) + 10.0 ** -problem.asked.places(written):
                near.add((line.do, name))
        if line.do == "merge":
            ledger.merge(pair)

    def in_play(do: str, place: EntryKind) -> list[str]:
        shown, *others = conventions(problem, place)
        return [shown, *(name for name in others if (do, name) in near)]

    return in_play("cell", "cell"), in_play("merge", "height")


def _checked_pair(ledger: Ledger, line: WorkLine, number: int) -> Pair:
    try:
        if line.value and not readings(line.value):
            raise Refusal(f"'{line.value[:20]}' is not a number.")
        return _pair_of(ledger, line)
    except Refusal as refusal:
        raise Refusal(f"Line {number} of the work: {refusal}") from None


def _mark_line(ledger: Ledger, line: WorkLine, number: int) -> Verdict:
    pair = _checked_pair(ledger, line, number)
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
    pair: list[int] = []
    for name in (line.first, line.second):
        named = {ledger.truth.holder(point) for point, _ in mentions(ledger.problem.labels, name)}
        if len(named) != 1:
            raise Refusal(f"'{name[:20]}' is not one cluster at that point. Is a merge line missing before it?")
        pair += named
    if pair[0] == pair[1]:
        raise Refusal(f"'{line.first[:20]}' and '{line.second[:20]}' are already in the same cluster.")
    return pair[0], pair[1]
