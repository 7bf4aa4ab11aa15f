"""The parts of a printed sheet, in no particular medium. Filled in, the same parts are its short key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tutor.clustering.arrays import Pair
from tutor.explain import panels
from tutor.explain.figures import Figure, TreeFigure
from tutor.explain.problem import Problem
from tutor.export.statements import (
    answer_in_words,
    as_built,
    given_figures,
    precision,
    questions_of,
    solved,
    statement,
    tolerance,
)
from tutor.homework.assignments import SetQuestion
from tutor.quiz.questions import Question
from tutor.text import capitalised

_ROWS_A_TABLE = 12
_MOST_TIES = 3


class Box(NamedTuple):
    text: str = ""
    tolerance: str = ""
    is_used: bool = True


UNUSED = Box(is_used=False)


@dataclass(frozen=True)
class Form:
    """A table to write in. Its first row and its first column are headings."""

    title: str
    rows: Sequence[Sequence[Box]]
    is_wide: bool = False
    """Whether its boxes take words."""


class Ask(NamedTuple):
    prompt: str
    choices: Sequence[str]
    answer: Box


@dataclass(frozen=True)
class Part:
    """One question."""

    title: str
    words: str
    given: Sequence[Figure] = ()
    forms: Sequence[Form] = ()
    axis: TreeFigure | None = None
    """A height axis to draw on or, in a key, the tree."""
    asks: Sequence[Ask] = ()
    options: Sequence[Figure] = ()
    notes: Sequence[str] = ()


def triangle(title: str, names: Sequence[str], box: Callable[[int, int], Box]) -> Form:
    size = len(names)
    rows = [
        [Box(names[row]), *(box(row, column) if column < row else UNUSED for column in range(size - 1))]
        for row in range(1, size)
    ]
    return Form(title, [[Box(), *map(Box, names[:-1])], *rows])


def cell_form(problem: Problem, questions: Sequence[Question], box: Callable[[Question], Box]) -> Form:
    """The first sheet, or the first new row, with a labelled place for each of these questions."""
    cells = {tuple(sorted(question.cell)): question for question in questions if question.cell}
    if max(map(max, cells)) < problem.n:
        return triangle("The first sheet", problem.labels, lambda row, column: box(cells[column, row]))
    name = problem.names.in_full
    header = [Box(), *(Box(name(other)) for other, _ in cells)]
    return Form("The new row", [header, [Box(name(problem.n)), *map(box, cells.values())]])


def _answer(question: Question) -> Box:
    return Box(answer_in_words(question), tolerance(question))


def part(set_question: SetQuestion, *, filled: bool) -> Part:
    given, *options = given_figures(set_question)
    words = " ".join(filter(None, [*set_question.problem.data.notes, statement(set_question), precision(set_question)]))
    title = capitalised(set_question.kind.words)
    bare = Part(title, words, given, options=[figure for row in options for figure in row])
    bare = Part(title, "") if filled else bare
    if set_question.kind.whole_tree:
        return _whole_tree(bare, as_built(set_question), filled)
    questions, box = questions_of(set_question), _answer if filled else lambda question: Box()
    notes = other_sides(set_question.problem, len(questions) // 2) if filled and set_question.kind.stepwise else []
    if all(question.cell for question in questions):
        return replace(bare, forms=[cell_form(set_question.problem, questions, box)])
    return replace(bare, asks=[_ask(question, box(question), filled) for question in questions], notes=notes)


def _ask(question: Question, answer: Box, filled: bool) -> Ask:
    how = question.how if not question.choices else "" if question.listed else "Give its number."
    how = "" if filled else how
    choices = question.choices if question.listed and not filled else ()
    return Ask(f"{question.unspoiled or question.prompt} {how}".strip(), choices, answer)


def _whole_tree(bare: Part, set_question: SetQuestion, filled: bool) -> Part:
    problem = solved(set_question)
    questions = questions_of(set_question) if filled else []
    forms = [] if problem.data.is_matrix else [_sheet(problem, 0, questions, filled)]
    has_sheets = "row" in set_question.parts and not problem.settings.divisive
    if has_sheets:
        forms += [_sheet(problem, made, questions, filled) for made in range(1, problem.n - 1)]
    forms.append(_steps(problem, questions, filled))
    if problem.settings.divisive and not filled:
        forms += _tables_of_means(problem)
    if filled:
        return replace(bare, forms=forms, axis=panels.whole_tree(problem), notes=other_sides(problem, problem.n))
    # Its length comes from the first sheet, so it tells nothing of the root's height.
    top = float(problem.first.max()) * ((problem.n / 2) ** 0.5 if problem.linkage.counts_sse else 1)
    axis = replace(panels.whole_tree(problem), top=top, shown=range(0), labels=[""] * problem.n, lengths=False)
    naming = ", with the clusters' names along their edges" if has_sheets else ""
    return replace(bare, words=f"{bare.words} Fill in the tables{naming}. Then draw the tree.", forms=forms, axis=axis)


def _sheet(problem: Problem, made: int, questions: Sequence[Question], filled: bool) -> Form:
    title = f"After merge {made}" if made else "The first sheet"
    if not filled:
        return triangle(title, [""] * (problem.n - made) if made else problem.labels, lambda row, column: Box())
    clusters = problem.tree.clusters_after(made).tolist()
    worker = panels.true_worker(problem.but(divisive=False))
    asked = {tuple(sorted(question.cell)): question for question in questions if question.cell}

    def box(row: int, column: int) -> Box:
        cell: Pair = (min(clusters[row], clusters[column]), max(clusters[row], clusters[column]))
        is_new = cell in asked and (not made or cell[1] == problem.n + made - 1)
        return Box(worker.text(*cell), tolerance(asked[cell]) if is_new else "")

    return triangle(title, list(map(problem.names.name, clusters)), box)


def _steps(problem: Problem, questions: Sequence[Question], filled: bool) -> Form:
    is_split, name = problem.settings.divisive, problem.names.in_full
    tolerances = {question.step: tolerance(question) for question in questions if question.skill == "height"}
    rows = [list(map(Box, ["", "one side", "the other", "height"]))]
    for step, merge in enumerate(problem.tree.merges[:: -1 if is_split else 1]):
        height = Box(problem.numbers(0).text(problem.scale.height(merge.height)), tolerances.get(step, ""))
        rows.append([Box(str(step + 1)), *([*map(Box, map(name, merge.pair)), height] if filled else [Box()] * 3)])
    return Form("The splits" if is_split else "The merges", rows, is_wide=True)


def rows_of_means(problem: Problem) -> int:
    """One for each object that stays, before every move and once more to see that nobody gains."""
    staying = (len(split.members) - moved for split in problem.division.splits for moved in range(len(split.moved) + 1))
    return sum(count for count in staying if count > 1)


def _tables_of_means(problem: Problem) -> list[Form]:
    header = list(map(Box, ["object", "to rest", "to splinter", "gain"]))
    tables = 2 * (rows_of_means(problem) // (2 * _ROWS_A_TABLE) + 1)
    return [Form("Mean distances, for each move", [header, *[[Box()] * 4] * _ROWS_A_TABLE])] * tables


def other_sides(problem: Problem, merges: int) -> list[str]:
    """What a student gets who breaks a tie the other way, in the first so many merges."""
    if problem.settings.divisive:
        is_tied = any(split.tied for split in problem.division.splits)
        return ["There is a tie in a split. Any tied choice is right, and may give another tree."] if is_tied else []
    notes, path = [], problem.history.path
    for step in [step for step, merge in enumerate(problem.tree.merges[:merges]) if merge.tied]:
        for pair in [pair for pair in problem.history.tied_pairs(step) if set(pair) != set(path[step])][:_MOST_TIES]:
            other = problem.starting_with([*path[:step], pair])
            notes.append(f"Also right, from the tie at merge {step + 1}: {merges_in_words(other, step, merges)}.")
    return notes


def merges_in_words(problem: Problem, start: int = 0, stop: int | None = None) -> str:
    name, text = problem.names.in_full, problem.numbers(0).text
    merges = problem.tree.merges[:: -1 if problem.settings.divisive else 1][start:stop]
    return "; ".join(f"{name(m.left)} and {name(m.right)} at {text(problem.scale.height(m.height))}" for m in merges)
