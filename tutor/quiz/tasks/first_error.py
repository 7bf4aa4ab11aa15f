"""A worked solution with one slip planted in it. Which slip a seed plants must stay as it is."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.clustering.arrays import Pair, ties
from tutor.clustering.history import History, agglomerate
from tutor.clustering.linkages import Rule
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Span, table
from tutor.explain.problem import Problem
from tutor.explain.working import Worker, rule_in_words
from tutor.marking.marker import mark
from tutor.marking.mistakes import seeded_rules
from tutor.marking.paper import Route
from tutor.marking.reach import Conditions
from tutor.marking.typed_numbers import Fit, readings
from tutor.marking.verdicts import Verdict
from tutor.quiz.questions import Hint, Question, choice_question, fixed
from tutor.quiz.seeded_random import SeededRandom
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.quiz.tasks.cells import explained
from tutor.quiz.tasks.tree_reading import showing
from tutor.refusal import Refusal

_MOST_LINES = 10
_LATER = Verdict("wrong", "That line follows from the lines above it. The first error is earlier.")


class _Solution:
    """The lines so far. Each goes on from the numbers printed above it."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.route = problem, Route(problem.n)
        self.written: dict[Pair, float] = {}
        self.lines: list[tuple[str, Verdict]] = []

    @property
    def own(self) -> History:
        return agglomerate(self.problem.first, self.problem.linkage.rule, self.route.merges, self.written)

    @property
    def worker(self) -> Worker:
        own = self.own
        return Worker(self.problem, ClusterNames(self.problem.labels, own.tree), own.cell, self.problem.asked)


def _operand_sets(problem: Problem, histories: list[History], cells: list[Pair]) -> set[tuple[float, ...]]:
    """True, as printed, and each of those rounded."""
    scale = problem.scale
    exact = [tuple(history.cell(*cell) for cell in cells) for history in histories]
    return {*exact, *(tuple(scale.distance(problem.asked.round(scale.cell(d))) for d in found) for found in exact)}


def _wrong_values(solution: _Solution, cell: Pair) -> Iterator[tuple[str, float]]:
    problem, merges = solution.problem, solution.route.merges
    truth, linkage, scale = problem.along(merges), problem.linkage, problem.scale
    histories, ((x, y, z), sizes) = [truth, solution.own], truth.parts(cell)
    as_asked = _operand_sets(problem, histories, [x, y, z])

    def by(rule: Rule, operands: tuple[float, ...]) -> float:
        return rule.cell(operands[0], operands[1], operands[2], *sizes)

    others = [other for other in problem.linkages if not (scale.reversed and other.squares)]
    is_first_row = min(max(x), max(y)) < problem.n
    for mistake, rule in seeded_rules(linkage, others).items():
        found = {
            by(rule, operands) for operands in as_asked if not ties(by(rule, operands), by(linkage.rule, operands))
        }
        values = set(map(scale.cell, found))
        if is_first_row or mistake in {f"used-{other.name}" for other in others}:
            values |= {scale.cell(agglomerate(problem.first, rule, merges).cell(*cell))}
        yield from ((mistake, value) for value in values)
    if linkage.measures == "mean" and not linkage.halves and scale.power == 1:
        a, k = (truth.tree.sizes[side] for side in sorted(cell))
        yield from (("wrong-divisor", scale.cell(truth.cell(*cell)) * a * k / divisor) for divisor in (a + k, 2, 1))
    cross = [
        truth.cell(i, j) for i in truth.tree.members(cell[0]).tolist() for j in truth.tree.members(cell[1]).tolist()
    ]
    yield from (("one-member", scale.cell(one)) for one in cross if min(cross) < one < max(cross))
    columns = [column for column in truth.tree.clusters_after(len(merges) - 1).tolist() if column not in z]
    at = columns.index(x[1])
    for meant in (x, y):
        for read in [*((meant[0], column) for column in columns[max(0, at - 1) : at + 2] if column != x[1]), z]:
            for operands in (
                _operand_sets(problem, histories, [read if c == meant else c for c in (x, y, z)]) - as_asked
            ):
                yield "wrong-cell", scale.cell(by(linkage.rule, operands))


