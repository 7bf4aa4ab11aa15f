"""What `check` and `identify` find, in words that suit both the shell and the app."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from tutor.clustering.arrays import ties
from tutor.data.quoting import quoted
from tutor.explain.problem import Problem
from tutor.marking.claims import claim_of
from tutor.marking.identify import MOST_POINTS, Identification, heights_of, parting
from tutor.marking.marker import mark
from tutor.marking.methods import Method
from tutor.marking.mistakes import all_mistakes
from tutor.marking.scales import conventions
from tutor.marking.written_work import WrittenWork, line_verdict
from tutor.text import counted, in_prose

_MOST_LISTED = 4


class Checked:
    def __init__(self, problem: Problem, work: WrittenWork) -> None:
        self.problem, self.work, self.marks = problem, work, mark(problem, work.paper)
        self.verdicts = [line_verdict(self.marks, line) for line in work.lines]
        self.slips = [number for number, verdict in enumerate(self.verdicts, 1) if not verdict.credited]

    @cached_property
    def right_under(self) -> Method | None:
        """Other settings under which the whole of it is right. One number alone would fit too many."""
        has_slips = any(not self.work.lines[slip - 1].verdict for slip in self.slips)
        if not has_slips or self.problem.n > MOST_POINTS or len(self.work.paper) < 4:
            return None
        found = Identification(self.problem, claim_of(self.work, is_ordered=True)).clean
        merging = (one for one in found if not one.problem.settings.divisive and not _is_all_tied(one.problem))
        return next((one for one in merging if one.scale.name in conventions(one.problem, is_height=True)), None)

    def comment(self, index: int) -> str:
        """On one line of the work."""
        line, verdict = self.work.lines[index], self.verdicts[index]
        if verdict.credited or line.verdict:
            return verdict.words
        question = line.choice if line.choice and not self.marks[line.choice].credited else line.number
        return f"{verdict.words} Expected {self.marks.expected(question)}."

    def other_settings(self) -> str:
        if not (method := self.right_under):
            return ""
        return f"This work is wholly right as {method.in_words(self.problem)}."

    def conclusion(self) -> str:
        lines, slips, n = self.work.lines, self.slips, self.problem.n
        said = ["All that was marked is correct." if self.work.skipped else "All correct."]
        if slips:
            credited = f"{len(lines) - len(slips)} of {counted(len(lines), 'line')}"
            said = [f"The first slip is on line {slips[0]}. Credit goes to {credited}."]
        if (merges := len(self.work.route.merges)) < n - 1:
            said.append(f"It stops after {merges} of the {counted(n - 1, 'merge')}.")
        if skipped := self.work.skipped:
            said.append(f"Not read as work, and so not marked: {in_prose(list(map(quoted, skipped)), 3)}.")
        usual = self.marks.account.findings.reach.precision.usual
        written = [finding.typed for finding in self.marks.account.findings.all if finding.typed]
        is_kept_to = usual and all((typed.place or 0) <= max(0, usual.place(typed.value)) for typed in written)
        if usual and is_kept_to and usual.place(1) < self.problem.asked.decimals:
            said.append(f"It is read as work to {usual}.")
        if name := self.marks.account.mistake:
            mistake = all_mistakes()[name]
            said.append(f"One mistake runs through it. {mistake.title}. {mistake.advice}")
        return " ".join(said)


def _is_all_tied(problem: Problem) -> bool:
    """Any merges at all are right on such a sheet."""
    cells = problem.first[np.triu_indices(problem.n, 1)]
    return ties(float(cells.min()), float(cells.max()))


def headline(found: Identification) -> str:
    if not found.matches:
        return "No method that I know gives this answer, even allowing for rounding and one mistake."
    return f"This is {found.matches[0].in_words(found.base)}."


def details(found: Identification) -> Iterator[str]:
    """Of the best match, or else of the nearest method."""
    base = found.base
    if not found.matches:
        nearest = found.nearest
        heights = in_prose([base.asked.text(height) for height in heights_of(nearest)], most=15)
        yield f"The nearest is {nearest.in_words(base)}, which gives {heights}. Check that the data is copied rightly."
        return
    best = found.matches[0]
    if best.note:
        yield best.note
    if parts := parting(base, best):
        yield f"It parts from {base.linkage.title} linkage at merge {parts[0]}: {parts[1]}."
    elif not best.mistakes:
        yield f"Work done by {base.linkage.title} linkage should agree with it."


def also_fitting(found: Identification) -> list[str]:
    others = [method.in_words(found.base) for method in found.matches[1:] if found.is_as_close(method)]
    more = len(others) - _MOST_LISTED
    return [*others[:_MOST_LISTED], f"and {more} more"] if more > 0 else others
