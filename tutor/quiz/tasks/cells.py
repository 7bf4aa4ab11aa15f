"""Questions whose answer is a cell, a height or a pair, judged in the light of the whole paper."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from tutor.clustering.arrays import Pair
from tutor.explain.figures import Scene, equation, plain
from tutor.explain.measuring import measuring_rule
from tutor.explain.problem import Problem
from tutor.explain.sites import site_counts
from tutor.explain.working import Worker, definition_in_words, rule_in_words
from tutor.marking.marker import Marks, mark
from tutor.marking.paper import Paper
from tutor.marking.reach import Conditions
from tutor.marking.typed_numbers import readings
from tutor.marking.verdicts import UNREADABLE, Foreseen, Verdict
from tutor.quiz.questions import Hint, Question


class Marking:
    """One paper, and what it would earn with any one answer changed."""

    def __init__(self, problem: Problem, paper: Paper, conditions: Conditions) -> None:
        self.problem, self._paper, self._conditions = problem, paper, conditions

    @cached_property
    def marks(self) -> Marks:
        return mark(self.problem, self._paper, self._conditions)

    def _with(self, question: str, text: str) -> Marks:
        if self._paper.get(question) == text:
            return self.marks
        return mark(self.problem, {**self._paper, question: text}, self._conditions)

    def judge(self, question: str, text: str) -> Verdict:
        return self._with(question, text)[question]

    def judge_number(self, question: str, text: str) -> Verdict:
        return self.judge(question, text) if readings(text) else UNREADABLE

    def foreseen(self, question: str) -> Iterator[Foreseen]:
        return self._with(question, self._paper.get(question, "")).foreseen(question)


def update_hints(worker: Worker, pair: Pair) -> list[Hint]:
    """The ladder: the rule in words, the cells lit, the formula with the numbers in."""
    if max(pair) < worker.problem.n and worker.problem.data.kind == "sequences":
        differing, compared = site_counts(worker.problem, pair)
        steps = [f"Compare the {compared} sites where both have a letter.", f"They differ at {differing}."]
        return list(map(Hint, [measuring_rule(worker.problem), *steps]))
    if not (operands := worker.operands(pair)):
        places, *sums = worker.origin(pair)[1:]
        last = [Hint(f"Work out {plain(step.parts)}.") for step in sums[-1:]]
        return [
            Hint(measuring_rule(worker.problem)),
            *([Hint(f"{plain(places.parts)}.")] if places.parts else []),
            *last,
        ]
    cells = ", ".join(worker.name(cell) for cell in operands)
    return [
        Hint(rule_in_words(worker.problem)),
        Hint(f"Use {cells}. {worker.exact_squares([pair])}".strip(), operands),
        Hint(f"Work out {plain(worker.plain_rule(pair).parts)}.", operands),
    ]


def member_hints(worker: Worker, pair: Pair) -> list[Hint]:
    """The same ladder for someone who has only the first sheet to work from."""
    members = worker.names.tree.members
    cross = tuple((int(one), int(other)) for one in members(pair[0]) for other in members(pair[1]))
    if worker.problem.linkage.measures in ("nearest", "farthest"):
        last = f"They hold {', '.join(worker.text(*cell) for cell in cross[:12])}."
    else:
        last = f"Work out {plain(worker.plain_rule(pair).parts)}."
        if sums := worker.definition_sum(pair):
            last = f"Work out {plain(sums)}."
    return [
        Hint(definition_in_words(worker.problem)),
        Hint(f"Use the cells between the members of {worker.names.both(pair)}.", cross),
        Hint(last, cross),
    ]


def explained(worker: Worker, pair: Pair, *, from_members: bool = False) -> str:
    if max(pair) < worker.problem.n:
        return f"{worker.name(pair)} = {equation(worker.origin(pair)[-1])}."
    if from_members and (steps := worker.definition(pair)):
        return f"{worker.name(pair)}: {equation(steps[0])}."
    return f"{worker.name(pair)} = {equation(worker.plain_rule(pair))}."


def cell_question(
    marking: Marking,
    question: str,
    worker: Worker,
    pair: Pair,
    skill: str,
    prompt: str,
    scene: Callable[[], Scene],
    *,
    from_members: bool = False,
) -> Question:
    from_members = from_members and max(pair) >= marking.problem.n
    return Question(
        skill,
        prompt,
        worker.text(*pair),
        partial(marking.judge_number, question),
        scene,
        partial(member_hints if from_members else update_hints, worker, pair),
        partial(explained, worker, pair, from_members=from_members),
        id=question,
        foreseen=partial(marking.foreseen, question),
        numbers=worker.numbers,
        working=partial(worker.origin, pair),
    )