def _slips(solution: _Solution, cell: Pair) -> list[tuple[str, Verdict]]:
    """Wrong numbers that only tempting mistakes give; if there are any, those that only one gives."""
    problem, route = solution.problem, solution.route
    kin = [other for other in problem.linkages if other.squares == problem.linkage.squares]
    tempting = {*seeded_rules(problem.linkage, kin), "wrong-cell", "one-member"}
    values, numbers = list(_wrong_values(solution, cell)), problem.asked
    paper = {route.cell_id(pair): numbers.text(problem.scale.cell(d)) for pair, d in solution.written.items()}
    found, true = [], problem.scale.cell(solution.own.cell(*cell))
    for text in (numbers.text(value) for _, value in values if value):
        typed = readings(text)[0]._replace(place=numbers.decimals)
        behind = {mistake for mistake, value in values if typed.fit(value, value, numbers.places(value))}
        behind -= {"used-median"} if "ignored-sizes" in behind else set()
        if behind <= tempting:
            conditions = Conditions(sheet_in_view=True, fixed_scale=True)
            verdict = mark(problem, route.as_paper(problem.labels) | paper | {route.cell_id(cell): text}, conditions)[
                route.cell_id(cell)
            ]
            if not verdict.credited or readings(text)[0].fit(true, true, numbers.places(true)) is Fit.COARSE:
                found.append((len(behind), text, verdict))
    return [slip[1:] for slip in found if slip[0] == 1] or [slip[1:] for slip in found]


def _drawn(slips: list[tuple[str, Verdict]], draws: SeededRandom) -> tuple[str, Verdict] | None:
    """One that is also a proper rounding of the answer is no error, so another is drawn."""
    if not (errors := [slip for slip in slips if not slip[1].credited]):
        return None
    drawn = draws.choice(slips)
    return drawn if drawn in errors else draws.choice(errors)


@fixed
def first_error(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 4, 7)
    draws, solution = brief.draws(), _Solution(problem)
    lines, route = solution.lines, solution.route
    wanted, fault = 2 + draws.below(2 * problem.n - 5), ""
    while not route.is_finished and len(lines) < _MOST_LINES:
        pair, worker = solution.own.smallest[len(route.merges)].pair, solution.worker
        sound = Verdict("wrong", f"That line is right: {worker.names.both(pair)} hold the closest cell.")
        lines.append((f"merge {worker.names.both(pair)} at {worker.height(pair)}", _LATER if fault else sound))
        route.merge(pair)
        merged = problem.n + len(route.merges) - 1
        for cell in [(merged, other) for other in route.clusters if other != merged][: _MOST_LINES - len(lines)]:
            value = worker.text(*cell)
            verdict = _LATER if fault else Verdict("wrong", f"That line is right: {explained(worker, cell)}")
            if not fault and len(lines) + 1 >= wanted and (planted := _drawn(_slips(solution, cell), draws)):
                value, slip = planted
                fault, verdict = f"{slip.words} {explained(worker, cell)}", Verdict("right")
            solution.written[cell] = problem.scale.distance(readings(value)[0].value)
            lines.append((f"{worker.name(cell)} = {value}", verdict))
    if not fault:
        raise Refusal(f"No mistake changes a cell of {problem.data.name}.")
    rows = [[Span(str(number), "accent", ("answer", str(number))), words] for number, (words, _) in enumerate(lines, 1)]
    scene = showing(
        problem, panels.first_sheet(problem), replace(table("A worked solution", ["line", ""], rows), words=(0, 1))
    )
    options = [(f"line {number}", verdict) for number, (_, verdict) in enumerate(lines, 1)]
    hints = [
        Hint(f"Check each line against the ones above it. {rule_in_words(problem)}"),
        Hint("The error is in a cell, not in a merge."),
    ]
    prompt = f"This {problem.linkage.title}-linkage solution has a slip. On which line is the first error?"
    yield choice_question("checking", prompt, options, lambda: scene, hints, fault, listed=False)
