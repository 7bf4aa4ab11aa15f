"""A set question as it is handed out, on paper or in an LMS: its words, its figures, and what counts as right."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from tutor.data.labels import letters
from tutor.explain import panels
from tutor.explain.figures import Figure, PointsFigure, Scene
from tutor.explain.numbers import Numbers, rounded, truncated
from tutor.explain.problem import Problem
from tutor.homework.assignments import Assignment, SetQuestion
from tutor.marking.verdicts import Foreseen
from tutor.quiz.questions import Question, in_full
from tutor.text import counted

_SCALES = {
    "plain": "Write plain distances.",
    "half": "Write whole distances in the cells, and halve each height.",
    "squared": "Write squared distances, in the cells and as heights.",
    "sse": "Write the rise in SSE, in the cells and as heights.",
    "similarity": "Write similarities, in the cells and as heights.",
}
_LETTERS_ACROSS = 36
_WARDS_SCALE = "Write cells and heights as √(2·ΔSSE), so that two lone points are their plain distance apart."


@lru_cache(maxsize=32)
def questions_of(set_question: SetQuestion) -> list[Question]:
    """Those that a student who is always right would meet."""
    return in_full(set_question.stage(0).script, {})


def lettered(assignment: Assignment) -> Assignment:
    """Names that would not fit across a page become letters, and a note says which is which."""

    def fitted(question: SetQuestion) -> SetQuestion:
        data = question.problem.data
        if max(map(len, data.labels)) <= max(3, _LETTERS_ACROSS // len(data.labels)):
            return question
        codes = letters(len(data.labels))
        key = "; ".join(f"{code} is {label}" for code, label in zip(codes, data.labels, strict=True))
        return replace(
            question, problem=replace(question.problem, data=replace(data, labels=codes, notes=(f"{key}.",)))
        )

    return replace(assignment, questions=tuple(map(fitted, assignment.questions)))


def _opening(set_question: SetQuestion) -> Scene:
    """What is in view before anything is answered."""
    return next(iter(set_question.stage(0).script({}))).scene()


def solved(set_question: SetQuestion) -> Problem:
    return set_question.problem.but(divisive=set_question.kind.divisive)


def _measure(problem: Problem) -> str:
    if problem.data.is_matrix:
        return ""
    metric, scale = problem.settings.metric, problem.settings.scale
    words = {"p-distance": "the share of sites that differ", "differences": "the count of sites that differ"}
    scaled = " of the scaled values" if scale != "none" else ""
    return f" Measure by {words.get(metric, f'{metric.title()} distance')}{scaled}."


def _for_a_short_question(set_question: SetQuestion) -> str:
    problem, kind = set_question.problem, set_question.kind
    if kind.linkage is not None:
        return ""
    if problem.scale.name != "plain":
        return (
            f"The numbers here are {problem.scale.words}."
            if problem.scale.words in _opening(set_question).in_use
            else ""
        )
    return _WARDS_SCALE if problem.linkage.counts_sse and "sheet" in kind.shows else ""


def statement(set_question: SetQuestion) -> str:
    """For a question that is worked in steps; the short ones say it all in their prompts."""
    problem, kind, questions = set_question.problem, set_question.kind, questions_of(set_question)
    if not kind.stepwise:
        return _for_a_short_question(set_question)
    method = "by DIANA, from the top down" if kind.divisive else f"with {problem.linkage.title} linkage"
    is_ward = problem.linkage.counts_sse and problem.scale.name == "plain" and not kind.divisive
    scale = _WARDS_SCALE if is_ward else _SCALES[problem.scale.name]
    is_tied = any(merge.tied for merge in solved(set_question).tree.merges)
    tie = " At a tie, take whichever comes first in the table." if is_tied else ""
    if kind.whole_tree:
        return f"Cluster these {problem.n} points {method}.{_measure(problem)} {scale}{tie}"
    if all(question.group == "first sheet" for question in questions):
        return f"Fill in the distance between each two points.{_measure(problem)} {_SCALES[problem.scale.name]}"
    if all(question.cell for question in questions):
        return f"{problem.names.both(problem.tree.merges[0].pair)} merge. Fill in their row, {method}. {scale}"
    return f"Work {method}. {scale}{tie}"


def precision(set_question: SetQuestion) -> str:
    asked = [one.numbers.decimals for one in questions_of(set_question) if one.numbers and not one.whole]
    decimals = max(asked, default=set_question.problem.asked.decimals if set_question.kind.stepwise else None)
    return "" if decimals is None else f"Give numbers to {counted(decimals, 'decimal')}."


def given_figures(set_question: SetQuestion) -> Sequence[Sequence[Figure]]:
    """The first row stands before the question, and any other after it."""
    problem, kind = set_question.problem, set_question.kind
    if not kind.stepwise:
        rows = ([one for one in row if not isinstance(one, PointsFigure)] for row in _opening(set_question).rows)
        return [row for row in rows if row] or [[]]
    return [
        [panels.first_sheet(problem)]
        if "sheet" in kind.shows
        else panels.data_tables(problem) or [panels.first_sheet(problem)]
    ]


def as_built(set_question: SetQuestion) -> SetQuestion:
    """On paper a tree is drawn from its sheets and merges, whatever the app would ask."""
    kind = set_question.kind
    is_drawn = kind.whole_tree and not kind.in_gaps
    return replace(set_question, task="build") if is_drawn else set_question


def true_value(right: Foreseen) -> float:
    return right.verdict.expected or 0 if right.verdict.kind == "right" else (right.low + right.high) / 2


def accepted(right: Foreseen, numbers: Numbers) -> tuple[float, float]:
    """The least and the greatest that honest work gives at the decimals asked, rounded or cut off."""
    place = numbers.places(true_value(right))
    ends = [short(value, place) for value in (right.low, right.high) for short in (rounded, truncated)]
    return min(ends), max(ends)


def tolerance(question: Question) -> str:
    """Nothing where only the answer itself will do."""
    if not question.numbers or not (right := next(iter(question.foreseen()), None)):
        return ""
    low, high = accepted(right, question.numbers)
    return f"{question.numbers.text(low)}–{question.numbers.text(high)}" if low != high else ""


def answer_in_words(question: Question) -> str:
    return question.in_words(question.answer)
